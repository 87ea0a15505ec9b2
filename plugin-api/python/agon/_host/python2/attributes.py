"""The attributes of built-in types that changed or went after Python 2."""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping
from typing import Any

from .ordering import sorted_list


def _sort(values: list[Any], cmp: Any = None, key: Any = None, reverse: Any = False) -> None:
    values[:] = sorted_list(values, cmp, key, reverse)


def _recode(text: str, encoding: str = "ascii", errors: str = "strict") -> str:
    """Bytes and text are one type here, so there is nothing to convert."""
    return text


_LISTINGS = ("keys", "values", "items")
_METHODS: dict[str, tuple[type, Callable[..., Any]]] = {
    "iterkeys": (Mapping, iter),
    "itervalues": (Mapping, lambda mapping: iter(mapping.values())),
    "iteritems": (Mapping, lambda mapping: iter(mapping.items())),
    "has_key": (Mapping, lambda mapping, key: key in mapping),
    "sort": (list, _sort),
    "encode": (str, _recode),
    "decode": (str, _recode),
}
_RENAMED = {
    "next": "__next__",
    "viewkeys": "keys",
    "viewvalues": "values",
    "viewitems": "items",
    "func_name": "__name__",
    "im_func": "__func__",
    "im_self": "__self__",
}

CHANGED_ATTRIBUTES = frozenset({*_LISTINGS, *_METHODS, *_RENAMED, "message"})


def attribute(owner: Any, name: str) -> Any:
    """`owner.name`, for one of `CHANGED_ATTRIBUTES`."""
    if name in _LISTINGS and (owner is dict or isinstance(owner, (Mapping, super))):
        method = getattr(owner, name)
        return method if _is_own(owner, name) else lambda *unbound: list(method(*unbound))
    if name in _METHODS and isinstance(owner, _METHODS[name][0]) and not _is_own(owner, name):
        return functools.partial(_METHODS[name][1], owner)
    try:
        return getattr(owner, name)
    except AttributeError:
        if name == "message" and isinstance(owner, BaseException):
            return owner.args[0] if len(owner.args) == 1 else ""
        if name in _RENAMED and hasattr(owner, _RENAMED[name]):
            return getattr(owner, _RENAMED[name])
        raise


def _is_own(owner: object, name: str) -> bool:
    """Whether an author's subclass defines the method."""
    module = getattr(getattr(owner, name, None), "__module__", None)
    return module is not None and not module.startswith(("collections", "_collections"))
