"""Which binding each name in a file refers to."""

from __future__ import annotations

import ast
from collections import defaultdict
from dataclasses import dataclass, field

from patchkit.surface.scope import Function

_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


@dataclass(eq=False)
class Scope:
    node: ast.AST
    parent: Scope | None
    bindings: dict[str, list[ast.AST]] = field(default_factory=dict)
    declared: dict[str, ast.Global | ast.Nonlocal] = field(default_factory=dict)


def bound_name(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


class Scopes:
    def __init__(self, tree: ast.Module, package: str) -> None:
        self.tree, self.package = tree, package
        self.top = Scope(tree, None)
        self.parents: dict[ast.AST, ast.AST] = {}
        self.around: dict[ast.AST, Scope] = {}  # the scope in which each node is evaluated, in source order
        self.inside: dict[ast.AST, Scope] = {}
        self.names: dict[str, list[ast.Name]] = defaultdict(list)
        self.identifiers: set[str] = set()
        self.stars: list[ast.ImportFrom] = []
        self.strings: dict[ast.Constant, str] = {}
        self.references: list[ast.Name | ast.Attribute | ast.Constant] = []  # the constants are the strings
        self.classes: list[ast.ClassDef] = []
        self.callables: list[ast.Call | Function] = []  # calls and definitions, in source order
        self._read()

    def _read(self) -> None:
        stack: list[tuple[ast.AST, Scope]] = [(self.tree, self.top)]
        while stack:
            node, scope = stack.pop()
            self.around[node] = scope
            self._note(node, scope)
            children = [each for each in ast.iter_child_nodes(node) if not isinstance(each, ast.expr_context)]
            inner, within = scope, set()
            if isinstance(node, (Function, ast.Lambda, ast.ClassDef, *_COMPREHENSIONS)):
                inner = self.inside[node] = Scope(node, scope)
                body = getattr(node, "body", children)
                within = set(body if isinstance(body, list) else [body])
            for child in reversed(children):
                self.parents[child] = node
                is_first = isinstance(node, ast.comprehension) and child is node.iter
                is_first = is_first and getattr(scope.node, "generators", [None])[0] is node
                stack.append((child, inner if child in within else (is_first and scope.parent) or scope))

    def _note(self, node: ast.AST, scope: Scope) -> None:
        name = None
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            self.strings[node] = node.value
            self.references.append(node)
        elif isinstance(node, (ast.Name, ast.Attribute)):
            self.references.append(node)
        elif isinstance(node, ast.ClassDef):
            self.classes.append(node)
        elif isinstance(node, (ast.Call, Function)):
            self.callables.append(node)
        if isinstance(node, ast.Name):
            self.names[node.id].append(node)
            self.identifiers.add(node.id)
            name = node.id if isinstance(node.ctx, ast.Store) else None
            parent = self.parents[node]
            while isinstance(parent, ast.NamedExpr) and isinstance(scope.node, _COMPREHENSIONS) and scope.parent:
                scope = scope.parent
        elif isinstance(node, ast.arg):
            name, scope = node.arg, self.inside[self.parents[self.parents[node]]]
        elif isinstance(node, ast.alias):
            name, statement = bound_name(node), self.parents[node]
            if name == "*" and isinstance(statement, ast.ImportFrom):
                self.stars.append(statement)
        elif isinstance(node, (ast.Global, ast.Nonlocal)):
            scope.declared.update(dict.fromkeys(node.names, node))
        elif isinstance(node, (Function, ast.ClassDef, ast.ExceptHandler, ast.MatchAs, ast.MatchStar)):
            name = node.name
        elif isinstance(node, ast.MatchMapping):
            name = node.rest
        if name:
            self.identifiers.add(name)
            home = self.home(name, scope) if name in scope.declared else scope
            home.bindings.setdefault(name, []).append(node)

    def home(self, name: str, start: Scope) -> Scope:
        scope = start
        while scope.parent and not isinstance(scope.declared.get(name), ast.Global):
            if name in scope.bindings and (scope is start or not isinstance(scope.node, ast.ClassDef)):
                return scope
            scope = scope.parent
        return self.top

    def bindings(self, name: str, at: ast.AST) -> list[ast.AST]:
        scope = self.home(name, self.around[at])
        found = scope.bindings.get(name, [])
        if isinstance(scope.node, ast.ClassDef) and isinstance(at, ast.Name) and isinstance(at.ctx, ast.Load):
            # In a class body, `name = name` reads the module's.
            if all(getattr(each, "lineno", 0) >= at.lineno for each in found):
                return self.top.bindings.get(name, [])
        return found

    def uses(self, name: str, binding: ast.AST) -> list[ast.Name]:
        return [each for each in self.names.get(name, ()) if binding in self.bindings(name, each)]

    def statement(self, node: ast.AST) -> ast.stmt:
        while not isinstance(node, ast.stmt):
            node = self.parents[node]
        return node

    def block_of(self, statement: ast.stmt) -> list[ast.stmt]:
        holder = self.parents[statement]
        blocks = (getattr(holder, name, []) for name in ("body", "orelse", "finalbody"))
        return next(block for block in blocks if statement in block)

    def origin(self, statement: ast.ImportFrom) -> str:
        parts = self.package.split(".") if statement.level else []
        return ".".join(filter(None, [*parts[: len(parts) - statement.level + 1], statement.module]))
