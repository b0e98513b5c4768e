"""`replace`: another function, class or value in the target's place.

`by_code` and `by_provider` put it there, `decorators` says which of upstream's it gets, and
`lasting` keeps later statements of the module from undoing it. `merged` tells whether upstream
has the code already. `by_gate` serves a function that must stay, and `rivals` lets several
replacements with `only_if` stand together. `served` binds what a module computes on demand.
"""

from __future__ import annotations

import ast

from msgspec import field

from patchkit.patches import keys
from patchkit.patches.entry import Code, Name, OptionalName, PatchEntry, Predicate
from patchkit.patches.patch import Patch
from patchkit.rewrites.replace import by_code, by_gate, by_provider, lasting, merged, rivals, served
from patchkit.rewrites.shared import compilers, conditional, gates, inline_code, rebinding
from patchkit.rewrites.shared.bindings import BoundTarget
from patchkit.rewrites.shared.changes import Broken, Obsolete, Rewrite, SourceSpan
from patchkit.rewrites.shared.context import Context
from patchkit.rewrites.shared.overrides import InheritedTarget
from patchkit.rewrites.shared.verb import Verb
from patchkit.surface.targets import Target
from patchkit.syntax import fragments

_MOST_LINES_NAMED = 12


class Replace(PatchEntry, kw_only=True):
    """Put another function, class or value in the target's place."""

    replace: Name
    with_: OptionalName = field(name="with", default="")
    code: Code = ""
    only_if: Predicate = ""

    verb = "replace"
    alternative_keys = ("with", "code")
    overrides_inherited = True
    binds_served = True
    overwrites_code = True

    def check(self) -> Target:
        target = keys.target_in_module(self.verb, self.replace)
        keys.require_provider_or_code(self.with_, self.code)
        keys.require_predicate(self.only_if)
        if self.code:
            keys.require_definition(target.name, self.code)
        return target

    @property
    def provider(self) -> Target | None:
        return Target.parse(self.with_) if self.with_ else None

    @property
    def predicate(self) -> Target | None:
        return Target.parse(self.only_if) if self.only_if else None

    @property
    def new_code(self) -> str:
        return self.code

    @property
    def can_be_merged(self) -> bool:
        return bool(self.code) and not self.only_if


def rewrite(patch: Patch[Replace], context: Context) -> Rewrite:
    if inherited := context.inherited(patch):
        rewrite = by_gate.of_inherited(InheritedTarget(patch, context, inherited))
        rewrite.claims |= rivals.claims(patch, inherited)
        return rewrite

    if unbound := context.served(patch):
        return served.rewrite(patch, unbound, context.surface)

    entry = patch.entry
    target = BoundTarget(patch, context)
    site = target.site
    if entry.code and merged.is_merged(entry.code, target):
        raise Obsolete(f"{context.label(patch.target.package)} has this change itself.")
    _refuse_several_functions(target)

    rewrite = Rewrite(rests_on=list(site.nodes), claims=rivals.claims(patch, site.target))
    first, *others = rivals.of(patch, context, site.target)
    if first.identity == patch.identity:  # rivals do not collide, so one speaks for them all
        rewrite.spans += _own_source(target)
    rewrite.changes += conditional.declaration(patch, site.module, site.nodes[0], site.target)
    if entry.predicate and by_gate.is_function(target):
        rewrite.changes += by_gate.changes(target)
        rewrite.warnings += gates.warnings(site.target, target.functions)
    else:
        _put_in_place(rewrite, target, has_rivals=bool(others))
    rewrite.changes += rebinding.on_stand_in(target)
    return rewrite


VERB = Verb(Replace, rewrite)


def _put_in_place(rewrite: Rewrite, target: BoundTarget, has_rivals: bool) -> None:
    """Add the changes that bind the target's name to the replacement."""
    patch, site, entry = target.patch, target.site, target.patch.entry
    if compilers.is_kernel(site) and entry.references:
        compilers.refuse_if_kernel_is_kept(site)
    if entry.provider:
        rewrite.changes += by_provider.changes(target, entry.provider)
    else:
        code = fragments.definition_of(target.name, entry.new_code)
        if site.is_member:
            imports, code = inline_code.split_imports(code)
            rewrite.claims |= inline_code.helper_claims(site.module, imports)
            imports = conditional.guarded(patch, imports)
            rewrite.changes += inline_code.put_before(patch, site.module, site.nodes[0], imports)
        else:
            rewrite.claims |= inline_code.helper_claims(site.module, code, target.name)
        if entry.predicate:
            rewrite.claims |= by_code.decorator_claims(target, code)
            rewrite.changes += by_code.conditional_changes(target, code, has_rivals)
        else:
            rewrite.changes += by_code.changes(target, code)
    rewrite.changes += lasting.against_outside_assignments(target)
    rewrite.changes += lasting.against_reflection(target)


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
