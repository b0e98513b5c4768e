"""`wrap`: send the target's calls through hook(original, *args, **kwargs).

A function gets a `Hook`, which `gates` writes once every other change is made. A class or a value
goes through the hook once, as it is bound.
"""

from __future__ import annotations

import ast

from msgspec import field

from patchkit.patches import keys
from patchkit.patches.entry import Code, Name, OptionalName, PatchEntry
from patchkit.patches.keys import BadKey
from patchkit.patches.patch import Patch
from patchkit.rewrites.shared import (
    call_shapes,
    compilers,
    forwarders,
    guards,
    inline_code,
    rebinding,
)
from patchkit.rewrites.shared.bindings import BoundTarget
from patchkit.rewrites.shared.changes import Broken, LaterPass, Order, Rewrite, Stage
from patchkit.rewrites.shared.context import Context
from patchkit.rewrites.shared.forwarders import UserFunction
from patchkit.rewrites.shared.snippets import identifier, quoted
from patchkit.rewrites.shared.verb import Verb
from patchkit.rewrites.wrap import gates
from patchkit.surface.targets import Target
from patchkit.syntax import fragments, parsing
from patchkit.syntax.nodes import Function, dotted, walk_own

_FRAME_GETTERS = {"sys._getframe", "inspect.currentframe", "inspect.stack"}


class Wrap(PatchEntry, kw_only=True):
    """Send the target's calls through hook(original, *args, **kwargs)."""

    wrap: Name
    with_: OptionalName = field(name="with", default="")
    code: Code = ""

    verb = "wrap"
    passes_original = True

    def check(self) -> Target:
        target = keys.target_in_module(self.verb, self.wrap)
        keys.require_provider_or_code(self.with_, self.code)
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
    def new_code(self) -> str:
        return self.code


def rewrite(patch: Patch[Wrap], context: Context) -> Rewrite:
    target = BoundTarget(patch, context)
    site, provider = target.site, patch.entry.provider
    compilers.refuse(site, patch.entry, context.surface)
    rewrite = Rewrite(rests_on=list(site.nodes))
    rewrite.changes += rebinding.on_stand_in(target)
    if provider:
        hook = forwarders.provided(patch, provider)
    else:
        maker = identifier(patch, "make")
        code = _maker(maker, patch.entry.code)
        rewrite.changes += inline_code.put_before(patch, site.module, site.nodes[0], code)
        hook = UserFunction(holder=f"{maker}()", callee="_with")

    if target.functions:
        rewrite.changes.append(_hook_on_function(target, hook))
        if any(map(_reads_its_caller, target.functions)):
            warning = f"{site.target} looks at its caller's frame, and will find the hook's there."
            rewrite.warnings.append(warning)
    else:
        _refuse_outside_assignments(target)
        reference = quoted(provider) if provider else hook.holder
        rewrite.changes += rebinding.through_runtime(target, reference, Order.WRAPPER)
    return rewrite


VERB = Verb(Wrap, rewrite)


def _maker(name: str, code: str) -> str:
    """A function that runs inline code and returns its hook.

    In that scope, the code's names meet neither upstream's nor those of another hook.
    """
    code = fragments.tidy(code)
    hook = parsing.parse(code).body[-1]
    assert isinstance(hook, Function)
    return guards.under(f"def {name}()", f"{code}\n\nreturn {hook.name}")


def _hook_on_function(target: BoundTarget, function: UserFunction) -> LaterPass[gates.Hook]:
    entry = target.patch.entry
    hook = gates.Hook(
        patch=target.patch,
        package=target.module.package,
        path=target.site.target.path,
        function=function,
        mirrored=call_shapes.mirrored_parameters(entry, target.functions[-1], target.surface),
        stars=target.stars,
        is_set_by_reflection=target.is_set_by_reflection,
    )
    return LaterPass(target.module.name, Stage.DEFINITIONS, gates.put_in, hook)


def _reads_its_caller(function: Function) -> bool:
    callees = {dotted(node.func) for node in walk_own(function) if isinstance(node, ast.Call)}
    return not callees.isdisjoint(_FRAME_GETTERS)


def _refuse_outside_assignments(target: BoundTarget) -> None:
    if assignments := target.outside_assignments:
        place = f"{target.module.path}:{assignments[0].lineno}"
        cause = f"{target.site.target} is assigned again outside its class ({place})."
        raise Broken(cause, "use `edit` on that statement")
