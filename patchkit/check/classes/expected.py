"""Members that upstream has come to expect of a plugin's class, and has not made abstract."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from patchkit.check.classes import constructors, relatives
from patchkit.check.searching import members, spotting
from patchkit.check.signatures import upstream_bases
from patchkit.check.sites import ClassSite
from patchkit.check.uses.absences import has_lost_a_base
from patchkit.plugin.definitions import is_an_interface
from patchkit.plugin.value import Value
from patchkit.surface.fields import generator_of
from patchkit.surface.model import Definition, Found, Surface
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import Function


class Expectation(NamedTuple):
    member: Target
    reason: str  # what holds in the checked release


def newly_of(site: ClassSite) -> Iterator[Expectation]:
    """Yield those that a class does not meet."""
    if site.run.old is None:
        return
    bases = upstream_bases(Value(site.cls), site.run.new)
    for expectation in (
        *_only_declared(site, bases),
        *_gained_by_protocols(site),
        *_read_from_siblings(site, bases),
    ):
        if not _may_be_provided(site, expectation.member.name):
            yield expectation


def _may_be_provided(site: ClassSite, name: str) -> bool:
    run, cls = site.run, site.cls
    family = [*run.new.lineage(Value(cls)).own, *run.new.subclasses(cls)]
    if any(own.defined_names & {name, "__getattr__"} or own.stores(name) for own in family):
        return True
    return has_lost_a_base(run, cls) or run.spells(name, spotting.assigned_on_others)


def _only_declared(site: ClassSite, bases: list[Definition]) -> Iterator[Expectation]:
    """A base had a method, and now has a bare annotation, which gives its heirs nothing."""
    surface = site.run.new.release.surface
    for base in bases:
        for name, declaration in surface.scope_of(base).annotations.items():
            if not declaration.value and _was_a_method(site, base.target.child(name)):
                if not any(_provides(other, name, surface) for other in bases):
                    reason = f"{base.target.name} only declares it, where it had a method"
                    yield Expectation(base.target.child(name), reason)


def _was_a_method(site: ClassSite, member: Target) -> bool:
    old = site.run.old
    cls = relatives.definition_of(member.parent, old)
    live = old.release.surface.scope_of(cls).names.get(member.name) if old and cls else None
    return live is not None and isinstance(live.bindings[-1].node, Function)


def _provides(cls: Definition, name: str, surface: Surface) -> bool:
    scope = surface.scope_of(cls)
    is_a_field = name in scope.annotations and generator_of(surface, cls) is not None
    return is_a_field or name in scope.names or bool(surface.instance_attribute(cls.node, name))


def _gained_by_protocols(site: ClassSite) -> Iterator[Expectation]:
    """A class may be written to a protocol, and inherit nothing from it."""
    run, cls = site.run, site.cls
    for package in sorted(run.new.release.packages) if len(cls.methods) > 1 else ():
        by_method = run.ask(relatives.interfaces, package) or {}
        shared = {one for method in cls.methods for one in by_method.get(method.name, ())}
        gains = run.compare(relatives.gains_of_protocols, package) if shared else None
        for method in gains or ():
            if method.parent in shared and _met(site, method.parent) and _lacks(site, method.name):
                reason = f"the protocol {method.parent.name}, which it met, has gained that"
                yield Expectation(method, reason)


def _met(site: ClassSite, protocol: Target) -> bool:
    """Whether a class had all that a protocol of the baseline asked for, with like parameters."""
    run = site.run
    before = relatives.definition_of(protocol, run.old)
    if not (run.old and before) or len(getattr(before.node, "bases", ())) > 1:
        return False  # of one that extends another, the other speaks
    asked = run.old.release.surface.scope_of(before).names
    own = [method for method in site.cls.methods if method.name in asked]
    return len(own) == len(asked) and relatives.follows(run, own, protocol)


def _lacks(site: ClassSite, name: str) -> bool:
    resolver = site.run.new
    found = resolver.inheritance.find(resolver.lineage(Value(site.cls)).order, name)
    return isinstance(found, Found) and found.definition is None


def _read_from_siblings(site: ClassSite, bases: list[Definition]) -> Iterator[Expectation]:
    """Upstream may take any heir of an interface for its own, and read what only that one sets."""
    run = site.run
    if not bases or not is_an_interface(bases[0].node):
        return
    for sibling in relatives.siblings_of(run, bases[0].target):
        target = sibling.target
        names = frozenset(constructors.set_by(sibling, run.new.release.surface))
        readers = run.compare(members.newly_read, target.package, target.name, names) or {}
        for name, module in readers.items():
            if _lacks(site, name):
                reason = f"{module} reads that, and only its sibling {target.name} sets it"
                yield Expectation(target.child(name), reason)
