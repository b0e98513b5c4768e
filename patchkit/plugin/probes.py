"""What a program learns by inspecting a release, as with `hasattr` or `inspect.signature`."""

from __future__ import annotations

import enum
from types import SimpleNamespace

from patchkit.plugin.definitions import is_plain_function
from patchkit.plugin.references import Reference
from patchkit.plugin.resolution import Resolver
from patchkit.plugin.value import Value
from patchkit.surface import parameters
from patchkit.surface.model import Definition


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
        if self.is_a_function(reference):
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

    def is_a_function(self, reference: Reference) -> bool:
        """Whether it leads to a function or a method in upstream's source."""
        value = self._resolver.reach(reference)
        if value is None or value.absence or not is_plain_function(value.node):
            return False
        return self._release.is_upstream(value.definition)

    def inspected(self, function: str, subject: list[Reference]) -> SimpleNamespace | Unknown:
        """Evaluate `signature` or `getfullargspec`, as far as the parameters' names go."""
        value = next(filter(None, map(self._resolver.reach, subject)), None)
        if not value or not value.definition or not self._release.is_upstream(value.definition):
            return Unknown.UNRELATED
        taken = parameters.of_call(self._release.surface, value.definition)
        if taken is None or function not in ("signature", "getfullargspec"):
            return Unknown.OF_THE_VERSION
        has_self = parameters.has_receiver(value.definition) and not value.is_bound
        receiver = ["self"] if has_self else []
        return SimpleNamespace(
            parameters=dict.fromkeys(receiver + [parameter.name for parameter in taken]),
            args=receiver + parameters.positional_names(taken),
        )

    def fields(self, subject: list[Reference]) -> dict[str, None] | Unknown:
        """Return the names of the fields of one of upstream's classes."""
        values = map(self._resolver.reach, subject)
        cls = next((value.definition for value in values if value), None)
        if cls is None or cls.kind != "class" or not self._release.is_upstream(cls):
            return Unknown.UNRELATED
        surface = self._release.surface
        lineage = surface.lineage(cls)
        if None in lineage:
            return Unknown.OF_THE_VERSION
        scopes = map(surface.scope_of, filter(None, lineage))
        return dict.fromkeys(name for scope in scopes for name in scope.annotations)
