"""Whether an edit of one file changed what the work on another file had consulted in it."""

from __future__ import annotations

import ast
import functools
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from patchkit.plugin import inferring
from patchkit.plugin.consulting import Consulted
from patchkit.plugin.exits import guards_after
from patchkit.plugin.files import PluginFile
from patchkit.plugin.lexical import bound_name
from patchkit.syntax.nodes import Function
from patchkit.syntax.text import split_lines, words_of


class FileEdit:
    """One file as it was, and as it is."""

    def __init__(self, file: PluginFile, earlier_content: bytes) -> None:
        earlier = file.with_content(earlier_content)
        self._path = file.path
        self._is_unreadable = bool(earlier.problem or file.problem)
        self._before, self._now = _FileOutline(earlier), _FileOutline(file)
        self._differs = functools.cache(self._view_differs)

    def affects(self, consulted: Consulted) -> bool:
        if self._path in consulted.whole:
            return True
        for search in consulted.searches:
            if search.matches(self._before.found_by) != search.matches(self._now.found_by):
                return True
        if any(map(self._differs_around, consulted.found.get(self._path, ()))):
            return True
        if self._path not in consulted.names and self._path not in consulted.members:
            return False
        names, members = (
            frozenset(by_path.get(self._path, ()))
            for by_path in (consulted.names, consulted.members)
        )
        return self._is_unreadable or self._differs(names, members)

    def _differs_around(self, word: str) -> bool:
        return self._is_unreadable or self._before.around(word) != self._now.around(word)

    def _view_differs(self, names: frozenset[str], members: frozenset[str]) -> bool:
        return self._before.view(names, members) != self._now.view(names, members)

    def top_level_names(self) -> set[str]:
        return {*self._before.top_level, *self._now.top_level}

    def retyped_names(self) -> set[str]:
        """Return the top-level names for which a type checker may now infer something else."""
        names = self.top_level_names()
        return {name for name in names if self._differs(frozenset([name]), frozenset())}

    def retyped_members(self) -> set[str]:
        """Do the same for the attributes and the results whose types are inferred from a body."""
        redeclared = self.retyped_names()
        unchanged = {body.text for body in self._before.bodies}
        unchanged &= {body.text for body in self._now.bodies}
        suspects = {
            name
            for body in (*self._before.bodies, *self._now.bodies)
            if body.text not in unchanged or redeclared & body.words
            for name in body.inferred
        }

        def is_retyped(name: str) -> bool:
            before, now = self._before.code_behind(name), self._now.code_behind(name)
            return before != now or any(redeclared & words_of(code) for _, code in now)

        return set(filter(is_retyped, suspects))


class _TopLevelPiece(NamedTuple):
    """A top-level statement without the bodies of its functions, or one name of an import.

    A body that assigns a global variable counts as one too.
    """

    text: str
    words: set[str]
    about: Collection[str] | None  # the top-level names that it bears on; None for all


class _BodyPiece(NamedTuple):
    node: Function
    text: str
    words: set[str]
    members: set[str]  # the function's name, and the attributes that it assigns
    inferred: set[str]  # those of them whose types are inferred from it


class _FileOutline:
    """A file cut into the pieces that can be consulted apart."""

    def __init__(self, file: PluginFile) -> None:
        self._scopes = file.scopes
        self._lines = split_lines(file.text)
        self.found_by = file.found_by
        self.top_level = self._scopes.top.bindings.keys()
        self.bodies: list[_BodyPiece] = []
        self._lines_of_bodies: set[int] = set()
        self._statements: list[_TopLevelPiece] = []
        for function in self._scopes.outer_functions:
            self._cut_out(function)
        for node in self._scopes.tree.body:
            self._statements += self._pieces_of(node)

    def view(self, names: Collection[str], members: Collection[str]) -> list[str]:
        """Return the text of some names and members, and of all that those mention in turn."""
        bodies = [body for body in self.bodies if not body.members.isdisjoint(members)]
        return self._with_what_they_mention(bodies, names)

    def _with_what_they_mention(self, bodies: list[_BodyPiece], names: Iterable[str]) -> list[str]:
        wanted = set(names).union(*(body.words for body in bodies))
        taken: set[int] = set()
        is_complete = False
        while not is_complete:
            is_complete = True
            for index, (_, words, about) in enumerate(self._statements):
                if index not in taken and (about is None or not wanted.isdisjoint(about)):
                    taken.add(index)
                    wanted |= words
                    is_complete = False
        statements = [self._statements[index].text for index in sorted(taken)]
        return statements + [body.text for body in bodies]

    def around(self, word: str) -> list[str]:
        """Return the pieces that have a bearing on a word, and all that those mention in turn.

        One has if it holds the word or a class, or names a function that holds the word.
        """
        wanted = {word, *(body.node.name for body in self.bodies if word in body.words)}
        class_lines = [cls.lineno for cls in self._scopes.classes]
        bodies = [
            body
            for body in self.bodies
            if wanted & body.words
            or any(body.node.lineno < line <= (body.node.end_lineno or 0) for line in class_lines)
        ]
        wanted.update(["class", *(body.node.name for body in bodies)])
        statements = [statement for statement in self._statements if wanted & statement.words]
        names = wanted.union(*(statement.words for statement in statements))
        texts = [statement.text for statement in statements]
        return texts + self._with_what_they_mention(bodies, names)

    def code_behind(self, name: str) -> list[tuple[int, str]]:
        functions = (body.node for body in self.bodies if name in body.inferred)
        return [code for function in functions for code in inferring.code_behind(function, name)]

    def _cut_out(self, function: Function) -> None:
        first = function.body[0]
        span = range(first.lineno, (function.end_lineno or 0) + 1)
        text = "".join(self._lines[span.start - 1 : span.stop - 1])
        words = words_of(text)
        if not text[: first.col_offset].strip():  # or it shares its line with the header
            self._lines_of_bodies.update(span)
        if "global" in words:
            self._statements.append(_TopLevelPiece(text, words, self._bound_in(span, words)))
        assigned = {
            name
            for name in words.intersection(self._scopes.attribute_stores)
            if any(store.lineno in span for store in self._scopes.attribute_stores[name])
        }
        members = {function.name, *assigned}
        inferred = assigned if function.returns else members
        self.bodies.append(_BodyPiece(function, text, words, members, inferred))

    def _pieces_of(self, node: ast.stmt) -> Iterator[_TopLevelPiece]:
        if isinstance(node, ast.Import | ast.ImportFrom):
            origin = self._scopes.origin(node) if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                about = None if alias.name == "*" else [bound_name(alias)]
                yield _TopLevelPiece(f"{origin} {alias.name} {alias.asname}", set(), about)
            return
        start = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
        span = range(start, (node.end_lineno or 0) + 1)
        text = "".join(self._lines[line - 1] for line in span if line not in self._lines_of_bodies)
        words = words_of(text)
        yield _TopLevelPiece(text, words, self._borne_on(node, span, words))

    def _bound_in(self, lines: Collection[int], words: set[str]) -> set[str]:
        return {
            name
            for name in words.intersection(self.top_level)
            if any(getattr(at, "lineno", 0) in lines for at in self._scopes.top.bindings[name])
        }

    def _borne_on(self, node: ast.stmt, span: range, words: set[str]) -> set[str] | None:
        """A definition bears on its name. Any other statement may change all that it mentions."""
        own_lines = set(span) - self._lines_of_bodies
        bound = self._bound_in(own_lines, words)
        has_star = any(star.lineno in span for star in self._scopes.stars)
        guards_the_rest = guards_after(node, self._scopes.guards_of)
        if has_star or guards_the_rest or "__getattr__" in bound:
            return None
        only_binds = isinstance(node, Function | ast.ClassDef | ast.Assign | ast.AnnAssign)
        return bound if bound and only_binds else words.intersection(self.top_level)
