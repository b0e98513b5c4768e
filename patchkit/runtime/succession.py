"""Handing a replaced class's place over to its successor: in registries, in subclasses, and under other names."""

from __future__ import annotations

import functools
import gc
import sys
from collections.abc import Callable, Iterator
from types import CellType, FunctionType, MethodType
from typing import Any

from patchkit.runtime import references
from patchkit.runtime.decorators import own_attributes

Setter = Callable[[Any], None]

_LARGE = 200_000  # a limit for walks that must not miss anything in practice
_undecorated: dict[tuple[str, str], set[str]] = {}


def before_decorators(cls: type) -> type:
    """An innermost decorator. What the class has later, and has not now, is a decorator's mark."""
    _undecorated[cls.__module__, cls.__qualname__] = set(vars(cls))
    return cls


class Succession:
    """The places that hold a class at the moment when this is made."""

    def __init__(self, original: type, patch: str, provider: str = "", spared: object = None) -> None:
        """`provider` names a module that has run already, and whose own uses of the original must stay."""
        self._original, self._patch, self._provider = original, patch, provider
        ignored = {*_belonging_to(original), *self._belonging_to_provider()}
        ignored |= {id(self), id(vars(self)), id(spared), id(own_attributes(spared))}
        holders = [holder for holder in _holders_of(original) if id(holder) not in ignored]
        containers = [holder for holder in holders if isinstance(holder, (tuple, dict))]
        self._owners = [owner for owner in _holders_of(*containers) if id(owner) not in ignored]
        self._setters = [setter for holder in holders for setter in self._places(holder, original)]
        self.out_of_reach = [holder for holder in holders if _is_made_from(holder, original)]

    def hand_over(self, successor: Any) -> Any:
        if successor is self._original:
            return successor
        for setter in self._setters:
            setter(successor)
        if isinstance(successor, type):
            self._pass_marks_to(successor)
        if self.out_of_reach:
            from patchkit.hook.cache import warn

            warn(
                f"{self._patch}: an object was made from upstream's {self._original.__qualname__} before its successor "
                "was defined, and stays as it is.\n  next: change the class's methods instead"
            )
        self._setters, self._owners = [], []
        return successor

    def _pass_marks_to(self, successor: type) -> None:
        original = self._original
        before = _undecorated.pop((original.__module__, original.__qualname__), vars(original))
        for name, value in vars(original).items():
            if name not in before and not name.startswith("__") and not hasattr(successor, name):
                setattr(successor, name, value)

    def _is_providers(self, module: object) -> bool:
        """A plugin's whole package counts, unless the provider lies in upstream's own."""
        package = self._provider.partition(".")[0]
        if package == self._original.__module__.partition(".")[0]:
            return module == self._provider
        return isinstance(module, str) and module.partition(".")[0] == package

    def _belonging_to_provider(self) -> dict[int, object]:
        if not self._provider:
            return {}
        package = self._original.__module__.partition(".")[0]
        own, imported = [], set[int]()
        for name, module in list(sys.modules.items()):
            if self._is_providers(name):
                own.append(own_attributes(module))
            elif name.partition(".")[0] == package:
                imported.update(map(id, own_attributes(module).values()))

        def enters(candidate: object) -> bool:
            if issubclass(type(candidate), type):
                return self._is_providers(candidate.__module__)
            return id(candidate) not in imported and references.is_local(candidate)

        return references.reachable(own, enters, _LARGE)

    def _places(self, holder: Any, held: object) -> Iterator[Setter]:
        """For each place in `holder` that has `held`, a function that puts something else there."""
        if isinstance(holder, dict):
            yield from self._places_in_dict(holder, held)
        elif isinstance(holder, list):
            yield functools.partial(_replace_item, holder, held)
        elif isinstance(holder, set):
            yield holder.add
        elif isinstance(holder, CellType):
            yield functools.partial(setattr, holder, "cell_contents")
        elif isinstance(holder, FunctionType) and holder.__defaults__ is held:
            yield functools.partial(setattr, holder, "__defaults__")
        elif isinstance(holder, type):
            if holder.__bases__ is held:
                yield functools.partial(_change_bases, holder)
        elif isinstance(holder, tuple):
            if held is self._original:
                yield from self._places_of_tuple(holder)
        else:
            slots = [slot for cls in type(holder).__mro__ for slot in vars(cls).get("__slots__", ())]
            attributes = {slot: getattr(holder, slot, None) for slot in slots} | own_attributes(holder)
            for name in [name for name, value in attributes.items() if value is held]:
                yield functools.partial(object.__setattr__, holder, name)

    def _places_in_dict(self, holder: dict[Any, Any], held: object) -> Iterator[Setter]:
        # A class must be told of a change to its namespace, or it goes on serving the old value from a cache.
        classes = [owner for owner in self._owners if isinstance(owner, type) and _holds(owner, holder)]
        for key, value in list(holder.items()):
            if value is held and classes:
                yield functools.partial(type.__setattr__, classes[0], key)
            elif value is held:
                yield functools.partial(holder.__setitem__, key)
            elif key is held is self._original:
                yield functools.partial(_add_key, holder, value)

    def _places_of_tuple(self, holder: tuple[Any, ...]) -> Iterator[Setter]:
        def put_copy(setter: Setter, successor: Any) -> None:
            items = (successor if item is self._original else item for item in holder)
            setter(tuple.__new__(type(holder), items))

        for owner in self._owners:
            if _holds(owner, holder):
                yield from (functools.partial(put_copy, setter) for setter in self._places(owner, holder))


def _holders_of(*objects: object) -> list[Any]:
    """A server may have frozen its heap, which hides that from the search."""
    if not gc.get_freeze_count():
        return gc.get_referrers(*objects)
    gc.unfreeze()
    try:
        return gc.get_referrers(*objects)
    finally:
        gc.freeze()


def _holds(holder: object, held: object) -> bool:
    return any(inner is held for inner in references.held_by(holder))


def _belonging_to(cls: type) -> dict[int, object]:
    """What the class itself holds, such as the cell behind `super()`. A registry that it has as a member is not."""
    shared = {id(value) for value in vars(cls).values() if isinstance(value, (list, set))}
    shared |= set(map(id, own_attributes(sys.modules.get(cls.__module__)).values()))
    return references.reachable([cls], lambda inner: id(inner) not in shared and references.is_local(inner), _LARGE)


def _is_made_from(holder: object, cls: type) -> bool:
    return type(holder) is cls or isinstance(holder, (functools.partial, MethodType))


def _replace_item(items: list[Any], old: object, new: object) -> None:
    if not any(item is new for item in items):
        items[:] = [new if item is old else item for item in items]


def _add_key(holder: dict[Any, Any], value: object, key: object) -> None:
    holder.setdefault(key, value)


def _change_bases(subclass: type, bases: tuple[type, ...]) -> None:
    if not any(subclass in base.__mro__ for base in bases):
        subclass.__bases__ = bases
