"""A call of the plugin's, beside upstream's own calls of the same thing.

It still binds when its callee gains an optional parameter. That upstream has come to pass that
parameter in such calls shows that it may be needed.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import NamedTuple

from patchkit.check.classes.replacements import overridden
from patchkit.check.searching import own_calls
from patchkit.check.searching.own_calls import CallShape
from patchkit.check.sites import MethodSite, UseSite
from patchkit.check.uses.calls import ComparedCall, UpstreamCall
from patchkit.plugin.definitions import PluginFunction
from patchkit.plugin.expressions import last_name
from patchkit.surface.model import Definition
from patchkit.surface.parameters import named, positional_names
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import Function, walk


class OmittedArguments(NamedTuple):
    names: list[str]
    passed_by: Target


def omitted_arguments(site: UseSite, call: ComparedCall) -> OmittedArguments | None:
    """Return the new parameters that it leaves out, and that upstream's like calls all fill."""
    now = call.now
    if call.before is None or now.unpacks or (now.callee.holder and now.callee.holder.is_super):
        return None
    given = now.given
    known = given.union(named(call.before.parameters))
    added = [name for name in named(now.parameters) if name not in known]
    for theirs in _like_calls(site, now) if added else ():
        names = [name for name in added if all(name in _passed(their, now) for their in theirs)]
        # One that passes every setting on is no model for a call that picks a few.
        is_like = (len(_passed(their, now) - set(added)) <= 2 * len(given) for their in theirs)
        if names and any(is_like):
            return OmittedArguments(names, theirs[0].place)
    return None


def _like_calls(site: UseSite, call: UpstreamCall) -> Iterator[list[CallShape]]:
    """Yield the calls beside the method that is overridden, and then those that pass as much."""
    run, callee, original = site.run, call.definition.target, _original(site)
    if original and original.module and original.module.path:
        name = last_name(call.node.func)
        beside = run.ask(own_calls.in_file, original.target.package, original.module.path, name)
        if any(their.place == original.target for their in beside or ()):
            yield sorted(beside or (), key=lambda their: their.place != original.target)
    anywhere = run.ask(own_calls.of_name, callee.package, callee.name) or []
    plain = (their for their in anywhere if not their.unpacks and their.receiver != "super()")
    fitting = (their for their in plain if not their.misses(call.parameters))
    yield [
        their
        for their in fitting
        if call.given <= _passed(their, call) and _may_be_of_the_same(their, call)
    ]


def _may_be_of_the_same(their: CallShape, call: UpstreamCall) -> bool:
    """A method of one word has many namesakes, so the two objects must be called the same."""
    is_method = len(call.definition.target.path) > 1
    holder = last_name(getattr(call.node.func, "value", None))
    return not is_method or "_" in their.name or their.receiver.rpartition(".")[2] == holder


def _passed(their: CallShape, call: UpstreamCall) -> set[str]:
    return {*their.keywords, *positional_names(call.parameters)[: their.positional]}


def is_as_upstream_writes_it(site: UseSite) -> bool:
    """Whether the original now has the very same call."""
    original, written = _original(site), ast.dump(site.use.node)
    nodes = walk(original.node) if original and original.node else ()
    return any(isinstance(node, ast.Call) and ast.dump(node) == written for node in nodes)


def _original(site: UseSite) -> Definition | None:
    """Return upstream's method in whose place the one around a use runs."""
    method = site.use.around.scope.node
    if not isinstance(method, Function):
        return None
    cls = PluginFunction(site.file, method).owner
    if cls is None or not cls.replaces(method.name):
        return None
    return overridden(MethodSite(site.run, cls, method), site.run.new)
