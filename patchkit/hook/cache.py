"""The cache folders, and the plans stored in them."""

import _imp
import marshal
import os
import sys
import time

from patchkit.hook import warn as warn
from patchkit.hook.file_facts import Facts, files_hold, hold, read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from patchkit.hook.plan import Mirror, Plan

IN_ENVIRONMENT = os.path.join(sys.prefix, "patchkit-cache")
KINDS = ("plans", "overlays", "sources", "releases", "checks")  # its subfolders
_VARIANTS = 6  # plans kept under one key, so that flipping an `env` switch back costs no build


def user_folder() -> str:
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return os.path.abspath(os.environ.get("PATCHKIT_CACHE_DIR") or os.path.join(home, "patchkit"))


def folders() -> list[str]:
    """Where plans are looked for, in order. A new one goes to the first folder that takes it."""
    built = [] if os.environ.get("PATCHKIT_CACHE_DIR") or not os.path.isdir(IN_ENVIRONMENT) else [IN_ENVIRONMENT]
    last_resort = os.path.join(os.path.abspath(os.environ.get("TMPDIR") or "/tmp"), f"patchkit-{os.geteuid()}")
    return [*built, user_folder(), last_resort]


def distrust(folder: str) -> str | None:
    """Why another user could plant code in this folder, if one could."""
    # Whoever owns the environment can already change the code that runs.
    owners = (0, os.geteuid(), os.stat(os.path.dirname(__file__)).st_uid)
    folder = os.path.realpath(folder)
    inside = [folder, *(os.path.join(folder, part) for part in KINDS)]
    above = [folder]
    while above[-1] != "/":
        above.append(os.path.dirname(above[-1]))
    for path in inside + above[1:]:
        try:
            stat = os.stat(path)
        except OSError:
            continue
        if stat.st_uid not in owners:
            return f"{path} belongs to another user"
        # Above the cache, the sticky bit keeps others from swapping it, as in /tmp.
        if stat.st_mode & 0o022 if path in inside else stat.st_mode & 0o1002 == 0o002:
            return f"other users can write to {path}"
    return None


def trusted(folder: str) -> bool:
    reason = distrust(folder)
    if reason:
        warn(f"not using the cache in {folder}: {reason}.\n  next: chmod go-w it, or set PATCHKIT_CACHE_DIR")
    return not reason


def make_folder(path: str) -> None:
    """Like makedirs, but no level is writable by others, whatever the umask."""
    if not os.path.isdir(path):
        make_folder(os.path.dirname(path))
        try:
            os.mkdir(path, 0o755)
        except FileExistsError:
            if not os.path.isdir(path):
                raise


def write(path: str, data: bytes, mode: int = 0o644) -> None:
    """Replace a file whole, or leave it as it was."""
    temporary = f"{path}.{os.urandom(6).hex()}.tmp"
    try:
        with open(os.open(temporary, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as file:
            file.write(data)
        os.replace(temporary, path)
    except BaseException:
        if os.path.exists(temporary):
            os.unlink(temporary)
        raise


def is_temporary(path: str) -> bool:
    """Whether `write` may have made this name."""
    parts = path.rsplit(".", 2)
    return len(parts) == 3 and len(parts[1]) == 12 and parts[2] == "tmp"


def seal(value: "Any") -> bytes:
    """Plain data behind a checksum."""
    body = marshal.dumps(value)
    return _imp.source_hash(0, body) + body


def unseal(data: bytes | None) -> "Any":
    """None if the data is missing or damaged."""
    if not data or data[:8] != _imp.source_hash(0, data[8:]):
        return None
    try:
        return marshal.loads(data[8:])
    except ValueError:
        return None  # a newer Python's


def variants(path: str) -> list[bytes]:
    """The marshalled plans in a file; none if it is missing or damaged."""
    return unseal(read(path)) or []


def load(folder: str, key: str, mend: "Callable[[Mirror, Plan], Mirror] | None" = None) -> "Plan | None":
    """The stored plan whose facts hold. One whose overlay is out of line serves only if it can be mended."""
    path = os.path.join(folder, "plans", key)
    if not os.path.exists(path) or not trusted(folder):
        return None
    for variant in variants(path):
        plan: Plan = marshal.loads(variant)
        plan["checked_ns"] = time.time_ns()
        mirror = plan.get("mirror")  # an older patchkit's plan has none, and fails its facts
        is_new_lock = mirror is not None and mirror["root"] not in _occupied
        if mirror and not _occupy(mirror["root"]):
            continue
        renewed: Facts = {}
        if hold(plan["facts"], renewed):
            plan["facts"].update(renewed)
            is_whole = not mirror or _is_whole(mirror, renewed)
            if mirror and mend and not is_whole:
                plan["mirror"] = mend(mirror, plan)
                store(folder, key, plan, replacing=variant)
                return plan
            if is_whole:
                if renewed and os.access(path, os.W_OK):
                    try:
                        store(folder, key, plan, replacing=variant)
                    except OSError:
                        pass  # the next start is a little slower, no more
                return plan
        if mirror and is_new_lock:
            os.close(_occupied.pop(mirror["root"]))
    return None


def _is_whole(mirror: "Mirror", renewed: Facts) -> bool:
    fresh: Facts = {}
    if not hold(mirror["facts"], fresh) or (mirror["has_strays"] and not is_used_by_others(mirror["root"])):
        return False
    mirror["facts"].update(fresh)
    renewed.update(fresh)
    return True


def store(folder: str, key: str, plan: "Plan", replacing: bytes = b"") -> None:
    path = os.path.join(folder, "plans", key)
    kept = [each for each in variants(path) if each != replacing and files_hold(marshal.loads(each)["facts"])]
    write(path, seal([marshal.dumps(plan), *kept][:_VARIANTS]))  # type: ignore[arg-type]


_occupied: dict[str, int] = {}  # overlay -> the descriptor that holds its lock


def _occupy(overlay: str) -> bool:
    """Hold a shared lock on an overlay for the life of this process, which keeps `cache prune` away from it."""
    import fcntl

    if overlay not in _occupied:
        try:
            _occupied[overlay] = os.open(overlay, os.O_RDONLY)
        except OSError:
            return False
    try:
        fcntl.flock(_occupied[overlay], fcntl.LOCK_SH)
    except OSError:
        pass  # a file system without locks; pruning cannot lock it either, and so leaves it
    return True


def is_used_by_others(overlay: str) -> bool:
    """Whether another process holds an overlay. This one holds it from now on."""
    import fcntl

    try:
        if _occupy(overlay):
            fcntl.flock(_occupied[overlay], fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    finally:
        _occupy(overlay)
    return False
