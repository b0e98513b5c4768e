"""Telling from an override's parameters whether it was written for the old signature or the new."""

from __future__ import annotations

import inspect
from inspect import Parameter
from types import FunctionType

from patchkit.runtime.shapes import POSITIONAL, Function, Shape
from patchkit.runtime.signature.adapters import Implementation, for_current_callers, for_old_callers
from patchkit.runtime.signature.pair import SignaturePair


def adapter_for(
    pair: SignaturePair,
    function: Function,
    has_receiver: bool,
    only_under: type | None = None,
    has_old_name: bool = False,
) -> Function | None:
    """The adapter that lets calls of both signatures reach an override, or None to leave it.

    `only_under` is given for a mixin's method, and `has_old_name` for one under a former name.
    """
    if not _has_own_parameters(function):
        return None
    if has_receiver != pair.receiver:
        pair = pair.with_receiver(has_receiver)
        only_under = None  # one of the two is static, so no receiver tells the class
    own = Shape.of(function)
    if _only_passes_on(own, has_receiver):
        if has_old_name and pair.name_decides:
            # What it passes on by the old name is taken for an old call, so it must be given one.
            return for_current_callers(pair, Implementation(function, pair.old, only_under), {})
        return None
    if pair.constructor and pair.is_relative and own.star_kwargs:
        return None  # it takes the old keywords already, and the base adapts what it passes on
    if has_receiver and own.positional and pair.new.positional:
        own = own.renamed({own.positional[0]: pair.new.positional[0]})
    implementation = Implementation(function, own, only_under)
    if _is_old(pair, own):
        return _adapter_for_old(pair, implementation)
    return for_old_callers(pair, implementation)


def _is_old(pair: SignaturePair, own: Shape) -> bool:
    """Whether a parameter list has one that only the old signature had, or lacks a new one."""
    if not pair.old_only.isdisjoint(own.named):
        return True
    unnamed = pair.new_only - own.named.keys()
    return not all(_absorbs(own, pair.new.named[name]) for name in unnamed)


def _has_own_parameters(function: Function) -> bool:
    """Whether it is a Python function, or a constructor that was written from a class's fields."""
    is_exposed = hasattr(function, "patchkit_exposed")
    return is_exposed or isinstance(inspect.unwrap(function), FunctionType)


def _only_passes_on(own: Shape, has_receiver: bool) -> bool:
    """Whether it is like `(self, *args, **kwargs)`, which fits either signature."""
    return (own.star_args or own.star_kwargs) and len(own.named) <= int(has_receiver)


def _absorbs(shape: Shape, parameter: Parameter) -> bool:
    """Whether the shape's *args or **kwargs takes the argument for a parameter that it lacks."""
    return shape.star_args if parameter.kind in POSITIONAL else shape.star_kwargs


def _adapter_for_old(pair: SignaturePair, implementation: Implementation) -> Function | None:
    """None if it follows neither signature, so that a current call cannot be converted for it."""
    own = implementation.shape
    known = pair.old.named.keys() | pair.new.named.keys()
    old_names = {}  # by the override's own names for them
    for own_name, old_name in zip(own.positional, pair.old.positional, strict=False):
        if pair.constructor and own_name != old_name:
            return None  # a constructor with other parameters is no override
        if own_name not in known and old_name not in own.named:
            old_names[own_name] = old_name  # a method may call a positional parameter what it likes
    own = own.renamed(old_names)
    if not known.issuperset(own.required):
        return None
    own_names = {old_name: own_name for own_name, old_name in old_names.items()}
    return for_current_callers(pair, implementation._replace(shape=own), own_names)
