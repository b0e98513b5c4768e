"""The files that differ between two releases, indexed: what is defined where, and how each name's users changed."""

from __future__ import annotations

import functools
import re
from collections import Counter
from dataclasses import dataclass

from patchkit.infer import outline
from patchkit.infer.outline import Piece
from patchkit.surface.model import Surface
from patchkit.surface.targets import Target
from patchkit.surface.tree import Tree
from patchkit.surface.world import Given

INCIDENTAL = {"logger", "log", "_logger", "_log", "LOGGER", "_"}
_MOST_PARSED = 80  # modules of one release


def is_dunder(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


def may_only_raise(piece: Piece) -> bool:
    return piece.kind == "def" and len(piece.text) < 2000 and "raise " in piece.text


@dataclass(eq=False)
class File:
    module: str
    is_package: bool
    code: str

    @functools.cached_property
    def pieces(self) -> dict[str, Piece]:
        return outline.pieces(self.code)

    @functools.cached_property
    def imports(self) -> list[tuple[str, str, str]]:
        return list(outline.imports(self.code, self.module if self.is_package else self.module.rpartition(".")[0]))

    @functools.cached_property
    def plain(self) -> set[str]:
        """The functions and classes that are always defined, and that nothing binds again."""
        defined = set(re.findall(r"\n(?:class|def|async def) (\w+)", self.code))
        others = set(re.findall(r"\n[ \t]*(?![ \t])(\w+) = ", self.code)) | {bound for _, _, bound in self.imports}
        return defined.difference(others, outline.words(" ".join(re.findall(r"del(?<!\wdel) [^\n]*", self.code))))

    @property
    def own(self) -> list[str]:
        """The names that it defines, and that somebody may want."""
        return [name for name in self.pieces if name not in INCIDENTAL and not is_dunder(name)]


class Release:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.surface = Surface(Given(tree), skimmed={tree.package})
        self.paths: dict[str, str] = {}  # by module
        for path in tree.files():
            parts = path.rpartition(".")[0].removesuffix("/__init__").split("/")
            if all(map(str.isidentifier, parts)):
                self.paths.setdefault(".".join(parts), path)
        self.file = functools.cache(self._file)

    def forget_syntax(self) -> None:
        """Bound the memory. No definition that `surface` gave may be held across this call."""
        if self.surface.parsed_count > _MOST_PARSED:
            self.surface.forget()

    def _file(self, module: str) -> File:
        path = self.paths.get(module)
        code = outline.code_of(self.tree.read(path)) if path else ""
        return File(module, "/__init__." in (path or ""), code)

    def piece(self, target: Target) -> Piece | None:
        piece = self.file(target.module).pieces.get(target.path[0]) if target.path else None
        for name in target.path[1:]:
            piece = piece and piece.members.get(name)
        return piece

    def _is_plain(self, target: Target) -> bool:
        """Whether the outline alone shows that a function, class or method is defined there, which saves parsing."""
        piece, file = self.piece(target), self.file(target.module)
        if piece is None or piece.kind == "value" or (len(target.path) == 1 and may_only_raise(piece)):
            return False
        return target.path[0] in file.plain and self.paths[target.module].endswith(".py")

    def has(self, target: Target) -> bool:
        """As more than a stub that raises."""
        if self._is_plain(target):
            return True
        found = self.surface.find(target)
        return found.exists and not (found.definition and found.definition.only_raises)

    def lacks(self, target: Target) -> bool:
        """A base class that cannot be read is no reason to believe that a member lives on."""
        if self._is_plain(target):
            return False
        if self.surface.find(target).is_unseen:
            return len(target.path) > 1 and self.lacks(target.parent)
        return not self.has(target)

    def is_imported(self, target: Target) -> bool:
        """On some path, though another may assign a fallback."""
        model = self.surface.module(target.module)
        bindings = [*model.scope.history.get(target.name, ()), model.scope.for_typing.get(target.name)] if model else []
        return any(each and each.kind in ("import", "module") for each in bindings)

    def home(self, target: Target) -> Target:
        """Where a name is defined."""
        if self._is_plain(target):
            return target
        definition = self.surface.find(target).definition
        return definition.target if definition else target


class Comparison:
    def __init__(self, old: Tree, new: Tree) -> None:
        self.old, self.new = old.derived(Release), new.derived(Release)
        self.counterpart = functools.cache(self._counterpart)
        self.replacements = functools.cache(self._replacements)
        self._substitutions = functools.cache(self._substitutions_in)

    @functools.cached_property
    def changed(self) -> list[str]:
        """The modules that differ, or that only one release has."""
        old, new = self.old, self.new

        def known_equal(module: str) -> bool:
            if module not in old.paths or module not in new.paths:
                return False
            digest = old.tree.digest(old.paths[module])
            return digest is not None and digest == new.tree.digest(new.paths[module])

        def content(release: Release, module: str) -> bytes | None:
            return release.tree.read(release.paths[module]) if module in release.paths else None

        modules = [each for each in sorted({*old.paths, *new.paths}) if not known_equal(each)]
        for release in (old, new):
            release.tree.prefetch([release.paths[each] for each in modules if each in release.paths])
        return [each for each in modules if content(old, each) != content(new, each)]

    def _only_in(self, one: Release, other: Release) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for module in self.changed:
            for name, piece in one.file(module).pieces.items():
                twin = other.file(module).pieces.get(name)
                if twin is None or (twin.kind == "value" and piece.kind != "value"):
                    found.setdefault(name, []).append(module)
        return found

    @functools.cached_property
    def arrived(self) -> dict[str, list[str]]:
        """Name -> the modules that define it now and did not."""
        return self._only_in(self.new, self.old)

    @functools.cached_property
    def left(self) -> dict[str, list[str]]:
        """Name -> the modules that defined it and do not."""
        return self._only_in(self.old, self.new)

    def _counterpart(self, module: str) -> str | None:
        """The module itself or, if it is gone, the new one that holds most of its text."""
        if module in self.new.paths:
            return module
        file, last = self.old.file(module), module.rpartition(".")[2]
        shares: dict[str, float] = {}
        for name in file.own:
            for other in self.arrived.get(name, ()):
                if other not in self.old.paths:
                    alike = outline.similarity(file.pieces[name], self.new.file(other).pieces[name])
                    shares[other] = shares.get(other, 0) + alike * len(file.pieces[name].text)
        total = sum(len(file.pieces[name].text) for name in file.own)
        ranked = sorted(((share / total + 0.15 * m.endswith(f".{last}"), m) for m, share in shares.items()))[::-1]
        clear = ranked and ranked[0][0] >= 0.4 and (len(ranked) == 1 or ranked[0][0] - ranked[1][0] > 0.1)
        return ranked[0][1] if clear else None

    @functools.cached_property
    def _users(self) -> dict[str, list[str]]:
        """Word -> the modules that lost a line with it."""
        found: dict[str, list[str]] = {}
        for module in self.changed:
            if other := module in self.old.paths and self.counterpart(module):
                lost = set(self.old.file(module).code.split("\n")).difference(self.new.file(other).code.split("\n"))
                for word in set(outline.words(" ".join(lost))):
                    found.setdefault(word, []).append(module)
        return found

    @functools.cached_property
    def _importers(self) -> dict[str, list[tuple[str, str]]]:
        """Name -> the changed modules that imported it, and from where."""
        found: dict[str, list[tuple[str, str]]] = {}
        for module in self.changed:
            for origin, name, _ in self.old.file(module).imports:
                found.setdefault(name, []).append((module, origin))
        return found

    def importers(self, target: Target) -> list[str]:
        """The changed modules that imported a definition, under any spelling."""
        found = self._importers.get(target.name, ())
        return sorted({module for module, origin in found if self._leads_to(origin, target)})

    def _leads_to(self, origin: str, target: Target) -> bool:
        if origin == target.module or target.name in self.old.file(origin).pieces:
            return origin == target.module
        return self.old.home(Target(origin, target.path)) == target

    def redirections(self, target: Target) -> Counter[Target]:
        """The definitions that a name's importers, and its own module, now import under that name."""
        found: Counter[Target] = Counter()
        for module in (*self.importers(target), target.module):
            other = self.counterpart(module)
            origins = {m for m, name, _ in self.new.file(other).imports if name == target.name} if other else set()
            if module != target.module or other != module:
                origins -= {m for m, name, _ in self.old.file(module).imports if name == target.name}
            for origin in sorted(origins):
                spelled = Target(origin, target.path)
                found[spelled if self.new.piece(spelled) else self.new.home(spelled)] += 1
        return found

    def _substitutions_in(self, module: str) -> dict[str, dict[str, int]]:
        return outline.substitutions(self.old.file(module).code, self.new.file(self.counterpart(module) or "").code)

    def _replacements(self, word: str, replacement: str) -> dict[str, int]:
        """Module -> in how many places it now has one word where it had the other."""
        users = (m for m in self._users.get(word, ()) if replacement in self.new.file(self.counterpart(m) or "").code)
        return {m: count for m in users if (count := self._substitutions(m).get(word, {}).get(replacement))}

    def replacing_words(self, word: str, modules: list[str]) -> list[str]:
        """What stands in a word's place in some modules."""
        users = set(self._users.get(word, ())).intersection(modules)
        return sorted({each for module in users for each in self._substitutions(module).get(word, ())})

    def switched(self, word: str, replacement: str) -> int:
        """How many modules lost a line with one word and took up the other."""
        return sum(
            replacement in self.new.file(self.counterpart(module) or "").code
            and replacement not in self.old.file(module).code
            for module in self._users.get(word, ())
        )
