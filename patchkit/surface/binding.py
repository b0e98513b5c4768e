"""Whether a call binds to a parameter list."""

from __future__ import annotations

from collections.abc import Collection
from inspect import Parameter as Kinds

from patchkit.errors import counted
from patchkit.surface.parameters import POSITIONAL, Parameter, named


def mismatch(
    parameters: list[Parameter], count: int, keywords: Collection[str], *, more: bool = False
) -> tuple[str, str] | None:
    """Why a call of `count` positional arguments fails, and the parameter concerned. `more`: it also has * or **."""
    kinds = {each.kind for each in parameters}
    positional = [each.name for each in parameters if each.kind in POSITIONAL]
    by_keyword = {name for name, each in named(parameters).items() if each.kind != Kinds.POSITIONAL_ONLY}
    for name in keywords:
        if name not in by_keyword and Kinds.VAR_KEYWORD not in kinds:
            return f"it has no parameter `{name}`", name
        if name in by_keyword and name in positional[:count]:
            return f"`{name}` is given both by position and by name", name
    if count > len(positional) and Kinds.VAR_POSITIONAL not in kinds:
        return f"it takes {counted(len(positional), 'positional argument')}, not {count}", ""
    given = {*positional[:count], *by_keyword.intersection(keywords)}
    missing = [each.name for each in parameters if each.is_required and each.name not in given]
    if missing and not more:
        return f"it requires {', '.join(f'`{name}`' for name in missing)}", missing[0]
    return None


def cannot_stand_in(candidate: list[Parameter], model: list[Parameter], extra: int = 0) -> tuple[str, str] | None:
    """Why `candidate` fails one of the usual calls of `model`, behind `extra` positional arguments."""
    positional = [each for each in model if each.kind in POSITIONAL]
    required = sum(each.is_required for each in positional)
    keyword_only = [each for each in model if each.kind == Kinds.KEYWORD_ONLY]
    optional = [each.name for each in positional[required:] if each.kind != Kinds.POSITIONAL_ONLY]
    open_ended = len(named(model)) < len(model)
    calls = [
        (required, [each.name for each in keyword_only if each.is_required]),
        (required, [*optional, *(each.name for each in keyword_only)]),
    ]
    problems = (mismatch(candidate, extra + count, keywords, more=open_ended) for count, keywords in calls)
    return next(filter(None, problems), None)
