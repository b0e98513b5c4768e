"""What a computed name, such as the key in `globals()[f"List{i}"]`, can be."""

from __future__ import annotations

import ast
import re

from patchkit.surface.literals import strings
from patchkit.surface.scope import BodyScope
from patchkit.syntax.nodes import Function, dotted

NodePath = tuple[ast.AST, ...]  # a node and those around it, from the module down

ANYTHING = r"\w*"
_MAX_DEPTH = 4  # variables that are followed, one through another
_MAX_PATTERNS = 100


def name_patterns(key: ast.expr, path: NodePath, scope: BodyScope, depth: int = 0) -> list[str]:
    """Return regular expressions that cover every string which an expression can give.

    For `f"_{n}"` inside `for n in ("a", "b")` they are `_a` and `_b`. A part that cannot be read
    is ANYTHING. `path` leads to the place where the expression is evaluated.
    """
    if isinstance(key, ast.Constant):
        return [re.escape(str(key.value))]
    if isinstance(key, ast.Name) and depth < _MAX_DEPTH:
        return _variable_patterns(key.id, path, scope, depth + 1)
    parts = _joined_parts(key)
    if not parts:
        return [ANYTHING]
    patterns = [""]
    for part in parts:
        is_too_many = len(patterns) >= _MAX_PATTERNS
        endings = [ANYTHING] if is_too_many else name_patterns(part, path, scope, depth)
        patterns = [start + ending for start in patterns for ending in endings]
    return patterns


def _joined_parts(key: ast.expr) -> list[ast.expr]:
    """Return the strings that an f-string or a `+` joins; for other expressions, none."""
    match key:
        case ast.JoinedStr():
            return key.values
        case ast.BinOp(op=ast.Add()):
            return [key.left, key.right]
        case ast.FormattedValue(conversion=-1, format_spec=None):  # plain `{value}`
            return [key.value]
    return []


def _variable_patterns(variable: str, path: NodePath, scope: BodyScope, depth: int) -> list[str]:
    """Read a variable that the outermost function or loop around the place binds just once."""
    region = next((node for node in path if isinstance(node, (Function, ast.For))), None)
    if region is None:
        return [ANYTHING]
    binders = [node for node in ast.walk(region) if _binds(node, variable)]
    if len(binders) != 1:
        return [ANYTHING]
    for node in ast.walk(region):
        if isinstance(node, ast.For) and node.target is binders[0]:
            table = strings(node.iter, scope)
            return [ANYTHING] if table is None else list(map(re.escape, table))
        if isinstance(node, ast.Assign) and node.targets == binders:
            return name_patterns(node.value, path, scope, depth)
    patterns = []
    if isinstance(region, Function) and region.args.args[:1] == binders:
        for argument in _first_arguments(region, module=path[0]):
            patterns += name_patterns(argument, path[:1], scope, depth)
    return patterns or [ANYTHING]


def _binds(node: ast.AST, variable: str) -> bool:
    if isinstance(node, ast.Name):
        return node.id == variable and isinstance(node.ctx, ast.Store)
    return isinstance(node, ast.arg) and node.arg == variable


def _first_arguments(function: Function, module: ast.AST) -> list[ast.expr]:
    """Return the first argument of every call of a function, or none if some may be unseen."""
    if not function.name.startswith("_"):
        return []
    arguments = []
    mentions = 0
    for node in ast.walk(module):
        if isinstance(node, ast.Call) and dotted(node.func) == function.name:
            arguments += node.args[:1]
        elif isinstance(node, ast.Name) and node.id == function.name:
            mentions += 1
    return arguments if len(arguments) == mentions else []
