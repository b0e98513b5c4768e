"""Upstream as a plugin meets it: one release's names, and those that manifests add to them."""

from __future__ import annotations

import ast
import copy
import functools
from collections.abc import Callable, Collection, Iterable, Sequence

from msgspec.structs import replace
from packaging.version import Version

from patchkit import engine
from patchkit.engine import carrying
from patchkit.patches.patch import Patch
from patchkit.plugin.definitions import is_property
from patchkit.plugin.expressions import contents, is_nothing, last_name, single_type
from patchkit.plugin.files import PluginFile
from patchkit.plugin.references import Reference
from patchkit.plugin.value import Absence, Value
from patchkit.rewrites.shared.context import Context
from patchkit.surface import instance_attributes, parameters
from patchkit.surface.answers import ABSENT
from patchkit.surface.model import Definition, Found, Presence, Surface
from patchkit.surface.module import Module
from patchkit.surface.targets import Target
from patchkit.surface.tree import Tree
from patchkit.surface.world import GivenWorld, World
from patchkit.syntax.nodes import Function

_USUAL_UPSTREAM = ("torch", "vllm")
_MAX_ASSIGNMENTS = 4  # in a row, of one variable to another


def upstream_packages(world: World, patches: Iterable[Patch] = ()) -> set[str]:
    """Return the given packages; or vLLM, torch and the patched ones, where they are installed."""
    if isinstance(world, GivenWorld):
        return set(world.packages)
    named = {*_USUAL_UPSTREAM, *(patch.target.package for patch in patches)}
    return {package for package in named if world.tree(package)}


class _LenientWorld(World):
    """Takes a library that is not installed here to be there where the plugin runs."""

    def __init__(self, world: World) -> None:
        self._world = world

    def tree(self, package: str) -> Tree | None:
        return self._world.tree(package)

    def assumes(self, name: str) -> bool:
        return self.tree(name) is None

    def version(self, name: str) -> Version | None:
        return self._world.version(name)


class PatchedRelease:
    """Upstream's `packages` under some patches. The surface need not have their sources."""

    def __init__(
        self, surface: Surface, packages: Collection[str], patches: Sequence[Patch]
    ) -> None:
        self.surface = surface
        self.world = surface.world
        self.packages = packages
        self.patches = patches
        self.context = Context(surface, patches)
        self._added = {patch.target for patch in patches if patch.entry.defines_target}
        self._predecessor: Callable[[Target], Target | None] = lambda target: None
        self.held_by = functools.cache(self._held_by)
        self.parameters_of = functools.cache(functools.partial(parameters.of_call, surface))
        # What all resolvers of this release share, since no file of the plugin's has a part in it.
        self.reached: dict[Reference, Value | None] = {}
        self.as_plugin_files: dict[Module, PluginFile] = {}

        ends = {patch.target for patch in patches}
        ends |= {patch.entry.new_name for patch in patches if patch.entry.new_name}
        # What the patches name, with the classes and modules that hold it.
        self.named = {holder for target in ends for holder in target.enclosing()}

    @classmethod
    def of(
        cls, world: World, packages: Collection[str], patches: Sequence[Patch] = ()
    ) -> PatchedRelease:
        """Return a world's release, under those of the patches that fit it."""
        relevant = [patch for patch in patches if patch.target.package in packages]
        outcomes = engine.run(relevant, Surface(world)).outcomes.values() if relevant else ()
        fitting = [outcome.patch for outcome in outcomes if outcome.fits]
        surface = Surface(_LenientWorld(world), skimmed=packages)
        return cls(surface.with_files(carrying.contents(fitting)), packages, fitting)

    def with_later_names(self, predecessor: Callable[[Target], Target | None]) -> PatchedRelease:
        """Return this release, in which a later release's names lead to what they were here.

        That gives a half-ported plugin something to be compared with.
        """
        twin = copy.copy(self)
        twin._predecessor = functools.cache(predecessor)
        twin.reached = {}
        return twin

    def with_moves(self, moves: Sequence[Patch]) -> PatchedRelease:
        """Return this release under more `moved` patches, which are known to fit."""
        twin = PatchedRelease(self.surface, self.packages, [*self.patches, *moves])
        twin._predecessor = self._predecessor
        return twin

    def label(self, target: Target) -> str:
        """Return how messages name the release that a target lies in, such as "vllm 0.27.1"."""
        return self.context.label(target.package)

    def is_upstream(self, definition: Definition | None) -> bool:
        """Whether a definition is in the source of one of upstream's packages."""
        if definition is None or definition.module is None:
            return False
        return definition.target.package in self.packages

    def step(self, holder: Target, name: str) -> Target:
        """Spell an attribute: as a submodule if the release or a patch has one, else as a name."""
        child, module = holder.child(name), Target(f"{holder.module}.{name}")
        if holder.path or child in self.named or holder.package not in self.packages:
            return child
        if module in self.named:
            return module
        for later in self.context.moves.successors(module):
            if not later.path and self.surface.module(later.module):
                return module
        return child

    def module(self, name: str) -> Value:
        """Return what an import gives, of anything but the plugin's own modules."""
        target = Target(name)
        if target.package not in self.packages or not self.world.tree(target.package):
            return Value(target, definition=Definition(target, "external"))
        return self.settle(Value(target), self.surface.find(target), [target], 0)

    def attribute(self, holder: Value, name: str, step: int) -> Value | None:
        """Return an attribute of anything but the plugin's own modules and classes."""
        owner, parent = holder.definition, holder.target
        if holder.absence or holder.is_supplied:
            return self._beyond_the_source(holder, name, step)
        if owner is None or owner.kind in ("external", "value") or is_property(owner.node):
            if holder.is_instance or holder.is_bound:
                return None
            unread = Value(self.step(parent, name))
            if owner and owner.kind == "external":
                return replace(unread, definition=Definition(owner.target.child(name), "external"))
            return unread

        found = self.surface.attribute(owner, name)
        if found.exists and found.definition is None:
            found = Found(found.presence, _declared_variable(owner, name))
        ancestors = self.surface.lineage(owner) if owner.kind == "class" else [owner]
        spellings = [parent.child(name), *(cls.target.child(name) for cls in ancestors if cls)]
        spellings += _as_submodule(parent, name)
        target = self._spelling(parent, owner, name, found.definition)
        return self.settle(attribute_of(holder, target), found, spellings, step)

    def _spelling(
        self, parent: Target, owner: Definition, name: str, definition: Definition | None
    ) -> Target:
        """Return the name of an attribute of `owner`, which the plugin spells as `parent`."""
        if definition is None:
            return self.step(parent, name)
        if definition.target == Target(f"{owner.target}.{name}") and not parent.path:
            return Target(f"{parent}.{name}")  # a submodule, also of a package that moved
        if parent.package not in self.packages and self.is_upstream(definition):
            return definition.target  # reached through some other library
        return parent.child(name)

    def exports(self, module: str, name: str) -> bool:
        """Whether a star import of a module is known to give a name, or a patch is about it."""
        if Target(module, (name,)) in self.named:
            return True
        if module.partition(".")[0] not in self.packages:
            return False
        if self.surface.module(module):
            found = self.surface.through_star(module, name)
            if found.exists or found.definition:
                return True
        repaired = self.repaired(Target(module, (name,)))
        return repaired is not None and repaired.definition is not None

    def _beyond_the_source(self, holder: Value, name: str, step: int) -> Value:
        """A module that is gone may still be the way to something that a patch provides."""
        parent = holder.target
        for target in (parent.child(name), *_as_submodule(parent, name)):
            if repaired := self.repaired(target):
                is_supplied = self._is_supplied(target)
                target = target if is_supplied else self.step(parent, name)
                return Value(target, definition=repaired.definition, is_supplied=is_supplied)
        absence = holder.absence or Absence(step, ABSENT)
        return Value(self.step(parent, name), is_bound=holder.is_instance, absence=absence)

    def settle(self, value: Value, found: Found, spellings: Iterable[Target], step: int) -> Value:
        """Give a value its definition: what was found, or what a patch has for another spelling.

        If there is neither, the value is absent at this step of its reference.
        """
        is_stub = found.definition is not None and found.definition.only_raises
        if found.exists and not is_stub:
            return replace(value, definition=found.definition)
        for target in spellings:
            if repaired := self.repaired(target):
                is_supplied = self._is_supplied(target)
                what = target if is_supplied or value.is_own else value.what
                definition = repaired.definition
                return replace(value, what=what, definition=definition, is_supplied=is_supplied)
        if found.is_unseen:
            return replace(value, definition=found.definition)
        return replace(value, absence=Absence(step, found))

    def repaired(self, target: Target) -> Found | None:
        """Return what a name that the release lacks leads to, if a patch provides it."""
        if self.patches:
            current = self.context.moves.current(target)
            if current and current != target:
                return self.surface.find(current)
            if self._added.intersection(target.enclosing()) or self._is_supplied(target):
                return Found(Presence.PRESENT)
        earlier = self._predecessor(target) if len(target.path) == 1 else None
        return self.surface.find(earlier) if earlier else None

    def _is_supplied(self, target: Target) -> bool:
        """Whether it is a module that exists only to hold aliases."""
        if target.path or target.module not in self.context.supplied:
            return False
        return not self.context.moves.current(target) and target not in self._added

    def returned_by(self, definition: Definition) -> Value | None:
        """Return the instance that a function says it returns."""
        if is_property(definition.node):
            return None
        return self._instance_of(getattr(definition.node, "returns", None), definition)

    def taken_by(self, definition: Definition, parameter: str) -> Value | None:
        """Return the instance that a function says it takes for a parameter."""
        if not isinstance(definition.node, Function):
            return None
        return self._instance_of(_annotation_of(definition.node, parameter), definition)

    def _held_by(self, definition: Definition, depth: int = _MAX_ASSIGNMENTS) -> Value | None:
        """Return the instance that a variable or a property evidently holds."""
        if is_property(definition.node):
            return self._instance_of(getattr(definition.node, "returns", None), definition)
        if definition.kind != "value" or not depth:
            return None
        if annotation := getattr(definition.node, "annotation", None):
            return self._instance_of(annotation, definition)
        value = getattr(definition.node, "value", None)
        if is_nothing(value):
            return self._assigned_later(definition, depth - 1)
        return self._assigned(value, definition, depth - 1)

    def _assigned_later(self, field: Definition, depth: int) -> Value | None:
        """Return what a field that starts as None is given, if that is always of one class."""
        owner = self.surface.find(field.target.parent).definition
        cls = owner.node if owner else None
        assignments = instance_attributes.all_assignments(cls, field.target.name)
        values = [getattr(statement, "value", None) for statement in assignments]
        objects = [self._assigned(value, field, depth) for value in values if not is_nothing(value)]
        classes = {one and (one.target, one.is_instance) for one in objects}
        return objects[0] if len(classes) == 1 else None

    def _assigned(self, value: ast.expr | None, variable: Definition, depth: int) -> Value | None:
        """Follow `Class(...)`, `self.make()`, a parameter or `config.cache` to an instance."""
        if isinstance(value, ast.Name):
            return self._parameter_beside(variable, value)
        if isinstance(value, ast.Attribute):
            member = self._member_of_assigned(value, variable, depth)
            return self.held_by(member, depth) if member else None
        if not isinstance(value, ast.Call) or not variable.module:
            return None
        callee = self.surface.evaluate(variable.module, value.func)
        if callee is None and isinstance(value.func, ast.Attribute):
            callee = self._member_of_assigned(value.func, variable, depth)
        if callee and callee.kind == "class":
            return _some_instance(callee)
        return self.returned_by(callee) if callee else None

    def _member_of_assigned(
        self, node: ast.Attribute, variable: Definition, depth: int
    ) -> Definition | None:
        holder = self._assigned(node.value, variable, depth)
        cls = holder and holder.definition
        return self.surface.attribute(cls, node.attr).definition if cls else None

    def _parameter_beside(self, variable: Definition, name: ast.Name) -> Value | None:
        """Return what a parameter is, of the method that assigns a variable."""
        owner = self.surface.find(variable.target.parent).definition
        if not owner or not isinstance(owner.node, ast.ClassDef):
            return None
        if name.id == "self":
            return _some_instance(owner)
        for method in owner.node.body:
            if isinstance(method, Function):
                if method.lineno <= name.lineno <= (method.end_lineno or 0):
                    return self._instance_of(_annotation_of(method, name.id), variable)
        return None

    def _instance_of(self, annotation: ast.expr | None, at: Definition) -> Value | None:
        if held := contents(annotation):
            container, annotation = held
            element = self._instance_of(annotation, at)
            return element and element.inside(container)
        written = single_type(annotation)
        if isinstance(written, ast.Subscript) and last_name(written.value) in ("type", "Type"):
            instance = self._instance_of(written.slice, at)
            return instance and replace(instance, is_instance=False)
        cls = self.surface.evaluate(at.module, written) if written and at.module else None
        cls = cls or self._nested_beside(at, written)
        return _some_instance(cls) if cls and cls.kind == "class" else None

    def _nested_beside(self, member: Definition, written: ast.expr | None) -> Definition | None:
        """An annotation in a class's body may name a class that is defined there."""
        is_in_a_class = isinstance(written, ast.Name) and len(member.target.path) > 1
        owner = self.surface.find(member.target.parent).definition if is_in_a_class else None
        if owner is None or last_name(written) not in self.surface.scope_of(owner).names:
            return None
        return self.surface.member(owner, last_name(written)).definition


def _declared_variable(owner: Definition, name: str) -> Definition | None:
    """Return a variable that a module's `__getattr__` makes, and that a bare annotation types."""
    if owner.kind != "module" or owner.module is None:
        return None
    scope = owner.module.scope
    declaration = scope.annotations.get(name) or scope.annotations_for_typing.get(name)
    if declaration is None:
        return None
    return Definition(owner.target.child(name), "value", owner.module, declaration)


def _some_instance(cls: Definition) -> Value:
    return Value(cls.target, is_instance=True, is_guessed=True, definition=cls)


def _annotation_of(function: Function, parameter: str) -> ast.expr | None:
    named = (*function.args.args, *function.args.kwonlyargs)
    return {arg.arg: arg.annotation for arg in named}.get(parameter)


def attribute_of(holder: Value, target: Target) -> Value:
    """Return an attribute of a value, of which only the name is known yet."""
    return Value(target, is_guessed=holder.is_guessed, holder=holder, is_bound=holder.is_instance)


def _as_submodule(parent: Target, name: str) -> list[Target]:
    return [] if parent.path else [Target(f"{parent.module}.{name}")]
