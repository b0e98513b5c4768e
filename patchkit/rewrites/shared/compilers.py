"""Decorators that compile a function from its source, and so cannot be given a forwarder.

There is only a decorator's name to go by. A compiler that is missed here gets the forwarder, and
fails on it.
"""

from __future__ import annotations

import ast

from patchkit.patches.entry import PatchEntry
from patchkit.rewrites.shared import source_readers
from patchkit.rewrites.shared.changes import Broken
from patchkit.rewrites.shared.context import Site
from patchkit.rewrites.shared.functions import named_decorators
from patchkit.surface.model import Surface
from patchkit.surface.scope import BodyScope
from patchkit.syntax.nodes import Function, decorator_names

_REMEDY = "use `edit`, or `replace` with `code`: both change the source"
_COMPILERS = {"jit", "njit"}
_LEAVE_IT_TO_PYTHON = {"ignore", "unused", "export", "script_if_tracing"}  # as in `jit.ignore`
_TRACING_PACKAGES = {"cutlass"}


def refuse(site: Site, entry: PatchEntry, surface: Surface) -> None:
    """Raises Broken if the target is compiled, since compiled code cannot call back into Python."""
    scope = site.module.scope
    functions = [node for node in site.nodes if isinstance(node, Function)]
    consequence = f"so `{entry.verb}` cannot reach it."
    for function in functions:
        if entry.passes_original and tracer(function, scope):
            continue  # a hook can stand outside a tracer
        for name in decorator_names(function):
            parts = _full_name(name, scope)
            if not _COMPILERS.isdisjoint(parts) and parts[-1] not in _LEAVE_IT_TO_PYTHON:
                cause = f"{site.target} is compiled from its source by @{name}, {consequence}"
                raise Broken(cause, _REMEDY)
    if functions and (reader := source_readers.reader_of(site, surface)):
        raise Broken(f"{reader.target} parses the source of {site.target}, {consequence}", _REMEDY)


def tracer(function: Function, module_scope: BodyScope) -> ast.expr | None:
    """The decorator, if any, that rewrites a function's source and then runs it as Python.

    It must see upstream's function as it is written.
    """
    for name, decorator in named_decorators(function):
        parts = _full_name(name, module_scope)
        if parts[0] in _TRACING_PACKAGES and parts[-1] in ("jit", "kernel"):
            return decorator
    return None


def for_forwarder(tracing_decorator: ast.expr) -> str:
    """The decorator with which a forwarder can be traced in the function's place.

    It is "None" for a kernel, which is only ever called.
    """
    name = ast.unparse(tracing_decorator).partition("(")[0]
    return f"{name}(preprocess=False)" if name.endswith("jit") else "None"


def _full_name(decorator_name: str, module_scope: BodyScope) -> list[str]:
    """The parts of a dotted name, after those of the imports that bind its first part."""
    imports = module_scope.history.get(decorator_name.partition(".")[0], [])
    origins = [part for binding in imports for part in binding.origin if part]
    return ".".join([*origins, decorator_name]).split(".")
