"""From the keys under a patch's id to its entry, with an error for each key that is wrong.

An error that may be a mere consequence of another is left out: with `fnd:` for `find:`, the user
hears of the unknown key, and not that `find` is missing.
"""

from __future__ import annotations

import difflib
import functools
from collections.abc import Iterator

import msgspec
from msgspec import inspect as types

from patchkit.errors import ErrorLog, InputError, did_you_mean
from patchkit.manifests import misreadings, schema
from patchkit.manifests.document import BLOCK_HINT, Document, Path
from patchkit.patches.entry import PatchEntry
from patchkit.patches.keys import BadKey, MalformedValue
from patchkit.rewrites.registry import VERBS
from patchkit.surface.targets import Target

_TRUTH = {"yes": "true", "on": "true", "no": "false", "off": "false"}
# What a bad value gives way to while the other keys are checked. One of them suits most keys.
_STAND_INS = ("package:name", "name", "(name)", "package/name")


def checked(
    source: Document, name: str, keys: dict[str, object], log: ErrorLog
) -> tuple[PatchEntry, Target] | None:
    """A patch's entry and its target. None if the verb's own keys are wrong, as the log says."""
    path = ("patches", name)
    struct = _entry_type(source, name, keys)
    faulty = check_keys(source, path, keys, struct, log)
    known = {key: value for key, value in keys.items() if key in _fields(struct)}
    faulty |= misreadings.note(source, path, known, log)
    sound = {key: value for key, value in known.items() if key not in faulty}
    values = _converted(source, path, sound, struct, log)
    faulty |= sound.keys() - values.keys()
    if faulty - _fields(PatchEntry).keys():
        values |= {key: _STAND_INS[0] for key in faulty if _fields(struct)[key].required}
        errors = list(_malformed(struct, values, faulty))
    else:
        entry = msgspec.convert(values, struct)
        try:
            return entry, entry.check()
        except BadKey as error:
            errors = [error, *_malformed(struct, values, {error.path[0]})]
    for bad in errors:
        log.add(source.error(path + bad.path, bad.cause, bad.remedy, bad.inner_line))
    return None


def _malformed(
    struct: type[PatchEntry], values: dict[str, object], reported: set[str]
) -> Iterator[BadKey]:
    """Yield the malformed values besides those of the `reported` keys.

    A verb's `check` stops at its first error, so it is run again with a stand-in for each bad key.
    """
    values = dict(values)
    untried = {key: list(_STAND_INS) for key in reported}
    while True:
        try:
            msgspec.convert(values, struct).check()
            return
        except msgspec.ValidationError:
            return  # the key takes no text
        except BadKey as error:
            key = error.path[0]
            if key not in untried and isinstance(error, MalformedValue):
                yield error
            if not untried.setdefault(key, list(_STAND_INS)):
                return
            values[key] = untried[key].pop(0)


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


def check_keys(
    source: Document,
    path: Path,
    keys: dict[str, object],
    struct: type[msgspec.Struct],
    log: ErrorLog,
) -> set[str]:
    """Log each unknown key and each missing one. Returns those that are missing or misspelt."""
    fields = _fields(struct)
    misspelt: set[str] = set()
    for key in keys:
        if key not in fields:
            cause = f"unknown key `{key}`{did_you_mean(key, fields)}"
            remedy = f"the keys allowed here are {', '.join(fields)}"
            log.add(source.error((*path, key), cause, remedy))
            misspelt.update(difflib.get_close_matches(key, fields, n=1))
    missing = [key for key, field in fields.items() if field.required and key not in keys]
    for key in missing:
        if key not in misspelt:
            example = f"patchkit: {schema.FORMAT}" if key == "patchkit" else f"{key}:"
            log.add(source.error(path, f"the key `{key}` is missing", f"add `{example}`"))
    return misspelt.union(missing) - keys.keys()


def _converted(
    source: Document, path: Path, keys: dict[str, object], struct: type[PatchEntry], log: ErrorLog
) -> dict[str, object]:
    """The keys whose values are of the right type, with each text turned into that type."""
    values = {}
    for key, value in keys.items():
        field = _fields(struct)[key]
        if isinstance(value, str) and isinstance(_type_of(field), types.BoolType):
            value = _TRUTH.get(value.lower(), value)
        try:
            values[key] = msgspec.convert(value, _annotations(struct)[key], strict=False)
        except msgspec.ValidationError:
            log.add(_wrong_type(source, path, field))
    return values


@functools.cache
def _annotations(struct: type[PatchEntry]) -> dict[str, object]:
    return {field.encode_name: field.type for field in msgspec.structs.fields(struct)}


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
