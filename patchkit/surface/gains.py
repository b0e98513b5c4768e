"""The names that a module or a class gains by running code: reflection, decorators, metaclasses, extensions."""

from __future__ import annotations

import ast
import functools
from typing import TYPE_CHECKING

from patchkit.surface import members
from patchkit.surface.answers import ABSENT, UNKNOWN, Definition, Found, Presence
from patchkit.surface.module import Module
from patchkit.surface.module_names import import_origin
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import dotted, statements

if TYPE_CHECKING:
    from patchkit.surface.model import Surface


class Gains:
    def __init__(self, surface: Surface) -> None:
        self.surface = surface
        self.writes = functools.cache(members.Writes)
        self._computes_names = functools.cache(members.computes_names)
        self._imports_names = functools.cache(members.imports_names)
        self._shapers = functools.cache(self._shapers_of)

    def loads_compiled_code(self, module: Module) -> bool:
        for node in statements(module.syntax.body):
            names = [each.name for each in node.names] if isinstance(node, ast.Import) else []
            if isinstance(node, ast.ImportFrom):
                origin = import_origin(node, module.package)
                names = [origin, *(f"{origin}.{each.name}" for each in node.names)]
            if any(each and each.is_compiled for each in map(self.surface.module, names)):
                return True
        return False

    def in_module(self, module: Module, name: str) -> Found:
        """What a module gains by writing to its own namespace, or by changing its type."""
        reflection = module.reflection
        if name in reflection.bound and name not in module.scope.deleted:
            return Found(Presence.PRESENT)
        doubt = reflection.may_set(name)
        for expression in reflection.copied:
            source = self.surface.evaluate(module, expression)
            if source and source.kind == "value" and source.module and source.module.is_compiled:
                source = self._submodule_of_stub(source)
            if source and not name.startswith("__") and not only_for_stub(source.module, name):
                if (copied := self.surface.attribute(source, name)).exists:
                    return copied
        for expression, wraps in reflection.classes:
            cls = self.surface.evaluate(module, expression)
            if not cls or cls.kind != "class":
                return UNKNOWN
            if (found := self.surface.member(cls, name, on_class=True)).exists:
                return found
            doubt |= found.presence is Presence.UNKNOWN or (
                not wraps and self.surface.member(cls, "__getattr__").exists
            )
        for expression in reflection.helpers:
            helper = self.surface.evaluate(module, expression)
            if not (helper and helper.module and helper.node) or helper.kind != "function":
                return UNKNOWN
            writes = self.writes(helper.module)
            doubt |= self._imports_names(helper.node) or name in writes.spelled or name in writes.defined
        return UNKNOWN if doubt else ABSENT

    def _submodule_of_stub(self, value: Definition) -> Definition | None:
        return self.surface.find(Target(".".join((value.target.module, *value.target.path)))).definition

    def class_may_gain(self, cls: Definition, module: Module, name: str) -> bool:
        """Whether a decorator, a metaclass or a later statement may give the class this member."""
        later = self.writes(module).on_classes
        if (cls.target.name, name) in later or (cls.target.name, "") in later:
            return True
        if cls.target.name in self.writes(module).self_filling:
            return True
        for shaper in self._shapers(cls):
            if shaper is None or members.FROM_METACLASSES.fullmatch(name):
                return True
            if shaper.module and shaper.node:
                if name in self.writes(shaper.module).spelled or self._computes_names(shaper.node):
                    return True
                for base in self.writes(shaper.module).added_bases:
                    added = self.surface.find(Target(shaper.module.name, tuple(base.split(".")))).definition
                    if added and added.kind == "class" and cls not in self.surface.lineage(added):
                        if self.surface.member(added, name).exists:
                            return True
                if shaper.kind == "class" and any(
                    self.surface.member(shaper, each).exists for each in (name, "__getattr__")
                ):
                    return True
        return False

    def metaclass_has(self, cls: Definition, name: str) -> bool:
        metaclasses = (each for each in self._shapers(cls) if each and each.kind == "class")
        return any(name in self.surface.scope_of(each).names for each in metaclasses)

    def _shapers_of(self, cls: Definition) -> list[Definition | None]:
        """Its decorators and its metaclass. None stands for one that cannot be read."""
        if not isinstance(cls.node, ast.ClassDef) or not cls.module:
            return []
        found: list[Definition | None] = []
        for each in (*cls.node.decorator_list, *(each.value for each in cls.node.keywords if each.arg == "metaclass")):
            callee = each.func if isinstance(each, ast.Call) else each
            shaper = self.surface.evaluate(cls.module, callee) or self._method_of_instance(cls.module, callee)
            name = shaper.target.name if shaper else (dotted(callee) or "").rpartition(".")[2]
            if name in members.PLAIN_DECORATORS or name == "ABCMeta":
                found.append(Definition(Target("builtins", (name,)), "external"))
            else:
                found.append(shaper if shaper and shaper != cls and shaper.kind in ("function", "class") else None)
        return found

    def _method_of_instance(self, module: Module, expression: ast.expr) -> Definition | None:
        """`registry.add`, after `registry = Registry()`."""
        if not isinstance(expression, ast.Attribute):
            return None
        instance = self.surface.evaluate(module, expression.value)
        call = getattr(instance and instance.node, "value", None)
        if not (instance and instance.module and isinstance(call, ast.Call)):
            return None
        cls = self.surface.evaluate(instance.module, call.func)
        return self.surface.member(cls, expression.attr).definition if cls and cls.kind == "class" else None


def only_for_stub(module: Module | None, name: str) -> bool:
    """A stub imports names for its own annotations, which the compiled module need not have."""
    live = module.scope.names.get(name) if module and module.is_compiled else None
    return live is not None and live.bindings[-1].kind in ("import", "module")
