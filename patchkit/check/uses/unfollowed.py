"""Uses of objects whose class neither the model nor ty knows, judged by a member's name alone.

A name of several words that only upstream has tells well enough whose object it is.
"""

from __future__ import annotations

import ast
import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from patchkit.check import signatures
from patchkit.check.searching import members, own_calls, spotting, text_search
from patchkit.check.searching.members import Decline, MemberChanges, Method
from patchkit.check.sites import CheckRun, ComplaintSite
from patchkit.check.types import results, uses
from patchkit.check.uses import attributes, returns
from patchkit.check.uses.absences import was_upstreams
from patchkit.plugin.definitions import PluginClass
from patchkit.plugin.expressions import last_name
from patchkit.plugin.files import PluginFile
from patchkit.plugin.guards import is_of_a_probed_object, is_probed
from patchkit.plugin.references import likely_references
from patchkit.plugin.value import Value
from patchkit.surface import parameters
from patchkit.surface.binding import Mismatch
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import dotted

_SHORTEST_NAME = 12
_ON_A_FIELD = re.compile(r"self\.\w+\.\w+")


class NamedCall(NamedTuple):
    """A call, with the methods of its name that it fitted before, and all that there are now."""

    node: ast.Call
    fitted: list[Method]
    now: list[Method]

    def mismatch(self, method: Method) -> Mismatch | None:
        if method.header is None:
            return None
        return signatures.mismatch(self.node, parameters.of_method(method.header))

    def successor(self) -> Method:
        """Return the present method that the call was most likely meant for."""
        targets = [method.target for method in self.fitted]
        return next((method for method in self.now if method.target in targets), self.now[0])


class NamedRead(NamedTuple):
    node: ast.Attribute
    target: Target
    is_left_in_some: bool
    is_certain: bool


def lost_members(site: ComplaintSite) -> Iterator[NamedRead]:
    """Yield each read of a member that none of upstream's classes has any more, or hardly any."""
    for _, changes in _changes(site.run):
        for node in site.file.derived(_attributes):
            target = changes.vanished.get(node.attr) or changes.abandoned.get(node.attr)
            if (
                target
                and _is_unjudged(site, node, node, target)
                and _tells(site, node, target.package)
            ):
                if not is_probed(site.file.scopes.guards_of(node), node.attr):
                    is_certain = _is_certain(site, node, target)
                    yield NamedRead(node, target, node.attr in changes.abandoned, is_certain)


def never_set(site: ComplaintSite) -> Iterator[tuple[ast.Attribute, Target]]:
    """Yield each read of what upstream used to put on an object that is not of its own classes."""
    run, file = site.run, site.file
    for _, changes in _changes(run):
        names = {spelling.partition(".")[2] for spelling in changes.unset}
        for node in file.derived(_attributes) if not names.isdisjoint(file.words) else ():
            target = _once_put_on(node, changes, site)
            if target and not run.is_own_member(node.attr):
                yield node, target


def written_in_vain(site: ComplaintSite) -> Iterator[tuple[ast.Attribute, Target]]:
    """Yield each `unknown.name = ...` of a name that upstream has lost."""
    stores = list(itertools.chain(*site.file.scopes.attribute_stores.values()))
    for _, changes in _changes(site.run):
        for store in stores:
            if target := _once_put_on(store, changes, site) or _once_a_member(store, changes, site):
                yield store, target


def _once_put_on(node: ast.Attribute, changes: MemberChanges, site: ComplaintSite) -> Target | None:
    """Return what upstream's modules handed each other on an object that has this one's name."""
    target = changes.unset.get(f"{last_name(node.value)}.{node.attr}")
    if target and _may_be_upstreams(node, target, site):
        is_shared = site.run.ask(members.is_in_several_files, target.package, node.attr, old=True)
        return target if is_shared else None
    return None


def _once_a_member(
    store: ast.Attribute, changes: MemberChanges, site: ComplaintSite
) -> Target | None:
    """Return the lost member that a store is named like, if the plugin has no use for it itself."""
    run, target = site.run, changes.vanished.get(store.attr)
    if not (target and _may_be_upstreams(store, target, site)):
        return None
    resolvers = filter(None, (run.new, run.old))
    is_followed = any(resolver.of(site.file, store.value) for resolver in resolvers)
    return None if is_followed or run.spells(store.attr, spotting.read_attributes) else target


def _may_be_upstreams(node: ast.Attribute, target: Target, site: ComplaintSite) -> bool:
    if len(node.attr) < _SHORTEST_NAME or target in site.run.new.release.named:
        return False
    is_asked_for = is_probed(site.file.scopes.guards_of(node), node.attr)
    return names_upstream(site.file, target.package) and not is_asked_for


def _tells(site: ComplaintSite, node: ast.Attribute, package: str) -> bool:
    """Whether a member's name shows whose object it is.

    A short one does only on an object that is named as upstream named its own. So does any in a
    file that never names upstream, since most such files are about another library.
    """
    holder, is_long = last_name(node.value), len(node.attr) >= _SHORTEST_NAME
    if is_long and names_upstream(site.file, package):
        return True
    if holder in ("", "self") or not (is_long or "_" in holder.strip("_")):
        return False
    return bool(site.run.ask(text_search.reads, package, holder, node.attr, old=True))


def _is_certain(site: ComplaintSite, node: ast.Attribute, member: Target) -> bool:
    """Whether a lost name is surely upstream's member, and a break of its own."""
    run, package = site.run, member.package
    # Another library's class may well have the name too.
    is_used = run.ask(members.is_used_from_outside, package, member.name, old=True)
    if not is_used or not names_upstream(site.file, package):
        return False
    if is_of_a_probed_object(site.file.scopes.guards_of(node), node):
        return False
    # If its whole class is gone, the code is for another object, or for releases that had it.
    return bool(run.ask(text_search.defines, package, member.parent.name))


def names_upstream(file: PluginFile, package: str) -> bool:
    """Whether a file has the package's name, if only in a variable such as `lib_model`."""
    return any(package in word.split("_") for word in file.words)


def defaulted(site: ComplaintSite) -> Iterator[tuple[ast.Call, Target]]:
    """Yield each `getattr(unknown, "name", default)` for a name that upstream has lost."""
    run, file = site.run, site.file
    for package, changes in _changes(run):
        for call, holder, name in attributes.reads_with_default(file):
            target = changes.vanished.get(name)
            if target and package in file.words and run.new.of(file, holder) is None:
                if not run.is_own_member(name) and target not in run.new.release.named:
                    yield call, target


def calls(site: ComplaintSite) -> Iterator[NamedCall]:
    """Yield each call of a method whose header has changed in some class, or that is unpacked."""
    run = site.run
    for package, changes in _changes(run):
        for call in site.file.derived(_method_calls):
            node = call.func
            assert isinstance(node, ast.Attribute)
            is_unpacked = call in site.file.derived(returns.unpacked)
            is_lost = node.attr in changes.abandoned  # that has a finding of its own
            if is_lost or not (is_unpacked or node.attr in changes.redeclared):
                continue
            if _is_unjudged(site, node, call, None) and _tells(site, node, package):
                before = run.ask(members.methods_named, package, node.attr, old=True) or []
                now = run.ask(members.methods_named, package, node.attr) or []
                named = NamedCall(call, [], now)
                fitted = [method for method in before if not named.mismatch(method)]
                is_patched = any(method.target in run.new.release.named for method in before + now)
                if fitted and now and not is_patched:
                    yield named._replace(fitted=fitted)


def declined_calls(site: ComplaintSite) -> Iterator[tuple[ast.Call, Decline]]:
    """Yield each `self.model.step(...)` that upstream wrote too, and few of its classes serve now.

    The field says whose object it is, so the plugin may well have methods of that name itself.
    """
    run, file = site.run, site.file
    for package, changes in _changes(run):
        for call in file.derived(_calls_on_fields):
            member = call.func
            assert isinstance(member, ast.Attribute)
            if dotted(member) in changes.called_on_fields and not _is_known(run, file, member):
                shape = own_calls.shape_of(call)
                decline = run.compare(members.decline, package, shape)
                if decline and decline.target not in run.new.release.named:
                    if not is_probed(file.scopes.guards_of(call), member.attr):
                        yield call, decline


def _calls_on_fields(file: PluginFile) -> list[ast.Call]:
    """One in a method of its own name is most likely of a part that the plugin built itself."""
    return [
        call
        for call in file.scopes.calls
        if _ON_A_FIELD.fullmatch(dotted(call.func) or "")
        if getattr(file.scopes.scope_of(call).node, "name", "") != last_name(call.func)
    ]


def _changes(run: CheckRun) -> Iterator[tuple[str, MemberChanges]]:
    for package in sorted(run.new.release.packages):
        if changes := run.compare(members.changes, package):
            yield package, changes


def _method_calls(file: PluginFile) -> list[ast.Call]:
    calls = file.scopes.calls
    return [call for call in calls if len(getattr(call.func, "attr", "")) >= _SHORTEST_NAME]


def _attributes(file: PluginFile) -> list[ast.Attribute]:
    """Return the attributes that are read, and whose names have several words."""
    return [node for node in file.scopes.attribute_reads if "_" in node.attr.strip("_")]


def _is_unjudged(
    site: ComplaintSite, member: ast.Attribute, use: ast.expr, target: Target | None
) -> bool:
    """Whether nothing better than the name says what a member is."""
    run, file = site.run, site.file
    if target in run.new.release.named:
        return False
    if _is_known(run, file, member) and not (target and _is_declared_in_vain(site, member, target)):
        return False
    if run.is_own_member(member.attr):
        return False
    return site.derived(_judged_by_types).isdisjoint((member, use))


def _judged_by_types(site: ComplaintSite) -> set[ast.AST]:
    changes = results.changed_declarations(site.run, site.file, site.complaints)
    return {use.node for use in uses.revealed(site)} | {change.node for change in changes}


def _is_known(run: CheckRun, file: PluginFile, member: ast.Attribute) -> bool:
    """Whether the model has judged a member, or knows that it is another library's."""
    for candidate in file.derived(likely_references).of(member):
        reference = candidate.reference
        now = run.new.reach(reference) if reference else None
        if _is_settled(now) or _is_lacking_in_an_heir(run, now, member.attr):
            return True
        before = run.old.reach(reference) if reference and run.old else None
        # What was upstream's, and can no longer be followed, has not been judged.
        if before and _is_settled(before) and (now or not was_upstreams(run, before)):
            return True
    return False


def _is_declared_in_vain(site: ComplaintSite, member: ast.Attribute, target: Target) -> bool:
    """Whether its object is annotated with the target's class, from a module that never had it."""
    holder = site.run.old.of(site.file, member.value) if site.run.old else None
    return bool(holder and holder.absence and holder.target.name == target.parent.name)


def _is_lacking_in_an_heir(run: CheckRun, member: Value | None, name: str) -> bool:
    """A class with a base of upstream's is no mixin, so nothing else gives it the member."""
    holder = member.holder if member and member.absence and member.target.name == name else None
    if holder is None or not isinstance(holder.what, PluginClass):
        return False
    return bool(signatures.upstream_bases(holder, run.new))


def _is_settled(value: Value | None) -> bool:
    if value is None or (value.is_own and value.absence):
        return False  # what a class of the plugin's lacks, one that it is mixed into may have
    return value.is_evident or not value.is_bound or value.is_absent
