"""`callers`: sending a module's calls of one name through the runtime, to reach old overrides."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from patchkit.patches.patch import Patch
from patchkit.rewrites.shared.changes import Broken, LaterPass, Stage
from patchkit.rewrites.shared.context import Context
from patchkit.rewrites.shared.snippets import RUNTIME, quoted
from patchkit.surface.module import Module
from patchkit.surface.targets import Target
from patchkit.syntax import parsing
from patchkit.syntax.changes import ChangeNode
from patchkit.syntax.rewriting import apply_changes
from patchkit.syntax.text import Text

if TYPE_CHECKING:
    import libcst


class Route(NamedTuple):
    """The calls to send through `_patchkit.reach`, and what it is told besides the callee."""

    name: str
    arguments: str


def of_caller(
    patch: Patch, context: Context, caller: Target, name: str, home: Module
) -> LaterPass[Route]:
    """The change that routes a module's calls of `name`, which is defined in `home`."""
    if name == "__init__":
        remedy = "remove it: every call of a class is adapted anyway"
        raise Broken("`callers` is for functions and methods.", remedy)
    module = context.require_source(context.definition(patch, caller).module, caller)
    if not any(_is_call_of(name, node) for node in ast.walk(module.syntax)):
        remedy = "list under `callers` the module that makes the call now"
        raise Broken(f"{caller} does not call `{name}`.", remedy)
    route = Route(name, f"{quoted(home.name)}, {quoted(patch.id)}")
    return LaterPass(module.name, Stage.USES, _with_routes, route)


def _with_routes(source: str, routes: list[Route]) -> str:
    for name, arguments in routes:
        source = _with_route(source, name, arguments)
    return source


def _with_route(source: str, name: str, arguments: str) -> str:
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
        if isinstance(node, ast.Call) and _is_call_of(name, node):
            yield node
        if not isinstance(node, ast.JoinedStr):
            pending += ast.iter_child_nodes(node)


def _is_call_of(name: str, node: ast.AST) -> bool:
    match node:
        case ast.Call(func=ast.Name(id=callee) | ast.Attribute(attr=callee)):
            return callee == name
    return False
