"""What an overlay must hold, worked out from upstream's folders."""

import os

from patchkit.hook.file_facts import FileFacts, listing, read
from patchkit.hook.portions import merged

# Each start checks every copy, so only a folder of up to this many modules is copied whole.
_SMALL_FOLDER = 100
_CHECKOUT_MARKS = ("pyproject.toml", "setup.py", "setup.cfg", ".git")


def base_of(location: str) -> str:
    """The folder that an overlay's top stands for: the package's parent, or the checkout around that."""
    parent = os.path.dirname(location)
    if os.path.basename(parent) in ("site-packages", "dist-packages"):
        return parent
    above = os.path.dirname(parent)
    for folder in (parent, above, os.path.dirname(above)):
        if any(os.path.exists(os.path.join(folder, mark)) for mark in _CHECKOUT_MARKS):
            return folder
    return above if os.path.basename(parent) == "src" else parent


class Layout:
    """Every path is relative to the overlay's top, which is ""."""

    def __init__(self, base: str, portions: list[str], patched: dict[str, bytes], facts: FileFacts) -> None:
        self.base = base
        self.patched = patched
        self.folders: dict[str, list[str]] = {}  # real folders, and the upstream folders that each mirrors
        self.links: dict[str, str] = {}
        self.copies: dict[str, str] = {}  # unpatched modules that are real files, and their originals
        self._facts = facts
        self._above_patches = {folder for path in patched for folder in _folders_above(path)}

        package = os.path.relpath(portions[0], base)
        self.surroundings = _folders_above(package)
        if os.path.isdir(portions[0]):
            self._mirror(package, portions, ())
        self._choose_copies(package)
        self._link_surroundings(package)
        for folder in self._above_patches:
            self.folders.setdefault(folder, [])
        for path in (*patched, *self.folders):
            self.links.pop(path, None)

    def _mirror(self, path: str, sources: list[str], ancestors: tuple[str, ...]) -> None:
        """Folders of code are real, so that walking them finds everything. Folders of data are one link each."""
        self.folders[path] = sources
        for entry, inner_sources in merged(sources, lambda folder: self._facts.probe("listing", folder)).items():
            inner_path = f"{path}/{entry.rstrip('/')}"
            if entry.endswith("/") and self._is_real(inner_path, inner_sources, ancestors):
                self._mirror(inner_path, inner_sources, (*ancestors, os.path.realpath(sources[0])))
            else:
                self.links[inner_path] = inner_sources[0]

    def _is_real(self, path: str, sources: list[str], ancestors: tuple[str, ...]) -> bool:
        if path in self._above_patches or len(sources) > 1:
            return True
        return os.path.realpath(sources[0]) not in ancestors and _holds_code(sources[0])

    def _choose_copies(self, package: str) -> None:
        """`Path(__file__).resolve()` would follow a link out of the overlay, to neighbours that are not patched."""
        modules = [path for path in self.links if path.endswith(".py") and path not in self.patched]
        chosen = set(modules) if len(modules) <= _SMALL_FOLDER else set()
        for path in [] if chosen else modules:
            folder, name = os.path.split(path)
            source = read(self.links[path]) or b""
            if b"__file__" in source and _compares_resolved_paths(source):
                # It must find itself and its neighbours on one side: all upstream, or all in the overlay.
                small_folder, neighbours = _small_folder_around(path, modules, package)
                if small_folder in self._above_patches:
                    chosen.update(neighbours)
            elif b"__file__" in source or (name == "__init__.py" and folder in self._above_patches):
                chosen.add(path)
        for path in sorted(chosen):
            # Where upstream's file is itself a link, resolving it leaves the package without an overlay too.
            if os.access(self.links[path], os.R_OK) and not os.path.islink(self.links[path]):
                self.copies[path] = self.links.pop(path)

    def _link_surroundings(self, package: str) -> None:
        """Shared libraries reach their neighbours through $ORIGIN/.., and packages their data through __file__."""
        for folder in self.surroundings:
            source = os.path.normpath(os.path.join(self.base, folder))
            self.folders[folder] = [source]
            self._link_entries(folder, source)
        location = os.path.join(self.base, package)
        if os.path.islink(location):
            self._link_entries(os.path.dirname(package), os.path.dirname(os.path.realpath(location)))

    def _link_entries(self, folder: str, source: str) -> None:
        for entry in self._facts.probe("listing", source):
            name = entry.rstrip("/")
            self.links.setdefault(os.path.join(folder, name), os.path.join(source, name))


def _folders_above(path: str) -> list[str]:
    parts = path.split("/")
    return ["/".join(parts[:depth]) for depth in range(len(parts))]


def _small_folder_around(path: str, modules: list[str], package: str) -> tuple[str | None, list[str]]:
    """The outermost folder above a path that may be copied whole, and its modules."""
    for folder in _folders_above(path)[package.count("/") + 1 :]:
        inside = [module for module in modules if module.startswith(folder + "/")]
        if len(inside) <= _SMALL_FOLDER:
            return folder, inside
    return None, []


def _compares_resolved_paths(source: bytes) -> bool:
    resolves_others = source.count(b".resolve(") + source.count(b"realpath(") > 1
    return resolves_others and any(word in source for word in (b"relative_to(", b"relpath(", b"commonpath("))


def _holds_code(folder: str, depth: int = 2) -> bool:
    entries = listing(folder)
    if any(entry.endswith(".py") for entry in entries):
        return True
    subfolders = [os.path.join(folder, entry) for entry in entries if entry.endswith("/")]
    return depth > 0 and any(_holds_code(subfolder, depth - 1) for subfolder in subfolders)
