"""Splits Python 2 source into logical lines of tokens, losing no character."""

from __future__ import annotations

import re
from collections.abc import Iterator

_TOKEN = re.compile(
    r"""
    (?P<gap> (?: [ \t\f]+ | \\\n | \#[^\n]* )+ )
  | (?P<newline> \n )
  | (?P<string> [uUbB]?[rR]? (?:
        \"\"\" (?: [^"\\] | \\. | "(?!"") )* \"\"\"
      | ''' (?: [^'\\] | \\. | '(?!'') )* '''
      | "(?!"") (?: [^"\\\n] | \\. )* "
      | '(?!'') (?: [^'\\\n] | \\. )* '
    ))
  | (?P<number> 0[xX][0-9a-fA-F]+[lL]? | 0[oObB][0-9]+[lL]?
      | (?: [0-9]+\.?[0-9]* | \.[0-9]+ ) (?: [eE][-+]?[0-9]+ )? [jJlL]? )
  | (?P<name> \w+ )
  | (?P<symbol> <> | >>=? | <<=? | [=!<>]= | . )
    """,
    re.VERBOSE | re.DOTALL,
)

OPENERS = ("(", "[", "{")
CLOSERS = (")", "]", "}")


class Token:
    """`text` is as it was written, and `output` is what will stand for it in Python 3."""

    __slots__ = ("depth", "gap", "kind", "output", "text")

    def __init__(self, kind: str, text: str, gap: str, depth: int) -> None:
        self.kind = kind
        self.text = text
        self.output = text
        # The spaces, comments and continued lines before it.
        self.gap = gap
        # How many brackets are around it. A bracket is not inside itself.
        self.depth = depth


def logical_lines(source: str) -> Iterator[list[Token]]:
    """Each line ends with a token of the kind `newline`, whose text is empty in the last."""
    line: list[Token] = []
    gap, depth, position = "", 0, 0
    while found := _TOKEN.match(source, position):
        kind, text, position = found.lastgroup or "", found[0], found.end()
        if kind == "gap" or (kind == "newline" and depth):
            gap += text
            continue
        if text in ("'", '"'):
            # A string with no end. Python's own parser will say so.
            text, position = source[found.start() :], len(source)
        if text in CLOSERS:
            depth = max(depth - 1, 0)
        line.append(Token(kind, text, gap, depth))
        gap = ""
        if text in OPENERS:
            depth += 1
        if kind == "newline":
            yield line
            line = []
    yield [*line, Token("newline", "", gap, 0)]


def find(line: list[Token], start: int, depth: int, *texts: str) -> int:
    """The first of `texts` from `start` at this depth, or else where the bracket or line ends.

    The commas and the colon that belong to a lambda's parameters are passed over.
    """
    open_lambdas = 0
    for index in range(start, len(line)):
        token = line[index]
        if token.depth < depth:
            return index
        if token.depth > depth:
            continue
        if token.text == "lambda":
            open_lambdas += 1
        elif open_lambdas:
            open_lambdas -= token.text == ":"
        elif token.text in texts:
            return index
    return len(line) - 1
