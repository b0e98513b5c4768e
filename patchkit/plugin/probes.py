"""What a program learns by inspecting a release, as with `hasattr` or `inspect.signature`."""

from __future__ import annotations

import ast
import enum
from types import SimpleNamespace
from typing import Any

from patchkit.plugin.definitions import is_plain_function
from patchkit.plugin.references import Reference
from patchkit.plugin.resolution import Resolver
from patchkit.plugin.value import Value
from patchkit.surface import parameters
from patchkit.surface.model import Definition
from patchkit.syntax.nodes import Function

KINDS: dict[str, Any] = {
    "isclass": ast.ClassDef,
    "isfunction": Function,
    "iscoroutinefunction": ast.AsyncFunctionDef,
}
_OF_PARAMETERS = {"signature", "getfullargspec", "__code__"}
# What `ReleaseProbes.inspected` knows: functions of the `MODULES`, and attributes.
MODULES = ("asyncio", "dataclasses", "inspect")
FUNCTIONS = {*KINDS, "fields", "getfullargspec", "signature"}
ATTRIBUTES = {
    "__annotations__",
    "__code__",
    "__dataclass_fields__",
    "__struct_fields__",
    "_fields",
    "model_fields",
}


class Unknown(enum.Enum):
    """Why the value of an expression is not known."""

    UNRELATED = enum.auto()  # it has nothing to do with the release
    OF_THE_VERSION = enum.auto()  # it depends on the release, in a way that is not followed


class ReleaseProbes:
    """Where a subject is a list of references, the first that leads somewhere counts."""

    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._release = resolver.release

    def exists(self, reference: Reference) -> bool | Unknown:
        value = self._resolver.reach(reference)
        if value is None:
            return Unknown.UNRELATED
        if self.is_code(reference):
            return True
        if value.absence and 0 < value.absence.step < len(reference.steps):
            return self.exists(reference.up_to(value.absence.step))
        if value.is_bound or value.is_guessed:
            # Other code may set an attribute of an instance.
            is_telling = value.absence and value.holder and self._has_upstreams_class(value.holder)
            return Unknown.OF_THE_VERSION if is_telling else Unknown.UNRELATED
        if value.absence and not value.is_own:
            # Decorators and metaclasses give a class special attributes that no source shows.
            is_special = len(value.target.path) > 1 and value.target.name.startswith("__")
            return Unknown.UNRELATED if is_special else False
        return True if self._release.is_upstream(value.definition) else Unknown.UNRELATED

    def _has_upstreams_class(self, holder: Value) -> bool:
        order = self._resolver.lineage(holder).order
        return any(isinstance(cls, Definition) and self._release.is_upstream(cls) for cls in order)

    def is_code(self, reference: Reference) -> bool:
        """Whether it leads to a function or a class in upstream's source."""
        value = self._resolver.reach(reference)
        if value is None or value.absence or not self._release.is_upstream(value.definition):
            return False
        is_class = isinstance(value.node, ast.ClassDef) and not value.is_instance
        return is_class or is_plain_function(value.node)

    def is_inherited(self, reference: Reference) -> bool:
        """Whether a class has a member only from a base, so that its `vars` lack it."""
        value = self._resolver.reach(reference)
        cls = value.holder.definition if value and value.holder else None
        if value is None or cls is None or cls.kind != "class":
            return False
        return value.target.name not in self._release.surface.scope_of(cls).names

    def inspected(self, probe: str, subject: list[Reference]) -> object:
        """Return what one of `FUNCTIONS` or `ATTRIBUTES` gives, or an `Unknown`."""
        value = next(filter(None, map(self._resolver.reach, subject)), None)
        if not value or not value.definition or not self._release.is_upstream(value.definition):
            return Unknown.UNRELATED
        if probe in KINDS:
            return _is_of_the_kind(value, probe)
        if probe in _OF_PARAMETERS:
            return self._parameters(value.definition, value.is_bound and probe != "__code__")
        return self._fields(value.definition, probe)

    def _parameters(self, function: Definition, is_bound: bool) -> SimpleNamespace | Unknown:
        """Stand in for a signature or a code object, as far as the parameters' names go."""
        taken = parameters.of_call(self._release.surface, function)
        if taken is None:
            return Unknown.OF_THE_VERSION
        receiver = ["self"] if parameters.has_receiver(function) and not is_bound else []
        names = receiver + [parameter.name for parameter in taken]
        positional = receiver + parameters.positional_names(taken)
        return SimpleNamespace(
            parameters={name: SimpleNamespace(name=name) for name in names},
            args=positional,
            co_varnames=tuple(names),
            co_argcount=len(positional),
        )

    def _fields(self, cls: Definition, probe: str) -> object:
        if cls.kind != "class":
            return Unknown.UNRELATED
        surface = self._release.surface
        lineage = [cls] if probe == "__annotations__" else surface.lineage(cls)
        if None in lineage:
            return Unknown.OF_THE_VERSION
        scopes = map(surface.scope_of, filter(None, reversed(lineage)))
        fields = {name: SimpleNamespace(name=name) for one in scopes for name in one.annotations}
        return list(fields.values()) if probe == "fields" else fields


def _is_of_the_kind(value: Value, probe: str) -> bool | Unknown:
    """A decorator may make anything of a function."""
    node = value.node
    if value.is_instance or (value.is_bound and probe != "iscoroutinefunction"):
        return Unknown.UNRELATED
    if isinstance(node, ast.ClassDef) or (isinstance(node, Function) and not node.decorator_list):
        return isinstance(node, KINDS[probe])
    return Unknown.OF_THE_VERSION
