"""Values that the plugin gives upstream in the shape that the old release declared."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from patchkit.check.sites import CheckRun, ComplaintSite, UseSite
from patchkit.check.types import places, uses
from patchkit.check.uses.calls import ComparedCall, UpstreamCall, compared_call
from patchkit.check.uses.kinds import FAMILY_OF, Retyping
from patchkit.plugin.expressions import union_members, without_subscript
from patchkit.plugin.uses import UseKind, uses_in
from patchkit.surface.model import Definition
from patchkit.surface.parameters import Parameter, named
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import dotted_end, string_value

_ARGUMENT = re.compile(r"Argument .*is incorrect: Expected `[^`]+`, found `(?P<type>[^`]+)`")
_ASSIGNED = re.compile(r"Object of type `(?P<type>[^`]+)` is not assignable to attribute")
_ANYTHING = ("unknown", "any", "object", "never")

# The kinds of value from the outside in: `list[dict[str, X]]` is collection, mapping, object.
# It ends early where anything may follow.
_Shape = tuple[str, ...]


def arguments(site: ComplaintSite) -> Iterator[tuple[ast.Call, ComparedCall, Retyping]]:
    """Yield each call that ty faults for an argument whose shape suited the old parameter."""
    for found, place in _complaints(site, _ARGUMENT):
        for node, argument in place.as_argument():
            for call in _compared_calls(site, node):
                was = _parameter_for(argument, call.before) if call.before else None
                became = _parameter_for(argument, call.now)
                if was and became and _fitted(found, was.annotation, became.annotation):
                    if not _has_an_alias(became.annotation, call.now.definition, site.run):
                        yield node, call, Retyping(was, became)


def assigned_values(site: ComplaintSite) -> Iterator[tuple[ast.expr, Target, str, str]]:
    """Yield the same for assignments to a field, with its old and its new annotation."""
    run = site.run
    for found, place in _complaints(site, _ASSIGNED):
        value = getattr(place.statement, "value", None)
        for use in uses_in(site.file) if value and run.old else ():
            if use.assigned is not value or not isinstance(use.node, ast.expr) or not run.old:
                continue
            before, now = run.old.reach(use.reference), run.new.reach(use.reference)
            old, new = (
                getattr(field and field.node, "annotation", None) for field in (before, now)
            )
            if now and old and new and not now.is_own and _fitted(found, old, new):
                if not _has_an_alias(new, now.definition, run):
                    yield use.node, now.target, ast.unparse(old), ast.unparse(new)


def _has_an_alias(annotation: ast.expr | None, at: Definition | None, run: CheckRun) -> bool:
    """The shape of a type alias does not show in its name."""
    if at is None or at.module is None:
        return False
    surface = run.new.release.surface
    meanings = (surface.evaluate(at.module, member) for member in union_members(annotation))
    return any(meaning and meaning.kind == "value" for meaning in meanings)


def _complaints(
    site: ComplaintSite, form: re.Pattern[str]
) -> Iterator[tuple[str, places.ComplaintPlace]]:
    for complaint in site.complaints:
        said = form.match(complaint.message)
        if said and (place := places.of(complaint, site.file)):
            yield said["type"], place


def _compared_calls(site: ComplaintSite, node: ast.Call) -> Iterator[ComparedCall]:
    run, file = site.run, site.file
    followed = [use for use in uses_in(file) if use.node is node and use.kind is UseKind.CALL]
    revealed = (use for use in uses.revealed(site) if use.node is node)
    for found in (followed, revealed):
        for use in found:
            value = run.new.reach(use.reference)
            call = compared_call(UseSite(run, file, use, value)) if value else None
            if call:
                if not call.mismatch and not call.shifted_argument():  # or it has its finding
                    yield call
                return


def _parameter_for(argument: ast.expr | ast.keyword, call: UpstreamCall) -> Parameter | None:
    given = argument.value if isinstance(argument, ast.keyword) else argument
    name = next((name for name, value in call.arguments.items() if value is given), "")
    return named(call.parameters).get(name)


def _fitted(found: str, old: ast.expr | None, new: ast.expr | None) -> bool:
    """Whether a type, as ty spells it, has a shape of the old annotation and none of the new."""
    shapes = _shapes(_parsed(found))
    if ("bool",) in shapes and ("number",) in _shapes(new):
        return False
    return _overlap(shapes, _shapes(old)) and not _overlap(shapes, _shapes(new))


def _overlap(first: set[_Shape], second: set[_Shape]) -> bool:
    return any(one[: len(other)] == other[: len(one)] for one in first for other in second)


def _shapes(annotation: ast.expr | None) -> set[_Shape]:
    if annotation is None:
        return {()}
    if (text := string_value(annotation)) is not None:
        return _shapes(_parsed(text))
    if isinstance(annotation, ast.BinOp):
        return _shapes(annotation.left) | _shapes(annotation.right)
    if isinstance(annotation, ast.Constant):
        return {("none",)} if annotation.value is None else set()  # the `...` of a tuple
    name = dotted_end(without_subscript(annotation)).lower()
    inside = annotation.slice if isinstance(annotation, ast.Subscript) else None
    parts = getattr(inside, "elts", [inside])
    if name in ("optional", "union"):
        return set().union(*map(_shapes, parts), [("none",)] if name == "optional" else ())
    if name == "literal":
        values = [part.value for part in parts if isinstance(part, ast.Constant)]
        return {(FAMILY_OF.get(type(value).__name__, "object"),) for value in values} or {()}
    if name in _ANYTHING:
        return {()}
    family = FAMILY_OF.get(name, "object")
    if family not in ("collection", "mapping"):
        return {(family,)}
    elements = parts[-1:] if family == "mapping" else parts
    return {(family, *shape) for part in elements or [None] for shape in _shapes(part)}


def _parsed(text: str) -> ast.expr | None:
    try:
        return ast.parse(text, mode="eval").body
    except (SyntaxError, ValueError):
        return None
