"""A piece as a libcst tree, and the node in that tree for each node of the module's `ast`."""

from __future__ import annotations

import ast
import dataclasses
from collections.abc import Collection, Iterator

import libcst as cst
from libcst.metadata import CodePosition, MetadataWrapper, PositionProvider

from patchkit.syntax.changes import Unwritable
from patchkit.syntax.concrete.round_trip import LostBlanks
from patchkit.syntax.pieces import Piece
from patchkit.syntax.text import Located, Text

_COUNTERPART_TYPES: dict[type, type | tuple[type, ...]] = {
    ast.stmt: (cst.BaseSmallStatement, cst.BaseCompoundStatement),
    ast.expr: cst.BaseExpression,
    ast.keyword: cst.Arg,
    ast.alias: (cst.ImportAlias, cst.ImportStar),
}
_OWN_A_PAIR = (cst.Tuple, cst.GeneratorExp)  # of parentheses, to `ast`


def parse_lines(code: str, newline: str) -> cst.Module:
    """Parse whole lines as libcst would in a file whose usual line ending is `newline`."""
    module = cst.parse_module(newline + code)
    # libcst overlooks a last line ending that is a bare CR.
    return module.with_changes(header=module.header[1:], has_trailing_newline=True)


class ConcreteTree:
    """A parsed piece, in which the `wanted` nodes of the module's `ast` can be looked up."""

    def __init__(self, piece: Piece, wanted: Collection[Located]) -> None:
        self._piece = piece
        self.module = parse_lines(piece.code, piece.text.newline)
        if any(isinstance(node, ast.Tuple) for node in wanted):
            self.module = self.module.visit(_IndexTuples())
        if any(isinstance(node, ast.Starred) for node in wanted):
            self.module = self.module.visit(_StarredExpressions())
        self._printed = Text(self.module.code)
        self.lost_blanks = LostBlanks(piece.code, self._printed.text)

        self.parents = _parents(self.module)
        wrapper = MetadataWrapper(self.module, unsafe_skip_copy=True)
        self._positions = wrapper.resolve(PositionProvider)
        self._starting_at: dict[int, list[cst.CSTNode]] = {}  # inner nodes first
        for node, extent in self._positions.items():
            start = self._span(node)[0] if type(node) in _OWN_A_PAIR else self._offset(extent.start)
            self._starting_at.setdefault(start, []).append(node)

    def counterpart(self, node: Located) -> cst.CSTNode:
        """Return the innermost libcst node of its kind that starts with `node` and holds it."""
        text = self._piece.text
        start = self._locate(text.start(node, decorators=False))
        # A compound statement ends in folded lines, and only expressions can share a start.
        end = self._locate(text.end(node) - 1) if isinstance(node, ast.expr) else start
        kind = next(kind for base, kind in _COUNTERPART_TYPES.items() if isinstance(node, base))
        for candidate in self._starting_at.get(start, ()):
            if isinstance(candidate, kind) and self._span(candidate)[1] > end:
                return candidate
        raise Unwritable.at(node.lineno, f"libcst does not find the code at line {node.lineno}")

    def expression(self, node: ast.expr) -> cst.BaseExpression:
        counterpart = self.counterpart(node)
        assert isinstance(counterpart, cst.BaseExpression)
        return counterpart

    def ancestors(self, node: cst.CSTNode) -> Iterator[cst.CSTNode]:
        """Yield a node, and then each one around it, up to the module."""
        yield node
        while node in self.parents:
            node = self.parents[node]
            yield node

    def missing_blanks(self, node: ast.expr) -> list[cst.CSTNode]:
        """Return the empty white space between an expression and keywords, as in `return-1`."""
        text = self._piece.text
        start, end = text.start(node), text.end(node)
        blanks = []
        if text.text[start - 1 : start].isalpha() and not self._borrows(self.counterpart(node)):
            blanks += self._blanks_at(start)[:1]
        if text.text[end : end + 1].isalpha():
            blanks += self._blanks_at(end)[-1:]
        return blanks

    def _blanks_at(self, offset: int) -> list[cst.CSTNode]:
        nodes = self._starting_at.get(self._locate(offset), ())
        return [node for node in nodes if isinstance(node, cst.SimpleWhitespace)]

    def _locate(self, offset: int) -> int:
        return self.lost_blanks.locate(self._piece.locate(offset))

    @staticmethod
    def _borrows(node: cst.CSTNode) -> bool:
        """Whether it is a generator that has its call's parentheses, as in `sum(x for x in y)`."""
        return isinstance(node, cst.GeneratorExp) and not node.lpar

    def _span(self, node: cst.CSTNode) -> tuple[int, int]:
        """Return a node's offsets as `ast` has them: a tuple or generator has its parentheses."""
        if isinstance(node, _OWN_A_PAIR) and node.lpar:
            return self._span(node.lpar[-1])[0], self._span(node.rpar[0])[1]
        if self._borrows(node):
            call = cst.ensure_type(self.parents[self.parents[node]], cst.Call)
            return self._span(call.whitespace_before_args)[0] - 1, self._span(call)[1]
        extent = self._positions[node]
        return self._offset(extent.start), self._offset(extent.end)

    def _offset(self, position: CodePosition) -> int:
        return self._printed.offset(position.line) + position.column


def _parents(root: cst.CSTNode) -> dict[cst.CSTNode, cst.CSTNode]:
    """Map each node to the one that holds it. libcst's own ways copy the tree, and are slow."""
    parents = {}
    pending = [root]
    while pending:
        parent = pending.pop()
        for field in dataclasses.fields(parent):
            value = getattr(parent, field.name)
            for child in value if isinstance(value, (list, tuple)) else [value]:
                if isinstance(child, cst.CSTNode):
                    parents[child] = parent
                    pending.append(child)
    return parents


class _IndexTuples(cst.CSTTransformer):
    """Makes a tuple of the index in `x[a, b]`, as `ast` does. The code stays the same."""

    def leave_Subscript(self, original: cst.Subscript, updated: cst.Subscript) -> cst.Subscript:
        if not isinstance(updated.slice[0].comma, cst.Comma):
            return updated
        # To libcst a slice is no expression, but it is printed like one.
        items = [cst.Element(item.slice, item.comma) for item in updated.slice]  # type: ignore[arg-type]
        index = cst.Index(cst.Tuple(items, lpar=(), rpar=()))
        return updated.with_changes(slice=[cst.SubscriptElement(index)])


class _StarredExpressions(cst.CSTTransformer):
    """Makes an expression of each `*items`, as `ast` does. The code stays the same."""

    def leave_Arg(self, original: cst.Arg, updated: cst.Arg) -> cst.Arg:
        if updated.star != "*":
            return updated
        blank = updated.whitespace_after_star
        starred = cst.StarredElement(updated.value, whitespace_before_value=blank)
        no_blank = cst.SimpleWhitespace("")
        return updated.with_changes(value=starred, star="", whitespace_after_star=no_blank)

    def leave_Index(self, original: cst.Index, updated: cst.Index) -> cst.Index:
        if not updated.star:
            return updated
        blank = updated.whitespace_after_star or cst.SimpleWhitespace("")
        starred = cst.StarredElement(updated.value, whitespace_before_value=blank)
        return updated.with_changes(value=starred, star=None, whitespace_after_star=None)

    def leave_StarredElement(  # type: ignore[override]
        self, original: cst.StarredElement, updated: cst.StarredElement
    ) -> cst.Element:
        return cst.Element(updated.with_changes(comma=cst.MaybeSentinel.DEFAULT), updated.comma)
