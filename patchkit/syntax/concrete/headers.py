"""Changing the header and the decorators of a function or a class."""

from __future__ import annotations

from collections.abc import Sequence

import libcst as cst

from patchkit.syntax.changes import ReplaceItems
from patchkit.syntax.concrete import templates
from patchkit.syntax.concrete.templates import Line

Definition = cst.FunctionDef | cst.ClassDef


def replaced(old: Definition, lines: list[Line], keeps_decorators: bool) -> Definition:
    """Return the definition that `lines` hold, with the old one's body and the lines above it."""
    comments = [line for line in lines if isinstance(line, cst.EmptyLine)]
    new = next(line for line in lines if isinstance(line, Definition)).with_changes(body=old.body)
    if not keeps_decorators:
        return new.with_changes(leading_lines=[*old.leading_lines, *comments])
    new = _with_lines_above(new, 0, [*old.lines_after_decorators, *comments])
    decorators = [*old.decorators, *new.decorators]
    return new.with_changes(leading_lines=old.leading_lines, decorators=decorators)


def decorated(
    definition: Definition, value: cst.BaseExpression, above: cst.BaseExpression | None
) -> Definition:
    """Add a decorator right above the one whose expression is `above`, or else above the header."""
    decorators = list(definition.decorators)
    index = [*(decorator.decorator for decorator in decorators), None].index(above)
    comments = decorators[index].leading_lines if above else definition.lines_after_decorators
    decorators.insert(index, cst.Decorator(value, leading_lines=comments))
    return _with_lines_above(definition.with_changes(decorators=decorators), index + 1, ())


def with_other_decorators(
    definition: Definition, changes: list[ReplaceItems], newline: str
) -> Definition:
    """Make changes, which are in the order of their places."""
    decorators = list(definition.decorators)
    for change in reversed(changes):
        lines = templates.lines(f"{change.code}\nclass _: pass", newline)
        comments = [line for line in lines if isinstance(line, cst.EmptyLine)]
        holder = next(line for line in lines if isinstance(line, Definition))
        decorators[change.start : change.stop] = _with_lines_above(holder, 0, comments).decorators
    return definition.with_changes(decorators=decorators)


def _with_lines_above(
    definition: Definition, index: int, lines: Sequence[cst.EmptyLine]
) -> Definition:
    """Set the lines above one decorator, or, if `index` is past the last, above the header."""
    decorators = list(definition.decorators)
    if index == len(decorators):
        return definition.with_changes(lines_after_decorators=lines)
    decorators[index] = decorators[index].with_changes(leading_lines=lines)
    return definition.with_changes(decorators=decorators)
