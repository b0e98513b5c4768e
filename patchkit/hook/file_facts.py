"""Facts about the machine that a plan rests on, and the check that they still hold.

Whatever the planner reads, it reads through a `FileFacts`. A stored plan is used only while every fact is unchanged.
"""

import os
import sys

from patchkit.hook.digests import digest as digest
from patchkit.hook.digests import digest_of as digest_of
from patchkit.hook.disk import SETTLING_NS as SETTLING_NS
from patchkit.hook.disk import listing as listing
from patchkit.hook.disk import metadata_folders as metadata_folders
from patchkit.hook.disk import read as read
from patchkit.hook.disk import settled_stamp as settled_stamp
from patchkit.hook.disk import stamp as _stamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from importlib.machinery import ModuleSpec
    from typing import Any

# (probe, argument) -> (stamp, value). An equal stamp spares running the probe; an unequal one proves nothing.
Facts = dict[tuple[str, str], tuple[object, object]]

OVERLAY_RECORD = ".patchkit-overlay"  # at the top of each overlay


def entries(folder: str) -> list[tuple[str, str | bool]]:
    """An overlay's folder: each name with its link's destination, or else with whether it is a folder."""
    try:
        with os.scandir(folder) as found:
            kept = (entry for entry in found if entry.name != "__pycache__")
            return sorted((entry.name, os.readlink(entry) if entry.is_symlink() else entry.is_dir()) for entry in kept)
    except OSError:
        return []


def installed_metadata(_: str) -> list[str]:
    return [os.path.abspath(os.path.join(entry, name)) for entry in sys.path for name in metadata_folders(entry)]


def locate(package: str) -> str | None:
    """The folder or file that the other finders would load a top-level name from; "" for one built into Python."""
    spec = _upstream_spec(package)
    return next(iter(_locations(spec)), "") if spec else None


def portions(package: str) -> list[str]:
    """Like `locate`, but with every folder of a namespace package."""
    spec = _upstream_spec(package)
    return _locations(spec) if spec else []


def _upstream_spec(package: str) -> "ModuleSpec | None":
    from patchkit.hook.delegation import ask_others

    spec = getattr(sys.modules.get(package), "__spec__", None)
    if spec is None or package in redirected:
        spec = ask_others(package, None, unpatched=True)
    return spec


def _locations(spec: "ModuleSpec") -> list[str]:
    if spec.has_location and spec.origin:
        is_package = spec.submodule_search_locations is not None
        found = [os.path.dirname(spec.origin) if is_package else spec.origin]
    else:
        found = [folder for folder in spec.submodule_search_locations or () if os.path.isdir(folder)]
    return list(dict.fromkeys(outside_overlay(os.path.abspath(path)) for path in found))


def outside_overlay(path: str) -> str:
    """Upstream's path for one in an overlay. A program that puts its package's parent on sys.path leads there."""
    cache_folder, _, rest = path.rpartition("/overlays/")
    name, _, inside = rest.partition("/")
    if cache_folder and os.path.exists(f"{cache_folder}/overlays/{name}/{OVERLAY_RECORD}"):
        from patchkit.hook.overlay import read_record

        if record := read_record(f"{cache_folder}/overlays/{name}"):
            return os.path.join(record["base"], inside)
    return path


redirected: set[str] = set()  # packages whose loaded module points at an overlay, not at upstream

PROBES: "dict[str, Callable[[str], Any]]" = {
    "read": read,
    "listing": listing,
    "entries": entries,
    "metadata": metadata_folders,
    "exists": os.path.exists,
    "installed": installed_metadata,
    "locate": locate,
    "portions": portions,
    "env": os.environ.get,
    "python": lambda _: ".".join(map(str, sys.version_info[:3])),
}
# Only the process that will import the package can answer these.
ABOUT_THE_PROCESS = ("installed", "locate", "portions", "env", "python")
_STAMPED = ("read", "listing", "entries", "metadata")


def _summary(value: object) -> str:
    return digest(value) if isinstance(value, bytes) else digest_of(value)


class FileFacts:
    """Answers probes and remembers the answers."""

    def __init__(self, ask_process: "Callable[[str, str], Any] | None" = None) -> None:
        self.recorded: Facts = {}
        self._ask_process = ask_process

    def probe(self, probe: str, argument: str = "") -> "Any":
        stamp = settled_stamp(argument) if probe in _STAMPED else None
        if self._ask_process and probe in ABOUT_THE_PROCESS:
            value = self._ask_process(probe, argument)
        else:
            value = PROBES[probe](argument)
        self.recorded.setdefault((probe, argument), (stamp, _summary(value)))
        return value


def hold(facts: Facts, renewed: Facts | None = None) -> bool:
    """`renewed` receives the facts that hold under a new stamp, which would spare the next check their probes."""
    current = FileFacts()
    for key, (stamp, summary) in facts.items():
        if stamp is None or stamp != _stamp(key[1]):
            if key[0] not in PROBES:
                return False  # another patchkit's
            current.probe(*key)
            if current.recorded[key][1] != summary:
                return False
            if renewed is not None and current.recorded[key][0]:
                renewed[key] = current.recorded[key]
    return True


def files_hold(facts: Facts) -> bool:
    """Whether a plan may still serve some process. Other environments share a cache, so only files can be judged."""
    return hold({key: value for key, value in facts.items() if key[0] not in ABOUT_THE_PROCESS})
