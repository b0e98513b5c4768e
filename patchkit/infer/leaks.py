"""Names that a module had without defining or offering them, and that programs use nonetheless.

Most of what a module imports is for its own use, and nobody misses it. These are the exceptions:
what `import *` brought in, and what somebody is known to import from there.
"""

from __future__ import annotations

import keyword
import sys
from collections.abc import Iterable

from patchkit.infer.comparison import Comparison
from patchkit.infer.names import is_wanted
from patchkit.infer.outline import words
from patchkit.infer.outlined import OutlinedRelease
from patchkit.surface.lazy_names import listed_in
from patchkit.surface.targets import Target

_NEVER_MISSED = {*sys.stdlib_module_names, "typing_extensions"}


class Leaks:
    """Tells which such names each module may have lost. The outlines may name too many."""

    def __init__(self, comparison: Comparison, in_use: Iterable[Target]) -> None:
        self.old, self.new = comparison.old, comparison.new
        self._old_stars, self._new_stars = _Stars(self.old), _Stars(self.new)
        self._taken_from: dict[str, set[str]] = {}  # module -> the names imported from it
        for target in in_use:
            self._taken_from.setdefault(target.module, set()).add(target.name)
        for module in comparison.changed:
            for origin, name, _ in self.old.file(module).imports:
                self._taken_from.setdefault(origin, set()).add(name)

    def through_stars(self, module: str) -> set[str]:
        """Return what a module's star imports brought, and bring no more."""
        if b"import *" not in (self.old.source(module) or b""):
            return set()
        return self._old_stars.brought_into(module) - self._new_stars.brought_into(module)

    def dropped_imports(self, module: str) -> set[str]:
        """Return what a module no longer imports, though others took it from there."""
        before, after = self.old.file(module).imports, self.new.file(module).imports
        dropped = {imported.bound for imported in before} - {imported.bound for imported in after}
        return set(filter(_is_name, dropped & self._taken_from.get(module, set())))


class _Stars:
    """What the star imports of one release bring, through any number of modules."""

    def __init__(self, release: OutlinedRelease) -> None:
        self.release = release
        self._known: dict[str, set[str]] = {}

    def brought_into(self, module: str) -> set[str]:
        if module not in self._known:
            self._known[module] = set()  # the answer if the imports form a cycle
            origins = sorted(self.release.file(module).origins_of("*"))
            self._known[module] = set().union(*map(self._exported_by, origins))
        return self._known[module]

    def _exported_by(self, module: str) -> set[str]:
        if not self.release.paths.get(module, "").endswith(".py"):
            return set()  # another package's, or the stub of a compiled module
        if plainly_listed := listed_in(self.release.source(module) or b""):
            return set(filter(_is_name, plainly_listed))  # this spares outlining the file
        file = self.release.file(module)
        if listed := file.excerpts.get("__all__"):
            return set(filter(_is_name, words(listed.assigned)))
        names = {*file.own_names, *self.brought_into(module)}
        for origin, _, bound in file.imports:
            if origin.partition(".")[0] not in _NEVER_MISSED:
                names.add(bound)
        return {name for name in names if _is_name(name) and not name.startswith("_")}


def _is_name(word: str) -> bool:
    return word.isidentifier() and not keyword.iskeyword(word) and is_wanted(word)
