"""Comparing parameter lists: an override with its base, and one release's with another's."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from inspect import Parameter as Kinds

from patchkit.check.annotations import alternatives
from patchkit.check.problems import Problem
from patchkit.check.resolution import Release, is_plain_function
from patchkit.rewrites import signature
from patchkit.surface import parameters
from patchkit.surface.model import Definition
from patchkit.surface.parameters import POSITIONAL, Parameter, named
from patchkit.surface.scope import dotted
from patchkit.surface.targets import Target

_COLLECTIONS = {"sequence", "iterable", "collection", "list", "tuple", "set", "frozenset", "deque"}
_FAMILIES = [_COLLECTIONS, {"dict", "mapping", "mutablemapping", "defaultdict", "ordereddict"}, {"int", "float"}]
_PLAIN = {"str", "bytes", "bool"}.union(*_FAMILIES)


def positional(given: list[Parameter]) -> list[str]:
    return [each.name for each in given if each.kind in POSITIONAL]


def accepted_old(release: Release, definition: Definition, deciding: bool = False) -> list[list[Parameter]]:
    """The old parameter lists that `signature` patches let a callable, or one that it overrides, still take."""
    lineage = [definition]
    if definition.target.name == "__init__" or definition.kind == "class":
        cls = definition if definition.kind == "class" else release.surface.find(definition.target.parent).definition
        lineage = list(filter(None, release.surface.lineage(cls))) if cls else []
    elif len(definition.target.path) > 1 and (cls := release.surface.find(definition.target.parent).definition):
        members = (
            release.surface.member(each, definition.target.name) for each in release.surface.lineage(cls) if each
        )
        lineage += [each.definition for each in members if each.definition]
    exact, extras = [], []
    for patch in release.patches:
        if patch.verb == "signature" and (patch.entry.old_call_if or not deciding):
            target = patch.target.parent if patch.target.name == "__init__" else patch.target
            callee = release.surface.find(release.context.current(target)).definition
            if callee and callee in lineage:
                fit = signature.fit_of(patch, release.context, callee)
                if fit.is_relative:
                    extras += fit.old
                else:
                    exact.append(fit.old)
    current = parameters.of_call(release.surface, definition) or []
    extras = [each for each in extras if each.name not in named(current)]
    return exact + ([sorted([*current, *extras], key=lambda each: each.kind)] if extras else [])


def gaps(override: list[Parameter], base: list[Parameter]) -> dict[str, str]:
    """Parameter -> why a call that is right for `base` fails, or goes astray, in `override`."""
    kinds = {each.kind for each in override}
    mine, theirs = positional(override), positional(base)
    own, model = named(override), named(base)
    found = {}
    for name, each in model.items():
        index = theirs.index(name) if name in theirs else None
        renamed = index is not None and index < len(mine) and mine[index] not in model
        if name not in own:
            by_position = index is not None and (renamed or (Kinds.VAR_POSITIONAL in kinds and index >= len(mine)))
            by_keyword = Kinds.VAR_KEYWORD in kinds and (index is None or index >= len(mine))
            if not by_keyword and not (by_position and each.is_required):
                found[name] = f"it lacks `{name}`"
        elif name in mine and index is not None and mine.index(name) != index and each.is_required:
            found[name] = f"`{name}` is upstream's argument {index + 1}, and its own argument {mine.index(name) + 1}"
        elif own[name].is_required and not each.is_required:
            found[name] = f"it requires `{name}`, which upstream may leave out"
    if len(model) == len(base):
        for name, each in own.items():
            stands_in = name in mine and mine.index(name) < len(theirs) and theirs[mine.index(name)] not in own
            if each.is_required and name not in model and not stands_in:
                found[name] = f"it requires `{name}`, which upstream does not pass"
    return found


def stale(
    what: str,
    own: list[Parameter],
    target: Target,
    now: Definition,
    before: Definition | None,
    new: Release,
    old: Release | None,
) -> Iterator[Problem]:
    """What is wrong with an override, or a monkeypatch, of `now`."""
    current = parameters.of_call(new.surface, now)
    if current is None:
        return
    earlier = parameters.of_call(old.surface, before) if old and before and is_plain_function(before) else None
    for accepted in accepted_old(new, now):
        if all(name in named(accepted) and not named(accepted)[name].is_required for name in gaps(own, accepted)):
            return
    known = gaps(own, earlier) if earlier is not None else {}
    label = new.context.label(target.package)
    fresh = [reason for name, reason in gaps(own, current).items() if name not in known]
    remedy = f"take ({spelled(current)}), or add a `signature` patch"
    if fresh:
        message = f"{what} has fallen behind {target} of {label}: {'; '.join(fresh)}."
        yield Problem("stale-override", target, message, remedy, "error" if old else "warning")
    if old and before and earlier is not None:
        for was, became in changed_types(before, earlier, old, now, current, new):
            mine = named(own).get(was.name)
            if mine and not (mine.annotation and _names(mine.annotation) & _names(became.annotation)):
                yield Problem(
                    "changed-type", target, f"{type_change(was, became, label)} {what} takes the old.", remedy
                )


def spelled(given: list[Parameter]) -> str:
    marks = {Kinds.VAR_POSITIONAL: "*", Kinds.VAR_KEYWORD: "**"}
    parts = [marks.get(each.kind, "") + each.name + "=..." * (each.default is not None) for each in given]  # type: ignore[call-overload]
    keywords = [index for index, each in enumerate(given) if each.kind == Kinds.KEYWORD_ONLY]
    if keywords and not any(each.kind == Kinds.VAR_POSITIONAL for each in given):
        parts.insert(keywords[0], "*")
    return ", ".join(parts if len(parts) <= 16 else [*parts[:16], "..."])


def type_change(was: Parameter, became: Parameter, label: str) -> str:
    old, new = (f"`{each.name}: {ast.unparse(each.annotation or ast.Constant(...))}`" for each in (was, became))
    return f"in {label}, {old} became {new}."


def changed_types(
    before: Definition, earlier: list[Parameter], old: Release, now: Definition, current: list[Parameter], new: Release
) -> Iterator[tuple[Parameter, Parameter]]:
    """Parameters, of the same name or renamed in place, whose old and new types have nothing in common."""
    was_named, is_named = named(earlier), named(current)
    places = zip(positional(earlier), positional(current), strict=False)
    renames = {a: b for a, b in places if a not in is_named and b not in was_named}
    for name, was in was_named.items():
        became = is_named.get(renames.get(name, name))
        if became is None or _names(was.annotation) & _names(became.annotation):
            continue
        sides = [_kinds(was.annotation, before, old), _kinds(became.annotation, now, new)]
        # One class of upstream's for another is most often the same thing under a new name.
        if all(sides) and not sides[0] & sides[1]:
            yield was, became


def _names(annotation: ast.expr | None) -> set[str]:
    return {(dotted(each) or "").rpartition(".")[2].lower() for each in alternatives(annotation)}


def _kinds(annotation: ast.expr | None, function: Definition, release: Release) -> set[str]:
    """Broad kinds of value, or none if the annotation could mean anything."""
    kinds = set()
    for each in alternatives(annotation):
        [name] = _names(each)
        definition = release.surface.evaluate(function.module, each) if function.module else None
        if name in _PLAIN:
            kinds |= next((family for family in _FAMILIES if name in family), {name})
        elif definition and definition.kind == "class":
            bases = {base.target.name.lower() for base in release.surface.lineage(definition) if base}
            if bases & {"typeddict", "namedtuple", "protocol", "intenum", "strenum", *_PLAIN}:
                return set()
            kinds.add("upstream's own" if release.is_upstream(definition) else name)
        elif (
            definition
            and definition.kind == "external"
            and not definition.target.module.startswith(("typing", "collections", "builtins"))
        ):
            kinds.add(name)
        else:
            return set()
    return kinds
