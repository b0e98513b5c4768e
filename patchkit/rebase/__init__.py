"""Carrying manifests from one release to another.

`plan` works everything out and writes nothing. `progress` puts a plan on the disk, or stops at its
conflicts, and later goes on or gives up.

    planning                    the steps in their order; start here
    fates                       what becomes of one patch
    bounds                      what `when` says of the two releases
    successors                  where a module, a definition or a file went
    edits                       `edit`: each module is merged, and its patches are reconciled
    routes, transplants, blame  its helpers, for definitions that moved and for conflicts
    replacements, whole_files   `replace` with `code`, and `file`: merged as they are written
    retargeting                 the other verbs, which only follow their targets
    merges, conflict_files      three-way merges, and the files in which a person mends them
    warnings                    what the patches' own code will miss in the new release
    amendments, locks           the new manifests and lock files

Layer: tools
"""

from patchkit.rebase.planning import RebasePlan, plan

__all__ = ["RebasePlan", "plan"]
