"""The constructors of the plugin's that upstream calls, in the place of their bases'."""

from __future__ import annotations

import ast
import itertools

from patchkit.check.classes.gaps import Gaps
from patchkit.check.classes.incoming import (
    calls_with,
    fits,
    is_of_an_unknown,
)
from patchkit.check.classes.replacements import StandIn
from patchkit.check.searching import own_calls, spotting
from patchkit.check.searching.own_calls import CallShape
from patchkit.check.signatures import upstream_among
from patchkit.check.sites import MethodSite
from patchkit.plugin.value import Value
from patchkit.surface import overrides
from patchkit.surface.parameters import named, required_names


def met_when_built(stand_in: StandIn, site: MethodSite) -> dict[str, str]:
    """Return a constructor's gaps, if upstream builds the class in place of its base.

    That concerns only a constructor which took all that its base's required, and no more.
    """
    gaps, run = stand_in.gaps(), site.run
    if not gaps.evident:
        return {}
    if stand_in.before is None:  # the base has come to declare how its heirs are built
        must_fail = gaps.lack_a_required_one and not run.is_built_by_plugin(site.cls)
        return gaps.evident if must_fail else {}
    own, before = required_names(stand_in.parameters), required_names(stand_in.before.parameters)
    if not own <= named(stand_in.before.parameters).keys() or not before <= own:
        return {}
    is_left_to_upstream = not run.is_built_by_plugin(site.cls)
    if is_left_to_upstream and gaps.lack_a_required_one:
        return gaps.evident
    for call in _calls_swapped_in(site, gaps):
        if not call.unpacks and fits(call, stand_in) and (met := gaps.met_by(call)):
            return met
    took_everything = not overrides.gaps(stand_in.parameters, stand_in.before.parameters)
    for name in gaps.refused_keywords if took_everything else ():
        for call in calls_with(name, stand_in, run) or ():
            is_telling = is_left_to_upstream or not call.unpacks
            if is_telling and fits(call, stand_in) and _may_build(call, stand_in, site):
                return gaps.evident
    return {}


def _calls_swapped_in(site: MethodSite, gaps: Gaps) -> list[CallShape]:
    """Return the calls of a class's base, if that has a `__new__` which can give an heir."""
    run, release = site.run, site.run.new.release
    bases = upstream_among(run.new.lineage(Value(site.cls)).order, release)
    if not any("__new__" in release.surface.scope_of(base).names for base in bases):
        return []
    if run.spells(site.cls.node.name, spotting.constructed) and not _is_registered(site):
        return []
    base = bases[0].target
    calls = run.ask(own_calls.of_name, base.package, base.name)
    if calls is None and gaps.refused_keywords:  # of a common class, those near a new keyword
        calls = run.ask(own_calls.of_name, base.package, base.name, gaps.refused_keywords[0])
    return calls or []


def _is_registered(site: MethodSite) -> bool:
    """Whether the plugin puts a class in a table, or passes it by keyword."""
    run, name = site.run, site.cls.node.name
    for file in run.search(name, spotting.registered):
        for mention in file.scopes.names.get(name, ()):
            if isinstance(file.scopes.parents[mention], (ast.Dict, ast.keyword)):
                if (value := run.new.of(file, mention)) and value.what == site.cls:
                    return True
    return False


def _may_build(call: CallShape, stand_in: StandIn, site: MethodSite) -> bool:
    """Whether the callee is a variable, or a name to which the plugin assigns this class."""
    run = site.run
    if is_of_an_unknown(call, stand_in, run):
        return True
    assignments = itertools.chain(*run.assigned_slots(call.name).values())
    values = (run.new.of(file, use.assigned) for file, use in assignments if use.assigned)
    return any(value and value.what == site.cls for value in values)
