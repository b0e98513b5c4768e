"""The plugin's classes that upstream itself imports, builds and calls, as it does a connector."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from patchkit.check.searching import own_calls, text_search
from patchkit.check.searching.own_calls import CallShape
from patchkit.check.sites import ClassSite
from patchkit.plugin.definitions import PluginFunction
from patchkit.plugin.value import Value
from patchkit.surface import parameters
from patchkit.surface.tree import Tree
from patchkit.syntax.text import words_of

_ENOUGH_METHODS = 2  # that upstream called on a field, to show that the field holds this class


class UnservedCall(NamedTuple):
    """A call of upstream's that is new, and the method that cannot take it, if there is one."""

    call: CallShape
    method: PluginFunction | None


def unserved_calls(site: ClassSite) -> Iterator[UnservedCall]:
    run, cls = site.run, site.cls
    own_package = cls.file.import_path.parts[0]
    for package in sorted(run.new.release.packages) if run.old else ():
        for path in (run.ask(importers, package, own_package) or {}).get(cls.node.name, ()):
            before = run.ask(calls_on_fields, package, path, old=True) or {}
            for field, calls in (run.ask(calls_on_fields, package, path) or {}).items():
                if _holds_the_class(before.get(field, []), site):
                    fresh = (call for call in calls if call not in before[field])
                    yield from filter(None, (_unserved(call, site) for call in fresh))


def _holds_the_class(calls: list[CallShape], site: ClassSite) -> bool:
    names = {call.name for call in calls}
    served = names.intersection(site.cls.members)
    return len(served) >= _ENOUGH_METHODS and 2 * len(served) > len(names)


def _unserved(call: CallShape, site: ClassSite) -> UnservedCall | None:
    member = site.run.new.attribute(Value(site.cls).instance(), call.name)
    if member and member.absence:
        return UnservedCall(call, None)
    if member and member.function and call.misses(parameters.of_method(member.function.node)):
        return UnservedCall(call, member.function)
    return None


def importers(tree: Tree, package: str) -> dict[str, list[str]]:
    """Return the paths of the files that import from another package, by each name they take."""
    statement = re.compile(
        rb"from %b\b[\w.]* import (\([^)]*|[^\n]*)" % re.escape(package.encode())
    )
    paths = defaultdict(list)
    for path, source in text_search.sources_with(tree, package).items():
        for name in words_of(b" ".join(statement.findall(source)).decode(errors="replace")):
            paths[name].append(path)
    return dict(paths)


def calls_on_fields(tree: Tree, path: str) -> dict[str, list[CallShape]]:
    """Return a file's calls of the form `self.field.method(...)`, by the field.

    One is left out if the file asks whether the method is there.
    """
    source = text_search.sources(tree).get(path, b"")
    by_field = defaultdict(list)
    for name in sorted(set(re.findall(rb"self\.\w+\.(\w+)\(", source))):
        if not re.search(rb"""["']%b["']""" % name, source):
            for call in own_calls.in_file(tree, path, name.decode()):
                if call.receiver.startswith("self."):
                    by_field[call.receiver].append(call)
    return dict(by_field)
