"""What the text of a `signature` patch's expressions shows, without running them.

A mapping is one expression under `to_new` or `to_old`.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from patchkit.fix.revisions import Template, Unsafe
from patchkit.plugin.expressions import COMPARISONS
from patchkit.syntax import fragments
from patchkit.syntax.nodes import dotted

_TYPE_OF_DISPLAY: dict[type[ast.expr], type] = {
    ast.Dict: dict,
    ast.DictComp: dict,
    ast.List: list,
    ast.ListComp: list,
    ast.Set: set,
    ast.SetComp: set,
    ast.Tuple: tuple,
    ast.JoinedStr: str,
}
_BUILTIN_TYPES = {
    kind.__name__: kind for kind in (bool, bytes, dict, float, int, list, set, str, tuple)
}
_DEFERRED = (ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def is_literal(node: ast.expr) -> bool:
    try:
        ast.literal_eval(node)
    except (ValueError, TypeError):
        return False
    return True


def is_inert(node: ast.expr) -> bool:
    """Whether an expression can be evaluated twice, or never, to the same effect."""
    return bool(dotted(node)) or is_literal(node)


class NameRead(NamedTuple):
    """One place at which an expression reads a name."""

    name: str
    is_certain: bool  # it is evaluated exactly once, as `a` is and `b` is not in `a and b`


def readings(node: ast.AST, is_certain: bool = True) -> Iterator[NameRead]:
    """Yield the names that an expression reads, in the order of evaluation."""
    if isinstance(node, ast.Name):
        yield NameRead(node.id, is_certain)
        return
    may_stop_early = isinstance(node, (ast.BoolOp, ast.IfExp)) or _is_chained_comparison(node)
    is_certain = is_certain and not isinstance(node, _DEFERRED)
    for operand in _operands(node):
        yield from readings(operand, is_certain)
        is_certain = is_certain and not may_stop_early


def _is_chained_comparison(node: ast.AST) -> bool:
    return isinstance(node, ast.Compare) and len(node.ops) > 1


def _operands(node: ast.AST) -> Iterator[ast.AST]:
    if isinstance(node, ast.Dict):
        for key, value in zip(node.keys, node.values, strict=True):
            yield from (key, value) if key else (value,)
    elif isinstance(node, ast.BoolOp):
        yield from node.values
    else:
        yield from ast.iter_child_nodes(node)


def template(code: str, inputs: Mapping[str, ast.expr]) -> Template:
    """Return a mapping with its inputs, or raise Unsafe if they cannot be written into it.

    `[size for i in range(2)]` cannot take `i` for `size`, since its own variable would capture it.
    """
    nodes = list(ast.walk(fragments.expression(code)))
    own_variables = set()
    for node in nodes:
        if isinstance(node, ast.arg):
            own_variables.add(node.arg)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            own_variables.add(node.id)
    brought_in = {reading.name for value in inputs.values() for reading in readings(value)}
    has_f_string = any(isinstance(node, ast.JoinedStr) for node in nodes)  # quotes could clash
    if has_f_string or own_variables & (brought_in | inputs.keys()):
        raise Unsafe(f"`{code.strip()}` cannot take these arguments in its text")
    return Template(code.strip(), inputs)


def filled(template: Template) -> ast.expr:
    """Return a template's expression, with each input in the place of its name."""

    class Filler(ast.NodeTransformer):
        def visit_Name(self, node: ast.Name) -> ast.expr:
            return template.inputs.get(node.id, node)

    expression: ast.expr = Filler().visit(fragments.expression(template.code))
    return expression


def decide(test: ast.expr, arguments: Mapping[str, ast.expr]) -> bool | None:
    """Return the truth of `old_call_if` for a call's arguments, or None if only a run can tell."""

    def given(node: ast.expr) -> ast.expr:
        return arguments.get(node.id, node) if isinstance(node, ast.Name) else node

    match test:
        case ast.UnaryOp(ast.Not(), operand):
            verdict = decide(operand, arguments)
            return None if verdict is None else not verdict
        case ast.BoolOp(connective, operands):
            verdicts = [decide(operand, arguments) for operand in operands]
            decisive = isinstance(connective, ast.Or)
            if decisive in verdicts:
                return decisive
            return None if None in verdicts else not decisive
        case ast.Call(ast.Name("isinstance"), [value, types]):
            return _is_instance(given(value), types)
        case ast.Compare(left, [comparison], [right]) if type(comparison) in COMPARISONS:
            return _compare(given(left), comparison, given(right))
    return bool(ast.literal_eval(given(test))) if is_literal(given(test)) else None


def _is_instance(value: ast.expr, types: ast.expr) -> bool | None:
    kind = type(ast.literal_eval(value)) if is_literal(value) else _TYPE_OF_DISPLAY.get(type(value))
    names = [dotted(node) or "" for node in getattr(types, "elts", [types])]
    if kind is None or not _BUILTIN_TYPES.keys() >= set(names):
        return None
    return issubclass(kind, tuple(_BUILTIN_TYPES[name] for name in names))


def _compare(left: ast.expr, comparison: ast.cmpop, right: ast.expr) -> bool | None:
    compare = COMPARISONS[type(comparison)]
    try:
        return bool(compare(ast.literal_eval(left), ast.literal_eval(right)))
    except (ValueError, TypeError):
        return None
