"""`wrap`: send the target's calls through hook(original, *args, **kwargs). A class or a value goes through it once."""

from __future__ import annotations

import ast

from patchkit import parsing
from patchkit.manifests import fragments
from patchkit.manifests.loading import Patch
from patchkit.rewrites import hooks
from patchkit.rewrites.add import put_before
from patchkit.rewrites.changes import RANK_WRAP, Rewrite, Splice
from patchkit.rewrites.context import Context
from patchkit.rewrites.snippets import RUNTIME, block, identifier, indented, quoted
from patchkit.runtime.forwarding import forwarder
from patchkit.surface.scope import is_accessor


def rewrite(patch: Patch, context: Context) -> Rewrite:
    site = context.site(patch, follow_imports=False)
    hooks.refuse_compiled(site, "wrap")
    text, name = context.text(site.module), site.target.name
    result = Rewrite(rests_on=list(site.nodes))
    if patch.entry.code:
        # A scope of its own, so that the hook's names meet neither upstream's nor another hook's.
        code = fragments.tidy(patch.entry.code)
        last = parsing.parse(code).body[-1]
        assert isinstance(last, (ast.FunctionDef, ast.AsyncFunctionDef))
        maker = f"def {identifier(patch)}():\n{indented(code, '    ')}\n\n    return {last.name}"
        result.changes += put_before(patch, context, site.module, site.nodes[0], maker)
        default, hook = f"{identifier(patch)}()", "_with"
    else:
        default, hook = hooks.lazy_hook(patch)

    functions = hooks.functions(site)
    for node in hooks.main_definitions(functions):
        original, call = f"_original={RUNTIME}.function_of({name})", f"{hook}(_original, *args, **kwargs)"
        if len(site.target.path) == 1 and hooks.dispatches_itself(node):
            original, call = f"_once={RUNTIME}.once({name})", f"_once({hook}, *args, **kwargs)"
        header = f"{name}(*args, {original}, _with={default}, **kwargs)"
        lines = forwarder(header, call, hooks.kind_of(node, decorated=True))
        for later in functions[functions.index(node) + 1 :]:
            if not is_accessor(later):
                break
            node = later
        indent, end = text.indent_at(text.start(node)), text.after(node)
        code = block(patch, "\n".join([f"@{RUNTIME}.in_place_of({name})", *lines]), indent, "\n" * (2 - bool(indent)))
        result.changes.append(Splice(site.module.name, end, end, code, RANK_WRAP - len(indent)))
    if not functions:
        given = default if patch.entry.code else quoted(patch.entry.with_)
        code = f"{name} = {RUNTIME}.rebind({name}, {given}, {quoted(patch.id)}, wraps=True)"
        result.changes += [
            hooks.rebinding(patch, context, site, code, RANK_WRAP),
            *hooks.keep_super_calls(context, site),
        ]
    return result
