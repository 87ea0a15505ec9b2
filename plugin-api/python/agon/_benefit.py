"""Makes an agent of a file whose only part is a function `benefit(state)`."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping
from functools import partial
from types import ModuleType
from typing import Any

from . import comprpg, dungeon
from ._agent import AnyAgent
from ._params import Param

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
        **_benefit_members(function),
        "__doc__": function.__doc__ or namespace.get("__doc__"),
        "__module__": function.__module__,
    }
    return type(name, (_SEARCHES[games[0]],), members)


def _benefit_members(function: Callable[..., float]) -> dict[str, object]:
    """The method `benefit`, and a parameter for each argument whose default declares one."""
    arguments = inspect.signature(function).parameters.values()
    params = {each.name: each.default for each in arguments if isinstance(each.default, Param)}
    if not params:
        return {"benefit": staticmethod(function)}

    def with_values(agent: AnyAgent) -> Callable[[Any], float]:
        bound = partial(function, **{name: getattr(agent, f"{name}_") for name in params})
        # A message about a wrong answer names the author's function and its line.
        for attribute in ("__name__", "__code__"):
            setattr(bound, attribute, getattr(function, attribute, None))
        return bound

    # The underscore keeps an argument such as `random` from hiding a part of the agent.
    return {"benefit": property(with_values), **{f"{name}_": params[name] for name in params}}


def _is_imported(game: str, namespace: Mapping[str, object]) -> bool:
    for value in namespace.values():
        home = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", "")
        if str(home).split(".")[:2] == ["agon", game]:
            return True
    return False
