"""Whether a definition gives another result than its predecessor, as far as their texts show.

Likeness counts words, so it hardly notices a third item in a returned pair, and never an operator.
"""

from __future__ import annotations

import ast

from patchkit.infer import forwarding, headers
from patchkit.infer.outline import Excerpt
from patchkit.syntax.nodes import Function, dotted_end, walk_own, yields

_BUILTIN_TYPES = {"bool", "int", "float", "str", "bytes", "tuple", "list", "set", "dict"}
_CONTAINERS: dict[type[ast.expr], str] = {
    ast.List: "list",
    ast.ListComp: "list",
    ast.Dict: "dict",
    ast.DictComp: "dict",
    ast.Set: "set",
    ast.SetComp: "set",
}
# A longer string is a template or a help text, which changes as code does.
_LONGEST_PLAIN_CONSTANT = 80


def change_of_result(old: Excerpt, new: Excerpt) -> str | None:
    """Return how a function's result or a constant's value changed, if it is seen to."""
    if old.kind == new.kind == "value":
        return _change_of_constant(old, new)
    if old.kind != "def" or old.text == new.text or forwarding.forwarded_to(old):
        return None
    before, after = headers.statement(old.text), headers.statement(new.text)
    if isinstance(before, Function) and isinstance(after, Function):
        return _change_of_function(before, after)
    return None


def returns_as_before(old: Excerpt, new: Excerpt) -> bool:
    """Whether each `return` of a function is still there, apart from the names and texts in it.

    That is too much to ask of a function that only moved. But one that took a new name while its
    returns changed was often renamed for that reason.
    """
    before, after = headers.statement(old.text), headers.statement(new.text)
    if not (isinstance(before, Function) and isinstance(after, Function)):
        return True
    return _skeletons_of_returns(before) <= _skeletons_of_returns(after)


def _skeletons_of_returns(function: Function) -> set[tuple[type[ast.AST], ...]]:
    returns = (node for node in walk_own(function) if isinstance(node, ast.Return))
    return {tuple(map(type, ast.walk(node))) for node in returns if node.value}


def _change_of_constant(old: Excerpt, new: Excerpt) -> str | None:
    before, after = _plain_constant(old), _plain_constant(new)
    if before is None or after is None or before == after:
        return None
    if isinstance(before, str) and before.replace(old.name, new.name) == after:
        return None
    return f"its value went from {before!r} to {after!r}"


def _plain_constant(value: Excerpt) -> int | float | str | None:
    node = headers.assignment(value.text) if value.is_short else None
    if node is None or node.value is None:
        return None
    try:
        constant = ast.literal_eval(node.value)
    except (ValueError, TypeError):
        return None
    if isinstance(constant, (int, float, str)) and len(str(constant)) <= _LONGEST_PLAIN_CONSTANT:
        return constant
    return None


def _change_of_function(old: Function, new: Function) -> str | None:
    if type(old) is not type(new):
        return "only one of the two is awaited"
    if yields(old) or yields(new):
        return None if yields(old) or new.decorator_list else "it became a generator"
    before, after = _returned(old), _returned(new)
    if list(map(ast.dump, before)) == list(map(ast.dump, after)):
        return None
    if before and not after:
        return "it returns nothing now"
    old_shapes, new_shapes = _shapes(old, before), _shapes(new, after)
    if old_shapes and new_shapes and old_shapes.isdisjoint(new_shapes):
        # An instance may be a named tuple, or another kind of dict.
        if "instance" not in old_shapes | new_shapes or "number" in old_shapes | new_shapes:
            return f"its result went from {min(old_shapes)} to {min(new_shapes)}"
    if _declares_other_builtins(old, new):
        return "it returns something else, and declares another type"
    if len(before) == len(after) and any(map(_is_other_arithmetic, before, after)):
        return "a number or an operator changed in what it returns"
    return None


def _returned(function: Function) -> list[ast.expr]:
    """Return the expressions that it returns, in order, other than `None`."""
    values = [node.value for node in walk_own(function) if isinstance(node, ast.Return)]
    telling = [value for value in values if value and ast.unparse(value) != "None"]
    return sorted(telling, key=lambda value: value.lineno)


def _shapes(function: Function, values: list[ast.expr]) -> set[str]:
    """Return those kinds of value that a function plainly returns, such as `tuple of 2`."""
    assigned: dict[str, list[ast.expr]] = {}
    for node in walk_own(function):
        if isinstance(node, ast.Assign):
            for target in node.targets:
                assigned.setdefault(ast.unparse(target), []).append(node.value)
    shapes = set()
    for value in values:
        # A variable that is assigned once stands for that value.
        candidates = assigned.get(ast.unparse(value), [value])
        if len(candidates) == 1 and (shape := _shape(candidates[0])):
            shapes.add(shape)
    return shapes


def _shape(value: ast.expr) -> str | None:
    if isinstance(value, ast.Tuple) and ast.Starred not in map(type, value.elts):
        return f"tuple of {len(value.elts)}"
    if isinstance(value, ast.Constant) and type(value.value) in (int, float):
        return "number"
    if isinstance(value, ast.Call) and dotted_end(value.func)[:1].isupper():
        return "instance"
    return _CONTAINERS.get(type(value))


def _declares_other_builtins(old: Function, new: Function) -> bool:
    """Whether a built-in type left the return annotation. A class may merely have been renamed."""
    if old.returns is None or new.returns is None:
        return False
    lost = headers.type_words(old.returns) - headers.type_words(new.returns)
    return not lost.isdisjoint(_BUILTIN_TYPES)


def _is_other_arithmetic(old: ast.expr, new: ast.expr) -> bool:
    """Whether two expressions are the same but for numbers, truth values and operators."""
    before, after = list(ast.walk(old)), list(ast.walk(new))
    if list(map(_outline_of, before)) != list(map(_outline_of, after)):
        return False
    return ast.dump(old) != ast.dump(new)


def _outline_of(node: ast.AST) -> object:
    """Return what a node contributes to an expression, if arithmetic is left out."""
    if isinstance(node, (ast.operator, ast.cmpop, ast.boolop, ast.unaryop)):
        return "operator"
    if isinstance(node, ast.Constant) and isinstance(node.value, (int, float)):
        return "number"
    own_fields = [value for _, value in ast.iter_fields(node) if isinstance(value, (str, bytes))]
    return type(node), own_fields
