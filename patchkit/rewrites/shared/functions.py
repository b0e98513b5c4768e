"""What the verbs need to know about a `def`."""

from __future__ import annotations

import ast
from collections.abc import Iterable

from patchkit.syntax.nodes import Function, decorator_names, is_accessor

# The decorators that only decide how a function is bound to its class or its instance.
BINDERS = ("staticmethod", "classmethod", "property", "cached_property")


def functions_among(statements: Iterable[ast.stmt]) -> list[Function]:
    """The `def`s among a target's bindings, less a property's setter and deleter."""
    functions = [node for node in statements if isinstance(node, Function)]
    return [node for node in functions if not is_accessor(node)] or functions


def binder_kind(decorator_name: str) -> str:
    """The one of `BINDERS` that a dotted name ends in, or "" for any other decorator."""
    last = decorator_name.rpartition(".")[2]
    return last if last in BINDERS else ""


def named_decorators(definition: Function | ast.ClassDef) -> list[tuple[str, ast.expr]]:
    """Each decorator after its dotted name, outermost first."""
    return list(zip(decorator_names(definition), definition.decorator_list, strict=True))


def opaque_decorators(function: Function) -> list[ast.expr]:
    """The decorators that are no binders, and of which only running them shows what they do."""
    return [decorator for name, decorator in named_decorators(function) if not binder_kind(name)]
