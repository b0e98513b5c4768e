"""Seeing what one of upstream's decorators did with the function that it was given."""

from __future__ import annotations

import sys
from collections.abc import Callable
from types import FunctionType
from typing import Any

from patchkit.runtime import references


def only_wraps(pair: list[Any], known: dict[int, int]) -> bool:
    """Whether, of `[result, function]`, calling the result is the one way left to call the function.

    It is not if the decorator registered either of them, made a descriptor, or built an object with other ways in.
    `known` counts the references to the two that the caller has outside the list, by their ids.
    """
    return _is_sole_way_in(*pair) and not references.is_held_elsewhere(pair, known)


def _is_sole_way_in(result: object, function: object) -> bool:
    if result is function or not callable(result) or not references.leads_to(result, function):
        return False
    if isinstance(result, (staticmethod, classmethod)) or hasattr(type(result), "__set__"):
        return False
    attributes = own_attributes(result)
    if any(_closes_over(value, function) for value in attributes.values() if value is not result):
        return False
    holding = {name for name, value in attributes.items() if references.leads_to(value, function)}
    holding |= {slot for cls in type(result).__mro__ for slot in vars(cls).get("__slots__", ())}
    return not any(holding.intersection(method.__code__.co_names) for method in _other_methods(type(result)))


def own_attributes(value: object) -> dict[str, Any]:
    """Its `__dict__`, read past any `__getattr__`."""
    try:
        return object.__getattribute__(value, "__dict__")  # type: ignore[no-any-return]
    except AttributeError:
        return {}


def _closes_over(candidate: object, function: object) -> bool:
    cells = candidate.__closure__ if type(candidate) is FunctionType else None
    return any(held is function for cell in cells or () for held in references.held_by(cell))


def _other_methods(cls: type) -> list[FunctionType]:
    """Those through which an instance might call the function that it holds, other than by being called itself."""
    return [
        method
        for base in cls.__mro__
        for name, method in vars(base).items()
        if type(method) is FunctionType and name not in ("__init__", "__call__", "__repr__", "__getattr__")
    ]


def unless_wrapper(decorator: Callable[[Any], Any], patch: str) -> Callable[[Any], Any]:
    """One of upstream's decorators, for a replacement. It takes effect unless it turns out only to wrap."""

    def decorate(replacement: Any) -> Any:
        held_before = references.outside_references([replacement, replacement])[id(replacement)]
        try:
            pair = [decorator(replacement), replacement]
        except Exception as error:
            # A decorator that fails on this machine is one of the reasons to replace a function.
            _warn_left_out(patch, error)
            return replacement
        if not only_wraps(pair, {id(replacement): held_before}):
            return pair[0]
        _keep_marks(*pair)
        return replacement

    return decorate


def _warn_left_out(patch: str, error: Exception) -> None:
    from patchkit.hook.cache import warn

    place = sys._getframe(2)
    warn(
        f"{patch}: the replacement goes without upstream's decorator at {place.f_code.co_filename}:{place.f_lineno}, "
        f"which raised {error!r}.\n  next: if the decorator is meant to go, remove it with `edit` instead"
    )


def _keep_marks(wrapper: object, replacement: Any) -> None:
    """Upstream may read a mark that the wrapper carried, or call its `cache_clear`."""
    from patchkit.runtime.forwarding import borrow_methods

    if type(replacement) is not FunctionType:
        return
    for name, value in own_attributes(wrapper).items():
        if not name.startswith("__") and value is not replacement:
            vars(replacement).setdefault(name, value)
    borrow_methods(wrapper, replacement)
