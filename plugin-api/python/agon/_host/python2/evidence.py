"""Tells which Python a file was written for, when both can parse it."""

from __future__ import annotations

import ast
import re

from .nodes import called_name

_OLD_NAMES = frozenset(
    {"basestring", "cmp", "long", "raw_input", "reduce", "unichr", "unicode", "xrange"}
)
_OLD_ATTRIBUTES = frozenset({"has_key", "iteritems", "iterkeys", "itervalues", "maxint"})
_OLD_MODULES = frozenset({"Queue", "StringIO", "__builtin__", "cPickle", "cStringIO", "sets"})
_MAY_BE_OLD = re.compile(rf"\b({'|'.join(sorted(_OLD_NAMES | _OLD_ATTRIBUTES | _OLD_MODULES))})\b")

_NEW_NODES = {
    "AnnAssign": "a type annotation",
    "JoinedStr": "an f-string",
    "MatMult": "`@`",
    "Match": "`match`",
    "NamedExpr": "`:=`",
    "TryStar": "`except*`",
    "TypeAlias": "`type`",
    "YieldFrom": "`yield from`",
}


def needs_python_2(source: str) -> bool:
    """Whether valid Python 3 source uses a name that only Python 2 has, with no fallback."""
    if not _MAY_BE_OLD.search(source):
        return False
    used: set[str] = set()
    defined: set[str] = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Name) and node.id in ("ImportError", "NameError"):
            # It was written for both.
            return False
        if isinstance(node, ast.Name) and node.id in _OLD_NAMES:
            (used if isinstance(node.ctx, ast.Load) else defined).add(node.id)
        elif isinstance(node, ast.Attribute) and node.attr in _OLD_ATTRIBUTES:
            (used if isinstance(node.ctx, ast.Load) else defined).add(node.attr)
        elif isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            defined.add(node.name)
        elif isinstance(node, ast.arg):
            defined.add(node.arg)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                defined |= _OLD_NAMES if alias.name == "*" else {alias.asname or alias.name}
        used |= _imported(node) & _OLD_MODULES
    return bool(used - defined)


def divisions_in_doubt(source: str) -> list[int]:
    """The lines of valid Python 3 source where Python 2 might have divided to a whole number."""
    nodes = list(ast.walk(ast.parse(source)))
    if any(isinstance(node, ast.alias) and node.name == "division" for node in nodes):
        return []
    lines = {
        node.lineno
        for node in nodes
        if isinstance(node, (ast.BinOp, ast.AugAssign)) and isinstance(node.op, ast.Div)
        if not any(map(_is_float, ast.walk(node)))
    }
    return sorted(lines)


def _is_float(node: ast.AST) -> bool:
    is_literal = isinstance(node, ast.Constant) and isinstance(node.value, float)
    return is_literal or called_name(node) == "float"


def refuse_python_3(tree: ast.AST) -> None:
    """Raises `SyntaxError` at the first thing that Python 2 did not have."""
    found = [(getattr(node, "lineno", 1), new) for node in ast.walk(tree) if (new := _new(node))]
    if found:
        line, novelty = min(found)
        raise SyntaxError(f"{novelty} is not Python 2", (None, line, 0, ""))


def _new(node: ast.AST) -> str:
    if isinstance(node, ast.Call) and called_name(node) == "__print__" and node.keywords:
        return "`print` with a keyword"
    if isinstance(node, ast.Call) and called_name(node) == "super" and not node.args:
        return "`super()` with no arguments"
    if getattr(node, "annotation", None) or getattr(node, "returns", None):
        return "a type annotation"
    if isinstance(node, ast.ClassDef) and node.keywords:
        return "a keyword among a class's bases"
    if isinstance(node, (ast.List, ast.Tuple, ast.Set)) and any(
        isinstance(element, ast.Starred) for element in node.elts
    ):
        return "`*` in a list or a tuple"
    if isinstance(node, (ast.FunctionDef, ast.Lambda)) and node.args.kwonlyargs:
        return "a parameter after `*`"
    return _NEW_NODES.get(type(node).__name__, "")


def _imported(node: ast.AST) -> set[str]:
    if isinstance(node, ast.Import):
        return {alias.name for alias in node.names}
    return {node.module or ""} if isinstance(node, ast.ImportFrom) else set()
