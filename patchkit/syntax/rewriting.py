"""Making changes to a module's source. Every byte that no change touches stays as it is.

    tree = parse(source)
    changes = [ReplaceExpression(tree.body[0].value, "a + b"), InsertAfter(tree.body[0], "c = 1")]
    new_source = apply_changes(Text(source), tree, changes).source

The changes are grouped by the top-level statement that holds them. Each such piece is parsed once
with libcst, transformed as a tree, and printed back. Lines that go between top-level statements
change no existing code, so they need no libcst, which is slow to import.
"""

from __future__ import annotations

import ast
import bisect
import difflib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from patchkit.syntax import items
from patchkit.syntax.changes import (
    InsertAfter,
    InsertBefore,
    Insertion,
    Removal,
    ReplaceItems,
    ReplaceStatements,
    SourceChange,
    Unwritable,
    named_nodes,
)
from patchkit.syntax.nodes import DefinitionNode
from patchkit.syntax.pieces import Piece
from patchkit.syntax.text import Text, split_lines


@dataclass(frozen=True)
class _NewLines:
    """The lines that take the place of the source from `start` to `end`."""

    start: int
    end: int
    lines: list[str]
    piece: Piece | None = None  # whose folded lines are still among them

    def unfolded(self) -> list[str]:
        return list(map(self.piece.unfold, self.lines)) if self.piece else self.lines

    def origins(self, text: Text) -> Iterator[int]:
        if not self.piece:
            yield from [text.line_number(self.start)] * len(self.lines)
            return
        numbers = self.piece.line_numbers()
        indexes = _aligned(split_lines(self.piece.code), self.lines)
        for index, lines in zip(indexes, self.unfolded(), strict=True):
            yield from range(numbers[index], numbers[index] + len(split_lines(lines)))


class RewrittenSource:
    """A module's source after its changes."""

    def __init__(self, text: Text, replacements: list[_NewLines], ends_open: bool) -> None:
        self._text = text
        self._replacements = replacements
        parts, position = [], 0
        for replacement in replacements:
            parts += [text.text[position : replacement.start], *replacement.unfolded()]
            position = replacement.end
        source = "".join(parts) + text.text[position:]
        self.source = source.removesuffix(text.newline) if ends_open else source

    def origins(self) -> list[int]:
        """Return, for each line of `source`, the number of the old line that it comes from.

        A new line counts as the first of the lines that it replaces, or as the one it precedes.
        """
        text = self._text
        origins: list[int] = []
        position = 0
        for replacement in self._replacements:
            origins += range(text.line_number(position), text.line_number(replacement.start))
            origins += replacement.origins(text)
            position = replacement.end
        origins += range(text.line_number(position), len(text.lines) + 1)
        return [min(origin, len(text.lines)) for origin in origins]


def apply_changes(text: Text, tree: ast.Module, changes: Iterable[SourceChange]) -> RewrittenSource:
    """Make the changes, whose nodes are those of `tree`. Raises `Unwritable` if it cannot.

    Changes at one place are made in the order given. The result is not checked to compile.
    """
    changes = list(_with_a_place(text, list(_without_repeats(changes))))
    ends_open = bool(changes) and not text.text.endswith(("\n", "\r"))
    if ends_open:
        text = Text(text.text + text.newline)
        ends_open = not any(_needs_last_line_break(text, change) for change in changes)

    top_level = set(tree.body)
    between: list[Insertion] = []
    inside: list[SourceChange] = []
    for change in changes:
        is_top_level = change.node in top_level
        if is_top_level and isinstance(change, Insertion) and _is_between_lines(text, change):
            between.append(change)
        else:
            inside.append(change)
    pieces = [_rewrite(text, tree, group) for group in _by_piece(text, tree, inside)]
    replacements = [*_inserted(text, between), *pieces]
    replacements.sort(key=lambda replacement: (replacement.start, replacement.end))
    return RewrittenSource(text, replacements, ends_open)


def place_of(text: Text, change: SourceChange) -> int:
    """Return the offset in the source at which a change puts its code."""
    if isinstance(change, InsertAfter):
        return text.after(change.node)
    if isinstance(change, InsertBefore):
        start = text.before(text.start(change.node))
        return text.before_comments(start) if change.above_comments else start
    if isinstance(change, ReplaceItems):
        node = change.node
        row = items.decorators_of(node) if isinstance(node, DefinitionNode) else items.of(node)
        if change.start < len(row):
            return text.start(row[change.start])
    return text.start(change.node)


def _without_repeats(changes: Iterable[SourceChange]) -> Iterator[SourceChange]:
    seen: set[SourceChange] = set()
    for change in changes:
        if not change.shared:
            yield change
        elif change not in seen:
            seen.add(change)
            yield change


def _with_a_place(text: Text, changes: list[SourceChange]) -> Iterator[SourceChange]:
    """Leave out shared changes to statements that are going. Raise for one that is not shared."""
    removals = [change for change in changes if isinstance(change, Removal)]
    removals.sort(key=lambda removal: text.start(removal.node))
    outermost: list[Removal] = []
    for removal in removals:
        if not outermost or text.end(outermost[-1].statements[-1]) <= text.start(removal.node):
            outermost.append(removal)
    starts = [text.start(removal.node) for removal in outermost]

    for change in changes:
        index = bisect.bisect_right(starts, text.start(change.node))
        if not index or not _takes_away(text, outermost[index - 1], change):
            yield change
        elif not change.shared:
            raise Unwritable.in_removed_code(change.node.lineno)


def _takes_away(text: Text, removal: Removal, change: SourceChange) -> bool:
    """Whether a removal leaves no place for a change to statements that starts in or after it."""
    first, last = removal.statements[0], removal.statements[-1]
    if change is removal or text.start(change.node) >= text.end(last):
        return False
    if isinstance(change, InsertBefore):
        return change.node is not first
    if isinstance(change, InsertAfter):
        return change.node is not last and not _goes_to_its_end(text, removal, change)
    return isinstance(change, Removal)


def _goes_to_its_end(text: Text, removal: Removal, insertion: InsertAfter) -> bool:
    """Whether lines go at the very end of a replaced statement, as a class's new member does."""
    if not isinstance(removal, ReplaceStatements) or insertion.joins_line:
        return False
    last = removal.statements[-1]
    is_inside = text.start(insertion.node) > text.start(last)
    is_replaced = is_inside or insertion.node in removal.statements  # as `a` is in `a; b`
    return is_replaced and text.after(insertion.node) == text.after(last)


def _needs_last_line_break(text: Text, change: SourceChange) -> bool:
    is_lines_below = isinstance(change, InsertAfter) and not change.joins_line
    return is_lines_below and place_of(text, change) == len(text.text)


def _is_between_lines(text: Text, insertion: Insertion) -> bool:
    if isinstance(insertion, InsertBefore):
        return text.stands_first(text.start(insertion.node))
    return text.stands_last(insertion.node)


def _inserted(text: Text, insertions: list[Insertion]) -> Iterator[_NewLines]:
    """Yield the lines between top-level statements: those below one, then those above the next."""
    for insertion in sorted(insertions, key=lambda insertion: isinstance(insertion, InsertBefore)):
        offset = place_of(text, insertion)
        code = insertion.code.removesuffix("\n") + "\n"
        yield _NewLines(offset, offset, split_lines(code.replace("\n", text.newline)))


@dataclass
class _Group:
    """The changes to the top-level statements from index `first` to index `last`."""

    first: int
    last: int
    changes: list[SourceChange] = field(default_factory=list)


def _by_piece(text: Text, tree: ast.Module, changes: list[SourceChange]) -> list[_Group]:
    """Group the changes by top-level statement. Those that a line or a change joins are one."""
    body = tree.body

    def start_of(statement: ast.stmt) -> int:
        return text.before(text.start(statement))

    def extent(change: SourceChange) -> tuple[int, int]:
        last_node = change.statements[-1] if isinstance(change, ReplaceStatements) else change.node
        first = bisect.bisect_right(body, text.start(change.node), key=start_of) - 1
        last = bisect.bisect_right(body, text.start(last_node), key=start_of) - 1
        return bisect.bisect_left(body, start_of(body[first]), key=start_of), last

    extents = [extent(change) for change in changes]
    groups: list[_Group] = []
    group_at: dict[int, _Group] = {}
    for first, last in sorted(extents):
        if not groups or groups[-1].last < first:
            groups.append(_Group(first, last))
        groups[-1].last = max(groups[-1].last, last)
        group_at[first] = groups[-1]
    for change, (first, _) in zip(changes, extents, strict=True):
        group_at[first].changes.append(change)
    return groups


def _rewrite(text: Text, tree: ast.Module, group: _Group) -> _NewLines:
    from patchkit.syntax.concrete import transformer  # imports libcst

    touched: list[int] = []
    for change in group.changes:
        touched += map(text.start, named_nodes(change))
        if isinstance(change, ReplaceStatements):
            touched.append(text.end(change.statements[-1]) - 1)  # for the comment behind it
        elif isinstance(change, InsertBefore) and change.above_comments:
            touched.append(place_of(text, change))
    piece = Piece(text, tree.body[group.first : group.last + 1], touched)
    code = transformer.transform(piece, group.changes)
    return _NewLines(piece.start, piece.end, split_lines(code), piece)


def _aligned(old: list[str], new: list[str]) -> Iterator[int]:
    """Yield, for each of the new lines, the index of the old line that it comes from."""
    matcher = difflib.SequenceMatcher(None, old, new, autojunk=False)
    for _, start, end, new_start, new_end in matcher.get_opcodes():
        count = new_end - new_start
        if count == end - start:
            yield from range(start, end)
        elif start == end:
            yield from [min(start, len(old) - 1)] * count
        elif count:
            yield from [*[start] * (count - 1), end - 1]
