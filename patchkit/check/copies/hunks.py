"""Which of upstream's changes to a function a copy of it lacks.

The three versions are compared as plain code: without docstrings, annotations and their own name,
and laid out alike. So a change to any of those alone makes no copy stale. Nor does another name for
a local variable, or other words in a message.
"""

from __future__ import annotations

import ast
import difflib
import functools
import re
from collections import Counter
from itertools import accumulate

from patchkit.check.copies.likeness import RUN_LENGTH, TokenRun, runs_of, share, tokens_of
from patchkit.syntax import nodes, parsing
from patchkit.syntax.nodes import Function

# Shares of some runs that the copy has.
_OF_THE_BODY = 0.25  # with less, only the parameters are upstream's, as in any override
_OF_THE_PLACE = 0.25  # with less, the copy left out the part that upstream changed
_SURELY_TAKEN = 0.8  # of the new code: the change is there, even beside the old code
_PERHAPS_TAKEN = 0.3  # of the new code: the change is there if less of the old code is
_STILL_THERE = 0.5  # of deleted code
_MESSAGE = re.compile(r"\s*(?:raise \w|(?:logger|logging|warnings)\.\w+\()")


class _PlainFunction:
    """Raises SyntaxError unless the code is one function."""

    def __init__(self, code: str) -> None:
        match parsing.parse(code).body:
            case [ast.FunctionDef() | ast.AsyncFunctionDef() as function]:
                header_lines = len(function.decorator_list) + 1
                function.name = "f"
            case _:
                raise parsing.problem("this is not one function")
        for statement in nodes.statements([function], deep=True):
            _strip(statement)
        spelled = ast.unparse(function).split("\n")
        self.lines = [line for line in spelled if line]
        by_line = [tokens_of(line) for line in self.lines]
        self.tokens = [token for tokens in by_line for token in tokens]
        self._starts = [0, *accumulate(map(len, by_line))]
        self.runs = runs_of(self.tokens)
        self.body_runs = runs_of(self.tokens_in(header_lines, len(self.lines)))
        self._function = function

    @functools.cached_property
    def variables(self) -> set[str]:
        """The names that it assigns to, other than its parameters."""
        inside = nodes.walk(self._function)
        names = (node for node in inside if isinstance(node, ast.Name))
        parameters = {node.arg for node in inside if isinstance(node, ast.arg)}
        return {name.id for name in names if isinstance(name.ctx, ast.Store)} - parameters

    def tokens_in(self, first: int, last: int, reach: int = 0) -> list[str]:
        """Return the tokens of a range of lines, and `reach` more on each side."""
        start, end = self._starts[max(first, 0)], self._starts[min(last, len(self.lines))]
        return self.tokens[max(start - reach, 0) : end + reach]

    def runs_touching(self, first: int, last: int) -> set[TokenRun]:
        return runs_of(self.tokens_in(first, last, RUN_LENGTH - 1))

    def has_lines(self, other: _PlainFunction, lines: range, reach: int) -> bool:
        """Whether it has some of another's lines, just so, with `reach` more on each side."""
        wanted = other.lines[max(lines.start - reach, 0) : lines.stop + reach]
        starts = range(len(self.lines))
        return any(self.lines[start : start + len(wanted)] == wanted for start in starts)


def _strip(statement: ast.stmt) -> None:
    if isinstance(statement, Function):
        statement.returns = None
        statement.body = nodes.without_docstring(statement.body) or [ast.Pass()]
        for parameter in ast.iter_child_nodes(statement.args):
            if isinstance(parameter, ast.arg):
                parameter.annotation = None
    elif isinstance(statement, ast.ClassDef):
        statement.body = nodes.without_docstring(statement.body) or [ast.Pass()]
    elif isinstance(statement, ast.AnnAssign):
        statement.annotation = ast.Name("_", ast.Load())


_plain_original = functools.lru_cache(maxsize=64)(_PlainFunction)  # one may have many copies


@functools.lru_cache(maxsize=1024)  # `fix` asks again in each of its passes
def lacks_a_change(copy: str, old: str, new: str) -> bool:
    """Whether upstream changed a part of a function that the copy has, and the copy did not."""
    try:
        before, now = _plain_original(old), _plain_original(new)
        if before.lines == now.lines:
            return False
        own = _PlainFunction(copy)
    except (SyntaxError, RecursionError):
        return False
    if share(own.body_runs, before.runs) < _OF_THE_BODY:
        return False
    opcodes = difflib.SequenceMatcher(None, before.lines, now.lines, autojunk=False).get_opcodes()
    hunks = (
        (range(old_start, old_end), range(new_start, new_end))
        for tag, old_start, old_end, new_start, new_end in opcodes
        if tag != "equal"
    )
    return any(
        _lacks(own, before, now, old, new) and not _is_rewording(before, now, old, new)
        for old, new in hunks
    )


def _is_rewording(before: _PlainFunction, now: _PlainFunction, old: range, new: range) -> bool:
    """Whether a hunk changes nothing but the names of variables and the texts of messages."""
    if len(old) != len(new):
        return False
    gone, came = before.variables - now.variables, now.variables - before.variables
    return all(
        _without_wording(before.lines[was], gone) == _without_wording(now.lines[became], came)
        for was, became in zip(old, new, strict=True)
    )


def _without_wording(line: str, renamed: set[str]) -> list[str]:
    """Return a line's margin and tokens, with blanks for some variables and for a message."""
    is_message = _MESSAGE.match(line)
    plain = [line[: -len(line.lstrip())]]
    for token in tokens_of(line):
        is_variable = token in renamed and plain[-1] != "."
        is_text = is_message and token.endswith(("'", '"'))
        plain.append("" if is_variable or is_text else token)
    return plain


def _lacks(
    own: _PlainFunction, before: _PlainFunction, now: _PlainFunction, old: range, new: range
) -> bool:
    """Whether the copy lacks one hunk, in which the `old` lines became the `new`."""
    place = runs_of(before.tokens_in(old.start - 1, old.stop + 1))
    if place and share(place, own.runs) < _OF_THE_PLACE:
        return False
    old_tokens, new_tokens = (
        before.tokens_in(old.start, old.stop),
        now.tokens_in(new.start, new.stop),
    )
    gone = before.runs_touching(old.start, old.stop) - now.runs
    came = now.runs_touching(new.start, new.stop) - before.runs
    if not gone and not came:  # only the indentation changed, or code that stands twice
        reach = 0 if old and new else 1
        return own.has_lines(before, old, reach) and not own.has_lines(now, new, reach)
    kept, taken = share(gone, own.runs), share(came, own.runs)
    if not came or not Counter(new_tokens) - Counter(old_tokens):  # nothing was added
        return kept >= _STILL_THERE and kept > taken
    return taken < _SURELY_TAKEN and (taken < _PERHAPS_TAKEN or taken <= kept)
