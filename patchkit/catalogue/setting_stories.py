"""A setting's history, for people: what `where` prints of a flag, a variable or a field."""

from __future__ import annotations

from collections.abc import Iterator

from packaging.version import Version

from patchkit.catalogue import settings
from patchkit.catalogue.lookup import Event, EventKind
from patchkit.catalogue.settings import Change, Kind, Setting, State


def story(setting: Setting) -> list[Event]:
    """Return a setting's events, oldest first. One that is not lost ends at the newest release."""
    events = list(_changes(setting))
    newest = settings.releases(setting.package)[-1]
    state = setting.state_in(newest)
    if state in (State.PRESENT, State.DEPRECATED) and events[-1].release < newest:
        events.append(
            Event(newest, EventKind.PRESENT, "still there, in the newest release on record")
        )
    return events


def spellings() -> set[str]:
    """Return what a setting may be asked for by, to suggest for a misspelt query."""
    known = (
        setting for package in settings.packages() for setting in settings.of(package).values()
    )
    return {setting.field or setting.name for setting in known}


def _changes(setting: Setting) -> Iterator[Event]:
    first, *later = setting.changes
    is_oldest = first.release == settings.releases(setting.package)[0]
    arrival = "already there, in the oldest release on record" if is_oldest else "added"
    if setting.of and not setting.is_choice:
        arrival += f", as a form of {setting.of}"
    yield Event(first.release, EventKind.PRESENT if is_oldest else EventKind.ADDED, arrival)
    if first.state is not State.PRESENT:
        yield _event(setting, first, State.PRESENT)
    for before, change in zip(setting.changes, later, strict=False):
        yield _event(setting, change, before.state)


def _event(setting: Setting, change: Change, before: State) -> Event:
    release = change.release
    if change.state is State.PRESENT:
        what = "came back" if before is State.ABSENT else "in regular use again"
        return Event(release, EventKind.ADDED, what)
    if change.state is State.UNLISTED:
        return Event(release, EventKind.NOTE, f"{setting.of} no longer lists its choices")
    # Advice is given once, where it still holds.
    is_last = change is setting.changes[-1]
    advice = _advice(setting, release) if is_last else ""
    successor = setting.entry.get("to") if is_last else None
    if change.state is State.ABSENT:
        return Event(release, EventKind.REMOVED, advice, successor)
    if change.state is State.IGNORED:
        detail = f"accepted, but without effect. {advice}".rstrip(" ")
        return Event(release, EventKind.IGNORED, detail, successor)
    return Event(release, EventKind.DEPRECATED, f"deprecated. {advice}".rstrip(" "), successor)


def _advice(setting: Setting, release: Version) -> str:
    advice = setting.advice(settings.releases(setting.package)[-1])
    if setting.kind is Kind.CONFIG or not setting.loss(release):
        return advice  # what --compat does for a constructor depends on its class
    if "to" in setting.entry or setting.is_dotted_form:
        return f"{advice} --compat translates it."
    if "dropped" in setting.entry:
        return f"{advice} --compat accepts it."
    return advice
