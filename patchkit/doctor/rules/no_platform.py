"""vLLM imports, but finds no platform to run on."""

from __future__ import annotations

from collections.abc import Iterator

from patchkit.doctor.codes import DoctorCode
from patchkit.doctor.environment import Environment
from patchkit.output.findings import Finding

NO_PLATFORM = DoctorCode("no-platform")


def examine(environment: Environment) -> Iterator[Finding]:
    trial = environment.trial
    if trial.platform and not trial.has_platform:
        devices = ", ".join(environment.devices.values()) or "none"
        message = (
            "no platform is active, so vLLM will say `Failed to infer device type`. "
            f"Devices seen: {devices}."
        )
        remedy = (
            "mend the other findings; or install the build of vLLM, or the platform plugin, for "
            "this hardware"
        )
        yield NO_PLATFORM.finding("error", message, remedy, target="vllm")
