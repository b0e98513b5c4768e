"""The guards that a function stands under because all its callers do, or by a decorator."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from patchkit.check.sites import CheckRun
from patchkit.infer.names import is_private, parts
from patchkit.plugin.files import PluginFile
from patchkit.plugin.lexical import LexicalScope, Surroundings
from patchkit.plugin.reachability import Runs
from patchkit.syntax.nodes import Function, dotted_end, short_decorator_names, string_value

_MOST_STEPS = 3  # from a function to its callers
_INERT_DECORATORS = {"classmethod", "property", "staticmethod"}  # any other may register it


def runs(run: CheckRun, file: PluginFile, scope: LexicalScope, steps: int = _MOST_STEPS) -> Runs:
    """Return how surely a scope's code runs, going by the places that name its function."""
    while scope.parent and not isinstance(scope.node, Function):
        scope = scope.parent
    function = scope.node
    if not steps or not isinstance(function, Function) or not _may_be_local(function, scope):
        return Runs.YES
    surest = max(
        (
            min(run.runs(file, around.guards), runs(run, file, around.scope, steps - 1))
            for around in _mentions(file, function.name, _is_of_a_method(scope))
            if around.scope is not scope
        ),
        default=Runs.YES,
    )
    if surest is Runs.YES or _is_named_elsewhere(run, file, function.name, scope):
        return Runs.YES
    return surest


def by_decorators(scope: LexicalScope | None) -> Runs:
    """A decorator such as `@version_range(...)` is taken for a test that cannot be worked out."""
    while scope:
        decorators = getattr(scope.node, "decorator_list", ())
        calls = (node for node in decorators if isinstance(node, ast.Call))
        if any("version" in parts(dotted_end(call.func)) for call in calls):
            return Runs.PERHAPS
        scope = scope.parent
    return Runs.YES


def _may_be_local(function: Function, scope: LexicalScope) -> bool:
    """Anyone may call a public or a special method."""
    is_open = _is_of_a_method(scope) and not is_private(function.name)
    return not is_open and short_decorator_names(function) <= _INERT_DECORATORS


def _is_of_a_method(scope: LexicalScope) -> bool:
    return scope.parent is not None and scope.parent.is_class


def _is_named_elsewhere(run: CheckRun, file: PluginFile, name: str, scope: LexicalScope) -> bool:
    if any(other is not file for other in run.search(name)):
        return True
    release = run.new.release
    overridable = release.packages if _is_of_a_method(scope) else ()
    return any(run.mentions(release, package, name) for package in overridable)


def _mentions(file: PluginFile, name: str, is_method: bool) -> Iterator[Surroundings]:
    """Yield where a name is read, or stands in a string."""
    for node, around in file.scopes.surroundings.items():
        while is_method and isinstance(node, ast.Attribute):
            if node.attr == name and isinstance(node.ctx, ast.Load):
                yield around
            node = node.value
        is_read = isinstance(node, ast.Name) and node.id == name and isinstance(node.ctx, ast.Load)
        if is_read or string_value(node) == name:
            yield around
