"""Following a reference through one release, with the repairs that manifests make."""

from __future__ import annotations

import ast
import copy
import functools
from collections.abc import Callable, Iterator
from typing import NamedTuple

from patchkit import engine
from patchkit.check import words
from patchkit.check.annotations import single_type
from patchkit.check.background import Background
from patchkit.check.plugin import Plugin, WithPlugin
from patchkit.check.uses import CALL, DECLARED, Class, Reference
from patchkit.manifests.loading import Patch
from patchkit.rewrites.context import Context
from patchkit.surface.model import Definition, Found, Presence, Surface
from patchkit.surface.scope import Function, decorator_names
from patchkit.surface.targets import Target
from patchkit.surface.world import World


class Reached(NamedTuple):
    """Where a reference ends, or where it got stuck."""

    target: Target
    definition: Definition | None
    owner: Definition | None = None
    is_instance: bool = False  # of `definition`
    on_instance: bool = False  # `definition` was read from an instance
    guessed: bool = False  # by way of `self` or an annotation, so that the object may be of a subclass
    stuck_at: int | None = None  # 0 is the root
    found: Found | None = None


_NOWHERE = Reached(Target(""), None)


class Release:
    def __init__(
        self, world: World, plugin: Plugin, packages: set[str], patches: list[Patch], background: Background
    ) -> None:
        self.world, self.plugin, self.packages = world, plugin, packages
        self.surface = Surface(WithPlugin(world, plugin), skimmed=packages)
        self._background = background
        relevant = [patch for patch in patches if patch.target.package in packages]
        outcomes = engine.run(relevant, Surface(world)).outcomes.values() if relevant else ()
        self.patches = [each.patch for each in outcomes if each.fits]
        self.context = Context(self.surface, self.patches)
        self._added = {patch.target for patch in self.patches if patch.verb == "add"}
        self._reached: dict[Reference, Reached] = {}
        self._lineages: dict[Class, list[Definition | None]] = {}
        self.classes: dict[ast.stmt | None, Class] = {}  # the plugin's, by their syntax
        self._predecessor: Callable[[Target], Target | None] = lambda target: None

    def knowing(self, predecessor: Callable[[Target], Target | None]) -> Release:
        """This release, in which later names lead to what they were here. A half-ported plugin still has a baseline."""
        twin = copy.copy(self)
        twin._reached, twin._lineages, twin._predecessor = {}, {}, functools.cache(predecessor)
        return twin

    def is_upstream(self, definition: Definition | None) -> bool:
        return definition is not None and definition.module is not None and definition.target.package in self.packages

    def mentions(self, package: str, name: str) -> bool:
        tree = self.world.tree(package)
        return tree is not None and self._background.ask(words.is_mentioned, [tree], name)

    def importers(self, target: Target) -> list[str]:
        tree = self.world.tree(target.package)
        return self._background.ask(words.importers, [tree], target.name) if tree else []

    def reach(self, reference: Reference) -> Reached:
        key = Reference(reference.root, reference.steps, 0, reference.via) if reference.imported else reference
        if (reached := self._reached.get(key)) is None:
            self._reached[key] = _NOWHERE  # a class that is, by some way round, its own base
            reached = self._reached[key] = self._step(key) if key.steps else self._root(key)
        return reached

    def _root(self, reference: Reference) -> Reached:
        if isinstance(reference.root, Class):
            own = self.definition_of(reference.root)
            return Reached(own.target, own, is_instance=reference.via != "cls", guessed=reference.via != "super")
        target = Target(reference.root)
        if target.package not in self.packages and target.package not in self.plugin.trees:
            return Reached(target, Definition(target, "external"))
        return self._settle(Reached(target, None), self.surface.find(target), [target], 0)

    def _step(self, reference: Reference) -> Reached:
        before, name = (
            self.reach(Reference(reference.root, reference.steps[:-1], 0, reference.via)),
            reference.steps[-1],
        )
        owner, index = before.definition, len(reference.steps)
        if name in (CALL, DECLARED):
            return before if before.stuck_at is not None else self._instance(before, name)
        if owner is None:
            if before.stuck_at is None and before.found is None:
                return before
            # A module that is gone may still be the way to something that a manifest provides.
            deeper = [before.target.child(name)]
            deeper += [] if before.target.path else [Target(f"{before.target.module}.{name}")]
            for each in deeper:
                if repaired := self._repaired([each]):
                    return Reached(each, repaired.definition, found=repaired if self._is_supplied(each) else None)
            if before.stuck_at is None:
                return Reached(deeper[0], None, stuck_at=index, found=Found(Presence.ABSENT))
            return before
        if owner.kind == "external":
            return Reached(before.target.child(name), Definition(owner.target.child(name), "external"))
        if not before.is_instance and (owner.kind == "value" or _is_property(owner)):
            before = self._instance(before, DECLARED)
            if (owner := before.definition) is None:
                return before
        lineage = self.lineage_of(owner)
        if owner.node in self.classes:
            found = self.member(lineage[index == 1 and reference.via == "super" :], name)
        else:
            found = self.surface.attribute(owner, name)
        target = before.target.child(name)
        if found.definition and found.definition.target == Target(f"{before.target}.{name}"):
            target = found.definition.target
        elif self.is_upstream(found.definition) and target.package not in self.packages:
            target = found.definition.target  # type: ignore[union-attr]
        spellings = [target, *(each.target.child(name) for each in lineage if each)]
        spellings += [] if before.target.path else [Target(f"{before.target.module}.{name}")]
        reached = Reached(target, None, owner, on_instance=before.is_instance, guessed=before.guessed)
        return self._settle(reached, found, spellings, index)

    def _settle(self, reached: Reached, found: Found, spellings: list[Target], index: int) -> Reached:
        is_stub = found.definition is not None and found.definition.only_raises
        if found.exists and not is_stub:
            return reached._replace(definition=found.definition)
        for target in spellings:
            if repaired := self._repaired([target]):
                supplied = repaired if self._is_supplied(target) else None
                return reached._replace(
                    target=target if supplied else reached.target,
                    definition=repaired.definition,
                    found=supplied,
                )
        if found.is_unseen:
            return reached._replace(definition=found.definition)
        return reached._replace(stuck_at=index, found=found)

    def _is_supplied(self, target: Target) -> bool:
        """A module that only holds aliases."""
        is_missing = not target.path and not self.context.moves.current(target) and target not in self._added
        return is_missing and target.module in self.context.supplied

    def _repaired(self, spellings: list[Target]) -> Found | None:
        for target in spellings if self.patches else ():
            current = self.context.moves.current(target)
            if current and current != target:
                return self.surface.find(current)
            if self._added.intersection(target.enclosing()) or self._is_supplied(target):
                return Found(Presence.PRESENT)
        earlier = self._predecessor(spellings[0]) if spellings and len(spellings[0].path) == 1 else None
        return self.surface.find(earlier) if earlier else None

    def repairs(self, lineage: list[Definition | None], name: str) -> bool:
        return self._repaired([each.target.child(name) for each in lineage if each]) is not None

    def _instance(self, before: Reached, step: str) -> Reached:
        """What calling something gives, or what an annotation or an assignment says that it holds."""
        definition, nothing = before.definition, Reached(before.target, None)
        if definition is None or definition.module is None or before.is_instance:
            return nothing
        if definition.kind == "class":
            return Reached(before.target, definition, is_instance=True, guessed=before.guessed or step == DECLARED)
        node = definition.node
        written = getattr(node, "returns" if step == CALL or _is_property(definition) else "annotation", None)
        if step == DECLARED and written is None and definition.kind == "value":
            written = self._assigned_type(definition)
        cls = self.surface.evaluate(definition.module, single_type(written)) if single_type(written) else None
        if cls is None or cls.kind != "class" or (step == CALL and definition.kind != "function"):
            return nothing
        return Reached(cls.target, cls, is_instance=True, guessed=True)

    def _assigned_type(self, definition: Definition) -> ast.expr | None:
        """`self.x = Class(...)`, or `self.x = x` where x is an annotated parameter."""
        value = getattr(definition.node, "value", None)
        if isinstance(value, ast.Call):
            return value.func
        owner = self.surface.find(definition.target.parent).definition
        if isinstance(value, ast.Name) and owner and isinstance(owner.node, ast.ClassDef):
            for method in owner.node.body:
                if isinstance(method, Function) and method.lineno <= value.lineno <= (method.end_lineno or 0):
                    parameters = (*method.args.args, *method.args.kwonlyargs)
                    return next((each.annotation for each in parameters if each.arg == value.id), None)
        return None

    def definition_of(self, cls: Class) -> Definition:
        return Definition(Target(cls.module.name, (cls.node.name,)), "class", cls.module, cls.node)

    def lineage(self, cls: Class) -> list[Definition | None]:
        """Like the model's, but its bases may come from imports inside a function, or from a manifest's aliases."""
        if cls not in self._lineages:
            self._lineages[cls] = [self.definition_of(cls), None]
            walk = [self.definition_of(cls), *self._inherited(cls)]
            self._lineages[cls] = list(dict.fromkeys(reversed(walk)))[::-1]
        return self._lineages[cls]

    def lineage_of(self, definition: Definition) -> list[Definition | None]:
        if definition.node in self.classes:
            return self.lineage(self.classes[definition.node])
        return self.surface.lineage(definition) if definition.kind == "class" else [definition]

    def _inherited(self, cls: Class) -> Iterator[Definition | None]:
        for choices, written in zip(cls.bases, cls.node.bases, strict=True):
            reference = next((each for each, _ in choices if self.reach(each).definition), None)
            base = self.reach(reference).definition if reference else self.surface.evaluate(cls.module, written)
            if base and base.kind == "class":
                yield from self.lineage_of(base)
            else:
                yield base if base and base.kind == "external" else None

    def member(self, lineage: list[Definition | None], name: str) -> Found:
        doubt = False
        for each in lineage:
            if each and each.module:
                scope = self.surface.scope_of(each)
                if name in scope.names or name in scope.annotations or self.surface.instance_attribute(each.node, name):
                    return self.surface.member(each, name)
                doubt |= "__getattr__" in scope.names
            elif each and (inherited := self.surface.attribute(each, name)).presence is not Presence.ABSENT:
                if inherited.exists:
                    return inherited
                doubt = True
            else:
                doubt |= each is None
        if hasattr(object, name) or (name.startswith("__") and name.endswith("__")):
            return Found(Presence.PRESENT)
        return Found(Presence.UNKNOWN, doubt_is_remote=True) if doubt else Found(Presence.ABSENT)


def _is_property(definition: Definition) -> bool:
    node = definition.node
    return isinstance(node, Function) and any(each.endswith("property") for each in decorator_names(node))


def is_plain_function(definition: Definition | None) -> bool:
    return definition is not None and isinstance(definition.node, Function) and not _is_property(definition)
