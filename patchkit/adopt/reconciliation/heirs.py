"""Which drafted patch continues which written one, and so takes its id, conditions and notes.

The written patch may fit no more, so it has no place to go by. What it adds and removes does tell.
"""

from __future__ import annotations

import dataclasses
import functools
import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from patchkit.patches.patch import Patch, has_verb
from patchkit.rewrites.edit import Edit
from patchkit.rewrites.edit.likeness import share
from patchkit.syntax import lexer

_WORD = re.compile(r"\$*\w+|[-+*/%<>=!&|^~@]+")
_SHARE_OF_ABSORBED = 0.6  # of a patch's change, that a draft must make to stand in for it
_LIKENESS_ELSEWHERE = 0.5  # that a draft with an unrelated target needs

_Words = Counter[str]


@dataclass(frozen=True)
class DraftOwners:
    drafts: Sequence[Patch]
    heirs: dict[Patch, list[Patch]]  # the drafts in each patch's place, the most alike first
    absorbed: dict[Patch, list[Patch]]  # a patch with no heir, and any draft that makes its change
    unclaimed: list[Patch]

    def in_order(self, patches: Sequence[Patch], staying: Mapping[Patch, Patch]) -> list[Patch]:
        """Return the patches as the manifest will have them, for the engine to order them so."""
        together = []
        for patch in patches:
            together += [staying[patch]] if patch in staying else []
            together += [_in_place_of(patch, draft) for draft in self.heirs.get(patch, ())]
        last = max(patches, key=lambda patch: (patch.file, patch.line), default=None)
        return together + [_in_place_of(last or draft, draft) for draft in self.unclaimed]


def _in_place_of(patch: Patch, draft: Patch) -> Patch:
    return dataclasses.replace(draft, owner=patch.owner, file=patch.file, line=patch.line)


def assigned(
    patches: Sequence[Patch], drafts: Sequence[Patch], obsolete: Collection[Patch]
) -> DraftOwners:
    """Hand each draft to the patch that it is most like. Upstream has the `obsolete` ones."""
    change, words = functools.cache(_change), functools.cache(words_of)

    def likeness(patch: Patch, draft: Patch) -> float:
        """0 for a draft that cannot continue the patch."""
        alike = share(change(draft), change(patch)) + share(change(patch), change(draft))
        if not _are_related(patch, draft) or patch in obsolete:
            return alike if alike >= 2 * _LIKENESS_ELSEWHERE else 0
        quotes_the_same = share(words(draft.entry.old_code), words(patch.entry.old_code))
        return alike + (quotes_the_same + (patch.target == draft.target)) / 2

    scores = {draft: {patch: likeness(patch, draft) for patch in patches} for draft in drafts}
    best = {draft: max(scores[draft].values(), default=0) for draft in drafts}
    heirs: dict[Patch, list[Patch]] = {}
    for draft in sorted(filter(best.get, drafts), key=lambda draft: -best[draft]):
        # Of equal patches, such as one insertion at two places, each gets a draft.
        closest = [patch for patch in patches if scores[draft][patch] == best[draft]]
        owner = min(closest, key=lambda patch: patch in heirs)
        heirs.setdefault(owner, []).append(draft)

    def absorbs(draft: Patch, patch: Patch) -> bool:
        if draft.entry.defines_target and not draft.target.path:
            return True  # it is the whole module
        makes_it = share(change(patch), change(draft)) >= _SHARE_OF_ABSORBED
        return makes_it and patch not in obsolete and _are_related(patch, draft)

    absorbed = {
        patch: [draft for draft in drafts if absorbs(draft, patch)][:1]
        for patch in patches
        if patch not in heirs
    }
    in_order = {patch: heirs[patch] for patch in patches if patch in heirs}
    return DraftOwners(drafts, in_order, absorbed, [draft for draft in drafts if not best[draft]])


def _are_related(patch: Patch, draft: Patch) -> bool:
    """Whether the one's target is, or holds, the other's."""
    names = zip(patch.target.path, draft.target.path, strict=False)
    return all(one == other for one, other in names)


def replaced_code(patch: Patch) -> str:
    """Return the code that a patch quotes in order to take it away. An anchor stays."""
    is_insertion = has_verb(patch, Edit) and patch.entry.action != "with"
    return "" if is_insertion else patch.entry.old_code


def _change(patch: Patch) -> _Words:
    """Count the words that a patch adds, and with a `-` before them those that it removes."""
    old, new = words_of(replaced_code(patch)), words_of(patch.entry.new_code)
    removed = Counter({f"- {word}": times for word, times in (old - new).items()})
    return (new - old) + removed or new


def words_of(code: str) -> _Words:
    """Count the names and operators of a patch's code, without its placeholders."""
    return Counter(word for word in _WORD.findall(lexer.without_comments(code)) if word[0] != "$")
