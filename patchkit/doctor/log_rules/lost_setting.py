"""argparse, pydantic or vLLM itself refuses or ignores a flag, a field or a variable."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from patchkit.catalogue import settings
from patchkit.catalogue.settings import Kind, Setting
from patchkit.doctor import lost_settings
from patchkit.doctor.explanations import Explanation
from patchkit.doctor.log_rules.version_skew import UNKNOWN_NAME
from patchkit.doctor.logs import LoggedError
from patchkit.doctor.missing_names import Missing, missing_name
from patchkit.doctor.origins import LogOrigin
from patchkit.errors import did_you_mean

_VLLM = "vllm"
_VLLM_PROGRAM = re.compile(r"\bvllm\b|\b(?:api_server|run_batch)\.py")
_VLLM_USAGE = re.compile(r"\[--(?:max-num-batched-tokens|gpu-memory-utilization) ")
_UNRECOGNIZED = re.compile(r"unrecognized arguments: (.*)|ambiguous option: (\S+) could")
_INVALID_CHOICE = re.compile(r"argument (--[\w-]+)\S*: invalid choice: '?([\w.-]+)")
_VALIDATED = re.compile(r"validation errors? for (\w+)")
_EXTRA_FIELD = re.compile(
    r"(?m)^\s*([\w.]+)\n\s*(?:Unexpected keyword argument|Extra inputs are not permitted)"
)
_EXTRA_IN_REQUEST = re.compile(r"extra_forbidden\W{1,8}loc\W{1,8}body\W{1,8}(\w+)")
_IGNORED_FIELDS = re.compile(r"fields were present in the request but ignored: (.*)")
_UNKNOWN_VARIABLE = re.compile(r"Unknown vLLM environment variable detected: (\w+)")
ANY_COMPLAINT = re.compile(
    "|".join(form.pattern for form in (_EXTRA_IN_REQUEST, _IGNORED_FIELDS, _UNKNOWN_VARIABLE))
)


def explain(error: LoggedError, origin: LogOrigin) -> Iterator[Explanation]:
    if error.program and (_VLLM_PROGRAM.search(error.program) or _VLLM_USAGE.search(origin.log)):
        yield from _flags(error.message, origin)
    yield from _fields_of_config(error.message, origin)
    yield from _keyword(error, origin)
    names = _EXTRA_IN_REQUEST.findall(error.message) + _UNKNOWN_VARIABLE.findall(error.message)
    for listed in _IGNORED_FIELDS.findall(error.message):
        names += re.findall(r"\w+", listed)
    for name in names:
        if lost := lost_settings.ignored(name, origin.version(_VLLM)):
            yield _as_drift(lost)


def _flags(message: str, origin: LogOrigin) -> Iterator[Explanation]:
    if choice := _INVALID_CHOICE.search(message):
        found = settings.along(_VLLM, f"{choice[1]}={choice[2]}")
        yield from _refused([setting for setting in found if setting.is_choice], origin)
    if unrecognized := _UNRECOGNIZED.search(message):
        arguments = (unrecognized[1] or unrecognized[2]).split()
        for argument in dict.fromkeys(arguments):
            if not re.match(r"--?[A-Za-z]", argument):
                continue
            if found := settings.along(_VLLM, argument):
                yield from _refused(_as_far_as_lost(found, origin), origin)
            else:
                yield _never_recorded(argument.partition("=")[0], _current_flags())


def _as_far_as_lost(found: list[Setting], origin: LogOrigin) -> list[Setting]:
    """A lost flag's choice may have advice of its own. Otherwise the flag itself was refused."""
    flag, last = found[0], found[-1]
    is_lost = lost_settings.lost(flag, origin.version(_VLLM))
    return [last, flag] if is_lost and last.is_choice else [flag]


def _current_flags() -> list[str]:
    newest = settings.releases(_VLLM)[-1]
    flags = [setting for setting in settings.of(_VLLM).values() if setting.kind is Kind.FLAG]
    return [flag.name for flag in flags if not flag.is_choice and not flag.loss(newest)]


def _fields_of_config(message: str, origin: LogOrigin) -> Iterator[Explanation]:
    validated = _VALIDATED.search(message)
    known = settings.of(_VLLM)
    for path in _EXTRA_FIELD.findall(message) if validated else ():
        *outer, field = path.split(".")
        owner = validated[1] if validated else ""
        for name in outer:
            holder = known.get(f"{owner}.{name}")
            owner = (holder.holds or "") if holder else ""
        if setting := known.get(f"{owner}.{field}"):
            yield from _refused([setting], origin)
        elif fields := [name for name, other in known.items() if owner and other.owner == owner]:
            yield _never_recorded(f"{owner}.{field}", fields)


def _keyword(error: LoggedError, origin: LogOrigin) -> Iterator[Explanation]:
    missing = missing_name(error)
    # Without a function in the message, the refusal is msgspec's, which no config class uses.
    if missing and missing.kind is Missing.KEYWORD and missing.owner:
        found = settings.find(missing.name)
        yield from _refused([field for field in found if missing.is_call_of(field.owner)], origin)


def _refused(candidates: list[Setting], origin: LogOrigin) -> Iterator[Explanation]:
    """Explain the first of some settings that is lost, or else is too new."""
    installed = origin.version(_VLLM)
    explanations = [lost_settings.lost(setting, installed) for setting in candidates]
    explanations += [lost_settings.too_new(setting, installed) for setting in candidates]
    if explanation := next(filter(None, explanations), None):
        yield _as_drift(explanation)


def _as_drift(explanation: Explanation) -> Explanation:
    return replace(explanation, cause=f"This is drift: {explanation.cause}")


def _never_recorded(name: str, known: Iterable[str]) -> Explanation:
    oldest, *_, newest = settings.releases(_VLLM)
    cause = (
        f"{name} is in no release of vllm from {oldest} to {newest}{did_you_mean(name, known)}. "
        "It may be misspelt, or belong to a fork, a plugin or another release."
    )
    return Explanation(UNKNOWN_NAME, cause, "check its spelling, or leave it out", name)
