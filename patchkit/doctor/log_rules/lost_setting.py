"""argparse, pydantic or vLLM itself refuses or ignores a flag, a field or a variable."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from packaging.version import Version

from patchkit.catalogue import lookup, settings
from patchkit.catalogue.settings import Kind, Setting
from patchkit.doctor import lost_settings
from patchkit.doctor.explanations import Explanation
from patchkit.doctor.log_rules.drift import DRIFT
from patchkit.doctor.log_rules.version_skew import UNKNOWN_NAME, VERSION_SKEW
from patchkit.doctor.logs import LoggedError
from patchkit.doctor.missing_names import Missing, NameInError, missing_name
from patchkit.doctor.origins import LogOrigin
from patchkit.doctor.remedies import compat_command
from patchkit.doctor.typos import meant_by

_VLLM = "vllm"
_ENGINE_ARGUMENTS = "EngineArgs"
_VLLM_PROGRAM = re.compile(r"\bvllm\b|\b(?:api_server|run_batch)\.py")
_VLLM_USAGE = re.compile(r"\[--(?:max-num-batched-tokens|gpu-memory-utilization) ")
_UNRECOGNIZED = re.compile(r"unrecognized arguments: (.*)|ambiguous option: (\S+) could")
_FLAG = re.compile(r"--?[A-Za-z]")
_INVALID_CHOICE = re.compile(r"argument (--[\w-]+)\S*: invalid choice: '?([\w.-]+)")
_BAD_VALUE = re.compile(r"(?s)argument (--[\w-]+).*?(?:Value (.+) cannot be|input_value=(\w+),)")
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
        yield from _old_form(error.message)
    # Another package may have a class of the same name, so only a known field tells it is vLLM's.
    is_in_vllm = _VLLM in error.packages or bool(_VLLM_PROGRAM.search(error.program))
    for explanation in _fields_of_config(error.message, origin):
        if is_in_vllm or explanation.code is not UNKNOWN_NAME:
            yield explanation
    if missing := missing_name(error):
        yield from _keyword(missing, origin)
        yield from _attribute(missing, origin)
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
        words = (unrecognized[1] or unrecognized[2]).split()
        flags = {word: settings.along(_VLLM, word) for word in words if _FLAG.match(word)}
        if any(found and _was_always_there(found[0]) for found in flags.values()):
            return  # so this is another command's parser, or the line was quoted wrongly
        for argument, found in flags.items():
            if found:
                yield from _refused(_as_far_as_lost(found, origin), origin)
            else:
                flag = argument.partition("=")[0]
                yield _never_recorded(flag, "flag of `vllm serve`", _current_flags())


def _old_form(message: str) -> Iterator[Explanation]:
    bad = _BAD_VALUE.search(message)
    form = settings.lost_forms(_VLLM).get(bad[1]) if bad else None
    if bad and form and re.fullmatch(form["pattern"], value := bad[2] or bad[3]):
        release = Version(form["release"])
        cause = f"This is drift: vllm {release} stopped taking a value like {value} for {bad[1]}."
        remedy = f"write it as its --help says, or {compat_command(_VLLM, release)}"
        yield Explanation(DRIFT, cause, remedy, bad[1])


def _was_always_there(setting: Setting) -> bool:
    is_oldest = setting.changes[0].release == settings.releases(_VLLM)[0]
    return is_oldest and not any(change.is_loss for change in setting.changes)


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
        elif fields := _fields_of(owner):
            yield _never_recorded(field, f"field of {owner}", fields)


def _fields_of(cls: str) -> list[str]:
    return [
        setting.field for setting in settings.of(_VLLM).values() if cls and setting.owner == cls
    ]


def _keyword(missing: NameInError, origin: LogOrigin) -> Iterator[Explanation]:
    # Without a function in the message, the refusal is msgspec's, which no config class uses.
    if missing.kind is not Missing.KEYWORD or not missing.owner:
        return
    found = [field for field in settings.find(missing.name) if missing.is_call_of(field.owner)]
    yield from _refused(found, origin)
    if not missing.is_call_of(_ENGINE_ARGUMENTS) or (not found and _is_in_catalogue(missing)):
        return
    if not found:
        yield _never_recorded(missing.name, "engine argument", _fields_of(_ENGINE_ARGUMENTS))
    elif all(map(_was_always_there, found)):
        oldest, *_, newest = settings.releases(_VLLM)
        cause = (
            f"Every vllm from {oldest} to {newest} takes {missing.name}, so the installed one is "
            "probably older, or is a fork."
        )
        yield Explanation(VERSION_SKEW, cause, "upgrade vllm", found[0].name)


def _is_in_catalogue(missing: NameInError) -> bool:
    return any(_ENGINE_ARGUMENTS in name for name in lookup.stories(missing.name))


def _attribute(missing: NameInError, origin: LogOrigin) -> Iterator[Explanation]:
    """Explain a variable that `vllm.envs` lacks, or a flag that parsed arguments lack."""
    if missing.kind is Missing.NAME and missing.owner == "vllm.envs":
        found = [
            setting for setting in settings.find(missing.name) if setting.kind is Kind.VARIABLE
        ]
    elif missing.owner == "Namespace" and "_" in missing.name and _VLLM in origin.log:
        found = settings.along(_VLLM, f"--{missing.name}")
    else:
        return
    if not missing.asker or missing.asker.package != _VLLM:
        yield from _refused(found, origin, is_read=True)


def _refused(
    candidates: list[Setting], origin: LogOrigin, is_read: bool = False
) -> Iterator[Explanation]:
    """Explain the first of some settings that is lost, or else is too new."""
    installed = origin.version(_VLLM)
    explanations = [lost_settings.lost(setting, installed, is_read) for setting in candidates]
    explanations += [lost_settings.too_new(setting, installed) for setting in candidates]
    if explanation := next(filter(None, explanations), None):
        yield _as_drift(explanation)


def _as_drift(explanation: Explanation) -> Explanation:
    return replace(explanation, cause=f"This is drift: {explanation.cause}")


def _never_recorded(name: str, role: str, known: list[str]) -> Explanation:
    oldest, *_, newest = settings.releases(_VLLM)
    cause = (
        f"{name} is no {role} in any release of vllm from {oldest} to {newest}. It may be "
        "misspelt, or belong to a fork, a plugin or another release."
    )
    remedy = "check its spelling, or leave it out"
    if close := meant_by(name, known):
        remedy = f"you may mean {close}"
    return Explanation(UNKNOWN_NAME, cause, remedy, name)
