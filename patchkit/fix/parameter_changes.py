"""A `signature` patch, as it applies to the release."""

from __future__ import annotations

import ast
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from patchkit.fix.destinations import Destinations
from patchkit.patches.entry import listed
from patchkit.patches.patch import Patch
from patchkit.rewrites.signature import Signature
from patchkit.rewrites.signature.fitting import Fit, fit_of, locate, narrowed, parsed
from patchkit.surface.parameters import (
    Parameter,
    named,
    of_arguments,
    positional_names,
    required_names,
)
from patchkit.surface.targets import Target
from patchkit.syntax import fragments


@dataclass(frozen=True)
class ParameterChange:
    """The callable that changed, with its old and its current parameters, both without `self`."""

    target: Target  # as the manifest names it
    entry: Signature
    holder: Target  # the class, or for a function the function itself
    name: str  # the method's; `__init__` for a constructor, and empty for a function
    module: str  # where the mappings find their other names
    fit: Fit

    @property
    def is_function(self) -> bool:
        return not self.name

    @property
    def is_constructor(self) -> bool:
        return self.name == "__init__"

    @property
    def is_method(self) -> bool:
        return not (self.is_function or self.is_constructor)

    @property
    def called_as(self) -> str:
        """The name that a call of it spells."""
        return self.name if self.is_method else self.holder.name

    @property
    def current(self) -> list[Parameter] | None:
        """The current parameters, or None if no release shows them."""
        return self.fit.current

    @cached_property
    def old(self) -> list[Parameter]:
        """The old parameters, with `...` filled in."""
        if not self.fit.is_relative:
            return self.fit.old
        kept = [
            parameter
            for parameter in self.current or ()
            if not (parameter.is_required and parameter.name in self.fit.to_new)
        ]
        written = [parameter for parameter in self.fit.old if parameter.name not in named(kept)]
        return sorted(kept + written, key=lambda parameter: parameter.kind)

    @cached_property
    def old_defaults(self) -> dict[str, ast.expr]:
        return {parameter.name: parameter.default for parameter in self.old if parameter.default}

    def code_to_new(self, parameter: str) -> str:
        """Return a mapping as the manifest writes it. That of a renamed field is not written."""
        return self.entry.to_new.get(parameter) or ast.unparse(self.fit.to_new[parameter])

    def code_to_old(self, parameter: str) -> str:
        return self.entry.to_old.get(parameter) or ast.unparse(self.fit.to_old[parameter])

    @property
    def dropped(self) -> list[str]:
        """The parameters whose arguments may be discarded."""
        return listed(self.entry.drop)

    @cached_property
    def gone(self) -> set[str]:
        """The parameters that only the old signature has. Without a release, the mappings tell."""
        fit = self.fit
        if self.current is not None:
            return named(fit.old).keys() - named(self.current).keys()
        read = {name for mapping in fit.to_new.values() for name in fragments.free_names(mapping)}
        return (named(fit.old).keys() & {*read, *self.dropped, *fit.to_old}) - fit.to_new.keys()

    def has_gone(self, names: Iterable[str | None]) -> bool:
        """Whether one of these parameters is gone."""
        return not self.gone.isdisjoint(names)

    @property
    def only_keywords_differ(self) -> bool:
        """Whether every call that names no old keyword is current as it is."""
        if self.entry.old_call_if:
            return False
        if self.current is None:
            return self.fit.is_relative
        before, now = positional_names(self.old), positional_names(self.current)
        if self.fit.is_relative:
            before = before[: len(now)]
        return (
            required_names(self.current) <= required_names(self.old)
            and before == now[: len(before)]
        )

    def is_about(self, target: Target, destinations: Destinations) -> bool:
        """Whether a target is the function that changed, or the method in some subclass."""
        if self.is_function:
            return self.holder in destinations.identities(target)
        is_namesake = target.name == self.name and len(target.path) > 1
        return is_namesake and destinations.descends([target.parent], self.holder)


def change_of(patch: Patch[Signature], destinations: Destinations) -> ParameterChange:
    """Read a `signature` patch. Raises Obsolete or Broken, as the engine does."""
    if not destinations.knows(patch.target):
        return _as_written(patch, destinations.new_place(patch.target))
    context = destinations.context
    holder, name, callee = locate(patch, context)
    module = context.require_source(holder.module, holder.target)
    fit = narrowed(patch, context, fit_of(patch, context, callee), module)
    if holder.kind == "module":
        return ParameterChange(patch.target, patch.entry, callee.target, "", module.name, fit)
    return ParameterChange(patch.target, patch.entry, holder.target, name, module.name, fit)


def _as_written(patch: Patch[Signature], target: Target) -> ParameterChange:
    """Without a release, only the spelling of the target and of `old` shows what was changed."""
    entry = patch.entry
    written = fragments.old_parameters(entry.old)
    old = of_arguments(written.arguments)
    has_receiver = bool(old) and old[0].name in ("self", "cls")
    fit = Fit(
        old=old[1:] if has_receiver else old,
        current=None,
        to_new=parsed(entry.to_new),
        to_old=parsed(entry.to_old),
        is_relative=written.current_at is not None,
    )
    if len(target.path) > 1:
        holder, name = target.parent, target.name
    elif has_receiver or target.name[0].isupper():
        holder, name = target, "__init__"
    else:
        holder, name = target, ""
    return ParameterChange(patch.target, entry, holder, name, target.module, fit)
