"""Whether the code that a `$$$NAME` carries over holds what the edit adds beside it.

`launch($$$A)` to `launch($$$A, sync=True)` does not find its result in `launch(sync=True, n=1)`,
though upstream has the change.
"""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Iterator

from patchkit.rewrites.edit import likeness
from patchkit.rewrites.edit.region import Match
from patchkit.rewrites.edit.search import Search
from patchkit.syntax import items
from patchkit.syntax.comparing import same
from patchkit.syntax.patterns import Pattern
from patchkit.syntax.placeholders import run_name


def repeated(search: Search, match: Match) -> Iterator[ast.stmt]:
    """Yield the carried statements and items of which the edit would make a second."""
    for new, run in _additions(search, match):
        if not likeness.is_commonplace([new]):
            name = _name(new)
            yield from (node for node in run if same(new, node) or (name and name == _name(node)))


def has_all_additions(search: Search, match: Match) -> bool:
    """Whether the edit only adds items whose place does not matter, and all are there."""
    additions = list(_additions(search, match))
    if not additions:
        return False
    if not all(_name(new) and any(same(new, node) for node in run) for new, run in additions):
        return False
    added = sum((likeness.words(new) for new, _ in additions), Counter[str]())
    old, new = (likeness.all_words(side.nodes) for side in (search.find, search.replacement))
    return new == old + added


def _additions(search: Search, match: Match) -> Iterator[tuple[ast.stmt, list[ast.stmt]]]:
    """Yield what `with` has beside a run, and `find` has not, with the code of those runs."""
    if not match.runs:
        return
    known = _beside_runs(search.find)
    for row in search.replacement.rows():
        names = list(filter(None, map(run_name, row.nodes)))
        run = [node for name in names for node in match.runs[name] if items.has_place(node)]
        for node in row.nodes if names else ():
            if not run_name(node) and likeness.spelling(node) not in known:
                yield node, run


def _beside_runs(pattern: Pattern) -> set[str]:
    return {likeness.spelling(node) for row in pattern.rows() for node in row.nodes}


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
