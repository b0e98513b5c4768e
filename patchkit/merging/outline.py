"""Source cut into whole lines: a block is statements, and a statement is clauses with blocks.

A clause is a decorator, a header with its block, or a simple statement. Statements that share a
line are one statement here, and one with a body on its header's line is one clause.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Hashable, Iterator
from functools import cached_property

from patchkit.merging.pairing import ListMember
from patchkit.syntax import lexer, nodes, parsing
from patchkit.syntax.nodes import DefinitionNode
from patchkit.syntax.text import split_lines

Import = ast.Import | ast.ImportFrom
_FIRST_WORD = re.compile(r"\s*(?:async\s+)?(@[\w.]*|\w*)")


def margin_of(text: str) -> str:
    """Return the margin of the first line of code."""
    line = next((line for line in split_lines(text) if not is_trivia(line)), "")
    return line[: len(line) - len(line.lstrip(" \t"))]


def is_trivia(line: str) -> bool:
    return line.lstrip()[:1] in ("", "#")


def shifted(text: str, old_margin: str, new_margin: str) -> str:
    """Give lines another margin. Blank lines and the contents of strings stay."""
    if old_margin == new_margin:
        return text
    margins = lexer.in_code(rf"[\r\n]{old_margin}(?![ \t]*(?:[\r\n]|\Z))")
    return margins.sub(
        lambda match: match[0][0] + new_margin if match["code"] else match[0], "\n" + text
    )[1:]


def read_block(text: str, in_function: bool = False) -> OutlineBlock:
    """Read whole statements, which may be indented. Raises SyntaxError."""
    if not margin_of(text):
        return OutlineBlock(split_lines(text), parsing.parse(text).body, 0, in_function)
    wrapped = "if 1:\n" + text
    wrapper, *dedented = parsing.parse(wrapped).body
    if dedented or not isinstance(wrapper, ast.If) or wrapper.orelse:
        raise parsing.problem("its lines do not have one margin")
    return OutlineBlock(split_lines(wrapped), wrapper.body, 1, in_function)


def _first_line(lines: list[str], node: ast.stmt | ast.expr) -> int:
    """Return the index of the first line of a statement, or of the decorator with this value."""
    if isinstance(node, DefinitionNode) and node.decorator_list:
        node = node.decorator_list[0]
    index = node.lineno - 1
    while isinstance(node, ast.expr) and not lines[index].lstrip().startswith("@"):
        index -= 1
    return index


def _before_trivia(lines: list[str], index: int) -> int:
    while index and is_trivia(lines[index - 1]):
        index -= 1
    return index


def _after_trivia(lines: list[str], index: int) -> int:
    while index < len(lines) and is_trivia(lines[index]):
        index += 1
    return index


class OutlineBlock:
    """Statements from the line with the index `start`, and the comments that close them."""

    def __init__(
        self, lines: list[str], body: list[ast.stmt], start: int, in_function: bool
    ) -> None:
        self.lines, self.body, self.start, self.in_function = lines, body, start, in_function
        self.margin = margin_of(lines[_first_line(lines, body[0])]) if body else ""
        last = body[-1].end_lineno or 0 if body else start
        self.end = _past_comments(lines, last, self.margin) if self.margin else len(lines)

    @cached_property
    def statements(self) -> list[OutlineStatement]:
        groups: list[list[ast.stmt]] = []
        for node in self.body:
            if groups and groups[-1][-1].end_lineno == node.lineno:
                groups[-1].append(node)
            else:
                groups.append([node])
        statements: list[OutlineStatement] = []
        for group in groups:
            start = statements[-1].end if statements else self.start
            statements.append(OutlineStatement(self, group, start))
        return statements

    @property
    def tail(self) -> str:
        start = self.statements[-1].end if self.body else self.start
        return "".join(self.lines[start : self.end])

    @property
    def text(self) -> str:
        return "".join(self.lines[self.start : self.end])


def _past_comments(lines: list[str], index: int, margin: str) -> int:
    """Return the index past the comments from `index` on that have at least this margin."""
    end = index
    for number in range(index, _after_trivia(lines, index)):
        if lines[number].strip():
            if not lines[number].startswith(margin):
                break
            end = number + 1
    return end


class OutlineLines(ListMember):
    """A member that is whole lines."""

    lead: str  # the comments and blank lines above it, which `text` lacks
    margin: str

    def at(self, margin: str) -> str:
        """Return it with its lead, at another margin."""
        return shifted(self.lead + self.text, self.margin, margin)


class OutlineStatement(OutlineLines):
    def __init__(self, block: OutlineBlock, group: list[ast.stmt], start: int) -> None:
        self.lines, self.margin, self.in_function = block.lines, block.margin, block.in_function
        self.group, self.node = group, group[0]
        self.fills_block = bool(block.margin) and len(group) == len(block.body)
        self.first = _first_line(self.lines, self.node)
        self.end = group[-1].end_lineno or 0
        if nodes.blocks_of(self.node):
            last_block = nodes.blocks_of(self.node)[-1]
            inner = margin_of(self.lines[_first_line(self.lines, last_block[0])])
            if len(inner) > len(self.margin):
                self.end = min(block.end, _past_comments(self.lines, self.end, inner))
        self.lead = "".join(self.lines[start : self.first])
        self.text = "".join(self.lines[self.first : self.end])
        self._describe(self.node)

    def _describe(self, node: ast.stmt) -> None:
        self.kind = ast.FunctionDef if isinstance(node, nodes.Function) else type(node)
        if isinstance(node, ast.AnnAssign):
            self.kind = ast.Assign
        self.is_filler = isinstance(node, ast.Pass | Import) or self.text.strip() == "..."
        self.heading = _heading(node)
        if isinstance(node, DefinitionNode):
            self.name = node.name
            self.words_to_rename = 2
            if nodes.is_accessor(node):
                self.name = nodes.decorator_names(node)[-1]
        elif isinstance(node, ast.ImportFrom):
            self.name = f"from {'.' * node.level}{node.module or ''}"
            self.may_repeat = True
        elif not self.in_function and self.kind is ast.Assign:
            self.name = str(self.heading)
        elif not self.in_function and nodes.is_docstring(node):
            self.name = "__doc__" if self._opens_block() else None
        if not self.in_function:
            self.commutes = True
            self.rank = self._rank(node)

    def _opens_block(self) -> bool:
        above = _before_trivia(self.lines, self.first)
        return not above or len(margin_of(self.lines[above - 1])) < len(self.margin)

    def _rank(self, node: ast.stmt) -> int:
        firsts = [
            self.name == "__doc__",
            self.name == "from __future__",
            isinstance(node, Import),
            isinstance(node, ast.AnnAssign) and not node.value,  # a field without a default
            not isinstance(node, DefinitionNode) and bool(self.margin),
        ]
        return firsts.index(True) if any(firsts) else len(firsts)

    @cached_property
    def code(self) -> Hashable:
        return "".join(map(ast.dump, self.group))

    @cached_property
    def clauses(self) -> list[OutlineClause]:
        lines = self.lines
        blocks = list(self._bodies(self.node))
        starts = [_first_line(lines, block[0]) for block in blocks]
        for block, start in zip(blocks, starts, strict=True):
            if (
                lines[start].encode()[: block[0].col_offset].strip()
                and start == block[0].lineno - 1
            ):
                blocks = []  # as in `if x: y`
        if not blocks:
            return [OutlineClause(self, self.first, self.end)]

        header_ends = []  # of the lines that have no block: decorators, and `match`
        if isinstance(self.node, DefinitionNode) and self.node.decorator_list:
            following = [_first_line(lines, node) for node in self.node.decorator_list[1:]]
            header_ends = [_before_trivia(lines, at) for at in (*following, self.node.lineno - 1)]
        elif isinstance(self.node, ast.Match):
            header_ends = [_before_trivia(lines, self.node.cases[0].pattern.lineno - 1)]
        clauses = []
        start = self.first
        for end in header_ends:
            clauses.append(OutlineClause(self, start, end))
            start = end
        in_function = self.in_function or isinstance(self.node, nodes.Function)
        if isinstance(self.node, ast.ClassDef):
            in_function = False
        for body, first in zip(blocks, starts, strict=True):
            inner = OutlineBlock(lines, body, _before_trivia(lines, first), in_function)
            inner.end = min(inner.end, self.end)
            clauses.append(OutlineClause(self, start, inner.start, inner))
            start = inner.end
        return clauses

    @property
    def blocks(self) -> list[OutlineBlock]:
        return [clause.block for clause in self.clauses if clause.block]

    def _bodies(self, node: ast.stmt) -> Iterator[list[ast.stmt]]:
        for block in nodes.blocks_of(node):
            first = block[0]
            opening = _FIRST_WORD.match(self.lines[first.lineno - 1])
            if block is getattr(node, "orelse", None) and opening and opening[1] == "elif":
                yield from self._bodies(first)
            else:
                yield block


def _heading(node: ast.stmt) -> Hashable:
    """Return the part of a statement that says what it is about."""
    match node:
        case ast.Assign(targets=[target, *_]) | ast.AnnAssign(target) | ast.AugAssign(target):
            return ast.unparse(target)
        case ast.If(test) | ast.While(test) | ast.Assert(test):
            return ast.dump(test)
        case ast.For(target) | ast.AsyncFor(target):
            return ast.dump(target)
        case ast.With([first, *_]) | ast.AsyncWith([first, *_]):
            return "with", ast.dump(nodes.without_call(first.context_expr))
        case ast.Expr(ast.Call(function) | ast.Await(ast.Call(function))):
            return ast.dump(function)
        case ast.Return() | ast.Raise() | ast.Try():
            return type(node).__name__
    return "docstring" if nodes.is_docstring(node) else None


class OutlineClause(OutlineLines):
    """`line` is one logical line, or a whole statement that has a body on a header's line."""

    def __init__(
        self, statement: OutlineStatement, start: int, end: int, block: OutlineBlock | None = None
    ) -> None:
        lines = statement.lines
        first = _after_trivia(lines, start)
        self.margin = statement.margin
        self.lead = "".join(lines[start:first])
        self.line = "".join(lines[first:end])
        self.block = block
        self.text = self.line + (block.text if block else "")
        opening = _FIRST_WORD.match(self.line)
        word = opening[1] if opening else ""
        self.kind = "if" if word == "elif" else word
        self.heading = "".join(lexer.without_comments(self.line).split()).removeprefix("el")
        if word.startswith("@") or word not in ("if", "elif", "except", "case"):
            self.name = word

    @cached_property
    def code(self) -> Hashable:
        return line_code(self.line), self.block_code

    @cached_property
    def block_code(self) -> str:
        return "".join(map(ast.dump, self.block.body)) if self.block else ""


def completed(line: str) -> tuple[str, str]:
    """Return what must come before and after a clause's line for it to parse."""
    margin = margin_of(line)
    before = "if 1:\n" if margin else ""
    code = lexer.without_comments(line).strip()
    if not code.endswith(":"):
        return before, f"{margin}def decorated(): pass\n" if code.startswith("@") else ""
    after = f"{margin} pass\n"
    opening = _FIRST_WORD.match(code)
    match opening and opening[1]:
        case "elif" | "else":
            before += f"{margin}if 1: pass\n"
        case "except" | "finally":
            before += f"{margin}try: pass\n"
        case "try":
            after += f"{margin}finally: pass\n"
        case "match":
            after = f"{margin} case _: pass\n"
        case "case":
            before = "match 1:\n"
    return before, after


def line_code(line: str) -> str:
    """Return what is equal for two clauses' lines that differ only in layout and comments."""
    before, after = completed(line)
    try:
        return ast.dump(parsing.parse(before + line + after))
    except SyntaxError:
        return line
