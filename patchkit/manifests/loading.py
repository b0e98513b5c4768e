"""From a manifest's bytes to checked patches.

Whatever can be refused without seeing upstream is refused here, with its file and line.
"""

from __future__ import annotations

import functools
import re

import msgspec
from msgspec import inspect as types

from patchkit.errors import InputError, did_you_mean
from patchkit.manifests import document, misreadings, schema
from patchkit.manifests.document import BLOCK_HINT, Document, Path
from patchkit.patches.conditions import FORMS, Clause, parse_clause
from patchkit.patches.entry import PatchEntry
from patchkit.patches.keys import BadKey
from patchkit.patches.patch import Patch
from patchkit.rewrites.registry import VERBS

_TRUTH = {"yes": "true", "on": "true", "no": "false", "off": "false"}


def load(data: bytes, file: str, owner: str) -> list[Patch]:
    """The patches of one manifest. Raises InputError for the first thing that is wrong in it."""
    source = document.parse(document.decode(data, file), file)
    top = source.value
    if not isinstance(top, dict):
        cause = "the file is not a mapping" if top else "the file is empty"
        remedy = "start the file with `patchkit: 1`, and list the patches under `patches:`"
        raise source.error((), cause, remedy)
    _check_format(source, top.get("patchkit"))
    _check_keys(source, (), top, schema.Manifest)
    entries = top["patches"] or {}
    if not isinstance(entries, dict):
        remedy = "give each patch as `ID:` with its keys below"
        raise source.error(("patches",), "`patches` is not a mapping", remedy)
    shared = _clauses(source, ("when",), top.get("when", []))
    patches = [_patch(source, owner, name, keys, shared) for name, keys in entries.items()]
    _refuse_cycles(source, patches)
    return patches


def _check_format(source: Document, version: object) -> None:
    if version is None or version == str(schema.FORMAT):
        return
    number = int(version) if isinstance(version, str) and re.fullmatch("[0-9]{1,9}", version) else 0
    if number > schema.FORMAT:
        cause = f"format {version} is newer than this patchkit, which reads format {schema.FORMAT}"
        raise source.error(("patchkit",), cause, "upgrade patchkit")
    remedy = f"write `patchkit: {schema.FORMAT}`"
    raise source.error(("patchkit",), "`patchkit` is not a format version", remedy)


def _patch(
    source: Document, owner: str, name: str, keys: object, shared: tuple[Clause, ...]
) -> Patch:
    path = ("patches", name)
    if not re.fullmatch(r"\w[\w.+-]*", name):
        remedy = "use letters, digits, `-`, `_` and `.`"
        raise source.error(path, f"`{name}` cannot be an id", remedy)
    if not isinstance(keys, dict):
        remedy = f"indent one of {', '.join(VERBS)} under it"
        raise source.error(path, f"patch `{name}` has no keys", remedy)

    struct = _entry_type(source, name, keys)
    _check_keys(source, path, keys, struct)
    misreadings.refuse(source, path, keys)
    entry = _converted(source, path, keys, struct)
    try:
        target = entry.check()
    except BadKey as error:
        place = path + error.path
        raise source.error(place, error.cause, error.remedy, error.inner_line) from None
    when = shared + _clauses(source, (*path, "when"), entry.when)
    return Patch(owner, name, target, entry, when, source.file, source.line(path))


def _entry_type(source: Document, name: str, keys: dict[str, object]) -> type[PatchEntry]:
    """The struct of the one verb that is among a patch's keys."""
    path = ("patches", name)
    verbs = [key for key in keys if key in VERBS]
    if len(verbs) == 1:
        return VERBS[verbs[0]].entry
    if verbs:
        cause = f"patch `{name}` has two verbs, `{verbs[0]}` and `{verbs[1]}`"
        raise source.error((*path, verbs[1]), cause, "make one patch of each")

    choices = ", ".join(VERBS)
    structs: list[type[PatchEntry]] = [verb.entry for verb in VERBS.values()]
    known = {key for struct in structs for key in _fields(struct)}
    for key in keys:
        if key not in known:
            cause = f"unknown key `{key}`{did_you_mean(key, known)}"
            raise source.error((*path, key), cause, f"a patch needs one of {choices}")
    raise source.error(path, f"patch `{name}` has no verb", f"add one of {choices}")


@functools.cache
def _fields(struct: type[msgspec.Struct]) -> dict[str, types.Field]:
    """A struct's fields, by the keys that stand for them in a manifest."""
    description = types.type_info(struct)
    assert isinstance(description, types.StructType)
    return {field.encode_name: field for field in description.fields}


def _type_of(field: types.Field) -> types.Type:
    return field.type.type if isinstance(field.type, types.Metadata) else field.type


def _check_keys(
    source: Document, path: Path, keys: dict[str, object], struct: type[msgspec.Struct]
) -> None:
    """No key may be unknown, and none that is required may be missing."""
    fields = _fields(struct)
    for key in keys:
        if key not in fields:
            cause = f"unknown key `{key}`{did_you_mean(key, fields)}"
            remedy = f"the keys allowed here are {', '.join(fields)}"
            raise source.error((*path, key), cause, remedy)
    for key, field in fields.items():
        if field.required and key not in keys:
            example = f"patchkit: {schema.FORMAT}" if key == "patchkit" else f"{key}:"
            raise source.error(path, f"the key `{key}` is missing", f"add `{example}`")


def _converted(
    source: Document, path: Path, keys: dict[str, object], struct: type[PatchEntry]
) -> PatchEntry:
    """The entry, with each text turned into the type that its key has."""
    fields = _fields(struct)
    values = dict(keys)
    for key, value in keys.items():
        if isinstance(value, str) and isinstance(_type_of(fields[key]), types.BoolType):
            values[key] = _TRUTH.get(value.lower(), value)
    try:
        return msgspec.convert(values, struct, strict=False)
    except msgspec.ValidationError as error:
        # msgspec names the key only in its message, which ends like "at `$.count`".
        named = re.search(r"`\$\.(\w+)", str(error))
        key = named[1] if named else next(iter(keys))
        raise _wrong_type(source, path, fields[key]) from None


def _wrong_type(source: Document, path: Path, field: types.Field) -> InputError:
    key = field.encode_name
    match _type_of(field):
        case types.IntType():
            wanted = "a whole number from 1 up"
            remedy = "give the exact number of matches"
        case types.BoolType():
            wanted = "true or false"
            remedy = f"write `{key}: {'false' if field.default else 'true'}`, or leave it out"
        case types.DictType():
            wanted = "a mapping of parameter names to expressions"
            remedy = f"for code with a colon or a bracket, {BLOCK_HINT}"
        case types.UnionType():
            wanted = "text, or a list of texts"
            remedy = "quote each item"
        case _:
            wanted = "text"
            remedy = f"YAML read it as a list or a mapping; {BLOCK_HINT}"
    return source.error((*path, key), f"`{key}` must be {wanted}", remedy)


def _clauses(source: Document, path: Path, when: object) -> tuple[Clause, ...]:
    clauses = []
    for index, text in enumerate(when if isinstance(when, list) else [when]):
        try:
            clauses.append(_clause(text))
        except ValueError as error:
            raise source.error((*path, index), str(error), f"write one of {FORMS}") from None
    return tuple(clauses)


def _clause(text: object) -> Clause:
    if not isinstance(text, str):
        raise ValueError("a condition must be text")
    if text.strip().lower() in ("true", "yes", "on", "null"):
        raise ValueError(f"`{text.strip()}` would be taken for a package that is not installed")
    return parse_clause(text)


def _refuse_cycles(source: Document, patches: list[Patch]) -> None:
    """A name may move away and come back, but only under different conditions."""
    moves = {(patch.target, patch.when): patch for patch in patches if patch.entry.new_name}
    cleared: set[Patch] = set()
    for first in moves.values():
        trail: dict[Patch, int] = {}  # each move that was followed, and its place in the order
        patch: Patch | None = first
        while patch and patch not in cleared:
            if patch in trail:
                raise _cycle_error(source, list(trail)[trail[patch] :])
            trail[patch] = len(trail)
            new_name = patch.entry.new_name
            patch = moves.get((new_name, patch.when)) if new_name else None
        cleared.update(trail)


def _cycle_error(source: Document, cycle: list[Patch]) -> InputError:
    names = " -> ".join(str(patch.target) for patch in (*cycle, cycle[0]))
    remedy = "remove one of them: a move already works in both directions"
    return source.error(("patches", cycle[-1].name), f"the moves form a cycle: {names}", remedy)
