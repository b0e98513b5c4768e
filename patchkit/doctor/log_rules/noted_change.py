"""An error whose message is quoted by one of the catalogue's notes."""

from __future__ import annotations

from collections.abc import Iterator

from patchkit.catalogue import history
from patchkit.doctor.explanations import Explanation
from patchkit.doctor.log_rules.drift import DRIFT
from patchkit.doctor.logs import LoggedError
from patchkit.doctor.origins import LogOrigin
from patchkit.manifests import compat


def explain(error: LoggedError, origin: LogOrigin) -> Iterator[Explanation]:
    for package in compat.packages():
        for note in history.notes(package):
            if note.error and note.error in error.message:
                change = f"{note.target} changed in {package} {note.release}"
                cause = f"This is probably drift: {change}."
                yield Explanation(DRIFT, cause, note.text, note.target)
                return
