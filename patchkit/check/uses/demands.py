"""What the plugin's code needs of a value of upstream's, and a new annotation no longer offers.

Such a need is the name of a member: `extend` for `ids.extend(more)`, `__iter__` for a loop.
"""

from __future__ import annotations

import ast
import collections
import enum
import functools
from collections.abc import Iterator
from typing import NamedTuple

from patchkit.check.uses import returns
from patchkit.infer.headers import type_words
from patchkit.plugin.expressions import (
    admits_none,
    contents,
    last_name,
    union_members,
    without_subscript,
)
from patchkit.plugin.files import PluginFile
from patchkit.plugin.release import PatchedRelease
from patchkit.surface.model import Definition
from patchkit.syntax.nodes import Function, dotted_end, walk

_ARITHMETIC = "__add__"  # which stands for every operator
_BUILT_IN = (bool, bytes, collections.deque, dict, float, frozenset, int, list, set, str, tuple)
_TYPES = {kind.__name__: kind for kind in _BUILT_IN}
_NEEDED_BY_A_CALL = {"len": "__len__", **dict.fromkeys(("enumerate", "list", "zip"), "__iter__")}
_STANDS_IN_FOR = {"__iter__": "__getitem__"}
_ORDERINGS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)
_PLAIN_BASES = ("ABC", "Generic", "object")


class Harm(enum.IntEnum):
    NONE = 0
    POSSIBLE = 1  # some of the values that it may now have would fail
    CERTAIN = 2


class Annotated(NamedTuple):
    """An annotation, with the definition in whose module its names are looked up."""

    annotation: ast.expr
    at: Definition
    release: PatchedRelease

    def part(self, annotation: ast.expr) -> Annotated:
        return self._replace(annotation=annotation)


def harm_to(value: ast.expr, file: PluginFile, old: Annotated, new: Annotated) -> Harm:
    """Return the worst that the change of a value's type does to the code that uses it."""
    if _are_alike(old.annotation, new.annotation):
        return Harm.NONE
    return max(_harms(value, file, old, new), default=Harm.NONE)


def harm_to_parameter(
    function: Function, name: str, file: PluginFile, old: Annotated, new: Annotated
) -> Harm:
    """Return the same for what a function is given."""
    if _are_alike(old.annotation, new.annotation):
        return Harm.NONE
    scopes = file.scopes
    parameter = scopes.inside[function].bindings[name][0]
    mentions = scopes.uses(name, parameter)
    reads = (read for read in mentions if list(scopes.latest_bindings(read)) == [parameter])
    return max((harm_to(read, file, old, new) for read in reads), default=Harm.NONE)


@functools.lru_cache(maxsize=4096)  # a plugin reads the same few fields again and again
def _are_alike(old: ast.expr, new: ast.expr) -> bool:
    return type_words(old) == type_words(new)


def _harms(value: ast.expr, file: PluginFile, old: Annotated, new: Annotated) -> Iterator[Harm]:
    user = file.scopes.parents.get(value)
    if need := _need_of(user, value):
        harm = _harm(need, old, new)
        if harm and not _is_tested(value, file):
            yield harm
    was, became = contents(old.annotation), contents(new.annotation)
    match user:
        case ast.Await():
            yield from _harms(user, file, old, new)
        case ast.BinOp(op=ast.Add()) if was:  # a sum of lists is another
            yield from _harms(user, file, old, new)
        case ast.Assign(targets=[target]):
            yield from _through(target, file, old, new)
        case ast.Subscript(holder, key) if holder is value and was and became:
            if not isinstance(key, ast.Slice):
                yield harm_to(user, file, old.part(was[1]), new.part(became[1]))
        case ast.For(target) | ast.comprehension(target) if was and became:
            if was[0] == became[0] == "list":
                yield from _through(target, file, old.part(was[1]), new.part(became[1]))


def _through(target: ast.expr, file: PluginFile, old: Annotated, new: Annotated) -> Iterator[Harm]:
    """Follow a value into a variable, or its parts into several."""
    if isinstance(target, ast.Name) and isinstance(target.ctx, ast.Store):
        for read in returns.reads_of(target, file):
            if len(file.scopes.latest_bindings(read)) == 1:
                yield harm_to(read, file, old, new)
            elif _comes_after(read, target, file):  # `a = a + b` must not lead back to itself
                yield min(harm_to(read, file, old, new), Harm.POSSIBLE)
    elif isinstance(target, ast.Tuple):
        was, became = returns.parts_of(old.annotation), returns.parts_of(new.annotation)
        has_rest = any(isinstance(part, ast.Starred) for part in target.elts)
        if not was or not became or (len(was) != len(became) and not has_rest):
            return
        for part, before, now in zip(target.elts, was, became, strict=False):
            if isinstance(part, ast.Starred):
                break
            if len(was) != len(became) and not _are_alike(before, now):
                yield Harm.POSSIBLE  # `first, second, *rest` takes any length in silence
            yield from _through(part, file, old.part(before), new.part(now))


def _comes_after(read: ast.Name, store: ast.Name, file: PluginFile) -> bool:
    return file.scopes.statement(read).lineno > file.scopes.statement(store).lineno


def _need_of(user: ast.AST | None, value: ast.expr) -> str | None:
    match user:
        case ast.Attribute(attr=name):
            return name
        case ast.Subscript(holder) if holder is value:
            return "__getitem__"
        case ast.For(iter=looped) | ast.comprehension(iter=looped) if looped is value:
            return "__iter__"
        case ast.Starred():
            return "__iter__"
        case ast.Call(ast.Name(function), arguments) if value in arguments:
            return _NEEDED_BY_A_CALL.get(function)
        case ast.BinOp(op=operator) | ast.AugAssign(op=operator):
            return None if isinstance(operator, (ast.Mod, ast.BitOr)) else _ARITHMETIC
        case ast.Compare(ops=[operator]) if isinstance(operator, _ORDERINGS):
            return _ARITHMETIC
    return None


def _harm(need: str, old: Annotated, new: Annotated) -> Harm:
    """It takes the code to have worked, and so says nothing if an old type failed too."""
    before, now = union_members(old.annotation), union_members(new.annotation)
    if not before or any(_lacks(old.part(member), need) for member in before):
        return Harm.NONE
    failing = [member for member in now if _lacks(new.part(member), need)]
    if failing:
        return Harm.CERTAIN if len(failing) == len(now) else Harm.POSSIBLE
    is_newly_none = admits_none(new.annotation) and not admits_none(old.annotation)
    return Harm.POSSIBLE if is_newly_none else Harm.NONE


def _lacks(member: Annotated, need: str) -> bool:
    """Whether a type certainly fails a need. A plain attribute of a class is another rule's."""
    written = without_subscript(member.annotation)
    surface, module = member.release.surface, member.at.module
    cls = surface.evaluate(module, written) if module else None
    if not (cls and member.release.is_upstream(cls)):
        kind = _TYPES.get(dotted_end(written).lower())
        return kind is not None and need != _ARITHMETIC and not hasattr(kind, need)
    if cls.kind != "class" or not need.startswith("__") or need == _ARITHMETIC:
        return False
    for base in surface.lineage(cls):
        if base is None or (base.module is None and base.target.name not in _PLAIN_BASES):
            return False
        if base.module and surface.scope_of(base).names.keys() & {need, _STANDS_IN_FOR.get(need)}:
            return False
    return True


def _is_tested(value: ast.expr, file: PluginFile) -> bool:
    """Whether the function around a value asks what something of that name is, or assigns it."""
    name = last_name(value.value if isinstance(value, ast.Subscript) else value)
    scope = file.scopes.scope_of(value)
    while scope.parent and not hasattr(scope.node, "body"):
        scope = scope.parent  # of a comprehension
    subjects = (subject for node in walk(scope.node) for subject in _subjects_of(node))
    return bool(name) and any(
        last_name(subject.value if isinstance(subject, ast.Subscript) else subject) == name
        for subject in subjects
    )


def _subjects_of(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.Compare(subject, [ast.Is() | ast.IsNot()]) | ast.UnaryOp(ast.Not(), subject):
            return [subject]
        case ast.If(subject) | ast.IfExp(subject) | ast.Assert(subject) | ast.While(subject):
            return [subject]
        case ast.Call(ast.Name("isinstance" | "hasattr"), [subject, _]):
            return [subject]
        case ast.Assign([ast.Attribute() as subject]):
            return [subject]
        case ast.BoolOp(_, subjects) | ast.comprehension(ifs=subjects):
            return subjects
    return []
