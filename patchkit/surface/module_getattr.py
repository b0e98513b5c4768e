"""The names that a module's `__getattr__` serves, by comparing literals or from a table."""

from __future__ import annotations

import ast
from dataclasses import dataclass, field
from typing import NamedTuple

from patchkit.surface.literals import StringTable, strings, strings_among
from patchkit.surface.module_names import import_origin
from patchkit.surface.scope import Binding, BodyScope, Origin
from patchkit.syntax.nodes import dotted, walk_own


@dataclass
class ServedNames:
    """What a module's `__getattr__` provides."""

    # Each name, with the import that provides it where that is evident.
    names: dict[str, Binding | None] = field(default_factory=dict)
    open_ended: bool = False  # it may provide other names too


def read_getattr(scope: BodyScope, package: str) -> ServedNames:
    """Read a module's `__getattr__`. If it has none, nothing is served."""
    served = ServedNames()
    if "__getattr__" in scope.names:
        for binding in scope.names["__getattr__"].bindings:
            function = binding.node
            if isinstance(function, ast.FunctionDef) and function.args.args:
                reader = _GetattrReader(scope, package, function.args.args[0].arg, served)
                reader.passes_block(function.body)
            else:
                served.open_ended = True
    return served


class _NameTest(NamedTuple):
    """What a test says of the name that was asked for: only for `names` can it be `when`."""

    names: StringTable
    when: bool


def _name_test(names: StringTable | None, when: bool = True) -> _NameTest | None:
    return None if names is None else _NameTest(names, when)


@dataclass
class _GetattrReader:
    """Follows an *unlisted* name, one that no test selects, through the function.

    The names that tests select on the way are served. If the unlisted name can reach a `return`,
    then any name may be.
    """

    scope: BodyScope
    package: str
    parameter: str  # which holds the name that was asked for
    served: ServedNames
    # The table of each `variable = table.get(name)`.
    looked_up: dict[str | None, StringTable] = field(default_factory=dict)

    def passes_block(self, body: list[ast.stmt]) -> bool:
        """Whether the unlisted name gets past these statements."""
        return all(self._passes(node, body[index + 1 :]) for index, node in enumerate(body))

    def _passes(self, node: ast.stmt, following: list[ast.stmt]) -> bool:
        if isinstance(node, ast.Raise):
            return False
        if isinstance(node, ast.If):
            return self._passes_if(node, following)
        if isinstance(node, ast.Assign) and (table := self._table_of_get(node.value)) is not None:
            self.looked_up[dotted(node.targets[0])] = table
            return True
        if (table := self._subscripted_table(node)) is not None:
            self._serve(table, [])
            return False  # the unlisted name is a KeyError
        if isinstance(node, ast.Try) and all(map(_ends_by_raising, node.handlers)):
            return self.passes_block(node.body + node.orelse)
        if _may_return([node]):
            self.served.open_ended = True
            return False
        return True

    def _passes_if(self, node: ast.If, following: list[ast.stmt]) -> bool:
        selection = self._selected_by(node.test)
        if selection is None:
            # Both sides are read, since both may serve names.
            return self.passes_block(node.body) | self.passes_block(node.orelse)
        listed, unlisted = (node.body, node.orelse) if selection.when else (node.orelse, node.body)
        self._serve(selection.names, listed + following)
        return self.passes_block(unlisted)

    def _table_of_get(self, node: ast.expr) -> StringTable | None:
        """Return the table of `table.get(name)`."""
        match node:
            case ast.Call(ast.Attribute(table, "get"), [key, *_]) if dotted(key) == self.parameter:
                return strings(table, self.scope)
        return None

    def _subscripted_table(self, statement: ast.stmt) -> StringTable | None:
        """Return the table of a `table[name]` that an assignment or a `return` reads."""
        if isinstance(statement, (ast.Assign, ast.Return)):
            for node in ast.walk(statement):
                match node:
                    case ast.Subscript(table, key, ast.Load()) if dotted(key) == self.parameter:
                        return strings(table, self.scope)
        return None

    def _selected_by(self, test: ast.expr) -> _NameTest | None:
        """Return the names that a test selects, or None if it is no test of the name."""
        match test:
            case ast.UnaryOp(op=ast.Not()):
                negated = self._selected_by(test.operand)
                return negated and _NameTest(negated.names, not negated.when)
            case ast.BoolOp():
                return self._selected_by_operands(test)
            case ast.Compare(ops=[comparison], comparators=[right]):
                return self._selected_by_comparison(test.left, comparison, right)
            case ast.NamedExpr():
                return _name_test(self._table_of_get(test.value))
        variable = dotted(test)
        return _name_test(self.looked_up.get(variable)) if variable else None

    def _selected_by_operands(self, test: ast.BoolOp) -> _NameTest | None:
        """For `and`, one operand that selects is enough. For `or`, every one must."""
        selections = map(self._selected_by, test.values)
        tables = [selection.names for selection in selections if selection and selection.when]
        if isinstance(test.op, ast.And):
            return _name_test(tables[0]) if tables else None
        if len(tables) < len(test.values):
            return None
        return _name_test({name: value for table in tables for name, value in table.items()})

    def _selected_by_comparison(
        self, left: ast.expr, comparison: ast.cmpop, right: ast.expr
    ) -> _NameTest | None:
        if dotted(left) == self.parameter:
            when = isinstance(comparison, (ast.Eq, ast.In))
            if isinstance(comparison, (ast.Eq, ast.NotEq)):
                return _name_test(strings_among([right], self.scope), when)
            if isinstance(right, ast.Call) and dotted(right.func) == "globals":
                return _name_test({}, when)  # Python has looked there already
            return _name_test(strings(right, self.scope), when)
        if isinstance(right, ast.Constant) and right.value is None:
            entry = self._selected_by(left)
            return entry and _NameTest(entry.names, isinstance(comparison, ast.IsNot))
        return None

    def _serve(self, names: StringTable, body: list[ast.stmt]) -> None:
        """Record names as served by these statements, unless they only raise an error."""
        ending = next((node for node in body if isinstance(node, (ast.Return, ast.Raise))), None)
        if ending:
            body = body[: body.index(ending) + 1]
        if isinstance(ending, ast.Raise) and not _may_return(body):
            return
        imports = self._imports_in(body)
        returned = (
            imports.get(dotted(ending.value) or "") if isinstance(ending, ast.Return) else None
        )
        for name, value in names.items():
            provider = imports.get(name) or returned or self._import_in_table(name, value)
            self.served.names.setdefault(name, provider)

    def _imports_in(self, body: list[ast.stmt]) -> dict[str, Binding]:
        imports = {}
        for node in _nodes_in(body):
            if isinstance(node, ast.ImportFrom):
                for alias in node.names:
                    imports[alias.asname or alias.name] = self._import(node, alias.name)
        return imports

    def _import_in_table(self, name: str, value: ast.expr | None) -> Binding | None:
        """Guess an import from a table's value: "module", "module:attribute", or a pair of them."""
        items = getattr(value, "elts", [value])
        parts = [item.value for item in items if isinstance(item, ast.Constant)]
        if not parts or not all(isinstance(part, str) for part in parts):
            return None
        written, _, attribute = ":".join(map(str, parts[:2])).partition(":")
        module = written.lstrip(".")
        statement = ast.ImportFrom(module or None, [], level=len(written) - len(module))
        return self._import(statement, attribute or name)

    def _import(self, statement: ast.ImportFrom, name: str) -> Binding:
        return Binding("import", statement, Origin(import_origin(statement, self.package), name))


def _nodes_in(body: list[ast.stmt]) -> list[ast.AST]:
    return [node for statement in body for node in (statement, *walk_own(statement))]


def _may_return(body: list[ast.stmt]) -> bool:
    return any(isinstance(node, ast.Return) for node in _nodes_in(body))


def _ends_by_raising(handler: ast.ExceptHandler) -> bool:
    return isinstance(handler.body[-1], ast.Raise)
