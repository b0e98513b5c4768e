"""The facts about the machine that a plan rests on, and the check that they still hold.

Whatever the planner reads, it reads through a `FileFacts`, by naming one of the `PROBES`. A stored
plan is used only while each of those probes gives the same answer.
"""

import os
import sys

from patchkit.hook import disk, path_clauses, upstream
from patchkit.hook.digests import digest, digest_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

# (probe, argument) -> (the path's stamp or None, a digest of the answer)
# An equal stamp spares running the probe. An unequal one proves nothing.
Facts = dict[tuple[str, str], tuple[object, object]]


def _links_and_kinds(folder: str) -> "list[tuple[str, str | bool]]":
    """Return each name in a folder with its link's destination, or else whether it is a folder."""
    try:
        with os.scandir(folder) as entries:
            return sorted(
                (entry.name, os.readlink(entry) if entry.is_symlink() else entry.is_dir())
                for entry in entries
                if entry.name != "__pycache__"
            )
    except OSError:
        return []


def _installed_metadata(_: str) -> "list[str]":
    """Return the path of each distribution's metadata folder, in the order of sys.path."""
    paths = []
    for entry in sys.path:
        if names := disk.metadata_folders(entry):
            folder = os.path.join(os.path.abspath(entry), "")
            paths += [folder + name for name in names]
    return paths


def _digests_of_files(paths: str) -> "list[str]":
    return [digest(disk.read(path) or b"") for path in paths.split("\0")]


def _stamp_of_files(paths: str) -> int:
    return hash(tuple(map(disk.stamp, paths.split("\0"))))


PROBES: "dict[str, Callable[[str], Any]]" = {
    "read": disk.read,
    "files": _digests_of_files,  # see `FileFacts.depend_on_files`
    "listing": disk.listing,
    "entries": _links_and_kinds,
    "metadata": disk.metadata_folders,
    "exists": os.path.exists,
    "installed": _installed_metadata,
    "locate": upstream.locate,
    "portions": upstream.portions,
    "env": os.environ.get,
    path_clauses.PROBE: path_clauses.exists,
    "python": lambda _: ".".join(map(str, sys.version_info[:3])),
}
# Only the process that will import the package can answer these.
_ABOUT_THE_PROCESS = ("installed", "locate", "portions", "env", "python", path_clauses.PROBE)
# The answers of these change only when the stamp of their path does.
_STAMPED = ("read", "listing", "entries", "metadata")


def _stamp_for(probe: str, argument: str) -> object:
    """Take it before the probe runs, so that a change in between shows at the next check."""
    if probe in _STAMPED:
        return disk.settled_stamp(argument)
    if probe == "files":
        stamp = _stamp_of_files(argument)
        return stamp if all(map(disk.settled_stamp, argument.split("\0"))) else None
    return None


def _digest_of_answer(answer: object) -> str:
    return digest(answer) if isinstance(answer, bytes) else digest_of(answer)


_UNREADABLE = _digest_of_answer(None)


class FileFacts:
    """Runs probes, and records their answers as facts.

    In the planner, `ask_process` passes on the probes that only the user's process can answer.
    """

    def __init__(self, ask_process: "Callable[[str, str], Any] | None" = None) -> None:
        self.recorded: Facts = {}
        self._ask_process = ask_process

    def probe(self, probe: str, argument: str = "") -> "Any":
        stamp = _stamp_for(probe, argument)
        if self._ask_process and probe in _ABOUT_THE_PROCESS:
            answer = self._ask_process(probe, argument)
        else:
            answer = PROBES[probe](argument)
        self.recorded.setdefault((probe, argument), (stamp, _digest_of_answer(answer)))
        return answer

    def depend_on_files(self, paths: "Iterable[str]") -> None:
        """Record the content of many files as one fact, which halves the cost of checking them."""
        self.probe("files", "\0".join(sorted(paths)))


class FactCheck:
    """Checks recorded facts, and gives a new stamp to those that hold though theirs has changed."""

    def __init__(self) -> None:
        self.has_new_stamps = False  # storing the facts again would make the next check quicker

    def passes(self, facts: Facts) -> bool:
        for (probe, argument), (stamp, answer) in facts.items():
            stamp_of = _stamp_of_files if probe == "files" else disk.stamp
            if stamp is not None and stamp == stamp_of(argument):
                continue
            if probe == "read" and answer == _UNREADABLE and not os.path.exists(argument):
                continue  # a shortcut, since a plan may rest on hundreds of absent files
            if probe not in PROBES:
                return False  # another patchkit's
            new_stamp = _stamp_for(probe, argument)
            if _digest_of_answer(PROBES[probe](argument)) != answer:
                return False
            if new_stamp:
                facts[probe, argument] = (new_stamp, answer)
                self.has_new_stamps = True
        return True


def files_hold(facts: Facts) -> bool:
    """Whether a plan may still serve some process.

    Other environments may share the cache, so only the facts about files can be judged.
    """
    about_files = {key: fact for key, fact in facts.items() if key[0] not in _ABOUT_THE_PROCESS}
    return FactCheck().passes(about_files)
