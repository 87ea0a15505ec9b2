"""Chooses each file's dialect, Python 2 or 3, and compiles it. No code of the author's is run."""

from __future__ import annotations

import marshal
import re
import sys
import warnings
from collections.abc import Mapping
from types import CodeType
from typing import NamedTuple

from .python2 import convert, evidence

# A chain of `elif` nests one level for each branch, and some tables of moves have hundreds.
_DEEPEST_NESTING = 10_000

# After a syntax error Python opens the file to quote it, which the sandbox would report as the
# author's attempt. This name cannot be encoded, so it opens nothing.
_NO_FILE = "\ud800"

_DIALECT_COMMENT = re.compile(r"^[ \t]*#[ \t]*agon:[ \t]*python[ \t=]*([23])\b", re.M | re.I)
_IS_PDBOT = re.compile(r"^[ \t]*(def\s+get_play\b|class\s+\w+\s*\([\w\s.,]*PDBot\b)", re.M)
_IS_MOVE = re.compile(r"^def\s+move\b", re.M)
_IMPORTS_PYTHON_3_ONLY = re.compile(r"^[ \t]*(import|from)\s+(agon|axelrod)\b", re.M)


class Compiled(NamedTuple):
    dialect: int
    # `None` after a syntax error, which is then the only note.
    code: CodeType | None
    # Each is a line, and what may go otherwise there than under Python 2.
    notes: list[tuple[int, str]]


class Compiler:
    """Compiles the files of one package, each at most once."""

    def __init__(self, files: Mapping[str, str], entry: str, dialect: int | None = None) -> None:
        self._files = files
        self._entry = entry
        self._set_dialect = dialect
        self._done: dict[str, Compiled] = {}

    def save(self) -> bytes:
        """Every file compiled, for `restore` under the same interpreter."""
        paths = [path for path in self._files if path.endswith(".py")]
        return marshal.dumps({path: tuple(self.result(path)) for path in paths})

    def restore(self, saved: bytes) -> None:
        self._done = {path: Compiled(*parts) for path, parts in marshal.loads(saved).items()}

    def compile(self, path: str) -> tuple[int, CodeType]:
        """The file's dialect and its code. Raises `SyntaxError`."""
        dialect, code, notes = self.result(path)
        if code is None:
            line, message = notes[0]
            raise SyntaxError(message, (path, line, 0, ""))
        return dialect, code

    def dialects(self) -> set[int]:
        return {result.dialect for result in self._done.values()}

    def notes(self) -> list[str]:
        """The lines of Python 2 that may go otherwise here."""
        return [
            f"{path}, line {line}: {note}"
            for path, (_, code, notes) in self._done.items()
            if code is not None
            for line, note in notes
        ]

    def result(self, path: str) -> Compiled:
        if path not in self._done:
            limit = sys.getrecursionlimit()
            sys.setrecursionlimit(max(limit, _DEEPEST_NESTING))
            try:
                with warnings.catch_warnings():
                    warnings.simplefilter("ignore")
                    self._done[path] = self._choose(path)
            finally:
                sys.setrecursionlimit(limit)
        return self._done[path]

    def _choose(self, path: str) -> Compiled:
        text = self._files[path]
        comment = _DIALECT_COMMENT.search(text)
        dialect = self._set_dialect or (int(comment[1]) if comment else None)
        if dialect or _IMPORTS_PYTHON_3_ONLY.search(text):
            return _compile_as(dialect or 3, text, path)
        as_3 = _compile_as(3, text, path)
        leans_to_2 = bool(_IS_PDBOT.search(text)) or (
            path != self._entry and self.result(self._entry).dialect == 2
        )
        if as_3.code and not leans_to_2 and not evidence.needs_python_2(text):
            return as_3._replace(notes=_doubts(text, path))
        as_2 = _compile_as(2, text, path)
        if as_2.code or as_3.code:
            return as_2 if as_2.code else as_3
        # The dialect that reads further into the file is the one that it was written in.
        return as_2 if as_2.notes[0][0] > as_3.notes[0][0] else as_3


def _doubts(text: str, path: str) -> list[tuple[int, str]]:
    """The course with `move` was taught in both dialects, and many of its files parse as either."""
    if "/" not in text or not _IS_MOVE.search(text) or not _compile_as(2, text, path).code:
        return []
    note = "`/` keeps the fraction here. If the file is Python 2, add the line `# agon: python 2`"
    return [(line, note) for line in evidence.divisions_in_doubt(text)]


def _compile_as(dialect: int, text: str, path: str) -> Compiled:
    try:
        if "\0" in text:
            line = text.count("\n", 0, text.index("\0")) + 1
            return Compiled(dialect, None, [(line, "the file has a null character")])
        if dialect == 2:
            code, notes = convert.compile_source(text, _NO_FILE, "exec")
        else:
            code, notes = compile(text, _NO_FILE, "exec", dont_inherit=True), []
        return Compiled(dialect, _from_file(code, path), notes)
    except SyntaxError as error:
        return Compiled(dialect, None, [(error.lineno or 1, error.msg)])
    except ValueError as error:
        return Compiled(dialect, None, [(1, str(error))])
    except (RecursionError, MemoryError):
        # The parser reports its own full stack as a MemoryError.
        return Compiled(dialect, None, [(1, "the file is too large or too deeply nested")])


def _from_file(code: CodeType, path: str) -> CodeType:
    constants = [
        _from_file(part, path) if isinstance(part, CodeType) else part for part in code.co_consts
    ]
    return code.replace(co_filename=path, co_consts=tuple(constants))
