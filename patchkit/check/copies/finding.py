"""The functions of a plugin's file that are stale copies of upstream's."""

from __future__ import annotations

import ast
import difflib
import functools
from collections.abc import Iterator, Set
from dataclasses import dataclass
from typing import NamedTuple

from patchkit.check.copies.hunks import lacks_a_change
from patchkit.check.copies.likeness import TokenRun, resemblance, runs_of, share, tokens_of
from patchkit.check.copies.originals import ReleaseFunctions
from patchkit.check.searching.functions import UpstreamFunction
from patchkit.plugin.files import PluginFile
from patchkit.surface.tree import Tree
from patchkit.syntax import lexer
from patchkit.syntax.nodes import Function
from patchkit.syntax.text import split_lines, words_of

_LEAST_TOKENS = 40
_NEAR = 0.5  # the share of a copy's runs that are the original's
# Upstream has many look-alikes of its own. These are added to a candidate's resemblance.
_FOR_THE_SAME_NAME = 0.1
_FOR_A_MENTIONED_HOLDER = 0.1  # the plugin's file names the original's class or module
# The lead over a look-alike that settles which is the original: if the file spells the module's
# name, and if it does not.
_LEAD_IF_NAMED, _LEAD_IF_UNNAMED = 0.03, 0.15
# With a smaller share, and no mention of its class or module, the likeness may be by chance.
_TELLING = 0.75


class CopiedChange(NamedTuple):
    """What a copy was taken from, and what that has become."""

    old: UpstreamFunction
    new: UpstreamFunction
    share: float  # of the copy's runs that are the old function's
    rival: UpstreamFunction | None  # as likely an original, which did not change in this way
    is_loose: bool  # the likeness is slight, and no name ties the copy to the original

    def diff(self) -> list[str]:
        """Return the lines of upstream's change, as a unified diff without its two headers."""
        old, new = self.old.code.splitlines(), self.new.code.splitlines()
        return list(difflib.unified_diff(old, new, lineterm="", n=2))[2:]


@dataclass(frozen=True)
class StaleCopy:
    """A function of the plugin's that lacks a change which upstream made to its original."""

    node: Function
    lines: range  # in the plugin's file, from 0, with its decorators
    margin: str
    code: str  # moved to the left margin, with `\n` for line endings
    change: CopiedChange


class FunctionPlace(NamedTuple):
    name: str
    line: int  # of the `def`
    lines: range  # as in `StaleCopy`
    margin: int


class PluginText(NamedTuple):
    """A file of the plugin's, and its functions from the top down."""

    source: str
    functions: tuple[FunctionPlace, ...]


def stale_copies(file: PluginFile, old: Tree, new: Tree) -> list[StaleCopy]:
    """Return them from the top of the file down. A function inside one is a part of it."""
    known, question = new.derived(_known_copies), (file.scopes, old)
    if question not in known:
        known[question] = list(_stale_copies(file, old, new))
    return known[question]


def _known_copies(new: Tree) -> dict[object, list[StaleCopy]]:
    """The new tree keeps the answers, so that each of `--blame`'s trees can be freed."""
    return {}


def _stale_copies(file: PluginFile, old: Tree, new: Tree) -> Iterator[StaleCopy]:
    nodes, text = functions_by_line(file), text_of(file)
    lines = _lines_in(text.source)
    for place, change in missed_changes(old, new, text):
        margin = lines[place.line - 1][: place.margin]
        code = lexer.dedented(_code_at(place, lines), place.margin)[1:]
        yield StaleCopy(nodes[place.line], place.lines, margin, code, change)


def functions_by_line(file: PluginFile) -> dict[int, Function]:
    return {node.lineno: node for node in file.scopes.inside if isinstance(node, Function)}


def text_of(file: PluginFile) -> PluginText:
    lines = _lines_in(file.text)
    places = (
        FunctionPlace(node.name, line, _lines_of(node, lines), node.col_offset)
        for line, node in sorted(functions_by_line(file).items())
    )
    return PluginText(file.text, tuple(places))


def missed_changes(
    old: Tree, new: Tree, text: PluginText
) -> Iterator[tuple[FunctionPlace, CopiedChange]]:
    """Yield each stale copy's place. This needs no syntax tree, so any process can do it."""
    lines, passed = _lines_in(text.source), 0
    for place in text.functions:
        if place.line > passed:
            code = _code_at(place, lines)
            if change := _missed_change(code, place.margin, place.name, text.source, old, new):
                passed = place.lines.stop
                yield place, change


def is_stale(code: str, name: str, file: PluginFile, old: Tree, new: Tree) -> bool:
    """Whether a function, given at the left margin, would be a stale copy in a file."""
    return _missed_change("\n" + code, 0, name, file.text, old, new) is not None


def _lines_in(source: str) -> list[str]:
    return [line.rstrip("\r\n") for line in split_lines(source)]


def _code_at(place: FunctionPlace, lines: list[str]) -> str:
    return "\n".join(["", *lines[place.lines.start : place.lines.stop], ""])


def _lines_of(node: Function, lines: list[str]) -> range:
    first: ast.expr | ast.stmt = node.decorator_list[0] if node.decorator_list else node
    start = first.lineno - 1
    while node.decorator_list and start and not lines[start].lstrip().startswith("@"):
        start -= 1  # the decorator stands in brackets
    return range(start, node.end_lineno or node.lineno)


def _missed_change(
    text: str, margin: int, name: str, source: str, old: Tree, new: Tree
) -> CopiedChange | None:
    if len(text) < _LEAST_TOKENS:
        return None
    before, now = old.derived(ReleaseFunctions), new.derived(ReleaseFunctions)
    candidates = before.candidates(text, name)
    changed = [candidate for candidate in candidates if not now.has_text_of(candidate)]
    if not changed:
        return None
    tokens = tokens_of(text)
    runs = runs_of(tokens)
    if len(tokens) < _LEAST_TOKENS or all(share(runs, _runs(other)) < _NEAR for other in changed):
        return None
    near = [candidate for candidate in candidates if share(runs, _runs(candidate)) >= _NEAR]
    words = _words_in(source)

    def likelihood(candidate: UpstreamFunction) -> float:
        return resemblance(runs, _runs(candidate)) + _bonus(candidate, name, words)

    original, *others = sorted(near, key=likelihood, reverse=True)
    successor = _successor(original, before, now)
    if successor is None or successor.code == original.code:
        return None
    if not lacks_a_change(lexer.dedented(text, margin), original.code, successor.code):
        return None
    module = original.target.module
    is_named = module in source or module.replace(".", "/") in source
    clear_lead = _LEAD_IF_NAMED if is_named else _LEAD_IF_UNNAMED

    def is_rival(other: UpstreamFunction) -> bool:
        if likelihood(original) - likelihood(other) >= clear_lead:
            return False
        later = _successor(other, before, now) or other
        return lacks_a_change(later.code, original.code, successor.code)

    rival = next(filter(is_rival, others), None)
    copied = share(runs, _runs(original))
    is_slight = copied < _TELLING and not is_named and original.target.parent.name not in words
    if rival and is_slight:  # code that many have, such as a method that only delegates
        return None
    is_namesake = original.target.name == name and not name.endswith("__")
    return CopiedChange(original, successor, copied, rival, is_slight and not is_namesake)


_words_in = functools.lru_cache(maxsize=1)(words_of)


@functools.lru_cache(maxsize=256)
def _runs(function: UpstreamFunction) -> set[TokenRun]:
    return runs_of(tokens_of(function.code))


def _bonus(candidate: UpstreamFunction, name: str, words: Set[str]) -> float:
    bonus = _FOR_THE_SAME_NAME if candidate.target.name == name else 0.0
    if candidate.target.parent.name in words:
        bonus += _FOR_A_MENTIONED_HOLDER
    return bonus


def _successor(
    function: UpstreamFunction, before: ReleaseFunctions, now: ReleaseFunctions
) -> UpstreamFunction | None:
    """Return the function of the same name, or else what it was moved or renamed to."""
    heirs = now.at(function.target)
    if not heirs:
        # A special method goes with its class, and thousands have its name.
        target = function.target
        moved = target.parent.name if target.name.endswith("__") else target.name
        elsewhere = now.named(target.name, beside=moved)
        candidates = [*elsewhere, *now.in_module(target.module)]
        arrived = (candidate for candidate in candidates if not before.at(candidate.target))
        heirs = [heir for heir in arrived if resemblance(_runs(function), _runs(heir)) >= _NEAR]

    def likelihood(heir: UpstreamFunction) -> float:
        bonus = _bonus(heir, function.target.name, {function.target.parent.name})
        return resemblance(_runs(function), _runs(heir)) + bonus

    return heirs[0] if len(heirs) == 1 else max(heirs, key=likelihood, default=None)
