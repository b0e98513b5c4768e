"""`replace` of a name that only its module's `__getattr__` serves, as a lazy setting's does.

The name is bound at the module's end, and Python then asks `__getattr__` for it no more.
"""

from __future__ import annotations

from patchkit.patches.patch import Patch
from patchkit.rewrites.replace import rivals
from patchkit.rewrites.shared import conditional, inline_code, supplying
from patchkit.rewrites.shared.changes import Append, Rewrite
from patchkit.rewrites.shared.context import Site
from patchkit.rewrites.shared.snippets import block
from patchkit.surface.model import Surface
from patchkit.syntax import fragments


def rewrite(patch: Patch, site: Site, surface: Surface) -> Rewrite:
    name = site.target.name
    claims = rivals.claims(patch, site.target)
    if provider := patch.entry.provider:
        code = supplying.code(patch, site.target, provider, surface)
    else:
        code = fragments.definition_of(name, patch.entry.new_code)
        claims |= inline_code.helper_claims(site.module, code, name)
        code = inline_code.without_annotations(code)

    texts = [conditional.guarded(patch, code)]
    if patch.entry.predicate:
        texts.insert(0, conditional.definition(patch, site.target))
    changes = Append(site.module.name, block(patch, "\n".join(texts)))
    return Rewrite([changes], claims, rests_on=list(site.nodes))
