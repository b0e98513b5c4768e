"""Whether a target exists and what it is, across modules, re-exports and base classes."""

from __future__ import annotations

import ast
import functools
from collections.abc import Collection, Mapping

from msgspec.structs import replace

from patchkit.surface import instance_attributes, standard
from patchkit.surface.answers import ABSENT, OBJECT, UNKNOWN, Definition, Found, Presence
from patchkit.surface.lineage import Lineages
from patchkit.surface.member_lookup import MemberLookup, external_attribute
from patchkit.surface.module import Module, find_module, skimmed_modules
from patchkit.surface.name_lookup import NameLookup
from patchkit.surface.patched import PatchedWorld
from patchkit.surface.scope import BodyScope, read_scope
from patchkit.surface.targets import Target
from patchkit.surface.world import World
from patchkit.syntax.nodes import Function, dotted

__all__ = ["Definition", "Found", "Presence", "Surface"]

_FUNCTION_ATTRIBUTES = frozenset(dir(lambda: None))


class Surface:
    """Answers questions about the code of one world, parsing each module when it is first needed.

    The `skimmed` packages are read faster, but a syntax error inside a function goes unseen.
    """

    def __init__(self, world: World, skimmed: Collection[str] = ()) -> None:
        self.world = world
        self._skimmed = skimmed
        self._spared: dict[str, Module | None] = {}  # by `forget`, and not asked for since
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._modules: dict[str, Module | None] = {}
        self._names = NameLookup(self)
        self._members = MemberLookup(self, self._names)
        self._lineages = Lineages(self.bases, root=OBJECT)
        self._class_scope = functools.cache(_read_class_scope)
        self._instance_attribute = functools.cache(instance_attributes.find)

    def with_files(self, files: Mapping[str, bytes]) -> Surface:
        """Return the surface of this world once some files, given by path, are put into it."""
        return Surface(PatchedWorld(self.world, files), self._skimmed) if files else self

    @property
    def parsed(self) -> list[str]:
        """The modules that were asked for since `forget`, and whose syntax trees are held."""
        return [name for name, module in self._modules.items() if module and module.is_parsed]

    def forget(self, keep: Collection[str] = ()) -> None:
        """Free the syntax trees, but for some modules'. What is asked for again is parsed again."""
        kept = {name: self._modules[name] for name in keep if name in self._modules}
        for name, module in (self._modules | self._spared).items():
            if module and name not in kept:
                module.forget()
        instance_attributes.forget()
        self._start_afresh()
        self._spared = kept

    def module(self, name: str) -> Module | None:
        """Return the module of a dotted name, if it is in one of the world's trees."""
        if name not in self._modules:
            self._modules[name] = self._spared.pop(name, None) or self._locate(name)
        return self._modules[name]

    def _locate(self, name: str) -> Module | None:
        tree = None if standard.is_standard(name) else self.world.tree(name.partition(".")[0])
        if tree is None:
            return None
        if "." in name:
            parent = self.module(name.rpartition(".")[0])
            if parent is None or not parent.is_package:
                return None
        if tree.package in self._skimmed:
            return tree.derived(skimmed_modules)(name)
        return find_module(tree, name)

    def find(self, target: Target) -> Found:
        """Say whether a module, or a name in one, exists, and follow it to its definition."""
        found = self._find_module(target.module)
        for name in target.path:
            owner = found.definition
            if owner is None:
                return ABSENT if found.presence is Presence.ABSENT else UNKNOWN
            owner_is_conditional = found.presence is Presence.CONDITIONAL
            if owner.kind == "class":
                found = self.member(owner, name, on_class=True)
            else:
                found = self.attribute(owner, name)
            if owner_is_conditional and found.exists:
                found = replace(found, presence=Presence.CONDITIONAL)
        return found

    def _find_module(self, name: str) -> Found:
        target = Target(name)
        if module := self.module(name):
            return Found(Presence.PRESENT, Definition(target, "module", module))
        if standard.is_standard(name):
            return Found(Presence.PRESENT, Definition(target, "external"))
        if self.world.assumes(target.package):
            return Found(Presence.UNKNOWN, Definition(target, "external"))
        for enclosing in target.enclosing():
            if ancestor := self.module(enclosing.module):
                # Compiled code can make submodules that have no file.
                return UNKNOWN if ancestor.is_compiled else ABSENT
        return ABSENT

    def attribute(self, owner: Definition, name: str) -> Found:
        """Look up `owner.name`. For a class, what its instances have counts too."""
        if owner.kind == "module" and owner.module:
            return self._names.find(owner.module, name)
        if owner.kind == "class":
            return self.member(owner, name)
        if owner.kind == "external":
            return external_attribute(owner.target, name)
        if isinstance(owner.node, Function) and not owner.node.decorator_list and owner.module:
            is_mentioned = f"{owner.target.name}.{name}".encode() in owner.module.source
            return UNKNOWN if is_mentioned or name in _FUNCTION_ATTRIBUTES else ABSENT
        return UNKNOWN

    def name_in(self, module: Module, name: str) -> Found:
        """Look up a name at the top level of a module."""
        return self._names.find(module, name)

    def through_star(self, origin: str, name: str) -> Found:
        """Say whether `from origin import *` binds a name."""
        return self._names.through_star(origin, name)

    def member(self, cls: Definition, name: str, on_class: bool = False) -> Found:
        """Look up a member of a class, inherited or not, or an attribute of its instances.

        A class with a `__getattr__` may have any attribute. With `on_class`, it may have only
        those whose names its own source, or an ancestor's, mentions.
        """
        return self._members.find(cls, name, on_class)

    def own_member(self, cls: Definition, name: str) -> Found:
        """Look at what one class's body binds, annotates or assigns on `self`.

        Of a class without source, what it inherits counts too.
        """
        return self._members.own_member(cls, name)

    def evaluate(self, module: Module, expression: ast.expr | None) -> Definition | None:
        """Return what a dotted name, subscripted or not, means at a module's top level."""
        if isinstance(expression, ast.Subscript):
            expression = expression.value
        name = dotted(expression)
        if name is None:
            return None
        first, *attributes = name.split(".")
        definition = self._names.global_meaning(module, first)
        for attribute in attributes:
            definition = definition and self.attribute(definition, attribute).definition
        return definition

    def scope_of(self, cls: Definition) -> BodyScope:
        """Return the names that a class's own body binds. What is no class has none."""
        return self._class_scope(cls)

    def instance_attribute(self, cls: ast.AST | None, name: str) -> ast.stmt | None:
        """Return the statement by which a class itself gives its instances an attribute."""
        return self._instance_attribute(cls, name)

    def bases(self, cls: Definition) -> list[Definition | None]:
        """Return a class's direct bases. None stands for one that cannot be resolved."""
        if not isinstance(cls.node, ast.ClassDef) or not cls.module:
            return []
        bases = []
        for expression in cls.node.bases:
            base = self.evaluate(cls.module, expression)
            if base == cls:
                base = self._import_hidden_by(cls, cls.module)
            bases.append(base if base and base.kind in ("class", "external") else None)
        return bases

    def _import_hidden_by(self, cls: Definition, module: Module) -> Definition | None:
        """Return the first A of `from x import A` and then `class A(A)`."""
        for binding in reversed(module.scope.history[cls.target.name]):
            if binding.kind == "import":
                return self._names.follow(module, cls.target, binding)
        return None

    def lineage(self, cls: Definition) -> list[Definition | None]:
        """Return a class and its ancestors in Python's order. None stands for unresolved bases."""
        return self._lineages.of(cls)

    def descends_from(self, cls: Definition, package: str, name: str) -> bool:
        """Whether a class of that name and package is in a lineage, readable or not."""
        for ancestor in filter(None, self.lineage(cls)):
            if (ancestor.target.package, ancestor.target.name) == (package, name):
                return True
            if _imports_base(ancestor, package, name):
                return True
        return False


def _read_class_scope(cls: Definition) -> BodyScope:
    if isinstance(cls.node, ast.ClassDef) and cls.module:
        return read_scope(cls.node.body, cls.module.package)
    return BodyScope()


def _imports_base(cls: Definition, package: str, name: str) -> bool:
    """Whether a class's module imports a direct base of it under that name from that package."""
    if not isinstance(cls.node, ast.ClassDef) or not cls.module:
        return False
    for base in cls.node.bases:
        first, *attributes = (dotted(base) or "").split(".")
        for binding in cls.module.scope.history.get(first, ()):
            base_name = attributes[-1] if attributes else binding.origin.name
            if base_name == name and Target(binding.origin.module).package == package:
                return True
    return False
