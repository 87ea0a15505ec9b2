"""Colours, and shapes drawn over the scene."""

from __future__ import annotations

from typing import NamedTuple, Protocol, Union

from . import _abi, _wire
from ._abi import messages


class Color(NamedTuple):
    """Each part is from 0 to 255."""

    red: int
    green: int
    blue: int
    opacity: int = 255


# BEGIN GENERATED colours
WHITE = Color(255, 255, 255, 255)
GRAY = Color(140, 145, 160, 255)
RED = Color(240, 80, 80, 255)
YELLOW = Color(245, 210, 70, 255)
GREEN = Color(80, 210, 120, 255)
CYAN = Color(70, 215, 230, 255)
BLUE = Color(90, 150, 250, 255)
# END GENERATED


class HasPosition(Protocol):
    @property
    def x(self) -> float: ...

    @property
    def y(self) -> float: ...


Place = Union[HasPosition, tuple[float, float]]
"""A game's `Point`, or a pair `(x, y)`."""


def _pair(place: Place) -> tuple[float, float]:
    if isinstance(place, (tuple, list)):
        return place
    try:
        return place.x, place.y
    except AttributeError:
        raise _wire.wrong("a place to draw at", "a Point or a pair (x, y)", place) from None


class Painter:
    """Draws shapes in one colour, in the game's coordinates. They show for one turn."""

    def __init__(self, emit: _abi.Emit | None, color: Color) -> None:
        self._emit = emit
        self._color = color

    def line(self, start: Place, end: Place) -> None:
        """A straight line."""
        if self._emit:
            self._add(self._emit, messages.Line(_pair(start), _pair(end)))

    def circle(self, center: Place, radius: float) -> None:
        """The outline of a circle."""
        if self._emit:
            self._add(self._emit, messages.Circle(_pair(center), radius))

    def rect(self, corner: Place, opposite: Place) -> None:
        """The outline of a rectangle between two opposite corners."""
        if self._emit:
            self._add(self._emit, messages.Rect(_pair(corner), _pair(opposite)))

    def text(self, at: Place, text: object) -> None:
        """A label centred on a point."""
        if self._emit:
            self._add(self._emit, messages.Text(_pair(at), str(text)))

    def _add(self, emit: _abi.Emit, shape: messages.Shape) -> None:
        emit(_abi.DRAW, _abi.encode(messages.Drawing(self._color, shape)))


UNSEEN = Painter(None, WHITE)
"""The painter of every agent that nobody records."""
