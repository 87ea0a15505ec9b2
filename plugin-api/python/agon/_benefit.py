"""Makes an agent of a file whose only part is a function `benefit(state)`."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from types import ModuleType
from typing import Any

from . import comprpg, dungeon
from ._agent import AnyAgent

_SEARCHES: dict[str, type[AnyAgent]] = {"dungeon": dungeon.Search, "comprpg": comprpg.Search}


def agent_of(
    function: Callable[[Any], float], name: str, namespace: Mapping[str, object]
) -> type[AnyAgent]:
    """`namespace` holds the file's globals. The game is the one that it imports from."""
    games = [game for game in _SEARCHES if _is_imported(game, namespace)]
    if len(games) != 1:
        hints = " ".join(map(str, getattr(function, "__annotations__", {}).values()))
        games = [game for game in _SEARCHES if game in hints]
    if len(games) != 1:
        raise ValueError(
            "`benefit` does not say which game it is for. Begin the file with one of "
            "`from agon.dungeon import State` and `from agon.comprpg import State`"
        )
    members = {
        "name": name,
        "benefit": staticmethod(function),
        "__doc__": function.__doc__ or namespace.get("__doc__"),
        "__module__": function.__module__,
    }
    return type(name, (_SEARCHES[games[0]],), members)


def _is_imported(game: str, namespace: Mapping[str, object]) -> bool:
    for value in namespace.values():
        home = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", "")
        if str(home).split(".")[:2] == ["agon", game]:
            return True
    return False
