"""Putting one difference into the keys of an edit, and checking that they say just that.

Each method tries the wordings in turn, the shortest first, and returns the first that the engine
reads as it is meant and that is not barred.
"""

from __future__ import annotations

import ast
import dataclasses
import functools
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from patchkit.adopt import quoting
from patchkit.adopt.abridging import STATEMENTS, Abridger, Blanks
from patchkit.adopt.recognition import DraftedEdit
from patchkit.patches.keys import BadKey
from patchkit.rewrites.edit import filling, judging, likeness
from patchkit.rewrites.edit.entry import Action
from patchkit.rewrites.edit.insertion import Insertion
from patchkit.rewrites.edit.judging import LocatedEdit
from patchkit.rewrites.edit.search import Run, Search
from patchkit.rewrites.shared.changes import Broken
from patchkit.rewrites.shared.context import Context, Site
from patchkit.surface.targets import Target
from patchkit.syntax import excerpts, items, lexer, patterns
from patchkit.syntax.comparing import same
from patchkit.syntax.nodes import DefinitionNode, is_docstring, string_value
from patchkit.syntax.text import Text

_WHOLE = Blanks([], [])


class OldPlace(NamedTuple):
    """The place before `row[position]`, in the old module."""

    row: Run
    position: int


class Wording:
    def __init__(self, context: Context, old: Text, new: Text) -> None:
        self._context = context
        self._old = old
        self._new = new
        self._sites: dict[Target, Site] = {}
        self._of_rows: dict[object, DraftedEdit | None] = {}  # asked again in each round
        self._located = functools.cache(self._locate)
        self.spelling = functools.cache(likeness.spelling)
        self.barred: set[DraftedEdit] = set()  # tried, and found not to do

    def of_rows(self, old: Run, new: Run, site: Site) -> DraftedEdit | None:
        """Return the edit that puts some statements or items in the place of others."""
        if self._old.is_elif(old[0]) or (new and self._new.is_elif(new[0])):
            return None  # it is no statement of its own
        key = (site.target, tuple(old), tuple(new))
        if key not in self._of_rows or self._of_rows[key] in self.barred:
            edits = (
                self._replacing(site, _as_listed(find, old), code, old, new)
                for find, code in self._row_wordings(old, new)
            )
            self._of_rows[key] = next(filter(None, edits), None)
        return self._of_rows[key]

    def _row_wordings(self, old: Run, new: Run) -> Iterator[tuple[str, str]]:
        if not new and any(isinstance(node, DefinitionNode) for node in old):
            yield "\n".join(map(self._as_removed, old)), ""
        for blanks in self._abridgements(lambda abridger: abridger.of_rows(old, new)):
            known = excerpts.comments_above(self._old, old[0])
            code = self._new_code(old, new, known, blanks.new) if new else ""
            yield quoting.row(self._old, old, blanks.old), code

    def _as_removed(self, node: ast.stmt) -> str:
        """To remove a definition is to remove its name, whatever its body has become."""
        is_definition = isinstance(node, DefinitionNode)
        return quoting.outline(self._old, node) if is_definition else quoting.row(self._old, [node])

    def of_expression(self, old: ast.expr, new: ast.expr, site: Site) -> DraftedEdit | None:
        for blanks in self._abridgements(lambda abridger: abridger.of_expression(old, new)):
            find = _expression(self._old, old, blanks.old)
            code = _expression(self._new, new, blanks.new)
            if edit := self._replacing(site, find, code, [old], [ast.Expr(new)]):
                return edit
        return None

    def of_header(
        self, old: DefinitionNode, new: DefinitionNode, site: Site, decorators: bool
    ) -> DraftedEdit | None:
        # Beside a run, a `with` that has no return type leaves upstream's.
        drops_type = getattr(old, "returns", None) and not getattr(new, "returns", None)
        abridgements = self._abridgements(lambda abridger: abridger.of_header(old, new))
        for blanks in [_WHOLE] if drops_type else abridgements:
            find, code = (
                quoting.quoted(text, text.start(node, decorators), text.header_end(node), own)
                for text, node, own in ((self._old, old, blanks.old), (self._new, new, blanks.new))
            )
            if edit := self._replacing(site, find, code, [old], [new]):
                return edit
        return None

    def of_insertion(self, gap: OldPlace, new: Run, site: Site) -> DraftedEdit | None:
        """An anchor that matches several times comes last: they must then all get the code."""
        behind = gap.row[gap.position :]
        known = excerpts.comments_above(self._old, behind[0]) if behind else []
        code = self._new_code([], new, known if gap.row else self._old.text.splitlines())
        edits = [
            edit
            for find, action in self._anchors(gap, new)
            if (edit := self._inserting(site, find, action, code, gap, new))
        ]
        return min(edits, key=lambda edit: (edit.count, _fragility(edit)), default=None)

    def _anchors(self, gap: OldPlace, new: Run) -> Iterator[tuple[str, Action]]:
        before, behind = gap.row[: gap.position], gap.row[gap.position :]
        if not behind:
            yield "", "append"
        if len(before) <= 2:  # a docstring, and `from __future__`
            yield "", "prepend"
        sides: list[tuple[Run, Action]] = [(before[-1:], "append"), (behind[:1], "prepend")]
        for neighbour, action in sides:
            for node in neighbour:
                for find in () if is_docstring(node) else quoting.anchors(self._old, node):
                    yield _as_listed(find, [node]), action

    def _abridgements(self, abridge: Callable[[Abridger], Blanks]) -> Iterator[Blanks]:
        """Yield ever fewer blanks, and at last none."""
        for is_modest in (False, True):
            blanks = abridge(Abridger(self._old, self._new, self.spelling, is_modest))
            if not blanks.old:
                break
            yield blanks
        yield _WHOLE

    def _new_code(
        self, old: Run, new: Run, known: list[str], blanks: Sequence[quoting.Blank] = ()
    ) -> str:
        """Return the new code with its comments, but for the `known`, which stay in the file."""
        runs = [blank for blank in blanks if blank.placeholder.startswith(STATEMENTS)]
        above = excerpts.comments_above(self._new, new[0])
        if any(blank.start < self._new.start(new[0]) for blank in runs):
            known = above
        above = [line for line in above if line not in known]
        code = "\n".join([*above, quoting.row(self._new, new, blanks)])
        code = _as_listed(code, new) if old or isinstance(new[0], items.Entry) else code
        if any(blank.end > self._new.end(new[-1]) for blank in runs):
            return code
        behind = excerpts.comment_after(self._new, new[-1])
        return (
            code if old and behind == excerpts.comment_after(self._old, old[-1]) else code + behind
        )

    def _replacing(
        self, site: Site, find: str, code: str, old: Sequence[ast.AST], new: Run
    ) -> DraftedEdit | None:
        """Return this one edit, if its `find` matches `old` and its code then reads as `new`."""
        edit = DraftedEdit(site.target, lexer.without_comments(find).strip(), "with", code)
        search = self._work(site, edit)
        if not isinstance(search, Search) or any(one.is_ambiguous for one in search.everywhere):
            return None
        edit = dataclasses.replace(edit, count=len(search.everywhere))
        as_expression = [old[0].value] if isinstance(old[0], ast.Expr) else old
        for match in search.everywhere:
            if list(match.nodes) in (list(old), as_expression) and edit not in self.barred:
                try:
                    written = filling.with_runs(search.replacement, match, self._old)
                    written = filling.with_holes(written, match, self._old)
                    kind = search.replacement.kind if search.find.is_items else None
                    nodes = patterns.pattern(written, kind).nodes
                except SyntaxError:
                    return None
                return edit if _says(nodes, new, search) else None
        return None

    def _inserting(
        self, site: Site, find: str, action: Action, code: str, gap: OldPlace, new: Run
    ) -> DraftedEdit | None:
        """Return this one insertion, if it puts `new` in the gap."""
        edit = DraftedEdit(site.target, lexer.without_comments(find).strip(), action, code)
        insertion = self._work(site, edit)
        if isinstance(insertion, Insertion) and insertion.anchor and insertion.anchor.everywhere:
            edit = dataclasses.replace(edit, count=len(insertion.anchor.everywhere))
            insertion = self._work(site, edit)
        if not isinstance(insertion, Insertion) or edit in self.barred:
            return None
        for addition in insertion.additions if len(insertion.additions) == edit.count else ():
            place = addition.place
            if place.row is gap.row and place.index == gap.position and same(new, addition.nodes):
                try:
                    insertion.require_effect(addition)
                except Broken:
                    return None
                return edit
        return None

    def _work(self, site: Site, edit: DraftedEdit) -> Search | Insertion | None:
        self._sites[site.target] = site
        located = self._located(edit)
        return located.work if located else None

    def _locate(self, edit: DraftedEdit) -> LocatedEdit | None:
        entry = edit.entry()
        try:
            entry.check()
            return judging.locate(entry, self._sites[edit.target], self._context)
        except (BadKey, Broken, SyntaxError):
            return None


def _says(written: Run, new: Run, search: Search) -> bool:
    if search.kind != "header":
        return same(new, written)
    skipped = ("body",) if search.find.decorators else ("body", "decorator_list")
    return same(new[0], written[0], skip=skipped)


def _fragility(edit: DraftedEdit) -> tuple[bool, int]:
    """Of two anchors, one that says something comes first, and then the shorter."""
    return edit.find in ("return $VALUE", "pass", "continue", "break", "return"), len(edit.find)


def _as_listed(code: str, nodes: Run) -> str:
    """End items with a comma, where they would otherwise read as a statement."""
    first = nodes[0]
    is_plain_entry = isinstance(first, items.Entry) and string_value(first.key) is not None
    return (
        f"{code},"
        if isinstance(first, (items.Entry, items.Element)) and not is_plain_entry
        else code
    )


def _expression(text: Text, node: ast.expr, blanks: list[quoting.Blank]) -> str:
    code = quoting.quoted(text, text.start(node), text.end(node), blanks)
    whole = excerpts.of_nodes(text, node, node)
    return code if excerpts.held_together(whole, node) == whole else f"({code})"
