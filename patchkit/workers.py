"""Making sure that workers run the patches of the process that started them, on this machine or on another."""

import os
import sys

from patchkit import PatchError, _disabled
from patchkit.hook import cache
from patchkit.hook.file_facts import digest, read
from patchkit.hook.switched_on import BUNDLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from patchkit.hook.plan import Plan

_PARENT = "PATCHKIT_PARENT"
_bundles: "dict[str, dict[str, Any]]" = {}
has_started = False  # whether Ray has run `start` in this process


def announce(plan: "Plan") -> None:
    """Tell multiprocessing's children what this process runs."""
    announced = os.environ.get(_PARENT, "").split()
    news = f"{plan['key']}={plan['digest']}"
    if news not in announced:
        others = [entry for entry in announced if not entry.startswith(plan["key"])]
        os.environ[_PARENT] = " ".join([*others, news])
        retire_fork_server()


def retire_fork_server() -> None:
    """Have multiprocessing start a new fork server. A running one would hand on the variables that it began with.

    It goes on serving its children, and ends with this process.
    """
    server = getattr(sys.modules.get("multiprocessing.forkserver"), "_forkserver", None)
    if server and getattr(server, "_forkserver_pid", None):
        with server._lock:
            server._forkserver_pid = None


def verify(package: str, plan: "Plan | None") -> None:
    """Raise if the driver, or the parent of a multiprocessing worker, runs other patched code."""
    mine = plan["digest"] if plan else ""
    if plan and _is_multiprocessing_child():
        parents = dict(each.partition("=")[::2] for each in os.environ.get(_PARENT, "").split())
        if parents.get(plan["key"], mine) != mine:
            raise PatchError(
                f"this worker's patches of {package} differ from its parent's: a manifest, {package} or an `env` "
                "switch changed after the parent started.\n  next: restart the program"
            )
    if BUNDLE not in os.environ or _bundle().get("job"):
        return
    driver = _bundle()["packages"].get(package, {"digest": "", "patches": []})
    if driver and driver["digest"] != mine:
        here, there = set(applied(plan)), set(driver["patches"])
        detail = "".join(
            f"\n  only on the {side}: {', '.join(sorted(ids))}"
            for side, ids in (("driver", there - here), ("worker", here - there))
            if ids
        )
        raise PatchError(
            f"this worker's patches of {package} differ from its driver's (on {os.uname().nodename})."
            + (detail or "\n  the same patches give other code, so the releases differ")
            + f"\n  next: install the driver's {package} and patchkit on this node, and enable no other manifest there;"
            + " if the nodes are meant to differ, set PATCHKIT_RAY=0 on the driver"
        )


def _is_multiprocessing_child() -> bool:
    """A fork server's command begins with `import sys` in later patch releases of Python."""
    starts = ("from multiprocessing.", "--multiprocessing-")
    return any(word.removeprefix("import sys; ").startswith(starts) for word in sys.orig_argv)


def applied(plan: "Plan | None") -> list[str]:
    return sorted(row["id"] for row in (plan["rows"] if plan else ()) if row["state"] in ("applies", "drifted"))


def _bundle() -> "dict[str, Any]":
    text = os.environ[BUNDLE]
    if text not in _bundles:
        import binascii
        import json
        import zlib

        try:
            bundle = json.loads(zlib.decompress(binascii.a2b_base64(text)))
            if bundle["format"] != 1:
                raise ValueError("it comes from a newer patchkit")
        except (ValueError, zlib.error, KeyError, TypeError) as error:
            remedy = "install the driver's patchkit on this node, and let patchkit alone set the variable"
            raise PatchError(f"{BUNDLE} cannot be read: {error}.\n  next: {remedy}") from None
        _bundles[text] = bundle
    return _bundles[text]


def drivers_manifests() -> list[tuple[str, str]]:
    """(owner, reference). What came by value is written to the cache, and from there read like any other."""
    return [(each["owner"], each.get("builtin") or _unpack(each["files"])) for each in _bundle()["manifests"]]


def _unpack(files: dict[str, str]) -> str:
    failure = "it is not private"
    for root in filter(cache.trusted, cache.folders()):
        folder = os.path.join(root, "sources", digest(ascii(files).encode()))
        paths = [os.path.join(folder, os.path.basename(name)) for name in files]
        try:
            cache.make_folder(folder)
            for path, text in zip(paths, files.values(), strict=True):
                if read(path) != text.encode("latin-1"):
                    cache.write(path, text.encode("latin-1"))
            return paths[0]
        except OSError as error:
            failure = error.strerror or str(error)
    raise PatchError(f"no cache folder takes the driver's manifests: {failure}.\n  next: set PATCHKIT_CACHE_DIR")


def start() -> None:
    """Ray's set-up hook. That it must import patchkit stops a node without it from running unpatched."""
    global has_started
    import patchkit

    has_started = True
    if _disabled() and BUNDLE in os.environ:
        expected = _bundle()["packages"]
        patched = {package for package, driver in expected.items() if driver is None or driver["digest"]}
        sys.meta_path.insert(0, _Disabled(patched))
    # vLLM gives a worker each variable of the driver's that it lacks. These name files of the driver's machine.
    for name in ("PATCHKIT_MANIFESTS", "PATCHKIT_CACHE_DIR", "PATCHKIT_REPORT"):
        os.environ.setdefault(name, "")
    os.environ.setdefault("PATCHKIT_PYTHON", sys.executable)
    for name, value in _bundle().get("variables", {}).items() if BUNDLE in os.environ else ():
        if value is None:
            os.environ.pop(name, None)
        else:
            os.environ[name] = value
    patchkit.install()


class _Disabled:
    """Raises at import, where Ray passes the error on. From the hook, it would only say that a worker died."""

    def __init__(self, packages: set[str]) -> None:
        self.packages = packages

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name in self.packages:
            raise PatchError(f"the driver patches {name}, but PATCHKIT_DISABLE is set on this node.\n  next: unset it")
