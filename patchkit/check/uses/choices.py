"""Strings that the plugin passes, assigns or tests for, and that a `Literal` no longer lists."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from patchkit.check.rule import Problem
from patchkit.check.sites import UseSite
from patchkit.check.uses.calls import UpstreamCall, compared_call
from patchkit.errors import first_few
from patchkit.plugin.expressions import union_members, without_subscript
from patchkit.plugin.files import PluginFile
from patchkit.plugin.release import PatchedRelease
from patchkit.plugin.uses import UseKind
from patchkit.plugin.value import Value
from patchkit.surface.model import Definition
from patchkit.surface.parameters import named
from patchkit.syntax.nodes import dotted_end, string_value

_MOST_ALIASES = 4  # in a row
_MOST_LISTED = 12  # choices in a message
_NO_STRINGS = ("bool", "dict", "float", "int", "list", "tuple", "type")


def at_use(site: UseSite) -> Iterator[Problem]:
    if site.run.old and site.now.target not in site.run.new.release.named:
        yield from _of_arguments(site) if site.use.kind is UseKind.CALL else _of_field(site)


def _of_arguments(site: UseSite) -> Iterator[Problem]:
    call = compared_call(site)
    if call is None or call.before is None:
        return
    for name, argument in call.now.arguments.items():
        if text := string_value(argument):
            now = _of_parameter(call.now, name)
            if now and text not in now and text in (_of_parameter(call.before, name) or ()):
                change = f"`{name}` of {call.now.target} no longer takes {text!r}"
                yield from _problem(site, call.now.callee, change, now)


def _of_parameter(call: UpstreamCall, name: str) -> set[str] | None:
    parameter = named(call.parameters).get(name)
    return _choices(parameter.annotation, call.definition, call.release) if parameter else None


def _of_field(site: UseSite) -> Iterator[Problem]:
    run = site.run
    texts = _strings_at(site) if hasattr(site.now.node, "annotation") else []
    now = _of_variable(site.now, run.new.release) if texts else None
    if now and now.isdisjoint(texts) and run.old and site.before:
        if lost := (_of_variable(site.before, run.old.release) or set()).intersection(texts):
            yield from _problem(site, site.now, f"{site.now.target} cannot be {min(lost)!r}", now)


def _strings_at(site: UseSite) -> list[str]:
    """Return what a field is given, or all that it is compared with."""
    if site.use.kind is UseKind.READ:
        return site.file.derived(_strings_compared_with).get(site.use.node, [])
    return list(filter(None, [string_value(site.use.assigned)]))


def _strings_compared_with(file: PluginFile) -> dict[ast.AST, list[str]]:
    strings: dict[ast.AST, list[str]] = {}
    for test in file.scopes.comparisons:
        parts = (part for side in test.comparators for part in getattr(side, "elts", [side]))
        if texts := list(filter(None, map(string_value, parts))):
            strings.update(dict.fromkeys([test.left, *test.comparators], texts))
    return strings


def _of_variable(variable: Value, release: PatchedRelease) -> set[str] | None:
    annotation = getattr(variable.node, "annotation", None)
    return _choices(annotation, variable.definition, release) if variable.definition else None


def _choices(
    annotation: ast.expr | None, at: Definition, release: PatchedRelease, depth: int = _MOST_ALIASES
) -> set[str] | None:
    """Return the strings that an annotation allows, or None if it may allow any."""
    choices: set[str] = set()
    for member in union_members(annotation):
        if isinstance(member, ast.Subscript) and dotted_end(member.value) == "Literal":
            parts = getattr(member.slice, "elts", [member.slice])
            choices.update(filter(None, map(string_value, parts)))
            aliases = [part for part in parts if not isinstance(part, ast.Constant)]
        else:
            is_no_string = dotted_end(without_subscript(member)).lower() in _NO_STRINGS
            aliases = [] if is_no_string else [member]
        for alias in aliases:
            meaning = release.surface.evaluate(at.module, alias) if at.module and depth else None
            value = getattr(meaning.node, "value", None) if meaning else None
            more = _choices(value, meaning, release, depth - 1) if meaning and value else None
            if not more:
                return None
            choices |= more
    return choices


def _problem(site: UseSite, subject: Value, change: str, choices: set[str]) -> Iterator[Problem]:
    """It is a warning, since Python does not enforce a `Literal`."""
    if site.ran_before:
        remedy = f"choose from {first_few(sorted(map(repr, choices)), _MOST_LISTED)}"
        message = f"in {site.run.label(subject.target)}, {change}."
        yield Problem(subject.target, message, remedy, "warning")
