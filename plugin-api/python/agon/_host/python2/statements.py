"""Gives Python 2's meaning to definitions, declarations and handlers in a syntax tree."""

from __future__ import annotations

import ast

from .nodes import assign, call, in_scope, last_name, load, placed, store


class Statements(ast.NodeTransformer):
    def __init__(self, tuple_parameters: dict[str, str]) -> None:
        self._tuple_parameters = tuple_parameters

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        inside = list(in_scope(node))
        self.generic_visit(node)
        start = int(ast.get_docstring(node, clean=False) is not None)
        body = node.body[start:]
        if any(isinstance(part, ast.Yield) for part in inside):
            # `StopIteration` ended a generator quietly.
            stop = ast.ExceptHandler(load("StopIteration"), None, [ast.Return(None)])
            body = [ast.copy_location(ast.Try(body, [stop], [], []), node)] if body else []
        # `global` held for the whole function, wherever it stood.
        declared: list[ast.stmt] = [part for part in inside if isinstance(part, ast.Global)]
        unpacked = [assign(pattern, load(name), node) for name, pattern in self._patterns(node)]
        node.body[start:] = declared + unpacked + body
        return node

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        self.generic_visit(node)
        for name, pattern in self._patterns(node):
            once = ast.comprehension(pattern, ast.List([load(name)], ast.Load()), [], 0)
            node.body = call("__only__", node.body, ast.GeneratorExp(node.body, [once]))
        return node

    def _patterns(self, node: ast.FunctionDef | ast.Lambda) -> list[tuple[str, ast.expr]]:
        patterns = []
        for parameter in node.args.args:
            if parameter.arg in self._tuple_parameters:
                try:
                    statement = ast.parse(self._tuple_parameters[parameter.arg] + " = 0").body[0]
                except SyntaxError as error:
                    error.lineno = parameter.lineno
                    raise
                assert isinstance(statement, ast.Assign)
                patterns.append((parameter.arg, placed(statement.targets[0], parameter)))
        return patterns

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        inside = list(in_scope(node))
        self.generic_visit(node)
        for part in node.body:
            if isinstance(part, ast.Assign) and last_name(part.targets[0]) == "__metaclass__":
                node.keywords = [ast.keyword("metaclass", part.value)]
        start = int(ast.get_docstring(node, clean=False) is not None)
        node.body[start:start] = [part for part in inside if isinstance(part, ast.Global)]
        node.decorator_list.append(ast.copy_location(load("__finish_class__"), node))
        return node

    def visit_Global(self, node: ast.Global) -> ast.AST:
        return ast.copy_location(ast.Pass(), node)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST:
        if node.names[0].name != "*" or node.col_offset == 0:
            return node
        # Python 3 allows this only outside functions.
        source = f"from {'.' * node.level}{node.module or ''} import *"
        run = call("__exec__", node, ast.Constant(source), call("globals", node))
        return ast.copy_location(ast.Expr(run), node)

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> ast.AST:
        self.generic_visit(node)
        if node.name:
            # The name outlived the handler.
            node.body.insert(0, assign(store(node.name), load("__caught__"), node))
            node.name = "__caught__"
        return node
