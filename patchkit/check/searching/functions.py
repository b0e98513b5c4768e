"""A module cut into its functions by their indentation, which is far quicker than parsing it."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass

from patchkit.surface.targets import Target
from patchkit.syntax import lexer

# The margin is matched in a lookahead, which is never tried again with fewer blanks.
_HEADER = re.compile(
    r"\n(?:(?=(?P<margin>[ \t]*))(?P=margin)(?:@|(?P<keyword>def|async def|class) +(?P<name>\w+))"
    r"|(?:if|elif|else|try|except)\b)"
)


@dataclass(eq=False)
class UpstreamFunction:
    """A function or a method, with its decorators."""

    target: Target
    source: str  # of its whole module
    margin: int
    start: int
    name_end: int
    limit: int  # where the next definition starts. Other statements may come before that.

    @functools.cached_property
    def end(self) -> int:
        """Where the next statement starts."""
        if not _line_start(self.margin).search(self.source, self.name_end, self.limit):
            return self.limit  # as for most, and this is quicker to see
        matches = _line_start_in_code(self.margin).finditer(self.source, self.name_end, self.limit)
        return next((match.start() for match in matches if match["code"]), self.limit)

    @functools.cached_property
    def code(self) -> str:
        """Its text, moved to the left margin."""
        lines = self.source[self.start : self.end].split("\n")
        while lines[-1].lstrip()[:1] in ("", "#"):
            lines.pop()
        return lexer.dedented("\n".join(lines), self.margin)[1:] + "\n"


@functools.cache
def _line_start(margin: int) -> re.Pattern[str]:
    """Return the pattern of a statement's start that is indented no further than `margin`."""
    return re.compile(rf"\n[ \t]{{0,{margin}}}(?=[^\s#)\]}}])")


@functools.cache
def _line_start_in_code(margin: int) -> re.Pattern[str]:
    return lexer.in_code(_line_start(margin).pattern)


def functions_in(module: str, source: str) -> Iterator[UpstreamFunction]:
    """Yield the functions and methods. One inside a function counts as a part of that.

    Every line of the source, the first too, comes after a `\\n`.
    """
    classes: list[tuple[int, str]] = []  # the margin and the name of those that are open
    function: UpstreamFunction | None = None
    decorated: dict[int, int] = {}  # where the decorators began, by their margin
    for header in _HEADER.finditer(source):
        margin = len(header["margin"] or "")
        if function and margin > function.margin:
            continue
        if function:
            function.limit = header.start()
            yield function
            function = None
        classes = [cls for cls in classes if cls[0] < margin]
        if header[0].endswith("@"):
            decorated.setdefault(margin, header.start())
            continue
        start, decorated = decorated.get(margin, header.start()), {}
        if header["keyword"] == "class":
            classes.append((margin, header["name"]))
        elif header["keyword"]:
            target = Target(module, (*(name for _, name in classes), header["name"]))
            function = UpstreamFunction(target, source, margin, start, header.end(), len(source))
    if function:
        yield function
