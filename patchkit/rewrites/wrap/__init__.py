"""`wrap`: send the target's calls through hook(original, *args, **kwargs).

A function gets a `Hook`, which `gates` writes once every other change is made. A class or a value
goes through the hook once, as it is bound. An inherited method gets an override, by `overrides`.
"""

from __future__ import annotations

import ast

from msgspec import field

from patchkit.patches import keys
from patchkit.patches.entry import Code, Name, OptionalName, PatchEntry, Predicate
from patchkit.patches.keys import BadKey
from patchkit.patches.patch import Patch
from patchkit.rewrites.shared import (
    compilers,
    conditional,
    forwarders,
    gates,
    makers,
    rebinding,
)
from patchkit.rewrites.shared.bindings import BoundTarget
from patchkit.rewrites.shared.changes import Broken, InPlace, Order, Rewrite
from patchkit.rewrites.shared.context import Context
from patchkit.rewrites.shared.forwarders import UserFunction
from patchkit.rewrites.shared.overrides import InheritedTarget
from patchkit.rewrites.shared.snippets import quoted
from patchkit.rewrites.shared.verb import Verb
from patchkit.surface.module import Module
from patchkit.surface.targets import Target
from patchkit.syntax import fragments, parsing
from patchkit.syntax.nodes import Function


class Wrap(PatchEntry, kw_only=True):
    """Send the target's calls through hook(original, *args, **kwargs)."""

    wrap: Name
    with_: OptionalName = field(name="with", default="")
    code: Code = ""
    only_if: Predicate = ""

    verb = "wrap"
    alternative_keys = ("with", "code")
    overrides_inherited = True
    passes_original = True

    def check(self) -> Target:
        target = keys.target_in_module(self.verb, self.wrap)
        keys.require_provider_or_code(self.with_, self.code)
        keys.require_predicate(self.only_if)
        if self.code:
            body = keys.code("code", parsing.parse, fragments.tidy(self.code)).body
            if not body or not isinstance(body[-1], Function):
                remedy = "end it with def hook(original, *args, **kwargs)"
                raise BadKey("code", "`code` must end in the hook", remedy)
            keys.require_definition(body[-1].name, self.code)
        return target

    @property
    def provider(self) -> Target | None:
        return Target.parse(self.with_) if self.with_ else None

    @property
    def predicate(self) -> Target | None:
        return Target.parse(self.only_if) if self.only_if else None

    @property
    def new_code(self) -> str:
        return self.code


def rewrite(patch: Patch[Wrap], context: Context) -> Rewrite:
    if inherited := context.inherited(patch):
        method = InheritedTarget(patch, context, inherited)
        rewrite = method.rewrite(*_hook(patch, method.module, method.classes[0]))
        rewrite.warnings += gates.warnings(inherited, method.functions)
        return rewrite

    target = BoundTarget(patch, context)
    site, provider = target.site, patch.entry.provider
    compilers.refuse(site, patch.entry, context.surface)
    rewrite = Rewrite(rests_on=list(site.nodes))
    rewrite.changes += rebinding.on_stand_in(target)
    rewrite.changes += conditional.declaration(patch, site.module, site.nodes[0], site.target)
    hook, placed = _hook(patch, site.module, site.nodes[0])
    rewrite.changes += placed
    if target.functions:
        rewrite.changes.append(gates.request(target, hook))
        rewrite.warnings += gates.warnings(site.target, target.functions)
    else:
        _refuse_outside_assignments(target)
        reference = quoted(provider) if provider else hook.holder
        rewrite.changes += rebinding.through_runtime(target, reference, Order.WRAPPER)
    return rewrite


VERB = Verb(Wrap, rewrite)


def _hook(
    patch: Patch[Wrap], module: Module, first: ast.stmt
) -> tuple[UserFunction, list[InPlace]]:
    """The way to the user's hook, and the changes that put its code before `first`."""
    if provider := patch.entry.provider:
        return forwarders.provided(patch, provider), []
    code = fragments.tidy(patch.entry.code)
    hook = parsing.parse(code).body[-1]
    assert isinstance(hook, Function)
    make = makers.deferred if patch.entry.predicate else makers.immediate
    return make(patch, module, first, code, hook.name)


def _refuse_outside_assignments(target: BoundTarget) -> None:
    if assignments := target.outside_assignments:
        place = f"{target.module.path}:{assignments[0].lineno}"
        cause = f"{target.site.target} is assigned again outside its class ({place})."
        raise Broken(cause, "use `edit` on that statement")
