"""`wrap`: send the target's calls through hook(original, *args, **kwargs). A class or a value goes through it once."""

from __future__ import annotations

import ast

from msgspec import field

from patchkit.patches import keys
from patchkit.patches.entry import Code, Name, OptionalName, PatchEntry
from patchkit.patches.keys import BadKey
from patchkit.patches.patch import Patch
from patchkit.rewrites.add import put_before
from patchkit.rewrites.shared import bindings, call_shapes, compilers, hooks, rebinding
from patchkit.rewrites.shared.changes import RANK_WRAP, Broken, Hook, Rewrite
from patchkit.rewrites.shared.context import Context
from patchkit.rewrites.shared.snippets import identifier, quoted
from patchkit.rewrites.shared.verb import Verb
from patchkit.surface.targets import Target
from patchkit.syntax import fragments, parsing
from patchkit.syntax.lexer import indented
from patchkit.syntax.nodes import Function, dotted, walk_own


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
    site = context.site(patch)
    compilers.refuse(site, patch.entry, context.surface)
    result = Rewrite([*rebinding.on_stand_in(patch, site)], rests_on=list(site.nodes))
    if patch.entry.code:
        result.changes += put_before(patch, context, site.module, site.nodes[0], _maker(patch))
        holder, callee = f"{identifier(patch, 'make')}()", "_with"
    else:
        holder, callee = hooks.lazy_hook(patch)

    if functions := hooks.functions(bindings.of_site(site, context)):
        if any(map(_reads_its_caller, functions)):
            result.warnings.append(
                f"{site.target} looks at its caller's frame, and will find the hook's there."
            )
        stars = bindings.stars_that_may_bind(site, context)
        mirrored = call_shapes.mirrored_parameters(patch, functions[-1], context.surface)
        reflected = bindings.is_set_by_reflection(site)
        result.changes.append(
            Hook(site.module.name, site.target.path, holder, callee, mirrored, stars, reflected)
        )
        return result
    for statement in bindings.from_outside(site.target.path, site.module.syntax.body):
        cause = f"{site.target} is assigned again outside its class ({site.module.path}:{statement.lineno})."
        raise Broken(cause, "use `edit` on that statement")
    hook = holder if patch.entry.code else quoted(patch.entry.with_)
    result.changes += rebinding.through_runtime(patch, context, site, hook, RANK_WRAP)
    return result


def _reads_its_caller(function: Function) -> bool:
    calls = {dotted(node.func) for node in walk_own(function) if isinstance(node, ast.Call)}
    return not calls.isdisjoint({"sys._getframe", "inspect.currentframe", "inspect.stack"})


def _maker(patch: Patch[Wrap]) -> str:
    """A scope of its own for inline code, so that its names meet neither upstream's nor another hook's."""
    code = fragments.tidy(patch.entry.code)
    hook = parsing.parse(code).body[-1]
    assert isinstance(hook, (ast.FunctionDef, ast.AsyncFunctionDef))
    return f"def {identifier(patch, 'make')}():\n{indented(code, '    ')}\n\n    return {hook.name}"


VERB = Verb(Wrap, rewrite)
