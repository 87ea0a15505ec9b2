"""Looking ahead in the dungeon. The odds and their effects come from the referee's own rules."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from .. import _rules, _wire
from .._params import integer
from .._search import best_of, judge
from . import _codec
from ._roles import Player
from .messages import ROUNDS, Action, Attack, Observation, Outcome, State

# A search stops short of a depth at which it would judge more states than about this.
_MOST_STATES = 20_000


class Branch(NamedTuple):
    """One way that an action can turn out."""

    chance: float
    state: State
    """The table afterwards."""
    outcome: Outcome


def opening(players: int, me: int = 0) -> State:
    """The state at the start of a game."""
    request = _rules.request("dungeon.opening")
    _wire.write_u8(request, me, "`me`")
    _wire.write_u8(request, players, "the number of players")
    return _codec.read_state(_rules.call(request), 0)[0]


def actions(state: State) -> list[Action]:
    """Every valid action: rest, train, build, then an attack on each living player."""
    request = _rules.request("dungeon.actions")
    _codec.write_state(request, state, "the state")
    return _wire.read_list(_codec.read_action, _rules.call(request), 0)[0]


def outcomes(state: State, action: Action) -> list[Branch]:
    """Every way that my action can turn out, with its exact chance. An invalid action has none."""
    request = _rules.request("dungeon.outcomes")
    _codec.write_state(request, state, "the state")
    _codec.write_action(request, action, "the action")

    def read_branch(data: bytes, at: int) -> tuple[Branch, int]:
        outcome, at = _codec.read_outcome(data, at)
        chance, at = _wire.read_f64(data, at)
        players = list(state.players)
        changed, at = _wire.read_u32(data, at)
        for _ in range(changed):
            index = data[at]
            players[index], at = _codec.read_stats(data, at + 1)
        return Branch(chance, State(state.round, state.me, players), outcome), at

    return _wire.read_list(read_branch, _rules.call(request), 0)[0]


def expectimax(
    state: State, benefit: Callable[[State], float], depth: int = 1
) -> dict[Action, float]:
    """The expected benefit of each valid action, looking `depth` of my own turns ahead.

    It averages over the dice and takes my best action at each later turn. The others stand still,
    so the threat that they pose is for `benefit` to judge.
    """
    choices = {action: outcomes(state, action) for action in actions(state)}
    breadth = sum(map(len, choices.values()))
    while depth > 1 and breadth**depth > _MOST_STATES:
        depth -= 1
    return {action: _expected(branches, benefit, depth) for action, branches in choices.items()}


def _expected(branches: list[Branch], benefit: Callable[[State], float], depth: int) -> float:
    total = 0.0
    for chance, state, _ in branches:
        if depth > 1 and state.round < ROUNDS and state.mine.is_alive and state.rivals:
            state.round += 1
            later = (outcomes(state, action) for action in actions(state))
            total += chance * max(_expected(each, benefit, depth - 1) for each in later)
        else:
            total += chance * judge(benefit, state)
    return total


class Search(Player):
    """A player that needs only `benefit`. It plays the action of the highest expected benefit."""

    _to_define = "benefit"

    depth = integer(1, 1, 3, "How many of its own turns the search looks ahead")

    def benefit(self, state: State) -> float:
        """How good this state is for `state.me`, who may be out. Higher is better."""
        raise NotImplementedError(f"{type(self).__name__} needs a method `benefit(self, state)`")

    def act(self, seen: Observation) -> Action:
        values = expectimax(seen.state, self.benefit, self.depth)
        chosen = best_of(list(values.items()), self.random)
        if self.is_recording:
            for action, value in values.items():
                mark = "best " if action == chosen else ""
                self.watch(_label(action, seen.state.me), f"{mark}{value:.3f}")
        return chosen


def _label(action: Action, me: int) -> str:
    if isinstance(action, Attack):
        return "attack self" if action.target == me else f"attack seat {action.target + 1}"
    return type(action).__name__.lower()
