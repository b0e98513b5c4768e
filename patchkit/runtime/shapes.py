"""Parameter lists, as adapters see them."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Callable, Collection, Mapping
from inspect import Parameter
from typing import Any

Function = Callable[..., Any]
POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)


class _Omitted:
    def __reduce__(self) -> str:
        return "OMITTED"


OMITTED = _Omitted()


class Shape:
    """A parameter list, cut the ways that adapters need."""

    def __init__(self, parameters: Collection[Parameter]) -> None:
        kinds = {each.kind for each in parameters}
        self.parameters = list(parameters)
        self.named = {each.name: each for each in parameters if each.kind in (*POSITIONAL, Parameter.KEYWORD_ONLY)}
        self.positional = [each.name for each in parameters if each.kind in POSITIONAL]
        self.required = [name for name, each in self.named.items() if each.default is Parameter.empty]
        self.star_args = Parameter.VAR_POSITIONAL in kinds
        self.star_kwargs = Parameter.VAR_KEYWORD in kinds

    def renamed(self, names: Mapping[str, str]) -> Shape:
        return Shape([each.replace(name=names.get(each.name, each.name)) for each in self.parameters])


def signature_of(function: Function) -> inspect.Signature:
    """From Python 3.14, annotations are evaluated when first read, and may fail. They are left as text there."""
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        return inspect.signature(function, annotation_format=Format.STRING)
    return inspect.signature(function)


def reads(function: Function) -> tuple[str, ...]:
    """A mapping is a lambda over the parameters that it reads."""
    return function.__code__.co_varnames[: function.__code__.co_argcount]
