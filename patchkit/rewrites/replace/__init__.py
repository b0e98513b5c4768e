"""`replace`: another function, class or value in the target's place.

`by_code` and `by_provider` put it there, `decorators` says which of upstream's it gets, and
`lasting` keeps later statements of the module from undoing it. `merged` tells whether upstream
has the code already.
"""

from __future__ import annotations

import ast

from msgspec import field

from patchkit.patches import keys
from patchkit.patches.entry import Code, Name, OptionalName, PatchEntry
from patchkit.patches.patch import Patch
from patchkit.rewrites.replace import by_code, by_provider, lasting, merged
from patchkit.rewrites.shared import compilers, inline_code, rebinding
from patchkit.rewrites.shared.bindings import BoundTarget
from patchkit.rewrites.shared.changes import Broken, Obsolete, Rewrite, SourceSpan
from patchkit.rewrites.shared.context import Context
from patchkit.rewrites.shared.verb import Verb
from patchkit.surface.targets import Target
from patchkit.syntax import fragments

_MOST_LINES_NAMED = 12


class Replace(PatchEntry, kw_only=True):
    """Put another function, class or value in the target's place."""

    replace: Name
    with_: OptionalName = field(name="with", default="")
    code: Code = ""

    verb = "replace"
    overwrites_code = True

    def check(self) -> Target:
        target = keys.target_in_module(self.verb, self.replace)
        keys.require_provider_or_code(self.with_, self.code)
        if self.code:
            keys.require_definition(target.name, self.code)
        return target

    @property
    def provider(self) -> Target | None:
        return Target.parse(self.with_) if self.with_ else None

    @property
    def new_code(self) -> str:
        return self.code

    @property
    def can_be_merged(self) -> bool:
        return bool(self.code)


def rewrite(patch: Patch[Replace], context: Context) -> Rewrite:
    entry = patch.entry
    target = BoundTarget(patch, context)
    site = target.site
    if entry.code and merged.is_merged(entry.code, target):
        raise Obsolete(f"{context.label(patch.target.package)} has this change itself.")
    _refuse_several_functions(target)

    rewrite = Rewrite(rests_on=list(site.nodes))
    rewrite.claims[f"the replacement of {site.target}"] = patch.identity
    rewrite.spans += _own_source(target)
    if entry.provider:
        compilers.refuse(site, entry, context.surface)
        rewrite.changes += by_provider.changes(target, entry.provider)
    else:
        code = fragments.definition_of(target.name, entry.code)
        if site.is_member:
            imports, code = inline_code.split_imports(code)
            rewrite.claims |= inline_code.helper_claims(site.module, imports)
            rewrite.changes += inline_code.put_before(patch, site.module, site.nodes[0], imports)
        else:
            rewrite.claims |= inline_code.helper_claims(site.module, code, target.name)
        rewrite.changes += by_code.changes(target, code)
    rewrite.changes += lasting.against_outside_assignments(target)
    rewrite.changes += lasting.against_reflection(target)
    rewrite.changes += rebinding.on_stand_in(target)
    return rewrite


VERB = Verb(Replace, rewrite)


def _refuse_several_functions(target: BoundTarget) -> None:
    """Functions that all run under one name, as `singledispatch`'s do under `_`, are different."""
    always_run = [node for node in target.functions if node in target.site.body]
    if len(always_run) > 1:
        lines = ", ".join(str(node.lineno) for node in always_run[:_MOST_LINES_NAMED])
        place = f"{target.module.path}, at line {lines}"
        cause = f"{target.site.target} names several decorated functions ({place})."
        raise Broken(cause, "use `edit` on the one that you mean")


def _own_source(target: BoundTarget) -> list[SourceSpan]:
    """What no other patch may change. An import statement may bind other names too."""
    text = target.text
    return [
        SourceSpan(target.module.name, text.start(node), text.end(node))
        for node in target.bindings
        if not isinstance(node, (ast.Import, ast.ImportFrom))
    ]
