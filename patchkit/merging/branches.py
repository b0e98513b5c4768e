"""Noticing that a branch, though it is in its old place, now runs in other circumstances.

If upstream turns `if done: A` and `else: B` into `if not done: B`, then what the fork has added to
A must not end up in the first branch.
"""

from __future__ import annotations

from collections.abc import Sequence

from patchkit.merging.outline import OutlineBlock, OutlineClause, line_code
from patchkit.merging.pairing import pair


def _is_repurposed(
    old: OutlineClause,
    new: OutlineClause,
    old_clauses: Sequence[OutlineClause],
    new_clauses: Sequence[OutlineClause],
) -> bool:
    """Whether one side has changed a statement's headers, and given this clause other code."""
    if not old.block or not new.block:
        return False
    if _headers(old_clauses) == _headers(new_clauses):
        return False
    kept = pair(old.block.statements, new.block.statements, {})
    if 2 * len(kept) <= len(old.block.statements):
        return True
    shared = [_shared(clause.block, new.block) for clause in old_clauses if clause.block]
    return max(shared) > _shared(old.block, new.block)


def _headers(clauses: Sequence[OutlineClause]) -> list[str]:
    return [line_code(clause.line) for clause in clauses]


def _shared(one: OutlineBlock, other: OutlineBlock) -> int:
    codes = {statement.code for statement in one.statements}
    return sum(statement.code in codes for statement in other.statements)


def edits_a_repurposed_branch(
    clause: Sequence[OutlineClause], statement: Sequence[Sequence[OutlineClause]]
) -> bool:
    """Given a clause and its statement's clauses, each as in the base, ours and theirs."""
    base, ours, theirs = clause
    old_clauses, our_clauses, their_clauses = statement
    if base.kind in ("def", "class") or len({version.block_code for version in clause}) < 3:
        return False
    return _is_repurposed(base, ours, old_clauses, our_clauses) or _is_repurposed(
        base, theirs, old_clauses, their_clauses
    )
