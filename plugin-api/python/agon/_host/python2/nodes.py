"""Makes and walks the nodes of a syntax tree."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import TypeVar

Node = TypeVar("Node", bound=ast.AST)

SCOPES = (ast.FunctionDef, ast.Lambda, ast.ClassDef)


def load(name: str) -> ast.Name:
    return ast.Name(name, ast.Load())


def store(name: str) -> ast.Name:
    return ast.Name(name, ast.Store())


def call(helper: str, place: ast.AST, *arguments: ast.expr) -> ast.Call:
    """A call of one of `builtins2`, which a traceback shows at `place`."""
    return ast.copy_location(ast.Call(load(helper), list(arguments), []), place)


def assign(target: ast.expr, value: ast.expr, place: ast.AST) -> ast.Assign:
    return ast.copy_location(ast.Assign([target], value), place)


def placed(tree: Node, place: ast.AST) -> Node:
    """Moves a tree that was parsed by itself to `place`."""
    for node in ast.walk(tree):
        ast.copy_location(node, place)
    return tree


def in_scope(scope: ast.AST) -> Iterator[ast.AST]:
    """The nodes under `scope`, without the insides of the functions and classes in it."""
    waiting = list(ast.iter_child_nodes(scope))
    while waiting:
        node = waiting.pop()
        yield node
        if not isinstance(node, SCOPES):
            waiting += ast.iter_child_nodes(node)


def called_name(node: ast.AST) -> str:
    """`f` for `f(...)` and for `x.f(...)`. For anything else it is empty."""
    return last_name(node.func) if isinstance(node, ast.Call) else ""


def last_name(node: ast.AST) -> str:
    """`x` for `x` and for `self.x`. For anything else it is empty."""
    if isinstance(node, ast.Name):
        return node.id
    return node.attr if isinstance(node, ast.Attribute) else ""
