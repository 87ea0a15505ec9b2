"""Runs the examples in docs/python.md. Each is a whole file, which the line above it names."""

import re
import sys
from pathlib import Path
from types import ModuleType

import pytest

from agon import _seated, pyramid
from agon.testing import play

PAGE = (Path(__file__).parents[3] / "docs/python.md").read_text(encoding="utf-8")
EXAMPLES = dict(re.findall(r"`(\w+)\.py`:\n\n```python\n(.*?)```", PAGE, re.DOTALL))
SHORT_MATCH = {"tanks": {"rounds": 1}, "pyramid": {"games": 1, "seconds": 10}}


@pytest.fixture
def modules(monkeypatch):
    """Every example, importable by those that follow it."""
    for name, source in EXAMPLES.items():
        monkeypatch.setitem(sys.modules, name, ModuleType(name))
        exec(compile(source, f"{name}.py", "exec"), vars(sys.modules[name]))
    return {name: vars(sys.modules[name]) for name in EXAMPLES}


def defined_in(modules, name):
    values = modules[name].values()
    return [value for value in values if getattr(value, "__module__", None) == name]


def test_every_block_of_python_is_an_example():
    assert len(EXAMPLES) == PAGE.count("```python")


@pytest.mark.parametrize("name", [name for name in EXAMPLES if not name.startswith("test_")])
def test_an_example_agent_plays_a_whole_match(modules, name):
    if "benefit" in modules[name]:
        seats, game = [modules[name]["benefit"]] * 2, None
    else:
        [agent] = filter(_seated.is_agent, defined_in(modules, name))
        seats, game = [agent] * 2, agent._game
    if game == "pyramid":
        everything = [value for module in EXAMPLES for value in defined_in(modules, module)]
        agents = list(filter(_seated.is_agent, everything))
        roles = [pyramid.Hero, pyramid.Guardians]
        seats = [
            next(each for each in [agent, *agents] if issubclass(each, role)) for role in roles
        ]
    played = play(*seats, **SHORT_MATCH.get(game, {"games": 4}))
    assert played.warnings == []
    assert max(played.scores) > 0


@pytest.mark.parametrize("name", [name for name in EXAMPLES if name.startswith("test_")])
def test_an_example_test_passes(modules, name):
    tests = defined_in(modules, name)
    assert tests
    for test in tests:
        test()
