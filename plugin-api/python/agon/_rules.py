"""The referee's own rules, in a library that is built from plugin-api/python/rules.

Requests and replies are postcard bytes. That crate's `lib.rs` describes its two functions.
"""

from __future__ import annotations

import os.path
from collections.abc import Callable

from . import _wire

Listener = Callable[[int, int, bytes], bytes]
"""Takes what a match tells: the kind of message, its seat, and its bytes. Returns any answer."""

_BESIDE = os.path.join(os.path.dirname(__file__), "rules.bin") if "__file__" in globals() else ""


class _Library:
    def __init__(self, path: str) -> None:
        # A Python that was built without ctypes can still play, if it does not look ahead.
        import ctypes

        size, address, data = ctypes.c_size_t, ctypes.c_void_p, ctypes.c_char_p
        # PyDLL keeps the interpreter's lock, which is quicker than giving it up for each call.
        library = ctypes.PyDLL(path)
        self._ctypes = ctypes
        self._tell = ctypes.CFUNCTYPE(ctypes.c_ssize_t, size, size, address, size, address, size)
        self._call = library.agon_rules_call
        self._call.argtypes, self._call.restype = [data, size, data, size], size
        self._play = library.agon_rules_play
        self._play.argtypes, self._play.restype = [data, size, self._tell], None

    def call(self, request: bytes) -> bytes:
        room = 4096
        while True:
            reply = self._ctypes.create_string_buffer(room)
            length: int = self._call(request, len(request), reply, room)
            if length <= room:
                return reply.raw[:length]
            room = length

    def play(self, request: bytes, listener: Listener) -> None:
        # An exception cannot pass through the library, so it stops the match and is raised after.
        raised: list[BaseException] = []

        def tell(kind: int, seat: int, data: int, length: int, answer: int, room: int) -> int:
            try:
                given = listener(kind, seat, self._ctypes.string_at(data, length))[:room]
                self._ctypes.memmove(answer, given, len(given))
            except BaseException as error:
                raised.append(error)
                return -1
            return len(given)

        self._play(request, len(request), self._tell(tell))
        if raised:
            raise raised[0]


_library: _Library | None = None


def connect(path: str) -> None:
    """Opens the library. Otherwise the first call opens the copy beside this file."""
    global _library
    _library = _Library(path)


def _connected() -> _Library:
    global _library
    if _library is None:
        try:
            _library = _Library(_BESIDE or "rules.bin")
        except (ImportError, OSError) as error:
            raise RuntimeError(
                f"the rules did not load ({error}). If this project was made on another kind of "
                "computer, copy agon/rules.bin from one that `agon new` makes on this one"
            ) from None
    return _library


def request(name: str) -> bytearray:
    """The start of a request, to which the caller writes the arguments."""
    return bytearray([len(name)]) + name.encode()


def call(whole_request: bytearray) -> bytes:
    """The reply. What the rules cannot answer is a `ValueError`, with their reason."""
    reply = _connected().call(bytes(whole_request))
    if reply[0]:
        raise ValueError(_wire.read_text(reply, 1)[0])
    return reply[1:]


def play(whole_request: bytearray, listener: Listener) -> None:
    _connected().play(bytes(whole_request), listener)
