"""What to say of a flag, a variable or a field that vLLM refuses or ignores."""

from __future__ import annotations

from packaging.version import Version

from patchkit.catalogue import lookup, settings
from patchkit.catalogue.lookup import EventKind
from patchkit.catalogue.settings import Kind, Setting
from patchkit.doctor.explanations import Explanation
from patchkit.doctor.log_rules.drift import DRIFT
from patchkit.doctor.remedies import compat_command


def lost(setting: Setting, installed: Version | None, is_read: bool = False) -> Explanation | None:
    """Explain a setting that the installed release has lost or, if that is unknown, the newest.

    --compat translates what is set, and so is no remedy for a setting that `is_read` by some code.
    """
    release = installed or settings.releases(setting.package)[-1]
    loss = setting.loss(release)
    if not loss:
        return None
    remedy = setting.advice(release)
    if not is_read and _works_under_compat(setting):
        remedy += f" To leave it as it is: {compat_command(setting.package, loss.release)}"
    return Explanation(DRIFT, setting.fact(release), remedy, setting.name)


def _works_under_compat(setting: Setting) -> bool:
    if setting.entry:
        return "refused" not in setting.entry and bool(setting.entry.keys() & {"to", "dropped"})
    stories = lookup.stories(setting.field) if setting.is_field else {}
    events = [event for name, story in stories.items() if setting.owner in name for event in story]
    return any(event.kind is EventKind.SIGNATURE for event in events)


def too_new(setting: Setting, installed: Version | None) -> Explanation | None:
    """Explain a setting that was refused though it is not lost, if it came with some release."""
    package, arrival = setting.package, setting.changes[0].release
    if arrival == settings.releases(package)[0] or (installed and installed >= arrival):
        return None
    older = f"{installed} is older" if installed else "the installed one is probably older"
    cause = f"{setting.name} came with {package} {arrival}, and {older}."
    return Explanation(DRIFT, cause, f"upgrade {package}, or leave it out", setting.name)


def ignored(name: str, installed: Version | None) -> Explanation | None:
    """Explain a lost variable, or a field that every kind of request has lost."""
    if "_" not in name or not name.isidentifier():
        return None  # one plain word may mean anything
    found = [match for match in settings.find(name) if match.kind in (Kind.VARIABLE, Kind.REQUEST)]
    explanations = [lost(setting, installed) for setting in found]
    return explanations[0] if explanations and all(explanations) else None
