"""The entries that one plugin needs: repairs for what `check` finds, and the rest of its findings for review."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from patchkit.check.checking import check
from patchkit.infer import Inference, manifest, outline
from patchkit.infer.results import Entry, entry_of
from patchkit.output.findings import VANISHED, Finding
from patchkit.surface.targets import Target
from patchkit.surface.world import Given

_CALLS = {"bad-call", "stale-override"}


def needed(inference: Inference, paths: list[str]) -> tuple[list[Entry], list[Finding]]:
    """The entries, and the remaining findings that are about no target, such as a file that does not parse."""
    old, new = Given(inference.old), Given(inference.new)
    entries: dict[tuple[Target, bool], Entry] = {}
    findings = check(paths, new, old)
    # A repair can uncover the next break: a class that is found again has lost a method.
    while True:
        fresh = {_key(each): each for finding in findings for each in _repairs(inference, finding)}
        fresh = {key: each for key, each in fresh.items() if key not in entries}
        entries |= fresh
        if not any(each.certain for each in fresh.values()):
            break
        entries = {_key(each): each for each in inference.verified(list(entries.values()))}
        findings = check(paths, new, old, manifest.patches([each for each in entries.values() if each.certain]))

    review: dict[Target, Entry] = {}
    for finding in findings:
        if (target := _target(finding)) and target not in review:
            known = entries.get((target, finding.code in _CALLS))
            where = f"{finding.code} at {finding.file}:{finding.line}"
            if known and not known.certain:
                review[target] = Entry(
                    target, known.kind, f"{where}: {known.evidence}", known.keys, False, known.candidates
                )
            else:
                review[target] = Entry(target, "changed", f"{where}: {finding.message}")
    for target, entry in list(review.items()):
        # `fix` will respell what moved, and `check` then names the same trouble by the new name.
        for holder in target.enclosing():
            moved = entries.get((holder, False))
            if moved and moved.certain and (later := target.rebased(holder, Target.parse(str(moved.keys["to"])))):
                review.setdefault(later, Entry(later, entry.kind, f"the same as {target}, once that is fixed"))
                break
    active = [entries[key] for key in sorted(entries) if entries[key].certain]
    return active + [review[key] for key in sorted(review)], [each for each in findings if not _target(each)]


def _key(entry: Entry) -> tuple[Target, bool]:
    return entry.target, entry.kind in ("signature", "changed")


def _target(finding: Finding) -> Target | None:
    try:
        return Target.parse(finding.target)
    except ValueError:
        return None


def _repairs(inference: Inference, finding: Finding) -> Iterator[Entry]:
    target = _target(finding)
    if target is None or target.package != inference.old.package:
        return
    if finding.code in _CALLS:
        target = target.parent if target.name == "__init__" and len(target.path) > 1 else target
        if entry := inference.signature(target):
            yield entry
    elif finding.code in VANISHED:
        yield from _moves(inference, target)
        if not target.path and not inference.successor(target).target:
            # Of a module that was split, the names that this file mentions.
            model = inference.comparison.old.surface.module(target.module)
            mentioned = set(outline.words(outline.code_of(Path(finding.file).read_bytes())))
            imported = {name for origin, name, _ in _imports(finding.file) if origin == target.module}
            for name in sorted(imported or mentioned.intersection(inference.modules.offered(target.module))):
                if model and inference.comparison.old.has(target.child(name)):
                    yield from _moves(inference, target.child(name))


def _imports(file: str) -> Iterator[tuple[str, str, str]]:
    return outline.imports(outline.code_of(Path(file).read_bytes()), "")


def _moves(inference: Inference, target: Target) -> Iterator[Entry]:
    """The move of a name's module or class, if that went too, and its own unless that says it all."""
    new = inference.comparison.new
    target = inference.submodule(target) or target
    found = inference.successor(target)
    if target.path and new.lacks(target.parent) and (outer := inference.successor(target.parent).target):
        yield from _moves(inference, target.parent)
        if new.has(outer.child(target.name)):
            return
    if found.target != target:
        yield entry_of(target, found)
