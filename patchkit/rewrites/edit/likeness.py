"""Whether one piece of code may be another in a changed form, judged by their words."""

from __future__ import annotations

import ast
import difflib
import functools
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence

from patchkit.patches import fingerprints
from patchkit.rewrites.edit.region import BLOCK_FIELDS
from patchkit.syntax import items
from patchkit.syntax.nodes import DefinitionNode, is_accessor, is_overload, without_call
from patchkit.syntax.placeholders import PLACEHOLDER, is_hole

Words = Counter[str]
THIRD, HALF, MOST = 1 / 3, 0.5, 0.75  # shares of words
IMPORTS = (ast.Import, ast.ImportFrom)
# The nodes whose type is a word, as a keyword or an operator is, and the statements without one.
_KEYWORD_NODES = (ast.stmt, ast.operator, ast.cmpop, ast.boolop, ast.unaryop)
_WORDLESS_STATEMENTS = (ast.Expr, ast.Assign, ast.AnnAssign, ast.AugAssign, items.Item)
_COMMON_VALUES = {"None", "True", "False", "Ellipsis", "0", "1", "''"}
_COMMONPLACE = {*_COMMON_VALUES, "USub", "Return", "Pass", "Break", "Continue"}
_SUBJECT_FIELDS = ("targets", "target", "func", "test", "items", "module", "attr", "op")


@functools.lru_cache(maxsize=4096)
def spelling(node: ast.AST) -> str:
    """Return a text that is equal for the same code. Unlike `ast.dump`, it never fails."""
    return " ".join(fingerprints.tokens(node, docstrings=True))


def words(root: ast.AST, without: Container[ast.AST] = ()) -> Words:
    """Count the names, constants, operators and keywords of a node, but not those of its blocks."""
    counts: Words = Counter()
    pending: list[object] = [root]
    while pending:
        part = pending.pop()
        if isinstance(part, str) and part not in ("", "self") and not part.startswith(PLACEHOLDER):
            counts[part] += 1
        if not isinstance(part, ast.AST) or is_hole(part) or part in without:
            continue
        if isinstance(part, ast.Constant):
            counts[_literal(part.value)] += 1
            continue
        if isinstance(part, _KEYWORD_NODES) and not isinstance(part, _WORDLESS_STATEMENTS):
            counts[type(part).__name__] += 1
        for name, value in ast.iter_fields(part):
            if not isinstance(value, list):
                pending.append(value)
            elif name not in BLOCK_FIELDS:
                pending += value
    return counts


def _literal(value: object) -> str:
    # Python refuses to write a very long number in decimal.
    return hex(value) if isinstance(value, int) and value > 9 else ascii(value)


def lines_of(roots: Iterable[ast.AST]) -> list[ast.stmt]:
    """Return the statements among some nodes, and all those inside them."""
    return [node for root in roots for node in ast.walk(root) if isinstance(node, ast.stmt)]


def all_words(nodes: Iterable[ast.AST]) -> Words:
    """Count the words of some nodes, with those of their blocks."""
    counts: Words = Counter()
    for node in nodes:
        lines: Sequence[ast.AST] = lines_of([node])
        for line in lines or [node]:
            counts.update(words(line))
    return counts


def is_commonplace(nodes: Iterable[ast.AST]) -> bool:
    """Whether code, such as `return None`, may stand anywhere, and so proves nothing."""
    return _COMMONPLACE.issuperset(all_words(nodes))


def share(wanted: Words, other: Words) -> float:
    """Return how much of `wanted` the other has, from 0 to 1."""
    return (wanted & other).total() / max(wanted.total(), 1)


def respelled(wanted: Words, vocabulary: set[str]) -> Words:
    """Replace each word that the vocabulary lacks by the one that it may be a misspelling of."""
    counts: Words = Counter()
    for word, times in wanted.items():
        if word not in vocabulary:
            close = difflib.get_close_matches(word[:200], vocabulary, n=1, cutoff=0.8)
            word = close[0] if close else word
        counts[word] += times
    return counts


def subject(node: ast.AST) -> str:
    """Return what tends to stay when code changes: the name that it binds, its callee or its test.

    For `total = f(x)` that is `total`. A statement such as `return x` has none, and gives "".
    """
    if isinstance(node, DefinitionNode):
        return node.name
    if isinstance(node, ast.Constant):
        return type(node.value).__name__
    if isinstance(node, ast.Expr):
        return subject(node.value)
    if isinstance(node, items.Item):
        return sole_name(node, is_in_namespace=False)
    if isinstance(node, ast.AugAssign):
        return spelling(node.target) + spelling(node.op)
    for name in _SUBJECT_FIELDS:
        value = getattr(node, name, None)
        head = value[0] if isinstance(value, list) else value
        if head:
            return spelling(head) if isinstance(head, ast.AST) else head
    return ""


def sole_name(node: ast.AST, is_in_namespace: bool) -> str:
    """Return what a row has but one of: a definition's name, a key, an element or a decorator.

    In a module or a class, that goes for an assigned name too. Other code has none, and gives "".
    """
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return "" if may_share_its_name(node) else node.name
        case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
            return name if is_in_namespace and not _reads(node, name) else ""
        case items.Entry(key=key, value=value):
            return spelling(key or value)
        case items.Decorator(value=value):
            return spelling(without_call(value))
        case items.Element(value=ast.Constant(value=str() as text)):
            return repr(text) if text.strip() else ""
        case items.Element(value=ast.Name() | ast.Attribute() as value):
            return spelling(value)
    return ""


def _reads(assignment: ast.Assign | ast.AnnAssign, name: str) -> bool:
    """Whether it builds on an earlier one, as `f = traced(f)` does, and so is no version of it."""
    parts = ast.walk(assignment.value) if assignment.value else ()
    return any(isinstance(part, ast.Name) and part.id == name for part in parts)


def may_share_its_name(node: DefinitionNode) -> bool:
    return node.name == "_" or is_accessor(node) or is_overload(node)


def names(node: ast.AST, is_in_namespace: bool) -> list[str]:
    """Return the `sole_name`, if there is one, or each import that a statement makes."""
    if isinstance(node, IMPORTS):
        origin = f"{node.level} {node.module}" if isinstance(node, ast.ImportFrom) else ""
        return [f"{origin} import {alias.name} as {alias.asname}" for alias in node.names]
    name = sole_name(node, is_in_namespace)
    return [name] if name else []


def shown_name(node: ast.AST) -> str:
    """Return a `sole_name` as the source has it."""
    if isinstance(node, items.Entry):
        return ast.unparse(node.key or node.value)
    if isinstance(node, (items.Decorator, items.Element)):
        value = node.value
        return ast.unparse(without_call(value) if isinstance(value, ast.expr) else value)
    return sole_name(node, is_in_namespace=True)


def has_same_subject(one: ast.AST, other: ast.AST) -> bool:
    return type(one) is type(other) and subject(one) == subject(other)


def may_have_become(statement: ast.AST, other: ast.AST, wanted: Words | None = None) -> bool:
    """The generous test, for where to overlook a changed statement would be the worse mistake.

    `wanted` stands in for the statement's own words.
    """
    if isinstance(statement, DefinitionNode):
        return isinstance(other, DefinitionNode) and statement.name == other.name
    if isinstance(other, DefinitionNode):
        return False
    if isinstance(statement, items.Item) or isinstance(other, items.Item):
        return has_same_subject(statement, other) and bool(subject(other))
    wanted, theirs = wanted or words(statement), words(other)
    if isinstance(statement, IMPORTS):
        names = {alias.asname or alias.name for alias in statement.names}
        return isinstance(other, IMPORTS) and not names.isdisjoint(theirs)
    if type(statement) is not type(other):
        return share(wanted, theirs) >= MOST
    if subject(statement) and subject(statement) == subject(other):
        return True
    return _are_close(wanted, theirs)


def _are_close(wanted: Words, theirs: Words) -> bool:
    differs_in_one_word = wanted.total() == theirs.total() and (wanted - theirs).total() == 1
    was_shortened = theirs.total() > 2 and share(theirs, wanted) >= MOST
    return differs_in_one_word or was_shortened or share(wanted, theirs) >= HALF


def stretches_with(wanted: Words, lines: Sequence[Words], length: int) -> Iterator[int]:
    """Yield the last index of each stretch of `length` lines that has most of the wanted words."""
    window: Words = Counter()
    for index, line in enumerate(lines):
        window.update(line)
        if index >= length:
            window.subtract(lines[index - length])
        if share(wanted, window) >= MOST:
            yield index
