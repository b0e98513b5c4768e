"""Code that ty shows to fail in a way that no other rule has explained.

Such a complaint is reported if it rests on a declaration that upstream has changed, and ty does
not make it on the old release too. That second run is the last step, since it is costly.
"""

from __future__ import annotations

import ast
import builtins
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from patchkit.check.classes import relatives
from patchkit.check.rule import PlacedProblem, Problem
from patchkit.check.sites import CheckRun, ComplaintSite
from patchkit.check.types import causes, indirect_calls, meanings, places, uses
from patchkit.check.types.causes import CauseSearch, TracedChange
from patchkit.check.types.checker import MISSING_ATTRIBUTE, Complaint
from patchkit.check.types.places import ComplaintPlace
from patchkit.output.findings import Finding
from patchkit.output.reports import Severity
from patchkit.plugin.files import PluginFile
from patchkit.plugin.guards import is_probed, provides_for
from patchkit.plugin.reachability import Runs
from patchkit.plugin.references import references_of
from patchkit.plugin.uses import is_evaluated
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import dotted

_LONGEST_COMPLAINT = 200  # characters
_IS_UNCONFIRMED = "ty failed on the old release, so this may not be new."


class _Failure(NamedTuple):
    complaint: Complaint
    place: ComplaintPlace
    cause: TracedChange


# It returns the changes that may be behind a complaint, the likeliest first.
_CauseFinder = Callable[[ComplaintSite, Complaint, ComplaintPlace], list[TracedChange]]


def of_types(site: ComplaintSite, findings: Sequence[Finding]) -> Iterator[PlacedProblem]:
    """Yield those of a changed type. `findings` are all that the file has so far."""
    return _confirmed(site, _traced(site, findings, _retypings), "use it as what it is now")


def of_calls(site: ComplaintSite, findings: Sequence[Finding]) -> Iterator[PlacedProblem]:
    """Yield those of a function's changed parameters."""
    return _confirmed(site, _traced(site, findings, indirect_calls.causes), "change the call")


def _confirmed(
    site: ComplaintSite, failures: Iterable[_Failure], remedy: str
) -> Iterator[PlacedProblem]:
    """Yield one for each cause in each function, of those that are new."""
    reported = set()
    for failure in failures:
        cause_here = failure.cause.target, failure.place.surroundings(site.file).scope
        is_new = site.run.is_new(failure.complaint, site.file)
        if cause_here not in reported and is_new is not False:
            reported.add(cause_here)
            problem = _problem(site, failure, remedy)
            if is_new is None:
                message = f"{problem.message} {_IS_UNCONFIRMED}"
                problem = replace(problem, message=message, severity="warning")
            yield PlacedProblem(failure.place.node, problem)


def _traced(
    site: ComplaintSite, findings: Sequence[Finding], find_causes: _CauseFinder
) -> Iterator[_Failure]:
    run, file = site.run, site.file
    lines = {finding.line for finding in findings}
    retyped = {finding.target for finding in findings if finding.code == "changed-type"}
    for complaint in filter(meanings.tells_of_harm, site.complaints):
        place = places.of(complaint, file)
        if place is None or not lines.isdisjoint(place.lines) or _is_judged(place, site):
            continue
        changes = find_causes(site, complaint, place)
        is_an_echo = any(str(cause.target) in retyped for cause in changes)
        is_patched = any(cause.target in run.new.release.named for cause in changes)
        if changes and not (is_an_echo or is_patched) and _goes_unguarded(complaint, place, site):
            if not _may_be_of_an_heir(complaint, changes[0], run):
                yield _Failure(complaint, place, changes[0])


def _retypings(
    site: ComplaintSite, complaint: Complaint, place: ComplaintPlace
) -> list[TracedChange]:
    faulted = _faulted(complaint, place, site.file)
    return CauseSearch(site.run, site.file, complaint).behind(faulted)


def _goes_unguarded(complaint: Complaint, place: ComplaintPlace, site: ComplaintSite) -> bool:
    """Whether the code runs on both releases, and nothing catches what it raises."""
    run, file = site.run, site.file
    around, exception = place.surroundings(file), meanings.raised_by(complaint)
    if around.is_annotation and not is_evaluated(around, file):
        return False
    if exception and provides_for(around.guards, exception):
        return False
    return run.runs(file, around.guards) is not Runs.NEVER and run.ran_before(file, around.guards)


def _is_judged(place: ComplaintPlace, site: ComplaintSite) -> bool:
    """Whether it is an attribute that the code asks for first, or that the model misses too."""
    node = place.node
    if not isinstance(node, ast.Attribute):
        return False
    values = map(site.run.new.reach, references_of(site.file, node))
    is_absent = any(value and value.absence for value in values)
    return is_absent or is_probed(place.surroundings(site.file).guards, node.attr)


def _may_be_of_an_heir(complaint: Complaint, cause: TracedChange, run: CheckRun) -> bool:
    """An annotation may have come to name a base. `missing-member` knows more of that than ty."""
    missing = MISSING_ATTRIBUTE.match(complaint.message)
    holder = uses.instance_of(run, missing["type"]) if missing else None
    if holder is None or cause.target.name in holder.steps:
        return False
    cls = Target(str(holder.root), holder.steps[:-1])
    return run.has_heir(cls) or bool(run.ask(relatives.heirs, cls.package, cls.name))


def _faulted(complaint: Complaint, place: ComplaintPlace, file: PluginFile) -> list[ast.expr]:
    """Return the expressions whose types the complaint is about."""
    node = place.node
    if isinstance(place.statement, ast.ClassDef) and not place.is_in_a_decorator:
        return place.statement.bases
    if isinstance(place.statement, ast.Match):
        return [place.statement.subject]
    if isinstance(node, ast.stmt):  # such as `total += more`
        return [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
    if isinstance(getattr(node, "ctx", None), ast.Store):
        return [node, *causes.source_of(node, file)]
    match complaint.rule, place.faulted_call(complaint):
        case "no-matching-overload", ast.Call(callee, arguments):
            return [*arguments, callee]
        case "invalid-type-arguments", ast.Subscript(cls):
            return [cls]
        case rule, ast.Call(callee) if rule in meanings.OF_A_CALL:
            return [callee]
    return [node]


def _problem(site: ComplaintSite, failure: _Failure, remedy: str) -> Problem:
    complaint, place, (target, change, is_doubtful) = failure
    exception = meanings.raised_by(complaint)
    if complaint.rule in meanings.OF_AN_ARGUMENT and _is_for_a_built_in(complaint, place):
        exception = "TypeError"
    said = textwrap.shorten(complaint.message, _LONGEST_COMPLAINT, placeholder=" ...")
    is_doubtful = is_doubtful or meanings.may_be_idle(complaint, change)
    is_certain = exception is not None and not is_doubtful
    outcome = "fails" if is_certain else "may fail"
    message = (
        f"in {site.run.label(target)}, {target} {change}. "
        f"So this {outcome}: {said[0].lower()}{said[1:]}."
    )
    severity: Severity = "error" if is_certain else "warning"
    raises = (exception,) if exception else ()
    return Problem(target, message, remedy, severity, raises)


def _is_for_a_built_in(complaint: Complaint, place: ComplaintPlace) -> bool:
    """Those do check the types of their arguments."""
    is_of_a_key = complaint.message.startswith("Method")  # as in `len(table[key])`
    call = None if is_of_a_key else place.faulted_call(complaint)
    return isinstance(call, ast.Call) and hasattr(builtins, dotted(call.func) or "")
