"""`missing-initialisation`: upstream sets a new attribute, in a method that the plugin skips."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Sequence

from patchkit.check.classes import constructors
from patchkit.check.classes.assigned import assigned_function
from patchkit.check.classes.inherited import inherited_methods
from patchkit.check.classes.readers import OwnPart, is_behind_a_switch, must_read, readers_of
from patchkit.check.classes.replacements import (
    may_override,
    monkeypatched,
    overridden,
)
from patchkit.check.rule import Problem, Rule
from patchkit.check.searching import members, spotting
from patchkit.check.signatures import upstream_among, upstream_bases
from patchkit.check.sites import CheckRun, MethodSite, UseSite
from patchkit.plugin.definitions import PluginClass, bases_called_by
from patchkit.plugin.resolution import Resolver
from patchkit.plugin.uses import UseKind
from patchkit.plugin.value import Value
from patchkit.surface import parameters
from patchkit.surface.model import Definition, Found, Surface
from patchkit.surface.skimming import never_says
from patchkit.syntax.nodes import Function, decorator_names

_ASSIGNMENT = re.compile(rb"\w+(?::| = )")


def _at_method(site: MethodSite) -> Iterator[Problem]:
    if site.method.name == "__init__":
        return _of_constructor(site)
    if site.method.name == "__post_init__":
        return _of_post_init(site)
    return _of_other_method(site)


def _of_other_method(site: MethodSite) -> Iterator[Problem]:
    """Upstream may set up its objects in any method, such as `_init_executor`."""
    run, cls = site.run, site.cls
    now = overridden(site, run.new) if run.old and may_override(site.method) else None
    if not (run.old and now and _may_set_attributes(now) and cls.replaces(site.method.name)):
        return
    lineage = run.new.lineage(Value(cls))
    bases = upstream_among(lineage.order, run.new.release)
    bases_before = upstream_bases(Value(cls), run.old)
    if new := _newly_set_by(run, now, bases, bases_before):
        names = {name for heir in lineage.own for name in heir.defined_names}
        methods = [method for heir in lineage.own for method in heir.methods]
        own = OwnPart(site.title, names, names, methods)
        yield from _problems(run, now, new, bases, own)
        yield from _read_from_outside(run, now, new, own)


def _may_set_attributes(method: Definition) -> bool:
    return method.node is not None and not never_says(method.node, "self.", then=_ASSIGNMENT)


def _newly_set_by(
    run: CheckRun, method: Definition, bases: Sequence[Definition], before: Sequence[Definition]
) -> set[str]:
    """Return the new attributes that an old method has come to set, and that nothing else sets."""
    if not (run.old and method.node) or _is_absent(method.target.name, before, run.old):
        return set()
    return {
        name
        for name in constructors.attributes_in(method.node, ast.Store)
        if _is_absent(name, before, run.old) and _is_only_set_by(method, name, bases, run.new)
        if not run.spells(name, spotting.assigned_attributes)
    }


def _is_absent(name: str, bases: Sequence[Definition], resolver: Resolver) -> bool:
    found = resolver.inheritance.find(bases, name)
    return isinstance(found, Found) and not found.exists


def _is_only_set_by(
    method: Definition, name: str, bases: Sequence[Definition], resolver: Resolver
) -> bool:
    scopes = [resolver.release.surface.scope_of(base) for base in bases]
    if any(name in scope.names or name in scope.annotations for scope in scopes):
        return False
    members = (live.bindings[-1].node for scope in scopes for live in scope.names.values())
    others = (node for node in members if isinstance(node, Function) and node is not method.node)
    suspects = (other for other in others if not never_says(other, f"self.{name}"))
    return not any(name in constructors.attributes_in(other, ast.Store) for other in suspects)


def _of_constructor(site: MethodSite) -> Iterator[Problem]:
    run, cls = site.run, site.cls
    if run.old is None:
        return
    lineage = run.new.lineage(Value(cls))
    bases = upstream_among(lineage.order, run.new.release)
    bases_before = upstream_bases(Value(cls), run.old)
    own_members = {name for heir in lineage.own for name in heir.defined_names}
    own_methods = [method for heir in lineage.own for method in heir.methods]
    skipped = constructors.skipped_by(cls, site.method, run.new)
    if not skipped or "__dict__" in constructors.attributes_in(site.method, ast.expr_context):
        return
    called = [base for base in bases if base not in skipped]
    # A method that names a further base passes by the skipped ones, as the constructor does.
    further = {base.target.name for base in called}
    extended = {method.name for method in own_methods if bases_called_by(method) - further}
    surface = run.new.release.surface
    provided = own_members.union(*(constructors.set_by(base, surface) for base in called))
    for base in skipped:
        constructor, unset = _constructor_of(base, run), _only_set_by(base, bases, surface)
        stored = {name for name in unset if any(heir.stores(name) for heir in lineage.own)}
        own = OwnPart(site.title, provided | stored, own_members - extended, own_methods)
        yield from _problems(run, constructor, _new_among(unset, run, bases_before), bases, own)
        yield from _read_from_outside(run, constructor, unset, own)


def _of_post_init(site: MethodSite) -> Iterator[Problem]:
    """A dataclass's `__post_init__` hides its base's, which may have come to fill in a field."""
    run = site.run
    now = overridden(site, run.new) if run.old and site.cls.replaces("__post_init__") else None
    if now is None or now.node is None:
        return
    before = overridden(site, run.old)
    filled = constructors.filled_in(now.node) - constructors.filled_in(site.method)
    if before and before.node:
        filled -= constructors.filled_in(before.node)
    if filled:
        names = ", ".join(f"`{name}`" for name in sorted(filled))
        target = now.target
        message = f"{site.title} does not call {target}, which in {run.label(target)} sets {names}."
        # A field has its default even if the branch that would change that is skipped.
        stored = constructors.attributes_in(now.node, ast.Store)
        is_optional = filled <= stored - constructors.always_set(getattr(now.node, "body", []))
        remedy = "call `super().__post_init__()`"
        yield Problem(target, message, remedy, "warning" if is_optional else "error")


def _at_use(site: UseSite) -> Iterator[Problem]:
    yield from _of_assigned_function(site)
    yield from _of_borrowed_method(site)


def _of_borrowed_method(site: UseSite) -> Iterator[Problem]:
    """A method that runs on an object of another class may have come to read more of it."""
    run, method = site.run, site.now.node
    receiver = _borrower(site) if run.old and isinstance(method, Function) else None
    before = site.before.node if receiver and site.before else None
    if not (receiver and method and before):
        return
    read = constructors.attributes_in(method, ast.Load)
    read -= constructors.attributes_in(before, ast.Load) | constructors.filled_in(method)
    lacking = [name for name in sorted(read) if _lacks(site, receiver, name)]
    if lacking:
        target, names = site.now.target, ", ".join(f"`{name}`" for name in lacking)
        message = (
            f"in {run.label(target)}, {target} also reads {names}, "
            f"which {receiver.target.name} does not have."
        )
        must_fail = any(must_read(getattr(method, "body", []), name) for name in lacking)
        yield Problem(target, message, "set that too", "error" if must_fail else "warning")


def _borrower(site: UseSite) -> Value | None:
    """Return the object in `Other.method(self)`, or in a class with `method = Other.method`."""
    run, method, node = site.run, site.now.definition, site.use.node
    if site.now.is_bound or not method or not parameters.has_receiver(method):
        return None
    if not isinstance(method.node, Function) or "classmethod" in decorator_names(method.node):
        return None
    scope, receiver = site.use.around.scope.node, None
    if site.use.kind is UseKind.CALL and isinstance(node, ast.Call) and node.args:
        receiver = run.new.of(site.file, node.args[0])
    elif site.use.kind is UseKind.READ and isinstance(scope, ast.ClassDef):
        if isinstance(site.file.scopes.parents.get(node), ast.Assign):
            receiver = Value(PluginClass(site.file, scope)).instance()
    if not (receiver and receiver.is_instance and isinstance(receiver.what, PluginClass)):
        return None
    bases = upstream_bases(receiver, run.new)
    is_inherited = any(base.target == method.target.parent for base in bases)
    # A mixin's `self` may be an heir of that class all the same.
    return None if is_inherited or run.new.subclasses(receiver.what) else receiver


def _lacks(site: UseSite, receiver: Value, name: str) -> bool:
    """Whether the lender has a member in upstream's source, and nothing gives the borrower one."""
    resolver, lender = site.run.new, site.now.holder
    theirs = resolver.attribute(lender.instance(), name) if lender else None
    own = resolver.attribute(receiver, name)
    if not (theirs and resolver.release.is_upstream(theirs.definition) and own and own.absence):
        return False
    lineage = resolver.lineage(receiver)
    if None in lineage.order or any("__getattr__" in cls.members for cls in lineage.own):
        return False
    return not site.run.spells(name, spotting.assigned_on_others)


def _of_assigned_function(site: UseSite) -> Iterator[Problem]:
    run, method, cls = site.run, site.now.definition, monkeypatched(site)
    function = assigned_function(site) if cls and cls.kind == "class" else None
    if not (cls and method and function and run.old) or constructors.hands_self_on(function):
        return
    before = site.before.holder.definition if site.before and site.before.holder else None
    if before is None:
        return
    bases = upstream_among(run.new.release.surface.lineage(cls), run.new.release)
    bases_before = upstream_among(run.old.release.surface.lineage(before), run.old.release)
    if site.now.target.name == "__init__":
        unset = _only_set_by(cls, bases, run.new.release.surface)
        method, new = _constructor_of(cls, run), _new_among(unset, run, bases_before)
    else:
        new = _newly_set_by(run, method, bases, bases_before)
    if new:
        replaced = run.assigned_members(cls.target)
        provided = constructors.attributes_in(function, ast.Store) | replaced
        own = OwnPart(function.name, provided, replaced, [])
        yield from _problems(run, method, new, bases, own)


def _constructor_of(cls: Definition, run: CheckRun) -> Definition:
    node = constructors.own_constructor(cls, run.new.release.surface)
    return Definition(cls.target.child("__init__"), "function", cls.module, node)


def _new_among(names: set[str], run: CheckRun, before: Sequence[Definition]) -> set[str]:
    """Return the attributes that no constructor of the baseline's classes set."""
    if not (run.old and names and before):
        return set()
    surface = run.old.release.surface
    return names.difference(*(constructors.set_by(base, surface) for base in before))


def _only_set_by(cls: Definition, bases: Sequence[Definition], surface: Surface) -> set[str]:
    """Return what a class's constructor sets, and the body of no class provides."""
    return constructors.set_by(cls, surface).difference(
        *(surface.scope_of(base).names for base in bases)
    )


def _problems(
    run: CheckRun, skipped: Definition, new: set[str], bases: Sequence[Definition], own: OwnPart
) -> Iterator[Problem]:
    """An attribute matters if a method reads it that the plugin's objects inherit."""
    lacking, target = new - own.provided, skipped.target
    if not lacking or "__getattr__" in own.replaced:
        return
    inherited = inherited_methods(bases, own.replaced, run.new.release.surface)
    readers = {name: readers_of(run, name, inherited, own) for name in sorted(lacking)}
    reads = [
        f"`{name}` (read by {'.'.join(methods[0].path)})"
        for name, methods in readers.items()
        if methods
    ]
    if not reads:
        return
    message = (
        f"{own.title} does not call {target}, which in {run.label(target)} also sets "
        f"{', '.join(reads)}."
    )
    # What upstream itself sets only in a branch, it reads only when some feature is on.
    always_set = constructors.always_set(getattr(skipped.node, "body", []))
    must_fail = any(
        must_read(inherited[method].body, name)
        and not is_behind_a_switch(inherited[method], inherited, new)
        for name in always_set.intersection(readers)
        if readers[name] and not run.spells(name, spotting.assigned_on_others)
        for method in readers[name]
    )
    what = "constructor" if target.name == "__init__" else "method"
    remedy = f"set that too, or call upstream's {what}"
    yield Problem(target, message, remedy, "error" if must_fail else "warning")


def _read_from_outside(
    run: CheckRun, skipped: Definition, unset: set[str], own: OwnPart
) -> Iterator[Problem]:
    """An attribute also matters if other code has come to read it from such an object."""
    target, lacking = skipped.target, frozenset(unset - own.provided)
    if not lacking or "__getattr__" in own.replaced:
        return
    readers = run.compare(members.newly_read, target.package, target.parent.name, lacking) or {}
    reads = [
        f"`{name}` (read by {module})"
        for name, module in readers.items()
        if not run.spells(name, spotting.assigned_on_others)
    ]
    if reads:
        message = (
            f"{own.title} does not call {target}, which sets what {run.label(target)} "
            f"has come to read from outside the class: {', '.join(reads)}."
        )
        yield Problem(target, message, "set that too, if your users reach it", "warning")


RULE = Rule("missing-initialisation", at_use=_at_use, at_method=_at_method)
