"""From entries to a manifest, in which only what the engine accepts is active."""

from __future__ import annotations

from dataclasses import replace

from patchkit import engine
from patchkit.errors import InputError, printable
from patchkit.infer.results import Difference
from patchkit.manifests import loading, writing
from patchkit.manifests.loading import Patch
from patchkit.surface.model import Surface
from patchkit.surface.targets import Target


def _by_id(entries: list[Difference]) -> dict[str, Difference]:
    found: dict[str, Difference] = {}
    for entry in entries:
        words = entry.target.path or entry.target.module.split(".")[1:]
        found[writing.fresh_id("-".join(words) + "-signature" * (entry.kind == "signature"), found)] = entry
    return found


def patches(entries: list[Difference]) -> list[Patch]:
    """One for each entry, in order."""
    text = writing.render({name: entry.keys for name, entry in _by_id(entries).items()})
    return loading.load(text.encode(), "inferred.yaml", "inferred")


def demoted(entry: Difference, reason: str) -> Difference:
    candidates = (Target.parse(str(entry.keys["to"])),) if "to" in entry.keys else ()
    return replace(entry, certain=False, candidates=candidates, evidence=f"{entry.evidence}; but {reason}")


def _loadable(entry: Difference) -> Difference:
    try:
        patches([entry] if entry.certain else [])
    except InputError:
        return demoted(entry, "a manifest cannot express it")
    return entry


def verified(entries: list[Difference], old: Surface, new: Surface) -> list[Difference]:
    """The same entries. Those that do not apply to the new release, or that harm the old, are certain no more."""
    entries = list(entries)
    while active := [index for index, entry in enumerate(entries) if entry.certain]:
        try:
            loaded = dict(zip(patches([entries[index] for index in active]), active, strict=True))
        except InputError:
            before, entries = entries, list(map(_loadable, entries))
            if entries == before:
                raise
            continue
        failed: dict[int, str] = {}
        for surface, age, fine in ((new, "new", {"applies"}), (old, "old", {"applies", "obsolete"})):
            for patch, outcome in engine.run(list(loaded), surface).outcomes.items():
                if outcome.state not in fine:
                    reason = f"the patch is {outcome.state} in the {age} release: {outcome.message.removesuffix('.')}"
                    failed.setdefault(loaded[patch], reason)
        if not failed:
            break
        for index, reason in failed.items():
            entries[index] = demoted(entries[index], reason)
    return entries


def render(entries: list[Difference], heading: str) -> str:
    active = _by_id([entry for entry in entries if entry.certain])
    keys = {name: entry.keys for name, entry in active.items()}
    text = writing.render(keys, {name: entry.evidence for name, entry in active.items()}, heading)
    lines = []
    for entry in entries:
        if not entry.certain:
            lines += [f"{entry.target} ({entry.kind.value})", f"  {entry.evidence}"]
            lines += [f"  candidate: {each}" for each in entry.candidates]
            lines += [f"  old: {entry.keys['old']}"] if "old" in entry.keys else []
    review = "".join(f"# {printable(' '.join(line.splitlines()))}\n" for line in lines)
    return f"{text}\n# For review. Nothing below is active.\n#\n{review}" if review else text
