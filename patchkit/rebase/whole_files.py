"""`file`: what it carries is merged with upstream's changes to the file that it replaces."""

from __future__ import annotations

import dataclasses
import os
import posixpath

from patchkit.merging import MergedText, merge_lines, merge_python
from patchkit.patches.patch import Patch
from patchkit.rebase.conflict_files import (
    ThreeVersions,
    Unresolved,
    all_in_conflict,
    decoded,
    each_difference_in_conflict,
)
from patchkit.rebase.fates import BY_HAND, Fate
from patchkit.rebase.merges import MergeSetting
from patchkit.rebase.replacements import is_same_code
from patchkit.surface.module_names import is_module_file, module_name
from patchkit.surface.tree import recorded_digest


def fate_of(patch: Patch, setting: MergeSetting) -> Fate:
    """The releases of `setting` must be upstream's own, without any carried file."""
    releases, package, path = setting.releases, patch.target.package, patch.target.file
    old, new = releases.trees(package)
    release = releases.new.label(package)
    replaced = path if old.has(path) else None
    if is_module_file(path) and (module := releases.old.surface.module(module_name(path))):
        replaced = module.path if module.is_editable else replaced  # `a/__init__.py` for `a.py`

    if replaced:
        counterpart = replaced if _is_unchanged(replaced, setting) else releases.file_now(replaced)
        destination = path if counterpart in (replaced, None) else counterpart
    elif folder := releases.folder_now(posixpath.dirname(path)):
        destination = f"{folder}/{posixpath.basename(path)}"
        counterpart = destination if new.has(destination) else None
    else:
        cause = f"{release} has no folder {posixpath.dirname(path)}, and no other took its place."
        return Fate("kept", f"{cause} The file still goes there.")
    assert destination

    fate = Fate("kept")
    if destination != path:
        fate = Fate("rewritten", f"it goes to {destination} now.", keys={"file": destination})
    if counterpart == replaced and (not replaced or _is_unchanged(replaced, setting)):
        return fate
    base = old.read(replaced) if replaced else None
    theirs = new.read(counterpart) if counterpart else None
    if theirs == base:
        return fate
    if theirs == patch.content or (is_module_file(path) and _has_our_code(theirs, patch.content)):
        return setting.needless(package)
    try:
        return _merged(patch, fate, destination, base, theirs, setting)
    except SyntaxError as error:
        return Fate("conflict", f"upstream's {path} cannot be read: {error.msg}.", BY_HAND)


def _is_unchanged(path: str, setting: MergeSetting) -> bool:
    """A wheel's RECORD spares fetching the file."""
    digests = [
        (tree.digest(path) or recorded_digest(tree.read(path))) if tree.has(path) else None
        for tree in setting.releases.trees(path.partition("/")[0])
    ]
    return digests[0] == digests[1]


def _has_our_code(theirs: bytes | None, ours: bytes | str) -> bool:
    try:
        return theirs is not None and is_same_code(theirs, ours)
    except SyntaxError:
        return False


def _merged(
    patch: Patch,
    unmerged: Fate,
    path: str,
    base: bytes | None,
    theirs: bytes | None,
    setting: MergeSetting,
) -> Fate:
    is_python = is_module_file(path)
    texts = [decoded(content or b"", is_python) for content in (base, patch.content, theirs)]
    versions = ThreeVersions(path, texts[0], texts[1], texts[2], is_python)
    merged = _merge(patch, versions, is_deleted=theirs is None, setting=setting)
    try:
        resolution = setting.files.resolved(versions, merged)
    except Unresolved as unresolved:
        return unresolved.fate(merged.conflicts)

    text = resolution.text
    if text.strip() == versions.theirs.strip() or (is_python and _has_our_code(theirs, text)):
        return setting.needless(patch.target.package, resolution)
    if text == versions.ours:
        return unmerged
    fate = dataclasses.replace(unmerged, state="rewritten", content=versions.encode(text))
    if resolution.is_mended:
        return fate.noting("it carries the mended file.")
    return fate.noting("upstream's changes to the file are merged into its copy.")


def _merge(
    patch: Patch, versions: ThreeVersions, is_deleted: bool, setting: MergeSetting
) -> MergedText:
    labels = setting.labels(patch.target.package, os.path.basename(patch.file))
    if "\0" in versions.ours + versions.theirs:
        sides = [f"(binary: the file that {patch.id} carries)", "(binary: upstream's file)"]
        shown = dataclasses.replace(versions, ours=sides[0], theirs="" if is_deleted else sides[1])
        reason = "both changed a binary file; put the content that you want in this file's place"
        if is_deleted:
            reason = "upstream deleted a binary file; put yours in this file's place, or empty it"
        return all_in_conflict(shown, labels, reason)
    if is_deleted:
        return all_in_conflict(
            versions, labels, "upstream deleted the file that the patch replaces"
        )
    if not versions.base.strip():
        return each_difference_in_conflict(
            versions, labels, "upstream added a file of the same name"
        )
    merge = merge_python if versions.is_python else merge_lines
    return merge(versions.base, versions.ours, versions.theirs, labels)
