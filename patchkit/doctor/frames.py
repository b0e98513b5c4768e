"""One frame of a traceback in a log, and whose code it is."""

from __future__ import annotations

import functools
import os
import re
from dataclasses import dataclass
from pathlib import Path

from patchkit.hook.disk import metadata_folders, read
from patchkit.manifests import compat

_LARGEST_SOURCE = 4 << 20
_IN_SITE = re.compile(r".*-packages/(\w+)(?:/|\.)")
_IN_STANDARD_LIBRARY = re.compile(r"/(?:lib(?:64)?/python\d[\d.]*|Lib)/")


@dataclass(frozen=True)
class LoggedFrame:
    file: str
    line: int
    function: str = ""
    source: str = ""  # the lines that the log quotes, stripped

    @functools.cached_property
    def is_here(self) -> bool:
        """Whether this machine has the file, with the quoted text on that line."""
        quoted = self.source.partition("\n")[0]
        return bool(quoted) and _lines_of(self.file)[self.line - 1 : self.line] == [quoted]

    @functools.cached_property
    def package(self) -> str | None:
        """The installed package that the file belongs to. A user's own file has none."""
        if package := package_by_path(self.file):
            return package
        top = top_of(self.file) if self.is_here else None
        return top.name if top and top.is_dir() and metadata_folders(str(top.parent)) else None

    @property
    def is_remote_code(self) -> bool:
        """Whether it is a model's own code, which transformers copies out of its repository."""
        return "/transformers_modules/" in self.file

    @property
    def is_users(self) -> bool:
        is_standard = _IN_STANDARD_LIBRARY.search(self.file)
        return not (self.package or self.is_remote_code or is_standard)

    @property
    def author(self) -> str:
        """Whose code it is, in words for a sentence."""
        if self.is_remote_code:
            return f"the model's own {os.path.basename(self.file)}"
        return self.package or os.path.basename(self.file)

    def spells(self, word: str) -> bool:
        return bool(re.search(rf"\b{re.escape(word)}\b", self.source))


def package_by_path(file: str) -> str | None:
    """Return a file's package: any in site-packages, or a catalogued one in its checkout."""
    if in_site := _IN_SITE.match(file):
        return in_site[1]
    in_checkout = _checkouts().search(file)
    return in_checkout[in_checkout.lastindex or 0] if in_checkout else None


@functools.cache
def _checkouts() -> re.Pattern[str]:
    spellings = (rf"(?:^|/{name}[\w.-]*(?:/src)?)/({name})/" for name in compat.packages())
    return re.compile("|".join(spellings))


def top_of(file: str) -> Path:
    """Return the outermost package around a file of this machine, or else the file."""
    path = top = Path(os.path.abspath(file))
    for folder in path.parents:
        if folder.name.endswith("-packages"):
            return folder / path.relative_to(folder).parts[0]
        if os.path.isfile(folder / "__init__.py"):
            top = folder
    return top


@functools.lru_cache(maxsize=64)
def _lines_of(file: str) -> list[str]:
    """A log may name anything, so only a regular file with a source's name and size is read."""
    if (
        not file.endswith(".py")
        or not os.path.isfile(file)
        or os.path.getsize(file) > _LARGEST_SOURCE
    ):
        return []
    return [line.strip().decode(errors="replace") for line in (read(file) or b"").splitlines()]
