"""Reading files and folders. What cannot be read counts as absent, so nothing here raises."""

import os
import time

# A file that changed this recently could change again without its timestamps moving.
SETTLING_NS = 2_000_000_000
_METADATA_SUFFIXES = (".dist-info", ".egg-info")


def read(path: str) -> bytes | None:
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read()
    except OSError:
        return None


def listing(folder: str) -> "list[str]":
    """Return the sorted names in a folder, those of folders with a final slash.

    `__pycache__` is left out, since it comes and goes.
    """
    try:
        with os.scandir(folder or ".") as entries:
            return sorted(_listed(entry) for entry in entries if entry.name != "__pycache__")
    except OSError:
        return []


def _listed(entry: "os.DirEntry[str]") -> str:
    try:
        return entry.name + "/" if entry.is_dir() else entry.name
    except OSError:
        return entry.name  # a link in a loop, or into a folder that may not be searched


def metadata_folders(folder: str) -> "list[str]":
    """Return the sorted names of the `.dist-info` and `.egg-info` entries in a folder."""
    try:
        # This test costs a tenth of the one below, and most names fail it.
        names = [name for name in os.listdir(folder or ".") if "-info" in name]
    except (OSError, TypeError, ValueError):  # anything may stand on sys.path, even bytes
        return []
    return sorted([name for name in names if name.endswith(_METADATA_SUFFIXES)])


def stamp(path: str) -> "tuple[int, int, int, int] | None":
    """Return a file's or folder's timestamps, size and inode."""
    try:
        status = os.stat(path)
    except (OSError, TypeError, ValueError):
        return None
    return status.st_ctime_ns, status.st_mtime_ns, status.st_size, status.st_ino


def settled_stamp(path: str) -> object:
    """Return a stamp that is sure to differ once the file, or the folder's listing, changes.

    None if the path is absent, or changed too recently for that to be sure.
    """
    current = stamp(path)
    if current and time.time_ns() - current[0] >= SETTLING_NS:
        return current
    return None
