"""What Python 2 code gets when it imports a module that was renamed or changed."""

from __future__ import annotations

import builtins
import collections
import collections.abc
import copyreg
import fractions
import io
import itertools
import math
import operator
import pickle
import queue
import random
import reprlib
import string
import sys
import time
import types
from collections.abc import Callable
from types import ModuleType
from typing import Any

from . import builtins2, random2


def _extended(module: ModuleType, **changes: object) -> ModuleType:
    """A copy, so that the standard library's own use of the module is left as it is."""
    copy = ModuleType(module.__name__)
    vars(copy).update(vars(module), **changes)
    if hasattr(module, "__all__"):
        vars(copy)["__all__"] = [*module.__all__, *changes]
    return copy


class _Sys(ModuleType):
    """Not a copy, since `sys.stdout` and its kin are assigned to."""

    maxint = sys.maxsize

    def setdefaultencoding(self, encoding: str) -> None:
        """Text has no encoding to set."""

    def __getattr__(self, name: str) -> Any:
        return getattr(sys, name)

    def __setattr__(self, name: str, value: object) -> None:
        setattr(sys, name, value)


def _as_float(rounding: Callable[[float], int]) -> Callable[[float], float]:
    return lambda number: float(rounding(number) if math.isfinite(number) else number)


_STRING_METHODS = "capitalize count find index lower lstrip replace rfind rstrip split strip upper"
_ABSTRACT_TYPES = {name: getattr(collections.abc, name) for name in collections.abc.__all__}

MODULES: dict[str, ModuleType] = {
    "Queue": queue,
    "StringIO": io,
    "UserDict": _extended(collections, DictMixin=collections.abc.MutableMapping),
    "UserList": collections,
    "__builtin__": _extended(builtins, **builtins2.NAMES),
    "cPickle": pickle,
    "cStringIO": io,
    "collections": _extended(collections, **_ABSTRACT_TYPES),
    "copy_reg": copyreg,
    "exceptions": builtins,
    "fractions": _extended(fractions, gcd=math.gcd),
    "itertools": _extended(
        itertools,
        ifilter=filter,
        ifilterfalse=itertools.filterfalse,
        imap=map,
        izip=zip,
        izip_longest=itertools.zip_longest,
    ),
    "math": _extended(math, ceil=_as_float(math.ceil), floor=_as_float(math.floor)),
    "operator": _extended(operator, div=builtins2.divide),
    "random": _extended(random, **random2.NAMES),
    "repr": reprlib,
    "sets": _extended(ModuleType("sets"), Set=set, ImmutableSet=frozenset),
    "string": _extended(
        string,
        atof=float,
        atoi=int,
        join=lambda words, sep=" ": sep.join(words),
        letters=string.ascii_letters,
        lowercase=string.ascii_lowercase,
        maketrans=str.maketrans,
        uppercase=string.ascii_uppercase,
        **{name: getattr(str, name) for name in _STRING_METHODS.split()},
    ),
    "sys": _Sys("sys"),
    "time": _extended(time, clock=time.process_time),
    "types": _extended(
        types,
        BooleanType=bool,
        DictType=dict,
        FloatType=float,
        IntType=int,
        ListType=list,
        LongType=int,
        NoneType=type(None),
        StringType=str,
        TupleType=tuple,
    ),
}
