"""An error whose message is quoted by one of the catalogue's notes."""

from __future__ import annotations

from patchkit.catalogue import history
from patchkit.doctor.log_rules.drift import DRIFT
from patchkit.doctor.logs import Explanation, LoggedError
from patchkit.manifests import compat


def explain(error: LoggedError) -> Explanation | None:
    for package in compat.packages():
        for note in history.notes(package):
            if note.error and note.error in error.message:
                change = f"{note.target} changed in {package} {note.release}"
                cause = f"This is probably drift: {change}."
                return Explanation(DRIFT, cause, note.text, note.target)
    return None
