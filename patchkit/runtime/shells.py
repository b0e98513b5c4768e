"""A place for a `signature` patch beneath upstream's decorators.

A decorator may register the function, mark it, or turn it into a descriptor. So it is given a shell, which passes
its calls to the function at first, and to the function's adapter once the patch has made that.
"""

from __future__ import annotations

import functools
import inspect
import sys
from collections.abc import Callable

from patchkit.runtime.adapters import compile_maker
from patchkit.runtime.forwarding import forwarder, kind_of
from patchkit.runtime.shapes import Function

shells: dict[str, Shell] = {}


class Shell:
    def __init__(self, target: str, function: Function) -> None:
        self.callee = [function]  # a list, since a tracing compiler can follow a call of its item
        lines = forwarder("adapted(*args, **kwargs)", "_callee[0](*args, **kwargs)", kind_of(function))
        self.function = compile_maker(target, function, ["_callee"], [], lines)(self.callee)
        functools.update_wrapper(self.function, function)
        if sys.version_info < (3, 14):  # from then on, this would evaluate the annotations
            vars(self.function)["__signature__"] = inspect.signature(function)


def adaptable(target: str) -> Callable[[Function], Function]:
    """The innermost decorator of a function that a `signature` patch is about."""

    def decorate(function: Function) -> Function:
        shells[target] = Shell(target, function)
        return shells[target].function

    return decorate
