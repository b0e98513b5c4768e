"""Making sure that a worker runs the same patched code as the process that started it."""

import os
import sys

from patchkit import PatchError
from patchkit.hook.switched_on import BUNDLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patchkit.hook.plans.format import Plan

_PARENT = "PATCHKIT_PARENT"  # KEY=DIGEST for each plan that the parent runs, between spaces


def start() -> None:
    """Set up a Ray worker. This is what a `runtime_env` names as its set-up hook.

    Since the hook must be imported, a node that lacks patchkit fails, and does not run unpatched.
    """
    from patchkit.hook.ray import worker

    worker.set_up()


def announce(plan: "Plan") -> None:
    """Tell multiprocessing's children what this process runs."""
    digests = _announced_digests()
    if digests.get(plan["key"]) != plan["digest"]:
        digests[plan["key"]] = plan["digest"]
        os.environ[_PARENT] = " ".join(f"{key}={digest}" for key, digest in digests.items())
        retire_fork_server()


def _announced_digests() -> "dict[str, str]":
    digests = {}
    for entry in os.environ.get(_PARENT, "").split():
        key, _, digest = entry.partition("=")
        digests[key] = digest
    return digests


def retire_fork_server() -> None:
    """Have multiprocessing start a new fork server, which hands on the current variables.

    The old one goes on serving its children, and ends with this process.
    """
    server = getattr(sys.modules.get("multiprocessing.forkserver"), "_forkserver", None)
    if server and getattr(server, "_forkserver_pid", None):
        with server._lock:
            server._forkserver_pid = None


def verify(package: str, plan: "Plan | None") -> None:
    """Raise PatchError if this worker's parent, or its Ray driver, runs other patched code."""
    if plan and _is_multiprocessing_child():
        parents_digest = _announced_digests().get(plan["key"])
        if parents_digest not in (None, plan["digest"]):
            raise PatchError(
                f"this worker's patches of {package} differ from its parent's: a manifest, "
                f"{package} or an `env` switch changed after the parent started.\n"
                "  next: restart the program"
            )
    if BUNDLE in os.environ:
        from patchkit.hook.ray import worker

        worker.compare_with_driver(package, plan)


def _is_multiprocessing_child() -> bool:
    marks = ("from multiprocessing.", "--multiprocessing-")
    # A fork server's command begins with `import sys` in later patch releases of Python.
    return any(word.removeprefix("import sys; ").startswith(marks) for word in sys.orig_argv)
