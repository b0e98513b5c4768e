"""Reaching the constructor of a msgspec struct, which has no `__init__` to adapt."""

from __future__ import annotations

import ast
from dataclasses import dataclass
from typing import TYPE_CHECKING

from patchkit.rewrites.shared.changes import Broken, InPlace
from patchkit.rewrites.shared.snippets import RUNTIME
from patchkit.surface.model import Definition, Surface
from patchkit.syntax.changes import ChangeNode

if TYPE_CHECKING:
    import libcst


def open_constructor(surface: Surface, cls: Definition) -> list[InPlace]:
    """For a struct, name the runtime's metaclass in its header. Other classes need nothing."""
    if not surface.descends_from(cls, "msgspec", "Struct"):
        return []
    assert isinstance(cls.node, ast.ClassDef) and cls.module
    if any(keyword.arg in ("metaclass", None) for keyword in cls.node.keywords):
        cause = f"{cls.target} is a struct with a metaclass of its own."
        raise Broken(cause, "use `edit` on its callers")
    bases = ", ".join(map(ast.unparse, cls.node.bases))
    with_metaclass = _WithMetaclass(f"{RUNTIME}.struct_metaclass({bases})")
    return [InPlace(cls.module.name, ChangeNode(cls.node, with_metaclass, shared=True))]


@dataclass(frozen=True)
class _WithMetaclass:
    """Adds `metaclass=` to a header. It is a value, so that equal changes are made only once."""

    code: str

    def __call__(self, cls: libcst.ClassDef) -> libcst.ClassDef:
        import libcst

        call = libcst.ensure_type(libcst.parse_expression(f"_(metaclass={self.code})"), libcst.Call)
        # The new argument goes right behind the last, and takes over what followed that.
        last = [*cls.bases, *cls.keywords][-1]
        added = call.args[0].with_changes(
            comma=last.comma, whitespace_after_arg=last.whitespace_after_arg
        )
        followed = last.with_changes(
            comma=libcst.Comma(whitespace_after=libcst.SimpleWhitespace(" ")),
            whitespace_after_arg=libcst.SimpleWhitespace(""),
        )
        if cls.keywords:
            return cls.with_changes(keywords=[*cls.keywords[:-1], followed, added])
        return cls.with_changes(bases=[*cls.bases[:-1], followed], keywords=[added])
