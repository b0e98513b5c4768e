"""Dictionaries that upstream makes objects of, known by the name under which they are passed.

`cache_config={"size": 1}` is taken for the call `CacheConfig(size=1)`, if that class had most keys.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator

from patchkit.check.sites import CheckRun
from patchkit.check.types import definitions
from patchkit.check.uses import forwarding
from patchkit.plugin import dictionaries
from patchkit.plugin.files import PluginFile
from patchkit.plugin.guards import names_asked_for
from patchkit.plugin.references import Reference
from patchkit.plugin.uses import Use, UseKind, partly_known_call
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import string_value

_MAY_BE_A_DICTIONARY = (ast.Dict, ast.Call)


def uses_in(run: CheckRun, file: PluginFile) -> Iterator[Use]:
    """Yield a call for each key of such a dictionary, in a file that names upstream."""
    scopes = file.scopes
    for package in sorted(file.words.intersection(run.new.release.packages)):
        for name, value in file.derived(_named_values):
            classes = definitions.classes_spelled(run, package, name)
            if len(classes) != 1 or names_asked_for(scopes.guards_of(value)) - {name}:
                continue
            keywords = [keyword for keyword in dictionaries.unpacked(value, scopes) if keyword.arg]
            cls = Reference(classes[0].module, (classes[0].name,))
            for keyword in _former_fields(run, classes[0], keywords):
                call = partly_known_call(ast.Constant(name), keyword, at=keyword.value)
                yield Use(UseKind.CALL, call, cls, scopes.surroundings_of(value))


def _named_values(file: PluginFile) -> list[tuple[str, ast.expr]]:
    """Return each `name=value` of a call and each `options["name"] = value`, by a long name."""
    scopes = file.scopes
    pairs = [(keyword.arg, keyword.value) for call in scopes.calls for keyword in call.keywords]
    for stores in scopes.item_stores.values():
        values = ((store, scopes.assigned_value(store)) for store in stores)
        pairs += [(string_value(store.slice), value) for store, value in values if value]
    return [
        (name, value)
        for name, value in pairs
        if name and "_" in name and isinstance(value, _MAY_BE_A_DICTIONARY)
    ]


def _former_fields(run: CheckRun, cls: Target, keywords: list[ast.keyword]) -> list[ast.keyword]:
    """Return those that the baseline's class took, unless they are too few to show that it is."""
    if run.old is None or not keywords or run.has_own_class(cls.name):
        return []
    before = run.old.reach(Reference(cls.module, (cls.name,)))
    if before is None or before.definition is None:
        return []
    taken = forwarding.keywords_taken(before.definition, run.old.release)
    fields = [keyword for keyword in keywords if keyword.arg in taken]
    return fields if 2 * len(fields) > len(keywords) else []
