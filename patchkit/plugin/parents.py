"""The parent of each node of a syntax tree, worked out only for the parts that are asked about."""

from __future__ import annotations

import ast
import bisect
from operator import attrgetter

from patchkit.syntax.nodes import blocks_of, children


class Parents:
    """It is read as a dictionary is."""

    def __init__(self, tree: ast.Module) -> None:
        self._tree = tree
        self._known: dict[ast.AST, ast.AST] = {}
        self._entered: set[ast.AST] = set()
        self._is_complete = False

    def __getitem__(self, node: ast.AST) -> ast.AST:
        return self.get(node) or self._known[node]

    def __contains__(self, node: ast.AST) -> bool:
        return self.get(node) is not None

    def get(self, node: ast.AST) -> ast.AST | None:
        if node in self._known or node is self._tree or self._is_complete:
            return self._known.get(node)
        around = self._statements_around(node.lineno) if hasattr(node, "lineno") else []
        for holder in reversed(around):
            self._enter(holder, deep=False)
            if node in self._known:
                return self._known[node]
        self._enter(self._tree, deep=True)
        self._is_complete = True
        return self._known.get(node)

    def _statements_around(self, line: int) -> list[ast.AST]:
        """Return the module and the statements that have a line, the outermost first."""
        around: list[ast.AST] = [self._tree]
        blocks = [self._tree.body]
        while blocks:
            block = blocks.pop(0)
            index = bisect.bisect_left(block, line, key=attrgetter("end_lineno"))
            if index < len(block):
                around.append(block[index])
                blocks = blocks_of(block[index])
        return around

    def _enter(self, root: ast.AST, deep: bool) -> None:
        """Learn of what is in a node. What is in its statements counts only if `deep`."""
        pending = [root] if deep or root not in self._entered else []
        self._entered.add(root)
        while pending:
            holder = pending.pop()
            for child in children(holder):
                self._known[child] = holder
                if deep or not isinstance(child, ast.stmt):
                    pending.append(child)
