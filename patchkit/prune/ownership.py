"""Which files in a cache folder patchkit made. The folder may be one that holds a user's files too.

A name is no proof, so each kind of entry is known by its content as well. What cannot be shown to be
patchkit's is left alone, and no link is followed.
"""

from __future__ import annotations

import contextlib
import hashlib
import marshal
import os
import re
from collections.abc import Iterator
from pathlib import Path

from patchkit.hook.file_facts import OVERLAY_RECORD, digest, digest_of, read
from patchkit.releases import store

_DIGEST = "[0-9a-f]{24}"
_TEMPORARY = r"(\.[0-9a-f]{12}\.tmp)+"
_NAMES = {
    "plans": rf"\w*-{_DIGEST}",  # the list of all patched packages has no package's name
    "overlays": rf"\w+-{_DIGEST}",
    "sources": _DIGEST,
    "checks": _DIGEST,
    "releases": "files|tables|pages|aliases|archives",
}
# A checksum, then a marshalled list of byte strings. The checksum itself differs between Pythons.
_PLAN = re.compile(rb"(?s).{8}[\[\xdb].\0\0\0[s\xf3]")
_FINDINGS = re.compile(rb'\[\]\Z|\[\{"code":')
_MOST_GUESSES = 20
_ARCHIVES = (b"PK", b"\x1f\x8b", b"BZh", b"\xfd7zXZ")


def is_temporary(path: Path) -> bool:
    return re.search(rf"{_TEMPORARY}\Z", path.name) is not None


def own_paths(kind: str, entry: Path) -> list[Path]:
    """The files, links and folders of an entry that patchkit made, each folder after what it holds."""
    if entry.is_symlink() or not re.fullmatch(f"({_NAMES[kind]})({_TEMPORARY})?", entry.name):
        return []
    if kind in ("plans", "checks"):
        return [entry] if _is_file(entry) and _is_own_file(kind, entry) else []
    if not entry.is_dir():
        return []
    find = {"overlays": _in_overlay, "sources": _in_sources, "releases": _in_releases}[kind]
    found = set(find(entry))
    folders = {folder for path in found for folder in path.parents if folder.is_relative_to(entry)}
    return sorted(found | folders, reverse=True)


def is_plan_lock(path: Path) -> bool:
    return bool(re.fullmatch(_NAMES["plans"] + r"\.lock", path.name)) and _is_file(path) and not _head(path)


def walk(folder: Path) -> Iterator[Path]:
    """Everything under a folder, without going through a link."""
    for above, folders, names in os.walk(folder):
        yield from (Path(above, name) for name in (*folders, *names))


def _is_file(path: Path) -> bool:
    return not path.is_symlink() and path.is_file()


def _is_folder(path: Path) -> bool:
    return not path.is_symlink() and path.is_dir()


def _head(path: Path) -> bytes:
    with contextlib.suppress(OSError), path.open("rb") as file:
        return file.read(512)
    return b"?"


def _is_own_file(kind: str, path: Path) -> bool:
    head = _head(path)
    if not head and is_temporary(path):
        return True
    if kind == "checks":
        return bool(_FINDINGS.match(head))
    return bool(_PLAN.match(head)) or is_plan_lock(path.with_name(f"{path.name}.lock"))  # the plan may be damaged


def _in_releases(entry: Path) -> Iterator[Path]:
    for path in filter(_is_file, entry.iterdir()):
        if re.fullmatch(f"[0-9a-f]{{64}}({_TEMPORARY})?", path.name) and (is_temporary(path) or _is_stored(path)):
            yield path


def _is_stored(path: Path) -> bool:
    if path.parent.name.startswith("archives"):
        return _head(path).startswith(_ARCHIVES) or _head(path)[257:262] == b"ustar"
    data = read(str(path)) or b""
    if path.parent.name.startswith("files"):
        return path.name == hashlib.sha256(store.digest(data).encode()).hexdigest()
    checksum, _, body = data.partition(b"\n")
    return checksum == store.digest(body).encode()


def _in_sources(entry: Path) -> Iterator[Path]:
    """The entry is named by the digest of one module, or of a driver's manifest and its lock file."""
    key = entry.name.partition(".")[0]
    contents = {path: read(str(path)) or b"" for path in walk(entry) if _is_file(path)}
    lock = entry / "patchkit.lock"
    for path, content in contents.items():
        if digest(content) == key or is_temporary(path):
            yield path
        for together in ([path], [path, lock]) if lock in contents else ([path],):
            if digest_of({file.name: contents[file].decode("latin-1") for file in together}) == key:
                yield from together


def _in_overlay(entry: Path) -> list[Path]:
    paths = list(walk(entry))
    links = [path for path in paths if _is_mirror_link(path)]
    bytecode = [path for path in paths if path.parent.name == "__pycache__" and _is_bytecode(path)]
    temporary = [path for path in paths if is_temporary(path) and _is_file(path)]
    caches = [path for path in paths if path.name == "__pycache__" and _is_folder(path)]
    real = _recorded(entry) or _matching_the_name(entry, paths, links)
    return [*links, *bytecode, *temporary, *caches, *real] if real or is_temporary(entry) else []


def _is_mirror_link(path: Path) -> bool:
    return path.is_symlink() and path.readlink().is_absolute() and path.readlink().name == path.name


def _is_bytecode(path: Path) -> bool:
    return path.suffix == ".pyc" and _is_file(path) and _head(path)[2:4] == b"\r\n"


def _recorded(entry: Path) -> list[Path]:
    """The overlay's record, and the folders and unchanged files that it lists."""
    file = entry / OVERLAY_RECORD
    try:
        # Past the checksum, which another Python cannot verify.
        record = marshal.loads(file.read_bytes()[8:]) if _is_file(file) else {}
        folders, files = set(record["folders"]), dict(record["files"])
    except (OSError, EOFError, ValueError, TypeError, KeyError):
        return []
    found = [file]
    for path in walk(entry):
        name = str(path.relative_to(entry))
        is_unchanged = name in files and _is_file(path) and digest(read(str(path)) or b"") == files[name]
        if is_unchanged or (name in folders and _is_folder(path)):
            found.append(path)
    return found


def _matching_the_name(entry: Path, paths: list[Path], links: list[Path]) -> list[Path]:
    """The patched files of an overlay that has no record, as the first release made them.

    Its name is the digest of its layout, so the right choice of modules can be recognised.
    """
    modules = [path for path in paths if path.suffix == ".py" and _is_file(path)]
    compiled = [path for path in modules if any(path.parent.glob(f"__pycache__/{path.stem}.*.pyc"))]
    all_but_one = ([other for other in modules if other != path] for path in modules[:_MOST_GUESSES])
    mirrored = {path: str(path.readlink()) for path in links if "__pycache__" not in path.relative_to(entry).parts}
    for choice in (modules, compiled, *all_but_one):
        layout: dict[Path, str | None] = {**mirrored, **{path: digest(read(str(path)) or b"") for path in choice}}
        layout |= {folder: None for path in layout for folder in path.parents[: -len(entry.parts)]}
        rows = sorted((str(path.relative_to(entry)), content) for path, content in layout.items())
        if choice and f"-{digest_of(rows)}" in entry.name:
            return choice
    return []
