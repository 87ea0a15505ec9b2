"""What a game draws on."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import Any, Union

from .._wire import wrong

Ink = Union[int, str]
"""A seat's number, for that seat's colour, or one of `INKS`."""

INKS = ("text", "weak", "accent", "good", "bad", "black", "white")
BOARD_STYLES = ("grid", "checkered", "holes")


def _ink(color: Ink) -> object:
    if isinstance(color, str) and color in INKS:
        return color
    if isinstance(color, str) or not hasattr(color, "__index__") or color < 0:
        raise wrong("a colour", f"a seat's number or one of {', '.join(INKS)}", color)
    return {"seat": operator.index(color)}


def _point(x: float, y: float) -> list[float]:
    return [float(x), float(y)]


class Canvas:
    """A cell of a board is one unit wide, y grows downwards, and a shape is placed by its centre.

    The window scales the whole drawing to fit. Later shapes cover earlier ones.
    """

    def __init__(self, legal_moves: Sequence[Any] = ()) -> None:
        self._legal_moves = legal_moves
        self._frame: dict[str, Any] = {"shapes": [], "bars": [], "clicks": []}

    def board(self, x: float, y: float, columns: int, rows: int, style: str = "grid") -> None:
        """A board whose top left cell is at x, y. Its style is "grid", "checkered" or "holes"."""
        if style not in BOARD_STYLES:
            raise wrong("a board's style", f"one of {', '.join(BOARD_STYLES)}", style)
        columns, rows = max(int(columns), 0), max(int(rows), 0)
        self._add("board", at=_point(x, y), columns=columns, rows=rows, style=style)

    def piece(self, x: float, y: float, color: Ink, label: object = "") -> None:
        """A round piece that fits a cell."""
        self._add("piece", at=_point(x, y), color=_ink(color), label=str(label))

    def card(self, x: float, y: float, color: Ink = "black", label: object = None) -> None:
        """A card that is 0.9 wide and 1.3 high. With no label, it lies face down."""
        face = None if label is None else str(label)
        self._add("card", at=_point(x, y), color=_ink(color), label=face)

    def text(
        self, x: float, y: float, text: object, color: Ink = "text", size: float = 0.4
    ) -> None:
        """A line of text, with letters that are `size` high."""
        self._add("text", at=_point(x, y), color=_ink(color), text=str(text), size=float(size))

    def rect(self, x: float, y: float, width: float, height: float, color: Ink) -> None:
        """A filled rectangle."""
        self._add("rect", at=_point(x, y), color=_ink(color), size=_point(width, height))

    def circle(self, x: float, y: float, radius: float, color: Ink) -> None:
        """A filled circle."""
        self._add("circle", at=_point(x, y), color=_ink(color), radius=float(radius))

    def line(self, x: float, y: float, to_x: float, to_y: float, color: Ink = "text") -> None:
        """A straight line."""
        self._add("line", to=_point(to_x, to_y), color=_ink(color), **{"from": _point(x, y)})

    def bar(self, seat: int, label: str, value: float, most: float) -> None:
        """A stat bar beside a seat's name, which is full at `most`."""
        bar = {"seat": int(seat), "label": str(label), "value": float(value), "most": float(most)}
        self._frame["bars"].append(bar)

    def caption(self, text: object) -> None:
        """A line above the drawing."""
        self._frame["caption"] = str(text)

    def lines(self, text: object) -> None:
        """The state as lines of text, for a game that draws nothing else."""
        self._frame["text"] = str(text)

    def click(self, move: Any, *places: Sequence[float]) -> None:
        """Lets a person make a move by clicking these places in order.

        A place is a cell, (x, y), or an area, (x, y, width, height). Nothing happens unless the
        move is legal for the viewer. A move with no places is a button.
        """
        areas = []
        for place in places:
            if not isinstance(place, (list, tuple)) or len(place) not in (2, 4):
                raise wrong("a place to click", "(x, y) or (x, y, width, height)", place)
            areas.append([float(number) for number in (*place, 1, 1)[:4]])
        if move in self._legal_moves:
            self._frame["clicks"].append({"index": self._legal_moves.index(move), "places": areas})

    def _add(self, kind: str, **fields: object) -> None:
        self._frame["shapes"].append({"kind": kind, **fields})
