"""What a single definition's syntax says: whether it only forwards, and whether two may mean the same."""

from __future__ import annotations

import ast
import functools
import re

from patchkit.infer.outline import Piece, words
from patchkit.surface.parameters import VARIADIC, Parameter, of_arguments
from patchkit.surface.scope import Function, dotted, without_docstring
from patchkit.syntax import parsing

_NEGATIONS = {"no", "not", "non", "disable", "disabled", "skip", "without", "ignore", "exclude", "off", "avoid"}
_FORMS = {"cpu", "np", "ptr", "inv", "inverse"}  # the same thing in another representation
_CONTRASTS = [
    {"min", "max"},
    {"start", "end", "stop"},
    {"first", "last"},
    {"input", "output"},
    {"src", "dst"},
    {"before", "after"},
    {"pre", "post"},
    {"local", "global"},
    {"s", "sec", "seconds", "ms", "us", "ns"},
    {"bytes", "kb", "mb", "gb", "gib", "bits", "blocks", "tokens", "pages"},
]


@functools.lru_cache(maxsize=1 << 15)
def parts(name: str) -> frozenset[str]:
    return frozenset(re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).lower().split("_")) - {""}


def akin(first: str, second: str) -> bool:
    one, other = parts(first), parts(second)
    return 2 * len(one & other) >= max(len(one), len(other))


def contrary(first: str, second: str) -> bool:
    """Whether two names suggest opposite meanings, or different units."""
    one, other = parts(first), parts(second)
    if len(one & _NEGATIONS) % 2 != len(other & _NEGATIONS) % 2 or (one ^ other) & _FORMS:
        return True
    if any(prefix + word in one ^ other for word in one ^ other for prefix in ("un", "non", "dis", "a", "in")):
        return True
    return any(group & (one - other) and group & (other - one) for group in _CONTRASTS)


def spelling(annotation: ast.expr | None) -> frozenset[str]:
    """Equal for `Optional[List[int]]` and `list[int] | None`."""
    found = {each.lower() for each in words(ast.unparse(annotation))} if annotation else set()
    return frozenset("none" if each == "optional" else each for each in found - {"union", "typing"})


def syntax(piece: Piece) -> ast.stmt | None:
    try:
        return parsing.parse(piece.text).body[0]
    except (SyntaxError, IndexError):
        return None


def parameters(piece: Piece) -> list[Parameter] | None:
    """A function's, from its header alone."""
    node = syntax(Piece("", "def", piece.header + ": pass")) or syntax(piece)
    return of_arguments(node.args) if isinstance(node, Function) else None


def takes_old_calls(old: Piece, new: Piece) -> bool:
    """Whether two functions are used alike, though a parameter may have another name."""
    before, after = parameters(old), parameters(new)
    if before is None or after is None or _manner(old) != _manner(new):
        return False
    now = [each.name for each in after]
    shifted = any(each.name in now and now.index(each.name) != index for index, each in enumerate(before))
    return not shifted and len(before) <= len(after) and not any(each.is_required for each in after[len(before) :])


def returned(piece: Piece) -> set[str]:
    """The names in a function's return annotation."""
    node = syntax(Piece("", "def", piece.header + ": pass")) or syntax(piece)
    annotation = node.returns if isinstance(node, Function) else None
    return {w for w in words(ast.unparse(annotation)) if w.lower() in spelling(annotation)} if annotation else set()


def _manner(piece: Piece) -> tuple[bool, ...]:
    return piece.text.startswith("async"), *(each in piece.decorators for each in ("property", "contextmanager"))


def forwarded(piece: Piece) -> str | None:
    """The dotted name that a function hands its arguments to unchanged, or that a deprecated class only renames."""
    node = syntax(piece) if len(piece.text) < 2000 else None
    if isinstance(node, ast.ClassDef):
        hollow = set(piece.members) <= {"__init__", "__post_init__", "__new__"}
        deprecated = "deprecat" in (piece.decorators + piece.text).lower()
        passes = "__init__" not in piece.members or "*args" in piece.members["__init__"].header
        return dotted(node.bases[0]) if len(node.bases) == 1 and hollow and deprecated and passes else None
    if not isinstance(node, ast.FunctionDef) or "contextmanager" in piece.decorators:
        return None
    body = [each for each in without_docstring(node.body) if not _is_aside(each)]
    value = body[0].value if len(body) == 1 and isinstance(body[0], (ast.Return, ast.Expr)) else None
    if "property" in piece.decorators:
        return dotted(value)
    if not isinstance(value, ast.Call):
        return None
    own = [each for each in of_arguments(node.args) if each.name not in ("self", "cls")]
    passed = [dotted(each.value if isinstance(each, ast.Starred) else each) for each in value.args]
    passed += [dotted(each.value) if each.arg in (None, dotted(each.value)) else None for each in value.keywords]
    starred = sum(isinstance(each, ast.Starred) for each in value.args) + sum(not each.arg for each in value.keywords)
    exact = passed == [each.name for each in own] and starred == sum(each.kind in VARIADIC for each in own)
    return dotted(value.func) if exact else None


def _is_aside(node: ast.stmt) -> bool:
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        return "warn" in (dotted(node.value.func) or "")
    return isinstance(node, (ast.Import, ast.ImportFrom))


def same_defaults(old: Piece, new: Piece | None) -> bool:
    """Whether a function that forwards supplies nothing of its own."""
    before = parameters(old) or []
    after = {each.name: each for each in (new and parameters(new)) or []}
    return all(
        each.name in after and dump(after[each.name].default) == dump(each.default) for each in before if each.default
    )


def dump(node: ast.AST | None) -> str:
    return ast.dump(node) if node else ""
