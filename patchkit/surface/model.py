"""Answers `does this target exist, and what is it?` across modules, re-exports and base classes."""

from __future__ import annotations

import ast
import functools
import re
import types
from collections.abc import Collection, Iterable
from dataclasses import replace

from patchkit.surface import members, standard
from patchkit.surface.answers import ABSENT, OBJECT, UNKNOWN, Definition, Found, Presence
from patchkit.surface.gains import Gains, only_for_stub
from patchkit.surface.lineage import Lineages
from patchkit.surface.module import Module, find_module, skimmed_modules
from patchkit.surface.scope import Binding, BodyScope, read_scope
from patchkit.surface.targets import Target
from patchkit.surface.world import World
from patchkit.syntax.nodes import Function, dotted, is_accessor, is_overload

__all__ = ["Definition", "Found", "Presence", "Surface"]

_MODULE_ATTRIBUTES = {"__name__", "__doc__", "__file__", "__spec__", "__loader__", "__package__", "__dict__"}
_MODULE_ATTRIBUTES |= {"__builtins__", "__cached__", *dir(types.ModuleType)}
_MODULE_ATTRIBUTES -= {"__dir__"}  # a module may define its own, so a patch may add one


class Surface:
    def __init__(self, world: World, skimmed: Collection[str] = ()) -> None:
        """The `skimmed` packages are read faster, but a syntax error inside one of their functions is not seen."""
        self.world, self._skimmed = world, skimmed
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._modules: dict[str, Module | None] = {}
        self._names: dict[tuple[str, str], Found] = {}
        self._open: set[object] = set()  # look-ups under way, to end cycles
        self._cut_short = 0
        self.scope_of = functools.cache(self._scope_of)
        self.instance_attribute = functools.cache(members.instance_attribute)
        self._gains = Gains(self)
        self._lineages = Lineages(self.bases, root=OBJECT)

    @property
    def parsed_count(self) -> int:
        return sum(each.is_parsed for each in self._modules.values() if each)

    def forget(self) -> None:
        """Free every syntax tree. What is asked for again is parsed again."""
        for module in filter(None, self._modules.values()):
            module.forget()
        members.forget()
        vars(self._gains).clear()  # its caches refer to it, and the collector may be off
        self._start_afresh()

    def share(self, modules: Iterable[Module]) -> None:
        """Take modules that another surface has parsed already."""
        self._modules.update((module.name, module) for module in modules)

    def module(self, name: str) -> Module | None:
        if name not in self._modules:
            tree = self.world.tree(name.partition(".")[0]) if not standard.is_standard(name) else None
            parent = self.module(name.rpartition(".")[0]) if "." in name else None
            reachable = tree and ("." not in name or (parent and parent.is_package))
            if tree and reachable:
                is_skimmed = tree.package in self._skimmed
                self._modules[name] = tree.derived(skimmed_modules)(name) if is_skimmed else find_module(tree, name)
            else:
                self._modules[name] = None
        return self._modules[name]

    def find(self, target: Target) -> Found:
        found = self._find_module(target.module)
        for name in target.path:
            if found.definition is None:
                return ABSENT if found.presence is Presence.ABSENT else UNKNOWN
            outer, owner = found, found.definition
            found = self.member(owner, name, on_class=True) if owner.kind == "class" else self.attribute(owner, name)
            if outer.presence is Presence.CONDITIONAL and found.exists:
                found = replace(found, presence=Presence.CONDITIONAL)
        return found

    def _find_module(self, name: str) -> Found:
        if module := self.module(name):
            return Found(Presence.PRESENT, Definition(Target(name), "module", module))
        if standard.is_standard(name):
            return Found(Presence.PRESENT, Definition(Target(name), "external"))
        if self.world.assumes(name.partition(".")[0]):
            return Found(Presence.UNKNOWN, Definition(Target(name), "external"))
        ancestor = next(filter(None, (self.module(each.module) for each in Target(name).enclosing())), None)
        return UNKNOWN if ancestor and ancestor.is_compiled else ABSENT

    def attribute(self, owner: Definition, name: str) -> Found:
        if owner.kind == "module" and owner.module:
            return self.name_in(owner.module, name)
        if owner.kind == "class":
            return self.member(owner, name)
        if owner.kind == "external":
            target = owner.target.child(name)
            if owner.target.module in standard.INSPECTED:
                return Found(Presence.PRESENT, Definition(target, "external")) if standard.has(target) else ABSENT
            given = members.FROM_LIBRARIES.get((owner.target.package, owner.target.name))
            if given and not re.fullmatch(given, name):
                return ABSENT
            return Found(Presence.UNKNOWN, Definition(target, "external"))
        if isinstance(owner.node, Function) and not owner.node.decorator_list and owner.module:
            assigned = f"{owner.target.name}.{name}".encode() in owner.module.source
            return UNKNOWN if assigned or hasattr(_rebinds_itself, name) else ABSENT
        return UNKNOWN

    def name_in(self, module: Module, name: str) -> Found:
        key = (module.name, name)
        if key in self._names:
            return self._names[key]
        if key in self._open:
            self._cut_short += 1
            return self._submodule(module, name) or ABSENT
        self._open.add(key)
        before = self._cut_short
        try:
            found = self._name_in(module, name)
        finally:
            self._open.remove(key)
        if before == self._cut_short or not self._open:
            self._names[key] = found
        return found

    def _submodule(self, module: Module, name: str) -> Found | None:
        full = f"{module.name}.{name}"
        return self._find_module(full) if module.is_package and self.module(full) else None

    def _name_in(self, module: Module, name: str) -> Found:
        scope = module.scope
        live = scope.names.get(name)
        own = live and self._bound(module, Target(module.name, (name,)), scope, name)
        if own and live and own.definition is None and self._is_gone(live.bindings):
            own = None
        if own and module.is_replaced:
            own = replace(own, presence=Presence.CONDITIONAL)
        doubt = False
        conditional = None
        for star, always in reversed(scope.stars):
            if own and live and live.certain and star.node.lineno < live.bindings[-1].node.lineno:
                break
            found = self.through_star(star.origin[0], name)
            if found.presence is Presence.PRESENT and always and name not in scope.deleted:
                return found
            if found.exists and name not in scope.deleted:
                conditional = conditional or replace(found, presence=Presence.CONDITIONAL)
            doubt |= found.presence is Presence.UNKNOWN and name not in scope.deleted
        if own or conditional:
            return own or conditional or UNKNOWN
        if name in module.served.names:
            bindings = (module.served.names[name], scope.for_typing.get(name))
            definitions = (self._define(module, Target(module.name, (name,)), each) for each in bindings if each)
            return Found(Presence.PRESENT, next((each for each in definitions if each and each.module), None))
        if submodule := self._submodule(module, name):
            return submodule
        if name in _MODULE_ATTRIBUTES or (name == "__path__" and module.is_package):
            return Found(Presence.PRESENT)
        if module.is_compiled and name in scope.annotations:
            return Found(Presence.PRESENT)
        # Compiled code can add names to a module, whose `__all__` is then the only trace of them.
        doubt |= bool(module.listed and name in module.listed[0]) and self._gains.loads_compiled_code(module)
        reflected = self._gains.in_module(module, name)
        if reflected.exists:
            return reflected
        if not (doubt or module.is_open_ended or reflected.presence is Presence.UNKNOWN):
            return ABSENT
        # What such a module tells type checkers is the best hint at what it computes.
        hinted = scope.for_typing.get(name)
        hints = [self._define(module, Target(module.name, (name,)), hinted) if hinted else None]
        hints += (self.through_star(origin, name).definition for origin in scope.stars_for_typing)
        return Found(Presence.UNKNOWN, next(filter(None, hints), None))

    def _is_gone(self, bindings: tuple[Binding, ...]) -> bool:
        """Whether each of them imports a name that its module certainly lacks."""
        before = self._cut_short
        for binding in bindings:
            origin = self.module(binding.origin[0]) if binding.kind == "import" else None
            # A package may lack only a submodule that is built or generated when it is installed.
            if not origin or (origin.is_package and binding.origin[1].startswith("_")):
                return False
            if self.name_in(origin, binding.origin[1]).presence is not Presence.ABSENT:
                return False
        return before == self._cut_short

    def through_star(self, origin: str, name: str) -> Found:
        module = self.module(origin)
        if module is None:
            if origin in standard.INSPECTED:
                return self.find(Target(origin, (name,))) if standard.exports(origin, name) else ABSENT
            return ABSENT if name.startswith("_") else UNKNOWN
        listed, more = module.listed or (set(), False)
        if name in listed:
            return replace(self.name_in(module, name), presence=Presence.PRESENT)
        if module.listed and not more:
            return ABSENT
        if not module.listed and (name.startswith("_") or name in module.served.names):
            return UNKNOWN if module.is_compiled and not module.path else ABSENT
        if only_for_stub(module, name):
            return UNKNOWN
        found = self.name_in(module, name)
        imported = name in module.scope.names or not self._submodule(module, name)
        return UNKNOWN if found.exists and (more or not imported) else found

    def _bound(self, module: Module, target: Target, scope: BodyScope, name: str) -> Found:
        live = scope.names[name]
        # Of `try: from a import b` and `except: b = None`, the import says more.
        bindings = sorted(live.bindings, key=lambda each: each.kind == "value")
        if bindings[0].kind == "function" or _rebinds_itself(bindings[0], name):
            earlier = [each for each in scope.history[name] if each.kind in ("function", "class")]
            plain = [each for each in earlier if not is_overload(each.node) and not is_accessor(each.node)]
            if plain and bindings[0] not in plain:
                bindings.insert(0, plain[-1])
        definition = next(filter(None, (self._define(module, target, each) for each in bindings)), None)
        return Found(Presence.PRESENT if live.certain else Presence.CONDITIONAL, definition)

    def _define(self, module: Module, target: Target, binding: Binding) -> Definition | None:
        if binding.kind == "module":
            return self._find_module(binding.origin[0]).definition
        if binding.kind == "import":
            return self.find(Target(binding.origin[0], (binding.origin[1],))).definition
        if binding.kind == "value" and dotted(binding.value) and target not in self._open:
            self._open.add(target)
            try:
                holder = self.find(target.parent).definition if len(target.path) > 1 else None
                beside = holder and dotted(binding.value) in self.scope_of(holder).names
                if holder and beside:
                    aliased = self.member(holder, dotted(binding.value) or "").definition
                else:
                    aliased = self.evaluate(module, binding.value)
            finally:
                self._open.remove(target)
            if aliased and aliased.kind != "value":
                return aliased
        return Definition(target, binding.kind, module, binding.node)

    def evaluate(self, module: Module, expression: ast.expr | None) -> Definition | None:
        """What a dotted name, subscripted or not, means at a module's top level."""
        if isinstance(expression, ast.Subscript):
            expression = expression.value
        first, *rest = (dotted(expression) or "").split(".")
        found = self.name_in(module, first) if first else ABSENT
        if not found.exists and first in module.scope.for_typing:
            definition = self._define(module, Target(module.name, (first,)), module.scope.for_typing[first])
        else:
            definition = (found if found.exists else self.find(Target("builtins", (first or "?",)))).definition
        for name in rest:
            definition = definition and self.attribute(definition, name).definition
        return definition

    def _scope_of(self, cls: Definition) -> BodyScope:
        is_class = isinstance(cls.node, ast.ClassDef) and cls.module
        return read_scope(cls.node.body, cls.module.package) if is_class else BodyScope()  # type: ignore[union-attr]

    def bases(self, cls: Definition) -> list[Definition | None]:
        """None stands for a base that cannot be resolved."""
        if not isinstance(cls.node, ast.ClassDef) or not cls.module:
            return []
        bases = []
        for expression in cls.node.bases:
            base = self.evaluate(cls.module, expression)
            if base == cls:  # `class A(A)`, after importing A
                imported = [each for each in cls.module.scope.history[cls.target.name] if each.kind == "import"]
                base = self._define(cls.module, cls.target, imported[-1]) if imported else None
            bases.append(base if base and base.kind in ("class", "external") else None)
        return bases

    def lineage(self, cls: Definition) -> list[Definition | None]:
        """Return a class and its ancestors in Python's order. None stands for unresolved bases."""
        return self._lineages.of(cls)

    def member(self, cls: Definition, name: str, on_class: bool = False) -> Found:
        """With `on_class`, what only an instance's `__getattr__` could give counts as absent, unless it is spelled."""
        doubt = False
        for each in self.lineage(cls):
            if each is None or each.module is None:
                inherited = self.attribute(each, name) if each else UNKNOWN
                if inherited.exists:
                    return inherited
                doubt |= inherited.presence is Presence.UNKNOWN
                doubt |= bool(members.FROM_METACLASSES.fullmatch(name)) and not name.startswith("__")
                continue
            scope, target = self.scope_of(each), each.target.child(name)
            private = name.removeprefix("_" + each.target.name.lstrip("_"))
            for spelling in (name, private) if private.startswith("__") else (name,):
                if spelling in scope.names:
                    return self._bound(each.module, target, scope, spelling)
            node = scope.annotations.get(name) or self.instance_attribute(each.node, name)
            if node:
                return Found(Presence.PRESENT, Definition(target, "value", each.module, node))
            doubt = doubt or each.module.is_compiled or self._gains.class_may_gain(each, each.module, name)
            if "__getattr__" in scope.names and not doubt:
                modules = (kin.module for kin in self.lineage(cls) if kin and kin.module)
                doubt = not on_class or any(name in self._gains.writes(module).spelled for module in modules)
        if hasattr(object, name) or name in ("__dict__", "__module__", "__name__", "__qualname__", "__mro__"):
            return Found(Presence.PRESENT, Definition(Target("builtins", ("object", name)), "external"))
        if doubt and any(self._gains.metaclass_has(each, name) for each in self.lineage(cls) if each):
            return UNKNOWN  # the class has it, and its instances do not
        return Found(Presence.UNKNOWN, doubt_is_remote=True) if doubt else ABSENT

    def descends_from(self, cls: Definition, package: str, name: str) -> bool:
        """Whether a class of that name, from that package, is among its bases, whether or not it can be read."""
        for each in filter(None, self.lineage(cls)):
            if (each.target.package, each.target.name) == (package, name):
                return True
            if isinstance(each.node, ast.ClassDef) and each.module:
                for base in each.node.bases:
                    first, *rest = (dotted(base) or "").split(".")
                    for binding in each.module.scope.history.get(first, ()):
                        module, imported = binding.origin
                        if (module.partition(".")[0], (rest or [imported])[-1]) == (package, name):
                            return True
        return False


def _rebinds_itself(binding: Binding, name: str) -> bool:
    """`f = decorate(f)`."""
    return isinstance(binding.value, ast.Call) and name in map(dotted, binding.value.args)
