"""`lint --accept`: recording the code that each patch fits in the lock file beside its manifest."""

from __future__ import annotations

import ast
import copy
import os
from collections.abc import Collection, Sequence

from patchkit import engine
from patchkit.engine import rendering
from patchkit.errors import InputError
from patchkit.hook.disk import read
from patchkit.lint.grid import Column, run_engine
from patchkit.manifests import discovery, lock
from patchkit.patches.fingerprints import fingerprint
from patchkit.patches.patch import Patch
from patchkit.rewrites.shared.changes import Broken
from patchkit.rewrites.shared.context import Context
from patchkit.surface.model import Surface
from patchkit.surface.module import Module
from patchkit.surface.tree import PatchedTree
from patchkit.surface.world import GivenWorld
from patchkit.user_files import write_all


def accept(manifests: discovery.Manifests, columns: list[Column]) -> list[str]:
    """Add the releases to `manifests.locks` and to the lock files. Return those that changed."""
    for column in columns:
        record(manifests.locks, run_engine(manifests, column.world))
    rendered = lock_files(manifests)
    changed = {path: data for path, data in rendered.items() if read(path) != data}
    try:
        write_all(changed)
    except OSError as error:
        remedy = "check the permissions of the file and its folder"
        raise InputError(f"cannot write: {error.strerror}", remedy, error.filename) from None
    return list(changed)


def relocked(
    manifest: str, patches: list[Patch], result: engine.Result, written: Collection[str]
) -> dict[str, bytes]:
    """Return the lock file beside a manifest with these patches, by its path, if it has to change.

    Only those named in `written` are recorded from the result, so that no drift is accepted which
    the user has not seen.
    """
    path, name = lock.path_for(manifest), os.path.basename(manifest)
    content = lock.parse(read(path), path)
    old = content.manifests.get(name, {})
    entries = {patch: copy.deepcopy(old[patch.name]) for patch in patches if patch.name in old}
    recorded = [patch for patch in result.rewrites if patch.name in written]
    for patch in entries.keys() & recorded:
        entries[patch] = entries[patch].for_digest(patch.digest)
    record(entries, result, recorded)
    content.manifests[name] = {patch.name: entry for patch, entry in entries.items()}
    return {} if content.manifests[name] == old else {path: lock.render(content)}


def record(
    entries: dict[Patch, lock.LockEntry],
    result: engine.Result,
    patches: Collection[Patch] | None = None,
) -> None:
    """Note the fingerprints of one release, for `patches` or else for each patch that fits it."""
    fingerprints = _Fingerprints(result)
    chosen = result.rewrites if patches is None else patches
    for patch in sorted(chosen, key=lambda patch: patch.target.module):
        entry = entries.setdefault(patch, lock.LockEntry())
        entry.patch = patch.digest
        version = result.context.surface.world.version(patch.target.package)
        releases = {version.public} if version else set()
        known = fingerprints.of(result.rewrites[patch].rests_on)
        entry.known[known] = sorted(releases.union(entry.known.get(known, ())))
        for merged in fingerprints.if_merged(patch) - {known}:
            entry.patched[merged] = sorted(releases.union(entry.patched.get(merged, ())))


class _Fingerprints:
    """Those of one run's targets. What the patches of a module share is worked out once."""

    def __init__(self, result: engine.Result) -> None:
        self._result = result
        self._files = {file.module: file for file in result.files}
        self._moves = [patch for patch in result.rewrites if patch.entry.new_name]
        self._module = ""  # the one that the two tables are about, so that memory stays bounded
        self._by_nodes: dict[tuple[ast.AST, ...], str] = {}
        self._contexts: dict[bytes, Context] = {}

    def of(self, nodes: Sequence[ast.AST]) -> str:
        key = tuple(nodes)
        if key not in self._by_nodes:
            self._by_nodes[key] = fingerprint(nodes)
        return self._by_nodes[key]

    def if_merged(self, patch: Patch) -> set[str]:
        """Return those that the target would have if upstream took this patch alone, or all."""
        if not patch.entry.can_be_merged:
            return set()
        site = self._result.context.site(patch)
        if site.module.name != self._module:
            self._module, self._by_nodes, self._contexts = site.module.name, {}, {}
        fingerprints = set()
        for file in self._merged_files(patch, site.module.name):
            try:
                patched = self.of(self._context_with(site.module, file).site(patch).nodes)
            except Broken:
                continue  # the edit renames or removes its own target
            if patched == self.of(site.nodes):
                break  # its change lies beside the target, so the target cannot tell of a merge
            fingerprints.add(patched)
        return fingerprints

    def _merged_files(self, patch: Patch, module: str) -> list[rendering.PatchedFile]:
        """Return a module with this patch alone, and then with all of them."""
        with_all = [self._files[module]] if module in self._files else []
        if with_all and with_all[0].patches == [patch]:
            return with_all
        changes = self._result.rewrites[patch].changes
        own: rendering.Authored = [(patch, change) for change in changes if change.module == module]
        shared = [file for file in with_all if len(file.patches) > 1]
        try:
            return [rendering.render(self._result.context, module, own, is_package=False), *shared]
        except (SyntaxError, UnicodeEncodeError):
            return shared  # it compiles only with the others, so upstream cannot take it alone

    def _context_with(self, module: Module, file: rendering.PatchedFile) -> Context:
        if file.content not in self._contexts:
            tree = PatchedTree(module.tree, {file.path: file.content})
            self._contexts[file.content] = Context(Surface(GivenWorld(tree)), self._moves)
        return self._contexts[file.content]


def lock_files(manifests: discovery.Manifests) -> dict[str, bytes]:
    """Return each lock file's new content. The entries of other manifests in its folder stay."""
    locks: dict[str, lock.Lock] = {}
    spellings: dict[str, str] = {}  # two manifests may reach one lock file by different paths
    for file in manifests.files:
        if os.path.abspath(file).startswith(discovery.BUILTIN + os.sep):
            continue
        path = os.path.normpath(lock.path_for(file))
        path = spellings.setdefault(os.path.realpath(path), path)
        if path not in locks:
            locks[path] = lock.parse(read(path), path)
        locks[path].manifests[os.path.basename(file)] = {
            patch.name: entry for patch, entry in manifests.locks.items() if patch.file == file
        }
    return {path: lock.render(content) for path, content in locks.items()}
