"""Merging blocks statement by statement, and statements clause by clause.

Whatever conflicts by its syntax is tried line by line, which sees no structure and so is not put
off by a change of it. That result counts only if it parses and doubles nothing.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from patchkit.merging import imports, review
from patchkit.merging.alignment import align
from patchkit.merging.branches import edits_a_repurposed_branch
from patchkit.merging.comments import merge_comment_lines, preferred
from patchkit.merging.docstrings import merge_docstring
from patchkit.merging.lines import line_chunks
from patchkit.merging.logical_lines import Irreconcilable, merge_line
from patchkit.merging.markers import Chunk, Disputed, is_clean, resolved, with_dispute
from patchkit.merging.nesting import Statements, find_renesting
from patchkit.merging.outline import (
    OutlineBlock,
    OutlineClause,
    OutlineLines,
    OutlineStatement,
    margin_of,
    read_block,
    shifted,
)
from patchkit.merging.sequences import MemberVersions, RivalRuns, deleted_and_changed, merge_lists
from patchkit.syntax.nodes import DefinitionNode, Function
from patchkit.syntax.text import Text, split_lines


@dataclass(frozen=True)
class MergePlace:
    """Where in the merged file some code goes."""

    renames: Mapping[str, str]
    margin: str = ""
    old_name: str = ""  # the qualified name, in the base, of the definition around it
    name: str = ""  # and in upstream's version

    def inside(self, base: OutlineStatement, theirs: OutlineStatement) -> MergePlace:
        if not isinstance(base.node, DefinitionNode) or not isinstance(theirs.node, DefinitionNode):
            return self
        old_name = f"{self.old_name}.{base.node.name}".lstrip(".")
        return replace(self, old_name=old_name, name=f"{self.name}.{theirs.node.name}".lstrip("."))

    def own_renames(self) -> dict[str, str]:
        """Return the new names of the definitions that stand right here, and stay."""
        own = {}
        for old, new in self.renames.items():
            old_owner, _, old_name = old.rpartition(".")
            new_owner, _, new_name = new.rpartition(".")
            if old_owner == self.old_name and new_owner in (self.name, self.old_name):
                own[old_name] = new_name
        return own


def merge_module(
    base: OutlineBlock, ours: OutlineBlock, theirs: OutlineBlock, place: MergePlace
) -> list[Chunk]:
    # The comments at the top are the file's, and stay above whatever is inserted first.
    heads = [_take_head(block) for block in (base, ours, theirs)]
    chunks = _merge_block(base, ours, theirs, place)
    versions = base.statements, ours.statements, theirs.statements
    tails = [block.tail for block in (base, ours, theirs)]
    if not is_clean(chunks):
        by_lines = _clean_line_merge(*versions, place)
        chunks = chunks if by_lines is None else [by_lines, merge_comment_lines(*tails)]
    return [merge_comment_lines(*heads), *_with_flaws_marked(chunks, *versions, place)]


def _take_head(module: OutlineBlock) -> str:
    if not module.statements:
        head, module.start = module.text, module.end
        return head
    first = module.statements[0]
    head, first.lead = first.lead, ""
    return head


def _merge_block(
    base: OutlineBlock, ours: OutlineBlock, theirs: OutlineBlock, place: MergePlace
) -> list[Chunk]:
    chunks = _merge_statements(base.statements, ours.statements, theirs.statements, place)
    tails = (shifted(block.tail, block.margin, place.margin) for block in (base, ours, theirs))
    return [*chunks, merge_comment_lines(*tails)]


def _merge_statements(
    base: Statements, ours: Statements, theirs: Statements, place: MergePlace
) -> list[Chunk]:
    imported_by_both = imports.imported(*theirs) - imports.imported(*base)
    remainders = (imports.without(statement, imported_by_both) for statement in ours)
    ours = [statement for statement in remainders if statement]

    chunks: list[Chunk] = []
    for member in merge_lists(base, ours, theirs, place.own_renames()):
        if isinstance(member, RivalRuns):
            chunks += _merge_rivals(member, place)
        elif member.base and member.ours and member.theirs:
            chunks.append(_merge_leads(member, place))
            chunks += merge_statement(member.base, member.ours, member.theirs, place)
        else:
            chunks += _merge_unmatched(member, place)
    return chunks


def _merge_leads(
    member: MemberVersions[OutlineStatement] | MemberVersions[OutlineClause], place: MergePlace
) -> str:
    versions = member.base, member.ours, member.theirs
    leads = (shifted(item.lead, item.margin, place.margin) if item else "" for item in versions)
    return merge_comment_lines(*leads)


def _merge_unmatched(member: MemberVersions[OutlineStatement], place: MergePlace) -> list[Chunk]:
    """Merge a statement that some version lacks."""
    statement = member.newest
    if member.base and imports.is_import(member.base):
        added = imports.without(statement, imports.imported(member.base))
        return [added.at(place.margin)] if added else []
    if isinstance(statement.node, DefinitionNode):
        place = place.inside(statement, statement)
    return _unmatched(member, place)


def _unmatched(
    member: MemberVersions[OutlineStatement] | MemberVersions[OutlineClause], place: MergePlace
) -> list[Chunk]:
    versions = base, ours, theirs = member.base, member.ours, member.theirs
    if base:
        reason = deleted_and_changed(by_upstream=theirs is None)
    elif ours and theirs and not ours.same(theirs):
        reason = f"both sides added {theirs.name}, in different ways"
    else:
        return [_merge_leads(member, place), _text_at(member.newest, place)]
    old, our_text, their_text = (item.at(place.margin) if item else "" for item in versions)
    return [Disputed(old, our_text, their_text, reason, place.name)]


def _text_at(member: OutlineLines, place: MergePlace) -> str:
    return shifted(member.text, member.margin, place.margin)


def _run_at(members: Sequence[OutlineLines], place: MergePlace) -> str:
    return "".join(member.at(place.margin) for member in members)


def _merge_rivals(rivals: RivalRuns[OutlineStatement], place: MergePlace) -> list[Chunk]:
    runs = list(rivals.base), list(rivals.ours), list(rivals.theirs)
    for merged in _clean_line_merge(*runs, place), _merge_renested(*runs, place):
        if merged is not None:
            return [merged]
    return _disputed((_run_at(run, place) for run in runs), rivals.reason, place)


def _merge_renested(
    base: Statements, ours: Statements, theirs: Statements, place: MergePlace
) -> str | None:
    """Merge one side's edits into statements to which the other has given another depth."""
    for edited, renested in (ours, theirs), (theirs, ours):
        if found := find_renesting(base, edited, renested):
            before, statements, after = found.renested
            sides = (found.edited, statements) if edited is ours else (statements, found.edited)
            inner = replace(place, margin=statements[0].margin)
            chunks = _merge_statements(found.base, *sides, inner)
            if is_clean(chunks):
                return shifted(before + resolved(chunks) + after, renested[0].margin, place.margin)
    return None


def _disputed(versions: Iterable[str], reason: str, place: MergePlace) -> list[Chunk]:
    """Mark code as a conflict: only the lines that both sides changed, if there are such."""
    base, ours, theirs = versions
    chunks = list(line_chunks(base, ours, theirs))
    is_settled = all(isinstance(chunk, str) or chunk.is_about_comments for chunk in chunks)
    if is_settled or (_parses(ours) and _parses(theirs) and not _each_side_parses(chunks)):
        return [Disputed(base, ours, theirs, reason, place.name)]
    return [
        chunk if isinstance(chunk, str) else replace(chunk, reason=reason, definition=place.name)
        for chunk in _without_comment_disputes(chunks)
    ]


def _each_side_parses(chunks: list[Chunk]) -> bool:
    """Whether taking one side of every conflict gives Python, whichever side that is."""
    ours = "".join(chunk if isinstance(chunk, str) else chunk.ours for chunk in chunks)
    return _parses(ours) and _parses(resolved(chunks))


def _parses(text: str) -> bool:
    try:
        read_block(text)
    except SyntaxError:
        return False
    return True


def _without_comment_disputes(chunks: list[Chunk]) -> Iterator[Chunk]:
    for chunk in chunks:
        if isinstance(chunk, Disputed) and chunk.is_about_comments:
            yield merge_comment_lines(chunk.base, chunk.ours, chunk.theirs)
        else:
            yield chunk


def merge_statement(
    base: OutlineStatement, ours: OutlineStatement, theirs: OutlineStatement, place: MergePlace
) -> list[Chunk]:
    """Merge three versions of a statement, without what is above it."""
    texts = old, our_text, their_text = [_text_at(item, place) for item in (base, ours, theirs)]
    if old in (our_text, their_text) or our_text == their_text:
        return [preferred(*texts)]
    if imports.is_import(base) and imports.is_import(ours) and imports.is_import(theirs):
        old_names, our_names, their_names = map(imports.imported, (base, ours, theirs))
        if not (our_names & their_names or (our_names | their_names) - old_names):
            return []
    inner = place.inside(base, theirs)
    chunks = _merge_clauses(base.clauses, ours.clauses, theirs.clauses, inner)
    reason = _fault(chunks, ours, theirs) if is_clean(chunks) else None
    if not is_clean(chunks) and not _each_side_parses(chunks):
        reason = next(chunk.reason for chunk in chunks if isinstance(chunk, Disputed))
    if reason or not is_clean(chunks):
        if ours.code in (base.code, theirs.code):
            return [their_text]
        if theirs.code == base.code:
            return [our_text]
        by_lines = _clean_line_merge([base], [ours], [theirs], place, with_leads=False)
        if by_lines is not None:
            return [by_lines]
    if reason:
        return _disputed(texts, reason, inner)
    if inner is place:
        return chunks
    return _with_flaws_marked(chunks, [base], [ours], [theirs], inner)


def _fault(chunks: list[Chunk], ours: OutlineStatement, theirs: OutlineStatement) -> str | None:
    """Say what is wrong with a statement that has merged, if anything is."""
    try:
        [merged] = read_block(resolved(chunks), theirs.in_function).statements
    except (SyntaxError, ValueError):
        return "the changes of both sides together are not valid Python"
    if isinstance(merged.node, Function):
        if lost := review.lost_variables(merged.node, ours.node, theirs.node):
            return f"one side reads {lost[0]} where the other no longer binds it"
    return None


def _merge_clauses(
    base: list[OutlineClause],
    ours: list[OutlineClause],
    theirs: list[OutlineClause],
    place: MergePlace,
) -> list[Chunk]:
    members: Sequence[MemberVersions[OutlineClause] | RivalRuns[OutlineClause]]
    if len(base) == len(ours) == len(theirs) == 1:
        members = [MemberVersions(base[0], ours[0], theirs[0])]
    else:
        members = merge_lists(base, ours, theirs, {})
    chunks: list[Chunk] = []
    for member in members:
        if isinstance(member, RivalRuns):
            runs = (_run_at(run, place) for run in (member.base, member.ours, member.theirs))
            chunks += _disputed(runs, member.reason, place)
        elif member.base and member.ours and member.theirs:
            versions = member.base, member.ours, member.theirs
            if edits_a_repurposed_branch(versions, (base, ours, theirs)):
                old, our_text, their_text = (_run_at(run, place) for run in (base, ours, theirs))
                reason = "one side edits a branch whose condition and code the other replaced"
                return [Disputed(old, our_text, their_text, reason, place.name)]
            chunks.append(_merge_leads(member, place))
            chunks += _merge_clause(*versions, place)
        else:
            chunks += _unmatched(member, place)
    return chunks


def _merge_clause(
    base: OutlineClause, ours: OutlineClause, theirs: OutlineClause, place: MergePlace
) -> list[Chunk]:
    versions = base, ours, theirs
    texts = [_text_at(clause, place) for clause in versions]
    if texts[0] in texts[1:]:
        return [preferred(*texts)]
    if len({clause.block is None for clause in versions}) > 1:
        return _disputed(texts, "both sides changed this code, in different ways", place)
    lines = [shifted(clause.line, clause.margin, place.margin) for clause in versions]
    chunks: list[Chunk]
    try:
        chunks = [merge_line(*lines)]
    except Irreconcilable as reason:
        docstring = merge_docstring(*lines)
        chunks = [docstring] if docstring else _disputed(lines, str(reason), place)
    if base.block and ours.block and theirs.block:
        margin = place.margin + theirs.block.margin.removeprefix(theirs.margin)
        chunks += _merge_block(base.block, ours.block, theirs.block, replace(place, margin=margin))
    return chunks


def _clean_line_merge(
    base: Statements,
    ours: Statements,
    theirs: Statements,
    place: MergePlace,
    with_leads: bool = True,
) -> str | None:
    """Return the statements merged line by line, if that is clean and gives sound code."""
    texts = [
        _run_at(run, place) if with_leads else _text_at(run[0], place)
        for run in (base, ours, theirs)
    ]
    chunks = list(line_chunks(*texts))
    if not is_clean(chunks):
        return None
    text = resolved(chunks)
    try:
        merged = read_block(text, any(item.in_function for item in [*ours, *theirs])).statements
    except SyntaxError:
        return None
    if margin_of(text) != place.margin or any(review.flaws(merged, base, ours, theirs)):
        return None
    if repeats := review.repeated_items(merged):
        if repeats - (review.repeated_items(ours) | review.repeated_items(theirs)):
            return None
    return text


def _with_flaws_marked(
    chunks: list[Chunk], base: Statements, ours: Statements, theirs: Statements, place: MergePlace
) -> list[Chunk]:
    """Make a conflict of each flaw of the merged code, at the statement that brings it about."""
    text = resolved(chunks)
    try:
        merged = read_block(text, any(item.in_function for item in theirs))
    except SyntaxError:
        return chunks
    flaws = list(review.flaws(merged.statements, base, ours, theirs))
    if not flaws:
        return chunks
    upstream_lines = align(split_lines(text), split_lines(_run_at(theirs, place)))

    def span(statement: OutlineStatement) -> range:
        return range(statement.first - merged.start, statement.end - merged.start)

    def upstream_share(statement: OutlineStatement) -> float:
        return sum(line in upstream_lines for line in span(statement)) / len(span(statement))

    disputes: dict[range, Disputed] = {}
    for flaw in flaws:
        culprit = min(reversed(flaw.statements), key=upstream_share)
        if not any(set(span(culprit)).intersection(other) for other in disputes):
            nothing = f"{culprit.margin}pass{Text(text).newline}" if culprit.fills_block else ""
            sides = culprit.text, nothing
            our_text, their_text = reversed(sides) if flaw.is_upstreams else sides
            old = culprit.text if flaw.is_in_base else ""
            disputes[span(culprit)] = Disputed(old, our_text, their_text, flaw.reason, place.name)
    for lines in sorted(disputes, key=lambda lines: -lines.start):
        chunks = with_dispute(chunks, lines, disputes[lines])
    return chunks
