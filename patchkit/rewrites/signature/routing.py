"""Sending a module's calls of one name through the runtime, which adapts them to old overrides."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import TYPE_CHECKING

from patchkit.rewrites.shared.snippets import RUNTIME
from patchkit.syntax import parsing
from patchkit.syntax.changes import ChangeNode
from patchkit.syntax.rewriting import apply_changes
from patchkit.syntax.text import Text

if TYPE_CHECKING:
    import libcst


def route_calls(source: str, name: str, arguments: str) -> str:
    """Turn `x.name(...)`, and `name(...)` alike, into `_patchkit.reach(x.name, ARGS)(...)`."""

    def routed(call: libcst.Call) -> libcst.Call:
        import libcst

        reach = libcst.parse_expression(f"{RUNTIME}.reach(callee, {arguments})")
        assert isinstance(reach, libcst.Call)
        return call.with_changes(func=reach.with_deep_changes(reach.args[0], value=call.func))

    tree = parsing.parse(source)
    changes = [ChangeNode(call, routed) for call in _calls_of(name, tree)]
    return apply_changes(Text(source), tree, changes).source


def _calls_of(name: str, tree: ast.Module) -> Iterator[ast.Call]:
    """Yield the calls outside f-strings, within which the new code's quotes may not stand."""
    pending: list[ast.AST] = [tree]
    while pending:
        node = pending.pop()
        match node:
            case ast.Call(func=ast.Name(id=callee) | ast.Attribute(attr=callee)) if callee == name:
                yield node
        if not isinstance(node, ast.JoinedStr):
            pending += ast.iter_child_nodes(node)
