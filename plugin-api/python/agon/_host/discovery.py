"""Finds the agents in a module that has been run."""

from __future__ import annotations

import inspect
import re
import reprlib
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any, NamedTuple

from .._agent import AnyAgent
from .._benefit import agent_of
from .._seated import is_agent, name_of
from .courses.adapter import CourseAdapter, accepts
from .courses.axelrod_players import AxelrodPlayer, is_strategy
from .courses.comprpg import ComprpgPlayer
from .courses.dilemma import MovePlayer, PDBot, PDBotPlayer, StrategyPlayer
from .errors import Unplayable
from .names import agent_name, stem

_SIGNS_OF_MOVE = re.compile(r"""history|team_name|strategy_name|['"][bc]['"]""")


class Found(NamedTuple):
    """An agent. Its class is made only when it is wanted, as a file may list hundreds."""

    subject: Any
    # `None` if the subject is an `agon.Agent` already.
    adapter: type[AnyAgent] | None
    title: str
    author: str = ""
    description: str = ""

    @property
    def takes_dialect(self) -> bool:
        return self.adapter is not None and issubclass(self.adapter, CourseAdapter)

    def agent_class(self, name: str, warn: Callable[[str], None]) -> type[AnyAgent]:
        if self.adapter is None:
            own: type[AnyAgent] = self.subject
            return own
        namespace = {"name": name, "author": self.author, "__doc__": self.description}
        return type(name, (self.adapter,), {"subject": self.subject, "warn": warn, **namespace})


def find_agents(module: ModuleType, path: str, text: str) -> list[Found]:
    names = vars(module)
    listed = names.get("AGENTS")
    if _lists_agents(listed, text):
        return [_listed(entry, path) for entry in names["AGENTS"]]
    return _classes(module, path) or _functions(names, path, text)


def names_of(agents: list[Found]) -> list[str]:
    names: dict[str, None] = {}
    ordered = []
    for agent in agents:
        # Two classes that choose the same name are the author's to mend, and the host says so.
        name = agent_name(agent.title, names) if agent.adapter else name_of(agent.subject)
        names[name] = None
        ordered.append(name)
    return ordered


def _lists_agents(listed: object, text: str) -> bool:
    """A course's file may have an `AGENTS` that means something else."""
    if not isinstance(listed, (list, tuple)):
        return False
    return any(map(_as_agent, listed)) or bool(re.search(r"\b(agon|axelrod)\b", text))


def _listed(entry: object, path: str) -> Found:
    found = _as_agent(entry)
    if found is None:
        raise Unplayable(f"{path}: AGENTS holds {reprlib.repr(entry)}, which is not an agent")
    return found


def _as_agent(candidate: Any) -> Found | None:
    if is_agent(candidate):
        return Found(candidate, None, candidate.__name__)
    if is_strategy(candidate):
        title = candidate.__name__ if isinstance(candidate, type) else str(candidate)
        return Found(candidate, AxelrodPlayer, title, description=_text(candidate.__doc__))
    if _is_pdbot(candidate):
        title = candidate.__name__
        return Found(candidate, PDBotPlayer, title, description=_text(candidate.__doc__))
    return None


def _is_pdbot(candidate: Any) -> bool:
    if not isinstance(candidate, type):
        return False
    get_play = getattr(candidate, "get_play", PDBot.get_play)
    return get_play is not PDBot.get_play and hasattr(candidate, "make_play")


def _classes(module: ModuleType, path: str) -> list[Found]:
    defined = {
        id(value): value
        for value in vars(module).values()
        if isinstance(value, type) and _is_defined_in(value, module)
    }
    agents = [found for found in map(_as_agent, defined.values()) if found]
    # A class that cannot be built is a helper, unless it is the only one: then its error is wanted.
    agents = [agent for agent in agents if not _is_bare_base(agent.subject)]
    agents = [agent for agent in agents if _is_entry(agent)] or agents
    # `Name_12345678.py` hands in the class `Name`, so that comes first.
    file_name = stem(path).lower()
    titles = (file_name, file_name.rstrip("0123456789").rstrip("-_ "))
    return sorted(agents, key=lambda agent: agent.title.lower() not in titles)


def _is_defined_in(cls: type, module: ModuleType) -> bool:
    if cls.__module__ == module.__name__:
        return True
    # A class that one of Axelrod's transformers makes claims the module of its original.
    home = sys.modules.get(cls.__module__)
    return is_strategy(cls) and home is not None and id(cls) not in map(id, vars(home).values())


def _is_entry(agent: Found) -> bool:
    if agent.adapter is None:
        return True
    is_abstract = agent.title.lower() == "pdbot" or inspect.isabstract(agent.subject)
    return not is_abstract and accepts(agent.subject.__init__, 1)


def _is_bare_base(cls: Any) -> bool:
    """Whether it is the course's base class, rather than a bot that has kept its name."""
    code = getattr(getattr(cls, "get_play", None), "__code__", None)
    if cls.__name__.lower() != "pdbot" or code is None:
        return False
    is_empty = set(code.co_names) <= {"Exception", "NotImplementedError"}
    return is_empty and not {"give 2", "take 1"}.intersection(code.co_consts)


def _functions(names: dict[str, Any], path: str, text: str) -> list[Found]:
    title, about = stem(path), _text(names.get("__doc__"))
    agents = []
    if _is_function(names.get("strategy"), 2):
        agents.append(Found(names["strategy"], StrategyPlayer, title, description=about))
    if _is_function(names.get("move"), 4) and _SIGNS_OF_MOVE.search(text):
        parts = [_text(names.get(key)) for key in ("strategy_name", "strategy_description")]
        description = " ".join(": ".join(filter(None, parts)).split())
        team = _text(names.get("team_name"))
        agents.append(Found(names["move"], MovePlayer, title, team, description))
    elif "team_name" in names and callable(names.get("move")):
        parameters = "my_history, their_history, my_score, their_score"
        raise Unplayable(f"{path}: `move` must take four arguments: {parameters}")
    if callable(names.get("play_comprpg")):
        agents.append(Found(names["play_comprpg"], ComprpgPlayer, title, description=about))
    if not agents and _is_function(names.get("benefit"), 1):
        try:
            searcher = agent_of(names["benefit"], agent_name(title, ()), names)
        except ValueError as error:
            raise Unplayable(f"{path}: {error}") from None
        agents.append(Found(searcher, None, title))
    return agents


def _is_function(candidate: object, arguments: int) -> bool:
    return not isinstance(candidate, type) and accepts(candidate, arguments)


def _text(value: object) -> str:
    """A description may be anything, and may hold half of a character that UTF-8 refuses."""
    return value.encode(errors="replace").decode() if isinstance(value, str) else ""
