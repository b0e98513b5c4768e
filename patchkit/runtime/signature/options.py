"""Parameters that the constructor of a class of settings has lost, assigned afterwards."""

from __future__ import annotations

from patchkit.runtime import MISSING, usage
from patchkit.runtime.classes import lookup
from patchkit.runtime.lost_options import FIELD_TABLES, LostOption
from patchkit.runtime.shapes import inputs_of
from patchkit.runtime.signature.conversion import equals_default
from patchkit.runtime.signature.pair import SignaturePair


def watch_lost_options(cls: type, pair: SignaturePair) -> None:
    """Watch the old parameters that are not dropped, if the constructor's parameters are fields."""
    if any(hasattr(cls, table) for table in FIELD_TABLES):
        for name in sorted(pair.old_only.difference(pair.drop)):
            if lookup(cls, name) is MISSING:
                _LostParameter(cls, name, pair).install()


class _LostParameter(LostOption):
    def __init__(self, home: type, name: str, pair: SignaturePair) -> None:
        super().__init__(home, name)
        self.patch = pair.patch
        self.default = pair.old.named[name].default
        # For the current fields that are made from it.
        self.mappings = {
            field: mapping for field, mapping in pair.to_new.items() if name in inputs_of(mapping)
        }
        # A mapping cannot be made if it also reads other lost options, which come one at a time.
        inputs = {read for mapping in self.mappings.values() for read in inputs_of(mapping)}
        self.can_be_mapped = inputs & pair.old_only == {name}

    def honour(self, instance: object, value: object) -> None:
        if not self._is_default(value):
            self._set_current_fields(instance, value)

    def _is_default(self, value: object) -> bool:
        is_empty = self.default is None and isinstance(value, (list, tuple, dict)) and not value
        return is_empty or equals_default(value, self.default)

    def _set_current_fields(self, instance: object, value: object) -> None:
        owner = type(instance).__qualname__
        if not self.can_be_mapped:
            fields = " or ".join(self.mappings)
            remedy = f"Set {fields} instead" if fields else "Leave it unset"
            raise TypeError(
                f"{owner} has no place for the argument {self.name!r}, so assigning it "
                f"would have no effect. {remedy} (patch {self.patch})"
            )
        if usage.FILE:
            usage.record(f"{owner}.{self.name} by {self.patch}")

        def value_of(name: str) -> object:
            return value if name == self.name else getattr(instance, name)

        # Every mapping reads the fields as they were, so none is assigned before all are made.
        made = {
            field: mapping(*map(value_of, inputs_of(mapping)))
            for field, mapping in self.mappings.items()
        }
        for field, new_value in made.items():
            setattr(instance, field, new_value)
