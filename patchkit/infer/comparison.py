"""Indexes of the files that differ between two releases.

They tell which definitions left and arrived, and what each name's users have in its place now.
"""

from __future__ import annotations

import functools
from collections import Counter

from patchkit.infer import names, outline
from patchkit.infer.likeness import has_clear_lead, similarity
from patchkit.infer.outline import Excerpt
from patchkit.infer.outlined import OutlinedFile, OutlinedRelease
from patchkit.surface.targets import Target
from patchkit.surface.tree import Tree

# A new module continues a lost one if it holds this share of its text, clearly more than any other.
_COUNTERPART_SHARE = 0.4
_COUNTERPART_LEAD = 0.1
_BONUS_FOR_SAME_FILE_NAME = 0.15


class Comparison:
    """Two releases, and what differs between them. Each index is built when first asked."""

    def __init__(self, old: Tree, new: Tree) -> None:
        self.old, self.new = old.derived(OutlinedRelease), new.derived(OutlinedRelease)
        self.counterpart = functools.cache(self._counterpart)
        self.replacements = functools.cache(self._replacements)
        self._substitutions = functools.cache(self._substitutions_in)

    def build_indexes(self) -> None:
        """Do now the reading that most questions need."""
        _ = self.arrived, self.left, self._imports_by_name, self._modules_that_lost

    @functools.cached_property
    def changed(self) -> list[str]:
        """The modules that differ, or that only one release has."""
        modules = sorted({*self.old.paths, *self.new.paths})
        suspects = [module for module in modules if not self._has_equal_digests(module)]
        for release in (self.old, self.new):
            paths = [release.paths[module] for module in suspects if module in release.paths]
            release.tree.prefetch(paths)
        return [module for module in suspects if self.old.source(module) != self.new.source(module)]

    def _has_equal_digests(self, module: str) -> bool:
        """Whether the releases' own listings show that a file is the same, which saves reading."""
        old, new = self.old, self.new
        if module not in old.paths or module not in new.paths:
            return False
        digest = old.tree.digest(old.paths[module])
        return digest is not None and digest == new.tree.digest(new.paths[module])

    # Definitions that came and went

    @functools.cached_property
    def arrived(self) -> dict[str, list[str]]:
        """Name -> the modules that define it now, and did not."""
        return self._defined_only_in(self.new, self.old)

    @functools.cached_property
    def left(self) -> dict[str, list[str]]:
        """Name -> the modules that defined it, and no longer do."""
        return self._defined_only_in(self.old, self.new)

    def _defined_only_in(
        self, release: OutlinedRelease, other: OutlinedRelease
    ) -> dict[str, list[str]]:
        modules: dict[str, list[str]] = {}
        for module in self.changed:
            for name, excerpt in release.file(module).excerpts.items():
                twin = other.file(module).excerpts.get(name)
                # A value in the place of a function or a class is an alias of it.
                if twin is None or (twin.kind == "value" and excerpt.kind != "value"):
                    modules.setdefault(name, []).append(module)
        return modules

    def arrivals(self, name: str) -> list[Target]:
        """Return the places that define a name now, and did not."""
        return [Target(module, (name,)) for module in self.arrived.get(name, ())]

    def departures(self, name: str) -> list[Excerpt]:
        """Return the old definitions of a name that are no longer in their modules."""
        return [self.old.file(module).excerpts[name] for module in self.left.get(name, ())]

    def new_names_akin_to(self, name: str) -> set[str]:
        """Return the names that arrived, that left nowhere, and that are akin to this one."""
        related: set[str] = set()
        for part in names.parts(name):
            related.update(self._new_names_by_part.get(part, ()))
        return {other for other in related if names.akin(name, other)}

    @functools.cached_property
    def _new_names_by_part(self) -> dict[str, list[str]]:
        by_part: dict[str, list[str]] = {}
        for name in self.arrived.keys() - self.left.keys():
            for part in names.parts(name):
                by_part.setdefault(part, []).append(name)
        return by_part

    # Modules that moved

    def _counterpart(self, module: str) -> str | None:
        """Return the module itself or, if it is gone, the new one that holds most of its text."""
        if module in self.new.paths:
            return module
        file_name = "." + module.rpartition(".")[2]
        ranked = []
        for heir, share in self._shares_of_text(module).items():
            bonus = _BONUS_FOR_SAME_FILE_NAME if heir.endswith(file_name) else 0
            ranked.append((share + bonus, heir))
        ranked.sort(reverse=True)
        if not has_clear_lead([score for score, _ in ranked], _COUNTERPART_LEAD):
            return None
        score, heir = ranked[0]
        return heir if score >= _COUNTERPART_SHARE else None

    def _shares_of_text(self, module: str) -> dict[str, float]:
        """Return, for each new module, the share of a lost module's text that it holds."""
        file = self.old.file(module)
        lost = [file.excerpts[name] for name in file.own_names]
        held: dict[str, float] = {}
        for excerpt in lost:
            for heir in self.arrived.get(excerpt.name, ()):
                if heir not in self.old.paths:
                    alike = similarity(excerpt, self.new.file(heir).excerpts[excerpt.name])
                    held[heir] = held.get(heir, 0) + alike * len(excerpt.text)
        total = sum(len(excerpt.text) for excerpt in lost)
        return {heir: characters / total for heir, characters in held.items()}

    def file_now(self, module: str) -> OutlinedFile:
        """Return an old module's counterpart. It is empty if there is none."""
        return self.new.file(self.counterpart(module) or "")

    # What a name's importers did

    @functools.cached_property
    def _imports_by_name(self) -> dict[str, list[tuple[str, str]]]:
        """Name -> each changed module that imported it, and from where."""
        imports: dict[str, list[tuple[str, str]]] = {}
        for module in self.changed:
            for origin, name, _ in self.old.file(module).imports:
                imports.setdefault(name, []).append((module, origin))
        return imports

    def importers(self, target: Target) -> list[str]:
        """Return the changed modules that imported a definition, from wherever."""
        imports = self._imports_by_name.get(target.name, ())
        return sorted({module for module, origin in imports if self._leads_to(origin, target)})

    def _leads_to(self, origin: str, target: Target) -> bool:
        if origin == target.module:
            return True
        if target.name in self.old.file(origin).excerpts:
            return False  # another definition of that name
        return self.old.home(Target(origin, target.path)) == target

    def redirections(self, target: Target) -> Counter[Target]:
        """Count the definitions that a name's importers, and its own module, import for it now."""
        counts: Counter[Target] = Counter()
        for module in (*self.importers(target), target.module):
            origins = self.file_now(module).origins_of(target.name)
            is_own_module_in_place = module == target.module and module in self.new.paths
            if not is_own_module_in_place:
                origins -= self.old.file(module).origins_of(target.name)
            for origin in sorted(origins):
                spelled = Target(origin, target.path)
                counts[spelled if self.new.excerpt(spelled) else self.new.home(spelled)] += 1
        return counts

    # What a name's users wrote in its place

    @functools.cached_property
    def _modules_that_lost(self) -> dict[str, list[str]]:
        """Word -> the modules that lost a line with it."""
        modules: dict[str, list[str]] = {}
        for module in self.changed:
            if module in self.old.paths and self.counterpart(module):
                old_lines = set(self.old.file(module).code.split("\n"))
                lost_lines = old_lines.difference(self.file_now(module).code.split("\n"))
                for word in set(outline.words(" ".join(lost_lines))):
                    modules.setdefault(word, []).append(module)
        return modules

    def _substitutions_in(self, module: str) -> dict[str, Counter[str]]:
        return outline.substitutions(self.old.file(module).code, self.file_now(module).code)

    def _replacements(self, word: str, replacement: str) -> Counter[str]:
        """Count, for each old module, the places that have one word where they had the other."""
        places: Counter[str] = Counter()
        for module in self._modules_that_lost.get(word, ()):
            if replacement in self.file_now(module).code:
                if count := self._substitutions(module).get(word, Counter())[replacement]:
                    places[module] = count
        return places

    def replacing_words(self, word: str, modules: list[str]) -> list[str]:
        """Return the words that stand in a word's place in any of some old modules."""
        replacing: set[str] = set()
        for module in set(self._modules_that_lost.get(word, ())).intersection(modules):
            replacing.update(self._substitutions(module).get(word, ()))
        return sorted(replacing)

    def switched(self, word: str, replacement: str) -> int:
        """Count the modules that lost a line with one word, and took up the other anywhere."""
        return sum(
            replacement in self.file_now(module).code
            and replacement not in self.old.file(module).code
            for module in self._modules_that_lost.get(word, ())
        )
