"""An error that `known_changes.yaml` traces to one release of some package."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from packaging.version import Version

from patchkit.catalogue import lookup
from patchkit.catalogue.lookup import EventKind
from patchkit.catalogue.names import top_package
from patchkit.doctor.explanations import Explanation
from patchkit.doctor.log_rules.drift import DRIFT
from patchkit.doctor.logs import LoggedError
from patchkit.doctor.origins import LogOrigin
from patchkit.doctor.remedies import compat_command, pip_install
from patchkit.manifests import document

_FILE = Path(__file__).parents[1] / "known_changes.yaml"
_NEAREST_FRAMES = 4
_UNDOING = (EventKind.RESTORED, EventKind.SIGNATURE, EventKind.MOVED)


class KnownChange(NamedTuple):
    """An entry of the file, whose heading says what the keys mean."""

    error: str
    release: str
    change: str
    file: str
    gained: str = ""
    lost: str = ""
    near: str = ""
    too_old: str = ""
    instead: str = ""
    restored: str = ""

    @property
    def package(self) -> str:
        return self.release.split()[0]

    @property
    def version(self) -> Version:
        return Version(self.release.split()[1])


@functools.cache
def changes() -> list[KnownChange]:
    entries = document.parse(_FILE.read_text("utf-8"), str(_FILE)).value["changes"]
    return [KnownChange(**entry) for entry in entries]


def explain(error: LoggedError, origin: LogOrigin) -> Iterator[Explanation]:
    frames = error.frames[-_NEAREST_FRAMES:]
    near = "\n".join([*(f"{at.file} {at.function} {at.source}" for at in frames), error.message])
    for known in changes():
        if re.search(known.error, str(error)) and re.search(known.near, near):
            installed = origin.version(known.package)
            if installed and (installed < known.version) != bool(known.too_old):
                continue
            cause = f"This is probably drift: {known.release} {known.change}."
            if known.too_old:
                cause += f" The installed {known.package} is older."
            yield Explanation(DRIFT, cause, _remedy(known), known.package)
            return


def _remedy(known: KnownChange) -> str:
    pin = f"{known.package}{'>=' if known.too_old else '<'}{known.version}"
    ways = [_undoing_command(known), known.instead, pip_install(pin)]
    return "; or ".join(filter(None, ways))


def _undoing_command(known: KnownChange) -> str:
    stories = lookup.stories(known.restored) if known.restored else {}
    for name, events in stories.items():
        for event in events:
            if top_package(name) == known.package and event.kind in _UNDOING:
                return compat_command(known.package, min(event.release, known.version))
    return ""
