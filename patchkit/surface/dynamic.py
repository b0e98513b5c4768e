"""The ways in which a module gets names other than by binding them: its `__getattr__`, and its `__all__`."""

from __future__ import annotations

import ast
from dataclasses import dataclass, field

from patchkit.surface.module_names import import_origin
from patchkit.surface.scope import Binding, BodyScope
from patchkit.syntax.nodes import dotted, statements, walk_own


@dataclass
class Served:
    """What a module's `__getattr__` provides."""

    names: dict[str, Binding | None] = field(default_factory=dict)  # with the import that provides it, if plain
    open_ended: bool = False


def strings(node: ast.expr | None, scope: BodyScope, depth: int = 0) -> dict[str, ast.expr | None] | None:
    """The strings in a literal collection, or a table's keys with their values. None if they cannot be read."""
    if isinstance(node, ast.Name) and depth < 8:
        history = scope.history.get(node.id, [])
        fixed = len(history) == 1 and node.id not in scope.extended
        return strings(history[0].value, scope, depth + 1) if fixed else None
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


def read_all(module: ast.Module, source: bytes, scope: BodyScope) -> tuple[set[str], bool]:
    """The names in `__all__`, and whether there may be more."""
    names: set[str] = set()
    open_ended = any(binding.kind != "value" for binding in scope.history["__all__"])
    changes = 0
    for statement in statements(module.body):
        node = statement.value if isinstance(statement, ast.Expr) else statement
        value: ast.expr | None = None
        if (isinstance(node, ast.Assign) and "__all__" in map(dotted, node.targets)) or (
            isinstance(node, (ast.AugAssign, ast.AnnAssign)) and dotted(node.target) == "__all__"
        ):
            value = node.value
        elif isinstance(node, ast.Call) and node.args and dotted(node.func) in ("__all__.extend", "__all__.append"):
            value = node.args[0] if dotted(node.func) == "__all__.extend" else ast.List(node.args, ast.Load())
            changes += 1
        elif isinstance(node, ast.Call) and node.args and dotted(node.func) == "__all__.remove":
            names.difference_update(strings(ast.List(node.args, ast.Load()), scope) or ())
            open_ended = True
        if value:
            listed = strings(value, scope)
            names.update(listed or ())
            open_ended |= listed is None
    # A decorator or a helper may register names.
    open_ended |= source.count(b"__all__.append(") + source.count(b"__all__.extend(") > changes
    return names, open_ended


def read_getattr(scope: BodyScope, package: str) -> Served:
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

    scope: BodyScope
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
                if isinstance(right, ast.Call) and dotted(right.func) == "globals":
                    return {}, isinstance(operator, ast.In)  # Python has looked there already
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
            alias.asname or alias.name: Binding("import", node, (import_origin(node, self.package), alias.name))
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
        return Binding("import", node, (import_origin(node, self.package), attribute or name))
