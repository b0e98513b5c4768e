"""Running the patched file when a module is started by its path, as in `python site/lib/cli.py`."""

import os
import sys

from patchkit import PatchError
from patchkit.hook import plans, upstream

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn


def run_patched(script: str, packages: "set[str]") -> None:
    """Arrange to restart on the script's patched file, if one of these packages has one.

    This is called at start-up, and the restart has to wait until sys.path is complete.
    """

    # Just before it runs a script, Python offers the script's path to each path hook.
    def before_the_script(path: str) -> "NoReturn":
        if os.path.abspath(path) == os.path.abspath(script):
            # A new list, since the caller is halfway through the old one.
            sys.path_hooks = [hook for hook in sys.path_hooks if hook is not before_the_script]
            for package in packages:
                _restart_if_patched(script, package)
        raise ImportError

    sys.path_hooks.insert(0, before_the_script)


def _restart_if_patched(script: str, package: str) -> None:
    try:
        patched = _patched_file(script, package)
    except PatchError as error:
        sys.exit(f"patchkit: {error}")
    if patched:
        arguments = list(sys.orig_argv)
        arguments[-len(sys.argv)] = patched  # sys.argv is their tail, from the script on
        os.execv(sys.executable, arguments)


def _patched_file(script: str, package: str) -> "str | None":
    """Return the overlay's file for a script whose existing lines are changed.

    Appended statements do not count, since they would run after the script's work.
    """
    path = _path_in_plan(script, package)
    plan = plans.require(package) if path else None
    if plan is None:
        return None
    for module in plan["modules"].values():
        if module["path"] == path and module["blocks"] is None:
            return os.path.join(plan["overlay"], module["path"])
    return None


def _path_in_plan(script: str, package: str) -> "str | None":
    """Return the script's path as a plan names it, such as "lib/cli.py", if the package has it."""
    real = os.path.realpath(script)
    for location in map(os.path.realpath, upstream.portions(package)):
        if real == location:
            return f"{package}.py"
        if real.startswith(location + os.sep):
            return package + real.removeprefix(location)
    return None
