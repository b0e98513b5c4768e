"""`bad-call`: a call's arguments no longer bind, or one lands on another parameter."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import replace

from patchkit.check.rule import PlacedProblem, Problem, Rule
from patchkit.check.sites import ComplaintSite, UseSite
from patchkit.check.types import failures
from patchkit.check.uses import counterparts, dumps, lost_keys, unfollowed
from patchkit.check.uses.calls import (
    FAITHFUL_DECORATORS,
    ComparedCall,
    compared_call,
    fits_a_patched_heir,
    fits_an_override,
    is_of_a_saved_original,
)
from patchkit.output.reports import Severity
from patchkit.plugin.expressions import is_nothing, last_name
from patchkit.plugin.guards import exclude_each_other
from patchkit.plugin.uses import uses_in
from patchkit.surface.binding import Mismatch
from patchkit.surface.parameters import named, of_arguments, required_names
from patchkit.syntax.nodes import Function, dotted, short_decorator_names
from patchkit.syntax.text import words_of


def _at_use(site: UseSite) -> Iterator[Problem]:
    call = compared_call(site)
    if call is None:
        return
    target = call.now.target
    for key in () if call.mismatch else lost_keys.reaching(site, call):
        yield _may_be_passed(site, call, key)
    if call.mismatch:
        if _is_a_real_break(call, site) and not _is_the_old_branch(site):
            problem = misfit(site, call, call.mismatch)
            fitted = call.before is not None and not call.before.mismatch()
            # If it fitted, the object may be upstream's, unless the plugin patches those too.
            fits = fits_a_patched_heir if fitted else fits_an_override
            is_doubtful = fits(call.now, site.run) and not is_of_a_saved_original(site)
            yield replace(problem, severity="warning") if is_doubtful else problem
    elif (shift := call.shifted_argument()) and site.ran_before:
        if counterparts.is_as_upstream_writes_it(site):
            return
        was, became = shift
        message = (
            f"in {site.run.label(target)}, the argument that was `{was}` is taken for `{became}`."
        )
        is_doubtful = call.may_be_meant_for(was, became) or _may_be_none(site, call, became)
        severity: Severity = "warning" if is_doubtful else "error"
        yield Problem(target, message, call.remedy(), severity)
    elif (mismatch := dumps.new_mismatch(site, call)) and site.ran_before:
        message = (
            f"with the fields that its `**` has in {site.run.label(target)}, "
            f"this call does not fit: {mismatch.reason}."
        )
        remedy = "add or remove that key"
        yield Problem(target, message + call.origin(), remedy, "warning", ("TypeError",))
    elif (lacking := _never_given(site, call)) and site.ran_before:
        message = (
            f"in {site.run.label(target)}, this call needs `{lacking[0]}`, "
            "which the plugin spells nowhere."
        )
        yield Problem(target, message, call.remedy(), "warning", ("TypeError",))
    elif (omission := counterparts.omitted_arguments(site, call)) and site.ran_before:
        names = ", ".join(f"`{name}`" for name in omission.names)
        message = (
            f"this call leaves out {names}: new in {site.run.label(target)}, "
            f"and passed by {omission.passed_by}."
        )
        yield Problem(target, message, "do likewise, unless the default serves you", "warning")


def _may_be_passed(site: UseSite, call: ComparedCall, key: lost_keys.LostKey) -> Problem:
    target = call.now.target
    where = "this file" if key.path == site.file.path else key.path
    message = (
        f"in {site.run.label(target)}, {target} does not take `{key.name}`. "
        f"It is a key in {where}, and may reach this call's `**`."
    )
    return Problem(target, message, "leave that key out", "warning", ("TypeError",))


def _is_the_old_branch(site: UseSite) -> bool:
    """Whether the other branch of an `if` has a call that fits only now: it tells the releases."""
    for use in uses_in(site.file):
        if use.reference == site.use.reference and exclude_each_other(use.guards, site.use.guards):
            other = compared_call(UseSite(site.run, site.file, use, site.now))
            if other and not other.mismatch and other.before and other.before.mismatch():
                return True
    return False


def _never_given(site: UseSite, call: ComparedCall) -> list[str]:
    """Return the new required parameters that a `**options` of the plugin's own cannot hold."""
    now, scopes = call.now, site.file.scopes
    if call.before is None or not now.unpacks or ast.Starred in map(type, now.node.args):
        return []
    needed = required_names(now.parameters) - named(call.before.parameters).keys() - now.given
    for options in (keyword.value for keyword in now.node.keywords if needed and not keyword.arg):
        bindings = scopes.latest_at.get(options, ()) if isinstance(options, ast.Name) else ()
        if not bindings or not all(map(scopes.assigned_value, bindings)):
            return []  # it may come from upstream
        if dumps.dump_in(options, scopes):
            return []
    return [name for name in sorted(needed) if not site.run.spells(name, words_of)]


def _may_be_none(site: UseSite, call: ComparedCall, parameter: str) -> bool:
    """Whether the last argument is a parameter that is None by default, as the one it fills is."""
    now, function = call.now, site.use.around.scope.node
    if now.filled_by_position[-1] != parameter or not isinstance(function, Function):
        return False
    own = named(of_arguments(function.args)).get(dotted(now.node.args[-1]) or "")
    return own is not None and all(
        is_nothing(one.default) for one in (own, named(now.parameters)[parameter])
    )


def misfit(site: UseSite, call: ComparedCall, mismatch: Mismatch) -> Problem:
    """Return the problem of a call whose arguments do not bind."""
    target = call.now.target
    message = f"this call does not fit {site.run.label(target)}: {mismatch.reason}."
    return Problem(target, message + call.origin(), call.remedy(), raises=("TypeError",))


def _is_a_real_break(call: ComparedCall, site: UseSite) -> bool:
    """Whether a mismatch is new, and not owed to a decorator or to a subclass that is not seen."""
    if call.before and not call.before.mismatch():
        return True
    if last_name(call.now.node.func) == "__init__" and call.now.definition.kind == "class":
        if not call.now.parameters:
            return False  # an heir may put another base after this one
    holder = call.now.callee.holder
    if (
        holder
        and holder.is_super
        and site.before
        and site.before.function
        and not site.now.function
    ):
        return True  # it reached a later base of the plugin's, which upstream's method now hides
    function = call.now.definition.node
    if isinstance(function, Function) and short_decorator_names(function) - FAITHFUL_DECORATORS:
        return False
    if call.before is None and call.now.callee.is_guessed:
        return False
    is_bare = not call.now.node.args and not call.now.node.keywords
    was_a_class = site.before is not None and isinstance(site.before.node, ast.ClassDef)
    if call.before is None and (is_bare or was_a_class) and call.now.definition.kind == "class":
        return True  # the constructor was another library's, and there is one of upstream's now
    return not site.ran_before


def _at_complaints(site: ComplaintSite) -> Iterator[PlacedProblem]:
    judged = set()
    for call in unfollowed.calls(site):
        method = call.successor()
        if (mismatch := call.mismatch(method)) and all(map(call.mismatch, call.now)):
            target = method.target
            message = (
                f"this call fits no `{target.name}` of {site.run.label(target)}: {mismatch.reason}."
            )
            # Another library's class may well have the name too.
            is_certain = unfollowed.names_upstream(site.file, target.package)
            severity: Severity = "error" if is_certain else "warning"
            problem = Problem(target, message, "change the call", severity, ("TypeError",))
            judged.add(call.node)
            yield PlacedProblem(call.node, problem)
    for node, decline in unfollowed.declined_calls(site):
        if not decline.is_dropped and node not in judged:
            target = decline.target
            message = (
                f"in {site.run.label(target)}, this call fits {decline.now} of the methods named "
                f"`{target.name}`, where it fitted {decline.before}."
            )
            problem = Problem(target, message, "change the call", "warning", ("TypeError",))
            yield PlacedProblem(node, problem)


RULE = Rule(
    "bad-call", at_use=_at_use, at_complaints=_at_complaints, at_unexplained=failures.of_calls
)
