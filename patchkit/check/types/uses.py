"""The uses of upstream that only ty's complaints, or a variable's name, reveal."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from patchkit.check.signatures import spelled
from patchkit.check.sites import CheckRun, ComplaintSite
from patchkit.check.types import definitions, places
from patchkit.check.types.checker import MISSING_ATTRIBUTE, Complaint, without_arguments
from patchkit.check.uses import namesakes, nested_options
from patchkit.plugin.expressions import last_name
from patchkit.plugin.files import PluginFile
from patchkit.plugin.guards import catches, names_asked_for
from patchkit.plugin.references import INSTANCE, SUBCLASS, Reference, likely_references
from patchkit.plugin.uses import Use, UseKind
from patchkit.surface.targets import Target

_METHOD = re.compile(r"bound method `(?P<type>\w+)\.(?P<name>\w+)`")
_UNKNOWN_KEY = re.compile(r'^Unknown key "(?P<name>\w+)" for TypedDict `(?P<type>[^`]+)`')
_READ_ONLY = re.compile(r"read-only property `(?P<name>\w+)` on object of type `(?P<type>[^`]+)`")
_TYPE = "`(?P<type>[^`]+)`"
_NEEDS_A_SPECIAL_METHOD = {
    re.compile(wording): method
    for wording, method in {
        f"^Object of type {_TYPE} cannot be used with `with`": "__enter__",
        f"^Object of type {_TYPE} cannot be used with `async with`": "__aenter__",
        f"^Object of type {_TYPE} is not iterable": "__iter__",
        f"^Object of type {_TYPE} is not async-iterable": "__aiter__",
        f"^{_TYPE} is not awaitable": "__await__",
        f"^Argument to function `len` is incorrect: .* found {_TYPE}": "__len__",
        f"^Cannot subscript object of type {_TYPE}": "__getitem__",
        f"^Cannot assign to a subscript on an object of type {_TYPE}": "__setitem__",
        f"^Operator `(not )?in` is not supported between .* {_TYPE}$": "__contains__",
        f"^Operator `\\+` is not supported between (two )?objects of type {_TYPE}": "__add__",
    }.items()
}
_IN_A_UNION = re.compile(
    r"Attribute `(?P<name>\w+)` is not defined on .* in union `(?P<type>[^`]+)`"
)
_NAME_A_MEMBER = (MISSING_ATTRIBUTE, _IN_A_UNION, _METHOD)
# `Config`, `type[Config]` or `(Config & ~AlwaysFalsy)`
_ONE_CLASS = re.compile(r"\(?(?P<is_class>type\[)?(?P<name>\w+)\]?( & ~\w+)*\)?")


def revealed(site: ComplaintSite) -> list[Use]:
    """Return a use for each call and attribute of a class of upstream's that the model missed."""
    return site.derived(_revealed)


def _revealed(site: ComplaintSite) -> list[Use]:
    by_types = list(_complained_of(site.run, site.file, site.complaints))
    by_types += _unknown_keys(site.run, site.file, site.complaints)
    by_types += _special_methods(site.run, site.file, site.complaints)
    typed = {use.node for use in by_types}
    by_names = [
        *namesakes.uses_in(site.run, site.file),
        *nested_options.uses_in(site.run, site.file),
    ]
    return by_types + [use for use in by_names if use.node not in typed]


def _complained_of(run: CheckRun, file: PluginFile, complaints: list[Complaint]) -> Iterator[Use]:
    seen = set()
    for complaint in complaints:
        matches = (wording.search(complaint.message) for wording in _NAME_A_MEMBER)
        said = next(filter(None, matches), None)
        place = places.of(complaint, file) if said and _instances(run, said["type"]) else None
        if not said or not place:
            continue
        kind = UseKind.CALL if said.re is _METHOD else UseKind.READ
        node = _node_named(place.expressions, kind, said["name"])
        if not node or node in seen or _is_followed(run, file, node):
            continue
        holder = instance_of(run, said["type"]) or _changed_namesake(run, file, complaint, said)
        if holder:
            seen.add(node)
            reference = holder.then(said["name"])
            around = place.surroundings(file)
            yield Use(kind, node, reference, around, first_own_step=len(reference.steps))


def _changed_namesake(
    run: CheckRun, file: PluginFile, complaint: Complaint, said: re.Match[str]
) -> Reference | None:
    """Of several classes of one name, a new complaint is about the one whose member has changed."""
    holders = _instances(run, said["type"])
    changed = [holder for holder in holders if _has_changed(run, holder.then(said["name"]))]
    is_clear = len(changed) == 1 or (changed and said.re is not _METHOD)
    return changed[0] if is_clear and run.is_new(complaint, file) else None


def _has_changed(run: CheckRun, member: Reference) -> bool:
    """Whether it is gone, or takes other parameters."""
    before, now = run.old and run.old.reach(member), run.new.reach(member)
    if not (run.old and before and before.definition and now):
        return False
    if now.definition is None:
        return now.absence is not None
    old = run.old.release.parameters_of(before.definition)
    new = run.new.release.parameters_of(now.definition)
    return spelled(old or []) != spelled(new or [])


def _unknown_keys(run: CheckRun, file: PluginFile, complaints: list[Complaint]) -> Iterator[Use]:
    """Yield each `record["key"]` that a `TypedDict` of upstream's lacks, as a read of a member."""
    for member, place in _members_in(_UNKNOWN_KEY, run, file, complaints):
        match place.expressions:
            case [ast.Constant(), ast.Subscript(ctx=ast.Load()) as item, *_]:
                around = place.surroundings(file)
                is_asked_for = member.steps[-1] in names_asked_for(around.guards)
                if not is_asked_for and not catches(around.guards, "KeyError", "LookupError"):
                    yield Use(UseKind.READ, item, member, around, (), len(member.steps))


def _special_methods(run: CheckRun, file: PluginFile, complaints: list[Complaint]) -> Iterator[Use]:
    """Yield each `len(pool)` or `with pool` that an object does not serve, as a read."""
    for wording, method in _NEEDS_A_SPECIAL_METHOD.items():
        for member, place in _members_in(wording, run, file, complaints, method):
            if place.expressions:
                around, node = place.surroundings(file), place.expressions[0]
                yield Use(UseKind.READ, node, member, around, (), len(member.steps))


def refused_stores(run: CheckRun, file: PluginFile, complaints: list[Complaint]) -> Iterator[Use]:
    """Yield each assignment to a property of upstream's that has no setter."""
    for member, place in _members_in(_READ_ONLY, run, file, complaints):
        if place.expressions:
            yield Use(UseKind.ASSIGNMENT, place.expressions[0], member, place.surroundings(file))


def _members_in(
    wording: re.Pattern[str],
    run: CheckRun,
    file: PluginFile,
    complaints: list[Complaint],
    name: str = "",
) -> Iterator[tuple[Reference, places.ComplaintPlace]]:
    """Yield the member of upstream's that each complaint of one wording names, and its place."""
    for complaint in complaints:
        said = wording.search(complaint.message)
        holder = instance_of(run, said["type"]) if said else None
        place = places.of(complaint, file) if holder else None
        if said and holder and place:
            yield holder.then(name or said["name"]), place


def instance_of(run: CheckRun, written: str) -> Reference | None:
    """Return the way to an object of the only class of that name, if that is upstream's."""
    instances = _instances(run, written)
    is_only_one = len(instances) == 1 and not run.has_own_class(instances[0].steps[-2])
    return instances[0] if is_only_one else None


def _instances(run: CheckRun, written: str) -> list[Reference]:
    """Return the way to an object of each class of upstream's, for `A` or `A | None`."""
    members = map(_ONE_CLASS.fullmatch, without_arguments(written).split(" | "))
    telling = [one for one in members if one is None or one["name"] not in ("None", "Unknown")]
    said = telling[0] if len(telling) == 1 else None
    if said is None:
        return []
    classes: list[Target] = []
    for package in run.new.release.packages:
        classes += definitions.classes_named(run, package, said["name"])
        if not classes and said["name"][0].isupper():
            classes += run.ask(definitions.nested_classes, package, said["name"]) or []
    step = SUBCLASS if said["is_class"] else INSTANCE
    return [Reference(cls.module, (*cls.path, step)) for cls in classes]


def _node_named(expressions: list[ast.expr], kind: UseKind, name: str) -> ast.expr | None:
    for node in expressions:
        if kind is UseKind.CALL and isinstance(node, ast.Call) and last_name(node.func) == name:
            return node
        if kind is UseKind.READ and isinstance(node, ast.Attribute) and node.attr == name:
            return node if isinstance(node.ctx, ast.Load) else None
    return None


def _is_followed(run: CheckRun, file: PluginFile, node: ast.expr) -> bool:
    """Whether the plugin's own model knows what it is or was, and so has had it judged."""
    named = node.func if isinstance(node, ast.Call) else node
    for candidate in file.derived(likely_references).of(named):
        for resolver in (run.new, run.old):
            value = (
                resolver.reach(candidate.reference) if resolver and candidate.reference else None
            )
            if value and value.is_evident:
                return True
    return False
