"""Compiling an adapter's source, together with the objects that the source refers to.

The objects are the parameters of an outer function, the *maker*, so the adapter reads them from
closure cells and adds no name to any module:

    def _adapter(_implementation, _OMITTED, _make_s, ...):
        def _convert(ms): ...
        def adapted(*args, **kwargs):
            count = len(args)
            _call = _convert if <the call is of the other signature> else _implementation
            return _call(*args, **kwargs)
        return adapted
"""

from __future__ import annotations

import functools
import inspect
import linecache
from collections.abc import Callable, Iterable, Sequence

from patchkit.hook.digests import digest_of
from patchkit.runtime import usage
from patchkit.runtime.forwarders import copy_methods, forwarder_lines, indented, kind_of
from patchkit.runtime.shapes import OMITTED, Function, Shape
from patchkit.runtime.signature.direct import DirectWriter, can_be_direct


class AdapterWriter:
    """Gives names to the objects that one adapter's source refers to, and compiles that source."""

    def __init__(self, implementation: Function) -> None:
        self.implementation = implementation
        self._objects: dict[str, object] = {"_implementation": implementation, "_OMITTED": OMITTED}
        # An adapter has its implementation's globals, where these names may mean something else.
        for builtin in (isinstance, len, min, type, TypeError):
            self._objects[builtin.__name__] = builtin
        self._formulas: dict[str, Function] = {}

    def refer(self, hint: str, value: object) -> str:
        """The name by which the source can use a value."""
        name = f"_{hint}"
        if self._objects.get(name, value) is not value:
            name = f"{name}_{len(self._objects)}"
        self._objects[name] = value
        return name

    def refer_to_formula(self, hint: str, formula: Function) -> str:
        """The same for a *formula*: an expression from the manifest, as a lambda."""
        name = self.refer(hint, formula)
        self._formulas[name] = formula
        return name

    def compile(
        self, patch: str, converter: list[str], converts_if: str, shapes: Sequence[Shape]
    ) -> Function:
        """The adapter, with the looks of its implementation.

        `shapes` are the signatures that it relates. They are left out if more than a call's shape
        and the formulas decide what the adapter does, which rules out a direct one.
        """
        if usage.FILE:
            use = f"{self.implementation.__qualname__}(...) by {patch}"
            converts_if = f"({converts_if}) and not {self.refer('record', usage.record)}({use!r})"
        lines = forwarder_lines(
            "adapted(*args, **kwargs)",
            "_call(*args, **kwargs)",
            kind_of(self.implementation),
            before=["count = len(args)", f"_call = _convert if {converts_if} else _implementation"],
        )
        make = compile_maker(patch, self.implementation, self._objects, lines, converter)
        adapter = self._direct(patch, make, shapes) or make(**self._objects)
        functools.update_wrapper(adapter, self.implementation)
        copy_methods(self.implementation, adapter)
        return adapter

    def _direct(
        self, patch: str, make_general: Callable[..., Function], shapes: Sequence[Shape]
    ) -> Function | None:
        if not shapes or usage.FILE or not can_be_direct(self.implementation):
            return None
        direct = DirectWriter(make_general, self._objects, self._formulas, shapes)
        lines = direct.lines()
        if not lines:
            return None
        return compile_maker(patch, self.implementation, direct.objects, lines)(**direct.objects)


def compile_maker(
    patch: str,
    implementation: Function,
    names: Iterable[str],
    lines: list[str],
    helpers: Sequence[str] = (),
) -> Callable[..., Function]:
    """A function from the objects of these names to the function `adapted` that `lines` define."""
    body = [*helpers, f"# patchkit: {patch}", *lines, "return adapted"]
    source = "\n".join([f"def _adapter({', '.join(names)}):", *indented(body), ""])
    filename = f"<patchkit: {patch} {digest_of(source)[:8]}>"
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    # Tools that unwrap the adapter look its names up in the implementation's globals.
    namespace = getattr(inspect.unwrap(implementation), "__globals__", {})
    defined: dict[str, Callable[..., Function]] = {}
    exec(compile(source, filename, "exec", dont_inherit=True), namespace, defined)
    return defined["_adapter"]
