"""Functions that stand in another's place and pass their calls on."""

import sys

from patchkit import PatchError
from patchkit.runtime.names import resolve

TYPE_CHECKING = False
if TYPE_CHECKING:
    import inspect
    from collections.abc import Callable, Sequence
    from typing import Any

    Function = Callable[..., Any]

_KINDS = {0x20: "generator", 0x80: "coroutine", 0x200: "async generator"}  # by code flag

# An async generator has no `yield from`.
_RELAY = """\
_inner = {call}
try:
    _item = await _inner.__anext__()
    while True:
        try:
            _sent = yield _item
        except GeneratorExit:
            await _inner.aclose()
            raise
        except BaseException as _error:
            _item = await _inner.athrow(_error)
        else:
            _item = await _inner.asend(_sent)
except StopAsyncIteration:
    return"""


def kind_of(function: object) -> str:
    flags = getattr(getattr(function, "__code__", None), "co_flags", 0)
    return next((kind for flag, kind in _KINDS.items() if flags & flag), "function")


def forwarder(header: str, call: str, kind: str, before: "Sequence[str]" = ()) -> list[str]:
    """The lines of a function of the given kind that hands on what `call` gives."""
    body = {
        "function": "return {call}",
        "generator": "return (yield from {call})",
        "coroutine": "return await {call}",
        "async generator": _RELAY,
    }[kind].replace("{call}", call)
    keyword = "def" if kind in ("function", "generator") else "async def"
    return [f"{keyword} {header}:", *(f"    {line}" for line in (*before, *body.split("\n")))]


def borrow_methods(original: object, function: object) -> None:
    """Keep `cache_clear` and its like within reach."""
    for name in dir(type(original)):
        if not name.startswith("_") and callable(getattr(original, name, None)):
            setattr(function, name, getattr(original, name))


def is_running(module: str) -> bool:
    return bool(getattr(getattr(sys.modules.get(module), "__spec__", None), "_initializing", False))


def not_loaded(reference: str, patch: str, cause: object, cyclic: bool = False) -> PatchError:
    remedy = "correct `with`, or install its package"
    if cyclic:
        remedy = "import the patched module before that one, or give the code inline: the two import each other"
    return PatchError(f"{patch}: `with: {reference}` cannot be loaded: {cause}\n  next: {remedy}")


def load(reference: str, patch: str) -> "Any":
    try:
        return resolve(reference)
    except (ImportError, AttributeError) as error:
        cyclic = is_running(reference.partition(":")[0])
        raise not_loaded(reference, patch, error, cyclic) from error


def lazy(module: str, patch: str) -> "Any":
    """A module's stand-in that imports it when an attribute is first read. Tracing compilers treat it as a module."""
    stand_in = type(sys)(module)

    def __getattr__(name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        value = vars(stand_in)[name] = load(f"{module}:{name}", patch)
        return value

    vars(stand_in)["__getattr__"] = __getattr__
    return stand_in


def function_of(member: "Any") -> "Any":
    """The function inside a static method, a class method or a property."""
    if isinstance(member, (staticmethod, classmethod)):
        return member.__func__
    if isinstance(member, property):
        return member.fget
    return member.func if type(member).__name__ == "cached_property" else member


def with_function(member: "Any", function: "Function") -> "Any":
    """The reverse of `function_of`: a member of the same kind around another function."""
    if function_of(member) is member:
        return function
    return member.getter(function) if isinstance(member, property) else type(member)(function)


def signature_of(function: "Function") -> "inspect.Signature":
    """From Python 3.14, reading a signature evaluates its annotations, so that is put off until someone looks."""
    import inspect

    if sys.version_info < (3, 14) or "__signature__" in getattr(function, "__dict__", ()):
        return inspect.signature(function)
    from patchkit.runtime.lazy_signature import LazySignature

    return LazySignature.of(function)


def take_looks(function: "Any", original: "Any") -> None:
    """Give a forwarder the name, documentation, signature and marks of what it stands in for.

    It sets no `__wrapped__`. A tool that followed that would compile or show the original's source, as if unpatched.
    """
    import functools

    for name, value in getattr(original, "__dict__", {}).items():
        # A private way to the inner function, such as a compiler keeps, would skip the hook.
        if not (name.startswith("_") and callable(value)):
            vars(function)[name] = value
    for name in functools.WRAPPER_ASSIGNMENTS:
        if hasattr(original, name):
            setattr(function, name, getattr(original, name))
    borrow_methods(original, function)
    try:
        function.__signature__ = signature_of(original)
    except (TypeError, ValueError):
        pass  # a compiled function may have none


def in_place_of(member: "Any") -> "Callable[[Function], Any]":
    """A decorator that gives a forwarder the looks and the binding of what it stands in for."""

    def decorate(function: "Any") -> "Any":
        take_looks(function, function_of(member))
        return with_function(member, function)

    return decorate


def rebind(
    original: "Any", hook: "str | Function", patch: str, *, wraps: bool = False, is_decorated: bool = False
) -> "Any":
    """Replace or wrap something that no `def` in this module made: an import, a class or a value."""
    import inspect

    caller = sys._getframe(1)
    function = function_of(original)
    if not inspect.isroutine(function):
        from patchkit.runtime.swaps import Swap

        return Swap(original, hook, patch, wraps).now_or_later(caller, is_decorated)
    scope: dict[str, Any] = {"_original": function if wraps else None, "_with": hook}
    callee = "_with"
    if isinstance(hook, str):
        module, _, name = hook.partition(":")
        scope["_with"], callee = lazy(module, patch), f"_with.{name}"
    # Defaults and not globals, since a tracing compiler looks globals up in the module that `__name__` names.
    header = "forward(*args, _original=_original, _with=_with, **kwargs)"
    lines = forwarder(header, f"{callee}({'_original, ' * wraps}*args, **kwargs)", kind_of(function))
    exec(compile("\n".join(lines), f"<patchkit: {patch}>", "exec", dont_inherit=True), caller.f_globals, scope)
    forward = in_place_of(original)(scope["forward"])
    if inspect.isfunction(forward) and caller.f_locals is caller.f_globals:
        forward.__module__ = caller.f_globals["__name__"]  # so that pickle finds this function, and not the original
    return forward


def once(original: "Function", by_arguments: bool = False) -> "Any":
    """For a function that a dispatcher calls a second time within one call, whose hook must still run only once.

    With `by_arguments`, an inner call is that second one only if it has every argument of the first. Any other is
    recursion, and is hooked.
    """
    from _thread import _local

    state = _local()
    state.running = None

    def function(*args: object, **kwargs: object) -> object:
        outer = getattr(state, "running", None)
        state.running = (*args, *kwargs.values()) if by_arguments else ()
        try:
            return original(*args, **kwargs)
        finally:
            state.running = outer

    def is_same_call(args: tuple[object, ...], kwargs: dict[str, object]) -> bool:
        running = getattr(state, "running", None)
        if running is None or not by_arguments:
            return running is not None
        return set(map(id, running)) <= set(map(id, (*args, *kwargs.values())))

    def through(hook: "Function", /, *args: object, **kwargs: object) -> object:
        return original(*args, **kwargs) if is_same_call(args, kwargs) else hook(function, *args, **kwargs)

    return through
