"""Seeing what one of upstream's decorators did with the function that it was given."""

from __future__ import annotations

import sys
from collections.abc import Callable
from types import FunctionType
from typing import Any

from patchkit.hook import warn
from patchkit.runtime.forwarders import copy_methods
from patchkit.runtime.wrap_replace import heap

# These may touch the function that a wrapper object holds without being another way to call it.
_HARMLESS_METHODS = ("__init__", "__call__", "__repr__", "__getattr__")


def only_wraps(pair: list[Any], known: dict[int, int]) -> bool:
    """Whether, of `[decorated, function]`, calling the first is the one way left to the second.

    It is not if the decorator registered either of them, made a descriptor, or built an object
    with other ways in. The two come in a list so that the caller need keep no reference to them.
    `known` counts those that it does keep, by the object's id.
    """
    return _is_sole_way_in(*pair) and not heap.is_held_elsewhere(pair, known)


def _is_sole_way_in(decorated: object, function: object) -> bool:
    if decorated is function or not callable(decorated) or not heap.leads_to(decorated, function):
        return False
    if isinstance(decorated, (staticmethod, classmethod)) or hasattr(type(decorated), "__set__"):
        return False
    return not _has_closure_over(decorated, function) and not _has_method_using(decorated, function)


def _has_closure_over(wrapper: object, function: object) -> bool:
    """Whether one of the wrapper's attributes is another function that can call `function`."""
    attributes = heap.own_attributes(wrapper).values()
    return any(heap.closes_over(value, function) for value in attributes if value is not wrapper)


def _has_method_using(wrapper: object, function: object) -> bool:
    """Whether one of the wrapper's methods uses an attribute that may hold `function`."""
    attributes = heap.own_attributes(wrapper)
    holding = {name for name, value in attributes.items() if heap.leads_to(value, function)}
    holding.update(heap.slots_of(wrapper))
    for cls in type(wrapper).__mro__:
        for name, method in vars(cls).items():
            if type(method) is FunctionType and name not in _HARMLESS_METHODS:
                if holding.intersection(method.__code__.co_names):
                    return True
    return False


def unless_wrapper(decorator: Callable[[Any], Any], patch: str) -> Callable[[Any], Any]:
    """One of upstream's decorators, for a replacement. It takes effect unless it only wraps."""

    def decorate(replacement: Any) -> Any:
        held_before = heap.outside_references([replacement, replacement])[id(replacement)]
        try:
            pair = [decorator(replacement), replacement]
        except Exception as error:
            # A decorator that fails on this machine is one of the reasons to replace a function.
            caller = sys._getframe(1)
            warn(
                f"{patch}: the replacement goes without upstream's decorator at "
                f"{caller.f_code.co_filename}:{caller.f_lineno}, which raised {error!r}.\n"
                "  next: if the decorator is meant to go, remove it with `edit` instead"
            )
            return replacement
        if not only_wraps(pair, {id(replacement): held_before}):
            return pair[0]
        _keep_marks(*pair)
        return replacement

    return decorate


def _keep_marks(wrapper: object, replacement: Any) -> None:
    """Copy the wrapper's marks, which upstream may read, and methods such as `cache_clear`."""
    if type(replacement) is not FunctionType:
        return
    for name, value in heap.own_attributes(wrapper).items():
        if not name.startswith("__") and value is not replacement:
            vars(replacement).setdefault(name, value)
    copy_methods(wrapper, replacement)
