"""A signature whose annotations are evaluated when it is first read, as those of a function are from Python 3.14."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Callable
from typing import Any


class LazySignature(inspect.Signature):
    __slots__ = ("_function",)
    _function: Callable[..., Any]

    @classmethod
    def of(cls, function: Callable[..., Any]) -> inspect.Signature:
        if not inspect.isfunction(inspect.unwrap(function)):
            return _read(function)[0]  # it may have no signature, which must be known now
        signature = cls.__new__(cls)
        signature._function = function
        return signature

    def __getattr__(self, name: str) -> Any:
        """Reached while the base class's slots are empty."""
        if name not in ("_parameters", "_return_annotation"):
            raise AttributeError(name)
        signature, is_complete = _read(self._function)
        if is_complete:
            setattr(self, name, getattr(signature, name))
        return getattr(signature, name)


def _read(function: Callable[..., Any]) -> tuple[inspect.Signature, bool]:
    """The signature, and whether every name in its annotations is defined by now."""
    try:
        return inspect.signature(function), True
    except NameError:
        if sys.version_info >= (3, 14):
            from annotationlib import Format

            return inspect.signature(function, annotation_format=Format.FORWARDREF), False
        raise
