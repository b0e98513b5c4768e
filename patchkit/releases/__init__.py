"""From what a user types as a source, such as `vllm==0.27.1`, to the trees of those releases.

Nothing is installed, built or run. `open_source` picks the reader:

    a folder              folders
    git+FOLDER@REVISION   git
    a wheel or an sdist   wheels, sdists, over zips and tars, which read an `archives.Archive`
    NAME==VERSION         published: index_settings says where to look, index and pages list the
                          files, selection picks one, and remote reads it through network

`layout` tells which packages a source holds, `projects` what lies around them, and `store` keeps
what was fetched. `history` lists the releases or commits between two trees.

Layer: tools
"""

from __future__ import annotations

import os
import re
from collections.abc import Collection

from patchkit.errors import InputError
from patchkit.releases import folders, git, published, sdists, wheels
from patchkit.releases.archives import LocalArchive
from patchkit.releases.layout import EVERY_PACKAGE
from patchkit.releases.traffic import bytes_fetched
from patchkit.surface.tree import Tree

__all__ = ["EVERY_PACKAGE", "bytes_fetched", "open_source"]

_FORMS = (
    "give NAME==VERSION, a range, NAME@latest, a wheel, an sdist, a folder, or git+FOLDER@REVISION"
)
_REQUIREMENT = re.compile(
    r"\s*(?P<name>[A-Za-z0-9][\w.-]*)\s*(?:@\s*latest\s*|(?P<specifiers>[<>=!~].*))", re.ASCII
)


def open_source(text: str, packages: Collection[str] = (), *, offline: bool = False) -> list[Tree]:
    """The trees of each release that `text` stands for, oldest first.

    A release gives a tree for each of `packages` that it holds, or else one for its main package.
    """
    if "://" in text:
        # Not echoed, since a URL may hold a credential.
        remedy = "download or clone it, or name its index in PIP_INDEX_URL"
        raise InputError("a URL is not a source", remedy)
    if text.startswith("git+"):
        return git.trees(text, packages, offline)
    path = os.path.expanduser(text)
    if os.path.isdir(path):
        return folders.trees(path, text, packages)
    if text.endswith(".whl"):
        return wheels.trees(LocalArchive(path), text, packages)
    if text.endswith(sdists.SUFFIXES):
        return sdists.trees(LocalArchive(path), text, packages)
    requirement = _REQUIREMENT.fullmatch(text)
    if not requirement:
        raise InputError(f"`{text}` is not a folder, an archive or a release", _FORMS)
    return published.trees(requirement["name"], requirement["specifiers"], packages, offline)
