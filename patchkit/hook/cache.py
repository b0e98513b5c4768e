"""patchkit's cache folders: where they are, whether they can be trusted, and how to write there."""

import _imp
import marshal
import os
import stat
import sys

from patchkit.hook import PATCHKIT_FOLDER, warn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

IN_ENVIRONMENT = sys.prefix.rstrip("/") + "/patchkit-cache"  # what `patchkit build` fills
KINDS = ("plans", "overlays", "sources", "releases", "checks")  # the subfolders of a cache
CHECKSUM_BYTES = 8


def user_folder() -> str:
    if chosen := os.environ.get("PATCHKIT_CACHE_DIR"):
        return os.path.abspath(chosen)
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return os.path.abspath(os.path.join(home, "patchkit"))


def folders() -> "list[str]":
    """Return where plans are looked for, in order. A new one goes to the first that takes it."""
    temporary = os.path.abspath(os.environ.get("TMPDIR") or "/tmp")
    usual = [user_folder(), os.path.join(temporary, f"patchkit-{os.geteuid()}")]
    if not os.environ.get("PATCHKIT_CACHE_DIR") and os.path.isdir(IN_ENVIRONMENT):
        return [IN_ENVIRONMENT, *usual]
    return usual


def distrust(folder: str) -> "str | None":
    """Return why another user could plant code in a cache folder, if one could."""
    # Whoever owns the environment can already change the code that runs.
    owners = (0, os.geteuid(), os.stat(PATCHKIT_FOLDER).st_uid)
    folder = os.path.realpath(folder)
    inside = [folder, *(f"{folder.rstrip('/')}/{kind}" for kind in KINDS)]
    for path in inside + _folders_above(folder):
        try:
            status = os.stat(path)
        except OSError:
            continue
        if status.st_uid not in owners:
            return f"{path} belongs to another user"
        if path in inside:
            is_open = bool(status.st_mode & (stat.S_IWGRP | stat.S_IWOTH))
        else:
            # The sticky bit keeps others from swapping what lies below, as in /tmp.
            is_open = bool(status.st_mode & stat.S_IWOTH) and not status.st_mode & stat.S_ISVTX
        if is_open:
            return f"other users can write to {path}"
    return None


def _folders_above(path: str) -> "list[str]":
    """For /a/b/c, return /a/b, /a and /."""
    above = []
    while path != "/":
        path = path.rpartition("/")[0] or "/"
        above.append(path)
    return above


def trusted(folder: str) -> bool:
    """Whether a cache folder may be used. If not, this warns of it."""
    reason = distrust(folder)
    if reason:
        warn(
            f"not using the cache in {folder}: {reason}.\n"
            "  next: chmod go-w it, or set PATCHKIT_CACHE_DIR"
        )
    return not reason


def make_folder(path: str) -> None:
    """Like `os.makedirs`, but no level is writable by others, whatever the umask."""
    if not os.path.isdir(path):
        make_folder(os.path.dirname(path))
        try:
            os.mkdir(path, 0o755)
        except FileExistsError:
            if not os.path.isdir(path):
                raise


def write(path: str, data: bytes, mode: int = 0o644) -> None:
    """Replace a file of the cache whole, or leave it as it was.

    Nothing of the old file is kept, and nothing is synced, since a damaged entry is only built
    again. For a file of the user's there is `patchkit.user_files`.
    """
    temporary = temporary_name(path)
    try:
        with open(os.open(temporary, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as file:
            file.write(data)
        os.replace(temporary, path)
    except BaseException:
        if os.path.exists(temporary):
            os.unlink(temporary)
        raise


def temporary_name(path: str) -> str:
    """Return a path under which to prepare a file or folder, before it is renamed to `path`."""
    return f"{path}.{os.urandom(6).hex()}.tmp"


def is_temporary(path: str) -> bool:
    """Whether `temporary_name` may have made this path."""
    if not path.endswith(".tmp"):
        return False
    _, dot, digits = path.removesuffix(".tmp").rpartition(".")
    return bool(dot) and len(digits) == 12 and not digits.strip("0123456789abcdef")


def seal(value: "Any") -> bytes:
    """Marshal plain data behind a checksum, which only this version of Python can verify."""
    body = marshal.dumps(value)
    return _imp.source_hash(0, body) + body


def unseal(data: "bytes | None") -> "Any":
    """Return what `seal` was given, or None if the data is missing or damaged."""
    if not data:
        return None
    body = data[CHECKSUM_BYTES:]
    if data[:CHECKSUM_BYTES] != _imp.source_hash(0, body):
        return None
    try:
        return marshal.loads(body)
    except ValueError:
        return None  # a newer Python's
