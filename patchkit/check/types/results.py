"""The changed declaration behind a complaint: a result, or a variable's type."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from patchkit.check.searching import members
from patchkit.check.sites import CheckRun
from patchkit.check.types import definitions, places, redeclarations
from patchkit.check.types.checker import MISSING_ATTRIBUTE, Complaint
from patchkit.check.uses.variables import container_in
from patchkit.plugin.expressions import last_name
from patchkit.plugin.files import PluginFile
from patchkit.plugin.references import likely_references
from patchkit.plugin.value import Value
from patchkit.surface.targets import Target

_UNPACKING = re.compile(r"(Too many|Not enough) values to unpack")
_RETURNED = re.compile(r"Return type does not match")
_SUBSCRIPTED = re.compile(r"Cannot (assign to a )?subscript (on an )?object of type")
_ITERATED = re.compile(r"Object of type `[^`]+` is not iterable")
_MEASURED = re.compile(r"Argument to function `len` is incorrect")
_OF_A_VALUE = (_UNPACKING, _RETURNED, _SUBSCRIPTED, _ITERATED, _MEASURED)
# Nothing gives these more attributes.
_BUILT_IN = ("tuple", "list", "dict", "set", "frozenset", "str", "int")


class ChangedDeclaration(NamedTuple):
    """A place that takes something of upstream's for what it was declared to be before."""

    node: ast.expr
    target: Target
    before: str
    now: str
    fails: bool  # whether that must raise there, and not just may go wrong later


def changed_declarations(
    run: CheckRun, file: PluginFile, complaints: list[Complaint]
) -> Iterator[ChangedDeclaration]:
    """Yield each once, at the expression that gives the value, however often that is misused."""
    seen = set()
    for complaint in complaints:
        value, fails = _misused_value(complaint, file)
        origin = _origin(value, file) if value else None
        if origin and origin not in seen and (change := _change(run, file, origin)):
            seen.add(origin)
            target, before, now = change
            must_fail = fails and not redeclarations.overlap(before, now)
            yield ChangedDeclaration(origin, target, before, now, must_fail)


def _misused_value(complaint: Complaint, file: PluginFile) -> tuple[ast.expr | None, bool]:
    """Return the value that a complaint faults, and whether that must raise."""
    message = complaint.message
    missing = MISSING_ATTRIBUTE.match(message)
    is_known = missing or any(form.match(message) for form in _OF_A_VALUE)
    place = places.of(complaint, file) if is_known else None
    if place is None:
        return None, False
    if missing:
        attributes = (node for node in place.expressions if isinstance(node, ast.Attribute))
        holder = next((node.value for node in attributes if node.attr == missing["name"]), None)
        return holder, missing["type"].partition("[")[0] in _BUILT_IN
    if _SUBSCRIPTED.match(message):
        subscripts = (node for node in place.expressions if isinstance(node, ast.Subscript))
        return next((node.value for node in subscripts), None), "`None`" not in message
    if _ITERATED.match(message):
        return _iterated(place), "`None`" not in message
    if _MEASURED.match(message):
        argument = next((node for _, node in place.as_argument()), None)
        return argument if isinstance(argument, ast.expr) else None, "None" not in message
    return getattr(place.statement, "value", None), bool(_UNPACKING.match(message))


def _iterated(place: places.ComplaintPlace) -> ast.expr | None:
    loops = [place.statement]
    loops += [loop for node in place.expressions for loop in getattr(node, "generators", ())]
    iterables = [getattr(loop, "iter", None) for loop in loops]
    iterables += [node.value for node in place.expressions if isinstance(node, ast.Starred)]
    return next((node for node in place.expressions if node in iterables), None)


def _origin(value: ast.expr, file: PluginFile) -> ast.expr:
    """Return `f()` for `x` after `x = f()` or `for x in f()`, and for `await f()`."""
    if isinstance(value, ast.Name) and len(bindings := file.scopes.latest_bindings(value)) == 1:
        iterated = getattr(file.scopes.parents.get(bindings[0]), "iter", None)
        value = file.scopes.assigned_value(bindings[0]) or iterated or value
    return value.value if isinstance(value, ast.Await) else value


def _change(run: CheckRun, file: PluginFile, origin: ast.expr) -> tuple[Target, str, str] | None:
    """Return what declares an expression's type, if the two releases declare it differently."""
    assert run.old
    named = origin.func if isinstance(origin, ast.Call) else origin
    field = "returns" if isinstance(origin, ast.Call) else "annotation"
    for candidate in file.derived(likely_references).of(named):
        now = run.new.reach(candidate.reference) if candidate.reference else None
        if candidate.reference and now and now.is_evident:
            old, new = _declared(run.old.reach(candidate.reference), field), _declared(now, field)
            old, new = _with_fields(run, old, new)
            is_changed = old and new and _differ(old, new) and not now.is_own
            return (now.target, old, new) if is_changed else None
    is_method = isinstance(origin, ast.Call) and isinstance(named, ast.Attribute)
    is_telling = is_method and last_name(named) not in members.OF_CONTAINERS
    return _change_by_name(run, last_name(named)) if is_telling else None


def _declared(value: Value | None, field: str) -> str:
    annotation = getattr(value.node, field, None) if value and not value.is_instance else None
    if annotation is None and value and field == "annotation" and not value.is_bound:
        return container_in(value.node)
    return ast.unparse(annotation) if annotation else ""


def _change_by_name(run: CheckRun, name: str) -> tuple[Target, str, str] | None:
    """ty does not say whose method it is. So take a method of that name whose result changed."""
    for package in sorted(run.new.release.packages):
        now = run.ask(definitions.results_of, package, name) or {}
        before = run.ask(definitions.results_of, package, name, old=True) or {} if now else {}
        for target in sorted(now.keys() & before.keys()):
            old, new = _with_fields(run, before[target], now[target])
            if _differ(old, new):
                return target, old, new
    return None


def _with_fields(run: CheckRun, old: str, new: str) -> tuple[str, str]:
    """Spell out a named tuple that both annotations name, if its length has changed."""
    for package in sorted(run.new.release.packages) if old == new and new.isidentifier() else ():
        now = run.ask(definitions.tuple_fields, package, new)
        before = run.ask(definitions.tuple_fields, package, old, old=True) if now else None
        if before and now and len(before) != len(now):
            return f"{old}({', '.join(before)})", f"{new}({', '.join(now)})"
    return old, new


def _differ(old: str, new: str) -> bool:
    """A result that was None cannot have been misused."""
    return bool(redeclarations.essence(old)) and redeclarations.differ(old, new)
