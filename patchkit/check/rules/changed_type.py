"""`changed-type`: a parameter, result or variable is another kind of thing, or a class is none."""

from __future__ import annotations

import ast
import itertools
from collections.abc import Iterator
from dataclasses import replace

from patchkit.check.classes.live_calls import is_called_no_more
from patchkit.check.classes.replacements import (
    StandIn,
    monkeypatch_at,
    override_at,
)
from patchkit.check.rule import PlacedProblem, Problem, Rule
from patchkit.check.sites import CheckRun, ClassSite, ComplaintSite, FileSite, MethodSite, UseSite
from patchkit.check.types import given, results, uses
from patchkit.check.uses import attributes, declarations, demands, returns, unfollowed
from patchkit.check.uses.absences import became_a_function
from patchkit.check.uses.calls import (
    FAITHFUL_DECORATORS,
    compared_call,
    extended_dataclass,
    generates_constructor,
)
from patchkit.check.uses.demands import Annotated, Harm
from patchkit.check.uses.kinds import Retyping, retypings, type_names
from patchkit.output.reports import Severity
from patchkit.plugin.definitions import PluginClass, is_plain_function, is_property
from patchkit.plugin.expressions import without_subscript
from patchkit.plugin.references import likely_references
from patchkit.plugin.resolution import Resolver
from patchkit.plugin.uses import Use, UseKind
from patchkit.plugin.value import Value
from patchkit.surface.parameters import POSITIONAL, named, of_kind, positional_names
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import Function, dotted_end, short_decorator_names, walk


def _at_use(site: UseSite) -> Iterator[Problem]:
    is_tested = site.use.kind is UseKind.CLASS_TEST and is_plain_function(site.now.node)
    if is_tested and became_a_function(site.run, site.now, site.before):
        target = site.now.target
        message = f"in {site.run.label(target)}, {target} is a function, so this test raises."
        yield Problem(target, message, "test for the class that it returns", raises=("TypeError",))
    yield from declarations.of_comparison(site)
    yield from declarations.of_former_class(site)
    yield from _of_unmet_need(site)
    if stand_in := monkeypatch_at(site):
        yield from _of_stand_in(stand_in, site.run)
    yield from _of_lost_result(site)
    yield from _of_unpacked_result(site)
    yield from _of_regrouped_result(site)
    yield from _of_other_form(site)
    yield from _of_wrapped(site)
    yield from _of_rewritten_class(site)
    call = compared_call(site)
    if call is None or call.before is None or call.mismatch or call.shifted_argument():
        return
    by_position = positional_names(call.before.parameters)[: call.now.positional_count]
    target = call.now.target
    for retyping in retypings(call.before, call.now, site.run):
        is_given = retyping.was.name in by_position + call.now.keywords
        if is_given and not _has_the_new_name(call.now.node, retyping) and site.ran_before:
            yield Problem(
                target, retyping.message(site.run.label(target)), call.remedy(), "warning"
            )


def _has_the_new_name(call: ast.Call, retyping: Retyping) -> bool:
    """Whether an argument is named for a parameter that was renamed as its type changed."""
    name = retyping.became.name
    return name != retyping.was.name and name in map(dotted_end, call.args)


def _of_unmet_need(site: UseSite) -> Iterator[Problem]:
    """A result, a field or a property has another type, which does not serve the code here."""
    run, node, now = site.run, site.use.node, site.now.definition
    new = _annotation_at(site.use, site.now) if run.new.release.is_upstream(now) else None
    if not (new and now and run.old and isinstance(node, ast.expr) and site.before):
        return
    old, before = _annotation_at(site.use, site.before), site.before.definition
    if not (old and before) or site.now.target in run.new.release.named:
        return
    was, became = Annotated(old, before, run.old.release), Annotated(new, now, run.new.release)
    if (harm := demands.harm_to(node, site.file, was, became)) and site.ran_before:
        verb = "returns" if site.use.kind is UseKind.CALL else "is"
        problem = _redeclared(run, site.now.target, verb, ast.unparse(old), ast.unparse(new))
        yield problem if harm is Harm.CERTAIN else replace(problem, severity="warning")


def _annotation_at(use: Use, value: Value) -> ast.expr | None:
    """Return the declared type of what a call or a read gives."""
    if value.is_instance:
        return None
    if use.kind is UseKind.READ and isinstance(use.node, ast.Attribute):
        return getattr(value.node, "returns" if is_property(value.node) else "annotation", None)
    is_called = use.kind is UseKind.CALL and _form(value.node).endswith("function")
    return getattr(value.node, "returns", None) if is_called else None


def _of_lost_result(site: UseSite) -> Iterator[Problem]:
    """A type checker lets `if f():` pass, though `f` now returns nothing."""
    call, new = site.use.node, getattr(site.now.node, "returns", None)
    if site.use.kind is not UseKind.CALL or not returns.is_nothing(new):
        return
    old = getattr(site.before.node, "returns", None) if site.before else None
    if old and isinstance(call, ast.Call) and not returns.is_nothing(old):
        target = site.now.target
        if returns.fails(call, site.file, new) and target not in site.run.new.release.named:
            yield _redeclared(site.run, target, "returns", ast.unparse(old), "None")


def _of_unpacked_result(site: UseSite) -> Iterator[Problem]:
    """The model may know a callee that the type checker does not."""
    run, call, target = site.run, site.use.node, site.now.target
    if site.use.kind is not UseKind.CALL or call not in site.file.derived(returns.unpacked):
        return
    new = returns.with_fields(run, target, getattr(site.now.node, "returns", None))
    if not (new and isinstance(call, ast.Call) and returns.fails(call, site.file, new)):
        return
    before = site.before.node if site.before and not returns.is_nothing(new) else None
    old = returns.with_fields(run, target, getattr(before, "returns", None), old=True)
    if old and not returns.fails(call, site.file, old) and target not in run.new.release.named:
        yield _redeclared(run, target, "returns", ast.unparse(old), ast.unparse(new))


def _of_regrouped_result(site: UseSite) -> Iterator[Problem]:
    """A pair in the place of one value raises nothing at the call, and often nothing later."""
    run, call, target = site.run, site.use.node, site.now.target
    new = getattr(site.now.node, "returns", None) if site.use.kind is UseKind.CALL else None
    old = getattr(site.before.node, "returns", None) if new and site.before else None
    if not (old and new and isinstance(call, ast.Call)) or ast.dump(old) == ast.dump(new):
        return
    was = returns.with_fields(run, target, old, old=True) or old
    became = returns.with_fields(run, target, new) or new
    if returns.is_regrouped(call, site.file, was, became) and site.ran_before:
        if target not in run.new.release.named and not returns.is_nothing(new):
            problem = _redeclared(run, target, "returns", ast.unparse(old), ast.unparse(new))
            yield replace(problem, severity="warning")


def _of_other_form(site: UseSite) -> Iterator[Problem]:
    """A function became a property or a coroutine, or the reverse."""
    node = _as_it_is_named(site.use) if not site.now.is_instance else None
    new = _form(site.now.node) if node else ""
    old = _form(site.before.node) if new and site.before else ""
    if not node or not old or old == new:
        return
    if site.now.target in site.run.new.release.named or not site.ran_before:
        return
    parents = site.file.scopes.parents
    call = parents[node]
    if not isinstance(call, ast.Call) or call.func is not node:
        is_stale = old == "a property" and site.now.is_bound
    elif new == "a property":
        is_stale = True
    elif new == "a coroutine function":
        is_stale = returns.is_never_awaited(call, site.file)
    else:
        is_stale = isinstance(parents[call], ast.Await) and old == "a coroutine function"
    if is_stale:
        target = site.now.target
        message = f"in {site.run.label(target)}, {target} is {new}, and no longer {old}."
        yield Problem(target, message, "use it as that")


def _as_it_is_named(use: Use) -> ast.expr | None:
    """Return an attribute that is read, or a plain name that is called."""
    match use.kind, use.node:
        case (UseKind.READ, ast.Attribute() as node) | (UseKind.CALL, ast.Call(ast.Name() as node)):
            return node
    return None


def _of_wrapped(site: UseSite) -> Iterator[Problem]:
    if (change := attributes.wrapped(site)) and site.ran_before:
        was = f"{change.maker.module}.{change.maker.name}(...)"
        problem = _redeclared(site.run, site.now.target, "is", was, change.cls.name)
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


def _form(node: ast.stmt | None) -> str:
    """Return what a `def` is, or "" if a decorator may make anything of it."""
    if is_property(node):
        return "a property"
    if not isinstance(node, Function) or short_decorator_names(node) - FAITHFUL_DECORATORS:
        return ""
    return "a coroutine function" if isinstance(node, ast.AsyncFunctionDef) else "a plain function"


def _redeclared(run: CheckRun, target: Target, verb: str, before: str, now: str) -> Problem:
    message = f"in {run.label(target)}, {target} {verb} `{now}`, and no longer `{before}`."
    return Problem(target, message, "take the new type")


def _at_file(site: FileSite) -> Iterator[PlacedProblem]:
    run = site.run
    yield from _of_read_only(run, attributes.stores_in(run, site.file))
    for node, target, was, maker in attributes.of_another_library(run, site.file):
        problem = _redeclared(run, target, "is", was.name, f"{maker.module}.{maker.name}(...)")
        yield PlacedProblem(node, replace(problem, raises=("AttributeError",)))


def _of_read_only(run: CheckRun, stores: list[Use]) -> Iterator[PlacedProblem]:
    for node, target in attributes.read_only(run, stores):
        message = f"in {run.label(target)}, {target} is a property that cannot be set."
        remedy = "see how upstream changes it now"
        yield PlacedProblem(node, Problem(target, message, remedy, raises=("AttributeError",)))


def _at_method(site: MethodSite) -> Iterator[Problem]:
    if stand_in := override_at(site):
        problems = [*_of_stand_in(stand_in, site.run), *declarations.of_override(site, stand_in)]
        if problems and is_called_no_more(site.run, site.cls, stand_in.target):
            problems = [replace(problem, severity="warning") for problem in problems]
        yield from problems


def _of_stand_in(stand_in: StandIn, run: CheckRun) -> Iterator[Problem]:
    if stand_in.before is None:
        return
    for retyping in retypings(stand_in.before, stand_in.now, run):
        taken = named(stand_in.parameters)
        own = taken.get(retyping.was.name)
        has_both = retyping.became.name != retyping.was.name and retyping.became.name in taken
        if retyping.became.name != retyping.was.name and stand_in.gaps().lack_a_required_one:
            continue  # that is a `stale-override`
        if own and not has_both and type_names(own).isdisjoint(type_names(retyping.became)):
            change = retyping.message(run.label(stand_in.target))
            message = f"{change} {stand_in.title} takes the old."
            severity: Severity = "error" if _reads(stand_in.function, own.name) else "warning"
            yield Problem(stand_in.target, message, stand_in.remedy(), severity)


def _reads(function: Function, parameter: str) -> bool:
    nodes = (node for statement in function.body for node in walk(statement))
    return any(isinstance(node, ast.Name) and node.id == parameter for node in nodes)


def _at_class(site: ClassSite) -> Iterator[Problem]:
    run = site.run
    for written in site.cls.node.bases:
        candidates = site.cls.file.derived(likely_references).of(without_subscript(written))
        references = [candidate.reference for candidate in candidates if candidate.reference]
        base = run.new.reach(references[0]) if len(references) == 1 else None
        before = run.old.reach(references[0]) if base and run.old else None
        if base and became_a_function(run, base, before):
            target = base.target
            message = f"in {run.label(target)}, the base class {target} is a function."
            yield Problem(target, message, "inherit from the class that it returns")
    if run.old and (misplaced := _field_after_a_default(site.cls, run.new)):
        if not _field_after_a_default(site.cls, run.old):
            extended, name = misplaced
            message = (
                f"in {run.label(extended)}, {extended} has a field with a default, "
                f"which `{name}` may not follow without one."
            )
            yield Problem(extended, message, "give it a default, or pass `kw_only=True`")


def _field_after_a_default(cls: PluginClass, resolver: Resolver) -> tuple[Target, str] | None:
    is_dataclass = generates_constructor(cls, resolver)
    if extended := extended_dataclass(cls, resolver) if is_dataclass else None:
        base, taken = extended
        for earlier, field in itertools.pairwise(of_kind(taken, *POSITIONAL)):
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
            problem = _redeclared(run, target, verb, before, now)
            yield PlacedProblem(node, problem if fails else replace(problem, severity="warning"))
    yield from _of_read_only(run, list(uses.refused_stores(run, site.file, site.complaints)))
    yield from _of_unfollowed_results(site)
    for node, call, retyping in given.arguments(site):
        message = retyping.message(run.label(call.now.target))
        yield PlacedProblem(node, Problem(call.now.target, message, call.remedy()))
    for node, target, before, now in given.assigned_values(site):
        yield PlacedProblem(node, _redeclared(run, target, "is", before, now))


def _of_unfollowed_results(site: ComplaintSite) -> Iterator[PlacedProblem]:
    for call in unfollowed.calls(site):
        old = [returns.with_fields(site.run, was.target, was.result, True) for was in call.fitted]
        served = [result for result in old if not returns.fails(call.node, site.file, result)]
        now = [method for method in call.now if not call.mismatch(method)]
        if not (served and served[0] and now):
            continue
        new = {one.target: returns.with_fields(site.run, one.target, one.result) for one in now}
        if all(returns.fails(call.node, site.file, result) for result in new.values()):
            target = call._replace(now=now).successor().target
            before, after = ast.unparse(served[0]), ast.unparse(new[target] or ast.Constant(None))
            yield PlacedProblem(call.node, _redeclared(site.run, target, "returns", before, after))


RULE = Rule(
    "changed-type",
    at_use=_at_use,
    at_class=_at_class,
    at_method=_at_method,
    at_file=_at_file,
    at_complaints=_at_complaints,
)
