"""What an overlay must hold, worked out from upstream's folders."""

import os

from patchkit.hook.portions import merged
from patchkit.witness import Witness, listing, read

# Each start checks every copy, so only a package of up to this many modules is copied whole.
_SMALL_PACKAGE = 100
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

    def __init__(self, base: str, portions: list[str], patched: dict[str, bytes], witness: Witness) -> None:
        self.base = base
        self.patched = patched
        self.folders: dict[str, list[str]] = {}  # real folders, and the upstream folders that each mirrors
        self.links: dict[str, str] = {}
        self.copies: dict[str, str] = {}  # unpatched modules that are real files, and their originals
        self._witness = witness
        self._above_patches = {folder for path in patched for folder in _folders_above(path)}

        package = os.path.relpath(portions[0], base)
        if os.path.isdir(portions[0]):
            self._mirror(package, portions, ())
        self._choose_copies()
        self._link_surroundings(package)
        for folder in self._above_patches:
            self.folders.setdefault(folder, [])
        for path in (*patched, *self.folders):
            self.links.pop(path, None)

    def _mirror(self, path: str, sources: list[str], ancestors: tuple[str, ...]) -> None:
        """Folders of code are real, so that walking them finds everything. Folders of data are one link each."""
        self.folders[path] = sources
        for entry, inner_sources in merged(sources, lambda folder: self._witness("listing", folder)).items():
            inner_path = f"{path}/{entry.rstrip('/')}"
            if entry.endswith("/") and self._is_real(inner_path, inner_sources, ancestors):
                self._mirror(inner_path, inner_sources, (*ancestors, os.path.realpath(sources[0])))
            else:
                self.links[inner_path] = inner_sources[0]

    def _is_real(self, path: str, sources: list[str], ancestors: tuple[str, ...]) -> bool:
        if path in self._above_patches or len(sources) > 1:
            return True
        return os.path.realpath(sources[0]) not in ancestors and _holds_code(sources[0])

    def _choose_copies(self) -> None:
        """`Path(__file__).resolve()` would follow a link out of the overlay, to neighbours that are not patched."""
        modules = [path for path in self.links if path.endswith(".py") and path not in self.patched]
        for path in modules:
            source = read(self.links[path])
            folder, name = os.path.split(path)
            leads_to_patch = name == "__init__.py" and folder in self._above_patches
            if source is not None and (len(modules) <= _SMALL_PACKAGE or leads_to_patch or b"__file__" in source):
                self.copies[path] = self.links.pop(path)

    def _link_surroundings(self, package: str) -> None:
        """Shared libraries reach their neighbours through $ORIGIN/.., and packages their data through __file__."""
        for folder in _folders_above(package):
            source = os.path.normpath(os.path.join(self.base, folder))
            self.folders[folder] = [source]
            for entry in self._witness("listing", source):
                name = entry.rstrip("/")
                self.links[os.path.join(folder, name)] = os.path.join(source, name)


def _folders_above(path: str) -> list[str]:
    parts = path.split("/")
    return ["/".join(parts[:depth]) for depth in range(len(parts))]


def _holds_code(folder: str, depth: int = 2) -> bool:
    entries = listing(folder)
    if any(entry.endswith(".py") for entry in entries):
        return True
    subfolders = [os.path.join(folder, entry) for entry in entries if entry.endswith("/")]
    return depth > 0 and any(_holds_code(subfolder, depth - 1) for subfolder in subfolders)
