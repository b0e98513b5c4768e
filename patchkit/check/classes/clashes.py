"""What a base has gained, where the plugin's heir already had something of its own."""

from __future__ import annotations

import itertools
from collections.abc import Iterator

from patchkit.check.classes.replacements import overridden
from patchkit.check.rule import PlacedProblem, Problem
from patchkit.check.sites import ClassSite, FileSite, MethodSite
from patchkit.check.uses import attributes
from patchkit.check.uses.variables import is_data
from patchkit.plugin.definitions import PluginClass, is_plain_function
from patchkit.plugin.references import INSTANCE, SUPER, Reference
from patchkit.plugin.resolution import Resolver
from patchkit.plugin.value import Value
from patchkit.surface import fields
from patchkit.surface.instance_attributes import is_set_on_objects
from patchkit.surface.model import Definition
from patchkit.syntax.nodes import decorator_names, is_accessor, short_decorator_names


def of_method(site: MethodSite) -> Iterator[Problem]:
    """The base now assigns `self.size`, where the heir has a method or a property of that name."""
    run, name = site.run, site.method.name
    now = overridden(site, run.new) if run.old else None
    if not (now and is_set_on_objects(now.node)) or overridden(site, run.old):
        return
    if is_plain_function(site.method) and not is_accessor(site.method):
        harm = f"which hides {site.title}"
    elif "property" in decorator_names(site.method) and not _has_a_setter(site):
        harm = f"which fails, since {site.title} has no setter"
    else:
        return
    message = f"in {run.label(now.target)}, {now.target.parent} assigns `self.{name}`, {harm}."
    # The method that assigns it may be one that the heir replaces.
    yield Problem(now.target, message, "rename yours", "warning")


def _has_a_setter(site: MethodSite) -> bool:
    return any(is_accessor(own) for own in site.cls.methods if own.name == site.method.name)


def of_fields(site: FileSite) -> Iterator[PlacedProblem]:
    """The heir's `self.ready = True` hides a method that the base has gained."""
    run = site.run
    for use in attributes.stores_in(run, site.file):
        cls, steps = use.reference.root, use.reference.steps
        is_own_field = isinstance(cls, PluginClass) and steps[:-1] == (INSTANCE,)
        if not (is_own_field and use.assigned and is_data(use.assigned) and run.old):
            continue
        inherited = Reference(cls, (SUPER, steps[-1]))
        now = run.new.reach(inherited)
        if now and run.new.release.is_upstream(now.definition) and is_plain_function(now.node):
            before = run.old.reach(inherited)
            if not (before and before.is_evident):
                message = f"in {run.label(now.target)}, {now.target} is a method, which this hides."
                yield PlacedProblem(
                    use.assigned, Problem(now.target, message, "rename yours", "warning")
                )


def of_bases(site: ClassSite) -> Iterator[Problem]:
    """Yield what makes the `class` statement itself fail."""
    run, cls = site.run, site.cls
    if run.old is None:
        return
    if (pair := _out_of_order(cls, run.new)) and not _out_of_order(cls, run.old):
        first, heir = (base.target for base in pair)
        message = f"in {run.label(heir)}, {heir} inherits from {first}, which may not precede it."
        yield Problem(heir, message, f"drop the base {first.name}")
    if (frozen := _frozen_base(cls, run.new)) and not _frozen_base(cls, run.old):
        message = f"in {run.label(frozen.target)}, {frozen.target} is frozen, and this heir is not."
        yield Problem(frozen.target, message, "pass `frozen=True`")


def _out_of_order(cls: PluginClass, resolver: Resolver) -> tuple[Value, Value] | None:
    """Return a base that stands before one of its own heirs, with that heir."""
    bases = resolver.inheritance.bases(cls) if len(cls.node.bases) > 1 and not cls.patched else []
    for first, later in itertools.combinations(filter(None, bases), 2):
        is_upstreams = resolver.release.is_upstream(later.definition)
        if is_upstreams and first.definition and first.definition.target.package != "typing":
            if first.definition in resolver.lineage(later).order[1:]:
                return first, later
    return None


def _frozen_base(cls: PluginClass, resolver: Resolver) -> Definition | None:
    """Return the base of a dataclass, if only that is frozen."""
    if "dataclass" not in short_decorator_names(cls.node) or fields.is_frozen(cls.node):
        return None
    bases = (base.definition for base in resolver.inheritance.bases(cls) if base)
    return next((base for base in bases if base and fields.is_frozen(base.node)), None)
