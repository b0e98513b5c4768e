"""A `signature` patch's expressions, with a call's arguments in the place of parameters."""

from __future__ import annotations

import ast
import operator
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from patchkit.fix.sources import Unsafe
from patchkit.surface.scope import dotted
from patchkit.syntax import parsing
from patchkit.syntax.text import Text

_DISPLAYS: dict[type, type] = {ast.Dict: dict, ast.DictComp: dict, ast.List: list, ast.ListComp: list, ast.Tuple: tuple}
_DISPLAYS |= {ast.Set: set, ast.SetComp: set, ast.JoinedStr: str}
_TYPES = {each.__name__: each for each in (bool, bytes, dict, float, int, list, set, str, tuple)}
_COMPARISONS: dict[type, Callable[[Any, Any], Any]] = {
    **{ast.Is: operator.is_, ast.IsNot: operator.is_not, ast.Eq: operator.eq, ast.NotEq: operator.ne},
    **{ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge},
}
_SCOPED = (ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_ATOMS = (ast.Name, ast.Attribute, ast.Call, ast.Subscript, ast.List, ast.Dict, ast.Set, ast.Tuple, *_SCOPED[1:])


def is_literal(node: ast.expr) -> bool:
    try:
        ast.literal_eval(node)
    except (ValueError, TypeError):
        return False
    return True


def is_inert(node: ast.expr) -> bool:
    """Whether it can be evaluated twice, or never, to the same effect."""
    return bool(dotted(node)) or is_literal(node)


def reads(node: ast.AST, always: bool = True) -> Iterator[tuple[str, bool]]:
    """The names in order of evaluation, and whether each is sure to be evaluated exactly once."""
    if isinstance(node, ast.Name):
        yield node.id, always
        return
    children = list(ast.iter_child_nodes(node))
    sure = len(children)
    if isinstance(node, ast.Dict):
        children = [each for pair in zip(node.keys, node.values, strict=True) for each in pair if each]
    elif isinstance(node, ast.BoolOp):
        children, sure = list(node.values), 1
    elif isinstance(node, ast.IfExp) or (isinstance(node, ast.Compare) and len(node.ops) > 1):
        sure = 1
    elif isinstance(node, _SCOPED):
        sure = 0
    for index, child in enumerate(children):
        yield from reads(child, always and index < sure)


def substituted(code: str, arguments: Mapping[str, tuple[ast.expr, str]]) -> str:
    text = Text(f"({code.strip()}\n)")
    tree = parsing.parse(text.text)
    parents = {child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)}
    names = [each for each in parents if isinstance(each, ast.Name)]
    bound = {each.id for each in names if isinstance(each.ctx, ast.Store)}
    bound |= {each.arg for each in parents if isinstance(each, ast.arg)}
    given = {name for node, _ in arguments.values() for name, _ in reads(node)}
    if bound & (given | arguments.keys()) or any(isinstance(each, ast.JoinedStr) for each in parents):
        raise Unsafe(f"`{code.strip()}` cannot take these arguments in its text")
    whole = next(each for each in parents if isinstance(each, ast.Expr)).value
    result, end = "", text.end(whole)
    for name in sorted((each for each in names if each.id in arguments), key=text.start, reverse=True):
        (node, piece), parent = arguments[name.id], parents[name]
        is_delimited = isinstance(parent, (ast.Expr, ast.List, ast.Tuple, ast.Set))
        is_delimited |= isinstance(parent, ast.Call) and parent.func is not name
        is_delimited |= isinstance(parent, ast.Dict) and None not in parent.keys
        is_atom = isinstance(node, _ATOMS) or (isinstance(node, ast.Constant) and not isinstance(parent, ast.Attribute))
        if isinstance(node, (ast.NamedExpr, ast.Yield, ast.YieldFrom)) or not (is_atom or is_delimited):
            piece = f"({piece})"
        result, end = piece + text.text[text.end(name) : end] + result, text.start(name)
    result = text.text[text.start(whole) : end] + result
    is_bare_tuple = isinstance(whole, ast.Tuple) and text.start(whole) == 0
    return result if is_bare_tuple or "\n" not in code.strip() else f"({result})"


def decide(test: ast.expr, arguments: Mapping[str, ast.expr]) -> bool | None:
    """What the source alone shows of a condition. None if only a run could tell."""
    if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
        inner = decide(test.operand, arguments)
        return None if inner is None else not inner
    if isinstance(test, ast.BoolOp):
        results, decisive = [decide(each, arguments) for each in test.values], isinstance(test.op, ast.Or)
        return decisive if decisive in results else None if None in results else not decisive

    def given(node: ast.expr) -> ast.expr:
        return arguments.get(node.id, node) if isinstance(node, ast.Name) else node

    if isinstance(test, ast.Call) and dotted(test.func) == "isinstance" and len(test.args) == 2:
        value = given(test.args[0])
        kind = type(ast.literal_eval(value)) if is_literal(value) else _DISPLAYS.get(type(value))
        names = [dotted(each) or "" for each in getattr(test.args[1], "elts", test.args[1:])]
        if kind and _TYPES.keys() >= set(names):
            return issubclass(kind, tuple(_TYPES[name] for name in names))
    if isinstance(test, ast.Compare) and len(test.ops) == 1 and type(test.ops[0]) in _COMPARISONS:
        try:
            sides = [ast.literal_eval(given(each)) for each in (test.left, test.comparators[0])]
            return bool(_COMPARISONS[type(test.ops[0])](*sides))
        except (ValueError, TypeError):
            return None
    return bool(ast.literal_eval(given(test))) if is_literal(given(test)) else None
