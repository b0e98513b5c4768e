"""Placeholders for the code that an edit keeps, so that it is not quoted twice.

    launch(kernel, grid, stream=stream)    to    launch(kernel, grid, stream=stream, sync=True)
    launch($$$ARGS)                        to    launch($$$ARGS, sync=True)

What upstream later does to that code is then carried along. What the edit removes is spelled out,
so that a change to it breaks the patch. So are callees, tests and assigned names, which tell the
right place from a wrong one.
"""

from __future__ import annotations

import ast
import itertools
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from patchkit.adopt import pairing, quoting
from patchkit.adopt.quoting import Blank
from patchkit.rewrites.edit.search import Run
from patchkit.syntax import excerpts, items
from patchkit.syntax.nodes import DefinitionNode, blocks_of, dotted, statements
from patchkit.syntax.text import Text

# The fewest characters for which a placeholder is worth the reader's while.
_SHORTEST_STATEMENTS = 60
_SHORTEST_ITEMS = 24
_SHORTEST_VALUE = 60

STATEMENTS = "$$$BODY"  # how the placeholders for statements begin

_NEVER_ENTERED = (ast.JoinedStr, ast.Constant, ast.pattern, ast.stmt)
_HAVE_A_VALUE = (ast.Assign, ast.AnnAssign, ast.AugAssign, ast.keyword, items.Entry)
_RUN_NAMES: dict[type, str] = {
    ast.Call: "ARGS",
    ast.arguments: "PARAMS",
    ast.ClassDef: "BASES",
    ast.Import: "NAMES",
    ast.ImportFrom: "NAMES",
}


class Blanks(NamedTuple):
    """Those for `find`, and those for `with`."""

    old: list[Blank]
    new: list[Blank]


class _InBlock(NamedTuple):
    block: Run
    position: int

    @property
    def node(self) -> ast.stmt:
        return self.block[self.position]


class Abridger:
    """Finds the blanks of one edit. Call one of its public methods, once.

    With `is_modest`, each run leaves its ends in sight, which tells more places apart.
    """

    def __init__(
        self, old: Text, new: Text, spelling: Callable[[ast.AST], str], is_modest: bool
    ) -> None:
        self._is_modest = is_modest
        self._old = old
        self._new = new
        self._spelling = spelling
        self._blanks = Blanks([], [])
        self._names: Counter[str] = Counter()
        self._hidden: set[ast.stmt] = set()  # old and new statements in a blank, at any depth

    def of_header(self, old: DefinitionNode, new: DefinitionNode) -> Blanks:
        self._in_node(getattr(old, "args", old), getattr(new, "args", new))
        return self._blanks

    def of_expression(self, old: ast.expr, new: ast.expr) -> Blanks:
        self._in_value(old, new)
        return self._blanks

    def of_rows(self, old: Run, new: Run) -> Blanks:
        """Kept statements may have another depth, so they are paired wherever they are."""
        old_places = list(_places(old, self._old))
        new_places = list(_places(new, self._new))
        spelled_out = {old[0], old[-1]}  # they show where the match starts and ends
        if not isinstance(old[0], items.Item):
            for one, other in self._twins(old_places, new_places):
                self._keep_statements(one, other, spelled_out)

        old_rest = [place.node for place in old_places if place.node not in self._hidden]
        new_rest = [place.node for place in new_places if place.node not in self._hidden]
        keys = [self._spelling, pairing.kind_and_subject, _callee]
        for before, after in pairing.aligned(old_rest, new_rest, keys):
            if len(before) == len(after) == 1:
                self._in_node(before[0], after[0])
        return self._blanks

    def _twins(
        self, old: list[_InBlock], new: list[_InBlock]
    ) -> Iterator[tuple[_InBlock, _InBlock]]:
        """Yield the statements that stand once on either side, each before those inside it."""
        counts = Counter(self._spelling(place.node) for place in [*old, *new])
        by_code = {self._spelling(place.node): place for place in new}
        for place in old:
            code = self._spelling(place.node)
            if counts[code] == 2 and code in by_code:
                yield place, by_code[code]

    def _keep_statements(self, old: _InBlock, new: _InBlock, spelled_out: set[ast.stmt]) -> None:
        """Keep the longest run of the same statements that holds these two."""

        def can_be_hidden(distance: int) -> bool:
            one, other = old.position + distance, new.position + distance
            if not (0 <= one < len(old.block) and 0 <= other < len(new.block)):
                return False
            before, after = old.block[one], new.block[other]
            inside = statements([before, after], deep=True)
            is_same = self._spelling(before) == self._spelling(after)
            return is_same and before not in spelled_out and self._hidden.isdisjoint(inside)

        if not can_be_hidden(0):
            return
        back = sum(1 for _ in itertools.takewhile(can_be_hidden, itertools.count(-1, -1)))
        on = sum(1 for _ in itertools.takewhile(can_be_hidden, itertools.count()))
        if self._is_modest:
            back, on = back - 1, on - 1
        start, end = old.position - back, old.position + on
        before, after = old.block[start:end], new.block[new.position - back : new.position + on]
        is_worthy = before and self._size(before) >= _SHORTEST_STATEMENTS
        if is_worthy and self._have_own_lines(before, after):
            self._keep(before, after, STATEMENTS)
            self._blanks.new[-1] = self._over_kept_comments(self._blanks.new[-1], before, after)
            self._hidden.update(place.node for place in _places(before, self._old))
            self._hidden.update(place.node for place in _places(after, self._new))
            # Two runs side by side could be cut anywhere.
            spelled_out.update(old.block[max(start - 1, 0) : start], old.block[end : end + 1])

    def _over_kept_comments(self, blank: Blank, old: Run, new: Run) -> Blank:
        """A run takes the comments above and behind it along, so `with` must not repeat them."""
        start, end = blank.start, blank.end
        above = excerpts.comments_above(self._new, new[0])
        if above and above == excerpts.comments_above(self._old, old[0]):
            start = self._new.text.index(
                "#", self._new.before_comments(self._new.line_start(start))
            )
        behind = excerpts.comment_after(self._new, new[-1])
        if behind and behind == excerpts.comment_after(self._old, old[-1]):
            end = self._new.text.index(behind.strip(), end) + len(behind.strip())
        return Blank(start, end, blank.placeholder)

    def _have_own_lines(self, old: Run, new: Run) -> bool:
        return all(
            text.stands_first(text.start(run[0])) and text.stands_last(run[-1])
            for text, run in ((self._old, old), (self._new, new))
        )

    def _in_value(self, old: object, new: object) -> None:
        if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
            for before, after in zip(old, new, strict=True):
                self._in_value(before, after)
        elif isinstance(old, ast.AST) and isinstance(new, ast.AST):
            if not isinstance(old, _NEVER_ENTERED):
                self._in_node(self._twin_in(old, new) or old, self._twin_in(new, old) or new)

    def _twin_in(self, outer: ast.AST, inner: ast.AST) -> ast.AST | None:
        """Return the part of one expression that is the other, as `x` is of `tuple(x)`."""
        parts = [part for part in ast.iter_child_nodes(outer) if type(part) is type(inner)]
        return next((part for part in parts if self._spelling(part) == self._spelling(inner)), None)

    def _in_node(self, old: ast.AST, new: ast.AST) -> None:
        """Look in two nodes that correspond, but not in their blocks."""
        if type(old) is not type(new):
            if isinstance(old, ast.stmt):  # as `x = f(...)` and `return f(...)`
                self._in_value(getattr(old, "value", None), getattr(new, "value", None))
            return
        listed = items.FIELDS.get(type(old), ())
        if listed and _may_have_runs(old):
            self._in_items(old, new)
        for name, value in ast.iter_fields(old):
            other = getattr(new, name)
            if name == "value" and isinstance(old, _HAVE_A_VALUE) and self._is_kept(value, other):
                self._keep([value], [other], "$VALUE")
            elif name not in listed and name != "decorator_list":
                self._in_value(value, other)

    def _is_kept(self, old: ast.expr | None, new: ast.expr | None) -> bool:
        """A call keeps its callee in sight, and only its arguments are hidden."""
        if not old or not new or isinstance(old, ast.Call) or self._size([old]) < _SHORTEST_VALUE:
            return False
        return self._spelling(old) == self._spelling(new)

    def _in_items(self, old: ast.AST, new: ast.AST) -> None:
        before, after = items.of(old), items.of(new)
        keys = [self._spelling, pairing.kind_and_subject]
        pairs = {
            one[0]: other[0]
            for one, other in pairing.aligned(before, after, keys)
            if len(one) == len(other) == 1
        }
        fixed = set() if _has_same_positions(old, new) else _with_next(before)
        kept = {
            one: other
            for one, other in pairs.items()
            if self._spelling(one) == self._spelling(other) and one not in fixed
        }
        for run in self._runs(before, after, kept):
            self._keep(run, [kept[item] for item in run], "$$$" + _RUN_NAMES.get(type(old), "REST"))
            for item in run:
                del pairs[item]
        for one, other in pairs.items():
            self._in_node(one, other)

    def _runs(self, old: Run, new: Run, kept: dict[ast.stmt, ast.stmt]) -> list[Run]:
        """Return the runs of kept items that are worth hiding. No two of them touch."""
        follower = dict(itertools.pairwise(new))
        runs: list[Run] = [[]]
        for item in old:
            if item not in kept or (
                runs[-1] and follower.get(kept[runs[-1][-1]]) is not kept[item]
            ):
                runs.append([])
            if item in kept:
                runs[-1].append(item)

        worthy: list[Run] = []
        old_follower = dict(itertools.pairwise(old))
        for run in runs:
            if self._is_modest:
                run = run[1:-1]
            if worthy and run and old_follower[worthy[-1][-1]] is run[0]:
                run = run[1:]
            while run and not items.has_place(run[0]):
                run = run[1:]
            while run and not items.has_place(run[-1]):
                run = run[:-1]
            if run and self._size(run) >= _SHORTEST_ITEMS:
                worthy.append(run)
        return worthy

    def _size(self, old: Sequence[ast.stmt | ast.expr]) -> int:
        return self._old.end(old[-1]) - self._old.start(old[0])

    def _keep(
        self, old: Sequence[ast.stmt | ast.expr], new: Sequence[ast.stmt | ast.expr], name: str
    ) -> None:
        self._names[name] += 1
        placeholder = name if self._names[name] == 1 else f"{name}{self._names[name]}"
        self._blanks.old.append(quoting.blank_for(self._old, old, placeholder))
        self._blanks.new.append(quoting.blank_for(self._new, new, placeholder))


def _places(block: Run, text: Text) -> Iterator[_InBlock]:
    """Yield every statement, each before those inside it. An `elif` is none of its own."""
    for position, node in enumerate(block):
        if not text.is_elif(node):
            yield _InBlock(block, position)
        for inner in blocks_of(node):
            yield from _places(inner, text)


def _callee(node: ast.stmt) -> object:
    """Equal for two statements whose values are calls of one name, and for nothing else."""
    value = getattr(node, "value", None)
    return (isinstance(value, ast.Call) and dotted(value.func)) or node


def _may_have_runs(holder: ast.AST) -> bool:
    """In a short tuple each place has its meaning. A lone generator has its call's parentheses."""
    if isinstance(holder, ast.Tuple):
        return pairing.is_table(holder)
    return not any(isinstance(node, ast.GeneratorExp) for node in getattr(holder, "args", ()))


def _has_same_positions(old: ast.AST, new: ast.AST) -> bool:
    """Where an edit adds or removes an argument without a keyword, the others' number matters."""
    return not isinstance(old, ast.Call) or len(old.args) == len(getattr(new, "args", ()))


def _with_next(arguments: Run) -> set[ast.stmt]:
    """Return the positional arguments, and the keyword that shows where they end."""
    return set(arguments[: sum(map(_is_positional, arguments)) + 1])


def _is_positional(item: ast.stmt) -> bool:
    return isinstance(item, items.Element) and not isinstance(item.value, ast.keyword)
