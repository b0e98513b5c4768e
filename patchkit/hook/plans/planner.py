"""Running the planner, `patchkit.engine.child`, in an interpreter of its own.

That keeps YAML and libcst out of the user's process. The two sides send marshalled pairs over
pipes. This side begins with (package, sources). The planner may then ask (probe, argument) about
this process any number of times, and is sent each answer. It ends with ("done", draft).
"""

import marshal
import os
import sys

from patchkit import PatchError
from patchkit.hook import PATCHKIT_FOLDER
from patchkit.hook.file_facts import PROBES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO

    from patchkit.hook.plans.format import PlanDraft
    from patchkit.hook.switched_on import ManifestSource

# The planner loads this very copy of patchkit, and nothing from the current folder.
_PROGRAM = """\
import gc, sys
gc.disable()  # it would only walk modules and syntax trees that live until the end
from importlib.util import module_from_spec, spec_from_file_location
sys.path[:] = filter(None, sys.path)
spec = spec_from_file_location("patchkit", sys.argv[1])
sys.modules["patchkit"] = module_from_spec(spec)
spec.loader.exec_module(sys.modules["patchkit"])
from patchkit.engine.child import serve
serve()
"""
# The planner's descriptors. They are not 0 and 1, since a sitecustomize may print.
_ITS_INPUT = 3
_ITS_OUTPUT = 4


def ask_for_draft(package: str, sources: "list[ManifestSource]") -> "PlanDraft":
    """Run the planner to its end. Raises PatchError if it cannot be started, or gives no answer."""
    python = os.environ.get("PATCHKIT_PYTHON") or sys.executable
    its_input, our_output = os.pipe()
    our_input, its_output = os.pipe()
    try:
        child = _spawn(python, its_input, its_output)
    except (OSError, ValueError, TypeError) as error:
        os.close(our_input)
        os.close(our_output)
        raise _failure(python, str(error)) from None
    finally:
        os.close(its_input)
        os.close(its_output)
    request = (package, [tuple(source) for source in sources])  # marshal takes no subclass
    try:
        with open(our_input, "rb") as incoming, open(our_output, "wb") as outgoing:
            return _converse(request, incoming, outgoing)
    except (EOFError, BrokenPipeError):
        raise _failure(python, "it ended without an answer") from None
    finally:
        try:
            os.waitpid(child, 0)
        except ChildProcessError:
            pass  # the program ignores SIGCHLD


def _spawn(python: str, its_input: int, its_output: int) -> int:
    """Start the planner with the ends of two pipes, and return its process id."""
    command = [python, "-c", _PROGRAM, os.path.join(PATCHKIT_FOLDER, "__init__.py")]
    environment = {**os.environ, "PATCHKIT_DISABLE": "1"}
    environment.pop("PYTHONINSPECT", None)
    environment.pop("PYTHONWARNINGS", None)
    # By way of a spare descriptor, since either end may have the number that the other is to get.
    spare = max(its_input, its_output, _ITS_OUTPUT) + 1
    actions: list[tuple[Any, ...]] = [
        (os.POSIX_SPAWN_DUP2, its_input, spare),
        (os.POSIX_SPAWN_DUP2, its_output, _ITS_OUTPUT),
        (os.POSIX_SPAWN_DUP2, spare, _ITS_INPUT),
        (os.POSIX_SPAWN_OPEN, 0, os.devnull, os.O_RDWR, 0),
        (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_RDWR, 0),
    ]
    return os.posix_spawn(python, command, environment, file_actions=actions)


def _converse(request: "Any", incoming: "BinaryIO", outgoing: "BinaryIO") -> "PlanDraft":
    message = request
    while True:
        marshal.dump(message, outgoing)
        outgoing.flush()
        probe, argument = marshal.load(incoming)
        if probe == "done":
            return argument  # type: ignore[no-any-return]
        message = PROBES[probe](argument)


def _failure(python: str, cause: str) -> PatchError:
    return PatchError(
        f"the patches could not be built with {python}: {cause}.\n"
        "  next: run patchkit lint; set PATCHKIT_PYTHON if this program's interpreter cannot be "
        "started"
    )
