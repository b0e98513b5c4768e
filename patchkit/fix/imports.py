"""A file's import statements: those that moved, those that new names need, and those that became unused."""

from __future__ import annotations

import ast
import itertools
import re
from collections import defaultdict
from collections.abc import Iterator

from patchkit.fix import listings, placing, sharing
from patchkit.fix.sources import Edit, Source, Unsafe
from patchkit.plugin.scopes import bound_name
from patchkit.plugin.values import Value, Values, last_name
from patchkit.surface.targets import Target


def spelled(target: Target) -> str:
    return ".".join([target.module, *target.path])


def _alias(name: str, local: str) -> str:
    return name if name == local else f"{name} as {local}"


def _names_for(module: Target) -> Iterator[str]:
    """No star import carries the later ones, so one of them is sure to be free."""
    yield module.name
    yield f"{module.name}_2"
    yield f"_{module.name}"
    yield from (f"_{module.name}_{number}" for number in itertools.count(2))


class Imports:
    def __init__(self, source: Source, values: Values) -> None:
        self.source, self.scopes, self.values, self.destinations = source, source.scopes, values, values.destinations
        self.statements = [each for each in self.scopes.around if isinstance(each, (ast.Import, ast.ImportFrom))]
        self.edits: list[Edit] = []
        self._added: dict[ast.stmt, list[str]] = defaultdict(list)
        self._late = placing.LateImports(source, values)
        self._reused: set[ast.alias] = set()  # rewritten code relies on these
        self._taken: dict[str, Target] = {}
        self._abandoned: dict[ast.alias, set[ast.Name]] = defaultdict(set)
        for statement in self.statements:
            names = [each.name for each in statement.names] if isinstance(statement, ast.Import) else []
            self.destinations.modules.update(each.module for name in names for each in Target(name).enclosing())

    def is_plain(self, alias: ast.alias) -> bool:
        return isinstance(self.scopes.parents[alias], ast.Import) and not alias.asname

    def target(self, alias: ast.alias) -> Target:
        return self.values.imported(self.source, alias)

    def serving(self, root: ast.Name) -> ast.alias | None:
        """The import that a chain relies on: of several `import a.x`, the one that goes furthest along it."""
        parts, node = [root.id], self.scopes.parents[root]
        while isinstance(node, ast.Attribute):
            parts.append(node.attr)
            node = self.scopes.parents[node]

        def fit(alias: ast.alias) -> tuple[bool, int, bool, int]:
            shared = sum(itertools.accumulate(map(str.__eq__, alias.name.split("."), parts), min))
            always = self.scopes.parents[self.scopes.parents[alias]] is self.scopes.around[alias].node
            is_near = always or self._encloses(alias, root)
            return is_near, shared, shared == alias.name.count(".") + 1, -alias.lineno

        aliases = [each for each in self.scopes.bindings(root.id, root) if isinstance(each, ast.alias)]
        return max((each for each in aliases if not self.source.is_protected(each.lineno)), key=fit, default=None)

    def _encloses(self, alias: ast.alias, use: ast.Name) -> bool:
        block = self.scopes.parents[self.scopes.parents[alias]]
        return alias.lineno <= use.lineno <= getattr(block, "end_lineno", 0)

    def reach(self, target: Target, root: ast.Name, alias: ast.alias | None) -> str:
        """An expression for a target, to stand where a chain from `root` did.

        `alias` is the import of upstream that served the chain, if it did not go through a variable or another file.
        """
        module = Target(target.module)
        if alias and not self.is_plain(alias) and module == self.destinations.best(self.target(alias)):
            return ".".join([root.id, *target.path])
        as_attribute = self.destinations.surface.find(module.parent.child(module.name)).definition
        if "." in module.module and as_attribute and as_attribute.kind in ("class", "function", "value"):
            raise Unsafe(f"this is now {target}, but its package binds `{module.name}` to something else")
        if not alias:
            late = self._existing(module, root, self.scopes.statement(root)) or self._import_late(module, root)
            return ".".join([late, *target.path])
        statement = self.scopes.statement(alias)
        if not self._is_only_source(alias, root):
            name = self._import_late(module, root)
        elif not placing.may_go_beside(self.source, self.values, module.module, statement, root):
            name = self._existing(module, root, statement) or self._import_late(module, root)
        elif self.is_plain(alias) and (
            module.package == root.id or self._claim(module.package, Target(module.package))
        ):
            self._add(statement, f"import {module}", module, None)
            name = module.module
        elif not (name := self._existing(module, root, statement) or ""):
            name = next(name for name in _names_for(module) if self._claim(name, module))
            self._add(statement, " ".join(self._clause(module, name)), module, name)
        self._abandoned[alias].add(root)
        return ".".join([name, *target.path])

    def _is_only_source(self, alias: ast.alias, root: ast.Name) -> bool:
        """Whether an import beside `alias` has run, and is visible, wherever `root` has a value from upstream."""
        scope = self.scopes.around[alias]
        if root.id in scope.declared:
            return False
        if self.scopes.parents[self.scopes.statement(alias)] is scope.node and alias.lineno <= root.lineno:
            return True
        others = [other for other in self.scopes.bindings(root.id, root) if other is not alias]
        return not any(isinstance(other, ast.alias) and not self.source.is_protected(other.lineno) for other in others)

    def _existing(self, module: Target, root: ast.Name, statement: ast.stmt) -> str | None:
        """The name under which the file has imported a module by the time that `statement` runs."""
        bindings = self.scopes.bindings(module.name, root)
        if len(bindings) == 1 and isinstance(other := bindings[0], ast.alias) and not self.is_plain(other):
            if self.target(other) == module and self._precedes(other, statement):
                self._reused.add(other)
                return module.name
        return None

    def _import_late(self, module: Target, root: ast.Name) -> str:
        free = (name for name in _names_for(module) if self._late.is_free(name, root))
        name = next(name for name in free if self._taken.setdefault(name, module) == module)
        self._late.add(" ".join(self._clause(module, name)), module.module, root)
        return name

    def _precedes(self, other: ast.alias, statement: ast.stmt) -> bool:
        block = self.scopes.parents[self.scopes.statement(other)]
        return other.lineno <= statement.lineno and block in (self.scopes.tree, self.scopes.parents[statement])

    def _claim(self, name: str, target: Target) -> bool:
        is_free = sharing.is_free(self.source, self.values, name, at_top=True)
        return is_free and self._taken.setdefault(name, target) == target

    def _add(self, statement: ast.stmt, code: str, module: Target, local: str | None) -> None:
        others = [each for each in self.scopes.around[statement].bindings.get(module.package, ()) if not local]
        for other in others:
            if isinstance(other, ast.alias) and self.is_plain(other) and self._precedes(other, statement):
                if self.target(other) == module:
                    self._reused.add(other)
                    return
        if code not in self._added[statement]:
            self._added[statement].append(code)

    def _clause(self, target: Target, local: str) -> tuple[str, str]:
        if len(target.path) > 1:
            raise Unsafe(f"`{local}` is now {target}, which cannot be imported by itself")
        is_top = not target.path and "." not in target.module
        return "import" if is_top else f"from {target.parent} import", _alias(target.name, local)

    def _is_exposed(self, alias: ast.alias) -> bool:
        return sharing.is_exposed(self.source, self.values, alias)

    def _is_unused(self, alias: ast.alias) -> bool:
        if alias not in self._abandoned or alias in self._reused:
            return False
        uses = {each for each in self.scopes.uses(bound_name(alias), alias) if self.serving(each) is alias}
        if uses != self._abandoned[alias]:
            return False
        target = self.target(alias)
        if self.destinations.is_gone(target):
            now = self.destinations.best(target)
            if now == target:
                return not sharing.is_shared(self.source, self.values, bound_name(alias))
            # A module that moved whole is imported under its new name, if its import still matters.
            return not (self._is_exposed(alias) or self._has_effects(now))
        if self._has_effects(target) or self._is_exposed(alias):
            return False
        # Another file may count on `import a.b` here to make `a.b` an attribute of `a`.
        chain = re.compile(rf"(?<!from ){re.escape(target.module)}\.")
        others = (other for other in self.values.project.sources if other is not self.source)
        counting = (other for other in others if target.name in other.words and chain.search(other.text.text))
        return not any(f"import {target.module}" not in other.text.text for other in counting)

    def _has_effects(self, module: Target) -> bool:
        return self.destinations.loading.has_effects(module.module)

    def _rewritten(self, alias: ast.alias) -> tuple[str, str] | None:
        old, local = self.target(alias), bound_name(alias)
        new = self.destinations.of(old)
        if new == old:
            return None
        if alias.name == "*":
            return f"from {new} import", "*"
        if self.is_plain(alias):
            uses = [each for each in self.scopes.uses(local, alias) if self.serving(each) is alias]
            if new.package != local and not self._claim(new.package, Target(new.package)):
                if self.values.name(self.source, new.package, self.scopes.bindings(new.package, alias)) != Value(
                    Target(new.package)
                ):
                    raise Unsafe(f"{old} is now {new}, and the name `{new.package}` means something else here")
            if new.package != local and set(uses) - self._abandoned.get(alias, set()):
                self._add(self.scopes.statement(alias), f"import {local}", Target(local), local)
            return "import", new.module
        if isinstance(self.scopes.parents[alias], ast.Import) and not new.path:
            return "import", _alias(new.module, local)
        clause = self._clause(new, local)
        if alias.asname or new.name == local or not new.path or self.scopes.bindings(local, alias) != [alias]:
            return clause
        uses = self.scopes.uses(local, alias)
        if not uses or self._is_exposed(alias) or not self._claim(new.name, new):
            return clause
        self.edits += [self.source.replacing(each, new.name) for each in uses]
        return self._clause(new, new.name)

    def _through_star(self, statement: ast.ImportFrom) -> None:
        """Import by name what the star no longer gives."""
        origin, destinations = Target(self.scopes.origin(statement)), self.destinations
        homes = (origin, destinations.best(origin))
        names = {old.name for old in destinations.named if old.parent in homes and old.path and old.name[0] != "_"}
        for name in sorted(names):
            if self._is_rebound_after(statement, name):
                continue
            if sharing.is_wanted_through_star(self.source, self.values, name):
                new = destinations.of(origin.child(name))
                if new != destinations.best(origin).child(name):
                    self._add(statement, " ".join(self._clause(new, name)), new, name)

    def _is_rebound_after(self, star: ast.ImportFrom, name: str) -> bool:
        """Whether a later statement of the same block imports or defines a name before any can read it."""
        block = self.scopes.block_of(star)
        for statement in block[block.index(star) + 1 :]:
            if isinstance(statement, (ast.Import, ast.ImportFrom)):
                if name in map(bound_name, statement.names):
                    return True
            elif any(isinstance(node, ast.Name) and node.id == name for node in ast.walk(statement)):
                return False
            elif getattr(statement, "name", None) == name:
                return True
        return False

    def _lost_import(self, statement: ast.ImportFrom) -> str | None:
        """An import of the old module, if every name has left it and importing it still matters."""
        old = self.destinations.best(Target(self.scopes.origin(statement)))
        homes = {self.destinations.best(self.target(alias)).module for alias in statement.names}
        block = self.scopes.parents[statement]
        if isinstance(block, ast.If) and last_name(block.test) == "TYPE_CHECKING":
            return None
        loading = self.destinations.loading
        is_needed = old.module not in homes and all(loading.is_cycle(old.module, home) for home in homes)
        if not is_needed and loading.has_effects(old.module):
            is_needed = old.module not in loading.loaded_by(placing.loaded_by(self.source, self.values, statement))
        if not is_needed:
            return None
        name = next(name for name in _names_for(old) if name.startswith("_") and self._claim(name, old))
        return f"import {old} as {name}"

    def finish(self) -> list[Edit]:
        for statement in self.statements:
            if not self.source.is_protected(statement.lineno):
                self._statement(statement)
        return self.edits + self._late.edits()

    def _statement(self, statement: ast.Import | ast.ImportFrom) -> None:
        is_from = isinstance(statement, ast.ImportFrom)
        own = f"from {self.scopes.origin(statement)} import" if isinstance(statement, ast.ImportFrom) else "import"
        listing = listings.of_import(self.source, statement)
        groups: dict[str, list[listings.Item]] = {}
        for index, alias in enumerate(statement.names):
            clause = None
            try:
                if alias.name == "*" and isinstance(statement, ast.ImportFrom):
                    self._through_star(statement)
                clause = self._rewritten(alias) if not self._is_unused(alias) else ("", "")
            except Unsafe as cause:
                self.source.leave(alias, cause)  # type: ignore[arg-type]
            head, item = clause or (own, listing.items[index])
            is_empty_star = item == "*" and not clause and self.destinations.is_gone(self.target(alias))
            if head and not (is_empty_star and self._added[statement]):
                groups.setdefault(head, []).append((index, item))
        if groups == {own: list(enumerate(listing.items))} and not self._added[statement]:
            return
        text = self.source.text
        start, end = text.start(statement), text.end(statement)
        opening = text.text[start : listing.start]
        found = re.search(r"\bimport\b", opening)
        assert found
        is_whole = sum(map(len, groups.values())) == len(listing.items)
        codes = []
        for head, items in groups.items():
            if (head == "import") == is_from:
                codes += [f"{head} {item}" for _, item in items]
            else:
                lead = opening if head == own else head + opening[found.end() :]
                names, closing = listing.joined(items, not is_whole), text.text[listing.end : end]
                if lead.endswith("(") and len(items) == 1 and names == items[0][1]:
                    lead, closing = lead[:-1].rstrip() + " ", ""
                elif lead.endswith("("):  # names that are aligned with the bracket stay so
                    column = listing.start - text.line_start(listing.start)
                    names = re.sub(rf"(?<=[\r\n]) {{{column}}}", " " * (column + len(lead) - len(opening)), names)
                codes.append(lead + names + closing)
        if isinstance(statement, ast.ImportFrom) and own not in groups and (kept := self._lost_import(statement)):
            codes.insert(0, kept)
        codes += [each for each in self._added[statement] if each not in codes]
        # A linter's directive speaks of every name that the line imported.
        directive = re.compile(r"[ \t]*#\s*(?:noqa|type:|pyright:|pylint:|isort:)[^\r\n]*").match(text.text, end)
        separator = self.source.separator(statement)
        separator = directive[0] + separator if directive and separator != "; " else separator
        if codes:
            self.edits.append(Edit(start, end, separator.join(codes)))
        else:
            self.edits.append(self._removal(statement))

    def _is_dropped(self, statement: ast.Import | ast.ImportFrom) -> bool:
        return not self._added[statement] and all(map(self._is_unused, statement.names))

    def _removal(self, statement: ast.stmt) -> Edit:
        text = self.source.text
        start, end, after = text.start(statement), text.end(statement), text.after(statement)
        others = [other for other in self.scopes.block_of(statement) if other is not statement]
        is_alone = all(isinstance(other, (ast.Import, ast.ImportFrom)) and self._is_dropped(other) for other in others)
        is_last = is_alone and self.scopes.block_of(statement)[-1] is statement
        if text.begins_line(start) and not text.text[end:after].strip() and not is_last:
            return Edit(text.line_start(start), after, "")
        return Edit(start, end, "pass")
