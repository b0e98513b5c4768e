"""A call passes a parameter, or leaves one out, that some release added or took away."""

from __future__ import annotations

import re
from collections.abc import Iterator

from packaging.version import Version

from patchkit.doctor import lifetimes
from patchkit.doctor.explanations import Explanation
from patchkit.doctor.lifetimes import Lifetime
from patchkit.doctor.log_rules.drift import DRIFT
from patchkit.doctor.log_rules.other_release import account, install_advice
from patchkit.doctor.logs import LoggedError
from patchkit.doctor.missing_names import (
    Missing,
    NameInError,
    asker_of,
    is_distinctive,
    missing_name,
)
from patchkit.doctor.origins import LogOrigin
from patchkit.doctor.remedies import pip_install

_LEFT_OUT = re.compile(r"([\w.]+)\(\) missing \d+ required [\w-]+ arguments?: (.*)")


def explain(error: LoggedError, origin: LogOrigin) -> Iterator[Explanation]:
    missing = missing_name(error)
    if missing and missing.kind is Missing.KEYWORD:
        explanation = _refused(missing, origin) or _refused_by_override(missing, origin)
    elif left_out := _LEFT_OUT.search(error.message):
        calls = (
            NameInError(Missing.KEYWORD, left_out[1], parameter, asker_of(error), False)
            for parameter in re.findall(r"'(\w+)'", left_out[2])
        )
        explanation = next(filter(None, (_left_out(call, origin) for call in calls)), None)
    else:
        return
    if explanation:
        yield explanation


def _refused(call: NameInError, origin: LogOrigin) -> Explanation | None:
    """The package's own function does not take a keyword."""
    lifetime = _of_callee(call)
    if not lifetime or _caller(call) == lifetime.package:
        return None
    installed = origin.version(lifetime.package)
    gaps = lifetime.gaps(installed)
    if not gaps:
        return None
    what = account(f"the parameter {lifetime.name}", lifetime.package, gaps, installed)
    cause = f"This is probably drift: {what}"
    if call.asker and not call.asker.is_users:
        cause += f" It is {call.asker.author} that passes it."
    remedy = f"change the call, or {install_advice(lifetime.package, gaps)}"
    return Explanation(DRIFT, cause, remedy, lifetime.name)


def _refused_by_override(call: NameInError, origin: LogOrigin) -> Explanation | None:
    """The package passes a newer keyword to other people's version of one of its methods."""
    lifetime = _of_overridden(call)
    if not lifetime:
        return None
    package, installed = lifetime.package, origin.version(lifetime.package)
    arrival = lifetime.gaps()[0].until
    if not arrival or lifetime.gaps()[0].since or (installed and lifetime.gaps(installed)):
        return None
    cause = (
        f"This is probably drift: {package} {arrival} added the parameter {lifetime.name}. The "
        f"{call.owner}() that it calls here was written for an older release."
    )
    remedy = f"add {call.name} to {call.owner}(), or {_older(package, arrival)}"
    return Explanation(DRIFT, cause, remedy, lifetime.name)


def _left_out(call: NameInError, origin: LogOrigin) -> Explanation | None:
    lifetime = _of_callee(call) or _of_overridden(call)
    if not lifetime:
        return None
    package, installed = lifetime.package, origin.version(lifetime.package)
    first, last = lifetime.gaps()[0], lifetime.gaps()[-1]
    if _caller(call) == package:
        if not last.since or (installed and not lifetime.gaps(installed)):
            return None
        cause = (
            f"{package} {last.since} dropped the parameter {lifetime.name}. The {call.owner}() "
            "that it calls here was written for an older release."
        )
        remedy = f"take {call.name} out of {call.owner}(), or {_older(package, last.since)}"
    elif first.until and not (installed and lifetime.gaps(installed)):
        cause = f"{package} {first.until} added the parameter {lifetime.name}."
        remedy = f"pass {call.name}, or {_older(package, first.until)}"
    else:
        return None
    return Explanation(DRIFT, f"This is probably drift: {cause}", remedy, lifetime.name)


def _older(package: str, release: Version) -> str:
    return pip_install(f"{package}<{release}")


def _caller(call: NameInError) -> str | None:
    return call.asker.package if call.asker else None


def _function(lifetime: Lifetime) -> str:
    return lifetime.name.partition("(")[0]


def _of_callee(call: NameInError) -> Lifetime | None:
    """Return the parameter's lifetime, if one package alone has a function that fits the call."""
    candidates = list(lifetimes.of_parameter(call.name))
    fitting = [one for one in candidates if _function(one) == call.owner]
    if "." not in call.owner and not is_distinctive(call.owner):
        # Anyone may have a `load`. And before Python 3.10, a method went without its class.
        source = call.asker.source if call.asker else ""
        fitting = [one for one in fitting if re.search(rf"\b{one.package}\.", source)]
        if call.owner in ("", "__init__") and re.search(r"\b[A-Z]\w+\(", source):
            fitting = [one for one in candidates if _is_class_in(source, _function(one))]
    elif not fitting:
        fitting = [one for one in candidates if _is_alias(call, _function(one))]
    return fitting[0] if len({one.package for one in fitting}) == 1 else None


def _is_class_in(source: str, function: str) -> bool:
    cls, _, method = function.partition(".")
    return method == "__init__" and bool(re.search(rf"\b(?:Async)?{cls}\(", source))


def _is_alias(call: NameInError, function: str) -> bool:
    """Whether a message gives a method without its class, or a dataclass by its subclass."""
    return function.endswith(f".{call.owner}") or call.is_call_of(function)


def _of_overridden(call: NameInError) -> Lifetime | None:
    """Return the lifetime in the calling package's method of that name, where it changed first."""
    method = call.owner.rpartition(".")[2]
    if method in ("", "forward") or method.startswith("__"):
        return None  # every class has its own, and its keywords are often the user's
    fitting = [
        one
        for one in lifetimes.of_parameter(call.name)
        if one.package == _caller(call) and _function(one).rpartition(".")[2] == method
    ]
    return min(fitting, key=lambda one: min(one.having), default=None)
