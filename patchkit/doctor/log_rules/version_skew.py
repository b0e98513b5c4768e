"""A package lacks a name, and no earlier rule knows what became of it."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator

from patchkit.catalogue.names import dotted
from patchkit.doctor import lifetimes
from patchkit.doctor.codes import DoctorCode
from patchkit.doctor.explanations import Explanation
from patchkit.doctor.log_rules.other_release import is_unimported_module, namesakes
from patchkit.doctor.logs import LoggedError
from patchkit.doctor.missing_names import Missing, NameInError, missing_name
from patchkit.doctor.origins import LogOrigin

VERSION_SKEW = DoctorCode("version-skew")  # published code wants it, so some release had it
UNKNOWN_NAME = DoctorCode("unknown-name")  # nothing shows that any release had it

_REGISTERED_TWICE = re.compile(r"'([\w-]+)' is already used by a Transformers config")
_UNKNOWN_MODEL_TYPE = re.compile(r"has model type `([\w-]+)` but Transformers does not recognize")
# What these have depends on the operating system, more than on the release.
_BY_PLATFORM = ("os", "signal", "socket", "select", "resource", "time", "ctypes", "mmap")


def explain(error: LoggedError, origin: LogOrigin) -> Iterator[Explanation]:
    missing = missing_name(error)
    if taken := _REGISTERED_TWICE.search(error.message):
        yield _registered_twice(taken[1], error)
    elif unknown := _UNKNOWN_MODEL_TYPE.search(error.message):
        cause = (
            f"There is no model type {unknown[1]} in {origin.named('transformers')}. The model may "
            "be newer, or need its own code or package."
        )
        remedy = "install the transformers that the model's card names, or what registers the type"
        yield Explanation(UNKNOWN_NAME, cause, remedy, unknown[1])
    elif missing and missing.kind is Missing.KEYWORD:
        yield from _keyword(missing)
    elif missing and missing.package and not missing.is_whole_package:
        if is_unimported_module(missing):
            yield from _unimported(missing, missing.package)
        # A name on record that got this far is one that the installed release should have.
        elif not missing.lifetime and missing.package not in _BY_PLATFORM:
            yield _name(missing, missing.package, error, origin)


def _registered_twice(name: str, error: LoggedError) -> Explanation:
    outside = (frame for frame in error.frames[::-1] if frame.package != "transformers")
    author = next((frame.author for frame in outside), "the code")
    cause = (
        f"{author} registers {name}, which transformers has already. It was probably written "
        "before transformers added that model."
    )
    return Explanation(
        VERSION_SKEW, cause, f"upgrade {author}, or install an older transformers", name
    )


def _keyword(missing: NameInError) -> Iterator[Explanation]:
    """Only a keyword that published code spells out is known not to be the user's."""
    asker = missing.asker
    if asker and not asker.is_users and re.search(rf"\b{missing.name}=", asker.source):
        callee = f"{missing.owner}()" if missing.owner else "what it calls"
        cause = (
            f"It is {asker.author} that passes {missing.name}, which {callee} does not take. The "
            "two were probably written for different releases of each other."
        )
        remedy = f"install releases of {asker.author} and of what it calls that fit each other"
        yield Explanation(VERSION_SKEW, cause, remedy, missing.name)


def _unimported(missing: NameInError, package: str) -> Iterator[Explanation]:
    """Published code reads a module that its package does not import."""
    asker, module = missing.asker, dotted(missing.target)
    if asker and not asker.is_users and asker.package != package:
        cause = (
            f"It is {asker.author} that reads the module {module} without importing it. So it was "
            f"probably written for another release of {package}, which had it loaded."
        )
        remedy = f"import {module} first; if that fails, upgrade {package}"
        yield Explanation(VERSION_SKEW, cause, remedy, missing.target)


def _name(missing: NameInError, package: str, error: LoggedError, origin: LogOrigin) -> Explanation:
    asker = missing.asker
    is_standard = package in sys.stdlib_module_names
    provider = "this Python" if is_standard else origin.named(package)
    record = _record(missing, package) + namesakes(missing, origin.version(package))
    if asker and not asker.is_users and asker.package != package and not missing.is_computed:
        needed = "Python" if is_standard else package
        cause = (
            f"It is {asker.author} that asks for {missing.target}, which {provider} lacks. So it "
            f"was probably written for another release of {needed}.{record}"
        )
        remedy = f"install releases of {needed} and of {asker.author} that are made for each other"
        if asker.is_remote_code:
            remedy = f"install the {needed} that the model's card or requirements name"
        return Explanation(VERSION_SKEW, cause, remedy, missing.target)
    cause = (
        f"There is no {missing.target} in {provider}.{record} The name may be "
        "misspelt, or belong to another release, newer or older."
    )
    if missing.is_computed:
        cause += " It came from data, such as a setting or a pickle."
    remedy = f"check which release of {package} the code was written for"
    if hint := re.search(r"Did you mean: '(\w+)'", error.message):
        remedy = f"Python suggests {hint[1]}; else {remedy}"
    elif close := lifetimes.near_spelling(missing.target):
        remedy = f"you may mean {close}; else {remedy}"
    else:
        remedy = f"if it is spelt right, {remedy}"
    return Explanation(UNKNOWN_NAME, cause, remedy, missing.target)


def _record(missing: NameInError, package: str) -> str:
    if not lifetimes.names_in(dotted(missing.target).rpartition(".")[0]):
        return ""
    oldest, *_, newest = lifetimes.releases(package)
    return f" Nor is it on record there for any release from {oldest} to {newest}."
