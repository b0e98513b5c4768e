"""The registry of the rules that explain an error in a log, and the findings made from them."""

from __future__ import annotations

from patchkit.doctor import logs
from patchkit.doctor.codes import DoctorCode
from patchkit.doctor.log_rules import (
    drift,
    installation,
    mislabelled_build,
    mixed_files,
    noted_change,
    version_skew,
)
from patchkit.doctor.logs import Explanation, LoggedError, LogRule
from patchkit.output.findings import Finding

# The first rule that explains an error has the word, so the surer ones come first.
LOG_RULES = [
    LogRule(installation.explain, bare_lines=installation.ANY_SYMPTOM),
    LogRule(noted_change.explain),
    LogRule(mixed_files.explain),
    LogRule(mislabelled_build.explain),
    LogRule(drift.explain),
    LogRule(version_skew.explain),
]
UNEXPLAINED = DoctorCode("unexplained")  # no rule explains any of a log's errors

_MOST_ERRORS = 200
# What vLLM's parent process says of any failure in a child.
_ECHOES = (
    "Engine core initialization failed",
    "initialization failed due to an exception",
    "Engine process failed",
)


def errors(log: str) -> list[LoggedError]:
    """Return a log's exceptions, and the other lines that some rule takes for errors."""
    return logs.errors(log, [rule.bare_lines for rule in LOG_RULES if rule.bare_lines])


def diagnose(log: str, log_name: str) -> list[Finding]:
    """Return a finding for each error that a rule explains or, if none does, for the last.

    An error without a frame is placed in the log itself, by `log_name`. That is empty for a
    traceback from the environment under examination, whose user needs no advice to examine it.
    """
    distinct: dict[str, LoggedError] = {}
    for error in errors(log):
        # A repeated error keeps its first frame, and its last place in the order.
        distinct[str(error)] = distinct.pop(str(error), error)
    latest = list(distinct.values())[-_MOST_ERRORS:]
    findings = []
    for error in latest:
        if explanation := _explanation(error):
            findings.append(_explained(error, explanation, log_name))
    if latest and not findings:
        causes = [error for error in latest if not _is_echo(error)] or latest
        findings.append(_unexplained(causes[-1], log_name))
    return findings


def _explanation(error: LoggedError) -> Explanation | None:
    return next(filter(None, (rule.explain(error) for rule in LOG_RULES)), None)


def _is_echo(error: LoggedError) -> bool:
    return any(echo in error.message for echo in _ECHOES)


def _explained(error: LoggedError, explanation: Explanation, log_name: str) -> Finding:
    message = f"{str(error).lstrip(': ')}\n{explanation.cause}"
    remedy = explanation.remedy
    if log_name and explanation.can_be_examined:
        remedy += "; patchkit doctor, run in that environment, gives the evidence"
    file, line = _place(error, log_name)
    return explanation.code.finding(
        "error", message, remedy, target=explanation.target, file=file, line=line
    )


def _unexplained(error: LoggedError, log_name: str) -> Finding:
    message = f"{error}\ndoctor knows no cause of this error."
    remedy = "mend the other findings first, or reinstall vLLM"
    if log_name:
        remedy = "run patchkit doctor in that environment"
    file, line = _place(error, log_name)
    return UNEXPLAINED.finding("error", message, remedy, file=file, line=line)


def _place(error: LoggedError, log_name: str) -> tuple[str, int]:
    if log_name and not error.file:
        return log_name, error.line_in_log
    return error.file, error.line
