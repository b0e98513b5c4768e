"""The parent of each node of a syntax tree, worked out only for the parts that are asked about."""

from __future__ import annotations

import ast

_DESCENTS_WORTH_THE_WHOLE = 50


def children(node: ast.AST) -> list[ast.AST]:
    """Return a node's children, but not a `Load` or an `Add`, which many nodes share."""
    found = []
    for name in node._fields:
        value = getattr(node, name, None)
        if isinstance(value, list):
            found += [item for item in value if isinstance(item, ast.AST)]
        elif isinstance(value, ast.AST) and value._fields:
            found.append(value)
    return found


class Parents:
    """It is read as a dictionary is."""

    def __init__(self, tree: ast.Module) -> None:
        self._tree = tree
        self._known: dict[ast.AST, ast.AST] = {}
        self._descents = 0
        self._is_complete = False

    def __getitem__(self, node: ast.AST) -> ast.AST:
        return self.get(node) or self._known[node]

    def __contains__(self, node: ast.AST) -> bool:
        return self.get(node) is not None

    def get(self, node: ast.AST) -> ast.AST | None:
        if node not in self._known and node is not self._tree and not self._is_complete:
            self._descents += 1
            if hasattr(node, "lineno") and self._descents <= _DESCENTS_WORTH_THE_WHOLE:
                self._descend(node.lineno)
            if node not in self._known:
                self._descend(None)
                self._is_complete = True
        return self._known.get(node)

    def _descend(self, line: int | None) -> None:
        """Learn of the statements that hold a line, or of all."""
        pending: list[ast.AST] = [self._tree]
        while pending:
            holder = pending.pop()
            for child in children(holder):
                self._known[child] = holder
                if line is None or not isinstance(child, ast.stmt) or _holds(child, line):
                    pending.append(child)


def _holds(statement: ast.stmt, line: int) -> bool:
    return statement.lineno <= line <= (statement.end_lineno or 0)
