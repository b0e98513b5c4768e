"""A missing name that one of the shipped manifests adds, for builds that lack it."""

from __future__ import annotations

from collections.abc import Iterator

from patchkit.doctor.explanations import Explanation
from patchkit.doctor.log_rules.drift import DRIFT
from patchkit.doctor.logs import LoggedError
from patchkit.doctor.missing_names import missing_name
from patchkit.doctor.origins import LogOrigin
from patchkit.manifests import discovery


def explain(error: LoggedError, origin: LogOrigin) -> Iterator[Explanation]:
    missing = missing_name(error)
    if not missing or not missing.is_catalogued:
        return
    for manifest, file in discovery.builtins().items():
        for patch in discovery.discover(discovery.given([file])).patches:
            if patch.entry.defines_target and str(patch.target) == missing.target:
                cause = (
                    f"This is probably a build of {missing.package} whose version number "
                    "disagrees with its contents."
                )
                remedy = f"patchkit run --manifest builtin:{manifest} -- COMMAND"
                yield Explanation(DRIFT, cause, remedy, missing.target)
                return
