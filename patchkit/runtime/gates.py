"""Making a *gate*: a function that looks like an original, and sends its calls through a hook.

The patched module defines a template for each hook: `def call(*args, _original=None, _with=..., **kwargs)`. A gate is
a copy of it that has been given its original.
"""

from __future__ import annotations

import ast
import functools
import inspect
from collections.abc import Callable
from types import CodeType, FunctionType
from typing import Any

from patchkit.runtime.forwarding import forwarder, kind_of, once, take_looks

_OWN = ("_original", "_with", "_once", "_mirror")  # a gate's own parameters, all keyword-only


def forwarded_by(*templates: FunctionType) -> Callable[[Any], FunctionType]:
    """A decorator that sends a function's calls through the templates' hooks, the first one innermost."""
    return functools.partial(make, templates)


def make(templates: tuple[FunctionType, ...], original: Any) -> FunctionType:
    gate = original
    for template in templates:
        gate = _mirroring(template, gate) or _variadic(template, gate)
    return gate  # type: ignore[no-any-return]


def _variadic(template: FunctionType, inner: Any) -> FunctionType:
    defaults = {**(template.__kwdefaults__ or {}), "_original": inner}
    if "_once" in defaults:
        defaults["_once"] = once(inner, by_arguments=defaults["_once"] == "by arguments")
    gate = _function(template, template.__code__, defaults, inner)
    if kind_of(inner) == "function":
        return gate
    return _function(template, _relay(kind_of(inner)), {"_original": gate}, inner)


def _mirroring(template: FunctionType, inner: Any) -> FunctionType | None:
    """A gate with the inner function's own parameters, if the template says that its hook cannot tell."""
    defaults = template.__kwdefaults__ or {}
    if "_mirror" not in defaults or not _can_be_mirrored(inner):
        return None
    call, expected = defaults["_mirror"]
    names, header, arguments = _parameters(inner.__code__)
    if expected not in ("*", names):
        return None
    code = _compiled(f"gate({header})", call.replace("...", arguments), kind_of(inner))
    return _function(template, code, {"_original": inner, "_with": defaults["_with"]}, inner)


def _can_be_mirrored(inner: Any) -> bool:
    """A private keyword is a wrapper's own affair: one that compiles itself at its first call takes it no more."""
    return type(inner) is FunctionType and not any(name.startswith("_") for name in _names(inner.__code__)[2])


def _parameters(code: CodeType) -> tuple[str, str, str]:
    """Their names as a template lists them, a gate's header with them, and the arguments that pass them on."""
    positional, variadic, keyword_only, keywords = _names(code)
    passed = [*positional, *variadic, *(f"{name}={name}" for name in keyword_only), *keywords]
    header = [*positional, *(variadic or ["*"]), *keyword_only, "_original", "_with", *keywords]
    if code.co_posonlyargcount:
        header.insert(code.co_posonlyargcount, "/")
    listed = [*positional, *variadic, *(f"*{name}" for name in keyword_only), *keywords]
    return " ".join(listed), ", ".join(header), ", ".join(passed)


def _names(code: CodeType) -> tuple[list[str], list[str], list[str], list[str]]:
    names = iter(code.co_varnames)
    positional = [next(names) for _ in range(code.co_argcount)]
    keyword_only = [next(names) for _ in range(code.co_kwonlyargcount)]
    variadic = [f"*{next(names)}"] if code.co_flags & inspect.CO_VARARGS else []
    keywords = [f"**{next(names)}"] if code.co_flags & inspect.CO_VARKEYWORDS else []
    return positional, variadic, [name for name in keyword_only if name not in _OWN], keywords


def unhook(gate: FunctionType, inner: Any) -> None:
    """Make a gate call no hook. Where it can, it becomes the very function that it stood for."""
    if type(inner) is FunctionType and not inner.__closure__ and inner.__globals__ is gate.__globals__:
        gate.__code__ = inner.__code__
        gate.__defaults__, gate.__kwdefaults__ = inner.__defaults__, inner.__kwdefaults__
        return
    if _can_be_mirrored(inner):
        _, header, arguments = _parameters(inner.__code__)
        code = _compiled(f"gate({header})", f"_original({arguments})", kind_of(gate))
        gate.__defaults__ = inner.__defaults__
        gate.__kwdefaults__ = {**(inner.__kwdefaults__ or {}), "_original": inner, "_with": None}
    else:
        code = _relay(kind_of(gate))
        gate.__kwdefaults__ = {"_original": inner}
    gate.__code__ = _placed(code, gate.__code__, inner)


def _function(template: FunctionType, code: CodeType, defaults: dict[str, Any], inner: Any) -> FunctionType:
    """It has the patched module's globals, in which tools look up annotations that are strings."""
    function = FunctionType(_placed(code, template.__code__, inner), template.__globals__)
    function.__kwdefaults__ = defaults
    if type(inner) is FunctionType:
        function.__defaults__ = inner.__defaults__
        function.__kwdefaults__ = {**(inner.__kwdefaults__ or {}), **defaults}
    take_looks(function, inner)
    return function


def _placed(code: CodeType, place: CodeType, inner: Any) -> CodeType:
    """A code object of its own, since compilers keep their results on it. Tracebacks show the template's line."""
    name = getattr(inner, "__name__", None)
    return code.replace(
        co_filename=place.co_filename,
        co_firstlineno=place.co_firstlineno,
        co_name=name if isinstance(name, str) else place.co_name,
    )


def _relay(kind: str) -> CodeType:
    """The code of a function of that kind that only passes its calls to `_original`."""
    return _compiled("relay(*args, _original, **kwargs)", "_original(*args, **kwargs)", kind)


@functools.cache
def _compiled(header: str, call: str, kind: str) -> CodeType:
    tree = ast.parse("\n".join(forwarder(header, call, kind)))
    for node in ast.walk(tree):
        if isinstance(node, (ast.stmt, ast.expr, ast.keyword, ast.excepthandler)):
            node.lineno = node.end_lineno = min(node.lineno, 2)  # a template has two lines
            node.col_offset = node.end_col_offset = 0
    constants = compile(tree, "<gate>", "exec", dont_inherit=True).co_consts
    return next(constant for constant in constants if isinstance(constant, CodeType))
