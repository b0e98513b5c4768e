"""Reading the files that a manifest carries: those that its `file` patches name in `from`."""

from __future__ import annotations

import os
import stat
from collections.abc import Mapping
from dataclasses import dataclass, field

from patchkit.hook.file_facts import FileFacts
from patchkit.patches.entry import PatchEntry
from patchkit.patches.keys import BadKey


@dataclass(frozen=True)
class CarriedFiles:
    """Where the loader gets them. `facts` records what is read from disk.

    `unwritten` goes before the disk. It has files that are yet to be saved, by their `from`.
    """

    facts: FileFacts = field(default_factory=FileFacts)
    unwritten: Mapping[str, bytes] = field(default_factory=dict)

    def content(self, entry: PatchEntry, manifest: str) -> bytes:
        """What a checked entry carries, which for most verbs is nothing. Raises `BadKey`."""
        if not entry.carried_path:
            return b""
        if entry.carried_path in self.unwritten:
            return self.unwritten[entry.carried_path]
        path = path_on_disk(entry, manifest)
        _require_regular(path)
        content: bytes | None = self.facts.probe("read", os.path.abspath(path))
        if content is None:
            raise BadKey("from", f"cannot read {path}: Permission denied", "make it readable")
        return content


def path_on_disk(entry: PatchEntry, manifest: str) -> str:
    """Where the file lies that an entry of a manifest carries."""
    return os.path.join(os.path.dirname(manifest), entry.carried_path)


def _require_regular(path: str) -> None:
    """Reading a pipe or a device might never end."""
    try:
        mode = os.stat(path).st_mode
    except PermissionError as error:
        raise BadKey("from", f"cannot read {path}: {error.strerror}", "make it readable") from None
    except OSError as error:
        remedy = "correct the path, or put the file there; it must travel with the manifest"
        raise BadKey("from", f"cannot read {path}: {error.strerror}", remedy) from None
    if stat.S_ISDIR(mode):
        raise BadKey("from", f"{path} is a folder", "give each file a patch of its own")
    if not stat.S_ISREG(mode):
        raise BadKey("from", f"{path} is not a regular file", "save the content to a file")
