"""The smallest edits that turn one version of a module into another.

Both syntax trees are walked together. A difference becomes an edit where it lies, if `find` can
single it out there. If not, it takes in its neighbours, and at last is handed to the node above.
So no two edits overlap. An edit is widened in the same way until the engine would call it obsolete
in the changed module.
"""

from __future__ import annotations

import ast
from collections import Counter
from typing import Any, NamedTuple

from patchkit.adopt import pairing
from patchkit.adopt.recognition import DraftedEdit, Recognition
from patchkit.adopt.wording import OldPlace, Wording
from patchkit.rewrites.edit import likeness
from patchkit.rewrites.edit.search import Run
from patchkit.rewrites.shared.changes import Broken
from patchkit.rewrites.shared.context import Context, Site
from patchkit.surface.module import Module
from patchkit.syntax import items, parsing
from patchkit.syntax.comparing import same
from patchkit.syntax.nodes import DefinitionNode, blocks_of
from patchkit.syntax.text import Text

# Lengths in characters.
SHORT_STATEMENT = 100  # up to this, a whole statement reads better than a part of it
SHORT_EXPRESSION = 40  # and a whole expression
TELLING_WORD = 16  # a name or a constant that is shorter says too little as a `find`
PATCH_OVERHEAD = 120  # what one more patch adds to a manifest, besides its code

_NEVER_SPLIT = (ast.JoinedStr, ast.Constant, ast.pattern)

Edits = list[DraftedEdit] | None  # None where no edit can say a difference


def derive(context: Context, module: Module, source: str) -> Edits:
    """Return the edits that give a module the syntax tree of `source`. Raises SyntaxError."""
    site, body = Site.of_module(module), parsing.parse(source).body
    wording = Wording(context, context.text(module), Text(source))
    differ = _TreeDiffer(context, context.text(module), wording)
    recognition = Recognition(context, module, source)
    fallback = None  # edits that make the change, though not all would be recognised as made
    while edits := differ.row(site.body, body, site):
        # At first any `find` stands for all its matches. They must then all change alike.
        barred = {edit for edit, times in Counter(edits).items() if times != edit.count}
        if not barred:
            unfit, unseen = recognition.misjudged(edits)
            if not unfit and not unseen:
                return recognition.marked(edits)
            if not unfit and fallback is None:
                fallback = recognition.marked(edits)
            barred = unfit | unseen
        wording.barred |= barred
    return fallback or edits


class _Stretch(NamedTuple):
    """Statements or items of one row, what they become, and the edits that say so."""

    gap: OldPlace  # before the first of them
    old: Run
    new: Run
    edits: Edits = None

    @property
    def adds_definitions(self) -> bool:
        return not self.old and any(isinstance(node, DefinitionNode) for node in self.new)

    def joined(self, following: _Stretch) -> _Stretch:
        return _Stretch(self.gap, self.old + following.old, self.new + following.new)


class _TreeDiffer:
    """Compares the two trees, from blocks down to expressions."""

    def __init__(self, context: Context, old: Text, wording: Wording) -> None:
        self._context = context
        self._old = old
        self._wording = wording
        self._known: dict[tuple[ast.stmt, ast.stmt], Edits] = {}  # from earlier rounds

    def row(self, old: Run, new: Run, site: Site) -> Edits:
        """Return the edits for a block, a display's items or a definition's decorators."""
        stretches = self._stretches(old, new, site)
        index = 0
        while index < len(stretches):
            if stretches[index].edits is None:
                stretches[index] = self._as_one_edit(stretches[index], site)
            if stretches[index].edits is not None:
                index += 1
            elif len(stretches) > 1:
                index = self._widen(stretches, index, site)
            else:
                return None
        return [edit for stretch in stretches for edit in stretch.edits or ()]

    def _stretches(self, old: Run, new: Run, site: Site) -> list[_Stretch]:
        """Cut a row into what edits within it serve, and the runs between those."""
        stretches: list[_Stretch] = []
        position = 0
        keys: list[pairing.PairingKey]
        keys = [self._wording.spelling, _identity, pairing.kind_and_subject, pairing.kind]
        for before, after in pairing.aligned(old, new, keys):
            is_pair = len(before) == len(after) == 1
            edits = self._statement(before[0], after[0], site) if is_pair else None
            stretch = _Stretch(OldPlace(old, position), before, after, edits)
            position += len(before)
            if edits is None and stretches and stretches[-1].edits is None:
                if not stretch.adds_definitions and not stretches[-1].adds_definitions:
                    stretch = stretches.pop().joined(stretch)
            stretches.append(stretch)
        return stretches

    def _widen(self, stretches: list[_Stretch], index: int, site: Site) -> int:
        """Join a stretch to whichever neighbour costs less. Return the index of the joined one."""
        starts = [start for start in (index - 1, index) if 0 <= start < len(stretches) - 1]
        pairs = {start: (stretches[start], stretches[start + 1]) for start in starts}
        joined = {
            start: self._as_one_edit(_Stretch.joined(*pairs[start]), site) for start in starts
        }
        best = min(starts, key=lambda start: self._growth(joined[start], pairs[start]))
        stretches[best : best + 2] = [joined[best]]
        return best

    def _growth(self, joined: _Stretch, parts: tuple[_Stretch, _Stretch]) -> int:
        """Return by how much `find` grows, with a penalty if it will have to grow again."""
        saved = sum(len(edit.find) for part in parts for edit in part.edits or ())
        if joined.edits is None:
            return sum(map(self._size, joined.old)) - saved + SHORT_STATEMENT
        return len(joined.edits[0].find) - saved

    def _as_one_edit(self, stretch: _Stretch, site: Site) -> _Stretch:
        gap, old, new, _ = stretch
        if not old:
            edit = self._wording.of_insertion(gap, new, site)
        elif not new and gap.position == 0 and not isinstance(old[0], items.Item):
            edit = None  # to remove a block's first statement would leave a `pass`
        else:
            edit = self._wording.of_rows(old, new, site)
        return stretch._replace(edits=_as_list(edit))

    def _statement(self, old: ast.stmt, new: ast.stmt, site: Site) -> Edits:
        """Return edits within a statement or an item, or None if it is better replaced whole."""
        if self._wording.spelling(old) == self._wording.spelling(new):
            return []
        known = self._known.get((old, new))
        if known is None or not self._wording.barred.isdisjoint(known):
            known = self._known[old, new] = self._within(old, new, site)
        return known

    def _within(self, old: ast.stmt, new: ast.stmt, site: Site) -> Edits:
        if isinstance(old, DefinitionNode) and isinstance(new, DefinitionNode):
            return self._definition(old, new, self._site_within(old, new, site))
        is_compound, is_long = bool(blocks_of(old)), self._size(old) > SHORT_STATEMENT
        inner_site = self._site_within(old, new, site)
        edits = self._fields(old, new, inner_site, terse=is_compound and is_long)
        if not edits or all(edit.action != "with" for edit in edits):
            return edits
        if not is_compound and not is_long:
            return None
        whole = self._wording.of_rows([old], [new], site) if len(edits) > 1 else None
        return None if whole and _cost([whole]) < _cost(edits) else edits

    def _site_within(self, old: ast.stmt, new: ast.stmt, site: Site) -> Site:
        """Return the site of what a statement defines if a target can name it, or else `site`."""
        is_module = not site.target.path
        holds_targets = is_module or all(isinstance(node, ast.ClassDef) for node in site.nodes)
        name = _defined_name(old)
        if not holds_targets or not name or name != _defined_name(new):
            return site
        try:
            own = self._context.site_of(site.target.child(name))
        except Broken:
            return site
        return own if old in own.nodes else site

    def _definition(self, old: DefinitionNode, new: DefinitionNode, site: Site) -> Edits:
        header, body = self._header(old, new, site), self.row(old.body, new.body, site)
        if header is not None and body is not None:
            return header + body
        return _as_list(self._wording.of_rows([old], [new], site))

    def _header(self, old: DefinitionNode, new: DefinitionNode, site: Site) -> Edits:
        decorators = self.row(items.decorators_of(old), items.decorators_of(new), site)
        rest: Edits = []
        if not same(old, new, skip=("body", "decorator_list")):
            rest = _as_list(self._wording.of_header(old, new, site, decorators=False))
        if decorators is not None and rest is not None:
            return decorators + rest
        return _as_list(self._wording.of_header(old, new, site, decorators=True))

    def _fields(self, old: ast.AST, new: ast.AST, site: Site, terse: bool) -> Edits:
        """Return edits within a node. `terse` lets a short name or constant be a `find`."""
        if type(old) is not type(new) or isinstance(old, _NEVER_SPLIT):
            return None
        if isinstance(old, items.Display) and isinstance(new, items.Display):
            if pairing.is_table(old) and pairing.is_table(new):
                return self.row(items.of(old), items.of(new), site)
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
            return self._list(old, new, site, terse)
        if isinstance(old, ast.expr) and isinstance(new, ast.expr):
            return self._expression(old, new, site, terse)
        if isinstance(old, ast.AST) and isinstance(new, ast.AST):
            return self._fields(old, new, site, terse)
        return None

    def _list(self, old: list[Any], new: list[Any], site: Site, terse: bool) -> Edits:
        if old and isinstance(old[0], ast.stmt):
            return self.row(old, new, site)
        if len(old) != len(new):
            return None
        by_item = [self._field(*pair, site, terse) for pair in zip(old, new, strict=True)]
        return None if None in by_item else [edit for own in by_item for edit in own or ()]

    def _expression(self, old: ast.expr, new: ast.expr, site: Site, terse: bool) -> Edits:
        """Return one edit of the whole expression if it is short, or else edits within it."""
        within = self._fields(old, new, site, terse=False)
        is_short = self._size(old) <= SHORT_EXPRESSION and old.lineno == old.end_lineno
        if within is not None and (not is_short or all(edit.action != "with" for edit in within)):
            return within
        is_word = isinstance(old, (ast.Name, ast.Constant)) and self._size(old) < TELLING_WORD
        cannot_stand_alone = any(isinstance(node, (ast.Starred, ast.Slice)) for node in (old, new))
        if cannot_stand_alone or (is_word and not terse):
            return within
        return _as_list(self._wording.of_expression(old, new, site)) or within

    def _size(self, old: ast.stmt | ast.expr) -> int:
        return self._old.end(old) - self._old.start(old)


def _as_list(edit: DraftedEdit | None) -> Edits:
    return [edit] if edit else None


def _cost(edits: list[DraftedEdit]) -> int:
    return sum(len(edit.find) + len(edit.code) + PATCH_OVERHEAD for edit in edits)


def _identity(node: ast.stmt) -> object:
    """Equal for two versions of a definition, and for nothing else."""
    return node.name if isinstance(node, DefinitionNode) else node


def _defined_name(node: ast.stmt) -> str:
    if isinstance(node, DefinitionNode):
        return node.name
    return "" if isinstance(node, items.Item) else likeness.sole_name(node, is_in_namespace=True)
