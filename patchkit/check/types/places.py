"""The nodes of a plugin's file that a complaint is about."""

from __future__ import annotations

import ast
import functools
import itertools
from collections.abc import Callable, Iterator
from typing import NamedTuple

from patchkit.check.types import meanings
from patchkit.check.types.checker import Complaint
from patchkit.plugin.files import PluginFile
from patchkit.plugin.lexical import Surroundings
from patchkit.syntax.nodes import blocks_of, children
from patchkit.syntax.text import Text


class ComplaintPlace(NamedTuple):
    statement: ast.stmt
    expressions: list[ast.expr]  # those of the statement that hold the place, innermost first
    keyword: ast.keyword | None  # the argument whose name begins there
    node: ast.expr | ast.stmt  # the innermost of them all that holds the whole of what is faulted

    @property
    def around_node(self) -> list[ast.expr]:
        """The expressions that `node` is a part of, innermost first."""
        if not isinstance(self.node, ast.expr):
            return []
        return self.expressions[self.expressions.index(self.node) + 1 :]

    @property
    def is_in_a_decorator(self) -> bool:
        return self.node.lineno < self.statement.lineno

    @property
    def lines(self) -> range:
        """Those of the decorator, or else of the statement without its blocks."""
        statement = self.statement
        if self.is_in_a_decorator:
            decorator = self.expressions[-1]
            return range(decorator.lineno, (decorator.end_lineno or 0) + 1)
        starts = [block[0].lineno for block in blocks_of(statement) if block]
        end = min(starts, default=(statement.end_lineno or 0) + 1)
        return range(statement.lineno, max(end, statement.lineno + 1))

    def faulted_call(self, complaint: Complaint) -> ast.expr | None:
        """Return the call or the subscript whose arguments are faulted, one of them or all."""
        is_of_all = complaint.rule in meanings.OF_ALL_ARGUMENTS or self.keyword is not None
        nodes = [self.node, *self.around_node] if is_of_all else self.around_node
        return next((node for node in nodes if isinstance(node, ast.Call | ast.Subscript)), None)

    def as_argument(self) -> Iterator[tuple[ast.Call, ast.expr | ast.keyword]]:
        """Yield the call and its argument, if the place is in one."""
        nested = self.expressions
        if self.keyword and isinstance(nested[0], ast.Call):
            yield nested[0], self.keyword
        for inner, node in itertools.pairwise([] if self.keyword else nested):
            if isinstance(node, ast.Call) and inner in node.args:
                yield node, inner
                return

    def surroundings(self, file: PluginFile) -> Surroundings:
        known = file.scopes.surroundings
        return next(known[node] for node in [*self.expressions, self.statement] if node in known)


def of(complaint: Complaint, file: PluginFile) -> ComplaintPlace | None:
    return file.derived(_place_finder)(complaint)


def _place_finder(file: PluginFile) -> Callable[[Complaint], ComplaintPlace | None]:
    return functools.cache(lambda complaint: _find(complaint, file))


def _find(complaint: Complaint, file: PluginFile) -> ComplaintPlace | None:
    text = file.derived(_text)
    offset = text.offset(complaint.line) + complaint.column
    statement = None
    blocks = [file.scopes.tree.body]
    while inner := next(_holding(blocks, complaint.line, offset, text), None):
        statement, blocks = inner, blocks_of(inner)
    if statement is None or statement not in file.scopes.surroundings:
        return None
    expressions = [
        node for node in _own_expressions(statement) if text.start(node) <= offset < text.end(node)
    ]
    keywords = getattr(expressions[-1], "keywords", ()) if expressions else ()
    keyword = next((node for node in keywords if text.start(node) == offset), None)
    end = text.offset(complaint.end_line) + complaint.end_column
    holding_all = [node for node in expressions if end <= text.end(node)]
    node = holding_all[-1] if holding_all else statement
    return ComplaintPlace(statement, expressions[::-1], keyword, node)


def _text(file: PluginFile) -> Text:
    return Text(file.text.removeprefix("\ufeff"))


def _holding(
    blocks: list[list[ast.stmt]], line: int, offset: int, text: Text
) -> Iterator[ast.stmt]:
    for node in (node for block in blocks for node in block):
        first = next(iter(getattr(node, "decorator_list", ())), node)
        is_near = first.lineno <= line <= (node.end_lineno or 0)
        if is_near and text.start(first) <= offset < text.end(node):
            yield node


def _own_expressions(node: ast.AST) -> Iterator[ast.expr]:
    """Yield those outside a statement's blocks, each before those inside it."""
    for child in children(node):
        if isinstance(child, ast.expr):
            yield child
        if not isinstance(child, ast.stmt):
            yield from _own_expressions(child)
