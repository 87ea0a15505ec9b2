"""Sends each operation whose meaning changed after Python 2 through a helper in `builtins2`."""

from __future__ import annotations

import ast
import copy

from .attributes import CHANGED_ATTRIBUTES
from .nodes import assign, call, called_name, load, store

_ORDERINGS: dict[type, str] = {ast.Lt: "__less__", ast.LtE: "__at_most__"}
_ORDERINGS.update({ast.Gt: "__greater__", ast.GtE: "__at_least__"})


class Expressions(ast.NodeTransformer):
    def __init__(self, divides_truly: bool) -> None:
        self._divides_truly = divides_truly

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if self._divides_truly or not isinstance(node.op, ast.Div):
            return node
        return call("__divide__", node, node.left, node.right)

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        if self._divides_truly or not isinstance(node.op, ast.Div):
            return node
        # The parts of the target are worked out once, though it is both read and written.
        steps: list[ast.stmt] = []
        target = node.target
        if not isinstance(target, ast.Name):
            steps.append(assign(store("__owner__"), target.value, node))
            target.value = load("__owner__")
        if isinstance(target, ast.Subscript) and not any(
            isinstance(part, ast.Slice) for part in ast.walk(target.slice)
        ):
            steps.append(assign(store("__key__"), target.slice, node))
            target.slice = load("__key__")
        before = copy.deepcopy(target)
        before.ctx = ast.Load()
        return [*steps, assign(target, call("__divide_in_place__", node, before, node.value), node)]

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        operands = [node.left, *node.comparators]
        kinds = [type(operator) for operator in node.ops]
        if kinds in ([ast.Is], [ast.IsNot]) and any(map(is_literal, operands)):
            same = call("__same__", node, *operands)
            if kinds == [ast.Is]:
                return same
            return ast.copy_location(ast.UnaryOp(ast.Not(), same), node)
        if all(map(_is_number, operands)) or not any(kind in _ORDERINGS for kind in kinds):
            return node
        if len(kinds) == 1:
            return call(_ORDERINGS[kinds[0]], node, *operands)
        if all(kind in _ORDERINGS or kind in (ast.Eq, ast.NotEq) for kind in kinds):
            node.left = call("__ordered__", node, node.left)
            node.comparators = [call("__ordered__", node, part) for part in node.comparators]
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        self.generic_visit(node)
        if node.attr in CHANGED_ATTRIBUTES and isinstance(node.ctx, ast.Load):
            return call("__attribute__", node, node.value, ast.Constant(node.attr))
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.func, ast.Name) and node.func.id == "str" and not node.keywords:
            return call("__call_str__", node, node.func, *node.args)
        return node


def is_literal(node: ast.AST) -> bool:
    """Whether it is a string or a number, written out."""
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        node = node.operand
    return isinstance(node, ast.Constant) and type(node.value) in (str, int, float)


def _is_number(node: ast.AST) -> bool:
    if isinstance(node, ast.Constant):
        return isinstance(node.value, (int, float))
    return called_name(node) == "len"
