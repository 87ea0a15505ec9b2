"""What the searches of the dungeon and CompRPG share."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TypeVar

from . import _wire
from ._random import Random

StateT = TypeVar("StateT")
ChoiceT = TypeVar("ChoiceT")

_TIE = 1e-12


def judge(benefit: Callable[[StateT], float], state: StateT) -> float:
    """A state's benefit, which must be a number."""
    value = benefit(state)
    try:
        if not math.isnan(value):
            return value
    except TypeError:
        pass
    raise _wire.bad_answer(benefit, value, _wire.wrong("a benefit", "a number", value))


def best_of(values: list[tuple[ChoiceT, float]], random: Random) -> ChoiceT:
    """Ties are drawn, so that the first on the list is not everyone's favourite."""
    best = max(value for _, value in values)
    return random.pick([choice for choice, value in values if not value < best - _TIE])
