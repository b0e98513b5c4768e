"""What an expression evidently is, across the plugin's files."""

from __future__ import annotations

import ast
from dataclasses import dataclass, replace

from patchkit.fixing.destinations import Destinations
from patchkit.fixing.sources import Source
from patchkit.manifests import fragments
from patchkit.surface.scope import Function, decorator_names, dotted
from patchkit.targets import Target


@dataclass(frozen=True)
class Class:
    """One of the plugin's own."""

    source: Source
    node: ast.ClassDef

    @property
    def members(self) -> dict[str, list[ast.AST]]:
        return self.source.scopes.inside[self.node].bindings


@dataclass(frozen=True)
class Value:
    what: Target | Class
    is_instance: bool = False
    is_super: bool = False


def literal(node: ast.AST | None) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def last_name(node: ast.expr) -> str:
    return node.attr if isinstance(node, ast.Attribute) else node.id if isinstance(node, ast.Name) else ""


class Values:
    def __init__(self, sources: list[Source], destinations: Destinations) -> None:
        self.sources, self.destinations = sources, destinations
        self.modules = {name: each for each in sources for name in each.module_names}
        self._known: dict[ast.AST, Value | None] = {}

    def of(self, source: Source, node: ast.AST) -> Value | None:
        if node not in self._known:
            self._known[node] = None  # ends cycles
            self._known[node] = self._of(source, node)
        return self._known[node]

    def _of(self, source: Source, node: ast.AST) -> Value | None:
        scopes = source.scopes
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Store):
            return self.name(source, node.id, scopes.bindings(node.id, node))
        if isinstance(node, ast.Name):
            parent = scopes.parents[node]
            return self._assigned(source, parent)
        if isinstance(node, ast.Attribute):
            holder = self.of(source, node.value)
            return holder and self.attribute(holder, node.attr)
        if isinstance(node, ast.Call):
            return self._result(source, node)
        if isinstance(node, ast.ClassDef):
            return Value(Class(source, node))
        if isinstance(node, ast.alias):
            statement = scopes.parents[node]
            if isinstance(statement, ast.ImportFrom):
                return self.attribute(Value(Target(scopes.origin(statement))), node.name)
            return Value(Target(node.name if node.asname else node.name.partition(".")[0]))
        if isinstance(node, ast.arg):
            function = scopes.parents[scopes.parents[node]]
            owner = scopes.around[function].node
            if isinstance(function, Function) and isinstance(owner, ast.ClassDef):
                decorators = decorator_names(function)
                if [node] == (function.args.posonlyargs + function.args.args)[:1] and "staticmethod" not in decorators:
                    return Value(Class(source, owner), "classmethod" not in decorators)
            return self._annotated(source, node.annotation, node)
        return None

    def _assigned(self, source: Source, statement: ast.AST) -> Value | None:
        if isinstance(statement, ast.AnnAssign):
            return self._annotated(source, statement.annotation, statement)
        return self.of(source, statement.value) if isinstance(statement, (ast.Assign, ast.NamedExpr)) else None

    def _agreed(self, source: Source, places: list[ast.AST], values: list[Value | None]) -> Value | None:
        """`name = None` beside another binding is a placeholder, and a guarded binding is for another release."""
        kept = {
            value
            for place, value in zip(places, values, strict=True)
            if not isinstance(getattr(source.scopes.parents[place], "value", None), ast.Constant) or value
            if not source.is_protected(getattr(place, "lineno", 1))
        }
        return kept.pop() if len(kept) == 1 else None

    def name(self, source: Source, name: str, bindings: list[ast.AST]) -> Value | None:
        if bindings:
            return self._agreed(source, bindings, [self.of(source, each) for each in bindings])
        for star in reversed(source.scopes.stars):
            target = Target(source.scopes.origin(star), (name,))
            if (other := self.modules.get(target.module)) and name in other.scopes.top.bindings:
                return self.attribute(Value(target.parent), name)
            now = self.destinations.best(target)
            if target in self.destinations.named or now in self.destinations.named:
                return Value(target)
            if self.destinations.surface.find(now).exists:
                return Value(target)
        return None

    def attribute(self, holder: Value, name: str) -> Value | None:
        if isinstance(holder.what, Class):
            return self._field(holder, name)
        if holder.is_instance:
            return None
        if not holder.what.path:
            if f"{holder.what.module}.{name}" in self.modules:
                return Value(Target(f"{holder.what.module}.{name}"))
            if source := self.modules.get(holder.what.module):
                return self.name(source, name, source.scopes.top.bindings.get(name, []))
        return Value(self.destinations.step(holder.what, name))

    def _field(self, holder: Value, name: str) -> Value | None:
        for cls in self.lineage(holder)[0]:
            if name in cls.members:
                return self.name(cls.source, name, cls.members[name])
            stores: list[ast.AST] = [
                each
                for use in cls.source.scopes.names.get("self", ())
                if isinstance(each := cls.source.scopes.parents[use], ast.Attribute) and each.attr == name
                if isinstance(each.ctx, ast.Store) and self.of(cls.source, use) == Value(cls, True)
            ]
            if stores:
                values = [self._assigned(cls.source, cls.source.scopes.parents[each]) for each in stores]
                return self._agreed(cls.source, stores, values)
        return None

    def _result(self, source: Source, call: ast.Call) -> Value | None:
        if dotted(call.func) == "super":
            scope = source.scopes.around[call]
            while scope.parent and not isinstance(scope.node, ast.ClassDef):
                scope = scope.parent
            own = self.of(source, call.args[0] if call.args else scope.node)
            return own and Value(own.what, is_instance=True, is_super=True)
        if last_name(call.func) == "import_module" and len(call.args) == 1 and (name := literal(call.args[0])):
            return Value(Target(name))
        callee = self.of(source, call.func)
        return replace(callee, is_instance=True) if callee and self._is_class(callee) else None

    def _is_class(self, value: Value) -> bool:
        if value.is_instance or isinstance(value.what, Class):
            return not value.is_instance
        definition = self.destinations.surface.find(self.destinations.best(value.what)).definition
        if definition and definition.kind != "external":
            return definition.kind == "class"
        return value.what.name[:1].isupper()

    def _annotated(self, source: Source, node: ast.expr | None, at: ast.AST) -> Value | None:
        if text := literal(node):
            try:
                node = fragments.expression(text)
            except SyntaxError:
                return None
        if isinstance(node, ast.BinOp):
            sides = [each for each in (node.left, node.right) if ast.unparse(each) != "None"]
            return self._annotated(source, sides[0], at) if len(sides) == 1 else None
        if isinstance(node, ast.Subscript):
            outer = last_name(node.value)
            is_type = outer in ("type", "Type")
            inner = self._annotated(source, node.slice if is_type or outer == "Optional" else node.value, at)
            return inner and replace(inner, is_instance=not is_type)
        first, *rest = (dotted(node) or "").split(".")
        value = self.name(source, first, source.scopes.bindings(first, at)) if first else None
        for name in rest:
            value = value and self.attribute(value, name)
        is_vague = value and isinstance(value.what, Target) and value.what.package == "typing"
        return replace(value, is_instance=True) if value and not is_vague else None

    def lineage(self, value: Value) -> tuple[list[Class], list[Target]]:
        """The plugin's own classes behind a value, nearest first, and the foreign ones that they rest on."""
        own: list[Class] = []
        foreign: list[Target] = []
        stack = [value.what]
        while stack:
            each = stack.pop()
            if isinstance(each, Target):
                foreign += [each] if each.path else []
            elif each not in own:
                own.append(each)
                bases = [base.value if isinstance(base, ast.Subscript) else base for base in each.node.bases]
                stack += [found.what for base in reversed(bases) if (found := self.of(each.source, base))]
        return own[value.is_super :], foreign

    def is_shared(self, source: Source, name: str) -> bool:
        """Whether another of the plugin's files may get a name from this one."""
        homes = [Value(Target(each)) for each in source.module_names]
        for other in self.sources:
            if other is source or source.module.rpartition(".")[2] not in other.words:
                continue
            if name not in other.words and "import *" not in other.text.text:
                continue
            for node in other.scopes.around:
                if isinstance(node, ast.ImportFrom) and other.scopes.origin(node) in source.module_names:
                    if any(each.name in (name, "*") for each in node.names):
                        return True
                if isinstance(node, ast.Attribute) and node.attr == name and self.of(other, node.value) in homes:
                    return True
                if (text := literal(node)) and (text == name or f"{source.module}.{name}" in text.replace(":", ".")):
                    return True
        return False
