"""Writing out an edit's new code for one match, with upstream's own text for its placeholders."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from patchkit.rewrites.edit.region import Match
from patchkit.syntax import excerpts, items, lexer, parsing, patterns
from patchkit.syntax.matching import Reading, readings
from patchkit.syntax.patterns import Pattern, PatternRow
from patchkit.syntax.placeholders import PLACEHOLDER, SPELLED_RUN, run_name
from patchkit.syntax.text import Text

_HOLE = lexer.in_code(rf"{PLACEHOLDER}\w+")
_RUN = lexer.in_code(SPELLED_RUN.pattern)
_COMMA_BEHIND = re.compile(r"\s*,[ \t]*")
_COMMA_BEFORE = re.compile(r",\s*\Z")


class _RunText(NamedTuple):
    """Text for a stretch of a pattern's."""

    start: int
    end: int
    code: str


def with_runs(new: Pattern, match: Match, text: Text) -> str:
    """Return the code with each `$$$NAME` written out. Raises SyntaxError if it comes apart."""
    if not new.has_runs:
        return new.text
    code = new.text
    for start, end, filling in sorted(_RunWriter(new, match, text).splices(), reverse=True):
        code = code[:start] + filling + code[end:]
    _require_same_meaning(code, new, match)
    return code


def with_holes(code: str, match: Match, text: Text) -> str:
    """Return code with each `$NAME` written out, for changes that do not fill holes themselves."""

    def filling(name: re.Match[str]) -> str:
        if not name["code"]:
            return name[0]
        value = match.holes[name[0]]
        return excerpts.as_operand(excerpts.of_nodes(text, value, value), value)

    filled = _HOLE.sub(filling, code)
    if PLACEHOLDER in lexer.without_comments(filled):
        raise parsing.problem("here, $NAME cannot stand inside an f-string")
    return filled


def _require_same_meaning(code: str, new: Pattern, match: Match) -> None:
    """Text is easily made to say something else: `($$$A, x)` may come out as `(x)`."""
    kind = new.kind if new.is_items else None
    written = patterns.pattern(code, kind).nodes
    known = Reading({}, {name: run or _stand_in(name, new) for name, run in match.runs.items()})
    if not any(readings(new.nodes, written, known)):
        raise parsing.problem(f"with its `$$$` written out for line {match.line}, it is other code")


def _stand_in(name: str, new: Pattern) -> list[ast.stmt]:
    """Return what is written for an empty run: `pass`, if its block would have nothing else."""
    blocks = (row for row in new.rows() if row.holder and not isinstance(row.nodes[0], items.Item))
    is_alone = any(len(row.nodes) == 1 and run_name(row.nodes[0]) == name for row in blocks)
    return [ast.Pass()] if is_alone else []


class _RunWriter:
    def __init__(self, new: Pattern, match: Match, text: Text) -> None:
        self._new = new
        self._code = Text(new.text)
        self._match = match
        self._text = text

    def splices(self) -> Iterator[_RunText]:
        rows = {name: row for row in self._new.rows() for name in map(run_name, row.nodes) if name}
        taken_until = 0
        for spelled in _RUN.finditer(self._new.text):
            if spelled["code"]:
                name = spelled["name"]
                splice = self._splice(name, rows[name], *spelled.span())
                yield splice._replace(start=max(splice.start, taken_until))
                taken_until = splice.end

    def _splice(self, name: str, row: PatternRow, start: int, end: int) -> _RunText:
        run = self._match.runs[name]
        if not isinstance(row.nodes[0], items.Item):
            return self._statements(run or _stand_in(name, self._new), start, end)
        if not run:
            return self._without_its_comma(start, end)
        is_import = isinstance(row.holder, (ast.Import, ast.ImportFrom))
        code = excerpts.of_items(self._text, run, on_one_line=is_import)
        margin = self._code.indent_at(start)
        if "\n" in code and not self._code.begins_line(start):
            margin += " " * 4
            return _RunText(start, end, "\n" + lexer.indented(code, margin))
        return _RunText(start, end, lexer.indented(code, margin).lstrip())

    def _statements(self, run: Sequence[ast.stmt], start: int, end: int) -> _RunText:
        if not run:
            next_line = self._code.offset(self._code.line_number(start) + 1)
            return _RunText(self._code.line_start(start), next_line, "")
        code = self._with_comments(run) if items.has_place(run[0]) else "pass"
        return _RunText(start, end, lexer.indented(code, self._code.indent_at(start)).lstrip())

    def _with_comments(self, run: Sequence[ast.stmt]) -> str:
        """The comments around the whole match stay in the file, and so are not repeated."""
        text, first, last = self._text, run[0], run[-1]
        code = excerpts.of_nodes(text, first, last)
        if text.is_elif(first):
            code = code.removeprefix("el")
        if first is not self._match.nodes[0]:
            code = "\n".join([*excerpts.comments_above(text, first), code])
        if text.end(last) < text.end(self._match.nodes[-1]):
            code += excerpts.comment_after(text, last)
        return code

    def _without_its_comma(self, start: int, end: int) -> _RunText:
        """A comma before it may stay, since one may end any list but that of an import."""
        if behind := _COMMA_BEHIND.match(self._new.text, end):
            return _RunText(start, behind.end(), "")
        before = _COMMA_BEFORE.search(self._new.text, 0, start)
        is_in_brackets = self._new.text[end:].lstrip()[:1] in (")", "]", "}")
        return _RunText(before.start() if before and not is_in_brackets else start, end, "")
