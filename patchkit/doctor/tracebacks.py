"""The registry of the rules that explain an error in a log, and the findings made from them."""

from __future__ import annotations

from patchkit.catalogue import lookup
from patchkit.doctor import lifetimes, logs, pins, programs
from patchkit.doctor.codes import DoctorCode, error_if
from patchkit.doctor.distributions import DistributionFolder
from patchkit.doctor.explanations import Explanation, LogRule
from patchkit.doctor.lifetimes import Lifetime
from patchkit.doctor.log_rules import (
    changed_parameter,
    drift,
    hidden_package,
    installation,
    known_change,
    lost_setting,
    mislabelled_build,
    missed_workers,
    missing_package,
    mixed_files,
    noted_change,
    other_release,
    unmet_pin,
    version_skew,
)
from patchkit.doctor.logs import LoggedError
from patchkit.doctor.missing_names import (
    QUOTED_ERROR,
    Missing,
    NameInError,
    is_distinctive,
    missing_name,
)
from patchkit.doctor.origins import LogOrigin
from patchkit.output.findings import Finding

# The first rule that explains an error has the word, so the surer ones come first.
LOG_RULES = [
    LogRule(installation.explain, bare_lines=installation.ANY_SYMPTOM),
    LogRule(hidden_package.explain),
    LogRule(missed_workers.explain),
    LogRule(noted_change.explain),
    LogRule(lost_setting.explain, bare_lines=lost_setting.ANY_COMPLAINT),
    LogRule(mixed_files.explain),
    LogRule(mislabelled_build.explain),
    LogRule(known_change.explain),
    LogRule(drift.explain),
    LogRule(missing_package.explain),
    LogRule(unmet_pin.explain, bare_lines=unmet_pin.FROM_PIP),
    LogRule(other_release.explain),
    LogRule(changed_parameter.explain),
    LogRule(version_skew.explain),
]
# Beside an error that stopped the program, most of what was logged in passing is noise.
_RULES_FOR_ASIDES = [rule for rule in LOG_RULES if rule.bare_lines]
UNEXPLAINED = DoctorCode("unexplained")  # no rule explains any of a log's errors

_MOST_ERRORS = 200
_LONGEST_QUOTE = 600
_MOST_LEADS = 3
# What a parent process says of any failure in a child.
_ECHOES = (
    "Engine core initialization failed",
    "initialization failed due to an exception",
    "Engine process failed",
    "EngineCore encountered an issue",
    "failed to be inspected",
    "Error raised in subprocess",
    "ChildFailedError",
)


def errors(log: str) -> list[LoggedError]:
    """Return a log's exceptions, and the other lines that some rule takes for errors."""
    patterns = [rule.bare_lines for rule in LOG_RULES if rule.bare_lines]
    return logs.errors(log, [*patterns, QUOTED_ERROR])


def diagnose(
    log: str, log_name: str, installed: dict[str, DistributionFolder] | None = None
) -> list[Finding]:
    """Return a finding for each error that a rule explains or, if none does, for the first cause.

    An error without a frame is placed in the log itself, by `log_name`. That is empty for a
    traceback from the environment under examination, whose distributions are `installed`.
    """
    latest = _distinct(errors(log))[-_MOST_ERRORS:]
    origin = LogOrigin(log, latest, installed)
    findings: dict[tuple[DoctorCode, str, str], Finding] = {}
    explained: set[str] = set()
    fatal = [error for error in latest if not error.is_aside]
    for error in latest:
        if error.cause and str(error.cause) in explained:
            explained.add(str(error))  # it only wraps its cause
            continue
        rules = _RULES_FOR_ASIDES if error.is_aside and fatal else LOG_RULES
        for explanation in _explanations(rules, error, origin):
            explained.add(str(error))
            finding = _explained(error, explanation, origin, log_name)
            key = explanation.code, explanation.target, explanation.remedy
            if key not in findings or findings[key].severity != "error":
                findings[key] = finding
    found = sorted(findings.values(), key=lambda finding: finding.severity != "error")
    if any(finding.severity == "error" for finding in found) or (found and not fatal):
        return found
    if not latest:
        return []
    targets = {finding.target for finding in found}
    found += [finding for finding in programs.examine(origin) if finding.target not in targets]
    causes = [error for error in fatal if not _is_echo(error)] or fatal or latest
    return [_unexplained(causes[-1], log_name, has_leads=bool(found)), *found]


def _distinct(logged: list[LoggedError]) -> list[LoggedError]:
    """A repeated error keeps its first frames, and its last place in the order."""
    distinct: dict[str, LoggedError] = {}
    for error in logged:
        first = distinct.pop(str(error), error)
        is_fuller = (error.frames and not first.frames) or (first.is_aside and not error.is_aside)
        distinct[str(error)] = error if is_fuller else first
    return list(distinct.values())


def _explanations(rules: list[LogRule], error: LoggedError, origin: LogOrigin) -> list[Explanation]:
    return next(filter(None, (list(rule.explain(error, origin)) for rule in rules)), [])


def _is_echo(error: LoggedError) -> bool:
    return any(echo in str(error.first_cause) for echo in _ECHOES)


def _explained(
    error: LoggedError, explanation: Explanation, origin: LogOrigin, log_name: str
) -> Finding:
    unmet = map(str, pins.behind(error, origin))
    message = "\n".join([_quoted(error), explanation.cause, *unmet])
    remedy = explanation.remedy
    if log_name and explanation.can_be_examined:
        remedy += "; patchkit doctor, run in that environment, gives the evidence"
    file, line = _place(error, log_name)
    severity = error_if(not error.is_aside)
    return explanation.code.finding(
        severity, message, remedy, target=explanation.target, file=file, line=line
    )


def _unexplained(last: LoggedError, log_name: str, has_leads: bool) -> Finding:
    error = last.first_cause
    lines = [_quoted(error)]
    if error is not last:
        lines.append(f"That is the first cause of {_quoted(last)}")
    if error.context:
        lines.append(f"It was raised while handling {_quoted(error.context.first_cause)}")
    if remote := [frame for frame in error.frames if frame.is_remote_code]:
        lines.append(f"It came through {remote[-1].author}, which may need another transformers.")
    elif error.frames and error.frames[-1].package:
        lines.append(f"It was raised in {error.packages[0]}.")
    missing = missing_name(error)
    if missing:
        lines += [f"{lifetime.name} is in {lifetime}." for lifetime in _lifetimes_near(missing)]
    remedy = "run patchkit doctor in that environment" if log_name else "mend any other finding"
    if has_leads:
        lines.append("The log does not prove a cause, but each warning here is a possible one.")
        remedy = "mend the warnings first"
    else:
        lines.append("doctor knows no cause of this error.")
    if missing and other_release.is_unimported_module(missing):
        module = f"{missing.owner}.{missing.name}"
        remedy = f"import {module} first, since a package need not import its modules"
    elif missing and is_distinctive(missing.name) and lookup.stories(missing.name):
        remedy += f"; patchkit where {missing.name} has changes to that name, perhaps elsewhere"
    file, line = _place(error, log_name)
    return UNEXPLAINED.finding("error", "\n".join(lines), remedy, file=file, line=line)


def _lifetimes_near(missing: NameInError) -> list[Lifetime]:
    """Return the name's own or, of a keyword that an unnamed class refused, the few there are."""
    if missing.kind is not Missing.KEYWORD:
        return [missing.lifetime] if missing.lifetime else []
    if missing.owner != "__init__" or not is_distinctive(missing.name):
        return []
    found = [one for one in lifetimes.of_parameter(missing.name) if ".__init__(" in one.name]
    return found if len(found) <= _MOST_LEADS else []


def _quoted(error: LoggedError) -> str:
    """Return an error's text, cut short at a space so that no secret is left half masked."""
    text = str(error)
    if len(text) <= _LONGEST_QUOTE:
        return text
    return f"{text[:_LONGEST_QUOTE].rpartition(' ')[0]} ..."


def _place(error: LoggedError, log_name: str) -> tuple[str, int]:
    if log_name and not error.frames:
        return log_name, error.line_in_log
    missing = missing_name(error)
    if missing and missing.asker:  # and not the `__getattr__` that refused it
        return missing.asker.file, missing.asker.line
    return error.place
