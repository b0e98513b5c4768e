"""Making a folder hold what an overlay's layout says, whether it is new, stale or damaged.

A stray is a file in an overlay that patchkit did not put there, or that has been changed since.
It is never deleted, but moved to `set-aside/` in the cache, with a warning.
"""

import os

from patchkit.hook import cache, disk, overlay, warn
from patchkit.hook.digests import digest
from patchkit.hook.overlay.layout import OverlayLayout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patchkit.hook.plans.format import OverlayRecord

# A carried file travels as bytes, without its mode. One that begins so is made executable.
_PROGRAM_MARKS = (b"#!", b"\x7fELF")


class OverlayMender:
    """Mends one overlay. Paths are relative to its root, as in the layout.

    `contents` has the real files: the patched modules and the copies. `in_use` says whether
    another process runs from the overlay.
    """

    def __init__(
        self, root: str, layout: OverlayLayout, contents: dict[str, bytes], in_use: bool
    ) -> None:
        self._root = root
        self._layout = layout
        self._contents = contents
        self._in_use = in_use
        self._new_record: OverlayRecord = {
            "base": layout.base,
            "folders": set(layout.folders),
            "files": {path: digest(content) for path, content in contents.items()},
        }
        old_record = overlay.read_record(root) or self._new_record
        self._own_files = old_record["files"]
        self._own_folders = old_record["folders"] | self._new_record["folders"]

    def run(self) -> list[str]:
        """Mend it. Return the strays that stay, since a running program may have written them."""
        present = set(self._walk(""))
        # In reverse order, a folder comes after what it holds.
        misfits = [path for path in sorted(present, reverse=True) if not self._fits(path)]
        outdated = []
        strays = []
        for path in misfits:
            if self._is_own(path):
                outdated.append(path)
            else:
                strays.append(path)
        staying = self._clear_strays(strays)
        for path in outdated:
            # A user of the overlay may be in another container, whose package has that neighbour.
            is_neighbour = os.path.dirname(path) in self._layout.surroundings
            if not (is_neighbour and self._may_stay(path)):
                self._remove(path)
        self._fill(in_place=present.difference(misfits))
        self._share_bytecode(replaced=set(misfits))
        cache.write(self._at(overlay.RECORD), cache.seal(self._new_record))
        return staying

    def _at(self, path: str) -> str:
        return os.path.join(self._root, path)

    def _walk(self, folder: str) -> list[str]:
        """Return the entries of a folder, and of patchkit's own folders inside it."""
        paths = []
        for entry in disk.listing(self._at(folder)):
            path = os.path.join(folder, entry.rstrip("/"))
            if path in self._own_folders and not os.path.islink(self._at(path)):
                paths += self._walk(path)
            if path != overlay.RECORD and not cache.is_temporary(path):
                paths.append(path)
        return paths

    def _fits(self, path: str) -> bool:
        """Whether an entry is just what the layout wants there."""
        file = self._at(path)
        if os.path.islink(file):
            return os.readlink(file) == self._layout.links.get(path)
        if os.path.isdir(file):
            return path in self._layout.folders
        if path in self._contents and os.path.isfile(file):
            return disk.read(file) == self._contents[path]
        return False

    def _is_own(self, path: str) -> bool:
        """Whether an entry is as patchkit once made it."""
        file = self._at(path)
        if os.path.islink(file):
            return overlay.is_mirror_link(file)
        if os.path.isdir(file):
            return path in self._own_folders
        return os.path.isfile(file) and self._own_files.get(path) == digest(disk.read(file) or b"")

    def _may_stay(self, path: str) -> bool:
        """Whether another process may need a misfit, which takes no other entry's place."""
        layout = self._layout
        is_in_the_way = path in layout.links or path in layout.folders or path in self._contents
        return self._in_use and not is_in_the_way and os.path.dirname(path) in layout.folders

    def _clear_strays(self, strays: list[str]) -> list[str]:
        """Set aside the strays that cannot stay, and return the others."""
        staying = [path for path in strays if self._may_stay(path)]
        leaving = [path for path in strays if not self._may_stay(path)]
        if leaving:
            overlays, name = os.path.split(self._root)
            cache_folder = os.path.dirname(overlays)
            aside = os.path.join(cache_folder, "set-aside", f"{name}-{os.urandom(3).hex()}")
            for path in leaving:
                cache.make_folder(os.path.dirname(os.path.join(aside, path)))
                os.rename(self._at(path), os.path.join(aside, path))
            self._warn_of(leaving, f"It was moved to {aside}")
        if staying:
            self._warn_of(staying, "It stays there while a process uses that overlay")
        return staying

    def _warn_of(self, strays: list[str], outcome: str) -> None:
        names = ", ".join(map(repr, strays[:3]))
        if len(strays) > 3:
            names += " and more"
        warn(
            f"something wrote {names} into the overlay {self._root}, "
            f"and not into the installed package. {outcome}.\n"
            "  next: to keep the change, copy it into the installed package or make it a patch"
        )

    def _remove(self, path: str) -> None:
        file = self._at(path)
        if os.path.isdir(file) and not os.path.islink(file):
            import shutil

            shutil.rmtree(file)  # by now it holds only bytecode
        elif path not in self._contents:  # else it is replaced in one step, so no import misses it
            _unlink(file)

    def _fill(self, in_place: set[str]) -> None:
        """Make all that the layout wants, except what is in place."""
        for path in sorted(self._layout.folders):
            cache.make_folder(os.path.normpath(self._at(path)))
        for path, source in self._layout.links.items():
            if path not in in_place:
                _link(source, self._at(path))
        for path, content in self._contents.items():
            if path in in_place:
                continue
            if path in self._layout.copies:
                original = os.stat(self._layout.copies[path])
                cache.write(self._at(path), content, original.st_mode & 0o755)
                # With the same timestamp, upstream's bytecode fits the copy.
                os.utime(self._at(path), ns=(original.st_atime_ns, original.st_mtime_ns))
            else:
                is_program = content.startswith(_PROGRAM_MARKS)
                cache.write(self._at(path), content, 0o755 if is_program else 0o644)

    def _share_bytecode(self, replaced: set[str]) -> None:
        """Let unpatched modules use upstream's bytecode.

        A folder that has only links gets upstream's whole `__pycache__`. Any other has its own, so
        that what is compiled from a real file is never written into upstream's. A folder of
        data gets none, since a program may read all that it finds there.
        """
        with_real_files = {os.path.dirname(path) for path in self._contents}
        files = (*self._contents, *self._layout.links)
        with_modules = {os.path.dirname(path) for path in files if path.endswith(".py")}
        for folder, sources in self._layout.folders.items():
            pycache = _pycache(self._at(folder))
            has_only_links = folder not in with_real_files and len(sources) == 1
            if has_only_links and os.path.isdir(_pycache(sources[0])):
                _link(_pycache(sources[0]), pycache)
                continue
            if os.path.islink(pycache):
                _unlink(pycache)
            if folder not in with_modules:
                continue
            cache.make_folder(pycache)
            for name in disk.listing(pycache):
                if _module_file(folder, name) in replaced:
                    _unlink(os.path.join(pycache, name))
            for source in sources:
                self._link_bytecode(folder, source)

    def _link_bytecode(self, folder: str, source: str) -> None:
        """Link the bytecode of each module that a folder has from upstream's folder `source`."""
        theirs = _pycache(source)
        ours = _pycache(self._at(folder))
        for name in disk.listing(theirs):
            path = _module_file(folder, name)
            original = self._layout.links.get(path) or self._layout.copies.get(path, "")
            if name.endswith(".pyc") and os.path.dirname(original) == source:
                _link(os.path.join(theirs, name), os.path.join(ours, name))


def _pycache(folder: str) -> str:
    return os.path.join(folder, "__pycache__")


def _module_file(folder: str, bytecode_name: str) -> str:
    """Return FOLDER/m.py for m.cpython-312.pyc."""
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
