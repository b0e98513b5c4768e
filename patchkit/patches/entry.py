"""A patch's entry: the keys that stand under its id in a manifest.

Each verb has a subclass of `PatchEntry`, which is the one definition of that verb's keys. The
loader checks manifests against it, and the published JSON Schema is generated from it.
"""

from __future__ import annotations

from typing import Annotated, Any, ClassVar

from msgspec import Meta, Struct

from patchkit.surface.targets import Target

_TARGET = r"[^\s.:]+(\.[^\s.:]+)*(:[^\s.:]+(\.[^\s.:]+)*)?"
_NAME = "package.module or package.module:Qualified.name"
_CLAUSES = (
    "torch>=2.9,<2.10 | torch+hpu* | has TARGET | lacks TARGET | env A=b | path GLOB"
    " | not CLAUSE | any: [CLAUSE, CLAUSE]"
)
# `manifests.schema` replaces this mark by the types that a YAML parser may give such a value.
BARE = "mayBeBare"
_MAY_BE_BARE = Meta(extra_json_schema={BARE: True})

Name = Annotated[str, Meta(description=_NAME, extra_json_schema={"pattern": rf"^\s*{_TARGET}\s*$"})]
OptionalName = Annotated[
    str,
    Meta(description=_NAME, extra_json_schema={"pattern": rf"^\s*({_TARGET})?\s*$"}),
    _MAY_BE_BARE,
]
# A name that may be one word, such as a package called `on`, which an editor takes for a boolean.
BareName = Annotated[Name, _MAY_BE_BARE]
Predicate = Annotated[
    str,
    Meta(
        description="package.module:function, called once; if false, the patch does nothing",
        extra_json_schema={"pattern": rf"^\s*({_TARGET})?\s*$"},
    ),
    _MAY_BE_BARE,
]
Code = Annotated[str, Meta(description="Python source")]
# It nests, so `manifests.when` checks it and `manifests.schema` describes it.
When = Annotated[Any, Meta(description=f"Clauses that must all hold: {_CLAUSES}")]
_Required = Annotated[bool, Meta(description="false turns this patch's error into a warning")]
_After = Annotated[str | list[str], Meta(description="Patches to apply first, as id or OWNER/id")]
_Needs = Annotated[
    str | list[str], Meta(description="Patches that must apply or be obsolete, as id or OWNER/id")
]
_Remark = Annotated[str, Meta(description="A note for people")]


class PatchEntry(Struct, kw_only=True, forbid_unknown_fields=True):
    """The keys that every patch may have, and all that the rest of patchkit may ask about a verb.

    A verb's subclass adds its keys, names the verb, implements `check`, and overrides those
    answers that differ for it. Its docstring is the verb's description in the JSON Schema.
    """

    when: When = []
    required: _Required = True
    after: _After = []
    needs: _Needs = []
    why: _Remark = ""
    upstream: _Remark = ""

    verb: ClassVar[str]
    """The key that selects the verb, and whose value is the target."""

    advisory_keys: ClassVar[tuple[str, ...]] = ()
    """Those of the verb's keys that do not alter the change, and so are not in its identity."""

    alternative_keys: ClassVar[tuple[str, ...]] = ()
    """Those of the verb's keys of which one must be given."""

    takes_modules: ClassVar[bool] = False
    """Whether the target may be a whole module."""

    follows_imports: ClassVar[bool] = False
    """Whether a re-exported target means its definition, and not the `import` statement."""

    is_alias: ClassVar[bool] = False
    """Whether the patch only gives a second name to what exists, and brings no code."""

    defines_target: ClassVar[bool] = False
    """Whether the patch itself defines its target, which upstream lacks."""

    overwrites_code: ClassVar[bool] = False
    """Whether some of upstream's code may be gone once the patch is applied."""

    passes_original: ClassVar[bool] = False
    """Whether the patch's function is a hook, whose first argument is the original."""

    overrides_inherited: ClassVar[bool] = False
    """Whether the target may be a method that its class only inherits."""

    binds_served: ClassVar[bool] = False
    """Whether the target may be a name that only its module's `__getattr__` serves."""

    def check(self) -> Target:
        """Returns the target. Raises `keys.BadKey` for what is wrong whatever upstream holds."""
        raise NotImplementedError

    @property
    def other_packages(self) -> set[str]:
        """The packages, besides the target's, whose code the patch may change."""
        return set()

    @property
    def new_name(self) -> Target | None:
        """What the target is called in later releases, if the patch says that it moved."""
        return None

    @property
    def provider(self) -> Target | None:
        """The user's function or class that the patched code imports and calls, if any."""
        return None

    @property
    def predicate(self) -> Target | None:
        """The user's function that decides, at run time, whether the patch is in force."""
        return None

    @property
    def references(self) -> dict[str, Target]:
        """All of the user's code that the entry names, by the key that names it."""
        named = {"with": self.provider, "only_if": self.predicate}
        return {key: target for key, target in named.items() if target}

    @property
    def new_code(self) -> str:
        """The Python that the entry puts into upstream's module."""
        return ""

    @property
    def old_code(self) -> str:
        """The piece of upstream's code that the entry quotes in order to change it."""
        return ""

    @property
    def carried_path(self) -> str:
        """Where the file lies that the patch carries, counted from the folder of the manifest."""
        return ""

    @property
    def can_be_merged(self) -> bool:
        """Whether upstream could take the change as it is written, and so make it obsolete."""
        return False

    def supplied_modules(self, target: Target) -> list[str]:
        """The modules that exist once the patch is applied, even if upstream lacks them."""
        return []

    def needed_ids(self, owner: str) -> list[str]:
        """The full ids of the patches that this one needs. `owner` is its own."""
        return [name if "/" in name else f"{owner}/{name}" for name in listed(self.needs)]


def listed(value: str | list[str]) -> list[str]:
    """The items of a key that takes either one text or a list of them."""
    if isinstance(value, list):
        return value
    return [value] if value else []
