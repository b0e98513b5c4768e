"""patchkit cannot trust, or cannot write to, the user's cache folder."""

from __future__ import annotations

import os
import shlex
from collections.abc import Iterator

from patchkit.doctor.codes import DoctorCode, error_if
from patchkit.doctor.environment import Environment
from patchkit.hook import cache
from patchkit.output.findings import Finding

UNUSABLE_CACHE = DoctorCode("unusable-cache")


def examine(environment: Environment) -> Iterator[Finding]:
    folder = cache.user_folder()
    if environment.patching.is_wanted and (fault := _fault(folder)):
        has_no_other = all(map(_fault, cache.folders())) and not os.path.isdir(cache.IN_ENVIRONMENT)
        remedy = (
            f"chmod go-w {shlex.quote(folder)}, or set PATCHKIT_CACHE_DIR to a private, writable "
            "folder"
        )
        yield UNUSABLE_CACHE.finding(error_if(has_no_other), f"{fault}.", remedy, file=folder)


def _fault(folder: str) -> str | None:
    if reason := cache.distrust(folder):
        return reason
    while not os.path.exists(folder):  # it would be made, in the nearest folder that exists
        folder = os.path.dirname(folder)
    if not os.path.isdir(folder) or not os.access(folder, os.W_OK):
        return f"{folder} cannot be written"
    return None if os.statvfs(folder).f_bavail else f"the disk of {folder} is full"
