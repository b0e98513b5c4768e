"""Answers `does this target exist, and what is it?` across modules, re-exports and base classes."""

from __future__ import annotations

import ast
import enum
import functools
import importlib
import sys
from dataclasses import dataclass, replace
from typing import Literal

from patchkit.surface.module import Module, find_module
from patchkit.surface.scope import (
    Binding,
    Function,
    Scope,
    decorator_names,
    dotted,
    is_accessor,
    is_overload,
    read_scope,
    without_docstring,
)
from patchkit.surface.world import World
from patchkit.targets import Target

_MODULE_ATTRIBUTES = {"__name__", "__doc__", "__file__", "__spec__", "__loader__", "__package__", "__dict__"}
# Modules of the standard library that are harmless to import, to see what their classes give to subclasses.
_INSPECTED = {"abc", "builtins", "collections", "collections.abc", "contextlib", "enum", "itertools", "typing"}


class Presence(enum.Enum):
    PRESENT = "present"
    CONDITIONAL = "conditional"  # bound on some paths, such as one branch of an `if`
    UNKNOWN = "unknown"
    ABSENT = "absent"


@dataclass(frozen=True)
class Definition:
    """What a name comes to in the end. An external one lies in a package whose source is not at hand."""

    target: Target
    kind: Literal["module", "class", "function", "value", "external"]
    module: Module | None = None
    node: ast.stmt | None = None

    @property
    def only_raises(self) -> bool:
        """A function that survives just to say that it is gone."""
        if not isinstance(self.node, Function) or len(self.target.path) != 1 or self.node.decorator_list:
            return False
        body = without_docstring(self.node.body)
        return len(body) == 1 and isinstance(body[0], ast.Raise) and "NotImplemented" not in ast.unparse(body[0])


@dataclass(frozen=True)
class Found:
    presence: Presence
    definition: Definition | None = None
    doubt_is_remote: bool = False  # unknown only because a class may inherit or compute it

    @property
    def exists(self) -> bool:
        return self.presence in (Presence.PRESENT, Presence.CONDITIONAL)


ABSENT = Found(Presence.ABSENT)
UNKNOWN = Found(Presence.UNKNOWN)


class Surface:
    def __init__(self, world: World) -> None:
        self.world = world
        self._modules: dict[str, Module | None] = {}
        self._names: dict[tuple[str, str], Found] = {}
        self._open: set[object] = set()  # look-ups under way, to end cycles
        self._cut_short = 0
        self.scope_of = functools.cache(self._scope_of)
        self.instance_attributes = functools.cache(_instance_attributes)
        self._orders: dict[Definition, list[Definition | None]] = {}

    def module(self, name: str) -> Module | None:
        if name not in self._modules:
            tree = self.world.tree(name.partition(".")[0]) if not _is_standard(name) else None
            parent = self.module(name.rpartition(".")[0]) if "." in name else None
            reachable = tree and ("." not in name or (parent and parent.is_package))
            self._modules[name] = find_module(tree, name) if tree and reachable else None
        return self._modules[name]

    def find(self, target: Target) -> Found:
        found = self._find_module(target.module)
        for name in target.path:
            if found.definition is None:
                return ABSENT if found.presence is Presence.ABSENT else UNKNOWN
            outer, found = found, self.attribute(found.definition, name)
            if outer.presence is Presence.CONDITIONAL and found.exists:
                found = replace(found, presence=Presence.CONDITIONAL)
        return found

    def _find_module(self, name: str) -> Found:
        if module := self.module(name):
            return Found(Presence.PRESENT, Definition(Target(name), "module", module))
        if _is_standard(name):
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
            if owner.target.module in _INSPECTED:
                there = _inspect(target) is not _MISSING
                return Found(Presence.PRESENT, Definition(target, "external")) if there else ABSENT
            return Found(Presence.UNKNOWN, Definition(target, "external"))
        if isinstance(owner.node, Function) and not owner.node.decorator_list and owner.module:
            assigned = f"{owner.target.name}.{name}".encode() in owner.module.source
            return UNKNOWN if assigned or hasattr(_inspect, name) else ABSENT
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
        doubt = False
        conditional = None
        for star, always in reversed(scope.stars):
            if own and live and live.certain and star.node.lineno < live.bindings[-1].node.lineno:
                break
            found = self._through_star(star.origin[0], name)
            if found.presence is Presence.PRESENT and always and name not in scope.deleted:
                return found
            if found.exists and name not in scope.deleted:
                conditional = conditional or replace(found, presence=Presence.CONDITIONAL)
            doubt |= found.presence is Presence.UNKNOWN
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
        if not (doubt or module.is_open_ended or name in module.reflection.names):
            return ABSENT
        # What such a module tells type checkers is the best hint at what it computes.
        hinted = scope.for_typing.get(name)
        hints = [self._define(module, Target(module.name, (name,)), hinted) if hinted else None]
        hints += (self._through_star(origin, name).definition for origin in scope.stars_for_typing)
        return Found(Presence.UNKNOWN, next(filter(None, hints), None))

    def _through_star(self, origin: str, name: str) -> Found:
        module = self.module(origin)
        if module is None:
            if origin in _INSPECTED:
                return self.find(Target(origin, (name,)))
            return ABSENT if name.startswith("_") else UNKNOWN
        listed, more = module.listed or (set(), False)
        if name in listed:
            return replace(self.name_in(module, name), presence=Presence.PRESENT)
        if module.listed and not more:
            return ABSENT
        if not module.listed and (name.startswith("_") or name in module.served.names):
            return UNKNOWN if module.is_compiled else ABSENT
        found = self.name_in(module, name)
        imported = name in module.scope.names or not self._submodule(module, name)
        return UNKNOWN if found.exists and (more or not imported) else found

    def _bound(self, module: Module, target: Target, scope: Scope, name: str) -> Found:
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

    def _scope_of(self, cls: Definition) -> Scope:
        is_class = isinstance(cls.node, ast.ClassDef) and cls.module
        return read_scope(cls.node.body, cls.module.package) if is_class else Scope()  # type: ignore[union-attr]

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
        """The method resolution order, closely enough: depth first, each class at its last appearance."""
        if cls not in self._orders:
            self._orders[cls] = [cls, None]
            walk = [cls, *(each for base in self.bases(cls) for each in (self.lineage(base) if base else [None]))]
            self._orders[cls] = list(dict.fromkeys(reversed(walk)))[::-1]
        return self._orders[cls]

    def member(self, cls: Definition, name: str) -> Found:
        doubt = False
        for each in self.lineage(cls):
            if each is None or each.module is None:
                inherited = self.attribute(each, name) if each else UNKNOWN
                if inherited.exists:
                    return inherited
                doubt |= inherited.presence is Presence.UNKNOWN
                continue
            scope, target = self.scope_of(each), each.target.child(name)
            if name in scope.names:
                return self._bound(each.module, target, scope, name)
            node = scope.annotations.get(name) or self.instance_attributes(each).get(name)
            if node:
                return Found(Presence.PRESENT, Definition(target, "value", each.module, node))
            doubt |= "__getattr__" in scope.names or each.module.is_compiled
            doubt |= not all(_is_plain_decorator(decorator) for decorator in decorator_names(each.node))  # type: ignore[arg-type]
            doubt |= f"{each.target.name}.{name} =".encode() in each.module.source
        if hasattr(object, name) or name in ("__dict__", "__module__", "__name__", "__qualname__", "__mro__"):
            return Found(Presence.PRESENT, Definition(Target("builtins", ("object", name)), "external"))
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


def _is_standard(module: str) -> bool:
    return module.partition(".")[0] in sys.stdlib_module_names


_MISSING = object()


def _inspect(target: Target) -> object:
    value: object = importlib.import_module(target.module)
    for name in target.path:
        value = getattr(value, name, _MISSING) if value is not _MISSING else value
    return value


def _is_plain_decorator(name: str) -> bool:
    """Class decorators that add no public members."""
    return name.rpartition(".")[2] in ("dataclass", "final", "runtime_checkable", "total_ordering", "unique")


def _rebinds_itself(binding: Binding, name: str) -> bool:
    """`f = decorate(f)`."""
    return isinstance(binding.value, ast.Call) and name in map(dotted, binding.value.args)


def _instance_attributes(cls: Definition) -> dict[str, ast.stmt]:
    """What the methods assign on their receiver."""
    found: dict[str, ast.stmt] = {}
    for method in ast.walk(cls.node) if cls.node else ():
        if isinstance(method, Function) and (parameters := method.args.posonlyargs + method.args.args):
            for statement in ast.walk(method):
                if isinstance(statement, (ast.Assign, ast.AnnAssign, ast.AugAssign)):
                    targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
                    for node in (each for target in targets for each in getattr(target, "elts", [target])):
                        if isinstance(node, ast.Attribute) and dotted(node.value) == parameters[0].arg:
                            found.setdefault(node.attr, statement)
    return found
