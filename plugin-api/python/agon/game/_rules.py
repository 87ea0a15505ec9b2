"""The class that a game's author derives from."""

from __future__ import annotations

import copy
import json
from collections.abc import Iterable
from typing import Any, TypeVar

from . import _json
from ._canvas import Canvas

_Self = TypeVar("_Self", bound="Rules")


class Rules:
    """One state of a game, and its rules. Its docstring says what the game is.

    Seats count from 0. `__init__` takes no arguments and sets up the opening state, in attributes
    of `self`. Take all chance from the module `random`, which Agon seeds before each turn. Declare
    settings as an agent declares parameters: `columns = agon.integer(7, 4, 12, "Help")`.
    """

    name: str
    """Its name in Agon. Without one, the class `ConnectFour` is `connect-four`."""
    title: str = ""
    """What the window calls it, if not its name in words."""
    seats: int | tuple[int, int] = 2
    """How many play: a number from 1 to 16, or the least and the most."""
    has_secrets: bool = False
    """Set it if anything is hidden from a seat. Agents then cannot play the rules forward."""

    seat_count: int = 2
    """How many play this match. Agon sets it before `__init__` runs."""

    def to_move(self) -> int | Iterable[int] | None:
        """The seat that must move, or a list of seats that choose at once, or None at the end."""
        raise NotImplementedError

    def moves(self, seat: int) -> Iterable[Any]:
        """The legal moves of a seat that must move, at least one: numbers, texts or tuples."""
        raise NotImplementedError

    def play(self, seat: int, move: Any) -> None:
        """Makes one of a seat's legal moves."""
        raise NotImplementedError

    def play_all(self, moves: dict[int, Any]) -> None:
        """Makes all the moves of a turn. By default, it plays them in the order of the seats."""
        for seat, move in moves.items():
            self.play(seat, move)

    def score(self, seat: int) -> float | dict[str, float]:
        """A seat's score so far, or a dict of the parts that add up to it. Higher is better."""
        raise NotImplementedError

    def observe(self, seat: int) -> object:
        """What a seat's agent is shown, in any state: numbers, texts, lists and dicts."""
        raise NotImplementedError

    def draw(self, canvas: Canvas, viewer: int | None) -> None:
        """Draws the state for a person in the viewer's seat, or for a spectator if that is None."""
        if type(self).__str__ is not object.__str__ and (viewer is None or not self.has_secrets):
            canvas.lines(self)
            return
        view = json.loads(_json.encode(self.observe(viewer or 0)))
        if isinstance(view, dict):
            canvas.lines("\n".join(f"{key}: {_json.in_words(view[key])}" for key in view))
        else:
            canvas.lines(_json.in_words(view))

    def describe(self, seat: int, move: Any) -> str:
        """One of a seat's legal moves in words."""
        return _json.in_words(move)

    def copy(self: _Self) -> _Self:
        """A state that shares nothing with this one. A quicker way lets agents look further."""
        return copy.deepcopy(self)
