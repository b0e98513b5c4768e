"""Results and fields that the plugin takes from upstream as what they were, and are no more."""

from __future__ import annotations

import ast
import functools
from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from patchkit.check.classes.replacements import StandIn
from patchkit.check.rule import PlacedProblem, Problem
from patchkit.check.sites import CheckRun, ComplaintSite, FileSite, UseSite
from patchkit.check.uses import demands, forms, kinds, returns, unfollowed
from patchkit.check.uses.demands import Annotated, Harm
from patchkit.plugin.definitions import is_property
from patchkit.plugin.expressions import is_nothing
from patchkit.plugin.files import PluginFile
from patchkit.plugin.uses import Use, UseKind, uses_in
from patchkit.plugin.value import Value
from patchkit.surface.parameters import Parameter, named
from patchkit.surface.targets import Target

_dump = functools.lru_cache(maxsize=4096)(ast.dump)  # a plugin calls the same few functions


def at_use(site: UseSite) -> Iterator[Problem]:
    yield from _of_unmet_need(site)
    yield from _of_lost_result(site)
    yield from _of_unpacked_result(site)
    yield from _of_regrouped_result(site)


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
        problem = redeclared(run, site.now.target, verb, ast.unparse(old), ast.unparse(new))
        yield problem if harm is Harm.CERTAIN else replace(problem, severity="warning")


def in_chains(site: FileSite) -> Iterator[PlacedProblem]:
    """Judge `config.sizes` in `config.sizes.append(1)`, where only the whole chain is a use."""
    run, file = site.run, site.file
    for use in uses_in(file) if run.old else ():
        is_chain = use.kind is UseKind.READ and len(use.reference.steps) > 1
        for part in _inner_reads(use) if is_chain else ():
            if (value := run.new.reach(part.reference)) and value.is_bound:
                for problem in _of_unmet_need(UseSite(run, file, part, value)):
                    yield PlacedProblem(cast(ast.expr, part.node), problem)


def _inner_reads(use: Use) -> Iterator[Use]:
    node, reference = getattr(use.node, "value", None), use.reference
    while type(node) is ast.Attribute and reference.steps[-2:-1] == (node.attr,):
        reference = reference.up_to(-1)
        yield Use(UseKind.READ, node, reference, use.around, use.binding_guards)
        node = node.value


def of_arguments(
    stand_in: StandIn, run: CheckRun, file: PluginFile, retyped: list[Parameter]
) -> Iterator[Problem]:
    """Upstream may now pass a stand-in more kinds of value, of which some do not serve its code.

    The `retyped` parameters are of another kind altogether, and are judged elsewhere.
    """
    before, now, function = stand_in.before, stand_in.now, stand_in.function
    if not (before and run.old and function in file.scopes.inside):
        return
    own = named(stand_in.parameters)
    for old, new in kinds.counterparts(before.parameters, now.parameters):
        if old.annotation and new.annotation and old.name in own and old not in retyped:
            was = Annotated(old.annotation, before.definition, run.old.release)
            became = Annotated(new.annotation, now.definition, run.new.release)
            if demands.harm_to_parameter(function, old.name, file, was, became):
                change = kinds.Retyping(old, new).message(run.label(stand_in.target))
                message = f"{change} {stand_in.title} uses it as the old."
                yield Problem(stand_in.target, message, "take the new type", "warning")


def _annotation_at(use: Use, value: Value) -> ast.expr | None:
    """Return the declared type of what a call or a read gives."""
    if value.is_instance:
        return None
    if use.kind is UseKind.READ and isinstance(use.node, ast.Attribute):
        return getattr(value.node, "returns" if is_property(value.node) else "annotation", None)
    is_called = use.kind is UseKind.CALL and forms.form_of(value.node).endswith("function")
    return getattr(value.node, "returns", None) if is_called else None


def _of_lost_result(site: UseSite) -> Iterator[Problem]:
    """A type checker lets `if f():` pass, though `f` now returns nothing."""
    call, new = site.use.node, getattr(site.now.node, "returns", None)
    if site.use.kind is not UseKind.CALL or not is_nothing(new):
        return
    old = getattr(site.before.node, "returns", None) if site.before else None
    if old and isinstance(call, ast.Call) and not is_nothing(old):
        target = site.now.target
        if returns.fails(call, site.file, new) and target not in site.run.new.release.named:
            yield redeclared(site.run, target, "returns", ast.unparse(old), "None")


def _of_unpacked_result(site: UseSite) -> Iterator[Problem]:
    """The model may know a callee that the type checker does not."""
    run, call, target = site.run, site.use.node, site.now.target
    if site.use.kind is not UseKind.CALL or call not in site.file.derived(returns.unpacked):
        return
    new = returns.with_fields(run, target, _result_of(site.now))
    if not (new and isinstance(call, ast.Call) and returns.fails(call, site.file, new)):
        return
    before = _result_of(site.before) if site.before and not is_nothing(new) else None
    old = returns.with_fields(run, target, before, old=True)
    if old and not returns.fails(call, site.file, old) and target not in run.new.release.named:
        problem = redeclared(run, target, "returns", ast.unparse(old), ast.unparse(new))
        yield replace(problem, raises=("ValueError",))


def _result_of(callee: Value) -> ast.expr | None:
    """A class gives one of its objects, which may be a named tuple."""
    if isinstance(callee.node, ast.ClassDef):
        return None if callee.is_instance else ast.Name(callee.node.name)
    return returns.result_of(callee.node)


def _of_regrouped_result(site: UseSite) -> Iterator[Problem]:
    """A pair in the place of one value raises nothing at the call, and often nothing later."""
    run, call, target = site.run, site.use.node, site.now.target
    new = getattr(site.now.node, "returns", None) if site.use.kind is UseKind.CALL else None
    old = getattr(site.before.node, "returns", None) if new and site.before else None
    if not (old and new and isinstance(call, ast.Call)) or _dump(old) == _dump(new):
        return
    was = returns.with_fields(run, target, old, old=True) or old
    became = returns.with_fields(run, target, new) or new
    if returns.is_regrouped(call, site.file, was, became) and site.ran_before:
        if target not in run.new.release.named and not is_nothing(new):
            problem = redeclared(run, target, "returns", ast.unparse(old), ast.unparse(new))
            yield replace(problem, severity="warning")


def redeclared(run: CheckRun, target: Target, verb: str, before: str, now: str) -> Problem:
    message = f"in {run.label(target)}, {target} {verb} `{now}`, and no longer `{before}`."
    return Problem(target, message, "take the new type")


def of_unfollowed_results(site: ComplaintSite) -> Iterator[PlacedProblem]:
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
            yield PlacedProblem(call.node, redeclared(site.run, target, "returns", before, after))
