"""Postcard's simple values, and the words for a value that does not fit.

A reader takes bytes and a position, and returns a value and the next position. A writer appends to
a bytearray, and calls the value `what` if it must complain.
"""

from __future__ import annotations

import dataclasses
import enum
import operator
import os.path
import reprlib
import struct
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

T = TypeVar("T")

_F32 = struct.Struct("<f")
_F64 = struct.Struct("<d")
_LARGEST_F32 = 3.4e38

unpack_f64 = _F64.unpack_from


class WrongValue(TypeError):
    """A value that a message cannot hold."""


def wrong(what: str, expected: str | type, value: object) -> WrongValue:
    wanted = expected if isinstance(expected, str) else _ways_to_write(expected)
    if isinstance(value, type) and isinstance(expected, type) and issubclass(value, expected):
        name = value.__name__
        return WrongValue(f"{what} is the class {name} itself. Add brackets to make one: {name}()")
    return WrongValue(f"{what} must be {wanted}, not {_shown(value)}")


def bad_answer(function: object, answer: object, error: WrongValue) -> WrongValue:
    """The author's function has returned, so no traceback would show it. This says where it is."""
    name, code = getattr(function, "__name__", "the agent"), getattr(function, "__code__", None)
    place = f" ({os.path.basename(code.co_filename)}:{code.co_firstlineno})" if code else ""
    hint = f". Does every way through `{name}` end with `return`?" if answer is None else ""
    return WrongValue(f"`{name}`{place} gave an answer that cannot be used: {error}{hint}")


def stray(message: Any) -> WrongValue:
    """Names an attribute that was set on a message and is none of its fields."""
    fields = [field.name for field in dataclasses.fields(message)]
    extra = next(name for name in vars(message) if name not in fields)
    return WrongValue(f"{type(message).__name__} has no `{extra}`. It has {', '.join(fields)}")


def _ways_to_write(kind: type) -> str:
    if issubclass(kind, enum.Enum):
        ways = [f"{kind.__name__}.{member.name}" for member in kind]
    else:
        classes = [kind] if dataclasses.is_dataclass(kind) else kind.__subclasses__()
        ways = [
            each.__name__ + ("(...)" if dataclasses.fields(each) else "()")
            for each in classes
            if dataclasses.is_dataclass(each)
        ]
    return ways[0] if len(ways) == 1 else f"{', '.join(ways[:-1])} or {ways[-1]}"


def _shown(value: object) -> str:
    if isinstance(value, enum.Enum):
        return f"{type(value).__name__}.{value.name}"
    if value is None:
        return "None"
    kind = "text" if isinstance(value, str) else type(value).__name__
    # Any other object may print its address, which would differ between runs.
    if isinstance(value, (str, int, float, list, tuple, dict, set)):
        return f"the {kind} {reprlib.repr(value)}"
    return f"something of the type {kind}"


def read_u32(data: bytes, at: int) -> tuple[int, int]:
    value = shift = 0
    while data[at] > 127:
        value |= (data[at] & 127) << shift
        shift += 7
        at += 1
    return value | data[at] << shift, at + 1


def read_i32(data: bytes, at: int) -> tuple[int, int]:
    zigzag, at = read_u32(data, at)
    return (zigzag >> 1) ^ -(zigzag & 1), at


read_i64 = read_i32


def read_f32(data: bytes, at: int) -> tuple[float, int]:
    return _F32.unpack_from(data, at)[0], at + 4


def read_f64(data: bytes, at: int) -> tuple[float, int]:
    return unpack_f64(data, at)[0], at + 8


def read_bytes(data: bytes, at: int) -> tuple[bytes, int]:
    length, at = read_u32(data, at)
    return data[at : at + length], at + length


def read_text(data: bytes, at: int) -> tuple[str, int]:
    length, at = read_u32(data, at)
    return data[at : at + length].decode(), at + length


def read_list(
    read_item: Callable[[bytes, int], tuple[T, int]], data: bytes, at: int
) -> tuple[list[T], int]:
    items = []
    length, at = read_u32(data, at)
    for _ in range(length):
        item, at = read_item(data, at)
        items.append(item)
    return items, at


def write_varint(out: bytearray, number: int) -> None:
    while number > 127:
        out.append(number & 127 | 128)
        number >>= 7
    out.append(number)


def _whole(value: Any, low: int, high: int, what: str) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise wrong(what, "a whole number", value) from None
    if not low <= number <= high:
        raise wrong(what, f"from {low} to {high}", value)
    return number


def write_u8(out: bytearray, value: object, what: str) -> None:
    out.append(_whole(value, 0, 255, what))


def write_u32(out: bytearray, value: object, what: str) -> None:
    write_varint(out, _whole(value, 0, 2**32 - 1, what))


def write_i32(out: bytearray, value: object, what: str) -> None:
    number = _whole(value, -(2**31), 2**31 - 1, what)
    write_varint(out, (number << 1) ^ (number >> 31))


def write_i64(out: bytearray, value: object, what: str) -> None:
    number = _whole(value, -(2**63), 2**63 - 1, what)
    write_varint(out, (number << 1) ^ (number >> 63))


def write_bool(out: bytearray, value: object, what: str) -> None:
    if value not in (False, True):
        raise wrong(what, "True or False", value)
    out.append(1 if value else 0)


def write_f64(out: bytearray, value: object, what: str) -> None:
    try:
        out += _F64.pack(value)
    except (struct.error, OverflowError):
        raise wrong(what, "a number", value) from None


def write_f32(out: bytearray, value: Any, what: str) -> None:
    try:
        out += _F32.pack(max(min(value, _LARGEST_F32), -_LARGEST_F32))
    except (struct.error, TypeError):
        raise wrong(what, "a number", value) from None


def write_bytes(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, bytes):
        raise wrong(what, "bytes", value)
    write_varint(out, len(value))
    out += value


def write_text(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, str):
        raise wrong(what, "text", value)
    write_bytes(out, value.encode(errors="replace"), what)


def begin_list(out: bytearray, value: object, what: str) -> Sequence[object]:
    """Writes a list's length, and returns the items that are to follow."""
    if not isinstance(value, (list, tuple)):
        raise wrong(what, "a list", value)
    write_varint(out, len(value))
    return value


def write_list(
    write_item: Callable[[bytearray, object, str], None], out: bytearray, value: object, what: str
) -> None:
    for item in begin_list(out, value, what):
        write_item(out, item, f"an item of {what}")


def parts(value: object, count: int, what: str) -> Sequence[object]:
    if not isinstance(value, (list, tuple)) or len(value) != count:
        raise wrong(what, f"a tuple of {count} values", value)
    return value
