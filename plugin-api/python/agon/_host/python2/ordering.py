"""Python 2's order, in which any two values can be compared."""

from __future__ import annotations

import functools
import numbers
import operator
from collections.abc import Callable, Iterable
from typing import Any


def compare(left: Any, right: Any) -> int:
    """`cmp`: -1, 0 or 1."""
    try:
        if left == right:
            return 0
        return -1 if left < right else 1
    except TypeError:
        pass
    for kind in (list, tuple):
        if isinstance(left, kind) and isinstance(right, kind):
            return next(filter(None, map(compare, left, right)), compare(len(left), len(right)))
    if isinstance(left, dict) and isinstance(right, dict):
        return compare(len(left), len(right)) or compare(
            _odd_one(left, right), _odd_one(right, left)
        )
    return compare(_rank(left), _rank(right))


def _odd_one(mine: dict[Any, Any], other: dict[Any, Any]) -> Any:
    """The least entry that the other dict lacks."""
    return least(entry for entry in mine.items() if entry not in other.items())


def _rank(value: object) -> tuple[int, str, int]:
    """`None` is least, then the numbers, then other types by their names, each by address."""
    if value is None:
        return (0, "", 0)
    if isinstance(value, numbers.Number):
        return (1, "", id(value))
    name = type(value).__name__
    return (2, "instancemethod" if name == "method" else name, id(value))


def _lenient(test: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def ordering(left: Any, right: Any) -> Any:
        try:
            return test(left, right)
        except TypeError:
            return test(compare(left, right), 0)

    return ordering


less = _lenient(operator.lt)
at_most = _lenient(operator.le)
greater = _lenient(operator.gt)
at_least = _lenient(operator.ge)


class Ordered:
    """Wraps an operand of a chain such as `a < b < c`, or a key to sort by."""

    __slots__ = ("value",)

    def __init__(self, value: Any) -> None:
        self.value = value

    def __lt__(self, other: Ordered) -> Any:
        return less(self.value, other.value)

    def __le__(self, other: Ordered) -> Any:
        return at_most(self.value, other.value)

    def __gt__(self, other: Ordered) -> Any:
        return greater(self.value, other.value)

    def __ge__(self, other: Ordered) -> Any:
        return at_least(self.value, other.value)

    def __eq__(self, other: Any) -> Any:
        return self.value == other.value


def sorted_list(
    iterable: Iterable[Any], cmp: Any = None, key: Any = None, reverse: Any = False
) -> list[Any]:
    values = list(iterable)
    keys = values if key is None else [key(value) for value in values]
    if cmp is not None:
        keys = list(map(functools.cmp_to_key(cmp), keys))
    places = range(len(values))
    try:
        order = sorted(places, key=keys.__getitem__, reverse=bool(reverse))
    except TypeError:
        if cmp is not None:
            raise
        order = sorted(places, key=lambda place: Ordered(keys[place]), reverse=bool(reverse))
    return [values[place] for place in order]


def _extreme(choose: Callable[..., Any]) -> Callable[..., Any]:
    def extreme(*arguments: Any, key: Any = None, **others: Any) -> Any:
        values = list(arguments[0]) if len(arguments) == 1 else arguments
        if not values:
            return choose(values, **others)
        keys = values if key is None else [key(value) for value in values]
        places = range(len(values))
        try:
            return values[choose(places, key=keys.__getitem__)]
        except TypeError:
            return values[choose(places, key=lambda place: Ordered(keys[place]))]

    return extreme


least = _extreme(min)
greatest = _extreme(max)
