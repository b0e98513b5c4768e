"""The members of all of a release's classes, by their bare names, found in the text alone."""

from __future__ import annotations

import ast
import functools
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from patchkit.check.searching import text_search
from patchkit.check.searching.own_calls import CallShape, sent_names
from patchkit.surface.module_names import module_name
from patchkit.surface.parameters import of_method
from patchkit.surface.targets import Target
from patchkit.surface.tree import Tree
from patchkit.syntax import parsing

# Each starts with a literal, which makes it fast. Of attributes, only names of several words count.
_NAME = rb"(_*[a-zA-Z][a-zA-Z0-9]*_\w+)"
_METHOD = re.compile(rb"def (\w+)\(\s*(?:self|cls)\b")
_STATIC_METHOD = re.compile(rb"@staticmethod\s+(?:@\w+\s+)*(def (\w+)\()")
_CALL_ON_A_FIELD = re.compile(rb"self\.\w+\.\w+(?=\()")
_ATTRIBUTES = [re.compile(rb"self\.%b(?:: | = )" % _NAME), re.compile(rb"\n    %b: " % _NAME)]
_PUT_ON_ANOTHER = re.compile(rb"\.(?<!self\.)%b = " % _NAME)
_SETS = rb"(?!getattr|hasattr|delattr)[\w.]*(\(self, \w+,|register_\w+\()"  # by a variable's name
_IN_A_CLASS = rb"\n(?: {1,4}|\t)"  # what stands further in is a parameter or a local variable
_LAST_WORD = re.compile(rb"\w+\Z")
_END_OF_HEADER = re.compile(rb":[ \t]*(?:#[^\n]*|\.\.\.)?\r?\n|\): |(?<=[\w\]]): (?=return|pass)")
_OPENING = re.compile(rb"\n( *)(?:def |async def |class (\w+)([^\n]*))")
_FEW = 3  # how many times fewer classes must have a method, for it to count as abandoned
_MANY = 6  # classes with one method, to show that they implement an interface
OF_CONTAINERS = {name for kind in (dict, list, set, str) for name in dir(kind)}

_Place = tuple[str, int]  # a file's path, and an offset in it


class Method(NamedTuple):
    target: Target
    header: ast.FunctionDef | None  # None if it could not be read

    @property
    def result(self) -> ast.expr | None:
        return self.header.returns if self.header else None


class MemberChanges(NamedTuple):
    vanished: dict[str, Target]  # no class has it any more, and no code mentions it
    unset: dict[str, Target]  # each `holder.name` that a module assigned, and no code has now
    abandoned: dict[str, Target]  # a protocol has dropped it, and so have most classes
    redeclared: frozenset[str]  # the methods of which some header is no longer there
    # Each `self.field.method` that the old release called, if most such methods have changed.
    called_on_fields: frozenset[str]


class Decline(NamedTuple):
    """Many methods of one name took a call, and few do now."""

    target: Target
    before: int
    now: int
    is_dropped: bool  # most classes have no such method any more


def changes(old: Tree, new: Tree) -> MemberChanges:
    before, now = old.derived(_Index), new.derived(_Index)
    vanished, abandoned, redeclared, overhauled = {}, {}, set(), set()
    for name in before.places.keys() - now.places.keys():
        if not text_search.is_mentioned(new, name.decode()):
            if owner := next(before.owners(before.places[name]), None):
                vanished[name.decode()] = owner.target.child(name.decode())
    for name, old_places in before.methods.items():
        new_places = now.methods.get(name, [])
        old_headers = before.headers(old_places)
        lost = old_headers.keys() - now.headers(new_places).keys()
        if lost and new_places:
            redeclared.add(name.decode())
        is_dropped = len(old_places) > _FEW * len(new_places)
        is_respelled = 2 * sum(old_headers[header] for header in lost) > len(old_places)
        if len(old_places) >= _MANY and (is_dropped or is_respelled):
            overhauled.add(name)
        if is_dropped and new_places and b"_" in name:
            had, have = list(before.owners(old_places)), list(now.owners(new_places))
            if protocol := _protocol_without(had, have, new):
                abandoned[name.decode()] = protocol.child(name.decode())
    overhauled -= {name.encode() for name in OF_CONTAINERS}
    sources = text_search.sources(old).values()
    calls = {call for source in sources for call in _CALL_ON_A_FIELD.findall(source)}
    called = (call.decode() for call in calls if call.rpartition(b".")[2] in overhauled)
    unset = _no_longer_put_on_others(old, new)
    return MemberChanges(vanished, unset, abandoned, frozenset(redeclared), frozenset(called))


def _no_longer_put_on_others(old: Tree, new: Tree) -> dict[str, Target]:
    """Return each such `state.name`, where `state` may be another library's object."""
    unset = {}
    in_classes, now = old.derived(_Index).places, text_search.sources(new)
    for path, source in sorted(text_search.sources(old).items()):
        for store in _PUT_ON_ANOTHER.finditer(source) if source != now.get(path) else ():
            name = store[1].decode()
            if store[1] not in in_classes and not text_search.is_mentioned(new, name):
                if holder := _word_before(source, store.start()):
                    unset[f"{holder}.{name}"] = Target(module_name(path), (name,))
    return unset


def is_in_several_files(tree: Tree, name: str) -> bool:
    return len(text_search.sources_with(tree, name)) > 1


def decline(old: Tree, new: Tree, call: CallShape) -> Decline | None:
    """Return how many methods of a call's name take it, if that has gone from most to few."""
    before, now = old.derived(_Index), new.derived(_Index)
    old_places, new_places = (index.methods.get(call.name.encode(), []) for index in (before, now))
    fitted, fitting = before.fitting(old_places, call), now.fitting(new_places, call)
    is_dropped = len(old_places) > _FEW * len(new_places)
    if len(fitted) < _MANY or (2 * len(fitted) < len(old_places) and not is_dropped):
        return None
    owners = list(before.owners(fitted)) if len(fitted) > _FEW * len(fitting) else []
    if not owners or any(owner.is_protocol for owner in now.owners(fitting)):
        return None  # a protocol may have come to hold the one implementation
    owner = next((owner for owner in owners if owner.is_protocol), owners[0])
    return Decline(owner.target.child(call.name), len(fitted), len(fitting), is_dropped)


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


@functools.lru_cache(maxsize=1024)
def _parsed(header: bytes) -> ast.FunctionDef | None:
    try:
        function = parsing.parse(header + b": ...").body[0]
    except (SyntaxError, ValueError):
        return None
    return function if isinstance(function, ast.FunctionDef) else None


class _Owner(NamedTuple):
    target: Target
    path: str
    is_protocol: bool  # or an abstract class


class _Index:
    def __init__(self, tree: Tree) -> None:
        self._sources = text_search.sources(tree)
        self.methods: dict[bytes, list[_Place]] = defaultdict(list)
        self.places: dict[bytes, list[_Place]] = defaultdict(list)  # of any member
        self._static: set[_Place] = set()
        self._owner = functools.cache(self._find_owner)
        for path, source in sorted(self._sources.items()):
            for match in _METHOD.finditer(source):
                self._add_method(match[1], (path, match.start()))
            for match in _STATIC_METHOD.finditer(source):
                self._add_method(match[2], (path, match.start(1)))
                self._static.add((path, match.start(1)))
            for match in (match for form in _ATTRIBUTES for match in form.finditer(source)):
                self.places[match[1]].append((path, match.start()))

    def _add_method(self, name: bytes, place: _Place) -> None:
        self.methods[name].append(place)
        if b"_" in name.lstrip(b"_"):
            self.places[name].append(place)

    def owners(self, places: list[_Place]) -> Iterator[_Owner]:
        """Give the class around each place that is in one. A parameter may look like a field."""
        return filter(None, map(self._owner, places))

    def _find_owner(self, place: _Place) -> _Owner | None:
        path, offset = place
        source = b"\n" + self._sources[path]
        line_start = source.rfind(b"\n", 0, offset + 2) + 1
        line = source[line_start : source.find(b"\n", line_start)]
        indent = len(line) - len(line.lstrip())
        # Nothing before the latest class at the left margin can be around it.
        start = max(source.rfind(b"\nclass ", 0, offset + 1), 0)
        for blanks, name, bases in reversed(_OPENING.findall(source, start, offset + 1)):
            if name and len(blanks) < indent:
                cls = Target(module_name(path), (name.decode(),))
                return _Owner(cls, path, b"Protocol" in bases or b"(ABC" in bases)
            indent = min(indent, len(blanks))
        return None

    def header(self, place: _Place) -> bytes:
        """Return a `def` as far as its last colon. A static method is given a `self` too."""
        source, offset = self._sources[place[0]], place[1]
        end = _END_OF_HEADER.search(source, offset)
        header = source[offset : source.index(b":", end.start())] if end else b""
        return header.replace(b"(", b"(self, ", 1) if place in self._static else header

    def fitting(self, places: list[_Place], call: CallShape) -> list[_Place]:
        """Return those of some methods that take a call."""
        headers = ((place, _parsed(self.header(place))) for place in places)
        return [at for at, header in headers if header and not call.misses(of_method(header))]

    def headers(self, places: list[_Place]) -> Counter[bytes]:
        """Count some text that holds each header. This is much faster than `header`."""
        starts = ((self._sources[path], offset) for path, offset in places)
        return Counter(source[offset : source.find(b":\n", offset)] for source, offset in starts)


def is_set_from_outside(tree: Tree, member: str) -> bool:
    """Whether a file that names `Class` has `other.name = ...` or `add(self, "name", ...)`.

    `member` is "Class.name".
    """
    name = member.partition(".")[2].encode()
    setter = rb"(?<!getattr)(?<!hasattr)\(\s*self,|setattr\(\w+,|register_\w+\("
    sources = _near(tree, member)
    by_name = re.compile(rb"""(%b)\s*["']%b["']""" % (setter, name))
    quoted = re.compile(rb"""%b["']""" % name)  # this is far quicker to look for
    in_a_loop = re.compile(rb"""for [\w, ]+ in [(\[][^:]*["']%b["'][^:]*:\s*%b""" % (name, _SETS))
    for source in filter(quoted.search, sources):
        if by_name.search(source) or in_a_loop.search(source):
            return True
    if name in tree.derived(_Index).places:  # then the other object is most likely of that class
        return False
    assigned = re.compile(rb"\.%b(?<!\bself\.%b) *(:[^=\n]*)?=(?!=)" % (name, name))
    return any(map(assigned.search, sources))


def owners_of(tree: Tree, name: str) -> list[Target]:
    """Return the classes that have a member, if its name has several words."""
    index = tree.derived(_Index)
    return [owner.target for owner in index.owners(index.places.get(name.encode(), []))]


def is_in_a_subclass(tree: Tree, member: str) -> bool:
    """Whether a class that names `Class` as a base has the member. `member` is "Class.name"."""
    cls, name = (part.encode() for part in member.split("."))
    subclass = re.compile(rb"^class \w+\([^)]*\b%b\b.*?(?=^[a-z@]|\Z)" % cls, re.M | re.DOTALL)
    defined = re.compile(rb"(self\.|%b|def )%b( =|:|\()" % (_IN_A_CLASS, name))
    bodies = (body for source in _near(tree, member) for body in subclass.findall(source))
    return any(map(defined.search, bodies))


def _near(tree: Tree, member: str) -> list[bytes]:
    """Return the sources that have the names of both a member and its class."""
    cls, name = member.split(".")
    with_the_name = text_search.sources_with(tree, name)
    with_the_class = text_search.sources_with(tree, cls).items()
    return [source for path, source in with_the_class if path in with_the_name]


def newly_read(old: Tree, new: Tree, cls: str, names: frozenset[str]) -> dict[str, Target]:
    """Return the members that a module newly reads from a variable which is named after a class.

    `pool.size` counts for `BlockPool`. Each name comes with such a module.
    """
    readers = {name: _reader_of(new, cls, name) for name in sorted(names)}
    return {name: one for name, one in readers.items() if one and not _reader_of(old, cls, name)}


def _reader_of(tree: Tree, cls: str, name: str) -> Target | None:
    """A file that has the name in quotes is taken to ask whether the member is there."""
    read = re.compile(rb"\.%b\b(?! *=[^=])" % name.encode())
    for path, source in sorted(text_search.sources_with(tree, name).items()):
        for match in read.finditer(source) if b'"%b"' % name.encode() not in source else ():
            holder = _word_before(source, match.start())
            if holder.islower() and _ends_with_words(cls, holder):
                return Target(module_name(path))
    return None


def _ends_with_words(cls: str, variable: str) -> bool:
    spelling = variable.replace("_", "")
    return cls.lower().endswith(spelling) and cls[-len(spelling)].isupper()


def _word_before(source: bytes, offset: int) -> str:
    word = _LAST_WORD.search(source, max(source.rfind(b" ", 0, offset), 0), offset)
    return word[0].decode() if word else ""


def most_sent_to(tree: Tree) -> Target | None:
    """Return the class that has most of the methods which are called by a string."""
    owners = Counter(owner for name in sorted(sent_names(tree)) for owner in owners_of(tree, name))
    return owners.most_common(1)[0][0] if owners else None
