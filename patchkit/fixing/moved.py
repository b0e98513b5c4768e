"""`moved`: attribute chains, names in strings, and renamed members."""

from __future__ import annotations

import ast
import re

from patchkit.fixing.imports import Imports, spelled
from patchkit.fixing.sources import Edit, Source, Unsafe
from patchkit.fixing.values import Class, Value, Values, last_name, literal
from patchkit.surface import parameters
from patchkit.surface.scope import Function, dotted
from patchkit.targets import Target

_BY_NAME = ("getattr", "setattr", "hasattr", "delattr", "object")  # the last is mock.patch.object
_LOADERS = ("import_module", "__import__", "find_spec", "patch", "importorskip", *_BY_NAME)
_DOTTED = re.compile(r"\w+(\.\w+)*(:\w+(\.\w+)*)?")


def fix(source: Source, values: Values) -> None:
    fixer = _Fixer(source, values)
    for node in source.scopes.around:
        if isinstance(node, (ast.expr, ast.ClassDef)) and not source.is_protected(node.lineno):
            try:
                fixer.visit(node)
            except Unsafe as cause:
                source.leave(node, cause)
    source.groups.append(fixer.edits + fixer.imports.finish())


class _Fixer:
    def __init__(self, source: Source, values: Values) -> None:
        self.source, self.scopes, self.values, self.destinations = source, source.scopes, values, values.destinations
        self.imports = Imports(source, values)
        self.edits: list[Edit] = []

    def visit(self, node: ast.expr | ast.ClassDef) -> None:
        if isinstance(node, ast.ClassDef):
            self._class(Class(self.source, node))
        elif isinstance(node, ast.Attribute):
            self._access(node.value, node.attr, node)
        elif isinstance(node, ast.Constant):
            self._string(node)
        elif isinstance(node, ast.Call):
            self._keywords(node)
            if key := self._key(node):
                self._access(node.args[0], str(key.value), key)

    def _key(self, call: ast.AST) -> ast.Constant | None:
        """The literal of `getattr(holder, "name")` and its kin."""
        if not isinstance(call, ast.Call) or last_name(call.func) not in _BY_NAME or len(call.args) < 2:
            return None
        statement = self.scopes.statement(call)
        lines = range(statement.lineno, (statement.end_lineno or 0) + 1)
        if last_name(call.func) == "hasattr" and any(map(self.source.is_protected, lines)):
            return None  # it is the guard of code that is left alone
        key = call.args[1]
        return key if isinstance(key, ast.Constant) and (literal(key) or "").isidentifier() else None

    def _module(self, node: ast.expr) -> Target | None:
        value = self.values.of(self.source, node)
        is_module = value and isinstance(value.what, Target) and not value.what.path
        return value.what if value and is_module and isinstance(value.what, Target) else None

    def _access(self, holder: ast.expr, name: str, node: ast.Attribute | ast.Constant) -> None:
        module = self._module(holder)
        if not module:
            self._member(holder, name, node)
        elif module.package in self.destinations.packages:
            old, parent = self.destinations.step(module, name), self.scopes.parents[node]
            goes_on = isinstance(parent, ast.Attribute) or (isinstance(node, ast.Attribute) and self._key(parent))
            if old.path or not goes_on:
                self._chain(holder, module, old, node)

    def _chain(self, holder: ast.expr, module: Target, old: Target, node: ast.Attribute | ast.Constant) -> None:
        new = self.destinations.of(old)
        root, alias = self._root(holder)
        start = self._module(root) if root else None
        is_direct = alias and start and (self.imports.is_plain(alias) or self.imports.target(alias) == start)
        # Not so where the chain passes through one of the plugin's own modules.
        is_direct = is_direct and start and spelled(old).startswith(f"{start.module}.")
        if alias and is_direct and not self.imports.is_plain(alias) and start:
            implied = spelled(self.destinations.best(start)) + spelled(old)[len(start.module) :]
        else:
            implied = spelled(old if is_direct else self.destinations.best(module).child(old.name))
        if spelled(new) == implied:
            return
        if not (root and alias and is_direct):
            if new.parent != self.destinations.best(module):
                raise Unsafe(f"{old} is now {new}, and its module is not imported here by name")
            self._rename(node, new.name)
        elif isinstance(node, ast.Attribute):
            self.edits.append(self.source.replacing(node, self.imports.reach(new, root, alias)))
        elif new.parent.module:
            self.edits.append(self.source.replacing(holder, self.imports.reach(new.parent, root, alias)))
            self._rename(node, new.name)
        else:
            raise Unsafe(f"{old} is now the package {new}")

    def _root(self, node: ast.expr) -> tuple[ast.Name | None, ast.alias | None]:
        while isinstance(node, ast.Attribute):
            node = node.value
        return (node, self.imports.serving(node)) if isinstance(node, ast.Name) else (None, None)

    def _rename(self, node: ast.Attribute | ast.Constant, name: str) -> None:
        is_attribute = isinstance(node, ast.Attribute)
        if "." in name and not is_attribute:
            raise Unsafe(f"the member is now `{name}`, which is no single name")
        source = self.source
        self.edits.append(
            source.renaming(node, name) if isinstance(node, ast.Attribute) else source.retyping(node, name)
        )

    def _successor(self, value: Value, name: str) -> tuple[str, ...] | Target | None:
        if name not in self.destinations.members:
            return None
        own, foreign = self.values.lineage(value)
        new = self.destinations.member(foreign, name)
        for cls in own if new else ():
            if name not in cls.members:
                continue
            if not isinstance(new, tuple) or len(new) > 1 or any(new[0] in each.members for each in own):
                return None  # the plugin's own definition keeps its name
            if not self.destinations.member(self.values.lineage(Value(cls))[1], name):
                raise Unsafe(f"`{name}` is now `{new[0]}`, but it comes from the mixin {cls.node.name}")
        return new

    def _member(self, holder: ast.expr, name: str, node: ast.Attribute | ast.Constant) -> None:
        if name not in self.destinations.members:
            return
        value = self.values.of(self.source, holder)
        if value is None and self.destinations.is_renamed(name):
            raise Unsafe(f"`{name}` may be {self.destinations.members[name][0]}, but the object's type is not evident")
        new = value and self._successor(value, name)
        if isinstance(new, tuple):
            self._rename(node, ".".join(new))
        elif new:
            root, alias = self._root(holder)
            is_read = isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load)
            if not (is_read and alias and root is holder and root and value and not value.is_instance):
                raise Unsafe(f"`{name}` is now {new}, outside its class")
            self.edits.append(self.source.replacing(node, self.imports.reach(new, root, alias)))

    def _class(self, cls: Class) -> None:
        own, foreign = self.values.lineage(Value(cls))
        for name in sorted({name for each in own for name in each.members} & self.destinations.members.keys()):
            new = self._successor(Value(cls), name)
            bindings = cls.members.get(name, [])
            if isinstance(new, tuple) and bindings:
                for binding in bindings:
                    if isinstance(binding, (Function, ast.ClassDef)):
                        start = self.source.text.start(binding, decorators=False)
                        found = re.compile(rf"\b{name}\b").search(self.source.text.text, start)
                        assert found
                        self.edits.append(Edit(*found.span(), new[0]))
                self.edits += [self.source.replacing(each, new[0]) for each in self.scopes.uses(name, bindings[0])]
            elif bindings and (where := self.destinations.member(foreign, name)):
                if isinstance(where, Target) or len(where) > 1:
                    now = where if isinstance(where, Target) else ".".join(where)
                    self.source.leave(self.scopes.statement(bindings[0]), f"`{name}` overrides what is now {now}")

    def _keywords(self, call: ast.Call) -> None:
        named = [each for each in call.keywords if each.arg in self.destinations.members]
        if not named:
            return
        callee, is_replace = call.func, dotted(call.func) in ("replace", "dataclasses.replace") and bool(call.args)
        is_init = isinstance(callee, ast.Attribute) and callee.attr == "__init__"
        holder = (
            call.args[0] if is_replace else callee.value if isinstance(callee, ast.Attribute) and is_init else callee
        )
        value = self.values.of(self.source, holder)
        if not value or (value.is_instance and holder is callee):
            return
        if any("__init__" in each.members for each in self.values.lineage(value)[0]):
            return
        for keyword in named:
            new = self._successor(value, keyword.arg or "")
            if new and (isinstance(new, Target) or len(new) > 1 or any(new[0] == x.arg for x in call.keywords)):
                raise Unsafe(f"the field `{keyword.arg}` cannot be passed under its new name here")
            if isinstance(new, tuple) and not self._takes(value, keyword.arg or ""):
                start = self.source.text.start(keyword)
                self.edits.append(Edit(start, start + len(keyword.arg or ""), new[0]))

    def _takes(self, value: Value, name: str) -> bool:
        """A written constructor may keep a parameter's name when the attribute's changes."""
        surface = self.destinations.surface
        for each in self.values.lineage(value)[1]:
            definition = surface.find(self.destinations.best(each)).definition
            if definition and name in parameters.named(parameters.of_call(surface, definition) or []):
                return True
        return False

    def _string(self, node: ast.Constant) -> None:
        text, parent = literal(node) or "", self.scopes.parents[node]
        first, *rest = re.split("[.:]", text)
        if first not in self.destinations.packages or not _DOTTED.fullmatch(text):
            return
        callee = last_name(parent.func) if isinstance(parent, ast.Call) and parent.args[:1] == [node] else ""
        if isinstance(parent, (ast.Expr, ast.JoinedStr)) or "logger" in callee.lower():
            return
        old = Target(first)
        for name in rest:
            old = self.destinations.step(old, name)
        table = parent.value if isinstance(parent, ast.Subscript) else None
        if callee in ("import_module", "__import__", "find_spec") or dotted(table) == "sys.modules":
            old = Target(text)
        head = Target(old.module, old.path[:1])
        new = self.destinations.of(head)
        for name in old.path[1:]:
            member = self.destinations.member([new], name) or (name,)
            new = member if isinstance(member, Target) else Target(new.module, new.path + member)
        if new == old:
            return
        if not old.path and callee not in _LOADERS and dotted(table) != "sys.modules":
            raise Unsafe(f"this string may name the module {old}, which is now {new}")
        self.edits.append(self.source.retyping(node, str(new) if ":" in text else spelled(new)))
