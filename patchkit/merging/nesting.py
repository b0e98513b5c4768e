"""Finding statements again after one side has put them into a block, or taken them out of one."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from patchkit.merging.alignment import align
from patchkit.merging.outline import OutlineBlock, OutlineStatement
from patchkit.merging.pairing import pair
from patchkit.syntax.nodes import DefinitionNode

Statements = list[OutlineStatement]


class NestedRun(NamedTuple):
    """Statements, with the text before and after them in the run that holds them."""

    before: str
    statements: Statements
    after: str


class Renesting(NamedTuple):
    """The statements that one side edited, and the same at the depth that the other gave them."""

    base: Statements
    edited: Statements
    renested: NestedRun


def find_renesting(base: Statements, edited: Statements, renested: Statements) -> Renesting | None:
    """Return where the edits belong, if that is beyond doubt."""
    if not (base and edited and renested):
        return None
    edited_runs = {(run.before, run.after): run.statements for run in _runs(edited)}
    for old in _runs(base):
        new = edited_runs.get((old.before, old.after))
        if new is None or (old.statements is base and _inserts_at_an_end(base, new)):
            continue
        found = [run for run in _runs(renested) if _is_same_run(old.statements, run.statements)]
        if len(found) == 1 and (old.before or found[0].before):
            if _has_all_that_changed(found[0].statements, old.statements, new):
                return Renesting(old.statements, new, found[0])
    return None


def _is_same_run(old: Statements, new: Statements) -> bool:
    """Whether most of the old statements are among the new, and one at least is unchanged."""
    pairs = pair(old, new, {})
    is_anchored = any(old[index].same(new[pairs[index]]) for index in pairs)
    return is_anchored and 2 * len(pairs) > len(old)


def _has_all_that_changed(found: Statements, base: Statements, edited: Statements) -> bool:
    """Whether no edit is to a statement that may have been left outside the block."""
    unchanged = align(*([statement.code for statement in run] for run in (base, edited)))
    return len(unchanged.keys() | pair(base, found, {}).keys()) == len(base)


def _inserts_at_an_end(base: Statements, edited: Statements) -> bool:
    """Whether it is unknown if a new statement belongs inside the new block or outside."""
    return not {0, len(edited) - 1} <= set(pair(base, edited, {}).values())


def _runs(statements: Statements) -> Iterator[NestedRun]:
    """Yield the statements, and those of each block below them in the same scope."""
    yield NestedRun("", statements, "")
    text = "".join(statement.lead + statement.text for statement in statements)
    offset = 0
    for statement in statements:
        offset += len(statement.lead)
        for block in _blocks(statement):
            start = offset + len("".join(block.lines[statement.first : block.start]))
            end = start + len(block.text) - len(block.tail)
            yield NestedRun(text[:start], block.statements, text[end:])
        offset += len(statement.text)


def _blocks(statement: OutlineStatement) -> Iterator[OutlineBlock]:
    if not isinstance(statement.node, DefinitionNode):
        for block in statement.blocks:
            yield block
            for inner in block.statements:
                yield from _blocks(inner)
