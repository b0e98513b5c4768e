"""`prepend` and `append`: one insertion in its target, and the changes that make it."""

from __future__ import annotations

import ast
import functools
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass

from patchkit.rewrites.edit import filling, flow, likeness, places
from patchkit.rewrites.edit.entry import Action
from patchkit.rewrites.edit.places import Place
from patchkit.rewrites.edit.region import Match, Region
from patchkit.rewrites.edit.search import Search
from patchkit.rewrites.shared.changes import Broken
from patchkit.rewrites.shared.context import Site
from patchkit.surface.targets import Target
from patchkit.syntax import items, patterns
from patchkit.syntax.changes import (
    AddComment,
    InsertAfter,
    InsertBefore,
    ReplaceItems,
    SourceChange,
)
from patchkit.syntax.nodes import DefinitionNode, statements
from patchkit.syntax.patterns import Pattern, RowKind
from patchkit.syntax.placeholders import PLACEHOLDER
from patchkit.syntax.text import Text

_WANTED: dict[RowKind, str] = {
    "statements": "statements",
    "entries": "entries such as `key: value`, with commas between them",
    "elements": "expressions, with commas between them",
    "decorators": "decorators",
}


@dataclass(frozen=True, eq=False)
class Addition:
    """The new code, as it reads in one place."""

    place: Place
    code: Pattern

    @property
    def nodes(self) -> list[ast.stmt]:
        return self.code.nodes


@dataclass(eq=False)
class Insertion:
    """A `prepend` or an `append`, and the region that it goes into."""

    site: Site
    region: Region
    action: Action
    code: str
    anchor: Search | None  # for its `find`, if it has one
    novel: bool = False

    @property
    def count(self) -> int:
        return self.anchor.count if self.anchor else 1

    @functools.cached_property
    def additions(self) -> list[Addition]:
        """One for each place. Raises `Broken` if the code cannot stand in one of them."""
        if self.anchor is None:
            ends = places.at_an_end(self.site, self.code, is_append=self.action == "append")
            return [Addition(place, self._read_for(place)) for place in ends]
        matches = self.anchor.counted
        return [self.beside(match) for match in matches] if len(matches) == self.count else []

    def beside(self, match: Match) -> Addition:
        place = places.beside(match, self.code, is_append=self.action == "append")
        return Addition(place, self._read_for(place))

    def _read_for(self, place: Place) -> Pattern:
        text = self.region.text
        try:
            code = patterns.pattern(self.code, place.kind)
        except SyntaxError:
            cause = f"`{self.action}` goes among {place.kind} at {self._where(place)}."
            raise Broken(cause, f"give {_WANTED[place.kind]}, or change `find`") from None
        if place.match and code.placeholders:
            filled = filling.with_runs(code, place.match, text)
            return patterns.pattern(filling.with_holes(filled, place.match, text), place.kind)
        return code

    def _where(self, place: Place) -> str:
        return f"{self.site.module.path}:{place.line}"

    def require_effect(self, addition: Addition) -> None:
        """Raise `Broken` if the statements would never run, or not where the patch says."""
        place = addition.place
        if place.kind != "statements":
            return
        where = self._where(place)
        if last := flow.leaving_statement(place.row, place.index):
            leaving = f"{self.site.module.path}:{last.lineno}"
            cause = f"the new code would never run: the statement at {leaving} leaves its block."
            raise Broken(cause, "`find` that statement, and `prepend` the code")
        is_between = 0 < place.index < len(place.row)
        if is_between and not self.region.text.stands_last(place.row[place.index - 1]):
            cause = f"the new code would go between two statements of one line, at {where}."
            raise Broken(cause, "use `find` and `with`")

    def claims(self, addition: Addition) -> Iterator[tuple[str, Hashable]]:
        """Two patches may not give one dict the same key, or one body the same definition."""
        place, owner = addition.place, self._owner_of(addition.place)
        if owner is None:
            yield from claims_in_row(
                self.site, place.row or [place.holder], addition.nodes, place.is_namespace
            )
            return
        for node in addition.nodes:
            if name := likeness.sole_name(node, is_in_namespace=True):
                yield str(owner.child(name)), ast.dump(node)  # as `add` and `moved` claim it

    def gist(self, addition: Addition) -> Hashable:
        """Return what is equal for insertions that make one change, however they are worded."""
        place, owner = addition.place, self._owner_of(addition.place)
        is_listed = place.kind != "statements" or bool(owner and owner.path)
        has_names = all(likeness.sole_name(node, place.is_namespace) for node in addition.nodes)
        index = None if is_listed and has_names else place.index
        return id(place.row), index, *map(likeness.spelling, addition.nodes)

    def _owner_of(self, place: Place) -> Target | None:
        """Return the module or the class whose names the code is among, if it is."""
        module = self.site.module
        return _owners_of_blocks(module.syntax, module.name).get(id(place.row))


def claims_in_row(
    site: Site, row: Sequence[ast.AST], new: list[ast.stmt], is_namespace: bool = False
) -> Iterator[tuple[str, Hashable]]:
    """Yield what new code decides in a dict, or in a block whose names no target reaches."""
    line, column = getattr(row[0], "lineno", 1), getattr(row[0], "col_offset", 0) + 1
    for node in new:
        name = likeness.sole_name(node, is_namespace)
        may_repeat = isinstance(node, (items.Element, items.Decorator))
        if name and PLACEHOLDER not in name and not may_repeat:
            subject = f"`{likeness.shown_name(node)}` at {site.module.path}:{line}:{column}"
            yield subject, likeness.spelling(node)


@functools.lru_cache(maxsize=16)
def _owners_of_blocks(syntax: ast.Module, module: str) -> dict[int, Target]:
    """Return the module and each class outside functions, by the id of its body."""
    owners = {}
    pending = [(syntax.body, Target(module))]
    while pending:
        body, owner = pending.pop()
        owners[id(body)] = owner
        classes = (node for node in statements(body) if isinstance(node, ast.ClassDef))
        pending += [(cls.body, owner.child(cls.name)) for cls in classes]
    return owners


def changes(addition: Addition, text: Text, label: str) -> list[SourceChange]:
    """Return what puts the code in its place, under the comment `label`."""
    place, code = addition.place, addition.code.text
    if isinstance(place.holder, (items.Display, DefinitionNode)) and place.kind != "statements":
        return replacing_items(place.holder, place.index, place.index, code, label)
    neighbour = place.neighbour
    assert neighbour
    gap = "\n" if any(isinstance(node, DefinitionNode) for node in addition.nodes) else ""
    if place.follows:
        return [InsertAfter(neighbour, f"{gap}{label}\n{code}\n")]
    # The comments that open a file may name its interpreter, its encoding or its licence.
    opens_file = text.previous_end(text.start(neighbour)) == 0
    return [InsertBefore(neighbour, f"{label}\n{code}\n{gap}", above_comments=not opens_file)]


def replacing_items(
    holder: items.Display | DefinitionNode, start: int, stop: int, code: str, label: str
) -> list[SourceChange]:
    """The label goes above the items if they get lines of their own, or else behind the line."""
    if code and (isinstance(holder, DefinitionNode) or holder.lineno != holder.end_lineno):
        return [ReplaceItems(holder, start, stop, f"{label}\n{code}")]
    return [ReplaceItems(holder, start, stop, code), AddComment(holder, label, shared=True)]


def footholds(place: Place, text: Text) -> list[int]:
    """Return offsets that lie inside a stretch of source only if that takes the row away."""
    holder = place.holder
    if place.kind == "statements":
        return [text.start(place.row[0])] if place.row else []
    if isinstance(holder, DefinitionNode):
        return [text.start(holder, decorators=False), text.start(holder.body[0])]
    assert isinstance(holder, items.Display)
    has_bracket = not place.row or text.start(holder) < text.start(place.row[0])
    return [text.start(holder) + 1 if has_bracket else text.end(place.row[0])]
