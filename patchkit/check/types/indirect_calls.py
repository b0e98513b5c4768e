"""The changed parameters behind a call that ty faults, and that the plugin's model cannot bind.

It goes through a `partial` or a `*`, is made by a function such as `map`, or ends in `object`.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator

from patchkit.check.signatures import spelled
from patchkit.check.sites import CheckRun, ComplaintSite
from patchkit.check.types import meanings
from patchkit.check.types.causes import TracedChange
from patchkit.check.types.checker import Complaint
from patchkit.check.types.places import ComplaintPlace
from patchkit.plugin.definitions import is_plain_function
from patchkit.plugin.expressions import last_name
from patchkit.plugin.files import PluginFile
from patchkit.plugin.references import Reference, references_of
from patchkit.plugin.resolution import Resolver
from patchkit.plugin.value import Value
from patchkit.surface.model import Definition
from patchkit.syntax.nodes import dotted_end

_CALLED_BY_PYTHON = ("__new__", "__init_subclass__")  # `object`'s take no arguments


def causes(site: ComplaintSite, complaint: Complaint, place: ComplaintPlace) -> list[TracedChange]:
    """Return each function of upstream's that the faulted call comes to, if it has changed."""
    run, file = site.run, site.file
    if complaint.rule == "invalid-argument-type":
        handed_on = references_of(file, place.node)
        changes = [_change(run, way) for way in handed_on if _is_a_function(run.new.reach(way))]
    elif complaint.rule in meanings.OF_A_CALL and (call := place.faulted_call(complaint)):
        changes = list(_of_call(call, run, file)) if isinstance(call, ast.Call) else []
    else:
        return []
    return [change for change in changes if change and not run.assignments_to(change.target)]


def _of_call(call: ast.Call, run: CheckRun, file: PluginFile) -> Iterator[TracedChange | None]:
    has_a_star = ast.Starred in map(type, call.args)
    for way in references_of(file, call.func):
        if has_a_star or _partial_of(run.new.reach(way), run.new):
            yield _change(run, way)
        elif way.steps and way.steps[-1] in _CALLED_BY_PYTHON:
            yield _loss(run, way)
    match _only_value_of(call.func, file):
        case ast.Call(maker, [function, *_]) if last_name(maker) == "partial":
            yield from (_change(run, way) for way in references_of(file, function))


def _only_value_of(callee: ast.expr, file: PluginFile) -> ast.expr | None:
    """Return what a variable or a field is given. Of several, ty faults even one that is not."""
    scopes = file.scopes
    if not isinstance(callee, ast.Name | ast.Attribute):
        return callee
    is_a_field = isinstance(callee, ast.Attribute)
    name = last_name(callee)
    bindings = (
        scopes.attribute_stores.get(name, []) if is_a_field else scopes.bindings(name, callee)
    )
    return scopes.assigned_value(bindings[0]) if len(bindings) == 1 else None


def _is_a_function(value: Value | None) -> bool:
    return value is not None and is_plain_function(value.node)


def _partial_of(value: Value | None, resolver: Resolver) -> Definition | None:
    """Return `g`, for a variable of upstream's that is `partial(g, ...)`."""
    module = value.definition.module if value and value.definition else None
    match getattr(value and value.node, "value", None):
        case ast.Call(maker, [function, *_]) if module and dotted_end(maker) == "partial":
            return resolver.release.surface.evaluate(module, function)
    return None


def _callee(way: Reference, resolver: Resolver | None) -> Definition | None:
    value = resolver.reach(way) if resolver else None
    if resolver is None or value is None or value.is_instance:
        return None
    callee = _partial_of(value, resolver) or value.definition
    return callee if resolver.release.is_upstream(callee) else None


def _change(run: CheckRun, way: Reference) -> TracedChange | None:
    before, now = _callee(way, run.old), _callee(way, run.new)
    if not (before and now and run.old):
        return None
    old, new = run.old.release.parameters_of(before), run.new.release.parameters_of(now)
    if old is None or new is None or spelled(old) == spelled(new):
        return None
    change = f"takes ({spelled(new)}), and no longer ({spelled(old)})"
    return TracedChange(now.target, change, is_doubtful=False)


def _loss(run: CheckRun, way: Reference) -> TracedChange | None:
    before = _callee(way, run.old)
    if before is None or _callee(way, run.new):
        return None
    return TracedChange(before.target, "is gone", is_doubtful=False)
