"""Replacing, deleting and inserting the items of a dict, list, set or tuple.

To libcst, all between two items is one piece of white space. Here it is cut at its first line
break, so that a comment behind an item stays with that item, and one above the next with the next.
"""

from __future__ import annotations

import ast
import itertools
from typing import Any, NamedTuple

import libcst as cst

from patchkit.syntax import items, lexer
from patchkit.syntax.changes import ReplaceItems
from patchkit.syntax.concrete import parentheses, templates
from patchkit.syntax.text import Text

_Space = cst.BaseParenthesizableWhitespace
_NO_SPACE = cst.SimpleWhitespace("")
_BLANK = cst.SimpleWhitespace(" ")
_STEP = " " * 4


class _SpacedItem(NamedTuple):
    """An item or a bracket, with the white space on either side of it."""

    before: _Space
    element: Any  # None for a bracket
    after: _Space


def with_other_items(display: Any, changes: list[ReplaceItems], text: Text, is_index: bool) -> Any:
    """Make changes, which are in the order of their places. An index is as in `x[a, b]`."""
    node = changes[0].node
    if isinstance(display, cst.Tuple) and not display.lpar and not is_index:
        display = parentheses.parenthesized(display)
    margin = _margin_of_items(text, node)
    opening, *cells, closing = _cells(display)
    had_trailing_comma = bool(cells) and isinstance(cells[-1].element.comma, cst.Comma)
    is_one_line = node.lineno == node.end_lineno
    for change in reversed(changes):
        new = _new_cells(change, text, margin, is_one_line)
        replaced = cells[change.start : change.stop]
        cells[change.start : change.stop] = _with_comments_of(replaced, new)

    spaces = [
        _space_between(left, right, margin)
        for left, right in itertools.pairwise([opening, *cells, closing])
    ]
    is_bare = isinstance(display, cst.Tuple) and not display.lpar  # so no bracket takes the space
    behind_commas = [*spaces[1:-1], spaces[-1] if is_bare else _NO_SPACE]
    elements = [
        cell.element.with_changes(comma=_comma(cell.element, space))
        for cell, space in zip(cells, behind_commas, strict=False)
    ]
    needs_comma = isinstance(display, cst.Tuple) and len(elements) == 1
    if elements and not had_trailing_comma and not needs_comma:
        elements[-1] = elements[-1].with_changes(comma=cst.MaybeSentinel.DEFAULT)
    closing_space = spaces[-1] if elements else _NO_SPACE
    return _with_inner_spaces(display.with_changes(elements=elements), spaces[0], closing_space)


def _margin_of_items(text: Text, node: Any) -> str:
    """Return the margin for an item that begins a line, on top of its statement's."""
    starts = [text.start(item) for item in items.of(node)]
    own_lines = (
        start
        for start in starts
        if text.line_number(start) > node.lineno or text.begins_line(start)  # as an index's first
    )
    start = text.start(node)
    first = next(own_lines, None)
    margin = text.indent_at(start) + _STEP if first is None else text.indent_at(first)
    return margin.removeprefix(text.block_indent(start))


def _new_cells(
    change: ReplaceItems, text: Text, margin: str, is_one_line: bool
) -> list[_SpacedItem]:
    brackets = "{}" if isinstance(change.node, ast.Dict) else "[]"
    cells = _cells(templates.display(change.code, brackets, text.newline, margin))[1:-1]
    if is_one_line and "\n" not in change.code and not lexer.ends_in_comment(change.code):
        return [_SpacedItem(_BLANK, cell.element, _BLANK) for cell in cells]
    return cells


def _with_comments_of(replaced: list[_SpacedItem], new: list[_SpacedItem]) -> list[_SpacedItem]:
    """The comments above and behind replaced items stay, as those around statements do."""
    if not replaced or not new:
        return new
    above = getattr(replaced[0].before, "empty_lines", ())
    if above and isinstance(own := new[0].before, cst.ParenthesizedWhitespace):
        new[0] = new[0]._replace(before=own.with_changes(empty_lines=[*above, *own.empty_lines]))
    if _has_comment(replaced[-1].after) and not _has_comment(new[-1].after):
        new[-1] = new[-1]._replace(after=replaced[-1].after)
    return new


def _has_comment(space: _Space) -> bool:
    return isinstance(space, cst.ParenthesizedWhitespace) and bool(space.first_line.comment)


def _cells(display: Any) -> list[_SpacedItem]:
    """Return the opening bracket, the items and the closing bracket."""
    opening, closing = _inner_spaces(display)
    elements = list(display.elements)
    spaces = [opening, *(element.comma.whitespace_after for element in elements[:-1])]
    if elements:
        comma = elements[-1].comma
        is_in_comma = isinstance(comma, cst.Comma) and not comma.whitespace_after.empty
        spaces.append(comma.whitespace_after if is_in_comma else closing)
    return list(
        map(_SpacedItem, [_NO_SPACE, *spaces], [None, *elements, None], [*spaces, _NO_SPACE])
    )


def _space_between(left: _SpacedItem, right: _SpacedItem, margin: str) -> _Space:
    if left.after is right.before and left.after is not _BLANK:
        return left.after
    ending = getattr(left.after, "first_line", None)
    if isinstance(right.before, cst.ParenthesizedWhitespace):
        return right.before.with_changes(first_line=ending or cst.TrailingWhitespace())
    if ending and (ending.comment or right.element):
        last_line = cst.SimpleWhitespace(margin if right.element else margin.removesuffix(_STEP))
        return cst.ParenthesizedWhitespace(ending, indent=True, last_line=last_line)
    return _BLANK if left.element and right.element else _NO_SPACE


def _comma(element: Any, after: _Space) -> cst.Comma:
    comma = element.comma if isinstance(element.comma, cst.Comma) else cst.Comma()
    return comma.with_changes(whitespace_after=after)


def _inner_spaces(display: Any) -> tuple[_Space, _Space]:
    """Return the white space behind the opening bracket, and that before the closing one."""
    if isinstance(display, cst.List):
        return display.lbracket.whitespace_after, display.rbracket.whitespace_before
    if not isinstance(display, cst.Tuple):
        return display.lbrace.whitespace_after, display.rbrace.whitespace_before
    if display.lpar:
        return display.lpar[-1].whitespace_after, display.rpar[0].whitespace_before
    return _NO_SPACE, _NO_SPACE


def _with_inner_spaces(display: Any, opening: _Space, closing: _Space) -> Any:
    if isinstance(display, cst.List):
        left, right = cst.LeftSquareBracket(opening), cst.RightSquareBracket(closing)
        return display.with_changes(lbracket=left, rbracket=right)
    if not isinstance(display, cst.Tuple):
        return display.with_changes(
            lbrace=cst.LeftCurlyBrace(opening), rbrace=cst.RightCurlyBrace(closing)
        )
    if not display.lpar:
        return display  # an index, whose brackets are not its own
    lpar = [*display.lpar[:-1], cst.LeftParen(opening)]
    return display.with_changes(lpar=lpar, rpar=[cst.RightParen(closing), *display.rpar[1:]])
