"""The expressions by which an adapter recognises the calls that it must convert.

Each function returns source text over the adapter's `args`, `kwargs` and `count`, which is
`len(args)`.
"""

from __future__ import annotations

from collections.abc import Iterable

from patchkit.runtime.shapes import Function, Shape, inputs_of
from patchkit.runtime.signature.pair import SignaturePair
from patchkit.runtime.signature.writer import AdapterWriter


def is_old_call(
    writer: AdapterWriter, pair: SignaturePair, old: Shape, current: Shape, by_old_name: bool
) -> str:
    """The call was written for the old signature. One that fits both is current by default."""
    if by_old_name:
        return binds(writer, "old", old)
    signs = _has_keywords(old.named.keys() - current.named.keys())
    if pair.is_relative:
        signs += _signs_of_relative_call(writer, pair, old, current)
        return f"({_any_of(signs)})"
    if pair.old_call_if:
        signs.append(_old_call_if(writer, pair.old_call_if, old))
    signs.append(f"not {binds(writer, 'new', current)}")
    return f"({binds(writer, 'old', old)} and ({_any_of(signs)}))"


def _signs_of_relative_call(
    writer: AdapterWriter, pair: SignaturePair, old: Shape, current: Shape
) -> list[str]:
    """With `...`, most calls fit both signatures, so only what the old one adds is looked for."""
    signs = []
    if len(old.positional) > len(current.positional):
        signs.append(f"{len(current.positional)} < count <= {len(old.positional)}")
    if pair.to_new.keys() & current.required:
        signs.append(f"not {binds(writer, 'new', current)}")
    if pair.old_call_if and old.named.keys() >= set(inputs_of(pair.old_call_if)):
        fits = binds(writer, "old", old)
        signs.append(f"({fits} and {_old_call_if(writer, pair.old_call_if, old)})")
    return signs


def is_no_call_of_extras(writer: AdapterWriter, pair: SignaturePair, own: Shape) -> str:
    """The call is not one that only a current override's own extra parameters explain.

    Such a call may happen to fit the old signature, and must be left alone.
    """
    is_current = binds(writer, "new", pair.new)
    fits_override = binds(writer, "own", own)
    return f"({is_current} or not {fits_override} or {_any_of(_has_keywords(pair.old_only))})"


def is_made_on(writer: AdapterWriter, base: type) -> str:
    """The receiver is a subclass of `base`, or an instance. A mixin serves others too."""
    receiver_class = "(args[0] if isinstance(args[0], type) else type(args[0]))"
    return f"count > 0 and {writer.refer('base', base)} in {receiver_class}.__mro__"


def binds(writer: AdapterWriter, label: str, shape: Shape) -> str:
    """The call binds under this shape.

    Which keywords it needs and may have depends on `count` alone, so they are looked up in tables
    with one set for each count.
    """
    most = len(shape.positional)
    index = f"min(count, {most})" if shape.star_args else "count"
    filled_by_count = [frozenset(shape.positional[:count]) for count in range(most + 1)]

    def table(name: str, sets: Iterable[frozenset[str]]) -> str:
        return f"{writer.refer(f'{label}_{name}', tuple(sets))}[{index}]"

    required = frozenset(shape.required)
    keywords = frozenset(shape.named).difference(shape.positional_only)
    needed = table("needs", (required - filled for filled in filled_by_count))
    if shape.star_kwargs:
        taken = table("has", (filled & keywords for filled in filled_by_count))
        are_allowed = f"{taken}.isdisjoint(kwargs)"
    else:
        free = table("takes", (keywords - filled for filled in filled_by_count))
        are_allowed = f"{free}.issuperset(kwargs)"
    test = f"({needed}.issubset(kwargs) and {are_allowed} if kwargs else not {needed})"
    return test if shape.star_args else f"(count <= {most} and {test})"


def _old_call_if(writer: AdapterWriter, formula: Function, old: Shape) -> str:
    """The patch's own test, of a call that is known to bind under `old`."""
    arguments = []
    for name in inputs_of(formula):
        if name in old.required:
            argument = f"kwargs[{name!r}]"
        else:
            default = writer.refer(f"{name}_default", old.named[name].default)
            argument = f"kwargs.get({name!r}, {default})"
        if name in old.positional:
            position = old.positional.index(name)
            argument = f"args[{position}] if count > {position} else {argument}"
        arguments.append(argument)
    return f"{writer.refer_to_formula('old_call_if', formula)}({', '.join(arguments)})"


def _has_keywords(names: Iterable[str]) -> list[str]:
    return [f"{name!r} in kwargs" for name in sorted(names)]


def _any_of(tests: list[str]) -> str:
    return " or ".join(tests) or "False"
