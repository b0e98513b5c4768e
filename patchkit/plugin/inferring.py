"""The code of a function from which a type checker infers an attribute's type, or the result's."""

from __future__ import annotations

import ast
import functools
from collections.abc import Iterator
from dataclasses import dataclass

from patchkit.plugin.exits import JUMPS
from patchkit.plugin.lexical import bound_name
from patchkit.syntax.nodes import Function

_BLOCKS = ("body", "orelse", "finalbody", "handlers", "cases")
_TESTS = (ast.If, ast.While, ast.Assert, ast.Match, ast.match_case)


@dataclass(frozen=True)
class _CodeStep:
    """A simple statement, or the header of a compound one."""

    node: ast.AST
    depth: int
    parts: list[ast.AST]  # all the nodes of it, but none of its blocks

    @functools.cached_property
    def read(self) -> set[str]:
        return {part.id for part in self.parts if isinstance(part, ast.Name)}

    @functools.cached_property
    def bound(self) -> set[str]:
        bound = {getattr(self.node, "name", None)}
        for part in self.parts:
            if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store):
                bound.add(part.id)
            elif isinstance(part, ast.alias):
                bound.add(bound_name(part))
            else:
                bound.add(part.arg if isinstance(part, ast.arg) else getattr(part, "name", None))
        return set(filter(None, bound))


def code_behind(function: Function, name: str) -> list[tuple[int, str]]:
    """Return the statements that give an attribute its values, and those that lead up to them.

    With the function's own name, it is the `return` statements. Each comes with its depth.
    """
    steps = _steps_of(function)
    variables = {variable for step in steps for variable in step.bound} - {"self"}
    is_result = name == function.name
    taken = {
        index
        for index, step in enumerate(steps)
        if _stores(step, name) or (is_result and isinstance(step.node, ast.Return))
    }
    wanted: set[str] = set()
    while fresh := {word for index in taken for word in steps[index].read} - wanted:
        wanted |= fresh
        for index, step in enumerate(steps):
            narrowed = step.read if isinstance(step.node, _TESTS) else set()
            if (narrowed | step.bound) & wanted & variables:
                taken.add(index)
    return [
        (step.depth, _spelled(step) if index in taken else type(step.node).__name__)
        for index, step in enumerate(steps)
        if index in taken or (wanted & variables and isinstance(step.node, JUMPS))
    ]


@functools.lru_cache(maxsize=64)  # a constructor is asked about each of its attributes
def _steps_of(function: Function) -> list[_CodeStep]:
    return list(_steps(function, 0))


def _steps(node: ast.AST, depth: int) -> Iterator[_CodeStep]:
    blocks = [inner for field in _BLOCKS for inner in getattr(node, field, ())]
    header = (child for child in ast.iter_child_nodes(node) if child not in blocks)
    yield _CodeStep(node, depth, [part for child in header for part in ast.walk(child)])
    for inner in blocks:
        yield from _steps(inner, depth + 1)


def _stores(step: _CodeStep, name: str) -> bool:
    attributes = (part for part in step.parts if isinstance(part, ast.Attribute))
    return any(part.attr == name and isinstance(part.ctx, ast.Store) for part in attributes)


def _spelled(step: _CodeStep) -> str:
    """Return a text that changes whenever the step does, and that has all its names as words."""
    holds = [step.node, *step.parts]
    values = (value for node in holds for _, value in ast.iter_fields(node))
    leaves = [repr(value) for value in values if not isinstance(value, ast.AST | list)]
    return " ".join([*(type(node).__name__ for node in holds), *leaves])
