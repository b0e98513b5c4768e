"""Fingerprints of code, by which a lock file tells whether a patch's target has changed.

They are blind to layout, comments and docstrings. They are also equal on every Python version,
which `ast.dump` is not. Lock files store them, so what is hashed must never change.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable, Iterator

from patchkit.hook.digests import digest

_DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)
_MEANINGLESS_FIELDS = ("ctx", "type_comment", "type_ignores")


def spelled(node: ast.AST) -> str:
    """A node's part in what is hashed."""
    return " ".join(tokens(node))


def fingerprint(nodes: Iterable[ast.AST], spell: Callable[[ast.AST], str] = spelled) -> str:
    """Sixteen hexadecimal digits that stand for the code. `spell` may be `spelled` with a cache."""
    parts = list(map(spell, nodes))
    return digest(" ".join([f"[{len(parts)}", *parts]).encode())[:16]


def tokens(root: object, docstrings: bool = False) -> Iterator[str]:
    """A syntax tree, or a list of them, as a flat run of words. No depth is too great for it."""
    pending = [root]
    while pending:
        node = pending.pop()
        if isinstance(node, list):
            yield f"[{len(node)}"
            pending += reversed(node)
        elif isinstance(node, ast.Constant):
            # In decimal, a huge integer would exceed Python's limit on digits.
            yield "=" + (hex(node.value) if type(node.value) is int else ascii(node.value))
        elif isinstance(node, ast.AST):
            yield type(node).__name__
            pending += _fields_backwards(node, docstrings)
        else:
            yield ascii(node)


def _fields_backwards(node: ast.AST, docstrings: bool) -> list[object]:
    """Each field's value and then its name, last field first: the order for a stack."""
    items: list[object] = []
    for name in sorted(node._fields, reverse=True):
        value = getattr(node, name, None)
        if isinstance(node, ast.JoinedStr):
            value = _with_text_joined(node.values)
        elif name == "body" and not docstrings and isinstance(node, _DOCUMENTED):
            value = node.body[1:] if _starts_with_text(node.body) else node.body
        # Newer Pythons add fields, which are empty in code that older ones can read.
        if value is not None and value != [] and name not in _MEANINGLESS_FIELDS:
            items += (value, name)
    return items


def _starts_with_text(body: list[ast.stmt]) -> bool:
    match body:
        case [ast.Expr(value=ast.Constant(value=str())), *_]:
            return True
    return False


def _with_text_joined(parts: list[ast.expr]) -> list[ast.expr]:
    """Python 3.12 cuts an f-string's text differently, and leaves empty pieces."""
    joined: list[ast.expr] = []
    for part in parts:
        if not isinstance(part, ast.Constant):
            joined.append(part)
        elif joined and isinstance(joined[-1], ast.Constant):
            joined[-1] = ast.Constant(f"{joined[-1].value!s}{part.value!s}")
        elif part.value:
            joined.append(part)
    return joined
