"""One release, as outlines of its files. The static model is asked only what they cannot tell."""

from __future__ import annotations

import functools
import re
from collections import Counter
from dataclasses import dataclass

from patchkit.infer import names, outline
from patchkit.infer.outline import Excerpt, OutlinedImport
from patchkit.surface.model import Surface
from patchkit.surface.module_names import module_name, package_of
from patchkit.surface.targets import Target
from patchkit.surface.tree import Tree
from patchkit.surface.world import GivenWorld

_MOST_PARSED_MODULES = 110
_MOST_KEPT_MODULES = 40
_TOP_LEVEL_DEFINITION = re.compile(r"\n(?:class|def|async def) (\w+)")
_ASSIGNMENT = re.compile(r"\n[ \t]*(?![ \t])(\w+) = ")
_DELETION = re.compile(r"del(?<!\wdel) [^\n]*")  # a literal start makes the search quick


@dataclass(eq=False)
class OutlinedFile:
    """The outline of a module. That of a module which the release lacks is empty."""

    module: str
    is_package: bool
    code: str  # from `outline.code_of`

    @functools.cached_property
    def excerpts(self) -> dict[str, Excerpt]:
        return outline.excerpts(self.code)

    @functools.cached_property
    def imports(self) -> list[OutlinedImport]:
        return list(outline.imports(self.code, package_of(self.module, self.is_package)))

    def origins_of(self, name: str) -> set[str]:
        """Return the modules from which it imports a name."""
        return {imported.origin for imported in self.imports if imported.name == name}

    def imported_as(self, bound: str) -> list[Target]:
        """Return what its imports bind to a name, in order."""
        matching = (imported for imported in self.imports if imported.bound == bound)
        return [Target(imported.origin, (imported.name,)) for imported in matching]

    @functools.cached_property
    def surely_defined(self) -> set[str]:
        """The functions and classes that are always defined, and that nothing binds again."""
        return set(_TOP_LEVEL_DEFINITION.findall(self.code)).difference(
            _ASSIGNMENT.findall(self.code),
            (imported.bound for imported in self.imports),
            outline.words(" ".join(_DELETION.findall(self.code))),
        )

    @property
    def own_names(self) -> list[str]:
        """The names that it defines, and that somebody may want."""
        return list(filter(names.is_wanted, self.excerpts))

    @property
    def defines_code(self) -> bool:
        return any(self.excerpts[name].kind != "value" for name in self.own_names)

    @property
    def passes_names_on(self) -> bool:
        """Whether it may import names for the sake of others, and not only for its own use."""
        offers_names = "__all__" in self.excerpts or "__getattr__" in self.excerpts
        return self.is_package or offers_names or not self.defines_code


class OutlinedRelease:
    """What one release of a package defines, and where."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.surface = Surface(GivenWorld(tree), skimmed={tree.package})
        self.paths: dict[str, str] = {}  # by module
        for path in tree.files():
            stem = path.rpartition(".")[0]  # of a source file, or else of a stub
            if all(map(str.isidentifier, stem.split("/"))):
                self.paths.setdefault(module_name(stem), path)
        self.file = functools.cache(self._file)
        self._times_held: Counter[str] = Counter()  # by module, when memory was to be freed

    def _file(self, module: str) -> OutlinedFile:
        code = outline.code_of(self.source(module) or b"") if module in self.paths else ""
        return OutlinedFile(module, self.is_package(module), code)

    def source(self, module: str) -> bytes | None:
        return self.tree.read(self.paths[module]) if module in self.paths else None

    def is_package(self, module: str) -> bool:
        return "/__init__." in self.paths.get(module, "")

    def forget_syntax(self) -> None:
        """Bound the memory. No definition that `surface` gave may be held across this call."""
        parsed = self.surface.parsed
        if len(parsed) > _MOST_PARSED_MODULES:
            # The modules of common base classes are the largest, and are wanted again at once.
            self._times_held.update(parsed)
            parsed.sort(key=self._times_held.__getitem__, reverse=True)
            self.surface.forget(keep=parsed[:_MOST_KEPT_MODULES])

    def excerpt(self, target: Target) -> Excerpt | None:
        """Return the definition that is written at this very place. No import is followed."""
        if not target.path:
            return None
        excerpt = self.file(target.module).excerpts.get(target.path[0])
        for name in target.path[1:]:
            excerpt = excerpt and excerpt.members.get(name)
        return excerpt

    def has(self, target: Target) -> bool:
        """Whether a name surely exists, as more than a stub that raises."""
        if self._outline_proves(target):
            return True
        answer = self.surface.find(target)
        return answer.exists and not (answer.definition and answer.definition.only_raises)

    def lacks(self, target: Target) -> bool:
        """Whether a name is gone. One that code may compute is neither had nor lacked.

        A base class that cannot be read is no reason to believe that a member lives on.
        """
        if self._outline_proves(target):
            return False
        if self.surface.find(target).is_unseen:
            return len(target.path) > 1 and self.lacks(target.parent)
        return not self.has(target)

    def home(self, target: Target) -> Target:
        """Return where a name is defined, through imports, aliases and inheritance."""
        if self._outline_proves(target):
            return target
        definition = self.surface.find(target).definition
        return definition.target if definition else target

    def _outline_proves(self, target: Target) -> bool:
        """Whether a function, class or method is plainly defined there, which saves parsing."""
        excerpt = self.excerpt(target)
        if excerpt is None or excerpt.kind == "value":
            return False
        if len(target.path) == 1 and excerpt.may_only_raise:
            return False
        is_stub_file = not self.paths[target.module].endswith(".py")
        return target.path[0] in self.file(target.module).surely_defined and not is_stub_file

    def is_imported(self, target: Target) -> bool:
        """Whether some import binds a name, though another branch may assign a fallback."""
        module = self.surface.module(target.module)
        if module is None:
            return False
        scope = module.scope
        bindings = [*scope.history.get(target.name, ()), scope.for_typing.get(target.name)]
        return any(binding and binding.kind in ("import", "module") for binding in bindings)

    def members(self, cls: Target) -> dict[str, Excerpt]:
        """Return a class's members, with those that it inherits from within the package."""
        definition = self.surface.find(cls).definition
        if definition is None or definition.kind != "class":
            return {}
        members: dict[str, Excerpt] = {}
        for ancestor in filter(None, self.surface.lineage(definition)):
            if excerpt := self.excerpt(ancestor.target):
                members = excerpt.members | members
        return members
