"""Drafting patches for changed files of any kind.

A module of upstream's gets edits. All else is carried whole, by a `file` patch and a copy beside
the manifest. A manifest that is only printed has no place for copies: there a new module becomes an
`add`, and data is left out.
"""

from __future__ import annotations

import importlib.util
import itertools
import os
import posixpath
import re
from collections.abc import Collection

from patchkit import engine
from patchkit.adopt import drafts
from patchkit.adopt.drafts import (
    ChangedFile,
    ChangedModule,
    DraftedEntries,
    DraftedEntry,
    ManifestDraft,
    Omission,
    Omitted,
)
from patchkit.adopt.ids import file_id
from patchkit.hook.disk import read
from patchkit.patches.keys import BadKey
from patchkit.patches.patch import Patch
from patchkit.rewrites.file import File, places
from patchkit.surface.model import Surface
from patchkit.surface.module_names import is_module_file, module_name

FOLDER = "files"  # beside the manifest
_RELATIVE_IMPORT = re.compile(r"^\s*from \.", re.MULTILINE)


class Carrier:
    """Finds places beside a manifest for the files that it is to carry. Nothing is written."""

    def __init__(self, manifest: str) -> None:
        self._folder = os.path.dirname(manifest)
        self.unwritten: dict[str, bytes] = {}  # by `from`

    def entry(self, path: str, content: bytes) -> DraftedEntry:
        """Return a `file` patch that puts `content` at `package/path`.

        Its copy is `files/package/path`. If something else lies there, it goes to `files-2/`.
        """
        folders = itertools.chain([FOLDER], (f"{FOLDER}-{n}" for n in itertools.count(2)))
        choices = (f"{folder}/{path}" for folder in folders)
        place = next(place for place in choices if self._has_room(place, content))
        self.unwritten[place] = content
        return {"file": path, "from": place}

    def _has_room(self, place: str, content: bytes) -> bool:
        if place in self.unwritten:
            return self.unwritten[place] == content
        real = os.path.join(self._folder, place)
        if os.path.lexists(real):
            return os.path.isfile(real) and read(real) == content
        # A link could lead anywhere, even into the installed package.
        while place := posixpath.dirname(place):
            above = os.path.join(self._folder, place)
            if os.path.islink(above) or (os.path.exists(above) and not os.path.isdir(above)):
                return False
        return True


def draft(
    files: list[ChangedFile], surface: Surface, taken: Collection[str], manifest: str | None
) -> ManifestDraft:
    """Write patches for the files, for the manifest at a path or for one that is printed."""
    sorting = _Sorting(surface, can_carry=bool(manifest))
    for file in files:
        sorting.add(file)
    sorting.carry_packages_with_files(files)
    edited = drafts.draft(sorting.modules, surface, taken)
    if not manifest:
        omissions = [*sorting.omissions, *sorting.deletions(()), *edited.omissions]
        return ManifestDraft(edited.entries, edited.proved, omissions)

    unfit = {omission.path: omission for omission in edited.omissions if omission.is_loss}
    for file in files:
        if file.path in unfit:
            sorting.carry(file)
    carrier = Carrier(manifest)
    entries, refused = _file_entries(sorting.whole, surface, {*taken, *edited.entries}, carrier)
    carried = {str(entry["file"]): str(entry["from"]) for entry in entries.values()}
    omissions = [*sorting.omissions, *sorting.deletions(carried)]
    omissions += [omission for omission in edited.omissions if omission.path not in carried]
    omissions += [omission for omission in refused if omission.path not in unfit]
    notes = [f"{path}: carried whole: {unfit[path].reason}" for path in unfit if path in carried]
    copies = {place: carrier.unwritten[place] for place in carried.values()}
    return ManifestDraft(edited.entries | entries, edited.proved, omissions, copies, notes)


class _Sorting:
    """Sorts changed files by the kind of patch that each is to get."""

    def __init__(self, surface: Surface, can_carry: bool) -> None:
        self._surface = surface
        self._can_carry = can_carry
        self._deleted: list[str] = []
        self.modules: list[ChangedModule] = []
        self.whole: dict[str, bytes] = {}  # by path
        self.omissions: list[Omission] = []

    def add(self, file: ChangedFile) -> None:
        if file.content is None:
            self._deleted.append(file.path)
        elif self._can_carry and not self._is_upstreams_module(file):
            self.carry(file)
        else:
            try:
                self.modules.append(_as_module(file, file.content))
            except Omitted as omitted:
                if self._can_carry:
                    self.carry(file)
                else:
                    self.omissions.append(omitted.omission)

    def carry(self, file: ChangedFile) -> None:
        self.whole[file.path] = file.content or b""
        if file.renamed_from:
            self._deleted.append(file.renamed_from)

    def carry_packages_with_files(self, files: list[ChangedFile]) -> None:
        """A renamed package cannot be an alias once a carried file makes its folder real."""
        folders = {folder for path in self.whole for folder in places.above(path)}
        real = {f"{folder}/__init__.py" for folder in folders}
        renamed = {module.path for module in self.modules if module.renamed_to} & real
        self.modules = [module for module in self.modules if module.path not in renamed]
        for file in files:
            if file.path in renamed:
                self.carry(file)

    def deletions(self, carried: Collection[str]) -> list[Omission]:
        """Return the files that should be gone and stay. A module may give way to a package."""
        omissions = []
        for path in self._deleted:
            if not is_module_file(path):
                omissions.append(Omission(path, "no verb deletes a file; it stays in the package"))
            elif f"{path.removesuffix('.py')}/__init__.py" not in carried:
                omissions.append(Omission(path, "no verb deletes a module; it stays importable"))
        return omissions

    def _is_upstreams_module(self, file: ChangedFile) -> bool:
        origin = file.renamed_from or file.path
        module = self._surface.module(module_name(origin)) if is_module_file(origin) else None
        return module is not None and module.path == origin


def _as_module(file: ChangedFile, content: bytes) -> ChangedModule:
    """Raises `Omitted` if the file's change cannot be had by patches of code."""
    path, origin = file.path, file.renamed_from or file.path
    if not is_module_file(path) or not is_module_file(origin):
        raise Omitted(
            path, "it is no module, and a printed manifest carries no files; give -o FILE"
        )
    try:
        source = importlib.util.decode_source(content)
    except (SyntaxError, UnicodeError, LookupError) as error:
        raise Omitted(path, f"the changed file cannot be decoded: {error}") from None
    if path == origin:
        return ChangedModule(path, module_name(path), source)
    if module_name(path) == module_name(origin):
        raise Omitted(path, f"it takes the place of {origin}, and so must be carried; give -o FILE")
    changes_folder = posixpath.dirname(path) != posixpath.dirname(origin)
    if changes_folder and _RELATIVE_IMPORT.search(source):
        raise Omitted(path, f"its relative imports would still start from {origin}")
    return ChangedModule(path, module_name(origin), source, renamed_to=module_name(path))


def _file_entries(
    contents: dict[str, bytes], surface: Surface, ids: set[str], carrier: Carrier
) -> tuple[DraftedEntries, list[Omission]]:
    """Return a `file` patch for each file that the engine puts in place, and the other files."""
    patches, omissions = [], []
    for path, content in contents.items():
        try:
            patches.append(_file_patch(path, content))
        except BadKey as bad:
            omissions.append(Omission(path, bad.cause))
    entries = {}
    for patch, outcome in engine.run(patches, surface).outcomes.items():
        path = patch.target.file
        if outcome.fits:
            name = file_id(path, ids)
            ids.add(name)
            entries[name] = carrier.entry(path, patch.content)
        else:
            is_loss = outcome.state != "obsolete"
            omissions.append(Omission(path, outcome.message.rstrip("."), is_loss))
    return entries, omissions


def _file_patch(path: str, content: bytes) -> Patch:
    entry = File(file=path, from_=path)
    target = entry.check()
    if target.file != path:
        raise BadKey("file", "its name ends in a space", "rename it")
    return Patch("draft", path, target, entry, content=content)
