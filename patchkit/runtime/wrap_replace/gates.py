"""Making a *gate*: a function that looks like an original, and sends its calls through a hook.

The patched module defines a *template* for each hook:

    def call(*args, _original=None, _with=..., **kwargs):
        return _with.hook(_original, *args, **kwargs)

A gate is a copy of it that has been given its original. A template may have one more default:

    _mirror=(call, names)   The hook cannot tell how an argument was passed. So an original with
                            those parameter names, or any for "*", gets a faster gate that repeats
                            them and makes `call`.
    _once=how               The original is a dispatcher that calls itself again; see `once`.
"""

from __future__ import annotations

import ast
import functools
import inspect
from _thread import _local
from collections.abc import Callable
from types import CodeType, FunctionType

from patchkit.runtime.forwarders import copy_looks, forwarder_lines, kind_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from patchkit.runtime.shapes import Function

_OWN_PARAMETERS = ("_original", "_with", "_once", "_mirror")  # all are keyword-only
_LINES_OF_TEMPLATE = 2


def forwarded_by(*templates: FunctionType) -> Callable[[Any], FunctionType]:
    """A decorator that sends a function's calls through the templates' hooks."""
    return functools.partial(make_gate, templates)


def make_gate(templates: tuple[FunctionType, ...], original: Any) -> FunctionType:
    """A gate for several hooks, of which the first is innermost."""
    gate = original
    for template in templates:
        gate = _mirroring_gate(template, gate) or _variadic_gate(template, gate)
    return gate  # type: ignore[no-any-return]


def relay(template: FunctionType, function: Function, like: Any) -> FunctionType:
    """A function with the kind and the looks of `like`, whose calls go to `function`."""
    code = _relay_code(kind_of(like))
    stand_in = FunctionType(_placed(code, template.__code__, like), template.__globals__)
    stand_in.__kwdefaults__ = {"_original": function}
    copy_looks(like, stand_in)
    return stand_in


def _variadic_gate(template: FunctionType, inner: Any) -> FunctionType:
    defaults = {**(template.__kwdefaults__ or {}), "_original": inner}
    if "_once" in defaults:
        defaults["_once"] = once(inner, by_arguments=defaults["_once"] == "by arguments")
    gate = _function(template, template.__code__, defaults, inner)
    if kind_of(inner) == "function":
        return gate
    # The template is a plain function, and the gate must be of the original's kind.
    return _function(template, _relay_code(kind_of(inner)), {"_original": gate}, inner)


def _mirroring_gate(template: FunctionType, inner: Any) -> FunctionType | None:
    """A gate with the inner function's own parameters, if the template allows one."""
    defaults = template.__kwdefaults__ or {}
    if "_mirror" not in defaults or not _can_be_mirrored(inner):
        return None
    call, expected_names = defaults["_mirror"]
    parameters = _CodeParameters(inner.__code__)
    if expected_names not in ("*", parameters.names()):
        return None
    code = parameters.gate_code(call, kind_of(inner))
    return _function(template, code, {"_original": inner, "_with": defaults["_with"]}, inner)


def _can_be_mirrored(inner: Any) -> bool:
    if type(inner) is not FunctionType:
        return False
    # A private keyword is a wrapper's own affair. One that compiles itself at its first call
    # takes it no more after that.
    return not any(name.startswith("_") for name in _CodeParameters(inner.__code__).keyword_only)


class _CodeParameters:
    """The parameters that a code object really takes, less those of a gate."""

    def __init__(self, code: CodeType) -> None:
        names = iter(code.co_varnames)
        self.positional = [next(names) for _ in range(code.co_argcount)]
        self.positional_only_count = code.co_posonlyargcount
        keyword_only = [next(names) for _ in range(code.co_kwonlyargcount)]
        self.keyword_only = [name for name in keyword_only if name not in _OWN_PARAMETERS]
        # Each of these two has one item or none.
        self.star_args = [f"*{next(names)}"] if code.co_flags & inspect.CO_VARARGS else []
        self.star_kwargs = [f"**{next(names)}"] if code.co_flags & inspect.CO_VARKEYWORDS else []

    def names(self) -> str:
        """As `_mirror` lists them: "a b *args *keyword **kwargs"."""
        keywords = [f"*{name}" for name in self.keyword_only]
        return " ".join([*self.positional, *self.star_args, *keywords, *self.star_kwargs])

    def gate_code(self, call: str, kind: str) -> CodeType:
        """The code of a gate with these parameters, which are passed on where `call` has `...`."""
        header = [*self.positional, *(self.star_args or ["*"]), *self.keyword_only]
        header += ["_original", "_with", *self.star_kwargs]
        if self.positional_only_count:
            header.insert(self.positional_only_count, "/")
        keywords = [f"{name}={name}" for name in self.keyword_only]
        arguments = ", ".join([*self.positional, *self.star_args, *keywords, *self.star_kwargs])
        return _compile(f"gate({', '.join(header)})", call.replace("...", arguments), kind)


def open_gate(gate: FunctionType, inner: Any) -> None:
    """Make a gate call no hook. Where it can, it becomes the very function that it stood for."""
    is_plain = type(inner) is FunctionType and not inner.__closure__
    if is_plain and inner.__globals__ is gate.__globals__:
        gate.__code__ = inner.__code__
        gate.__defaults__ = inner.__defaults__
        gate.__kwdefaults__ = inner.__kwdefaults__
        return
    if _can_be_mirrored(inner):
        code = _CodeParameters(inner.__code__).gate_code("_original(...)", kind_of(gate))
        gate.__defaults__ = inner.__defaults__
        gate.__kwdefaults__ = {**(inner.__kwdefaults__ or {}), "_original": inner, "_with": None}
    else:
        code = _relay_code(kind_of(gate))
        gate.__kwdefaults__ = {"_original": inner}
    gate.__code__ = _placed(code, gate.__code__, inner)


def _function(
    template: FunctionType, code: CodeType, defaults: dict[str, Any], inner: Any
) -> FunctionType:
    """A function with this code and these keyword defaults, and the looks of `inner`."""
    # It has the patched module's globals, in which tools look up annotations that are strings.
    function = FunctionType(_placed(code, template.__code__, inner), template.__globals__)
    function.__kwdefaults__ = defaults
    if type(inner) is FunctionType:
        function.__defaults__ = inner.__defaults__
        function.__kwdefaults__ = {**(inner.__kwdefaults__ or {}), **defaults}
    copy_looks(inner, function)
    return function


def _placed(code: CodeType, place: CodeType, inner: Any) -> CodeType:
    """A copy of `code` that tracebacks show at `place`, under the name of `inner`.

    Each gate needs its own copy, since compilers keep their results on a code object.
    """
    name = getattr(inner, "__name__", None)
    return code.replace(
        co_filename=place.co_filename,
        co_firstlineno=place.co_firstlineno,
        co_name=name if isinstance(name, str) else place.co_name,
    )


def _relay_code(kind: str) -> CodeType:
    """The code of a function of that kind that only passes its calls to `_original`."""
    return _compile("relay(*args, _original, **kwargs)", "_original(*args, **kwargs)", kind)


@functools.cache
def _compile(header: str, call: str, kind: str) -> CodeType:
    """The code of a forwarder, with positions that lie within a template wherever it is placed."""
    tree = ast.parse("\n".join(forwarder_lines(header, call, kind)))
    for node in ast.walk(tree):
        if isinstance(node, (ast.stmt, ast.expr, ast.keyword, ast.excepthandler)):
            node.lineno = node.end_lineno = min(node.lineno, _LINES_OF_TEMPLATE)
            node.col_offset = node.end_col_offset = 0
    constants = compile(tree, "<gate>", "exec", dont_inherit=True).co_consts
    return next(constant for constant in constants if isinstance(constant, CodeType))


def once(original: Function, by_arguments: bool = False) -> Any:
    """A function `(hook, *args, **kwargs)` that runs the hook once for each call of a dispatcher.

    A dispatcher calls its own name a second time within one call, and that call skips the hook.
    With `by_arguments`, an inner call is the second one only if it has every argument of the
    first. Any other is recursion, and is hooked.
    """
    state = _local()  # `running` has the arguments of the call that this thread is in
    state.running = None

    def watched(*args: object, **kwargs: object) -> object:
        outer = getattr(state, "running", None)
        state.running = (*args, *kwargs.values()) if by_arguments else ()
        try:
            return original(*args, **kwargs)
        finally:
            state.running = outer

    def is_second_call(args: tuple[object, ...], kwargs: dict[str, object]) -> bool:
        running = getattr(state, "running", None)
        if running is None:
            return False
        return not by_arguments or set(map(id, running)) <= set(map(id, (*args, *kwargs.values())))

    def through(hook: Function, /, *args: object, **kwargs: object) -> object:
        if is_second_call(args, kwargs):
            return original(*args, **kwargs)
        return hook(watched, *args, **kwargs)

    return through
