"""`prepend` and `append`: one insertion in its target, and the changes that make it."""

from __future__ import annotations

import ast
import functools
from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from patchkit.rewrites.edit import filling, likeness, places
from patchkit.rewrites.edit.entry import Action
from patchkit.rewrites.edit.places import Place
from patchkit.rewrites.edit.region import Region
from patchkit.rewrites.edit.search import Search
from patchkit.rewrites.shared.changes import Broken
from patchkit.rewrites.shared.context import Site
from patchkit.syntax import items, patterns
from patchkit.syntax.changes import (
    AddComment,
    InsertAfter,
    InsertBefore,
    ReplaceItems,
    SourceChange,
)
from patchkit.syntax.nodes import DefinitionNode
from patchkit.syntax.patterns import Pattern, RowKind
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
        is_append = self.action == "append"
        if self.anchor is None:
            found = list(places.at_an_end(self.site, self.code, is_append))
        elif len(self.anchor.counted) == self.count:
            found = [places.beside(match, self.code, is_append) for match in self.anchor.counted]
        else:
            return []
        return [Addition(place, self._read_for(place)) for place in found]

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
        before, behind = place.row[: place.index][-1:], place.row[place.index :][:1]
        if before and _never_ends(before[0]):
            cause = f"the new code would never run: the statement at {where} leaves its block."
            raise Broken(cause, "`find` that statement, and `prepend` the code")
        if before and behind and not self.region.text.stands_last(before[0]):
            cause = f"the new code would go between two statements of one line, at {where}."
            raise Broken(cause, "use `find` and `with`")

    def claims(self, addition: Addition) -> Iterator[tuple[str, Hashable]]:
        """Two patches may not give one dict the same key, or one body the same definition."""
        place = addition.place
        row = f"{self.site.module.path}:{getattr(place.holder, 'lineno', 1)}"
        if place.row and items.has_place(place.row[0]):
            row = f"{self.site.module.path}:{place.row[0].lineno}"
        for node in addition.nodes:
            name = likeness.sole_name(node, place.is_namespace)
            if name and place.is_namespace and place.holder is self.site.module.syntax:
                yield f"{self.site.module.name}:{name}", ast.dump(node)
            elif name and not isinstance(node, (items.Element, items.Decorator)):
                yield f"`{likeness.shown_name(node)}` at {row}", likeness.spelling(node)


def _never_ends(statement: ast.stmt) -> bool:
    """Whether every way through a statement leaves the block that it stands in."""
    match statement:
        case ast.Return() | ast.Raise() | ast.Continue() | ast.Break():
            return True
        case ast.If(body=body, orelse=orelse):
            return bool(orelse) and _never_ends(body[-1]) and _never_ends(orelse[-1])
        case ast.With(body=body) | ast.AsyncWith(body=body):
            return isinstance(body[-1], (ast.Return, ast.Continue, ast.Break))
        case ast.Try(body=body, handlers=handlers, orelse=orelse):
            blocks = [orelse or body, *(handler.body for handler in handlers)]
            return all(_never_ends(block[-1]) for block in blocks)
    return False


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
