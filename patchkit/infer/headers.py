"""What an excerpt declares: a function's parameters and result, or a value's type."""

from __future__ import annotations

import ast
import functools

from patchkit.infer.outline import Excerpt, words
from patchkit.surface.parameters import Parameter, of_arguments
from patchkit.syntax import parsing
from patchkit.syntax.nodes import Function


def statement(text: str) -> ast.stmt | None:
    """Return the first statement of a text, or None if that does not parse."""
    try:
        return parsing.parse(text).body[0]
    except (SyntaxError, IndexError):
        return None


def assignment(text: str) -> ast.Assign | ast.AnnAssign | None:
    node = statement(text)
    return node if isinstance(node, (ast.Assign, ast.AnnAssign)) else None


def same_syntax(first: ast.AST | None, second: ast.AST | None) -> bool:
    if first is None or second is None:
        return first is second
    return ast.dump(first) == ast.dump(second)


def type_words(annotation: ast.expr | None) -> frozenset[str]:
    """Return an annotation's words, equal for `Optional[List[int]]` and `list[int] | None`."""
    if annotation is None:
        return frozenset()
    lowered = {word.lower() for word in words(ast.unparse(annotation))} - {"union", "typing"}
    return frozenset("none" if word == "optional" else word for word in lowered)


def types_conflict(first: ast.expr | None, second: ast.expr | None) -> bool:
    """Whether both annotations are there, and name different types."""
    return bool(first and second) and type_words(first) != type_words(second)


def _declaration(function: Excerpt) -> Function | None:
    """Parse only the header where that can be cut off, since the body may be long."""
    node = _parsed_header(function.header) or statement(function.text)
    return node if isinstance(node, Function) else None


@functools.lru_cache(maxsize=1024)  # in a library of models, hundreds of methods have one header
def _parsed_header(header: str) -> ast.stmt | None:
    return statement(f"{header}: pass")


def parameters(function: Excerpt) -> list[Parameter] | None:
    """Return a function's parameters, with `self`. None if it is no function that parses."""
    node = _declaration(function)
    return of_arguments(node.args) if node else None


def parameter_names(function: Excerpt) -> list[str]:
    return [parameter.name for parameter in parameters(function) or ()]


def returned_types(function: Excerpt) -> set[str]:
    """Return the names of the types in a function's return annotation."""
    node = _declaration(function)
    if node is None or node.returns is None:
        return set()
    telling = type_words(node.returns)
    return {word for word in words(ast.unparse(node.returns)) if word.lower() in telling}


def takes_old_calls(old: Excerpt, new: Excerpt) -> bool:
    """Whether two functions are called alike, though a parameter may have another name."""
    before, after = parameters(old), parameters(new)
    if before is None or after is None or not is_used_alike(old, new):
        return False
    if len(before) > len(after) or any(extra.is_required for extra in after[len(before) :]):
        return False
    position_now = {parameter.name: index for index, parameter in enumerate(after)}
    return all(
        position_now.get(parameter.name, index) == index for index, parameter in enumerate(before)
    )


def is_used_alike(old: Excerpt, new: Excerpt) -> bool:
    """Whether both functions or neither are awaited, read as attributes, or entered by `with`."""
    return _manner_of_use(old) == _manner_of_use(new)


def _manner_of_use(function: Excerpt) -> tuple[bool, bool, bool]:
    """Return whether it is awaited, read as an attribute, and entered by `with`."""
    return (
        function.text.startswith("async"),
        "property" in function.decorators,
        "contextmanager" in function.decorators,
    )
