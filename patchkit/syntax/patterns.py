"""The code of an edit, which may have placeholders, and may be less than a statement.

`pattern` raises SyntaxError, with a line that is counted within the code.
"""

from __future__ import annotations

import ast
import functools
import keyword
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeGuard

from patchkit.syntax import fragments, items, lexer
from patchkit.syntax.nodes import DefinitionNode, Function, blocks_of
from patchkit.syntax.parsing import parse, problem
from patchkit.syntax.placeholders import (
    RUN,
    as_written,
    has_runs,
    identifier_in,
    is_hole,
    run_name,
    spelled_for_python,
)
from patchkit.syntax.text import Text

RowKind = Literal["statements", "entries", "elements", "decorators"]
PatternKind = Literal["expression", "header", RowKind]
_CLAUSE = re.compile(r"\s*(elif|else|except|finally|case(?= .*:))\b")


class PatternRow(NamedTuple):
    """The statements of a block, or the items of a node."""

    holder: ast.AST | None  # None for the pattern's own statements or items
    nodes: list[ast.stmt]


@dataclass(frozen=True, eq=False)
class Pattern:
    """`find`, `with`, `prepend` or `append`, with its placeholders `spelled_for_python`."""

    kind: PatternKind
    text: str
    nodes: list[ast.stmt]  # statements or items. A header has `pass` for its body

    def walk(self) -> Iterator[ast.AST]:
        for statement in self.nodes:
            yield from ast.walk(statement)

    def rows(self) -> Iterator[PatternRow]:
        """Yield each place in which a `$$$NAME` may stand."""
        yield PatternRow(None, self.nodes)
        for node in self.walk():
            if listed := items.of(node):
                yield PatternRow(node, listed)
            if isinstance(node, ast.stmt):
                yield from (PatternRow(node, block) for block in blocks_of(node))

    @property
    def expression(self) -> ast.expr:
        """What a pattern of the kind "expression" consists of."""
        [statement] = self.nodes
        assert isinstance(statement, ast.Expr)
        return statement.value

    @property
    def is_items(self) -> bool:
        return self.kind in ("entries", "elements", "decorators")

    @property
    def hole_uses(self) -> list[str]:
        """The identifier of each `$NAME`, as often as it is used."""
        return [node.id for node in self.walk() if is_hole(node) and not node.id.startswith(RUN)]

    @property
    def run_uses(self) -> list[str]:
        """The identifier of each `$$$NAME`, as often as it is used."""
        if not self.has_runs:
            return []
        return [name for row in self.rows() for node in row.nodes if (name := run_name(node))]

    @property
    def has_runs(self) -> bool:
        return RUN in self.text and any(map(has_runs, self.nodes))

    @property
    def placeholders(self) -> set[str]:
        """Each `$NAME` and `$$$NAME`, as it is written."""
        return set(map(as_written, [*self.hole_uses, *self.run_uses]))

    @property
    def decorators(self) -> list[ast.expr]:
        """Those of its first statement."""
        return getattr(self.nodes[0], "decorator_list", [])

    @property
    def ignores_return_type(self) -> bool:
        """Whether its first statement is a `def` that `leaves_return_type_open`."""
        return bool(self.nodes) and leaves_return_type_open(self.nodes[0])


def leaves_return_type_open(node: ast.AST) -> TypeGuard[Function]:
    """Whether it is like `def f($$$):`, which says too little to rule out a return type."""
    if not isinstance(node, Function) or node.returns:
        return False
    return any(map(run_name, items.of(node.args)))


@functools.lru_cache(maxsize=4096)  # an entry's code is read by its check, and again by its verb
def pattern(code: str, kind: PatternKind | None = None) -> Pattern:
    """Parse statements, an expression, a header, entries or decorators.

    `kind`, which is then that of a row, says what the code must be where its place decides that.
    """
    parsed = _classify(code) if kind is None else _as_row(code, kind)
    _check_placeholders(parsed)
    return parsed


def _classify(code: str) -> Pattern:
    text = fragments.tidy(spelled_for_python(code))
    try:
        nodes = parse(text).body
    except SyntaxError as error:
        if incomplete := _as_header(text) or _as_bracketed_expression(text):
            return incomplete
        kind: RowKind = "decorators" if _starts_with_decorator(text) else "entries"
        try:
            return _as_row(code, kind)
        except SyntaxError:
            error.msg = _explained(error, text)
            raise error from None
    is_expression = len(nodes) == 1 and isinstance(nodes[0], ast.Expr) and not run_name(nodes[0])
    return Pattern("expression" if is_expression else "statements", text, nodes)


def _explained(error: SyntaxError, text: str) -> str:
    """Python's message, with what to write for a part of a compound statement."""
    if clause := _CLAUSE.match(lexer.without_comments(text)):
        return f"`{clause[1]}` needs its whole statement, in which `$$$NAME` may stand for a block"
    if error.msg.startswith("expected an indented block"):
        return f"{error.msg}; `$$$NAME` on a line of its own stands for any block"
    return error.msg


def _starts_with_decorator(text: str) -> bool:
    return lexer.without_comments(text).lstrip().startswith("@")


def _as_header(text: str) -> Pattern | None:
    if not re.search(r"^(async\s+def|def|class)\s", text, re.MULTILINE):
        return None
    for header in (text, text + ":"):
        try:
            nodes = parse(header + "\n pass").body
        except SyntaxError:
            continue
        if len(nodes) == 1 and len(getattr(nodes[0], "body", ())) == 1:
            return Pattern("header", header, nodes)
    return None


def _as_bracketed_expression(text: str) -> Pattern | None:
    """For one that is valid only in parentheses, such as `a +` and `b` on two lines."""
    try:
        fragments.expression(text)
    except SyntaxError:
        return None
    return Pattern("expression", f"({text})", parse(f"({text}\n)").body)


def _as_row(code: str, kind: PatternKind) -> Pattern:
    text = fragments.tidy(spelled_for_python(code))
    if kind == "statements":
        return Pattern(kind, text, parse(text).body)
    if not lexer.without_comments(text).strip():
        return Pattern(kind, text, [])
    if kind == "decorators":
        match parse(f"{text}\nclass _: pass").body:
            case [definition] if isinstance(definition, DefinitionNode):
                return Pattern(kind, text, items.decorators_of(definition))
        raise problem("only decorators can stand there")
    return Pattern(kind, text, _listed(text, kind))


def _listed(text: str, kind: PatternKind) -> list[ast.stmt]:
    opening, closing = "{}" if kind == "entries" else "[]"
    wanted = "entries such as `key: value`" if kind == "entries" else "expressions"
    unfit = problem(f"only {wanted}, with commas between them, can stand there")
    try:
        body = parse(f"{opening}{text}\n{closing}").body
    except SyntaxError:
        raise unfit from None
    match body:
        case [ast.Expr(value=ast.Dict() | ast.List() as display)] if display.col_offset == 0:
            listed = items.of(display)
        case _:
            raise unfit
    if kind == "elements" and _statement_count(text) > len(listed):
        raise unfit  # Python would join "a" and "b" on two lines, or call one with the next
    return listed


def _statement_count(text: str) -> int:
    try:
        return len(parse(text).body)
    except SyntaxError:
        return 0


def _check_placeholders(parsed: Pattern) -> None:
    runs: set[ast.AST] = set()  # the nodes that name a run which stands where one may
    for holder, nodes in parsed.rows() if parsed.has_runs else ():
        for node in filter(run_name, nodes):
            if isinstance(node, ast.Expr):
                _require_own_line(parsed, node)
            if holder or isinstance(node, ast.Expr):
                runs.update(ast.walk(node))

    for part in parsed.walk():
        if isinstance(part, ast.Name) and keyword.iskeyword(part.id):
            raise problem(f"`{part.id}` is written in letters that only look like the keyword's")
        name = identifier_in(part)
        if name and RUN in name and part not in runs:
            raise problem(
                f"{as_written(name)} stands for statements, or for what commas separate in "
                "brackets or an import; an index needs a comma, as in `x[$$$NAME,]`; for one "
                "expression, write $NAME"
            )
        if name and RUN not in name and not isinstance(part, ast.Name):
            raise problem(
                "$NAME stands for an expression, and cannot be an attribute's or a parameter's name"
            )


def _require_own_line(parsed: Pattern, run: ast.Expr) -> None:
    line = Text(parsed.text).lines[run.lineno - 1]
    if lexer.without_comments(line).strip() != run_name(run):
        shown = as_written(run_name(run) or "")
        raise problem(f"{shown} needs a line of its own there; a tuple is written `({shown},)`")
