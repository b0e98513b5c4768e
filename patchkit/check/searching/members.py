"""The members of all of a release's classes, by their bare names, found in the text alone."""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from patchkit.check.searching import text_search
from patchkit.surface.module_names import module_name
from patchkit.surface.targets import Target
from patchkit.surface.tree import Tree
from patchkit.syntax import parsing

# Each starts with a literal, which makes it fast. Only names of several words are of interest.
_NAME = rb"(_*[a-zA-Z][a-zA-Z0-9]*_\w+)"
_METHOD = re.compile(rb"def %b\(\s*(?:self|cls)\b" % _NAME)
_ATTRIBUTES = [re.compile(rb"self\.%b(?:: | = )" % _NAME), re.compile(rb"\n    %b: " % _NAME)]
_END_OF_HEADER = re.compile(rb":[ \t]*(?:#[^\n]*|\.\.\.)?\r?\n|\): |(?<=[\w\]]): (?=return|pass)")
_OPENING = re.compile(rb"\n( *)(?:def |async def |class (\w+)([^\n]*))")
_FEW = 3  # how many times fewer classes must have a method, for it to count as abandoned

_Place = tuple[str, int]  # a file's path, and an offset in it


class Method(NamedTuple):
    target: Target
    header: ast.FunctionDef | None  # None if it could not be read

    @property
    def result(self) -> ast.expr | None:
        return self.header.returns if self.header else None


class MemberChanges(NamedTuple):
    vanished: dict[str, Target]  # no class has it any more, and no code mentions it
    abandoned: dict[str, Target]  # a protocol has dropped it, and so have most classes
    redeclared: frozenset[str]  # the methods of which some header is no longer there


def changes(old: Tree, new: Tree) -> MemberChanges:
    before, now = old.derived(_Index), new.derived(_Index)
    vanished, abandoned, redeclared = {}, {}, set()
    for name in before.places.keys() - now.places.keys():
        if not text_search.is_mentioned(new, name.decode()):
            if owner := next(before.owners(before.places[name]), None):
                vanished[name.decode()] = owner.target.child(name.decode())
    for name in before.methods.keys() & now.methods.keys():
        old_places, new_places = before.methods[name], now.methods[name]
        if before.headers(old_places) - now.headers(new_places):
            redeclared.add(name.decode())
        if len(old_places) > _FEW * len(new_places):
            had, have = list(before.owners(old_places)), list(now.owners(new_places))
            if protocol := _protocol_without(had, have, new):
                abandoned[name.decode()] = protocol.child(name.decode())
    return MemberChanges(vanished, abandoned, frozenset(redeclared))


def _protocol_without(had: list[_Owner], have: list[_Owner], new: Tree) -> Target | None:
    """Return the protocol that lost a method, unless the method may have gone to a base class."""
    sources = text_search.sources(new)
    of_losers = [sources.get(owner.path, b"") for owner in had if owner not in have]
    for owner in have:
        naming_it = [source for source in of_losers if owner.target.name.encode() in source]
        if owner.is_protocol or (owner not in had and 2 * len(naming_it) > len(of_losers)):
            return None
    return next((owner.target for owner in had if owner.is_protocol), None)


def is_used_from_outside(tree: Tree, name: str) -> bool:
    """Whether a release reads a member from anything but `self`."""
    read = re.compile(rb"(?<![^.\w]self)\.%b\b" % name.encode())
    return any(map(read.search, text_search.sources_with(tree, name).values()))


def methods_named(tree: Tree, name: str) -> list[Method]:
    index, methods = tree.derived(_Index), []
    for place in index.methods.get(name.encode(), ()):
        for owner in index.owners([place]):
            methods.append(Method(owner.target.child(name), _parsed(index.header(place))))
    return methods


def _parsed(header: bytes) -> ast.FunctionDef | None:
    try:
        function = parsing.parse(header + b": ...").body[0]
    except (SyntaxError, ValueError):
        return None
    return function if isinstance(function, ast.FunctionDef) else None


class _Owner(NamedTuple):
    target: Target
    path: str
    is_protocol: bool


class _Index:
    def __init__(self, tree: Tree) -> None:
        self._sources = text_search.sources(tree)
        self.methods: dict[bytes, list[_Place]] = defaultdict(list)
        self.places: dict[bytes, list[_Place]] = defaultdict(list)  # of any member
        for path, source in sorted(self._sources.items()):
            for pattern in (_METHOD, *_ATTRIBUTES):
                for match in pattern.finditer(source):
                    self.places[match[1]].append((path, match.start()))
                    if pattern is _METHOD:
                        self.methods[match[1]].append((path, match.start()))

    def owners(self, places: list[_Place]) -> Iterator[_Owner]:
        """Yield the class around each place that is in one. A parameter may look like a field."""
        for path, offset in places:
            source = b"\n" + self._sources[path]
            line = source[source.rfind(b"\n", 0, offset + 2) + 1 :].partition(b"\n")[0]
            indent = len(line) - len(line.lstrip())
            for blanks, name, bases in reversed(_OPENING.findall(source, 0, offset + 1)):
                if name and len(blanks) < indent:
                    cls = Target(module_name(path), (name.decode(),))
                    yield _Owner(cls, path, b"Protocol" in bases)
                    break
                indent = min(indent, len(blanks))

    def header(self, place: _Place) -> bytes:
        """Return a `def` as far as its last colon."""
        source, offset = self._sources[place[0]], place[1]
        end = _END_OF_HEADER.search(source, offset)
        return source[offset : source.index(b":", end.start())] if end else b""

    def headers(self, places: list[_Place]) -> set[bytes]:
        """Return some text that holds each header. This is much faster than `header`."""
        starts = ((self._sources[path], offset) for path, offset in places)
        return {source[offset : source.find(b":\n", offset)] for source, offset in starts}


def is_set_from_outside(tree: Tree, member: str) -> bool:
    """Whether a file that names `Class` has `other.name = ...` or `add(self, "name", ...)`.

    `member` is "Class.name".
    """
    name = member.partition(".")[2].encode()
    setter = rb"(?<!getattr)(?<!hasattr)\(\s*self,|setattr\(\w+,|register_\w+\("
    sources = _near(tree, member)
    by_name = re.compile(rb"""(%b)\s*["']%b["']""" % (setter, name))
    quoted = re.compile(rb"""%b["']""" % name)  # this is far quicker to look for
    if any(quoted.search(source) and by_name.search(source) for source in sources):
        return True
    if name in tree.derived(_Index).places:  # then the other object is most likely of that class
        return False
    assigned = re.compile(rb"\.%b(?<!\bself\.%b) *(:[^=\n]*)?=(?!=)" % (name, name))
    return any(map(assigned.search, sources))


def is_in_a_subclass(tree: Tree, member: str) -> bool:
    """Whether a class that names `Class` as a base has the member. `member` is "Class.name"."""
    cls, name = (part.encode() for part in member.split("."))
    subclass = re.compile(rb"^class \w+\([^)]*\b%b\b.*?(?=^[a-z@]|\Z)" % cls, re.M | re.DOTALL)
    defined = re.compile(rb"(self\.|\n[ \t]+|def )%b( =|:|\()" % name)
    bodies = (body for source in _near(tree, member) for body in subclass.findall(source))
    return any(map(defined.search, bodies))


def _near(tree: Tree, member: str) -> list[bytes]:
    """Return the sources that have the names of both a member and its class."""
    cls, name = member.split(".")
    with_the_name = text_search.sources_with(tree, name)
    with_the_class = text_search.sources_with(tree, cls).items()
    return [source for path, source in with_the_class if path in with_the_name]
