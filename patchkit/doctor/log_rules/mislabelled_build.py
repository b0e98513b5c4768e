"""A missing name that one of the shipped manifests adds, for builds that lack it."""

from __future__ import annotations

from patchkit.doctor.log_rules.drift import DRIFT
from patchkit.doctor.logs import Explanation, LoggedError
from patchkit.doctor.missing_names import missing_name
from patchkit.manifests import discovery


def explain(error: LoggedError) -> Explanation | None:
    missing = missing_name(error)
    if not missing or not missing.package:
        return None
    for manifest, file in discovery.builtins().items():
        for patch in discovery.discover(discovery.given([file])).patches:
            if patch.entry.defines_target and str(patch.target) == missing.name:
                cause = (
                    f"This is probably a build of {missing.package} whose version number "
                    "disagrees with its contents."
                )
                remedy = f"patchkit run --manifest builtin:{manifest} -- COMMAND"
                return Explanation(DRIFT, cause, remedy, missing.name)
    return None
