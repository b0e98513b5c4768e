"""What an expression is on one release, across the plugin's files and upstream's.

Everything that `check` and `fix` know of an object's type comes from `Resolver.of`, for an
expression, or from `Resolver.reach`, for a reference.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from patchkit.plugin import passing
from patchkit.plugin.definitions import (
    PluginClass,
    PluginFunction,
    is_plain_function,
    is_property,
    makes_an_instance,
)
from patchkit.plugin.expressions import last_name
from patchkit.plugin.files import OWN_PACKAGE, Plugin, PluginFile
from patchkit.plugin.inheritance import Ancestor, Inheritance, Lineage
from patchkit.plugin.references import (
    CALL,
    CLASS,
    COPY,
    ELEMENT_GETTERS,
    INSIDE,
    INSTANCE,
    ITEM,
    ITERATED,
    PARAMETER,
    PART,
    PASSED,
    SUBCLASS,
    SUPER,
    AnnotatedValue,
    Candidate,
    Reference,
    References,
    all_references,
    likely_references,
)
from patchkit.plugin.release import PatchedRelease, attribute_of
from patchkit.plugin.value import ELSEWHERE, Absence, Value
from patchkit.surface.answers import ABSENT
from patchkit.surface.model import Definition, Found, Presence
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import Function

__all__ = ["FieldFilling", "Resolver", "Value"]


class FieldFilling(NamedTuple):
    """A `self.field = value` whose value is an object of a known class."""

    file: PluginFile
    store: ast.Attribute
    reference: Reference
    value: Value


class Resolver:
    """Says what the plugin's expressions are. Make a new one after a file is rewritten.

    `excludes` says whether a binding is for another release, and so does not count. Where several
    bindings are left, a `cautious` resolver answers only if they agree, as an edit requires.
    Otherwise the answer is the likeliest, which is enough for a report. For `places_mixins`, see
    `Inheritance`.
    """

    def __init__(
        self,
        plugin: Plugin,
        release: PatchedRelease,
        excludes: Callable[[PluginFile, ast.AST], bool] = lambda file, binding: False,
        cautious: bool = False,
        places_mixins: bool = False,
    ) -> None:
        self.plugin = plugin
        self.release = release
        self.inheritance = Inheritance(release.surface, self.of, self._described, places_mixins)
        self.excludes = excludes
        self._cautious = cautious
        self._reached: dict[Reference, Value | None] = {}
        self._variables: dict[Hashable, Value | None] = {}
        self._under_way: set[Hashable] = set()  # the variables that are being worked out
        self._cycles = 0  # how often one of those led back to itself
        self._subclasses: dict[PluginClass, list[PluginClass]] = {}
        self._fillings: dict[tuple[PluginClass, str], list[FieldFilling]] = {}

    # Expressions

    def of(self, file: PluginFile, node: ast.AST) -> Value | None:
        """Return what an expression evidently is, or what a binding binds.

        An attribute of an instance counts as the object that it holds. For a function of the
        plugin's own, ask `function`.
        """
        try:
            return self._as_object(self._choose(file, self._references(file).of(node)))
        except RecursionError:
            return None  # the end of so long a chain is not evident

    def name(self, file: PluginFile, name: str, at: ast.AST) -> Value | None:
        """Return what a name would be if it were written at a node."""
        candidates = self._references(file).of_variable(name, file.scopes.scope_of(at))
        return self._as_object(self._choose(file, candidates))

    def module(self, file: PluginFile, node: ast.AST) -> Target | None:
        """Return the module that an expression evidently is."""
        value = self.of(file, node)
        return value.target if value and not value.target.path else None

    def function(self, file: PluginFile, node: ast.AST) -> Function | ast.Lambda | None:
        """Return the function of the plugin's own that an expression is, or may be."""
        if isinstance(node, ast.Lambda):
            return node
        if isinstance(node, ast.Call) and last_name(node.func) in ("staticmethod", "classmethod"):
            return self.function(file, node.args[0]) if node.args else None
        try:
            candidates = self._for_this_release(file, self._references(file).of(node))
            values = list(filter(None, map(self._follow, candidates)))
        except RecursionError:
            return None
        return values[-1].function.node if values and values[-1].function else None

    def imported(self, file: PluginFile, alias: ast.alias) -> Target:
        """Return what an import asks for, without following it into the plugin's other files."""
        statement = file.scopes.binders[alias]
        if not isinstance(statement, ast.ImportFrom):
            return Target(alias.name)
        origin = Target(file.scopes.origin(statement))
        return origin if alias.name == "*" else self.release.step(origin, alias.name)

    def _described(self, file: PluginFile, annotation: ast.expr, at: ast.AST) -> Value | None:
        return self._choose(file, self._references(file).of_annotation(annotation, at))

    def _references(self, file: PluginFile) -> References:
        return file.derived(all_references if self._cautious else likely_references)

    def _as_object(self, value: Value | None) -> Value | None:
        """Return a value as `of` gives it."""
        if value is None or (value.is_own and value.absence):
            return None
        if value.is_instance or isinstance(value.what, PluginClass):
            return value
        is_field = value.is_bound and not is_plain_function(value.node)
        return self.held_by(value) if is_field or value.function else value

    def _for_this_release(self, file: PluginFile, candidates: list[Candidate]) -> list[Candidate]:
        return [
            candidate
            for candidate in candidates
            if not any(self.excludes(file, binding) for binding in candidate.bindings)
        ]

    def _follow(self, candidate: Candidate) -> Value | None:
        return self.reach(candidate.reference) if candidate.reference else None

    def _choose(self, file: PluginFile, candidates: list[Candidate]) -> Value | None:
        """Return the one value that stands for all that something may be."""
        if self._cautious:
            values = list(map(self._follow, self._for_this_release(file, candidates)))
            identities = {value and _identity(value) for value in values}
            return values[0] if len(identities) == 1 else None
        candidates = [candidate for candidate in candidates if candidate.reference]
        if len(candidates) > 1:
            candidates = self._for_this_release(file, candidates) or candidates
        others: list[Value] = []
        for value in filter(None, map(self._follow, candidates)):
            # Only upstream's outweighs an earlier one of another library's.
            is_first = value.is_own and not any(other.is_evident for other in others)
            if self._has_source(value) and (is_first or not value.is_own):
                return value
            others.append(value)
        return max(others, key=lambda value: value.is_evident, default=None)

    # References

    def reach(self, reference: Reference) -> Value | None:
        """Return where a reference leads, or None if that is not evident."""
        root = reference.root
        is_upstreams = isinstance(root, str) and not root.startswith(OWN_PACKAGE)
        reached = self.release.reached if is_upstreams else self._reached
        if reference in reached:
            return reached[reference]
        cycles = self._cycles
        if reference.steps:
            before = self.reach(reference.up_to(-1))
            value = before and self._step(before, reference.steps[-1], len(reference.steps))
        else:
            value = self._start(root)
        # In the middle of a cycle, the answer is only the best so far.
        if cycles == self._cycles or not self._under_way:
            reached[reference] = value
        return value

    def _start(self, root: str | PluginClass | PluginFunction | AnnotatedValue) -> Value | None:
        if isinstance(root, PluginClass):
            return Value(root)
        if isinstance(root, PluginFunction):
            return Value(Target(root.file.module, (root.node.name,)), function=root)
        if isinstance(root, AnnotatedValue):
            return self._annotated(root)
        if root.startswith(OWN_PACKAGE):
            return Value(Target(root)) if self.plugin.has(root) else None
        return self.release.module(root)

    def _annotated(self, root: AnnotatedValue) -> Value | None:
        """An annotation outweighs a guess at the value, but not a constructor's call or a class."""
        value, declared = self.reach(root.value), self.reach(root.annotation)
        if root.is_tested and declared and declared.absence:
            return _met_elsewhere(declared)  # the code is for that class, wherever it went
        if value and self._has_source(value):
            is_exact = not value.is_guessed and (value.is_instance or self.is_class(value))
            if is_exact or not (declared and self._has_source(declared)):
                return value
        chosen = declared or value
        return chosen and _met_elsewhere(chosen)

    def _has_source(self, value: Value) -> bool:
        """Whether a value is defined by the plugin's code or by upstream's."""
        return (value.is_own and not value.absence) or self.release.is_upstream(value.definition)

    def _step(self, value: Value, step: str, number: int) -> Value | None:
        if step == CALL:
            return self._result_of(value)
        if step in (COPY, CLASS):
            original = self.held_by(value) or value
            if not original.is_instance or original.absence:
                return None
            return original if step == COPY else original.its_class()
        if step in (ITEM, ITERATED):
            return self._element_of(value, step)
        if step.startswith(INSIDE):
            return value.inside(step.removeprefix(INSIDE)) if self._may_be_listed(value) else None
        if step.startswith(PARAMETER):
            name = step.removeprefix(PARAMETER)
            return self.release.taken_by(value.definition, name) if value.definition else None
        if step.startswith(PART):
            return value.function and self._part_of(value.function, int(step.removeprefix(PART)))
        if step.startswith(PASSED):
            return value.function and self._passed_to(value.function, step.removeprefix(PASSED))
        if step not in (INSTANCE, SUBCLASS, SUPER):
            return self.attribute(value, step, number)
        definition = value.definition
        if value.is_instance or value.function or value.target.package == "typing":
            return None
        if definition and definition.kind not in ("class", "external"):
            value = replace(value, definition=None)  # such as a type alias
        if step == SUBCLASS:
            return replace(value, is_guessed=True)
        if step == SUPER:
            # After upstream's class may come a mixin that only the plugin's subclass has.
            return replace(value.instance(is_guessed=not value.is_own), is_super=True)
        return value.instance(is_guessed=True)

    def _may_be_listed(self, element: Value) -> bool:
        """A container is followed only if something can be known of its elements."""
        return bool(element.element or element.absence) or self._has_source(element)

    def _element_of(self, value: Value, step: str) -> Value | None:
        container = self.held_by(value) or value
        if container.element:
            gives_keys = step == ITERATED and container.target.name == "dict"
            return None if gives_keys else _met_elsewhere(container.element)
        if step == ITEM and container.is_instance and container.is_evident:
            method = self.attribute(container, "__getitem__")
            return self._result_of(method) if method and method.is_evident else None
        return None

    def _result_of(self, callee: Value) -> Value | None:
        if callee.holder and callee.holder.element and not callee.is_instance:
            return _met_elsewhere(callee.holder.element)
        if callee.absence or self.is_class(callee):
            return callee.instance()
        if callee.function and not is_property(callee.function.node):
            return self._returned_by(callee.function)
        if callee.holder and self.is_class(callee.holder) and makes_an_instance(callee.node):
            return callee.holder.instance(is_guessed=True)
        return self.release.returned_by(callee.definition) if callee.definition else None

    def _returned_by(self, function: PluginFunction) -> Value | None:
        def candidates() -> list[Candidate]:
            return self._references(function.file).of_result(function.node)

        value = self._variable(function, function.file, candidates)
        return value and self._passed_on(value)

    def _part_of(self, function: PluginFunction, index: int) -> Value | None:
        def candidates() -> list[Candidate]:
            return self._references(function.file).of_part(function.node, index)

        value = self._variable((function, index), function.file, candidates)
        return value and self._passed_on(value)

    def _passed_to(self, function: PluginFunction, parameter: str) -> Value | None:
        """Return what a function's own file gives a parameter, if that is always the same.

        Of objects, it is enough that all which can be followed are of one class.
        """

        def compute() -> Value | None:
            file = function.file
            given = [
                self.of(file, argument)
                for call, argument in passing.arguments_for(function, parameter)
                if self._is_a_call_of(function, call) and not self.excludes(file, call)
            ]
            given = [value for value in given if value and value.is_instance] or given
            first = given[0] if len({one and _identity(one) for one in given}) == 1 else None
            return self._passed_on(first) if first and self._may_be_listed(first) else None

        return self._once((function, parameter), compute)

    def _is_a_call_of(self, function: PluginFunction, call: ast.Call) -> bool:
        callee = self._choose(function.file, self._references(function.file).of(call.func))
        if callee and function.node.name == "__init__":
            return callee.what == function.owner
        is_on_an_object = callee is not None and (callee.is_bound or not function.receiver)
        return callee is not None and callee.function == function and is_on_an_object

    def held_by(self, value: Value) -> Value | None:
        """Return the object that a property, or one of upstream's variables, evidently holds."""
        if value.function:
            return self._returned_by(value.function) if is_property(value.function.node) else None
        return self.release.held_by(value.definition) if value.definition else None

    def is_class(self, value: Value) -> bool:
        """Whether a value is a class. Where no source tells, a capital letter does."""
        if value.is_instance or value.function:
            return False
        if isinstance(value.what, PluginClass):
            return True
        if value.definition and value.definition.kind != "external":
            return value.definition.kind == "class"
        return value.what.name[:1].isupper()

    # Attributes

    def attribute(self, holder: Value, name: str, step: int = 0) -> Value | None:
        """Return an attribute of a value. If it is absent, that happened at this `step`."""
        holder = self.held_by(holder) or holder
        if holder.element:
            method = attribute_of(holder, holder.target.child(name))
            return method if name in ELEMENT_GETTERS else None
        if isinstance(holder.what, PluginClass) or (holder.is_super and holder.definition):
            return self.member(holder, name, step)
        if not holder.is_own:
            return self.release.attribute(holder, name, step)
        if holder.what.path:
            return holder if holder.absence else None
        return self._module_attribute(holder, name, step)

    def member(self, holder: Value, name: str, step: int = 0) -> Value | None:
        """Return the member that the lineage of a class, or of an instance's class, gives."""
        order = self.lineage(holder).order
        found = self.inheritance.find(order, name)
        while isinstance(found, PluginClass) and found.only_clears(name):
            further = self.inheritance.find(order[order.index(found) + 1 :], name)
            if isinstance(further, Found) and not further.definition:
                break
            found = further
        if isinstance(found, PluginClass):
            return self._own_member(holder, found, name)
        if not found.exists and holder.is_instance and (inner := self._proxied_by(order)):
            return self.attribute(inner, name, step)
        target = holder.target.child(name)
        if found.definition and self.release.is_upstream(found.definition):
            target = found.definition.target
        elif name == "__init__" and holder.is_super:  # it may be generated, or be `object`'s
            bases = (cls for cls in order if isinstance(cls, Definition))
            target = next(filter(self.release.is_upstream, bases), holder).target.child(name)
        spellings = (ancestor.target.child(name) for ancestor in order if ancestor)
        value = self.release.settle(attribute_of(holder, target), found, spellings, step)
        return None if value.is_own and not value.absence else value

    def _proxied_by(self, order: Sequence[Ancestor]) -> Value | None:
        """Return upstream's object to which a class's `__getattr__` hands every name."""
        own = (cls for cls in order if isinstance(cls, PluginClass))
        cls = next((cls for cls in own if "__getattr__" in cls.members), None)
        if cls is None:
            return None
        inner = self._references(cls.file).of(cls.proxied)
        value = self._as_object(self._variable(cls, cls.file, lambda: inner))
        is_upstreams = value is not None and self.release.is_upstream(value.definition)
        return self._passed_on(value) if value and is_upstreams else None

    def _own_member(self, holder: Value, cls: PluginClass, name: str) -> Value | None:
        def candidates() -> list[Candidate]:
            # In a class's body the last binding holds. Of the stores, `__init__`'s is first.
            bindings = cls.members.get(name, [])[::-1] or cls.stores(name)
            return self._references(cls.file).of_bindings(bindings)

        value = self._variable((cls, name), cls.file, candidates)
        if value is None:
            return None
        is_bound = value.is_bound
        if holder.is_instance and name in cls.members:
            is_bound |= not self._is_same_for_instances(cls, name, value)
        return replace(self._passed_on(value, holder), is_bound=is_bound)

    def mixed_fillings(self, cls: PluginClass, name: str) -> list[FieldFilling]:
        """Return what a class's objects are given for a field, if that is of several classes."""
        if (cls, name) not in self._fillings:
            owner = self.inheritance.find(self.lineage(Value(cls)).order, name)
            fillings = list(self._stored_in(owner, name)) if isinstance(owner, PluginClass) else []
            is_mixed = len({filling.value.node for filling in fillings}) > 1
            self._fillings[cls, name] = fillings if is_mixed else []
        return self._fillings[cls, name]

    def _stored_in(self, cls: PluginClass, name: str) -> Iterator[FieldFilling]:
        stores = cls.stores(name)
        for store in stores if len(stores) > 1 else ():
            candidates = self._references(cls.file).of_bindings([store])
            for candidate in self._for_this_release(cls.file, candidates):
                value = self._as_object(self._follow(candidate))
                if candidate.reference and value and value.is_instance and value.node:
                    yield FieldFilling(cls.file, store, candidate.reference, value)

    def _is_same_for_instances(self, cls: PluginClass, name: str, member: Value) -> bool:
        """Whether a member is a module, or a class for which no instance or subclass has another.

        After `impl = Model` in a class's body, `self.impl` is then `Model` itself.
        """
        if not member.target.path:
            return True
        if not self.is_class(member) or cls.stores(name):
            return False
        return not any(name in heir.members or heir.stores(name) for heir in self.subclasses(cls))

    def _module_attribute(self, module: Value, name: str, step: int) -> Value | None:
        file = self.plugin.modules.get(module.target.module)
        submodule = f"{module.target.module}.{name}"
        value = self._global(file, name) if file else None
        # A package may bind a submodule's name to something else.
        if self.plugin.has(submodule) and (value is None or value.absence):
            return Value(Target(submodule))
        if file is None:
            return None
        if value is None:
            lacking = attribute_of(module, module.target.child(name))
            is_absent = self._certainly_lacks(file, name)
            return replace(lacking, absence=Absence(step, ABSENT)) if is_absent else None
        passed_on = self._passed_on(value, module)
        if value.absence and _fails_to_import(value) and _only_imports(file, name):
            return replace(passed_on, absence=Absence(step, value.absence.found))
        return passed_on

    def _certainly_lacks(self, file: PluginFile, name: str) -> bool:
        """Whether neither a module of the plugin's nor any of its star imports has a name."""
        for module in (file.module, *self.star_origins(file)):
            if other := self.plugin.modules.get(module):
                if other.look_up(name).top.bindings.keys() & {name, "__getattr__"} or other.problem:
                    return False
            elif not ((value := self.reach(Reference(module, (name,)))) and value.absence):
                return False
        return True

    def _global(self, file: PluginFile, name: str) -> Value | None:
        scopes = file.look_up(name)
        if name not in scopes.top.bindings:
            return self.from_stars(file, name)
        references = self._references(file)
        return self._variable((file, name), file, lambda: references.of_variable(name, scopes.top))

    def from_stars(self, file: PluginFile, name: str) -> Value | None:
        """Return what a file's star imports give for a name."""
        for origin in self.star_origins(file):
            if other := self.plugin.modules.get(origin):
                if name in other.look_up(name).top.bindings:
                    return self._global(other, name)
            elif self.release.exports(origin, name):
                return self.reach(Reference(origin, (name,)))
        return None

    def star_origins(self, file: PluginFile) -> list[str]:
        """Return the modules that a file takes all names from, directly or not, the last first."""
        origins: list[str] = []
        pending = [file.module]
        while pending:
            origins.append(pending.pop())
            if importer := self.plugin.modules.get(origins[-1]):
                for star in importer.look_up("*").stars:
                    origin = self.plugin.absolute(importer.scopes.origin(star), importer)
                    if origin not in origins:
                        pending.append(origin)
        return origins[1:]

    def _variable(
        self, key: Hashable, file: PluginFile, candidates: Callable[[], list[Candidate]]
    ) -> Value | None:
        return self._once(key, lambda: self._choose(file, candidates()))

    def _once(self, key: Hashable, compute: Callable[[], Value | None]) -> Value | None:
        """Work out once what a variable of the plugin's holds. It may be defined by itself."""
        if key in self._under_way:
            self._cycles += 1
            return None
        if key not in self._variables:
            self._under_way.add(key)
            try:
                self._variables[key] = compute()
            finally:
                self._under_way.remove(key)
        return self._variables[key]

    def _passed_on(self, value: Value, holder: Value | None = None) -> Value:
        """Return a value as other code gets it from one of the plugin's variables.

        That code does not spell upstream's name for it, so it goes by the name of its definition.
        Other code may also have put another instance there.
        """
        what, definition = value.what, value.definition
        if definition and self.release.is_upstream(definition):
            if self.release.surface.find(value.target).definition == definition:
                what = definition.target
        is_guessed = value.is_guessed or value.is_instance or bool(holder and holder.is_guessed)
        return _met_elsewhere(replace(value, what=what, holder=holder, is_guessed=is_guessed))

    # Classes

    def lineage(self, value: Value) -> Lineage:
        return self.inheritance.lineage(value)

    def has_unclear_base(self, cls: PluginClass) -> bool:
        return self.inheritance.has_unclear_base(cls)

    def subclasses(self, cls: PluginClass) -> list[PluginClass]:
        """Return the plugin's classes that inherit from one of its own."""
        if cls not in self._subclasses:
            family = [cls]
            for parent in family:  # it grows
                family += [heir for heir in self._heirs_that_name(parent) if heir not in family]
            self._subclasses[cls] = family[1:]
        return self._subclasses[cls]

    def _heirs_that_name(self, parent: PluginClass) -> list[PluginClass]:
        files = self.plugin.search(parent.node.name)
        classes = [PluginClass(file, node) for file in files for node in file.scopes.classes]
        return [cls for cls in classes if parent in self.lineage(Value(cls)).own]


def _identity(value: Value) -> Hashable:
    element = value.element and _identity(value.element)
    return value.what, value.is_instance, value.is_super, value.function, element


def _met_elsewhere(value: Value) -> Value:
    if value.absence is None:
        return value
    return replace(value, absence=Absence(ELSEWHERE, value.absence.found))


def _fails_to_import(value: Value) -> bool:
    """Whether a module that exists certainly lacks a name, or has only a stub for it."""
    if value.absence is None or value.holder is None or value.absence.step == ELSEWHERE:
        return False
    found = value.absence.found
    return found.presence is Presence.ABSENT or found.definition is not None


def _only_imports(file: PluginFile, name: str) -> bool:
    """Whether a module has a name by nothing but imports, and so lacks it if they fail."""
    return all(isinstance(node, ast.alias) for node in file.scopes.top.bindings.get(name, ()))
