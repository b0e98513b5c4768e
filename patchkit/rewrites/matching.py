"""Finding a pattern in a syntax tree, blind to layout and comments."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import dataclass

from patchkit.manifests.fragments import PLACEHOLDER, Pattern
from patchkit.rewrites.text import Text

Holes = dict[str, ast.expr]
_IGNORED = ("ctx", "type_comment", "kind")
Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


@dataclass(frozen=True)
class Match:
    nodes: list[ast.stmt] | list[ast.expr]
    holes: Holes
    parent: ast.AST
    siblings: list[ast.stmt]  # the block that holds matched statements


def same(pattern: object, node: object, holes: Holes | None = None, skip: tuple[str, ...] = ()) -> bool:
    if holes is not None and isinstance(pattern, ast.Name) and pattern.id.startswith(PLACEHOLDER):
        if not isinstance(node, ast.expr) or isinstance(node, (ast.Starred, ast.Slice)):
            return False
        return same(holes.setdefault(pattern.id, node), node)
    if type(pattern) is not type(node):
        return False
    if isinstance(pattern, list) and isinstance(node, list):
        return len(pattern) == len(node) and all(same(a, b, holes) for a, b in zip(pattern, node, strict=True))
    if isinstance(pattern, ast.AST):
        return all(
            same(getattr(pattern, name, None), getattr(node, name, None), holes)
            for name in pattern._fields
            if name not in _IGNORED and name not in skip
        )
    return pattern == node


def find(pattern: Pattern, as_expression: bool, roots: list[ast.stmt], holder: ast.AST, text: Text) -> list[Match]:
    """Matches that do not overlap, in source order. `roots` are statements of `holder`'s body, or nested in it."""
    wanted = pattern.nodes[0]
    found: list[Match] = []
    if as_expression:
        assert isinstance(wanted, ast.Expr)
        pending: list[tuple[ast.AST, ast.AST]] = [(holder, root) for root in roots]
        while pending:
            parent, node = pending.pop()
            holes: Holes = {}
            if isinstance(node, ast.expr) and same(wanted.value, node, holes):
                found.append(Match([node], holes, parent, []))
            elif not isinstance(node, ast.JoinedStr):  # before Python 3.12, positions inside f-strings are wrong
                pending += ((node, child) for child in ast.iter_child_nodes(node))
    else:
        for parent, siblings, candidates in blocks(roots, holder, text):
            for index, node in enumerate(siblings):
                holes = {}
                if pattern.kind == "header":
                    run = [node]
                    skip = ("body",) if getattr(wanted, "decorator_list", None) else ("body", "decorator_list")
                    fits = same(wanted, node, holes, skip)
                else:
                    run = siblings[index : index + len(pattern.nodes)]
                    fits = type(node) is type(wanted) and same(pattern.nodes, run, holes)
                if fits and (candidates is None or all(each in candidates for each in run)):
                    found.append(Match(run, holes, parent, siblings))
    ordered: list[Match] = []
    for match in sorted(found, key=lambda each: text.start(each.nodes[0])):
        if pattern.kind == "header" or not ordered or text.start(match.nodes[0]) >= text.end(ordered[-1].nodes[-1]):
            ordered.append(match)
    return ordered


def blocks(
    roots: list[ast.stmt], holder: ast.AST, text: Text
) -> Iterator[tuple[ast.AST, list[ast.stmt], set[ast.stmt] | None]]:
    """Each block of statements in or around the roots, with those of its statements that may be matched."""
    inside = set(roots)
    pending: list[tuple[ast.AST, bool]] = [(holder, False)]
    while pending:
        parent, is_inside = pending.pop()
        for name in ("body", "orelse", "finalbody", "handlers", "cases"):
            children = getattr(parent, name, None) or []
            is_block = children and isinstance(children[0], ast.stmt) and not is_elif(children[0], text)
            if is_block and (is_inside or inside.intersection(children)):
                yield parent, children, None if is_inside else inside
            for child in children:
                if is_inside or child in inside or not isinstance(child, DEFINITIONS):
                    pending.append((child, is_inside or child in inside))


def is_elif(node: ast.AST, text: Text) -> bool:
    """To `ast` it is an `if` statement, but it cannot be swapped for one."""
    return isinstance(node, ast.If) and text.text.startswith("elif", text.start(node))
