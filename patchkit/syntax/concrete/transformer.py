"""Making the changes of one piece, in one pass over its libcst tree, from the leaves up."""

from __future__ import annotations

import ast
import functools
from collections.abc import Callable
from typing import Any

import libcst as cst

from patchkit.syntax.changes import (
    AddComment,
    AddDecorator,
    ChangeNode,
    NodeChange,
    ReplaceExpression,
    ReplaceHeader,
    ReplaceItems,
    ReplaceStatements,
    SourceChange,
    StatementChange,
    Unwritable,
    named_nodes,
)
from patchkit.syntax.concrete import comments, displays, headers, parentheses, templates
from patchkit.syntax.concrete.blocks import Block, BlockRewriter
from patchkit.syntax.concrete.counterparts import ConcreteTree
from patchkit.syntax.concrete.round_trip import NotReproduced
from patchkit.syntax.pieces import Piece

_Step = Callable[[Any], cst.CSTNode]


def transform(piece: Piece, changes: list[SourceChange]) -> str:
    """Return the piece's code with the changes made. Raises `Unwritable` if libcst cannot."""
    line = changes[0].node.lineno
    try:
        tree = ConcreteTree(piece, [node for change in changes for node in named_nodes(change)])
        module = tree.module.visit(_PieceTransformer(piece, tree, changes))
        return tree.lost_blanks.restore(module.code if module.body else "")
    except cst.ParserSyntaxError as error:
        cause = f"libcst cannot read the code around line {line} ({error.message})"
    except cst.CSTLogicError:  # as for two t-strings side by side
        cause = f"libcst fails on the old or the new code around line {line}"
    except templates.UnreadableCode as error:
        cause = f"libcst cannot read the new code for line {line} ({error})"
    except cst.CSTValidationError as error:
        cause = f"the new code does not fit at line {line} ({error})"
    except NotReproduced:
        cause = f"libcst would not leave the code around line {line} as it is"
    except RecursionError:
        cause = f"the code around line {line} is nested too deeply for libcst"
    raise Unwritable.at(line, cause)


class _PieceTransformer(cst.CSTTransformer):
    """Turns each change to a node into a step, which is taken when the pass leaves that node.

    Changes to statements are made by a `BlockRewriter`, when the pass leaves their block.
    """

    def __init__(self, piece: Piece, tree: ConcreteTree, changes: list[SourceChange]) -> None:
        self._text = piece.text
        self._tree = tree
        self._updated: dict[cst.CSTNode, cst.CSTNode] = {}  # each node that has been left
        self._steps: dict[cst.CSTNode, list[_Step]] = {}
        self._comments: set[tuple[cst.CSTNode, str]] = set()
        statement_changes = [change for change in changes if isinstance(change, StatementChange)]
        self._blocks = BlockRewriter(tree, statement_changes, self._fillings)
        self._item_changes: dict[cst.CSTNode, list[ReplaceItems]] = {}
        for change in changes:
            if isinstance(change, ReplaceItems):
                self._plan_items(change)
        # Decorators go last, so that a new header does not take them away.
        for change in sorted(changes, key=lambda change: isinstance(change, AddDecorator)):
            if isinstance(change, NodeChange):
                self._plan(change)

        # Only the nodes that hold a change are entered, since libcst copies all that it visits.
        named = [tree.counterpart(node) for change in changes for node in named_nodes(change)]
        self._entered: set[cst.CSTNode] = set()
        for node in [*named, *self._steps]:
            self._entered.update(tree.ancestors(tree.parents[node]))

    def on_visit(self, node: cst.CSTNode) -> bool:
        return node in self._entered

    def on_leave(self, original_node: Any, updated_node: Any) -> Any:
        self._updated[original_node] = updated_node  # for a hole that stands for the whole node
        for step in self._steps.get(original_node, ()):
            updated_node = step(updated_node)
        if original_node in self._entered and isinstance(original_node, Block):
            updated_node = self._blocks.rewrite(original_node, updated_node)
        self._updated[original_node] = updated_node
        return updated_node

    def _plan(self, change: NodeChange) -> None:
        node = self._tree.counterpart(change.node)
        match change:
            case AddComment():
                self._add_comment(change, node)
            case AddDecorator():
                self._add_step(node, functools.partial(self._add_decorator, change))
            case ReplaceHeader():
                self._add_step(node, functools.partial(self._replace_header, change))
            case ReplaceExpression():
                replace = functools.partial(self._replace_expression, change, node)
                self._change_expression(change.node, replace)
            case ChangeNode(node=ast.expr() as expression):
                self._change_expression(expression, change.function)
            case ChangeNode():
                self._add_step(node, change.function)

    def _plan_items(self, change: ReplaceItems) -> None:
        """All the changes to one node's items are one step, since they go by the old indexes."""
        node = self._tree.counterpart(change.node)
        if node not in self._item_changes:
            self._add_step(node, functools.partial(self._replace_items, node))
        self._item_changes.setdefault(node, []).append(change)

    def _replace_items(self, parsed: cst.CSTNode, old: cst.CSTNode) -> Any:
        changes = sorted(self._item_changes[parsed], key=lambda change: (change.start, change.stop))
        if isinstance(old, headers.Definition):
            return headers.with_other_decorators(old, changes, self._text.newline)
        is_index = isinstance(self._tree.parents[parsed], cst.Index)
        return displays.with_other_items(old, changes, self._text, is_index)

    def _add_step(self, node: cst.CSTNode, step: _Step) -> None:
        self._steps.setdefault(node, []).append(step)

    def _add_comment(self, change: AddComment, node: cst.CSTNode) -> None:
        place = comments.placed(change, list(self._tree.ancestors(node)))
        # Different nodes of one line lead to the same place.
        if not change.shared or (place.node, change.comment) not in self._comments:
            self._comments.add((place.node, change.comment))
            self._add_step(place.node, place.add)

    def _change_expression(
        self, node: ast.expr, function: Callable[[cst.BaseExpression], cst.BaseExpression]
    ) -> None:
        parsed = self._tree.expression(node)

        def step(old: cst.BaseExpression) -> cst.BaseExpression:
            new = function(parentheses.out_of_parentheses_of(parsed, old))
            return parentheses.in_parentheses_of(parsed, new)

        self._add_step(parsed, step)
        for blank in self._tree.missing_blanks(node):
            self._add_step(blank, lambda _: cst.SimpleWhitespace(" "))

    def _replace_expression(
        self, change: ReplaceExpression, node: cst.CSTNode, _old: cst.BaseExpression
    ) -> cst.BaseExpression:
        text, start = self._text, self._text.start(change.node)
        margin = text.indent_at(start).removeprefix(text.block_indent(start))
        parent, fillings = self._tree.parents[node], self._fillings(change)
        return templates.expression(change.code, text.newline, parent, fillings, margin)

    def _replace_header(self, change: ReplaceHeader, old: headers.Definition) -> cst.CSTNode:
        lines = templates.lines(change.code + "\n pass", self._text.newline, self._fillings(change))
        return headers.replaced(old, lines, change.keeps_decorators)

    def _add_decorator(self, change: AddDecorator, old: headers.Definition) -> cst.CSTNode:
        above = self._current(change.above) if change.above else None
        value = templates.expression(change.code, self._text.newline, old)
        return headers.decorated(old, value, above)

    def _fillings(
        self, change: ReplaceExpression | ReplaceHeader | ReplaceStatements
    ) -> templates.Fillings:
        fillings = {}
        for name, hole in change.holes.items():
            parsed = self._tree.expression(hole)
            fillings[name] = parentheses.out_of_parentheses_of(parsed, self._current(hole))
        return fillings

    def _current(self, node: ast.expr) -> cst.BaseExpression:
        """Return what an expression has become."""
        current = self._updated[self._tree.counterpart(node)]
        assert isinstance(current, cst.BaseExpression)
        return current
