"""A game in a worker: it answers the orders of plugin-api/games/src/package/messages.rs."""

from __future__ import annotations

import inspect
import operator
import random
import sys
from collections.abc import Iterable
from types import ModuleType
from typing import Any

from .. import _wire as wire
from .._abi import messages
from .._params import Param, from_text, params_of, to_text
from .._seated import game_name, key_of
from ..game import Canvas, Rules, _json
from ..game._player import PROTOCOL
from .errors import Unplayable

_NEEDED = ("to_move", "moves", "score", "observe")

_Legal = dict[int, list[Any]]


def find_game(module: ModuleType, path: str) -> type[Rules] | None:
    """The game that a file defines. A class that another derives from is only its base."""
    classes = {value for value in vars(module).values() if isinstance(value, type)}
    own = [cls for cls in classes if issubclass(cls, Rules) and cls.__module__ == module.__name__]
    games = [cls for cls in own if not any(other in own for other in cls.__subclasses__())]
    if len(games) > 1:
        names = " and ".join(sorted(cls.__name__ for cls in games))
        raise Unplayable(f"{path}: it defines the games {names}; give each a file of its own")
    return games[0] if games else None


def describe_game(rules: type[Rules]) -> bytes:
    """A `Description`, as JSON."""
    lacking = [name for name in _NEEDED if getattr(rules, name) is getattr(Rules, name)]
    if rules.play is Rules.play and rules.play_all is Rules.play_all:
        lacking.append("play")
    if lacking:
        raise Unplayable(f"the game {rules.__name__} needs a method `{lacking[0]}`")
    seats: Any = (rules.seats,) * 2 if isinstance(rules.seats, int) else rules.seats
    is_pair = isinstance(seats, (tuple, list)) and len(seats) == 2
    if not (is_pair and all(isinstance(count, int) and count >= 0 for count in seats)):
        raise wire.wrong("`seats`", "a number, or the least and the most, such as (2, 4)", seats)
    summary = inspect.cleandoc(rules.__doc__ or "").split("\n\n")[0]
    description = {
        "protocol": PROTOCOL,
        "name": game_name(str(vars(rules).get("name", rules.__name__))),
        "title": str(rules.title),
        "summary": " ".join(summary.split()),
        "seats": seats,
        "has_secrets": bool(rules.has_secrets),
        "settings": [_setting(*declared) for declared in params_of(rules).items()],
    }
    return _json.encode(description).encode()


def _setting(attribute: str, param: Param) -> dict[str, object]:
    kind: object = "flag" if isinstance(param.kind, messages.FlagKind) else "text"
    if isinstance(param.kind, messages.IntegerKind):
        kind = {"integer": [param.kind.min, param.kind.max]}
    elif isinstance(param.kind, messages.NumberKind):
        kind = {"number": [param.kind.min, param.kind.max]}
    elif isinstance(param.kind, messages.ChoiceKind):
        kind = {"choice": param.kind.words}
    default = to_text(param.default)
    return {"key": key_of(attribute), "help": param.help, "default": default, "kind": kind}


def _read_seat(order: bytes, at: int) -> int | None:
    return order[at + 1] if order[at] else None


def _read_setting(order: bytes, at: int) -> tuple[tuple[str, str], int]:
    key, at = wire.read_text(order, at)
    value, at = wire.read_text(order, at)
    return (key, value), at


class Slots:
    """The states that the host has asked for, each with its legal moves."""

    def __init__(self, rules: type[Rules]) -> None:
        self._rules = rules
        self._settings = params_of(rules)
        self._slots: dict[int, tuple[Rules, _Legal]] = {}
        self._seats = 0

    def obey(self, order: bytes) -> bytes:
        slot, at = wire.read_u32(order, 1)
        obey = (self._start, self._play, self._play_out, self._name, self._draw)[order[0]]
        return bytes(obey(slot, order, at))

    def _start(self, slot: int, order: bytes, at: int) -> bytearray:
        _seed(order[at : at + 32])
        self._seats = order[at + 32]
        texts = dict(wire.read_list(_read_setting, order, at + 33)[0])
        state = self._rules.__new__(self._rules)
        state.seat_count = self._seats
        for attribute, param in self._settings.items():
            setattr(state, attribute, from_text(texts[key_of(attribute)], param.default))
        self._rules.__init__(state)
        return self._keep(slot, state, None)

    def _play(self, slot: int, order: bytes, at: int) -> bytearray:
        to, at = wire.read_u32(order, at)
        key = order[at : at + 32]
        indices, at = wire.read_list(wire.read_u32, order, at + 32)
        state, legal = self._slots[slot]
        if to != slot:
            state = _copy(state)
            # A move may be an object of the state itself.
            legal = self._legal(state)
        _seed(key)
        state.play_all(_chosen(legal, indices))
        return self._keep(to, state, _read_seat(order, at))

    def _play_out(self, slot: int, order: bytes, at: int) -> bytearray:
        most_turns, _ = wire.read_u32(order, at + 32)
        state, turns = _copy(self._slots[slot][0]), 0
        _seed(order[at : at + 32])
        while turns < most_turns and (legal := self._legal(state)):
            state.play_all({seat: random.choice(moves) for seat, moves in legal.items()})
            turns += 1
        out = bytearray()
        self._write_scores(out, state)
        wire.write_varint(out, turns)
        return out

    def _name(self, slot: int, order: bytes, at: int) -> bytearray:
        state, legal = self._slots[slot]
        chosen = _chosen(legal, wire.read_list(wire.read_u32, order, at)[0])
        out = bytearray()
        words = [str(state.describe(seat, move)) for seat, move in chosen.items()]
        wire.write_list(wire.write_text, out, words, "the moves")
        return out

    def _draw(self, slot: int, order: bytes, at: int) -> bytearray:
        (state, legal), viewer = self._slots[slot], _read_seat(order, at)
        moves = legal.get(viewer, []) if viewer is not None else []
        canvas = Canvas(moves)
        canvas._frame["moves"] = [str(state.describe(viewer or 0, move)) for move in moves]
        state.draw(canvas, viewer)
        return bytearray(_json.encode(canvas._frame).encode())

    def _legal(self, state: Rules) -> _Legal:
        given: Any = state.to_move()
        legal = {}
        try:
            named = () if given is None else given if isinstance(given, Iterable) else (given,)
            seats = sorted(map(operator.index, named))
        except TypeError:
            seats = [-1]
        for seat in seats:
            if not 0 <= seat < self._seats or seat in legal:
                wanted = f"a seat from 0 to {self._seats - 1}, a list of them, or None"
                raise wire.bad_answer(state.to_move, given, wire.wrong("it", wanted, given))
            moves = state.moves(seat)
            legal[seat] = list(moves) if isinstance(moves, Iterable) else []
            if not legal[seat]:
                wanted = f'a list of the moves of seat {seat}, with at least one, such as "pass"'
                raise wire.bad_answer(state.moves, moves, wire.wrong("it", wanted, moves))
            if isinstance(moves, (set, frozenset)):
                legal[seat].sort(key=_json.encode)
        return legal

    def _keep(self, slot: int, state: Rules, viewer: int | None) -> bytearray:
        """Gives the state's `Position`."""
        legal = self._legal(state)
        self._slots[slot] = state, legal
        out = bytearray([len(legal)])
        for seat, moves in legal.items():
            out.append(seat)
            wire.write_varint(out, len(moves))
            wire.write_bytes(out, _as_json(state.moves, moves), "the moves")
        viewers = list(legal) if viewer is None else [viewer]
        out.append(len(viewers))
        for seat in viewers:
            wire.write_bytes(out, _as_json(state.observe, state.observe(seat)), "the view")
        scores = self._write_scores(out, state)
        if legal or viewer is not None:
            scores = []
        out.append(len(scores))
        for score in scores:
            parts = score if isinstance(score, dict) else {}
            wire.write_varint(out, len(parts))
            for name, value in parts.items():
                wire.write_text(out, str(name), "a part's name")
                wire.write_f64(out, value, "a part")
        return out

    def _write_scores(self, out: bytearray, state: Rules) -> list[Any]:
        scores = [state.score(seat) for seat in range(self._seats)]
        out.append(self._seats)
        for score in scores:
            try:
                wire.write_f64(out, sum(score.values()) if isinstance(score, dict) else score, "it")
            except TypeError:
                error = wire.wrong("it", "a number, or a dict of numbers", score)
                raise wire.bad_answer(state.score, score, error) from None
        return scores


def _seed(key: bytes) -> None:
    random.seed(int.from_bytes(key, "little"))
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed(list(memoryview(key).cast("I")))


def _copy(state: Rules) -> Rules:
    copied = state.copy()
    if copied is state or not isinstance(copied, Rules):
        raise wire.bad_answer(state.copy, copied, wire.wrong("it", "a new state", copied))
    return copied


def _chosen(legal: _Legal, indices: list[int]) -> dict[int, Any]:
    if any(index >= len(moves) for moves, index in zip(legal.values(), indices)):
        raise Unplayable("`moves` gave two different lists for one state")
    return {seat: moves[index] for (seat, moves), index in zip(legal.items(), indices)}


def _as_json(method: object, answer: object) -> bytes:
    try:
        return _json.encode(answer).encode()
    except (TypeError, ValueError) as error:
        raise wire.bad_answer(method, answer, wire.WrongValue(error)) from None
