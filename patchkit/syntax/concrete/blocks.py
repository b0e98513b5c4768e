"""Replacing, deleting and inserting the statements of a block."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

import libcst as cst

from patchkit.syntax.changes import (
    DeleteStatement,
    InsertAfter,
    InsertBefore,
    Insertion,
    ReplaceStatements,
    StatementChange,
    Unwritable,
)
from patchkit.syntax.concrete import templates
from patchkit.syntax.concrete.counterparts import ConcreteTree
from patchkit.syntax.concrete.parentheses import code_of
from patchkit.syntax.concrete.templates import Fillings, Line
from patchkit.syntax.pieces import FOLDED_COMMENTS

Block = cst.Module | cst.IndentedBlock | cst.SimpleStatementSuite
_SimpleLine = TypeVar("_SimpleLine", cst.SimpleStatementLine, cst.SimpleStatementSuite)
_Kind = TypeVar("_Kind", bound=StatementChange)
_NO_SEMICOLON = cst.MaybeSentinel.DEFAULT  # libcst then writes one only between statements
_HOLD_LINES = (
    cst.BaseStatement,
    cst.BaseSuite,
    cst.Else,
    cst.ExceptHandler,
    cst.ExceptStarHandler,
    cst.Finally,
    cst.MatchCase,
)


class _Row(NamedTuple):
    """A compound statement, or a line of simple ones."""

    parsed: Sequence[cst.CSTNode]  # its statements as the changes know them
    line: cst.BaseStatement  # with the changes inside it made


class _LineItem(NamedTuple):
    """One of the simple statements of a line."""

    parsed: cst.CSTNode  # as the changes know it
    statement: cst.BaseSmallStatement


class BlockRewriter:
    """Makes the statement changes of one piece, block by block."""

    def __init__(
        self,
        tree: ConcreteTree,
        changes: list[StatementChange],
        fillings: Callable[[ReplaceStatements], Fillings],
    ) -> None:
        self._tree = tree
        self._newline = tree.module.default_newline
        self._fillings = fillings
        self._changes: dict[cst.CSTNode, list[StatementChange]] = {}
        self._run_ends: set[cst.CSTNode] = set()  # the last statements of replaced runs
        self._holding_additions: dict[cst.CSTNode, int] = {}  # each with the line of one
        for change in changes:
            self._changes.setdefault(tree.counterpart(change.node), []).append(change)
            if isinstance(change, ReplaceStatements) and not _stays_in_its_line(change):
                self._run_ends.add(tree.counterpart(change.statements[-1]))
            if isinstance(change, InsertAfter):
                holders = tree.ancestors(tree.parents[tree.counterpart(change.node)])
                self._holding_additions |= dict.fromkeys(holders, change.node.lineno)

    def rewrite(self, parsed: Block, block: Block) -> Block:
        """Return `block`, which is `parsed` with its inner blocks rewritten, rewritten too."""
        if isinstance(block, cst.SimpleStatementSuite):
            return self._rewrite_suite(parsed.body, block)
        rows: list[_Row] = []
        for parsed_line, line in zip(parsed.body, block.body, strict=True):
            if isinstance(parsed_line, cst.SimpleStatementLine):
                line = cst.ensure_type(line, cst.SimpleStatementLine)
                statements: Sequence[cst.CSTNode] = parsed_line.body
                if len(statements) > 1:
                    statements, line = self._join(statements, line)
                rows += self._split(statements, line, everywhere=False)
            else:
                rows.append(_Row([parsed_line], line))
        lines = list(self._lines(rows))
        if isinstance(block, cst.IndentedBlock) and not any(map(_is_statement, lines)):
            lines.append(cst.SimpleStatementLine([cst.Pass()]))
        return block.with_changes(body=lines)

    def _rewrite_suite(
        self, parsed: Sequence[cst.CSTNode], suite: cst.SimpleStatementSuite
    ) -> Block:
        """Statements on their header's line move to an indented block, if lines go among them."""
        parsed, suite = self._join(parsed, suite)
        if not self._of(parsed, ReplaceStatements, InsertBefore, InsertAfter):
            return suite
        is_replacing = bool(self._of(parsed, ReplaceStatements))
        block = _indented(suite)
        line = cst.ensure_type(block.body[0], cst.SimpleStatementLine)
        rows = self._split(parsed, line, everywhere=is_replacing)
        return block.with_changes(body=list(self._lines(list(rows))))

    def _of(self, statements: Sequence[cst.CSTNode], *kinds: type[_Kind]) -> list[_Kind]:
        changes = (change for node in statements for change in self._changes.get(node, ()))
        return [change for change in changes if isinstance(change, kinds)]

    def _join(
        self, parsed: Sequence[cst.CSTNode], line: _SimpleLine
    ) -> tuple[list[cst.CSTNode], _SimpleLine]:
        """Make the changes that stay within a shared line. Return its statements, and the line."""
        items: list[_LineItem] = []
        for item in map(_LineItem, parsed, line.body):
            items += self._joined(item)
        statements = [item.statement for item in items]
        if statements:  # the line ends as it did, with a semicolon or without
            statements[-1] = statements[-1].with_changes(semicolon=line.body[-1].semicolon)
        return [item.parsed for item in items], line.with_changes(body=statements)

    def _joined(self, item: _LineItem) -> list[_LineItem]:
        """Return what takes one statement's place within its line, and tick those changes off."""
        before: list[_LineItem] = []
        after: list[_LineItem] = []
        middle = [item]
        changes = self._changes.get(item.parsed, [])
        for change in list(filter(_stays_in_its_line, changes)):
            changes.remove(change)
            if isinstance(change, DeleteStatement):
                middle = []
            elif isinstance(change, InsertBefore):
                before += _items(templates.lines(change.code, self._newline))
            elif isinstance(change, InsertAfter):
                after += _items(templates.lines(change.code, self._newline))
            else:
                middle = _items(templates.lines(change.code, self._newline, self._fillings(change)))
        if middle:  # lines that go before or after the old statement go beside the new one
            middle[0] = _LineItem(item.parsed, middle[0].statement)
        return [*before, *middle, *after]

    def _split(
        self, parsed: Sequence[cst.CSTNode], line: cst.SimpleStatementLine, everywhere: bool
    ) -> Iterator[_Row]:
        """Break a line at its semicolons: at all, or where a replaced run starts or ends."""
        start = 0
        for end in range(1, len(parsed)):
            starts_run = self._of([parsed[end]], ReplaceStatements)
            if everywhere or starts_run or parsed[end - 1] in self._run_ends:
                last = line.body[end - 1].with_changes(semicolon=_NO_SEMICOLON)
                leading_lines = () if start else line.leading_lines
                part = cst.SimpleStatementLine([*line.body[start : end - 1], last], leading_lines)
                yield _Row(parsed[start:end], part)
                start = end
        rest = line.with_changes(body=line.body[start:], leading_lines=()) if start else line
        yield _Row(parsed[start:], rest)

    def _lines(self, rows: list[_Row]) -> Iterator[Line]:
        """Yield the new lines of a block."""
        remaining = iter(rows)
        for first in remaining:
            yield from self._insertions(first.parsed, InsertBefore)
            last = first
            covered = list(first.parsed)
            if replacements := self._of(first.parsed, ReplaceStatements):
                end = self._tree.counterpart(replacements[0].statements[-1])
                while end not in last.parsed:
                    last = next(remaining)
                    covered += last.parsed
                yield from self._replacement(replacements[0], first, last)
            elif not self._of(first.parsed, DeleteStatement):
                yield first.line
            yield from self._insertions(covered, InsertAfter)

    def _insertions(self, statements: Sequence[cst.CSTNode], kind: type[Insertion]) -> list[Line]:
        lines = []
        for insertion in self._of(statements, kind):
            lines += templates.lines(insertion.code, self._newline)
        return lines

    def _replacement(self, change: ReplaceStatements, first: _Row, last: _Row) -> list[Line]:
        ending = self._tree.module.code_for_node(_line_ending(last.line))
        lines = templates.lines(change.code, self._newline, self._fillings(change), ending)
        lines = self._with_additions(lines, last.parsed[-1])
        return [*getattr(first.line, "leading_lines", ()), *lines]

    def _with_additions(self, lines: list[Line], replaced: cst.CSTNode) -> list[Line]:
        """What is added at the very end of a replaced statement goes as deep into the new one."""
        if replaced not in self._holding_additions:
            return lines
        new = next(filter(_is_statement, reversed(lines)), None)
        if new is None or type(new) is not type(replaced):
            raise Unwritable.in_removed_code(self._holding_additions[replaced])
        last_statements = _last_statements(_last_block(replaced))
        block = _last_block(new)
        indented = block if isinstance(block, cst.IndentedBlock) else _indented(block)
        body = self._with_additions(list(indented.body), last_statements[-1])
        body += self._insertions(last_statements, InsertAfter)
        extended = cst.ensure_type(
            new.deep_replace(block, indented.with_changes(body=body)), type(new)
        )
        return [extended if line is new else line for line in lines]


def _last_block(node: cst.CSTNode) -> cst.IndentedBlock | cst.SimpleStatementSuite:
    """Return the block of a compound statement's last clause."""
    while not isinstance(node, (cst.IndentedBlock, cst.SimpleStatementSuite)):
        node = [child for child in node.children if isinstance(child, _HOLD_LINES)][-1]
    return node


def _last_statements(block: cst.IndentedBlock | cst.SimpleStatementSuite) -> Sequence[cst.CSTNode]:
    """Return the statements of a block's last line, or the compound statement that ends it."""
    if isinstance(block, cst.SimpleStatementSuite):
        return block.body
    last = block.body[-1]
    return last.body if isinstance(last, cst.SimpleStatementLine) else [last]


def _indented(suite: cst.SimpleStatementSuite) -> cst.IndentedBlock:
    line = cst.SimpleStatementLine(suite.body, trailing_whitespace=suite.trailing_whitespace)
    return cst.IndentedBlock([line], indent=" " * 4)


def _is_statement(line: Line) -> bool:
    match line:
        case cst.SimpleStatementLine(body=[cst.Expr(value=cst.Name(value=name))]):
            return not name.startswith(FOLDED_COMMENTS)
    return not isinstance(line, cst.EmptyLine)


def _stays_in_its_line(change: StatementChange) -> bool:
    """Whether a change is made within the line that its statement shares with others."""
    if isinstance(change, ReplaceStatements):
        return change.joins_line and len(change.statements) == 1
    return isinstance(change, DeleteStatement) or change.joins_line


def _items(lines: list[Line]) -> list[_LineItem]:
    """Return the simple statements of new lines. No change names them."""
    statements: list[cst.BaseSmallStatement] = []
    for line in filter(_is_statement, lines):
        statements += cst.ensure_type(line, cst.SimpleStatementLine).body
    return [_LineItem(statement, statement) for statement in statements]


def _line_ending(node: cst.CSTNode) -> cst.TrailingWhitespace:
    """Return the blanks, comment and line break that end a statement's last line."""
    while not isinstance(node, (cst.SimpleStatementLine, cst.SimpleStatementSuite)):
        node = [child for child in node.children if isinstance(child, _HOLD_LINES)][-1]
    ending, semicolon = node.trailing_whitespace, node.body[-1].semicolon
    blanks = (
        semicolon.whitespace_after if isinstance(semicolon, cst.Semicolon) else ending.whitespace
    )
    # A backslash among them joins the next line to a statement that is going.
    last_line = re.split(r"\\[\r\n]+", code_of(blanks))[-1]
    return ending.with_changes(whitespace=cst.SimpleWhitespace(last_line))
