"""Options that a class of settings has lost. Assigning one does what passing it would have done.

Without this, `params.old_option = value` would succeed and have no effect. `signature.options` and
`settings.fields` say what passing one does.
"""

from __future__ import annotations

from typing import Any

from patchkit.runtime import MISSING, probes
from patchkit.runtime.class_aliases import ClassAlias

FIELD_TABLES = ("__dataclass_fields__", "__struct_fields__", "__pydantic_fields__")


class LostOption(ClassAlias):
    """A descriptor that maps or refuses what is assigned to it. Until then it has no value."""

    gives_way = True  # to a member that `add` supplies

    def __init__(self, home: type, name: str) -> None:
        super().__init__(home, name, home.__module__, outside_only=True)

    def honour(self, instance: Any, value: object) -> None:
        """Set the current fields that the value stands for, or raise."""
        raise NotImplementedError

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        owner = type(instance) if owner is None else owner
        own = self.without_alias(instance, owner)
        if own is not MISSING:
            return own
        if instance is None and probes.is_walk(self.module, self.name):
            return self
        raise self.absence(instance, owner)

    def __set__(self, instance: object, value: object) -> None:
        cls = type(instance)
        is_subclass_field = any(self.name in getattr(cls, table, ()) for table in FIELD_TABLES)
        if not is_subclass_field and not probes.is_upstream_writing(self.module, self.name):
            self.honour(instance, value)
            if not hasattr(instance, "__dict__"):
                return
        self.set_without_alias(instance, value)

    def __delete__(self, instance: object) -> None:
        self.delete_without_alias(instance)
