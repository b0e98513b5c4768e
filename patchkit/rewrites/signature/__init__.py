"""`signature`: let old callers and old overrides work with a callable whose parameters changed.

`fitting` decides what a release needs of the patch. This module then writes that as a
`_patchkit.Change(...)` after the callable, from which the runtime makes its adapters.
"""

from __future__ import annotations

import ast
from collections.abc import Collection

from patchkit.patches.entry import listed
from patchkit.patches.patch import Patch
from patchkit.rewrites.shared import compilers, guards, structs
from patchkit.rewrites.shared.changes import InPlace, Order, Rewrite
from patchkit.rewrites.shared.context import Context, Site, statement_with
from patchkit.rewrites.shared.snippets import RUNTIME, block, quoted
from patchkit.rewrites.shared.verb import UpstreamCode, Verb
from patchkit.rewrites.signature import routing
from patchkit.rewrites.signature.entry import Signature
from patchkit.rewrites.signature.fitting import Fit, fit_of, locate, narrowed
from patchkit.surface.model import Definition
from patchkit.surface.module import Module
from patchkit.surface.parameters import Parameter
from patchkit.surface.targets import Target
from patchkit.syntax import fragments
from patchkit.syntax.changes import AddDecorator, InsertAfter
from patchkit.syntax.nodes import Function, is_overload, short_decorator_names

__all__ = ["VERB", "Signature"]

# Decorators that neither keep the function for themselves nor hide it.
_TRANSPARENT = {"staticmethod", "classmethod", "abstractmethod"}


def rewrite(patch: Patch[Signature], context: Context) -> Rewrite:
    holder, name, callee = locate(patch, context)
    module = context.require_source(holder.module, holder.target)
    fit = narrowed(patch, context, fit_of(patch, context, callee), module)
    site = _site(context, module, holder, name)
    compilers.refuse(site, patch.entry, context.surface)

    is_constructor = name == "__init__"
    former_names = [] if is_constructor else context.moves.former_names(callee.target)
    change = _runtime_change(patch, fit, former_names)
    shells = [] if is_constructor else _shells(site)
    shell = f", shell={quoted(site.target)}" if shells else ""
    rewrite = Rewrite([*shells], rests_on=list(map(_as_syntax, fit.current or ())))
    if holder.kind == "module":
        call = f"{name} = {change}.function({name}{shell})"
        rewrite.changes += [_adapter_after(patch, module, node, call) for node in site.nodes]
    else:
        assert holder.node
        call = f"{change}.method({'.'.join(holder.target.path)}, {quoted(name)}{shell})"
        call = guards.if_defined(context.surface, holder, call)
        top_level = statement_with(module.syntax.body, holder.node)
        rewrite.changes.append(_adapter_after(patch, module, top_level, call))
        if is_constructor:
            rewrite.changes += structs.open_constructor(context.surface, holder)
    for caller in listed(patch.entry.callers):
        rewrite.changes.append(routing.of_caller(patch, context, Target(caller), name, module))
    return rewrite


def _upstream_code(patch: Patch[Signature], context: Context) -> UpstreamCode:
    """The function that has the parameters. For a class, that is its constructor."""
    definition = context.definition(patch, patch.target)
    if definition.kind == "class":
        constructor = context.surface.member(definition, "__init__").definition
        if constructor and constructor.module:
            definition = constructor
    return UpstreamCode(definition.module, [definition.node] if definition.node else [])


VERB = Verb(Signature, rewrite, _upstream_code)


def _site(context: Context, module: Module, holder: Definition, name: str) -> Site:
    """The `def`s of a name. A class that inherits or generates the method has none."""
    bindings = [
        binding
        for binding in context.scope_of(holder).history.get(name, ())
        if isinstance(binding.node, Function) and not is_overload(binding.node)
    ]
    return Site(module, holder.target.child(name), [], bindings)


def _shells(site: Site) -> list[InPlace]:
    """Give upstream's decorators a shell around the function, into which the adapter goes later.

    They may register the function, mark it or make a descriptor of it.
    """
    functions = [node for node in site.nodes if isinstance(node, Function)]
    if all(short_decorator_names(function) <= _TRANSPARENT for function in functions):
        return []
    decorator = f"{RUNTIME}.adaptable({quoted(site.target)})"
    return [
        InPlace(site.module.name, AddDecorator(function, decorator, shared=True))
        for function in functions
    ]


def _adapter_after(patch: Patch, module: Module, statement: ast.stmt, call: str) -> InPlace:
    gap = "\n\n" if statement in module.syntax.body else "\n"
    code = block(patch, guards.harmless_if_catalogued(patch, call), gap=gap)
    return InPlace(module.name, InsertAfter(statement, code), Order.ADAPTER)


def _as_syntax(parameter: Parameter) -> ast.AST:
    """A parameter as the lock file fingerprints it. This form must never change."""
    kind_and_name = ast.Constant(f"{int(parameter.kind)} {parameter.name}")
    absent = ast.Constant(...)
    parts = [kind_and_name, parameter.annotation or absent, parameter.default or absent]
    return ast.Tuple(parts, ast.Load())


def _runtime_change(patch: Patch[Signature], fit: Fit, former_names: list[Target]) -> str:
    """The expression `_patchkit.Change(...)`, with the patch's keys as its arguments."""
    entry = patch.entry
    written = fragments.old_parameters(entry.old)
    old = ast.unparse(ast.Lambda(written.arguments, ast.Constant(None)))
    lines = [f"{quoted(patch.id)},", f"old={old},"]
    if fit.is_relative:
        lines.append(f"current_at={written.current_at},")
    current_names = None if fit.current is None else fit.current_names
    lines += _mapping_lines("to_new", fit.to_new, fit.old_names)
    lines += _mapping_lines("to_old", fit.to_old, current_names)
    if entry.old_call_if:
        test = _as_lambda(fragments.expression(entry.old_call_if), fit.old_names)
        lines.append(f"old_call_if={test},")
    if entry.drop:
        lines.append(f"drop=[{', '.join(map(quoted, listed(entry.drop)))}],")
    if former_names:
        lines.append(f"formerly=[{', '.join(map(quoted, former_names))}],")
    if patch.is_catalogued:
        lines.append("outside_only=True,")
    return "\n".join([f"{RUNTIME}.Change(", *(f"    {line}" for line in lines), ")"])


def _mapping_lines(
    key: str, mappings: dict[str, ast.expr], parameters: Collection[str] | None
) -> list[str]:
    items = [
        f"    {quoted(name)}: {_as_lambda(expression, parameters)},"
        for name, expression in mappings.items()
    ]
    return [f"{key}={{", *items, "},"] if items else []


def _as_lambda(expression: ast.expr, parameters: Collection[str] | None) -> str:
    """A function of the parameters that an expression reads.

    If the parameters are not known, every name but a builtin is taken for one.
    """
    names = fragments.free_names(expression)
    if parameters is None:
        inputs = [name for name in names if not fragments.is_builtin(name)]
    else:
        inputs = [name for name in names if name in parameters]
    arguments = fragments.old_parameters(f"({', '.join(inputs)})").arguments
    return ast.unparse(ast.Lambda(arguments, expression))
