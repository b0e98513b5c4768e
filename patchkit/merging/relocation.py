"""Following a definition that one side moved into a class, out of one, or to another."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from patchkit.merging.outline import OutlineBlock, OutlineStatement
from patchkit.merging.pairing import likeness
from patchkit.syntax.nodes import DefinitionNode, Function

_ALIKE = 0.7


class Relocation(NamedTuple):
    old_name: str
    new_name: str
    base: OutlineStatement
    edited: OutlineStatement  # by the side that left it in its place
    moved: OutlineStatement


def relocations(
    base: OutlineBlock, edited: OutlineBlock, moved: OutlineBlock, renames: Mapping[str, str]
) -> Iterator[Relocation]:
    """Yield the outermost definitions that one side changed, and the other gave another owner."""
    old, changed, new = map(_by_qualified_name, (base, edited, moved))
    arrivals = {name: definition for name, definition in new.items() if name not in old}
    done: list[str] = []
    for name, definition in old.items():
        if name in new or name not in changed or changed[name].text == definition.text:
            continue
        namesakes = [
            new_name
            for new_name, arrival in arrivals.items()
            if arrival.name == definition.name and likeness(arrival, definition) >= _ALIKE
        ]
        if renames.get(name) in new:
            namesakes = [renames[name]]
        if len(namesakes) == 1 and not name.startswith(tuple(done)):
            [new_name] = namesakes
            if name.rpartition(".")[0] != new_name.rpartition(".")[0]:
                done.append(name + ".")
                yield Relocation(name, new_name, definition, changed[name], new[new_name])


def _by_qualified_name(module: OutlineBlock) -> dict[str, OutlineStatement]:
    found = list(_definitions(module, ""))
    counts = Counter(name for name, _ in found)
    return {name: definition for name, definition in found if counts[name] == 1}


def _definitions(block: OutlineBlock, prefix: str) -> Iterator[tuple[str, OutlineStatement]]:
    for statement in block.statements:
        inner_prefix = prefix
        if isinstance(statement.node, DefinitionNode):
            yield prefix + statement.node.name, statement
            inner_prefix += statement.node.name + "."
        if not isinstance(statement.node, Function):
            for inner in statement.blocks:
                yield from _definitions(inner, inner_prefix)


def with_replaced(module: OutlineBlock, texts: Mapping[OutlineStatement, str]) -> str:
    """Return a module's text with other text for some statements, none of which holds another."""
    lines = list(module.lines)
    for statement in sorted(texts, key=lambda statement: -statement.first):
        lines[statement.first : statement.end] = [texts[statement]]
    return "".join(lines)
