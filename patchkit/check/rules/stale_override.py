"""`stale-override`: an override, or a monkeypatch, cannot take the calls that upstream makes."""

from __future__ import annotations

import ast
import itertools
from collections.abc import Iterator

from patchkit.check import own_calls, text_search
from patchkit.check.own_calls import CallShape
from patchkit.check.replacements import StandIn, constructor_at, monkeypatch_at, override_at
from patchkit.check.rule import Problem, Rule
from patchkit.check.sites import CheckRun, MethodSite, UseSite
from patchkit.plugin.definitions import PluginClass
from patchkit.plugin.value import Value
from patchkit.surface import binding
from patchkit.surface.overrides import gaps
from patchkit.surface.parameters import named, positional_names
from patchkit.surface.targets import Target

_NEVER_FITTED = " It could not take upstream's calls before either."
_NEVER_PASSED = " No call of upstream's was found that would pass it that."


def _at_method(site: MethodSite) -> Iterator[Problem]:
    if stand_in := override_at(site):
        yield from _problems(stand_in, site.run, site.cls)
    elif (stand_in := constructor_at(site)) and _is_built_by_upstream(stand_in, site):
        yield _problem(stand_in, site.run, "")


def _at_use(site: UseSite) -> Iterator[Problem]:
    if stand_in := monkeypatch_at(site):
        yield from _problems(stand_in, site.run, None)


def _new_gaps(stand_in: StandIn) -> dict[str, str]:
    known = gaps(stand_in.parameters, stand_in.before.parameters) if stand_in.before else {}
    current = gaps(stand_in.parameters, stand_in.now.parameters)
    return {name: reason for name, reason in current.items() if name not in known}


def _problems(stand_in: StandIn, run: CheckRun, cls: PluginClass | None) -> Iterator[Problem]:
    if not _new_gaps(stand_in):
        return
    doubt = ""
    if stand_in.before and _never_fitted(stand_in):
        doubt = _NEVER_FITTED
    elif run.old and not _may_be_passed(stand_in, run, cls):
        doubt = _NEVER_PASSED
    yield _problem(stand_in, run, doubt)


def _problem(stand_in: StandIn, run: CheckRun, doubt: str) -> Problem:
    target, reasons = stand_in.target, "; ".join(_new_gaps(stand_in).values())
    message = f"{stand_in.title} has fallen behind {target} of {run.label(target)}: {reasons}."
    # Without a baseline, most such gaps are old and harmless.
    is_error = run.old is not None and not doubt
    return Problem(target, message + doubt, stand_in.remedy(), "error" if is_error else "warning")


def _never_fitted(stand_in: StandIn) -> bool:
    """Whether it demands more arguments than the old function took, so only the plugin calls it."""
    assert stand_in.before
    theirs = stand_in.before.parameters
    required = [parameter for parameter in stand_in.parameters if parameter.is_required]
    return len(named(theirs)) == len(theirs) < len(required)


def _may_be_passed(stand_in: StandIn, run: CheckRun, cls: PluginClass | None) -> bool:
    """Whether a call may meet the gaps. Any call does, unless they are all optional parameters."""
    theirs, lacking = named(stand_in.now.parameters), _new_gaps(stand_in).keys()
    if any(name in named(stand_in.parameters) or theirs[name].is_required for name in lacking):
        return True
    target = stand_in.target
    calls = run.ask(own_calls.of_name, target.package, target.name)
    if calls is None or target.name.startswith("__"):  # Python itself makes those calls
        return True
    places = positional_names(stand_in.now.parameters)
    for call in (call for call in calls if cls is None or _may_reach(call, run, cls)):
        if call.unpacks or lacking & {*call.keywords, *places[: call.positional]}:
            return True
    # A method may be called through another name, as a module's `forward` is by its `__call__`.
    by_keyword = [run.ask(own_calls.with_keyword, target.package, name) for name in lacking]
    return any(
        calls is None or any(_may_be_indirect(call, stand_in) for call in calls)
        for calls in by_keyword
    )


def _may_reach(call: CallShape, run: CheckRun, cls: PluginClass) -> bool:
    """A call on `self` does so only from a method that the plugin's class inherits."""
    if call.receiver == "super()":
        return False
    if call.receiver != "self" or len(call.around) < 2:
        return True
    holder, method = call.around[:2]
    lineage = run.new.lineage(Value(cls))
    if None not in lineage.order and all(
        base.target.name != holder for base in lineage.order if base
    ):
        return False
    overrides = [own for heir in lineage.own for own in heir.methods if own.name == method]
    return all(map(_calls_its_base, overrides))


def _calls_its_base(method: ast.FunctionDef | ast.AsyncFunctionDef) -> bool:
    return any(getattr(node, "attr", "") == method.name for node in ast.walk(method))


def _may_be_indirect(call: CallShape, stand_in: StandIn) -> bool:
    taken = stand_in.now.parameters
    fits = not binding.mismatch(taken, call.positional, call.keywords, more=call.unpacks)
    return fits and call.name != stand_in.target.name


def _is_built_by_upstream(stand_in: StandIn, site: MethodSite) -> bool:
    """Whether upstream passes a new parameter to a class that it is handed, and does not name.

    That concerns only a constructor which took all that its base's did.
    """
    if stand_in.before is None or gaps(stand_in.parameters, stand_in.before.parameters):
        return False
    for name in _new_gaps(stand_in):
        for call in site.run.ask(own_calls.with_keyword, stand_in.target.package, name) or ():
            if _may_be_indirect(call, stand_in) and _may_be_the_plugins(
                call, stand_in.target, site
            ):
                return True
    return False


def _may_be_the_plugins(call: CallShape, constructor: Target, site: MethodSite) -> bool:
    """Whether the callee is a variable, or a name to which the plugin assigns this class."""
    run = site.run
    if not run.ask(text_search.defines, constructor.package, call.name):
        return True
    assignments = itertools.chain(*run.assigned_slots(call.name).values())
    values = (run.new.of(file, use.assigned) for file, use in assignments if use.assigned)
    return any(value and value.what == site.cls for value in values)


RULE = Rule("stale-override", at_use=_at_use, at_method=_at_method)
