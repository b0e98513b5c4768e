"""What is wrong with merged code though it parses: things doubled, and names left unbound."""

from __future__ import annotations

import ast
import itertools
from collections import Counter
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from patchkit.merging.outline import Import, OutlineStatement
from patchkit.merging.pairing import is_near_copy
from patchkit.syntax import nodes
from patchkit.syntax.nodes import DefinitionNode

_HARMLESS_TWICE = (ast.Pass, ast.Return, ast.Raise, ast.Break, ast.Continue, ast.Global)


class MergeFlaw(NamedTuple):
    """Something that is wrong with merged code, and with neither side."""

    reason: str
    statements: list[OutlineStatement]  # that take part in it
    is_upstreams: bool = False  # whether those are there for upstream's sake, not the fork's
    is_in_base: bool = False


_Occurrences = dict[tuple[str, Hashable], list[OutlineStatement]]  # by description and identity


def flaws(
    merged: list[OutlineStatement],
    base: list[OutlineStatement],
    ours: list[OutlineStatement],
    theirs: list[OutlineStatement],
) -> Iterator[MergeFlaw]:
    """Compare four versions of one scope's statements, and of the scopes within them."""
    scopes = [list(_own_statements(version)) for version in (merged, base, ours, theirs)]
    occurrences, *earlier = map(_occurrences, scopes)
    for key, found in occurrences.items():
        description, _ = key
        old, our_count, their_count = (len(version.get(key, ())) for version in earlier)
        fewer, more = sorted((our_count, their_count))
        if len(found) > max(more, 1):
            yield MergeFlaw(f"both sides added {description}, in different places", found)
        elif fewer < old == more == len(found) and not isinstance(found[0].node, Import):
            reason = f"one side deleted or changed {description}, and the other moved it"
            yield MergeFlaw(reason, found, is_upstreams=our_count < old, is_in_base=True)
    yield from _near_copies(scopes[0], scopes[2], scopes[3])
    if early := _early_reads(scopes[0]):
        for name in sorted(early.keys() - _early_reads(scopes[2]) - set(_early_reads(scopes[3]))):
            yield MergeFlaw(f"{name} would be read before it is defined", early[name])

    definitions = [_definitions(scope) for scope in scopes]
    only = [next(iter(scope.values())) for scope in definitions if len(scope) == 1]
    if len(only) == len(scopes) and len(merged) == 1:
        namesakes = [only]  # even if one side has renamed it
    else:
        shared = [name for name in definitions[0] if all(name in scope for scope in definitions)]
        namesakes = [[scope[name] for scope in definitions] for name in shared]
    for versions in namesakes:
        text, old_text, our_text, their_text = (version.text for version in versions)
        if old_text not in (our_text, their_text) or text not in (our_text, their_text):
            yield from flaws(*(_inner_statements(version) for version in versions))


def _inner_statements(statement: OutlineStatement) -> list[OutlineStatement]:
    return [inner for block in statement.blocks for inner in block.statements]


def _own_statements(statements: list[OutlineStatement]) -> Iterator[OutlineStatement]:
    for statement in statements:
        yield statement
        if not isinstance(statement.node, DefinitionNode):
            yield from _own_statements(_inner_statements(statement))


def _near_copies(
    merged: list[OutlineStatement], ours: list[OutlineStatement], theirs: list[OutlineStatement]
) -> Iterator[MergeFlaw]:
    """Find a statement of the fork that upstream has added too, but a little differently."""
    groups, our_groups, their_groups = map(_by_heading, (merged, ours, theirs))
    for heading, group in groups.items():
        our_group, their_group = our_groups.get(heading, []), their_groups.get(heading, [])
        if len(group) > max(len(our_group), len(their_group)):
            our_codes, their_codes = (
                {item.code for item in side} for side in (our_group, their_group)
            )
            our_new = [item for item in group if item.code not in their_codes]
            their_new = [item for item in group if item.code not in our_codes]
            for one, other in itertools.product(our_new, their_new):
                if one is not other and is_near_copy(one, other):
                    yield MergeFlaw("both sides added much the same statement", [other, one])


def _by_heading(scope: list[OutlineStatement]) -> dict[Hashable, list[OutlineStatement]]:
    groups: dict[Hashable, list[OutlineStatement]] = {}
    for statement in scope:
        is_harmless = isinstance(statement.node, _HARMLESS_TWICE)
        if statement.heading and not (is_harmless or nodes.is_docstring(statement.node)):
            groups.setdefault(statement.heading, []).append(statement)
    return groups


def _early_reads(scope: list[OutlineStatement]) -> dict[str, list[OutlineStatement]]:
    """Find what a module or class reads before it binds it: the two statements, by the name."""
    readers: dict[str, OutlineStatement] = {}
    bound: set[str] = set()
    early = {}
    for statement in scope:
        if not statement.in_function:
            read, binds = _names(statement.node)
            for name in (binds - bound) & readers.keys():
                early[name] = [readers[name], statement]
            bound |= binds
            readers |= dict.fromkeys(read - bound - readers.keys(), statement)
    return early


def _definitions(scope: list[OutlineStatement]) -> dict[str | None, OutlineStatement]:
    return {item.name: item for item in scope if isinstance(item.node, DefinitionNode)}


def _occurrences(scope: list[OutlineStatement]) -> _Occurrences:
    found: _Occurrences = {}
    for statement in scope:
        for key in _contents(statement):
            found.setdefault(key, []).append(statement)
    return found


def _contents(statement: OutlineStatement) -> Iterator[tuple[str, Hashable]]:
    node = statement.node
    if isinstance(node, Import):
        if not statement.in_function:  # where each branch may import what it needs
            for alias in node.names:
                if alias.name != "*":
                    yield f"a definition of {alias.asname or alias.name}", None
    elif statement.name and statement.name != "_":
        yield f"a definition of {statement.name}", None
    elif not isinstance(node, _HARMLESS_TWICE) and not nodes.is_docstring(node):
        yield "this statement", statement.code


def repeated_items(statements: list[OutlineStatement]) -> Counter[str]:
    """Count the keys, keywords, parameters and elements that one pair of brackets has again."""
    repeats: Counter[str] = Counter()
    for statement in statements:
        for node in ast.walk(statement.node):
            if len(labels := _item_labels(node)) > 1:
                repeats += Counter(labels) - Counter(set(labels))
    return repeats


def _item_labels(node: ast.AST) -> list[str]:
    match node:
        case ast.Dict(keys):
            return [ast.unparse(key) for key in keys if key]
        case ast.List(elements) | ast.Set(elements) | ast.Tuple(elements):
            return list(map(ast.unparse, elements))
        case ast.Call(keywords=keywords):
            return [keyword.arg for keyword in keywords if keyword.arg]
        case ast.arguments():
            return [name.arg for name in (*node.posonlyargs, *node.args, *node.kwonlyargs)]
        case ast.ImportFrom(names=names):
            return [alias.asname or alias.name for alias in names]
    return []


def lost_variables(merged: ast.stmt, ours: ast.stmt, theirs: ast.stmt) -> list[str]:
    """Return the variables that a merged function reads before it binds them, and no side does."""
    unbound = _read_unbound(merged) - _read_unbound(ours) - _read_unbound(theirs)
    return sorted(unbound)


def _read_unbound(function: ast.stmt) -> set[str]:
    """Return the names that are read with no binding in an earlier or the same statement."""
    bound: set[str] = set()
    unbound = set()
    for statement in nodes.statements([function], deep=True):
        read, binds = _names(statement)
        bound |= binds
        bound |= {node.arg for node in _own_nodes(statement) if isinstance(node, ast.arg)}
        unbound |= read - bound
    return unbound


def _names(statement: ast.stmt) -> tuple[set[str], set[str]]:
    """Return the names that a statement reads and those that it binds, without its blocks."""
    read: set[str] = set()
    bound: set[str] = set()
    for node in _own_nodes(statement):
        if isinstance(node, ast.Name):
            (read if isinstance(node.ctx, ast.Load) else bound).add(node.id)
        elif isinstance(node, ast.alias):
            bound.add(node.asname or node.name.partition(".")[0])
        elif isinstance(name := getattr(node, "name", None), str):
            bound.add(name)
    return read, bound


def _own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.stmt):
            yield from _own_nodes(child)
