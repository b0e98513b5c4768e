"""Code that may be an edit's `find` in a changed form, and so makes its `with` no proof that the change was made."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence

from patchkit.rewrites import likeness
from patchkit.rewrites.likeness import HALF, THIRD, share
from patchkit.rewrites.matching import DEFINITIONS, is_docstring
from patchkit.rewrites.search import Search

Code = ast.stmt | ast.expr


def of(search: Search, lines: Sequence[ast.stmt], accounted_for: set[ast.AST]) -> Iterator[Code]:
    """`lines` are the target's statements for which no edit accounts."""
    find = search.nodes_of(search.find)
    if search.kind == "header":
        yield from (line for line in lines if likeness.has_same_subject(find[0], line))
        return
    # A `with` that is a part of `find` is also a part of what `find` may have become.
    hidden = accounted_for if search.shrinks else accounted_for | search.in_results
    has_definitions = any(isinstance(line, DEFINITIONS) for line in likeness.lines_of(find))
    candidates: list[Code] = [line for line in lines if has_definitions or not isinstance(line, DEFINITIONS)]
    if search.kind == "expression":
        holders = set(lines)
        candidates += (
            place.node
            for place in search.region.expressions_like(find[0])
            if place.node not in accounted_for and place.node not in search.in_results
            if place.parent in holders or not is_docstring(place.parent)
        )
    theirs = [likeness.words(node, hidden) for node in candidates]
    wanted = likeness.respelled(likeness.all_words(find), {word for words in theirs for word in words})
    length = len(likeness.lines_of(search.find.nodes))
    yield from (candidates[index] for index in likeness.stretches_with(wanted, theirs, length))

    # Each statement that the edit takes away is compared with each candidate, and with what `with` makes of it.
    new_words = likeness.all_words(
        [node for run in search.difference.added for node in run] or search.nodes_of(search.replacement)
    )
    blocks = {id(match.siblings) for match in search.results}
    for old in search.difference.removed or find:
        old_words = wanted if length == 1 else likeness.words(old)
        likeness_of_result = share(old_words, new_words)
        for node, words in zip(candidates, theirs, strict=True):
            place = search.region.statements.get(node)  # type: ignore[arg-type]
            is_beside_result = place is not None and id(place.siblings) in blocks
            shared = share(old_words, words)
            is_closer = shared >= THIRD and shared > likeness_of_result
            if is_closer or _has_its_form(old, node, shared >= HALF, is_beside_result, search.shrinks):
                yield node


def _has_its_form(old: ast.AST, node: Code, is_half_alike: bool, is_beside_result: bool, shrinks: bool) -> bool:
    if type(old) is not type(node):
        return False
    if is_docstring(old) or (isinstance(old, ast.Constant) and isinstance(old.value, str) and " " in old.value):
        return is_half_alike  # prose is not rewritten into any other string, as a number or a key may be
    if not likeness.subject(old) or not likeness.has_same_subject(old, node):
        return is_half_alike and (shrinks or not likeness.subject(old))
    # Two assignments to one name, or two calls of one function, are ordinary in one block. In two they are branches.
    return is_half_alike or not (is_beside_result or likeness.is_commonplace([node]))
