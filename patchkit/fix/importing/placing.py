"""Where a new import goes, so that upstream's module is loaded no earlier than it was.

Under the manifest, `utils.fast` imports its new module only when it is read. So the new import goes
beside the old one only if nothing can tell the difference, and otherwise in front of the use.
"""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Iterator

from patchkit.fix.importing import sharing
from patchkit.fix.revisions import AnyImport, Clause, Unsafe, import_before
from patchkit.fix.workspace import WorkingCopy
from patchkit.plugin.expressions import last_name
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import Function

_DEFERRING = (
    ast.Lambda,
    ast.ListComp,
    ast.SetComp,
    ast.DictComp,
    ast.GeneratorExp,
    ast.ExceptHandler,
    ast.match_case,
)


def modules_asked_for(file: WorkingCopy, statement: ast.stmt) -> list[str]:
    """Return upstream's modules that a statement, and those that always run before it, import."""
    destinations = file.destinations
    targets: list[Target] = []
    for earlier in _up_to(file, statement):
        if isinstance(earlier, AnyImport):
            targets += map(file.imported, earlier.names)
    upstreams = [target for target in targets if target.package in destinations.packages]
    return [destinations.best_place(target).module for target in upstreams]


def _up_to(file: WorkingCopy, statement: ast.stmt) -> Iterator[ast.stmt]:
    """Yield a statement, and those before it in its own block and in each block around it."""
    scopes = file.scopes
    block = scopes.block_of(statement)
    yield from block[: block.index(statement) + 1]
    if (holder := scopes.parents[statement]) is not scopes.tree:
        yield from _up_to(file, scopes.statement(holder))


def is_for_type_checkers(file: WorkingCopy, statement: ast.stmt) -> bool:
    """Whether a statement stands right under `if TYPE_CHECKING`."""
    block = file.scopes.parents[statement]
    return isinstance(block, ast.If) and last_name(block.test).endswith("TYPE_CHECKING")


def may_go_beside(file: WorkingCopy, module: str, statement: ast.stmt, use: ast.AST) -> bool:
    """Whether a module that `use` needs may be imported as early as an import statement runs."""
    if is_for_type_checkers(file, statement):
        return True
    block = file.scopes.block_of(statement)
    later = (node for node in block[block.index(statement) :] if not isinstance(node, AnyImport))
    is_next = next(later, None) is file.scopes.statement(use) and not _may_be_skipped(file, use)
    return is_next or _may_load_at(file, module, statement)


def place_for(file: WorkingCopy, module: str, use: ast.AST) -> ast.stmt:
    """Return the statement in front of which an import runs just when `use` needs it."""
    statement = _statement_before(file, use)
    if _may_be_skipped(file, use) and not _may_load_at(file, module, statement):
        raise Unsafe(
            f"{module} would be imported even when this is not evaluated: "
            "import it where that is safe"
        )
    return statement


def _may_load_at(file: WorkingCopy, module: str, statement: ast.stmt) -> bool:
    return file.destinations.effects.may_load_early(module, modules_asked_for(file, statement))


def _may_be_skipped(file: WorkingCopy, use: ast.AST) -> bool:
    """Whether an expression's statement can run without evaluating it."""
    node = use
    while not isinstance(node, ast.stmt):
        parent = file.scopes.parents[node]
        if _may_skip(parent, node):
            return True
        node = parent
    return file.text.is_elif(node)


def _may_skip(parent: ast.AST, child: ast.AST) -> bool:
    if isinstance(parent, ast.BoolOp):
        return child is not parent.values[0]
    if isinstance(parent, (ast.IfExp, ast.Assert)):
        return child is not parent.test
    annotations = (getattr(parent, "annotation", None), getattr(parent, "returns", None))
    return child in annotations or isinstance(parent, _DEFERRING)


def _statement_before(file: WorkingCopy, use: ast.AST) -> ast.stmt:
    scopes = file.scopes
    scope = scopes.scope_of(use)
    while scope.parent and not isinstance(scope.node, Function):
        scope = scope.parent
    statement = scopes.statement(use)
    # An import in a class's body would become a member, and none can stand in front of an `elif`.
    while scopes.scope_of(statement) is not scope or file.text.is_elif(statement):
        statement = scopes.statement(scopes.parents[statement])
    return statement


class LateImports:
    """The imports that go right in front of the code that needs them, each once in a block."""

    def __init__(self, file: WorkingCopy) -> None:
        self.file = file
        self._places: dict[Clause, list[ast.stmt]] = defaultdict(list)

    def is_free(self, name: str, use: ast.AST) -> bool:
        """Whether an import for `use` may bind this name."""
        at_top = self.file.is_at_top(_statement_before(self.file, use))
        return sharing.is_free(self.file, name, at_top)

    def add(self, clause: Clause, module: str, use: ast.AST) -> None:
        """Import a module for `use`. Raises Unsafe if there is no place for that."""
        place = place_for(self.file, module, use)
        if not any(self._serves(earlier, place) for earlier in self._places[clause]):
            self._places[clause].append(place)
            self.file.revise(import_before(place, clause))

    def _serves(self, earlier: ast.stmt, later: ast.stmt) -> bool:
        scopes = self.file.scopes
        last_line = scopes.block_of(earlier)[-1].end_lineno or 0
        is_in_block = earlier.lineno <= later.lineno <= last_line
        return is_in_block and scopes.scope_of(earlier) is scopes.scope_of(later)
