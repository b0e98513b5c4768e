"""How a callable's parameters changed, and whether a `signature` patch can bridge that faithfully."""

from __future__ import annotations

import ast
import functools
import itertools
import re
from inspect import Parameter as Kinds

from patchkit.infer import definitions, outline
from patchkit.infer.comparison import Comparison
from patchkit.infer.outline import Piece
from patchkit.infer.results import Difference, DifferenceKind
from patchkit.manifests.writing import Value
from patchkit.surface import parameters
from patchkit.surface.model import Definition, Surface
from patchkit.surface.parameters import POSITIONAL, VARIADIC, Parameter, named
from patchkit.surface.scope import Function, without_docstring
from patchkit.surface.targets import Target

_SHIFTED = "positions changed, and a positional call that fits both forms is taken as current"


def may_break(old: Piece, new: Piece) -> bool:
    """From two functions' headers: whether a call of the old one may not fit the new."""
    if old.header == new.header:
        return False
    before, after = definitions.parameters(old), definitions.parameters(new)
    return before is None or after is None or _breaks_calls(before, after)


def _breaks_calls(before: list[Parameter], after: list[Parameter]) -> bool:
    old, new = named(before), named(after)
    return (
        _is_shifted(before, after, {})
        or bool(old.keys() - new.keys())
        or any(each.is_required and not (name in old and old[name].is_required) for name, each in new.items())
    )


def _is_shifted(before: list[Parameter], after: list[Parameter], renames: dict[str, str]) -> bool:
    old = [renames.get(each.name, each.name) for each in before if each.kind in POSITIONAL]
    return old != [each.name for each in after if each.kind in POSITIONAL][: len(old)]


def compare(comparison: Comparison, target: Target, current: Target) -> Difference | None:
    """None if the parameters are the same, or cannot be read."""
    old, new = comparison.old.surface.find(target).definition, comparison.new.surface.find(current).definition
    if not old or not new or not {old.kind, new.kind} <= {"class", "function"}:
        return None
    if old.kind != new.kind:
        return Difference(target, DifferenceKind.CHANGED, f"it was a {old.kind} and is now a {new.kind}")
    before, after = parameters.of_call(comparison.old.surface, old), parameters.of_call(comparison.new.surface, new)
    if before is None or after is None or list(map(_shape, before)) == list(map(_shape, after)):
        return None
    function, successor = _function(comparison.old.surface, old), _function(comparison.new.surface, new)
    removed = [each for name, each in named(before).items() if name not in named(after)]
    added = [each for name, each in named(after).items() if name not in named(before)]
    renames = _renames(removed, added, function, successor) if function and successor else {}
    renames = {name: other for name, other in renames.items() if _is_borne_out(comparison, name, other, successor)}
    gone = [each.name for each in removed if each.name not in renames]
    takes_any = any(each.kind == Kinds.VAR_KEYWORD for each in after)
    unread = [name for name in gone if function and not takes_any and not _may_read(function, name)]
    shifted = _is_shifted(before, after, renames)

    facts = [f"`{name}` is now `{other}`, used in the same way" for name, other in renames.items()]
    facts += [f"`{name}` is gone, and was never read" for name in unread]
    doubts = [f"`{name}` is gone" for name in gone if name not in unread]
    if shifted and function:
        # Of a parameter that was only inserted, a patch could say nothing: every old call fits the new form too.
        is_reordered = _is_shifted(before, [each for each in after if each not in added], renames)
        (facts if facts or is_reordered else doubts).append(_SHIFTED)
    fresh = [each for each in added if each.name not in renames.values()]
    doubts += [f"`{each.name}` is new and required" for each in fresh if each.is_required]
    for name, each in named(before).items():
        if name in named(after) and named(after)[name].is_required and not each.is_required:
            doubts.append(f"`{name}` lost its default")
    if {each.kind for each in before if each.kind in VARIADIC} != {p.kind for p in after if p.kind in VARIADIC}:
        doubts.append("its variadic parameters changed")
    if function is None:
        return Difference(target, DifferenceKind.SIGNATURE, "; ".join(doubts)) if doubts else None
    keys: dict[str, Value] = {"signature": str(target), "old": _written(function)}
    if renames:
        keys |= {"to_new": {other: name for name, other in renames.items()}, "to_old": dict(renames)}
    if unread:
        keys["drop"] = unread
    certain = bool(facts) and not doubts
    if not certain:
        doubts += [f"`{each.name}` is new" for each in fresh if not each.is_required]
    return Difference(target, DifferenceKind.SIGNATURE, "; ".join(doubts + facts) or "its parameters changed", keys, certain)


def _shape(parameter: Parameter) -> tuple[object, ...]:
    return parameter.kind, parameter.kind in VARIADIC or parameter.name, parameter.is_required


def _function(surface: Surface, callee: Definition) -> Function | None:
    """The code that receives the arguments. A generated constructor has none."""
    if callee.kind == "class":
        initializer = surface.member(callee, "__init__").definition
        if initializer is None or (
            parameters.generator_of(surface, callee) and initializer.target.parent != callee.target
        ):
            return None
        callee = initializer
    return callee.node if isinstance(callee.node, Function) else None


def _written(function: Function) -> str:
    """Its parameters, without annotations."""
    arguments = ast.parse(f"def f({ast.unparse(function.args)}): pass").body[0].args  # type: ignore[attr-defined]
    for node in ast.walk(arguments):
        if isinstance(node, ast.arg):
            node.annotation = None
    return f"({ast.unparse(arguments)})"


def _is_placeholder(function: Function) -> bool:
    """A body that leaves the work to overrides, which may read any parameter."""
    body = without_docstring(function.body)
    return all(
        isinstance(each, (ast.Pass, ast.Raise))
        or (isinstance(each, (ast.Expr, ast.Return)) and isinstance(each.value, (ast.Constant, type(None))))
        for each in body
    )


def _may_read(function: Function, name: str) -> bool:
    names = _around_names(function).keys()
    return bool(names & {name, "locals", "vars", "eval"}) or (_is_placeholder(function) and function.name != "__init__")


def _renames(removed: list[Parameter], added: list[Parameter], old: Function, new: Function) -> dict[str, str]:
    if not removed or not added:
        return {}
    places = [[each.name for each in parameters.of_arguments(function.args)] for function in (old, new)]
    found = []
    for one, other in itertools.product(removed, added):
        types = {definitions.spelling(each.annotation) for each in (one, other) if each.annotation}
        if len(types) > 1 or definitions.dump(one.default) != definitions.dump(other.default):
            continue
        # Every use must have its like, or `x` may have become `not y` or `y - 1`.
        if definitions.contrary(one.name, other.name) or _uses(old, one.name) != _uses(new, other.name):
            continue
        related = bool(definitions.parts(one.name) & definitions.parts(other.name))
        if not _uses(old, one.name):
            in_place = places[0].index(one.name) == places[1].index(other.name)
            alike = related and in_place and bool(one.annotation and other.annotation)
        elif related:
            alike = _kept_lines(_body(old), _body(new), one.name, other.name, removed + added) >= 0.75
        else:
            alike = re.sub(rf"(?<![\w.]){one.name}\b(?!=)", other.name, _body(old)) == _body(new)
        if alike:
            found.append((one.name, other.name))
    names = [name for pair in found for name in pair]
    return {one: other for one, other in found if names.count(one) == names.count(other) == 1}


@functools.lru_cache(maxsize=2)
def _body(function: Function) -> str:
    return "\n".join(map(ast.unparse, without_docstring(function.body)))


def _is_borne_out(comparison: Comparison, old: str, new: str, function: Function | None) -> bool:
    """A parameter that is only stored under its own name shows its meaning where the attribute is read."""
    stored = function and _uses(function, new) == {("Assign", "")} and f".{new} = {new}" in ast.unparse(function)
    return not stored or old.strip("_") == new.strip("_") or sum(comparison.replacements(old, new).values()) > 3


def _kept_lines(before: str, after: str, old: str, new: str, changed: list[Parameter]) -> float:
    """The share of the lines with one name that read the same with the other, whatever else was renamed."""
    others = {each.name for each in changed}

    def lines(body: str, name: str) -> set[tuple[str, ...]]:
        found = (outline.words(line) for line in body.splitlines())
        return {tuple("*" if w == name else "" if w in others else w for w in line) for line in found if name in line}

    wanted = lines(before, old)
    return len(wanted & lines(after, new)) / len(wanted)


def _uses(function: Function, name: str) -> set[tuple[str, ...]]:
    """How a parameter is used: the syntax around each mention."""
    found: set[tuple[str, ...]] = set()
    for node, children in _around_names(function).get(name, ()):
        detail = [getattr(node, "attr", "")]
        if isinstance(node, (ast.BinOp, ast.Compare, ast.UnaryOp)):
            detail = ["" if getattr(each, "id", None) == name else ast.dump(each) for each in children]
        found.add((type(node).__name__, *detail))
    return found


@functools.lru_cache(maxsize=2)
def _around_names(function: Function) -> dict[str, list[tuple[ast.AST, list[ast.AST]]]]:
    """Name -> each node that holds it, with all that the node holds."""
    found: dict[str, list[tuple[ast.AST, list[ast.AST]]]] = {}
    for node in (node for statement in function.body for node in ast.walk(statement)):
        children = [*ast.iter_child_nodes(node), *(each.value for each in getattr(node, "keywords", ()))]
        for each in children:
            if isinstance(each, ast.Name) and not isinstance(node, ast.keyword):
                found.setdefault(each.id, []).append((node, children))
    return found
