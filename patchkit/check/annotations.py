"""What a type annotation says, whichever way it is spelled."""

from __future__ import annotations

import ast

from patchkit.manifests.fragments import expression
from patchkit.surface.scope import dotted

_TRANSPARENT = ("Annotated", "Final", "ClassVar", "SkipValidation", "Required", "NotRequired", "InitVar")


def alternatives(annotation: ast.expr | None) -> list[ast.expr]:
    """The members of a union, other than None, without their subscripts."""
    match annotation:
        case ast.Constant(value=str(text)):
            try:
                return alternatives(expression(text))
            except SyntaxError:
                return []
        case ast.BinOp(op=ast.BitOr()):
            return alternatives(annotation.left) + alternatives(annotation.right)
        case ast.Subscript():
            name = (dotted(annotation.value) or "").rpartition(".")[2]
            inner = getattr(annotation.slice, "elts", [annotation.slice])
            if name in ("Optional", "Union", *_TRANSPARENT):
                return [each for part in inner[: 1 if name in _TRANSPARENT else None] for each in alternatives(part)]
            return [annotation.value]
        case ast.Name() | ast.Attribute():
            return [annotation]
    return []


def single_type(annotation: ast.expr | None) -> ast.expr | None:
    found = alternatives(annotation)
    return found[0] if len(found) == 1 else None
