"""`signature`: judge the old parameters against upstream's, and hand the mappings to the run-time adapters."""

from __future__ import annotations

import ast
import functools
from collections.abc import Collection
from dataclasses import dataclass
from inspect import Parameter as Kinds
from typing import Annotated

from msgspec import Meta

from patchkit.errors import did_you_mean
from patchkit.manifests import fragments
from patchkit.patches import keys
from patchkit.patches.entry import Code, Name, PatchEntry, listed
from patchkit.patches.keys import BadKey
from patchkit.patches.patch import Patch
from patchkit.rewrites.changes import RANK_BEFORE, RANK_SIGNATURE, Broken, Obsolete, Rewrite, Splice, Transform
from patchkit.rewrites.shared import compilers
from patchkit.rewrites.shared.catalogued import unless_it_fails
from patchkit.rewrites.shared.context import Context, Site, statement_with
from patchkit.rewrites.shared.verb import UpstreamCode, Verb
from patchkit.rewrites.snippets import RUNTIME, block, quoted, route_calls
from patchkit.surface import parameters
from patchkit.surface.model import Definition, Presence
from patchkit.surface.module import Module
from patchkit.surface.parameters import Parameter, named
from patchkit.surface.scope import Function, decorator_names, is_overload
from patchkit.surface.targets import Target

Mappings = dict[str, ast.expr]


_OLD = "The old parameter list, in parentheses; ... is the current parameters"
_TO_NEW = "Current parameter: an expression of the old ones"
_TO_OLD = "Old parameter: an expression of the current ones"
_DROP = "Parameters whose arguments may be discarded"
_CALLERS = "Modules whose calls of this name are adapted too"


class Signature(PatchEntry, kw_only=True):
    """A callable's parameters changed. Old callers and old overrides keep working."""

    signature: Name
    old: Annotated[str, Meta(description=_OLD)]
    to_new: Annotated[dict[str, Code], Meta(description=_TO_NEW)] = {}
    to_old: Annotated[dict[str, Code], Meta(description=_TO_OLD)] = {}
    old_call_if: Code = ""
    drop: Annotated[str | list[str], Meta(description=_DROP)] = []
    callers: Annotated[str | list[str], Meta(description=_CALLERS)] = []

    verb = "signature"

    def check(self) -> Target:
        target = keys.target_in_module(self.verb, self.signature)
        old = keys.code("old", fragments.old_parameters, self.old)
        old_names = [node.arg for node in ast.walk(old.arguments) if isinstance(node, ast.arg)]
        _check_mappings("to_new", self.to_new, None)
        _check_mappings("to_old", self.to_old, old_names if old.current_at is None else None)
        if self.old_call_if:
            keys.code("old_call_if", fragments.expression, self.old_call_if)
        for name in listed(self.drop):
            if not name.isidentifier():
                remedy = "write a list, such as [first, second]"
                raise BadKey("drop", f"`{name}` is not a parameter's name", remedy)
        for caller in listed(self.callers):
            if keys.name("callers", caller).path:
                remedy = "leave out the colon and what follows it"
                raise BadKey("callers", f"`{caller}` is not a module", remedy)
        return target

    @property
    def other_packages(self) -> set[str]:
        return {caller.partition(".")[0] for caller in listed(self.callers)}

    @property
    def new_code(self) -> str:
        return "\n".join([self.old, self.old_call_if, *self.to_new.values(), *self.to_old.values()])


def _check_mappings(key: str, mappings: dict[str, str], old_names: list[str] | None) -> None:
    """`old_names`, if given, are the only parameters that may be mapped."""
    for name, code in mappings.items():
        if not name.isidentifier():
            cause = (
                f"`{name}` is not a parameter's name; inside {{...}} YAML splits code at its commas"
            )
            raise BadKey((key, name), cause, "put each mapping on a line of its own")
        if old_names is not None and name not in old_names:
            cause = f"`{name}` is not among the parameters of `old`{did_you_mean(name, old_names)}"
            remedy = "`to_old` makes old parameters, and `to_new` current ones"
            raise BadKey((key, name), cause, remedy)
        keys.code((key, name), fragments.expression, code)


@dataclass
class Fit:
    """The part of a patch that this release needs."""

    old: list[Parameter]
    current: list[Parameter] | None
    to_new: Mappings
    to_old: Mappings
    is_relative: bool  # `old` has `...`

    @property
    def old_names(self) -> set[str]:
        return {*named(self.old), *(named(self.current or []) if self.is_relative else ())}


def rewrite(patch: Patch[Signature], context: Context) -> Rewrite:
    holder, name, callee = locate(patch, context)
    module = context.require_source(holder.module, holder.target)
    fit = fit_of(patch, context, callee)
    judge(patch, context, fit, module)
    change = _render(patch, fit, context.moves.former_names(callee.target) if name != "__init__" else [])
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
        call = context.guarded(holder, f"{change}.method({'.'.join(holder.target.path)}, {quoted(name)}{shell})")
        code = block(patch, unless_it_fails(patch, call), gap="\n\n")
        result.changes.append(Splice(module.name, end, end, code, RANK_SIGNATURE))
        result.changes += context.open_constructor(holder) if name == "__init__" else []
    result.changes += [_route(patch, context, caller, name, module) for caller in listed(patch.entry.callers)]
    return result


def _site(context: Context, holder: Definition, name: str) -> Site:
    """The `def`s of a name in a module or a class. There are none if the class inherits or generates the method."""
    assert holder.module
    scope = holder.module.scope if holder.kind == "module" else context.surface.scope_of(holder)
    functions = [binding for binding in scope.history.get(name, ()) if isinstance(binding.node, Function)]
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
        splices.append(Splice(site.module.name, keyword, keyword, line, RANK_BEFORE + 1, shared=True))
    return splices


def locate(patch: Patch[Signature], context: Context) -> tuple[Definition, str, Definition]:
    """The module or class to change, the name in it, and the callable whose parameters are the current ones."""
    target = patch.target.parent if patch.target.path[1:] and patch.target.name == "__init__" else patch.target
    current = context.moves.current(target) or context.moves.inherited(target) or context.current(target)
    callee = context.surface.find(current).definition
    if callee and callee.kind == "class":
        return context.definition(patch, current), "__init__", callee
    if not callee or not isinstance(callee.node, Function):
        context.definition(patch, current)
        raise Broken(f"{current} is not defined by `def` or `class`.", "use `wrap` or `edit` for it")
    if {"property", "cached_property"} & {each.rpartition(".")[2] for each in decorator_names(callee.node)}:
        raise Broken(f"{current} is a property, which takes no arguments.", "use `moved` or `wrap` for it")
    if len(callee.target.path) == 1:
        return context.definition(patch, context.definition(patch, current).target.parent), callee.target.name, callee
    holder = context.definition(patch, current.parent if len(current.path) > 1 else callee.target.parent)
    return holder, callee.target.name, callee


def fit_of(patch: Patch[Signature], context: Context, callee: Definition) -> Fit:
    written = fragments.old_parameters(patch.entry.old)
    old = parameters.of_arguments(written.arguments)
    if callee.kind == "class" or parameters.has_receiver(callee):
        own = [each.name for each in parameters.of_arguments(callee.node.args)[:1]] if callee.kind != "class" else []  # type: ignore[union-attr]
        if old and written.current_at != 0 and old[0].name in ("self", "cls", *own):
            old = old[1:]
    to_new = {name: fragments.expression(code) for name, code in patch.entry.to_new.items()}
    to_old = {name: fragments.expression(code) for name, code in patch.entry.to_old.items()}
    fit = Fit(old, parameters.of_call(context.surface, callee), to_new, to_old, written.current_at is not None)
    if callee.kind == "class":
        _map_renamed_fields(fit, context, callee)
    return fit


def _map_renamed_fields(fit: Fit, context: Context, cls: Definition) -> None:
    """An old parameter that a `moved` patch renamed as a field needs no mapping of its own."""
    current = named(fit.current or [])
    mapped = {name for mapping in fit.to_new.values() for name in fragments.free_names(mapping)}
    lost = [name for name in named(fit.old) if name not in current and name not in mapped]
    unmade = [name for name in current if name not in named(fit.old) and name not in fit.to_new]
    for name in unmade if lost and not fit.is_relative else ():
        field = context.surface.attribute(cls, name).definition
        for former in context.moves.former_names(field.target) if field else ():
            if former.name in lost:
                fit.to_new[name] = fragments.expression(former.name)
                fit.to_old.setdefault(former.name, fragments.expression(name))


def judge(patch: Patch[Signature], context: Context, fit: Fit, module: Module) -> None:
    if fit.current is None:
        return  # a base class that cannot be read supplies the constructor
    current = named(fit.current)
    takes_any = any(each.kind == Kinds.VAR_KEYWORD for each in fit.current)
    unchanged = Obsolete(f"{patch.target} still has the old parameters.")
    older = Obsolete(f"{patch.target} has parameters older than those that the mappings are for.")
    required = [name for name, each in current.items() if each.is_required]
    if fit.is_relative:
        gone = named(fit.old).keys() - current.keys()
        for name, mapping in list(fit.to_new.items()):
            inputs = named(fit.old).keys() & fragments.free_names(mapping)
            if (inputs and not inputs & gone) or (name not in current and not takes_any):
                del fit.to_new[name]
                gone -= inputs
        fit.to_old = {name: mapping for name, mapping in fit.to_old.items() if name in gone or name in current}
        if not gone and not fit.to_new:
            raise unchanged if named(fit.old).keys() <= current.keys() else older
    else:
        if list(map(_outline, fit.old)) == list(map(_outline, fit.current)) and not patch.entry.old_call_if:
            raise unchanged
        unmade = [name for name in fit.to_new if name not in current and not takes_any]
        unread = [name for each in fit.to_old.values() for name in _unknown(context, module, each, current)]
        if (unmade or unread) and fit.old_names.issuperset(current if not unmade else required):
            raise unchanged if list(named(fit.old)) == list(current) else older
        for name in required:
            if name not in fit.old_names and name not in fit.to_new:
                cause = f"{patch.target} requires `{name}`, which no old parameter and no mapping gives."
                raise Broken(cause, f"add `{name}` under to_new")
        for name in unmade:
            raise Broken(f"{patch.target} has no parameter `{name}`.", "correct the name under to_new")

    uses = [(f"to_new.{name}", each, fit.old_names) for name, each in fit.to_new.items()]
    uses += [(f"to_old.{name}", each, set(current)) for name, each in fit.to_old.items()]
    uses += [("old", each.default, set()) for each in fit.old if each.default]
    if patch.entry.old_call_if:
        uses.append(("old_call_if", fragments.expression(patch.entry.old_call_if), fit.old_names))
    for key, expression, names in uses:
        for name in _unknown(context, module, expression, names):
            cause = f"`{key}` reads `{name}`, which is no parameter on that side and no name in {module.name}."
            raise Broken(cause, "correct the name; `to_new` reads old parameters, and `to_old` current ones")


def _outline(parameter: Parameter) -> tuple[object, ...]:
    return parameter.kind, parameter.kind in parameters.VARIADIC or parameter.name, parameter.is_required


def _unknown(context: Context, module: Module, expression: ast.expr, names: Collection[str]) -> list[str]:
    return [
        name
        for name in fragments.free_names(expression)
        if name not in names
        and not fragments.is_builtin(name)
        and context.surface.name_in(module, name).presence is Presence.ABSENT
    ]


def _syntax_of(parameter: Parameter) -> ast.AST:
    parts = [ast.Constant(f"{int(parameter.kind)} {parameter.name}"), parameter.annotation, parameter.default]
    return ast.Tuple([each or ast.Constant(...) for each in parts], ast.Load())


def _render(patch: Patch[Signature], fit: Fit, formerly: list[Target]) -> str:
    def function(expression: ast.expr, names: Collection[str] | None) -> str:
        free = fragments.free_names(expression)
        inputs = [name for name in free if (not fragments.is_builtin(name) if names is None else name in names)]
        return ast.unparse(ast.Lambda(fragments.old_parameters(f"({', '.join(inputs)})").arguments, expression))

    written = fragments.old_parameters(patch.entry.old)
    lines = [f"{quoted(patch.id)},", f"old={ast.unparse(ast.Lambda(written.arguments, ast.Constant(None)))},"]
    if fit.is_relative:
        lines.append(f"current_at={written.current_at},")
    current = None if fit.current is None else named(fit.current)
    for key, mappings, names in (("to_new", fit.to_new, fit.old_names), ("to_old", fit.to_old, current)):
        if mappings:
            lines += [f"{key}={{", *(f"    {quoted(k)}: {function(v, names)}," for k, v in mappings.items()), "},"]
    if patch.entry.old_call_if:
        lines.append(f"old_call_if={function(fragments.expression(patch.entry.old_call_if), fit.old_names)},")
    if patch.entry.drop:
        lines.append(f"drop=[{', '.join(map(quoted, listed(patch.entry.drop)))}],")
    if formerly:
        lines.append(f"formerly=[{', '.join(map(quoted, formerly))}],")
    if patch.is_catalogued:
        lines.append("outside_only=True,")
    return "\n".join([f"{RUNTIME}.Change(", *(f"    {line}" for line in lines), ")"])


def _route(patch: Patch[Signature], context: Context, caller: str, name: str, home: Module) -> Transform:
    if name == "__init__":
        raise Broken("`callers` is for functions and methods.", "remove it: every call of a class is adapted anyway")
    module = context.require_source(context.definition(patch, Target(caller)).module, Target(caller))
    callees = (node.func for node in ast.walk(module.syntax) if isinstance(node, ast.Call))
    if not any(name == getattr(each, "attr", getattr(each, "id", None)) for each in callees):
        raise Broken(f"{caller} does not call `{name}`.", "list under `callers` the module that makes the call now")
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
