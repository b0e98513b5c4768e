"""Which of upstream's calls still run, once the plugin has put its own code in upstream's place."""

from __future__ import annotations

import ast

from patchkit.check import signatures
from patchkit.check.classes import relatives
from patchkit.check.classes.replacements import StandIn
from patchkit.check.searching import own_calls, spotting
from patchkit.check.searching.own_calls import CallShape
from patchkit.check.sites import CheckRun
from patchkit.plugin.definitions import PluginClass
from patchkit.plugin.uses import UseKind, uses_in
from patchkit.plugin.value import Value
from patchkit.surface.parameters import named, required_names
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import dotted, dotted_end

_OWN = ("self", "cls")
_STEPS_BACK = 3  # from a call, through the callers of the method that it stands in


def may_reach(call: CallShape, run: CheckRun, cls: PluginClass | None) -> bool:
    """Whether a call may come to a method of `cls`, or to a monkeypatch if there is no class."""
    if call.only_forwards or (cls and call.receiver == "super()"):
        return False
    if cls and call.is_on_a_class and not run.assigned_slots(call.receiver):
        return False  # `Base.make(...)` does not come to an heir's
    if cls is None and call.receiver in _OWN:
        # A plugin that patches a class expects it to be used.
        return not _is_patched_away(Target(call.place.module, call.place.path[:2]), run)
    if cls and call.receiver in _OWN and not _inherits(run, cls, call.place):
        return False
    return _may_run(call, run, cls, _STEPS_BACK)


def is_called_no_more(run: CheckRun, cls: PluginClass, method: Target, old: bool = False) -> bool:
    """Whether upstream has calls of a method, and none of them may come to that of `cls`."""
    calls = run.ask(own_calls.of_name, method.package, method.name, old=old)
    return bool(calls) and not any(may_reach(call, run, cls) for call in calls or ())


def is_made_by_the_plugin_instead(call: CallShape, stand_in: StandIn, run: CheckRun) -> bool:
    """Whether the plugin has its own `self.field.method(...)`, which only its stand-in can take.

    It has then most likely put that code in the place of upstream's caller, which it never names.
    """
    holder, _, field = call.receiver.rpartition(".")
    if holder != "self" or run.spells(call.place.path[0], spotting.words_of_code):
        return False
    for file in run.search(call.name, spotting.attributes, beside=field):
        for node in file.scopes.calls:
            if dotted(node.func) == f"{call.receiver}.{call.name}":
                if _is_made_for(node, stand_in):
                    return True
    return False


def _is_made_for(call: ast.Call, stand_in: StandIn) -> bool:
    """If it has parameters that upstream's function lacks, the call must name one of them."""
    own, theirs = stand_in.parameters, stand_in.now.parameters
    if signatures.mismatch(call, own) or not signatures.mismatch(call, theirs):
        return False
    peculiar = required_names(own) - named(theirs).keys()
    spelled = {*map(dotted_end, call.args), *(keyword.arg for keyword in call.keywords)}
    return not peculiar or not peculiar.isdisjoint(spelled)


def _inherits(run: CheckRun, cls: PluginClass, place: Target) -> bool:
    order = run.new.lineage(Value(cls)).order
    names = [base.target.name for base in order if base]
    return len(place.path) < 2 or None in order or place.path[0] in names


def _may_run(call: CallShape, run: CheckRun, cls: PluginClass | None, steps: int) -> bool:
    """`cls` is the class of `self`, if the call is on that."""
    if len(call.place.path) < 2:
        return not call.place.path or _may_be_called(call.place, run, steps)
    method = Target(call.place.module, call.place.path[:2])
    cls = cls if call.receiver in _OWN else None
    if _is_replaced(method, run, cls):
        return False
    if cls is None and not _may_be_built(method.parent, run, steps):
        return False
    is_public = not method.name.startswith("_")
    if not steps or method.name.endswith("__") or (is_public and "_" not in method.name):
        return True  # the callers of so common a name cannot be told from its namesakes'
    if run.is_used_by_plugin(method.name):
        return True
    callers = run.ask(own_calls.of_name, method.package, method.name)
    return not callers or any(_may_run(caller, run, cls, steps - 1) for caller in callers)


def _may_be_called(function: Target, run: CheckRun, steps: int) -> bool:
    if _is_patched_away(function, run):
        return False
    if not steps or "_" not in function.name or run.spells(function.name, spotting.words_of_code):
        return True
    callers = run.ask(own_calls.of_name, function.package, function.name)
    return not callers or any(_may_run(caller, run, None, steps - 1) for caller in callers)


def _may_be_built(cls: Target, run: CheckRun, steps: int) -> bool:
    """A class is not, if the plugin has its own in its place, or in that of all its builders."""
    if not steps or run.spells(cls.name, spotting.words_of_code):
        return True
    if relatives.has_a_sibling_in_the_plugin(run, cls):
        return False
    calls = run.ask(own_calls.of_name, cls.package, cls.name)
    if not calls or any(_may_run(call, run, None, steps - 1) for call in calls):
        return True
    heirs = run.ask(relatives.heirs, cls.package, cls.name) or []
    return any(_may_be_built(heir, run, steps - 1) for heir in heirs)


def _is_patched_away(method: Target, run: CheckRun) -> bool:
    """Whether the plugin assigns a function to one of upstream's, and never reads the original."""
    for file, use in run.assignments_to(method):
        is_saved = any(
            other.kind is UseKind.READ and other.reference == use.reference
            for other in uses_in(file)
        )
        if use.assigned and run.new.function(file, use.assigned) and not is_saved:
            return True
    return False


def _is_replaced(method: Target, run: CheckRun, cls: PluginClass | None) -> bool:
    """Whether `cls` has its own version; or else any heir or sibling of the method's class."""
    if _is_patched_away(method, run):
        return True
    if cls:
        return any(heir.replaces(method.name) for heir in run.new.lineage(Value(cls)).own)
    bases = run.bases_under(method.name)
    holder = method.parent
    return holder in bases or any(holder in relatives.few_heirs(run, base) for base in bases)
