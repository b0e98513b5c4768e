"""What becomes of one patch in a rebase."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, get_args

from patchkit.adopt.drafts import DraftedEntries
from patchkit.manifests.writing import Value
from patchkit.patches.patch import Patch

FateState = Literal["kept", "rewritten", "merged", "conflict"]
STATES: tuple[FateState, ...] = get_args(FateState)
BY_HAND = "mend the patch in its manifest, remove it, or bound it with `when`"


@dataclass(frozen=True)
class Fate:
    """A patch's state after the rebase, and the changes to its manifest that make it so."""

    state: FateState
    message: str = ""
    remedy: str = ""
    file: str = ""  # in which a conflict is to be mended, unless that is the manifest

    # A rewritten patch has other values for some `keys`, or `entries` take its place, of which the
    # first has its id. Or it goes, because the patches `absorbed_by` make its change too.
    keys: Mapping[str, Value] = field(default_factory=dict)
    entries: DraftedEntries = field(default_factory=dict)
    absorbed_by: Sequence[str] = ()
    content: bytes | None = None  # what a `file` is to carry, if that changes
    companions: DraftedEntries = field(default_factory=dict)  # new, and under the same conditions

    @property
    def removes_patch(self) -> bool:
        return self.state == "merged" or bool(self.absorbed_by)

    @property
    def changes_patch(self) -> bool:
        """Whether the patch as it was does not serve the new release."""
        return self.removes_patch or bool(self.keys or self.entries) or self.content is not None

    def noting(self, sentence: str) -> Fate:
        """Return the same fate, with one more line in its message."""
        return replace(self, message="\n".join(filter(None, [self.message, sentence])))

    def target_of(self, patch: Patch) -> str:
        """Return what the patch aims at from now on."""
        keys = self.entries.get(patch.name) or self.keys
        return str(keys.get(patch.entry.verb, patch.target))


Fates = dict[Patch, Fate]
