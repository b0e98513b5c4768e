"""Small questions about `ast` nodes, and quick ways to walk them."""

from __future__ import annotations

import ast
from collections.abc import Iterator

Function = ast.FunctionDef | ast.AsyncFunctionDef
DefinitionNode = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_RUN_APART = (*_DEFINITIONS, ast.Lambda)


def dotted(node: ast.AST | None) -> str | None:
    """Return "a.b.c" for the expression `a.b.c`, and None for anything but such a chain."""
    if type(node) is ast.Attribute:
        base = dotted(node.value)
        return base and f"{base}.{node.attr}"
    return node.id if type(node) is ast.Name else None


def dotted_end(node: ast.AST | None) -> str:
    """Return "c" for the expression `a.b.c` or `c`, and "" for anything but such a chain."""
    if type(node) is ast.Attribute:
        return node.attr if dotted(node.value) else ""
    return node.id if type(node) is ast.Name else ""


def string_value(node: ast.AST | None) -> str | None:
    """Return the value of a string literal, and None for any other node."""
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def without_call(node: ast.expr) -> ast.expr:
    """Return `f` for `f(...)`, and any other expression as it is."""
    return node.func if isinstance(node, ast.Call) else node


def decorator_names(node: Function | ast.ClassDef) -> list[str]:
    """Return each decorator's dotted name, without its arguments, or "" if it has no such name."""
    if not node.decorator_list:
        return []
    return [dotted(without_call(decorator)) or "" for decorator in node.decorator_list]


def short_decorator_names(node: Function | ast.ClassDef) -> set[str]:
    """Return the last part of each decorator's name: "cache" for `@functools.cache`."""
    return {dotted_end(without_call(decorator)) for decorator in node.decorator_list}


def positional_parameters(arguments: ast.arguments) -> list[ast.arg]:
    return arguments.posonlyargs + arguments.args


def first_parameter(function: Function) -> ast.arg | None:
    """Return what in a method is `self` or `cls`."""
    return next(iter(positional_parameters(function.args)), None)


def is_overload(node: ast.stmt) -> bool:
    """Whether a statement defines a function under `@overload`."""
    if not isinstance(node, Function) or not node.decorator_list:
        return False
    return "overload" in short_decorator_names(node)


def is_accessor(node: ast.stmt) -> bool:
    """Whether a statement defines a property's setter or deleter."""
    if not isinstance(node, Function) or not node.decorator_list:
        return False
    return any(name.endswith((".setter", ".deleter")) for name in decorator_names(node))


def is_docstring(node: ast.AST) -> bool:
    """Whether a statement is a bare string, as a docstring is."""
    return isinstance(node, ast.Expr) and string_value(node.value) is not None


def is_future_import(node: ast.stmt) -> bool:
    return isinstance(node, ast.ImportFrom) and node.module == "__future__"


def without_docstring(body: list[ast.stmt]) -> list[ast.stmt]:
    """Return a body's statements after its docstring, or all of them if it has none."""
    return body[1:] if body and is_docstring(body[0]) else body


# Nine nodes in ten are of these types, of whose fields only some ever hold a child.
_CHILD_FIELDS: dict[type, tuple[str, ...]] = {
    ast.Name: (),
    ast.Constant: (),
    ast.Attribute: ("value",),
    ast.keyword: ("value",),
    ast.Assign: ("targets", "value"),
    ast.BinOp: ("left", "right"),
    ast.Subscript: ("value", "slice"),
    ast.Tuple: ("elts",),
}
_MIXED_LISTS = {"keys", "kw_defaults", "kwd_attrs", "names"}  # these may hold None, or strings


def children(node: ast.AST) -> list[ast.AST]:
    """Return a node's children, but not a `Load` or an `Add`, which many nodes share."""
    found = []
    for name in _CHILD_FIELDS.get(type(node), node._fields):
        value = getattr(node, name, None)
        if isinstance(value, ast.AST):
            if value._fields:
                found.append(value)
        elif isinstance(value, list):
            found += _nodes_among(value) if name in _MIXED_LISTS else value
    return found


def _nodes_among(items: list[object]) -> list[ast.AST]:
    return [item for item in items if isinstance(item, ast.AST)]


def walk(node: ast.AST) -> list[ast.AST]:
    """Return a node and all below it, level by level. This is thrice as quick as `ast.walk`."""
    nodes = [node]
    for holder in nodes:  # it grows
        if type(holder) is not ast.Name:
            nodes += children(holder)
    return nodes


def walk_own(node: ast.AST) -> Iterator[ast.AST]:
    """Yield the nodes below one, in no order, without entering functions, lambdas and classes."""
    pending = children(node)
    while pending:
        child = pending.pop()
        yield child
        if not isinstance(child, _RUN_APART):
            pending += children(child)


def exits_of(function: Function) -> list[ast.Return | ast.Yield | ast.YieldFrom]:
    """Return the places where a function gives its caller a value, or may."""
    kinds = (ast.Return, ast.Yield, ast.YieldFrom)
    return [node for node in walk_own(function) if isinstance(node, kinds)]


def yields(function: Function) -> bool:
    return any(isinstance(node, (ast.Yield, ast.YieldFrom)) for node in walk_own(function))


def statements(body: list[ast.stmt], deep: bool = False) -> Iterator[ast.stmt]:
    """Yield every statement in source order, entering functions and classes only if `deep`.

    This is far quicker than `ast.walk`, because it never looks at an expression.
    """
    for node in body:
        yield node
        if not deep and isinstance(node, _DEFINITIONS):
            continue
        if hasattr(node, "body") or isinstance(node, ast.Match):
            for block in blocks_of(node):
                yield from statements(block, deep)


def blocks_of(statement: ast.stmt) -> list[list[ast.stmt]]:
    """Return the blocks of a compound statement in source order, and none of a simple one."""
    clauses = [*getattr(statement, "handlers", ()), *getattr(statement, "cases", ())]
    blocks = [
        getattr(statement, "body", []),
        *(clause.body for clause in clauses),
        getattr(statement, "orelse", []),
        getattr(statement, "finalbody", []),
    ]
    return [block for block in blocks if block]
