"""The calls in upstream's source that may be meant for the function that a stand-in replaces."""

from __future__ import annotations

from patchkit.check.classes import relatives
from patchkit.check.classes.replacements import StandIn
from patchkit.check.searching import own_calls, text_search
from patchkit.check.searching.own_calls import CallShape
from patchkit.check.sites import CheckRun
from patchkit.plugin.definitions import PluginClass
from patchkit.plugin.value import Value
from patchkit.syntax.nodes import Function, short_decorator_names


def calls_of(stand_in: StandIn, run: CheckRun) -> list[CallShape] | None:
    """Return upstream's calls that fit the function, or None if they cannot be known."""
    target = stand_in.target
    if target.name == "__init__":
        calls = run.ask(relatives.constructions, target.package, target.parent.name)
    elif target.name.startswith("__"):
        return None  # Python itself makes those calls
    else:
        calls = run.ask(own_calls.of_name, target.package, target.name)
    if calls and stand_in.only_in:
        calls = [call for call in calls if call.place.module == stand_in.only_in]
    return calls and [
        call
        for call in calls
        if fits(call, stand_in) and not _is_of_a_namesake(call, stand_in, run)
    ]


def _is_of_a_namesake(call: CallShape, stand_in: StandIn, run: CheckRun) -> bool:
    """Whether it stood there on the baseline too, though it did not fit the function then."""
    return bool(stand_in.before and call.misses(stand_in.before.parameters)) and is_old(call, run)


def is_old(call: CallShape, run: CheckRun) -> bool:
    """Whether the baseline had a call of the same shape in the same function."""
    return call in (run.ask(own_calls.of_name, call.place.package, call.name, old=True) or ())


def calls_with(
    keyword: str, stand_in: StandIn, run: CheckRun, old: bool = False
) -> list[CallShape] | None:
    """Return upstream's calls of anything that pass a keyword, or None if they are too many."""
    function = stand_in.now.definition.target
    return run.ask(own_calls.with_keyword, function.package, keyword, function.path[0], old=old)


def fits(call: CallShape, stand_in: StandIn) -> bool:
    taken, function = stand_in.now.parameters, stand_in.now.definition.node
    if call.is_on_a_class and isinstance(function, Function) and call.name == function.name:
        if short_decorator_names(function).isdisjoint(("classmethod", "staticmethod")):
            return False  # it is of that class's namesake
    return not call.misses(taken)


def is_of_an_unknown(call: CallShape, stand_in: StandIn, run: CheckRun) -> bool:
    """Whether the callee is a variable or a field, and so may be anything."""
    package = stand_in.target.package
    return call.is_of_a_variable or not run.ask(text_search.defines, package, call.name)


def is_called_by_its_object(stand_in: StandIn, run: CheckRun, cls: PluginClass | None) -> bool:
    """Whether it may be the `forward` of a torch module, whose calls do not name it."""
    if stand_in.target.name != "forward":
        return False
    order = run.new.lineage(Value(cls)).order if cls else [None]
    return any(base is None or base.target.name == "Module" for base in order)
