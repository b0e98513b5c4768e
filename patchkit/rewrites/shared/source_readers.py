"""Finding upstream code that parses a function's source, and so would meet a forwarder's in its place."""

from __future__ import annotations

import ast
import functools
import re
from collections.abc import Iterator

from patchkit.rewrites.shared.context import Site
from patchkit.surface.model import Definition, Surface
from patchkit.surface.module import Module
from patchkit.surface.scope import Function, dotted

_DEPTH = 3  # of the calls through which a function is followed


def reader_of(site: Site, surface: Surface) -> Definition | None:
    """A function that parses the target's source, to which the target's module, class or bases hand it."""
    name = site.target.name
    cls = surface.find(site.target.parent).definition if len(site.target.path) > 1 else None
    spellings = {f"self.{name}", f"cls.{name}"} if cls else {name}
    for module, code in _users(site, cls, surface):
        if name in _passed_names(module.source):
            for callee in _given(code, spellings, module, cls, surface):
                if reader := _follow(callee, cls, surface, _DEPTH):
                    return reader
    return None


def _users(site: Site, cls: Definition | None, surface: Surface) -> list[tuple[Module, ast.AST]]:
    if cls is None:
        return [(site.module, site.module.syntax)]
    return [(base.module, base.node) for base in surface.lineage(cls) if base and base.module and base.node]


@functools.lru_cache(maxsize=64)
def _passed_names(source: bytes) -> frozenset[str]:
    """What may stand as a call's argument. It spares nearly every patch the walk."""
    found = re.findall(rb"[(,]\s*(?:self\.|cls\.)?(\w+)\s*(?=[,)])", source)
    return frozenset(name.decode() for name in found)


def _given(
    code: ast.AST, spellings: set[str], module: Module, cls: Definition | None, surface: Surface
) -> Iterator[Definition]:
    """The functions that the code calls with one of these names as an argument."""
    for call in ast.walk(code):
        if isinstance(call, ast.Call) and not spellings.isdisjoint(map(dotted, call.args)):
            receiver, _, method = (dotted(call.func) or "").rpartition(".")
            if cls and receiver in ("self", "cls"):
                callee = surface.member(cls, method).definition
            elif receiver.partition(".")[0] in module.scope.names or not receiver:
                callee = surface.evaluate(module, call.func)
            else:
                continue
            if callee and callee.module and isinstance(callee.node, Function):
                yield callee


def _follow(callee: Definition, cls: Definition | None, surface: Surface, depth: int) -> Definition | None:
    assert callee.module and isinstance(callee.node, Function)
    called = {dotted(call.func) for call in ast.walk(callee.node) if isinstance(call, ast.Call)}
    if "ast.parse" in called and called & {"inspect.getsource", "inspect.getsourcelines", "getsource"}:
        return callee
    if depth == 1 or b"getsource" not in callee.module.source:
        return None
    parameters = {parameter.arg for parameter in ast.walk(callee.node.args) if isinstance(parameter, ast.arg)}
    further = _given(callee.node, parameters - {"self", "cls"}, callee.module, cls, surface)
    return next(filter(None, (_follow(inner, cls, surface, depth - 1) for inner in further)), None)
