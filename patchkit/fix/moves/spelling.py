"""How a file can spell a name's new place, and what that means for its imports."""

from __future__ import annotations

import ast
import itertools
from collections import defaultdict
from collections.abc import Iterator

from patchkit.fix.importing import placing, sharing
from patchkit.fix.revisions import AnyImport, Clause, Unsafe
from patchkit.fix.workspace import WorkingCopy
from patchkit.plugin.expressions import is_a_placeholder
from patchkit.plugin.guards import never_runs
from patchkit.plugin.lexical import bound_name
from patchkit.surface.targets import Target


def clause_for(target: Target, local: str) -> Clause:
    """Return the import that binds a target to a name. Raises Unsafe for a class's member."""
    if len(target.path) > 1:
        raise Unsafe(f"`{local}` is now {target}, which cannot be imported by itself")
    alias = None if local == target.name else local
    return Clause(target.parent.module or None, target.name, alias)


def names_for(module: Target) -> Iterator[str]:
    """Yield names for an imported module, best first. No star carries those with an underscore."""
    yield module.name
    yield f"{module.name}_2"
    yield f"_{module.name}"
    yield from (f"_{module.name}_{number}" for number in itertools.count(2))


class Speller:
    """Spells new places in one file, and keeps track of the imports that this adds and frees."""

    def __init__(self, file: WorkingCopy) -> None:
        self.file = file
        self.scopes = file.scopes
        self.statements = [node for node in file.scopes.nodes if isinstance(node, AnyImport)]
        self.added: dict[ast.stmt, list[Clause]] = defaultdict(list)  # by the import they follow
        self._late = placing.LateImports(file)
        self._claimed: dict[str, Target] = {}  # the names that new imports bind
        self._reused: set[ast.alias] = set()  # new spellings rely on these
        self._abandoned: dict[ast.alias, set[ast.Name]] = defaultdict(set)

    # The imports that the file has

    def is_plain(self, alias: ast.alias) -> bool:
        """Whether it is like `import a.b`, after which a chain spells the module in full."""
        return isinstance(self.scopes.parents[alias], ast.Import) and not alias.asname

    def is_imported(self, name: ast.Name) -> bool:
        """Whether only imports bind a name. A variable may hold anything, such as a test's mock."""
        bindings = self.scopes.bindings(name.id, name)
        return all(isinstance(binding, ast.alias) for binding in bindings)

    def serving(self, root: ast.Name) -> ast.alias | None:
        """Return the import that a chain relies on: of several, the one that goes furthest."""
        chain, node = [root.id], self.scopes.parents[root]
        while isinstance(node, ast.Attribute):
            chain.append(node.attr)
            node = self.scopes.parents[node]

        def fitness(alias: ast.alias) -> tuple[bool, int, bool, int]:
            parts = alias.name.split(".")
            shared = _common_length(parts, chain)
            is_near = self._always_runs(alias) or self._encloses(alias, root)
            return is_near, shared, shared == len(parts), -alias.lineno

        return max(self._live_imports(root), key=fitness, default=None)

    def _live_imports(self, name: ast.Name) -> list[ast.alias]:
        bindings = self.scopes.bindings(name.id, name)
        return [
            node for node in bindings if isinstance(node, ast.alias) and self.file.is_live(node)
        ]

    def _block_holder(self, alias: ast.alias) -> ast.AST:
        return self.scopes.parents[self.scopes.statement(alias)]

    def _always_runs(self, alias: ast.alias) -> bool:
        return self._block_holder(alias) is self.scopes.scope_of(alias).node

    def _encloses(self, alias: ast.alias, use: ast.Name) -> bool:
        return alias.lineno <= use.lineno <= getattr(self._block_holder(alias), "end_lineno", 0)

    def _precedes(self, alias: ast.alias, statement: ast.stmt) -> bool:
        holders = (self.scopes.tree, self.scopes.parents[statement])
        return alias.lineno <= statement.lineno and self._block_holder(alias) in holders

    def remaining_uses(self, alias: ast.alias) -> set[ast.Name]:
        """Return the places that rely on an import, but for those that were spelled anew."""
        uses = self.scopes.uses(bound_name(alias), alias)
        served = {use for use in uses if self.serving(use) is alias}
        return served - self._abandoned.get(alias, set())

    def is_abandoned(self, alias: ast.alias) -> bool:
        """Whether the new spellings took the last of its uses from an import."""
        was_used = alias in self._abandoned
        return was_used and alias not in self._reused and not self.remaining_uses(alias)

    # New spellings

    def spell(self, target: Target, root: ast.Name, alias: ast.alias | None) -> str:
        """Return an expression for a target, to stand where a chain from `root` did.

        `alias` is the import of upstream that served the chain, if it did not pass through a
        variable or another file. Raises Unsafe.
        """
        file, module = self.file, Target(target.module)
        if alias and not self.is_plain(alias):
            if module == file.destinations.best_place(file.imported(alias)):
                return ".".join([root.id, *target.path])  # the import itself will follow the move
        if self._is_hidden(module):
            raise Unsafe(
                f"this is now {target}, but its package binds `{module.name}` to something else"
            )
        if alias:
            name = self._import_instead(module, root, alias)
            self._abandoned[alias].add(root)
        else:
            statement = self.scopes.statement(root)
            name = self._reuse(module, root, statement) or self._import_late(module, root)
        return ".".join([name, *target.path])

    def _is_hidden(self, module: Target) -> bool:
        """Whether a package has a class, a function or a value of its submodule's name."""
        if "." not in module.module:
            return False
        namesake = self.file.destinations.surface.find(module.parent.child(module.name)).definition
        return namesake is not None and namesake.kind in ("class", "function", "value")

    def _import_instead(self, module: Target, root: ast.Name, alias: ast.alias) -> str:
        """Import a module for a chain that an import served, beside that one if it is safe."""
        statement = self.scopes.statement(alias)
        if not self._is_only_source(alias, root):
            return self._import_late(module, root)
        if not placing.may_go_beside(self.file, module.module, statement, root):
            return self._reuse(module, root, statement) or self._import_late(module, root)
        package = module.package
        if self.is_plain(alias) and (package == root.id or self.claim(package, Target(package))):
            self._import_in_full(module, statement)
            return module.module
        if existing := self._reuse(module, root, statement):
            return existing
        name = next(name for name in names_for(module) if self.claim(name, module))
        self.add_after(statement, clause_for(module, name))
        return name

    def _is_only_source(self, alias: ast.alias, root: ast.Name) -> bool:
        """Whether an import beside `alias` is sure to have run whenever `root` can be read."""
        if root.id in self.scopes.scope_of(alias).declared:
            return False
        if self._always_runs(alias) and alias.lineno <= root.lineno:
            return True
        if never_runs(self.scopes.guards_of(alias)) and self._may_run(root):
            return False  # so something else gives the name
        values = map(self.scopes.assigned_value, self.scopes.bindings(root.id, root))
        is_also_assigned = any(value and not is_a_placeholder(value) for value in values)
        return not is_also_assigned and all(other is alias for other in self._live_imports(root))

    def _may_run(self, use: ast.Name) -> bool:
        around = self.scopes.surroundings_of(use)
        return not around.is_annotation and not never_runs(around.guards)

    def _reuse(self, module: Target, root: ast.Name, statement: ast.stmt) -> str | None:
        """Return the name by which the file has a module by the time that `statement` runs."""
        match self.scopes.bindings(module.name, root):
            case [ast.alias() as alias] if not self.is_plain(alias):
                if self.file.imported(alias) == module and self._precedes(alias, statement):
                    self._reused.add(alias)
                    return module.name
        return None

    def _import_in_full(self, module: Target, statement: ast.stmt) -> None:
        """Make sure of `import a.b`, by the time that an import statement has run."""
        for alias in self.scopes.scope_of(statement).bindings.get(module.package, ()):
            if isinstance(alias, ast.alias) and self.is_plain(alias):
                if self.file.imported(alias) == module and self._precedes(alias, statement):
                    self._reused.add(alias)
                    return
        self.add_after(statement, Clause(None, module.module))

    def _import_late(self, module: Target, root: ast.Name) -> str:
        free = (name for name in names_for(module) if self._late.is_free(name, root))
        name = next(name for name in free if self._reserve(name, module))
        self._late.add(clause_for(module, name), module.module, root)
        return name

    def add_after(self, statement: ast.stmt, clause: Clause) -> None:
        """Add an import right after an import statement."""
        if clause not in self.added[statement]:
            self.added[statement].append(clause)

    def claim(self, name: str, target: Target) -> bool:
        """Take a name for a new import of a target, unless it has or gets another meaning."""
        return sharing.is_free(self.file, name, at_top=True) and self._reserve(name, target)

    def _reserve(self, name: str, target: Target) -> bool:
        return self._claimed.setdefault(name, target) == target


def _common_length(first: list[str], second: list[str]) -> int:
    length = 0
    while length < min(len(first), len(second)) and first[length] == second[length]:
        length += 1
    return length
