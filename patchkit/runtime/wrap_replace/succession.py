"""Handing a replaced class's place over to its successor: in registries, subclasses and names.

The places are found by asking the garbage collector who holds the class. Each is then kept as a
*setter*: a function that puts something else there.
"""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable, Iterator
from types import CellType, FunctionType, MethodType
from typing import Any

from patchkit.hook import warn
from patchkit.runtime.wrap_replace import heap

Setter = Callable[[Any], None]

_LARGE = 200_000  # a limit for walks that must not miss anything in practice
_members_before_decorators: dict[tuple[str, str], set[str]] = {}  # by module and qualified name


def before_decorators(cls: type) -> type:
    """An innermost decorator. What the class has later, and has not now, is a decorator's mark."""
    _members_before_decorators[cls.__module__, cls.__qualname__] = set(vars(cls))
    return cls


class Succession:
    """The places that hold a class at the moment when this is made.

    `supplier` names a module that has run already, and whose own uses of the original must stay.
    So must those of the object `spared`. `out_of_reach` lists what was made from the original,
    such as an instance, and cannot be changed. `home` is the original's module, if it is a kernel
    and so does not tell.
    """

    def __init__(
        self, original: Any, patch: str, supplier: str = "", spared: object = None, home: str = ""
    ) -> None:
        self._original = original
        self._patch = patch
        self.name = getattr(original, "__qualname__", "kernel")
        home = home or original.__module__
        ignored = {*_belonging_to_class(original, home), *_belonging_to_supplier(supplier, home)}
        ignored |= {id(self), id(vars(self)), id(spared), id(heap.own_attributes(spared))}
        holders = [holder for holder in heap.holders_of(original) if id(holder) not in ignored]
        # A tuple can be changed only through what holds it, and so can a class's namespace.
        containers = [holder for holder in holders if isinstance(holder, (tuple, dict))]
        self._owners = [owner for owner in heap.holders_of(*containers) if id(owner) not in ignored]
        self._setters = [setter for holder in holders for setter in self._places(holder, original)]
        self.out_of_reach = [holder for holder in holders if _is_made_from(holder, original)]

    def hand_over(self, successor: Any) -> Any:
        """Put the successor in each of the places, and return it."""
        if successor is self._original:
            return successor
        for setter in self._setters:
            setter(successor)
        if isinstance(successor, type) and isinstance(self._original, type):
            _pass_marks(self._original, successor)
        if self.out_of_reach:
            warn(
                f"{self._patch}: an object was made from upstream's {self.name} "
                "before its successor was defined, and stays as it is.\n"
                "  next: change the class's methods instead"
            )
        self._setters = []
        self._owners = []
        return successor

    def _places(self, holder: Any, held: object) -> Iterator[Setter]:
        """A setter for each place in `holder` that has `held`: the original, or a tuple with it."""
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
            yield from _places_in_attributes(holder, held)

    def _places_in_dict(self, holder: dict[Any, Any], held: object) -> Iterator[Setter]:
        # A class must be told of a change to its namespace, or it serves a cached value.
        classes = [cls for cls in self._owners if isinstance(cls, type) and heap.holds(cls, holder)]
        for key, value in list(holder.items()):
            if value is held and classes:
                yield functools.partial(type.__setattr__, classes[0], key)
            elif value is held:
                yield functools.partial(holder.__setitem__, key)
            elif key is held and held is self._original:
                yield functools.partial(_add_key, holder, value)

    def _places_of_tuple(self, holder: tuple[Any, ...]) -> Iterator[Setter]:
        """Setters that put a copy of the tuple, with the successor in it, wherever the tuple is."""

        def put_copy(setter: Setter, successor: Any) -> None:
            items = (successor if item is self._original else item for item in holder)
            setter(tuple.__new__(type(holder), items))

        for owner in self._owners:
            if heap.holds(owner, holder):
                for setter in self._places(owner, holder):
                    yield functools.partial(put_copy, setter)


def _belonging_to_class(cls: object, home: str) -> dict[int, object]:
    """What the class itself holds, such as the cell behind `super()`, by id.

    A registry does not count, though it be a member of the class or used by its methods.
    """
    members = getattr(cls, "__dict__", {}).values()
    registries = {id(value) for value in members if isinstance(value, (list, set))}
    namespace = heap.own_attributes(sys.modules.get(home))
    registries.update(map(id, [namespace, *namespace.values()]))  # a kernel holds its globals

    def enters(candidate: object) -> bool:
        return id(candidate) not in registries and heap.is_local(candidate)

    return heap.reachable([cls], enters, _LARGE)


def _belonging_to_supplier(supplier: str, home: str) -> dict[int, object]:
    """What the supplier's modules and classes hold and did not take from upstream, by id."""
    if not supplier:
        return {}
    upstream = home.partition(".")[0]
    package = supplier.partition(".")[0]

    def is_suppliers(module: object) -> bool:
        if package == upstream:
            return module == supplier
        return isinstance(module, str) and module.partition(".")[0] == package

    namespaces = []
    upstreams: set[int] = set()
    for name, module in list(sys.modules.items()):
        if is_suppliers(name):
            namespaces.append(heap.own_attributes(module))
        elif name.partition(".")[0] == upstream:
            upstreams.update(map(id, heap.own_attributes(module).values()))

    def enters(candidate: object) -> bool:
        if issubclass(type(candidate), type):
            return is_suppliers(candidate.__module__)
        return id(candidate) not in upstreams and heap.is_local(candidate)

    return heap.reachable(namespaces, enters, _LARGE)


def _places_in_attributes(holder: object, held: object) -> Iterator[Setter]:
    slots = {slot: getattr(holder, slot, None) for slot in heap.slots_of(holder)}
    for name, value in (slots | heap.own_attributes(holder)).items():
        if value is held:
            yield functools.partial(object.__setattr__, holder, name)


def _is_made_from(holder: object, cls: type) -> bool:
    return type(holder) is cls or isinstance(holder, (functools.partial, MethodType))


def _pass_marks(original: type, successor: type) -> None:
    """Give the successor what upstream's decorators set on the original."""
    key = original.__module__, original.__qualname__
    unmarked = _members_before_decorators.pop(key, vars(original))
    for name, value in vars(original).items():
        if name not in unmarked and not name.startswith("__") and not hasattr(successor, name):
            setattr(successor, name, value)


def _replace_item(items: list[Any], old: object, new: object) -> None:
    if not any(item is new for item in items):
        items[:] = [new if item is old else item for item in items]


def _add_key(holder: dict[Any, Any], value: object, key: object) -> None:
    holder.setdefault(key, value)


def _change_bases(subclass: type, bases: tuple[type, ...]) -> None:
    # The successor, and what it derives from, stay subclasses of the original.
    if not any(subclass in base.__mro__ for base in bases):
        subclass.__bases__ = bases
