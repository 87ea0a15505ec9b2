"""Finds the lines of a Python 2 file that may go otherwise here, because nothing can mend them."""

from __future__ import annotations

import ast

from .expressions import is_literal
from .nodes import called_name, in_scope, last_name

_MAKERS = frozenset({"Counter", "defaultdict", "dict", "fromkeys", "frozenset", "set"})
_LISTINGS = frozenset({"items", "keys", "values"})
_LISTINGS |= {prefix + name for name in _LISTINGS for prefix in ("iter", "view")}
_PICKERS = frozenset({"elements", "most_common", "popitem"})
_KEEP_ORDER = frozenset({"enumerate", "filter", "iter", "join", "list", "map", "tuple", "zip"})
# With a key, these three settle a tie by the order.
_CHOOSERS = frozenset({"max", "min", "sorted"})
_IGNORE_ORDER = frozenset({"all", "any", "len", "sum"}) | _MAKERS | _CHOOSERS

_ORDER = "this goes through a dict or a set, whose order is not Python 2's"


def find(tree: ast.AST) -> list[tuple[int, str]]:
    nodes = list(ast.walk(tree))
    notes = [(line, _ORDER) for line in _lines_that_use_order(nodes)]
    for node in nodes:
        if isinstance(node, ast.Compare) and _is_unsure_identity(node):
            notes.append((node.lineno, "`is` is taken as `==` here; Python 2 may have said no"))
        elif isinstance(node, ast.Call) and called_name(node) == "hash":
            notes.append((node.lineno, "`hash` gives other numbers than Python 2's"))
        elif isinstance(node, ast.FunctionDef):
            notes += [
                (part.lineno, "`exec` cannot set a function's variables, as it could in Python 2")
                for part in in_scope(node)
                if isinstance(part, ast.Call) and called_name(part) == "__exec__"
                if len(part.args) == 1 and not isinstance(part.args[0], ast.Tuple)
            ]
    return notes


def _is_unsure_identity(node: ast.Compare) -> bool:
    """Python 2 had one copy of each letter, word and small number, so there `is` was `==`."""
    if not any(isinstance(operator, (ast.Is, ast.IsNot)) for operator in node.ops):
        return False
    operands = [node.left, *node.comparators]
    return any(not _had_one_copy(ast.literal_eval(part)) for part in operands if is_literal(part))


def _had_one_copy(value: object) -> bool:
    if isinstance(value, str):
        return len(value) < 2 or value.isidentifier()
    return isinstance(value, int) and -5 <= value <= 256


def _lines_that_use_order(nodes: list[ast.AST]) -> set[int]:
    variables = {
        last_name(target)
        for node in nodes
        if isinstance(node, ast.Assign) and _makes_unordered(node.value)
        for target in node.targets
    } - {""}
    ordered = {
        last_name(target)
        for node in nodes
        if isinstance(node, ast.Assign) and called_name(node.value) == "OrderedDict"
        for target in node.targets
    }
    uses: list[ast.expr] = []
    harmless: list[ast.AST] = []
    for node in nodes:
        gone_through = _gone_through(node)
        uses += [part for part in gone_through if _makes_unordered(part)]
        uses += [part for part in gone_through if last_name(part) in variables]
        harmless += _order_ignored(node)
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            method, owner = node.func.attr, last_name(node.func.value)
            takes_any = method == "pop" and not node.args and owner in variables
            if takes_any or (method in _LISTINGS | _PICKERS and owner not in ordered):
                uses.append(node)
    excused = set(map(id, harmless))
    return {use.lineno for use in uses if id(use) not in excused}


def _makes_unordered(node: ast.AST) -> bool:
    literals = (ast.Dict, ast.Set, ast.DictComp, ast.SetComp)
    return isinstance(node, literals) or called_name(node) in _MAKERS


def _gone_through(node: ast.AST) -> list[ast.expr]:
    if isinstance(node, (ast.For, ast.comprehension)):
        return [node.iter]
    if isinstance(node, ast.Call) and called_name(node) in _KEEP_ORDER | _CHOOSERS:
        return node.args
    return []


def _order_ignored(node: ast.AST) -> list[ast.AST]:
    """The expressions in `node` whose order makes no difference to it."""
    parts: list[ast.AST] = []
    if isinstance(node, ast.Compare) and isinstance(node.ops[0], (ast.In, ast.NotIn)):
        parts = [node.comparators[0]]
    elif isinstance(node, (ast.SetComp, ast.DictComp)):
        parts = [node]
    elif isinstance(node, ast.Call) and called_name(node) in _IGNORE_ORDER and not node.keywords:
        parts = [*node.args]
    return parts + [loop.iter for part in parts for loop in getattr(part, "generators", ())]
