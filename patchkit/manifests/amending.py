"""Changing the patches of a manifest that exists. Its comments and all its other bytes stay.

    manifest = AmendedManifest(data, "patches.yaml")
    manifest.set("round-shares", {"with": "round($AMOUNT, 2)", "novel": None})
    manifest.remove("no-tax")
    data = manifest.render()

The changes are made to the values, and `splicing` then makes the text agree, in one pass.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Mapping, Sequence
from typing import Any

from patchkit.errors import InputError
from patchkit.manifests import document, writing
from patchkit.manifests.layout import ManifestLayout
from patchkit.manifests.splicing import NewPatch, PatchSlot, Splicer
from patchkit.manifests.writing import Comments, Entries, Value
from patchkit.patches.entry import PatchEntry

_SHARED_KEYS = PatchEntry.__struct_fields__  # those that a patch of any verb may have
_KEYS_WITH_IDS = ("needs", "after")
_BYTE_ORDER_MARK = "\ufeff"


class AmendedManifest:
    """A manifest's bytes, which may be empty, and the changes that are to be made to them."""

    def __init__(self, data: bytes, path: str) -> None:
        self.path = path
        self.patches = writing.patches_in(data, path)  # as they were
        self._data = data if data.strip() else writing.render({}).encode()
        self._top = _values_in(self._data, path)
        self._when: Value | None = self._top.get("when")

        written = self._top["patches"] or {}
        self._keys = {name: dict(keys) for name, keys in written.items()}  # by id
        self._slots = {name: PatchSlot(keys, self._keys[name]) for name, keys in written.items()}
        self._last: list[NewPatch] = []
        self._new_beside: dict[str, list[NewPatch]] = {}  # the list that each new patch is in
        self._successors: dict[str, list[str]] = {}  # of each id that went or was split

    def keys(self, name: str) -> dict[str, Value]:
        """Return a patch's keys as they now stand. What was read from the file is text."""
        return dict(self._keys[name])

    def shared_keys(self, name: str) -> dict[str, Value]:
        """Return a patch's conditions, order and notes: the keys that are not its verb's."""
        return {key: value for key, value in self._keys[name].items() if key in _SHARED_KEYS}

    def set(self, name: str, values: Mapping[str, Value | None]) -> None:
        """Give some of a patch's keys other values. None removes a key."""
        keys = self._keys[name]
        for key, value in values.items():
            if value is None:
                keys.pop(key, None)
            elif _as_read(value) != _as_read(keys.get(key)):
                keys[key] = value

    def add_clause(self, name: str, clause: Value) -> None:
        """Make a patch's `when` ask for one thing more."""
        clauses = _items(self._keys[name].get("when"))
        if clause not in clauses:
            self.set(name, {"when": [*clauses, clause] if clauses else one_or_all([clause])})

    def set_when(self, when: Value | None) -> None:
        """Change the `when` of the whole file."""
        self._when = when

    @property
    def when(self) -> list[Value]:
        """The clauses of the whole file."""
        return _items(self._when)

    def insert(
        self,
        entries: Entries,
        after: str | None = None,
        before: str | None = None,
        comments: Comments | None = None,
    ) -> None:
        """Add patches beside the one that `after` or `before` names, or else at the end."""
        neighbour = after or before
        if neighbour is None:
            beside = self._last
        elif neighbour in self._new_beside:
            beside = self._new_beside[neighbour]
        else:
            beside = self._slots[neighbour].below if after else self._slots[neighbour].above

        new = []
        for name, entry in entries.items():
            if name in self._keys:
                raise InputError(f"it has a patch `{name}` already", "rename that one", self.path)
            self._keys[name] = dict(entry)
            self._new_beside[name] = beside
            new.append(NewPatch(name, self._keys[name], (comments or {}).get(name, "")))
        index = len(beside)
        if neighbour in self._new_beside:
            index = [patch.name for patch in beside].index(neighbour) + bool(after)
        beside[index:index] = new

    def rewrite(self, name: str, entries: Entries) -> None:
        """Put entries in a patch's place, in their order. One of them must have its id.

        All get its conditions, order and notes, and what needed it then needs them all.
        """
        keys, shared = self._keys[name], self.shared_keys(name)
        self.set(name, {key: None for key in keys if key not in shared | dict(entries[name])})
        self.set(name, entries[name])
        for key in {**entries[name], **shared}:  # the order in which new keys are placed
            keys[key] = keys.pop(key)

        names = list(entries)
        index = names.index(name)
        whole = {other: {**entries[other], **shared} for other in names}
        self.insert({other: whole[other] for other in names[:index]}, before=name)
        self.insert({other: whole[other] for other in names[index + 1 :]}, after=name)
        if len(names) > 1:
            self._successors[name] = names

    def remove(self, name: str, successors: Sequence[str] = ()) -> None:
        """Remove a patch, and the comment right above it.

        If other patches now make its change, what needed it needs those, and its comment stays.
        """
        del self._keys[name]
        self._successors[name] = list(successors)
        if name in self._new_beside:
            beside = self._new_beside.pop(name)
            beside[:] = [patch for patch in beside if patch.name != name]
        else:
            self._slots[name].new = None
            self._slots[name].keeps_comments = bool(successors)

    def follow(self, other: AmendedManifest, owner: str) -> None:
        """Keep `needs` and `after` true of the ids that went from another of `owner`'s files."""
        for name, successors in other._successors.items():
            self._successors[f"{owner}/{name}"] = [f"{owner}/{one}" for one in successors]

    def render(self, unwritten: Mapping[str, bytes] | None = None) -> bytes:
        """Return the changed manifest, checked by loading it. Raises InputError.

        `unwritten` has the carried files that are not yet on the disk, by their `from`.
        """
        self._mend_references()
        if not self._has_changes():
            return self._data
        self.require_plain_layout()
        encoding = document.encoding_of(self._data)
        mark = _BYTE_ORDER_MARK if self._data.decode(encoding).startswith(_BYTE_ORDER_MARK) else ""

        splicer = Splicer(self._layout)
        splicer.top_level_key("when", self._top.get("when"), self._when)
        splicer.patches(self._slots, self._last)
        data = (mark + splicer.text()).encode(encoding)
        if not self._reads_back(data):
            remedy = "write out its aliases, with one key to a line"
            raise InputError("its patches cannot be changed in this layout", remedy, self.path)
        writing.patches_in(data, self.path, unwritten)
        return data

    def _has_changes(self) -> bool:
        slots = self._slots.values()
        changes_a_patch = any(slot.old != slot.new for slot in slots)
        return changes_a_patch or bool(self._new_beside) or self._when != self._top.get("when")

    def _mend_references(self) -> None:
        if not self._successors:
            return
        own_prefix = f"{self.patches[0].owner}/" if self.patches else ""
        for name, keys in self._keys.items():
            for key in _KEYS_WITH_IDS:
                written = [str(item) for item in _items(keys.get(key))]
                mended = [new for old in written for new in self._standing_for(old, own_prefix)]
                if mended != written:
                    others = [other for other in mended if other.removeprefix(own_prefix) != name]
                    self.set(name, {key: one_or_all(list(dict.fromkeys(others)))})

    def _standing_for(self, reference: str, own_prefix: str) -> list[str]:
        """Return the ids that take the place of one, spelled with their owner if it is."""
        if reference in self._successors:
            return self._successors[reference]
        name = reference.removeprefix(own_prefix)
        if name in self._successors:
            return [own_prefix + successor for successor in self._successors[name]]
        return [reference]

    @functools.cached_property
    def _layout(self) -> ManifestLayout:
        text = self._data.decode(document.encoding_of(self._data))
        return ManifestLayout(text.removeprefix(_BYTE_ORDER_MARK))

    def require_plain_layout(self) -> None:
        """Raise InputError unless each id has a line of its own, as any change needs."""
        layout = self._layout
        holder = layout.top.pairs.get("patches")
        if layout.top.is_bracketed or holder is None:
            cause = "the whole manifest stands in braces, as JSON does, or under a merge key"
        elif holder.value.is_bracketed and holder.value.pairs:
            cause = "`patches` stands in braces"
        elif holder.value.alias or "<<" in holder.value.pairs:
            cause = "`patches` has an alias or a merge key in the place of ids"
        else:
            return
        line = self.patches[0].line if self.patches else 1
        remedy = "write `patches:` with one indented id to a line"
        raise InputError(f"it cannot be changed, since {cause}", remedy, self.path, line)

    def _reads_back(self, data: bytes) -> bool:
        try:
            top = _values_in(data, self.path)
        except InputError:
            return False
        read = {"when": top.get("when"), "patches": top.get("patches") or {}}
        return _as_read(read) == _as_read({"when": self._when, "patches": self._keys})


def _values_in(data: bytes, path: str) -> dict[str, Any]:
    return dict(document.parse(document.decode(data, path), path).value)


def _items(value: Value | None) -> list[Value]:
    """Return the items of a key that takes one thing or a list of them."""
    if isinstance(value, (list, tuple)):
        return list(value)
    return [value] if value else []


def one_or_all(items: Sequence[Value]) -> Value | None:
    """Return the value of a key that takes one thing or a list of them."""
    if len(items) == 1 and isinstance(items[0], str):
        return items[0]
    return items or None


def _as_read(value: Value | Mapping[str, Value | None] | None) -> object:
    """Return a value as `document` reads it, without the blank lines that may end a block."""
    if isinstance(value, str):
        return re.sub(r"\n\s*\Z", "", value)
    if isinstance(value, int):
        return str(value).lower()
    if isinstance(value, Mapping):
        return {key: _as_read(item) for key, item in value.items()}
    return value if value is None else list(map(_as_read, value))
