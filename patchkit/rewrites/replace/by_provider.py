"""`replace` with `with`: the target hands over to the user's function, class or value."""

from __future__ import annotations

import ast

from patchkit.rewrites.replace import decorators, lasting
from patchkit.rewrites.shared import call_shapes, compilers, forwarders, inline_code, rebinding
from patchkit.rewrites.shared.bindings import BoundTarget
from patchkit.rewrites.shared.changes import InPlace, Order
from patchkit.rewrites.shared.functions import opaque_decorators
from patchkit.rewrites.shared.snippets import RUNTIME, quoted
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import Function, yields


def changes(target: BoundTarget, provider: Target) -> list[InPlace]:
    """A `def` becomes a forwarder. Anything else is bound once more, to the provider."""
    patch, functions = target.patch, target.functions
    if not functions or compilers.is_kernel(target.site):
        # Upstream's class is still made, since its replacement usually inherits from it. A kernel
        # is launched as `kernel[grid](...)`, which no forwarder could take.
        return rebinding.through_runtime(target, quoted(provider), Order.REPLACEMENT)

    compilers.refuse(target.site, patch.entry, target.surface)
    mirrored = call_shapes.mirrored_parameters(patch.entry, functions[-1], target.surface)
    template = forwarders.template(patch, forwarders.provided(patch, provider), mirrored)
    placed = inline_code.put_before(patch, target.module, functions[0], template)
    for function in functions:
        placed.append(target.in_place_of(function, _declaration(target, function)))
    arguments = f"{target.name}, {quoted(provider)}, {quoted(patch.id)}"
    again = f"{target.name} = {RUNTIME}.rebind({arguments})"
    return placed + lasting.against_other_bindings(target, again)


def _declaration(target: BoundTarget, function: Function) -> str:
    """A `def` that only lends upstream's signature and docstring to the forwarder."""
    lines = [f"@{decorator.code}" for decorator in decorators.carried(target, function)]
    lines.append(f"@{RUNTIME}.forwarded_by({forwarders.template_name(target.patch)})")
    lines.append(ast.unparse(_stub(function)))
    return "\n".join(lines)


def _stub(function: Function) -> Function:
    """The function without its decorators, and with nothing of its body but the docstring."""
    kind = type(function)
    is_documented = ast.get_docstring(function, clean=False) is not None
    body = function.body[:1] if is_documented else []
    # The replacement need not be a generator, but callers do test whether a result is awaited.
    if isinstance(function, ast.AsyncFunctionDef) and yields(function):
        if opaque_decorators(function):
            kind = ast.FunctionDef
        else:
            body.append(ast.Expr(ast.Yield()))
    stub = kind(**dict(ast.iter_fields(function)))
    stub.decorator_list = []
    stub.body = body or [ast.Expr(ast.Constant(...))]
    return ast.copy_location(stub, function)
