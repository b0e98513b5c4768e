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
    from collections.abc import Callable
    from typing import Any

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
_GIVING_WAY = 4  # steps of niceness


def ask_for_draft(package: str, sources: "list[ManifestSource]") -> "PlanDraft":
    """Raises PatchError if the planner cannot be started, or gives no answer."""
    drafts: dict[str, PlanDraft] = {}
    ask_for_drafts([package], sources, drafts.__setitem__)
    return drafts[package]


def ask_for_drafts(
    packages: "list[str]", sources: "list[ManifestSource]", take: "Callable[[str, PlanDraft], None]"
) -> None:
    """Run a planner for each package, side by side, and call `take` as each gives its draft.

    Raises PatchError if the first cannot be started, or gives no answer. Another is then left out.
    """
    python = os.environ.get("PATCHKIT_PYTHON") or sys.executable
    plain_sources = [tuple(source) for source in sources]  # marshal takes no subclass
    planners: list[_Planner] = []
    try:
        for package in packages:
            try:
                planners.append(_Planner(python, package))
            except (OSError, ValueError, TypeError) as error:
                if not planners:
                    raise _failure(python, str(error)) from None
        for planner in planners[1:]:
            planner.give_way()
        for planner in planners:
            planner.send((planner.package, plain_sources))
        _converse(planners, take)
    finally:
        for planner in planners:
            planner.close()
    if planners[0].draft is None:
        raise _failure(python, "it ended without an answer")


class _Planner:
    """One running planner, and this side's ends of its pipes."""

    def __init__(self, python: str, package: str) -> None:
        self.package = package
        self.draft: PlanDraft | None = None
        self.has_ended = False
        its_input, our_output = os.pipe()
        our_input, its_output = os.pipe()
        try:
            self._child = _spawn(python, its_input, its_output)
        except BaseException:
            os.close(our_input)
            os.close(our_output)
            raise
        finally:
            os.close(its_input)
            os.close(its_output)
        self.incoming = open(our_input, "rb")  # noqa: SIM115
        self._outgoing = open(our_output, "wb")  # noqa: SIM115

    def send(self, message: "Any") -> None:
        try:
            marshal.dump(message, self._outgoing)
            self._outgoing.flush()
        except BrokenPipeError:
            self.has_ended = True

    def give_way(self) -> None:
        """With too few cores, let the planner that the program waits for have one to itself."""
        try:
            niceness = os.getpriority(os.PRIO_PROCESS, self._child)
            os.setpriority(os.PRIO_PROCESS, self._child, niceness + _GIVING_WAY)
        except OSError:
            pass

    def answer(self) -> None:
        """Take its next message, which is a question or else the draft."""
        try:
            probe, argument = marshal.load(self.incoming)
        except EOFError:
            self.has_ended = True
            return
        if probe == "done":
            self.draft, self.has_ended = argument, True
        else:
            self.send(PROBES[probe](argument))

    def close(self) -> None:
        self.incoming.close()
        try:
            self._outgoing.close()
        except BrokenPipeError:
            pass
        try:
            os.waitpid(self._child, 0)
        except ChildProcessError:
            pass  # the program ignores SIGCHLD


def _converse(planners: "list[_Planner]", take: "Callable[[str, PlanDraft], None]") -> None:
    """A planner says one thing and then waits, so no message is ever left in a buffer."""
    while running := {p.incoming.fileno(): p for p in planners if not p.has_ended}:
        ready = list(running)
        if len(running) > 1:
            import select

            poll = select.poll()
            for descriptor in running:
                poll.register(descriptor, select.POLLIN)
            ready = [descriptor for descriptor, _ in poll.poll()]
        for descriptor in ready:
            planner = running[descriptor]
            planner.answer()
            if planner.draft:
                take(planner.package, planner.draft)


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


def _failure(python: str, cause: str) -> PatchError:
    return PatchError(
        f"the patches could not be built with {python}: {cause}.\n"
        "  next: run patchkit lint; set PATCHKIT_PYTHON if this program's interpreter cannot be "
        "started"
    )
