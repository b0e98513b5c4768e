"""A patch: one checked entry of a manifest, with its id, its target and its conditions."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Generic, TypeGuard, TypeVar

import msgspec

from patchkit.hook.digests import digest
from patchkit.patches.conditions import Clause
from patchkit.patches.entry import PatchEntry, listed
from patchkit.surface.targets import Target

EntryT = TypeVar("EntryT", bound=PatchEntry)
if TYPE_CHECKING:
    import typing_extensions

    # The default lets a bare `Patch` mean a patch of any verb. `typing` has it from Python 3.13.
    _EntryT_co = typing_extensions.TypeVar(
        "_EntryT_co", bound=PatchEntry, covariant=True, default=PatchEntry
    )
else:
    _EntryT_co = TypeVar("_EntryT_co", bound=PatchEntry, covariant=True)


@dataclass(frozen=True, eq=False)
class Patch(Generic[_EntryT_co]):
    """`Patch` is a patch of any verb, and `Patch[Moved]` one with the keys of `moved`."""

    owner: str
    name: str
    target: Target
    entry: _EntryT_co
    when: tuple[Clause, ...] = ()
    file: str = ""
    line: int = 0
    # An entry of the catalogue serves only the old name, and is skipped where it does not fit.
    is_catalogued: bool = False
    content: bytes = field(default=b"", repr=False)  # what a `file` puts at `target.file`

    @property
    def id(self) -> str:
        return f"{self.owner}/{self.name}"

    @property
    def after(self) -> list[str]:
        """The full ids of the patches that are to be applied first."""
        names = listed(self.entry.after)
        return [name if "/" in name else f"{self.owner}/{name}" for name in names]

    @functools.cached_property
    def packages(self) -> frozenset[str]:
        """The packages whose code this patch may change."""
        return frozenset({self.target.package, *self.entry.other_packages})

    @functools.cached_property
    def identity(self) -> bytes:
        """The keys that decide the change, as JSON. Patches that do the same have the same."""
        ignored = (*PatchEntry.__struct_fields__, *self.entry.advisory_keys)
        keys = msgspec.to_builtins(self.entry)
        decisive = {key: value for key, value in keys.items() if value and key not in ignored}
        if self.target.file:
            decisive = {"file": self.target.file, "content": digest(self.content)}
        return msgspec.json.encode(decisive, order="sorted")

    @property
    def digest(self) -> str:
        """The short form of `identity` that lock files hold."""
        return digest(self.identity)[:16]


def has_verb(patch: Patch, verb: type[EntryT]) -> TypeGuard[Patch[EntryT]]:
    """After `if has_verb(patch, Signature)`, the type checker knows `patch.entry.old`."""
    return isinstance(patch.entry, verb)


def with_verb(patches: Iterable[Patch], verb: type[EntryT]) -> list[Patch[EntryT]]:
    """Those of the patches that have one verb, as in `with_verb(patches, Signature)`."""
    return [patch for patch in patches if has_verb(patch, verb)]
