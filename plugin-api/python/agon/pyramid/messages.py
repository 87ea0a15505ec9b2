"""Pyramid: what the hero and the guardians are told, and what they answer."""

from __future__ import annotations

import math
from dataclasses import dataclass
from enum import Enum

# BEGIN GENERATED constants
TICKS_PER_SECOND = 30
BODY_RADIUS = 0.4
"""In cells, for the hero and the mummies alike. Two bodies touch within twice this."""
REACH = 0.75
"""The hero takes a pickup or the exit within this distance of its cell's centre."""
HERO_SPEED = 0.11666666666666667
"""Full speed, in cells a tick."""
MUMMY_SPEED = 0.11
LONGEST_STATE_NAME = 16
"""A state's name is cut to this many characters."""
# END GENERATED


# BEGIN GENERATED Point
@dataclass(frozen=True)
class Point:
    """A position, or a direction with a length."""

    x: float = 0.0
    y: float = 0.0
    # END GENERATED

    def __add__(self, other: Point) -> Point:
        return Point(self.x + other.x, self.y + other.y)

    def __sub__(self, other: Point) -> Point:
        return Point(self.x - other.x, self.y - other.y)

    def __mul__(self, factor: float) -> Point:
        return Point(self.x * factor, self.y * factor)

    @property
    def length(self) -> float:
        return math.sqrt(self.x * self.x + self.y * self.y)

    @property
    def cell(self) -> Cell:
        """The cell that holds it."""
        return Cell(math.floor(self.x), math.floor(self.y))

    def distance_to(self, other: Point) -> float:
        return (other - self).length

    def towards(self, target: Point) -> Point:
        """The direction to `target` with length 1, which steers straight at it at full speed."""
        distance = self.distance_to(target)
        return (target - self) * (1 / distance) if distance > 0 else Point()


# BEGIN GENERATED Cell
@dataclass(frozen=True)
class Cell:
    """A square of the grid, counted from the top left."""

    x: int
    y: int
    # END GENERATED

    @property
    def center(self) -> Point:
        return Point(self.x + 0.5, self.y + 0.5)

    def offset(self, right: int, down: int) -> Cell:
        return Cell(self.x + right, self.y + down)


# BEGIN GENERATED Map
@dataclass
class Map:
    """The grid, or the part of it that somebody knows."""

    width: int
    height: int
    walls: bytes
    """Bit `i % 8` of byte `i / 8` is set if the cell `i = y * width + x` is a known wall."""
    hidden: bytes
    """The same for the cells that are not known. It is empty if all are."""
    # END GENERATED

    @staticmethod
    def from_rows(rows: list[str]) -> Map:
        """A map for a test. Each row is text of the same length, in which `#` is a wall."""
        marks = "".join(rows)
        walls = sum(1 << index for index, mark in enumerate(marks) if mark == "#")
        return Map(len(rows[0]), len(rows), walls.to_bytes((len(marks) + 7) // 8, "little"), b"")

    @property
    def cells(self) -> list[Cell]:
        """Every cell, row by row."""
        return [Cell(x, y) for y in range(self.height) for x in range(self.width)]

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell.x < self.width and 0 <= cell.y < self.height

    def is_wall(self, cell: Cell) -> bool:
        """Everything off the map is wall. A hidden cell is not, so plans hope for the best."""
        return not self.contains(cell) or self._is_set(self.walls, cell)

    def is_hidden(self, cell: Cell) -> bool:
        """Whether darkness hides the cell."""
        return bool(self.hidden) and self.contains(cell) and self._is_set(self.hidden, cell)

    def learn(self, view: Map) -> None:
        """Adds what another view of the same map shows."""
        self.walls = bytes(mine | theirs for mine, theirs in zip(self.walls, view.walls))
        self.hidden = bytes(mine & theirs for mine, theirs in zip(self.hidden, view.hidden))

    def _is_set(self, bits: bytes, cell: Cell) -> bool:
        byte, bit = divmod(cell.y * self.width + cell.x, 8)
        return bool(bits[byte] >> bit & 1)


# BEGIN GENERATED the rest
class Ending(Enum):
    ESCAPED = 0
    DIED = 1
    OUT_OF_TIME = 2


@dataclass
class GuardiansView:
    progress: Progress
    map: Map
    exit: Cell
    mummies: list[Senses]


@dataclass
class HeroView:
    """In darkness this holds only what is within range and in a line of sight now."""

    progress: Progress
    position: Point
    health: int
    map: Map
    mummies: list[Point]
    ankhs: list[Cell]
    needs_treasure: bool
    """Whether the treasure must still be taken before the exit appears."""
    treasure: Cell | None = None
    exit: Cell | None = None


@dataclass
class Order:
    """What one mummy does in a tick."""

    steer: Point
    """A direction, whose length up to 1 is the share of full speed."""
    state: str
    """The name that the scene shows over the mummy."""
    color: tuple[int, int, int, int]
    """Its colour there: red, green, blue, and an opacity that is ignored."""


@dataclass
class Progress:
    """Where a game stands. Both seats are told it."""

    game: int
    """The game of the match, from 1. Each has its own map."""
    tick: int
    """How many ticks of this game have been played."""
    ankh_ticks: int
    """The mummies cower for this many more ticks."""
    ending: Ending | None = None
    """Set only in the notice that follows a game's last tick."""


@dataclass
class Senses:
    """What one mummy knows."""

    position: Point
    hero: Point | None
    """Where the hero is, while this mummy senses it."""
    sees: bool
    """It senses the hero, and no wall lies between them."""


@dataclass
class Settings:
    """The match's settings."""

    mummies: int = 5
    """Mummies in a generated map."""
    ankhs: int = 3
    """Ankhs in a generated map."""
    health: int = 100
    """The hero's health."""
    damage: int = 3
    """For each tick that each mummy touches."""
    ankh_seconds: int = 10
    """How long the mummies cower."""
    sense: float = 12.0
    """A mummy's range, in cells."""
    treasure: bool = False
    """The exit appears only once the treasure is taken."""
    darkness: int = 0
    """The hero sees only this far; 0 is off."""
    seconds: int = 120
    """Time to escape."""
    games: int = 1
    """Maps in a match."""


# END GENERATED
