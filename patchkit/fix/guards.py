"""Tests for an old name, which have one answer under the manifest and another once it is retired.

Such a test stays if its other branch uses the new name. It is rewritten if it only protects a use of
the old name. Otherwise nobody but its author knows which branch is meant for this release.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Iterator

from patchkit.fix.sources import Source, Unsafe
from patchkit.plugin.values import Values
from patchkit.surface.targets import Target

_JUMPS = (ast.Return, ast.Raise, ast.Continue, ast.Break)


def list_other_fallbacks(source: Source, values: Values) -> None:
    """List each protected `try: import old` whose handler imports something else than what `old` became."""
    for node in source.scopes.around:
        if not isinstance(node, ast.Try) or source.is_protected(node.lineno):
            continue
        imports = [statement for statement in node.body if isinstance(statement, (ast.Import, ast.ImportFrom))]
        for alias in (alias for statement in imports for alias in statement.names):
            old = values.imported(source, alias)
            new = values.destinations.best(old)
            if new != old and source.is_protected(alias.lineno) and not _uses(source, values, node.handlers, new):
                source.leave(node, f"{old} is now {new}, but without the manifest the handler takes something else")


def is_probe_kept(source: Source, values: Values, probe: ast.Call, old: str, new: Target) -> bool:
    """Whether a `hasattr` or `find_spec` of an old name stays. Raises Unsafe if that is the author's choice."""
    for test in _tests_that_read(source, probe):
        branches = [*test.body, *test.orelse]
        if isinstance(test.body[-1], _JUMPS):
            block = source.scopes.block_of(test)
            branches += block[block.index(test) + 1 :]
        dead = [statement for statement in branches if source.is_protected(statement.lineno)]
        live = [statement for statement in branches if statement not in dead]
        if not dead:
            continue
        if _uses(source, values, live, new):
            return True
        words = {word for statement in dead for word in re.findall(r"\w+", source.text.segment(statement))}
        if old.rpartition(".")[2] not in words or any(_upstream_names(source, values, live)):
            raise Unsafe(f"this test of `{old}` chooses another branch once the manifest is retired")
    return False


def _tests_that_read(source: Source, probe: ast.Call) -> list[ast.If]:
    """The `if` that holds the probe, or those that read the variable which holds its answer."""
    scopes = source.scopes
    statement = scopes.statement(probe)
    readers = [statement]
    if isinstance(statement, ast.Assign) and isinstance(variable := statement.targets[0], ast.Name):
        readers = [scopes.statement(use) for use in scopes.uses(variable.id, variable)]
    return [reader for reader in readers if isinstance(reader, ast.If)]


def _nodes(branch: Iterable[ast.AST]) -> Iterator[ast.AST]:
    return (node for statement in branch for node in ast.walk(statement))


def _upstream_names(source: Source, values: Values, branch: Iterable[ast.AST]) -> Iterator[Target]:
    for node in _nodes(branch):
        value = values.of(source, node) if isinstance(node, (ast.Attribute, ast.Name)) else None
        found = values.imported(source, node) if isinstance(node, ast.alias) else value and value.what
        if isinstance(found, Target) and found.package in values.destinations.packages:
            yield found


def _uses(source: Source, values: Values, branch: Iterable[ast.AST], new: Target) -> bool:
    if len(new.path) > 1:
        return any(isinstance(node, ast.Attribute) and node.attr == new.name for node in _nodes(branch))
    destinations = values.destinations
    present = (found for found in _upstream_names(source, values, branch) if not destinations.is_gone(found))
    return any(destinations.identities(found) & destinations.identities(new) for found in present)
