"""Respells Python 2 source so that Python 3 parses it, with everything on its own line still.

What Python 3 has no syntax for becomes a call of a helper in `builtins2`.
"""

from __future__ import annotations

import keyword
import re
from typing import NamedTuple

from .tokens import CLOSERS, Token, find, logical_lines

_NEW_KEYWORDS = ("async", "await", "nonlocal")
_VALUE_KEYWORDS = ("True", "False", "None", *_NEW_KEYWORDS)
_ESCAPE = re.compile(r"\\.", re.DOTALL)
_INDENT = re.compile(r"[ \t\f]*")


class Respelled(NamedTuple):
    source: str
    # What the file imports from `__future__`.
    features: set[str]
    # For each parameter that stands for a tuple, such as `(a, b)`, the tuple as it was written.
    tuple_parameters: dict[str, str]


def respell(source: str) -> Respelled:
    features: set[str] = set()
    tuple_parameters: dict[str, str] = {}
    pieces = []
    for line in logical_lines(source):
        if [token.text for token in line[:2]] == ["from", "__future__"]:
            features.update(token.text for token in line[3:])
        _expand_indent(line[0])
        _respell_words(line, features)
        _respell_backticks(line)
        for index, token in enumerate(line):
            if token.kind != "name":
                continue
            if token.text == "print" and "print_function" not in features:
                _respell_print(line, index)
            elif token.text == "exec":
                _respell_exec(line, index)
            elif token.text == "raise":
                _respell_raise(line, index)
            elif token.text == "except":
                _respell_except(line, index)
            elif token.text == "for" and token.depth:
                _bracket_iterable(line, index)
            elif token.text in ("def", "lambda"):
                _name_tuple_parameters(line, index, tuple_parameters)
        pieces += [token.gap + token.output for token in line]
    return Respelled("".join(pieces), features, tuple_parameters)


def _expand_indent(first: Token) -> None:
    rest = _INDENT.sub("", first.gap, count=1)
    indent = first.gap[: len(first.gap) - len(rest)]
    first.gap = indent.rpartition("\f")[2].expandtabs(8) + rest


def _respell_words(line: list[Token], features: set[str]) -> None:
    for token in line:
        if token.kind == "string":
            token.output = _string(token.text, "unicode_literals" in features)
        elif token.kind == "number":
            digits = token.text.rstrip("lL")
            is_octal = digits.isdigit() and digits[0] == "0" and len(digits) > 1
            # The space keeps the number apart from a word, as the `L` did.
            token.output = ("0o" + digits[1:] if is_octal else digits) + " " * (
                digits != token.text
            )
        elif token.text == "<>":
            token.output = "!="
        elif token.text in _NEW_KEYWORDS:
            token.output += "_"


def _string(text: str, is_unicode: bool) -> str:
    """Python 2's bytes are its ordinary strings, so every literal becomes a `str`."""
    quoted = text.lstrip("uUbBrR")
    prefix = text[: -len(quoted)].lower()
    if "r" in prefix:
        return "r" + quoted
    if "u" in prefix or (is_unicode and not prefix):
        return text
    # `\u`, `\U` and `\N` were no escapes, as in "C:\Users".
    plain = _ESCAPE.sub(lambda escape: "\\" * (escape[0][1] in "uUN") + escape[0], quoted)
    return "u" + plain if prefix else plain


def _respell_backticks(line: list[Token]) -> None:
    """They become brackets, so what is between them goes one deeper."""
    after_value, open_ticks = False, 0
    for token in line[:-1]:
        if token.text == "`" and after_value and open_ticks:
            open_ticks -= 1
            token.output = "))"
            token.depth += open_ticks
        elif token.text == "`":
            token.output = " __backticks__(("
            token.depth += open_ticks
            open_ticks += 1
            after_value = False
        else:
            token.depth += open_ticks
            after_value = _ends_value(token)
    if line[0].text == "`":
        line[0].output = line[0].output.lstrip()


def _ends_value(token: Token) -> bool:
    if token.kind == "name":
        is_keyword = keyword.iskeyword(token.text) or token.text in ("print", "exec")
        return token.text in _VALUE_KEYWORDS or not is_keyword
    return token.kind in ("string", "number") or token.text in CLOSERS


def _starts_statement(line: list[Token], index: int) -> bool:
    return index == 0 or (line[index].depth == 0 and line[index - 1].text in (":", ";"))


def _enclose_statement(line: list[Token], index: int, opening: str) -> None:
    line[index].output = opening
    line[find(line, index, 0, ";") - 1].output += ")"


def _respell_print(line: list[Token], index: int) -> None:
    if not _starts_statement(line, index):
        return
    ends_line = line[find(line, index, 0, ";") - 1].text != ","
    if line[index + 1].text == ">>":
        line[index + 1].output = ""
        _enclose_statement(line, index, f"__print__({ends_line},")
    else:
        _enclose_statement(line, index, f"__print__({ends_line}, None,")


def _respell_exec(line: list[Token], index: int) -> None:
    if _starts_statement(line, index):
        within = line[find(line, index, 0, "in", ";")]
        if within.text == "in":
            within.output = ","
        _enclose_statement(line, index, "__exec__(")


def _respell_raise(line: list[Token], index: int) -> None:
    if line[find(line, index, 0, ",", ";")].text == ",":
        _enclose_statement(line, index, "raise __exception__(")


def _respell_except(line: list[Token], index: int) -> None:
    comma = line[find(line, index, 0, ",", ":")]
    if comma.text == ",":
        comma.output = " as "


def _bracket_iterable(line: list[Token], index: int) -> None:
    """`[x for x in 1, 2]` needs brackets around the tuple now."""
    depth = line[index].depth
    within = find(line, index, depth, "in")
    if line[within].text != "in":
        return
    end = find(line, within + 1, depth, "for", "if")
    if find(line, within + 1, depth, "for", "if", ",") < end:
        line[within].output += " ("
        line[end - 1].output += ")"


def _name_tuple_parameters(line: list[Token], index: int, found: dict[str, str]) -> None:
    is_lambda = line[index].text == "lambda"
    start = index + (1 if is_lambda else 3)
    depth = line[index].depth + (0 if is_lambda else 1)
    while start < len(line):
        if line[start].text == "(":
            written = line[start : find(line, start + 1, depth + 1) + 1]
            name = f"__tuple_{len(found)}__"
            found[name] = " ".join(token.output for token in written)
            for token in written[1:]:
                token.gap = " \\\n" * token.gap.count("\n")
                token.output = "\n" * token.text.count("\n")
            written[0].output = " " + name
        end = find(line, start, depth, ",", ":")
        if line[end].text != ",":
            return
        start = end + 1
