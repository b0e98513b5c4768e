"""Parameters whose annotations name another broad kind of value than they did."""

from __future__ import annotations

import ast
import functools
import re
from collections.abc import Iterator
from typing import NamedTuple

from patchkit.check.classes.replacements import ReplacedFunction
from patchkit.check.searching import text_search
from patchkit.check.sites import CheckRun
from patchkit.check.uses.calls import UpstreamCall
from patchkit.plugin.expressions import union_members, without_subscript
from patchkit.plugin.release import PatchedRelease
from patchkit.surface.answers import OBJECT
from patchkit.surface.model import Definition
from patchkit.surface.parameters import Parameter, named, positional_names
from patchkit.syntax.nodes import dotted_end

# Types that can often stand for one another, in lower case, by the name of their family.
_FAMILIES = {
    "collection": {
        "sequence",
        "iterable",
        "collection",
        "list",
        "tuple",
        "set",
        "frozenset",
        "deque",
    },
    "mapping": {"dict", "mapping", "mutablemapping", "defaultdict", "ordereddict"},
    "number": {"int", "float"},
    "str": {"str"},
    "bytes": {"bytes"},
    "bool": {"bool"},
}
FAMILY_OF = {name: family for family, names in _FAMILIES.items() for name in names}
# A class with such a base may be satisfied by a plain value.
_LOOSE_BASES = {"typeddict", "protocol", "intenum", "strenum", *FAMILY_OF}
_UPSTREAMS = "upstream's own"
_VAGUE_MODULES = ("typing", "collections", "builtins")


class Retyping(NamedTuple):
    """A parameter in the two releases, where it has different types."""

    was: Parameter
    became: Parameter

    def message(self, label: str) -> str:
        return f"in {label}, {_annotated(self.was)} became {_annotated(self.became)}."


def retypings(
    before: UpstreamCall | ReplacedFunction, now: UpstreamCall | ReplacedFunction, run: CheckRun
) -> Iterator[Retyping]:
    if run.old is None:
        return
    for was, became in counterparts(before.parameters, now.parameters):
        if not type_names(was).isdisjoint(type_names(became)):
            continue
        is_narrower = type_names(was) & _with_bases(became, now.definition, run.new.release)
        is_wider = type_names(became) & _with_bases(was, before.definition, run.old.release)
        if not is_narrower and not is_wider:
            old_kinds = of_annotation(was.annotation, before.definition, run.old.release)
            new_kinds = of_annotation(became.annotation, now.definition, run.new.release)
            if old_kinds and new_kinds and old_kinds.isdisjoint(new_kinds):
                yield Retyping(was, became)
            elif old_kinds == new_kinds == {_UPSTREAMS} and was.name != became.name:
                if _lives_on(was, now.definition, run):
                    yield Retyping(was, became)


def _lives_on(parameter: Parameter, function: Definition, run: CheckRun) -> bool:
    """Whether the classes that a parameter took are still there, and so were not just renamed."""
    classes = map(dotted_end, union_members(parameter.annotation))
    return all(run.ask(text_search.defines, function.target.package, name) for name in classes)


def counterparts(
    old: list[Parameter], new: list[Parameter]
) -> Iterator[tuple[Parameter, Parameter]]:
    """Pair each old parameter with the new one of its name, or with one renamed in its place."""
    old_named, new_named = named(old), named(new)
    places = list(zip(positional_names(old), positional_names(new), strict=False))
    # Where more has changed, what stands in a lost parameter's place is hardly its successor.
    in_its_place = dict(places) if sum(was != became for was, became in places) == 1 else {}
    for name, was in old_named.items():
        if name in new_named:
            yield was, new_named[name]
        elif name in in_its_place and in_its_place[name] not in old_named:
            yield was, new_named[in_its_place[name]]


def _annotated(parameter: Parameter) -> str:
    return f"`{parameter.name}: {ast.unparse(parameter.annotation or ast.Constant(...))}`"


@functools.lru_cache(maxsize=4096)
def type_names(parameter: Parameter) -> frozenset[str]:
    return names_in(parameter.annotation)


def names_in(annotation: ast.expr | None) -> frozenset[str]:
    """Return "list" and "pool" for `list[int] | lib.Pool | None`."""
    return frozenset(map(_type_name, union_members(annotation)))


def _with_bases(parameter: Parameter, function: Definition, release: PatchedRelease) -> set[str]:
    """Return the names of a parameter's types, and of all that those inherit from."""
    names, surface = set(type_names(parameter)), release.surface
    abilities = set()
    for member in union_members(parameter.annotation):
        cls = surface.evaluate(function.module, member) if function.module else None
        if cls and cls.kind == "class":
            bases = [base for base in surface.lineage(cls) if base and base != OBJECT]
            names.update(base.target.name.lower() for base in bases)
            if surface.member(cls, "__iter__").exists:
                abilities.add("iterable")
    return names - FAMILY_OF.keys() | type_names(parameter) | abilities


def _type_name(annotation: ast.expr) -> str:
    return dotted_end(without_subscript(annotation)).lower()


def of_annotation(
    annotation: ast.expr | None, function: Definition, release: PatchedRelease
) -> set[str]:
    """Return the broad kinds of value that an annotation allows, or none if it may be anything."""
    kinds = {_kind(member, function, release) for member in union_members(annotation)}
    return set() if "" in kinds else kinds


def _kind(annotation: ast.expr, function: Definition, release: PatchedRelease) -> str:
    name = _type_name(annotation)
    if name in FAMILY_OF:
        return FAMILY_OF[name]
    cls = release.surface.evaluate(function.module, annotation) if function.module else None
    if name == "constexpr":
        return ""  # it says when a kernel's argument is known, and not what it is
    if cls and cls.kind == "external":
        # `LongTensor` is a `Tensor`.
        last_word = re.split(r"(?<=[a-z])(?=[A-Z])", cls.target.name)[-1].lower()
        return "" if cls.target.module.startswith(_VAGUE_MODULES) else last_word
    if cls is None or cls.kind != "class":
        return ""
    bases = {base.target.name.lower() for base in release.surface.lineage(cls) if base}
    if "namedtuple" in bases:
        return FAMILY_OF["tuple"]
    if bases & _LOOSE_BASES:
        return ""
    # One class of upstream's for another is most often the same thing under a new name.
    return _UPSTREAMS if release.is_upstream(cls) else name
