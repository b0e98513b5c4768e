"""Names that patched code would read and not find: those that a patch uses, and those that it takes away.

Only `lint` looks for them. Such a line may never run, so at import the patch is applied as written.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass

from packaging.version import Version

from patchkit import engine
from patchkit.engine.rendering import PatchedFile
from patchkit.errors import InputError, did_you_mean
from patchkit.lint.reads import Unbound, is_guard, unbound_reads
from patchkit.manifests.loading import Patch
from patchkit.rewrites.snippets import RUNTIME
from patchkit.surface.model import Presence, Surface
from patchkit.surface.module import Module
from patchkit.surface.module_names import import_origin, module_name
from patchkit.surface.targets import Target
from patchkit.surface.tree import PatchedTree, Tree
from patchkit.surface.truth import truth_at_import
from patchkit.surface.world import World
from patchkit.syntax.nodes import dotted

_WITH_CODE = ("edit", "add", "replace", "wrap", "signature")


@dataclass(frozen=True)
class Missing:
    patch: Patch
    cause: str
    remedy: str


class _TreeWithNewFiles(PatchedTree):
    def __init__(self, tree: Tree, files: dict[str, bytes]) -> None:
        super().__init__(tree, files)
        self._added: dict[str, set[str]] = {}
        for path in files:
            *folders, name = path.split("/")
            for depth, entry in enumerate([*(f"{folder}/" for folder in folders), name]):
                self._added.setdefault("/".join(folders[:depth]), set()).add(entry)

    def listing(self, folder: str) -> frozenset[str]:
        return super().listing(folder) | self._added.get(folder, set())


class _PatchedWorld(World):
    def __init__(self, world: World, files: list[PatchedFile]) -> None:
        self._world = world
        self._trees: dict[str, Tree] = {}
        for package in {Target(file.module).package for file in files}:
            contents = {file.path: file.content for file in files if Target(file.module).package == package}
            if tree := world.tree(package):
                self._trees[package] = _TreeWithNewFiles(tree, contents)

    def tree(self, package: str) -> Tree | None:
        return self._trees.get(package) or self._world.tree(package)

    def assumes(self, name: str) -> bool:
        return self._world.assumes(name)

    def version(self, name: str) -> Version | None:
        return self._world.version(name)


def missing_names(result: engine.Result) -> Iterator[Missing]:
    """Whatever upstream's own code lacks already is no patch's fault."""
    patched = Surface(_PatchedWorld(result.context.surface.world, result.files))
    for file in result.files:
        suspects = [patch for patch in file.patches if patch.verb in _WITH_CODE]
        after = patched.module(file.module)
        if suspects and after:
            comparison = _Comparison(result, patched, after, suspects)
            try:
                yield from comparison.unbound()
                yield from comparison.removed_members()
                yield from comparison.removed_exports()
            except RecursionError:
                continue  # the code is nested too deeply to be followed


class _Comparison:
    """One module before and after its patches."""

    def __init__(self, result: engine.Result, patched: Surface, after: Module, suspects: list[Patch]) -> None:
        self._upstream, self._patched = result.context.surface, patched
        self._before, self._after = self._upstream.module(after.name), after
        self._suspects = suspects
        moves = (patch for patch in result.rewrites if patch.verb == "moved")
        self._aliases = {name for patch in moves for name in (patch.target.name, patch.to.name)}

    def unbound(self) -> Iterator[Missing]:
        reads = [read for read in unbound_reads(self._after.syntax) if not self._may_be_supplied(read)]
        if reads and self._before:
            upstreams = set(map(_identity, unbound_reads(self._before.syntax)))
            reads = [read for read in reads if _identity(read) not in upstreams]
        for read in {(read.name, read.holder): read for read in reads}.values():
            place = Target(self._after.name, tuple(part for part in read.holder if not part.startswith(RUNTIME)))
            line = self._after.source.splitlines()[read.line - 1].decode(self._after.encoding, "replace")
            problem, remedy = self._diagnosis(read)
            cause = f"once patched, {place} reads `{read.name}`, {problem}:\n  | {line.strip()[:200]}"
            yield from (Missing(patch, cause, remedy) for patch in self._to_blame(read.name, read.holder))

    def _may_be_supplied(self, read: Unbound) -> bool:
        """By a star import, through `globals()`, or as a submodule. Its `__getattr__` serves only other modules."""
        module, name = self._after, read.name
        if name.startswith(RUNTIME):
            return True
        if read.cause == "local too early":
            return False
        reflection = module.reflection
        if name in reflection.bound or reflection.may_set(name) or reflection.copied or reflection.helpers:
            return True
        if module.is_package and self._patched.module(f"{module.name}.{name}"):
            return True
        if not module.scope.stars:
            return False
        is_in_stars = self._patched.name_in(module, name).presence is not Presence.ABSENT
        return is_in_stars or name in self._aliases

    def _diagnosis(self, read: Unbound) -> tuple[str, str]:
        if read.cause == "local too early":
            return "before the function assigns it", "assign it first, or give the new variable another name"
        if read.cause == "too early":
            return "before the module defines it", "define it earlier; what `add` supplies comes last in the module"
        if read.name in self._after.scope.for_typing:
            return "which is defined only in code that does not run, as under TYPE_CHECKING", "import it in the patch"
        hint = did_you_mean(read.name, self._after.scope.names)
        return f"which nothing defines{hint}", "correct the name, or define or import it in the patch"

    def _to_blame(self, name: str, holder: tuple[str, ...]) -> list[Patch]:
        """The patches nearest to the place that use the name or take it away; failing that, all of the module's."""
        word = re.compile(rf"(?<![\w.]){re.escape(name)}\b")
        users = [patch for patch in self._suspects if word.search(_new_code(patch))]
        removers = [patch for patch in self._suspects if patch.verb == "edit" and word.search(patch.entry.find)]
        removers = [patch for patch in removers if patch not in users]
        near = [patch for patch in users + removers if holder[: len(patch.target.path)] == patch.target.path]
        replaced = [patch for patch in self._suspects if patch.verb == "replace"]
        return near or users or removers or replaced or self._suspects

    def _is_gone(self, target: Target) -> bool:
        return target.name not in self._aliases and self._patched.find(target).presence is Presence.ABSENT

    def _edits(self) -> bool:
        return any(patch.verb in ("edit", "replace") for patch in self._suspects)

    def removed_members(self) -> Iterator[Missing]:
        """A method or an attribute that a class loses, and still reads from `self`."""
        classes = [node for node in self._after.syntax.body if isinstance(node, ast.ClassDef)]
        written = {word for patch in self._suspects if patch.verb == "edit" for word in _words(patch.entry.find)}
        for cls in classes if written else ():
            for node in _running(cls, "AttributeError"):
                if isinstance(node, ast.Attribute) and node.attr in written and dotted(node.value) in ("self", "cls"):
                    member = Target(self._after.name, (cls.name, node.attr))
                    if isinstance(node.ctx, ast.Load) and self._is_gone(member) and self._upstream.find(member).exists:
                        yield from self._still_used(member, "its class")

    def removed_exports(self) -> Iterator[Missing]:
        """A name that the module loses, and that another module of the package takes from it."""
        if not self._before or not self._edits():
            return
        names = self._before.scope.names
        # Names that a plain module only imports are left out, since to look for their users is to read every file.
        exported = [
            Target(self._after.name, (name,))
            for name in names.keys() - self._after.scope.names.keys()
            if self._before.is_package or names[name].bindings[0].kind not in ("module", "import")
        ]
        gone = {target.name: target for target in sorted(exported) if self._is_gone(target)}
        for name in gone.keys() & (self._after.listed[0] if self._after.listed else ()):
            yield from self._still_used(gone[name], "`__all__`")
        for user in self._modules_mentioning(set(gone)):
            for name in sorted(gone.keys() & _taken_from(self._after.name, user)):
                yield from self._still_used(gone[name], user.name)

    def _modules_mentioning(self, names: set[str]) -> Iterator[Module]:
        if not names:
            return
        try:
            sources = dict(self._before.tree.sources() if self._before else ())
        except (InputError, OSError):
            return  # as under --offline, where only the files that were read before are at hand
        words = [name.encode() for name in names]
        for path, source in sources.items():
            if any(word in source for word in words) and (module := self._patched.module(module_name(path))):
                yield module

    def _still_used(self, target: Target, user: str) -> Iterator[Missing]:
        cause = f"it removes {target}, which {user} still uses."
        removers = [
            patch for patch in self._suspects if patch.verb == "edit" and target.name in _words(patch.entry.find)
        ]
        defines = re.compile(
            rf"(?m)\b(def|class|import) .*\b{re.escape(target.name)}\b|\b{re.escape(target.name)} *[=:]"
        )
        for patch in [patch for patch in removers if defines.search(patch.entry.find)] or removers or self._suspects:
            yield Missing(patch, cause, "keep the name, or patch the code that uses it too")


def _identity(read: Unbound) -> tuple[object, ...]:
    return (read.name,) if read.cause == "undefined" else (read.name, read.holder)


def _words(code: str) -> set[str]:
    return set(re.findall(r"\w+", code))


def _new_code(patch: Patch) -> str:
    entry = patch.entry
    if patch.verb == "signature":
        return "\n".join([entry.old, entry.old_call_if, *entry.to_new.values(), *entry.to_old.values()])
    return str(entry.with_ if patch.verb == "edit" else entry.code)


def _running(root: ast.AST, *errors: str) -> Iterator[ast.AST]:
    """The nodes that can run, outside any `try` that expects one of the errors."""
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        skipped: list[ast.stmt] = []
        if isinstance(node, ast.If) and (value := truth_at_import(node.test)) is not None:
            skipped = node.orelse if value else node.body
        elif isinstance(node, ast.Try) and any(is_guard(handler, *errors, "Exception") for handler in node.handlers):
            skipped = node.body
        pending += (child for child in ast.iter_child_nodes(node) if child not in skipped)


def _taken_from(origin: str, user: Module) -> set[str]:
    """The names that a module imports from another, or reads as its attributes."""
    nodes = list(_running(user.syntax, "ImportError", "AttributeError"))
    taken, spellings = set(), {origin}
    for node in nodes:
        if isinstance(node, ast.ImportFrom):
            source = import_origin(node, user.package)
            taken |= {alias.name for alias in node.names if source == origin}
            spellings |= {alias.asname or alias.name for alias in node.names if f"{source}.{alias.name}" == origin}
        elif isinstance(node, ast.Import):
            spellings |= {alias.asname for alias in node.names if alias.name == origin and alias.asname}
    reads = (node for node in nodes if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load))
    return taken | {node.attr for node in reads if dotted(node.value) in spellings}
