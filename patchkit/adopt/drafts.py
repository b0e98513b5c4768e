"""From changed modules to the entries of a manifest that is proved to give them."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field

from patchkit import engine
from patchkit.adopt import structural
from patchkit.adopt.ids import entry_id
from patchkit.errors import InputError, printable
from patchkit.manifests import writing
from patchkit.patches.patch import Patch
from patchkit.rewrites.shared.changes import Broken
from patchkit.rewrites.shared.context import Context
from patchkit.surface.model import Surface
from patchkit.surface.module import Module
from patchkit.syntax import parsing
from patchkit.syntax.comparing import same

DraftedEntry = dict[str, writing.Value]  # a patch's keys, of which the verb is the first
DraftedEntries = dict[str, DraftedEntry]  # by id


@dataclass(frozen=True)
class ChangedFile:
    """A file of a package, and the content that it is to have."""

    path: str  # from the package's own folder on
    content: bytes | None  # None if it is deleted
    renamed_from: str = ""  # its path in the release, at which it is then deleted


@dataclass(frozen=True)
class ChangedModule:
    """A module, and the source that it is to have."""

    path: str  # as the user knows it
    name: str
    source: str
    renamed_to: str = ""


@dataclass(frozen=True)
class Omission:
    """A file, or a part of a change to it, for which no patch is written."""

    path: str
    reason: str
    is_loss: bool = True  # whether a change to the package is missing from the manifest

    def __str__(self) -> str:
        fate = "not carried over" if self.is_loss else "left out"
        return printable(f"{self.path}: {fate}: {self.reason}")


class Omitted(Exception):
    """Raised to give up on a file. It takes the arguments of an `Omission`."""

    def __init__(self, path: str, reason: str, is_loss: bool = True) -> None:
        self.omission = Omission(path, reason, is_loss)


@dataclass(frozen=True)
class ManifestDraft:
    entries: DraftedEntries
    proved: list[ChangedModule]  # the modules that the entries give
    omissions: list[Omission]
    carried: dict[str, bytes] = field(default_factory=dict)  # what `file` entries name in `from`
    notes: list[str] = field(default_factory=list)  # for the user


def draft(
    modules: list[ChangedModule], surface: Surface, taken: Collection[str] = ()
) -> ManifestDraft:
    """Write patches for the modules, with ids that are not `taken`.

    A module's patches are kept only if the engine, reading them back from YAML, gives its new
    syntax tree.
    """
    context = Context(surface, [])
    ids = set(taken)
    omissions = []
    by_module: dict[ChangedModule, DraftedEntries] = {}
    for changed in modules:
        try:
            by_module[changed] = _with_ids(_entries(changed, context), ids)
        except Omitted as omitted:
            omissions.append(omitted.omission)

    while failures := _disproved(by_module, surface):
        for changed, reason in failures.items():
            cause = f"the patches do not reproduce the changed code: {reason}"
            omissions.append(Omission(changed.path, cause))
            del by_module[changed]
    entries = {name: entry for own in by_module.values() for name, entry in own.items()}
    return ManifestDraft(entries, list(by_module), omissions)


def _with_ids(entries: list[DraftedEntry], ids: set[str]) -> DraftedEntries:
    """Name each entry after its target, and add that name to `ids`."""
    named = {}
    for entry in entries:
        name = entry_id(entry, ids)
        ids.add(name)
        named[name] = entry
    return named


def _entries(changed: ChangedModule, context: Context) -> list[DraftedEntry]:
    try:
        parsing.check_compiles(changed.source)
        module = context.surface.module(changed.name)
        if module is None:
            code = changed.source.lstrip("\n") or "# An empty module."
            return [{"add": changed.name, "code": code}]
        return _changes_to(module, changed, context)
    except SyntaxError as error:
        reason = f"the changed code does not parse, at line {error.lineno}: {error.msg}"
    except Broken as error:
        reason = error.cause.rstrip(".")
    except RecursionError:
        reason = "the code is nested too deeply to be compared"
    raise Omitted(changed.path, reason)


def _changes_to(module: Module, changed: ChangedModule, context: Context) -> list[DraftedEntry]:
    if module.problem or not module.is_editable:
        raise Omitted(changed.path, module.problem or f"{module.name} has no Python source")
    edits = structural.derive(context, module, changed.source)
    if edits is None:
        raise Omitted(changed.path, "no `edit` can empty a module")
    entries: list[DraftedEntry] = [dict(edit.keys()) for edit in edits]
    if changed.renamed_to:
        entries.insert(0, {"moved": changed.name, "to": changed.renamed_to})
    if not entries:
        raise Omitted(changed.path, "only comments or layout change", is_loss=False)
    return entries


def _disproved(
    by_module: dict[ChangedModule, DraftedEntries], surface: Surface
) -> dict[ChangedModule, str]:
    """Run all the patches together. Return the modules that do not come out right, and why."""
    patches: dict[ChangedModule, list[Patch]] = {}
    for changed, entries in by_module.items():
        try:
            patches[changed] = writing.patches_in(writing.render(entries).encode(), "draft.yaml")
        except InputError as error:
            return {changed: error.cause}
    applied = engine.run([patch for own in patches.values() for patch in own], surface)
    contents = {file.module: file.content for file in applied.files}

    failures = {}
    for changed, own in patches.items():
        module = surface.module(changed.name)
        content = contents.get(changed.name, module.source if module else b"")
        outcomes = [applied.outcomes[patch] for patch in own]
        if unfit := [outcome for outcome in outcomes if not outcome.fits]:
            failures[changed] = f"{unfit[0].state}: {unfit[0].message}"
        elif not same(parsing.parse(changed.source).body, parsing.parse(content).body):
            failures[changed] = "the syntax trees differ"
    return failures
