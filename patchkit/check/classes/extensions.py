"""The plugin's classes that upstream mixes into one of its own, so that it can call them by name.

Such an *extension* inherits nothing and is never built, yet reads members that it does not have.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator

from patchkit.check.classes import constructors, relatives
from patchkit.check.searching import members
from patchkit.check.sites import MethodSite
from patchkit.plugin.definitions import PluginClass
from patchkit.surface.targets import Target


def clashes(site: MethodSite) -> Iterator[Target]:
    """Yield the member of a method's name that the extended class has gained."""
    run, cls, name = site.run, site.cls, site.method.name
    if run.old is None or cls.node.bases or "__init__" in cls.members:
        return
    for package in sorted(run.new.release.packages):
        host = run.ask(members.most_sent_to, package)
        if host is None or not relatives.definition_of(host.child(name), run.new):
            continue
        if relatives.definition_of(host, run.old) and _extends(site, host):
            if not relatives.definition_of(host.child(name), run.old):
                yield host.child(name)


def _extends(site: MethodSite, host: Target) -> bool:
    """Whether most of what a class reads and does not have is the host's."""
    run, cls = site.run, site.cls
    borrowed = _borrowed_by(cls)
    lent = [name for name in borrowed if relatives.definition_of(host.child(name), run.old)]
    if 2 * len(lent) <= len(borrowed) or run.is_built_by_plugin(cls):
        return False
    return not run.new.inheritance.is_mixin(cls)


def _borrowed_by(cls: PluginClass) -> set[str]:
    read = constructors.attributes_in(cls.node, ast.Load)
    return read - constructors.attributes_in(cls.node, ast.Store) - cls.defined_names
