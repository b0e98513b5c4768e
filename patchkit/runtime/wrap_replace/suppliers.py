"""Loading what a patch's `with` names. The module that has it is the *supplier*."""

import sys

from patchkit import PatchError, _is_running, runtime
from patchkit.runtime.forwarders import function_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def lazy(module: str, patch: str) -> "Any":
    """A stand-in for a supplier, which imports it when an attribute is first read.

    It is a module object, since tracing compilers know how to read from one.
    """
    stand_in = type(sys)(module)

    def __getattr__(name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        # A module may hold a `classmethod` or a `property` that is meant for upstream's class.
        value = vars(stand_in)[name] = function_of(load(f"{module}:{name}", patch))
        return value

    vars(stand_in)["__getattr__"] = __getattr__
    return stand_in


def lazy_code() -> "Any":
    """A stand-in for a patch's inline code, which runs when its `function` is first read.

    The decorator `made_by` is given the function that runs the code.
    """
    stand_in: Any = type(sys)("code")

    def made_by(maker: "Any") -> "Any":
        stand_in.maker = maker
        return maker

    def __getattr__(name: str) -> object:
        if name != "function":
            raise AttributeError(name)
        return vars(stand_in).setdefault(name, function_of(stand_in.maker()))

    vars(stand_in).update(__getattr__=__getattr__, made_by=made_by)
    return stand_in


def is_lazy_code(hook: object) -> bool:
    return isinstance(hook, type(sys))


def inline_function(hook: "Any") -> "Any":
    """The function that a patch's inline code supplies, be that code lazy or not."""
    return hook.function if is_lazy_code(hook) else hook


def load(reference: str, patch: str) -> "Any":
    """What `with: reference` names. Raises PatchError if that cannot be had."""
    try:
        return runtime.names.resolve(reference)
    except (ImportError, AttributeError) as error:
        is_cycle = _is_running(reference.partition(":")[0])
        raise load_error(reference, patch, error, is_cycle) from error


def load_error(reference: str, patch: str, cause: object, is_cycle: bool = False) -> PatchError:
    remedy = "correct `with`, or install its package"
    if is_cycle:
        remedy = (
            "import the patched module before that one, or give the code inline: "
            "the two import each other"
        )
    return PatchError(f"{patch}: `with: {reference}` cannot be loaded: {cause}\n  next: {remedy}")
