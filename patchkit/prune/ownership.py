"""Which files in a cache folder patchkit made. The folder may hold a user's files too.

A name is no proof, so each kind of entry is known by its content as well. What cannot be shown to
be patchkit's is left alone, and no link is followed.
"""

from __future__ import annotations

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from patchkit.hook import cache
from patchkit.hook.digests import digest, digest_of
from patchkit.prune import overlays
from patchkit.prune.paths import content_of, head_of, is_file, is_folder, walk
from patchkit.releases import store

_DIGEST = "[0-9a-f]{24}"
_PLAN_NAME = rf"\w*-{_DIGEST}"  # the index has no package's name
# A checksum, which differs between Pythons, and then a marshalled list of byte strings.
_PLAN_HEAD = re.compile(rb"(?s).{8}[\[\xdb].\0\0\0[s\xf3]")
CHECK_MARK = b"patchkit check "
# Earlier releases kept a list of findings in JSON.
_CHECK_HEAD = re.compile(CHECK_MARK + rb'|\[\]\Z|\[\{"code":')
_ARCHIVE_HEADS = (b"PK", b"\x1f\x8b", b"BZh", b"\xfd7zXZ")  # zip, gzip, bzip2 and xz
_TAR_MARK = slice(257, 262)


def own_paths(kind: str, entry: Path) -> list[Path]:
    """Return what patchkit made of an entry of this kind, each folder after what it holds."""
    rule = _RULES[kind]
    has_right_type = is_folder(entry) if rule.is_folder else is_file(entry)
    if not has_right_type or not re.fullmatch(rule.name, _final_name(entry)):
        return []
    paths = set(rule.find_own(entry))
    above = {folder for path in paths for folder in path.parents if folder.is_relative_to(entry)}
    return sorted(paths | above, reverse=True)


def is_plan_lock(path: Path) -> bool:
    has_right_name = re.fullmatch(rf"{_PLAN_NAME}\.lock", path.name) is not None
    return has_right_name and is_file(path) and not head_of(path)


def _final_name(path: Path) -> str:
    """Return a path's name or, for a temporary one, the name that it was to get."""
    name = path.name
    while cache.is_temporary(name):
        name = name.rsplit(".", 2)[0]
    return name


def _is_just_begun(file: Path) -> bool:
    """Whether this is a temporary file whose writer was stopped before the first byte."""
    return cache.is_temporary(file.name) and not head_of(file)


def _own_plan(file: Path) -> list[Path]:
    has_lock = is_plan_lock(file.with_name(f"{file.name}.lock"))  # which vouches for a damaged one
    is_own = _PLAN_HEAD.match(head_of(file)) or has_lock or _is_just_begun(file)
    return [file] if is_own else []


def _own_findings(file: Path) -> list[Path]:
    is_own = _CHECK_HEAD.match(head_of(file)) or _is_just_begun(file)
    return [file] if is_own else []


def _own_in_releases(folder: Path) -> Iterator[Path]:
    for file in filter(is_file, folder.iterdir()):
        if re.fullmatch("[0-9a-f]{64}", _final_name(file)):
            if cache.is_temporary(file.name) or _is_stored_release_file(file):
                yield file


def _is_stored_release_file(file: Path) -> bool:
    """Whether a file has what `releases.store` writes into its folder."""
    if file.parent.name.startswith("archives"):
        head = head_of(file)
        return head.startswith(_ARCHIVE_HEADS) or head[_TAR_MARK] == b"ustar"
    content = content_of(file)
    if file.parent.name.startswith("files"):
        return file.name == hashlib.sha256(store.digest(content).encode()).hexdigest()
    checksum, _, body = content.partition(b"\n")
    return checksum == store.digest(body).encode()


def _own_in_sources(folder: Path) -> Iterator[Path]:
    """The folder is named by the digest of one module, or of a driver's manifest and its files."""
    key = _final_name(folder)
    contents = {path: content_of(path) for path in walk(folder) if is_file(path)}
    lock = folder / "patchkit.lock"
    for path, content in contents.items():
        if digest(content) == key or cache.is_temporary(path.name):
            yield path
        as_bundled = {path.name: content.decode("latin-1")}
        if digest_of(as_bundled) == key:
            yield path
        elif lock in contents:
            as_bundled[lock.name] = contents[lock].decode("latin-1")
            if digest_of(as_bundled) == key:
                yield from (path, lock)
        if path.parent == folder and len(contents) > len(as_bundled):
            texts = {str(file.relative_to(folder)): data for file, data in contents.items()}
            for name in sorted(texts):
                as_bundled.setdefault(name, texts[name].decode("latin-1"))
            if digest_of(as_bundled) == key:
                yield from contents


class _OwnershipRule(NamedTuple):
    """How to recognise the entries of one kind."""

    name: str  # a regular expression
    is_folder: bool
    find_own: Callable[[Path], Iterable[Path]]  # given an entry that has the right name and type


_RULES = {
    "plans": _OwnershipRule(_PLAN_NAME, is_folder=False, find_own=_own_plan),
    "overlays": _OwnershipRule(rf"\w+-{_DIGEST}", is_folder=True, find_own=overlays.own_paths),
    "sources": _OwnershipRule(_DIGEST, is_folder=True, find_own=_own_in_sources),
    "releases": _OwnershipRule(
        "files|tables|pages|aliases|archives", is_folder=True, find_own=_own_in_releases
    ),
    "checks": _OwnershipRule(_DIGEST, is_folder=False, find_own=_own_findings),
}
