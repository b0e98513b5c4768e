"""The four versions of a copied function, and what each takes from outside itself."""

from __future__ import annotations

import ast
import functools
from typing import NamedTuple

from patchkit.plugin.scope_walker import scopes_of
from patchkit.syntax import parsing
from patchkit.syntax.nodes import Function, positional_parameters


class ParsedFunction:
    """One function at the left margin. Raises SyntaxError for any other code."""

    def __init__(self, code: str) -> None:
        self.code = code
        tree = parsing.parse(code)
        if len(tree.body) != 1 or not isinstance(tree.body[0], Function):
            raise parsing.problem("it is not one function")
        self.node: Function = tree.body[0]
        self.scopes = scopes_of(tree, "")

    @functools.cached_property
    def outer_names(self) -> set[str]:
        """The names that it reads and does not bind, built-in ones included."""
        scopes = self.scopes
        return {
            name
            for name, uses in scopes.names.items()
            if any(scopes.home(name, scopes.scope_of(use)) is scopes.top for use in uses)
        }

    @property
    def header_names(self) -> set[str]:
        """The names in its decorators, defaults and annotations, which its `def` evaluates."""
        scopes = self.scopes
        return {
            name
            for name, uses in scopes.names.items()
            if any(scopes.scope_of(use) is scopes.top for use in uses)
        }

    @property
    def receiver(self) -> str:
        """`self` or `cls`, if that is its first parameter."""
        first = positional_parameters(self.node.args)[:1]
        return first[0].arg if first and first[0].arg in ("self", "cls") else ""

    @property
    def calls(self) -> list[ast.Call]:
        return [node for node in self.scopes.nodes if isinstance(node, ast.Call)]

    @property
    def attributes(self) -> set[str]:
        """The names of the attributes that it uses, of any object."""
        return {node.attr for node in self.scopes.nodes if isinstance(node, ast.Attribute)}

    @property
    def attribute_values(self) -> dict[str, list[str]]:
        """The code of what it assigns to each attribute, such as `self.size`."""
        values: dict[str, list[str]] = {}
        for stores in self.scopes.attribute_stores.values():
            for store in stores:
                if value := self.scopes.assigned_value(store):
                    values.setdefault(ast.unparse(store), []).append(ast.unparse(value))
        return values

    @functools.cached_property
    def argument_values(self) -> dict[tuple[str, str], list[str]]:
        """The code that is assigned to each variable in a call, by callee and position or name."""
        values: dict[tuple[str, str], list[str]] = {}
        for call in self.calls:
            arguments = {str(number): value for number, value in enumerate(call.args, 1)}
            arguments |= {f"`{keyword.arg or '**'}`": keyword.value for keyword in call.keywords}
            for slot, argument in arguments.items():
                if isinstance(argument, ast.Name):
                    bindings = self.scopes.bindings(argument.id, argument)
                    for value in filter(None, map(self.scopes.assigned_value, bindings)):
                        callee = ast.unparse(callee_of(call))
                        values.setdefault((callee, slot), []).append(ast.unparse(value))
        return values

    def members(self, context: type[ast.expr_context]) -> set[str]:
        """Return the attributes of its receiver that it loads, or those that it stores."""
        attributes = (node for node in self.scopes.nodes if isinstance(node, ast.Attribute))
        return {
            node.attr
            for node in attributes
            if isinstance(node.value, ast.Name) and node.value.id == self.receiver
            if isinstance(node.ctx, context)
        }


def callee_of(call: ast.Call) -> ast.expr:
    """A kernel is launched as `kernel[grid](...)`."""
    return call.func.value if isinstance(call.func, ast.Subscript) else call.func


class CopyVersions(NamedTuple):
    base: ParsedFunction  # the original in the old release
    ours: ParsedFunction
    theirs: ParsedFunction
    merged: ParsedFunction
