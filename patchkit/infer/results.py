"""What inference answers."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from patchkit.manifests.writing import Value
from patchkit.surface.targets import Target


@dataclass(frozen=True)
class Successor:
    """A name that still exists is its own successor."""

    target: Target | None = None
    candidates: tuple[Target, ...] = ()
    evidence: str = ""


@dataclass(frozen=True)
class Entry:
    target: Target  # as spelled in the old release
    kind: Literal["moved", "signature", "removed", "changed"]
    evidence: str
    keys: dict[str, Value] = field(default_factory=dict)  # a patch; of an uncertain entry, at best a proposal
    certain: bool = False
    candidates: tuple[Target, ...] = ()


def entry_of(target: Target, successor: Successor) -> Entry:
    if successor.target:
        return Entry(target, "moved", successor.evidence, {"moved": str(target), "to": str(successor.target)}, True)
    kind: Literal["moved", "removed"] = "moved" if successor.candidates else "removed"
    return Entry(target, kind, successor.evidence, candidates=successor.candidates)
