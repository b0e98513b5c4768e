"""The plugin's own classes and functions."""

from __future__ import annotations

import ast
import functools
import itertools
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from patchkit.plugin.expressions import is_a_placeholder, is_nothing, last_name
from patchkit.plugin.files import PluginFile, reads_on_demand
from patchkit.plugin.guards import Guards, never_runs
from patchkit.surface.skimming import never_says
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import (
    Function,
    decorator_names,
    dotted,
    dotted_end,
    exits_of,
    first_parameter,
    is_overload,
    positional_parameters,
    short_decorator_names,
    walk,
    without_call,
    without_docstring,
)

_PATCH_BASES = ("Patch", "Patcher")  # how their names end
_CAST_OF_SELF = re.compile(r"(cast)\([^(),]+,\s*self\s*\)")
_IMPLICIT_CLASS_METHODS = ("__new__", "__init_subclass__")
_KEEP_THE_RESULT = {
    "cache",
    "cached_property",
    "classmethod",
    "lru_cache",
    "property",
    "staticmethod",
}


class PluginClass(NamedTuple):
    """A `class` statement in one of the plugin's files."""

    file: PluginFile
    node: ast.ClassDef

    @property
    def target(self) -> Target:
        return Target(self.file.module, (self.node.name,))

    @property
    def patched(self) -> ast.expr | None:
        """`Engine`, for `class Mine(SomePatch[Engine])`.

        By that idiom, the members of a *patch class* are assigned to a class or a module.
        """
        for base in self.node.bases:
            if isinstance(base, ast.Subscript) and dotted_end(base.value).endswith(_PATCH_BASES):
                return base.slice if dotted(base.slice) else None
        return None

    @property
    def bases(self) -> list[ast.expr]:
        """The bases as they are written. A patch class counts as an heir of what it patches."""
        return [self.patched, *self.node.bases] if self.patched else self.node.bases

    @property
    def members(self) -> dict[str, list[ast.AST]]:
        """The bindings in the class's body, bare annotations included, by name."""
        return self.file.scopes.inside[self.node].bindings

    @property
    def defined_names(self) -> set[str]:
        """The members that are more than a bare annotation, or a stub for type checkers."""
        scopes = self.file.scopes
        return {
            name
            for name, bindings in self.members.items()
            for binding in bindings
            if not never_runs(scopes.guards_of(binding))
            if scopes.assigned_value(binding)
            or not isinstance(scopes.binders.get(binding), ast.AnnAssign)
        }

    @property
    def guards(self) -> Guards:
        return self.file.scopes.guards_of(self.node)

    @property
    def methods(self) -> list[Function]:
        """Without the `@overload` stubs, which never run."""
        return _methods_among(itertools.chain(*self.members.values()))

    @property
    def proxied(self) -> ast.expr | None:
        """`self.inner`, if its `__getattr__` is only `return getattr(self.inner, name)`."""
        for method in _methods_among(self.members.get("__getattr__", ())):
            match without_docstring(method.body):
                case [ast.Return(ast.Call(ast.Name("getattr"), [inner, ast.Name()]))]:
                    return inner
        return None

    def declared_hosts(self) -> Iterator[tuple[ast.expr, ast.AST]]:
        """Yield `Base` for each `self: Base` and `cast(Base, self)`, with the place of that."""
        for method in self.methods:
            receiver = PluginFunction(self.file, method).receiver
            if receiver and receiver.annotation:
                yield receiver.annotation, method
        has_casts = self.file in self.file.plugin.search("cast", _casts_of_self)
        for call in self.file.scopes.calls if has_casts else ():
            if dotted_end(call.func) == "cast" and len(call.args) == 2:
                if self._is_receiver(call.args[1]):
                    yield call.args[0], call

    def replaces(self, name: str) -> bool:
        """Whether it has a method of this name which does not call its base's."""
        own = _methods_among(self.members.get(name, ()))
        return any(not calls_its_base(method) for method in own) and not self.saves(name)

    def saves(self, name: str) -> bool:
        """Whether its body keeps another's method, as in `_original = Engine.name`."""
        assignments = (node for node in self.node.body if isinstance(node, ast.Assign))
        return any(getattr(assignment.value, "attr", "") == name for assignment in assignments)

    def stores(self, name: str) -> list[ast.Attribute]:
        """Return each `self.name` that the class's methods assign."""
        self.file.note_member(name)
        stores = self.file.scopes.attribute_stores.get(name, ())
        return [store for store in stores if self._is_receiver(store.value)]

    def only_clears(self, name: str) -> bool:
        """Whether it only ever sets a field to None, so that a base says what that holds."""
        if name in self.members:
            return False
        values = map(self.file.scopes.assigned_value, self.stores(name))
        return all(map(is_nothing, values))

    def _is_receiver(self, node: ast.expr) -> bool:
        return self.file.derived(_owner_finder)(node) == self


def _methods_among(bindings: Iterable[ast.AST]) -> list[Function]:
    return [node for node in bindings if isinstance(node, Function) and not is_overload(node)]


@reads_on_demand
def _owner_finder(file: PluginFile) -> Callable[[ast.expr], PluginClass | None]:
    return functools.cache(functools.partial(_owner_of_receiver, file))


def _owner_of_receiver(file: PluginFile, node: ast.expr) -> PluginClass | None:
    """Return the class in whose method an expression is `self` or `cls`."""
    scopes = file.scopes
    for binding in scopes.bindings(node.id, node) if isinstance(node, ast.Name) else ():
        function = scopes.binders.get(binding)
        if isinstance(function, Function):
            method = PluginFunction(file, function)
            return method.owner if method.receiver is binding else None
    return None


def _casts_of_self(text: str) -> set[str]:
    return set(_CAST_OF_SELF.findall(text))


class PluginFunction(NamedTuple):
    """A `def` in one of the plugin's files."""

    file: PluginFile
    node: Function

    @property
    def owner(self) -> PluginClass | None:
        """The class that it is a method of."""
        holder = self.file.scopes.scope_of(self.node).node
        return PluginClass(self.file, holder) if isinstance(holder, ast.ClassDef) else None

    @property
    def receiver(self) -> ast.arg | None:
        """A method's `self` or `cls`."""
        if not self.owner or "staticmethod" in decorator_names(self.node):
            return None
        return first_parameter(self.node)

    @property
    def is_class_method(self) -> bool:
        is_implicit = self.node.name in _IMPLICIT_CLASS_METHODS
        return is_implicit or "classmethod" in decorator_names(self.node)


def is_property(node: ast.AST | None) -> bool:
    """Whether a node defines a property, cached or not."""
    if not isinstance(node, Function) or not node.decorator_list:
        return False
    return any(name.endswith("property") for name in decorator_names(node))


def is_abstract(node: ast.AST | None) -> bool:
    if not isinstance(node, Function):
        return False
    return any(name.endswith("abstractmethod") for name in decorator_names(node))


def is_an_interface(node: ast.AST | None) -> bool:
    """Whether a node defines an abstract class or a protocol."""
    return any(last_name(base) in ("ABC", "Protocol") for base in getattr(node, "bases", ()))


def makes_an_instance(node: ast.AST | None) -> bool:
    """Whether a class method says `-> Self`, or is a bare `from_...` that calls `cls`."""
    if not isinstance(node, Function) or "classmethod" not in decorator_names(node):
        return False
    if node.returns or not node.name.startswith("from_"):
        return dotted_end(node.returns) == "Self"
    return any(isinstance(call, ast.Call) and dotted(call.func) == "cls" for call in walk(node))


def calls_its_base(method: Function) -> bool:
    """Whether a method uses one that it overrides: `super().close` or `Base.close(self)`."""
    return bool(bases_called_by(method))


def bases_called_by(method: Function) -> set[str]:
    """Return "super" for `super().close` in `close`, and "Base" for `Base.close(self)`."""
    return _bases_called_by(method, tuple(method.body))  # reading the body is recorded each time


@functools.lru_cache(maxsize=1024)
def _bases_called_by(method: Function, body: tuple[ast.stmt, ...]) -> set[str]:
    receivers = [argument.arg for argument in positional_parameters(method.args)][:1]
    called = set()
    for node in (node for statement in body for node in walk(statement)):
        match node:
            case ast.Attribute(ast.Call(ast.Name("super")), method.name):
                called.add("super")
            case ast.Call(ast.Attribute(base, method.name), [ast.Name(first), *_]):
                if first in receivers:
                    called.add(dotted_end(base))
    return called


def only_result(function: Function) -> ast.expr | None:
    """Return the one expression, beside placeholders, that a call of a function gives."""
    exits = exits_of(function) if short_decorator_names(function) <= _KEEP_THE_RESULT else []
    if not all(isinstance(node, ast.Return) for node in exits):
        return None
    results = [node.value for node in exits if node.value and not is_a_placeholder(node.value)]
    return results[0] if len(results) == 1 else None


def only_raises(function: Function) -> bool:
    """Whether a function's body is one `raise`."""
    return [type(statement) for statement in without_docstring(function.body)] == [ast.Raise]


def is_unimplemented(node: ast.AST | None) -> bool:
    """Whether a function that is not abstract does nothing but raise NotImplementedError."""
    if not isinstance(node, Function) or is_abstract(node):
        return False
    match [] if never_says(node, "NotImplementedError") else without_docstring(node.body):
        case [ast.Raise(exc=ast.expr() as error)]:
            return dotted(without_call(error)) == "NotImplementedError"
    return False


def is_plain_function(node: ast.AST | None) -> bool:
    """Whether a node defines a function or a method that is not a property."""
    return isinstance(node, Function) and not is_property(node)
