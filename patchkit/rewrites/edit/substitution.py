"""The changes that put an edit's `with` in the place of each match, under the patch's name."""

from __future__ import annotations

import ast
import copy
from collections.abc import Iterator
from typing import Any

from patchkit.rewrites.edit import filling, insertion
from patchkit.rewrites.edit.region import Match
from patchkit.rewrites.edit.search import Search
from patchkit.rewrites.shared.changes import Broken
from patchkit.syntax import excerpts, items, lexer, parsing
from patchkit.syntax.changes import (
    AddComment,
    ReplaceExpression,
    ReplaceHeader,
    ReplaceStatements,
    SourceChange,
)
from patchkit.syntax.comparing import Holes, same
from patchkit.syntax.matching import Reading, readings
from patchkit.syntax.nodes import DefinitionNode, Function, dotted
from patchkit.syntax.patterns import leaves_return_type_open
from patchkit.syntax.placeholders import as_written, is_hole
from patchkit.syntax.text import Text

_Replacing = ReplaceExpression | ReplaceHeader | ReplaceStatements


def changes(search: Search, matches: list[Match], module: str, label: str) -> list[SourceChange]:
    """Return the changes for the matches that differ from `with`, each with the comment `label`.

    Raises `Broken` where `with` would not mean in its place what it means on its own.
    """
    wanted = list(search.nodes_of(search.replacement))
    differing = [
        match
        for match in matches
        if not any(readings(wanted, list(match.nodes), Reading(match.holes, match.runs)))
    ]
    if search.find.has_runs:
        _require_whole_runs(differing, module)
    if search.find.is_items:
        return [change for match in differing for change in _of_items(search, match, label)]
    replacements = list(_MatchWriter(search, differing, module).replacements())
    return [*replacements, *(_labelled(search, change, label) for change in replacements)]


def _require_whole_runs(matches: list[Match], module: str) -> None:
    """A run is copied as it stands, so nothing in it can change too."""
    firsts = {match.nodes[0] for match in matches}
    for match in matches:
        place = f"line {match.line} of {module}"
        if match.string:
            cause = f"`$$$` cannot be written inside the string at {place}."
            raise Broken(cause, "give the whole string as `find`")
        inside = (part for run in match.runs.values() for node in run for part in ast.walk(node))
        if any(part in firsts and part is not match.nodes[0] for part in inside):
            cause = f"one match of `find` stands in the `$$$` of another, at {place}."
            raise Broken(cause, "make `find` more exact, or use `$NAME`")


def _of_items(search: Search, match: Match, label: str) -> list[SourceChange]:
    text, holder = search.region.text, match.parent
    assert isinstance(holder, (items.Display, DefinitionNode))
    code = filling.with_holes(filling.with_runs(search.replacement, match, text), match, text)
    code = code if search.replacement.nodes else ""
    stop = match.position + len(match.nodes)
    return insertion.replacing_items(holder, match.position, stop, code, label)


def _labelled(search: Search, change: _Replacing, label: str) -> AddComment:
    if isinstance(change, ReplaceHeader) and change.keeps_decorators:
        first, text = change.node.body[0], search.region.text
        if not text.stands_first(text.start(first)):  # then right above `def`, not its decorators
            return AddComment(first, label, above=True, shared=True)
    return AddComment(change.node, label, shared=True)


class _MatchWriter:
    def __init__(self, search: Search, matches: list[Match], module: str) -> None:
        self._search = search
        self._replacement = search.replacement
        self._module = module
        self._matches = {match.nodes[0]: match for match in matches}
        self._used_holes = set(self._replacement.hole_uses)

    def replacements(self) -> Iterator[_Replacing]:
        strings: set[ast.expr] = set()
        for match in self._matches.values():
            if not match.string:
                yield self._replacing(match)
            elif match.string not in strings:
                strings.add(match.string)
                yield self._whole_string(match.string)

    def _replacing(self, match: Match) -> _Replacing:
        code = filling.with_runs(self._replacement, match, self._search.region.text)
        holes = self._holes(match)
        if self._search.kind == "header":
            code = self._with_return_type(code, match)
            keeps_decorators = not self._search.find.decorators
            return ReplaceHeader(match.definition, code, keeps_decorators, holes=holes)
        if self._search.kind == "statements":
            self._refuse_lost_return_type(match)
            # With `pass` for a block's first statement, no edits can empty the block between
            # them, or make a docstring of a later string.
            if match.position == 0 and not lexer.without_comments(code).strip():
                code = f"{code}\npass".lstrip()
            return ReplaceStatements(tuple(match.statements), code, holes=holes)

        [node] = match.nodes
        assert isinstance(node, ast.expr)
        if match.in_case:
            self._require_value_pattern(match)
        if isinstance(match.parent, ast.Expr) and _is_written_as_statement(code):
            return ReplaceStatements((match.parent,), code, holes=holes)
        if isinstance(node, ast.Starred) and self._is_starred():
            # To libcst the star belongs to its place, as in `f(key=1, *rest)` or `x[*index]`.
            return ReplaceExpression(node.value, code.removeprefix("*").lstrip(), holes=holes)
        return ReplaceExpression(node, code, holes=holes)

    def _with_return_type(self, header: str, match: Match) -> str:
        """A return type that `find` passed over stays, unless `with` has one."""
        returns = getattr(match.definition, "returns", None)
        has_its_own = getattr(self._replacement.nodes[0], "returns", None)
        if not returns or has_its_own or not self._search.find.ignores_return_type:
            return header
        code = excerpts.of_nodes(self._search.region.text, returns, returns)
        text = Text(f"{header}\n pass")
        [definition] = parsing.parse(text.text).body
        assert isinstance(definition, DefinitionNode)
        colon = text.header_end(definition) - 1
        return f"{header[:colon]} -> {excerpts.held_together(code, returns)}{header[colon:]}"

    def _refuse_lost_return_type(self, match: Match) -> None:
        """A whole `def` is written as `with` has it, though `find` passed over its type."""
        find = self._search.find
        rewritten = {
            node.name for node in self._replacement.walk() if leaves_return_type_open(node)
        }
        if not rewritten or not any(map(leaves_return_type_open, find.walk())):
            return
        for node in self._search.covered(find, [match]):
            if isinstance(node, Function) and node.returns and node.name in rewritten:
                cause = (
                    f"`with` would drop the return type at line {node.lineno} of {self._module}."
                )
                raise Broken(cause, "write `-> $TYPE` in `find` and in `with`")

    def _is_starred(self) -> bool:
        """Whether `with` is just `*items`."""
        is_bare = self._replacement.text.startswith("*")
        return is_bare and isinstance(self._replacement.expression, ast.Starred)

    def _holes(self, match: Match) -> Holes:
        """Return those of a match's holes that `with` uses."""
        holes = {name: value for name, value in match.holes.items() if name in self._used_holes}
        for name, value in holes.items():
            if _has_slice(value) and not self._is_only_an_index(name):
                shown = as_written(name)
                raise Broken(
                    f"`{shown}` stands for an index with a slice at line {match.line} of "
                    f"{self._module}, which is no expression on its own.",
                    f"use it only as in `x[{shown}]`",
                )
        return holes

    def _is_only_an_index(self, hole: str) -> bool:
        indexes = [
            node.slice for node in self._replacement.walk() if isinstance(node, ast.Subscript)
        ]
        as_index = sum(is_hole(index) and index.id == hole for index in indexes)
        return as_index == self._replacement.hole_uses.count(hole)

    def _require_value_pattern(self, match: Match) -> None:
        """In a `case`, a bare name matches anything, and a call takes the subject apart."""
        value = self._edited(match.nodes[0], {})
        unsigned = value.operand if isinstance(value, ast.UnaryOp) else value
        may_be_bare = isinstance(match.parent, (ast.Attribute, ast.MatchClass))
        is_dotted_name = dotted(value) and (may_be_bare or isinstance(value, ast.Attribute))
        if not isinstance(unsigned, ast.Constant) and not is_dotted_name:
            raise Broken(
                f"`find` matches in the `case` pattern at line {match.line} of {self._module}, "
                "where `with` would not be a value to compare with.",
                "use a literal or a dotted name there, or edit the whole `match` statement",
            )

    def _whole_string(self, string: ast.expr) -> ReplaceExpression:
        """Write an f-string anew: before Python 3.12, its quotes limit the code inside it."""
        edited = self._edited(string, {})
        try:
            code = ast.unparse(edited)
            is_faithful = same([ast.Expr(edited)], parsing.parse(code).body)
        except (ValueError, SyntaxError):
            is_faithful = False
        if not is_faithful:
            place = f"line {string.lineno} of {self._module}"
            cause = f"`with` cannot be written inside the string at {place}."
            raise Broken(cause, "give the whole string as `find`")
        return ReplaceExpression(string, code)

    def _edited(self, node: Any, holes: Holes) -> Any:
        """Return a copy of an expression's tree, or of a field of it, with every match replaced."""
        if isinstance(node, list):
            return [self._edited(item, holes) for item in node]
        if not isinstance(node, ast.AST):
            return node
        if isinstance(node, ast.expr) and node in self._matches:
            return self._edited(self._replacement.expression, self._matches[node].holes)
        if isinstance(node, ast.Name) and node.id in holes:
            return self._edited(holes[node.id], {})
        edited = copy.copy(node)
        for name, value in ast.iter_fields(node):
            setattr(edited, name, self._edited(value, holes))
        return edited


def _is_written_as_statement(code: str) -> bool:
    """Whether an expression has comments above it, or a semicolon behind it."""
    return (code.startswith("#") or code.endswith(";")) and not lexer.ends_in_comment(code)


def _has_slice(value: ast.expr) -> bool:
    return isinstance(value, ast.Tuple) and any(isinstance(item, ast.Slice) for item in value.elts)
