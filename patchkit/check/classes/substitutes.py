"""A class of the plugin's that is put in the place of one of upstream's, and is no heir of it.

After `lib.pools.Pool = MyPool`, upstream builds and calls `MyPool` as if it were `Pool`. It also
takes for a `Pool` what an override of `def make(self) -> Pool` returns.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import NamedTuple

from patchkit.check.classes import replacements
from patchkit.check.classes.replacements import StandIn
from patchkit.check.searching import members
from patchkit.check.signatures import upstream_bases
from patchkit.check.sites import CheckRun, MethodSite, UseSite
from patchkit.check.uses.absences import has_lost_a_base
from patchkit.plugin.definitions import PluginClass, is_plain_function
from patchkit.plugin.reachability import Runs
from patchkit.plugin.resolution import Resolver
from patchkit.plugin.value import Value
from patchkit.surface.model import Definition
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import Function


class Substitute(NamedTuple):
    """The plugin's class, and the one that it replaces now and in the baseline."""

    cls: PluginClass
    now: Value
    before: Value


def substitute_at(site: UseSite) -> Substitute | None:
    return site.derived(_substitute_at) if site.use.assigned else None


def _substitute_at(site: UseSite) -> Substitute | None:
    run, replaced, assigned = site.run, site.now.definition, site.use.assigned
    if not (assigned and replaced and replaced.kind == "class"):
        return None
    own = run.new.of(site.file, assigned) if replacements.monkeypatched(site) else None
    if own is None or own.is_instance or not isinstance(own.what, PluginClass):
        return None
    return _unless_an_heir(run, own.what, site.now, site.before)


def returned_at(site: MethodSite) -> Substitute | None:
    """Return the class that an override says it returns, in the place of its base's result."""
    run, annotation = site.run, site.method.returns
    is_own = isinstance(annotation, ast.Name) and run.has_own_class(annotation.id)
    own = run.new.of(site.cls.file, annotation) if annotation and is_own else None
    if not (own and isinstance(own.what, PluginClass)):
        return None
    now, before = _result_of_base(site, run.new), _result_of_base(site, run.old)
    return _unless_an_heir(run, own.what, now, before) if now else None


def _result_of_base(site: MethodSite, resolver: Resolver | None) -> Value | None:
    method = replacements.overridden(site, resolver)
    result = resolver.release.returned_by(method) if resolver and method else None
    return (
        result if resolver and result and resolver.release.is_upstream(result.definition) else None
    )


def _unless_an_heir(
    run: CheckRun, cls: PluginClass, now: Value, before: Value | None
) -> Substitute | None:
    if not (run.old and before and before.definition):
        return None
    order = run.old.lineage(Value(cls)).order
    may_inherit = None in order or before.definition in order
    if may_inherit or now.definition in run.new.lineage(Value(cls)).order:
        return None
    return Substitute(cls, now, before)


class OwnMember(NamedTuple):
    """A function of the substitute's, and the member that it replaces now and in the baseline."""

    title: str
    function: Function
    target: Target
    now: Definition
    before: Definition


def own_members(run: CheckRun, substitute: Substitute) -> Iterator[OwnMember]:
    """Yield its constructor, and the functions that are not judged as overrides of a base's."""
    if run.old is None:
        return
    inherited = _members(Value(substitute.cls), run.new).keys() - {"__init__"}
    for name, now in _members(substitute.now, run.new).items():
        method = _method(run, substitute.cls, name) if name not in inherited else None
        if not isinstance(method, Function):
            continue
        is_compared = name == "__init__" or replacements.may_override(method)
        before = run.old.attribute(substitute.before.instance(), name) if is_compared else None
        if before and before.definition and run.old.release.is_upstream(before.definition):
            title, target = f"{substitute.cls.node.name}.{name}", substitute.now.target.child(name)
            yield OwnMember(title, method, target, now, before.definition)


def stand_ins(run: CheckRun, substitute: Substitute) -> Iterator[StandIn]:
    for member in own_members(run, substitute):
        is_plain = is_plain_function(member.function)
        if is_plain and (stand_in := replacements.of_method(run, *member)):
            yield stand_in


def _method(run: CheckRun, cls: PluginClass, name: str) -> Function | ast.Lambda | None:
    """A plugin that serves several releases may assign the method after the class's body."""
    for heir in run.new.lineage(Value(cls)).own:
        for file, use in run.assignments_to(heir.target.child(name)):
            if use.assigned and run.runs(file, use.guards) is not Runs.NEVER:
                return run.new.function(file, use.assigned)
        if name in heir.members:
            return next((method for method in heir.methods if method.name == name), None)
    return None


def lacking_members(run: CheckRun, substitute: Substitute) -> Iterator[Target]:
    """Yield what the replaced class has gained, if upstream uses that from outside the class."""
    if run.old is None:
        return
    gained = _members(substitute.now, run.new).keys() - _members(substitute.before, run.old).keys()
    for name in sorted(name for name in gained if not name.startswith("__")):
        own = run.new.attribute(Value(substitute.cls).instance(), name)
        member = substitute.now.target.child(name)
        if own and own.absence and not has_lost_a_base(run, substitute.cls):
            if run.ask(members.is_used_from_outside, member.package, name):
                yield member


def _members(cls: Value, resolver: Resolver) -> dict[str, Definition]:
    """Return what the bodies of upstream's classes in a lineage bind or declare."""
    surface = resolver.release.surface
    found: dict[str, Definition] = {}
    for base in upstream_bases(cls, resolver):
        scope = surface.scope_of(base)
        for name in (*scope.names, *scope.annotations):
            if name not in found and (definition := surface.member(base, name).definition):
                found[name] = definition
    return found
