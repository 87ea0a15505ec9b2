"""What the adapters share."""

from __future__ import annotations

import reprlib
from collections.abc import Callable
from typing import Any, ClassVar

from ..._params import choice

_TAKES_ANY_NUMBER = 0x04  # The flag of a code object with `*args`.


class Adapter:
    """Each agent is a subclass of an adapter, with these two set."""

    # The author's class or function.
    subject: ClassVar[Any]
    warn: ClassVar[Callable[[str], None]]


class CourseAdapter(Adapter):
    python = choice(["auto", "2", "3"], "The version of Python that the file is written in")


def accepts(function: object, count: int) -> bool:
    """Whether it can be called with this many arguments, as far as can be told."""
    code = getattr(function, "__code__", None)
    if code is None:
        return callable(function)
    count += hasattr(function, "__self__")
    required = code.co_argcount - len(getattr(function, "__defaults__", None) or ())
    has_room = count <= code.co_argcount or code.co_flags & _TAKES_ANY_NUMBER
    return bool(required <= count and has_room)


def returned(function: object, answer: object) -> str:
    """Begins a message about a wrong answer. The function has ended, so its first line is given."""
    code = getattr(function, "__code__", None)
    place = f"{code.co_filename}, line {code.co_firstlineno}: " if code else ""
    return f"{place}`{getattr(function, '__name__', 'it')}` returned {reprlib.repr(answer)}"
