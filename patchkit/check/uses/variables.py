"""Upstream's variables that are still there, and no longer give what the plugin takes from them."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from patchkit.check.rule import Problem
from patchkit.check.signatures import upstream_among
from patchkit.check.sites import UseSite
from patchkit.plugin.definitions import is_plain_function
from patchkit.plugin.expressions import last_name
from patchkit.plugin.guards import is_probed
from patchkit.plugin.resolution import Resolver
from patchkit.plugin.uses import UseKind
from patchkit.plugin.value import Value
from patchkit.surface.instance_attributes import is_set_on_objects

DISPLAYS = {
    ast.Dict: "dict",
    ast.DictComp: "dict",
    ast.List: "list",
    ast.ListComp: "list",
    ast.Set: "set",
    ast.SetComp: "set",
    ast.Tuple: "tuple",
}
_CONTAINERS = {*DISPLAYS.values(), "frozenset", "MappingProxyType"}


def container_in(variable: ast.AST | None) -> str:
    """Return "list" for the statement `names = [...]`, and "" if the value shows no such type."""
    value = getattr(variable, "value", None)
    if isinstance(value, ast.Call):
        return last_name(value.func) if last_name(value.func) in _CONTAINERS else ""
    return DISPLAYS.get(type(value), "")


def is_data(value: ast.AST) -> bool:
    """Whether an expression is a constant or a display, and so no function."""
    return isinstance(value, ast.Constant) or type(value) in DISPLAYS


def at_use(site: UseSite) -> Iterator[Problem]:
    now = site.now
    if site.run.old and isinstance(now.node, ast.Assign | ast.AnnAssign) and not now.is_instance:
        for problem in (*_of_former_function(site), *_of_lost_default(site)):
            if site.ran_before and now.target not in site.run.new.release.named:
                yield problem


def _of_former_function(site: UseSite) -> Iterator[Problem]:
    value = getattr(site.now.node, "value", None) if site.use.kind is UseKind.CALL else None
    is_constant = isinstance(value, ast.Constant) and value.value not in (None, ...)
    if is_constant or (value and container_in(site.now.node)):
        if site.before and is_plain_function(site.before.node):
            target = site.now.target
            message = f"in {site.run.label(target)}, {target} is a value, and no longer a function."
            yield Problem(target, message, "read it without a call", raises=("TypeError",))


def _of_lost_default(site: UseSite) -> Iterator[Problem]:
    """`Config.size` gives a field's default, but only if that is a plain value."""
    now = site.now
    if site.use.kind is not UseKind.READ or now.is_bound or now.is_guessed or site.use.is_mocked:
        return
    if _is_only_on_objects(now, site.run.new) and not is_probed(site.use.guards, now.target.name):
        before, old = site.before, site.run.old
        if old and before and before.definition and not _is_only_on_objects(before, old):
            message = (
                f"in {site.run.label(now.target)}, only objects have {now.target}, "
                "and no longer the class."
            )
            yield Problem(now.target, message, "read it from one", raises=("AttributeError",))


def _is_only_on_objects(member: Value, resolver: Resolver) -> bool:
    cls = member.holder
    if not (cls and isinstance(cls.node, ast.ClassDef)):
        return False
    match member.node:
        case ast.AnnAssign(ast.Name(), value=ast.Call(ast.Name("field"), _, keywords)):
            return all(keyword.arg != "default" for keyword in keywords)
    if not is_set_on_objects(member.node):
        return False
    order = resolver.lineage(cls).order
    scopes = map(resolver.release.surface.scope_of, upstream_among(order, resolver.release))
    return None not in order and not any(member.target.name in scope.names for scope in scopes)
