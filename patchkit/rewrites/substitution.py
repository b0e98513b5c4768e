"""Writing an edit's `with` in the place of each match, so that it means there what it means on its own."""

from __future__ import annotations

import ast
import copy
import functools
import re
from collections.abc import Sequence

from patchkit.manifests.fragments import PLACEHOLDER
from patchkit.rewrites import matching
from patchkit.rewrites.changes import Broken, Splice
from patchkit.rewrites.matching import DEFINITIONS, Match
from patchkit.rewrites.search import Search, decorators_of
from patchkit.rewrites.snippets import indented
from patchkit.surface.scope import dotted
from patchkit.syntax import parsing
from patchkit.syntax.text import Text

_ATOMS = (ast.Name, ast.Attribute, ast.Subscript, ast.Call, ast.List, ast.Dict, ast.Set, ast.JoinedStr)
_ATOMS += (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp, ast.Starred)  # type: ignore[assignment]
_ROOMY = (ast.stmt, ast.keyword, ast.List, ast.Tuple, ast.Set, ast.arguments, ast.arg)  # take any operator bare
_HOLE = re.compile(rf"{PLACEHOLDER}\w+")


class Substitution:
    def __init__(self, module: str, search: Search) -> None:
        self._module, self._search, self._text = module, search, search.region.text
        self._replacement = search.replacement
        self._indented = functools.cache(indented)
        self._uses = [
            (node, parent)
            for statement in self._replacement.nodes
            for parent in ast.walk(statement)
            for node in ast.iter_child_nodes(parent)
            if isinstance(node, ast.Name) and matching.is_hole(node)
        ]

    def splices(self, matches: list[Match]) -> list[Splice]:
        """The new code of each match, and shared splices that make room for it."""
        if self._search.kind == "expression":
            return self._expressions(matches)
        if self._search.kind == "header":
            return [self._header(match) for match in matches]
        blocks = {id(match.siblings): match.siblings for match in matches}
        room = [splice for block in blocks.values() for splice in self._move_off_header(block)]
        return [*(splice for match in matches for splice in self._statements(match)), *room]

    def _expressions(self, matches: list[Match]) -> list[Splice]:
        """From the last to the first, so that a match in another's `$NAME` is ready when that is filled in."""
        places: dict[ast.AST, list[Match]] = {}
        for match in matches:
            places.setdefault(match.string or match.nodes[0], []).append(match)
        ready: list[Splice] = []
        for held in reversed(places.values()):
            if string := held[0].string:
                ready.append(self._string(string, held))
                continue
            inside = []
            while ready and ready[-1].start < self._text.end(held[0].nodes[0]):
                inside.append(ready.pop())
            ready.append(self._expression(held[0], inside))
        return ready[::-1]

    def _string(self, string: ast.expr, matches: list[Match]) -> Splice:
        """The whole f-string is written anew: before Python 3.12, positions inside one are wrong."""
        by_node = {match.nodes[0]: match for match in matches}
        [wanted] = self._search.nodes_of(self._replacement)

        def rebuilt(node: object, holes: matching.Holes) -> object:
            if isinstance(node, list):
                return [rebuilt(item, holes) for item in node]
            if not isinstance(node, ast.AST):
                return node
            if node in by_node:
                return rebuilt(wanted, by_node[node].holes)
            if isinstance(node, ast.Name) and node.id in holes:
                return rebuilt(holes[node.id], {})
            new = copy.copy(node)
            for name, value in ast.iter_fields(node):
                setattr(new, name, rebuilt(value, holes))
            return new

        tree = rebuilt(string, {})
        try:
            code = ast.unparse(tree)  # type: ignore[arg-type]
            is_faithful = matching.same(tree, _parsed(code))
        except (ValueError, SyntaxError):
            is_faithful = False
        if not is_faithful:
            cause = f"`with` cannot be written inside the string at line {string.lineno} of {self._module}."
            raise Broken(cause, "give the whole string as `find`")
        return Splice(self._module, self._text.start(string), self._text.end(string), code)

    def _expression(self, match: Match, inside: list[Splice]) -> Splice:
        text, node = self._text, match.nodes[0]
        start, end = text.start(node), text.end(node)
        indent = text.indent_at(start)
        code = self._filled(self._indented(self._replacement.text, indent).lstrip(), match, inside)
        [value] = self._search.nodes_of(self._replacement)
        if matching.is_hole(value):
            value = _parsed(code)
        if match.in_case:
            self._require_value_pattern(_parsed(code), match)
        # A generator that is a call's only argument has taken the call's parentheses for its own.
        borrowed = isinstance(node, ast.GeneratorExp) and isinstance(match.parent, ast.Call)
        borrowed = borrowed and text.end(match.parent) == end  # type: ignore[arg-type]
        if borrowed or _needs_parentheses(value, code, node, match.parent):
            code = f"({code}\n{indent})" if "#" in code.rpartition("\n")[2] else f"({code})"
        # As in `return-1` or `"a"if x else y`, a keyword may touch the expression.
        if text.text[start - 1 : start].isalpha():
            code = " " + code
        if text.text[end : end + 1].isalpha():
            code += " "
        return Splice(self._module, start, end, code)

    def _require_value_pattern(self, value: ast.expr, match: Match) -> None:
        """In a `case`, a bare name matches anything and is assigned, and a call or a list takes the subject apart."""
        may_be_bare = isinstance(match.parent, (ast.Attribute, ast.MatchClass))
        is_constant = isinstance(value.operand if isinstance(value, ast.UnaryOp) else value, ast.Constant)
        if not is_constant and not (dotted(value) and (may_be_bare or isinstance(value, ast.Attribute))):
            cause = f"`find` matches in the `case` pattern at line {match.line} of {self._module}, "
            cause += "where `with` would not be a value to compare with."
            raise Broken(cause, "use a literal or a dotted name there, or edit the whole `match` statement")

    def _header(self, match: Match) -> Splice:
        text, node = self._text, match.nodes[0]
        assert isinstance(node, DEFINITIONS)
        start = text.start(node, decorators=bool(decorators_of(self._search.find)))
        own = Text(self._replacement.text + "\n pass")
        header = own.text[: own.header_end(self._replacement.nodes[0])]  # type: ignore[arg-type]
        code = self._indented(header + " pass", text.indent_at(start)).lstrip().removesuffix(" pass")
        return Splice(self._module, start, text.header_end(node), self._filled(code, match))

    def _indent_of(self, block: Sequence[ast.stmt]) -> str:
        opening = self._text.start(block[0])
        indent = self._text.block_indent(opening)
        return indent if self._text.stands_first(opening) else indent + "    "

    def _line_break(self, block: Sequence[ast.stmt], position: int) -> list[Splice]:
        """What parts a statement from the one before it, if they share a line."""
        text = self._text
        if not 0 < position < len(block) or text.stands_first(text.start(block[position])):
            return []
        start, end = text.end(block[position - 1]), text.start(block[position])
        return [Splice(self._module, start, end, "\n" + self._indent_of(block), shared=True)]

    def _move_off_header(self, block: Sequence[ast.stmt]) -> list[Splice]:
        """Statements that share a line with their header get lines of their own."""
        opening = self._text.start(block[0])
        if self._text.stands_first(opening):
            return []
        gap = self._text.blanks_before(opening)
        first = Splice(self._module, gap, opening, "\n" + self._indent_of(block), shared=True)
        return [first, *(splice for position in range(len(block)) for splice in self._line_break(block, position))]

    def _statements(self, match: Match) -> list[Splice]:
        text, block = self._text, match.siblings
        source = self._replacement.text
        # Only a block's first statement leaves a `pass`: so no edits empty a block, or turn a string into a docstring.
        if not self._replacement.nodes and match.position == 0:
            source = f"{source}\npass".lstrip()
        code = self._filled(self._indented(source, self._indent_of(block)).lstrip(), match)
        return [
            Splice(self._module, text.start(match.nodes[0]), text.end_with_semicolon(match.nodes[-1]), code),
            *self._line_break(block, match.position),
            *self._line_break(block, match.position + len(match.nodes)),
        ]

    def _filled(self, code: str, match: Match, inside: Sequence[Splice] = ()) -> str:
        """Put the matched source in place of each `$NAME`, in parentheses where it would otherwise come apart."""
        sources = {}
        for name, value in match.holes.items():
            source = self._source_of(value, inside)
            uses = [(use, parent) for use, parent in self._uses if use.id == name]
            if _has_slice(value):
                if not all(isinstance(parent, ast.Subscript) and use is parent.slice for use, parent in uses):
                    shown = name.replace(PLACEHOLDER, "$")
                    cause = f"`{shown}` stands for an index with a slice at line {match.line} of {self._module}, "
                    raise Broken(cause + "which is no expression on its own.", f"use it only as in `x[{shown}]`")
            elif any(_needs_parentheses(_parsed(source) if inside else value, source, *use) for use in uses):
                source = f"({source})"
            sources[name] = source
        return _HOLE.sub(lambda found: sources.get(found[0], found[0]), code)

    def _source_of(self, value: ast.expr, inside: Sequence[Splice]) -> str:
        position, end = self._text.start(value), self._text.end(value)
        pieces = []
        for splice in inside:
            if position <= splice.start and splice.end <= end:
                pieces += [self._text.text[position : splice.start], splice.text]
                position = splice.end
        return re.sub(r"\r\n?", "\n", "".join([*pieces, self._text.text[position:end]]))


def _parsed(source: str) -> ast.expr:
    try:
        return parsing.parse(f"({source}\n)").body[0].value  # type: ignore[attr-defined,no-any-return]
    except SyntaxError:
        return parsing.parse(f"[{source}\n]").body[0].value.elts[0]  # type: ignore[attr-defined,no-any-return]


def _has_slice(value: ast.expr) -> bool:
    return isinstance(value, ast.Tuple) and any(isinstance(item, ast.Slice) for item in value.elts)


def _needs_parentheses(value: ast.AST, source: str, place: ast.AST, parent: ast.AST) -> bool:
    if isinstance(value, ast.Starred):
        return False
    if "\n" in source or "#" in source:
        try:
            if len(parsing.parse(f"{source}; pass").body) != 2:
                return True
        except SyntaxError:
            return True
    if isinstance(value, _ATOMS):
        return False
    if isinstance(value, ast.Constant):
        return isinstance(parent, ast.Attribute) and not isinstance(value.value, (str, bytes))
    if isinstance(value, ast.Tuple):
        # In brackets, one that has parentheses of its own is a single item.
        items = parsing.parse(f"[{source}\n]").body[0].value.elts  # type: ignore[attr-defined]
        return len(items) != 1 or not isinstance(items[0], ast.Tuple) or source.rstrip().endswith(",")
    if isinstance(value, (ast.NamedExpr, ast.Yield, ast.YieldFrom)):
        return True
    is_argument = isinstance(parent, ast.Call) and place is not parent.func
    return not (is_argument or isinstance(parent, _ROOMY))
