"""`signature`: judge the old parameters against upstream's, and hand the mappings to the run-time adapters."""

from __future__ import annotations

import ast
import functools
from collections.abc import Collection

from patchkit.patches.entry import listed
from patchkit.patches.patch import Patch
from patchkit.rewrites.shared import compilers
from patchkit.rewrites.shared.catalogued import unless_it_fails
from patchkit.rewrites.shared.changes import (
    RANK_BEFORE,
    RANK_SIGNATURE,
    Broken,
    Rewrite,
    Splice,
    Transform,
)
from patchkit.rewrites.shared.context import Context, Site, statement_with
from patchkit.rewrites.shared.snippets import RUNTIME, block, quoted
from patchkit.rewrites.shared.verb import UpstreamCode, Verb
from patchkit.rewrites.signature.entry import Signature as Signature
from patchkit.rewrites.signature.fitting import Fit as Fit
from patchkit.rewrites.signature.fitting import fit_of as fit_of
from patchkit.rewrites.signature.fitting import locate as locate
from patchkit.rewrites.signature.fitting import narrowed
from patchkit.rewrites.signature.routing import route_calls
from patchkit.surface.model import Definition
from patchkit.surface.module import Module
from patchkit.surface.parameters import Parameter, named
from patchkit.surface.targets import Target
from patchkit.syntax import fragments
from patchkit.syntax.nodes import Function, decorator_names, is_overload


def rewrite(patch: Patch[Signature], context: Context) -> Rewrite:
    holder, name, callee = locate(patch, context)
    module = context.require_source(holder.module, holder.target)
    fit = narrowed(patch, context, fit_of(patch, context, callee), module)
    change = _render(
        patch, fit, context.moves.former_names(callee.target) if name != "__init__" else []
    )
    text = context.text(module)
    result = Rewrite(rests_on=[_syntax_of(each) for each in fit.current or ()])
    site = _site(context, holder, name)
    compilers.refuse(site, patch.entry, context.surface)
    shells = _shells(context, site) if name != "__init__" else []
    shell = f", shell={quoted(site.target)}" if shells else ""
    result.changes += shells
    if holder.kind == "module":
        for node in site.nodes:
            indent, end = text.indent_at(text.start(node)), text.after(node)
            call = unless_it_fails(patch, f"{name} = {change}.function({name}{shell})")
            code = block(patch, call, indent, gap="\n" if indent else "\n\n")
            result.changes.append(Splice(module.name, end, end, code, RANK_SIGNATURE - len(indent)))
    else:
        assert holder.node
        end = text.after(statement_with(module.syntax.body, holder.node))
        call = context.guarded(
            holder, f"{change}.method({'.'.join(holder.target.path)}, {quoted(name)}{shell})"
        )
        code = block(patch, unless_it_fails(patch, call), gap="\n\n")
        result.changes.append(Splice(module.name, end, end, code, RANK_SIGNATURE))
        result.changes += context.open_constructor(holder) if name == "__init__" else []
    result.changes += [
        _route(patch, context, caller, name, module) for caller in listed(patch.entry.callers)
    ]
    return result


def _site(context: Context, holder: Definition, name: str) -> Site:
    """The `def`s of a name in a module or a class. There are none if the class inherits or generates the method."""
    assert holder.module
    scope = holder.module.scope if holder.kind == "module" else context.surface.scope_of(holder)
    functions = [
        binding for binding in scope.history.get(name, ()) if isinstance(binding.node, Function)
    ]
    bindings = [binding for binding in functions if not is_overload(binding.node)]
    return Site(holder.module, holder.target.child(name), [], bindings)


def _shells(context: Context, site: Site) -> list[Splice]:
    """A decorator beneath upstream's, which may register the function, mark it or make a descriptor of it."""
    nodes = [node for node in site.nodes if isinstance(node, Function)]
    decorators = {name.rpartition(".")[2] for node in nodes for name in decorator_names(node)}
    if decorators <= {"staticmethod", "classmethod", "abstractmethod"}:
        return []
    text = context.text(site.module)
    splices = []
    for node in nodes:
        keyword = text.offset(node.lineno, node.col_offset)
        line = f"@{RUNTIME}.adaptable({quoted(site.target)})\n{text.indent_at(keyword)}"
        splices.append(
            Splice(site.module.name, keyword, keyword, line, RANK_BEFORE + 1, shared=True)
        )
    return splices


def _syntax_of(parameter: Parameter) -> ast.AST:
    parts = [
        ast.Constant(f"{int(parameter.kind)} {parameter.name}"),
        parameter.annotation,
        parameter.default,
    ]
    return ast.Tuple([each or ast.Constant(...) for each in parts], ast.Load())


def _render(patch: Patch[Signature], fit: Fit, formerly: list[Target]) -> str:
    def function(expression: ast.expr, names: Collection[str] | None) -> str:
        free = fragments.free_names(expression)
        inputs = [
            name
            for name in free
            if (not fragments.is_builtin(name) if names is None else name in names)
        ]
        return ast.unparse(
            ast.Lambda(fragments.old_parameters(f"({', '.join(inputs)})").arguments, expression)
        )

    written = fragments.old_parameters(patch.entry.old)
    lines = [
        f"{quoted(patch.id)},",
        f"old={ast.unparse(ast.Lambda(written.arguments, ast.Constant(None)))},",
    ]
    if fit.is_relative:
        lines.append(f"current_at={written.current_at},")
    current = None if fit.current is None else named(fit.current)
    for key, mappings, names in (
        ("to_new", fit.to_new, fit.old_names),
        ("to_old", fit.to_old, current),
    ):
        if mappings:
            lines += [
                f"{key}={{",
                *(f"    {quoted(k)}: {function(v, names)}," for k, v in mappings.items()),
                "},",
            ]
    if patch.entry.old_call_if:
        lines.append(
            f"old_call_if={function(fragments.expression(patch.entry.old_call_if), fit.old_names)},"
        )
    if patch.entry.drop:
        lines.append(f"drop=[{', '.join(map(quoted, listed(patch.entry.drop)))}],")
    if formerly:
        lines.append(f"formerly=[{', '.join(map(quoted, formerly))}],")
    if patch.is_catalogued:
        lines.append("outside_only=True,")
    return "\n".join([f"{RUNTIME}.Change(", *(f"    {line}" for line in lines), ")"])


def _route(
    patch: Patch[Signature], context: Context, caller: str, name: str, home: Module
) -> Transform:
    if name == "__init__":
        raise Broken(
            "`callers` is for functions and methods.",
            "remove it: every call of a class is adapted anyway",
        )
    module = context.require_source(
        context.definition(patch, Target(caller)).module, Target(caller)
    )
    callees = (node.func for node in ast.walk(module.syntax) if isinstance(node, ast.Call))
    if not any(name == getattr(each, "attr", getattr(each, "id", None)) for each in callees):
        raise Broken(
            f"{caller} does not call `{name}`.",
            "list under `callers` the module that makes the call now",
        )
    arguments = f"{quoted(home.name)}, {quoted(patch.id)}"
    return Transform(module.name, functools.partial(route_calls, name=name, arguments=arguments))


def _upstream_code(patch: Patch[Signature], context: Context) -> UpstreamCode:
    """The function that has the parameters. For a class, that is its constructor."""
    definition = context.definition(patch, patch.target)
    if definition.kind == "class":
        constructor = context.surface.member(definition, "__init__").definition
        if constructor and constructor.module:
            definition = constructor
    return UpstreamCode(definition.module, [definition.node] if definition.node else [])


VERB = Verb(Signature, rewrite, _upstream_code)


def judge(
    patch: Patch[Signature], context: Context, fit: Fit, module: Module
) -> None:  # TRANSITIONAL
    vars(fit).update(vars(narrowed(patch, context, fit, module)))
