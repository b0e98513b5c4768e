"""The manifest format: one definition for checking manifests and for the JSON Schema that editors use."""

from __future__ import annotations

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, field

FORMAT = 1

_TARGET = r"[^\s.:]+(\.[^\s.:]+)*(:[^\s.:]+(\.[^\s.:]+)*)?"
_NAME = "package.module or package.module:Qualified.name"
Name = Annotated[str, Meta(description=_NAME, extra_json_schema={"pattern": rf"^\s*{_TARGET}\s*$"})]
OptionalName = Annotated[str, Meta(description=_NAME, extra_json_schema={"pattern": rf"^\s*({_TARGET})?\s*$"})]
Code = Annotated[str, Meta(description="Python source")]
Note = Annotated[str, Meta(description="A note for people")]
When = Annotated[
    str | list[str],
    Meta(description="Clauses that must all hold: torch>=2.9,<2.10 | torch+hpu* | has TARGET | lacks TARGET | env A=b"),
]


class Common(Struct, kw_only=True, forbid_unknown_fields=True):
    when: When = []
    required: Annotated[bool, Meta(description="false turns this patch's error into a warning")] = True
    after: Annotated[str | list[str], Meta(description="Patches to apply first, as id or OWNER/id")] = []
    why: Note = ""
    upstream: Note = ""


class Moved(Common, kw_only=True):
    """A module, symbol, member or field has another name now. Whichever name exists provides the other."""

    moved: Name
    to: Name


class Signature(Common, kw_only=True):
    """A callable's parameters changed. Old callers and old overrides keep working."""

    signature: Name
    old: Annotated[str, Meta(description="The old parameter list, in parentheses; ... is the current parameters")]
    to_new: Annotated[dict[str, Code], Meta(description="Current parameter: an expression of the old ones")] = {}
    to_old: Annotated[dict[str, Code], Meta(description="Old parameter: an expression of the current ones")] = {}
    old_call_if: Code = ""
    drop: Annotated[str | list[str], Meta(description="Parameters whose arguments may be discarded")] = []
    callers: Annotated[str | list[str], Meta(description="Modules whose calls of this name are adapted too")] = []


class Add(Common, kw_only=True):
    """Supply a name, a member or a module where it is absent."""

    add: Name
    code: Code


class Edit(Common, kw_only=True):
    """Change statements, an expression or a header inside the target."""

    edit: Name
    find: Code
    with_: Code = field(name="with")
    count: Annotated[int, Meta(ge=1, description="The exact number of matches")] = 1
    novel: Annotated[bool, Meta(description="true if the target lacks the new code until the change is made")] = False


class Replace(Common, kw_only=True):
    """Put another function, class or value in the target's place."""

    replace: Name
    with_: OptionalName = field(name="with", default="")
    code: Code = ""


class Wrap(Common, kw_only=True):
    """Send the target's calls through hook(original, *args, **kwargs)."""

    wrap: Name
    with_: OptionalName = field(name="with", default="")
    code: Code = ""


Entry = Moved | Signature | Add | Edit | Replace | Wrap
VERBS: dict[str, type[Entry]] = {
    "moved": Moved,
    "signature": Signature,
    "add": Add,
    "edit": Edit,
    "replace": Replace,
    "wrap": Wrap,
}


class Manifest(Struct, kw_only=True, forbid_unknown_fields=True):
    """A patchkit manifest."""

    patchkit: Annotated[Literal[1], Meta(description="The format's version")]
    when: When = []
    patches: Annotated[dict[str, Common], Meta(description="Patches by id")]


# The loader reads every scalar as text, and an editor's parser gives it a type. A date has none in JSON, hence `not`.
_SCALAR = {"not": {"type": ["object", "array"]}}
_TRUTH = "^([Tt][Rr][Uu][Ee]|[Ff][Aa][Ll][Ss][Ee]|[Yy][Ee][Ss]|[Nn][Oo]|[Oo][Nn]|[Oo][Ff][Ff]|0|1)$"
_COUNT = r"^(?!0+$)[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]+)?$"
# A parser of YAML 1.2 leaves a merge key in its mapping, where it may stand for any other key.
_MERGED = {"description": "Mappings whose keys are taken over", "type": ["object", "array"]}
_HAS_MERGE = {"type": "object", "required": ["<<"]}


def json_schema() -> dict[str, Any]:
    (_, *entries), definitions = msgspec.json.schema_components([Manifest, *VERBS.values()])
    del definitions["Common"]
    for definition in definitions.values():
        properties = definition["properties"]
        definition["properties"] = {key: _as_written(key, value) for key, value in properties.items()}
    root = definitions.pop("Manifest")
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


def _as_written(key: str, strict: dict[str, Any]) -> dict[str, Any]:
    """The schema of a key's value, widened to every way in which the loader lets it be written."""
    kind = strict.get("type")
    rest = {name: value for name, value in strict.items() if name != "type"}
    if "anyOf" in strict:  # a text, or a list of them
        return rest | {"anyOf": [_SCALAR, {"type": "array", "items": _SCALAR}]}
    if kind == "string" and "pattern" in strict:
        # Other targets have a dot or a colon. These may be empty, or a package that is called `on` or `null`.
        return strict | {"type": ["string", "boolean", "null"]} if key in ("edit", "to", "with") else strict
    if kind == "string":
        return rest | _SCALAR
    if kind == "boolean":
        return rest | {"anyOf": [{"type": "boolean"}, {"enum": [0, 1]}, {"type": "string", "pattern": _TRUTH}]}
    if kind == "integer":
        return rest | {"type": ["integer", "string"], "pattern": _COUNT}
    if kind == "object":
        values = _as_written(key, strict["additionalProperties"])
        return strict | {"properties": {"<<": _MERGED}, "additionalProperties": values}
    return strict
