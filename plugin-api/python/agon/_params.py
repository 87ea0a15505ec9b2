"""An agent's parameters, which users set with `NAME@key=value` or in the window."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar, cast

from ._abi import messages

T = TypeVar("T")


def to_text(value: object) -> str:
    """A parameter or setting as it travels."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, (tuple, list)):
        return ",".join(map(to_text, value))
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def from_text(text: str, example: Any) -> Any:
    """The value that travelled as this text, of the same type as the example."""
    if isinstance(example, bool):
        return text == "true"
    if isinstance(example, tuple):
        return tuple(map(float, text.split(",")))
    return type(example)(text)


class Param:
    """A declared parameter. Read through an agent, it is the value itself."""

    default: Any
    kind: messages.ParamKind
    help: str

    def __get__(self, agent: object, owner: type | None = None) -> Any:
        # A seated agent has the value as an attribute of its own, which hides this.
        return self.default


# Each also is its default, so that a test can call a `benefit` whose arguments are parameters.
class _Number(Param, float): ...


class _Whole(Param, int): ...


class _Text(Param, str): ...


def _declare(make: Callable[[T], Param], default: T, kind: messages.ParamKind, help: str) -> T:
    param = make(default)
    param.default, param.kind, param.help = default, kind, help
    return cast(T, param)


def params_of(agent_class: type) -> dict[str, Param]:
    """Each parameter by its attribute's name, a base class's first."""
    found: dict[str, Param] = {}
    for ancestor in reversed(agent_class.__mro__):
        for name, value in vars(ancestor).items():
            if isinstance(value, Param):
                found[name] = value
            elif name in found:
                del found[name]
    return found


def _require_within(default: float, low: float, high: float) -> None:
    if not low <= default <= high:
        raise ValueError(f"the default, {default}, is not from {low} to {high}")


def number(default: float, low: float, high: float, help: str = "") -> float:
    """A number from `low` to `high`."""
    _require_within(default, low, high)
    return _declare(_Number, float(default), messages.NumberKind(low, high), help)


def integer(default: int, low: int, high: int, help: str = "") -> int:
    """A whole number from `low` to `high`."""
    if not all(isinstance(each, int) for each in (default, low, high)):
        raise TypeError("agon.integer takes whole numbers. For others, use agon.number")
    _require_within(default, low, high)
    return _declare(_Whole, int(default), messages.IntegerKind(low, high), help)


def flag(default: bool, help: str = "") -> bool:
    """True or False."""
    return _declare(_Whole, bool(default), messages.FlagKind(), help)


def choice(words: list[str], help: str = "") -> str:
    """One of several words. The first is the default."""
    if isinstance(words, str) or not words:
        raise TypeError('agon.choice takes a list of words, such as ["calm", "wild"]')
    return _declare(_Text, words[0], messages.ChoiceKind(list(words)), help)


def text(default: str, help: str = "") -> str:
    """Any text."""
    return _declare(_Text, str(default), messages.TextKind(), help)
