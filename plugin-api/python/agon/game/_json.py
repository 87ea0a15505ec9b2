"""Moves and views, which travel between a game and its agents as JSON."""

from __future__ import annotations

import dataclasses
import enum
import json
from typing import Any

from .._wire import wrong


def _as_plain(value: Any) -> object:
    if isinstance(value, enum.Enum):
        return value.name
    if isinstance(value, (set, frozenset)):
        return sorted(value)
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return dataclasses.asdict(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    raise wrong("a move or a view", "made of numbers, text, lists and dicts", value)


encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False, default=_as_plain).encode


def with_tuples(move: object) -> object:
    """JSON has only lists, and a move should be fit for a set or a dict's key."""
    return tuple(map(with_tuples, move)) if isinstance(move, (list, tuple)) else move


def in_words(value: object) -> str:
    plain = json.loads(encode(value))
    return plain if isinstance(plain, str) else json.dumps(plain, ensure_ascii=False)
