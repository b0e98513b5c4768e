"""Changed annotations that the plugin contradicts in ways that a type checker lets pass."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from dataclasses import replace

from patchkit.check.classes.replacements import StandIn
from patchkit.check.rule import Problem
from patchkit.check.sites import MethodSite, UseSite
from patchkit.check.uses import kinds, returns
from patchkit.plugin.definitions import is_abstract
from patchkit.plugin.expressions import single_type
from patchkit.plugin.release import PatchedRelease
from patchkit.plugin.uses import UseKind
from patchkit.surface.model import Definition
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import (
    Function,
    dotted_end,
    exits_of,
    string_value,
    walk_own,
    without_docstring,
)

_SCALARS = {"bool", "bytes", "float", "int", "str"}
_QUALIFIER = re.compile(r"\w+\.|'")
_ALLOWS_NO_RESULT = re.compile(r"\b(None|Optional|Any|object|NoReturn|Never)\b")


def of_override(site: MethodSite, stand_in: StandIn) -> Iterator[Problem]:
    """Yield a problem if an override still promises the result that its base had."""
    own = site.method.returns
    now = stand_in.now.definition
    old = getattr(stand_in.before.definition.node, "returns", None) if stand_in.before else None
    new = getattr(now.node, "returns", None)
    if old and new and _came_to_be_needed(old, new) and _returns_nothing(site.method):
        problem = _old_result(site, stand_in, new, "returns nothing")
        # If a result was promised before too, upstream may well do without one.
        yield problem if _allows_no_result(old) else replace(problem, severity="warning")
        return
    if stand_in.before and not (own and old and new):
        own = returns.result_of(site.method)  # its `return` statements may show a tuple
        if returns.parts_of(own):
            old, new = map(returns.result_of, (stand_in.before.definition.node, now.node))
    if not (own and old and new) or ast.dump(old) == ast.dump(new):
        return
    if _shape(own) != _shape(old) or _passes_it_on(site.method):
        return
    if not _shape(old):
        is_another = _shape(new).startswith("tuple") or _is_another_kind(stand_in, old, new, site)
        if is_another and _is_spelled_alike(own, old):
            yield _old_result(site, stand_in, new, f"still returns `{ast.unparse(own)}`")
        return
    is_a_record = _shape(old) in _SCALARS and _is_foreign_to(
        _shape(old), new, now, site.run.new.release
    )
    is_another_tuple = (
        _shape(new) and _shape(new) != _shape(old) and "tuple" in _shape(old) + _shape(new)
    )
    if is_a_record or is_another_tuple:
        yield _old_result(site, stand_in, new, f"still returns `{ast.unparse(own)}`")


def _is_spelled_alike(first: ast.expr, second: ast.expr) -> bool:
    """`lib.Output` and `"Output"` are."""
    one, other = (_QUALIFIER.sub("", ast.unparse(annotation)) for annotation in (first, second))
    return one == other


def _is_another_kind(stand_in: StandIn, old: ast.expr, new: ast.expr, site: MethodSite) -> bool:
    if not (stand_in.before and site.run.old):
        return False
    was = kinds.of_annotation(old, stand_in.before.definition, site.run.old.release)
    became = kinds.of_annotation(new, stand_in.now.definition, site.run.new.release)
    return bool(was and became) and was.isdisjoint(became)


def _old_result(site: MethodSite, stand_in: StandIn, new: ast.expr, fault: str) -> Problem:
    target = stand_in.target
    message = (
        f"in {site.run.label(target)}, {target} returns `{ast.unparse(new)}`. "
        f"{stand_in.title} {fault}."
    )
    return Problem(target, message, "return the new type")


def _returns_nothing(method: Function) -> bool:
    match without_docstring(method.body):
        case [ast.Expr(ast.Constant())]:
            return False  # `...` only declares it
    ends_by_raising = isinstance(method.body[-1], ast.Raise)
    has_a_result = any(result.value for result in exits_of(method))
    return not (is_abstract(method) or ends_by_raising or has_a_result)


def _passes_it_on(method: Function) -> bool:
    """Whether it only ever returns `super().method(...)`, whatever its annotation says."""
    results = [node.value for node in walk_own(method) if isinstance(node, ast.Return)]
    callees = [ast.unparse(getattr(result, "func", ast.Pass())) for result in results]
    return set(callees) == {f"super().{method.name}"}


def _came_to_be_needed(old: ast.expr, new: ast.expr) -> bool:
    """Whether a result's annotation has changed, to one that None does not satisfy."""
    is_same = ast.unparse(new).strip("'") == ast.unparse(old).strip("'")
    return not is_same and not _allows_no_result(new)


def _allows_no_result(annotation: ast.expr) -> bool:
    return _ALLOWS_NO_RESULT.search(ast.unparse(annotation)) is not None


def _shape(annotation: ast.expr) -> str:
    """Return "int" for `int | None`, "tuple of 2" for `tuple[a, b]`, and "" for most others."""
    if parts := returns.parts_of(annotation):
        return f"tuple of {len(parts)}"
    name = dotted_end(single_type(annotation)).lower()
    return name if name in _SCALARS else ""


def _is_foreign_to(
    scalar: str, annotation: ast.expr, at: Definition, release: PatchedRelease
) -> bool:
    """Whether an annotation is a class of upstream's that is no such scalar."""
    bases = _base_names(annotation, at, release)
    return bool(bases) and bases.isdisjoint({scalar, f"{scalar}enum", "protocol", "intflag"})


def _base_names(annotation: ast.expr | None, at: Definition, release: PatchedRelease) -> set[str]:
    written = single_type(annotation)
    cls = release.surface.evaluate(at.module, written) if at.module and written else None
    if cls is None or cls.kind != "class" or not release.is_upstream(cls):
        return set()
    return {base.target.name.lower() for base in release.surface.lineage(cls) if base}


def of_comparison(site: UseSite) -> Iterator[Problem]:
    """Yield a problem if a string is compared with what has become a member of an enum."""
    run = site.run
    if site.use.kind is not UseKind.READ or run.old is None:
        return
    enum = _plain_enum_in(site.now.definition, run.new.release)
    before = site.before.definition if enum and site.before else None
    if not enum or not before or _plain_enum_in(before, run.old.release):
        return
    if _has_a_string(site.file.scopes.parents.get(site.use.node)):
        target = site.now.target
        message = f"in {run.label(target)}, {target} is a `{enum.name}`, which equals no string."
        yield Problem(target, message, "compare it with a member of that enum")


def _plain_enum_in(variable: Definition | None, release: PatchedRelease) -> Target | None:
    """Return the class of what a variable holds, if that is an enum and no string."""
    held = release.held_by(variable) if variable else None
    cls = held.definition if held else None
    if cls is None or cls.kind != "class" or not release.is_upstream(cls):
        return None
    bases = {base.target.name for base in release.surface.lineage(cls) if base}
    return cls.target if "Enum" in bases and bases.isdisjoint({"str", "StrEnum"}) else None


def _has_a_string(node: ast.AST | None) -> bool:
    if not isinstance(node, ast.Compare):
        return False
    operands = [node.left, *node.comparators]
    parts = (part for operand in operands for part in getattr(operand, "elts", [operand]))
    return any(string_value(part) is not None for part in parts)


def of_former_class(site: UseSite) -> Iterator[Problem]:
    """Yield a problem if `Mode.FAST` is read, and `Mode` has become `Literal["fast", ...]`."""
    run, use = site.run, site.use
    is_unread = use.kind is UseKind.READ and not site.now.is_evident and use.reference.steps
    alias = run.new.reach(use.reference.up_to(-1)) if is_unread else None
    match alias and alias.node:
        case ast.Assign(value=ast.Subscript(form)) | ast.AnnAssign(value=ast.Subscript(form)):
            before = site.before if dotted_end(form) == "Literal" else None
            if before and before.holder and isinstance(before.holder.node, ast.ClassDef):
                target = before.holder.target
                message = f"in {run.label(target)}, {target} is a `Literal`, which has no members."
                yield Problem(target, message, "write the value itself", raises=("AttributeError",))
