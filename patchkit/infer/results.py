"""What inference answers: a name's successor, and a difference between two releases."""

from __future__ import annotations

import enum
from dataclasses import dataclass, field, replace

from patchkit.manifests.writing import Value
from patchkit.surface.targets import Target


@dataclass(frozen=True)
class Successor:
    """What a name of the old release is called in the new one.

    A name that still exists is its own successor. Where the evidence does not settle it,
    `target` is None, and `candidates` are the places for a person to look at.
    """

    target: Target | None = None
    candidates: tuple[Target, ...] = ()
    evidence: str = ""
    is_rename: bool = False  # it rests on the likeness of a definition that has another name


class DifferenceKind(enum.Enum):
    MOVED = "moved"  # it has a successor, or candidates for one
    REMOVED = "removed"  # it has neither
    SIGNATURE = "signature"  # its parameters changed
    CHANGED = "changed"  # anything else, such as a class that became a function


@dataclass(frozen=True)
class Difference:
    """One thing that changed. It becomes a patch if it is certain, and else a note for review."""

    target: Target  # as spelled in the old release
    kind: DifferenceKind
    evidence: str
    keys: dict[str, Value] = field(default_factory=dict)  # the patch; a proposal unless certain
    certain: bool = False
    candidates: tuple[Target, ...] = ()
    is_rename: bool = False  # as in `Successor`

    @classmethod
    def of_successor(cls, target: Target, successor: Successor) -> Difference:
        """Return the move or the removal of a name that the new release lacks."""
        if successor.target:
            keys: dict[str, Value] = {"moved": str(target), "to": str(successor.target)}
            move = cls(target, DifferenceKind.MOVED, successor.evidence, keys, certain=True)
            return replace(move, is_rename=successor.is_rename)
        kind = DifferenceKind.MOVED if successor.candidates else DifferenceKind.REMOVED
        return cls(target, kind, successor.evidence, candidates=successor.candidates)

    @property
    def to(self) -> Target | None:
        """Where the patch sends the name, if it is a move."""
        return Target.parse(str(self.keys["to"])) if "to" in self.keys else None

    @property
    def is_about_calls(self) -> bool:
        """Whether it concerns how the target is called, and not where the target is."""
        return self.kind in (DifferenceKind.SIGNATURE, DifferenceKind.CHANGED)

    def doubted(self, reason: str) -> Difference:
        """Return the same difference for review, with its destination as a mere candidate."""
        candidates = (self.to,) if self.to else ()
        evidence = f"{self.evidence}; but {reason}"
        return replace(self, certain=False, candidates=candidates, evidence=evidence)
