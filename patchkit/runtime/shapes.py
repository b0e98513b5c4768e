"""Reading a function's parameters.

From Python 3.14, reading a signature evaluates its annotations. Those may name what is not defined
yet, so a patch must not be the first to evaluate them. This module alone knows how to avoid it.
"""

from __future__ import annotations

import inspect
import sys
from collections.abc import Callable, Collection, Mapping
from inspect import Parameter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

Function = Callable[..., "Any"]

POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
ANNOTATIONS_ARE_LAZY = sys.version_info >= (3, 14)


class _OmittedArgument:
    def __reduce__(self) -> str:
        return "OMITTED"


# The default of an adapter's parameters, by which it sees that the caller gave no argument.
OMITTED = _OmittedArgument()


class Shape:
    """A parameter list, cut the ways that adapters need."""

    def __init__(self, parameters: Collection[Parameter]) -> None:
        self.parameters = list(parameters)
        self.named: dict[str, Parameter] = {}  # all but *args and **kwargs
        self.positional: list[str] = []
        self.required: list[str] = []
        self.star_args = False
        self.star_kwargs = False
        for parameter in parameters:
            if parameter.kind is Parameter.VAR_POSITIONAL:
                self.star_args = True
            elif parameter.kind is Parameter.VAR_KEYWORD:
                self.star_kwargs = True
            else:
                self.named[parameter.name] = parameter
                if parameter.kind in POSITIONAL:
                    self.positional.append(parameter.name)
                if parameter.default is Parameter.empty:
                    self.required.append(parameter.name)

    @classmethod
    def of(cls, function: Function) -> Shape:
        return cls(signature_of(function).parameters.values())

    @property
    def positional_only(self) -> list[str]:
        return self._names_of_kind(Parameter.POSITIONAL_ONLY)

    @property
    def keyword_only(self) -> list[str]:
        return self._names_of_kind(Parameter.KEYWORD_ONLY)

    def _names_of_kind(self, kind: int) -> list[str]:
        return [parameter.name for parameter in self.parameters if parameter.kind == kind]

    def renamed(self, new_names: Mapping[str, str]) -> Shape:
        """The same list, with some of its parameters under other names."""
        parameters = [
            parameter.replace(name=new_names.get(parameter.name, parameter.name))
            for parameter in self.parameters
        ]
        return Shape(parameters)


def inputs_of(formula: Function) -> tuple[str, ...]:
    """The parameters that an expression of a manifest reads. It comes as a lambda over them."""
    code = formula.__code__
    return code.co_varnames[: code.co_argcount]


def signature_of(function: Function, annotation_format: str = "STRING") -> inspect.Signature:
    """A function's signature. Lazy annotations come in that `annotationlib.Format`."""
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        return inspect.signature(function, annotation_format=Format[annotation_format])
    return inspect.signature(function)


def signature_to_show(function: Function) -> inspect.Signature:
    """A signature for the `__signature__` of a stand-in, with annotations as the function's are."""
    if not ANNOTATIONS_ARE_LAZY or "__signature__" in getattr(function, "__dict__", ()):
        return inspect.signature(function)
    signature = LazySignature.__new__(LazySignature)
    signature._function = function
    if inspect.isfunction(inspect.unwrap(function)):
        return signature
    return signature.evaluated()  # it may have no signature, which must be known now


class LazySignature(inspect.Signature):
    """A signature whose annotations are evaluated when someone first looks at it."""

    __slots__ = ("_function",)
    _function: Function

    def __getattr__(self, name: str) -> Any:
        # This is reached while the two slots of the base class are empty.
        if name not in ("_parameters", "_return_annotation"):
            raise AttributeError(name)
        return getattr(self.evaluated(), name)

    def evaluated(self) -> inspect.Signature:
        """The plain signature. It is kept only once every name in its annotations is defined."""
        try:
            signature = signature_of(self._function, "VALUE")
        except NameError:
            return signature_of(self._function, "FORWARDREF")
        self._parameters = signature.parameters
        self._return_annotation = signature.return_annotation
        return signature
