"""Applying a `signature` patch to its target: a function, a method or a constructor."""

from __future__ import annotations

import functools
import inspect
from types import FunctionType
from typing import Any

from patchkit import PatchError
from patchkit.runtime.classes import is_class, is_inside, lookup, on_subclasses, put
from patchkit.runtime.constructors import at_first_use, constructor_name, expose_constructor
from patchkit.runtime.names import as_called_by
from patchkit.runtime.shapes import Function, signature_of
from patchkit.runtime.signature.adapters import Implementation, for_old_callers, make_twins
from patchkit.runtime.signature.overrides import adapter_for
from patchkit.runtime.signature.pair import SignaturePair
from patchkit.runtime.signature.shells import Shell, shells

# An adapter can do all that these do. Any other callable may be a descriptor of its own kind.
_REPLACEABLE = (FunctionType, functools._lru_cache_wrapper)

changes: dict[str, SignatureChange] = {}  # by patch


class SignatureChange(SignaturePair):
    """One `signature` patch. The patched module makes it, and calls `function` or `method`."""

    def __init__(self, patch: str, old: Function, **rules: Any) -> None:
        super().__init__(patch, old, **rules)
        changes[patch] = self

    def function(self, function: Any, shell: str = "") -> Any:
        """What to bind in the place of a function, or of whatever its decorators made of it.

        `shell` is the name that was given to `adaptable`, if the function has decorators.
        """
        if shell in shells:
            return self._beneath_decorators(function, shells[shell])
        if not callable(function):
            raise PatchError(
                f"{self.patch}: its target turned out to be a {type(function).__name__}, "
                "which has no parameters.\n"
                "  next: target the class that defines the method, or use `wrap`"
            )
        self.learn(signature_of(function))
        return self._for_old_callers(function)

    def method(self, cls: Any, name: str, shell: str = "") -> None:
        """Adapt a method, or with `__init__` the constructor, and every override of it."""
        if not is_class(cls, self.patch):
            return
        self.constructor = name == "__init__"
        if self.constructor:
            expose_constructor(cls)
            name = constructor_name(cls)
        self._adapt_target(cls, name, shell)
        if self.constructor and self.outside_only and self.is_relative:
            from patchkit.runtime.signature.options import watch_lost_options

            watch_lost_options(cls, self)
        visit = functools.partial(self._adapt_overrides, cls, name)
        after_new = at_first_use if self.constructor else None
        on_subclasses(cls, visit, may_fail=self.outside_only, after_new=after_new)

    def _for_old_callers(self, function: Function) -> Function:
        return for_old_callers(self, Implementation(function, self.new))

    def _beneath_decorators(self, decorated: Any, shell: Shell) -> Any:
        self.learn(signature_of(shell.callee[0]))
        adapter = self._for_old_callers(shell.callee[0])
        shell.callee[0] = adapter
        vars(shell.function)["patchkit_adapted"] = vars(adapter)["patchkit_adapted"]
        if decorated is shell.function:
            twin = as_called_by(adapter, old_name=True)
            if twin is not adapter:
                make_twins(self, shell.function, twin)
        elif isinstance(decorated, FunctionType):
            # A wrapper may read or check the arguments, so it too must get current ones.
            return self._for_old_callers(decorated)
        return decorated

    def _adapt_target(self, cls: type, name: str, shell: str) -> None:
        member = lookup(cls, name)
        function = _no_arguments if member is object.__init__ else _unwrap_method(member)
        self.receiver = _has_receiver(member, name)
        adapter = self.function(function, shell)
        if adapter is function:
            return
        if name not in vars(cls) and self.receiver:
            adapter = _when_next_in_line(cls, name, adapter)
        put(cls, name, _wrap_like(member, adapter))

    def _adapt_overrides(self, base: type, name: str, subclass: type) -> None:
        """Adapt what the classes between a subclass and its base have under any of the names."""
        if self.constructor:
            expose_constructor(subclass)
        old_names = {former.rpartition(".")[2] for former in self.formerly} - {name}
        for cls in subclass.__mro__[: subclass.__mro__.index(base) + 1]:
            is_mixin = base not in cls.__mro__
            if is_mixin and self.constructor:
                continue
            only_under = base if is_mixin else None
            is_upstreams = is_inside(cls, base.__module__) or is_inside(subclass, base.__module__)
            is_current = self.outside_only and is_upstreams
            if name in vars(cls) and cls is not base:
                self._adapt_override(cls, name, only_under, is_current=is_current)
            if not is_current:
                for old_name in old_names & vars(cls).keys():
                    self._adapt_override(cls, old_name, only_under, has_old_name=True)

    def _adapt_override(
        self,
        cls: type,
        name: str,
        only_under: type | None,
        is_current: bool = False,
        has_old_name: bool = False,
    ) -> None:
        """With `is_current`, an override that looks old is taken for something else, and left."""
        member = vars(cls)[name]
        function = _unwrap_method(member)
        if not callable(function) or self.patch in getattr(function, "patchkit_adapted", ()):
            return
        adapter = adapter_for(self, function, _has_receiver(member, name), only_under, has_old_name)
        if adapter is None:
            return
        if vars(adapter)["patchkit_is_old"]:
            if not is_current:
                put(cls, name, _wrap_like(member, as_called_by(adapter, has_old_name)))
        elif isinstance(function, _REPLACEABLE):
            put(cls, name, _wrap_like(member, as_called_by(adapter, old_name=False)))


def _has_receiver(member: object, name: str) -> bool:
    return not isinstance(member, staticmethod) or name == "__new__"


def _unwrap_method(member: Any) -> Any:
    return member.__func__ if isinstance(member, (classmethod, staticmethod)) else member


def _wrap_like(member: Any, function: Function) -> Any:
    """A static or a class method if `member` is one, with the marks that were set on that."""
    if not isinstance(member, (classmethod, staticmethod)):
        return function
    method = type(member)(function)
    marks = {key: value for key, value in vars(member).items() if not key.startswith("__")}
    vars(method).update(marks)
    return method


def _no_arguments(self: object) -> None:
    """`object.__init__`, with a signature."""


def _when_next_in_line(cls: type, name: str, adapter: Function) -> Function:
    """A method for a class that only inherits `name`, and has `adapter` for the inherited one.

    A subclass with several bases may put another class next in line. That one must still get the
    call, as it would if `cls` had no method of its own.
    """
    if inspect.iscoroutinefunction(adapter) or inspect.isasyncgenfunction(adapter):
        return adapter
    usual_definer = next(ancestor for ancestor in cls.__mro__ if name in vars(ancestor))

    def inherited(receiver: Any, /, *args: object, **kwargs: object) -> object:
        is_class_method = isinstance(receiver, type) and cls in receiver.__mro__
        lineage = (receiver if is_class_method else type(receiver)).__mro__
        later = lineage[lineage.index(cls) + 1 :]
        if next(ancestor for ancestor in later if name in vars(ancestor)) is usual_definer:
            return adapter(receiver, *args, **kwargs)
        return getattr(super(cls, receiver), name)(*args, **kwargs)

    vars(inherited).update(vars(adapter))
    inherited.__name__ = name
    inherited.__qualname__ = f"{cls.__qualname__}.{name}"
    inherited.__doc__ = adapter.__doc__
    by_old_name = as_called_by(adapter, old_name=True)
    if by_old_name is not adapter:
        twin = _when_next_in_line(cls, name, by_old_name)
        vars(inherited)["patchkit_twins"] = vars(twin)["patchkit_twins"] = (inherited, twin)
    return inherited
