"""The version of the code in a tree, which is not always that of the first metadata on the path."""

from __future__ import annotations

import os
import re
import subprocess
from collections.abc import Iterator
from typing import TYPE_CHECKING

from packaging.utils import canonicalize_name
from packaging.version import InvalidVersion, Version

from patchkit.witness import Witness

if TYPE_CHECKING:
    from patchkit.surface.tree import Tree

_ASSIGNMENT = rb"""(?m)^(?:\w+ *= *)*%s(?: *: *str)? *= *(?:\w+ *= *)*["']([^"'\n]+)["'] *(?:#.*)?\r?$"""


def parse(text: str | bytes | None) -> Version | None:
    try:
        return Version(text.decode("latin-1") if isinstance(text, bytes) else text or "")
    except InvalidVersion:
        return None


def _assigned(source: bytes | None, name: bytes = b"__version__") -> Version | None:
    found = re.search(_ASSIGNMENT % name, (source or b"").removeprefix(b"\xef\xbb\xbf"))
    return parse(found[1]) if found else None


def in_code(tree: Tree) -> Version | None:
    names = ("version.py", "_version.py", "__version__.py", "__about__.py", "__init__.py")
    paths = [f"{tree.package}.py", *(f"{tree.package}/{name}" for name in names)]
    return next(filter(None, (_assigned(tree.read(path)) for path in paths if tree.has(path))), None)


def combine(code: Version | None, metadata: Version | None) -> Version | None:
    """The code's word counts. Metadata of the same release may add the local label."""
    if code and metadata and code.base_version == metadata.base_version and not code.local:
        return metadata
    return code or metadata


def of_folder(tree: Tree, location: str, witness: Witness) -> Version | None:
    parent = os.path.dirname(location)
    beside = _beside(tree.package, parent, witness)
    return combine(in_code(tree), beside) or next(filter(None, _of_checkout(tree.package, parent, witness)), None)


def of_metadata(folder: str, witness: Witness) -> Version | None:
    import importlib_metadata

    # Read through the witness first, so that a plan notices when these files change.
    if not any(witness("read", os.path.join(folder, name)) for name in ("METADATA", "PKG-INFO")):
        return None
    metadata = importlib_metadata.Distribution.at(folder).metadata
    return parse(metadata.get("Version")) if metadata else None


def distribution_of(folder: str) -> str:
    return canonicalize_name(os.path.basename(folder).rpartition(".")[0].partition("-")[0])


def _beside(package: str, parent: str, witness: Witness) -> Version | None:
    folders = [os.path.join(parent, name) for name in witness("metadata", parent)]
    mine = [folder for folder in folders if distribution_of(folder) == canonicalize_name(package)]
    owned = re.compile(rb"(?m)^%s(/|\.py,)" % re.escape(package.encode()))
    # A fork, or a distribution with another name than its package, is known by the files that it lists.
    mine = mine or [folder for folder in folders if owned.search(Witness()("read", f"{folder}/RECORD") or b"")]
    found = {of_metadata(folder, witness) for folder in mine} - {None}
    return found.pop() if len(found) == 1 else None


def _of_checkout(package: str, parent: str, witness: Witness) -> Iterator[Version | None]:
    root = os.path.dirname(parent) if os.path.basename(parent) in ("src", "python", "lib") else parent
    yield parse((witness("read", os.path.join(root, "version.txt")) or b"").strip())
    project = (witness("read", os.path.join(root, "pyproject.toml")) or b"").partition(b"[project]")[2]
    project = re.split(rb"(?m)^\[", project)[0]
    named = re.search(rb"""(?m)^name *= *["'](.+?)["']""", project)
    if named and canonicalize_name(named[1].decode("latin-1")) == canonicalize_name(package):
        yield _assigned(project, b"version")
    yield of_metadata(root, witness)
    if witness("exists", os.path.join(root, ".git")):
        for name in ("HEAD", "logs/HEAD", "packed-refs"):
            witness("read", os.path.join(root, ".git", name))
        witness("listing", os.path.join(root, ".git/refs/tags"))
        yield nearest_tag(root, "HEAD")
    for folder in witness("installed"):
        if root.encode() + b'"' in (witness("read", os.path.join(folder, "direct_url.json")) or b""):
            yield of_metadata(folder, witness)  # an editable install of this very folder


def nearest_tag(repository: str, revision: str) -> Version | None:
    command = ["git", "-C", repository, "describe", "--tags", "--abbrev=0", "--match=v[0-9]*", "--match=[0-9]*"]
    try:
        return parse(subprocess.run([*command, revision], capture_output=True, timeout=30).stdout.strip())
    except (OSError, subprocess.TimeoutExpired):
        return None
