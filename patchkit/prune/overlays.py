"""Which files of an overlay patchkit made."""

from __future__ import annotations

import marshal
from collections.abc import Iterator
from pathlib import Path

from patchkit.hook import cache, overlay
from patchkit.hook.digests import digest, digest_of
from patchkit.prune.paths import content_of, head_of, is_file, is_folder, walk

_MOST_GUESSES = 20  # at which one file of an overlay without a record is a stray


def own_paths(root: Path) -> list[Path]:
    """Return an overlay's links, bytecode and unchanged files; none if the folder is no overlay."""
    paths = list(walk(root))
    links = [path for path in paths if overlay.is_mirror_link(str(path))]
    real = _recorded(root, paths) or _patched_files_without_record(root, paths, links)
    if not real and not cache.is_temporary(root.name):
        return []
    return [*links, *filter(_is_by_product, paths), *real]


def _is_by_product(path: Path) -> bool:
    """Whether this is bytecode, a folder for that, or a file that was never finished."""
    if path.name == "__pycache__":
        return is_folder(path)
    if not is_file(path):
        return False
    if path.parent.name == "__pycache__" and path.suffix == ".pyc":
        return head_of(path)[2:4] == b"\r\n"  # the end of every Python's magic number
    return cache.is_temporary(path.name)


def _recorded(root: Path, paths: list[Path]) -> list[Path]:
    """Return the overlay's record, and the folders and unchanged files that it lists."""
    record_file = root / overlay.RECORD
    if not is_file(record_file):
        return []
    try:
        # Without verifying the checksum, since another Python may have made it.
        record = marshal.loads(content_of(record_file)[cache.CHECKSUM_BYTES :])
        folders = set(record["folders"])
        files = dict(record["files"])
    except (EOFError, ValueError, TypeError, KeyError):
        return []
    own = [record_file]
    for path in paths:
        name = str(path.relative_to(root))
        is_unchanged = name in files and is_file(path) and digest(content_of(path)) == files[name]
        if is_unchanged or (name in folders and is_folder(path)):
            own.append(path)
    return own


def _patched_files_without_record(root: Path, paths: list[Path], links: list[Path]) -> list[Path]:
    """Return the patched files of an overlay of the first release, which wrote no record.

    Such an overlay is named by the digest of its layout, so the right guess can be recognised.
    """
    modules = [path for path in paths if path.suffix == ".py" and is_file(path)]
    destinations = {
        link: str(link.readlink())
        for link in links
        if "__pycache__" not in link.relative_to(root).parts
    }
    for guess in _guesses_at_patched(modules):
        contents = destinations | {path: digest(content_of(path)) for path in guess}
        if guess and f"-{_digest_of_layout(root, contents)}" in root.name:
            return guess
    return []


def _guesses_at_patched(modules: list[Path]) -> Iterator[list[Path]]:
    """Yield all the real modules, those that have bytecode, and then all but one in turn."""
    yield modules
    yield [path for path in modules if any(path.parent.glob(f"__pycache__/{path.stem}.*.pyc"))]
    for stray in modules[:_MOST_GUESSES]:
        yield [path for path in modules if path != stray]


def _digest_of_layout(root: Path, contents: dict[Path, str]) -> str:
    """Return the first release's digest of these files and links, and of the folders above them."""
    layout: dict[str, str | None] = {}
    for path, content in contents.items():
        inside = path.relative_to(root)
        layout[str(inside)] = content
        for folder in inside.parents[:-1]:
            layout[str(folder)] = None
    return digest_of(sorted(layout.items()))
