"""Compiles Python 2 source, to run with the built-ins of `builtins2`."""

from __future__ import annotations

import ast
from types import CodeType

from . import differences, evidence, syntax
from .expressions import Expressions
from .leaks import leak_comprehension_variables
from .statements import Statements


def compile_source(source: str, path: str, mode: str) -> tuple[CodeType, list[tuple[int, str]]]:
    """The code, and the lines that may go otherwise than in Python 2. Raises `SyntaxError`."""
    respelled = syntax.respell(source)
    tree = ast.parse(respelled.source, path, mode)
    evidence.refuse_python_3(tree)
    notes = differences.find(tree)
    Statements(respelled.tuple_parameters).visit(tree)
    notes += leak_comprehension_variables(tree)
    Expressions(divides_truly="division" in respelled.features).visit(tree)
    ast.fix_missing_locations(tree)
    code: CodeType = compile(tree, path, mode, dont_inherit=True)  # type: ignore[call-overload]
    return code, sorted(set(notes))
