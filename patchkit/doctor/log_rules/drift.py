"""A missing name or parameter that the catalogue knows: which release changed it, and the cure."""

from __future__ import annotations

import re
from typing import NamedTuple

from packaging.version import Version

from patchkit.catalogue import lookup
from patchkit.catalogue.lookup import Event, EventKind
from patchkit.catalogue.names import top_package
from patchkit.doctor.codes import DoctorCode
from patchkit.doctor.logs import Explanation, LoggedError
from patchkit.doctor.missing_names import NameInError, missing_name

DRIFT = DoctorCode("drift")


class _Account(NamedTuple):
    what_happened: str
    remedy: str


def explain(error: LoggedError) -> Explanation | None:
    missing = missing_name(error)
    stories = _stories(missing, error.message) if missing else {}
    if not missing or not stories:
        return None
    oldest_name = missing.name if missing.name in stories else next(iter(stories))
    if missing.package:
        name, claim = missing.name, "This is drift"
    else:
        # The message has a class or a keyword without its module, as any other package's may.
        name, claim = oldest_name, "This may be drift, though only the name matches"
    account = _account(name, oldest_name, stories[oldest_name])
    return Explanation(DRIFT, f"{claim}: {account.what_happened}", account.remedy, name)


def _stories(missing: NameInError, message: str) -> dict[str, list[Event]]:
    """Return the histories that may be the missing name's, the likeliest first."""
    stories = lookup.stories(missing.name)
    if not missing.is_keyword:
        return stories
    callee = re.match(r"\w+", message)  # as in `EngineArgs.__init__() got an unexpected ...`
    of_parameter = {}
    for name in sorted(stories, key=lambda name: not (callee and callee[0] in name)):
        kinds = (EventKind.SIGNATURE, EventKind.NOTE)
        if events := [event for event in stories[name] if event.kind in kinds]:
            of_parameter[name] = events
    return of_parameter


def _account(name: str, oldest_name: str, events: list[Event]) -> _Account:
    """Say why a name is missing, from the history of the name that it began as."""
    package = top_package(oldest_name)
    last = events[-1]
    if last.to == name:
        return _Account(
            f"{name} came with {package} {last.release}, so the installed one is probably older.",
            f"upgrade {package}, or add the patch {{moved: '{oldest_name}', to: '{name}'}}",
        )
    events = _since_arrival(name, events)
    first = events[0]
    what = first.text if first.kind in (EventKind.MOVED, EventKind.SIGNATURE) else "changed"
    change = f"in {package} {first.release}, {name} {what.rstrip('.')}."
    command = _compat_command(package, first.release)
    if any(event.kind in (EventKind.SIGNATURE, EventKind.RESTORED) for event in events):
        return _Account(change, command)
    if last.kind is EventKind.MOVED:
        return _Account(change, f"{command}, or the patch {{moved: '{name}', to: '{last.to}'}}")
    # A module that was split is gone, though its names live on.
    if split := _first_move_out_of(name, package):
        command = _compat_command(package, split)
        return _Account(f"{package} {last.release} split {name} up.", command)
    return _Account(f"{package} {last.release} removed or changed {name}.", last.detail)


def _since_arrival(name: str, events: list[Event]) -> list[Event]:
    """Return the events after the last move to a name."""
    arrivals = [index for index, event in enumerate(events) if event.to == name]
    return events[arrivals[-1] + 1 :] if arrivals else events


def _first_move_out_of(holder: str, package: str) -> Version | None:
    for step in lookup.steps_of(package):
        if any(old.startswith((f"{holder}:", f"{holder}.")) for old in step.moved):
            return step.release
    return None


def _compat_command(package: str, release: Version) -> str:
    """Return the command that undoes the changes of a release, and of all later ones."""
    earlier = [step.release for step in lookup.steps_of(package) if step.release < release]
    return f"patchkit run --compat {package}=={earlier[-1] if earlier else 0} -- COMMAND"
