"""Following other tanks, aiming at them, and driving to a place."""

from __future__ import annotations

import math
from dataclasses import dataclass

from ._formulas import bullet_speed, relative, subtended
from .messages import (
    HALF_SIZE,
    MAX_BODY_RATE,
    MAX_VELOCITY,
    RADAR_RATE,
    Commands,
    Observation,
    Point,
    RobotDeath,
    Scan,
    Scanned,
    Settings,
    Status,
)

# A lock gives way to a sweep after this many turns without a scan.
_LOCK_PATIENCE = 4
# A lock swings this many degrees past its target.
_LOCK_OVERSHOOT = 15.0
# A prediction makes up for no more turns without a scan than this.
_LONGEST_GAP = 16


@dataclass
class Enemy:
    """Another tank, as it was last scanned."""

    seat: int
    at: Point
    heading: float = 0.0
    velocity: float = 0.0
    """Negative is backwards."""
    energy: float = 100.0
    sentry: bool = False
    turn_rate: float = 0.0
    """Degrees that it turned in a turn, between the last two scans."""
    age: int = 0
    """Turns since the scan: 0 is just now."""


def position_of(me: Status, scan: Scan) -> Point:
    """Where a scanned tank is."""
    return me.at.step(me.heading + scan.bearing, scan.distance)


class Enemies:
    """Remembers every living tank that has been scanned in this round."""

    def __init__(self) -> None:
        self.known: dict[int, Enemy] = {}
        """By seat, sentries included."""

    def update(self, seen: Observation) -> None:
        """Takes in a turn's events. Call it first in every turn."""
        if seen.turn == 0:
            self.known.clear()
        for enemy in self.known.values():
            enemy.age += 1
        for event in seen.events:
            if isinstance(event, RobotDeath):
                self.known.pop(event.other, None)
            elif isinstance(event, Scanned):
                self._note(seen.me, event.scan)

    @property
    def targets(self) -> list[Enemy]:
        """The known tanks that are worth shooting: all but the sentries."""
        return [enemy for enemy in self.known.values() if not enemy.sentry]

    def nearest(self, to: Point) -> Enemy | None:
        """The nearest target, or None if there is none."""
        return min(self.targets, key=lambda enemy: to.distance_to(enemy.at), default=None)

    def _note(self, me: Status, scan: Scan) -> None:
        at = position_of(me, scan)
        now = Enemy(scan.other, at, scan.heading, scan.velocity, scan.energy, scan.sentry)
        last = self.known.get(scan.other)
        if last is not None:
            rate = relative(scan.heading - last.heading) / max(last.age, 1)
            now.turn_rate = min(max(rate, -MAX_BODY_RATE), MAX_BODY_RATE)
        self.known[scan.other] = now


def lead(start: Point, target: Enemy, power: float, field: Settings, curved: bool = True) -> Point:
    """Where a bullet of this power, fired now from `start`, meets the target.

    The target keeps its velocity until a wall stops it, and if `curved` its rate of turn too.
    """
    at, heading, speed = target.at, target.heading, bullet_speed(power)
    # Bullets move before tanks do, and the target has already moved since its scan.
    flown = speed * (1 - min(target.age, _LONGEST_GAP))
    while flown < start.distance_to(at) - HALF_SIZE:
        heading += target.turn_rate if curved else 0
        at = at.step(heading, target.velocity)
        if not field.is_inside(at, HALF_SIZE - 0.1):
            return field.clamp(at, HALF_SIZE)
        flown += speed
    return at


def independent_parts() -> Commands:
    """Commands that let the body, gun and radar each keep its own heading while the others turn."""
    return Commands(adjust_gun_for_body=True, adjust_radar_for_body=True, adjust_radar_for_gun=True)


def gun_turn(me: Status, spot: Point) -> float:
    """The turn to the right that points the gun at a spot."""
    return relative(me.at.heading_to(spot) - me.gun_heading)


def is_aimed(me: Status, spot: Point) -> bool:
    """Whether a shot fired now would hit a tank standing on the spot."""
    return abs(gun_turn(me, spot)) <= subtended(HALF_SIZE, me.at.distance_to(spot))


def radar_lock(me: Status, target: Enemy | None) -> float:
    """The radar turn that scans a target in every turn, or sweeps if it is missing or lost."""
    if target is None or target.age > _LOCK_PATIENCE:
        return 2 * RADAR_RATE
    turn = relative(me.at.heading_to(target.at) - me.radar_heading)
    return turn + math.copysign(_LOCK_OVERSHOOT, turn)


def drive_along(commands: Commands, me: Status, heading: float, distance: float) -> None:
    """Drives a distance along a heading, front or back first, whichever needs less turning."""
    turn = relative(heading - me.heading)
    if abs(turn) > 90:
        turn, distance = relative(turn + 180), -distance
    commands.turn_right = turn
    commands.ahead = distance
    # A slow tank turns faster, and strays less from the line.
    commands.max_velocity = MAX_VELOCITY * (1 if abs(turn) < 30 else math.cos(math.radians(turn)))


def drive_to(commands: Commands, me: Status, place: Point) -> None:
    """Drives to a place and stops there. Call it in every turn."""
    distance = me.at.distance_to(place)
    drive_along(commands, me, me.heading if distance < 1 else me.at.heading_to(place), distance)
