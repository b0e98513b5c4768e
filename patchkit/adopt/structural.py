"""The smallest edits that turn one version of a module into another.

Both syntax trees are walked together. A difference is said where it lies if `find` can single it out there; if not,
it takes in its neighbours, and at last is handed to the node above. So no two edits overlap. An edit is
widened in the same way until the engine would call it obsolete in the changed module.
"""

from __future__ import annotations

import ast
import difflib
import functools
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from patchkit.adopt import excerpts
from patchkit.adopt.recognition import Edit, Recognition
from patchkit.manifests import fragments
from patchkit.rewrites import likeness, matching
from patchkit.rewrites.changes import Broken
from patchkit.rewrites.context import Context, Site
from patchkit.rewrites.matching import DEFINITIONS
from patchkit.rewrites.search import Search
from patchkit.surface.module import Module
from patchkit.surface.targets import Target
from patchkit.syntax import parsing
from patchkit.syntax.text import Text

SHORT_STATEMENT = 100  # characters, up to which a whole statement reads better than a part of it
_OPAQUE = (ast.JoinedStr, ast.Constant, ast.pattern)


@dataclass(frozen=True)
class _Stretch:
    """Statements and what they become. `edits` is None until a way to say that is found."""

    old: list[ast.stmt]
    new: list[ast.stmt]
    edits: list[Edit] | None


def derive(context: Context, module: Module, source: str) -> list[Edit] | None:
    """None if no `edit` can say the change. Raises SyntaxError."""
    site, body = Site.of_module(module), parsing.parse(source).body
    walk = _Walk(context, module, Text(source))
    recognition = Recognition(context, module, source)
    fallback = None  # edits that make the change, though not all would be recognised as made
    # At first any `find` may stand for all its matches. One whose matches do not all change alike is then barred.
    while edits := walk.block(site.body, body, site):
        barred = {edit for edit, times in Counter(edits).items() if times != edit.count}
        if not barred:
            marked = {edit: recognition.marked(edit) for edit in edits}
            unfit = recognition.not_needed_before(list(marked.values()))
            unseen = recognition.not_merged_after(list(marked.values()))
            if not unfit and not unseen:
                return list(marked.values())
            if not unfit and fallback is None:
                fallback = list(marked.values())
            barred = {edit for edit in edits if marked[edit] in unfit or marked[edit] in unseen}
        walk.barred |= barred
    return fallback or edits


class _Walk:
    def __init__(self, context: Context, module: Module, new: Text) -> None:
        self.context, self.module = context, module
        self.old, self.new = context.text(module), new
        self.barred: set[Edit] = set()
        self.dump = functools.cache(matching.spelling)
        self.checked = functools.cache(self._checked)
        self.sites: dict[Target, Site] = {}

    def block(self, old: list[ast.stmt], new: list[ast.stmt], site: Site) -> list[Edit] | None:
        stretches: list[_Stretch] = []
        for before, after in self.align(old, new, 0):
            edits = self.statement(before[0], after[0], site) if len(before) == len(after) == 1 else None
            if edits is None and stretches and stretches[-1].edits is None:
                last = stretches.pop()
                before, after = last.old + before, last.new + after
            stretches.append(_Stretch(before, after, edits))
        while (index := next((at for at, each in enumerate(stretches) if each.edits is None), None)) is not None:
            own = self.joined(stretches[index : index + 1], index == 0, site)
            if own.edits is not None:
                stretches[index] = own
                continue
            wider = {
                at: self.joined(stretches[at : at + 2], at == 0, site)
                for at in (index - 1, index)
                if 0 <= at < len(stretches) - 1
            }
            if not wider:
                return None
            at = min(wider, key=lambda at: self.cost(wider[at], stretches[at : at + 2]))
            stretches[at : at + 2] = [wider[at]]
        return [edit for each in stretches for edit in each.edits or ()]

    def cost(self, merged: _Stretch, parts: list[_Stretch]) -> int:
        size = sum(self.old.end(each) - self.old.start(each) for each in merged.old)
        saved = sum(len(edit.find) for each in parts for edit in each.edits or ())
        return size - saved + SHORT_STATEMENT * (merged.edits is None)

    def align(
        self, old: list[ast.stmt], new: list[ast.stmt], level: int
    ) -> Iterator[tuple[list[ast.stmt], list[ast.stmt]]]:
        """Pairs of statements that correspond, and the runs between them. Each level is less particular."""
        if level == 3 or not old or not new:
            yield old, new
            return

        def key(node: ast.stmt) -> str:
            if level == 0:
                return node.name if isinstance(node, DEFINITIONS) else self.dump(node)
            subject = likeness.subject(node) if level == 1 and not isinstance(node, DEFINITIONS) else ""
            return f"{type(node).__name__} {subject}"

        matcher = difflib.SequenceMatcher(None, [*map(key, old)], [*map(key, new)], autojunk=False)
        for tag, a, b, c, d in matcher.get_opcodes():
            if tag == "equal":
                yield from (([before], [after]) for before, after in zip(old[a:b], new[c:d], strict=True))
            else:
                yield from self.align(old[a:b], new[c:d], level + 1)

    def joined(self, parts: list[_Stretch], opens_block: bool, site: Site) -> _Stretch:
        old, new = [node for each in parts for node in each.old], [node for each in parts for node in each.new]
        if not old or (opens_block and not new):  # a block's first statement would leave a `pass` behind
            return _Stretch(old, new, None)
        find = excerpts.excerpt(self.old, self.old.start(old[0]), self.old.end(old[-1]))
        code = ""
        if new:
            # Comments around the old statements stay in the file.
            known = excerpts.comments_above(self.old, old[0])
            above = [each for each in excerpts.comments_above(self.new, new[0]) if each not in known]
            code = "\n".join([*above, excerpts.excerpt(self.new, self.new.start(new[0]), self.new.end(new[-1]))])
            if (after := excerpts.comment_after(self.new, new[-1])) != excerpts.comment_after(self.old, old[-1]):
                code += after
        return _Stretch(old, new, self.edit(site, find, code, old[0], new))

    def statement(self, old: ast.stmt, new: ast.stmt, site: Site) -> list[Edit] | None:
        if self.dump(old) == self.dump(new):
            return []
        if isinstance(old, DEFINITIONS) and isinstance(new, DEFINITIONS):
            return self.definition(old, new, site)
        size = len(self.old.segment(old))
        is_simple = not hasattr(old, "body") and not isinstance(old, ast.Match)
        if is_simple and size <= SHORT_STATEMENT:
            return None
        edits = self.parts(old, new, site, terse=not is_simple and size > SHORT_STATEMENT)
        return None if edits and len(edits) > 1 and sum(len(each.find) + 40 for each in edits) > size else edits

    def definition(self, old: matching.Definition, new: matching.Definition, site: Site) -> list[Edit] | None:
        inner = site
        holds_targets = not site.target.path or all(isinstance(each, ast.ClassDef) for each in site.nodes)
        if holds_targets and old.name == new.name:
            try:
                found = self.context.edit_site(site.target.child(old.name))
                inner = found if old in found.nodes else site
            except Broken:
                pass
        header: list[Edit] | None = []
        if not matching.same(old, new, skip=("body",)):
            decorators = not matching.same(old.decorator_list, new.decorator_list)
            find, code = (
                excerpts.excerpt(text, text.start(node, decorators), text.header_end(node))
                for text, node in ((self.old, old), (self.new, new))
            )
            header = self.edit(inner, find, code, old, None)
        body = self.block(old.body, new.body, inner)
        if header is not None and body is not None:
            return header + body
        return self.joined([_Stretch([old], [new], None)], True, inner).edits

    def parts(self, old: ast.AST, new: ast.AST, site: Site, terse: bool) -> list[Edit] | None:
        """Edits inside a node. `terse` lets a bare name or constant be a `find`, to spare a long statement."""
        if type(old) is not type(new) or isinstance(old, _OPAQUE):
            return None
        edits: list[Edit] = []
        for name, before in ast.iter_fields(old):
            after = getattr(new, name)
            before, after = (each if isinstance(each, list) else [each] for each in (before, after))
            if matching.same(before, after):
                continue
            if before and isinstance(before[0], ast.stmt):
                found = [self.block(before, after, site)]
            elif len(before) == len(after):
                found = [self.part(a, b, site, terse) for a, b in zip(before, after, strict=True)]
            else:
                return None
            if None in found:
                return None
            edits += (edit for each in found for edit in each or ())
        return edits

    def part(self, old: object, new: object, site: Site, terse: bool) -> list[Edit] | None:
        if matching.same(old, new):
            return []
        if not isinstance(old, ast.AST) or not isinstance(new, ast.AST):
            return None
        if not isinstance(old, ast.expr) or not isinstance(new, ast.expr):
            return self.parts(old, new, site, terse)
        find, code = (
            excerpts.excerpt(text, text.start(node), text.end(node))
            for text, node in ((self.old, old), (self.new, new))
        )
        inside = self.parts(old, new, site, False)
        if inside is not None and (len(find) > 40 or "\n" in find):
            return inside
        is_bare = isinstance(old, (ast.Name, ast.Constant)) and len(find) < 16
        if (is_bare and not terse) or any(isinstance(each, (ast.Starred, ast.Slice)) for each in (old, new)):
            return inside
        find, code = (_whole(each, node) for each, node in ((find, old), (code, new)))
        return self.edit(site, find, code, old, [ast.Expr(new)]) or inside

    def edit(
        self, site: Site, find: str, code: str, first: ast.AST, wanted: Sequence[ast.stmt] | None
    ) -> list[Edit] | None:
        self.sites[site.target] = site
        found = self.checked(site.target, excerpts.without_comments(find), code)
        if found is None:
            return None
        edit, starts, nodes = found
        is_there = first in starts or (isinstance(first, ast.Expr) and first.value in starts)
        return (
            [edit]
            if is_there and edit not in self.barred and (wanted is None or matching.same(wanted, nodes))
            else None
        )

    def _checked(self, target: Target, find: str, code: str) -> tuple[Edit, set[ast.AST], list[ast.stmt]] | None:
        """An edit as the engine will read it: with the start of each match, and the statements that it puts there."""
        try:
            pattern, replacement = fragments.pattern(find), fragments.pattern(code)
        except SyntaxError:
            return None
        matches = Search(pattern, replacement, self.context.region(self.sites[target])).everywhere
        return Edit(target, find, code, len(matches)), {match.nodes[0] for match in matches}, replacement.nodes


def _whole(code: str, node: ast.expr) -> str:
    """Out of its brackets, an expression of several lines may read as several statements."""
    try:
        if "\n" not in code or matching.same(parsing.parse(code).body, [ast.Expr(node)]):
            return code
    except SyntaxError:
        pass
    return f"({code})"
