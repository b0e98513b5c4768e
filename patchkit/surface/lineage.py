"""A class's lineage: the order in which Python searches it and its ancestors, its `__mro__`."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Generic, TypeVar

_Class = TypeVar("_Class", bound=Hashable)


class Lineages(Generic[_Class]):
    """Works out and remembers lineages by C3, for anything hashable that stands for a class.

    `bases_of` returns a class's direct bases, with None for one that cannot be resolved. `root`
    stands for `object`, which comes last in a lineage if any class names it as a base.
    """

    def __init__(
        self, bases_of: Callable[[_Class], Iterable[_Class | None]], root: _Class | None = None
    ) -> None:
        self._bases_of = bases_of
        self._root = root
        self._known: dict[_Class, list[_Class | None]] = {}

    def of(self, cls: _Class) -> list[_Class | None]:
        """Return the class and then its ancestors, each once. The caller must not change the list.

        One None stands for all the bases that cannot be resolved, in the place of the last of them.
        A class that is its own ancestor has such a base.
        """
        if cls not in self._known:
            self._known[cls] = [cls, None]  # the answer for a cycle that leads back here
            self._known[cls] = self._work_out(cls)
        return self._known[cls]

    def _work_out(self, cls: _Class) -> list[_Class | None]:
        bases = list(self._bases_of(cls))
        orders: list[Sequence[_Class | None]]
        orders = [[None] if base is None else self.of(base) for base in bases]
        orders.append([base for base in bases if base is not None])
        ancestors = [ancestor for ancestor in _merge(orders) if ancestor != cls]
        if self._root is not None and self._root in ancestors:
            ancestors.append(self._root)
        return [cls, *_last_appearances(ancestors)]


def _merge(orders: Sequence[Sequence[_Class | None]]) -> list[_Class | None]:
    """Merge the bases' lineages, and last the list of bases, so that each keeps its order (C3)."""
    merged: list[_Class | None] = []
    pending = [list(order) for order in orders]
    while any(pending):
        ready = next((order for order in pending if order and _may_go(order[0], pending)), None)
        if ready is None:
            # Python would refuse these bases, unless one of them steps aside, as `Generic[T]` does.
            # Depth first, with each class at its last appearance, still keeps heirs before bases.
            return merged + [ancestor for order in pending[:-1] for ancestor in order]
        chosen = ready.pop(0)
        merged.append(chosen)
        for order in pending:
            if chosen is not None and order[:1] == [chosen]:
                del order[0]
    return merged


def _may_go(cls: _Class | None, orders: list[list[_Class | None]]) -> bool:
    """Whether no order has something still to come before a class. Unresolved bases all differ."""
    return cls is None or not any(cls in order[1:] for order in orders)


def _last_appearances(classes: list[_Class | None]) -> list[_Class | None]:
    return list(reversed(dict.fromkeys(reversed(classes))))
