"""Giving a class's member its old name back, by the kind of alias that suits it."""

from __future__ import annotations

import functools
from typing import Any

from patchkit.runtime import MISSING
from patchkit.runtime.class_aliases import ClassAlias
from patchkit.runtime.classes import is_class, lookup
from patchkit.runtime.moved.methods import alias_method, is_method
from patchkit.runtime.names import as_called_by, holder_of, resolve


def alias_member(
    cls: Any, name: str, current: str, *, constructs: bool = False, outside_only: bool = False
) -> None:
    """Make `name` on a class stand for `current`, a member or a dotted path from an instance.

    With `constructs`, the constructor takes the old name as a keyword too.
    """
    if not is_class(cls, f"the alias {name}"):
        return
    own = lookup(cls, name)
    if own is not MISSING and not isinstance(own, ClassAlias):
        return  # it comes from a base class whose source could not be read
    if is_method(lookup(cls, current)):
        alias_method(cls, name, current, outside_only)
    else:
        from patchkit.runtime.moved.fields import alias_field

        alias_field(cls, name, current, constructs, outside_only)


def alias_static(owner: Any, name: str, current: str, *, outside_only: bool = False) -> None:
    """Make `name` stand for the reference `current`, which has left the class.

    `owner` is that class, or a function that has taken its place.
    """
    if isinstance(owner, type):
        _StaticAlias(owner, name, current, outside_only).install()
    elif owner is not None:
        # A function's attribute cannot be lazy, so it is a function that looks the other up.
        setattr(owner, name, functools.partial(call_by_reference, current))


def call_by_reference(reference: str, /, *args: object, **kwargs: object) -> object:
    return resolve(reference)(*args, **kwargs)


class _StaticAlias(ClassAlias):
    def __init__(self, home: type, name: str, current: str, outside_only: bool) -> None:
        super().__init__(home, name, home.__module__, outside_only)
        self.current = current

    def read(self, instance: Any, owner: Any) -> Any:
        holder, name = holder_of(self.current)
        return as_called_by(getattr(holder, name), old_name=name != self.name)
