"""What an overlay must hold, worked out from upstream's folders."""

import os

from patchkit.hook import disk
from patchkit.hook.file_facts import FileFacts
from patchkit.hook.portions import merged

# Each start checks every copy, so only a folder of up to this many modules is copied whole.
_SMALL_FOLDER = 100
_CHECKOUT_MARKS = ("pyproject.toml", "setup.py", "setup.cfg", ".git")


def base_of(location: str) -> str:
    """Return the folder that an overlay's root stands for: the package's parent, or a checkout."""
    parent = os.path.dirname(location)
    if os.path.basename(parent) in ("site-packages", "dist-packages"):
        return parent
    above = os.path.dirname(parent)
    for folder in (parent, above, os.path.dirname(above)):
        if any(os.path.exists(os.path.join(folder, mark)) for mark in _CHECKOUT_MARKS):
            return folder
    return above if os.path.basename(parent) == "src" else parent


class OverlayLayout:
    """The folders, links and copies around an overlay's patched files.

    Each is keyed by its path relative to the overlay's root, which is "". `facts` receives the
    listings of upstream's folders that they depend on.
    """

    def __init__(
        self, base: str, portions: list[str], patched: dict[str, bytes], facts: FileFacts
    ) -> None:
        self.base = base
        self._package = os.path.relpath(portions[0], base)
        self._patched = set(patched)
        self._above_patches = {folder for path in patched for folder in _folders_above(path)}
        self._facts = facts

        self.folders: dict[str, list[str]] = {}  # real ones, and upstream's that each mirrors
        self.links: dict[str, str] = {}  # with their destinations
        self.copies: dict[str, str] = {}  # unpatched modules that are real files, with originals
        self.surroundings = _folders_above(self._package)  # the folders that hold the package

        if os.path.isdir(portions[0]):
            self._mirror(self._package, portions, ancestors=())
        for path in sorted(self._modules_to_copy()):
            original = self.links[path]
            # If upstream's file is itself a link, resolving it leaves upstream's package as well.
            if os.access(original, os.R_OK) and not os.path.islink(original):
                self.copies[path] = self.links.pop(path)
        self._link_surroundings()
        for folder in self._above_patches:
            self.folders.setdefault(folder, [])
        for path in (*patched, *self.folders):
            self.links.pop(path, None)

    def _listing(self, folder: str) -> list[str]:
        entries: list[str] = self._facts.probe("listing", folder)
        return entries

    def _mirror(self, folder: str, sources: list[str], ancestors: tuple[str, ...]) -> None:
        """Add a real folder, and all inside it. `ancestors` stop a link that leads back up."""
        self.folders[folder] = sources
        for entry, inner_sources in merged(sources, self._listing).items():
            path = f"{folder}/{entry.rstrip('/')}"
            if entry.endswith("/") and self._is_real_folder(path, inner_sources, ancestors):
                self._mirror(path, inner_sources, (*ancestors, os.path.realpath(sources[0])))
            else:
                self.links[path] = inner_sources[0]

    def _is_real_folder(self, path: str, sources: list[str], ancestors: tuple[str, ...]) -> bool:
        """A folder of code is real, so that a walk finds everything. One of data is one link."""
        if path in self._above_patches or len(sources) > 1:
            return True
        return os.path.realpath(sources[0]) not in ancestors and _holds_code(sources[0])

    def _modules_to_copy(self) -> set[str]:
        """Return the unpatched modules that should not be links.

        `Path(__file__).resolve()` would follow a link out of the overlay, to unpatched neighbours.
        """
        modules = {path for path in self.links if path.endswith(".py")} - self._patched
        if len(modules) <= _SMALL_FOLDER:
            return modules
        chosen = set()
        for path in modules:
            folder, name = os.path.split(path)
            source = disk.read(self.links[path]) or b""
            if b"__file__" not in source:
                if name == "__init__.py" and folder in self._above_patches:
                    chosen.add(path)
            elif _compares_resolved_paths(source):
                # It must find itself and its neighbours on one side: all copies, or all links.
                chosen.update(self._small_patched_folder_around(path, modules))
            else:
                chosen.add(path)
        return chosen

    def _small_patched_folder_around(self, path: str, modules: set[str]) -> list[str]:
        """Return the modules of the outermost small folder around a path, if it holds a patch."""
        for folder in _folders_above(path)[len(self.surroundings) :]:
            inside = [module for module in modules if module.startswith(folder + "/")]
            if len(inside) <= _SMALL_FOLDER:
                return inside if folder in self._above_patches else []
        return []

    def _link_surroundings(self) -> None:
        """Link what lies beside the package, for `../VERSION` and a library's `$ORIGIN/..`."""
        for folder in self.surroundings:
            source = os.path.normpath(os.path.join(self.base, folder))
            self.folders[folder] = [source]
            self._link_entries(folder, source)
        location = os.path.join(self.base, self._package)
        if os.path.islink(location):
            real_parent = os.path.dirname(os.path.realpath(location))
            self._link_entries(os.path.dirname(self._package), real_parent)

    def _link_entries(self, folder: str, source: str) -> None:
        for entry in self._listing(source):
            name = entry.rstrip("/")
            self.links.setdefault(os.path.join(folder, name), os.path.join(source, name))


def _folders_above(path: str) -> list[str]:
    """For "a/b/c.py", return "", "a" and "a/b"."""
    parts = path.split("/")
    return ["/".join(parts[:depth]) for depth in range(len(parts))]


def _compares_resolved_paths(source: bytes) -> bool:
    """Whether a module seems to resolve several paths, and to take one relative to another."""
    resolves_several = source.count(b".resolve(") + source.count(b"realpath(") > 1
    compares = any(call in source for call in (b"relative_to(", b"relpath(", b"commonpath("))
    return resolves_several and compares


def _holds_code(folder: str, depth: int = 2) -> bool:
    entries = disk.listing(folder)
    if any(entry.endswith(".py") for entry in entries):
        return True
    subfolders = [os.path.join(folder, entry) for entry in entries if entry.endswith("/")]
    return depth > 0 and any(_holds_code(subfolder, depth - 1) for subfolder in subfolders)
