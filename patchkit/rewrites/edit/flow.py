"""Whether the code behind a statement can be reached."""

from __future__ import annotations

import ast
from collections.abc import Sequence

from patchkit.syntax.nodes import DefinitionNode, blocks_of, dotted_end, without_call

_LOOPS = (ast.For, ast.AsyncFor, ast.While)
# Dead code is short, as the `yield` behind a `return` is, and a module's body may be very long.
_REACH = 4


def leaving_statement(block: Sequence[ast.stmt], index: int) -> ast.stmt | None:
    """Return the statement shortly before `index` that always leaves the block, if one does."""
    return next(filter(_always_leaves, block[max(index - _REACH, 0) : index]), None)


def _is_left(block: Sequence[ast.stmt]) -> bool:
    return leaving_statement(block, len(block)) is not None


def _always_leaves(statement: ast.stmt) -> bool:
    match statement:
        case ast.Return() | ast.Raise() | ast.Continue() | ast.Break():
            return True
        case ast.If(body=body, orelse=orelse):
            return _is_left(body) and _is_left(orelse)
        case ast.With() | ast.AsyncWith():
            return _is_left(statement.body) and not _may_swallow_errors(statement)
        case ast.Try(body=body, handlers=handlers, orelse=orelse, finalbody=finalbody):
            blocks = [body + orelse, *(handler.body for handler in handlers)]
            return _is_left(finalbody) or all(map(_is_left, blocks))
        case ast.While(test=ast.Constant(value=is_endless), body=body):
            return bool(is_endless) and not _has_break(body)
        case ast.Match(cases=[*_, ast.match_case(ast.MatchAs(pattern=None), guard=None)] as cases):
            return all(_is_left(case.body) for case in cases)
    return False


def _may_swallow_errors(statement: ast.With | ast.AsyncWith) -> bool:
    """One that ends in `raise` is likely to. Of the others, only `suppress` is known to."""
    managers = {dotted_end(without_call(item.context_expr)) for item in statement.items}
    return "suppress" in managers or isinstance(statement.body[-1], ast.Raise)


def _has_break(block: Sequence[ast.stmt]) -> bool:
    """Whether a `break` in the block ends the loop around it."""
    for statement in block:
        if isinstance(statement, ast.Break):
            return True
        blocks = [statement.orelse] if isinstance(statement, _LOOPS) else blocks_of(statement)
        if not isinstance(statement, DefinitionNode) and any(map(_has_break, blocks)):
            return True
    return False
