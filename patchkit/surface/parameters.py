"""What a function or a class takes, generated constructors included."""

from __future__ import annotations

import ast
from collections.abc import Iterable
from inspect import Parameter as Kinds
from inspect import _ParameterKind

import msgspec

from patchkit.surface import fields
from patchkit.surface.model import Definition, Surface
from patchkit.syntax.nodes import (
    Function,
    decorator_names,
    dotted,
    is_overload,
    positional_parameters,
)

POSITIONAL = (Kinds.POSITIONAL_ONLY, Kinds.POSITIONAL_OR_KEYWORD)
VARIADIC = (Kinds.VAR_POSITIONAL, Kinds.VAR_KEYWORD)


class Parameter(msgspec.Struct, frozen=True):
    """An `inspect.Parameter` with syntax for its default and annotation. Lists sort by `kind`."""

    name: str
    kind: _ParameterKind
    default: ast.expr | None = None
    annotation: ast.expr | None = None

    @property
    def is_required(self) -> bool:
        return self.default is None and self.kind not in VARIADIC


def named(parameters: list[Parameter]) -> dict[str, Parameter]:
    """Return the parameters by name, without `*args` and `**kwargs`."""
    return {parameter.name: parameter for parameter in parameters if parameter.kind not in VARIADIC}


def of_kind(parameters: list[Parameter], *kinds: _ParameterKind) -> list[Parameter]:
    """Return the parameters that are of one of these kinds."""
    return [parameter for parameter in parameters if parameter.kind in kinds]


def positional_names(parameters: list[Parameter]) -> list[str]:
    """Return the names of the parameters that a positional argument can fill, in order."""
    return [parameter.name for parameter in of_kind(parameters, *POSITIONAL)]


def required_names(parameters: list[Parameter]) -> set[str]:
    """Return the names of the parameters that every call must fill."""
    return {parameter.name for parameter in parameters if parameter.is_required}


def of_arguments(arguments: ast.arguments) -> list[Parameter]:
    """Return all the parameters of a `def` or a lambda, as they are written."""
    positional = positional_parameters(arguments)
    defaults = [None] * (len(positional) - len(arguments.defaults)) + arguments.defaults
    parameters = []
    for node, default in zip(positional, defaults, strict=True):
        is_before_slash = node in arguments.posonlyargs
        kind = Kinds.POSITIONAL_ONLY if is_before_slash else Kinds.POSITIONAL_OR_KEYWORD
        parameters.append(Parameter(node.arg, kind, default, node.annotation))
    if arguments.vararg:
        parameters.append(Parameter(arguments.vararg.arg, Kinds.VAR_POSITIONAL))
    for node, default in zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True):
        parameters.append(Parameter(node.arg, Kinds.KEYWORD_ONLY, default, node.annotation))
    if arguments.kwarg:
        parameters.append(Parameter(arguments.kwarg.arg, Kinds.VAR_KEYWORD))
    return parameters


def of_method(method: Function) -> list[Parameter]:
    """Return the parameters of a function in a class's body, without `self` or `cls`."""
    parameters = of_arguments(method.args)
    if "staticmethod" in decorator_names(method) or not of_kind(parameters, *POSITIONAL):
        return parameters
    return parameters[1:]


def has_receiver(function: Definition) -> bool:
    """Whether a definition is a method that is passed `self` or `cls`."""
    if not isinstance(function.node, Function) or len(function.target.path) < 2:
        return False
    return "staticmethod" not in decorator_names(function.node)


def of_call(surface: Surface, callee: Definition) -> list[Parameter] | None:
    """Return the parameters that a caller fills, without `self`; None if the source hides them."""
    if callee.kind == "class":
        return _of_constructor(surface, callee)
    function = callee.node
    if not isinstance(function, Function):
        return None
    # An overload is one form of several, and releases correct a stub without changing the code.
    if is_overload(function) or (callee.module and callee.module.is_compiled):
        return None
    return of_method(function) if has_receiver(callee) else of_arguments(function.args)


def _of_constructor(surface: Surface, cls: Definition) -> list[Parameter] | None:
    """Read the constructor of the first class in the lineage that writes or generates one."""
    may_have_another = False
    for ancestor in surface.lineage(cls):
        if ancestor and ancestor.target.name in fields.EMPTY_BASES:
            # A protocol has a stand-in constructor, which looks for another one when it is called.
            may_have_another |= ancestor.target.name == "Protocol"
            continue
        if ancestor is None or ancestor.module is None:
            return None
        scope = surface.scope_of(ancestor)
        if "__init__" in scope.names:
            method = surface.member(ancestor, "__init__").definition
            return of_call(surface, method) if method and method.kind == "function" else None
        if scope.annotations and _is_made_a_dataclass_by_a_base(surface, ancestor):
            return None
        if fields.generator_of(surface, ancestor):
            return _of_generated_constructor(surface, ancestor)
        if "__new__" in scope.names or ancestor.module.is_compiled:
            return None
        # A decorator may write one from the annotations, as those of attrs do.
        may_have_another |= bool(scope.annotations and getattr(ancestor.node, "decorator_list", ()))
    return None if may_have_another else []


def _is_made_a_dataclass_by_a_base(surface: Surface, cls: Definition) -> bool:
    """Whether a base's `__init_subclass__` calls `dataclass`. It may then do anything else too."""
    for base in filter(None, surface.lineage(cls)[1:]):
        for hook in surface.scope_of(base).history.get("__init_subclass__", ()):
            calls = (node for node in ast.walk(hook.node) if isinstance(node, ast.Call))
            if any(dotted(call.func) in ("dataclass", "dataclasses.dataclass") for call in calls):
                return True
    return False


def of_field(field: fields.Field) -> Parameter:
    kind = Kinds.KEYWORD_ONLY if field.is_keyword_only else Kinds.POSITIONAL_OR_KEYWORD
    return Parameter(field.name, kind, field.default, field.annotation)


def _of_generated_constructor(surface: Surface, cls: Definition) -> list[Parameter] | None:
    declared = fields.of_class(surface, cls)
    return None if declared is None else of_fields(declared, fields.allows_extra(surface, cls))


def of_fields(declared: Iterable[fields.Field], allows_extra: bool) -> list[Parameter]:
    """Return what a constructor takes that is generated from some fields."""
    parameters = list(map(of_field, declared))
    if allows_extra:
        parameters.append(Parameter("extra_data", Kinds.VAR_KEYWORD))
    return sorted(parameters, key=lambda parameter: parameter.kind)
