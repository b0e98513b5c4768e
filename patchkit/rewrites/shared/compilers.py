"""Decorators that compile a function from its source, which a forwarder must therefore not be handed to unawares.

lint has only a decorator's name to go by. A compiler that is missed here gets the forwarder, and fails on it.
"""

from __future__ import annotations

import ast

from patchkit.patches.entry import PatchEntry
from patchkit.rewrites.changes import Broken
from patchkit.rewrites.shared import source_readers
from patchkit.rewrites.shared.context import Site
from patchkit.surface.model import Surface
from patchkit.surface.scope import Function, Scope, decorator_names

_REMEDY = "use `edit`, or `replace` with `code`: both change the source"
_COMPILERS = {"jit", "njit"}
_LEAVE_IT_TO_PYTHON = {"ignore", "unused", "export", "script_if_tracing"}
_TRACING_PACKAGES = {"cutlass"}


def _words(decorator_name: str, module_scope: Scope) -> list[str]:
    """Its dotted name, with what the first part was imported as in front."""
    imports = module_scope.history.get(decorator_name.partition(".")[0], [])
    origins = [part for binding in imports for part in binding.origin if part]
    return ".".join([*origins, decorator_name]).split(".")


def tracer(node: Function, module_scope: Scope) -> ast.expr | None:
    """A decorator that rewrites the source and then runs it as Python. It must see upstream's function as written."""
    for decorator, name in zip(node.decorator_list, decorator_names(node), strict=True):
        words = _words(name, module_scope)
        if words[0] in _TRACING_PACKAGES and words[-1] in ("jit", "kernel"):
            return decorator
    return None


def for_forwarder(tracing_decorator: ast.expr) -> str:
    """The decorator that a forwarder needs to be compiled in the function's place. A kernel is only ever called."""
    name = ast.unparse(tracing_decorator).partition("(")[0]
    return f"{name}(preprocess=False)" if name.endswith("jit") else "None"


def refuse(site: Site, entry: PatchEntry, surface: Surface) -> None:
    """Compiled code cannot call back into Python. Only `wrap` can stand outside a tracer."""
    for node in site.nodes:
        if not isinstance(node, Function) or (entry.passes_original and tracer(node, site.module.scope)):
            continue
        for name in decorator_names(node):
            words = _words(name, site.module.scope)
            if not _COMPILERS.isdisjoint(words) and words[-1] not in _LEAVE_IT_TO_PYTHON:
                cause = f"{site.target} is compiled from its source by @{name}, so `{entry.verb}` cannot reach it."
                raise Broken(cause, _REMEDY)
    is_function = any(isinstance(node, Function) for node in site.nodes)
    if is_function and (reader := source_readers.reader_of(site, surface)):
        raise Broken(f"{reader.target} parses the source of {site.target}, so `{entry.verb}` cannot reach it.", _REMEDY)
