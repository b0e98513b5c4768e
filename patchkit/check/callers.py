"""The guards that a function stands under because all its callers do, or by a decorator."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Iterator

from patchkit.check import turning
from patchkit.check.sites import CheckRun
from patchkit.infer.names import is_private, parts
from patchkit.plugin.files import PluginFile
from patchkit.plugin.lexical import LexicalScope, Surroundings
from patchkit.plugin.reachability import Runs
from patchkit.syntax.nodes import Function, dotted_end, short_decorator_names

_MOST_STEPS = 3  # from a function to its callers
_INERT_DECORATORS = {"classmethod", "property", "staticmethod"}  # any other may register it


def runs(run: CheckRun, file: PluginFile, scope: LexicalScope, steps: int = _MOST_STEPS) -> Runs:
    """Return how surely a scope's code runs, going by the places that name its function."""
    scope = _of_function(scope)
    function = scope.node
    if not steps or not isinstance(function, Function) or not _may_be_local(function):
        return Runs.YES
    surest = _by_mentions(run, file, scope, function.name, steps)
    is_open = _is_of_a_method(scope) and not is_private(function.name)
    return _if_open(surest) if is_open else surest


def of_its_class(run: CheckRun, file: PluginFile, scope: LexicalScope) -> Runs:
    """Return how surely a method's code runs, going by the places that name its class."""
    holder = _of_function(scope).parent
    if holder is None or not isinstance(holder.node, ast.ClassDef) or holder.node.decorator_list:
        return Runs.YES
    return _if_open(_by_mentions(run, file, holder, holder.node.name, _MOST_STEPS))


def _of_function(scope: LexicalScope) -> LexicalScope:
    """Return that of the innermost function around a scope, or else the module's."""
    while scope.parent and not isinstance(scope.node, Function):
        scope = scope.parent
    return scope


def _if_open(by_mentions: Runs) -> Runs:
    """Anyone may use a class or a public method, so its findings are at least warnings."""
    return Runs.IF_USED_FROM_OUTSIDE if by_mentions.is_for_other_releases else Runs.YES


def _by_mentions(
    run: CheckRun, file: PluginFile, scope: LexicalScope, name: str, steps: int
) -> Runs:
    mentions = _mentions(file, name, _is_of_a_method(scope))
    surest = max(
        (
            min(turning.runs(run, file, around.guards), runs(run, file, around.scope, steps - 1))
            for around in mentions
            if scope not in (around.scope, around.scope.parent)
        ),
        default=Runs.YES,
    )
    if surest is Runs.YES or _is_named_elsewhere(run, file, name, scope):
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


def _may_be_local(function: Function) -> bool:
    """Python itself calls a special method."""
    is_special = function.name.startswith("__") and function.name.endswith("__")
    return not is_special and short_decorator_names(function) <= _INERT_DECORATORS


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
    scopes = file.scopes
    reads = (node for node in scopes.names.get(name, ()) if isinstance(node.ctx, ast.Load))
    yield from map(scopes.surroundings_of, reads)
    yield from file.derived(_strings).get(name, ())
    if is_method:
        yield from (around for node, around in scopes.attribute_reads.items() if node.attr == name)


def _strings(file: PluginFile) -> dict[str, list[Surroundings]]:
    """Return where each string stands, by its last name: "C" for "a.b:C"."""
    strings: dict[str, list[Surroundings]] = defaultdict(list)
    for node, around in file.scopes.surroundings.items():
        if type(node) is ast.Constant and isinstance(node.value, str):
            strings[node.value.replace(":", ".").rpartition(".")[2]].append(around)
    return strings
