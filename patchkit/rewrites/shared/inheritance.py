"""Whether a class only inherits a method, and from where."""

from __future__ import annotations

import functools

from patchkit.surface import standard
from patchkit.surface.model import Definition, Presence, Surface
from patchkit.surface.targets import Target
from patchkit.surface.world import InstalledWorld


def inherits_method(surface: Surface, cls: Definition, name: str) -> bool:
    """Whether a class has a method or a property that its own body does not define."""
    is_private = name.startswith("__") and not name.endswith("__")
    if cls.kind != "class" or is_private or name in surface.scope_of(cls).names:
        return False
    answer = surface.member(cls, name, on_class=True)
    if answer.presence is Presence.UNKNOWN:
        return any(_installed_has(base, name) for base in _bases_not_at_hand(surface, cls))
    return answer.exists and _is_method(answer.definition)


def defining_ancestor(surface: Surface, cls: Definition, name: str) -> Definition | None:
    """The nearest ancestor that defines a member, among the sources of the class's own package.

    Other packages do not count, so the answer is the same whether or not they are at hand.
    """
    for ancestor in filter(None, surface.lineage(cls)[1:]):
        has_source = ancestor.module is not None and not ancestor.module.is_compiled
        if has_source and ancestor.target.package == cls.target.package:
            if name in surface.scope_of(ancestor).names:
                return ancestor
    return None


def unread_bases(surface: Surface, cls: Definition) -> list[Target]:
    """The ancestors that may have any method, since their package is not installed either."""
    bases = [base.target for base in _bases_not_at_hand(surface, cls)]
    return [base for base in bases if not _installed().module(base.package)]


def _bases_not_at_hand(surface: Surface, cls: Definition) -> list[Definition]:
    """The ancestors in other packages, where a release is read without what it depends on."""
    external = [base for base in surface.lineage(cls) if base and base.kind == "external"]
    return [base for base in external if _is_assumed(surface, base.target.package)]


def _is_assumed(surface: Surface, package: str) -> bool:
    return surface.world.assumes(package) and not standard.is_standard(package)


def _is_method(member: Definition | None) -> bool:
    if member is None or member.kind != "external":
        return member is not None and member.kind == "function"
    is_objects = member.target.module == "builtins" and member.target.path[0] == "object"
    return not is_objects or callable(vars(object).get(member.target.name))


def _installed_has(base: Definition, name: str) -> bool:
    answer = _installed().find(base.target.child(name))
    return answer.exists and _is_method(answer.definition)


@functools.cache
def _installed() -> Surface:
    return Surface(InstalledWorld())
