"""`missing-initialisation`: upstream's `__init__` sets something new, and the plugin skips it."""

from __future__ import annotations

import ast
from collections.abc import Collection, Iterator, Sequence

from patchkit.check import constructors
from patchkit.check.replacements import assigned_function, monkeypatched
from patchkit.check.rule import Problem, Rule
from patchkit.check.signatures import upstream_among
from patchkit.check.sites import CheckRun, MethodSite, UseSite
from patchkit.plugin.value import Value
from patchkit.surface.model import Definition, Surface
from patchkit.surface.skimming import never_says
from patchkit.syntax.nodes import Function, blocks_of


def _at_method(site: MethodSite) -> Iterator[Problem]:
    run, cls = site.run, site.cls
    if site.method.name != "__init__" or run.old is None:
        return
    lineage = run.new.lineage(Value(cls))
    bases = upstream_among(lineage.order, run.new.release)
    bases_before = upstream_among(run.old.lineage(Value(cls)).order, run.old.release)
    own_members = {name for heir in lineage.own for name in heir.defined_names}
    skipped = constructors.skipped_by(cls, site.method, run.new)
    called = [base for base in bases if base not in skipped] if skipped else []
    provided = own_members.union(*(_set_by(base, run.new.release.surface) for base in called))
    for base in skipped:
        new = _newly_set(run, base, bases, bases_before) - provided
        lacking = {name for name in new if not any(heir.stores(name) for heir in lineage.own)}
        yield from _problems(run, site.title, base, lacking, bases, own_members)


def _at_use(site: UseSite) -> Iterator[Problem]:
    run = site.run
    cls = monkeypatched(site) if site.now.target.name == "__init__" else None
    function = assigned_function(site) if cls and cls.kind == "class" else None
    if not (cls and function and run.old) or constructors.hands_self_on(function):
        return
    before = site.before.holder.definition if site.before and site.before.holder else None
    if before is None:
        return
    bases = upstream_among(run.new.release.surface.lineage(cls), run.new.release)
    bases_before = upstream_among(run.old.release.surface.lineage(before), run.old.release)
    replaced = run.assigned_members(cls.target)
    own = constructors.attributes_in(function, ast.Store) | replaced
    lacking = _newly_set(run, cls, bases, bases_before) - own
    yield from _problems(run, function.name, cls, lacking, bases, replaced)


def _newly_set(
    run: CheckRun, cls: Definition, bases: Sequence[Definition], before: Sequence[Definition]
) -> set[str]:
    """Return what only a class's constructor provides, and no constructor of the baseline did."""
    assert run.old
    surface = run.new.release.surface
    names = _set_by(cls, surface) if before else set()
    for base in before if names else ():
        names -= _set_by(base, run.old.release.surface)
    return {name for name in names if not any(name in surface.scope_of(b).names for b in bases)}


def _set_by(cls: Definition, surface: Surface) -> set[str]:
    constructor = constructors.own_constructor(cls, surface)
    return constructors.attributes_in(constructor, ast.Store) if constructor else set()


def _problems(
    run: CheckRun,
    title: str,
    cls: Definition,
    lacking: set[str],
    bases: Sequence[Definition],
    overridden: Collection[str],
) -> Iterator[Problem]:
    """An attribute matters if a method reads it that the plugin's objects inherit."""
    inherited = _inherited_methods(bases, overridden, run.new.release.surface) if lacking else {}
    readers = {name: _readers(name, inherited) for name in sorted(lacking)}
    reads = [f"`{name}` (read by {methods[0]})" for name, methods in readers.items() if methods]
    if not reads or "__getattr__" in overridden:
        return
    target = cls.target.child("__init__")
    message = (
        f"{title} does not call {target}, which in {run.label(target)} also sets "
        f"{', '.join(reads)}."
    )
    must_fail = any(
        _must_read(inherited[method], name) for name in readers for method in readers[name]
    )
    remedy = "set that too, or call upstream's constructor"
    yield Problem(target, message, remedy, "error" if must_fail else "warning")


def _inherited_methods(
    bases: Sequence[Definition], overridden: Collection[str], surface: Surface
) -> dict[str, Function]:
    """Return them by `Class.method`."""
    methods = {}
    hidden = {"__init__", *overridden}
    for base in bases:
        for member, live in surface.scope_of(base).names.items():
            method = live.bindings[-1].node
            if member not in hidden and isinstance(method, Function):
                methods[f"{base.target.name}.{member}"] = method
            hidden.add(member)
    return methods


def _readers(name: str, methods: dict[str, Function]) -> list[str]:
    """A private method counts only if another of these uses it."""
    readers = [title for title, method in methods.items() if _needs(method, name)]
    return [
        title
        for title in readers
        if not _is_private(methods[title].name)
        or any(_needs(other, methods[title].name) for other in methods.values())
    ]


def _is_private(name: str) -> bool:
    return name.startswith("_") and not name.endswith("__")


def _needs(method: Function, name: str) -> bool:
    if never_says(method, f".{name}") or name not in constructors.attributes_in(method, ast.Load):
        return False
    return name not in constructors.attributes_in(method, ast.Store)


def _must_read(method: Function, name: str) -> bool:
    """Whether the read stands in no branch. One that does may be for a feature that is off."""
    for statement in method.body:
        header = getattr(statement, "test", None) or getattr(statement, "iter", None)
        always_run = header if blocks_of(statement) else statement
        if isinstance(always_run, ast.BoolOp):
            always_run = always_run.values[0]
        if always_run and name in constructors.attributes_in(always_run, ast.Load):
            return True
    return False


RULE = Rule("missing-initialisation", at_use=_at_use, at_method=_at_method)
