"""One edit, looked for in its target: where its `find` stands, and where its result stands already."""

from __future__ import annotations

import ast
import difflib
import functools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from patchkit.manifests.fragments import Pattern
from patchkit.rewrites import matching
from patchkit.rewrites.matching import Match, Region
from patchkit.syntax.text import Text

Run = list[ast.stmt]


@dataclass(frozen=True)
class Difference:
    """An edit of statements, told apart into what it keeps, removes and adds."""

    kept: Run
    removed: Run
    added: list[Run]
    leading: Run  # the one of `added` that goes in front of all of `find`, if any
    trailing: Run  # and the one that goes behind it

    @property
    def only_surrounds(self) -> bool:
        return not self.removed and all(run is self.leading or run is self.trailing for run in self.added)


@dataclass(eq=False)
class Search:
    find: Pattern
    replacement: Pattern
    region: Region
    count: int = 1
    is_marked_novel: bool = False

    @property
    def kind(self) -> str:
        """An expression on its own is a statement, unless the other side is an expression too."""
        if self.find.kind == "expression" and self.replacement.kind != "expression":
            return "statements"
        return self.find.kind

    def nodes_of(self, pattern: Pattern) -> Sequence[ast.AST]:
        return [pattern.nodes[0].value] if self.kind == "expression" else pattern.nodes  # type: ignore[attr-defined]

    def matches(self, pattern: Pattern, region: Region) -> list[Match]:
        """All of them, also those that overlap or lie in an f-string."""
        if self.kind == "header":
            return region.find_headers(pattern.nodes[0], decorators=bool(decorators_of(pattern)))
        if self.kind == "expression":
            return region.find_expressions(self.nodes_of(pattern)[0])
        return region.find_statements(pattern.nodes)

    def covered(self, pattern: Pattern, matches: Iterable[Match]) -> Iterator[ast.AST]:
        """The nodes that a pattern spells out in its matches."""
        for match in matches:
            yield from match.nodes if self.kind == "header" else matching.spelled_out(self.nodes_of(pattern), match)

    @functools.cached_property
    def everywhere(self) -> list[Match]:
        return self.matches(self.find, self.region)

    @functools.cached_property
    def separate(self) -> list[Match]:
        """Of two matches that share code, the first. One in the other's `$NAME` shares none."""
        taken: set[ast.AST] = set()
        chosen = []
        for match in self.everywhere:
            if taken.isdisjoint(match.nodes):
                chosen.append(match)
                taken.update(self.covered(self.find, [match]))
        return chosen

    @functools.cached_property
    def found(self) -> list[Match]:
        """The matches of `find`. Those in f-strings are left alone if `count` is met without them."""
        outside = [match for match in self.separate if not match.string]
        return outside if len(outside) == self.count else self.separate

    @functools.cached_property
    def deletes(self) -> bool:
        """Whether `with` spells out nothing that could be looked for."""
        nodes = self.nodes_of(self.replacement)
        bare = (node.value if isinstance(node, ast.Expr) else node for node in nodes)
        return all(isinstance(node, ast.Pass) or matching.is_hole(node) for node in bare)

    def _stands_in(self, inner: Pattern, outer: Pattern) -> bool:
        return bool(self.matches(inner, Region(outer.nodes, outer.nodes, Text(outer.text))))

    @functools.cached_property
    def shrinks(self) -> bool:
        """Whether `with` matches in the code of `find`, and so is there before the edit too."""
        return self.deletes or (self.kind != "header" and self._stands_in(self.replacement, self.find))

    @property
    def novel(self) -> bool:
        """Whether the new code is known to be absent before the edit. A part of `find` never is."""
        return self.is_marked_novel and not self.shrinks

    @functools.cached_property
    def grows(self) -> bool:
        """Whether `find` matches in the code of `with`, and so is there after the edit too."""
        return self._stands_in(self.find, self.replacement)

    @functools.cached_property
    def results(self) -> list[Match]:
        """Where the target reads as the edit would leave it."""
        if self.deletes or matching.same(self.find.nodes, self.replacement.nodes):
            return []
        if self.kind == "header":
            headers = self.region.find_headers(self.replacement.nodes[0], decorators=False)
            return [match for match in headers if self._is_decorated_as_wanted(match)]
        results = self.matches(self.replacement, self.region)
        if results and self.shrinks:
            unchanged = set(self.covered(self.find, self.found))
            return [match for match in results if match.nodes[0] not in unchanged]
        return results

    def _is_decorated_as_wanted(self, match: Match) -> bool:
        wanted, present = decorators_of(self.replacement), match.nodes[0].decorator_list  # type: ignore[union-attr]
        if decorators_of(self.find):
            return matching.same(wanted, present, dict(match.holes))
        return all(any(matching.same(one, other, dict(match.holes)) for other in present) for one in wanted)

    @functools.cached_property
    def in_results(self) -> set[ast.AST]:
        return set(self.covered(self.replacement, self.results))

    @functools.cached_property
    def pending(self) -> list[Match]:
        """The matches of `find` that are not just a part of the edit's result."""
        return [match for match in self.found if not self.in_results.issuperset(match.nodes)]

    @functools.cached_property
    def difference(self) -> Difference:
        if self.kind != "statements" and not self.deletes:
            return Difference([], [], [], [], [])
        old, new = self.find.nodes, [] if self.deletes else self.replacement.nodes
        kept: Run = []
        removed: Run = []
        leading: Run = []
        trailing: Run = []
        added = []
        matcher = difflib.SequenceMatcher(
            None, [*map(matching.spelling, old)], [*map(matching.spelling, new)], autojunk=False
        )
        for tag, start, end, new_start, new_end in matcher.get_opcodes():
            if tag == "equal":
                kept += old[start:end]
                continue
            removed += old[start:end]
            if run := new[new_start:new_end]:
                added.append(run)
                if end == 0:
                    leading = run
                elif start == len(old):
                    trailing = run
        return Difference(kept, removed, added, leading, trailing)

    @functools.cached_property
    def new_code(self) -> list[Match]:
        """Where the target has what the edit brings in: the longest run of added statements, or all of `with`."""
        if not self.difference.added:
            return self.results
        return self.region.find_statements(max(self.difference.added, key=len))


def decorators_of(pattern: Pattern) -> list[ast.expr]:
    return getattr(pattern.nodes[0], "decorator_list", [])
