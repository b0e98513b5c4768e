"""Building an overlay, and mending it: a mirror of a package in the cache, with the patched files in their places.

An overlay's path depends only on the patched files and on which installation it mirrors. All else
is mended where it stands, since running processes read from it and other tools remember its paths.
"""

import marshal
import os
import sys
import warnings
from importlib.util import MAGIC_NUMBER, cache_from_source, source_hash

from patchkit import PatchError
from patchkit.hook import cache
from patchkit.hook.file_facts import OVERLAY_RECORD, FileFacts, digest, digest_of, listing, metadata_folders, read
from patchkit.hook.layout import Layout, base_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType

    from patchkit.hook.plan import Mirror, Plan, Record


def build(folder: str, package: str, portions: list[str], files: dict[str, bytes], facts: FileFacts) -> "Mirror":
    """Make sure that the overlay exists and is whole. `facts` receives the facts about the patched files."""
    if not os.path.exists(portions[0]):
        raise PatchError(
            f"the patches change {package}'s code, which cannot be done inside an archive ({portions[0]}).\n"
            f"  next: install {package} unpacked"
        )
    base = base_of(portions[0])
    holder = os.path.dirname(os.path.relpath(portions[0], base))
    patched = {os.path.join(holder, path): content for path, content in files.items()}
    digests = sorted((path, digest(content)) for path, content in patched.items())
    key = digest_of((portions, _installation(package, portions[0], facts), digests))
    root = os.path.join(folder, "overlays", f"{package}-{key}")
    mirror = _make_whole(root, base, portions, patched)
    for path, content in patched.items():
        facts.probe("read", os.path.join(root, path))
        _write_bytecode(os.path.join(root, path), content, facts)
    return mirror


def _installation(package: str, location: str, facts: FileFacts) -> list[str]:
    """What tells apart releases that lie at one path, as in containers that share a cache."""
    parent = os.path.dirname(location)
    own = [name for name in metadata_folders(parent) if name.lower().startswith(f"{package.lower()}-")]
    return [digest(facts.probe("read", os.path.join(parent, name, "RECORD")) or b"") for name in own]


def mend(mirror: "Mirror", plan: "Plan") -> "Mirror":
    """Bring an overlay back in line with upstream. The plan's facts vouch for its patched files."""
    files = [os.path.join(plan["overlay"], module["path"]) for module in plan["modules"].values() if module["on_disk"]]
    patched = {os.path.relpath(file, mirror["root"]): read(file) or b"" for file in files}
    return _make_whole(mirror["root"], mirror["base"], plan["portions"], patched)


def _make_whole(root: str, base: str, portions: list[str], patched: dict[str, bytes]) -> "Mirror":
    facts = FileFacts()
    layout = Layout(base, portions, patched, facts)
    contents = {path: facts.probe("read", source) or b"" for path, source in layout.copies.items()} | patched
    strays = []
    if os.path.isdir(root):
        strays = _Mender(root, layout, contents, in_use=cache.is_used_by_others(root)).run()
    else:
        staging = f"{root}.{os.urandom(6).hex()}.tmp"
        try:
            _Mender(staging, layout, contents, in_use=False).run()
            os.rename(staging, root)
        except OSError:
            if not os.path.isdir(root):
                raise
        finally:
            if os.path.exists(staging):
                import shutil

                shutil.rmtree(staging, ignore_errors=True)
    for path in layout.folders:
        facts.probe("entries", os.path.join(root, path))
    for path in layout.copies:
        facts.probe("read", os.path.join(root, path))
    return {
        "root": root,
        "base": base,
        "holder": os.path.normpath(os.path.join(root, os.path.relpath(os.path.dirname(portions[0]), base))),
        "facts": facts.recorded,
        "copies": {os.path.join(root, path): digest(contents[path]) for path in layout.copies},
        "has_strays": bool(strays),
    }


def read_record(root: str) -> "Record | None":
    """What patchkit last put into an overlay. None if the record is missing or damaged."""
    record: Record | None = cache.unseal(read(os.path.join(root, OVERLAY_RECORD)))
    return record


def _walk(root: str, folder: str, record: "Record") -> list[str]:
    """A folder's entries, and before each of patchkit's own folders those inside it."""
    paths = []
    for entry in listing(os.path.join(root, folder)):
        path = os.path.join(folder, entry.rstrip("/"))
        if path in record["folders"] and not os.path.islink(os.path.join(root, path)):
            paths += _walk(root, path, record)
        if path != OVERLAY_RECORD and not cache.is_temporary(path):
            paths.append(path)
    return paths


def _is_ours(root: str, path: str, record: "Record") -> bool:
    file = os.path.join(root, path)
    if os.path.islink(file):
        destination = os.readlink(file)
        return os.path.isabs(destination) and os.path.basename(destination) == os.path.basename(path)
    if os.path.isdir(file):
        return path in record["folders"]
    return os.path.isfile(file) and record["files"].get(path) == digest(read(file) or b"")


def _set_aside(root: str, paths: list[str]) -> None:
    if not paths:
        return
    overlays, name = os.path.split(root)
    folder = os.path.join(os.path.dirname(overlays), "set-aside", f"{name}-{os.urandom(3).hex()}")
    for path in paths:
        cache.make_folder(os.path.dirname(os.path.join(folder, path)))
        os.rename(os.path.join(root, path), os.path.join(folder, path))
    cache.warn(_about_strays(root, paths, f"It was moved to {folder}"))


def _about_strays(root: str, paths: list[str], outcome: str) -> str:
    names = ", ".join(map(repr, paths[:3])) + (" and more" if len(paths) > 3 else "")
    return (
        f"something wrote {names} into the overlay {root}, and not into the installed package. {outcome}.\n"
        "  next: to keep the change, copy it into the installed package or make it a patch"
    )


class _Mender:
    """Makes a folder hold what a layout says. Nothing that patchkit did not make is deleted."""

    def __init__(self, root: str, layout: Layout, contents: dict[str, bytes], in_use: bool) -> None:
        self.root, self.layout, self.contents, self.in_use = root, layout, contents, in_use
        self.record: Record = {
            "base": layout.base,
            "folders": set(layout.folders),
            "files": {path: digest(content) for path, content in contents.items()},
        }

    def run(self) -> list[str]:
        """Returns the strays that were left, because a running program may have written them for itself."""
        old = read_record(self.root) or self.record
        known: Record = {**old, "folders": old["folders"] | self.record["folders"]}
        present = set(_walk(self.root, "", known))
        misfits = [path for path in sorted(present, reverse=True) if not self._fits(path)]
        ours = [path for path in misfits if _is_ours(self.root, path, known)]
        strays = [path for path in misfits if path not in ours]
        left = [path for path in strays if self.in_use and self._can_stay(path)]
        _set_aside(self.root, [path for path in strays if path not in left])
        if left:
            cache.warn(_about_strays(self.root, left, "It stays there while a process uses that overlay"))
        for path in ours:
            # A user of the overlay may be in another container, which has that neighbour.
            is_neighbour = os.path.dirname(path) in self.layout.surroundings and self._can_stay(path)
            if not (self.in_use and is_neighbour):
                self._remove(path)
        self._fill(present.difference(misfits))
        self._share_bytecode(misfits)
        cache.write(os.path.join(self.root, OVERLAY_RECORD), cache.seal(self.record))
        return left

    def _fits(self, path: str) -> bool:
        file = os.path.join(self.root, path)
        if os.path.islink(file):
            return os.readlink(file) == self.layout.links.get(path)
        if os.path.isdir(file):
            return path in self.layout.folders
        return path in self.contents and os.path.isfile(file) and read(file) == self.contents[path]

    def _can_stay(self, path: str) -> bool:
        """Whether a stray takes no other's place."""
        is_needed = path in self.layout.links or path in self.layout.folders or path in self.contents
        return not is_needed and os.path.dirname(path) in self.layout.folders

    def _remove(self, path: str) -> None:
        file = os.path.join(self.root, path)
        if os.path.isdir(file) and not os.path.islink(file):
            import shutil

            shutil.rmtree(file)  # by now it holds only bytecode
        elif path not in self.contents:  # else it is replaced in one step, so that no import misses it
            _unlink(file)

    def _fill(self, in_place: set[str]) -> None:
        for path in sorted(self.layout.folders):
            cache.make_folder(os.path.normpath(os.path.join(self.root, path)))
        for path, source in self.layout.links.items():
            if path not in in_place:
                _link(source, os.path.join(self.root, path))
        for path, content in self.contents.items():
            file = os.path.join(self.root, path)
            if path in in_place:
                continue
            if path in self.layout.copies:
                original = os.stat(self.layout.copies[path])
                cache.write(file, content, original.st_mode & 0o755)
                os.utime(file, ns=(original.st_atime_ns, original.st_mtime_ns))  # upstream's bytecode then fits
            else:
                cache.write(file, content)

    def _share_bytecode(self, replaced: list[str]) -> None:
        """Let unpatched modules use upstream's bytecode. What is compiled from a real file never goes there."""
        with_real_files = {os.path.dirname(path) for path in self.contents}
        outdated = set(replaced)
        for folder, sources in self.layout.folders.items():
            ours = os.path.join(self.root, folder, "__pycache__")
            theirs = [os.path.join(source, "__pycache__") for source in sources]
            if folder not in with_real_files and len(theirs) == 1 and os.path.isdir(theirs[0]):
                _link(theirs[0], ours)
                continue
            if os.path.islink(ours):
                _unlink(ours)
            cache.make_folder(ours)
            for name in listing(ours):
                if _source_of(folder, name) in outdated:
                    _unlink(os.path.join(ours, name))
            for source, bytecode in zip(sources, theirs, strict=True):
                for name in listing(bytecode):
                    path = _source_of(folder, name)
                    original = self.layout.links.get(path) or self.layout.copies.get(path, "")
                    if name.endswith(".pyc") and os.path.dirname(original) == source:
                        _link(os.path.join(bytecode, name), os.path.join(ours, name))


def _source_of(folder: str, bytecode_name: str) -> str:
    return os.path.join(folder, bytecode_name.partition(".")[0] + ".py")


def _link(source: str, path: str) -> None:
    try:
        os.symlink(source, path)
    except FileExistsError:
        pass  # made earlier, or by a process that mends the same overlay for another plan


def _unlink(path: str) -> None:
    try:
        os.unlink(path)
    except FileNotFoundError:
        pass


def compile_quietly(source: str | bytes, filename: str, flags: int = 0) -> "tuple[CodeType, bool]":
    """The code, and whether the compiler warned. Upstream's bytecode spares a plain run those warnings."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        return compile(source, filename, "exec", flags, dont_inherit=True), bool(caught)


def _write_bytecode(path: str, content: bytes, facts: FileFacts) -> None:
    """Write a patched file's bytecode. The plan's facts vouch for it, so Python need not check it (PEP 552)."""
    if sys.pycache_prefix:
        return
    bytecode = cache_from_source(path)
    code, has_warned = compile_quietly(content, path)
    # Under -B too if it warns, since -W error would make Python refuse to compile the file.
    if not sys.dont_write_bytecode or has_warned or os.path.exists(bytecode):
        unchecked = (0b01).to_bytes(4, "little")
        cache.make_folder(os.path.dirname(bytecode))
        cache.write(bytecode, MAGIC_NUMBER + unchecked + source_hash(content) + marshal.dumps(code))
    facts.probe("read", bytecode)
