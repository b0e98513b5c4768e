"""The search for a constant or a variable that is in another place now, with the same value.

It is too short for likeness to tell anything, so its name, its value and its new module must.
"""

from __future__ import annotations

from patchkit.infer import headers, names
from patchkit.infer.comparison import Comparison
from patchkit.infer.outline import Excerpt
from patchkit.infer.results import Successor
from patchkit.surface.targets import Target

_FEWEST_WORDS_OF_NAME = 2  # `T`, `P` and `SIZE` are everywhere


def successor(comparison: Comparison, module: str, lost: Excerpt) -> Successor | None:
    """Return the one new module variable that continues a value of a module or of a class in it."""
    if lost.kind != "value" or len(names.parts(lost.name)) < _FEWEST_WORDS_OF_NAME:
        return None
    bare_name = lost.name.lstrip("_")
    spellings = {bare_name, f"_{bare_name}", bare_name.upper(), f"_{bare_name.upper()}"}
    places = [
        place
        for name in spellings
        for place in comparison.arrivals(name)
        if _is_equal(lost, comparison.new.excerpt(place)) and _is_related(comparison, module, place)
    ]
    if len(places) != 1:
        return None
    [place] = places
    evidence = "it has the same value there"
    return Successor(place, evidence=evidence, is_rename=place.name != lost.name)


def _is_equal(old: Excerpt, new: Excerpt | None) -> bool:
    before = headers.assignment(old.text)
    after = headers.assignment(new.text) if new else None
    return bool(
        before and after and before.value and headers.same_syntax(before.value, after.value)
    )


def _is_related(comparison: Comparison, module: str, place: Target) -> bool:
    """Whether a place is in the old module, in one that it imports, or where a neighbour went."""
    now = comparison.file_now(module)
    if place.module == now.module or any(place.module == origin for origin, _, _ in now.imports):
        return True
    return any(
        comparison.has_left(name, module) and comparison.has_arrived(name, place.module)
        for name in comparison.old.file(module).own_names
        if name != place.name and len(names.parts(name)) >= _FEWEST_WORDS_OF_NAME
    )
