"""`--compat`: from the catalogue to the patches that one release needs, so that an older one's names work on it.

Layer: engine
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import msgspec
from packaging.version import Version

from patchkit.catalogue import history, walks
from patchkit.catalogue.history import Step, holders, rebased
from patchkit.hook.file_facts import FileFacts
from patchkit.manifests import schema
from patchkit.manifests.compat import parse as parse
from patchkit.manifests.loading import Patch
from patchkit.rewrites.moves import Moves
from patchkit.surface.model import Presence, Surface
from patchkit.surface.targets import Target


@dataclass
class Selection:
    patches: list[Patch] = field(default_factory=list)
    removed: dict[str, str] = field(default_factory=dict)  # target -> its note
    errors: list[tuple[str, str]] = field(default_factory=list)  # what a message contains, and its note


def patches(compat: Mapping[str, Version], surface: Surface, words: set[str] | None = None) -> list[Patch]:
    """`words`, if given, leaves out the names that are not among them, and spares reading their modules."""
    return [
        patch for package, since in compat.items() for patch in select(package, since, surface, words=words).patches
    ]


def select(
    package: str, since: Version, surface: Surface, facts: FileFacts | None = None, words: set[str] | None = None
) -> Selection:
    steps = history.steps(package, since, facts)
    tree = surface.world.tree(package)
    installed = Version(tree.version.base_version) if tree and tree.version else None
    journeys = {
        name: list(history.journey(name, steps[index:]))
        for name, index in _spellings(steps).items()
        if words is None or _last(name) in words
    }
    if tree:
        read = (each for name, journey in journeys.items() if journey[-1][1] for each in (name, journey[-1][1]))
        stems = {each.partition(":")[0].replace(".", "/") for each in read}
        tree.prefetch([path for stem in stems for path in (f"{stem}.py", f"{stem}/__init__.py") if tree.has(path)])
    selection, moves = Selection(), Moves(surface, ())
    for name, journey in journeys.items():
        _serve(selection, name, journey, installed, moves)
    if words is None:  # else the patches are for rewriting a program, and make no alias
        _withhold_from_listed_classes(selection, surface)
    for patch in (patch for step in steps for patch in step.others):
        mentions = {patch.target.name, *re.findall(r"(\w+)=", getattr(patch.entry, "old", ""))}
        # A wrap serves a name that still works, so a program's use of that name does not show a need for it.
        if words is None or (words & mentions and patch.verb != "wrap"):
            optional = msgspec.structs.replace(patch.entry, required=False)
            selection.patches.append(replace(patch, entry=optional, is_catalogued=True))
    for note in history.notes(package, facts):
        if note.release > since and (not installed or note.release <= installed):
            selection.removed[note.target] = text = f"{note.target} changed in {package} {note.release}. {note.text}"
            selection.errors += [(note.error, text)] if note.error else []
    return selection


def _serve(
    selection: Selection, name: str, journey: list[tuple[Step, str | None]], installed: Version | None, moves: Moves
) -> None:
    """Give one old name an alias or, failing that, a note. Notes cost no reading: they show only on an error."""
    target, (final, last) = Target.parse(name), journey[-1]
    names = [name, *(each for _, each in journey if each)]
    if last is None:
        advice = history.advice(final, names[-1])
        if installed and final.release > installed:
            advice = "The installed release has a lower number, so it may be too old to have the name."
        selection.removed[name] = f"{name} was removed in {target.package} {final.release}. {advice}"
    passed = sum(not installed or step.release <= installed for step, _ in journey)
    if len(names) == 1 or (last is None and passed == len(journey) and installed):
        return
    is_known = moves.surface.world.tree(target.package) is not None
    if is_known and (moves.exists(target) or _is_computed(moves.surface, target, passed > 0)):
        return
    # A build from a commit may be ahead of its number, so the tree has the last word on which name exists.
    later = [Target.parse(each) for each in (*names[passed:0:-1], *names[passed + 1 :])]
    provider = next((each for each in later if not is_known or _provides(moves, each)), None)
    if provider and provider != target and (target.path or not provider.path):
        selection.patches.append(_patch(target, provider, journey[0][0]))
        selection.removed.pop(name, None)
    elif passed:
        lost = f"{name} became {later[0]} in {target.package} {journey[passed - 1][0].release}"
        selection.removed.setdefault(name, f"{lost}, which this release's source does not show.")


def _withhold_from_listed_classes(selection: Selection, surface: Surface) -> None:
    """Such a member gets a note in place of its alias."""
    for patch in [patch for patch in selection.patches if len(patch.target.path) > 1]:
        owners = [patch.target.parent, Target(patch.to.module, patch.to.path[:1])]
        cls = next((name for name in owners if surface.find(name).exists), None)
        if cls and walks.lists_members(surface, cls):
            selection.patches.remove(patch)
            old = str(cls.child(patch.target.name))
            cause = "It has no alias, since the class's own code lists its members and would meet one."
            selection.removed[old] = f"{old} became {patch.to}. {cause}"


def _last(name: str) -> str:
    return name[max(name.rfind("."), name.rfind(":")) + 1 :]


def _spellings(steps: list[Step]) -> dict[str, int]:
    """Each name that changed, also as it was spelled before its module or class moved, with its first step.

    Of a name that went, came back and went again, the first meaning counts: the program was written for that one.
    """
    found: dict[str, int] = {}
    moved_into: dict[str, list[tuple[str, int]]] = {}
    for index, step in enumerate(steps):
        for name in (*step.moved, *step.removed):
            found.setdefault(name, index)
            pending = [(name, index)]
            for spelling, limit in pending:
                for holder in list(holders(spelling))[1:]:
                    for old, when in moved_into.get(holder, ()):
                        earlier = rebased(spelling, holder, old)
                        if when < limit and earlier not in found and steps[when].after(earlier) == spelling:
                            found[earlier] = when
                            pending.append((earlier, when))
        for new, olds in step.origins.items():
            moved_into.setdefault(new, []).extend((old, index) for old in olds)
    return found


def _is_computed(surface: Surface, target: Target, has_moved: bool) -> bool:
    """Whether a name that no source shows is probably there, because this release comes before its move."""
    return not has_moved and surface.find(target).presence is Presence.UNKNOWN


def _provides(moves: Moves, target: Target) -> bool:
    return moves.exists(target) or moves.surface.find(target).is_unseen


def _patch(target: Target, provider: Target, step: Step) -> Patch:
    _, file, line = next(step.moved[holder] for holder in holders(str(target)) if holder in step.moved)
    entry = schema.Moved(moved=str(target), to=str(provider), required=False)
    return Patch(history.OWNER, str(target), target, entry, (), file, line, True)
