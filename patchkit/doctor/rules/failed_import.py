"""`import vllm` hangs, ends the interpreter, or raises. The rules for logs explain the last."""

from __future__ import annotations

import re
import signal
from collections.abc import Iterator
from dataclasses import replace

from patchkit.doctor import tracebacks
from patchkit.doctor.codes import DoctorCode
from patchkit.doctor.environment import Environment
from patchkit.doctor.probes import ProbeAnswer
from patchkit.doctor.rules import unmet_pin
from patchkit.output.findings import Finding

IMPORT_HANGS = DoctorCode("import-hangs")
IMPORT_CRASHES = DoctorCode("import-crashes")


def examine(environment: Environment) -> Iterator[Finding]:
    trial = environment.trial
    if trial.cut_short:
        yield _hang_or_crash(trial.cut_short, environment.timeout)
    statement = "from vllm import LLM" if trial.platform else "import vllm"
    stopping = unmet_pin.stopping_the_import(environment)
    for pin, error in stopping.items():
        yield unmet_pin.finding_of(pin, error)
    for finding in tracebacks.diagnose(trial.failure, "", environment.installed):
        if not (stopping and finding.code == unmet_pin.UNMET_PIN.name):
            yield replace(finding, message=f"`{statement}` fails. {finding.message}")


def _hang_or_crash(child: ProbeAnswer, timeout: float) -> Finding:
    file, line = _innermost_frame(child.output)
    if child.status is None:
        message = f"`import vllm` had not finished after {timeout:g} seconds."
        if file:
            message += " It was at this line."
        remedy = "check the driver and any network mount; on a slow machine, raise --timeout"
        return IMPORT_HANGS.finding("error", message, remedy, target="vllm", file=file, line=line)
    how = f"status {child.status}"
    if child.status < 0:
        how = signal.strsignal(-child.status) or "a signal"
    message = f"`import vllm` ends the interpreter: {how}."
    remedy = (
        "mend the other findings first; compiled code that does not fit the machine or torch can "
        "do this"
    )
    return IMPORT_CRASHES.finding("error", message, remedy, target="vllm", file=file, line=line)


def _innermost_frame(output: str) -> tuple[str, int]:
    """Return the first real file and line in the stack that `faulthandler` printed, if it did."""
    stack = output.partition("most recent call first")[2]
    frame = re.search(r'File "([^"<]+)", line (\d+) in', stack)
    return (frame[1], int(frame[2])) if frame else ("", 0)
