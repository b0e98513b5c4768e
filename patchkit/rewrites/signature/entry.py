"""The keys of `signature`."""

from __future__ import annotations

import ast
from typing import Annotated

from msgspec import Meta, field

from patchkit.errors import did_you_mean
from patchkit.patches import keys
from patchkit.patches.entry import Code, Name, PatchEntry, listed
from patchkit.patches.keys import BadKey
from patchkit.surface.targets import Target
from patchkit.syntax import fragments

_OLD = "The old parameter list, in parentheses; ... is the current parameters"
_TO_NEW = "Current parameter: an expression of the old ones"
_TO_OLD = "Old parameter: an expression of the current ones"
_DROP = "Parameters whose arguments may be discarded"
_CALLERS = "Modules whose calls of this name are adapted too"


class Signature(PatchEntry, kw_only=True):
    """A callable's parameters changed. Old callers and old overrides keep working."""

    signature: Name
    old: Annotated[str, Meta(description=_OLD)]
    to_new: Annotated[dict[str, Code], Meta(description=_TO_NEW)] = field(default_factory=dict)
    to_old: Annotated[dict[str, Code], Meta(description=_TO_OLD)] = field(default_factory=dict)
    old_call_if: Code = ""
    drop: Annotated[str | list[str], Meta(description=_DROP)] = field(default_factory=list)
    callers: Annotated[str | list[str], Meta(description=_CALLERS)] = field(default_factory=list)

    verb = "signature"

    def check(self) -> Target:
        target = keys.target_in_module(self.verb, self.signature)
        old = keys.code("old", fragments.old_parameters, self.old)
        old_names = [node.arg for node in ast.walk(old.arguments) if isinstance(node, ast.arg)]
        _check_mappings("to_new", self.to_new, None)
        _check_mappings("to_old", self.to_old, old_names if old.current_at is None else None)
        if self.old_call_if:
            keys.code("old_call_if", fragments.expression, self.old_call_if)
        for name in listed(self.drop):
            if not name.isidentifier():
                remedy = "write a list, such as [first, second]"
                raise BadKey("drop", f"`{name}` is not a parameter's name", remedy)
        for caller in listed(self.callers):
            if keys.name("callers", caller).path:
                remedy = "leave out the colon and what follows it"
                raise BadKey("callers", f"`{caller}` is not a module", remedy)
        return target

    @property
    def other_packages(self) -> set[str]:
        return {caller.partition(".")[0] for caller in listed(self.callers)}

    @property
    def new_code(self) -> str:
        return "\n".join([self.old, self.old_call_if, *self.to_new.values(), *self.to_old.values()])


def _check_mappings(key: str, mappings: dict[str, str], old_names: list[str] | None) -> None:
    """`old_names`, if given, are the only parameters that may be mapped."""
    for name, code in mappings.items():
        if not name.isidentifier():
            cause = (
                f"`{name}` is not a parameter's name; inside {{...}} YAML splits code at its commas"
            )
            raise BadKey((key, name), cause, "put each mapping on a line of its own")
        if old_names is not None and name not in old_names:
            cause = f"`{name}` is not among the parameters of `old`{did_you_mean(name, old_names)}"
            remedy = "`to_old` makes old parameters, and `to_new` current ones"
            raise BadKey((key, name), cause, remedy)
        keys.code((key, name), fragments.expression, code)
