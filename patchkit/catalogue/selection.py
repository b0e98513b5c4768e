"""`--compat`: the patches that make an older release's names work on the one that is installed.

Each old name gets an alias straight to whichever of its later names the installed release has.
Failing that it gets a note, which is shown only when its use raises an error.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

import msgspec
from packaging.version import Version

from patchkit.catalogue import history, setting_hooks
from patchkit.catalogue.history import Hop, RecordedMove, Step, WrittenNote
from patchkit.catalogue.listed_members import lists_members
from patchkit.catalogue.names import holders, last_part, rebased
from patchkit.hook.file_facts import FileFacts
from patchkit.patches.patch import Patch, has_verb
from patchkit.rewrites.moved import Moved
from patchkit.rewrites.shared.moves import Moves
from patchkit.rewrites.signature import Signature
from patchkit.surface.model import Presence, Surface
from patchkit.surface.targets import Target
from patchkit.surface.tree import Tree


@dataclass
class Selection:
    """What the catalogue has for one package's installed release."""

    patches: list[Patch] = field(default_factory=list)
    removed: dict[str, str] = field(default_factory=dict)  # target -> its note
    errors: list[tuple[str, str]] = field(default_factory=list)  # part of a message, and its note


def patches(
    compat: Mapping[str, Version], surface: Surface, words: set[str] | None = None
) -> list[Patch]:
    """Return the patches of `select`, for each package and the release given for it."""
    selected = []
    for package, since in compat.items():
        selected += select(package, since, surface, words=words).patches
    return selected


def select(
    package: str,
    since: Version,
    surface: Surface,
    facts: FileFacts | None = None,
    words: set[str] | None = None,
) -> Selection:
    """Return what keeps the names of release `since`, and of all later ones, working.

    `words` are those of a program that is to be checked or rewritten, and not run. The names
    that it does not mention are then left out, which spares reading their modules.
    """
    steps = history.steps(package, since, facts)
    journeys = [
        history.journey(name, steps[index:])
        for name, index in _old_names(steps).items()
        if words is None or last_part(name) in words
    ]
    selector = _Selector(package, surface)
    if selector.tree:
        _prefetch(selector.tree, journeys)
    for journey in journeys:
        selector.serve(journey)
    if words is None:
        selector.withhold_from_listed_classes()
        for name, removal in history.removals_from_moved_holders(steps):
            selector.add_removal(name, removal)
    for step in steps:
        for patch in step.others:
            if words is None or _is_needed_by(words, patch):
                selector.add_written(patch)
    for note in history.notes(package, facts):
        if note.release > since:
            selector.add_note(note)
    if words is None and selector.tree:
        hooks = setting_hooks.select(package, since, selector.tree, facts or FileFacts())
        for patch in hooks.patches:
            selector.add_written(patch)
        selector.selection.errors += hooks.errors
    return selector.selection


def _old_names(steps: list[Step]) -> dict[str, int]:
    """Return each name that changed, with the index of the first step that concerns it.

    Earlier spellings count too: if `a` moved to `b`, and later `b:x` to `c:x`, a program may say
    `a:x`. Of a name that went, came back and went again, the first meaning counts, since the
    program was written for that one.
    """
    first_step: dict[str, int] = {}
    moved_into: dict[str, list[tuple[str, int]]] = {}  # new name -> each old one, and its step

    def add_earlier_spellings(name: str, index: int) -> None:
        pending = [(name, index)]
        for spelling, limit in pending:
            for holder in holders(spelling)[1:]:
                for old_holder, when in moved_into.get(holder, ()):
                    earlier = rebased(spelling, holder, old_holder)
                    if when >= limit or earlier in first_step:
                        continue
                    if steps[when].after(earlier) == spelling:
                        first_step[earlier] = when
                        pending.append((earlier, when))

    for index, step in enumerate(steps):
        for name in step.names:
            first_step.setdefault(name, index)
            add_earlier_spellings(name, index)
        for old, move in step.moved.items():
            moved_into.setdefault(move.to, []).append((old, index))
    return first_step


def _prefetch(tree: Tree, journeys: Iterable[list[Hop]]) -> None:
    """Fetch at once the modules at both ends of each journey, in case the tree is remote."""
    ends = []
    for journey in journeys:
        if final := journey[-1].new:
            ends += [journey[0].old, final]
    stems = {name.partition(":")[0].replace(".", "/") for name in ends}
    paths = (stem + ending for stem in stems for ending in (".py", "/__init__.py"))
    tree.prefetch(list(filter(tree.has, paths)))


def _is_needed_by(words: set[str], patch: Patch) -> bool:
    """Whether a program mentions a patch's target, or an old parameter that has a default."""
    if patch.entry.passes_original:
        return False  # a hook serves a name that still works, so its use shows no need
    parameters = re.findall(r"(\w+)=", patch.entry.old) if has_verb(patch, Signature) else []
    return not words.isdisjoint([patch.target.name, *parameters])


class _Selector:
    """Fills a `Selection` for the release of a package that a surface shows, if it shows one."""

    def __init__(self, package: str, surface: Surface) -> None:
        self.package = package
        self.surface = surface
        self.tree = surface.world.tree(package)
        version = self.tree.version if self.tree else None
        self.installed = Version(version.base_version) if version else None
        self.moves = Moves(surface, ())
        self.selection = Selection()

    def _has_reached(self, release: Version) -> bool:
        """Whether the installed release is this or a later one. With no number, it may be."""
        return self.installed is None or release <= self.installed

    def serve(self, journey: list[Hop]) -> None:
        """Give a journey's first name an alias, or else a note."""
        name, last = journey[0].old, journey[-1]
        past = [hop for hop in journey if self._has_reached(hop.step.release)]
        if last.new is None:
            self.selection.removed[name] = self._removal_note(name, last)
            if len(journey) == 1 or (self.installed and len(past) == len(journey)):
                return
        target = Target.parse(name)
        if self._still_exists(target, is_due_to_move=bool(past)):
            return
        if not past and len(target.path) > 1 and not self._may_exist(target.parent):
            return  # its class is yet to come, though the function that it later became is there
        # The name that the release's number suggests comes first. But a build from a commit may be
        # ahead of its number or behind it, so its source has the last word.
        hops = [*reversed(past), *journey[len(past) :]]
        successors = [Target.parse(hop.new) for hop in hops if hop.new]
        successor = next(filter(self._may_exist, successors), None)
        if successor and _can_be_alias(target, successor):
            first_move = next(hop.move for hop in journey if hop.move)
            self.selection.patches.append(_alias(target, successor, first_move))
            self.selection.removed.pop(name, None)
        elif past and past[-1].new is None:
            self.add_removal(name, past[-1])  # it comes back only in a later release
        elif past:
            move = f"{name} became {successors[0]} in {self.package} {past[-1].step.release}"
            note = f"{move}, which this release's source does not show."
            self.selection.removed.setdefault(name, note)

    def add_removal(self, name: str, removal: Hop) -> None:
        if name not in self.selection.removed:
            self.selection.removed[name] = self._removal_note(name, removal)

    def _removal_note(self, name: str, removal: Hop) -> str:
        release = removal.step.release
        advice = removal.step.advice(removal.old)
        if not self._has_reached(release):
            advice = (
                "The installed release has a lower number, so it may be too old to have the name."
            )
        return f"{name} was removed in {self.package} {release}. {advice}"

    def _still_exists(self, target: Target, is_due_to_move: bool) -> bool:
        """Whether an old name works. If the source cannot tell, the release's number does."""
        if self.tree is None:
            return False
        if self.moves.exists(target):
            return True
        return not is_due_to_move and self.surface.find(target).presence is Presence.UNKNOWN

    def _may_exist(self, target: Target) -> bool:
        return self.tree is None or self.moves.exists(target) or self.surface.find(target).is_unseen

    def withhold_from_listed_classes(self) -> None:
        """Give a note in place of its alias to each member of a class that lists its members."""
        kept = []
        for alias in self.selection.patches:
            if cls := self._class_that_lists(alias):
                old = str(cls.child(alias.target.name))
                self.selection.removed[old] = (
                    f"{old} became {alias.entry.new_name}. It has no alias, since the class's own "
                    "code lists its members and would meet one."
                )
            else:
                kept.append(alias)
        self.selection.patches = kept

    def _class_that_lists(self, alias: Patch) -> Target | None:
        """Return the class that would hold an alias, by its present name, if it lists members."""
        new_name = alias.entry.new_name
        if len(alias.target.path) < 2 or new_name is None:
            return None
        for cls in (alias.target.parent, Target(new_name.module, new_name.path[:1])):
            if self.surface.find(cls).exists:
                return cls if lists_members(self.surface, cls) else None
        return None

    def add_written(self, patch: Patch) -> None:
        optional = msgspec.structs.replace(patch.entry, required=False)
        self.selection.patches.append(replace(patch, entry=optional, is_catalogued=True))

    def add_note(self, note: WrittenNote) -> None:
        if self._has_reached(note.release):
            text = f"{note.target} changed in {self.package} {note.release}. {note.text}"
            self.selection.removed[note.target] = text
            if note.error:
                self.selection.errors.append((note.error, text))


def _can_be_alias(old: Target, new: Target) -> bool:
    """A module's name can only stand for a module."""
    return new != old and bool(old.path or not new.path)


def _alias(target: Target, successor: Target, move: RecordedMove) -> Patch:
    """Return the patch, with the file and line of the entry that first moved the name."""
    name = str(target)
    entry = Moved(moved=name, to=str(successor), required=False)
    return Patch(
        history.OWNER, name, target, entry, file=move.file, line=move.line, is_catalogued=True
    )
