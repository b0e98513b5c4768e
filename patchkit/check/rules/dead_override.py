"""`dead-override`: upstream dropped the method that the plugin overrides, or it runs no more."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from patchkit.check.classes import extensions
from patchkit.check.classes.live_calls import is_called_no_more
from patchkit.check.classes.replacements import may_override, overridden, patched_module
from patchkit.check.rule import Problem, Rule
from patchkit.check.signatures import upstream_among
from patchkit.check.sites import ClassSite, MethodSite
from patchkit.check.uses.absences import has_its_successor, has_lost_a_base
from patchkit.output.reports import Severity
from patchkit.plugin.definitions import calls_its_base, is_abstract, only_raises
from patchkit.plugin.value import Value
from patchkit.surface.model import Definition, Found
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import Function, is_accessor, without_docstring


def _at_method(site: MethodSite) -> Iterator[Problem]:
    yield from _of_override(site)
    for member in extensions.clashes(site):
        message = (
            f"in {site.run.label(member)}, {member.parent} has its own `{member.name}`. "
            f"If {site.cls.node.name} is mixed into that class, the two clash."
        )
        yield Problem(member, message, "rename the method", "warning")


def _of_override(site: MethodSite) -> Iterator[Problem]:
    run, name = site.run, site.method.name
    before = overridden(site, run.old) if name != "__init__" else None
    if before is None or run.old is None:
        return
    if not may_override(site.method):  # Python calls it, unless it was a part of the interface
        if is_accessor(site.method) or not is_abstract(before.node) or overridden(site, run.new):
            return
    target, label = before.target, run.label(before.target)
    if overridden(site, run.new) is None:
        if _is_really_dropped(site, target):
            yield _of_a_dropped_method(site, target)
    elif name != "__call__" and not run.mentions(run.new.release, target.package, name):
        if run.mentions(run.old.release, target.package, name):
            message = (
                f"{label} still defines `{name}`, but calls it nowhere, "
                f"so {site.title} does not run."
            )
            yield Problem(target, message, "see what its old callers call now", "warning")


def _of_a_dropped_method(site: MethodSite, old_method: Target) -> Problem:
    run = site.run
    lead = f"{site.title} overrides nothing in {run.label(old_method)}"
    if run.mentions(run.new.release, old_method.package, old_method.name):
        message = f"{lead}. Upstream still uses the name, perhaps for an optional hook."
        return Problem(old_method, message, severity="warning")
    severity: Severity = "error" if _is_missed(site, old_method) else "warning"
    return Problem(old_method, f"{lead}, so upstream never calls it.", severity=severity)


def _is_missed(site: MethodSite, old_method: Target) -> bool:
    """Whether something that the override did for upstream has silently stopped."""
    run, name = site.run, site.method.name
    if only_raises(site.method) or is_called_no_more(run, site.cls, old_method, old=True):
        return False
    successor = run.successor(old_method)
    if successor is None:
        return True
    if successor.target or successor.candidates:
        return not has_its_successor(run, site.cls, old_method)
    return not (_only_answers(site.method) or run.is_used_by_plugin(name))


def _only_answers(method: Function) -> bool:
    """Whether it gives a plain value and does nothing, so matters only as long as it is asked."""
    match without_docstring(method.body):
        case [ast.Return() as answer]:
            return not any(isinstance(node, ast.Call) for node in ast.walk(answer))
    return False


def _is_really_dropped(site: MethodSite, old_method: Target) -> bool:
    """Whether the class still has its bases, and no patch leads the method to a new name."""
    release = site.run.new.release
    order = site.run.new.lineage(Value(site.cls)).order
    has_upstreams = upstream_among(order, release) or patched_module(site.cls, site.run.new)
    if has_lost_a_base(site.run, site.cls) or not has_upstreams:
        return False
    spellings = [cls.target.child(site.method.name) for cls in order if cls]
    return not any(map(release.repaired, [*spellings, old_method]))


def _at_class(site: ClassSite) -> Iterator[Problem]:
    """A base of upstream's may gain a method that hides one of a later base of the plugin's."""
    run, cls = site.run, site.cls
    if run.old is None or len(cls.node.bases) < 2:
        return
    now, before = run.new.lineage(Value(cls)), run.old.lineage(Value(cls))
    for mixin in now.own[1:]:
        for name in dict.fromkeys(method.name for method in mixin.methods):
            found = run.new.inheritance.find(now.order, name)
            hiding = found.definition if isinstance(found, Found) else None
            if hiding and run.old.inheritance.find(before.order, name) == mixin:
                if not _hands_on(hiding):
                    message = (
                        f"in {run.label(hiding.target)}, {hiding.target} hides "
                        f"{mixin.node.name}.{name}, so that does not run for {cls.node.name}."
                    )
                    remedy = "put the plugin's base first"
                    yield Problem(hiding.target, message, remedy, "warning")


def _hands_on(method: Definition) -> bool:
    return isinstance(method.node, Function) and calls_its_base(method.node)


RULE = Rule("dead-override", at_class=_at_class, at_method=_at_method, target_vanished=True)
