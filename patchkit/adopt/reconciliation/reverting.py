"""Taking out of a module's wanted source what written patches do already.

A patch may say a change in other words than a draft would: with placeholders, with `count`, or
by another anchor. It can stay if it turns the source without its change into the source with it.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable

from patchkit.adopt.drafts import ChangedModule
from patchkit.adopt.reconciliation.trials import ModuleTrial, patched_source, with_source
from patchkit.merging import MarkerLabels, merge_python
from patchkit.patches.patch import Patch
from patchkit.rewrites.shared.context import Context
from patchkit.syntax import parsing

_LABELS = MarkerLabels("wanted", "patched", "upstream")


def remainder(
    changed: ChangedModule, patches: Iterable[Patch], context: Context
) -> tuple[ChangedModule, list[Patch]]:
    """Return what is left to be drafted, and those of the patches that do the rest."""
    upstream = patched_source(changed.name, [], context)
    source = changed.source
    reverted = []
    for patch in patches:
        patched = patched_source(changed.name, [patch], context)
        without = merge_python(patched, source, upstream, _LABELS)
        if without.conflicts or without.text == source:
            continue
        again = ModuleTrial(changed.name, [patch], with_source(context, changed.name, without.text))
        if again.fitting and again.gives(parsing.parse(source)):
            source = without.text
            reverted.append(patch)
    return dataclasses.replace(changed, source=source), reverted
