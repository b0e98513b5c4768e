"""Indexes of the files that differ between two releases.

They tell which definitions left and arrived, and what each name's users have in its place now.
"""

from __future__ import annotations

import functools
from collections import Counter

from patchkit.infer import changed_lines, names, outline
from patchkit.infer.likeness import has_clear_lead, similarity
from patchkit.infer.outline import Excerpt
from patchkit.infer.outlined import OutlinedFile, OutlinedRelease
from patchkit.infer.substitutions import Substitutions
from patchkit.surface.targets import Target
from patchkit.surface.tree import Tree

# A new module continues a lost one if it holds this share of its text, clearly more than any other.
_COUNTERPART_SHARE = 0.4
_COUNTERPART_LEAD = 0.1
_BONUS_FOR_SAME_FILE_NAME = 0.15


class Comparison:
    """Two releases, and what differs between them. A file is outlined only if it may matter."""

    def __init__(self, old: Tree, new: Tree) -> None:
        self.old, self.new = old.derived(OutlinedRelease), new.derived(OutlinedRelease)
        self.arrived_in = functools.cache(self._arrived_in)
        self.left_from = functools.cache(self._left_from)
        self.arrivals_ending_in = functools.cache(self._arrivals_ending_in)
        self.counterpart = functools.cache(self._counterpart)
        self.replacements = functools.cache(self._replacements)
        self._substitutions = functools.cache(self._substitutions_in)
        self._lost_words = functools.cache(self._lost_words_in)

    @functools.cached_property
    def lines(self) -> changed_lines.ChangedLines:
        return changed_lines.between(self.old, self.new)

    @property
    def changed(self) -> list[str]:
        """The modules that differ, or that only one release has."""
        return self.lines.modules

    def forget(self) -> None:
        """Free what takes most memory. What is asked for again is worked out again."""
        for remembered in (self._substitutions, self._lost_words, self.old.file, self.new.file):
            remembered.cache_clear()
        self.old.surface.forget()
        self.new.surface.forget()

    # Definitions that came and went

    def _arrived_in(self, name: str) -> list[str]:
        """Return the modules that define a name now, and did not."""
        return [module for module in self.lines.defining[name] if self.has_arrived(name, module)]

    def _left_from(self, name: str) -> list[str]:
        """Return the modules that defined a name, and no longer do."""
        return [module for module in self.lines.defining[name] if self.has_left(name, module)]

    def has_arrived(self, name: str, module: str) -> bool:
        return _is_defined_only_in(self.new, self.old, module, name)

    def has_left(self, name: str, module: str) -> bool:
        return _is_defined_only_in(self.old, self.new, module, name)

    def _arrivals_ending_in(self, ending: str) -> list[Target]:
        fitting = sorted(name for name in self._redefined_names if name.endswith(ending))
        return [place for name in fitting for place in self.arrivals(name)]

    def arrivals(self, name: str) -> list[Target]:
        """Return the places that define a name now, and did not."""
        return [Target(module, (name,)) for module in self.arrived_in(name)]

    def departures(self, name: str) -> list[Excerpt]:
        """Return the old definitions of a name that are no longer in their modules."""
        return [self.old.file(module).excerpts[name] for module in self.left_from(name)]

    def new_names_akin_to(self, name: str) -> set[str]:
        """Return the names that arrived, that left nowhere, and that are akin to this one."""
        shared_parts: Counter[str] = Counter()
        for part in names.parts(name):
            shared_parts.update(self._redefined_names_by_part.get(part, ()))
        half = len(names.parts(name)) / 2
        related = (other for other, shared in shared_parts.items() if shared >= half)
        akin = (other for other in related if names.akin(name, other))
        return {other for other in akin if self.arrived_in(other) and not self.left_from(other)}

    def respellings(self, name: str) -> set[str]:
        """Return the names on changed lines that differ from this one only in their plurals."""
        words = names.without_plurals(name)
        index = self._redefined_names_by_part
        holders = ([*index.get(word, ()), *index.get(f"{word}s", ())] for word in words)
        rarest = min(holders, key=len, default=())
        return {other for other in rarest if names.without_plurals(other) == words}

    @functools.cached_property
    def _redefined_names(self) -> list[str]:
        return self.lines.defining.words()

    @functools.cached_property
    def _redefined_names_by_part(self) -> dict[str, list[str]]:
        by_part: dict[str, list[str]] = {}
        for name in self._redefined_names:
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
            for heir in self.arrived_in(excerpt.name):
                if heir not in self.old.paths:
                    alike = similarity(excerpt, self.new.file(heir).excerpts[excerpt.name])
                    held[heir] = held.get(heir, 0) + alike * len(excerpt.text)
        total = sum(len(excerpt.text) for excerpt in lost)
        return {heir: characters / total for heir, characters in held.items()}

    def file_now(self, module: str) -> OutlinedFile:
        """Return an old module's counterpart. It is empty if there is none."""
        return self.new.file(self.counterpart(module) or "")

    # What a name's importers did

    def importers(self, target: Target) -> list[str]:
        """Return the changed modules that imported a definition, from wherever."""

        def imported_it(module: str) -> bool:
            origins = self.old.file(module).origins_of(target.name)
            return any(self._leads_to(origin, target) for origin in origins)

        return list(filter(imported_it, self.lines.importing[target.name]))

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

    def modules_that_lost(self, word: str, replacement: str) -> list[str]:
        """Return the old modules that lost a line with one word, and gained one with another."""
        gainers = set(self.lines.mentioning[replacement])
        return [
            module
            for module in self.lines.mentioning[word]
            if module in self.old.paths and self.counterpart(module) in gainers
            if word in self._lost_words(module) and replacement in self.file_now(module).code
        ]

    def _lost_words_in(self, module: str) -> set[str]:
        if not self.counterpart(module):
            return set()
        old_lines = set(self.old.file(module).code.split("\n"))
        lost_lines = old_lines.difference(self.file_now(module).code.split("\n"))
        return set(outline.words(" ".join(lost_lines)))

    def _substitutions_in(self, module: str) -> Substitutions:
        return Substitutions(self.old.file(module).code, self.file_now(module).code)

    def _replacements(self, word: str, replacement: str) -> Counter[str]:
        """Count, for each old module, the places that have one word where they had the other."""
        places: Counter[str] = Counter()
        for module in self.modules_that_lost(word, replacement):
            if count := self._substitutions(module).of(word)[replacement]:
                places[module] = count
        return places

    def replacing_words(self, word: str, modules: list[str]) -> list[str]:
        """Return the words that stand in a word's place in any of some old modules."""
        replacing: set[str] = set()
        for module in set(self.lines.mentioning[word]).intersection(modules):
            if word in self._lost_words(module):
                replacing.update(self._substitutions(module).of(word))
        return sorted(replacing)

    def switched(self, word: str, replacement: str) -> int:
        """Count the modules that lost a line with one word, and took up the other anywhere."""
        modules = self.modules_that_lost(word, replacement)
        return sum(replacement not in self.old.file(module).code for module in modules)


def _is_defined_only_in(
    release: OutlinedRelease, other: OutlinedRelease, module: str, name: str
) -> bool:
    excerpt = release.file(module).excerpts.get(name)
    if excerpt is None:
        return False
    twin = other.file(module).excerpts.get(name)
    # A value in the place of a function or a class is an alias of it.
    return twin is None or (twin.kind == "value" and excerpt.kind != "value")
