"""The imports that rewritten code needs. Each goes where upstream's module is loaded no earlier than it was."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Iterator

from patchkit.fix import sharing
from patchkit.fix.sources import Edit, Source, Unsafe
from patchkit.plugin.values import Values
from patchkit.surface.scope import Function, dotted
from patchkit.surface.targets import Target

_DEFERRING = (ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp, ast.ExceptHandler, ast.match_case)


def loaded_by(source: Source, values: Values, statement: ast.stmt) -> list[str]:
    """Upstream's modules that an import statement, and those that always run before it, ask for."""
    scopes, destinations = source.scopes, values.destinations
    loaded = []
    for earlier in _up_to(source, statement):
        if isinstance(earlier, ast.Import):
            loaded += [Target(alias.name) for alias in earlier.names]
        elif isinstance(earlier, ast.ImportFrom):
            loaded += [destinations.step(Target(scopes.origin(earlier)), alias.name) for alias in earlier.names]
    found = [destinations.best(target) for target in loaded if target.package in destinations.packages]
    return [target.module for target in found]


def _up_to(source: Source, statement: ast.stmt) -> Iterator[ast.stmt]:
    """A statement, and those before it in its own block and in each block around it."""
    block = source.scopes.block_of(statement)
    yield from block[: block.index(statement) + 1]
    if (holder := source.scopes.parents[statement]) is not source.scopes.tree:
        yield from _up_to(source, source.scopes.statement(holder))


def may_go_beside(source: Source, values: Values, module: str, statement: ast.stmt, use: ast.AST) -> bool:
    """Whether a module that `use` needs may be imported as early as `statement` is."""
    block = source.scopes.parents[statement]
    if isinstance(block, ast.If) and (dotted(block.test) or "").endswith("TYPE_CHECKING"):
        return True
    siblings = source.scopes.block_of(statement)
    later = [sibling for sibling in siblings[siblings.index(statement) :] if not _is_import(sibling)]
    is_next = later[:1] == [source.scopes.statement(use)] and not _may_be_skipped(source, use)
    return is_next or values.destinations.loading.may_load_early(module, loaded_by(source, values, statement))


def _is_import(statement: ast.stmt) -> bool:
    return isinstance(statement, (ast.Import, ast.ImportFrom))


def _may_be_skipped(source: Source, use: ast.AST) -> bool:
    """Whether its statement can run without evaluating an expression."""
    node = use
    while not isinstance(node, ast.stmt):
        parent = source.scopes.parents[node]
        if isinstance(parent, ast.BoolOp):
            is_skippable = node is not parent.values[0]
        elif isinstance(parent, (ast.IfExp, ast.Assert)):
            is_skippable = node is not parent.test
        else:
            is_annotation = node in (getattr(parent, "annotation", None), getattr(parent, "returns", None))
            is_skippable = is_annotation or isinstance(parent, _DEFERRING)
        if is_skippable:
            return True
        node = parent
    return _is_elif(source, node)


def _is_elif(source: Source, statement: ast.stmt) -> bool:
    return isinstance(statement, ast.If) and source.text.segment(statement).startswith("elif")


def place_for(source: Source, values: Values, module: str, use: ast.AST) -> ast.stmt:
    """The statement in front of which an import of `module` runs just when `use` needs it."""
    statement = _statement_before(source, use)
    if _may_be_skipped(source, use):
        if not values.destinations.loading.may_load_early(module, loaded_by(source, values, statement)):
            raise Unsafe(f"{module} would be imported even when this is not evaluated: import it where that is safe")
    return statement


def _statement_before(source: Source, use: ast.AST) -> ast.stmt:
    scopes = source.scopes
    scope = scopes.around[use]
    while scope.parent and not isinstance(scope.node, Function):
        scope = scope.parent
    statement = scopes.statement(use)
    # An import in a class's body would become a member, and nothing can stand in front of an `elif`.
    while scopes.around[statement] is not scope or _is_elif(source, statement):
        statement = scopes.statement(scopes.parents[statement])
    return statement


def inserted(source: Source, statement: ast.stmt, code: str) -> Edit:
    start = source.text.start(statement)
    return Edit(start, start, code + source.separator(statement))


class LateImports:
    """Imports that stand right in front of the code that needs them."""

    def __init__(self, source: Source, values: Values) -> None:
        self.source, self.values = source, values
        self._statements: dict[str, list[ast.stmt]] = defaultdict(list)  # by the import's code

    def add(self, code: str, module: str, use: ast.AST) -> None:
        statement, scopes = place_for(self.source, self.values, module, use), self.source.scopes
        for earlier in self._statements[code]:
            block = scopes.block_of(earlier)
            is_in_block = earlier.lineno <= statement.lineno <= (block[-1].end_lineno or 0)
            if is_in_block and scopes.around[earlier] is scopes.around[statement]:
                return
        self._statements[code].append(statement)

    def is_free(self, name: str, use: ast.AST) -> bool:
        at_top = self.source.scopes.around[_statement_before(self.source, use)] is self.source.scopes.top
        return sharing.is_free(self.source, self.values, name, at_top)

    def edits(self) -> list[Edit]:
        return [inserted(self.source, place, code) for code, places in self._statements.items() for place in places]
