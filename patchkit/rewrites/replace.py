"""`replace`: another function, class or value in the target's place."""

from __future__ import annotations

import ast

from patchkit import parsing
from patchkit.manifests import fragments
from patchkit.manifests.loading import Patch
from patchkit.rewrites import hooks
from patchkit.rewrites.add import claim_helpers, put_before, split_imports
from patchkit.rewrites.changes import RANK_REPLACE, Rewrite, Splice
from patchkit.rewrites.context import Context, Site
from patchkit.rewrites.snippets import RUNTIME, block, label, quoted
from patchkit.rewrites.text import Text
from patchkit.runtime.forwarding import forwarder
from patchkit.surface.scope import Function


def rewrite(patch: Patch, context: Context) -> Rewrite:
    site = context.site(patch, follow_imports=False)
    text, name = context.text(site.module), site.target.name
    result = Rewrite(claims={f"the replacement of {site.target}": patch.essence}, rests_on=list(site.nodes))
    functions = hooks.main_definitions(hooks.functions(site))
    owned: list[ast.stmt] = [*functions] or [
        each.node for each in site.bindings if each.kind not in ("module", "import")
    ]
    result.spans = [(site.module.name, text.start(node), text.end(node)) for node in owned]
    hooks.refuse_compiled(site, "replace")

    if patch.entry.code:
        _inline(patch, context, site, functions, result)
    elif functions:
        result.changes += [_swap(patch, site, text, node, _forwarder(patch, text, node)) for node in functions]
    else:
        # Upstream's class is still made, since its replacement usually inherits from it.
        code = f"{name} = {RUNTIME}.rebind({name}, {quoted(patch.entry.with_)}, {quoted(patch.id)})"
        result.changes += [hooks.rebinding(patch, context, site, code, RANK_REPLACE)]
        result.changes += hooks.keep_super_calls(context, site)
    return result


def _forwarder(patch: Patch, text: Text, node: Function) -> str:
    """Upstream's header stays, as a declaration that lends its signature and its docstring to the forwarder."""
    kept = [f"@{text.segment(each)}" for each in hooks.binders(node)]
    declaration = type(node)(**{**dict(ast.iter_fields(node)), "decorator_list": []})
    documented = ast.get_docstring(node, clean=False) is not None
    declaration.body = node.body[:1] if documented else [ast.Expr(ast.Constant(...))]
    default, hook = hooks.lazy_hook(patch)
    header = f"{node.name}(*args, _with={default}, **kwargs)"
    # What the replacement gives need not be a generator, but `async def` is something that callers test for.
    kind = hooks.kind_of(node, decorated=True) if isinstance(node, ast.AsyncFunctionDef) else "function"
    lines = forwarder(header, f"{hook}(*args, **kwargs)", kind)
    declared = ast.unparse(ast.copy_location(declaration, node))
    return "\n".join([*kept, declared, "", f"@{RUNTIME}.in_place_of({node.name})", *lines])


def _swap(patch: Patch, site: Site, text: Text, node: ast.stmt, code: str) -> Splice:
    start = text.start(node)
    code = block(patch, code, text.indent_at(start)).strip()
    return Splice(site.module.name, start, text.end_with_semicolon(node), code)


def _inline(patch: Patch, context: Context, site: Site, functions: list[Function], result: Rewrite) -> None:
    text, name, module = context.text(site.module), site.target.name, site.module
    code = fragments.definition_of(name, patch.entry.code)
    if len(site.target.path) > 1:
        imports, code = split_imports(code)
        claim_helpers(result, module, imports, "")
        result.changes += put_before(patch, context, module, site.nodes[0], imports)
    else:
        claim_helpers(result, module, code, name)
    body = parsing.parse(code).body
    values = [each.value for each in site.bindings if len(getattr(each.node, "targets", [name])) == 1]
    if functions:
        own = next((each for each in body if isinstance(each, Function) and each.name == name), None)
        for node in functions:
            result.changes.append(_swap(patch, site, text, node, _with_binders(code, own, node, text)))
    elif all(isinstance(node, ast.ClassDef) for node in site.nodes) and not _uses_original(body, name):
        result.changes += [_swap(patch, site, text, node, code) for node in site.nodes]
    elif _is_plain_value(body, name) and len(values) == len(site.bindings) and all(values):
        # Only the value changes: a field keeps its annotation, and upstream's expression is never evaluated.
        source = ast.unparse(body[0].value)  # type: ignore[attr-defined]
        source = source if "\n" not in source else f"({source})"
        for value in filter(None, values):
            result.changes.append(Splice(module.name, text.start(value), text.end(value), source))
        line = text.before(text.start(site.statement_with(site.nodes[0])))
        result.changes.append(Splice(module.name, line, line, f"{text.indent_at(line)}{label(patch)}\n", rank=2))
    else:
        result.changes += [hooks.rebinding(patch, context, site, code, RANK_REPLACE)]
        result.changes += hooks.keep_super_calls(context, site)


def _with_binders(code: str, own: Function | None, original: Function, text: Text) -> str:
    if own is None or hooks.binders(own):
        return code
    start = Text(code).start(own)
    return code[:start] + "".join(f"@{text.segment(each)}\n" for each in hooks.binders(original)) + code[start:]


def _uses_original(body: list[ast.stmt], name: str) -> bool:
    """As in `class Name(Name)` or `NAME = NAME + 1`."""
    heads = [each for node in body for each in (node.bases if isinstance(node, ast.ClassDef) else [node])]
    read = (node for head in heads if not isinstance(head, Function) for node in ast.walk(head))
    return any(isinstance(node, ast.Name) and node.id == name and isinstance(node.ctx, ast.Load) for node in read)


def _is_plain_value(body: list[ast.stmt], name: str) -> bool:
    return len(body) == 1 and isinstance(body[0], ast.Assign) and not _uses_original(body, name)
