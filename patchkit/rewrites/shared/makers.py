"""Inline code in a function of its own, the *maker*, which runs it and returns what it defines.

In that scope, the code's names meet neither upstream's nor those of another patch. A maker that is
*deferred* runs when its function is first needed, so code that is not in force imports nothing.
"""

from __future__ import annotations

import ast
from collections.abc import Sequence

from patchkit.patches.patch import Patch
from patchkit.rewrites.shared import guards, inline_code
from patchkit.rewrites.shared.changes import InPlace, Order
from patchkit.rewrites.shared.forwarders import UserFunction
from patchkit.rewrites.shared.snippets import RUNTIME, block, identifier
from patchkit.surface.module import Module
from patchkit.syntax.changes import InsertAfter


def immediate(
    patch: Patch, module: Module, first: ast.stmt, code: str, name: str
) -> tuple[UserFunction, list[InPlace]]:
    """The function `name` of some code, which runs before the statement that holds `first`."""
    changes = inline_code.put_before(patch, module, first, _maker(patch, code, name))
    return UserFunction(f"{identifier(patch, 'make')}()", "_with"), changes


def deferred(
    patch: Patch,
    module: Module,
    first: ast.stmt,
    code: str,
    name: str,
    classes: Sequence[ast.ClassDef] = (),
) -> tuple[UserFunction, list[InPlace]]:
    """The same, but the code runs at the function's first call.

    The maker of a method stands in the body of its `classes`, for `super()` and private names.
    """
    holder = identifier(patch, "code")
    declaration = f"{holder} = {RUNTIME}.lazy_code()"
    maker = f"@{holder}.made_by\n{_maker(patch, code, name)}"
    changes = inline_code.put_before(
        patch, module, first, declaration if classes else f"{declaration}\n\n\n{maker}"
    )
    in_class = block(patch, f"{maker}\n\ndel {identifier(patch, 'make')}")
    for cls in classes:
        changes.append(InPlace(module.name, InsertAfter(cls.body[-1], in_class), Order.OVERRIDE))
    return UserFunction(holder, "_with.function"), changes


def _maker(patch: Patch, code: str, name: str) -> str:
    return guards.under(f"def {identifier(patch, 'make')}()", f"{code}\n\nreturn {name}")
