"""Dataclasses, structs and pydantic models: the fields of the plugin's heirs, and changed kinds."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from patchkit.check.rule import PlacedProblem, Problem
from patchkit.check.searching import members
from patchkit.check.signatures import upstream_bases
from patchkit.check.sites import CheckRun, FileSite
from patchkit.plugin.definitions import PluginClass
from patchkit.plugin.expressions import last_name
from patchkit.plugin.files import PluginFile
from patchkit.plugin.guards import is_probed
from patchkit.plugin.references import Reference, likely_references
from patchkit.plugin.resolution import Resolver
from patchkit.plugin.uses import Use
from patchkit.plugin.value import Value
from patchkit.surface import fields, parameters
from patchkit.surface.fields import generator_of
from patchkit.surface.model import Definition, Surface
from patchkit.surface.parameters import Parameter
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import (
    Function,
    dotted,
    dotted_end,
    short_decorator_names,
    statements,
    without_call,
)

_GIVE_HEIRS_FIELDS = ("Struct", "BaseModel")  # with no decorator
_CHANGES_WHAT_A_MODEL_TAKES = re.compile(r"alias|mode='(before|wrap)'")
_NEED_A_DATACLASS = ("asdict", "astuple", "fields", "replace")


class ExtendedRecord(NamedTuple):
    """A class of upstream's whose constructor is generated, and what that of an heir takes."""

    base: Definition
    parameters: list[Parameter]


def has_fields(cls: PluginClass, resolver: Resolver) -> bool:
    """Whether a class's own annotations become parameters of its constructor."""
    if _is_a_dataclass(cls, resolver):
        return True
    bases = upstream_bases(Value(cls), resolver)
    return bool(bases) and generator_of(resolver.release.surface, bases[0]) in _GIVE_HEIRS_FIELDS


def _is_a_dataclass(cls: PluginClass, resolver: Resolver) -> bool:
    """Whether `dataclass` under any name, or a decorator that acts like it, writes `__init__`."""
    if any("init=False" in ast.unparse(decorator) for decorator in cls.node.decorator_list):
        return False
    names = set()
    for decorator in map(without_call, cls.node.decorator_list):
        names.add(dotted_end(decorator))
        for candidate in cls.file.derived(likely_references).of(decorator):
            if value := candidate.reference and resolver.reach(candidate.reference):
                names.add(value.target.name)
                if isinstance(value.node, Function):
                    names |= short_decorator_names(value.node)
    return not names.isdisjoint(("dataclass", "dataclass_transform"))


def extended_by(cls: PluginClass, resolver: Resolver) -> ExtendedRecord | None:
    """Return the record that a class extends, if the source shows all the fields of both."""
    surface, lineage = resolver.release.surface, resolver.lineage(Value(cls))
    base = next(iter(upstream_bases(Value(cls), resolver)), None)
    generator = generator_of(surface, base) if base and len(lineage.foreign) == 1 else None
    if base is None or generator not in ("dataclass", *_GIVE_HEIRS_FIELDS):
        return None
    inherited = fields.of_class(surface, base)
    if inherited is None or resolver.has_unclear_base(cls):
        return None
    by_name = {field.name: field for field in inherited}
    is_pydantic = generator == "BaseModel"
    for heir in reversed(lineage.own):
        if has_fields(heir, resolver) and not _add_fields(by_name, heir.node, is_pydantic):
            return None
    is_open = fields.allows_extra(surface, base, [heir.node for heir in reversed(lineage.own)])
    return ExtendedRecord(base, parameters.of_fields(by_name.values(), is_open))


def _add_fields(by_name: dict[str, fields.Field], cls: ast.ClassDef, is_pydantic: bool) -> bool:
    """Add a class's own. Return whether its annotations tell what its constructor takes."""
    annotated = [node for node in statements(cls.body) if type(node) is ast.AnnAssign]
    if not set(annotated).issubset(cls.body):
        return False  # some field is there only under a test
    if is_pydantic and _CHANGES_WHAT_A_MODEL_TAKES.search(ast.unparse(cls)):
        return False
    declarations = {dotted_end(node.target): node for node in annotated}
    is_keyword_only = is_pydantic or fields.says(cls, "kw_only")
    fields.add_declared(by_name, declarations, is_keyword_only, is_pydantic)
    return True


def former_dataclasses(site: FileSite) -> Iterator[PlacedProblem]:
    """`dataclasses.replace` and its like raise for a struct, a model or a plain class."""
    run, file = site.run, site.file
    for call in file.scopes.calls if run.old else ():
        if call.args and _needs_a_dataclass(call, file) and run.old:
            sides = run.new, run.old
            now, before = (_class_of(side.of(file, call.args[0]), side) for side in sides)
            was = generator_of(run.old.release.surface, before) if before else None
            kind = _kind_of(now, run.new.release.surface) if now and was == "dataclass" else None
            if now and kind and kind != was:
                target = now.target
                message = f"in {run.label(target)}, {target} is a `{kind}`, and no dataclass."
                remedy = f"use what a `{kind}` has in the place of `{last_name(call.func)}`"
                yield PlacedProblem(call, Problem(target, message, remedy, raises=("TypeError",)))


def _kind_of(cls: Definition, surface: Surface) -> str | None:
    """Return what generates its constructor; or "class", if nothing can have made it a record."""
    lineage = fields.oldest_first(surface, cls)
    is_plain = all(base and base.node and not _is_shaped(base.node) for base in lineage)
    return generator_of(surface, cls) or ("class" if is_plain else None)


def _is_shaped(cls: ast.AST) -> bool:
    return bool(getattr(cls, "decorator_list", None) or getattr(cls, "keywords", None))


def _needs_a_dataclass(call: ast.Call, file: PluginFile) -> bool:
    if (name := last_name(call.func)) not in _NEED_A_DATACLASS:
        return False
    callees = file.derived(likely_references).of(call.func)
    return [callee.reference for callee in callees] == [Reference("dataclasses", (name,))]


def _class_of(value: Value | None, resolver: Resolver) -> Definition | None:
    """Return upstream's class that a value is, or is an object of."""
    cls = value.definition if value else None
    return cls if cls and cls.kind == "class" and resolver.release.is_upstream(cls) else None


def lost_dictionaries(site: FileSite) -> Iterator[PlacedProblem]:
    """`vars(item)` and `item.__dict__` raise for an object with slots."""
    run, file = site.run, site.file
    for node, subject in _dictionary_reads(file) if run.old else ():
        cls = _without_a_dictionary(subject, file, run.new)
        if cls and run.old and not _without_a_dictionary(subject, file, run.old):
            if not run.has_heir(cls) and not is_probed(file.scopes.guards_of(node), "__dict__"):
                message = f"in {run.label(cls)}, the objects of {cls} have no `__dict__`."
                raises = ("AttributeError", "TypeError")
                yield PlacedProblem(node, Problem(cls, message, "read its fields", raises=raises))


def _dictionary_reads(file: PluginFile) -> Iterator[tuple[ast.expr, ast.expr]]:
    for call in file.scopes.calls if "vars(" in file.text else ():
        if dotted(call.func) == "vars" and call.args:
            yield call, call.args[0]
    for read in file.scopes.attribute_reads if ".__dict__" in file.text else ():
        if read.attr == "__dict__":
            yield read, read.value


def _without_a_dictionary(node: ast.expr, file: PluginFile, resolver: Resolver) -> Target | None:
    value, surface = resolver.of(file, node), resolver.release.surface
    cls = _class_of(value, resolver) if value and value.is_instance else None
    return cls.target if cls and _has_only_slots(cls, surface) else None


def refused_attributes(run: CheckRun, stores: list[Use]) -> Iterator[tuple[ast.expr, Target]]:
    """Yield each assignment to an attribute that an object lacks, and now cannot be given."""
    for use in stores:
        cls, name = _refusing_class(use.reference, run.new), use.reference.steps[-1]
        if not (cls and run.old) or _refusing_class(use.reference, run.old):
            continue
        # The object may be of an heir, which has the attribute or takes any.
        may_be_an_heir = run.has_heir(cls) or run.ask(
            members.is_in_a_subclass, cls.package, f"{cls.name}.{name}"
        )
        if isinstance(use.node, ast.expr) and not (may_be_an_heir or is_probed(use.guards, name)):
            yield use.node, cls.child(name)


def _refusing_class(attribute: Reference, resolver: Resolver) -> Target | None:
    value = resolver.reach(attribute)
    if not (value and value.is_bound and value.absence and value.holder):
        return None
    cls = _class_of(value.holder, resolver)
    if cls is None or value.absence.step != len(attribute.steps):
        return None
    return cls.target if _is_closed(cls, attribute.steps[-1], resolver.release.surface) else None


def _is_closed(cls: Definition, name: str, surface: Surface) -> bool:
    """Whether a class's objects can have no attribute of this name unless the class declares it."""
    if generator_of(surface, cls) == "BaseModel":
        return not name.startswith("_") and not fields.allows_extra(surface, cls)
    return _has_only_slots(cls, surface)


def _has_only_slots(cls: Definition, surface: Surface) -> bool:
    lineage = fields.oldest_first(surface, cls)
    if generator_of(surface, cls) == "Struct":
        return all(base and base.node and not fields.says(base.node, "dict") for base in lineage)
    return all(base and _has_slots(base, surface) for base in lineage)


def _has_slots(cls: Definition, surface: Surface) -> bool:
    slots = surface.scope_of(cls).history.get("__slots__")
    if slots:
        return "__dict__" not in ast.unparse(slots[-1].node)
    return fields.says(cls.node, "slots")
