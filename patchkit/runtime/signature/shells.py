"""A place for a `signature` patch beneath upstream's decorators.

A decorator may register the function, mark it, or turn it into a descriptor. So it is given a
*shell*, which passes its calls to the function at first, and to the function's adapter once the
patch has made that.
"""

from __future__ import annotations

import functools
from collections.abc import Callable

from patchkit.runtime.forwarders import forwarder_lines, kind_of
from patchkit.runtime.shapes import ANNOTATIONS_ARE_LAZY, Function, signature_of
from patchkit.runtime.signature.writer import compile_maker

shells: dict[str, Shell] = {}  # by target


class Shell:
    """`function` looks like the original, and calls whatever is in `callee[0]`."""

    def __init__(self, target: str, original: Function) -> None:
        self.callee = [original]  # a list, since a tracing compiler can follow a call of its item
        call = "_callee[0](*args, **kwargs)"
        lines = forwarder_lines("adapted(*args, **kwargs)", call, kind_of(original))
        self.function = compile_maker(target, original, ["_callee"], lines)(self.callee)
        functools.update_wrapper(self.function, original)
        if not ANNOTATIONS_ARE_LAZY:
            # For decorators that read a signature without following `__wrapped__`.
            vars(self.function)["__signature__"] = signature_of(original)


def adaptable(target: str) -> Callable[[Function], Function]:
    """The innermost decorator of a function that a `signature` patch is about."""

    def decorate(function: Function) -> Function:
        shells[target] = Shell(target, function)
        return shells[target].function

    return decorate
