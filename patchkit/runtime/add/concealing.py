"""Hiding from upstream a name that the catalogue has added, as the catalogue's aliases hide."""

from __future__ import annotations

import sys

from patchkit.runtime import MISSING, probes
from patchkit.runtime.class_aliases import ClassAlias
from patchkit.runtime.classes import read_member
from patchkit.runtime.moved.module_members import private_type_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def conceal(owner: type | str, name: str) -> None:
    """Hide what an `add` entry has just supplied, in a class or in the module so named."""
    if isinstance(owner, type):
        member = vars(owner).get(name, MISSING)
        if hasattr(type(member), "__set__"):
            _ConcealedProperty(owner, name, member).install()
        elif member is not MISSING:
            _ConcealedMember(owner, name, member).install()
    elif name in getattr(sys.modules.get(owner), "__dict__", ()):
        module = sys.modules[owner]
        setattr(private_type_of(module), name, _ConcealedName(name, vars(module).pop(name)))


class UnlessProbed:
    """A decorator for a member of a feature that is mostly gone: nobody's `hasattr` finds it.

    A program that asks before it uses the feature then keeps to the path that works.
    """

    def __init__(self, member: Any) -> None:
        self.member = member

    def __get__(self, instance: object, owner: Any = None) -> Any:
        if probes.is_probe():
            raise AttributeError("the member is hidden from probes")
        return read_member(self.member, instance, owner)


class _ConcealedName:
    """A module's name. It answers upstream's bare reads, as other entries' code makes such."""

    def __init__(self, name: str, value: object) -> None:
        self.name = name
        self.value = value

    def __get__(self, module: Any, owner: object = None) -> object:
        if module is None:
            return self
        is_hidden = probes.is_hidden(module.__name__, self.name, outside_only=True)
        if is_hidden and not probes.is_bare_read(self.name):
            raise AttributeError(self.name)
        return self.value


class _ConcealedMember(ClassAlias):
    def __init__(self, home: type, name: str, member: Any) -> None:
        super().__init__(home, name, home.__module__, outside_only=True)
        self.member = member

    def read(self, instance: Any, owner: Any) -> Any:
        return read_member(self.member, instance, owner)


class _ConcealedProperty(_ConcealedMember):
    def __set__(self, instance: object, value: object) -> None:
        if self.is_bypassed(instance):
            self.set_without_alias(instance, value)
        else:
            self.member.__set__(instance, value)
