"""The ways in which a module gets names other than by binding them: `__getattr__`, `globals()`, and its `__all__`."""

from __future__ import annotations

import ast
import re
from dataclasses import dataclass, field

from patchkit.surface.scope import Binding, Function, Scope, absolute, dotted, walk_own

# Cheap to search for, so that the tree is walked only where it can matter.
_REFLECTION = re.compile(rb"globals\(\)|locals\(\)|vars\(\)|sys\.modules|exec\(|^\s*global\s|__name__\]", re.MULTILINE)


@dataclass
class Served:
    """What a module's `__getattr__` provides."""

    names: dict[str, Binding | None] = field(default_factory=dict)  # with the import that provides it, if plain
    open_ended: bool = False


@dataclass
class Reflection:
    names: set[str] = field(default_factory=set)  # may be set from a function, or through globals()
    open_ended: bool = False


def strings(node: ast.expr | None, scope: Scope, depth: int = 0) -> dict[str, ast.expr | None] | None:
    """The strings in a literal collection, or a table's keys with their values. None if they cannot be read."""
    if isinstance(node, ast.Name) and depth < 8:
        history = scope.history.get(node.id, [])
        return strings(history[0].value, scope, depth + 1) if len(history) == 1 else None
    if isinstance(node, ast.Call) and not node.keywords:
        if dotted(node.func) in ("set", "frozenset", "list", "tuple", "sorted") and len(node.args) == 1:
            return strings(node.args[0], scope, depth + 1)
        if isinstance(node.func, ast.Attribute) and node.func.attr == "keys":
            return strings(node.func.value, scope, depth + 1)
    if isinstance(node, ast.BinOp) and isinstance(node.op, (ast.Add, ast.BitOr)):
        left, right = strings(node.left, scope, depth + 1), strings(node.right, scope, depth + 1)
        return None if left is None or right is None else left | right
    if isinstance(node, ast.Dict):
        items: list[tuple[ast.expr | None, ast.expr | None]] = list(zip(node.keys, node.values, strict=True))
    elif isinstance(node, (ast.List, ast.Tuple, ast.Set)):
        items = [(None, each.value) if isinstance(each, ast.Starred) else (each, None) for each in node.elts]
    else:
        return None
    found: dict[str, ast.expr | None] = {}
    for key, value in items:
        if isinstance(key, ast.Constant) and isinstance(key.value, str):
            found[key.value] = value
        elif key is None and (inner := strings(value, scope, depth + 1)) is not None:
            found |= inner
        else:
            return None
    return found


def read_all(module: ast.Module, scope: Scope) -> tuple[set[str], bool]:
    """The names in `__all__`, and whether there may be more."""
    names: set[str] = set()
    open_ended = any(binding.kind != "value" for binding in scope.history["__all__"])
    for node in walk_own(module):
        value: ast.expr | None = None
        if (isinstance(node, ast.Assign) and "__all__" in map(dotted, node.targets)) or (
            isinstance(node, (ast.AugAssign, ast.AnnAssign)) and dotted(node.target) == "__all__"
        ):
            value = node.value
        elif isinstance(node, ast.Call) and node.args and dotted(node.func) in ("__all__.extend", "__all__.append"):
            value = node.args[0] if dotted(node.func) == "__all__.extend" else ast.List(node.args, ast.Load())
        if value:
            listed = strings(value, scope)
            names.update(listed or ())
            open_ended |= listed is None
    # A decorator or a helper may register names.
    open_ended |= any(
        isinstance(node, ast.Attribute) and dotted(node) in ("__all__.append", "__all__.extend")
        for function in module.body
        if isinstance(function, Function)
        for node in ast.walk(function)
    )
    return names, open_ended


def read_getattr(scope: Scope, package: str) -> Served:
    served = Served()
    for binding in scope.names["__getattr__"].bindings if "__getattr__" in scope.names else ():
        if isinstance(binding.node, ast.FunctionDef) and binding.node.args.args:
            reader = _GetattrReader(scope, package, binding.node.args.args[0].arg, served)
            reader.block(binding.node.body)
        else:
            served.open_ended = True
    return served


@dataclass
class _GetattrReader:
    """Follows the path of a name that no test picks out. If that path can return, any name may be served."""

    scope: Scope
    package: str
    parameter: str
    served: Served
    lookups: dict[str, dict[str, ast.expr | None]] = field(default_factory=dict)  # local -> the table it came from

    def block(self, body: list[ast.stmt]) -> bool:
        """Whether such a name gets past these statements."""
        for node in body:
            if isinstance(node, ast.Raise):
                return False
            if isinstance(node, ast.If):
                picked, when = self.picks(node.test)
                if picked is None:
                    if not any([self.block(node.body), self.block(node.orelse)]):
                        return False
                    continue
                rest = body[body.index(node) + 1 :]
                self.serve(picked, (node.body if when else node.orelse) + rest)
                if not self.block(node.orelse if when else node.body):
                    return False
            elif isinstance(node, ast.Assign) and (table := self.table(node.value, "get")) is not None:
                self.lookups[dotted(node.targets[0]) or ""] = table
            elif isinstance(node, (ast.Assign, ast.Return)) and (table := self.subscripted(node)) is not None:
                self.serve(table, [])
                return False  # any other name is a KeyError
            elif isinstance(node, ast.Try) and all(isinstance(each.body[-1], ast.Raise) for each in node.handlers):
                if not self.block(node.body + node.orelse):
                    return False
            elif isinstance(node, ast.Return) or any(isinstance(each, ast.Return) for each in walk_own(node)):
                self.served.open_ended = True
                return False
        return True

    def table(self, node: ast.expr, method: str) -> dict[str, ast.expr | None] | None:
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr == method:
            if node.args and dotted(node.args[0]) == self.parameter:
                return strings(node.func.value, self.scope)
        return None

    def subscripted(self, statement: ast.stmt) -> dict[str, ast.expr | None] | None:
        for node in ast.walk(statement):
            if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Load):
                if dotted(node.slice) == self.parameter:
                    return strings(node.value, self.scope)
        return None

    def picks(self, test: ast.expr) -> tuple[dict[str, ast.expr | None] | None, bool]:
        """The only names for which the test can have the second value."""
        if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
            picked, when = self.picks(test.operand)
            return picked, not when
        if isinstance(test, ast.BoolOp):
            parts = [self.picks(each) for each in test.values]
            if isinstance(test.op, ast.And):
                return next(((picked, True) for picked, when in parts if picked is not None and when), (None, True))
            if all(picked is not None and when for picked, when in parts):
                return {name: value for picked, _ in parts for name, value in (picked or {}).items()}, True
        if isinstance(test, ast.Compare) and len(test.ops) == 1:
            operator, right = test.ops[0], test.comparators[0]
            if dotted(test.left) == self.parameter:
                if isinstance(operator, (ast.Eq, ast.NotEq)):
                    return strings(ast.List([right], ast.Load()), self.scope), isinstance(operator, ast.Eq)
                return strings(right, self.scope), isinstance(operator, ast.In)
            if isinstance(right, ast.Constant) and right.value is None:
                return self.picks(test.left)[0], isinstance(operator, ast.IsNot)
        if isinstance(test, ast.NamedExpr):
            return self.table(test.value, "get"), True
        return self.lookups.get(dotted(test) or ""), True

    def serve(self, names: dict[str, ast.expr | None], body: list[ast.stmt]) -> None:
        ending = next((node for node in body if isinstance(node, (ast.Return, ast.Raise))), None)
        ran = body[: body.index(ending) + 1] if ending else body
        nodes = [each for node in ran for each in (node, *walk_own(node))]
        if isinstance(ending, ast.Raise) and not any(isinstance(each, ast.Return) for each in nodes):
            return  # it only explains that the name is gone
        imports = {
            alias.asname or alias.name: Binding("import", node, (absolute(node, self.package), alias.name))
            for node in nodes
            if isinstance(node, ast.ImportFrom)
            for alias in node.names
        }
        returned = imports.get(dotted(ending.value) or "") if isinstance(ending, ast.Return) else None
        for name, value in names.items():
            self.served.names.setdefault(name, imports.get(name) or returned or self.from_table(name, value))

    def from_table(self, name: str, value: ast.expr | None) -> Binding | None:
        """A guess from `"name": "module"`, `"module:attribute"` or a pair. It counts only if it resolves."""
        parts = [each.value for each in getattr(value, "elts", [value]) if isinstance(each, ast.Constant)]
        if not parts or not all(isinstance(each, str) for each in parts):
            return None
        module, _, attribute = ":".join(map(str, parts[:2])).partition(":")
        level = len(module) - len(module.lstrip("."))
        node = ast.ImportFrom(module.lstrip(".") or None, [], level)
        return Binding("import", node, (absolute(node, self.package), attribute or name))


def read_reflection(module: ast.Module, source: bytes) -> Reflection:
    found = Reflection()
    if not _REFLECTION.search(source):
        return found
    at_top = {id(node) for node in walk_own(module)}
    for parent in ast.walk(module):
        if isinstance(parent, ast.Global):
            found.names.update(parent.names)
        for node in ast.iter_child_nodes(parent):
            if isinstance(node, ast.Call) and dotted(node.func) == "exec":
                found.open_ended |= id(node) in at_top and len(node.args) == 1
            elif isinstance(node, ast.Call) and not node.args and dotted(node.func) in ("globals", "locals", "vars"):
                if dotted(node.func) == "globals" or id(node) in at_top:
                    _note_namespace_use(parent, module, found)
            elif isinstance(node, ast.Subscript) and dotted(node.slice) == "__name__":
                if (dotted(node.value) or "").endswith("modules"):
                    _note_namespace_use(parent, module, found)
    return found


def _note_namespace_use(parent: ast.AST, module: ast.Module, found: Reflection) -> None:
    if isinstance(parent, ast.Subscript):
        if not isinstance(parent.ctx, ast.Store):
            return
        if isinstance(parent.slice, ast.Constant):
            found.names.add(str(parent.slice.value))
            return
        for function in module.body:
            # `globals()[name] = value` in __getattr__ only remembers what that function serves.
            if isinstance(function, ast.FunctionDef) and function.name == "__getattr__":
                if function.lineno <= parent.lineno <= (function.end_lineno or 0):
                    return
    elif (
        (isinstance(parent, ast.Attribute) and parent.attr not in ("update", "setdefault", "__class__", "__dict__"))
        or isinstance(parent, (ast.Compare, ast.comprehension, ast.For, ast.Starred, ast.Dict))
        or (isinstance(parent, ast.Call) and dotted(parent.func) in _READERS)
    ):
        return
    elif isinstance(parent, ast.Call) and isinstance(parent.args and parent.args[0], ast.Constant):
        found.names.add(str(parent.args[0].value))  # type: ignore[attr-defined]  # LazyLoader("name", globals())
        return
    found.open_ended = True


_READERS = ("getattr", "hasattr", "list", "set", "sorted", "dict", "dir", "eval", "len", "tuple")
