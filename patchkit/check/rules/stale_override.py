"""`stale-override`: an override, or a monkeypatch, cannot take the calls that upstream makes."""

from __future__ import annotations

import itertools
from collections.abc import Iterator

from patchkit.check.classes import imported, substitutes
from patchkit.check.classes.building import met_when_built
from patchkit.check.classes.gaps import Gaps
from patchkit.check.classes.incoming import (
    calls_of,
    calls_with,
    fits,
    is_called_by_its_object,
    is_of_an_unknown,
    is_old,
)
from patchkit.check.classes.live_calls import is_made_by_the_plugin_instead, may_reach
from patchkit.check.classes.replacements import (
    StandIn,
    aliased_overrides,
    constructor_at,
    copied_method_at,
    monkeypatch_at,
    override_at,
)
from patchkit.check.rule import PlacedProblem, Problem, Rule
from patchkit.check.searching import own_calls
from patchkit.check.searching.own_calls import CallShape
from patchkit.check.sites import CheckRun, ClassSite, FileSite, MethodSite, UseSite
from patchkit.output.reports import Severity
from patchkit.plugin.definitions import PluginClass, is_abstract, only_raises

_NEVER_FITTED = " It could not take upstream's calls before either."
_NEVER_PASSED = " No call of upstream's was found that would reach it with that."
_CALLED_BY_THE_PLUGIN = " The plugin makes that call itself, perhaps in upstream's stead."
_BUILT_UNSEEN = " See how upstream builds the heirs of that class."
_WRITTEN_SO = " Its base is new, so it was written for this release, and may differ on purpose."
_CALLED_WIDELY = " It only looks like that method, whose calls are too many to read."
_NEVER_RUNS = " It only raises, so it is not meant to be called."


def _at_method(site: MethodSite) -> Iterator[Problem]:
    if stand_in := override_at(site):
        yield from _problems(stand_in, site.run, site.cls)
    elif stand_in := constructor_at(site):
        if reasons := met_when_built(stand_in, site):
            yield _problem(stand_in, site.run, reasons, "")
        elif is_abstract(stand_in.now.definition.node) and (reasons := stand_in.gaps().new):
            if stand_in.before and not site.run.is_built_by_plugin(site.cls):
                yield _problem(stand_in, site.run, reasons, _BUILT_UNSEEN)
    elif stand_in := copied_method_at(site):
        yield from _of_a_copied_class(stand_in, site.run)


def _of_a_copied_class(stand_in: StandIn, run: CheckRun) -> Iterator[Problem]:
    """Such an object meets upstream's code in the classes that the plugin inherits from."""
    gaps = stand_in.gaps()
    for call in calls_of(stand_in, run) or () if gaps.new else ():
        is_inherited = len(call.place.path) == 2 and run.has_heir(call.place.parent)
        if is_inherited and not call.unpacks and (met := gaps.met_by(call)):
            if may_reach(call, run, None) and call.receiver != "self":
                yield _problem(stand_in, run, met, f" {call.place} may call it so.")
                return


def _at_class(site: ClassSite) -> Iterator[Problem]:
    for call, method in imported.unserved_calls(site):
        if method:
            message = (
                f"in {site.run.label(call.place)}, {call.place} calls "
                f"{site.cls.node.name}.{call.name} in a way that it does not take."
            )
            yield Problem(call.place, message, "take the arguments of that call", "warning")


def _at_file(site: FileSite) -> Iterator[PlacedProblem]:
    for node in site.file.scopes.classes:
        cls = PluginClass(site.file, node)
        for alias, stand_in in aliased_overrides(ClassSite(site.run, cls)):
            for problem in _problems(stand_in, site.run, cls):
                yield PlacedProblem(alias, problem)


def _at_use(site: UseSite) -> Iterator[Problem]:
    if stand_in := monkeypatch_at(site):
        yield from _problems(stand_in, site.run, None)
    elif substitute := substitutes.substitute_at(site):
        for stand_in in substitutes.stand_ins(site.run, substitute):
            yield from _problems(stand_in, site.run, substitute.cls)


def _problems(stand_in: StandIn, run: CheckRun, cls: PluginClass | None) -> Iterator[Problem]:
    gaps = stand_in.gaps()
    if run.old is None:
        if gaps.evident:
            yield _problem(stand_in, run, gaps.evident, "")
        return
    if gaps.evident and not stand_in.is_inferred:
        yield _problem(stand_in, run, gaps.evident, _doubt(stand_in, gaps, run, cls))
    elif not gaps.never_fitted and not only_raises(stand_in.function):
        reasons = _met_by_a_call(stand_in, gaps, run, cls) or _now_always_met(
            stand_in, gaps, run, cls
        )
        if reasons:
            yield _problem(stand_in, run, reasons, "")
        elif gaps.fail_every_call and calls_of(stand_in, run) is None:
            yield _problem(stand_in, run, gaps.evident, _CALLED_WIDELY)


def _problem(stand_in: StandIn, run: CheckRun, reasons: dict[str, str], doubt: str) -> Problem:
    target, listed = stand_in.target, "; ".join(reasons.values())
    model = stand_in.now.definition.target if stand_in.has_another_owner else target
    message = f"{stand_in.title} has fallen behind {model} of {run.label(target)}: {listed}."
    # Without a baseline, most such gaps are old and harmless.
    severity: Severity = "error" if run.old and not doubt else "warning"
    return Problem(target, message + doubt, stand_in.remedy(), severity)


def _doubt(stand_in: StandIn, gaps: Gaps, run: CheckRun, cls: PluginClass | None) -> str:
    """Say why gaps that the parameter lists show may do no harm."""
    if only_raises(stand_in.function):
        return _NEVER_RUNS
    if gaps.never_fitted:
        return _NEVER_FITTED
    if cls and stand_in.before is None and _has_a_new_base(run, cls):
        return _WRITTEN_SO
    calls = calls_of(stand_in, run)
    if calls is None:
        return _doubt_by_keywords(stand_in, gaps, run)
    is_called_unseen = not calls or is_called_by_its_object(stand_in, run, cls)
    if is_called_unseen and gaps.fail_every_call:
        return ""
    if not gaps.fail_every_call:  # what upstream wrote before passes no new optional argument
        calls = [call for call in calls if call.may_hide_keywords or not is_old(call, run)]
    is_of_a_module = len(stand_in.target.path) == 1  # who replaces a function expects it to run
    meeting = (
        call
        for call in calls
        if gaps.met_by(call) and (is_of_a_module or may_reach(call, run, cls))
    )
    doubt = _NEVER_PASSED
    for call in meeting:
        if _failed_before(call, stand_in, gaps, run):
            doubt = _NEVER_FITTED
        elif is_made_by_the_plugin_instead(call, stand_in, run):
            doubt = _CALLED_BY_THE_PLUGIN
        else:
            return ""
    return "" if _is_met_under_another_name(stand_in, gaps, run) else doubt


def _has_a_new_base(run: CheckRun, cls: PluginClass) -> bool:
    bases = run.old.inheritance.bases(cls) if run.old else []
    return any(base and base.absence for base in bases)


def _met_by_a_call(
    stand_in: StandIn, gaps: Gaps, run: CheckRun, cls: PluginClass | None
) -> dict[str, str]:
    """Return the gaps that matter only because a call is seen to meet them."""
    calls = calls_of(stand_in, run) if gaps.new else None
    plain = [call for call in calls or () if not call.unpacks and call.receiver != "super()"]
    # A call on another object may be of a namesake, so one that would work outweighs it.
    is_unanimous = all(gaps.met_by(call) for call in plain if call.receiver != "self")
    for call in plain:
        if is_unanimous or call.receiver in ("self", "", own_calls.BY_STRING):
            if (met := gaps.met_by(call)) and may_reach(call, run, cls):
                return met
    return {}


def _now_always_met(
    stand_in: StandIn, gaps: Gaps, run: CheckRun, cls: PluginClass | None
) -> dict[str, str]:
    """Return old gaps that every call now meets, where some call of the baseline's met none."""
    if not gaps.old_optional or stand_in.target.name.startswith("__"):
        return {}

    def calls_by_name(on_the_baseline: bool) -> list[CallShape]:
        """Of a common name, those near a parameter that it lacks."""
        package, name = stand_in.target.package, stand_in.target.name
        calls = run.ask(own_calls.of_name, package, name, old=on_the_baseline)
        if calls is None and not is_called_by_its_object(stand_in, run, cls):
            lacking = max(gaps.old_optional, key=len)
            calls = run.ask(own_calls.of_name, package, name, lacking, old=on_the_baseline)
        return [call for call in calls or () if call.receiver != "super()"]

    calls = [call for call in calls_by_name(False) if fits(call, stand_in)]
    calls = [call for call in calls if not call.only_forwards]
    met = {
        name: why
        for name, why in gaps.old_optional.items()
        if calls and all(gaps.is_passed(name, call) for call in calls)
    }
    if not met or not any(may_reach(call, run, cls) for call in calls):
        return {}

    def has_working_call(on_the_baseline: bool) -> bool:
        return any(
            not call.unpacks and not call.misses(stand_in.parameters) and may_reach(call, run, cls)
            for call in calls_by_name(on_the_baseline)
        )

    return met if has_working_call(True) and not has_working_call(False) else {}


def _doubt_by_keywords(stand_in: StandIn, gaps: Gaps, run: CheckRun) -> str:
    """Where its calls cannot be known by its name, go by those that pass the new keywords."""
    if not gaps.refused_keywords and not gaps.fail_every_call:
        return _NEVER_PASSED  # its `**` takes them
    found = [calls_with(name, stand_in, run) for name in gaps.refused_keywords]
    fitting = [call for call in itertools.chain(*filter(None, found)) if fits(call, stand_in)]
    if not gaps.fail_every_call and None not in found:
        name = stand_in.target.name
        meant = (c for c in fitting if c.name == name or is_of_an_unknown(c, stand_in, run))
        if not any(may_reach(call, run, None) for call in meant):
            return _NEVER_PASSED
    calls = [call for call in fitting if not call.unpacks]
    if calls and all(_failed_before(call, stand_in, gaps, run) for call in calls):
        return _NEVER_FITTED
    calls = [call for call in calls if call.name == stand_in.target.name]
    if calls and all(is_made_by_the_plugin_instead(call, stand_in, run) for call in calls):
        return _CALLED_BY_THE_PLUGIN
    return ""


def _failed_before(call: CallShape, stand_in: StandIn, gaps: Gaps, run: CheckRun) -> bool:
    """Whether a call has a keyword that the stand-in never took, and had it on the baseline too."""
    if gaps.always_refused(call):
        return True
    for name in call.keywords.intersection(gaps.old_optional):
        earlier = calls_with(name, stand_in, run, old=True)
        if any(other.place == call.place and other.name == call.name for other in earlier or ()):
            return True
    return False


def _is_met_under_another_name(stand_in: StandIn, gaps: Gaps, run: CheckRun) -> bool:
    """Whether a new keyword is passed to an object or a variable, which may lead to it."""
    for name in gaps.refused_keywords:
        calls = calls_with(name, stand_in, run)
        if calls is None:
            return True
        for call in calls:
            if fits(call, stand_in) and gaps.met_by(call):
                if is_of_an_unknown(call, stand_in, run) and may_reach(call, run, None):
                    return True
    return False


RULE = Rule(
    "stale-override", at_use=_at_use, at_class=_at_class, at_method=_at_method, at_file=_at_file
)
