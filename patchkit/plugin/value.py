"""The answer to "what is this expression, on this release?"."""

from __future__ import annotations

import ast
from typing import NamedTuple

import msgspec

from patchkit.plugin.definitions import PluginClass, PluginFunction
from patchkit.plugin.files import OWN_PACKAGE
from patchkit.surface.model import Definition, Found, Presence
from patchkit.surface.targets import Target

ELSEWHERE = -1  # the step of an absence that is met where a variable of the plugin's is bound


class Absence(NamedTuple):
    """The release lacks something on the way to a value."""

    step: int  # of the reference; 0 is its root
    found: Found  # certainly absent, probably absent, or a stub that only raises


class Value(msgspec.Struct, frozen=True):
    """A module, a class, a function or a variable; or an instance of a class.

    `what` is the name as the plugin spells it, which the release may lack. `definition` is what
    the release, with its manifests, has under that name.
    """

    what: Target | PluginClass
    is_instance: bool = False  # of `what`
    is_super: bool = False  # its members come from the ancestors of `what`
    is_guessed: bool = False  # from `self` or an annotation, so the real class may be a subclass
    definition: Definition | None = None  # None for what is the plugin's own
    function: PluginFunction | None = None  # if it is one of the plugin's own
    holder: Value | None = None  # what it is an attribute of
    is_bound: bool = False  # it was read from an instance, so a method has its `self`
    is_supplied: bool = False  # a module that a manifest makes, which has nothing but aliases
    absence: Absence | None = None
    element: Value | None = None  # what it holds, if it is a list or a dictionary

    @property
    def target(self) -> Target:
        return self.what if isinstance(self.what, Target) else self.what.target

    @property
    def node(self) -> ast.stmt | None:
        """The statement that defines it, or its class."""
        if isinstance(self.what, PluginClass):
            return self.what.node
        source = self.function or self.definition
        return source.node if source else None

    @property
    def is_own(self) -> bool:
        """Whether it is in the plugin's namespace."""
        return not isinstance(self.what, Target) or self.what.module.startswith(OWN_PACKAGE)

    @property
    def is_evident(self) -> bool:
        """Whether more is known of it than a name."""
        return not self.absence and (self.is_own or self.definition is not None)

    @property
    def is_absent(self) -> bool:
        """Whether the source shows that it is not there, and leaves no doubt."""
        return self.absence is not None and self.absence.found.presence is Presence.ABSENT

    def instance(self, is_guessed: bool = False) -> Value:
        """Return an instance of this class."""
        return Value(
            self.what,
            is_instance=True,
            is_guessed=is_guessed or self.is_guessed,
            definition=self.definition,
            absence=self.absence,
        )

    def its_class(self) -> Value:
        """Return the class of this instance."""
        return Value(self.what, is_guessed=self.is_guessed, definition=self.definition)

    def inside(self, container: str) -> Value:
        """Return a "list" or a "dict" of such objects."""
        return Value(Target("builtins", (container,)), is_instance=True, element=self)
