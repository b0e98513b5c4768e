"""What an expression evidently is, across the plugin's files."""

from __future__ import annotations

import ast
import contextlib
from dataclasses import dataclass, replace

from patchkit.fix.destinations import Destinations
from patchkit.fix.sources import Source
from patchkit.manifests import fragments
from patchkit.plugin.project import Project
from patchkit.surface.scope import Function, decorator_names, dotted
from patchkit.surface.targets import Target

BY_NAME = ("getattr", "setattr", "hasattr", "delattr", "object")  # the last is mock.patch.object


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


def last_name(node: ast.AST) -> str:
    return node.attr if isinstance(node, ast.Attribute) else node.id if isinstance(node, ast.Name) else ""


class Values:
    def __init__(self, project: Project, destinations: Destinations) -> None:
        self.project, self.destinations = project, destinations
        self._known: dict[ast.AST, Value | None] = {}
        self._subclasses: dict[Class, list[Class]] = {}

    def module(self, source: Source, node: ast.AST) -> Target | None:
        value = self.of(source, node)
        return value.what if value and isinstance(value.what, Target) and not value.what.path else None

    def imported(self, source: Source, alias: ast.alias) -> Target:
        """What an import asks for, without following it into the plugin's other files."""
        statement = source.scopes.parents[alias]
        if not isinstance(statement, ast.ImportFrom):
            return Target(alias.name)
        origin = Target(source.scopes.origin(statement))
        return origin if alias.name == "*" else self.destinations.step(origin, alias.name)

    def is_computed(self, source: Source, callee: ast.expr) -> bool:
        """Whether what is called comes from a variable or an expression, and so may be any class."""
        if isinstance(callee, ast.Name):
            bindings = source.scopes.bindings(callee.id, callee)
            is_variable = any(isinstance(binding, (ast.Name, ast.arg)) for binding in bindings)
            return is_variable and self.of(source, callee) is None
        return last_name(callee).endswith(("cls", "class", "class__")) or not isinstance(callee, ast.Attribute)

    def function(self, source: Source, node: ast.expr) -> Function | ast.Lambda | None:
        """The function of the plugin's own that an expression evidently is."""
        if isinstance(node, ast.Lambda):
            return node
        if isinstance(node, ast.Call) and last_name(node.func) in ("staticmethod", "classmethod") and node.args:
            return self.function(source, node.args[0])
        bindings = source.scopes.bindings(node.id, node) if isinstance(node, ast.Name) else []
        if isinstance(node, ast.Attribute) and (holder := self.of(source, node.value)):
            bindings = self._bindings_in(holder.what, node.attr)
        if len(bindings) == 1 and isinstance(alias := bindings[0], ast.alias) and isinstance(node, ast.Name):
            imported = self.imported(source, alias)
            bindings = self._bindings_in(self._named(source, imported.module).what, imported.name)
        return bindings[-1] if bindings and isinstance(bindings[-1], Function) else None

    def _bindings_in(self, holder: Target | Class, name: str) -> list[ast.AST]:
        if isinstance(holder, Class):
            return holder.members.get(name, [])
        source = None if holder.path else self.project.modules.get(holder.module)
        return source.scopes.top.bindings.get(name, []) if source else []

    def _named(self, source: Source, module: str) -> Value:
        return Value(Target(self.project.absolute(module, source)))

    def of(self, source: Source, node: ast.AST) -> Value | None:
        if node not in self._known:
            self._known[node] = None  # ends cycles
            with contextlib.suppress(RecursionError):  # the end of so long a chain is not evident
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
                return self.attribute(self._named(source, scopes.origin(statement)), node.name)
            return self._named(source, node.name if node.asname else node.name.partition(".")[0])
        if isinstance(node, ast.Subscript) and dotted(node.value) == "sys.modules":
            return self._named(source, module) if (module := literal(node.slice)) else None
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
        return self._from_stars(source, name, {source})

    def _from_stars(self, source: Source, name: str, seen: set[Source]) -> Value | None:
        found = (self._from_star(source, star, name, seen) for star in reversed(source.scopes.stars))
        return next(filter(None, found), None)

    def _from_star(self, source: Source, star: ast.ImportFrom, name: str, seen: set[Source]) -> Value | None:
        target = Target(self.project.absolute(source.scopes.origin(star), source), (name,))
        if other := self.project.modules.get(target.module):
            if name in other.scopes.top.bindings:
                return self.attribute(Value(target.parent), name)
            return None if other in seen else self._from_stars(other, name, seen | {other})
        destinations = self.destinations
        now = destinations.best(target)
        is_named = target in destinations.named or now in destinations.named
        return Value(target) if is_named or destinations.surface.find(now).exists else None

    def may_export(self, source: Source, star: ast.ImportFrom, name: str) -> bool:
        """Whether a star import may bind a name."""
        origin = self.project.absolute(source.scopes.origin(star), source)
        if other := self.project.modules.get(origin):
            return name in other.words or other.may_have_star
        module = self.destinations.best(Target(origin))
        return not self.destinations.is_gone(module.child(name))

    def attribute(self, holder: Value, name: str) -> Value | None:
        if isinstance(holder.what, Class):
            return self._field(holder, name)
        if holder.is_instance:
            return None
        if not holder.what.path:
            source = self.project.modules.get(holder.what.module)
            bindings = source.scopes.top.bindings.get(name, []) if source else []
            if self.project.has(inner := f"{holder.what.module}.{name}"):
                # A package may bind a submodule's name to something else.
                rebound = self.name(source, name, bindings) if source and bindings else None
                return rebound or Value(Target(inner))
            if source:
                return self.name(source, name, bindings)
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
            return self._named(source, name)
        callee = self.of(source, call.func)
        return replace(callee, is_instance=True) if callee and self.is_class(callee) else None

    def is_class(self, value: Value) -> bool:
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
                stack += [found.what for base in reversed(_bases(each.node)) if (found := self.of(each.source, base))]
        return own[value.is_super :], foreign

    def has_unclear_base(self, cls: Class) -> bool:
        for base in _bases(cls.node):
            value = self.of(cls.source, base)
            is_builtin = isinstance(base, ast.Name) and not cls.source.scopes.bindings(base.id, base)
            if value is None and not is_builtin:
                return True
        return False

    def subclasses(self, cls: Class) -> list[Class]:
        """The plugin's classes that inherit from one of its own."""
        if cls not in self._subclasses:
            found = [cls]
            for parent in found:
                for source in (file for file in self.project.sources if parent.node.name in file.words):
                    heirs = (Class(source, node) for node in source.scopes.classes)
                    found += [heir for heir in heirs if heir not in found and parent in self.lineage(Value(heir))[0]]
            self._subclasses[cls] = found[1:]
        return self._subclasses[cls]


def _bases(cls: ast.ClassDef) -> list[ast.expr]:
    return [base.value if isinstance(base, ast.Subscript) else base for base in cls.bases]
