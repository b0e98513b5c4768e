"""Names that patched code would read and not find: those that a patch uses, or takes away.

Only `lint` looks for them. Such a line may never run, so at import the patch is applied as written.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass

from patchkit import engine
from patchkit.errors import InputError, did_you_mean
from patchkit.lint.reads import UnboundRead, unbound_reads
from patchkit.lint.uses import ModuleUses
from patchkit.patches.patch import Patch
from patchkit.rewrites.shared.snippets import RUNTIME
from patchkit.surface.model import Presence, Surface
from patchkit.surface.module import Module
from patchkit.surface.module_names import module_name
from patchkit.surface.targets import Target
from patchkit.surface.tree import Tree

_MAX_QUOTED = 200  # characters of a line


@dataclass(frozen=True)
class MissingName:
    """A name that would be missing, and one of the patches that are to blame."""

    patch: Patch
    cause: str
    remedy: str


def missing_names(result: engine.Result) -> Iterator[MissingName]:
    """Yield what the patched files lack. What upstream's code lacks already is no patch's fault."""
    patched = result.upstream.with_files({file.path: file.content for file in result.files})
    for file in result.files:
        suspects = [patch for patch in file.patches if not patch.entry.is_alias]
        after = patched.module(file.module) if file.module else None
        if suspects and after:
            module = _BeforeAndAfter(result, patched, after, suspects)
            try:
                yield from module.unbound_names()
                yield from module.removed_members()
                yield from module.removed_exports()
            except RecursionError:
                continue  # the code is nested too deeply to be followed


class _BeforeAndAfter:
    """One module before and after its patches. The `suspects` are those that bring code."""

    def __init__(
        self, result: engine.Result, patched: Surface, after: Module, suspects: list[Patch]
    ) -> None:
        self._upstream = result.upstream
        self._patched = patched
        self._before = self._upstream.module(after.name)
        self._after = after
        self._suspects = suspects
        # Aliases are made at run time, where the static model does not see them.
        self._aliases: set[str] = set()
        for patch in result.rewrites:
            if new_name := patch.entry.new_name:
                self._aliases |= {patch.target.name, new_name.name}

    # Names that the patched code reads

    def unbound_names(self) -> Iterator[MissingName]:
        """Yield the names that the module reads and does not bind, once for each function."""
        reads = [read for read in unbound_reads(self._after.syntax) if not self._is_supplied(read)]
        if reads and self._before:
            known = set(map(_fault, unbound_reads(self._before.syntax)))
            reads = [read for read in reads if _fault(read) not in known]
        for read in {(read.name, read.holder): read for read in reads}.values():
            cause, remedy = self._explain(read)
            for patch in _to_blame_for_read(read, self._suspects):
                yield MissingName(patch, cause, remedy)

    def _is_supplied(self, read: UnboundRead) -> bool:
        """Whether a name may come from a star import, through `globals()`, or as a submodule.

        The module's `__getattr__` does not count, since it serves only other modules.
        """
        module, name = self._after, read.name
        if name.startswith(RUNTIME):
            return True
        if read.cause == "local too early":
            return False
        reflection = module.reflection
        if name in reflection.bound or reflection.may_set(name):
            return True
        if reflection.copied or reflection.helpers:
            return True
        if module.is_package and self._patched.module(f"{module.name}.{name}"):
            return True
        return bool(module.scope.stars) and not self._is_gone(Target(module.name, (name,)))

    def _explain(self, read: UnboundRead) -> tuple[str, str]:
        """Return the cause and the remedy."""
        module = self._after
        if read.cause == "local too early":
            problem = "before the function assigns it"
            remedy = "assign it first, or give the new variable another name"
        elif read.cause == "too early":
            problem = "before the module defines it"
            remedy = "define it earlier; what `add` supplies comes last in the module"
        elif read.name in module.scope.for_typing:
            problem = "which is defined only in code that does not run, as under TYPE_CHECKING"
            remedy = "import it in the patch"
        else:
            problem = f"which nothing defines{did_you_mean(read.name, module.scope.names)}"
            remedy = "correct the name, or define or import it in the patch"
        holder = tuple(name for name in read.holder if not name.startswith(RUNTIME))
        place = Target(module.name, holder)
        line = module.source.splitlines()[read.line - 1].decode(module.encoding, "replace")
        quoted = line.strip()[:_MAX_QUOTED]
        return f"once patched, {place} reads `{read.name}`, {problem}:\n  | {quoted}", remedy

    # Names that the patches remove

    def removed_members(self) -> Iterator[MissingName]:
        """Yield the methods and attributes that a class loses, and still reads from `self`."""
        edited = {word for patch in self._suspects for word in _words(patch.entry.old_code)}
        if not edited:
            return
        uses = ModuleUses(self._after)
        for cls in self._after.syntax.body:
            if isinstance(cls, ast.ClassDef):
                for name in sorted(uses.read_from_self(cls, edited)):
                    member = Target(self._after.name, (cls.name, name))
                    if self._is_gone(member) and self._upstream.find(member).exists:
                        yield from self._still_used(member, "its class")

    def removed_exports(self) -> Iterator[MissingName]:
        """Yield the names that the module loses, and that `__all__` or another module still has."""
        if not self._before or not any(patch.entry.overwrites_code for patch in self._suspects):
            return
        module = Target(self._after.name)
        unbound = _own_names(self._before) - self._after.scope.names.keys()
        gone = {name for name in unbound if self._is_gone(module.child(name))}
        if not gone:
            return
        if self._after.listed:
            for name in sorted(gone & self._after.listed.names):
                yield from self._still_used(module.child(name), "`__all__`")
        for user in self._modules_mentioning(gone, self._before.tree):
            for name in sorted(ModuleUses(user).taken_from(module.module, gone)):
                yield from self._still_used(module.child(name), user.name)

    def _is_gone(self, target: Target) -> bool:
        if target.name in self._aliases:
            return False
        return self._patched.find(target).presence is Presence.ABSENT

    def _modules_mentioning(self, names: set[str], tree: Tree) -> Iterator[Module]:
        try:
            sources = dict(tree.sources())
        except (InputError, OSError):
            return  # as under --offline, where only the files that were read before are at hand
        words = [name.encode() for name in names]
        for path, source in sources.items():
            if any(word in source for word in words):
                if module := self._patched.module(module_name(path)):
                    yield module

    def _still_used(self, target: Target, user: str) -> Iterator[MissingName]:
        cause = f"it removes {target}, which {user} still uses."
        for patch in _to_blame_for_removal(target.name, self._suspects):
            yield MissingName(patch, cause, "keep the name, or patch the code that uses it too")


def _fault(read: UnboundRead) -> tuple[str, tuple[str, ...] | None]:
    """Return what makes two reads the same fault. An undefined name is one, wherever it is read."""
    return read.name, None if read.cause == "undefined" else read.holder


def _own_names(module: Module) -> set[str]:
    """Return a module's names, without those that a plain module only imports.

    Patches often drop an import, and to look for a name's users is to read every file.
    """
    return {
        name
        for name, last in module.scope.names.items()
        if module.is_package or last.bindings[0].kind not in ("module", "import")
    }


def _to_blame_for_read(read: UnboundRead, suspects: list[Patch]) -> list[Patch]:
    """Return the patches that use a name or take it away, best those around the read; else all."""
    word = re.compile(rf"(?<![\w.]){re.escape(read.name)}\b")
    users, removers, replacers = [], [], []
    for patch in suspects:
        if word.search(patch.entry.new_code):
            users.append(patch)
        elif word.search(patch.entry.old_code):
            removers.append(patch)
        elif patch.entry.overwrites_code and not patch.entry.old_code:
            replacers.append(patch)
    around = [
        patch
        for patch in users + removers
        if read.holder[: len(patch.target.path)] == patch.target.path
    ]
    return around or users or removers or replacers or suspects


def _to_blame_for_removal(name: str, suspects: list[Patch]) -> list[Patch]:
    """Return the patches that edit a name's definition; else those that mention it; else all."""
    word = re.escape(name)
    definition = re.compile(rf"\b(def|class|import) .*\b{word}\b|\b{word} *[=:]")
    mentioning = [patch for patch in suspects if name in _words(patch.entry.old_code)]
    defining = [patch for patch in mentioning if definition.search(patch.entry.old_code)]
    return defining or mentioning or suspects


def _words(code: str) -> set[str]:
    return set(re.findall(r"\w+", code))
