"""The keys of `edit`."""

from __future__ import annotations

from typing import Annotated

from msgspec import Meta, field

from patchkit.patches import keys
from patchkit.patches.entry import BareName, Code, PatchEntry
from patchkit.patches.keys import BadKey
from patchkit.surface.targets import Target
from patchkit.syntax import fragments

_NOVEL = "true if the target lacks the new code until the change is made"


class Edit(PatchEntry, kw_only=True):
    """Change statements, an expression or a header inside the target."""

    edit: BareName
    find: Code
    with_: Code = field(name="with")
    count: Annotated[int, Meta(ge=1, description="The exact number of matches")] = 1
    novel: Annotated[bool, Meta(description=_NOVEL)] = False

    verb = "edit"
    advisory_keys = ("novel",)
    takes_modules = True
    follows_imports = True
    overwrites_code = True

    def check(self) -> Target:
        target = keys.target(self.verb, self.edit)
        find = keys.code("find", fragments.pattern, self.find)
        replacement = keys.code("with", fragments.pattern, self.with_)
        if not find.nodes:
            remedy = "give statements, an expression or a `def` header"
            raise BadKey("find", "`find` holds no code", remedy)
        if (find.kind == "header") != (replacement.kind == "header"):
            cause = "only one of `find` and `with` is a header"
            raise BadKey("with", cause, "give both a body, or neither")
        if unbound := replacement.holes - find.holes:
            remedy = "use only the placeholders that `find` binds"
            raise BadKey("with", f"`${min(unbound)}` does not stand in `find`", remedy)
        return target

    @property
    def new_code(self) -> str:
        return self.with_

    @property
    def old_code(self) -> str:
        return self.find

    @property
    def can_be_merged(self) -> bool:
        return True
