"""What becomes of each import statement: its names move, stay, or go because nothing uses them."""

from __future__ import annotations

import ast
import re

from patchkit.fix.importing import placing, sharing
from patchkit.fix.moves.spelling import Speller, clause_for, names_for
from patchkit.fix.revisions import AnyImport, Clause, NewImports, NewName, Unsafe
from patchkit.fix.workspace import WorkingCopy
from patchkit.plugin.lexical import bound_name
from patchkit.surface.targets import Target


def revise(speller: Speller) -> None:
    """Revise a file's import statements, once all its other code has been spelled anew."""
    for statement in filter(speller.file.is_live, speller.statements):
        _ImportReviser(speller, statement).revise()


class _ImportReviser:
    """Decides on one import statement."""

    def __init__(self, speller: Speller, statement: AnyImport) -> None:
        self.speller = speller
        self.file = speller.file
        self.scopes = speller.scopes
        self.destinations = speller.file.destinations
        self.statement = statement
        self.origin: str | None = None  # the module of a `from` statement
        if isinstance(statement, ast.ImportFrom):
            self.origin = self.scopes.origin(statement)

    def revise(self) -> None:
        written = {alias: self._written(alias) for alias in self.statement.names}
        clauses = {}
        for alias in self.statement.names:
            try:
                clause = self._new_clause(alias)
            except Unsafe as cause:
                self.file.leave(alias, cause)
                clause = written[alias]
            if clause and not self._is_empty_star(alias, clause):
                clauses[alias] = clause
        added = self.speller.added[self.statement]
        if clauses == written and not added:
            return
        is_origin_left = all(clause.module != self.origin for clause in clauses.values())
        before = self._keep_loading(Target(self.origin)) if self.origin and is_origin_left else []
        after = [clause for clause in added if clause not in clauses.values()]
        self.file.revise(NewImports(self.statement, self.origin, clauses, before, after))

    def _written(self, alias: ast.alias) -> Clause:
        return Clause(self.origin, alias.name, alias.asname)

    def _new_clause(self, alias: ast.alias) -> Clause | None:
        """Return what one imported name becomes, or None if it goes. Raises Unsafe."""
        old = self.file.imported(alias)
        if alias.name == "*":
            self._import_what_star_lost(old)
        if self.speller.is_abandoned(alias) and _may_go(self.file, alias, self._is_rebound(alias)):
            return None
        new, local = self.destinations.new_place(old), bound_name(alias)
        if new == old:
            return self._written(alias)
        if alias.name == "*":
            return Clause(str(new), "*")
        if self.speller.is_plain(alias):
            if new.package != local:
                self._change_package(alias, old, new)
            return Clause(None, new.module)
        if isinstance(self.statement, ast.Import) and not new.path:
            return Clause(None, new.module, None if new.module == local else local)
        clause = clause_for(new, local)
        return clause_for(new, new.name) if self._renames_uses(alias, new) else clause

    def _is_rebound(self, alias: ast.alias) -> bool:
        """Whether an added `import a.y` binds the name that `import a.x` did."""
        plain = (one for one in self.speller.added[self.statement] if not (one.module or one.alias))
        return any(Target(clause.name).package == bound_name(alias) for clause in plain)

    def _change_package(self, alias: ast.alias, old: Target, new: Target) -> None:
        """`import a.x` is to become `import b.y`, which binds `b` and no longer binds `a`."""
        package = Target(new.package)
        if not self.speller.claim(new.package, package):
            meaning = self.file.value_of_name(new.package, alias)
            if not meaning or meaning.what != package:
                raise Unsafe(
                    f"{old} is now {new}, and the name `{new.package}` means something else here"
                )
        if self.speller.remaining_uses(alias):
            self.speller.add_after(self.statement, Clause(None, old.package))

    def _renames_uses(self, alias: ast.alias, new: Target) -> bool:
        """Give a renamed symbol's uses the new name, if that is safe. Returns whether it was."""
        local = bound_name(alias)
        if alias.asname or new.name == local or not new.path:
            return False
        uses = self.scopes.uses(local, alias)
        if not uses or self.scopes.bindings(local, alias) != [alias]:
            return False
        if sharing.is_exposed(self.file, alias) or not self.speller.claim(new.name, new):
            return False
        self.file.revise(*(NewName(use, new.name) for use in uses))
        return True

    def _import_what_star_lost(self, origin: Target) -> None:
        """Import by name what the star no longer gives, if the plugin reads it."""
        destinations = self.destinations
        home = destinations.best_place(origin)
        named = [old for old in destinations.named if old.path and old.parent in (origin, home)]
        for name in sorted({old.name for old in named if not old.name.startswith("_")}):
            if self._is_rebound_unread(name) or not sharing.is_wanted_through_star(self.file, name):
                continue
            new = destinations.new_place(origin.child(name))
            if new != home.child(name):
                self.speller.add_after(self.statement, clause_for(new, name))

    def _is_rebound_unread(self, name: str) -> bool:
        """Whether a later statement of the block imports or defines a name before any reads it."""
        block = self.scopes.block_of(self.statement)
        for later in block[block.index(self.statement) + 1 :]:
            if isinstance(later, AnyImport):
                if name in map(bound_name, later.names):
                    return True
            elif any(isinstance(node, ast.Name) and node.id == name for node in ast.walk(later)):
                return False
            elif getattr(later, "name", None) == name:
                return True
        return False

    def _is_empty_star(self, alias: ast.alias, clause: Clause) -> bool:
        """Whether a star's module is gone for good, and what it gave is now imported by name."""
        if clause != Clause(self.origin, "*") or not self.speller.added[self.statement]:
            return False
        return self.destinations.is_gone(self.file.imported(alias))

    def _keep_loading(self, origin: Target) -> list[Clause]:
        """Return an import of the module that all the names have left, if that still matters."""
        old = self.destinations.best_place(origin)
        if placing.is_for_type_checkers(self.file, self.statement):
            return []
        if not (self._opens_cycle(old.module) or self._loses_effects(old.module)):
            return []
        private_names = (name for name in names_for(old) if name.startswith("_"))
        name = next(name for name in private_names if self.speller.claim(name, old))
        return [Clause(None, str(old), name)]

    def _opens_cycle(self, old: str) -> bool:
        """Whether the names' new modules can be imported only after the old one."""
        destinations = self.destinations
        targets = map(self.file.imported, self.statement.names)
        homes = {destinations.best_place(target).module for target in targets}
        return old not in homes and all(destinations.effects.is_cycle(old, home) for home in homes)

    def _loses_effects(self, old: str) -> bool:
        effects = self.destinations.effects
        if not effects.has_effects(old):
            return False
        return old not in effects.loaded_by(placing.modules_asked_for(self.file, self.statement))


def _may_go(file: WorkingCopy, alias: ast.alias, is_rebound: bool) -> bool:
    """Whether an import that its own file no longer uses can be removed."""
    destinations = file.destinations
    old = file.imported(alias)
    is_gone = destinations.is_gone(old)
    now = destinations.best_place(old) if is_gone else old
    if is_gone and now == old:  # it could only fail
        is_the_source = file.is_at_top(alias) and not is_rebound
        return not (is_the_source and sharing.is_shared(file, bound_name(alias)))
    if destinations.effects.has_effects(now.module) or sharing.is_exposed(file, alias):
        return False
    return is_gone or not _is_counted_on(file, old)


def _is_counted_on(file: WorkingCopy, module: Target) -> bool:
    """Whether another file reads `a.b.x` with no `import a.b`, and so needs this file's."""
    chain = re.compile(rf"(?<!from ){re.escape(module.module)}\.")
    for other in file.workspace.files:
        if other is not file and module.name in other.words:
            text = other.model.text
            if chain.search(text) and f"import {module.module}" not in text:
                return True
    return False
