"""The two kinds of adapter: for a current implementation, and for an old one."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple

from patchkit.runtime.names import as_called_by
from patchkit.runtime.shapes import Function, Shape, inputs_of
from patchkit.runtime.signature import recognition
from patchkit.runtime.signature.conversion import Conversion, converter_lines
from patchkit.runtime.signature.pair import SignaturePair
from patchkit.runtime.signature.writer import AdapterWriter


class Implementation(NamedTuple):
    """The target of a patch, or an override of it."""

    function: Function
    shape: Shape  # its parameters, under the patch's names for them. The target's is `pair.new`
    only_under: type | None = None  # for a mixin's method: the class whose subclasses are meant


def for_old_callers(pair: SignaturePair, implementation: Implementation) -> Function:
    """An adapter that converts old calls for a current implementation, and passes the rest on."""
    own = implementation.shape
    is_override = own is not pair.new
    # `...` stands for an override's own parameters, unless its **kwargs hides some of them.
    current = own if pair.is_relative and not own.star_kwargs else pair.new
    old = pair.old_shape(current)
    # An override may lack a parameter that a mapping reads. The mapping's other inputs then have no
    # place in it, and are refused.
    mappings = {
        name: mapping
        for name, mapping in pair.to_new.items()
        if old.named.keys() >= set(inputs_of(mapping))
    }
    conversion = Conversion(
        pair.patch,
        source=old,
        target=own,
        followed=current,
        mappings=mappings,
        drop=pair.drop,
        own_names={},
        passes_unknown_keywords=pair.is_relative,
    )

    def adapt(function: Function, by_old_name: bool) -> Function:
        writer = AdapterWriter(function)
        converter = converter_lines(writer, conversion)
        test = recognition.is_old_call(writer, pair, old, current, by_old_name)
        if is_override and not pair.is_relative and not by_old_name:
            test = f"({test} and {recognition.is_no_call_of_extras(writer, pair, own)})"
        adapter = _compile(pair, writer, converter, test, implementation.only_under)
        vars(adapter)["patchkit_is_old"] = False
        return adapter

    return _with_twin(pair, implementation.function, adapt)


def for_current_callers(
    pair: SignaturePair, implementation: Implementation, own_names: Mapping[str, str]
) -> Function:
    """An adapter that converts current calls for an old implementation, and passes the rest on.

    `own_names` has the implementation's names for the old parameters, where they differ.
    """
    # An override with **kwargs may work today, and the catalogue must then take nothing from it.
    takes_all = pair.outside_only and implementation.shape.star_kwargs
    conversion = Conversion(
        pair.patch,
        source=pair.new,
        target=implementation.shape,
        followed=pair.old,
        mappings=pair.to_old,
        drop=() if takes_all else pair.drop,
        own_names=own_names,
        passes_unknown_keywords=False,
    )

    def adapt(function: Function, by_old_name: bool) -> Function:
        writer = AdapterWriter(function)
        converter = converter_lines(writer, conversion)
        is_current = recognition.binds(writer, "new", pair.new)
        is_old = recognition.is_old_call(writer, pair, pair.old, pair.new, by_old_name)
        test = f"{is_current} and not {is_old}"
        adapter = _compile(pair, writer, converter, test, implementation.only_under)
        vars(adapter)["patchkit_is_old"] = True
        # Upstream inspects an override to see what it may pass. A subclass, though, is still
        # built with its own parameters, and rebuilt from them by reflection.
        if not pair.constructor:
            vars(adapter)["__signature__"] = pair.signature
        return adapter

    return _with_twin(pair, implementation.function, adapt)


def _compile(
    pair: SignaturePair,
    writer: AdapterWriter,
    converter: list[str],
    test: str,
    only_under: type | None,
) -> Function:
    """The adapter that converts the calls for which `test` holds, with its marks."""
    # A direct adapter is slow to make, and most of the catalogue's are never called.
    shapes = [] if pair.is_relative or pair.outside_only else [pair.old, pair.new]
    if only_under and pair.receiver:
        test = f"{recognition.is_made_on(writer, only_under)} and {test}"
        shapes = []
    adapter = writer.compile(pair.patch, converter, test, shapes)
    if pair.constructor:
        # A renamed field's alias must leave these keywords to this adapter.
        earlier_keywords = getattr(adapter, "patchkit_keywords", ())
        vars(adapter)["patchkit_keywords"] = (*earlier_keywords, *pair.old_only)
    earlier_patches = getattr(writer.implementation, "patchkit_adapted", {})
    unadapted = writer.implementation if only_under else None
    vars(adapter)["patchkit_adapted"] = {**earlier_patches, pair.patch: unadapted}
    return adapter


def _with_twin(
    pair: SignaturePair, function: Function, adapt: Callable[[Function, bool], Function]
) -> Function:
    """`adapt(function, by_old_name=False)`, with a twin for the old name if that needs its own."""
    by_current_name = as_called_by(function, old_name=False)
    by_old_name = as_called_by(function, old_name=True)
    adapter = adapt(by_current_name, False)
    if pair.name_decides:
        make_twins(pair, adapter, adapt(by_current_name, True))
    elif by_old_name is not by_current_name:  # an earlier patch made twins, and both need this one
        make_twins(pair, adapter, adapt(by_old_name, False))
    return adapter


def make_twins(pair: SignaturePair, function: Function, twin: Function) -> None:
    """Make `twin` what the old name of `function` stands for."""
    for name, mark in vars(function).items():
        vars(twin).setdefault(name, mark)
    vars(function)["patchkit_twins"] = vars(twin)["patchkit_twins"] = (function, twin)
    if pair.formerly:
        # pickle finds a function, and a bound method, by these.
        twin.__module__, _, twin.__qualname__ = pair.formerly[0].partition(":")
        twin.__name__ = twin.__qualname__.rpartition(".")[2]
