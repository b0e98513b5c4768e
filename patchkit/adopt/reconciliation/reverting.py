"""Taking out of a module's wanted source what written patches do already.

A patch may say a change in other words than a draft would: with placeholders, with `count`, or
by another anchor. It can stay if it turns the source without its change into the source with it.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence

from patchkit.adopt.drafts import ChangedModule
from patchkit.adopt.reconciliation.trials import ModuleTrial, patched_source, with_source
from patchkit.merging import MarkerLabels, merge_python
from patchkit.patches.patch import Patch
from patchkit.rewrites.shared.context import Context
from patchkit.syntax import parsing

_LABELS = MarkerLabels("wanted", "patched", "upstream")


def remainder(
    changed: ChangedModule, patches: Sequence[Patch], context: Context
) -> tuple[ChangedModule, list[Patch]]:
    """Return what is left to be drafted, and those of the patches that do the rest."""
    upstream = patched_source(changed.name, [], context)
    source = changed.source
    reverted: list[Patch] = []
    pending = [list(patches)] if patches else []
    while pending:  # a try reads the whole module, and most patches stay, so it bisects
        group = pending.pop()
        patched = patched_source(changed.name, group, context)
        without = merge_python(patched, source, upstream, _LABELS)
        is_untouched = without.text == source
        if not without.conflicts and not is_untouched:
            unpatched = with_source(context, changed.name, without.text)
            again = ModuleTrial(changed.name, group, unpatched)
            if len(again.fitting) == len(group) and again.gives(parsing.parse(source)):
                source = without.text
                reverted += group
                continue
        if len(group) > 1 and not is_untouched:
            pending += [group[len(group) // 2 :], group[: len(group) // 2]]
    return dataclasses.replace(changed, source=source), reverted
