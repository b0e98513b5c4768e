"""Uses of an object's attribute that go wrong although they are no plain read of a missing one."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import NamedTuple

from patchkit.check.searching import spotting
from patchkit.check.signatures import upstream_among, upstream_bases
from patchkit.check.sites import CheckRun, UseSite
from patchkit.check.uses.absences import (
    lost_by_heirs,
    may_be_set_elsewhere,
    read_before,
    was_upstreams,
)
from patchkit.plugin.definitions import PluginClass, is_abstract
from patchkit.plugin.expressions import last_name
from patchkit.plugin.files import PluginFile
from patchkit.plugin.guards import is_probed
from patchkit.plugin.inheritance import PLAIN_BASES
from patchkit.plugin.references import INSTANCE, SUPER, Reference, likely_references
from patchkit.plugin.resolution import Resolver
from patchkit.plugin.uses import Use, UseKind, uses_in
from patchkit.plugin.value import Value
from patchkit.surface import fields
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import Function, decorator_names, string_value

# What these libraries give may be the very object that they are given.
_PASS_THROUGH = ("builtins", "copy", "dataclasses", "functools", "pydantic", "typing", "weakref")


class AttributeUse(NamedTuple):
    node: ast.expr
    target: Target


def _lost(run: CheckRun, reference: Reference, by_the_plugin: bool = True) -> Target | None:
    """Return the attribute that upstream gave an object, and that nothing gives it now."""
    now = run.new.reach(reference)
    if not (run.old and now and now.absence and now.absence.step == len(reference.steps)):
        return None
    before = run.old.reach(reference) if now.is_bound else None
    if not before or not before.definition or not was_upstreams(run, before):
        return lost_by_heirs(run, now, before)
    return None if may_be_set_elsewhere(run, now, before, by_the_plugin) else before.target


def defaulted(run: CheckRun, file: PluginFile) -> Iterator[AttributeUse]:
    """Yield each `getattr(holder, "name", default)` that now gives the default."""
    for call, holder, name in reads_with_default(file) if run.old else ():
        for candidate in file.derived(likely_references).of(holder):
            if candidate.reference and (lost := _lost(run, candidate.reference.then(name))):
                yield AttributeUse(call, lost)


def reads_with_default(file: PluginFile) -> Iterator[tuple[ast.Call, ast.expr, str]]:
    """Yield each `getattr(holder, "name", default)` that is no mere probe."""
    for call in file.scopes.calls:
        if len(call.args) == 3 and last_name(call.func) == "getattr":
            name = string_value(call.args[1])
            if name and name not in file.derived(_read_under_a_probe):
                yield call, call.args[0], name


def _read_under_a_probe(file: PluginFile) -> set[str]:
    """Return the attributes for whose absence the plugin has provided."""
    scopes = file.scopes
    getters = (call for call in scopes.calls if last_name(call.func) == "getattr")
    asked = {string_value(call.args[1]) for call in getters if len(call.args) == 3}
    uses = (use for use in uses_in(file) if not asked.isdisjoint(use.reference.steps))
    return {name for use in uses for name in use.reference.steps if is_probed(use.guards, name)}


def read_before_own_stores(run: CheckRun, file: PluginFile) -> Iterator[AttributeUse]:
    """Yield each `self.name` that the plugin only ever updates, and upstream no longer sets."""
    for use in stores_in(run, file):
        cls, steps = use.reference.root, use.reference.steps
        if not isinstance(cls, PluginClass) or steps[:-1] != (INSTANCE,):
            continue
        reads = read_before(file, use)
        if not reads or not upstream_bases(Value(cls), run.new):
            continue
        lost = _lost(run, Reference(cls, (SUPER, steps[-1])))
        if lost and _is_only_updated(run, cls, steps[-1]):
            for read in reads:
                if isinstance(read.node, ast.expr):
                    yield AttributeUse(read.node, lost)


def only_declared(run: CheckRun, file: PluginFile) -> Iterator[AttributeUse]:
    """Yield each `self.name` that the class merely annotates, and that upstream no longer sets."""
    for node in file.scopes.classes if run.old else ():
        cls = PluginClass(file, node)
        declared = () if node.decorator_list else cls.members.keys() - cls.defined_names
        for name in sorted(declared) if declared and upstream_bases(Value(cls), run.new) else ():
            lost = _lost(run, Reference(cls, (SUPER, name)))
            if lost and not run.spells(name, spotting.assigned_attributes):
                for use in uses_in(file):
                    is_read = use.reference == Reference(cls, (INSTANCE, name))
                    if is_read and isinstance(use.node, ast.expr):
                        if not is_probed(use.guards, name):
                            yield AttributeUse(use.node, lost)


def stores_in(run: CheckRun, file: PluginFile) -> list[Use]:
    return file.derived(_stores) if run.old else []


def _stores(file: PluginFile) -> list[Use]:
    """`a.b += 1` and `a.b, c = pair` count as reads, since no expression is assigned as a whole."""
    return [
        use
        for use in uses_in(file)
        if use.kind is UseKind.ASSIGNMENT or isinstance(getattr(use.node, "ctx", None), ast.Store)
    ]


def _updates(file: PluginFile, store: Use) -> bool:
    """Whether a function needs an attribute before it sets it."""
    if store.kind is UseKind.ASSIGNMENT:
        return bool(read_before(file, store))
    return isinstance(file.scopes.parents[store.node], ast.AugAssign)


def _is_only_updated(run: CheckRun, cls: PluginClass, name: str) -> bool:
    for relative in (*run.new.lineage(Value(cls)).own, *run.new.subclasses(cls)):
        reference = Reference(relative, (INSTANCE, name))
        stores = [use for use in stores_in(run, relative.file) if use.reference == reference]
        if name in relative.members or not all(_updates(relative.file, use) for use in stores):
            return False
    return True


def written_in_vain(run: CheckRun, file: PluginFile) -> Iterator[AttributeUse]:
    """Yield each assignment to a field of upstream's object that upstream no longer reads."""
    for use in stores_in(run, file):
        if use.kind is UseKind.ASSIGNMENT and isinstance(use.node, ast.expr):
            lost = _lost(run, use.reference, by_the_plugin=False)
            if lost is None or is_probed(use.guards, lost.name):
                continue
            if _was_a_field(run, use) or not run.spells(lost.name, spotting.read_attributes):
                yield AttributeUse(use.node, lost)


def _was_a_field(run: CheckRun, store: Use) -> bool:
    """Whether it fills in a record of upstream's. That is meant for upstream, whoever reads it."""
    before = run.old.reach(store.reference) if run.old else None
    if not (before and before.holder and not before.holder.is_own):
        return False
    return isinstance(before.node, ast.AnnAssign) and isinstance(before.node.target, ast.Name)


def read_only(run: CheckRun, stores: list[Use]) -> Iterator[AttributeUse]:
    """Yield each assignment to what has become a property without a setter, or is frozen now."""
    for use in stores if run.old else ():
        target = _read_only_property(run.new, use.reference)
        if run.old and target and target not in run.new.release.named:
            if isinstance(use.node, ast.expr) and not _read_only_property(run.old, use.reference):
                yield AttributeUse(use.node, target)


def _read_only_property(resolver: Resolver, attribute: Reference) -> Target | None:
    holder, name = resolver.reach(attribute.up_to(-1)), attribute.steps[-1]
    holder = holder and (resolver.held_by(holder) or holder)
    if holder is None or not holder.is_instance:
        return None
    lineage = resolver.lineage(holder)
    if any(name in cls.members for cls in lineage.own):
        return None
    for cls in upstream_among(lineage.order, resolver.release):
        if name in resolver.release.surface.scope_of(cls).annotations and _is_immutable(cls.node):
            return cls.target.child(name)
        if bindings := resolver.release.surface.scope_of(cls).history.get(name):
            functions = [binding.node for binding in bindings if isinstance(binding.node, Function)]
            decorators = {text for function in functions for text in decorator_names(function)}
            is_read_only = "property" in decorators and f"{name}.setter" not in decorators
            # An interface's property says nothing of how the real object keeps the value.
            is_declared = "Protocol" in map(last_name, getattr(cls.node, "bases", ()))
            is_declared |= any(map(is_abstract, functions))
            return cls.target.child(name) if is_read_only and not is_declared else None
    return None


def _is_immutable(cls: ast.AST | None) -> bool:
    return fields.is_frozen(cls) or "NamedTuple" in map(last_name, getattr(cls, "bases", ()))


class ForeignObject(NamedTuple):
    """A member is read from a variable that has another library's object now."""

    node: ast.expr
    variable: Target
    was: Target  # the class
    maker: Target


def of_another_library(run: CheckRun, file: PluginFile) -> Iterator[ForeignObject]:
    """Yield each `holder.buffer.member` where `buffer` was an object of upstream's, and is none."""
    for use in uses_in(file) if run.old else ():
        is_chain = use.kind is UseKind.READ and len(use.reference.steps) > 1
        if not is_chain or run.new.reach(use.reference):
            continue
        for count in range(max(use.first_own_step - 1, 1), len(use.reference.steps)):
            variable = run.new.reach(use.reference.up_to(count))
            maker = _foreign_maker(run.new, variable) if variable else None
            member = run.old.reach(use.reference.up_to(count + 1)) if run.old and maker else None
            if not (variable and maker and member and member.definition and member.holder):
                continue
            if was_upstreams(run, member) and isinstance(use.node, ast.expr):
                yield ForeignObject(use.node, variable.target, member.holder.target, maker)


class WrappedObject(NamedTuple):
    """A variable had another library's object, and has one of upstream's own now."""

    maker: Target  # of the old
    cls: Target
    fails: bool  # whether the use must raise


def wrapped(site: UseSite) -> WrappedObject | None:
    """Return the change, if `holder.buffer` is indexed or handed on as the tensor that it was."""
    run, node = site.run, site.use.node
    is_made = isinstance(getattr(site.now.node, "value", None), ast.Call)
    if not (is_made and run.old and site.use.kind is UseKind.READ and site.now.is_bound):
        return None
    held = run.new.held_by(site.now)
    if held is None or site.now.target in run.new.release.named:
        return None
    lineage = run.new.lineage(held).order
    bases = upstream_among(lineage, run.new.release)
    others = [base for base in lineage if base not in bases]
    is_plain = all(base and base.target.package in PLAIN_BASES for base in others)
    maker = _foreign_maker(run.old, site.before) if is_plain and site.before else None
    if maker is None or _is_used_as(held, site):
        return None
    user = site.file.scopes.parents.get(node)
    if not isinstance(user, ast.Subscript) or user.value is not node:
        is_handed_on = isinstance(user, ast.keyword) or node in getattr(user, "args", ())
        return WrappedObject(maker, held.target, fails=False) if is_handed_on else None
    method = "__getitem__" if isinstance(user.ctx, ast.Load) else "__setitem__"
    scopes = map(run.new.release.surface.scope_of, bases)
    has_method = any(method in scope.names for scope in scopes)
    return None if has_method else WrappedObject(maker, held.target, fails=True)


def _is_used_as(held: Value, site: UseSite) -> bool:
    """Whether the file reads a member of the new class from that variable, and so knows of it."""
    run, variable = site.run, site.use.reference
    count = len(variable.steps)
    for use in uses_in(site.file):
        if len(use.reference.steps) == count + 1 and use.reference.up_to(count) == variable:
            member = run.new.attribute(held, use.reference.steps[-1])
            if member and member.definition:
                return True
    return False


def _foreign_maker(resolver: Resolver, variable: Value) -> Target | None:
    """Return `other.zeros` for a variable of upstream's that is given `other.zeros(...)`."""
    release, definition = resolver.release, variable.definition
    value = getattr(variable.node, "value", None)
    if not (isinstance(value, ast.Call) and definition and definition.module):
        return None
    maker = release.surface.evaluate(definition.module, value.func)
    if not maker or maker.target.package in (definition.target.package, *_PASS_THROUGH):
        return None
    return maker.target if variable.target not in release.named else None
