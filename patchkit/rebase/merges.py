"""What every merge of one rebase works with."""

from __future__ import annotations

from dataclasses import dataclass

from patchkit.merging import MarkerLabels
from patchkit.rebase.conflict_files import ConflictFiles, Resolution
from patchkit.rebase.fates import Fate
from patchkit.rebase.successors import ReleasePair


@dataclass(frozen=True)
class MergeSetting:
    releases: ReleasePair
    files: ConflictFiles
    taken: set[str]  # the ids in use, to which new ones are added

    def labels(self, package: str, ours: str) -> MarkerLabels:
        return MarkerLabels(
            ours, self.releases.old.label(package), self.releases.new.label(package)
        )

    def needless(self, package: str, resolution: Resolution | None = None) -> Fate:
        """Return the fate of a patch that has nothing left to do."""
        if resolution and resolution.is_mended:
            return Fate("merged", "the mended file has no need of it.")
        return Fate("merged", f"{self.releases.new.label(package)} has this change itself.")
