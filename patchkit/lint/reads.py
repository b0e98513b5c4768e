"""The names that a module's code reads at run time, where no statement of the module can have bound them."""

from __future__ import annotations

import ast
import itertools
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from patchkit.manifests.fragments import is_builtin
from patchkit.surface.truth import truth_at_import
from patchkit.syntax.nodes import Function

_Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
_ALWAYS, _NEVER = -1, sys.maxsize  # when a name is bound, beside the steps that are counted


@dataclass(frozen=True)
class Unbound:
    name: str
    line: int
    holder: tuple[str, ...]  # the functions and classes around it
    cause: Literal["undefined", "too early", "local too early"]


@dataclass(eq=False)
class _Scope:
    kind: Literal["module", "class", "function", "comprehension"]
    parent: _Scope | None
    path: tuple[str, ...]
    first_bound: dict[str, int] = field(default_factory=dict)
    declared: dict[str, _Scope] = field(default_factory=dict)  # by `global` or `nonlocal`, and whose name it is


@dataclass(frozen=True)
class _Read:
    node: ast.Name
    scope: _Scope
    step: int
    loop_ends: tuple[list[int], ...]


def unbound_reads(module: ast.Module) -> list[Unbound]:
    """What a star import or `globals()` may supply is for the caller to rule out."""
    reader = _Reader(module)
    reader.visit(module)
    return [unbound for read in reader.reads if (unbound := _resolve(read))]


def _resolve(read: _Read) -> Unbound | None:
    name = read.node.id
    if name.startswith("__") and name.endswith("__"):
        return None
    # In a loop, a later statement may have run in an earlier round.
    latest = max([read.step, *(end for ends in read.loop_ends for end in ends)])
    runs_at_once = True
    for scope in _chain(read.scope, name):
        if name in scope.first_bound:
            if not runs_at_once or scope.first_bound[name] < latest:
                return None
            if scope.kind == "function":
                return Unbound(name, read.node.lineno, read.scope.path, "local too early")
            if scope.kind == "module" and not is_builtin(name):
                return Unbound(name, read.node.lineno, read.scope.path, "too early")
        runs_at_once = runs_at_once and scope.kind != "function"
    return None if is_builtin(name) else Unbound(name, read.node.lineno, read.scope.path, "undefined")


def _chain(first: _Scope, name: str) -> Iterator[_Scope]:
    """The scopes in which a name is looked up. A class's names are not seen from the scopes inside it."""
    scope: _Scope | None = first
    while scope:
        if scope is first or scope.kind != "class":
            yield scope
        scope = scope.declared.get(name, scope.parent)


def is_guard(handler: ast.ExceptHandler, *errors: str) -> bool:
    """Whether an `except` clause names one of these errors."""
    return any(isinstance(node, ast.Name) and node.id in errors for node in ast.walk(handler.type or ast.Pass()))


class _Reader(ast.NodeVisitor):
    """Visits nodes in the order in which they run, and leaves out those that never do."""

    def __init__(self, module: ast.Module) -> None:
        self.reads: list[_Read] = []
        self._module = self._scope = _Scope("module", None, ())
        self._steps = itertools.count()
        self._loop_ends: tuple[list[int], ...] = ()
        self._is_guarded = False
        futures = (node for node in module.body if isinstance(node, ast.ImportFrom) and node.module == "__future__")
        is_postponed = any(alias.name == "annotations" for node in futures for alias in node.names)
        self._evaluates_annotations = not is_postponed and sys.version_info < (3, 14)

    def _visit_all(self, nodes: Iterable[ast.AST | None]) -> None:
        for node in filter(None, nodes):
            self.visit(node)

    def _bind(self, name: str | None, scope: _Scope | None = None) -> None:
        scope = scope or self._scope
        if name in scope.declared:
            scope.declared[name].first_bound[name] = _ALWAYS
        elif name:
            scope.first_bound[name] = min(scope.first_bound.get(name, _NEVER), next(self._steps))

    def _enter(self, kind: Literal["class", "function", "comprehension"], name: str = "") -> _Scope:
        """Returns the scope to go back to."""
        outer = self._scope
        self._scope = _Scope(kind, outer, (*outer.path, name) if name else outer.path)
        return outer

    def visit_Name(self, node: ast.Name) -> None:
        if isinstance(node.ctx, ast.Store):
            self._bind(node.id)
        else:
            self._read(node)

    def _read(self, node: ast.Name) -> None:
        if not self._is_guarded:
            self.reads.append(_Read(node, self._scope, next(self._steps), self._loop_ends))

    def visit_Global(self, node: ast.Global) -> None:
        if self._scope is not self._module:
            self._scope.declared.update(dict.fromkeys(node.names, self._module))

    def visit_Nonlocal(self, node: ast.Nonlocal) -> None:
        for name in node.names:
            for scope in _chain(self._scope, name):
                if scope.kind == "function":
                    scope.first_bound[name] = _ALWAYS

    def visit_alias(self, node: ast.alias) -> None:
        self._bind(node.asname or node.name.partition(".")[0])

    def visit_Assign(self, node: ast.Assign) -> None:
        self._visit_all([node.value, *node.targets])

    def visit_AugAssign(self, node: ast.AugAssign) -> None:
        if isinstance(node.target, ast.Name):
            self._read(node.target)
        self._visit_all([node.value, node.target])

    def visit_AnnAssign(self, node: ast.AnnAssign) -> None:
        if node.value or not isinstance(node.target, ast.Name):
            self._visit_all([node.value, node.target])
        elif self._scope.kind == "function":
            self._scope.first_bound.setdefault(node.target.id, _NEVER)
        if self._evaluates_annotations and self._scope.kind != "function":
            self.visit(node.annotation)

    def visit_NamedExpr(self, node: ast.NamedExpr) -> None:
        self.visit(node.value)
        scope = self._scope
        while scope.kind == "comprehension" and scope.parent:
            scope = scope.parent
        self._bind(node.target.id, scope)

    def visit_IfExp(self, node: ast.IfExp) -> None:
        self._branch(node.test, [node.body], [node.orelse])

    def visit_If(self, node: ast.If) -> None:
        self._branch(node.test, node.body, node.orelse)

    def _branch(self, test: ast.expr, body: Iterable[ast.AST], orelse: Iterable[ast.AST]) -> None:
        self.visit(test)
        value = truth_at_import(test)
        if value is not False:
            self._visit_all(body)
        if value is not True:
            self._visit_all(orelse)

    def _loop(self, nodes: Iterable[ast.AST]) -> None:
        outer, end = self._loop_ends, list[int]()
        self._loop_ends = (*outer, end)
        self._visit_all(nodes)
        end.append(next(self._steps))
        self._loop_ends = outer

    def visit_While(self, node: ast.While) -> None:
        self._loop([node.test, *node.body, *node.orelse])

    def visit_For(self, node: ast.For | ast.AsyncFor) -> None:
        self.visit(node.iter)
        self._loop([node.target, *node.body, *node.orelse])

    visit_AsyncFor = visit_For

    def visit_Try(self, node: ast.Try) -> None:
        was_guarded = self._is_guarded
        self._is_guarded |= any(is_guard(handler, "NameError", "UnboundLocalError") for handler in node.handlers)
        self._visit_all(node.body)
        self._is_guarded = was_guarded
        self._visit_all([*node.handlers, *node.orelse, *node.finalbody])

    def _capture(self, node: ast.ExceptHandler | ast.MatchAs | ast.MatchStar | ast.MatchMapping) -> None:
        self._bind(node.rest if isinstance(node, ast.MatchMapping) else node.name)
        self.generic_visit(node)

    visit_ExceptHandler = visit_MatchAs = visit_MatchStar = visit_MatchMapping = _capture

    def _bind_type_parameters(self, node: ast.AST) -> None:
        for parameter in getattr(node, "type_params", ()):
            self._module.first_bound[parameter.name] = _ALWAYS

    def visit_TypeAlias(self, node: ast.AST) -> None:
        self.visit(node.name)  # type: ignore[attr-defined]

    def _function(self, node: Function | ast.Lambda) -> None:
        self._bind_type_parameters(node)
        parameters = [child for child in ast.iter_child_nodes(node.args) if isinstance(child, ast.arg)]
        self._visit_all([*getattr(node, "decorator_list", ()), *node.args.defaults, *node.args.kw_defaults])
        if self._evaluates_annotations:
            self._visit_all([*(parameter.annotation for parameter in parameters), getattr(node, "returns", None)])
        name = getattr(node, "name", "")
        self._bind(name)
        outer = self._enter("function", name)
        for parameter in parameters:
            self._bind(parameter.arg)
        self._visit_all([node.body] if isinstance(node, ast.Lambda) else node.body)
        self._scope = outer

    visit_FunctionDef = visit_AsyncFunctionDef = visit_Lambda = _function

    def visit_ClassDef(self, node: ast.ClassDef) -> None:
        self._bind_type_parameters(node)
        self._visit_all([*node.decorator_list, *node.bases, *node.keywords])
        outer = self._enter("class", node.name)
        self._visit_all(node.body)
        self._scope = outer
        self._bind(node.name)

    def _comprehension(self, node: _Comprehension) -> None:
        first, *others = node.generators
        self.visit(first.iter)
        outer = self._enter("comprehension")
        parts: list[ast.AST] = [first.target, *first.ifs, *others]
        parts += [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]
        self._loop(parts)
        self._scope = outer

    visit_ListComp = visit_SetComp = visit_DictComp = _comprehension

    def visit_GeneratorExp(self, node: ast.GeneratorExp) -> None:
        outer = self._loop_ends
        self._loop_ends = ([_NEVER],)  # it may be consumed at any later time
        self._comprehension(node)
        self._loop_ends = outer
