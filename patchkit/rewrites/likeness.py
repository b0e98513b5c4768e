"""Whether one piece of code may be another in a changed form. Code is compared by the words that it holds."""

from __future__ import annotations

import ast
import difflib
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence

from patchkit.rewrites.matching import BLOCK_FIELDS, DEFINITIONS, is_hole, spelling

Words = Counter[str]
THIRD, HALF, MOST = 1 / 3, 0.5, 0.75
_TELLING_NODES = (ast.stmt, ast.operator, ast.cmpop, ast.boolop, ast.unaryop)
_SILENT_NODES = (ast.Expr, ast.Assign, ast.AnnAssign, ast.AugAssign)
_COMMONPLACE = {"None", "True", "False", "Ellipsis", "0", "1", "''", "USub", "Return", "Pass", "Break", "Continue"}


def words(root: ast.AST, without: Container[ast.AST] = ()) -> Words:
    """The names, constants, operators and keywords of an expression, a simple statement or a header."""
    found: Words = Counter()
    pending = [root]
    while pending:
        node = pending.pop()
        if is_hole(node) or node in without:
            continue
        if isinstance(node, ast.Constant):
            found[hex(node.value) if isinstance(node.value, int) and node.value > 9 else ascii(node.value)] += 1
            continue
        if isinstance(node, _TELLING_NODES) and not isinstance(node, _SILENT_NODES):
            found[type(node).__name__] += 1
        for name, value in ast.iter_fields(node):
            if name in BLOCK_FIELDS and isinstance(value, list):
                continue
            for part in value if isinstance(value, list) else [value]:
                if isinstance(part, ast.AST):
                    pending.append(part)
                elif isinstance(part, str) and part != "self":
                    found[part] += 1
    return found


def lines_of(statements: Iterable[ast.AST]) -> list[ast.stmt]:
    """The statements and all those inside them."""
    return [node for statement in statements for node in ast.walk(statement) if isinstance(node, ast.stmt)]


def all_words(nodes: Iterable[ast.AST]) -> Words:
    found: Words = Counter()
    for node in nodes:
        lines: Sequence[ast.AST] = lines_of([node])
        for line in lines or [node]:
            found.update(words(line))
    return found


def is_commonplace(nodes: Iterable[ast.AST]) -> bool:
    """Whether code such as `return None` may stand anywhere, and so proves nothing by being there."""
    return _COMMONPLACE.issuperset(all_words(nodes))


def share(wanted: Words, other: Words) -> float:
    """How much of `wanted` the other has."""
    return (wanted & other).total() / max(wanted.total(), 1)


def respelled(wanted: Words, vocabulary: set[str]) -> Words:
    """Each word that the vocabulary lacks becomes the one that it may be a misspelling of."""
    found: Words = Counter()
    for word, times in wanted.items():
        close = [] if word in vocabulary else difflib.get_close_matches(word[:200], vocabulary, 1, 0.8)
        found[close[0] if close else word] += times
    return found


def subject(node: ast.AST) -> str:
    """What tends to stay when code is changed: the name defined or assigned, the callee, the test. May be empty."""
    if isinstance(node, DEFINITIONS):
        return node.name
    if isinstance(node, ast.Constant):
        return type(node.value).__name__
    if isinstance(node, ast.Expr):
        return subject(node.value)
    if isinstance(node, ast.AugAssign):
        return spelling(node.target) + spelling(node.op)
    for name in ("targets", "target", "func", "test", "items", "module", "attr", "op"):
        value = getattr(node, name, None)
        if head := value[0] if isinstance(value, list) else value:
            return spelling(head) if isinstance(head, ast.AST) else head
    return ""


def has_same_subject(one: ast.AST, other: ast.AST) -> bool:
    return type(one) is type(other) and subject(one) == subject(other)


def may_have_become(statement: ast.AST, other: ast.AST, wanted: Words | None = None) -> bool:
    """The generous test, for where to overlook a changed statement would be the worse mistake."""
    if isinstance(statement, DEFINITIONS) or isinstance(other, DEFINITIONS):
        return isinstance(other, DEFINITIONS) and isinstance(statement, DEFINITIONS) and statement.name == other.name
    wanted, theirs = wanted or words(statement), words(other)
    if isinstance(statement, (ast.Import, ast.ImportFrom)):
        names = {alias.asname or alias.name for alias in statement.names}
        return isinstance(other, (ast.Import, ast.ImportFrom)) and not names.isdisjoint(theirs)
    if type(statement) is not type(other):
        return share(wanted, theirs) >= MOST
    if subject(statement) and subject(statement) == subject(other):
        return True
    differs_in_one_word = wanted.total() == theirs.total() and (wanted - theirs).total() == 1
    was_shortened = theirs.total() > 2 and share(theirs, wanted) >= MOST
    return differs_in_one_word or was_shortened or share(wanted, theirs) >= HALF


def stretches_with(wanted: Words, lines: Sequence[Words], length: int) -> Iterator[int]:
    """Where a stretch of so many lines holds most of the wanted words: the index of a line in it."""
    window: Words = Counter()
    for index, line in enumerate(lines):
        window.update(line)
        if index >= length:
            window.subtract(lines[index - length])
        if share(wanted, window) >= MOST:
            yield index
