"""What a rule is given: one place in the plugin, and the releases to judge it by."""

from __future__ import annotations

import ast
import contextlib
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from patchkit import infer
from patchkit.check.background import Background
from patchkit.check.cache.memory import Memory
from patchkit.check.searching import spotting, text_search
from patchkit.check.signatures import upstream_bases
from patchkit.check.types.checker import Complaint
from patchkit.infer.results import Successor
from patchkit.plugin.consulting import WordsIn
from patchkit.plugin.definitions import PluginClass
from patchkit.plugin.files import Plugin, PluginFile
from patchkit.plugin.guards import Guards
from patchkit.plugin.reachability import Reachability, Runs
from patchkit.plugin.references import Reference
from patchkit.plugin.release import PatchedRelease
from patchkit.plugin.resolution import Resolver
from patchkit.plugin.uses import Use, UseKind, uses_in
from patchkit.plugin.value import Value
from patchkit.surface.model import Definition
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import Function
from patchkit.syntax.text import words_of

_Made = TypeVar("_Made")


class PluginAssignment(NamedTuple):
    file: PluginFile
    use: Use


class JudgedRelease(NamedTuple):
    """A release, and the plugin's files that may not run on it."""

    patched: PatchedRelease
    doubtful: Mapping[str, Runs]


class RunSetting(NamedTuple):
    """What the runs of one inspection have in common."""

    plugin: Plugin
    files: Collection[PluginFile]  # the checked ones
    new: JudgedRelease
    old: JudgedRelease | None
    background: Background
    memory: Memory
    old_complaints: Callable[[PluginFile], list[Complaint] | None]
    topic: Hashable  # all of the above that `memory` does not go by


class CheckRun:
    """The plugin on the release that is checked, and on the baseline if there is one.

    Each file gets a run of its own, so that all that its findings rest on is recorded. A fact about
    the whole plugin starts from `search`, which is recorded too, and parses no file in vain.
    """

    def __init__(self, setting: RunSetting) -> None:
        plugin, new, old = setting.plugin, setting.new, setting.old
        self._setting = setting
        self._plugin = plugin
        self.background = setting.background
        self._assignments: dict[Target, list[PluginAssignment]] = {}
        self.reachability = Reachability(plugin, *new)
        self.new = Resolver(plugin, new.patched, self.reachability.excludes, places_mixins=True)
        self.old: Resolver | None = None
        self._old_reachability: Reachability | None = None
        if old:
            self._old_reachability = Reachability(plugin, *old)
            excludes = self._old_reachability.excludes
            self.old = Resolver(plugin, old.patched, excludes, places_mixins=True)

    def runs(self, file: PluginFile, guards: Guards) -> Runs:
        """Return whether code runs. What the plugin keeps from the baseline too counts as dead."""
        runs = self.reachability.runs(file, guards)
        return (
            Runs.NEVER if runs is Runs.IF_ADMITTED and not self.ran_before(file, guards) else runs
        )

    def ran_before(self, file: PluginFile, guards: Guards) -> bool:
        before = self._old_reachability
        return before is not None and not before.runs(file, guards).is_for_other_releases

    def is_new(self, complaint: Complaint, file: PluginFile) -> bool | None:
        """Whether ty does not say the same on the baseline, or None if it fails. This is costly."""
        old = self._setting.old_complaints(file)
        if old is None:
            return None
        return all(complaint.identity != earlier.identity for earlier in old)

    def values_of(self, file: PluginFile, node: ast.expr) -> tuple[object, object]:
        """Return what an operand of a test is now, and on the baseline if there is one."""
        if isinstance(node, ast.Constant):
            return node.value, node.value
        before = self._old_reachability
        return self.reachability.value_of(file, node), before and before.value_of(file, node)

    def successor(self, target: Target) -> Successor | None:
        """Return what became of one of the baseline's names."""
        return self.compare(infer.successor, target.package, target)

    def label(self, target: Target) -> str:
        """Return how messages name the release that is checked, such as "vllm 0.27.1"."""
        return self.new.release.label(target)

    def mentions(self, release: PatchedRelease, package: str, name: str) -> bool:
        """Whether a release's code may use an attribute of this name."""
        tree = release.world.tree(package)
        return tree is not None and self.background.ask(text_search.is_mentioned, [tree], name)

    def ask(
        self, question: Callable[..., _Made], package: str, *words: str, old: bool = False
    ) -> _Made | None:
        """Put a question to the whole of a package, in the checked release or in the `old` one."""
        resolver = self.old if old else self.new
        tree = resolver.release.world.tree(package) if resolver else None
        return self.background.ask(question, [tree], *words) if tree else None

    def compare(self, question: Callable[..., _Made], package: str, *words: object) -> _Made | None:
        """Put a question to the old and the new release of a package."""
        before = self.old.release.world.tree(package) if self.old else None
        now = self.new.release.world.tree(package)
        return self.background.ask(question, [before, now], *words) if before and now else None

    def importers(self, release: PatchedRelease, target: Target) -> Sequence[str]:
        """Return the modules of a release that may import something named like the target."""
        tree = release.world.tree(target.package)
        return self.background.ask(text_search.importers, [tree], target.name) if tree else []

    def slot(self, attribute: Reference) -> Target | None:
        """Return the name that an attribute has where its module or class is defined."""
        holder = self.new.reach(attribute.up_to(-1)) if attribute.steps else None
        if holder is None:
            return None
        holder = self.new.held_by(holder) or holder
        home = holder.definition.target if holder.definition else holder.target
        return home.child(attribute.steps[-1])

    def search(self, word: str, words_in: WordsIn = words_of, beside: str = "") -> list[PluginFile]:
        """Return the checked files in whose text a word is found. See `spotting` for finer ways."""
        files = self._plugin.search(word, words_in, beside)
        return [file for file in files if file in self._setting.files]

    def fact(self, question: Callable[..., _Made], file: PluginFile, *words: Hashable) -> _Made:
        """Return `question(run, file, *words)`, about a file that `search` has found.

        The answer must hold no syntax. It is remembered, so a later run need not parse the file.
        """
        setting = self._setting
        topic = (question, words, setting.topic)
        return setting.memory.share(file, topic, lambda: question(CheckRun(setting), file, *words))

    def spells(self, word: str, words_in: WordsIn) -> bool:
        """Whether any file has a word. Prefer it to `search`, after which more edits count."""
        return self._plugin.spells(word, words_in)

    def assigned_slots(self, name: str) -> dict[Target, list[PluginAssignment]]:
        """Return the slots of this name that the plugin assigns to, anywhere."""
        files = self.search(name, spotting.assigned_attributes)
        return self.assignments_in(files, name)

    def assignments_to(self, slot: Target) -> list[PluginAssignment]:
        if slot not in self._assignments:
            files = self.search(slot.name, spotting.assigned_on_others)
            # `self` is an object of a class that its file names.
            files += self.search(slot.name, spotting.assigned_attributes, beside=slot.parent.name)
            holders = [file for file in files if slot in self.fact(_slots_in, file, slot.name)]
            by_slot = self.assignments_in([*dict.fromkeys(holders)], slot.name)
            self._assignments[slot] = by_slot.get(slot, [])
        return self._assignments[slot]

    def assigned_members(self, cls: Target) -> set[str]:
        """Return what the plugin assigns on one of upstream's classes, or on its objects."""
        slots = self.assignments_in(self.search(cls.name))
        return {slot.name for slot in slots if slot.parent == cls}

    def assignments_in(
        self, files: list[PluginFile], name: str | None = None
    ) -> dict[Target, list[PluginAssignment]]:
        """Return all of them, or those of a `name` for which the files were searched."""
        assigned: dict[Target, list[PluginAssignment]] = {}
        for file in files:
            # The search has recorded all that one name's assignments rest on.
            with self._plugin.recording() if name else contextlib.nullcontext():
                uses = file.derived(_attribute_assignments)
            for use in uses:
                if name in (None, use.reference.steps[-1]) and (slot := self.slot(use.reference)):
                    assigned.setdefault(slot, []).append(PluginAssignment(file, use))
        return assigned

    def has_own_class(self, name: str) -> bool:
        return self.spells(name, spotting.class_names)

    def is_defined_in_a_subclass(self, member: Target) -> bool:
        """Whether a class of the plugin's inherits from a member's class, and has such a member."""
        return any(self._files_that_override(member))

    def heirs_with(self, member: Target) -> list[PluginClass]:
        """Return those classes."""
        classes = (cls for file in self._files_that_override(member) for cls in _classes_in(file))
        return [
            cls
            for cls in classes
            if member.name in cls.members and member.parent in _ancestors_of(self, cls)
        ]

    def _files_that_override(self, member: Target) -> Iterator[PluginFile]:
        files = self.search(member.name, spotting.member_names)
        return (
            file for file in files if member.parent in self.fact(_bases_with, file, member.name)
        )

    def has_direct_heir(self, base: Definition) -> bool:
        """Whether a class of the plugin's has this for the nearest of upstream's in its lineage."""
        for cls in self._classes(base.target.name, spotting.base_names):
            bases = upstream_bases(Value(cls), self.new)
            if bases[:1] == [base] and not cls.patched:
                return True
        return False

    def has_heir(self, base: Target) -> bool:
        """Whether a class of the plugin's names one of upstream's among its bases."""
        return self.spells(base.name, spotting.base_names)

    def bases_under(self, method: str) -> set[Target]:
        """Return upstream's classes whose heirs in the plugin have their own such method.

        One that calls its base's does not count.
        """
        files = self.search(method, spotting.replacing_methods)
        return {base for file in files for base in self.fact(_bases_under, file, method)}

    def is_used_by_plugin(self, member: str) -> bool:
        """Whether the plugin uses an attribute of this name, other than through `super()`."""
        return self.spells(member, spotting.attributes)

    def is_built_by_plugin(self, cls: PluginClass) -> bool:
        """Whether the plugin may call one of its classes, or an heir of it."""
        family = [cls, *self.new.subclasses(cls)]
        return any(self.spells(member.node.name, spotting.callees) for member in family)

    def classes_with(self, member: str) -> list[PluginClass]:
        """Return the plugin's classes whose own bodies bind a name."""
        classes = self._classes(member, spotting.member_names)
        return [cls for cls in classes if member in cls.members]

    def is_own_member(self, name: str) -> bool:
        """Whether the plugin gives any class or object a member of this name."""
        if self.spells(name, spotting.assigned_attributes):
            return True
        files = self.search(name, spotting.member_names)
        return any(self.fact(_has_class_with, file, name) for file in files)

    def _classes(self, word: str, words_in: WordsIn) -> list[PluginClass]:
        return [cls for file in self.search(word, words_in) for cls in _classes_in(file)]


def _classes_in(file: PluginFile) -> list[PluginClass]:
    return [PluginClass(file, node) for node in file.scopes.classes]


def _slots_in(run: CheckRun, file: PluginFile, name: str) -> set[Target]:
    return set(run.assignments_in([file], name))


def _bases_with(run: CheckRun, file: PluginFile, member: str) -> set[Target]:
    heirs = (cls for cls in _classes_in(file) if member in cls.members)
    return {base for cls in heirs for base in _ancestors_of(run, cls)}


def _ancestors_of(run: CheckRun, cls: PluginClass) -> set[Target]:
    return {base.target for base in run.new.lineage(Value(cls)).order if base}


def _has_class_with(run: CheckRun, file: PluginFile, member: str) -> bool:
    return any(member in cls.members for cls in _classes_in(file))


def _bases_under(run: CheckRun, file: PluginFile, method: str) -> set[Target]:
    heirs = (cls for cls in _classes_in(file) if cls.replaces(method))
    return {base.target for cls in heirs for base in upstream_bases(Value(cls), run.new)}


def _attribute_assignments(file: PluginFile) -> list[Use]:
    return [use for use in uses_in(file) if use.kind is UseKind.ASSIGNMENT]


@dataclass
class _SharedByRules:
    _derived: dict[object, Any] = field(default_factory=dict, init=False, repr=False)

    def derived(self, make: Callable[..., _Made], *more: Hashable) -> _Made:
        """Return `make(self, *more)`, which is worked out once for all the rules."""
        key = (make, *more)
        if key not in self._derived:
            self._derived[key] = make(self, *more)
        return self._derived[key]  # type: ignore[no-any-return]


@dataclass
class UseSite(_SharedByRules):
    """A use, with what its reference leads to in the release that is checked."""

    run: CheckRun
    file: PluginFile
    use: Use
    now: Value

    @property
    def before(self) -> Value | None:
        """What the reference leads to in the baseline."""
        return self.run.old.reach(self.use.reference) if self.run.old else None

    @property
    def ran_before(self) -> bool:
        """Whether the guards let it run on the baseline. This is costly, so ask it last."""
        return self.run.ran_before(self.file, self.use.guards)


@dataclass(frozen=True)
class FileSite:
    """One of the plugin's files, for a rule that finds its own places in it."""

    run: CheckRun
    file: PluginFile


@dataclass
class ComplaintSite(_SharedByRules):
    """One of the plugin's files, with all that the type checker says against it."""

    run: CheckRun
    file: PluginFile
    complaints: list[Complaint]


@dataclass(frozen=True)
class ClassSite:
    """One of the plugin's classes."""

    run: CheckRun
    cls: PluginClass


@dataclass
class MethodSite(_SharedByRules):
    """A method of one of the plugin's classes."""

    run: CheckRun
    cls: PluginClass
    method: Function

    @property
    def title(self) -> str:
        return f"{self.cls.node.name}.{self.method.name}"
