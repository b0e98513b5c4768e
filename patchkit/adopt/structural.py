"""The smallest edits that turn one version of a module into another.

Both syntax trees are walked together. A difference becomes an edit where it lies, if `find` can
single it out there. If not, it takes in its neighbours, and at last is handed to the node above.
So no two edits overlap. An edit is widened in the same way until the engine would call it obsolete
in the changed module.
"""

from __future__ import annotations

import ast
import difflib
import functools
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from patchkit.adopt.recognition import DraftedEdit, Recognition
from patchkit.rewrites.edit import likeness
from patchkit.rewrites.edit.region import Region, region_of
from patchkit.rewrites.edit.search import Run, Search
from patchkit.rewrites.shared.changes import Broken
from patchkit.rewrites.shared.context import Context, Site
from patchkit.surface.module import Module
from patchkit.surface.targets import Target
from patchkit.syntax import excerpts, lexer, parsing, patterns
from patchkit.syntax.comparing import same
from patchkit.syntax.nodes import DefinitionNode, blocks_of
from patchkit.syntax.text import Text

# Lengths in characters.
SHORT_STATEMENT = 100  # up to this, a whole statement reads better than a part of it
SHORT_EXPRESSION = 40  # and a whole expression
TELLING_WORD = 16  # a name or a constant that is shorter says too little as a `find`
PATCH_OVERHEAD = 40  # what one more patch adds to a manifest, besides its code

_NEVER_SPLIT = (ast.JoinedStr, ast.Constant, ast.pattern)

Edits = list[DraftedEdit] | None  # None where no edit can say a difference


def derive(context: Context, module: Module, source: str) -> Edits:
    """Return the edits that give a module the syntax tree of `source`. Raises SyntaxError."""
    site, body = Site.of_module(module), parsing.parse(source).body
    differ = _TreeDiffer(context, context.text(module), Text(source))
    recognition = Recognition(context, module, source)
    fallback = None  # edits that make the change, though not all would be recognised as made
    while edits := differ.block(site.body, body, site):
        # At first any `find` stands for all its matches. They must then all change alike.
        barred = {edit for edit, times in Counter(edits).items() if times != edit.count}
        if not barred:
            unmarked = {recognition.marked(edit): edit for edit in edits}
            marked = list(unmarked)
            unfit = recognition.not_needed_before(marked)
            unseen = recognition.not_merged_after(marked)
            if not unfit and not unseen:
                return marked
            if not unfit and fallback is None:
                fallback = marked
            barred = {unmarked[edit] for edit in unfit | unseen}
        differ.barred |= barred
    return fallback or edits


class _Stretch(NamedTuple):
    """Statements of one block, what they become, and the edits that say so."""

    old: Run
    new: Run
    edits: Edits = None


class _Reading(NamedTuple):
    """An edit as the engine will read it."""

    edit: DraftedEdit
    starts: set[ast.AST]  # the first node of each match
    new_code: Run


class _TreeDiffer:
    """Compares the two trees, from blocks down to expressions."""

    def __init__(self, context: Context, old: Text, new: Text) -> None:
        self._context = context
        self._old = old
        self._new = new
        self.barred: set[DraftedEdit] = set()  # tried, and found not to do
        self._spelling = functools.cache(likeness.spelling)
        self._read = functools.cache(_read)

    def block(self, old: Run, new: Run, site: Site) -> Edits:
        stretches = self._stretches(old, new, site)
        index = 0
        while index < len(stretches):
            if stretches[index].edits is None:
                stretches[index] = self._as_one_edit([stretches[index]], index == 0, site)
            if stretches[index].edits is not None:
                index += 1
            elif len(stretches) > 1:
                index = self._widen(stretches, index, site)
            else:
                return None
        return [edit for stretch in stretches for edit in stretch.edits or ()]

    def _stretches(self, old: Run, new: Run, site: Site) -> list[_Stretch]:
        """Cut a block into statements that edits within them serve, and the runs between those."""
        stretches: list[_Stretch] = []
        keys = [self._identity, _kind_and_subject, _kind]
        for before, after in _aligned(old, new, keys):
            is_pair = len(before) == len(after) == 1
            edits = self._statement(before[0], after[0], site) if is_pair else None
            if edits is None and stretches and stretches[-1].edits is None:
                last = stretches.pop()
                before, after = last.old + before, last.new + after
            stretches.append(_Stretch(before, after, edits))
        return stretches

    def _identity(self, node: ast.stmt) -> str:
        return node.name if isinstance(node, DefinitionNode) else self._spelling(node)

    def _widen(self, stretches: list[_Stretch], index: int, site: Site) -> int:
        """Join a stretch to whichever neighbour costs less. Return the index of the joined one."""
        starts = [start for start in (index - 1, index) if 0 <= start < len(stretches) - 1]
        pairs = {start: stretches[start : start + 2] for start in starts}
        joined = {start: self._as_one_edit(pairs[start], start == 0, site) for start in starts}
        best = min(starts, key=lambda start: self._cost(joined[start], pairs[start]))
        stretches[best : best + 2] = [joined[best]]
        return best

    def _cost(self, joined: _Stretch, parts: list[_Stretch]) -> int:
        """Return by how much `find` grows, with a penalty if it will have to grow again."""
        size = sum(len(self._old.segment(node)) for node in joined.old)
        saved = sum(len(edit.find) for part in parts for edit in part.edits or ())
        penalty = SHORT_STATEMENT if joined.edits is None else 0
        return size - saved + penalty

    def _as_one_edit(self, parts: list[_Stretch], opens_block: bool, site: Site) -> _Stretch:
        old = [node for part in parts for node in part.old]
        new = [node for part in parts for node in part.new]
        if not old or (opens_block and not new):  # a block's first statement would leave a `pass`
            return _Stretch(old, new)
        find = excerpts.of_nodes(self._old, old[0], old[-1])
        code = self._with_new_comments(old, new) if new else ""
        return _Stretch(old, new, self._edit(site, find, code, old[0], new))

    def _with_new_comments(self, old: Run, new: Run) -> str:
        """Return the new statements' code. Comments around the old ones stay in the file anyway."""
        known = excerpts.comments_above(self._old, old[0])
        above = [line for line in excerpts.comments_above(self._new, new[0]) if line not in known]
        code = "\n".join([*above, excerpts.of_nodes(self._new, new[0], new[-1])])
        behind = excerpts.comment_after(self._new, new[-1])
        return code if behind == excerpts.comment_after(self._old, old[-1]) else code + behind

    def _statement(self, old: ast.stmt, new: ast.stmt, site: Site) -> Edits:
        """Return edits within a statement, or None if it is better replaced whole."""
        if self._spelling(old) == self._spelling(new):
            return []
        if isinstance(old, DefinitionNode) and isinstance(new, DefinitionNode):
            return self._definition(old, new, self._site_within(old, new, site))
        size = len(self._old.segment(old))
        is_compound, is_long = bool(blocks_of(old)), size > SHORT_STATEMENT
        if not is_compound and not is_long:
            return None
        edits = self._fields(old, new, site, terse=is_compound and is_long)
        if edits and len(edits) > 1 and sum(len(e.find) + PATCH_OVERHEAD for e in edits) > size:
            return None
        return edits

    def _site_within(self, old: DefinitionNode, new: DefinitionNode, site: Site) -> Site:
        """Return the definition's own site if a target can name it, or else the one around it."""
        is_module = not site.target.path
        holds_targets = is_module or all(isinstance(node, ast.ClassDef) for node in site.nodes)
        if not holds_targets or old.name != new.name:
            return site
        try:
            own = self._context.site_of(site.target.child(old.name))
        except Broken:
            return site
        return own if old in own.nodes else site

    def _definition(self, old: DefinitionNode, new: DefinitionNode, site: Site) -> Edits:
        header: Edits = []
        if not same(old, new, skip=("body",)):
            decorators = not same(old.decorator_list, new.decorator_list)
            find, code = _header(self._old, old, decorators), _header(self._new, new, decorators)
            header = self._edit(site, find, code, old, None)
        body = self.block(old.body, new.body, site)
        if header is not None and body is not None:
            return header + body
        return self._as_one_edit([_Stretch([old], [new])], True, site).edits

    def _fields(self, old: ast.AST, new: ast.AST, site: Site, terse: bool) -> Edits:
        """Return edits within a node. `terse` lets a short name or constant be a `find`."""
        if type(old) is not type(new) or isinstance(old, _NEVER_SPLIT):
            return None
        edits: list[DraftedEdit] = []
        for name, before in ast.iter_fields(old):
            own = self._field(before, getattr(new, name), site, terse)
            if own is None:
                return None
            edits += own
        return edits

    def _field(self, old: object, new: object, site: Site, terse: bool) -> Edits:
        """Return the edits for one value of a node's field: a node, a list, or a plain value."""
        if same(old, new):
            return []
        if isinstance(old, list) and isinstance(new, list):
            return self._items(old, new, site, terse)
        if isinstance(old, ast.expr) and isinstance(new, ast.expr):
            return self._expression(old, new, site, terse)
        if isinstance(old, ast.AST) and isinstance(new, ast.AST):
            return self._fields(old, new, site, terse)
        return None

    def _items(self, old: list[Any], new: list[Any], site: Site, terse: bool) -> Edits:
        if old and isinstance(old[0], ast.stmt):
            return self.block(old, new, site)
        if len(old) != len(new):
            return None
        by_item = [self._field(*pair, site, terse) for pair in zip(old, new, strict=True)]
        return None if None in by_item else [edit for own in by_item for edit in own or ()]

    def _expression(self, old: ast.expr, new: ast.expr, site: Site, terse: bool) -> Edits:
        """Return one edit of the whole expression if it is short, or else edits within it."""
        find = excerpts.of_nodes(self._old, old, old)
        within = self._fields(old, new, site, terse=False)
        if within is not None and (len(find) > SHORT_EXPRESSION or "\n" in find):
            return within
        says_too_little = isinstance(old, (ast.Name, ast.Constant)) and len(find) < TELLING_WORD
        cannot_stand_alone = any(isinstance(node, (ast.Starred, ast.Slice)) for node in (old, new))
        if cannot_stand_alone or (says_too_little and not terse):
            return within
        code = _held_together(excerpts.of_nodes(self._new, new, new), new)
        return self._edit(site, _held_together(find, old), code, old, [ast.Expr(new)]) or within

    def _edit(self, site: Site, find: str, code: str, first: ast.AST, wanted: Run | None) -> Edits:
        """Return this one edit, if its `find` matches at `first` and its code reads as `wanted`."""
        region = region_of(site, self._context)
        reading = self._read(site.target, region, lexer.without_comments(find), code)
        if reading is None or reading.edit in self.barred:
            return None
        as_expression = first.value if isinstance(first, ast.Expr) else first
        if first not in reading.starts and as_expression not in reading.starts:
            return None
        return [reading.edit] if wanted is None or same(wanted, reading.new_code) else None


def _read(target: Target, region: Region, find: str, code: str) -> _Reading | None:
    try:
        pattern, replacement = patterns.pattern(find), patterns.pattern(code)
    except SyntaxError:
        return None
    matches = Search(pattern, replacement, region).everywhere
    edit = DraftedEdit(target, find, code, count=len(matches))
    return _Reading(edit, {match.nodes[0] for match in matches}, replacement.nodes)


def _aligned(
    old: Run, new: Run, keys: Sequence[Callable[[ast.stmt], str]]
) -> Iterator[tuple[Run, Run]]:
    """Yield the pairs of statements that correspond, and the runs between them.

    Statements are paired by the first key, those that are left by the second, and so on.
    """
    if not keys or not old or not new:
        yield old, new
        return
    old_keys, new_keys = list(map(keys[0], old)), list(map(keys[0], new))
    matcher = difflib.SequenceMatcher(None, old_keys, new_keys, autojunk=False)
    for tag, start, end, new_start, new_end in matcher.get_opcodes():
        before, after = old[start:end], new[new_start:new_end]
        if tag == "equal":
            yield from (([one], [other]) for one, other in zip(before, after, strict=True))
        else:
            yield from _aligned(before, after, keys[1:])


def _kind(node: ast.stmt) -> str:
    return type(node).__name__


def _kind_and_subject(node: ast.stmt) -> str:
    subject = "" if isinstance(node, DefinitionNode) else likeness.subject(node)
    return f"{_kind(node)} {subject}"


def _header(text: Text, node: DefinitionNode, decorators: bool) -> str:
    return excerpts.excerpt(text, text.start(node, decorators), text.header_end(node))


def _held_together(code: str, node: ast.expr) -> str:
    """Parenthesize an expression of several lines that would otherwise not read as itself."""
    try:
        if "\n" not in code or same(parsing.parse(code).body, [ast.Expr(node)]):
            return code
    except SyntaxError:
        pass
    return f"({code})"
