"""Tests for an old name, which have one answer under the manifest and another once it is retired.

Such a probe is a `hasattr`, a `find_spec` or a `try: import`. It stays if its other branch uses the
new name. It is rewritten if it only protects a use of the old name. Otherwise nobody but its author
knows which branch is meant for this release.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Iterator

from patchkit.fix.destinations import MemberPlace
from patchkit.fix.revisions import AnyImport, Unsafe
from patchkit.fix.workspace import WorkingCopy
from patchkit.plugin.exits import JUMPS
from patchkit.plugin.expressions import last_name
from patchkit.surface.targets import Target


def list_other_fallbacks(file: WorkingCopy) -> None:
    """List each `try: import old` whose handler takes something else than what `old` became."""
    for node in file.scopes.nodes:
        if not isinstance(node, ast.Try) or not file.is_live(node):
            continue
        for old in _failing_imports(file, node):
            new = file.destinations.best_place(old)
            if new != old and not _uses(file, node.handlers, new):
                file.leave(
                    node,
                    f"{old} is now {new}, "
                    "but without the manifest the handler takes something else",
                )


def _failing_imports(file: WorkingCopy, attempt: ast.Try) -> Iterator[Target]:
    """Yield what a `try` imports for other releases."""
    for statement in attempt.body:
        if isinstance(statement, AnyImport):
            yield from (file.imported(name) for name in statement.names if not file.is_live(name))


def is_kept(file: WorkingCopy, old: ast.expr, new: MemberPlace) -> bool:
    """Whether a node is the string of a probe that stays. Raises Unsafe if its author must say."""
    probe = file.scopes.parents[old]
    if not isinstance(old, ast.Constant) or not isinstance(probe, ast.Call):
        return False
    if last_name(probe.func) not in ("hasattr", "find_spec"):
        return False
    for test in _tests_that_read(file, probe):
        branches = _branches(file, test)
        live = [statement for statement in branches if file.is_live(statement)]
        dead = [statement for statement in branches if not file.is_live(statement)]
        if not dead:
            continue
        if _uses(file, live, new):
            return True
        name = str(old.value).rpartition(".")[2]
        if not _mentions(file, dead, name) or any(_upstream_names(file, live)):
            raise Unsafe(
                f"this test of `{old.value!s}` chooses another branch once the manifest is retired"
            )
    return False


def _tests_that_read(file: WorkingCopy, probe: ast.Call) -> list[ast.If]:
    """Return the `if` that holds a probe, or those that read the variable with its answer."""
    scopes = file.scopes
    readers = [scopes.statement(probe)]
    match readers[0]:
        case ast.Assign([ast.Name() as variable, *_]):
            readers = [scopes.statement(use) for use in scopes.uses(variable.id, variable)]
    return [reader for reader in readers if isinstance(reader, ast.If)]


def _branches(file: WorkingCopy, test: ast.If) -> list[ast.stmt]:
    """Return the statements that depend on a test: after `if ...: return`, the later ones too."""
    branches = [*test.body, *test.orelse]
    if isinstance(test.body[-1], JUMPS):
        block = file.scopes.block_of(test)
        branches += block[block.index(test) + 1 :]
    return branches


def _mentions(file: WorkingCopy, branch: list[ast.stmt], word: str) -> bool:
    return any(word in re.findall(r"\w+", file.text.segment(statement)) for statement in branch)


def _nodes(branch: Iterable[ast.AST]) -> Iterator[ast.AST]:
    return (node for statement in branch for node in ast.walk(statement))


def _upstream_names(file: WorkingCopy, branch: Iterable[ast.AST]) -> Iterator[Target]:
    for node in _nodes(branch):
        meaning: object = None
        if isinstance(node, ast.alias):
            meaning = file.imported(node)
        elif isinstance(node, (ast.Attribute, ast.Name)) and (value := file.value_of(node)):
            meaning = value.what
        if isinstance(meaning, Target) and meaning.package in file.destinations.packages:
            yield meaning


def _uses(file: WorkingCopy, branch: Iterable[ast.AST], new: MemberPlace) -> bool:
    """Whether a branch uses a new name. For a member, any attribute of that name counts."""
    if isinstance(new, str) or len(new.path) > 1:
        name = new.rpartition(".")[2] if isinstance(new, str) else new.name
        return any(isinstance(node, ast.Attribute) and node.attr == name for node in _nodes(branch))
    destinations = file.destinations
    return any(
        not destinations.is_gone(target) and destinations.are_same(target, new)
        for target in _upstream_names(file, branch)
    )
