"""Recognising a few forms of expression by their spelling alone."""

from __future__ import annotations

import ast
import contextlib
import functools
import operator

from patchkit.surface.truth import VALUE_COMPARISONS
from patchkit.syntax import fragments
from patchkit.syntax.nodes import dotted, dotted_end

# Functions that take an object and an attribute's name. The last is `mock.patch.object`.
BY_NAME = ("getattr", "setattr", "hasattr", "delattr", "object")
COMPARISONS = VALUE_COMPARISONS | {ast.Is: operator.is_, ast.IsNot: operator.is_not}
# Annotations that mean the same as their first argument.
_QUALIFIERS = {
    "Annotated",
    "ClassVar",
    "Final",
    "InitVar",
    "NotRequired",
    "Required",
    "SerializeAsAny",
    "SkipValidation",
}
_SEQUENCES = {"collection", "deque", "frozenset", "iterable", "iterator", "list", "sequence", "set"}
_MAPPINGS = {"defaultdict", "dict", "mapping", "mutablemapping", "ordereddict"}

_quoted_annotation = functools.lru_cache(maxsize=1024)(fragments.expression)


def last_name(node: ast.AST | None) -> str:
    """Return "c" for `c` and for `anything.c`, and "" for any other node."""
    if type(node) is ast.Attribute:
        return node.attr
    return node.id if type(node) is ast.Name else ""


def is_nothing(node: ast.expr | None) -> bool:
    """Whether an expression, or an annotation, is `None`."""
    return isinstance(node, ast.Constant) and node.value is None


def is_a_placeholder(node: ast.expr) -> bool:
    """Whether it is what code puts in the place of something that it cannot have, as `None`."""
    if isinstance(node, ast.Tuple):
        return all(map(is_a_placeholder, node.elts))
    return isinstance(node, ast.Constant | ast.Lambda) or dotted(node) == "object"


def tuple_parts(node: ast.expr | None) -> list[ast.expr]:
    """Return `a` and `b` for `(a, b)`, and nothing for any other expression or one with a `*`."""
    parts = node.elts if isinstance(node, ast.Tuple) else []
    return [] if ast.Starred in map(type, parts) else parts


def without_subscript(node: ast.expr) -> ast.expr:
    """Return `Base` for `Base[T]`, and any other expression as it is."""
    return node.value if isinstance(node, ast.Subscript) else node


def union_members(annotation: ast.expr | None) -> list[ast.expr]:
    """Return the types that an annotation allows: `a` and `b[c]` for `"Optional[a | b[c]]"`."""
    match annotation:
        case ast.Constant(value=str(text)):
            try:
                return union_members(_quoted_annotation(text))
            except SyntaxError:
                return []
        case ast.BinOp(op=ast.BitOr()):
            return union_members(annotation.left) + union_members(annotation.right)
        case ast.Subscript():
            arguments = getattr(annotation.slice, "elts", [annotation.slice])
            if dotted_end(annotation.value) in ("Optional", "Union"):
                return [member for argument in arguments for member in union_members(argument)]
            if dotted_end(annotation.value) in _QUALIFIERS and arguments:
                return union_members(arguments[0])
            return [annotation]
        case ast.Name() | ast.Attribute():
            return [annotation]
    return []


def single_type(annotation: ast.expr | None) -> ast.expr | None:
    """Return the one type, besides None, that an annotation allows, if there is just one."""
    members = union_members(annotation)
    return members[0] if len(members) == 1 else None


def admits_none(annotation: ast.expr) -> bool:
    """Whether None is among the types that an annotation allows."""
    match annotation:
        case ast.Constant(value=str(text)):
            with contextlib.suppress(SyntaxError):
                return admits_none(_quoted_annotation(text))
        case ast.BinOp(left, ast.BitOr(), right):
            return admits_none(left) or admits_none(right)
        case ast.Subscript(form, inner) if dotted_end(form) in ("Union", *_QUALIFIERS):
            return any(map(admits_none, getattr(inner, "elts", [inner])))
        case ast.Subscript(form):
            return dotted_end(form) == "Optional"
    return is_nothing(annotation)


def contents(annotation: ast.expr | None) -> tuple[str, ast.expr] | None:
    """Return "list" and `A` for `Sequence[A]` or `tuple[A, ...]`, and "dict" for `dict[K, A]`."""
    written = single_type(annotation)
    if not isinstance(written, ast.Subscript):
        return None
    name = dotted_end(written.value).lower()
    match getattr(written.slice, "elts", [written.slice]):
        case [element] if name in _SEQUENCES:
            return "list", element
        case [element, ast.Constant(value=dots)] if name == "tuple" and dots is ...:
            return "list", element
        case [_, element] if name in _MAPPINGS:
            return "dict", element
    return None
