"""Sight, movement and ways round the walls, from the referee's own rules."""

from __future__ import annotations

import math
from collections.abc import Mapping
from functools import cached_property

from .. import _rules, _wire
from . import _codec
from .messages import Cell, Map, Point


def _ask(name: str, map: Map, first: Point, second: Point) -> bytes:
    request = _rules.request(name)
    _codec.write_map(request, map, "the map")
    _codec.write_point(request, first, "the first point")
    _codec.write_point(request, second, "the second point")
    return _rules.call(request)


def has_sight(map: Map, one: Point, other: Point) -> bool:
    """Whether the line between two points touches no wall, not even at a corner."""
    return bool(_ask("pyramid.has_sight", map, one, other)[0])


def has_room(map: Map, start: Point, end: Point) -> bool:
    """Whether a body can go straight from one point to another, at most brushing a corner."""
    return bool(_ask("pyramid.has_room", map, start, end)[0])


def slide(map: Map, start: Point, step: Point) -> Point:
    """Where a body ends up after one tick's step, sliding along walls and round corners."""
    return _codec.read_point(_ask("pyramid.slide", map, start, step), 0)[0]


class Routes:
    """The shortest ways from every cell to one goal, by steps in eight directions.

    A step across a cell that has a toll costs `1 + toll` times its length.
    """

    def __init__(self, map: Map, goal: Cell, tolls: Mapping[Cell, float] | None = None) -> None:
        self.goal = goal
        self._map = map
        self._plan = bytearray()
        _codec.write_map(self._plan, map, "the map")
        _codec.write_cell(self._plan, goal, "the goal")
        by_index = [0.0] * (map.width * map.height if tolls else 0)
        for cell, toll in (tolls or {}).items():
            if map.contains(cell):
                by_index[cell.y * map.width + cell.x] = toll
        _wire.write_list(_wire.write_f64, self._plan, by_index, "the tolls")

    def steer(self, position: Point) -> Point:
        """The steering that follows the way at full speed. With no way, it stands still."""
        request = _rules.request("pyramid.steer") + self._plan
        _codec.write_point(request, position, "the position")
        return _codec.read_point(_rules.call(request), 0)[0]

    def path(self, start: Cell) -> list[Cell]:
        """The cells after `start`, up to and including the goal."""
        request = _rules.request("pyramid.path") + self._plan
        _codec.write_cell(request, start, "the start")
        return _wire.read_list(_codec.read_cell, _rules.call(request), 0)[0]

    def cost(self, start: Cell) -> float:
        """The length of the way from a cell, tolls included. It is infinite if there is none."""
        if not self._map.contains(start):
            return math.inf
        return self._costs[start.y * self._map.width + start.x]

    @cached_property
    def _costs(self) -> list[float]:
        reply = _rules.call(_rules.request("pyramid.costs") + self._plan)
        return _wire.read_list(_wire.read_f64, reply, 0)[0]
