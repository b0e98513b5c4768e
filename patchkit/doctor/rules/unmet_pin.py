"""A requirement is not met: of vLLM or of anything that it needs, or another's of vLLM or torch."""

from __future__ import annotations

from collections.abc import Iterator

from patchkit.doctor import logs, pins
from patchkit.doctor.codes import DoctorCode, error_if
from patchkit.doctor.environment import CORE, Environment
from patchkit.doctor.logs import LoggedError
from patchkit.doctor.origins import LogOrigin
from patchkit.doctor.pins import Pin
from patchkit.output.findings import Finding

UNMET_PIN = DoctorCode("unmet-pin")


def examine(environment: Environment) -> Iterator[Finding]:
    # `failed_import` reports these, as errors that no working platform plugin excuses.
    reported = {(pin.by, pin.name) for pin in stopping_the_import(environment)}
    required = environment.required
    for distribution in dict.fromkeys([*environment.family, *required]):
        for pin in pins.of(distribution, environment.installed):
            if pin.name in CORE:
                pin = pin._replace(found=environment.code_version(pin.name) or pin.found)
            matters = pin.name in CORE or distribution in required
            if matters and pin.found and not pin.is_met and (pin.by, pin.name) not in reported:
                yield finding_of(pin)


def stopping_the_import(environment: Environment) -> dict[Pin, LoggedError]:
    """Return the unmet pins that lie behind the failure of vLLM's import, each with its error."""
    failure = environment.trial.failure
    errors = logs.errors(failure, [])
    origin = LogOrigin(failure, errors, environment.installed)
    return {pin: error for error in errors[::-1] for pin in pins.behind(error, origin)}


def finding_of(pin: Pin, error: LoggedError | None = None) -> Finding:
    is_between_core_packages = pin.name in CORE and pin.by.name.startswith(CORE)
    message = str(pin)
    if is_between_core_packages and pin.name == "torch":
        message += " Compiled code fits only the torch that it was built for."
    if error:
        message += f"\nThe import of vLLM stops there: {error}"
    severity = error_if(is_between_core_packages or bool(error))
    return UNMET_PIN.finding(severity, message, pin.remedy, target=pin.name, file=pin.by.folder)
