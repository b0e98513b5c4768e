"""From what each release declares to one record for each setting."""

import difflib
import re
from collections.abc import Iterable, Iterator
from typing import Any

from patchkit.catalogue.settings import Kind, State
from patchkit.surface.tree import Tree
from tools.settings import fields, flags, variables
from tools.settings.declared import Declared
from tools.settings.definitions import Definitions

Snapshot = dict[str, Declared]  # by name
MOST_CANDIDATES = 3
LEAST_LIKENESS = 0.75
RELEASES_OF_OVERLAP = 6  # how long before a setting fades its successor may have come
_ADVISES = re.compile(r"\b(use|instead|replaced|renamed|favor|alias)\b", re.IGNORECASE)


def snapshots(trees: Iterable[tuple[str, Tree]]) -> Iterator[tuple[str, Snapshot]]:
    """Yield what each release declares. The releases must come oldest first."""
    once_used: set[str] = set()
    for release, tree in trees:
        definitions = Definitions(tree)
        used = variables.uses(tree)
        declared = [
            *fields.config_fields(definitions),
            *flags.flags(definitions),
            *fields.request_fields(definitions),
            *variables.variables(definitions, used, once_used),
        ]
        once_used |= used.mentioned
        yield release, {setting.name: setting for setting in declared}


def records(releases: list[tuple[str, Snapshot]]) -> list[dict[str, Any]]:
    """Return the lines of the generated file: the releases, and then each setting."""
    latest = {name: setting for _, snapshot in releases for name, setting in snapshot.items()}
    held = {
        name: setting.holds
        for _, snapshot in releases
        for name, setting in snapshot.items()
        if setting.holds
    }
    lines: list[dict[str, Any]] = [{"releases": [release for release, _ in releases]}]
    for setting in sorted(latest.values(), key=lambda setting: (setting.kind.value, setting.name)):
        record = {
            "kind": setting.kind.value,
            "name": setting.name,
            "changes": list(_changes(setting, releases)),
            "of": setting.of,
            "takes": _takes(setting, releases),
            "default": setting.default,
            "holds": held.get(setting.name),
        }
        lines.append({key: value for key, value in record.items() if value is not None})
    return lines


def _takes(setting: Declared, releases: list[tuple[str, Snapshot]]) -> str | None:
    """Return how many values a flag last took. One that stood alone before may still be so."""
    earlier = {snapshot[setting.name].takes for _, snapshot in releases if setting.name in snapshot}
    return "optional" if setting.takes == "one" and "nothing" in earlier else setting.takes


def _changes(setting: Declared, releases: list[tuple[str, Snapshot]]) -> Iterator[list[str]]:
    """Yield [release, state, candidate, ...] for each release that changed the state."""
    state = State.ABSENT
    last_seen: Declared | None = None
    before: Snapshot = {}  # a little before the setting began to fade
    for index, (release, snapshot) in enumerate(releases):
        new_state = _state(setting, snapshot, was_known=last_seen is not None)
        last_seen = snapshot.get(setting.name, last_seen)
        if new_state is not state:
            candidates: list[str] = []
            if last_seen and new_state not in (State.PRESENT, State.UNLISTED):
                if state in (State.PRESENT, State.ABSENT):
                    before = releases[max(index - RELEASES_OF_OVERLAP, 0)][1]
                candidates = _candidates(last_seen, before, snapshot)
            yield [release, new_state.value, *candidates]
        state = new_state


def _state(setting: Declared, snapshot: Snapshot, was_known: bool) -> State:
    if setting.name in snapshot:
        return snapshot[setting.name].state
    flag = snapshot.get(setting.of or "")
    if was_known and "=" in setting.name and flag and not flag.lists_choices:
        return State.UNLISTED
    return State.ABSENT


def _candidates(old: Declared, before: Snapshot, now: Snapshot) -> list[str]:
    """Return what may have taken a setting's place, best first.

    That is a setting that its help recommends, or a recent one with the same words elsewhere (a
    variable that became a flag, a field of another class), or else a recent one of a like name.
    """
    if old.of:
        return []  # another form, or a choice
    working = [
        setting
        for setting in now.values()
        if setting.state is State.PRESENT and not setting.of and setting.name != old.name
    ]
    recommended = _recommended(old)
    named = [new for new in working if _is_kin(old, new) and _words(new.name) in recommended]
    recent = [new for new in working if new.name not in before]
    same_words = [new for new in recent if _is_same_elsewhere(old, new)]
    kin = {_words(new.name): new for new in recent if _is_kin(old, new)}
    alike = difflib.get_close_matches(_words(old.name), kin, MOST_CANDIDATES, LEAST_LIKENESS)
    found = named or same_words or [kin[words] for words in alike]
    return [setting.name for setting in found[:MOST_CANDIDATES]]


def _recommended(old: Declared) -> set[str]:
    """Return the words of each name in the sentences of a deprecation that give advice."""
    if old.state is State.PRESENT:
        return set()
    sentences = re.split(r"\.\s", old.text)
    advice = " ".join(filter(_ADVISES.search, sentences))
    return set(map(_words, re.findall(r"--[\w-]+|\w*_\w+|(?<=`)\w+(?=`)", advice)))


def _is_kin(old: Declared, new: Declared) -> bool:
    """Whether two settings are of one kind, and of one class if they are fields."""
    return old.kind is new.kind and old.name.rpartition(".")[0] == new.name.rpartition(".")[0]


def _is_same_elsewhere(old: Declared, new: Declared) -> bool:
    if _words(old.name) != _words(new.name) or Kind.REQUEST in (old.kind, new.kind):
        return False
    if new.name.startswith(("EngineArgs.", "AsyncEngineArgs.")):
        return False  # its flag is a candidate
    # One word, such as `task`, says little outside the config classes.
    owners = (setting.name.partition(".")[0] for setting in (old, new))
    return "_" in _words(old.name) or all(owner.endswith("Config") for owner in owners)


def _words(name: str) -> str:
    """Return `swap_space` of `--swap-space`, `VLLM_SWAP_SPACE` and `CacheConfig.swap_space`."""
    return name.rpartition(".")[2].removeprefix("VLLM_").lstrip("-").replace("-", "_").lower()
