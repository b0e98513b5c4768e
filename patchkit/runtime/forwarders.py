"""Functions that stand in another's place and pass their calls on."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import Any

    from patchkit.runtime.shapes import Function

# `inspect` has these flags too, but it is slow to import.
_KIND_BY_CODE_FLAG = {0x20: "generator", 0x80: "coroutine", 0x200: "async generator"}

# An async generator has no `yield from`.
_ASYNC_YIELD_FROM = """\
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

_KEYWORD_AND_BODY = {
    "function": ("def", "return {call}"),
    "generator": ("def", "return (yield from {call})"),
    "coroutine": ("async def", "return await {call}"),
    "async generator": ("async def", _ASYNC_YIELD_FROM),
}


def kind_of(function: object) -> str:
    """One of "function", "generator", "coroutine" and "async generator"."""
    flags = getattr(getattr(function, "__code__", None), "co_flags", 0)
    for flag, kind in _KIND_BY_CODE_FLAG.items():
        if flags & flag:
            return kind
    return "function"


def forwarder_lines(header: str, call: str, kind: str, before: "Sequence[str]" = ()) -> list[str]:
    """The source of a function that runs the lines `before`, and hands on what `call` gives.

    It is of the given kind, so that `iscoroutinefunction` and its like say what they said before.
    """
    keyword, body = _KEYWORD_AND_BODY[kind]
    statements = [*before, *body.format(call=call).split("\n")]
    return [f"{keyword} {header}:", *indented(statements)]


def indented(lines: "Iterable[str]") -> list[str]:
    return [f"    {line}" for line in lines]


def function_of(member: "Any") -> "Any":
    """The function inside a static method, a class method or a property; or else `member`."""
    if isinstance(member, (staticmethod, classmethod)):
        return member.__func__
    if isinstance(member, property):
        return member.fget
    if type(member).__name__ == "cached_property":
        return member.func
    return member


def with_function(member: "Any", function: "Function") -> "Any":
    """The reverse of `function_of`: a member of the same kind around another function."""
    if function_of(member) is member:
        return function
    if isinstance(member, property):
        return member.getter(function)
    return type(member)(function)


def in_place_of(member: "Any") -> "Callable[[Function], Any]":
    """A decorator that gives a forwarder the looks and the binding of what it stands in for."""

    def decorate(forwarder: "Function") -> "Any":
        copy_looks(function_of(member), forwarder)
        return with_function(member, forwarder)

    return decorate


def copy_looks(original: "Any", forwarder: "Any") -> None:
    """Give a forwarder the name, documentation, signature and marks of what it stands in for.

    It sets no `__wrapped__`. A tool that followed that would compile or show the original's
    source, as if there were no patch.
    """
    from functools import WRAPPER_ASSIGNMENTS

    from patchkit.runtime.shapes import signature_to_show

    for name, value in getattr(original, "__dict__", {}).items():
        # A private way to the inner function, such as a compiler keeps, would skip the hook.
        if not (name.startswith("_") and callable(value)):
            vars(forwarder)[name] = value
    for name in WRAPPER_ASSIGNMENTS:
        if hasattr(original, name):
            setattr(forwarder, name, getattr(original, name))
    copy_methods(original, forwarder)
    try:
        forwarder.__signature__ = signature_to_show(original)
    except (TypeError, ValueError):
        pass  # a compiled function may have none


def copy_methods(original: object, forwarder: object) -> None:
    """Keep the public methods of a callable object, such as `cache_clear`, within reach."""
    for name in dir(type(original)):
        if not name.startswith("_") and callable(getattr(original, name, None)):
            setattr(forwarder, name, getattr(original, name))
