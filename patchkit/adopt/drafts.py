"""From changed modules to a manifest that is proved to give them."""

from __future__ import annotations

import ast
import sys
from collections.abc import Collection
from dataclasses import dataclass, field

from patchkit import engine
from patchkit.adopt import structural
from patchkit.errors import InputError, counted, printable
from patchkit.manifests import writing
from patchkit.output import streams
from patchkit.rewrites import matching
from patchkit.rewrites.changes import Broken
from patchkit.rewrites.context import Context
from patchkit.surface.model import Surface
from patchkit.surface.scope import read_scope
from patchkit.surface.targets import Target
from patchkit.syntax import parsing

Entry = dict[str, writing.Value]


@dataclass(frozen=True)
class Change:
    path: str  # as the user knows it
    module: str
    source: str
    renamed_to: str = ""


@dataclass(frozen=True)
class Omission:
    path: str
    reason: str
    is_loss: bool = True  # whether a change to the package is missing from the manifest

    def __str__(self) -> str:
        return printable(f"{self.path}: {'not carried over' if self.is_loss else 'left out'}: {self.reason}")


@dataclass
class Draft:
    entries: dict[str, Entry] = field(default_factory=dict)
    omissions: list[Omission] = field(default_factory=list)
    proved: list[Change] = field(default_factory=list)


def draft(changes: list[Change], surface: Surface, taken: Collection[str] = ()) -> Draft:
    """A module's patches are kept only if the engine, reading them back from YAML, gives its new syntax tree."""
    result, context, used = Draft(), Context(surface, []), set(taken)
    pending: dict[Change, dict[str, Entry]] = {}
    for change in changes:
        entries = _entries(change, context)
        if isinstance(entries, Omission):
            result.omissions.append(entries)
            continue
        pending[change] = {}
        for entry in entries:
            target = Target.parse(str(next(iter(entry.values()))))
            name = writing.fresh_id("-".join(target.path[-2:]) or target.name, used)
            used.add(name)
            pending[change][name] = entry
    while failures := _disprove(pending, surface):
        for change, reason in failures.items():
            result.omissions.append(Omission(change.path, f"the patches do not reproduce the changed code: {reason}"))
            del pending[change]
    result.entries = {name: entry for entries in pending.values() for name, entry in entries.items()}
    result.proved = list(pending)
    return result


def _entries(change: Change, context: Context) -> list[Entry] | Omission:
    module = context.surface.module(change.module)
    try:
        parsing.check_compiles(change.source)
        if module is None:
            return [{"add": change.module, "code": change.source.lstrip("\n") or "# An empty module."}]
        if module.problem or not module.is_editable:
            return Omission(change.path, module.problem or f"{module.name} has no Python source")
        edits = structural.derive(context, module, change.source)
    except SyntaxError as error:
        return Omission(change.path, f"the changed code does not parse, at line {error.lineno}: {error.msg}")
    except Broken as error:
        return Omission(change.path, error.cause.rstrip("."))
    except RecursionError:
        return Omission(change.path, "the code is nested too deeply to be compared")
    entries: list[Entry] = [{"moved": change.module, "to": change.renamed_to}] if change.renamed_to else []
    if edits is None:
        # An empty module has nothing to find, but it can be given names.
        body = [] if module.syntax.body else parsing.parse(change.source).body
        names = [next(iter(read_scope([each], module.package).names), None) for each in body]
        if not names or None in names:
            return Omission(change.path, "no verb can empty a module, or give an empty one more than names")
        for name, node in zip(names, body, strict=True):
            entries.append({"add": f"{module.name}:{name}", "code": ast.get_source_segment(change.source, node) or ""})
    for edit in edits or ():
        entry: Entry = {"edit": str(edit.target), "find": edit.find, "with": edit.replacement or "# removed"}
        if edit.count > 1:
            entry["count"] = edit.count
        if edit.novel:
            entry["novel"] = True
        entries.append(entry)
    return entries or Omission(change.path, "only comments or layout change", is_loss=False)


def _disprove(pending: dict[Change, dict[str, Entry]], surface: Surface) -> dict[Change, str]:
    patches = {}
    for change, entries in pending.items():
        try:
            patches[change] = writing.patches_in(writing.render(entries).encode(), "draft.yaml")
        except InputError as error:
            return {change: error.cause}
    result = engine.run([patch for each in patches.values() for patch in each], surface)
    files = {file.module: file.content for file in result.files}
    failures = {}
    for change, own in patches.items():
        module = surface.module(change.module)
        content = files.get(change.module, module.source if module else b"")
        if unfit := [result.outcomes[patch] for patch in own if not result.outcomes[patch].fits]:
            failures[change] = f"{unfit[0].state}: {unfit[0].message}"
        elif not matching.same(parsing.parse(change.source).body, parsing.parse(content).body):
            failures[change] = "the syntax trees differ"
    return failures


def ids_in(output: str | None) -> list[str]:
    return [each.name for each in writing.patches_in(writing.read(output), output)] if output else []


def deliver(result: Draft, surface: Surface, output: str | None) -> None:
    """Print the manifest, or add its patches to a file with whose own patches they must get along."""
    entries = result.entries
    if output:
        before = writing.read(output)
        older = engine.run(writing.patches_in(before, output), surface).outcomes
        held = {patch.essence for patch, outcome in older.items() if outcome.fits}
        drafted = writing.patches_in(writing.render(entries).encode(), output)
        entries = {patch.name: entries[patch.name] for patch in drafted if patch.essence not in held}
        if not entries:
            print(printable(f"{output} holds this change already."), file=sys.stderr)
            return
        data = writing.extended(before, output, entries)
        patches = writing.patches_in(data, output)
        outcomes = engine.run(patches, surface).outcomes
        for patch in patches:
            if patch.name in entries and outcomes[patch].state == "conflict":
                cause = f"nothing was saved, since the new patch of {patch.target} does not fit in: "
                raise InputError(cause + outcomes[patch].message, "remove the older patch, or name a new file", output)
        writing.save(output, data)
    else:
        streams.exact(writing.render(entries).encode(), is_yaml=True)
    summary = counted(len(entries), "patch", "patches") + (f" saved in {output}" if output else "")
    print(
        printable(f"{summary}, proved to give the changed code of {counted(len(result.proved), 'file')}."),
        file=sys.stderr,
    )
