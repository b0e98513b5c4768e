"""The statements of a target after a change, got by parsing only those that the change touches.

The lock wants them for each patch alone. To parse the module each time would cost its size for
every one of its patches.
"""

from __future__ import annotations

import ast
import bisect

from patchkit.rewrites.shared.context import Site
from patchkit.syntax import parsing
from patchkit.syntax.nodes import is_overload
from patchkit.syntax.text import Text


def nodes_after(site: Site, old: Text, new: str) -> list[ast.stmt] | None:
    """Return `site.nodes` as they are in the module's new source, or None if that is not plain."""
    nodes = site.nodes
    if site.target.path and len(nodes) > 1:
        return None

    def start_of(node: ast.stmt) -> int:
        return old.line_start(old.start(node))

    def rest_after(node: ast.stmt) -> str:
        return old.text[old.offset((node.end_lineno or 0) + 1) :]

    def differs_before(node: ast.stmt) -> bool:
        return not new.startswith(old.text[: start_of(node)])

    first = bisect.bisect_left(nodes, True, key=differs_before) - 1
    if first < 0 or not old.begins_line(old.start(nodes[first])):
        return None
    rest = new[start_of(nodes[first]) :]
    last = bisect.bisect_left(nodes, True, first, key=lambda node: rest.endswith(rest_after(node)))
    following = nodes[last + 1 : last + 2]
    if last == len(nodes) or not all(old.begins_line(old.start(node)) for node in following):
        return None
    piece = rest[: len(rest) - len(rest_after(nodes[last]))]

    statements = _parsed(piece, is_indented=nodes[first].col_offset > 0)
    if statements is None or (site.target.path and not _is_same_definition(nodes[0], statements)):
        return None
    return [*nodes[:first], *statements, *nodes[last + 1 :]]


def _parsed(piece: str, is_indented: bool) -> list[ast.stmt] | None:
    try:
        body = parsing.parse(f"if True:\n{piece}" if is_indented else piece).body
    except SyntaxError:
        return None
    if not is_indented:
        return body
    match body:
        case [ast.If(_, block, [])]:
            return block
    return None


def _is_same_definition(old: ast.stmt, statements: list[ast.stmt]) -> bool:
    """Whether the statements are one `def` or `class`, which has the old one's name."""
    match statements:
        case [ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name) as new]:
            return name == getattr(old, "name", None) and not is_overload(new)
    return False
