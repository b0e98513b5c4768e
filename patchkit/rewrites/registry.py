"""The list of verbs. The loader, the JSON Schema and the engine know them only through this."""

from __future__ import annotations

from typing import Any

from patchkit.patches.patch import EntryT, Patch
from patchkit.rewrites import add, edit, file, moved, replace, signature, wrap
from patchkit.rewrites.shared.verb import Verb

# Messages and the JSON Schema name the verbs in this order.
_LISTED: list[Verb[Any]] = [
    moved.VERB,
    signature.VERB,
    add.VERB,
    edit.VERB,
    replace.VERB,
    wrap.VERB,
    file.VERB,
]
VERBS = {verb.entry.verb: verb for verb in _LISTED}


def verb_of(patch: Patch[EntryT]) -> Verb[EntryT]:
    return VERBS[patch.entry.verb]
