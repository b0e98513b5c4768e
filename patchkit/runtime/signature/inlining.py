"""Copying a manifest's expression into a direct adapter, which spares a call of its lambda."""

from __future__ import annotations

import ast
import builtins
import linecache
from collections.abc import Collection, Mapping
from types import CodeType

from patchkit.runtime.shapes import Function, inputs_of

_BINDERS = (ast.Lambda, ast.NamedExpr, ast.comprehension)
_PARTS_OF_CODE = ("co_code", "co_consts", "co_names", "co_varnames")


class InlinedFormula:
    """An expression's source, and the builtins that the adapter must be given for it, by name."""

    def __init__(self, source: str, objects: dict[str, object]) -> None:
        self.source = source
        self.objects = objects


def inline(
    formula: Function, inputs: list[str], namespace: Mapping[str, object], taken: Collection[str]
) -> InlinedFormula | None:
    """A lambda's body with `inputs` for its parameters, or None if that might mean something else.

    It is to stand in a function whose globals are `namespace`, and whose locals are `taken` or
    begin with an underscore.
    """
    body = _body_of(formula.__code__)
    if body is None:
        return None
    uses = [node for node in ast.walk(body) if isinstance(node, ast.Name)]
    input_for = dict(zip(inputs_of(formula), inputs, strict=True))
    free = sorted({use.id for use in uses} - input_for.keys())
    if any(name in taken or name.startswith("_") for name in free):
        return None
    objects = {}
    if formula.__globals__ is not namespace:
        # Only builtins can come along, and the other module may yet bind their names.
        for name in free:
            if name in formula.__globals__ or not hasattr(builtins, name):
                return None
            objects[name] = getattr(builtins, name)
    for use in uses:
        use.id = input_for.get(use.id, use.id)
    return InlinedFormula(ast.unparse(body), objects)


def _body_of(code: CodeType) -> ast.expr | None:
    """A lambda's body, read from its line, if it binds no name and compiles to the same code."""
    line = linecache.getline(code.co_filename, code.co_firstlineno)
    _, keyword, rest = line.partition("lambda")
    try:
        tree = ast.parse(keyword + rest.rstrip(",\n"), mode="eval")
    except SyntaxError:
        return None
    if not isinstance(tree.body, ast.Lambda):
        return None
    body = tree.body.body
    if any(isinstance(node, _BINDERS) for node in ast.walk(body)):
        return None
    recompiled = compile(tree, code.co_filename, "eval", dont_inherit=True).co_consts[0]
    is_same = all(getattr(recompiled, part, None) == getattr(code, part) for part in _PARTS_OF_CODE)
    return body if is_same else None
