"""Whether a parameter that a function gained is one that it lost, under another name.

It is if the two have the same type and default, and the two bodies use them in the same way.
"""

from __future__ import annotations

import ast
import functools
import itertools
import re
from collections import Counter

from patchkit.infer import headers, names, outline
from patchkit.infer.comparison import Comparison
from patchkit.surface.parameters import Parameter, of_arguments
from patchkit.syntax.nodes import Function, children, walk, without_docstring

# Of the lines that mention a parameter, the share that must read the same with a related name.
_SHARE_OF_KEPT_LINES = 0.75
# A parameter that is only stored needs this many sites where the new name replaced the old.
_SITES_OF_STORED_PARAMETER = 4
_READ_ANY_LOCAL = {"locals", "vars", "eval"}

# How a name is used: the kind of node that holds it, then that node's attribute or other operands.
_Use = tuple[str, ...]
_AS_WHOLE_VALUE: _Use = ("Assign", "")


class FunctionBody:
    """How a function's body uses its parameters."""

    def __init__(self, function: Function) -> None:
        self.function = function

    @functools.cached_property
    def text(self) -> str:
        """The body without its docstring, comments and layout."""
        return "\n".join(map(ast.unparse, without_docstring(self.function.body)))

    def position(self, name: str) -> int:
        return [parameter.name for parameter in of_arguments(self.function.args)].index(name)

    def may_read(self, name: str) -> bool:
        """Whether the function, or an override that does its work, may depend on a parameter."""
        if self._holders.keys() & {name, *_READ_ANY_LOCAL}:
            return True
        statements = without_docstring(self.function.body)
        return all(map(_does_no_work, statements)) and self.function.name != "__init__"

    def uses(self, name: str) -> set[_Use]:
        return {_use(holder, name) for holder in self._holders.get(name, ())}

    def only_stores(self, name: str) -> bool:
        """Whether all that it does with a parameter is `self.name = name`."""
        if self.uses(name) != {_AS_WHOLE_VALUE}:
            return False
        return f".{name} = {name}" in ast.unparse(self.function)

    def lines_with(self, name: str, ignored: set[str]) -> set[tuple[str, ...]]:
        """Return the words of each line with a name. That is `*`, and the ignored ones blank."""
        masks = dict.fromkeys(ignored, "") | {name: "*"}
        lines = map(outline.words, self.text.splitlines())
        return {tuple(masks.get(word, word) for word in line) for line in lines if name in line}

    @functools.cached_property
    def _holders(self) -> dict[str, list[ast.AST]]:
        """Name -> the nodes that hold it directly. A call holds its keyword arguments."""
        holders: dict[str, list[ast.AST]] = {}
        for node in itertools.chain.from_iterable(map(walk, self.function.body)):
            if isinstance(node, ast.keyword):
                continue
            keyword_values = (keyword.value for keyword in getattr(node, "keywords", ()))
            for child in (*children(node), *keyword_values):
                if isinstance(child, ast.Name):
                    holders.setdefault(child.id, []).append(node)
        return holders


def _does_no_work(statement: ast.stmt) -> bool:
    if isinstance(statement, (ast.Expr, ast.Return)):
        return statement.value is None or isinstance(statement.value, ast.Constant)
    return isinstance(statement, (ast.Pass, ast.Raise))


def _use(holder: ast.AST, name: str) -> _Use:
    kind = type(holder).__name__
    if not isinstance(holder, (ast.BinOp, ast.Compare, ast.UnaryOp)):
        return kind, getattr(holder, "attr", "")
    operands = [
        "" if isinstance(child, ast.Name) and child.id == name else ast.dump(child)
        for child in ast.iter_child_nodes(holder)
    ]
    return kind, *operands


def find(
    comparison: Comparison,
    removed: list[Parameter],
    added: list[Parameter],
    old_body: FunctionBody,
    new_body: FunctionBody,
) -> dict[str, str]:
    """Return the new name of each removed parameter that exactly one added parameter continues."""
    changed = {parameter.name for parameter in (*removed, *added)}
    pairs = [
        (old.name, new.name)
        for old, new in itertools.product(removed, added)
        if _is_declared_alike(old, new) and _is_used_alike(old, new, old_body, new_body, changed)
    ]
    mentions = Counter(itertools.chain.from_iterable(pairs))
    return {
        old: new
        for old, new in pairs
        if mentions[old] == mentions[new] == 1 and _is_borne_out(comparison, old, new, new_body)
    }


def _is_declared_alike(old: Parameter, new: Parameter) -> bool:
    return (
        not headers.types_conflict(old.annotation, new.annotation)
        and headers.same_syntax(old.default, new.default)
        and not names.contrary(old.name, new.name)
    )


def _is_used_alike(
    old: Parameter,
    new: Parameter,
    old_body: FunctionBody,
    new_body: FunctionBody,
    changed: set[str],
) -> bool:
    """Whether the bodies treat two parameters alike, whichever other names have `changed`."""
    uses = old_body.uses(old.name)
    if uses != new_body.uses(new.name):
        return False  # `x` may have become `not y`, or `y - 1`
    is_related = bool(names.parts(old.name) & names.parts(new.name))
    if not uses:
        is_in_place = old_body.position(old.name) == new_body.position(new.name)
        return is_related and is_in_place and bool(old.annotation and new.annotation)
    if is_related:
        lines = old_body.lines_with(old.name, changed)
        kept = lines & new_body.lines_with(new.name, changed)
        return len(kept) >= _SHARE_OF_KEPT_LINES * len(lines)
    # Where the names have nothing in common, nothing else in the body may have changed.
    return re.sub(rf"(?<![\w.]){old.name}\b(?!=)", new.name, old_body.text) == new_body.text


def _is_borne_out(comparison: Comparison, old: str, new: str, new_body: FunctionBody) -> bool:
    """A parameter that is only stored shows its meaning elsewhere, where the attribute is read."""
    if not new_body.only_stores(new) or old.strip("_") == new.strip("_"):
        return True
    return comparison.replacements(old, new).total() >= _SITES_OF_STORED_PARAMETER
