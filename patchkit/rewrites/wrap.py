"""`wrap`: send the target's calls through hook(original, *args, **kwargs). A class or a value goes through it once."""

from __future__ import annotations

import ast

from patchkit.manifests import fragments
from patchkit.manifests.loading import Patch
from patchkit.rewrites import bindings, call_shapes, compilers, hooks, rebinding
from patchkit.rewrites.add import put_before
from patchkit.rewrites.changes import RANK_WRAP, Broken, Hook, Rewrite
from patchkit.rewrites.context import Context
from patchkit.rewrites.snippets import identifier, indented, quoted
from patchkit.surface.scope import Function, dotted, walk_own
from patchkit.syntax import parsing


def rewrite(patch: Patch, context: Context) -> Rewrite:
    site = context.site(patch, follow_imports=False)
    compilers.refuse(site, "wrap", context.surface)
    result = Rewrite([*rebinding.on_stand_in(patch, site)], rests_on=list(site.nodes))
    if patch.entry.code:
        result.changes += put_before(patch, context, site.module, site.nodes[0], _maker(patch))
        holder, callee = f"{identifier(patch, 'make')}()", "_with"
    else:
        holder, callee = hooks.lazy_hook(patch)

    if functions := hooks.functions(bindings.of_site(site, context)):
        if any(map(_reads_its_caller, functions)):
            result.warnings.append(f"{site.target} looks at its caller's frame, and will find the hook's there.")
        stars = bindings.stars_that_may_bind(site, context)
        mirrored = call_shapes.mirrored_parameters(patch, functions[-1], context.surface)
        reflected = bindings.is_set_by_reflection(site)
        result.changes.append(Hook(site.module.name, site.target.path, holder, callee, mirrored, stars, reflected))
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


def _maker(patch: Patch) -> str:
    """A scope of its own for inline code, so that its names meet neither upstream's nor another hook's."""
    code = fragments.tidy(patch.entry.code)
    hook = parsing.parse(code).body[-1]
    assert isinstance(hook, (ast.FunctionDef, ast.AsyncFunctionDef))
    return f"def {identifier(patch, 'make')}():\n{indented(code, '    ')}\n\n    return {hook.name}"
