"""`edit`: change statements, an expression or a header, found by syntax.

An edit goes through these steps, each in its module:

- `region`: the target's code is indexed, and a pattern is matched in it;
- `search`: where the edit's `find` stands, and where its `with` stands already;
- `verdicts`, with `rivals` and `likeness`: whether upstream has the change itself;
- `substitution`: the changes that put `with` in the place of each match;
- `messages`: why an edit does not fit, and what `lint` warns of.
"""

from __future__ import annotations

from typing import NamedTuple

from patchkit.patches.patch import Patch, with_verb
from patchkit.rewrites.edit import messages, substitution
from patchkit.rewrites.edit.entry import Edit
from patchkit.rewrites.edit.region import region_of
from patchkit.rewrites.edit.search import Search
from patchkit.rewrites.edit.verdicts import Ambiguous, Merged, MergeJudge, Miscounted, Verdict
from patchkit.rewrites.shared.changes import Broken, InPlace, Obsolete, Rewrite, SourceSpan
from patchkit.rewrites.shared.context import Context, Site
from patchkit.rewrites.shared.snippets import label
from patchkit.rewrites.shared.verb import Verb
from patchkit.syntax import fragments
from patchkit.syntax.fragments import Pattern
from patchkit.syntax.nodes import DefinitionNode

__all__ = ["VERB", "Edit"]


def rewrite(patch: Patch[Edit], context: Context) -> Rewrite:
    edits = context.once(_ActiveEdits)
    site, search = edits.located(patch)
    release = context.label(patch.target.package)
    verdict = edits.verdict(site, search)
    if isinstance(verdict, Merged):
        raise Obsolete(messages.merged(site, search, release))
    if isinstance(verdict, Miscounted):
        raise messages.miscounted(site, search)
    if isinstance(verdict, Ambiguous):
        raise messages.ambiguous(site, search, release, verdict)

    module = site.module.name
    changes = substitution.changes(search, verdict.matches, module, label(patch))
    return Rewrite(
        changes=[InPlace(module, change) for change in changes],
        spans=[SourceSpan(module, *search.span(match)) for match in verdict.matches],
        rests_on=list(site.nodes),
        warnings=messages.warnings(site, search),
        doubt=messages.doubt(site, search, release, verdict),
    )


class _LocatedEdit(NamedTuple):
    site: Site
    search: Search


class _ActiveEdits:
    """All the active edits. Those of one module are judged together."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._located: dict[Patch[Edit], _LocatedEdit] = {}
        by_module: dict[str, list[_LocatedEdit]] = {}
        for patch in with_verb(context.patches, Edit):
            try:
                located = self.located(patch)
            except (Broken, RecursionError):
                continue  # it is raised again in that patch's turn
            by_module.setdefault(located.site.module.name, []).append(located)

        self._judges: dict[str, MergeJudge] = {}
        for name, edits in by_module.items():
            whole_module = region_of(Site.of_module(edits[0].site.module), context)
            self._judges[name] = MergeJudge([edit.search for edit in edits], whole_module)

    def located(self, patch: Patch[Edit]) -> _LocatedEdit:
        if patch not in self._located:
            self._located[patch] = self._locate(patch)
        return self._located[patch]

    def verdict(self, site: Site, search: Search) -> Verdict:
        judge = self._judges.get(site.module.name) or MergeJudge([], search.region)
        return judge.verdict(search)

    def _locate(self, patch: Patch[Edit]) -> _LocatedEdit:
        entry = patch.entry
        find, replacement = fragments.pattern(entry.find), fragments.pattern(entry.with_)
        site = self._site(patch, find, replacement)
        search = Search(find, replacement, region_of(site, self._context), entry.count, entry.novel)
        # Searched now, code that is nested too deeply fails for this patch alone.
        _ = search.pending, search.difference
        return _LocatedEdit(site, search)

    def _site(self, patch: Patch[Edit], find: Pattern, replacement: Pattern) -> Site:
        """An edit that renames its own target is also looked for under the new name."""
        try:
            return self._context.site(patch)
        except Broken:
            target, new_name = patch.target, _defined_name(replacement)
            if target.path and _defined_name(find) == target.name and new_name:
                renamed = target.parent.child(new_name)
                if self._context.moves.exists(renamed):
                    return self._context.site_of(renamed)
            raise


def _defined_name(pattern: Pattern) -> str | None:
    first = next(iter(pattern.nodes), None)
    return first.name if isinstance(first, DefinitionNode) else None


VERB = Verb(Edit, rewrite)
