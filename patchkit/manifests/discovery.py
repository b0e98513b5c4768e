"""From files, folders, `builtin:` names and entry points to patches, each with its lock entry."""

from __future__ import annotations

import os
import re
import stat
from collections.abc import Iterable
from dataclasses import dataclass, field

from packaging.version import Version

from patchkit.errors import InputError, did_you_mean
from patchkit.hook.file_facts import FileFacts
from patchkit.hook.switched_on import GROUP, SUFFIXES, Source, entry_point_path
from patchkit.manifests import compat, document, lock
from patchkit.manifests.loading import load
from patchkit.patches.patch import Patch

BUILTIN = os.path.dirname(__file__)


@dataclass
class Manifests:
    files: dict[str, str] = field(default_factory=dict)  # with their owners
    patches: list[Patch] = field(default_factory=list)
    locks: dict[Patch, lock.LockEntry] = field(default_factory=dict)
    compat: dict[str, Version] = field(default_factory=dict)  # package -> the release whose names must work

    @property
    def packages(self) -> set[str]:
        return {package for patch in self.patches for package in patch.packages}.union(self.compat)


def given(references: Iterable[str], compat: Iterable[str] = ()) -> list[Source]:
    return [*(("argument", "", each) for each in references), *(("compat", "", each) for each in compat)]


def discover(sources: Iterable[Source], facts: FileFacts | None = None) -> Manifests:
    facts = facts or FileFacts()
    found = Manifests()
    sources = list(sources)
    for text in (text for origin, _, text in sources if origin == "compat"):
        package, since = compat.parse(text)
        found.compat[package] = min(since, found.compat.get(package, since))
    by_id: dict[str, Patch] = {}
    for owner, file in locate(sources, facts):
        found.files[file] = owner
        lock_file = os.path.abspath(lock.path_for(file))
        locked = facts.probe("read", lock_file)
        if locked is None and os.path.exists(lock_file):
            raise InputError("cannot read the lock file", "make it readable", lock_file)
        entries = lock.entries_for(file, locked)
        for patch in load(_read(file, facts), file, owner):
            twin = by_id.setdefault(patch.id, patch)
            if twin is patch:
                found.patches.append(patch)
                if entry := entries.get(patch.name):
                    # What another version of the patch made of the target says nothing about this one.
                    found.locks[patch] = entry if entry.patch == patch.digest else lock.LockEntry(known=entry.known)
            elif (twin.identity, twin.when) != (patch.identity, patch.when):
                cause = f"duplicate id `{patch.id}`, first used at {twin.file}:{twin.line}"
                raise InputError(cause, "rename one of the patches, or one of the files", patch.file, patch.line)
    _check_after(found.patches)
    return found


def locate(sources: Iterable[Source], facts: FileFacts) -> list[tuple[str, str]]:
    """(owner, file), each file once. A plugin's manifest that is also named directly keeps the plugin as its owner."""
    files: dict[str, tuple[str, str]] = {}
    for origin, owner, reference in sorted(sources, key=lambda source: source[0] != "entry-point"):
        if origin == "compat":
            continue
        if origin == "entry-point":
            reference = _entry_point_path(owner, reference, facts)
        for file in _expand(reference, facts):
            stem = re.sub(r"[^\w.+-]", "_", os.path.splitext(os.path.basename(file))[0])
            files.setdefault(os.path.realpath(file), (owner or stem, file))
    return list(files.values())


def builtins() -> dict[str, str]:
    return {
        name.removesuffix(".yaml"): os.path.join(BUILTIN, package, name)
        for package in sorted(os.listdir(BUILTIN))
        if os.path.isdir(os.path.join(BUILTIN, package))
        for name in sorted(os.listdir(os.path.join(BUILTIN, package)))
        if name.endswith(".yaml")
    }


def guess_packages(sources: Iterable[Source]) -> set[str]:
    """The packages that manifests seem to patch, for when one cannot be read and their import has to be stopped."""
    packages: set[str] = set()
    facts = FileFacts()
    for source in sources:
        try:
            for _, file in locate([source], facts):
                text = _read(file, facts).replace(b"\0", b"").decode("latin-1")
                packages.update(re.findall(r"\b(?:\w+[ \t]*:)[ \t]+[\"']?([A-Za-z_]\w*)(?:\.\w+)*:[A-Za-z_]", text))
                packages.update(re.findall(r"\b(?:moved|add|edit)[ \t]*:[ \t]+[\"']?([A-Za-z_]\w*)", text))
                packages.difference_update(re.findall(r"\bwith[ \t]*:[ \t]+[\"']?([A-Za-z_]\w*)(?:\.\w+)*:", text))
        except InputError:
            continue
    return packages


def _expand(reference: str, facts: FileFacts) -> list[str]:
    if reference.startswith("builtin:"):
        name, shipped = reference.removeprefix("builtin:"), builtins()
        if name not in shipped:
            cause = f"there is no shipped manifest `{name}`{did_you_mean(name, shipped)}"
            raise InputError(cause, f"choose one of {', '.join(shipped)}", reference)
        return [shipped[name]]
    if not os.path.isdir(reference):
        return [reference]
    files = _manifests_under(reference, facts, 8)
    if not files:
        raise InputError("this folder holds no manifest", "add a .yaml file that starts with `patchkit: 1`", reference)
    return files


def _manifests_under(folder: str, facts: FileFacts, depth: int) -> list[str]:
    if not os.access(folder, os.R_OK | os.X_OK):
        raise InputError("cannot read this folder of manifests: Permission denied", "make it readable", folder)
    files = []
    for name in facts.probe("listing", os.path.abspath(folder)):
        path = os.path.join(folder, name.rstrip("/"))
        if name.startswith(".") or name == "lost+found/":
            continue
        if name.endswith("/") and depth:
            files += _manifests_under(path, facts, depth - 1)
        elif name.lower().endswith(SUFFIXES):
            # Other YAML may lie beside manifests. One top-level key is enough, so that a typo hides nothing.
            head = _read(path, facts).replace(b"\0", b"")
            if re.search(rb"(?:^|[\r{,]\s*)[\xbb\xbf\xef\xfe\xff]*[\"']?(patchkit|patches)[\"']?\s*:", head, re.M):
                files.append(path)
    return files


def _read(file: str, facts: FileFacts) -> bytes:
    remedy = "correct the path; if it was enabled and is no longer wanted, run patchkit disable"
    try:
        details = os.stat(file)
        if not stat.S_ISREG(details.st_mode):
            raise InputError("this is not a regular file", "save the manifest to a file", file)
        if details.st_size > document.MAX_BYTES:
            raise InputError(f"the file is larger than {document.MAX_BYTES >> 20} MiB", "split it", file, 1)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read the manifest: {getattr(error, 'strerror', error)}", remedy, file) from None
    data: bytes | None = facts.probe("read", os.path.abspath(file))
    if data is None:
        raise InputError("cannot read the manifest: Permission denied", "make it readable", file)
    return data


def _entry_point_path(owner: str, value: str, facts: FileFacts) -> str:
    if path := entry_point_path(value, facts.probe):
        return path
    raise InputError(
        f"the entry point `{value}` of {owner}, in the group {GROUP}, leads to no manifest",
        f"point it at package:patches.yaml and ship that file in the wheel, or uninstall {owner}",
    )


def _check_after(patches: list[Patch]) -> None:
    """Another owner's patch may be absent, since its plugin need not be installed. One's own is a typo."""
    ids = {patch.id for patch in patches}
    for patch in patches:
        for other in patch.after:
            if other not in ids and other.startswith(patch.owner + "/"):
                cause = f"`after` names `{other}`, which does not exist{did_you_mean(other, ids)}"
                raise InputError(cause, "correct the id; another owner's patch is OWNER/id", patch.file, patch.line)
