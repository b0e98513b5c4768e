"""The way to the object that an expression names, as far as its own file shows it.

After `from lib import Engine` and `engine = Engine()`, the expression `engine.run` is the reference
`lib`, "Engine", CALL, "run". A reference is the same for every release, so one can be followed in
two releases to see what changed.
"""

from __future__ import annotations

import ast
import functools
import re
from collections.abc import Iterable
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from patchkit.plugin import imports_by_name, loops
from patchkit.plugin.definitions import PluginClass, PluginFunction, only_result
from patchkit.plugin.expressions import (
    contents,
    is_a_placeholder,
    last_name,
    single_type,
    tuple_parts,
    without_subscript,
)
from patchkit.plugin.files import OWN_PACKAGE, PluginFile, reads_on_demand
from patchkit.plugin.guards import Guards
from patchkit.plugin.import_hooks import ImportHooks
from patchkit.plugin.lexical import LexicalScope, bound_name
from patchkit.plugin.narrowing import Narrowing
from patchkit.plugin.swaps import Swap, bound_function, swaps_in
from patchkit.surface.parameters import named, of_arguments
from patchkit.syntax.nodes import (
    Function,
    dotted,
    is_accessor,
    is_overload,
)

# The steps that are not attributes.
CALL = "()"
INSTANCE = "<instance>"  # of a class or of a subclass, as `self` or an annotated parameter is
SUBCLASS = "<subclass>"  # or the class itself, as `cls` is
SUPER = "<super>"
CLASS = "<class>"  # of an object
COPY = "<copy>"  # another object of the same class
ITEM = "[]"  # what a subscript gives
ITERATED = "<iterated>"  # what a loop over it gives
INSIDE = "<inside>"  # followed by "list" or "dict": such a container of it
PARAMETER = "<parameter>"  # followed by its name: what a function declares that it is given
PART = "<part>"  # followed by an index: that part of what a function of the plugin's returns
PASSED = "<passed>"  # followed by a parameter's name: what the function's own file gives for it

ELEMENT_GETTERS = ("get", "pop", "popleft", "setdefault")  # methods of lists and dictionaries

# "a.b.c", "a.b:C.d" or "a:b"
_DOTTED = re.compile(
    r"[A-Za-z_]\w*(\.[A-Za-z_]\w*)+(:[A-Za-z_][\w.]*)?|[A-Za-z_]\w*:[A-Za-z_][\w.]*"
)
_MAX_NAME_LENGTH = 300
_MAX_STEPS = 12  # before a call
_MAX_CANDIDATES = 8
_COPIERS = ("copy.copy", "copy.deepcopy", "dataclasses.replace", "deepcopy")
_KEEPS_AN_ORIGINAL = re.compile("orig|old_|prev|real_|saved|unpatched")  # in an attribute's name
_VAGUE_TYPES = ("Any", "Module")


class AnnotatedValue(NamedTuple):
    """What `name: annotation = value` binds. Only a release can tell which of the two says more."""

    annotation: Reference
    value: Reference
    is_tested: bool = False  # the annotation is the class of an `isinstance` that holds


class Reference(msgspec.Struct, frozen=True, cache_hash=True):
    """A starting point, which is a module's name if it is a string, and the steps from it."""

    root: str | PluginClass | PluginFunction | AnnotatedValue
    steps: tuple[str, ...] = ()

    @property
    def package(self) -> str | None:
        """The top-level package that it starts in, if it starts at a module."""
        return self.root.partition(".")[0] if isinstance(self.root, str) else None

    def then(self, *steps: str) -> Reference:
        return Reference(self.root, self.steps + steps)

    def up_to(self, count: int) -> Reference:
        """Return the same way as far as `count` steps, or without the last if that is -1."""
        return Reference(self.root, self.steps[:count])


class Candidate(msgspec.Struct, frozen=True):
    """One thing that an expression may be. A name that is bound on branches has several."""

    reference: Reference | None  # None for something that cannot be followed
    bindings: tuple[ast.AST, ...] = ()  # of the variables that it was passed through
    guards: Guards = ()  # around those
    # The steps before this one were taken where a variable was bound. Step 0 is the root.
    first_own_step: int = 0

    def then(self, steps: tuple[str, ...]) -> Candidate:
        if self.reference is None:
            return self
        reference = Reference(self.reference.root, self.reference.steps + steps)
        return Candidate(reference, self.bindings, self.guards, self.first_own_step)


_OPAQUE = [Candidate(None)]


@reads_on_demand
def likely_references(file: PluginFile) -> References:
    """For `file.derived`: a name is what its latest bindings made it."""
    return References(file, follows_flow=True)


@reads_on_demand
def all_references(file: PluginFile) -> References:
    """For `file.derived`: a name may be what any of its bindings made it."""
    return References(file, follows_flow=False)


def references_of(file: PluginFile, node: ast.AST) -> list[Reference]:
    """Return the ways to what an expression likely is, without their guards."""
    candidates = file.derived(likely_references).of(node)
    return [candidate.reference for candidate in candidates if candidate.reference]


class References:
    """Finds the candidates of one file's expressions. Raises RecursionError on an endless chain."""

    def __init__(self, file: PluginFile, follows_flow: bool) -> None:
        self._file = file
        self._scopes = file.scopes
        self._follows_flow = follows_flow
        self._hooks = ImportHooks(file.scopes, file.plugin.upstream)
        self._narrowing = Narrowing(file.scopes)
        self._of_binding: dict[ast.AST, list[Candidate]] = {}

    def of(self, node: ast.AST | None) -> list[Candidate]:
        """Return what an expression may be, or what a binding binds."""
        if type(node) is ast.Name and type(node.ctx) is not ast.Store:
            candidates = self._of_name(node)
            is_tested = node.id in self._narrowing.tested
            return self._narrowed(node, candidates) if is_tested else candidates
        if type(node) is ast.Attribute:
            holders = self.of(node.value)
            if type(node.value) is ast.Attribute:
                holders = self._narrowed(node.value, self._or_as_stored(node.value, holders))
            if original := self._original_kept_as(node.attr):
                members = _then(holders, original)
                return [replace(member, first_own_step=_next_step(member)) for member in members]
            is_class = node.attr == "__class__" and self._follows_flow
            return _then(holders, CLASS if is_class else node.attr)
        if type(node) is ast.Call:
            return self._of_call(node)
        if isinstance(node, (ast.Await, ast.NamedExpr)):
            return self.of(node.value)
        if isinstance(node, ast.IfExp):
            return self._of_either(node.body, node.orelse)
        if isinstance(node, ast.BoolOp) and isinstance(node.op, ast.Or) and self._follows_flow:
            return self._of_either(*node.values)
        if isinstance(node, ast.Subscript):
            return self._of_item(node)
        if isinstance(node, (ast.Name, ast.alias, ast.arg, ast.ClassDef, Function)):
            return self.of_bindings([node])
        return _OPAQUE

    def of_variable(self, name: str, scope: LexicalScope) -> list[Candidate]:
        """Return what a name may be in a scope, once that has run."""
        if self._follows_flow:
            return self._of_bound_name(name, self._scopes.final_bindings(name, scope))
        return self._of_bound_name(name, self._scopes.home(name, scope).bindings.get(name, ()))

    def of_bindings(self, bindings: Iterable[ast.AST]) -> list[Candidate]:
        """Return what some bindings, or assigned attributes, are given."""
        candidates = []
        for binding in bindings:
            if binding not in self._of_binding:
                self._of_binding[binding] = _OPAQUE  # for `x = x.next`
                guards = self._scopes.guards_of(binding)
                self._of_binding[binding] = [
                    _held_in(binding, guards, candidate) for candidate in self._bound_by(binding)
                ]
            candidates += self._of_binding[binding]
        if len(candidates) <= _MAX_CANDIDATES:
            return candidates
        distinct = {candidate.reference: candidate for candidate in candidates}
        return list(distinct.values()) if len(distinct) <= _MAX_CANDIDATES else _OPAQUE

    def of_annotation(self, annotation: ast.expr | None, at: ast.AST) -> list[Candidate]:
        """Return the objects that an annotation describes, with names meaning what they do `at`."""
        if held := contents(annotation):
            container, element = held
            return _then(self.of_annotation(element, at), f"{INSIDE}{container}")
        written, step = single_type(annotation), INSTANCE
        if isinstance(written, ast.Subscript) and last_name(written.value) in ("type", "Type"):
            written, step = single_type(written.slice), SUBCLASS
        chain = dotted(without_subscript(written)) if written else None
        if chain is None:
            return _OPAQUE
        first, *rest = chain.split(".")
        if bound := self._follows_flow and not rest and self._bound_of(first, at):
            first, *rest = bound.split(".")
        classes = self.of_variable(first, self._scopes.scope_of(at))
        # The object is real even if its class is imported only for type checkers.
        return [replace(candidate, guards=()) for candidate in _then(classes, *rest, step)]

    def _bound_of(self, name: str, at: ast.AST) -> str | None:
        """Return "Pool" for `T`, after `T = TypeVar("T", bound=Pool)` or in `def f[T: Pool]`."""
        for parameter in getattr(at, "type_params", ()):
            if parameter.name == name:
                return dotted(single_type(getattr(parameter, "bound", None)))
        for binding in self._scopes.top.bindings.get(name, ()):
            match self._scopes.assigned_value(binding):
                case ast.Call(maker, _, keywords) if last_name(maker) == "TypeVar":
                    bounds = (keyword.value for keyword in keywords if keyword.arg == "bound")
                    return dotted(single_type(next(bounds, None)))
        return None

    def of_result(self, function: Function) -> list[Candidate]:
        """Return what a function declares that it returns, or else its only returned expression."""
        if function.returns or not self._follows_flow:
            return self.of_annotation(function.returns, function)
        return self.of(only_result(function))

    def of_part(self, function: Function, index: int) -> list[Candidate]:
        """Return one part of the only tuple that a function returns, beside placeholders."""
        parts = tuple_parts(only_result(function))
        return self.of(parts[index]) if index < len(parts) else _OPAQUE

    def module(self, name: str) -> Reference:
        """Return the reference to the module that an import of `name` means in this file."""
        return Reference(self._file.plugin.absolute(name, self._file))

    def spelled(self, text: str | None) -> Reference | None:
        """Return the reference that a dotted string stands for."""
        if not text or len(text) >= _MAX_NAME_LENGTH or not _DOTTED.fullmatch(text):
            return None
        module, _, path = text.partition(":" if ":" in text else ".")
        return self.module(module).then(*path.split("."))

    @functools.cached_property
    def swaps(self) -> list[Swap]:
        return list(swaps_in(self._scopes))

    def of_swap(self, swap: Swap) -> list[Candidate]:
        """Return the attribute that is replaced."""
        if swap.holder:
            return _then(self.of(swap.holder), swap.name)
        return [Candidate(self.spelled(swap.name))]

    def _narrowed(
        self, variable: ast.Name | ast.Attribute, candidates: list[Candidate]
    ) -> list[Candidate]:
        """Where `isinstance(variable, Class)` holds, that is as good as an annotation."""
        cls = self._narrowing.class_of(variable)
        shown = _then(self.of(cls), INSTANCE) if cls else _OPAQUE
        if not shown or not shown[0].reference:
            return candidates
        if len(shown) > 1 or len(candidates) != 1 or not candidates[0].reference:
            return shown
        root = AnnotatedValue(shown[0].reference, candidates[0].reference, is_tested=True)
        return [replace(shown[0], reference=Reference(root), first_own_step=1)]

    def _of_name(self, node: ast.Name) -> list[Candidate]:
        if self._follows_flow:
            return self._of_bound_name(node.id, self._scopes.latest_bindings(node))
        return self._of_bound_name(node.id, self._scopes.bindings(node.id, node))

    def _of_bound_name(self, name: str, bindings: Iterable[ast.AST]) -> list[Candidate]:
        if bindings:
            return self.of_bindings(bindings)
        if self._scopes.stars and name not in self._scopes.top.bindings:
            return [Candidate(Reference(self._file.module, (name,)), first_own_step=2)]
        return _OPAQUE

    def _of_call(self, call: ast.Call) -> list[Candidate]:
        if isinstance(call.func, ast.Name) and call.func.id == "super":
            return _then(self._class_of_super(call), SUPER)
        if imports_by_name.gives_a_module(call):
            return self._of_module(call)
        if len(call.args) == 1 and self._follows_flow and dotted(call.func) == "type":
            return _then(self.of(call.args[0]), CLASS)
        if call.args and dotted(call.func) in _COPIERS:
            return _then(self.of(call.args[0]), COPY)
        if len(call.args) == 2 and dotted(call.func) in ("cast", "typing.cast"):
            return self.of_annotation(call.args[0], call)
        if self._follows_flow and (name := _name_got_by(call)):
            members = _then(self.of(call.args[0]), name)
            return [replace(member, first_own_step=_next_step(member)) for member in members]
        if not self._follows_flow and _may_give_its_default(call):
            return _OPAQUE
        callees = self.of(call.func)
        if any(
            callee.reference and len(callee.reference.steps) >= _MAX_STEPS for callee in callees
        ):
            return _OPAQUE
        return _then(callees, CALL)

    def _of_either(self, *choices: ast.expr) -> list[Candidate]:
        """Follow `Engine() if wanted else None`. Each of several stands under its own guards."""
        objects = [choice for choice in choices if not is_a_placeholder(choice)]
        if len(objects) == 1:
            return self.of(objects[0])
        if not self._follows_flow:
            return _OPAQUE
        candidates = [
            _held_in(choice, self._scopes.guards_of(choice), candidate)
            for choice in objects
            for candidate in self.of(choice)
        ]
        return candidates if 0 < len(candidates) <= _MAX_CANDIDATES else _OPAQUE

    def _or_as_stored(self, field: ast.Attribute, known: list[Candidate]) -> list[Candidate]:
        """A field of an unknown object holds what the same function has put there."""
        scopes = self._scopes
        stores = scopes.attribute_stores.get(field.attr) if self._follows_flow else None
        if not stores or not isinstance(field.value, ast.Name) or field.value.id == "self":
            return known
        holder = scopes.latest_bindings(field.value)
        earlier = [
            store
            for store in stores
            if isinstance(store.value, ast.Name) and store.lineno < field.lineno
            if store.value.id == field.value.id and scopes.latest_bindings(store.value) == holder
            if scopes.scope_of(store) is scopes.scope_of(field.value)
        ]
        stored = self.of_bindings(earlier[-1:])
        if len(stored) != 1 or not stored[0].reference:
            return known
        if len(known) != 1 or not known[0].reference:
            return stored
        root = AnnotatedValue(known[0].reference, stored[0].reference)
        return [replace(stored[0], reference=Reference(root), first_own_step=1)]

    def _of_item(self, node: ast.Subscript) -> list[Candidate]:
        if imports_by_name.gives_a_module(node):
            return self._of_module(node)
        if isinstance(node.slice, (ast.Slice, ast.Tuple)):
            return _OPAQUE
        return _then(self.of(node.value), ITEM)

    def _class_of_super(self, call: ast.Call) -> list[Candidate]:
        """Return the class whose ancestors a `super(...)` searches."""
        if call.args and isinstance(call.args[0], (ast.Name, ast.Attribute)):
            if last_name(call.args[0]) != "__class__":
                return self.of(call.args[0])
        scope = self._scopes.scope_of(call)
        while scope.parent and not scope.is_class:
            scope = scope.parent
        return self._bound_by(scope.node) if scope.is_class else _OPAQUE

    def _of_module(self, node: ast.Call | ast.Subscript) -> list[Candidate]:
        name = imports_by_name.name_of(node, self._scopes)
        return [Candidate(self.module(name), first_own_step=1)] if name else _OPAQUE

    def _bound_by(self, binding: ast.AST) -> list[Candidate]:
        """A binding that is only a placeholder, such as `name = None`, gives no candidate."""
        binder = self._scopes.binders.get(binding)
        if isinstance(binding, ast.ClassDef):
            return [Candidate(Reference(PluginClass(self._file, binding)))]
        if isinstance(binding, Function):
            if is_overload(binding) or is_accessor(binding):
                return []
            return [Candidate(Reference(PluginFunction(self._file, binding)))]
        if isinstance(binding, ast.alias):
            return [Candidate(self._imported(binding, binder))]
        if isinstance(binding, ast.arg):
            return self._parameter(binding, binder) if isinstance(binder, Function) else _OPAQUE
        if isinstance(binder, ast.AnnAssign):
            return self._annotated(binder)
        if loop := self._scopes.loops.get(binding):
            origin = loops.origin_of(binding, loop.target, loop.iter)
            if origin is None:
                return _OPAQUE
            if isinstance(origin.collection, ast.Tuple | ast.List) and self._follows_flow:
                return [one for item in origin.collection.elts for one in self.of(item)] or _OPAQUE
            return _then(self.of(origin.collection), ITEM if origin.is_by_key else ITERATED)
        if self._follows_flow and binding in self._scopes.unpacked:
            return self._of_unpacked(*self._scopes.unpacked[binding])
        value = self._scopes.assigned_value(binding)
        if isinstance(value, ast.Constant):
            return []
        assigned = self.of(value)
        if isinstance(binding, ast.Name) and isinstance(value, ast.Call):
            if all(self._is_opaque_or_own(candidate) for candidate in assigned):
                return self._hooked_class(binding.id, self._scopes.scope_of(binding)) or assigned
        return assigned

    def _of_unpacked(self, whole: ast.expr, index: int) -> list[Candidate]:
        """Return what `b` is after `a, b = x, y`, or after `a, b = load()` of the plugin's."""
        if isinstance(whole, ast.Call):
            own = [callee for callee in self.of(whole.func) if self._is_opaque_or_own(callee)]
            return _then(own, f"{PART}{index}") or _OPAQUE
        parts = tuple_parts(whole)
        if index >= len(parts):
            return _OPAQUE
        return [] if isinstance(parts[index], ast.Constant) else self.of(parts[index])

    def _is_opaque_or_own(self, candidate: Candidate) -> bool:
        return not candidate.reference or candidate.reference.package in (None, OWN_PACKAGE)

    def _hooked_class(self, name: str, scope: LexicalScope) -> list[Candidate]:
        """In a hook, `Pool = find_class(module)` is taken for the module's class of that name."""
        module = self._hooks.module_with_class(name, scope) if self._follows_flow else None
        return [Candidate(Reference(module, (name,)))] if module else []

    def _imported(self, alias: ast.alias, statement: ast.AST | None) -> Reference:
        if isinstance(statement, ast.ImportFrom):
            return self.module(self._scopes.origin(statement)).then(alias.name)
        return self.module(alias.name if alias.asname else bound_name(alias))

    def _parameter(self, parameter: ast.arg, node: Function) -> list[Candidate]:
        function = PluginFunction(self._file, node)
        if parameter is function.receiver and function.owner:
            step = SUBCLASS if function.is_class_method else INSTANCE
            return [Candidate(Reference(function.owner, (step,)))]
        if parameter in (node.args.vararg, node.args.kwarg):
            return _OPAQUE
        if parameter.arg == "self" and not parameter.annotation and parameter in node.args.args[:1]:
            return self._receivers_of(node)
        if module := self._follows_flow and self._hooks.module_given_as(parameter, node):
            return [Candidate(Reference(module))]
        if not parameter.annotation:
            if cls := self._hooked_class(parameter.arg, self._scopes.inside[node]):
                return cls
            return self._unannotated(parameter.arg, function)
        declared = self.of_annotation(parameter.annotation, node)
        own = declared[0].reference if len(declared) == 1 else None
        if own and self._follows_flow and last_name(parameter.annotation) in _VAGUE_TYPES:
            if inherited := self._as_replaced(parameter.arg, function):
                return [Candidate(Reference(AnnotatedValue(own, inherited)))]
        return declared

    def _unannotated(self, parameter: str, function: PluginFunction) -> list[Candidate]:
        inherited = self._as_replaced(parameter, function)
        if not self._follows_flow:
            return [Candidate(inherited)]
        default = named(of_arguments(function.node.args))[parameter].default
        if isinstance(default, ast.Attribute):  # as in `_original=Pool.take`
            return self.of(default)
        passed = Reference(function, (f"{PASSED}{parameter}",))
        return [Candidate(Reference(AnnotatedValue(inherited, passed)) if inherited else passed)]

    def _as_replaced(self, parameter: str, function: PluginFunction) -> Reference | None:
        """Return the parameter of the method that a function overrides, or is assigned over."""
        name, step = function.node.name, f"{PARAMETER}{parameter}"
        if function.owner:
            return None if name.startswith("__") else Reference(function.owner, (SUPER, name, step))
        stores = self._stores_of_names.get(name, ()) if self._follows_flow else ()
        slots = (slot.reference for store in stores for slot in self.of(store) if slot.reference)
        return next((slot.then(step) for slot in slots), None)

    def _receivers_of(self, function: Function) -> list[Candidate]:
        """Return what `self` is after `Class.method = function`, a swap or a `MethodType`."""
        classes = []
        for store in self._stores_of_names.get(function.name, ()):
            value = self._scopes.assigned_value(store)
            if isinstance(value, ast.Name) and function in self._scopes.latest_bindings(value):
                guards = self._scopes.guards_of(store)
                classes += [
                    replace(cls, guards=guards + cls.guards) for cls in self.of(store.value)
                ]
        for swap in self.swaps:
            if function in swap.bindings(self._scopes):
                guards = self._scopes.guards_of(swap.function)
                slots = (slot.reference for slot in self.of_swap(swap) if slot.reference)
                classes += [Candidate(slot.up_to(-1), guards=guards) for slot in slots]
        objects = _then(classes, INSTANCE)
        for name, holder in self._bound_functions:
            if function in self._scopes.latest_bindings(name):
                guards = self._scopes.guards_of(name)
                objects += [replace(one, guards=guards + one.guards) for one in self.of(holder)]
        return objects or _OPAQUE

    def _original_kept_as(self, name: str) -> str | None:
        """Return "step" for "_old_step", after `Engine._old_step = Engine.step`."""
        if not self._follows_flow or not _KEEPS_AN_ORIGINAL.search(name):
            return None
        self._file.note_member(name)
        stores = self._scopes.attribute_stores.get(name, [])
        value = self._scopes.assigned_value(stores[0]) if len(stores) == 1 else None
        if isinstance(value, ast.Attribute) and dotted(value.value) == dotted(stores[0].value):
            return None if dotted(value.value) == "self" else value.attr
        return None

    @functools.cached_property
    def _bound_functions(self) -> list[tuple[ast.Name, ast.expr]]:
        return list(filter(None, map(bound_function, self._scopes.calls)))

    @functools.cached_property
    def _stores_of_names(self) -> dict[str | None, list[ast.Attribute]]:
        """Each `holder.attribute = name`, by that name."""
        stores: dict[str | None, list[ast.Attribute]] = {}
        for store in self._scopes.binders:
            if isinstance(store, ast.Attribute):
                stores.setdefault(dotted(self._scopes.assigned_value(store)), []).append(store)
        return stores

    def _annotated(self, statement: ast.AnnAssign) -> list[Candidate]:
        declared = self.of_annotation(statement.annotation, statement)
        values = self.of(statement.value)
        if not any(value.reference for value in values):
            is_placeholder = isinstance(statement.value, ast.Constant) and declared == _OPAQUE
            return [] if is_placeholder else declared
        annotation = declared[0].reference if len(declared) == 1 else None
        if annotation is None:
            return values
        candidates = []
        for value in values:
            root = AnnotatedValue(annotation, value.reference or annotation)
            candidates.append(replace(value, reference=Reference(root)))
        return candidates


def _name_got_by(call: ast.Call) -> str | None:
    """Return "name" for `getattr(holder, "name")`, with no default or with a placeholder."""
    match call:
        case ast.Call(ast.Name("getattr"), [_, ast.Constant(str(name)), *default]):
            return name if all(map(is_a_placeholder, default)) else None
    return None


def _may_give_its_default(call: ast.Call) -> bool:
    """Whether it is as in `pools.get(key, other)`, where `other` may be of any class."""
    has_default = len(call.args) == 2 and not isinstance(call.args[1], ast.Constant)
    return has_default and last_name(call.func) in ELEMENT_GETTERS


def _then(candidates: list[Candidate], *steps: str) -> list[Candidate]:
    if len(candidates) == 1:  # as nearly always
        return [candidates[0].then(steps)]
    return [candidate.then(steps) for candidate in candidates]


def _held_in(binding: ast.AST, guards: Guards, candidate: Candidate) -> Candidate:
    """Return a candidate as it is once a variable holds it."""
    bindings = (binding, *candidate.bindings)
    return Candidate(
        candidate.reference, bindings, guards + candidate.guards, _next_step(candidate)
    )


def _next_step(candidate: Candidate) -> int:
    return len(candidate.reference.steps) + 1 if candidate.reference else 0
