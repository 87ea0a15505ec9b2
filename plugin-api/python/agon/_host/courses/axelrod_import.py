"""Imports the Axelrod library quickly, and without the packages that only its reports need."""

from __future__ import annotations

import dis
import functools
import importlib
import inspect
import linecache
import sys
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any

from ..errors import Unplayable

_LEFT_OUT = (
    "dask",
    "dask.dataframe",
    "matplotlib",
    "matplotlib.pyplot",
    "matplotlib.transforms",
    "mpl_toolkits",
    "mpl_toolkits.axes_grid1",
    "pandas",
    "torch",
    "tqdm",
)


class _Absent(type):
    """Stands for anything in a package that is left out. It can be named and derived from."""

    is_importing = False
    package = ""

    def __getattr__(cls, name: str) -> _Absent:
        if name.startswith("__"):
            raise AttributeError(name)
        return cls

    def __call__(cls, *arguments: object, **keywords: object) -> _Absent:
        if _Absent.is_importing:
            return cls
        raise Unplayable(f"it needs {cls.package}, which Agon leaves out of Axelrod")


def _stand_in(name: str) -> ModuleType:
    anything = _Absent("Absent", (), {"package": name.partition(".")[0]})
    module = ModuleType(name)
    vars(module)["__getattr__"] = functools.partial(getattr, anything)
    return module


def _source(subject: Any) -> str:
    """For `inspect.getsource`, which takes most of the import's time and needs files.

    Axelrod only searches the text, to classify each strategy by what it uses.
    """
    code = getattr(inspect.unwrap(subject), "__code__", None)
    if code is None:
        raise TypeError("only a function's source is kept")
    return _lines_of(code)


@functools.cache
def _lines_of(code: CodeType) -> str:
    return "".join(linecache.getlines(code.co_filename)[code.co_firstlineno - 1 : _last_line(code)])


def _last_line(code: CodeType) -> int:
    inner = [_last_line(part) for part in code.co_consts if isinstance(part, CodeType)]
    return max(inner + [line or 0 for _, line in dis.findlinestarts(code)])


def import_axelrod() -> None:
    if "axelrod" in sys.modules:
        return
    # scipy looks for torch, so it goes before the stand-ins. Its first test imports more.
    importlib.import_module("scipy.stats").chisquare([1, 2])
    yaml = vars(importlib.import_module("yaml"))
    yaml["FullLoader"] = yaml.get("CFullLoader", yaml["FullLoader"])
    stand_ins = {name: _stand_in(name) for name in _LEFT_OUT if name not in sys.modules}
    getsource = inspect.getsource
    sys.modules.update(stand_ins)
    vars(inspect)["getsource"] = _source
    _Absent.is_importing = True
    try:
        importlib.import_module("axelrod")
    finally:
        _Absent.is_importing = False
        vars(inspect)["getsource"] = getsource
        for name in stand_ins:
            del sys.modules[name]
    quick_inspect = SimpleNamespace(**{**vars(inspect), "getsource": _source})
    vars(sys.modules["axelrod.makes_use_of"])["inspect"] = quick_inspect
