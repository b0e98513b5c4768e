"""Merging Python source by its syntax."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace

from patchkit.merging.blocks import MergePlace, merge_module, merge_statement
from patchkit.merging.lines import line_chunks
from patchkit.merging.markers import (
    Chunk,
    Disputed,
    MarkerLabels,
    MergedText,
    is_clean,
    resolved,
    written,
)
from patchkit.merging.outline import OutlineBlock, OutlineStatement, read_block, shifted
from patchkit.merging.relocation import relocations, with_replaced
from patchkit.syntax import parsing
from patchkit.syntax.text import Text

_ENDING = re.compile(r"\r\n|\r|\n")
_BOM = "\ufeff"


def merge_python(
    base: str,
    ours: str,
    theirs: str,
    labels: MarkerLabels,
    renames: Mapping[str, str] | None = None,
) -> MergedText:
    """Make in `theirs` the changes that lead from `base` to `ours`.

    `renames` maps a qualified name in `base`, such as "Pool.take", to its name in `theirs`.
    If a version does not parse, the three are merged line by line.
    """
    if ours in (base, theirs):
        return MergedText(theirs)
    if theirs == base:
        return MergedText(ours)
    newline = Text(theirs or ours).newline
    base, ours = (_as_whole_lines(_ENDING.sub(newline, text), newline) for text in (base, ours))
    chunks = _merge(base, ours, _as_whole_lines(theirs, newline), renames or {})
    merged = written(chunks, labels, newline)

    text = merged.text
    if theirs and not theirs.endswith(("\n", "\r")) and text.endswith(_last_line(theirs) + newline):
        text = text.removesuffix(newline)
    if theirs.startswith(_BOM) and not text.startswith("<"):
        text = _BOM + text
    return replace(merged, text=text)


def _as_whole_lines(text: str, newline: str) -> str:
    text = text.removeprefix(_BOM)
    return text + newline if text and not text.endswith(("\n", "\r")) else text


def _last_line(text: str) -> str:
    return text[max(text.rfind("\n"), text.rfind("\r"), 0) :]


def _merge(base: str, ours: str, theirs: str, renames: Mapping[str, str]) -> list[Chunk]:
    try:
        old, our_module, their_module = map(read_block, (base, ours, theirs))
    except SyntaxError:
        return _compiling(list(line_chunks(base, ours, theirs)), base, ours, theirs)
    try:
        chunks = _merge_modules(old, our_module, their_module, renames)
    except RecursionError:
        chunks = list(line_chunks(base, ours, theirs))
    return _compiling(chunks, base, ours, theirs)


def _merge_modules(
    base: OutlineBlock, ours: OutlineBlock, theirs: OutlineBlock, renames: Mapping[str, str]
) -> list[Chunk]:
    """Merge modules, after carrying edits over to the definitions that have another owner now."""
    our_texts: dict[OutlineStatement, str] = {}
    their_texts: dict[OutlineStatement, str] = {}
    by_upstream = [*relocations(base, ours, theirs, renames)]
    for move in [*by_upstream, *relocations(base, theirs, ours, {})]:
        sides = move.edited, move.moved
        edited_texts, moved_texts = our_texts, their_texts
        if move not in by_upstream:
            sides, edited_texts, moved_texts = sides[::-1], their_texts, our_texts
        owners = (name.rpartition(".")[0] for name in (move.old_name, move.new_name))
        place = MergePlace(renames, move.moved.margin, *owners)
        chunks = merge_statement(move.base, *sides, place)
        if is_clean(chunks) and move.moved not in moved_texts:
            moved_texts[move.moved] = resolved(chunks)
            edited_texts[move.edited] = shifted(
                move.base.text, move.base.margin, move.edited.margin
            )
    if our_texts:
        ours = read_block(with_replaced(ours, our_texts))
        theirs = read_block(with_replaced(theirs, their_texts))
    return merge_module(base, ours, theirs, MergePlace(renames))


def _compiling(chunks: list[Chunk], base: str, ours: str, theirs: str) -> list[Chunk]:
    """Make a conflict of a clean merge that does not compile, though both sides do."""
    error = _compile_error(resolved(chunks)) if is_clean(chunks) else None
    if error is None or _compile_error(ours) or _compile_error(theirs):
        return chunks
    reason = f"the changes of both sides together do not compile: {error.msg}"
    return [Disputed(base, ours, theirs, reason)]


def _compile_error(text: str) -> SyntaxError | None:
    try:
        parsing.check_compiles(text)
    except SyntaxError as error:
        return error
    return None
