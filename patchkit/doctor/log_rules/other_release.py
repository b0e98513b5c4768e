"""A missing name that the catalogue does not know, and that other releases have."""

from __future__ import annotations

from collections.abc import Iterator

from packaging.version import Version

from patchkit.doctor import lifetimes
from patchkit.doctor.explanations import Explanation
from patchkit.doctor.lifetimes import ReleaseGap
from patchkit.doctor.log_rules.drift import DRIFT
from patchkit.doctor.logs import LoggedError
from patchkit.doctor.missing_names import Missing, NameInError, is_distinctive, missing_name
from patchkit.doctor.origins import LogOrigin
from patchkit.doctor.remedies import pip_install

_MOST_NAMESAKES = 2


def explain(error: LoggedError, origin: LogOrigin) -> Iterator[Explanation]:
    missing = missing_name(error)
    lifetime = missing.lifetime if missing else None
    if not missing or not lifetime:
        return
    package = lifetime.package
    installed = origin.version(package)
    gaps = lifetime.gaps(installed)
    if missing.kind is Missing.MEMBER:
        # A class may inherit what it lost. And a package does not ask for what it is yet to have.
        if any(gap.since for gap in gaps) or (missing.asker and missing.asker.package == package):
            return
    if not gaps:
        return
    claim = "This is drift" if installed and missing.package else "This is probably drift"
    asker = missing.asker.author if missing.asker and not missing.asker.is_users else "the code"
    what_happened = account(missing.target, package, gaps, installed)
    cause = f"{claim}: {what_happened} So {asker} was written for another release."
    remedy = install_advice(package, gaps)
    if gaps[-1].until is None:
        cause += namesakes(missing, installed)
    elif is_unimported_module(missing):
        remedy += f"; if it is that new already, import {missing.owner}.{missing.name} first"
    yield Explanation(DRIFT, cause, remedy, missing.target)


def account(name: str, package: str, gaps: list[ReleaseGap], installed: Version | None) -> str:
    """Say when a name came or went."""
    events = []
    for since, until in gaps:
        if since:
            events.append(f"went in {package} {since}")
        if until:
            events.append(f"came back in {until}" if since else f"came with {package} {until}")
    if not gaps[-1].since:
        events.append(f"{installed or 'the installed one'} is older")
    return f"{name} {', and '.join(events)}."


def install_advice(package: str, gaps: list[ReleaseGap]) -> str:
    """Advise the newest releases that have a name."""
    since, until = gaps[-1]
    if until:
        return f"get a newer release: {pip_install(f'{package}>={until}')}"
    least = f">={gaps[-2].until}," if len(gaps) > 1 else ""
    return f"get an older release: {pip_install(f'{package}{least}<{since}')}"


def namesakes(missing: NameInError, installed: Version | None) -> str:
    """Say where else a package has a name, which need not be the same thing."""
    if missing.kind is not Missing.NAME or not missing.package or not is_distinctive(missing.name):
        return ""
    modules = lifetimes.modules_with(missing.name, missing.package, installed)
    if not modules:
        return ""
    release = installed or lifetimes.releases(missing.package)[-1]
    places = " and in ".join(modules[:_MOST_NAMESAKES])
    return f" {missing.package} {release} has that name in {places}."


def is_unimported_module(missing: NameInError) -> bool:
    """A module is an attribute of its package only once something has imported it."""
    is_read = missing.kind is Missing.NAME and not missing.is_imported_from
    return is_read and bool(lifetimes.of_name(f"{missing.owner}.{missing.name}"))
