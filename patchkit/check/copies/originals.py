"""A release cut into functions, and the search for those that a text resembles.

Parsing a whole release would take longer than all the rest of `check`. So functions are cut out by
their indentation, and only the few that share whole lines or a name with a text are tokenized.
"""

from __future__ import annotations

import functools
import heapq
import re
from collections import defaultdict

from patchkit.check.cache import run_cache
from patchkit.check.copies.line_index import LineIndex
from patchkit.check.searching.functions import UpstreamFunction, functions_in
from patchkit.surface.module_names import is_module_file, module_name
from patchkit.surface.targets import Target
from patchkit.surface.tree import Tree
from patchkit.syntax import parsing
from patchkit.syntax.word_index import WordIndex

_DEFINED = [re.compile(rb"%b _*(\w+)" % keyword) for keyword in (b"def", b"class")]
_SHORTEST_LINE = 12  # characters. A shorter one, such as `else:`, tells nothing.
_MOST_HOLDERS = 60  # a line or a name that more functions have tells nothing either
_CANDIDATES = 5
_LEAST_SHARED_LINES = 0.12  # of the text's characters. It is low, since copies get reformatted.


class ReleaseFunctions:
    """The functions of one tree. Get it by `tree.derived`, so that they are cut out only once."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._paths = {module_name(path): path for path in tree.files() if is_module_file(path)}
        self.source = functools.cache(self._read)
        self.has_text_of = functools.cache(self._has_text_of)
        self.in_module = functools.cache(self._cut_module)
        self._holders = functools.cache(lambda line: self._index.holders(line, _MOST_HOLDERS))
        self._namesakes = functools.cache(lambda name: set(self._index.holders(_as_line(name))))

    def at(self, target: Target) -> list[UpstreamFunction]:
        """Return the functions of a name. Overloads, accessors and branches make several."""
        functions = self.in_module(target.module)
        return [function for function in functions if function.target.path == target.path]

    def _has_text_of(self, function: UpstreamFunction) -> bool:
        """Whether another release's function stands in the same module here, byte for byte."""
        if function.source == self.source(function.target.module):
            return True
        text = function.source[function.start : function.limit]
        same_place = self.at(function.target) if text in self.source(function.target.module) else []
        return any(own.source[own.start : own.limit] == text for own in same_place)

    def named(self, name: str, beside: str) -> list[UpstreamFunction]:
        """Return the functions of a name, in the modules that define the name `beside`.

        Leading underscores do not count.
        """
        stem, modules = name.lstrip("_"), self._definers[beside.lstrip("_")]
        functions = (function for module in modules for function in self.in_module(module))
        return [function for function in functions if function.target.name.lstrip("_") == stem]

    def candidates(self, code: str, name: str) -> list[UpstreamFunction]:
        """Return the few functions that share most with a function's text, or have its name."""
        index, holders = self._index, self._holders
        lines = dict.fromkeys(_telling_lines(code))
        shared: dict[int, int] = defaultdict(int)  # characters, by the function's number
        for line in lines:
            for number in holders(line):
                shared[number] += len(line)
        least = _LEAST_SHARED_LINES * sum(map(len, lines))
        enough = [number for number, size in shared.items() if size >= least]
        named = self._namesakes(name)
        namesakes = (
            filter(named.__contains__, shared) if len(named) > _CANDIDATES else sorted(named)
        )
        best = heapq.nlargest(_CANDIDATES, enough, key=shared.__getitem__)
        best += heapq.nlargest(_CANDIDATES, namesakes, key=shared.__getitem__)
        places = map(index.place_of, dict.fromkeys(best))
        return [self.in_module(module)[position] for module, position in places]

    @functools.cached_property
    def _index(self) -> LineIndex:
        return run_cache.kept(self._tree, _line_index)

    @functools.cached_property
    def _definers(self) -> WordIndex:
        return run_cache.kept(self._tree, _index_of_definitions)

    def modules(self) -> list[str]:
        """Return them all, for one who is about to read them."""
        self._tree.prefetch(list(self._paths.values()))
        return list(self._paths)

    def _cut_module(self, module: str) -> list[UpstreamFunction]:
        return list(functions_in(module, self.source(module)))

    def _read(self, module: str) -> str:
        """Return a module's text, in which every line comes after a `\\n`."""
        if module not in self._paths:
            return ""
        try:
            content = self._tree.read(self._paths[module])
            source = content.decode(parsing.encoding_of(content))
        except (OSError, SyntaxError, UnicodeError):
            return ""
        return "\n" + source.replace("\r\n", "\n")


def _line_index(tree: Tree) -> LineIndex:
    """Index each function under its lines and its name."""
    release = tree.derived(ReleaseFunctions)

    def lines_of(function: UpstreamFunction) -> list[str]:
        text = function.source[function.start : function.limit]
        return [_as_line(function.target.name), *_telling_lines(text)]

    return LineIndex(
        (module, map(lines_of, release.in_module(module))) for module in release.modules()
    )


def _index_of_definitions(tree: Tree) -> WordIndex:
    """Index each module under the names that it defines. This is quicker than cutting them all."""

    def names_in(source: bytes) -> bytes:
        return b" ".join(name for pattern in _DEFINED for name in pattern.findall(source))

    return WordIndex({module_name(path): names_in(source) for path, source in tree.sources()})


def _as_line(name: str) -> str:
    """Return a name as a key of the index. No stripped line begins with a space."""
    return f" {name}"


def _telling_lines(code: str) -> list[str]:
    return [line for line in map(str.strip, code.split("\n")) if len(line) >= _SHORTEST_LINE]
