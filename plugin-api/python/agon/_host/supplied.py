"""The modules that courses hand out with their assignments."""

from __future__ import annotations

from types import ModuleType

from .courses import comprpg_classes, comprpg_data
from .courses.dilemma import PDBot

# Some files use the base class with no import, because their harness had it.
BUILTINS = {"PDBot": PDBot}

_PDBOT = ModuleType("pdbot")
vars(_PDBOT).update(BUILTINS)

# The course's own copies may hold other numbers than the referee's.
_ALWAYS_OURS = {"comprpg_classes": comprpg_classes, "comprpg_data": comprpg_data}


def replaces(name: str) -> bool:
    """Whether an author's own copy of this module is ignored."""
    return name in _ALWAYS_OURS


def module(name: str) -> ModuleType | None:
    return _PDBOT if name.lower().replace("_", "") == "pdbot" else _ALWAYS_OURS.get(name)
