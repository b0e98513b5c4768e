"""A manifest's top-level keys, and the JSON Schema of the whole format, which editors use.

The keys of a patch are defined by its verb, in `rewrites`.
"""

from __future__ import annotations

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from patchkit.patches.entry import BARE, PatchEntry, When
from patchkit.rewrites.registry import VERBS

FORMAT = 1
JsonSchema = dict[str, Any]


class Manifest(Struct, kw_only=True, forbid_unknown_fields=True):
    """A patchkit manifest."""

    patchkit: Annotated[Literal[1], Meta(description="The format's version")]
    when: When = []
    patches: Annotated[dict[str, PatchEntry], Meta(description="Patches by id")]


# The loader reads every scalar as text, but an editor's parser gives it a type. A date has no type
# in JSON, hence the `not`.
_SCALAR = {"not": {"type": ["object", "array"]}}
_TRUTH = "^([Tt][Rr][Uu][Ee]|[Ff][Aa][Ll][Ss][Ee]|[Yy][Ee][Ss]|[Nn][Oo]|[Oo][Nn]|[Oo][Ff][Ff]|0|1)$"
_COUNT = r"^(?!0+$)[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]+)?$"
# A parser of YAML 1.2 leaves a merge key in its mapping, where it may stand for any other key.
_MERGED = {"description": "Mappings whose keys are taken over", "type": ["object", "array"]}
_HAS_MERGE = {"type": "object", "required": ["<<"]}
# A clause, a list of conditions, or `any` with a list of them. It is defined at the top level.
_CONDITION = {"$ref": "#/properties/when"}
_CONDITIONS = {"type": "array", "items": _CONDITION}
_ALTERNATIVES = {
    "type": "object",
    "properties": {"any": _CONDITIONS | {"minItems": 1}, "<<": _MERGED},
    "minProperties": 1,
    "additionalProperties": False,
}


def json_schema() -> JsonSchema:
    """The schema that accepts whatever the loader does, as an editor's YAML parser reads it."""
    structs = [Manifest, *(verb.entry for verb in VERBS.values())]
    (_, *entries), definitions = msgspec.json.schema_components(structs)
    del definitions[PatchEntry.__name__]
    for definition in definitions.values():
        strict = definition["properties"]
        definition["properties"] = {key: _widened(value) for key, value in strict.items()}
        definition["properties"]["when"]["anyOf"] = [_SCALAR, _CONDITIONS, _ALTERNATIVES]

    for verb in VERBS.values():
        if keys := verb.entry.alternative_keys:
            definitions[verb.entry.__name__]["anyOf"] = [{"required": [key]} for key in keys]

    root = definitions.pop(Manifest.__name__)
    root["properties"]["patchkit"]["enum"].append(str(FORMAT))
    root["properties"]["patches"] |= {
        "type": ["object", "null", "string", "array"],  # if it is empty, any will do
        "maxLength": 0,
        "maxItems": 0,
        "properties": {"<<": _MERGED},
        "additionalProperties": {"oneOf": [*entries, _HAS_MERGE]},
    }
    root["properties"]["<<"] = _MERGED
    root["anyOf"] = [{"required": root.pop("required")}, _HAS_MERGE]
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **root, "$defs": definitions}


def _widened(strict: JsonSchema) -> JsonSchema:
    """The schema of a key's value, widened to every way in which the loader lets it be written."""
    untyped = {name: value for name, value in strict.items() if name != "type"}
    match strict:
        case {"anyOf": _}:  # a text, or a list of them
            return untyped | {"anyOf": [_SCALAR, {"type": "array", "items": _SCALAR}]}
        case {"type": "string"} if BARE in strict:
            unmarked = {name: value for name, value in strict.items() if name != BARE}
            return unmarked | {"type": ["string", "boolean", "null"]}
        case {"type": "string"} if "pattern" not in strict:
            return untyped | _SCALAR
        case {"type": "boolean"}:
            word = {"type": "string", "pattern": _TRUTH}
            return untyped | {"anyOf": [{"type": "boolean"}, {"enum": [0, 1]}, word]}
        case {"type": "integer"}:
            return untyped | {"type": ["integer", "string"], "pattern": _COUNT}
        case {"type": "object", "additionalProperties": values}:
            properties = {"<<": _MERGED}
            return strict | {
                "properties": properties,
                "additionalProperties": _widened(values),
            }
    return strict
