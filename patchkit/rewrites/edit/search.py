"""One edit, looked for in its target: where its `find` stands, and where its result does."""

from __future__ import annotations

import ast
import difflib
import functools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from patchkit.rewrites.edit.likeness import spelling
from patchkit.rewrites.edit.region import Match, Region
from patchkit.syntax import items
from patchkit.syntax.comparing import same
from patchkit.syntax.patterns import Pattern
from patchkit.syntax.placeholders import is_hole
from patchkit.syntax.text import Text

Run = list[ast.stmt]  # consecutive statements


@dataclass
class StatementDiff:
    """An edit of statements, told apart into what it keeps, removes and adds."""

    kept: Run = field(default_factory=list)
    removed: Run = field(default_factory=list)
    added: list[Run] = field(default_factory=list)
    leading: Run = field(default_factory=list)  # the one of `added` that precedes all of `find`
    trailing: Run = field(default_factory=list)  # and the one that follows it

    @classmethod
    def between(cls, old: Run, new: Run) -> StatementDiff:
        diff = cls()
        old_codes, new_codes = list(map(spelling, old)), list(map(spelling, new))
        matcher = difflib.SequenceMatcher(None, old_codes, new_codes, autojunk=False)
        for tag, start, end, new_start, new_end in matcher.get_opcodes():
            if tag == "equal":
                diff.kept += old[start:end]
                continue
            diff.removed += old[start:end]
            if run := new[new_start:new_end]:
                diff.added.append(run)
                if end == 0:
                    diff.leading = run
                elif start == len(old):
                    diff.trailing = run
        return diff

    @property
    def added_statements(self) -> Run:
        return [statement for run in self.added for statement in run]

    @property
    def only_surrounds(self) -> bool:
        """Whether the edit does no more than put statements before or after its `find`."""
        is_at_the_ends = all(run is self.leading or run is self.trailing for run in self.added)
        return is_at_the_ends and not self.removed


@dataclass(eq=False)
class Search:
    """An edit's two patterns and the region that it searches. Each answer is worked out once."""

    find: Pattern
    replacement: Pattern
    region: Region
    count: int = 1
    is_marked_novel: bool = False

    def __post_init__(self) -> None:
        self.region = self.region.for_nodes(self.find.nodes)

    # What the edit is, whatever the target holds.

    @property
    def kind(self) -> Literal["expression", "statements", "header"]:
        """An expression on its own is a statement, unless the other side is an expression too.

        Entries and decorators are searched as statements are.
        """
        if self.find.kind == self.replacement.kind == "expression":
            return "expression"
        return "header" if self.find.kind == "header" else "statements"

    def nodes_of(self, pattern: Pattern) -> Sequence[ast.AST]:
        """Return what `find` or `with` is compared by: its statements, or its one expression."""
        return [pattern.expression] if self.kind == "expression" else pattern.nodes

    @functools.cached_property
    def deletes(self) -> bool:
        """Whether `with` spells out nothing that could be looked for."""
        nodes = self.nodes_of(self.replacement)
        bare = (node.value if isinstance(node, ast.Expr) else node for node in nodes)
        return all(isinstance(node, ast.Pass) or is_hole(node) for node in bare)

    @functools.cached_property
    def shrinks(self) -> bool:
        """Whether `with` matches in the code of `find`, and so is there before the edit too."""
        if self.deletes:
            return True
        may_shrink = self.kind != "header" or self.find.has_runs
        return may_shrink and self._stands_in(self.replacement, self.find)

    @functools.cached_property
    def grows(self) -> bool:
        """Whether `find` matches in the code of `with`, and so is there after the edit too."""
        return self._stands_in(self.find, self.replacement)

    def _stands_in(self, inner: Pattern, outer: Pattern) -> bool:
        return bool(self.matches(inner, Region(outer.nodes, outer.nodes, Text(outer.text))))

    @property
    def novel(self) -> bool:
        """Whether the new code is known to be absent before the edit. A part of `find` never is."""
        return self.is_marked_novel and not self.shrinks

    @functools.cached_property
    def difference(self) -> StatementDiff:
        """What becomes of `find`'s statements. Empty for a changed expression or header."""
        if self.deletes:
            return StatementDiff.between(self.find.nodes, [])
        if self.kind == "statements":
            return StatementDiff.between(self.find.nodes, self.replacement.nodes)
        return StatementDiff()

    # Where `find` stands.

    def matches(self, pattern: Pattern, region: Region) -> list[Match]:
        """Return all the matches, also those that overlap or lie in an f-string."""
        if self.kind == "header":
            return region.find_headers(pattern.nodes[0], decorators=bool(pattern.decorators))
        if self.kind == "expression":
            return region.find_expressions(pattern.expression)
        return region.find_statements(pattern.nodes)

    def covered(self, pattern: Pattern, matches: Iterable[Match]) -> Iterator[ast.AST]:
        """Yield the nodes that a pattern spells out in its matches, not those of placeholders."""
        for match in matches:
            if self.kind == "header":
                yield from match.nodes
            elif pattern.has_runs:
                yield from _outside_placeholders(match)
            else:
                yield from _spelled_out(self.nodes_of(pattern), match)

    def span(self, match: Match) -> tuple[int, int]:
        """Return the offsets of the text that the edit replaces at one match."""
        text = self.region.text
        if self.kind == "header":
            start = text.start(match.definition, decorators=bool(self.find.decorators))
            return start, text.header_end(match.definition)
        replaced = [match.string] if match.string else match.nodes
        return text.start(replaced[0]), text.end(replaced[-1])

    @functools.cached_property
    def everywhere(self) -> list[Match]:
        """All the matches of `find`."""
        return self.matches(self.find, self.region)

    @functools.cached_property
    def separate(self) -> list[Match]:
        """Those that share no code with an earlier one. One in another's `$NAME` shares none."""
        taken: set[ast.AST] = set()
        chosen = []
        for match in self.everywhere:
            if taken.isdisjoint(match.nodes):
                chosen.append(match)
                taken.update(self.covered(self.find, [match]))
        return chosen

    @functools.cached_property
    def counted(self) -> list[Match]:
        """Those that count. Matches in f-strings are left alone if `count` is met without them."""
        outside = [match for match in self.separate if not match.string]
        return outside if len(outside) == self.count else self.separate

    @functools.cached_property
    def pending(self) -> list[Match]:
        """Those that count, and are not just a part of the edit's result."""
        return [match for match in self.counted if not self.in_results.issuperset(match.nodes)]

    # Where `with` stands.

    @functools.cached_property
    def results(self) -> list[Match]:
        """The places where the target reads as the edit would leave it."""
        if self.deletes or same(self.find.nodes, self.replacement.nodes):
            return []
        if self.kind == "header":
            headers = self.region.find_headers(self.replacement.nodes[0], decorators=False)
            results = [match for match in headers if self._is_decorated_as_wanted(match)]
        else:
            results = self.matches(self.replacement, self.region)
        if results and self.shrinks:
            unchanged = set(self.covered(self.find, self.counted))
            return [match for match in results if match.nodes[0] not in unchanged]
        return results

    def _is_decorated_as_wanted(self, match: Match) -> bool:
        """A `find` with decorators replaces them all. One without leaves upstream's alone."""
        present = match.definition.decorator_list
        if self.find.decorators:
            return same(self.replacement.decorators, present, dict(match.holes))
        return all(
            any(same(wanted, decorator, dict(match.holes)) for decorator in present)
            for wanted in self.replacement.decorators
        )

    @functools.cached_property
    def in_results(self) -> set[ast.AST]:
        """The nodes that `with` spells out in `results`."""
        return set(self.covered(self.replacement, self.results))

    @functools.cached_property
    def new_code(self) -> list[Match]:
        """Where the target has the longest run of added statements, or else all of `with`."""
        if not self.difference.added:
            return self.results
        return self.region.find_statements(max(self.difference.added, key=len))


def _outside_placeholders(match: Match) -> Iterator[ast.AST]:
    hidden: set[ast.AST] = set(match.holes.values())
    for node in (node for run in match.runs.values() for node in run):
        hidden.update(ast.iter_child_nodes(node) if isinstance(node, items.Item) else [node])
    pending: list[ast.AST] = list(match.nodes)
    while pending:
        if (part := pending.pop()) not in hidden:
            if isinstance(part, (ast.stmt, ast.expr)):
                yield part
            pending += ast.iter_child_nodes(part)


def _spelled_out(pattern: Sequence[ast.AST], match: Match) -> Iterator[ast.AST]:
    pending: list[tuple[ast.AST, ast.AST]] = list(zip(pattern, match.nodes, strict=True))
    while pending:
        wanted, node = pending.pop()
        if not is_hole(wanted):
            if isinstance(node, (ast.stmt, ast.expr)):
                yield node
            pending += zip(ast.iter_child_nodes(wanted), ast.iter_child_nodes(node), strict=True)
