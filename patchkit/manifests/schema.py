"""The manifest format: one definition for checking manifests and for the JSON Schema that editors use."""

from __future__ import annotations

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, field

FORMAT = 1

_TARGET = r"^[^\s.:]+(\.[^\s.:]+)*(:[^\s.:]+(\.[^\s.:]+)*)?$"
Name = Annotated[str, Meta(description="package.module or package.module:Qualified.name", extra_json_schema={"pattern": _TARGET})]  # noqa: E501 # fmt: skip
Code = Annotated[str, Meta(description="Python source", extra_json_schema={"type": ["string", "number", "boolean"]})]
Note = Annotated[str, Meta(description="A note for people", extra_json_schema={"type": ["string", "number"]})]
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
    with_: Name = field(name="with", default="")
    code: Code = ""


class Wrap(Common, kw_only=True):
    """Send the target's calls through hook(original, *args, **kwargs)."""

    wrap: Name
    with_: Name = field(name="with", default="")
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


def json_schema() -> dict[str, Any]:
    (_, *entries), definitions = msgspec.json.schema_components([Manifest, *VERBS.values()])
    root = definitions.pop("Manifest")
    del definitions["Common"]
    root["properties"]["patches"]["additionalProperties"] = {"oneOf": entries}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **root, "$defs": definitions}
