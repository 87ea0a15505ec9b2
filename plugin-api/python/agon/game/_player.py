"""An agent's side of a game from a file. The messages are those of plugin-api/games/src/package."""

from __future__ import annotations

import json
import math
import reprlib
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from types import SimpleNamespace
from typing import Any

from .. import _abi
from .. import _wire as wire
from .._agent import Agent
from .._seated import game_name
from . import _json

PROTOCOL = 101


class State:
    """The game as this agent's seat sees it: now, or after moves that the agent is trying out."""

    seat: int
    """This agent's seat, from 0."""
    seats: int
    """How many seats the game has."""
    turn: int
    """The turn to play, from 1."""
    to_move: list[int]
    """The seats that must move. It is empty once the game is over."""
    scores: list[float]
    """Each seat's score so far. It is empty in a game with secrets."""
    can_look_ahead: bool
    """Whether the rules can be played forward, which they can where nothing is hidden."""

    _player: Player | None
    _id: bytes
    _view: str
    _moves: dict[int, str]

    @classmethod
    def example(cls, view: object, moves: Sequence[object]) -> State:
        """A state for a unit test, in which seat 0 of 2 is to move. It cannot be played forward."""
        state = cls()
        state.seat, state.seats, state.turn = 0, 2, 1
        state.to_move, state.scores, state.can_look_ahead = [0], [0.0, 0.0], False
        state._view, state._moves = _json.encode(view), {0: _json.encode(moves)}
        state._player, state._id = None, b""
        return state

    @cached_property
    def view(self) -> Any:
        """What the game shows this agent. The game's author says what is in it."""
        return json.loads(self._view)

    @property
    def is_over(self) -> bool:
        return not self.to_move

    @property
    def moves(self) -> list[Any]:
        """The legal moves of the seat to move. If several move at once, they are this agent's."""
        is_others_turn = self.to_move and self.seat not in self.to_move
        return self.moves_of(self.to_move[0] if is_others_turn else self.seat)

    def moves_of(self, seat: int) -> list[Any]:
        """The legal moves of one seat, which has none unless it must move."""
        return list(self._legal.get(seat, ()))

    def after(self, move: Any) -> State:
        """The state after the one seat that must move has made this move.

        Any chance in it is drawn afresh, and says nothing of the real game's.
        """
        if len(self.to_move) != 1:
            why = "several seats move at once, so use `after_all`"
            raise ValueError(why if self.to_move else "the game is over in this state")
        return self.after_all({self.to_move[0]: move})

    def after_all(self, moves: Mapping[int, Any]) -> State:
        """Like `after`, with a dict that has a move for each seat of `to_move`."""
        if sorted(moves) != self.to_move:
            raise ValueError(f"it needs a move for each of the seats {self.to_move}")
        given = bytearray([len(moves)])
        for seat in self.to_move:
            wire.write_varint(given, self._index_of(moves[seat], seat, "a move"))
        player, reply = self._ask("package.after", given)
        state, at = _read_state(reply, 1, player)
        player._read_clock(reply, at)
        return state

    def play_out(self) -> list[float]:
        """Each seat's score after random moves from here to the end, or for 1,000 turns."""
        player, reply = self._ask("package.play-out", bytearray())
        scores, at = wire.read_list(wire.read_f64, reply, 1)
        player._read_clock(reply, at)
        return scores

    @cached_property
    def _legal(self) -> dict[int, list[Any]]:
        listed = self._moves.items()
        return {seat: list(map(_json.with_tuples, json.loads(text))) for seat, text in listed}

    def _index_of(self, move: object, seat: int, what: str) -> int:
        legal = self._legal[seat]
        try:
            return legal.index(_json.with_tuples(move))
        except ValueError:
            raise wire.wrong(what, f"one of the legal moves, {reprlib.repr(legal)}", move) from None

    def _ask(self, question: str, given: bytearray) -> tuple[Player, bytes]:
        reply = self._player._ask(question, self._id + given) if self._player else b""
        if not (self._player and reply):
            raise RuntimeError("the rules can be played forward only in a match that Agon plays")
        if reply[0]:
            raise ValueError(wire.read_text(reply, 1)[0])
        return self._player, reply

    def __deepcopy__(self, memo: object) -> State:
        # It never changes, and a copy of its agent would be of no use.
        return self


def _read_state(data: bytes, start: int, player: Player) -> tuple[State, int]:
    state = State()
    at = wire.read_u32(data, wire.read_u32(data, start)[1])[1]
    state._player, state._id = player, data[start:at]
    state.seat, state.seats = data[at], data[at + 1]
    state.turn, at = wire.read_u32(data, at + 2)
    movers, at = data[at], at + 1
    state._moves = {}
    for _ in range(movers):
        seat = data[at]
        state._moves[seat], at = wire.read_text(data, wire.read_u32(data, at + 1)[1])
    state.to_move = list(state._moves)
    state._view, at = wire.read_text(data, at)
    state.scores, at = wire.read_list(wire.read_f64, data, at)
    state.can_look_ahead = data[at] == 1
    return state, at + 1


def _setting(text: str) -> object:
    """An agent has not seen the game's declarations, so a value's spelling gives its type."""
    with suppress(ValueError):
        value = json.loads(text)
        if isinstance(value, (bool, int, float)):
            return value
    return text


class Player(Agent[State, Any, SimpleNamespace]):
    """Plays a game from a file: `game` names it, and `act` returns one of `state.moves`."""

    game: str
    """The game's name, such as "connect-four"."""
    match_seconds_left: float = math.inf
    """The seconds that were left for the whole match when this turn began."""

    _game = "*"
    _protocol = PROTOCOL
    _role = "player"
    _state: State | None = None
    _deadline = math.inf

    def __init_subclass__(cls) -> None:
        if isinstance(getattr(cls, "game", None), str):
            cls._game = game_name(cls.game)

    @cached_property
    def settings(self) -> SimpleNamespace:
        """The settings that the game declares."""
        given = self._seat_start.settings
        return SimpleNamespace(**{key.replace("-", "_"): _setting(text) for key, text in given})

    @property
    def seconds_left(self) -> float:
        """The seconds left for this move. What the rules do for the agent counts as its time."""
        return self._deadline - time.monotonic()

    def hold(self, move: Any) -> None:
        """Holds a provisional move. If time runs out, the last one held counts.

        The agent is then made anew for its next turn, and so forgets what it has stored.
        """
        if self._state is not None:
            given = bytearray()
            self._write_action(given, move, "the move to hold")
            self._ask("package.hold", bytes(given))

    def _read_seen(self, data: bytes, at: int) -> tuple[State, int]:
        self._state, at = _read_state(data, at, self)
        for_move, at = wire.read_f64(data, at)
        self.match_seconds_left, at = wire.read_f64(data, at)
        self._deadline = time.monotonic() + for_move
        return self._state, at

    def _write_action(self, out: bytearray, move: object, what: str) -> None:
        assert self._state is not None
        wire.write_varint(out, self._state._index_of(move, self._state.seat, what))

    def _read_clock(self, reply: bytes, at: int) -> None:
        if reply[at]:
            self._deadline = time.monotonic() + wire.read_f64(reply, at + 1)[0]

    def _ask(self, question: str, given: bytes) -> bytes:
        request = bytes([len(question)]) + question.encode() + given
        reply = self._seat_emit(_abi.QUESTION, request) if self._seat_emit else None
        return reply if isinstance(reply, bytes) else b""
