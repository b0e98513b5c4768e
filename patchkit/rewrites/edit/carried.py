"""What the code that a `$$$NAME` carries over says of whether upstream has an edit's change.

`launch($$$A)` to `launch($$$A, sync=True)` does not find its result in `launch(sync=True, n=1)`,
though upstream has the change. The reverse edit finds its result in `launch(sync=False)`, though
upstream has not.
"""

from __future__ import annotations

import ast
import itertools
from collections.abc import Iterator
from typing import NamedTuple

from patchkit.rewrites.edit import likeness
from patchkit.rewrites.edit.likeness import HALF
from patchkit.rewrites.edit.region import BLOCK_FIELDS, Match
from patchkit.rewrites.edit.search import Search
from patchkit.syntax import items
from patchkit.syntax.comparing import same
from patchkit.syntax.nodes import statements
from patchkit.syntax.patterns import Pattern
from patchkit.syntax.placeholders import run_name


class _BesideRun(NamedTuple):
    """A statement or item that only one side of an edit has, and what the runs beside it hold."""

    node: ast.stmt
    carried: list[ast.stmt]

    def versions(self) -> Iterator[ast.stmt]:
        """Yield the carried code that is the node, or has its name."""
        name = _name(self.node)
        return (
            node for node in self.carried if same(self.node, node) or (name and name == _name(node))
        )


def repeated(search: Search, match: Match) -> Iterator[ast.stmt]:
    """Yield the carried statements and items of which the edit would make a second."""
    for added in _only_in(search.replacement, search.find, match):
        if not likeness.is_commonplace([added.node]):
            yield from added.versions()
    yield from _enclosed_twice(search, match)


def _enclosed_twice(search: Search, match: Match) -> Iterator[ast.stmt]:
    """Yield, from a run that the edit puts under a new `with lock:`, each `with lock:` in it."""
    for holder, nodes in search.replacement.rows() if match.runs else ():
        if not isinstance(holder, (ast.With, ast.AsyncWith, ast.If)):
            continue
        if not any(_has_header_of(holder, node) for node in search.find.walk()):
            carried = [node for name in map(run_name, nodes) if name for node in match.runs[name]]
            yield from (node for node in statements(carried) if _has_header_of(holder, node))


def _has_header_of(statement: ast.stmt, node: ast.AST) -> bool:
    return same(statement, node, skip=BLOCK_FIELDS)


def has_all_additions(search: Search, match: Match) -> bool:
    """Whether the edit only adds items that have names, and all are there."""
    additions = list(_only_in(search.replacement, search.find, match))
    are_there = all(any(same(new.node, node) for node in new.carried) for new in additions)
    return are_there and _differ_by(search.replacement, search.find, additions)


def leftovers(search: Search) -> Iterator[ast.stmt]:
    """Yield, from the runs of the edit's results, what may be the code that it removes."""
    for match in search.results:
        for removed in _only_in(search.find, search.replacement, match):
            yield from removed.versions()
            if not _name(removed.node):
                wanted = likeness.words(removed.node)
                alike = (likeness.share(wanted, likeness.words(node)) for node in removed.carried)
                yield from itertools.compress(removed.carried, (one >= HALF for one in alike))


def only_removes_names(search: Search) -> bool:
    """Whether the edit does no more than take out items that have names, such as keywords."""
    removals = list(_only_in(search.find, search.replacement, search.results[0]))
    return _differ_by(search.find, search.replacement, removals)


def _differ_by(longer: Pattern, shorter: Pattern, named: list[_BesideRun]) -> bool:
    if not named or not all(_name(item.node) for item in named):
        return False
    words = sum((likeness.words(item.node) for item in named), likeness.all_words(shorter.nodes))
    return words == likeness.all_words(longer.nodes)


def _only_in(pattern: Pattern, other: Pattern, match: Match) -> Iterator[_BesideRun]:
    if not match.runs:
        return
    known = {likeness.spelling(node) for row in other.rows() for node in row.nodes}
    for row in pattern.rows():
        runs = [match.runs[name] for name in map(run_name, row.nodes) if name in match.runs]
        carried = [node for run in runs for node in run if items.has_place(node)]
        for node in row.nodes if runs else ():
            if not run_name(node) and likeness.spelling(node) not in known:
                yield _BesideRun(node, carried)


def _name(node: ast.stmt) -> str | None:
    """Return the keyword, imported name, parameter or key by which an item goes."""
    match node:
        case items.Element(value=ast.keyword(arg=name) | ast.alias(name=name)):
            return name
        case items.ParameterItem(parameter=ast.arg(arg=name)):
            return name
        case items.Entry(key=ast.expr() as key):
            return likeness.spelling(key)
    return None
