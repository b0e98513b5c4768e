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
from patchkit.rewrites.shared.functions import binder_kind, functions_among, named_decorators
from patchkit.surface.model import Definition, Surface
from patchkit.surface.scope import BodyScope
from patchkit.syntax.nodes import Function, decorator_names

_REMEDY = "use `edit`, or `replace` with `code`: both change the source"
_COMPILERS = {"jit", "njit"}
_LEAVE_IT_TO_PYTHON = {"ignore", "unused", "export", "script_if_tracing"}  # as in `jit.ignore`
_TRACING_PACKAGES = {"cutlass"}
_KERNEL_PACKAGE = "triton"  # its kernels are objects, looked up by name when they are used


def refuse(site: Site, entry: PatchEntry, surface: Surface) -> None:
    """Raises Broken if the target is compiled, since compiled code cannot call back into Python."""
    scope = site.module.scope
    functions = [node for node in site.nodes if isinstance(node, Function)]
    consequence = f"so `{entry.verb}` cannot reach it."
    remedy = _REMEDY + (", so put the condition in `when`" if entry.predicate else "")
    for function in functions:
        if entry.passes_original and tracer(function, scope):
            continue  # a hook can stand outside a tracer
        for name in decorator_names(function):
            parts = _full_name(name, scope)
            if not _COMPILERS.isdisjoint(parts) and parts[-1] not in _LEAVE_IT_TO_PYTHON:
                cause = f"{site.target} is compiled from its source by @{name}, {consequence}"
                raise Broken(cause, remedy)
    if functions and (reader := source_readers.reader_of(site, surface)):
        raise Broken(f"{reader.target} parses the source of {site.target}, {consequence}", remedy)


def is_kernel(site: Site) -> bool:
    """Whether the target is a Triton kernel, whose name can be bound to another as a value's is."""
    return any(kernel_decorator(node, site.module.scope) for node in site.nodes)


def defines_kernel(definition: Definition | None) -> bool:
    if definition is None or definition.module is None:
        return False
    return bool(kernel_decorator(definition.node, definition.module.scope))


def kernel_decorator(node: ast.stmt | None, module_scope: BodyScope) -> str:
    """The name of the decorator that makes a statement's function a Triton kernel, or ""."""
    for name in decorator_names(node) if isinstance(node, Function) else ():
        parts = _full_name(name, module_scope)
        if _KERNEL_PACKAGE in parts and parts[-1] == "jit":
            return name
    return ""


def refuse_if_kernel_is_kept(site: Site) -> None:
    """Raises Broken if a decorator other than Triton's may keep a kernel whose name is rebound."""
    for function in functions_among(site.nodes):
        for name, decorator in named_decorators(function):
            if _KERNEL_PACKAGE not in _full_name(name, site.module.scope) and not binder_kind(name):
                cause = (
                    f"@{name or ast.unparse(decorator)} may keep upstream's kernel {site.target}."
                )
                raise Broken(cause, f"{_REMEDY}, and take no `only_if` here")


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
