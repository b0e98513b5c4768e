"""Rivals: code that may be an edit's `find` in a changed form.

While a target holds one, it is no proof that the change was made that `with` stands there too.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence

from patchkit.rewrites.edit import likeness
from patchkit.rewrites.edit.likeness import HALF, THIRD, Words, share
from patchkit.rewrites.edit.search import Search
from patchkit.syntax.nodes import DefinitionNode, is_docstring, string_value

CodeNode = ast.stmt | ast.expr


def of(
    search: Search, lines: Sequence[ast.stmt], accounted_for: set[ast.AST]
) -> Iterator[CodeNode]:
    """Yield an edit's rivals. `lines` are the target's statements for which no edit accounts."""
    find = search.nodes_of(search.find)
    if search.find.is_items:
        removed = search.difference.removed
        yield from (new for new in lines for old in removed if likeness.may_have_become(old, new))
        return
    if search.kind == "header":
        yield from (line for line in lines if likeness.has_same_subject(find[0], line))
        return
    # A `with` that is a part of `find` is also a part of what `find` may have become.
    hidden = accounted_for if search.shrinks else accounted_for | search.in_results
    candidates = _candidates(search, lines, accounted_for)
    their_words = [likeness.words(node, hidden) for node in candidates]
    wanted = likeness.respelled(likeness.all_words(find), set().union(*their_words))

    # A stretch of code that has most of the words of the whole `find`.
    length = len(likeness.lines_of(search.find.nodes))
    for index in likeness.stretches_with(wanted, their_words, length):
        yield candidates[index]

    # Code that is like one of the statements that the edit takes away.
    for old in search.difference.removed or find:
        old_words = wanted if length == 1 else likeness.words(old)
        yield from _like(old, old_words, dict(zip(candidates, their_words, strict=True)), search)


def _candidates(
    search: Search, lines: Sequence[ast.stmt], accounted_for: set[ast.AST]
) -> list[CodeNode]:
    find = search.nodes_of(search.find)
    candidates: list[CodeNode] = list(lines)
    if not any(isinstance(line, DefinitionNode) for line in likeness.lines_of(find)):
        candidates = [line for line in lines if not isinstance(line, DefinitionNode)]
    if search.kind == "expression":
        open_lines = set(lines)
        for node, parent, _, _ in search.region.expressions_like(find[0]):
            is_explained = node in accounted_for or node in search.in_results
            if not is_explained and (parent in open_lines or not is_docstring(parent)):
                candidates.append(node)
    return candidates


def _like(
    old: ast.AST, old_words: Words, candidates: dict[CodeNode, Words], search: Search
) -> Iterator[CodeNode]:
    """Yield the candidates that are closer to the old code than `with` is, or have its form."""
    new_code = search.difference.added_statements or search.nodes_of(search.replacement)
    kept_by_edit = share(old_words, likeness.all_words(new_code))
    blocks_with_results = {id(match.siblings) for match in search.results}
    for node, words in candidates.items():
        shared = share(old_words, words)
        place = search.region.statements.get(node) if isinstance(node, ast.stmt) else None
        is_beside_result = place is not None and id(place.siblings) in blocks_with_results
        is_closer = shared >= THIRD and shared > kept_by_edit
        if is_closer or _has_its_form(old, node, shared >= HALF, is_beside_result, search.shrinks):
            yield node


def _has_its_form(
    old: ast.AST, node: CodeNode, is_half_alike: bool, is_beside_result: bool, shrinks: bool
) -> bool:
    if type(old) is not type(node):
        return False
    if is_docstring(old) or " " in (string_value(old) or ""):
        return is_half_alike  # prose is not rewritten into any other string, as a key may be
    if not likeness.subject(old):
        return is_half_alike
    if not likeness.has_same_subject(old, node):
        return is_half_alike and shrinks
    # Two assignments to one name, or two calls of one function, are ordinary within one block.
    # In two blocks they are branches.
    return is_half_alike or not (is_beside_result or likeness.is_commonplace([node]))
