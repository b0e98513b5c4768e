"""`dead-monkeypatch`: an assignment to a name that upstream does not have, and so never reads."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from patchkit.check.classes.assigned import assigned_function
from patchkit.check.classes.relatives import definition_of
from patchkit.check.classes.replacements import monkeypatched
from patchkit.check.rule import PlacedProblem, Problem, Rule
from patchkit.check.searching import text_search
from patchkit.check.sites import FileSite, UseSite
from patchkit.check.uses import attributes
from patchkit.check.uses.absences import became_a_function, is_certainly_absent
from patchkit.output.reports import Severity
from patchkit.plugin.files import PluginFile
from patchkit.plugin.guards import Condition, denied_name, facts_of, is_probed
from patchkit.plugin.uses import Use, UseKind, uses_in
from patchkit.surface.model import Definition
from patchkit.syntax.nodes import dotted, string_value


def _at_use(site: UseSite) -> Iterator[Problem]:
    if site.use.kind is not UseKind.ASSIGNMENT:
        return
    target = site.now.target
    if _is_on_a_former_class(site):
        message = (
            f"in {site.run.label(target)}, {target.parent} is a function, "
            "so nothing calls what is assigned to it."
        )
        yield Problem(target, message, "patch the class that it returns")
        return
    holder = monkeypatched(site) if site.now.absence else None
    # Python calls a special method that is added later, but a generated constructor does not.
    is_called_anyway = target.name.startswith("__") and target.name != "__post_init__"
    if holder and not is_called_anyway and (severity := _severity(site, holder)):
        label = site.run.label(target)
        message = f"{label} has no {target}, so this assignment changes nothing that upstream uses."
        yield Problem(target, message, severity=severity)


def _is_on_a_former_class(site: UseSite) -> bool:
    """A function has `__init__` too, so such a name is never missed."""
    holder = site.now.holder
    if not site.run.old or not site.now.target.name.startswith("__") or not monkeypatched(site):
        return False
    before = site.before
    return bool(holder and before and became_a_function(site.run, holder, before.holder))


def _severity(site: UseSite, holder: Definition) -> Severity | None:
    """Return how bad the assignment is, or None if the plugin means to add a name of its own."""
    before = site.before
    was_on_a_class = before and before.holder and isinstance(before.holder.node, ast.ClassDef)
    if holder.kind == "function" and not was_on_a_class:
        return None  # a mark on a function, for some tool to read
    if site.run.old:
        if site.now.target.name in (denied_name(*fact) for fact in facts_of(site.use.guards)):
            return None  # it is supplied where it is missing
        if not (before and before.absence):
            return "warning" if _is_provided_for(site) else "error"
        if holder.kind != "module" or site.ran_before:
            return None
        # It is written for this release. A name that upstream defines nowhere is the plugin's own.
        target = site.now.target
        return "error" if site.run.ask(text_search.defines, target.package, target.name) else None
    if holder.kind == "module":
        return "error"
    return "warning" if is_certainly_absent(site.run, site.now) else None


def _is_provided_for(site: UseSite) -> bool:
    """Whether the plugin shows that it knows of the loss, or has its own use for the name."""
    lost = site.use.reference
    if not site.now.target.parent.path and _puts_it_back(site):
        return True
    if any(dotted(call.func) == f"self.{lost.steps[-1]}" for call in site.file.scopes.calls):
        return True
    return _patches_a_new_name(site)


def _patches_a_new_name(site: UseSite) -> bool:
    """Whether the file also patches a name that the holder has gained."""
    run, lost = site.run, site.use.reference
    for other in uses_in(site.file):
        if other.kind is UseKind.ASSIGNMENT and other.reference.up_to(-1) == lost.up_to(-1):
            now = run.new.reach(other.reference)
            if now and now.is_evident and not definition_of(now.target, run.old):
                return True
    return False


def _puts_it_back(site: UseSite) -> bool:
    """Whether it is assigned only where it is missing, most likely for another library's sake."""
    probes = (
        call for call in site.file.scopes.calls if dotted(call.func) in ("getattr", "hasattr")
    )
    asked = {string_value(name) for call in probes for name in call.args[1:2]}
    if site.now.target.name in asked:
        return True
    value = site.run.new.of(site.file, site.use.assigned) if site.use.assigned else None
    is_own_code = assigned_function(site) or (value and value.is_own)
    return not is_own_code and not site.ran_before


def _at_file(site: FileSite) -> Iterator[PlacedProblem]:
    """A patch that stands under `hasattr` raises nothing once its name is gone. It is skipped."""
    run, file = site.run, site.file
    for use in attributes.stores_in(run, file):
        probe = _lone_probe(use, file) if use.kind is UseKind.ASSIGNMENT else None
        now = run.new.reach(use.reference) if probe else None
        if not (probe and now and now.absence):
            continue
        patch = UseSite(run, file, use, now)
        was_there = monkeypatched(patch) and patch.before and patch.before.is_evident
        if was_there and patch.ran_before and not _patches_a_new_name(patch):
            message = f"{run.label(now.target)} has no {now.target}, so this test skips its patch."
            yield PlacedProblem(probe, Problem(now.target, message, severity="warning"))


def _lone_probe(assignment: Use, file: PluginFile) -> ast.expr | None:
    """Return the test for the assigned name, if the plugin does nothing else where that fails."""
    for guard in assignment.guards:
        if isinstance(guard, Condition) and is_probed((guard,), assignment.reference.steps[-1]):
            statement = file.scopes.statement(guard.test)
            if isinstance(statement, ast.If) and not guard.else_raises:
                otherwise = statement.orelse if guard.holds else statement.body
                return guard.test if all(map(_gives_up, otherwise)) else None
    return None


def _gives_up(statement: ast.stmt) -> bool:
    is_bare_return = isinstance(statement, ast.Return) and not isinstance(statement.value, ast.Call)
    return is_bare_return or isinstance(statement, ast.Pass | ast.Continue)


RULE = Rule("dead-monkeypatch", at_use=_at_use, at_file=_at_file, target_vanished=True)
