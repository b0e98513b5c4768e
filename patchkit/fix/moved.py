"""`moved`: attribute chains, names in strings, and renamed members."""

from __future__ import annotations

import ast
import re

from patchkit.fix import guards, members
from patchkit.fix.calls import Change, is_ambiguous
from patchkit.fix.imports import Imports, spelled
from patchkit.fix.monkeypatches import Monkeypatches, is_written
from patchkit.fix.sources import Edit, Source, Unsafe
from patchkit.plugin.values import BY_NAME, Class, Value, Values, last_name, literal
from patchkit.surface import parameters
from patchkit.surface.scope import Function, dotted
from patchkit.surface.targets import Target

_LOADERS = ("import_module", "__import__", "find_spec", "patch", "importorskip", *BY_NAME)


def fix(sources: list[Source], values: Values, changes: list[Change]) -> None:
    monkeypatches = Monkeypatches(values)
    for source in sources:
        with source.guarding_depth():
            _Fixer(source, values, monkeypatches, changes).fix()


class _Fixer:
    def __init__(self, source: Source, values: Values, monkeypatches: Monkeypatches, changes: list[Change]) -> None:
        self.source, self.scopes, self.values, self.destinations = source, source.scopes, values, values.destinations
        self.monkeypatches, self.changes = monkeypatches, changes
        self.imports = Imports(source, values)
        self.edits: list[Edit] = []

    def fix(self) -> None:
        for node in self.scopes.around:
            if isinstance(node, (ast.expr, ast.ClassDef)) and not self.source.is_protected(node.lineno):
                try:
                    self.visit(node)
                except Unsafe as cause:
                    self.source.leave(node, cause)
        guards.list_other_fallbacks(self.source, self.values)
        self.source.groups.append(self.edits + self.imports.finish())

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
        if not isinstance(call, ast.Call) or last_name(call.func) not in BY_NAME or len(call.args) < 2:
            return None
        key = call.args[1]
        return key if isinstance(key, ast.Constant) and (literal(key) or "").isidentifier() else None

    def _is_kept_probe(self, node: ast.Attribute | ast.Constant, new: Target) -> bool:
        call = self.scopes.parents[node]
        if isinstance(node, ast.Constant) and isinstance(call, ast.Call):
            if last_name(call.func) in ("hasattr", "find_spec"):
                return guards.is_probe_kept(self.source, self.values, call, str(node.value), new)
        return False

    def _module(self, node: ast.expr) -> Target | None:
        return self.values.module(self.source, node)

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
        alias = alias if is_direct else None
        is_written_out = alias and self.imports.is_plain(alias)
        leads_to = module.module if is_written_out else self._where_it_leads(holder)
        implied = f"{leads_to}.{old.name}"
        if spelled(new) == implied or self._is_kept_probe(node, new):
            return
        if is_written(self.source, node):
            self.monkeypatches.require_safe(old, new)
        if not alias and spelled(new.parent) == leads_to:
            self._rename(node, new.name)
        elif not root or not (alias or self._is_imported(root)):
            raise Unsafe(f"{old} is now {new}, and its module is not imported here by name")
        elif isinstance(node, ast.Attribute):
            self.edits.append(self.source.replacing(node, self.imports.reach(new, root, alias)))
        elif new.parent.module:
            self.edits.append(self.source.replacing(holder, self.imports.reach(new.parent, root, alias)))
            self._rename(node, new.name)
        else:
            raise Unsafe(f"{old} is now the package {new}")

    def _where_it_leads(self, chain: ast.expr) -> str:
        """The module that a chain will name, once the import or the assignment that it starts from is fixed."""
        inner = self._module(chain.value) if isinstance(chain, ast.Attribute) else None
        if isinstance(chain, ast.Attribute) and inner and inner.package in self.destinations.packages:
            return f"{self._where_it_leads(chain.value)}.{chain.attr}"
        return spelled(self.destinations.best(self._module(chain) or Target("")))

    def _root(self, node: ast.expr) -> tuple[ast.Name | None, ast.alias | None]:
        while isinstance(node, ast.Attribute):
            node = node.value
        return (node, self.imports.serving(node)) if isinstance(node, ast.Name) else (None, None)

    def _is_imported(self, name: ast.Name) -> bool:
        """Whether only imports bind a name. A variable may hold something else, such as a test's stand-in."""
        return all(isinstance(binding, ast.alias) for binding in self.scopes.bindings(name.id, name))

    def _rename(self, node: ast.Attribute | ast.Constant, name: str) -> None:
        is_attribute = isinstance(node, ast.Attribute)
        if "." in name and not is_attribute:
            raise Unsafe(f"the member is now `{name}`, which is no single name")
        source = self.source
        self.edits.append(
            source.renaming(node, name) if isinstance(node, ast.Attribute) else source.retyping(node, name)
        )

    def _member(self, holder: ast.expr, name: str, node: ast.Attribute | ast.Constant) -> None:
        if name not in self.destinations.members:
            return
        value = self.values.of(self.source, holder)
        places = (self.destinations.best(old).path for old in self.destinations.members[name])
        if not value and any(path[-2:] == (last_name(holder), name) for path in places):
            return  # it is spelled as the new way to the member, as in `engine.config.size`
        new = members.successor(self.values, value, name)
        if (
            not value
            or not new
            or self._is_kept_probe(node, new if isinstance(new, Target) else Target("", ("", *new)))
        ):
            return
        if isinstance(new, tuple):
            self._require_same_meaning(node, value, name, new)
            self._rename(node, ".".join(new))
        else:
            root, alias = self._root(holder)
            is_read = isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load)
            if not (is_read and root and self._is_imported(root) and not value.is_instance):
                raise Unsafe(f"`{name}` is now {new}, outside its class")
            is_direct = root is holder and alias and self.imports.target(alias).package == new.package
            self.edits.append(self.source.replacing(node, self.imports.reach(new, root, alias if is_direct else None)))

    def _require_same_meaning(self, node: ast.expr, value: Value, name: str, new: tuple[str, ...]) -> None:
        function = self.scopes.around[node].node
        if isinstance(function, Function) and (function.name,) == new and not value.is_super:
            if members.reads_own(function, name) and isinstance(value.what, Class):
                raise Unsafe(f"`{name}` is now `{new[0]}`, so this method would call itself: use super()")
        if isinstance(node, ast.Attribute) and self._is_only_declared(node.value, value):
            if double := members.look_alike(self.values, name, new[0]):
                cause = f"`{name}` is now `{new[0]}`"
                raise Unsafe(f"{cause}, but this object may be a {double.node.name}, which keeps the old name")
        call = self.scopes.parents[node]
        if isinstance(call, ast.Call) and call.func is node and not value.is_super:
            classes = self.values.lineage(value)[1]
            for change in self.changes:
                if (change.name,) == new and self.destinations.descends(classes, change.holder):
                    if is_ambiguous(change, [*call.args[not value.is_instance :], *call.keywords]):
                        cause = f"`{name}` is now `{new[0]}`, whose parameters changed too, and this call fits both"
                        raise Unsafe(f"{cause}: name its arguments")

    def _is_only_declared(self, holder: ast.expr, value: Value) -> bool:
        """Whether other code supplies the object, which then need not be of the class that is evident here."""
        bindings = self.scopes.bindings(holder.id, holder) if isinstance(holder, ast.Name) else []
        is_parameter = any(isinstance(binding, ast.arg) and binding.annotation for binding in bindings)
        return value.is_instance and (is_parameter or isinstance(holder, ast.Attribute))

    def _class(self, cls: Class) -> None:
        own, foreign = self.values.lineage(Value(cls))
        for name in sorted({name for each in own for name in each.members} & self.destinations.members.keys()):
            bindings = cls.members.get(name, [])
            try:
                new = members.successor(self.values, Value(cls), name)
            except Unsafe as cause:
                self.source.leave(self.scopes.statement(bindings[0]) if bindings else cls.node, cause)
                continue
            if isinstance(new, tuple) and bindings:
                self.source.changed_members.add((cls.node.name, name))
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
        if not value:
            is_builder = is_replace or self.values.is_computed(self.source, callee)
            for keyword in named if is_builder else ():
                members.successor(self.values, None, keyword.arg or "")
            return
        if value.is_instance and holder is callee:
            return
        if isinstance(value.what, Target) and not (value.is_instance or self.values.is_class(value)):
            return  # a function
        own, foreign = self.values.lineage(value)
        constructor = next((cls.members["__init__"][-1] for cls in own if "__init__" in cls.members), None)
        for keyword in named:
            if not self.destinations.member(foreign, keyword.arg or ""):
                continue
            if constructor:
                taken = parameters.of_arguments(constructor.args) if isinstance(constructor, Function) else []
                if keyword.arg not in parameters.named(taken) and not self._takes(value, keyword.arg or ""):
                    raise Unsafe(f"the field `{keyword.arg}` has a new name, and this constructor may pass it on")
                continue
            new = members.successor(self.values, value, keyword.arg or "")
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
        callee = last_name(parent.func) if isinstance(parent, ast.Call) and parent.args[:1] == [node] else ""
        if isinstance(parent, ast.Expr) or "logger" in callee.lower():
            return
        old = self.destinations.parse(text)
        if old is None or isinstance(parent, ast.JoinedStr):
            self._list_other_string(text, parent)
            return
        table = parent.value if isinstance(parent, ast.Subscript) else None
        if callee in ("import_module", "__import__", "find_spec") or dotted(table) == "sys.modules":
            old = Target(text)
        head = Target(old.module, old.path[:1])
        new = self.destinations.of(head)
        for name in old.path[1:]:
            member = self.destinations.member([new], name) or (name,)
            new = member if isinstance(member, Target) else Target(new.module, new.path + member)
        if new == old or self._is_kept_probe(node, new):
            return
        if is_written(self.source, node):
            self.monkeypatches.require_safe(old, new)
        gives_package = callee == "__import__" and isinstance(self.scopes.parents[parent], ast.Attribute)
        is_loaded = (callee in _LOADERS and not gives_package) or dotted(table) == "sys.modules"
        if not old.path and not is_loaded:
            raise Unsafe(f"this string may name the module {old}, which is now {new}")
        self.edits.append(self.source.retyping(node, str(new) if ":" in text else spelled(new)))

    def _list_other_string(self, text: str, parent: ast.AST) -> None:
        """The start of a computed name, a relative module, or a way to upstream through one of the plugin's modules."""
        if isinstance(parent, ast.Call) and last_name(parent.func) == "import_module" and text.startswith("."):
            anchors = [*parent.args[1:], *(keyword.value for keyword in parent.keywords)]
            text = "".join(literal(anchor) or "" for anchor in anchors) + text
        if old := self.destinations.parse(text.rstrip(".:")):
            if (new := self.destinations.best(old)) != old:
                raise Unsafe(f"this string may be part of a name in {old}, which is now {new}")
            return
        first, *rest = re.split("[.:]", text)
        if self.destinations.words.isdisjoint(rest) or not all(map(str.isidentifier, [first, *rest])):
            return
        value: Value | None = Value(Target(self.values.project.absolute(first, self.source)))
        for name in rest if value != Value(Target(first)) else ():
            if value and self._has_lost(value, name):
                raise Unsafe(f"this string reaches `{name}`, which has moved, through one of the plugin's modules")
            value = value and self.values.attribute(value, name)

    def _has_lost(self, holder: Value, name: str) -> bool:
        if isinstance(holder.what, Target) and not holder.what.path:
            destinations = self.destinations
            new = destinations.best(destinations.step(holder.what, name))
            return (new.parent, new.name) != (destinations.best(holder.what), name)
        return bool(self.destinations.member(self.values.lineage(holder)[1], name))
