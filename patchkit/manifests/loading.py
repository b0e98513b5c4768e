"""From a manifest's bytes to checked patches.

Whatever can be refused without seeing upstream is refused here, all at once, each with its file and
line. `entries` checks the keys of one patch, and `when` its conditions.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from patchkit.errors import ErrorLog, InputError
from patchkit.manifests import document, entries, named_ids, schema, when
from patchkit.manifests.carried import CarriedFiles
from patchkit.manifests.document import Document
from patchkit.patches.conditions import Clause
from patchkit.patches.keys import BadKey
from patchkit.patches.patch import Patch
from patchkit.rewrites.registry import VERBS


def load(data: bytes, file: str, owner: str, carried: CarriedFiles | None = None) -> list[Patch]:
    """The patches of one manifest. Raises InputError with all that is wrong in it."""
    log = ErrorLog()
    patches: dict[str, Patch | None] = {}
    with log.catching():
        patches = read(data, file, owner, carried or CarriedFiles(), log)
    sound = list(filter(None, patches.values()))
    named_ids.check_cycles(sound, log)
    log.raise_any()
    return sound


def read(
    data: bytes, file: str, owner: str, carried: CarriedFiles, log: ErrorLog
) -> dict[str, Patch | None]:
    """Each id in a manifest with its patch, which is of no use unless the log stays empty.

    Raises InputError if not even the ids can be read.
    """
    source = document.parse(document.decode(data, file), file, log)
    top = source.value
    if not isinstance(top, dict):
        cause = "the file is not a mapping" if top else "the file is empty"
        remedy = "start the file with `patchkit: 1`, and list the patches under `patches:`"
        raise source.error((), cause, remedy)
    _check_format(source, top.get("patchkit"), log)
    entries.check_keys(source, (), top, schema.Manifest, log)
    shared = when.clauses(source, ("when",), top.get("when", []), log)
    written = top.get("patches") or {}
    if not isinstance(written, dict):
        remedy = "give each patch as `ID:` with its keys below"
        raise source.error(("patches",), "`patches` is not a mapping", remedy)
    patches: dict[str, Patch | None] = dict.fromkeys(written)
    for name, keys in written.items():
        with log.catching():
            if patch := _patch(source, owner, name, keys, shared, log):
                patches[name] = _with_content(source, patch, carried)
    for cycle in _cycles(list(filter(None, patches.values()))):
        log.add(_cycle_error(source, cycle))
    return patches


def _check_format(source: Document, version: object, log: ErrorLog) -> None:
    """Raises for a newer format, whose other keys this patchkit cannot judge."""
    if version is None or version == str(schema.FORMAT):
        return
    number = int(version) if isinstance(version, str) and re.fullmatch("[0-9]{1,9}", version) else 0
    if number > schema.FORMAT:
        cause = f"format {version} is newer than this patchkit, which reads format {schema.FORMAT}"
        raise source.error(("patchkit",), cause, "upgrade patchkit")
    remedy = f"write `patchkit: {schema.FORMAT}`"
    log.add(source.error(("patchkit",), "`patchkit` is not a format version", remedy))


def _patch(
    source: Document, owner: str, name: str, keys: object, shared: tuple[Clause, ...], log: ErrorLog
) -> Patch | None:
    path = ("patches", name)
    if not re.fullmatch(r"\w[\w.+-]*", name):
        remedy = "use letters, digits, `-`, `_` and `.`"
        log.add(source.error(path, f"`{name}` cannot be an id", remedy))
    if not isinstance(keys, dict):
        remedy = f"indent one of {', '.join(VERBS)} under it"
        raise source.error(path, f"patch `{name}` has no keys", remedy)

    errors_before = len(log)
    own = when.clauses(source, (*path, "when"), keys.get("when", []), log)
    is_readable = len(log) == errors_before
    checked = entries.checked(source, name, keys, log)
    if not checked or not is_readable:
        return None
    entry, target = checked
    return Patch(owner, name, target, entry, shared + own, source.file, source.line(path))


def _with_content(source: Document, patch: Patch, carried: CarriedFiles) -> Patch:
    """The patch with the file that it carries, if it carries one."""
    try:
        content = carried.content(patch.entry, source.file)
    except BadKey as bad:
        raise source.error(("patches", patch.name, *bad.path), bad.cause, bad.remedy) from None
    return replace(patch, content=content) if content else patch


def _cycles(patches: list[Patch]) -> Iterator[list[Patch]]:
    """A name may move away and come back, but only under different conditions."""
    moves = {(patch.target, patch.when): patch for patch in patches if patch.entry.new_name}
    cleared: set[Patch] = set()
    for first in moves.values():
        trail: dict[Patch, int] = {}  # each move that was followed, and its place in the order
        patch: Patch | None = first
        while patch and patch not in cleared:
            if patch in trail:
                yield list(trail)[trail[patch] :]
                break
            trail[patch] = len(trail)
            new_name = patch.entry.new_name
            patch = moves.get((new_name, patch.when)) if new_name else None
        cleared.update(trail)


def _cycle_error(source: Document, cycle: list[Patch]) -> InputError:
    names = " -> ".join(str(patch.target) for patch in (*cycle, cycle[0]))
    remedy = "remove one of them: a move already works in both directions"
    return source.error(("patches", cycle[-1].name), f"the moves form a cycle: {names}", remedy)
