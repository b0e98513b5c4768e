"""There are manifests, but a fresh interpreter would not apply them."""

from __future__ import annotations

import sys
from collections.abc import Iterator

from patchkit.doctor.codes import DoctorCode, error_if
from patchkit.doctor.environment import Environment
from patchkit.output.findings import Finding

NOT_HOOKED = DoctorCode("not-hooked")


def examine(environment: Environment) -> Iterator[Finding]:
    patching = environment.patching
    manifests = patching.manifests
    if not manifests.packages:
        return
    if not patching.is_wanted:
        message = "PATCHKIT_DISABLE is set, so no patch is applied."
        yield NOT_HOOKED.finding("warning", message, "unset PATCHKIT_DISABLE")
        return
    watched = patching.fresh_start.watched
    if watched is None:
        # A plugin's manifest may have nothing to do here, in which case nothing is lost.
        is_needed = bool(manifests.compat) or any(outcome.fits for outcome in patching.outcomes)
        packages = ", ".join(sorted(manifests.packages))
        message = (
            f"There are patches for {packages}, but a fresh interpreter does not start patchkit."
        )
        yield NOT_HOOKED.finding(error_if(is_needed), message, "patchkit enable")
    elif watched:
        for package in sorted(manifests.packages.difference(watched) & sys.stdlib_module_names):
            message = (
                f"{package} is patched only once a module from outside the standard library has "
                "been imported."
            )
            yield NOT_HOOKED.finding("warning", message, "patchkit enable", target=package)
