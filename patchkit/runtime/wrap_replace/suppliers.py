"""Loading what a patch's `with` names. The module that has it is the *supplier*."""

import sys

from patchkit import PatchError, _is_running, runtime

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
        value = vars(stand_in)[name] = load(f"{module}:{name}", patch)
        return value

    vars(stand_in)["__getattr__"] = __getattr__
    return stand_in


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
