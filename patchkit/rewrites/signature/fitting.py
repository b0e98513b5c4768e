"""Comparing a `signature` patch's old parameters with those that a release has."""

from __future__ import annotations

import ast
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from inspect import Parameter as Kinds
from typing import NamedTuple

from patchkit.patches.patch import Patch
from patchkit.rewrites.shared.changes import Broken, Obsolete
from patchkit.rewrites.shared.context import Context
from patchkit.rewrites.signature.entry import Signature
from patchkit.surface import parameters
from patchkit.surface.model import Definition, Presence
from patchkit.surface.module import Module
from patchkit.surface.parameters import Parameter, named
from patchkit.syntax import fragments
from patchkit.syntax.nodes import Function, decorator_names

Mappings = dict[str, ast.expr]  # a parameter, and the expression that gives its value


class Adapted(NamedTuple):
    """The callable that a patch adapts, and the place where its adapter goes."""

    holder: Definition  # the module or the class
    name: str  # the function's name there; `__init__` if the patch is for the class's calls
    callee: Definition  # the function or the class whose parameters are the current ones


@dataclass(frozen=True)
class Fit:
    """The old parameters, the current ones, and the mappings between them. None has `self`."""

    old: list[Parameter]
    current: list[Parameter] | None  # None if a base class that cannot be read supplies them
    to_new: Mappings
    to_old: Mappings
    is_relative: bool  # `old` has `...`, and so lists only what the current parameters lack
    unseen: frozenset[str] = frozenset()  # if `current` is None: those that the patch reads

    @property
    def current_names(self) -> dict[str, Parameter]:
        return named(self.current or [])

    @property
    def old_names(self) -> set[str]:
        """The names that an old call may give, which include the current ones behind `...`."""
        names = set(named(self.old))
        return names.union(self.current_names, self.unseen) if self.is_relative else names

    def accepts(self, name: str) -> bool:
        """Whether the current callable takes an argument of this name."""
        kinds = {parameter.kind for parameter in self.current or ()}
        return name in self.current_names or Kinds.VAR_KEYWORD in kinds


def locate(patch: Patch[Signature], context: Context) -> Adapted:
    """Follow the target through moves, re-exports and inheritance. Raises Broken."""
    target = patch.target
    if len(target.path) > 1 and target.name == "__init__":
        target = target.parent
    moves = context.moves
    current = moves.current(target) or moves.inherited(target) or context.current(target)
    callee = context.surface.find(current).definition
    if callee and callee.kind == "class":
        return Adapted(context.definition(patch, current), "__init__", callee)
    if not callee or not isinstance(callee.node, Function):
        context.definition(patch, current)  # which may raise with a more exact cause
        cause = f"{current} is not defined by `def` or `class`."
        raise Broken(cause, "use `wrap` or `edit` for it")
    decorators = {name.rpartition(".")[2] for name in decorator_names(callee.node)}
    if decorators & {"property", "cached_property"}:
        cause = f"{current} is a property, which takes no arguments."
        raise Broken(cause, "use `moved` or `wrap` for it")

    if len(callee.target.path) == 1:
        holder = context.definition(patch, current).target.parent
    elif len(current.path) > 1:
        holder = current.parent  # which may only inherit the method
    else:
        holder = callee.target.parent
    return Adapted(context.definition(patch, holder), callee.target.name, callee)


def fit_of(patch: Patch[Signature], context: Context, callee: Definition) -> Fit:
    """The patch as it is written, beside the callee's parameters."""
    written = fragments.old_parameters(patch.entry.old)
    old = parameters.of_arguments(written.arguments)
    if old and written.current_at != 0 and old[0].name in _receiver_names(callee):
        old = old[1:]
    fit = Fit(
        old=old,
        current=parameters.of_call(context.surface, callee),
        to_new=parsed(patch.entry.to_new),
        to_old=parsed(patch.entry.to_old),
        is_relative=written.current_at is not None,
    )
    if callee.kind == "class" and not fit.is_relative:
        return _with_renamed_fields(fit, context, callee)
    return fit


def parsed(mappings: dict[str, str]) -> Mappings:
    return {name: fragments.expression(code) for name, code in mappings.items()}


def _receiver_names(callee: Definition) -> set[str]:
    """What `old` may call the instance or the class, which it is free to list or to leave out."""
    if callee.kind == "class":
        return {"self", "cls"}
    if isinstance(callee.node, Function) and parameters.has_receiver(callee):
        first = parameters.of_arguments(callee.node.args)[:1]
        return {"self", "cls", *(parameter.name for parameter in first)}
    return set()


def _with_renamed_fields(fit: Fit, context: Context, cls: Definition) -> Fit:
    """An old parameter that a `moved` patch renamed as a field needs no mapping of its own."""
    old, current = named(fit.old), fit.current_names
    mapped = {name for mapping in fit.to_new.values() for name in fragments.free_names(mapping)}
    lost = old.keys() - current.keys() - mapped
    if not lost:
        return fit
    to_new, to_old = dict(fit.to_new), dict(fit.to_old)
    for name in current:
        if name in old or name in fit.to_new:
            continue
        field = context.surface.attribute(cls, name).definition
        for former in context.moves.former_names(field.target) if field else ():
            if former.name in lost:
                to_new[name] = fragments.expression(former.name)
                to_old.setdefault(former.name, fragments.expression(name))
    return replace(fit, to_new=to_new, to_old=to_old)


def narrowed(patch: Patch[Signature], context: Context, fit: Fit, module: Module) -> Fit:
    """The part of a patch that this release needs. Raises Obsolete if none, or Broken."""
    if fit.current is None:
        return _with_unseen_parameters(patch, context, fit, module)
    if fit.is_relative:
        fit = _without_unneeded_mappings(patch, fit)
    else:
        _require_a_change(patch, context, fit, module)
        _require_a_complete_call(patch, fit)
    for key, expression, names in _expressions(patch.entry, fit):
        if unknown := _unknown_names(context, module, expression, names):
            cause = (
                f"`{key}` reads `{unknown[0]}`, "
                f"which is no parameter on that side and no name in {module.name}."
            )
            remedy = "correct the name; `to_new` reads old parameters, and `to_old` current ones"
            raise Broken(cause, remedy)
    return fit


def _with_unseen_parameters(
    patch: Patch[Signature], context: Context, fit: Fit, module: Module
) -> Fit:
    """Where no source shows what `...` stands for, it has each name that nothing else explains."""
    formulas = list(fit.to_new.values())
    if patch.entry.old_call_if:
        formulas.append(fragments.expression(patch.entry.old_call_if))
    names = (name for code in formulas for name in _unknown_names(context, module, code, ()))
    return replace(fit, unseen=frozenset(names))


def _not_needed(patch: Patch, has_old_parameters: bool) -> Obsolete:
    if has_old_parameters:
        return Obsolete(f"{patch.target} still has the old parameters.")
    return Obsolete(f"{patch.target} has parameters older than those that the mappings are for.")


def _without_unneeded_mappings(patch: Patch, fit: Fit) -> Fit:
    """With `...`, each listed parameter may have gone in a release of its own."""
    listed, current = named(fit.old).keys(), fit.current_names.keys()
    gone = listed - current
    to_new = {}
    for name, mapping in fit.to_new.items():
        inputs = listed & fragments.free_names(mapping)
        inputs_remain = bool(inputs) and inputs.isdisjoint(gone)
        if fit.accepts(name) and not inputs_remain:
            to_new[name] = mapping
        else:
            gone -= inputs
    if not gone and not to_new:
        raise _not_needed(patch, listed <= current)
    to_old = {name: code for name, code in fit.to_old.items() if name in gone or name in current}
    return replace(fit, to_new=to_new, to_old=to_old)


def _require_a_change(patch: Patch[Signature], context: Context, fit: Fit, module: Module) -> None:
    """Raises Obsolete for a release from before the change that the patch describes."""
    if _outline(fit.old) == _outline(fit.current or []) and not patch.entry.old_call_if:
        raise _not_needed(patch, has_old_parameters=True)

    # The release is older if the mappings name what it lacks, and old calls work on it as they are.
    current = fit.current_names
    if not all(map(fit.accepts, fit.to_new)):
        is_older = fit.old_names.issuperset(_required_names(fit))
    elif any(_unknown_names(context, module, code, current) for code in fit.to_old.values()):
        is_older = fit.old_names.issuperset(current)
    else:
        is_older = False
    if is_older:
        raise _not_needed(patch, list(named(fit.old)) == list(current))


def _require_a_complete_call(patch: Patch, fit: Fit) -> None:
    """Raises Broken unless an old call, once mapped, is one that the current callable takes."""
    for name in _required_names(fit):
        if name not in fit.old_names and name not in fit.to_new:
            cause = (
                f"{patch.target} requires `{name}`, which no old parameter and no mapping gives."
            )
            raise Broken(cause, f"add `{name}` under to_new")
    for name in fit.to_new:
        if not fit.accepts(name):
            cause = f"{patch.target} has no parameter `{name}`."
            raise Broken(cause, "correct the name under to_new")


def _required_names(fit: Fit) -> list[str]:
    return [name for name, parameter in fit.current_names.items() if parameter.is_required]


def _outline(signature: list[Parameter]) -> list[tuple[object, ...]]:
    """What a caller can tell of parameters. It cannot tell what `*args` is called."""
    outline: list[tuple[object, ...]] = []
    for parameter in signature:
        name = "" if parameter.kind in parameters.VARIADIC else parameter.name
        outline.append((parameter.kind, name, parameter.is_required))
    return outline


def _expressions(entry: Signature, fit: Fit) -> Iterator[tuple[str, ast.expr, Collection[str]]]:
    """Each expression of a patch, between its key and the parameters that it may read."""
    for name, mapping in fit.to_new.items():
        yield f"to_new.{name}", mapping, fit.old_names
    for name, mapping in fit.to_old.items():
        yield f"to_old.{name}", mapping, fit.current_names
    for parameter in fit.old:
        if parameter.default:
            yield "old", parameter.default, ()
    if entry.old_call_if:
        yield "old_call_if", fragments.expression(entry.old_call_if), fit.old_names


def _unknown_names(
    context: Context, module: Module, expression: ast.expr, parameter_names: Collection[str]
) -> list[str]:
    """What an expression reads that is no parameter, no builtin and no name of the module."""
    return [
        name
        for name in fragments.free_names(expression)
        if name not in parameter_names
        and not fragments.is_builtin(name)
        and context.surface.name_in(module, name).presence is Presence.ABSENT
    ]
