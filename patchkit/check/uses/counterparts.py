"""A call in an override, beside the same call in the method that it overrides.

Such a call still binds when its callee gains an optional parameter. That the method which the
plugin replaces has come to pass it shows that it may be needed.
"""

from __future__ import annotations

import ast
from typing import NamedTuple

from patchkit.check.classes.replacements import overridden
from patchkit.check.searching import own_calls
from patchkit.check.sites import MethodSite, UseSite
from patchkit.check.uses import returns
from patchkit.check.uses.calls import ComparedCall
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
    """Return the new parameters that it leaves None, and all calls near the original fill."""
    now = call.now
    if call.before is None or len(now.keywords) < len(now.node.keywords):
        return None
    known = {*named(call.before.parameters), *now.keywords, *now.filled_by_position}
    added = [
        name
        for name, parameter in named(now.parameters).items()
        if name not in known and returns.is_nothing(parameter.default)
    ]
    original = _original(site) if added else None
    if not (original and original.module and original.module.path):
        return None
    package, name = original.target.package, last_name(now.node.func)
    theirs = site.run.ask(own_calls.in_file, package, original.module.path, name) or []
    if not any(their.place == original.target for their in theirs):
        return None
    by_position = positional_names(now.parameters)
    given = [{*their.keywords, *by_position[: their.positional]} for their in theirs]
    names = [name for name in added if all(name in arguments for arguments in given)]
    return OmittedArguments(names, original.target) if names else None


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
