"""`lint --accept`: recording the code that each patch fits in the lock file beside its manifest."""

from __future__ import annotations

import ast
import copy
import functools
import os
from collections import Counter
from collections.abc import Collection, Sequence

from patchkit import engine
from patchkit.engine import rendering
from patchkit.errors import InputError
from patchkit.hook.disk import read
from patchkit.lint import reparsing
from patchkit.lint.grid import Column, run_engine
from patchkit.manifests import discovery, lock
from patchkit.patches.fingerprints import fingerprint, spelled
from patchkit.patches.patch import Patch
from patchkit.rewrites.shared.changes import Broken, InPlace
from patchkit.rewrites.shared.context import Context, Site
from patchkit.surface.model import Surface
from patchkit.surface.module import Module
from patchkit.surface.tree import PatchedTree
from patchkit.surface.world import GivenWorld
from patchkit.user_files import write_all

# To try each of a target's patches alone costs their number times its size. Beyond this many, that
# is done only for those with placeholders. No other can match its own result.
_CROWD = 8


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
        self._on_target = Counter(patch.target for patch in result.rewrites)
        self._module = ""  # the one that the two caches are about, so that memory stays bounded
        self._spell = functools.cache(spelled)
        self._contexts: dict[bytes, Context] = {}

    def of(self, nodes: Sequence[ast.AST]) -> str:
        return fingerprint(nodes, self._spell)

    def if_merged(self, patch: Patch) -> set[str]:
        """Return those that the target would have if upstream took this patch alone, or all."""
        if not patch.entry.can_be_merged:
            return set()
        site = self._result.context.site(patch)
        if site.module.name != self._module:
            self._module, self._contexts = site.module.name, {}
            self._spell.cache_clear()
        is_crowded = self._on_target[patch.target] > _CROWD
        versions = (
            [self._alone(patch, site)] if not is_crowded or "$" in patch.entry.new_code else []
        )
        file = self._files.get(site.module.name)
        if file and len(file.patches) > 1:
            versions.append(self._nodes_in(file, patch, site))
        fingerprints = set()
        for patched in (self.of(nodes) for nodes in versions if nodes is not None):
            if patched == self.of(site.nodes):
                break  # its change lies beside the target, so the target cannot tell of a merge
            fingerprints.add(patched)
        return fingerprints

    def _alone(self, patch: Patch, site: Site) -> list[ast.stmt] | None:
        """Return the target with only this patch applied, if that can be had."""
        context, name = self._result.context, site.module.name
        if name in self._files and self._files[name].patches == [patch]:
            return self._nodes_in(self._files[name], patch, site)
        changes = self._result.rewrites[patch].changes
        own: rendering.Authored = [(patch, change) for change in changes if change.module == name]
        try:
            if all(isinstance(change, InPlace) for _, change in own):
                text = context.text(site.module)
                source = rendering.changed_source(site.module, text, own)
                if (nodes := reparsing.nodes_after(site, text, source)) is not None:
                    return nodes
            file = rendering.render(context, name, own, is_package=False)
        except (SyntaxError, UnicodeEncodeError):
            return None  # it compiles only with the others, so upstream cannot take it alone
        return self._nodes_in(file, patch, site)

    def _nodes_in(
        self, file: rendering.PatchedFile, patch: Patch, site: Site
    ) -> list[ast.stmt] | None:
        try:
            return self._context_with(site.module, file).site(patch).nodes
        except Broken:
            return None  # the edit renames or removes its own target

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
