"""Import statements as sets of names, which both sides may add to and take from."""

from __future__ import annotations

import ast
import copy

from patchkit.merging.outline import Import, OutlineStatement, read_block
from patchkit.syntax.text import Text

ImportedName = tuple[str | None, str, str | None]  # the module, the name, and any other name


def imported(*statements: OutlineStatement) -> set[ImportedName]:
    return {
        (statement.name, alias.name, alias.asname)
        for statement in statements
        if is_import(statement)
        for alias in statement.node.names  # type: ignore[attr-defined]
    }


def is_import(statement: OutlineStatement) -> bool:
    return isinstance(statement.node, Import) and len(statement.group) == 1


def without(statement: OutlineStatement, names: set[ImportedName]) -> OutlineStatement | None:
    """Return a statement that no longer imports these names, or None if nothing is left of it."""
    if not imported(statement) & names:
        return statement
    node = copy.copy(statement.node)
    assert isinstance(node, Import)
    node.names = [
        alias for alias in node.names if (statement.name, alias.name, alias.asname) not in names
    ]
    if not node.names:
        return None
    line = statement.margin + ast.unparse(node) + Text(statement.text).newline
    return read_block(statement.lead + line, statement.in_function).statements[0]
