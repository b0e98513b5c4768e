"""A file's import statements: those that moved, those that new names need, and those that became unused."""

from __future__ import annotations

import ast
import itertools
import re
from collections import defaultdict

from patchkit.fixing import listings
from patchkit.fixing.scopes import bound_name
from patchkit.fixing.sources import Edit, Source, Unsafe
from patchkit.fixing.values import Values, literal
from patchkit.targets import Target


def spelled(target: Target) -> str:
    return ".".join([target.module, *target.path])


def _alias(name: str, local: str) -> str:
    return name if name == local else f"{name} as {local}"


class Imports:
    def __init__(self, source: Source, values: Values) -> None:
        self.source, self.scopes, self.values, self.destinations = source, source.scopes, values, values.destinations
        self.statements = [each for each in self.scopes.around if isinstance(each, (ast.Import, ast.ImportFrom))]
        self.edits: list[Edit] = []
        self._added: dict[ast.stmt, list[str]] = defaultdict(list)
        self._taken: dict[str, Target] = {}
        self._abandoned: dict[ast.alias, set[ast.Name]] = defaultdict(set)
        for statement in self.statements:
            names = [each.name for each in statement.names] if isinstance(statement, ast.Import) else []
            self.destinations.modules.update(each.module for name in names for each in Target(name).enclosing())

    def is_plain(self, alias: ast.alias) -> bool:
        return isinstance(self.scopes.parents[alias], ast.Import) and not alias.asname

    def target(self, alias: ast.alias) -> Target:
        statement = self.scopes.parents[alias]
        if not isinstance(statement, ast.ImportFrom):
            return Target(alias.name)
        origin = Target(self.scopes.origin(statement))
        return origin if alias.name == "*" else self.destinations.step(origin, alias.name)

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

    def reach(self, target: Target, root: ast.Name, alias: ast.alias) -> str:
        """An expression for a target, to stand where a chain from `root` did. Its import goes beside `alias`."""
        module, statement = Target(target.module), self.scopes.statement(alias)
        if not self.is_plain(alias) and module == self.destinations.best(self.target(alias)):
            return ".".join([root.id, *target.path])
        self._abandoned[alias].add(root)
        if self.is_plain(alias) and (module.package == root.id or self._claim(module.package, Target(module.package))):
            self._add(statement, f"import {module}", module, None)
            return spelled(target)
        for name in itertools.chain([module.name], (f"{module.name}_{n}" for n in itertools.count(2))):
            bindings = self.scopes.bindings(name, root)
            if len(bindings) == 1 and isinstance(other := bindings[0], ast.alias) and not self.is_plain(other):
                if self.target(other) == module and self._precedes(other, statement):
                    break
            if self._claim(name, module):
                self._add(statement, " ".join(self._clause(module, name)), module, name)
                break
        return ".".join([name, *target.path])

    def _precedes(self, other: ast.alias, statement: ast.stmt) -> bool:
        block = self.scopes.parents[self.scopes.statement(other)]
        return other.lineno <= statement.lineno and block in (self.scopes.tree, self.scopes.parents[statement])

    def _claim(self, name: str, target: Target) -> bool:
        return name not in self.scopes.identifiers and self._taken.setdefault(name, target) == target

    def _add(self, statement: ast.stmt, code: str, module: Target, local: str | None) -> None:
        others = [each for each in self.scopes.around[statement].bindings.get(module.package, ()) if not local]
        for other in others:
            if isinstance(other, ast.alias) and self.is_plain(other) and self._precedes(other, statement):
                if self.target(other) == module:
                    self._abandoned[other].add(ast.Name(""))  # a new use, which keeps it
                    return
        if code not in self._added[statement]:
            self._added[statement].append(code)

    def _clause(self, target: Target, local: str) -> tuple[str, str]:
        if len(target.path) > 1:
            raise Unsafe(f"`{local}` is now {target}, which cannot be imported by itself")
        is_top = not target.path and "." not in target.module
        return "import" if is_top else f"from {target.parent} import", _alias(target.name, local)

    def _is_exposed(self, alias: ast.alias) -> bool:
        """Whether something other than this file's code may read the name."""
        name, scope = bound_name(alias), self.scopes.around[alias]
        if isinstance(scope.node, ast.ClassDef) or any(name in each.declared for each in self.scopes.inside.values()):
            return True
        word = re.compile(rf"\b{name}\b")
        for node in self.scopes.around:
            if (text := literal(node)) and word.search(text) and not isinstance(self.scopes.parents[node], ast.Expr):
                if re.fullmatch(r"[\w.\[\], |=]+", text) and not re.search(r"\w \w", text):
                    return True
        if scope is not self.scopes.top:
            return False
        return self.source.is_package or alias.asname == alias.name or self.values.is_shared(self.source, name)

    def _is_unused(self, alias: ast.alias) -> bool:
        if alias not in self._abandoned:
            return False
        uses = {each for each in self.scopes.uses(bound_name(alias), alias) if self.serving(each) is alias}
        if uses != self._abandoned[alias]:
            return False
        target = self.target(alias)
        return self.is_plain(alias) or self.destinations.is_gone(target) or not self._is_exposed(alias)

    def _rewritten(self, alias: ast.alias) -> tuple[str, str] | None:
        old, local = self.target(alias), bound_name(alias)
        new = self.destinations.of(old)
        if new == old:
            return None
        if alias.name == "*":
            return f"from {new} import", "*"
        if self.is_plain(alias):
            uses = [each for each in self.scopes.uses(local, alias) if self.serving(each) is alias]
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
        origin = Target(self.scopes.origin(statement))
        for name in sorted(self.scopes.names):
            old = origin.child(name)
            if old in self.destinations.named and not all(
                self.scopes.bindings(name, x) for x in self.scopes.names[name]
            ):
                new = self.destinations.of(old)
                if new != self.destinations.best(origin).child(name):
                    self._add(statement, " ".join(self._clause(new, name)), new, name)

    def finish(self) -> list[Edit]:
        for statement in self.statements:
            if not self.source.is_protected(statement.lineno):
                self._statement(statement)
        return self.edits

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
        codes += [each for each in self._added[statement] if each not in codes]
        # A linter's directive speaks of every name that the line imported.
        directive = re.compile(r"[ \t]*#\s*(?:noqa|type:|pyright:|pylint:|isort:)[^\r\n]*").match(text.text, end)
        separator = self.source.separator(statement)
        separator = directive[0] + separator if directive and separator != "; " else separator
        if codes:
            self.edits.append(Edit(start, end, separator.join(codes)))
        else:
            self.edits.append(self._removal(statement))

    def _removal(self, statement: ast.stmt) -> Edit:
        text = self.source.text
        start, end, after = text.start(statement), text.end(statement), text.after(statement)
        holder = self.scopes.parents[statement]
        blocks = (getattr(holder, name, ()) for name in ("body", "orelse", "finalbody"))
        if text.begins_line(start) and not text.text[end:after].strip() and [statement] not in blocks:
            return Edit(text.line_start(start), after, "")
        return Edit(start, end, "pass")
