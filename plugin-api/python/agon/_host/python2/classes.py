"""Gives a Python 2 class the special methods that Python 3 looks for."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

_RENAMED = {
    "__nonzero__": "__bool__",
    "next": "__next__",
    "__div__": "__truediv__",
    "__rdiv__": "__rtruediv__",
    "__idiv__": "__itruediv__",
}
_ORDERINGS = ("__lt__", "__le__", "__gt__", "__ge__")
_COMPARISONS = (*_ORDERINGS, "__eq__", "__ne__")


def finish_class(cls: Any) -> Any:
    """The innermost decorator of every class."""
    if not isinstance(cls, type):
        return cls
    own = vars(cls)
    added: dict[str, Any] = {
        new: own[old] for old, new in _RENAMED.items() if callable(own.get(old)) and new not in own
    }
    if "__cmp__" in own:
        added.update({name: _through_cmp(name) for name in _COMPARISONS if name not in own})
    elif "__eq__" in own and _lacks(cls, "__ne__"):
        # `!=` did not follow from `==`.
        added["__ne__"] = lambda left, right: left is not right
    elif all(_lacks(cls, name) for name in _ORDERINGS):
        added["__lt__"] = _by_address
    if "__hash__" in own and own["__hash__"] is None and "__eq__" in own:
        added["__hash__"] = cls.__mro__[1].__hash__
    for name, method in added.items():
        setattr(cls, name, method)
    return cls


def _lacks(cls: type, name: str) -> bool:
    return getattr(cls, name) is getattr(object, name)


def _through_cmp(name: str) -> Callable[[Any, Any], Any]:
    test = getattr(operator, name)

    def comparison(left: Any, right: Any) -> Any:
        order = left.__cmp__(right)
        return order if order is NotImplemented else test(order, 0)

    return comparison


def _by_address(left: object, right: object) -> Any:
    """For a heap, which breaks a tie between `(cost, node)` pairs by comparing the nodes."""
    if type(left) is type(right) and _lacks(type(right), "__gt__"):
        return id(left) < id(right)
    return NotImplemented
