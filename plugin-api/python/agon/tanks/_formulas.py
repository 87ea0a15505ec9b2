"""Angles, and the formulas that the referee applies."""

from __future__ import annotations

import math

from .. import _rules, _wire
from .messages import MAX_BODY_RATE, MAX_POWER, MAX_VELOCITY, MIN_POWER


def absolute(degrees: float) -> float:
    """Wraps degrees into 0 up to 360."""
    return degrees % 360.0


def relative(degrees: float) -> float:
    """Wraps degrees into -180 up to 180: the shorter way round."""
    angle = math.fmod(degrees, 360)
    if angle >= 180:
        return angle - 360
    return angle + 360 if angle < -180 else angle


def subtended(across: float, distance: float) -> float:
    """The angle, in degrees, that something `across` wide fills from `distance` away."""
    return math.degrees(math.atan2(across, distance))


def bullet_speed(power: float) -> float:
    """The distance that a bullet flies in a turn."""
    return 20 - 3 * min(max(power, MIN_POWER), MAX_POWER)


def bullet_damage(power: float) -> float:
    """The energy that a bullet takes from the tank that it hits."""
    return 4 * power + 2 * max(power - 1, 0)


def gun_heat(power: float) -> float:
    """A gun's heat just after a shot."""
    return 1 + power / 5


def body_rate(velocity: float) -> float:
    """The most degrees that the body turns at this velocity."""
    return MAX_BODY_RATE - 0.75 * abs(velocity)


def escape_angle(speed: float) -> float:
    """The most degrees by which a tank can get out of the way of a bullet of this speed."""
    return math.degrees(math.asin(MAX_VELOCITY / speed))


def next_velocity(velocity: float, distance: float, max_velocity: float = MAX_VELOCITY) -> float:
    """The velocity after one more turn, with `distance` still to drive."""
    request = _rules.request("tanks.next_velocity")
    _wire.write_f64(request, velocity, "the velocity")
    _wire.write_f64(request, distance, "the distance")
    _wire.write_f64(request, max_velocity, "the highest velocity")
    return _wire.read_f64(_rules.call(request), 0)[0]
