"""A call that is given all the fields of one of upstream's dataclasses, as by `**asdict(config)`.

Its keywords then change with the release, though the plugin spells none of them.
"""

from __future__ import annotations

import ast
from dataclasses import replace
from typing import NamedTuple

from patchkit.check.sites import UseSite
from patchkit.check.uses.calls import ComparedCall, UpstreamCall
from patchkit.plugin import dictionaries
from patchkit.plugin.expressions import last_name
from patchkit.plugin.lexical import FileScopes
from patchkit.plugin.resolution import Resolver
from patchkit.surface import fields
from patchkit.surface.binding import Mismatch
from patchkit.syntax.nodes import dotted


class Dump(NamedTuple):
    """A dictionary of an object's fields."""

    source: ast.expr
    is_of_parameters_alone: bool = False  # as with `if field.init`
    added: frozenset[str] = frozenset()
    removed: frozenset[str] = frozenset()


def new_mismatch(site: UseSite, call: ComparedCall) -> Mismatch | None:
    """Return why a call fails with this release's fields, if it did not with the baseline's."""
    run, unknown = site.run, [word.value for word in call.now.node.keywords if word.arg is None]
    if not (len(unknown) == 1 and run.old and call.before) or call.is_behind_a_helper(site):
        return None
    if dump := dump_in(unknown[0], site.file.scopes):
        now = _spelled_out(call.now, dump, site, run.new)
        before = _spelled_out(call.before, dump, site, run.old) if now else None
        if now and before and not before.mismatch():
            return now.mismatch()
    return None


def _spelled_out(
    call: UpstreamCall, dump: Dump, site: UseSite, resolver: Resolver
) -> UpstreamCall | None:
    source, surface = resolver.of(site.file, dump.source), resolver.release.surface
    cls = source.definition if source and source.is_instance else None
    names = fields.held_by(surface, cls) if cls else None
    if cls is None or names is None:
        return None
    if dump.is_of_parameters_alone:
        parameters = {field.name for field in fields.of_class(surface, cls) or ()}
        names = [name for name in names if name in parameters]
    keys = [
        name for name in dict.fromkeys([*names, *sorted(dump.added)]) if name not in dump.removed
    ]
    keywords = [keyword for keyword in call.node.keywords if keyword.arg]
    keywords += [ast.keyword(key, dump.source) for key in keys]
    return replace(call, node=ast.Call(call.node.func, call.node.args, keywords))


def dump_in(options: ast.expr, scopes: FileScopes) -> Dump | None:
    match options:
        case ast.Call(function, [source]) if last_name(function) in ("asdict", "vars"):
            return Dump(source)
        case ast.Attribute(source, "__dict__"):
            return Dump(source)
        case ast.DictComp(
            generators=[ast.comprehension(iter=ast.Call(function, [source])) as loop]
        ):
            tests = [last_name(test) for test in loop.ifs]
            if last_name(function) == "fields" and tests in ([], ["init"]):
                return Dump(source, is_of_parameters_alone=bool(tests))
        case ast.Name():
            return _in_variable(options, scopes)
    return None


def _in_variable(variable: ast.Name, scopes: FileScopes) -> Dump | None:
    bindings = scopes.latest_bindings(variable)
    value = scopes.assigned_value(bindings[0]) if len(bindings) == 1 else None
    dump = dump_in(value, scopes) if value and not isinstance(value, ast.Name) else None
    if dump is None:
        return None
    scope = scopes.scope_of(variable)
    removals = dictionaries.removals(scope.node)
    removed = {key for holder, key in removals if dotted(holder) == variable.id}
    if None in removed:
        return None
    additions = dictionaries.additions(variable.id, scopes)
    added = (keyword.arg for mention, keyword in additions if scopes.scope_of(mention) is scope)
    return dump._replace(
        added=frozenset(filter(None, added)), removed=frozenset(filter(None, removed))
    )
