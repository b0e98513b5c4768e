"""`edit`: change or insert statements, an expression, a header, entries or decorators.

Code is found by its syntax. An edit goes through these steps, each in its module:

- `region`: the target's code is indexed, and a pattern is matched in it;
- `search`: where the edit's `find` stands, and where its `with` stands already;
- `verdicts`, with `rivals`, `carried` and `likeness`: whether upstream has the change itself;
- `substitution`, with `filling`: the changes that put `with` in the place of each match;
- `messages`: why an edit does not fit, and what `lint` warns of.

`prepend` and `append` have `places`, `flow` and `insertion` for their changes, and `presence` for
their verdict. `judging` brings both kinds together.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from patchkit.patches.patch import Patch, with_verb
from patchkit.rewrites.edit import insertion, judging, messages, substitution
from patchkit.rewrites.edit.entry import Edit, new_pattern
from patchkit.rewrites.edit.insertion import Addition, Insertion
from patchkit.rewrites.edit.judging import LocatedEdit, ModuleJudge
from patchkit.rewrites.edit.region import Match
from patchkit.rewrites.edit.search import Search
from patchkit.rewrites.edit.verdicts import Ambiguous, Merged, Miscounted, Verdict
from patchkit.rewrites.shared.changes import (
    Append,
    Broken,
    InPlace,
    Obsolete,
    Rewrite,
    SourceSpan,
)
from patchkit.rewrites.shared.context import Context, Site
from patchkit.rewrites.shared.snippets import block, label
from patchkit.rewrites.shared.verb import Verb
from patchkit.syntax import patterns
from patchkit.syntax.nodes import DefinitionNode
from patchkit.syntax.patterns import Pattern

__all__ = ["VERB", "Edit"]


def rewrite(patch: Patch[Edit], context: Context) -> Rewrite:
    edits = context.once(_ActiveEdits)
    located = edits.located(patch)
    site, work, search = located.site, located.work, located.search
    release, text = context.label(patch.target.package), context.text(site.module)
    verdict = edits.verdict(located)
    if isinstance(verdict, Merged):
        raise Obsolete(messages.merged(site, release, isinstance(work, Search) and work.deletes))
    if isinstance(verdict, Miscounted):
        assert search
        raise messages.miscounted(site, search)
    if isinstance(verdict, Ambiguous):
        raise messages.ambiguous(site, text, release, verdict, patch.entry.action)
    for match in search.counted if search else ():
        if match.is_ambiguous:
            raise messages.two_readings(site, match)

    if isinstance(work, Search):
        rewrite = _replacing(patch, site, work, verdict.matches)
    else:
        rewrite = _inserting(patch, work, verdict.additions)
    rewrite.rests_on = list(site.nodes)
    rewrite.doubt = messages.doubt(site, text, release, verdict)
    return rewrite


def _replacing(patch: Patch[Edit], site: Site, search: Search, matches: list[Match]) -> Rewrite:
    module = site.module.name
    changes = substitution.changes(search, matches, module, label(patch))
    claims: dict[str, Hashable] = {}
    for match in matches if search.find.kind == "entries" else ():
        new_entries = search.difference.added_statements
        claims.update(insertion.claims_in_row(site, match.siblings, new_entries))
    return Rewrite(
        changes=[InPlace(module, change) for change in changes],
        claims=claims,
        spans=[SourceSpan(module, *search.span(match)) for match in matches],
        warnings=messages.warnings(site, search),
    )


def _inserting(patch: Patch[Edit], work: Insertion, additions: Sequence[Addition]) -> Rewrite:
    """An insertion takes no code for itself, so many can go to one place."""
    module, text = work.site.module.name, work.region.text
    rewrite = Rewrite()
    for addition in additions:
        work.require_effect(addition)
        rewrite.claims.update(work.claims(addition))
        rewrite.warnings += messages.lost_quotes(work.site, addition)
        if addition.place.kind == "statements" and not addition.place.row:
            rewrite.changes.append(Append(module, block(patch, addition.code.text)))
            continue
        changes = insertion.changes(addition, text, label(patch))
        gist = work.gist(addition)
        rewrite.changes += [InPlace(module, change, gist=gist) for change in changes]
        footholds = insertion.footholds(addition.place, text)
        rewrite.spans += [SourceSpan(module, offset, offset) for offset in footholds]
    return rewrite


class _ActiveEdits:
    """All the active edits. Those of one module are judged together."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._located: dict[Patch[Edit], LocatedEdit] = {}
        by_module: dict[str, list[LocatedEdit]] = {}
        for patch in with_verb(context.patches, Edit):
            try:
                located = self.located(patch)
            except (Broken, SyntaxError, RecursionError):
                continue  # it is raised again in that patch's turn
            by_module.setdefault(located.site.module.name, []).append(located)
        self._judges = {name: ModuleJudge(edits, context) for name, edits in by_module.items()}

    def located(self, patch: Patch[Edit]) -> LocatedEdit:
        if patch not in self._located:
            self._located[patch] = judging.locate(patch.entry, self._site(patch), self._context)
        return self._located[patch]

    def verdict(self, edit: LocatedEdit) -> Verdict:
        judge = self._judges.get(edit.site.module.name) or ModuleJudge([edit], self._context)
        return judge.verdict(edit)

    def _site(self, patch: Patch[Edit]) -> Site:
        """An edit that renames its own target is also looked for under the new name."""
        try:
            return self._context.site(patch)
        except Broken:
            target, entry = patch.target, patch.entry
            if entry.action != "with" or not target.path:
                raise
            find = patterns.pattern(entry.old_code)
            new_name = _defined_name(new_pattern(entry.new_code, find))
            if _defined_name(find) == target.name and new_name:
                renamed = target.parent.child(new_name)
                if self._context.moves.exists(renamed):
                    return self._context.site_of(renamed)
            raise


def _defined_name(pattern: Pattern) -> str | None:
    first = next(iter(pattern.nodes), None)
    return first.name if isinstance(first, DefinitionNode) else None


VERB = Verb(Edit, rewrite)
