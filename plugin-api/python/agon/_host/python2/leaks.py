"""Lets a list comprehension share the scope around it, as it did in Python 2."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from .nodes import SCOPES, in_scope, load, store

_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def leak_comprehension_variables(tree: ast.AST) -> list[tuple[int, str]]:
    """Rewrites the tree, and returns a note for each line where it cannot."""
    notes: list[tuple[int, str]] = []
    _Leaks(tree, notes).generic_visit(tree)
    return notes


class _Leaks(ast.NodeTransformer):
    """Rewrites one scope."""

    def __init__(self, scope: ast.AST, notes: list[tuple[int, str]], may_leak: bool = True) -> None:
        self._scope = scope
        self._notes = notes
        # Python 3 refuses `:=` in a class, in what a comprehension loops over, and on the
        # variable of a comprehension that is around it.
        self._may_leak = may_leak
        has_comprehension = any(isinstance(node, ast.ListComp) for node in in_scope(scope))
        self._read = set(_names_read(scope, frozenset())) if has_comprehension else set()

    def visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, SCOPES):
            may_leak = self._may_leak if isinstance(node, ast.Lambda) else True
            _Leaks(node, self._notes, may_leak).generic_visit(node)
        elif isinstance(node, ast.ListComp):
            return self._list_comprehension(node)
        elif isinstance(node, _COMPREHENSIONS):
            # These have a scope of their own in both dialects.
            _Leaks(ast.Pass(), self._notes, may_leak=False).generic_visit(node)
        else:
            self.generic_visit(node)
        return node

    def _list_comprehension(self, node: ast.ListComp) -> ast.AST:
        if isinstance(self._scope, ast.ClassDef):
            return _with_class_variables(node, self._scope)
        may_leak = self._may_leak
        node.elt = self._expression(node.elt)
        for loop in node.generators:
            loop.ifs = [self._expression(test) for test in loop.ifs]
            self._may_leak = False
            loop.iter = self._expression(loop.iter)
            self._may_leak = may_leak
            leaking = [name for name in _targets(loop) if name.id in self._read]
            if leaking and may_leak:
                loop.ifs.insert(0, ast.List([_share(name) for name in leaking], ast.Load()))
            elif leaking:
                note = f"Python 2 would leave `{leaking[0].id}` changed after this comprehension"
                self._notes.append((node.lineno, note))
        return node

    def _expression(self, node: ast.expr) -> ast.expr:
        result = self.visit(node)
        assert isinstance(result, ast.expr)
        return result


def _share(variable: ast.Name) -> ast.expr:
    """Renames a loop's variable, and gives the `:=` that sets the old name from it."""
    shared, variable.id = variable.id, f"__loop_{variable.id}__"
    return ast.NamedExpr(store(shared), load(variable.id))


def _targets(loop: ast.comprehension) -> list[ast.Name]:
    names = [node for node in ast.walk(loop.target) if isinstance(node, ast.Name)]
    return [name for name in names if isinstance(name.ctx, ast.Store)]


def _names_read(node: ast.AST, hidden: frozenset[str]) -> Iterator[str]:
    """The names that are read other than in a comprehension or a function that binds them."""
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id not in hidden:
        yield node.id
    elif isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
        yield node.target.id
    elif isinstance(node, ast.Global):
        yield from node.names
    elif isinstance(node, _COMPREHENSIONS):
        hidden |= {name.id for loop in node.generators for name in _targets(loop)}
    for child in ast.iter_child_nodes(node):
        is_function = isinstance(child, (ast.FunctionDef, ast.Lambda))
        own = (
            {part.arg for part in in_scope(child) if isinstance(part, ast.arg)}
            if is_function
            else ()
        )
        yield from _names_read(child, hidden.union(own))


def _with_class_variables(node: ast.ListComp, owner: ast.ClassDef) -> ast.AST:
    """Passes in the class's earlier variables, which Python 3 hides from a comprehension."""
    earlier = {
        name.id
        for statement in owner.body
        if isinstance(statement, ast.Assign) and (statement.end_lineno or 0) < node.lineno
        for target in statement.targets
        for name in ast.walk(target)
        if isinstance(name, ast.Name) and isinstance(name.ctx, ast.Store)
    }
    used = sorted(earlier.intersection(_names_read(node, frozenset())))
    parameters = ast.arguments([], [ast.arg(name) for name in used], None, [], [], None, [])
    passing = ast.Call(ast.Lambda(parameters, node), [load(name) for name in used], [])
    return ast.copy_location(passing, node)
