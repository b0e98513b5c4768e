"""Whether two syntax trees are the same code, whatever their layout and comments."""

from __future__ import annotations

import ast

from patchkit.syntax.placeholders import is_hole

Holes = dict[str, ast.expr]  # what each `$NAME` of a pattern stands for, by its identifier
IGNORED_FIELDS = ("ctx", "type_comment", "kind")


def same(
    pattern: object, node: object, holes: Holes | None = None, skip: tuple[str, ...] = ()
) -> bool:
    """Compare two nodes, or two lists of them, but for the outermost node's fields in `skip`.

    If `holes` is given, a `$NAME` matches any expression, and is entered there. It must then
    match the same code wherever else it stands.
    """
    if holes is not None and is_hole(pattern):
        if not isinstance(node, ast.expr) or isinstance(node, (ast.Starred, ast.Slice)):
            return False
        return same(holes.setdefault(pattern.id, node), node)
    if type(pattern) is not type(node):
        return False
    if isinstance(pattern, list) and isinstance(node, list):
        if len(pattern) != len(node):
            return False
        return all(same(wanted, item, holes) for wanted, item in zip(pattern, node, strict=True))
    if isinstance(pattern, ast.AST):
        return all(
            same(getattr(pattern, name, None), getattr(node, name, None), holes)
            for name in pattern._fields
            if name not in IGNORED_FIELDS and name not in skip
        )
    return pattern == node
