"""The names that a module's code reads when none of its statements can have bound them."""

from __future__ import annotations

import ast
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from patchkit.plugin.guards import Attempt, never_runs
from patchkit.plugin.lexical import FileScopes, LexicalScope
from patchkit.plugin.scope_walker import scopes_of
from patchkit.syntax.fragments import is_builtin
from patchkit.syntax.nodes import Function

UnboundCause = Literal["undefined", "too early", "local too early"]

_NAME_ERRORS = {"NameError", "UnboundLocalError"}


@dataclass(frozen=True)
class UnboundRead:
    """A read that raises NameError if it is reached."""

    name: str
    line: int
    holder: tuple[str, ...]  # the names of the functions and classes around it, outermost first
    cause: UnboundCause


def unbound_reads(module: ast.Module) -> list[UnboundRead]:
    """Return the unbound reads in the order in which they run. Raises RecursionError.

    What a star import or `globals()` may supply is for the caller to rule out.
    """
    scopes = scopes_of(module, package="")
    checker = _ReadChecker(scopes)
    unbound = []
    for read in checker.reads():
        if (cause := checker.cause_of_failure(read)) and checker.would_raise(read):
            unbound.append(UnboundRead(read.id, read.lineno, _holder(scopes.scope_of(read)), cause))
    return unbound


class _ReadChecker:
    """Compares when each name is read with when it is bound."""

    def __init__(self, scopes: FileScopes) -> None:
        self._scopes = scopes
        self._order = {node: step for step, node in enumerate(scopes.surroundings)}
        # The statement of each target of `+=` and the like.
        self._augmented: dict[ast.AST, ast.AST] = {
            node.target: node for node in self._order if isinstance(node, ast.AugAssign)
        }
        self._evaluates_annotations = sys.version_info < (3, 14) and not _postpones(scopes.tree)
        self._type_parameters = {
            parameter.name
            for node in scopes.inside
            for parameter in getattr(node, "type_params", ())
        }

    def reads(self) -> Iterator[ast.Name]:
        """Yield every name that must have a value, as the n of `n += 1` and of `del n` must."""
        for node, around in self._scopes.surroundings.items():
            if around.is_annotation and not self._evaluates_annotations:
                continue
            if isinstance(node, ast.Name):
                if not isinstance(node.ctx, ast.Store) or node in self._augmented:
                    yield node

    def would_raise(self, read: ast.Name) -> bool:
        """Whether an unbound name is evaluated, outside any `try` that expects the NameError."""
        around = self._scopes.surroundings[read]
        # `except Exception` does not count: it would hide a patch's mistake, not expect it.
        attempts = (guard for guard in around.guards if isinstance(guard, Attempt))
        if any(attempt.caught & _NAME_ERRORS for attempt in attempts) or never_runs(around.guards):
            return False
        statement = self._scopes.statement(read)
        if around.is_annotation and isinstance(statement, ast.AnnAssign):
            return not _is_function(around.scope)  # a local variable's is never evaluated
        return type(statement).__name__ != "TypeAlias"  # which is lazy; Python 3.10 has none

    def cause_of_failure(self, read: ast.Name) -> UnboundCause | None:
        """Return why a name is unbound where it is read, or None if it may be bound."""
        name = read.id
        if (name.startswith("__") and name.endswith("__")) or name in self._type_parameters:
            return None
        for home in self._homes(read):
            is_variable = False
            for binding in home.bindings.get(name, ()):
                if self._counts(binding, home):
                    if self._may_precede(binding, home, read):
                        return None
                    is_variable = True
            if is_variable and _is_function(home):
                return "local too early"
            if is_variable and home is self._scopes.top and not is_builtin(name):
                return "too early"
        return None if is_builtin(name) else "undefined"

    def _homes(self, read: ast.Name) -> Iterator[LexicalScope]:
        """Yield the scopes whose variable a read may mean: the nearest first, the module last."""
        start = self._scopes.scope_of(read)
        scope: LexicalScope | None = start
        while scope:
            if scope is start or not scope.is_class:
                scope = self._scopes.home(read.id, scope)
                yield scope
            scope = scope.parent

    def _counts(self, binding: ast.AST, home: LexicalScope) -> bool:
        """Whether a binding makes a variable. A bare annotation does so only in a function."""
        if never_runs(self._scopes.guards_of(binding)):
            return False
        return _is_function(home) or not self._is_bare_annotation(binding)

    def _is_bare_annotation(self, binding: ast.AST) -> bool:
        statement = self._scopes.binders.get(binding)
        return isinstance(statement, ast.AnnAssign) and statement.value is None

    def _may_precede(self, binding: ast.AST, home: LexicalScope, read: ast.Name) -> bool:
        """Whether a binding of a variable of `home` may have run before a read of it."""
        if self._scopes.scope_of(binding) is not home:
            return True  # by `global` or `nonlocal`, at any time
        if _is_deferred(self._scopes.scope_of(read), home):
            return True
        if self._is_bare_annotation(binding):
            return False
        if self._order[binding] < self._order[read]:
            if not _is_still_running(self._augmented.get(binding, binding), read):
                return True
        around_read = self._path_up(read)
        if any(isinstance(node, ast.GeneratorExp) for node in around_read):
            return True  # it may be consumed at any later time
        # In a loop around both, the binding may have run in an earlier round.
        return not set(_loops_among(around_read)).isdisjoint(self._path_up(binding))

    def _path_up(self, node: ast.AST) -> list[ast.AST]:
        """Return a node and those around it, innermost first."""
        path = [node]
        while path[-1] is not self._scopes.tree:
            path.append(self._scopes.parents[path[-1]])
        return path


def _is_still_running(binder: ast.AST, read: ast.Name) -> bool:
    """Whether a read is part of an earlier `def`, `class` or `+=`, which binds only at its end."""
    if not isinstance(binder, (Function, ast.ClassDef, ast.AugAssign)):
        return False
    return (read.lineno, read.col_offset) < (binder.end_lineno, binder.end_col_offset)


def _loops_among(path: list[ast.AST]) -> Iterator[ast.AST]:
    """Yield the loops that repeat the first node of a path. What they iterate over runs once."""
    for node in path:
        match node:
            case ast.While():
                yield node
            case ast.For() | ast.AsyncFor() if node.iter not in path:
                yield node
            case ast.ListComp() | ast.SetComp() | ast.DictComp():
                if node.generators[0].iter not in path:
                    yield node


def _is_function(scope: LexicalScope) -> bool:
    return isinstance(scope.node, (Function, ast.Lambda))


def _is_deferred(inner: LexicalScope, outer: LexicalScope) -> bool:
    """Whether a function lies between two scopes, so that the inner one runs at some later time."""
    while inner is not outer and inner.parent:
        if _is_function(inner):
            return True
        inner = inner.parent
    return False


def _holder(scope: LexicalScope) -> tuple[str, ...]:
    outer = _holder(scope.parent) if scope.parent else ()
    return (*outer, scope.node.name) if isinstance(scope.node, (Function, ast.ClassDef)) else outer


def _postpones(module: ast.Module) -> bool:
    """Whether a module has `from __future__ import annotations`."""
    for statement in module.body:
        if isinstance(statement, ast.ImportFrom) and statement.module == "__future__":
            if any(alias.name == "annotations" for alias in statement.names):
                return True
    return False
