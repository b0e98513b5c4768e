"""The changes that can be made to a module's source. `rewriting.apply_changes` makes them.

A change names nodes of the source's `ast`, and says what becomes of them. New code is written
without indentation and with "\\n" between its lines, and is fitted to its place.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from patchkit.syntax.items import Display
from patchkit.syntax.nodes import DefinitionNode
from patchkit.syntax.text import Located


class Unwritable(SyntaxError):
    """The changes cannot be made. `msg` says why, and `lineno` where in the source."""

    @classmethod
    def at(cls, line: int, cause: str) -> Unwritable:
        return cls(cause, ("", line, 1, ""))

    @classmethod
    def in_removed_code(cls, line: int) -> Unwritable:
        return cls.at(line, f"one change is to the code at line {line}, which another removes")


@dataclass(frozen=True)
class _ChangeBase:
    # A shared change is made once, however many ask for it, and is not missed if its place goes.
    shared: bool = field(default=False, kw_only=True)


@dataclass(frozen=True)
class _Substitution(_ChangeBase):
    # Names in the new code that stand for expressions of the old, each with its own changes made.
    holes: Mapping[str, ast.expr] = field(default_factory=dict, kw_only=True, hash=False)


@dataclass(frozen=True)
class ReplaceExpression(_Substitution):
    """Put another expression in a node's place, in parentheses if it would come apart there."""

    node: ast.expr
    code: str


@dataclass(frozen=True)
class ReplaceHeader(_Substitution):
    """Give a function or class another header, such as `def f(a, b=1):`. Its body stays."""

    node: DefinitionNode
    code: str
    keeps_decorators: bool = True


@dataclass(frozen=True)
class ReplaceStatements(_Substitution):
    """Put code in the place of consecutive statements. A comment behind the last of them stays.

    The code gets lines of its own. With `joins_line`, it instead joins the line that one replaced
    statement shares with others, as in `a; b` or `if x: a`.
    """

    statements: tuple[ast.stmt, ...]
    code: str
    joins_line: bool = False

    @property
    def node(self) -> ast.stmt:
        return self.statements[0]


@dataclass(frozen=True)
class DeleteStatement(_ChangeBase):
    """Remove a statement, and its lines if it has them to itself. An emptied block gets `pass`."""

    node: ast.stmt

    @property
    def statements(self) -> tuple[ast.stmt, ...]:
        return (self.node,)


@dataclass(frozen=True)
class InsertBefore(_ChangeBase):
    """Put lines right above a statement's first line, and so below any comments about it.

    With `joins_line`, the code instead joins a line that the statement shares with others.
    With `above_comments`, all lines that go before the statement go above those comments too.
    """

    node: ast.stmt
    code: str
    joins_line: bool = False
    above_comments: bool = False


@dataclass(frozen=True)
class InsertAfter(_ChangeBase):
    """Put lines right below a statement's last line. `joins_line` is as for `InsertBefore`."""

    node: ast.stmt
    code: str
    joins_line: bool = False


@dataclass(frozen=True)
class ReplaceItems(_ChangeBase):
    """Put code in the place of a display's items, or a definition's decorators, by their indexes.

    Where `start` and `stop` are equal, it is an insertion. The code may be empty.
    """

    node: Display | DefinitionNode
    start: int
    stop: int
    code: str


@dataclass(frozen=True)
class AddDecorator(_ChangeBase):
    """Add `@code` to a definition: right above one of its decorators, or else as the innermost."""

    node: DefinitionNode
    code: str
    above: ast.expr | None = None


@dataclass(frozen=True)
class AddComment(_ChangeBase):
    """Put a comment at the end of the statement or definition's header that holds a node.

    Where no line ends there, or with `above`, the comment gets a line above the node's.
    """

    node: ast.stmt | ast.expr
    comment: str
    above: bool = False


@dataclass(frozen=True)
class ChangeNode(_ChangeBase):
    """Replace a node's libcst counterpart by a function of it.

    The changes inside the node have been made by then. An expression comes without the
    parentheses around it. Of a compound statement, change only the header: its blocks are folded.
    A slice is no expression to libcst, and has no counterpart.
    """

    node: Located
    function: Callable[[Any], Any]


Insertion = InsertBefore | InsertAfter
Removal = ReplaceStatements | DeleteStatement
StatementChange = Insertion | Removal
NodeChange = (
    ReplaceExpression | ReplaceHeader | ReplaceItems | AddDecorator | AddComment | ChangeNode
)
SourceChange = StatementChange | NodeChange


def named_nodes(change: SourceChange) -> list[Located]:
    """Return every node of the source that a change refers to."""
    nodes: list[Located] = [change.node]
    if isinstance(change, ReplaceStatements):
        nodes += change.statements[1:]
    if isinstance(change, AddDecorator) and change.above:
        nodes.append(change.above)
    if isinstance(change, _Substitution):
        nodes += change.holes.values()
    return nodes
