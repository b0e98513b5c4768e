"""Finding upstream code that parses a function's source, and so would meet a forwarder's."""

from __future__ import annotations

import ast
import functools
import re
from collections.abc import Iterator

from patchkit.rewrites.shared.context import Site
from patchkit.surface.model import Definition, Surface
from patchkit.surface.module import Module
from patchkit.syntax.nodes import Function, dotted

_DEPTH = 3  # of the calls through which a function is followed
_SOURCE_GETTERS = {"inspect.getsource", "inspect.getsourcelines", "getsource"}


def reader_of(site: Site, surface: Surface) -> Definition | None:
    """A function that parses the target's source, if its module, class or bases hand it to one."""
    name = site.target.name
    cls = surface.find(site.target.parent).definition if site.is_member else None
    spellings = {f"self.{name}", f"cls.{name}"} if cls else {name}
    calls = _CallFollower(surface, cls)
    for module, code in _possible_users(site, cls, surface):
        if name in _passed_names(module.source):
            if reader := calls.reader_in(module, code, spellings, _DEPTH):
                return reader
    return None


def _possible_users(
    site: Site, cls: Definition | None, surface: Surface
) -> Iterator[tuple[Module, ast.AST]]:
    if cls is None:
        yield site.module, site.module.syntax
        return
    for ancestor in surface.lineage(cls):
        if ancestor and ancestor.module and ancestor.node:
            yield ancestor.module, ancestor.node


@functools.lru_cache(maxsize=64)
def _passed_names(source: bytes) -> frozenset[str]:
    """The names that may stand as a call's argument. This spares nearly every patch the walk."""
    names = re.findall(rb"[(,]\s*(?:self\.|cls\.)?(\w+)\s*(?=[,)])", source)
    return frozenset(name.decode() for name in names)


class _CallFollower:
    """Follows a function that is passed as an argument. `cls` is what `self` stands for."""

    def __init__(self, surface: Surface, cls: Definition | None) -> None:
        self._surface = surface
        self._cls = cls

    def reader_in(
        self, module: Module, code: ast.AST, spellings: set[str], depth: int
    ) -> Definition | None:
        """The parser of source to which code passes one of these names, in up to `depth` calls."""
        for call in ast.walk(code):
            if isinstance(call, ast.Call) and not spellings.isdisjoint(map(dotted, call.args)):
                callee = self._callee(module, call)
                if callee and (reader := self._reader_through(callee, depth)):
                    return reader
        return None

    def _reader_through(self, callee: Definition, depth: int) -> Definition | None:
        module, function = callee.module, callee.node
        if module is None or not isinstance(function, Function):
            return None
        if _parses_source(function):
            return callee
        if depth == 1 or b"getsource" not in module.source:
            return None
        parameters = {node.arg for node in ast.walk(function.args) if isinstance(node, ast.arg)}
        return self.reader_in(module, function, parameters - {"self", "cls"}, depth - 1)

    def _callee(self, module: Module, call: ast.Call) -> Definition | None:
        receiver, _, method = (dotted(call.func) or "").rpartition(".")
        if self._cls and receiver in ("self", "cls"):
            return self._surface.member(self._cls, method).definition
        if not receiver or receiver.partition(".")[0] in module.scope.names:
            return self._surface.evaluate(module, call.func)
        return None


def _parses_source(function: Function) -> bool:
    called = {dotted(node.func) for node in ast.walk(function) if isinstance(node, ast.Call)}
    return "ast.parse" in called and not called.isdisjoint(_SOURCE_GETTERS)
