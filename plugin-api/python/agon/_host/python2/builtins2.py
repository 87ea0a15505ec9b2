"""Python 2's built-in names, and the helpers that converted code calls."""

from __future__ import annotations

import functools
import itertools
import math
import operator
import sys
from collections.abc import Iterable
from types import FrameType
from typing import Any

from . import convert, ordering
from .attributes import attribute
from .classes import finish_class

# The streams on which a `print` with a trailing comma left a line open.
_open_lines: set[int] = set()


def _is_whole(value: Any) -> bool:
    """Whether it is an integer, or one of numpy's, or an array of them."""
    return isinstance(value, int) or getattr(getattr(value, "dtype", None), "kind", "f") in "iub"


def divide(left: Any, right: Any) -> Any:
    return left // right if _is_whole(left) and _is_whole(right) else left / right


def _divide_in_place(left: Any, right: Any) -> Any:
    if _is_whole(left) and _is_whole(right):
        left //= right
    else:
        left /= right
    return left


def _round(number: Any, ndigits: int = 0) -> float:
    """A half goes away from zero, and the result is a float."""
    if isinstance(number, str):
        raise TypeError("a float is required")
    value = float(number)
    if math.isfinite(value) and abs(ndigits) < 25:
        top, bottom = value.as_integer_ratio()
        up, down = 10 ** max(ndigits, 0), 10 ** max(-ndigits, 0)
        halves, rest = divmod(2 * abs(top) * up, bottom * down)
        if rest == 0 and halves % 2:
            return math.copysign((halves + 1) // 2 * down / up, value)
    return round(value, ndigits)


def _sum(iterable: Iterable[Any], start: Any = 0) -> Any:
    """From Python 3.12, `sum` corrects the rounding of floats, which may turn a comparison."""
    return functools.reduce(operator.add, iterable, start)


def _map(function: Any, *iterables: Iterable[Any]) -> list[Any]:
    if len(iterables) == 1:
        return list(iterables[0] if function is None else map(function, iterables[0]))
    rows = itertools.zip_longest(*iterables)
    return list(rows if function is None else itertools.starmap(function, rows))


def _filter(function: Any, iterable: Iterable[Any]) -> Any:
    kept = filter(function, iterable)
    if isinstance(iterable, str):
        return "".join(kept)
    return tuple(kept) if isinstance(iterable, tuple) else list(kept)


def _xrange(*bounds: Any) -> range:
    return range(*[int(bound) if isinstance(bound, float) else bound for bound in bounds])


def _text(value: object) -> str:
    """`str` gave a float twelve digits."""
    if type(value) is not float:
        return str(value)
    return format(value, ".12")


def _call_str(function: Any, *arguments: Any) -> Any:
    return _text(*arguments) if function is str and len(arguments) == 1 else function(*arguments)


def _print(ends_line: bool, stream: Any, *values: object) -> None:
    stream = sys.stdout if stream is None else stream
    is_open = id(stream) in _open_lines
    pieces = []
    for value in values:
        text = _text(value)
        pieces.append(" " + text if is_open else text)
        is_open = not text.endswith(("\n", "\t", "\r"))
    stream.write("".join(pieces) + "\n" * ends_line)
    if is_open and not ends_line:
        _open_lines.add(id(stream))
    else:
        _open_lines.discard(id(stream))


def _exception(kind: Any, value: Any = None, traceback: Any = None) -> Any:
    """What `raise kind, value, traceback` raises."""
    if isinstance(kind, type) and not isinstance(value, kind):
        arguments = value if isinstance(value, tuple) else () if value is None else (value,)
        value = kind(*arguments)
    return (kind if value is None else value).with_traceback(traceback)


def _run(mode: str, caller: FrameType, code: Any, outer: Any = None, inner: Any = None) -> Any:
    if isinstance(code, str):
        source = code.strip() if mode == "eval" else code
        code = convert.compile_source(source, "<string>", mode)[0]
    if outer is None:
        outer, inner = caller.f_globals, caller.f_locals if inner is None else inner
    outer.setdefault("__builtins__", caller.f_builtins)
    return eval(code, outer, inner)


def _exec(*arguments: Any) -> None:
    _run(
        "exec", sys._getframe(1), *(arguments[0] if isinstance(arguments[0], tuple) else arguments)
    )


def _eval(*arguments: Any) -> Any:
    return _run("eval", sys._getframe(1), *arguments)


NAMES: dict[str, object] = {
    "StandardError": Exception,
    "apply": lambda function, arguments=(), keywords=None: function(*arguments, **keywords or {}),
    "basestring": str,
    "bytes": str,
    "cmp": ordering.compare,
    "eval": _eval,
    "file": open,
    "filter": _filter,
    "intern": sys.intern,
    "long": int,
    "map": _map,
    "max": ordering.greatest,
    "min": ordering.least,
    "range": lambda *bounds: list(range(*bounds)),
    "reduce": functools.reduce,
    "reload": lambda module: module,
    "round": _round,
    "sorted": ordering.sorted_list,
    "sum": _sum if sys.version_info >= (3, 12) else sum,
    "unichr": chr,
    "unicode": str,
    "xrange": _xrange,
    "zip": lambda *iterables: list(zip(*iterables)),
    "__at_least__": ordering.at_least,
    "__at_most__": ordering.at_most,
    "__attribute__": attribute,
    "__backticks__": repr,
    "__call_str__": _call_str,
    "__divide__": divide,
    "__divide_in_place__": _divide_in_place,
    "__exception__": _exception,
    "__exec__": _exec,
    "__finish_class__": finish_class,
    "__greater__": ordering.greater,
    "__less__": ordering.less,
    "__only__": next,
    "__ordered__": ordering.Ordered,
    "__print__": _print,
    "__same__": lambda left, right: type(left) is type(right) and left == right,
}
