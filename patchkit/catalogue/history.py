"""The shipped record of what became of a package's names, release by release.

Targets are plain strings here: there are tens of thousands, and each is looked up in every later release.
"""

from __future__ import annotations

import functools
import os
from collections.abc import Iterator
from dataclasses import dataclass, field

from packaging.version import Version

from patchkit.hook.file_facts import FileFacts
from patchkit.manifests import document, loading
from patchkit.manifests.loading import Patch

FOLDER = os.path.dirname(loading.__file__)
OWNER = "catalogue"


@dataclass
class Step:
    """What one release changed."""

    release: Version
    moved: dict[str, tuple[str, str, int]] = field(default_factory=dict)  # old -> new, file, line
    removed: dict[str, str] = field(default_factory=dict)  # old -> candidates, joined by spaces
    others: list[Patch] = field(default_factory=list)  # written patches of the other verbs

    @functools.cached_property
    def origins(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for old, (new, _, _) in self.moved.items():
            found.setdefault(new, []).append(old)
        return found

    def after(self, name: str) -> str | None:
        """What a name is called in this release; None if it is gone."""
        for holder in holders(name):
            if holder in self.moved:
                return rebased(name, holder, self.moved[holder][0])
            if holder in self.removed:
                return None
        return name


@dataclass(frozen=True)
class Note:
    target: str
    release: Version
    text: str
    error: str  # what the exception's message contains, where its kind and name do not identify it


def holders(name: str) -> Iterator[str]:
    """A name, and everything that holds it, innermost first."""
    while name:
        yield name
        name = name[: max(name.rfind("."), name.rfind(":"), 0)]


def rebased(name: str, old: str, new: str) -> str:
    rest = name[len(old) :]
    return new + (rest.replace(":", ".") if ":" in new else rest)


def packages() -> list[str]:
    return sorted(name for name in os.listdir(FOLDER) if os.path.isdir(os.path.join(FOLDER, name, "generated")))


def steps(package: str, since: Version | None = None, facts: FileFacts | None = None) -> list[Step]:
    """Those after a release, oldest first. Written entries override generated ones."""
    facts = facts or FileFacts()
    found: dict[Version, Step] = {}
    for kind in ("generated", "written"):
        folder = os.path.join(FOLDER, package, kind)
        for name in facts.probe("listing", folder):
            stem, suffix = os.path.splitext(name)
            if not stem[:1].isdigit() or suffix not in (".yaml", ".removed") or (since and Version(stem) <= since):
                continue
            step, file = found.setdefault(Version(stem), Step(Version(stem))), os.path.join(folder, name)
            data = facts.probe("read", file)
            if suffix == ".removed":
                step.removed.update(line.partition("\t")[::2] for line in data.decode().splitlines())
            elif kind == "generated":
                source = document.parse(data.decode(), file)
                for key, entry in (source.value["patches"] or {}).items():
                    step.moved[entry["moved"]] = entry["to"], file, source.line(("patches", key))
            else:
                for patch in loading.load(data, file, f"{OWNER}-{package}-{stem}"):
                    if patch.verb == "moved":
                        step.moved[str(patch.target)] = str(patch.to), file, patch.line
                    else:
                        step.others.append(patch)
    ordered = [found[release] for release in sorted(found)]
    # A written entry may name the release in which a stub or a shim went, and not the one that infer picked.
    for step in ordered:
        for old, (new, file, _) in list(step.moved.items()):
            for earlier in ordered[: ordered.index(step)] if os.sep + "written" + os.sep in file else ():
                if old in earlier.removed:
                    earlier.moved.setdefault(old, (new, file, step.moved[old][2]))
    return ordered


def notes(package: str, facts: FileFacts | None = None) -> list[Note]:
    file = os.path.join(FOLDER, package, "written", "notes.yaml")
    data = (facts or FileFacts()).probe("read", file)
    entries = document.parse(data.decode(), file).value["notes"] if data else {}
    return [
        Note(target, Version(entry["release"]), " ".join(entry["note"].split()), entry.get("error", ""))
        for target, entry in entries.items()
    ]


def journey(name: str, later: list[Step]) -> Iterator[tuple[Step, str | None]]:
    """Each release that changed a name, with its name there. The last is None if it was removed."""
    current: str | None = name
    for step in later:
        assert current
        previous, current = current, step.after(current)
        if current != previous:
            yield step, current
        if current is None:
            return


def advice(step: Step, name: str) -> str:
    candidates = step.removed.get(name, "").split()
    if candidates:
        return f"It has no faithful successor on record; the nearest is {' or '.join(candidates[:3])}."
    package = [*holders(name)][-1]
    return f"No successor is recorded: look for one in the release notes, or install {package}<{step.release}."
