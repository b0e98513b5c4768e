"""A sitecustomize.py that would start patchkit never runs, since Python loads only the first."""

from __future__ import annotations

import os
from collections.abc import Iterator

from patchkit.doctor.codes import DoctorCode
from patchkit.doctor.environment import Environment
from patchkit.hook import switched_on
from patchkit.hook.disk import read
from patchkit.output.findings import Finding

HIDDEN_SITECUSTOMIZE = DoctorCode("hidden-sitecustomize")


def examine(environment: Environment) -> Iterator[Finding]:
    if environment.patching.fault:
        return
    loaded = environment.patching.fresh_start.sitecustomize
    # The one that `patchkit enable` writes goes on to run the next.
    if not loaded or _mentions(loaded, b"_patchkit_chain"):
        return
    for entry in environment.path:
        file = os.path.join(entry, "sitecustomize.py")
        is_users_own = _mentions(file, b"patchkit") and not file.startswith(switched_on.BOOT)
        if is_users_own and not os.path.samefile(file, loaded):
            message = f"only one sitecustomize loads, and {loaded} hides this one."
            remedy = "patchkit enable FILE, which needs no sitecustomize"
            yield HIDDEN_SITECUSTOMIZE.finding("error", message, remedy, file=file)


def _mentions(file: str, word: bytes) -> bool:
    return word in (read(file) or b"")
