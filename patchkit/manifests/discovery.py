"""From files, folders, `builtin:` names and entry points to patches, each with its lock entry."""

from __future__ import annotations

import os
import re
import stat
from collections.abc import Iterable
from dataclasses import dataclass, field

from packaging.version import Version

from patchkit.errors import ErrorLog, InputError, did_you_mean
from patchkit.hook.file_facts import FileFacts
from patchkit.hook.switched_on import GROUP, SUFFIXES, ManifestSource, entry_point_path
from patchkit.manifests import compat, document, loading, lock, named_ids
from patchkit.manifests.carried import CarriedFiles
from patchkit.manifests.lock import LockEntry
from patchkit.patches.patch import Patch
from patchkit.rewrites.registry import VERBS

BUILTIN = os.path.dirname(__file__)
_MAX_FOLDER_DEPTH = 8
# A key that only a manifest has at its top level, perhaps after a byte order mark or in JSON.
_TOP_LEVEL_KEY = re.compile(
    rb"(?:^|[\r{,]\s*)[\xbb\xbf\xef\xfe\xff]*[\"']?(patchkit|patches)[\"']?\s*:", re.MULTILINE
)


@dataclass
class Manifests:
    """All that some sources hold."""

    files: dict[str, str] = field(default_factory=dict)  # each file, and its owner
    patches: list[Patch] = field(default_factory=list)
    locks: dict[Patch, LockEntry] = field(default_factory=dict)
    # Each package under --compat, and the release whose names must work.
    compat: dict[str, Version] = field(default_factory=dict)

    @property
    def packages(self) -> set[str]:
        """The packages that may be changed."""
        return set(self.compat).union(*(patch.packages for patch in self.patches))


def given(references: Iterable[str], compat: Iterable[str] = ()) -> list[ManifestSource]:
    """The sources for a command's arguments, and for the values of its --compat."""
    sources = [ManifestSource("argument", "", reference) for reference in references]
    return sources + [ManifestSource("compat", "", release) for release in compat]


def discover(sources: Iterable[ManifestSource], facts: FileFacts | None = None) -> Manifests:
    """Find and load the manifests. `facts` records what was read.

    Raises InputError with all that is wrong in any of them.
    """
    facts = facts or FileFacts()
    sources = list(sources)
    log = ErrorLog()
    manifests = Manifests(compat=_oldest_releases(sources), files=_files(sources, facts, log))
    by_id: dict[str, Patch | None] = {}  # None for a patch that has errors
    unread_owners = set()
    for file, owner in manifests.files.items():
        try:
            by_name = loading.read(_read(file, facts), file, owner, CarriedFiles(facts), log)
        except InputError as error:
            log.add(error)
            unread_owners.add(owner)
            continue
        for name, patch in by_name.items():
            if (first := by_id.setdefault(f"{owner}/{name}", patch)) and patch:
                with log.catching():
                    _require_same(first, patch)
        patches = [patch for patch in by_name.values() if patch and by_id[patch.id] is patch]
        manifests.patches += patches
        with log.catching():
            manifests.locks |= _locks_of(patches, _lock_entries(file, facts))
    judged = [patch for patch in manifests.patches if patch.owner not in unread_owners]
    named_ids.check_ids(judged, by_id.keys(), log)
    named_ids.check_cycles(manifests.patches, log)
    log.raise_any(manifests.files)
    return manifests


def _locks_of(patches: list[Patch], entries: dict[str, LockEntry]) -> dict[Patch, LockEntry]:
    locked = [patch for patch in patches if patch.name in entries]
    return {patch: entries[patch.name].for_digest(patch.digest) for patch in locked}


def _oldest_releases(sources: list[ManifestSource]) -> dict[str, Version]:
    oldest: dict[str, Version] = {}
    for source in sources:
        if source.origin == "compat":
            package, release = compat.parse(source.reference)
            oldest[package] = min(release, oldest.get(package, release))
    return oldest


def _lock_entries(manifest: str, facts: FileFacts) -> dict[str, LockEntry]:
    path = os.path.abspath(lock.path_for(manifest))
    data = facts.probe("read", path)
    if data is None and os.path.exists(path):
        raise InputError("cannot read the lock file", "make it readable", path)
    return lock.entries_for(manifest, data)


def _require_same(first: Patch, second: Patch) -> None:
    """Two copies of a manifest may both be found, but one id must mean one patch."""
    same_conditions = first.when == second.when and first.entry.needs == second.entry.needs
    if first.identity != second.identity or not same_conditions:
        cause = f"duplicate id `{second.id}`, first used at {first.file}:{first.line}"
        remedy = "rename one of the patches, or one of the files"
        raise InputError(cause, remedy, second.file, second.line)


def builtins() -> dict[str, str]:
    """The shipped manifests: each one's name after `builtin:`, and its file."""
    shipped = {}
    for package in sorted(os.listdir(BUILTIN)):
        folder = os.path.join(BUILTIN, package)
        if os.path.isdir(folder):
            for name in sorted(os.listdir(folder)):
                if name.endswith(".yaml"):
                    shipped[name.removesuffix(".yaml")] = os.path.join(folder, name)
    return shipped


def guess_packages(sources: Iterable[ManifestSource]) -> set[str]:
    """The packages that manifests seem to patch, going by their text alone.

    When a manifest cannot be loaded, these are the packages whose import must be stopped.
    """
    value = r"[ \t]*:[ \t]+[\"']?([A-Za-z_]\w*)"  # after a key, up to the end of a package's name
    name_in_module = rf"{value}(?:\.\w+)*:"
    module_verbs = "|".join(name for name, verb in VERBS.items() if verb.entry.takes_modules)
    packages: set[str] = set()
    facts = FileFacts()
    for source in sources:
        try:
            for file in _files([source], facts, ErrorLog()):
                text = _ascii_part(_read(file, facts)).decode("latin-1")
                packages.update(re.findall(rf"\b\w+{name_in_module}[A-Za-z_]", text))
                packages.update(re.findall(rf"\b(?:{module_verbs}){value}", text))
                packages.difference_update(re.findall(rf"\bwith{name_in_module}", text))
        except InputError:
            continue
    return packages


def _ascii_part(data: bytes) -> bytes:
    """Without its zero bytes, UTF-16 or UTF-32 can be searched like ASCII."""
    return data.replace(b"\0", b"")


def _files(sources: list[ManifestSource], facts: FileFacts, log: ErrorLog) -> dict[str, str]:
    """Each manifest once, and its owner: its plugin, or else its own name without the suffix."""
    owners: dict[str, str] = {}
    real_paths: set[str] = set()
    # A plugin's manifest that is also named directly keeps the plugin as its owner.
    for source in sorted(sources, key=lambda source: source.origin != "entry-point"):
        files: list[str] = []
        with log.catching():
            files = _files_of(source, facts)
        for file in files:
            real_path = os.path.realpath(file)
            if real_path not in real_paths:
                real_paths.add(real_path)
                stem = os.path.splitext(os.path.basename(file))[0]
                owners[file] = source.owner or re.sub(r"[^\w.+-]", "_", stem)
    return owners


def _files_of(source: ManifestSource, facts: FileFacts) -> list[str]:
    if source.origin == "compat":
        return []
    reference = source.reference
    if source.origin == "entry-point":
        reference = _entry_point_path(source, facts)
    if reference.startswith("builtin:"):
        return [_shipped_file(reference)]
    if not os.path.isdir(reference):
        return [reference]
    files = _manifests_under(reference, facts, _MAX_FOLDER_DEPTH)
    if not files:
        remedy = "add a .yaml file that starts with `patchkit: 1`"
        raise InputError("this folder holds no manifest", remedy, reference)
    return files


def _entry_point_path(source: ManifestSource, facts: FileFacts) -> str:
    if path := entry_point_path(source.reference, facts.probe):
        return path
    raise InputError(
        f"the entry point `{source.reference}` of {source.owner}, in the group {GROUP}, "
        "leads to no manifest",
        "point it at package:patches.yaml and ship that file in the wheel, "
        f"or uninstall {source.owner}",
    )


def _shipped_file(reference: str) -> str:
    name = reference.removeprefix("builtin:")
    shipped = builtins()
    if name not in shipped:
        cause = f"there is no shipped manifest `{name}`{did_you_mean(name, shipped)}"
        raise InputError(cause, f"choose one of {', '.join(shipped)}", reference)
    return shipped[name]


def _manifests_under(folder: str, facts: FileFacts, depth: int) -> list[str]:
    if not os.access(folder, os.R_OK | os.X_OK):
        cause = "cannot read this folder of manifests: Permission denied"
        raise InputError(cause, "make it readable", folder)
    files = []
    for name in facts.probe("listing", os.path.abspath(folder)):
        if name.startswith(".") or name == "lost+found/":
            continue
        path = os.path.join(folder, name.rstrip("/"))
        if name.endswith("/") and depth:
            files += _manifests_under(path, facts, depth - 1)
        elif name.lower().endswith(SUFFIXES):
            # Other YAML may lie beside manifests. One key is enough, so that a typo hides nothing.
            if _TOP_LEVEL_KEY.search(_ascii_part(_read(path, facts))):
                files.append(path)
    return files


def _read(file: str, facts: FileFacts) -> bytes:
    try:
        details = os.stat(file)
    except (OSError, ValueError) as error:
        cause = f"cannot read the manifest: {getattr(error, 'strerror', error)}"
        remedy = "correct the path; if it was enabled and is no longer wanted, run patchkit disable"
        raise InputError(cause, remedy, file) from None
    if not stat.S_ISREG(details.st_mode):
        raise InputError("this is not a regular file", "save the manifest to a file", file)
    if details.st_size > document.MAX_BYTES:
        raise InputError(document.TOO_LARGE, "split it", file, 1)
    data: bytes | None = facts.probe("read", os.path.abspath(file))
    if data is None:
        raise InputError("cannot read the manifest: Permission denied", "make it readable", file)
    return data
