"""Pyramid. Derive an agent from `Hero` or `Guardians`.

A cell is 1 wide, x grows to the right and y downwards.
"""

from ._planning import Routes, has_room, has_sight, slide
from ._roles import Guardians, Hero
from .messages import (
    BODY_RADIUS,
    HERO_SPEED,
    LONGEST_STATE_NAME,
    MUMMY_SPEED,
    REACH,
    TICKS_PER_SECOND,
    Cell,
    Ending,
    GuardiansView,
    HeroView,
    Map,
    Order,
    Point,
    Progress,
    Senses,
    Settings,
)

__all__ = [
    "BODY_RADIUS",
    "HERO_SPEED",
    "LONGEST_STATE_NAME",
    "MUMMY_SPEED",
    "REACH",
    "TICKS_PER_SECOND",
    "Cell",
    "Ending",
    "Guardians",
    "GuardiansView",
    "Hero",
    "HeroView",
    "Map",
    "Order",
    "Point",
    "Progress",
    "Routes",
    "Senses",
    "Settings",
    "has_room",
    "has_sight",
    "slide",
]
