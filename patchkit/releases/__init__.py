"""Sources: from what a user types to the trees of releases that need not be installed.

Layer: tools
"""

from __future__ import annotations

import os
import re
from collections.abc import Collection

from patchkit.errors import InputError
from patchkit.releases import folders, git, published, sdists, wheels
from patchkit.releases.archives import LocalArchive
from patchkit.releases.traffic import bytes_fetched
from patchkit.surface.tree import Tree

__all__ = ["bytes_fetched", "open_source"]

_FORMS = "give NAME==VERSION, a range, NAME@latest, a wheel, an sdist, a folder, or git+FOLDER@REVISION"


def open_source(text: str, packages: Collection[str] = (), *, offline: bool = False) -> list[Tree]:
    """Oldest release first: a tree for each of `packages` that a release holds, or else for its main package."""
    if "://" in text:
        # Not echoed, since a URL may hold a credential.
        raise InputError("a URL is not a source", "download or clone it, or name its index in PIP_INDEX_URL")
    if text.startswith("git+"):
        return git.trees(text, packages, offline)
    path = os.path.expanduser(text)
    if os.path.isdir(path):
        return folders.trees(path, text, packages)
    if text.endswith((".whl", *sdists.SUFFIXES)):
        read = wheels.trees if text.endswith(".whl") else sdists.trees
        return read(LocalArchive(path), text, packages)
    wanted = re.fullmatch(r"\s*([A-Za-z0-9][\w.-]*)\s*(?:@\s*latest\s*|([<>=!~].*))", text, re.ASCII)
    if not wanted:
        raise InputError(f"`{text}` is not a folder, an archive or a release", _FORMS)
    return published.trees(wanted[1], wanted[2], packages, offline)
