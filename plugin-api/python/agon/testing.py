"""Test an agent without Agon: show it observations, or play whole matches under the real rules.

There is no sandbox and no time limit here, and an exception in the agent fails the test. A seed
gives the same match as it does in Agon, for agents that take their chances from `self.random`.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar, Union

from . import _abi, _benefit, _rules, _seated, _wire
from ._abi import _codec
from ._agent import ActionT, Agent, AnyAgent, SeenT
from ._params import to_text

__all__ = ["Played", "Tested", "play"]

_Contender = Union[type[AnyAgent], Callable[[Any], float]]
_Changes = Mapping[str, object]
_Seat = Union[_Contender, tuple[_Contender, _Changes]]
_SettingsT = TypeVar("_SettingsT")

# What a match tells: `Told` in plugin-api/python/rules/src/trial.rs.
_REFUSAL, _START, _QUESTION, _NOTICE, _WARNING, _END = range(6)


@dataclass
class Played:
    """The end of a match."""

    scores: list[float] = field(default_factory=list)
    """One for each seat."""
    turns: int = 0
    """How many turns it took."""
    warnings: list[tuple[int, str]] = field(default_factory=list)
    """Invalid actions, each with the seat that made it, from 0."""
    agents: list[Any] = field(default_factory=list)
    """Each seat's agent, as the match left it."""


def play(*agents: _Seat | list[_Seat], seed: int = 0, **settings: object) -> Played:
    """Plays a match: `play(Mine, (Mine, {"patience": 1}), seed=7, games=2)`.

    Each agent is a class or a `benefit` function, alone or in a pair with its parameters. A list of
    them is a team, with its leader first. House seats, such as sentries, come last and are filled
    like any other.
    """
    seated: list[_Seat] = []
    leaders: list[int | None] = []
    for side in agents:
        members = side if isinstance(side, list) else [side]
        leaders += [len(seated) if isinstance(side, list) else None] * len(members)
        seated += members
    pairs = [agent if isinstance(agent, tuple) else (agent, {}) for agent in seated]
    entrants = [(_class_of(agent), params) for agent, params in pairs]
    played = Played()
    seats: list[_seated.Seated] = []
    answer: list[bytes] = []

    def listen(told: int, seat: int, data: bytes) -> bytes:
        answer.clear()
        if told in (_QUESTION, _NOTICE):
            seats[seat].decide(told == _QUESTION, data)
        elif told == _START:
            # With recording off, the action is the only record.
            seats.append(_seated.Seated(entrants[seat][0], data, lambda _, it: answer.append(it)))
            played.agents.append(seats[-1].agent)
        elif told == _WARNING:
            played.warnings.append((seat, data.decode()))
        elif told == _END:
            played.turns, at = _wire.read_u32(data, 0)
            played.scores, _ = _wire.read_list(_wire.read_f64, data, at)
        else:
            raise ValueError(data.decode())
        return b"".join(answer)

    _rules.play(_match(seed, settings, entrants, leaders), listen)
    return played


class Tested(Generic[SeenT, ActionT]):
    """One agent, to be shown observations of your own making. What it logs is printed."""

    # Its name begins with `Test`, but it is no test for pytest to collect.
    __test__ = False

    def __init__(
        self,
        agent: type[Agent[SeenT, ActionT, _SettingsT]] | Callable[[Any], float],
        params: _Changes | None = None,
        seed: int = 0,
        **settings: object,
    ) -> None:
        """As for `play`: `Tested(Mine, {"patience": 1}, noise=0.1)`."""
        agent_class = _class_of(agent)
        request = _rules.request("trial.start")
        request += _match(seed, settings, [(agent_class, params or {})], [None])
        self._seated = _seated.Seated(agent_class, _rules.call(request), self._keep)
        self.agent: Any = self._seated.agent
        """The agent itself."""
        self.watched: dict[str, str] = {}
        """What the last call watched, by name."""

    def act(self, seen: SeenT) -> ActionT:
        """Asks for an action, and checks that it is of the right type."""
        action: ActionT = self.agent.act(seen)
        self._seated.encode(action)
        self._collect()
        return action

    def notice(self, seen: SeenT) -> None:
        """Shows an observation that needs no answer."""
        self.agent.notice(seen)
        self._collect()

    def _collect(self) -> None:
        self.watched = {}
        self._seated.flush()

    def _keep(self, kind: int, data: bytes) -> None:
        if kind == _abi.WATCH:
            watch, _ = _codec.read_watch(data, 0)
            self.watched[watch.name] = watch.value


def _class_of(agent: _Contender) -> type[AnyAgent]:
    if isinstance(agent, Agent):
        raise TypeError(f"give the class itself: {type(agent).__name__}, with no brackets")
    if callable(agent) and not isinstance(agent, type):
        namespace = getattr(agent, "__globals__", None) or vars(sys.modules[agent.__module__])
        return _benefit.agent_of(agent, agent.__name__, namespace)
    if not _seated.is_agent(agent):
        raise TypeError(
            f"{getattr(agent, '__name__', agent)} is no agent. An agent derives from a role, "
            "such as agon.dilemma.Player, and has a method `act`"
        )
    return agent


def _match(
    seed: int,
    settings: _Changes,
    seats: list[tuple[type[AnyAgent], _Changes]],
    leaders: list[int | None],
) -> bytearray:
    """A `Request` of trial.rs."""
    if not isinstance(seed, int) or not 0 <= seed < 2**128:
        raise ValueError("a seed is a whole number from 0 to 2**128 - 1")
    out = bytearray()
    _wire.write_text(out, str(seed), "the seed")
    _write_changes(out, settings)
    _wire.write_varint(out, len(seats))
    for agent_class, params in seats:
        out += _seated.describe(agent_class)
        _write_changes(out, params)
    _wire.write_varint(out, len(leaders))
    for leader in leaders:
        out.append(leader is not None)
        if leader is not None:
            _wire.write_varint(out, leader)
    return out


def _write_changes(out: bytearray, changes: _Changes) -> None:
    _wire.write_varint(out, len(changes))
    for name, value in changes.items():
        _wire.write_text(out, _seated.key_of(name), "a name")
        _wire.write_text(out, to_text(value), name)
