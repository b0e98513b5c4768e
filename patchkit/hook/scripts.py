"""Running the patched file where a module is started by its path, as in `python site/lib/cli.py`."""

import os
import sys

from patchkit import PatchError, _watcher
from patchkit.hook import activation, file_facts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn


def run_patched(script: str) -> None:
    """Called at start-up. Once sys.path is complete, restart on the patched file if there is one."""

    # Just before it runs a script, Python offers the script's path to each path hook.
    def before_the_script(path: str) -> "NoReturn":
        if os.path.abspath(path) == os.path.abspath(script):
            # A new list, since the caller is halfway through the old one.
            sys.path_hooks = [hook for hook in sys.path_hooks if hook is not before_the_script]
            _restart(script)
        raise ImportError

    sys.path_hooks.insert(0, before_the_script)


def _restart(script: str) -> None:
    try:
        patched = _patched_file(script)
    except PatchError as error:
        sys.exit(f"patchkit: {error}")
    if patched:
        arguments = list(sys.orig_argv)
        arguments[-len(sys.argv)] = patched
        os.execv(sys.executable, arguments)


def _patched_file(script: str) -> str | None:
    """Appended names would come after the script's work, so only changed code counts."""
    real = os.path.realpath(script)
    for package in _watcher.packages.intersection(os.path.abspath(script)[:-3].split(os.sep)):
        for location in map(os.path.realpath, file_facts.portions(package)):
            if real != location and not real.startswith(location + os.sep):
                continue
            plan = activation.plan_for(package)
            if plan and plan["error"]:
                raise PatchError(plan["error"])
            path = package + (real.removeprefix(location) or ".py")
            for module in plan["modules"].values() if plan else ():
                if plan and module["path"] == path and module["blocks"] is None:
                    return os.path.join(plan["overlay"], path)
    return None
