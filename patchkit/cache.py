"""The cache folders, and the plans stored in them."""

import _imp
import marshal
import os
import sys

from patchkit.witness import Facts, files_hold, hold, read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patchkit.plan import Plan

IN_ENVIRONMENT = os.path.join(sys.prefix, "patchkit-cache")
KINDS = ("plans", "overlays", "sources", "releases", "checks")  # its subfolders
_VARIANTS = 6  # plans kept under one key, so that flipping an `env` switch back costs no build
_warned: set[str] = set()


def warn(message: str) -> None:
    """Say something once. It bypasses `warnings`, which many programs silence wholesale."""
    if message not in _warned and sys.stderr:
        _warned.add(message)
        print(f"patchkit: warning: {message}", file=sys.stderr)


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


def variants(path: str) -> list[bytes]:
    """The marshalled plans in a file; none if it is missing or damaged."""
    data = read(path) or b""
    body = data[8:]
    return marshal.loads(body) if data[:8] == _imp.source_hash(0, body) else []


def load(folder: str, key: str) -> "Plan | None":
    path = os.path.join(folder, "plans", key)
    if os.path.exists(path) and trusted(folder):
        for variant in variants(path):
            plan: Plan = marshal.loads(variant)
            if plan["overlay"] and not _occupy(plan["overlay"]):
                continue
            renewed: Facts = {}
            if hold(plan["facts"], renewed):
                if renewed and os.access(path, os.W_OK):
                    plan["facts"].update(renewed)
                    try:
                        store(folder, key, plan, replacing=variant)
                    except OSError:
                        pass  # the next start is a little slower, no more
                return plan
            _vacate(plan["overlay"])
    return None


def store(folder: str, key: str, plan: "Plan", replacing: bytes = b"") -> None:
    path = os.path.join(folder, "plans", key)
    kept = [each for each in variants(path) if each != replacing and files_hold(marshal.loads(each)["facts"])]
    body = marshal.dumps([marshal.dumps(plan), *kept][:_VARIANTS])  # type: ignore[arg-type]
    write(path, _imp.source_hash(0, body) + body)


_occupied: dict[str, list[int]] = {}


def _occupy(overlay: str) -> bool:
    """Hold a shared lock on an overlay for the life of this process, which keeps `cache prune` away from it."""
    import fcntl

    try:
        descriptor = os.open(overlay, os.O_RDONLY)
    except OSError:
        return False
    _occupied.setdefault(overlay, []).append(descriptor)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_SH)
    except OSError:
        pass  # a file system without locks; pruning cannot lock it either, and so leaves it
    return True


def _vacate(overlay: str) -> None:
    if _occupied.get(overlay):
        os.close(_occupied[overlay].pop())
