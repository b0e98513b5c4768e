"""What sets an entry of the catalogue apart from a user's patch: it must not harm a program that has no use for it."""

from __future__ import annotations

from dataclasses import replace

from patchkit.patches.patch import Patch
from patchkit.rewrites.shared.changes import Append, Rewrite
from patchkit.rewrites.shared.context import Context
from patchkit.rewrites.shared.snippets import RUNTIME, block, label, quoted
from patchkit.surface.model import Presence
from patchkit.syntax.lexer import indented


def unless_it_fails(patch: Patch, code: str) -> str:
    """An entry's statements, in a form that cannot stop their module from importing. A user's are left as they are."""
    if not patch.is_catalogued:
        return code
    return f"with {RUNTIME}.optional({quoted(patch.id)}):\n{indented(code, '    ')}"


def restrained(patch: Patch, context: Context, rewrite: Rewrite) -> Rewrite:
    """Guard what an `add` entry appends, and hide the name from upstream. `moved` and `signature` see to their own."""
    if not patch.target.path:
        return rewrite
    changes = []
    for change in rewrite.changes:
        if isinstance(change, Append):
            code = change.text.replace(label(patch), "", 1).strip("\n") + _concealment(
                patch, context, change.module
            )
            change = Append(change.module, block(patch, unless_it_fails(patch, code)))
        changes.append(change)
    return replace(rewrite, changes=changes)


def _concealment(patch: Patch, context: Context, module: str) -> str:
    """Nothing for a stub that upstream still calls, nor for a private helper of another entry."""
    name, parent = patch.target.name, context.moves.current(patch.target.parent)
    owner = context.surface.find(parent).definition if parent else None
    if owner is None or name.startswith("_") or owner.target.module != module:
        return ""
    if context.surface.find(owner.target.child(name)).presence is not Presence.ABSENT:
        return ""
    return f"\n{RUNTIME}.conceal({'.'.join(owner.target.path) or '__name__'}, {quoted(name)})"
