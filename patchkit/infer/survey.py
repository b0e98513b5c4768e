"""Every change between two releases. The outlines say where to look, so that most files are never parsed."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from patchkit.infer import signatures
from patchkit.infer.comparison import is_dunder, may_only_raise
from patchkit.infer.modules import passes_on
from patchkit.infer.outline import Piece
from patchkit.infer.results import Difference
from patchkit.surface.model import Presence
from patchkit.surface.targets import Target

if TYPE_CHECKING:
    from patchkit.infer import Inference


def changes(inference: Inference, wanted: Callable[[str], bool] | None = None) -> Iterator[Difference]:
    comparison = inference.comparison
    old, new = comparison.old, comparison.new
    changed = set(comparison.changed)
    for module in sorted(filter(wanted, old.paths)):
        old.forget_syntax()
        new.forget_syntax()
        if module in changed or _stars_a_change(inference, module, changed):
            if module not in new.paths and not inference.is_implied(Target(module)):
                found = inference.successor(Target(module))
                if found.target != Target(module):
                    yield Difference.of_successor(Target(module), found)
            for name in _suspects(inference, module):
                yield from _symbol(inference, Target(module, (name,)))


def _stars_a_change(inference: Inference, module: str, changed: set[str]) -> bool:
    """A package whose own text is unchanged loses names with the modules that it star-imports."""
    old = inference.comparison.old
    if not changed or "/__init__." not in old.paths[module]:
        return False
    return any(name == "*" and origin in changed for origin, name, _ in old.file(module).imports)


def _suspects(inference: Inference, module: str) -> list[str]:
    before, after = inference.comparison.old.file(module), inference.comparison.new.file(module)
    if passes_on(before):
        lost = set(before.imports) - set(after.imports) or any(name == "*" for _, name, _ in before.imports)
        if lost or "__getattr__" in before.pieces or module not in inference.comparison.new.paths:
            return inference.modules.offered(module)
    return before.own


def _symbol(inference: Inference, target: Target) -> Iterator[Difference]:
    old, new = inference.comparison.old, inference.comparison.new
    before, after, current = old.piece(target), new.piece(target), target
    if after is None or (may_only_raise(after) and (before is None or before.text != after.text)):
        if before is None and not new.lacks(target):
            return
        if before and before.kind == "value" and not passes_on(old.file(target.module)) and old.is_imported(target):
            return  # the fallback of an incidental import
        found = inference.successor(target)
        if found.target != target and not inference.is_implied(target) and old.has(target):
            yield Difference.of_successor(target, found)
        if found.target is None or before is None:
            return
        current = found.target
        after = new.piece(new.home(current))
    if before and after:
        yield from _inside(inference, target, current, before, after)


def _inside(inference: Inference, target: Target, current: Target, before: Piece, after: Piece) -> Iterator[Difference]:
    if before.text == after.text or "value" in (before.kind, after.kind):
        return
    compared = inference.with_signatures and _may_break(before, after)
    if compared and (entry := signatures.compare(inference.comparison, target, current)):
        yield entry
    for name, member in before.members.items():
        if is_dunder(name) and name != "__call__":
            continue
        other, place = after.members.get(name), current.child(name)
        if other is None:
            found = inference.successor(target.child(name))
            if found.target != place:
                # A base class that cannot be read may well supply it.
                seen = inference.comparison.new.surface.find(place).presence is not Presence.UNKNOWN
                if found.target or found.candidates or seen:
                    yield Difference.of_successor(target.child(name), found)
            if found.target is None or member.kind == "value":
                continue
            place = found.target
            other = inference.comparison.new.piece(inference.comparison.new.home(place))
        if other:
            yield from _inside(inference, target.child(name), place, member, other)


def _may_break(before: Piece, after: Piece) -> bool:
    if before.kind != after.kind:
        return True
    if before.kind == "def":
        return signatures.may_break(before, after)
    old, new = before.members.get("__init__"), after.members.get("__init__")
    return bool(old) and (not (old and new) or signatures.may_break(old, new))
