"""`changed-type`: a parameter, result or variable is another kind of thing, or a class is none."""

from __future__ import annotations

import ast
import itertools
from collections.abc import Iterator
from dataclasses import replace

from patchkit.check.classes import clashes
from patchkit.check.classes.live_calls import is_called_no_more
from patchkit.check.classes.relatives import definition_of
from patchkit.check.classes.replacements import (
    StandIn,
    monkeypatch_at,
    override_at,
)
from patchkit.check.rule import PlacedProblem, Problem, Rule
from patchkit.check.sites import CheckRun, ClassSite, ComplaintSite, FileSite, MethodSite, UseSite
from patchkit.check.types import failures, given, results, uses
from patchkit.check.uses import (
    arguments,
    attributes,
    callbacks,
    choices,
    declarations,
    exceptions,
    forms,
    records,
    returns,
    taken,
    variables,
)
from patchkit.check.uses.absences import became_a_function
from patchkit.check.uses.calls import ComparedCall, compared_call
from patchkit.check.uses.kinds import Retyping, retypings, type_names
from patchkit.check.uses.taken import redeclared
from patchkit.output.reports import Severity
from patchkit.plugin.definitions import PluginClass, is_plain_function, is_property
from patchkit.plugin.expressions import without_subscript
from patchkit.plugin.files import PluginFile
from patchkit.plugin.references import references_of
from patchkit.plugin.resolution import Resolver
from patchkit.plugin.uses import Use, UseKind
from patchkit.surface.parameters import POSITIONAL, Parameter, named, of_kind
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import Function, dotted_end, walk


def _at_use(site: UseSite) -> Iterator[Problem]:
    is_tested = site.use.kind is UseKind.CLASS_TEST and is_plain_function(site.now.node)
    if is_tested and became_a_function(site.run, site.now, site.before):
        target = site.now.target
        message = f"in {site.run.label(target)}, {target} is a function, so this test raises."
        yield Problem(target, message, "test for the class that it returns", raises=("TypeError",))
    yield from declarations.of_comparison(site)
    yield from declarations.of_former_class(site)
    yield from taken.at_use(site)
    yield from forms.at_use(site)
    yield from choices.at_use(site)
    yield from variables.at_use(site)
    if stand_in := monkeypatch_at(site):
        yield from _of_stand_in(stand_in, site.run, site.file)
    yield from _of_wrapped(site)
    yield from _of_rewritten_class(site)
    call = compared_call(site)
    if call is None or call.before is None or call.mismatch or call.shifted_argument():
        return
    yield from callbacks.of_call(site, call)
    yield from _of_retyped_arguments(site, call)


def _of_retyped_arguments(site: UseSite, call: ComparedCall) -> Iterator[Problem]:
    """ty makes an error of this where it knows the argument for one of the old type."""
    assert call.before
    target = call.now.target
    for retyping in retypings(call.before, call.now, site.run):
        argument = call.now.arguments.get(retyping.became.name)
        if argument and retyping.was.name in call.before.given and site.ran_before:
            if not _is_ported(argument, retyping, site, call):
                message = retyping.message(site.run.label(target))
                yield Problem(target, message, call.remedy(), "warning")


def _is_ported(argument: ast.expr, retyping: Retyping, site: UseSite, call: ComparedCall) -> bool:
    """Whether it is named for a parameter that was renamed too, or has the new type."""
    if retyping.was.name != retyping.became.name == dotted_end(argument).lstrip("_"):
        return True
    if call.is_behind_a_helper(site):
        return False  # the argument may stand in another file
    return arguments.has_the_new_type(argument, retyping, site.file, site.run.new)


def _of_wrapped(site: UseSite) -> Iterator[Problem]:
    if (change := attributes.wrapped(site)) and site.ran_before:
        was = f"{change.maker.module}.{change.maker.name}(...)"
        problem = redeclared(site.run, site.now.target, "is", was, change.cls.name)
        yield problem if change.fails else replace(problem, severity="warning")


def _of_rewritten_class(site: UseSite) -> Iterator[Problem]:
    """A name that upstream only passed on from another library is a class of its own now."""
    release, now = site.run.new.release, site.now.definition
    if site.use.kind is not UseKind.CALL or not isinstance(site.now.node, ast.ClassDef):
        return
    before = site.before.definition if release.is_upstream(now) and site.before else None
    if before and before.kind == "external" and site.ran_before:
        bases = filter(None, site.run.new.lineage(site.now).order)
        if not any(base.target.name == before.target.name for base in [*bases][1:]):
            target = site.now.target
            message = (
                f"in {site.run.label(target)}, {target} is upstream's own class, "
                f"and no longer {before.target}."
            )
            remedy = "compare the two, or import the old one from its library"
            yield Problem(target, message, remedy, "warning")


def _at_file(site: FileSite) -> Iterator[PlacedProblem]:
    run = site.run
    yield from _of_read_only(run, attributes.stores_in(run, site.file))
    yield from forms.at_file(site)
    yield from taken.in_chains(site)
    yield from exceptions.at_file(site)
    yield from clashes.of_fields(site)
    yield from records.former_dataclasses(site)
    yield from records.lost_dictionaries(site)
    for node, target, was, maker in attributes.of_another_library(run, site.file):
        problem = redeclared(run, target, "is", was.name, f"{maker.module}.{maker.name}(...)")
        yield PlacedProblem(node, replace(problem, raises=("AttributeError",)))


def _of_read_only(run: CheckRun, stores: list[Use]) -> Iterator[PlacedProblem]:
    for node, target in attributes.read_only(run, stores):
        member = definition_of(target, run.new)
        kind = "a property" if member and is_property(member.node) else "a frozen field"
        message = f"in {run.label(target)}, {target} is {kind} that cannot be set."
        remedy = "see how upstream changes it now"
        yield PlacedProblem(node, Problem(target, message, remedy, raises=("AttributeError",)))


def _at_method(site: MethodSite) -> Iterator[Problem]:
    yield from clashes.of_method(site)
    problems = list(forms.at_method(site))
    if stand_in := override_at(site):
        problems += _of_stand_in(stand_in, site.run, site.cls.file)
        problems += declarations.of_override(site, stand_in)
    for problem in problems:
        is_idle = problem.target and is_called_no_more(site.run, site.cls, problem.target)
        yield replace(problem, severity="warning") if is_idle else problem


def _of_stand_in(stand_in: StandIn, run: CheckRun, file: PluginFile) -> Iterator[Problem]:
    if stand_in.before is None:
        return
    by_name = named(stand_in.parameters)
    retyped = list(retypings(stand_in.before, stand_in.now, run))
    yield from taken.of_arguments(stand_in, run, file, [retyping.was for retyping in retyped])
    for retyping in retyped:
        is_renamed = retyping.became.name != retyping.was.name
        if is_renamed and stand_in.gaps().fail_every_call:
            continue  # that is a `stale-override`
        own = by_name.get(retyping.was.name)
        has_both = is_renamed and retyping.became.name in by_name
        if own and not has_both and type_names(own).isdisjoint(type_names(retyping.became)):
            change = retyping.message(run.label(stand_in.target))
            message = f"{change} {stand_in.title} takes the old."
            is_certain = _depends_on_the_type(stand_in.function, own)
            severity: Severity = "error" if is_certain else "warning"
            yield Problem(stand_in.target, message, stand_in.remedy(), severity)


def _depends_on_the_type(function: Function, parameter: Parameter) -> bool:
    """Whether a function reads a parameter. To hand on one that has no annotation is no reading."""
    nodes = [node for statement in function.body for node in walk(statement)]
    reads = {node for node in nodes if isinstance(node, ast.Name) and node.id == parameter.name}
    for call in (node for node in nodes if isinstance(node, ast.Call) and not parameter.annotation):
        reads.difference_update(call.args, (keyword.value for keyword in call.keywords))
    return bool(reads)


def _at_class(site: ClassSite) -> Iterator[Problem]:
    run = site.run
    for written in site.cls.node.bases:
        references = references_of(site.cls.file, without_subscript(written))
        base = run.new.reach(references[0]) if len(references) == 1 else None
        before = run.old.reach(references[0]) if base and run.old else None
        if base and became_a_function(run, base, before):
            target = base.target
            message = f"in {run.label(target)}, the base class {target} is a function."
            yield Problem(target, message, "inherit from the class that it returns")
        elif base:
            yield from forms.of_union(run, base, before, "inherit from")
    yield from clashes.of_bases(site)
    if run.old and (misplaced := _field_after_a_default(site.cls, run.new)):
        if not _field_after_a_default(site.cls, run.old):
            extended, name = misplaced
            message = (
                f"in {run.label(extended)}, {extended} has a field with a default, "
                f"which `{name}` may not follow without one."
            )
            yield Problem(extended, message, "give it a default, or pass `kw_only=True`")


def _field_after_a_default(cls: PluginClass, resolver: Resolver) -> tuple[Target, str] | None:
    if extended := records.has_fields(cls, resolver) and records.extended_by(cls, resolver):
        base, all_fields = extended
        for earlier, field in itertools.pairwise(of_kind(all_fields, *POSITIONAL)):
            if field.is_required and not earlier.is_required and field.name in cls.members:
                return base.target, field.name
    return None


def _at_complaints(site: ComplaintSite) -> Iterator[PlacedProblem]:
    run = site.run
    for node, target, before, now, fails in results.changed_declarations(
        run, site.file, site.complaints
    ):
        if target not in run.new.release.named:  # or a patch has seen to it
            verb = "returns" if isinstance(node, ast.Call) else "is"
            problem = redeclared(run, target, verb, before, now)
            if node in site.file.derived(returns.unpacked):
                problem = replace(problem, raises=("ValueError",))
            yield PlacedProblem(node, problem if fails else replace(problem, severity="warning"))
    yield from _of_read_only(run, list(uses.refused_stores(run, site.file, site.complaints)))
    yield from taken.of_unfollowed_results(site)
    for node, call, retyping in given.arguments(site):
        message = retyping.message(run.label(call.now.target))
        yield PlacedProblem(node, Problem(call.now.target, message, call.remedy()))
    for node, target, before, now in given.assigned_values(site):
        yield PlacedProblem(node, redeclared(run, target, "is", before, now))


RULE = Rule(
    "changed-type",
    at_use=_at_use,
    at_class=_at_class,
    at_method=_at_method,
    at_file=_at_file,
    at_complaints=_at_complaints,
    at_unexplained=failures.of_types,
)
