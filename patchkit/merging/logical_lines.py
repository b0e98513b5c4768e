"""Merging three versions of one logical line, part by part."""

from __future__ import annotations

import ast
import re
from collections import Counter
from collections.abc import Hashable
from typing import NamedTuple

from patchkit.merging.commas import joined
from patchkit.merging.comments import merge_end_comment, preferred
from patchkit.merging.lines import line_chunks
from patchkit.merging.outline import line_code, margin_of, shifted
from patchkit.merging.parts import LinePart, part_code, read_line
from patchkit.merging.sequences import MemberVersions, RivalRuns, deleted_and_changed, merge_lists

# Two changes to different operands of these may be one fix, made twice: `i <= n` and `i < n + 1`.
_INDIVISIBLE = (
    *(ast.BinOp, ast.UnaryOp, ast.Compare, ast.Slice, ast.AugAssign, ast.Subscript),
    *(ast.Attribute, ast.Lambda, ast.ImportFrom, "entry"),
)
_BOTH_CHANGED = "both sides changed this code, in different ways"


class Irreconcilable(Exception):
    """Both sides changed a line in ways that do not go together. The message says how."""


class _MergedPart(NamedTuple):
    text: str
    code: Hashable  # what the text is meant to be read as


def merge_line(base: str, ours: str, theirs: str) -> str:
    """Merge clauses' lines that have the same margin. Raises Irreconcilable."""
    if base in (ours, theirs) or ours == theirs:
        return preferred(base, ours, theirs)
    old_code, our_code, their_code = map(line_code, (base, ours, theirs))
    if our_code not in (old_code, their_code) and their_code != old_code:
        return _merge_by_parts(base, ours, theirs)
    # One side changed only layout and comments. They are kept as far as they can be.
    decisive, code = (
        (theirs, their_code) if our_code in (old_code, their_code) else (ours, our_code)
    )
    chunks = list(line_chunks(base, ours, theirs))
    by_lines = "".join(chunk for chunk in chunks if isinstance(chunk, str))
    if all(isinstance(chunk, str) for chunk in chunks) and line_code(by_lines) == code:
        return by_lines
    try:
        by_parts = _merge_by_parts(base, ours, theirs)
    except Irreconcilable:
        return decisive
    return by_parts if line_code(by_parts) == code else decisive


def _merge_by_parts(base: str, ours: str, theirs: str) -> str:
    try:
        parts = [read_line(line) for line in (base, ours, theirs)]
        merged = _merge_part(*parts)
        ends = [_end_of_line(part) for part in parts]
        newline = theirs[len(theirs.rstrip("\r\n")) :]
        line = margin_of(theirs) + merged.text + merge_end_comment(*ends) + newline
        # Text that is moved to another place may come apart there, or lack its parentheses.
        if read_line(line).code == merged.code:
            return line
    except SyntaxError:
        pass
    raise Irreconcilable("both sides changed this statement, and the changes do not fit together")


def _end_of_line(part: LinePart) -> str:
    return re.split(r"[\r\n]", part.source.text[part.span.end :], maxsplit=1)[0]


def _merge_part(base: LinePart, ours: LinePart, theirs: LinePart) -> _MergedPart:
    if ours.text in (base.text, theirs.text):
        return _taken(theirs, theirs)
    if theirs.text == base.text:
        return _taken(ours, theirs)
    if ours.code in (base.code, theirs.code) and "#" not in ours.text:
        return _taken(theirs, theirs)
    try:
        if base.inside and base.kind == ours.kind == theirs.kind:
            return _merge_items(base, ours, theirs)
        return _merge_slots(base, ours, theirs)
    except Irreconcilable:
        if ours.code in (base.code, theirs.code):
            return _taken(theirs, theirs)
        if theirs.code == base.code:
            return _taken(ours, theirs)
        raise


def _taken(part: LinePart, place: LinePart) -> _MergedPart:
    """Return a part as it is, with its later lines indented for the place of another."""
    return _MergedPart(_fitted(part.text, part, place), part.code)


def _fitted(text: str, old: LinePart, new: LinePart) -> str:
    old_margin, new_margin = (part.source.indent_at(part.span.start) for part in (old, new))
    return shifted(old_margin + text, old_margin, new_margin)[len(new_margin) :]


def _merge_slots(base: LinePart, ours: LinePart, theirs: LinePart) -> _MergedPart:
    old_form, our_form, their_form = (
        (part.shape, set(part.slots)) for part in (base, ours, theirs)
    )
    if our_form in (old_form, their_form):
        frame = theirs
    elif their_form == old_form:
        frame = ours
    else:
        raise Irreconcilable(_BOTH_CHANGED)
    _require_separate_changes(base, ours, theirs)

    for name in base.slots.keys() - frame.slots.keys():
        for side in ours, theirs:
            if name in side.slots and not side.slots[name].same(base.slots[name]):
                raise Irreconcilable(deleted_and_changed(by_upstream=side is ours))
    texts, codes = [], {}
    position = frame.span.start
    for name, slot in sorted(frame.slots.items(), key=lambda item: item[1].span):
        old, our_slot, their_slot = (part.slots.get(name) for part in (base, ours, theirs))
        text, codes[name] = slot.text, slot.code
        if old and our_slot and their_slot:
            text, codes[name] = _merge_part(old, our_slot, their_slot)
            text = _fitted(text, their_slot, slot)
        elif our_slot and their_slot and not our_slot.same(their_slot):
            raise Irreconcilable(_BOTH_CHANGED)
        texts += [frame.source.text[position : slot.span.start], text]
        position = slot.span.end
    texts.append(frame.source.text[position : frame.span.end])
    return _MergedPart(_fitted("".join(texts), frame, theirs), part_code(frame.shape, codes, []))


def _require_separate_changes(base: LinePart, ours: LinePart, theirs: LinePart) -> None:
    """Refuse changes to different slots of a part where one is likely to bear on the other."""
    kinds = {base.kind, ours.kind, theirs.kind}
    if len(kinds) > 1 and not kinds <= {ast.FunctionDef, ast.AsyncFunctionDef}:
        raise Irreconcilable(_BOTH_CHANGED)
    our_changes, their_changes = _changed_slots(base, ours), _changed_slots(base, theirs)
    if not our_changes or not their_changes or our_changes == their_changes == {"shape"}:
        return
    changes = our_changes | their_changes
    if base.kind in _INDIVISIBLE and len(changes) > 1:
        raise Irreconcilable(_BOTH_CHANGED)
    if "shape" in changes and any("[" in name for name in base.slots):
        raise Irreconcilable(_BOTH_CHANGED)  # the slots are numbered, and may have shifted
    for side, other in (our_changes, their_changes), (their_changes, our_changes):
        if side > {"func"} and "func" not in other:
            raise Irreconcilable("one side changed a call that the other replaced")


def _changed_slots(base: LinePart, side: LinePart) -> set[str]:
    changed = base.slots.keys() ^ side.slots.keys()
    changed |= {
        name
        for name in base.slots.keys() & side.slots.keys()
        if not side.slots[name].same(base.slots[name])
    }
    return changed if side.shape == base.shape else changed | {"shape"}


def _merge_items(base: LinePart, ours: LinePart, theirs: LinePart) -> _MergedPart:
    members: list[MemberVersions[LinePart]] = []
    if _can_pair_by_position(base, ours, theirs):
        members += map(MemberVersions, base.items, ours.items, theirs.items)
    else:
        for member in merge_lists(base.items, ours.items, theirs.items, {}):
            if isinstance(member, RivalRuns):
                raise Irreconcilable(member.reason)
            members.append(member)
    _require_no_doubles(members, ours, theirs)
    merged = [_merge_item(member) for member in members]
    texts = [part.text for part in merged]
    code = part_code(theirs.shape, {}, [part.code for part in merged])
    return _MergedPart(joined(members, texts, base, ours, theirs), code)


def _can_pair_by_position(base: LinePart, ours: LinePart, theirs: LinePart) -> bool:
    """Whether the items have no names, and each side changed some of them in their places."""
    old_codes = {item.code for item in base.items}
    for side in ours, theirs:
        if len(side.items) != len(base.items):
            return False
        for old, new in zip(base.items, side.items, strict=True):
            if not new.same(old) and (old.name != new.name or new.code in old_codes):
                return False
    return not any(item.commutes and not item.name for item in base.items)


def _merge_item(member: MemberVersions[LinePart]) -> _MergedPart:
    base, ours, theirs = member.base, member.ours, member.theirs
    if member.is_deleted:
        raise Irreconcilable(deleted_and_changed(by_upstream=theirs is None))
    if base and ours and theirs:
        return _merge_part(base, ours, theirs)
    if ours and theirs and not ours.same(theirs):
        raise Irreconcilable("both sides added this key, keyword or name, in different ways")
    return _taken(member.newest, member.newest)


def _require_no_doubles(
    members: list[MemberVersions[LinePart]], ours: LinePart, theirs: LinePart
) -> None:
    def counted(items: list[LinePart]) -> Counter[Hashable]:
        return Counter(item.name or item.code for item in items)

    surplus = counted([member.newest for member in members])
    surplus -= counted(ours.items) | counted(theirs.items)
    if surplus:
        raise Irreconcilable("both sides added the same item, in different places")
