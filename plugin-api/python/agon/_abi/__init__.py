"""The kinds of record that an agent emits, and their bytes."""

from __future__ import annotations

from collections.abc import Callable

from . import _codec, messages
from .messages import (
    ACTION,
    AGENT,
    DIAGRAM,
    DRAW,
    GAME,
    LOG,
    PANIC,
    QUESTION,
    REFUSAL,
    STATE,
    WATCH,
)

__all__ = [
    "ACTION",
    "AGENT",
    "DIAGRAM",
    "DRAW",
    "GAME",
    "LOG",
    "PANIC",
    "QUESTION",
    "REFUSAL",
    "STATE",
    "WATCH",
    "Emit",
    "decode_start",
    "encode",
    "messages",
]

Emit = Callable[[int, bytes], object]
"""Sends a record to the host: its kind, and its bytes. For a `QUESTION`, it gives the reply."""

_WRITERS: dict[type, Callable[[bytearray, object, str], None]] = {
    messages.AgentInfo: _codec.write_agent_info,
    messages.CurrentState: _codec.write_current_state,
    messages.Diagram: _codec.write_diagram,
    messages.Drawing: _codec.write_drawing,
    messages.Start: _codec.write_start,
    messages.Watch: _codec.write_watch,
}


def encode(record: object) -> bytes:
    out = bytearray()
    _WRITERS[type(record)](out, record, "a record")
    return bytes(out)


def decode_start(data: bytes) -> messages.Start:
    return _codec.read_start(data, 0)[0]
