"""Placing a new comment: at the end of a line if it can be, so that no line shifts."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable
from typing import Any, NamedTuple

import libcst as cst

from patchkit.syntax.changes import AddComment
from patchkit.syntax.concrete.headers import Definition


class CommentPlace(NamedTuple):
    node: cst.CSTNode
    add: Callable[[Any], cst.CSTNode]  # returns that node with the comment


def placed(change: AddComment, ancestors: list[cst.CSTNode]) -> CommentPlace:
    """Return where the comment goes. `ancestors` begin with the counterpart of its node."""
    ending = None if change.above else _line_ending(ancestors)
    if ending:
        return CommentPlace(ending, functools.partial(_behind, change.comment))
    holder = next(ancestor for ancestor in ancestors if hasattr(ancestor, "leading_lines"))
    is_in_header = isinstance(holder, Definition) and holder is not ancestors[0]
    field = "lines_after_decorators" if is_in_header else "leading_lines"
    return CommentPlace(holder, functools.partial(_above, change.comment, field))


def _line_ending(ancestors: list[cst.CSTNode]) -> cst.TrailingWhitespace | None:
    """Return what follows the innermost simple statement or definition's header, if a line ends."""
    for node, parent in itertools.pairwise(ancestors):
        if isinstance(node, cst.BaseSmallStatement):
            assert isinstance(parent, (cst.SimpleStatementLine, cst.SimpleStatementSuite))
            return None if isinstance(node.semicolon, cst.Semicolon) else parent.trailing_whitespace
        if isinstance(node, Definition) and isinstance(node.body, cst.IndentedBlock):
            return node.body.header
        if isinstance(node, cst.BaseCompoundStatement):
            break
    return None


def _behind(comment: str, ending: cst.TrailingWhitespace) -> cst.TrailingWhitespace:
    if ending.comment:
        return ending.with_changes(comment=cst.Comment(f"{ending.comment.value}  {comment}"))
    blanks = cst.SimpleWhitespace(ending.whitespace.value + "  ")
    return ending.with_changes(whitespace=blanks, comment=cst.Comment(comment))


def _above(comment: str, field: str, holder: cst.CSTNode) -> cst.CSTNode:
    line = cst.EmptyLine(comment=cst.Comment(comment))
    return holder.with_changes(**{field: [*getattr(holder, field), line]})
