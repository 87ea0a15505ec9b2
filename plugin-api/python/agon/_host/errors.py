"""Explains an exception in terms of the author's own lines."""

from __future__ import annotations

import itertools
import sys
from collections.abc import Mapping
from typing import NamedTuple, NoReturn

from .._wire import WrongValue

MOST_FRAMES = 20
MOST_CAUSES = 3
LONGEST_MESSAGE = 400

_MAIN_GUARD = 'Put code that tests the agent under `if __name__ == "__main__":`'


class Unplayable(Exception):
    """A mistake in how an agent is written. The message is the whole explanation."""


class NoKeyboard(EOFError):
    """Raised by `input()`."""


def no_keyboard(prompt: object = "") -> NoReturn:
    """Stands in for `input`."""
    raise NoKeyboard("an agent has no keyboard")


class Frame(NamedTuple):
    path: str
    line: int
    function: str


def cause(error: BaseException, files: Mapping[str, str]) -> str:
    """One line: the file, the line and what went wrong there."""
    frames = _own_frames(error, files)
    message = " ".join(_message(error).split())
    return f"{frames[-1].path}, line {frames[-1].line}: {message}" if frames else message


def traceback(error: BaseException, files: Mapping[str, str]) -> str:
    """The traceback that Python would print, with only the author's frames."""
    chain = [error]
    while len(chain) < MOST_CAUSES:
        last = chain[-1]
        earlier = last.__cause__ if last.__suppress_context__ else last.__context__
        if earlier is None or not _own_frames(earlier, files):
            break
        chain.append(earlier)
    parts = [_one_traceback(link, files) for link in reversed(chain)]
    return "While that was being handled:\n".join(parts)


def _one_traceback(error: BaseException, files: Mapping[str, str]) -> str:
    entries = []
    for frame, run in itertools.groupby(_own_frames(error, files)):
        inside = f", in {frame.function}" if frame.function else ""
        entry = f'  File "{frame.path}", line {frame.line}{inside}\n'
        source = files[frame.path].split("\n")
        text = source[frame.line - 1].strip() if 0 < frame.line <= len(source) else ""
        if text:
            entry += f"    {text[:LONGEST_MESSAGE]}\n"
        repeats = sum(1 for _ in run) - 1
        if repeats:
            entry += f"  [and {repeats} more of the same]\n"
        entries.append(entry)
    if len(entries) > MOST_FRAMES:
        half = MOST_FRAMES // 2
        entries[half:-half] = [f"  [{len(entries) - MOST_FRAMES} more calls]\n"]
    heading = "Traceback (most recent call last):\n" if entries else ""
    return f"{heading}{''.join(entries)}{_message(error)}\n"


def _own_frames(error: BaseException, files: Mapping[str, str]) -> list[Frame]:
    frames = []
    step = error.__traceback__
    while step is not None:
        code = step.tb_frame.f_code
        if code.co_filename in files:
            frames.append(Frame(code.co_filename, step.tb_lineno or 1, code.co_name))
        step = step.tb_next
    if isinstance(error, SyntaxError) and error.filename and error.filename in files:
        frames.append(Frame(error.filename, error.lineno or 1, ""))
    return frames


def _message(error: BaseException) -> str:
    kind = type(error).__name__
    try:
        text = str(error.msg if isinstance(error, SyntaxError) else error)[:LONGEST_MESSAGE]
    except Exception:
        # The author's own `__str__` failed.
        text = ""
    if isinstance(error, (Unplayable, WrongValue)):
        return text
    if isinstance(error, NoKeyboard):
        return f"it asks for input, and an agent has no keyboard. {_MAIN_GUARD}"
    if isinstance(error, SystemExit):
        return f"it calls exit(), which would end the agent. {_MAIN_GUARD}"
    if isinstance(error, RecursionError):
        depth = sys.getrecursionlimit()
        return f"{kind}: calls went {depth} deep. Does a function call itself with no way to stop?"
    if isinstance(error, ModuleNotFoundError):
        return f"{kind}: {text}. An agent has its own files, the standard library and numpy"
    if isinstance(error, PermissionError):
        return f"{kind}: {text}. An agent cannot use files"
    return f"{kind}: {text}" if text else kind
