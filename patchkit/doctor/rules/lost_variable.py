"""A variable is set that the installed vLLM no longer reads."""

from __future__ import annotations

import os
from collections.abc import Iterator

from patchkit.catalogue import settings
from patchkit.doctor import lost_settings
from patchkit.doctor.codes import DoctorCode
from patchkit.doctor.environment import Environment
from patchkit.output.findings import Finding

LOST_VARIABLE = DoctorCode("lost-variable")


def examine(environment: Environment) -> Iterator[Finding]:
    for package in settings.packages():
        version = environment.code_version(package)
        known = settings.of(package) if version else {}
        for name in sorted(os.environ.keys() & known.keys()):
            if lost := lost_settings.lost(known[name], version):
                message = f"{name} is set, but {package} {version} does not use it. {lost.cause}"
                yield LOST_VARIABLE.finding("warning", message, lost.remedy, target=name)
