"""Writing the template of a forwarder: the function that hands a target's calls to the user's.

`runtime.wrap_replace` makes a copy of the template for each place where it must stand.
"""

from __future__ import annotations

from typing import NamedTuple

from patchkit.patches.patch import Patch
from patchkit.rewrites.shared import conditional
from patchkit.rewrites.shared.snippets import RUNTIME, identifier, quoted
from patchkit.surface.targets import Target


class UserFunction(NamedTuple):
    """How a forwarder reaches the user's function, as two expressions."""

    holder: str  # evaluated once, as the default of the parameter `_with`
    callee: str  # evaluated in each call; it reads `_with`


def provided(patch: Patch, provider: Target) -> UserFunction:
    """The function that `with` names. Its module is not imported until the first call."""
    lazy_module = f"{RUNTIME}.lazy({quoted(provider.module)}, {quoted(patch.id)})"
    return UserFunction(lazy_module, f"_with.{'.'.join(provider.path)}")


def template(patch: Patch, function: UserFunction, mirrored: str, redispatch: str = "") -> str:
    """The template's source.

    `mirrored` is from `call_shapes.mirrored_parameters`. `redispatch`, for a target that hands
    itself to a dispatcher, says how the dispatcher's second call is told from a new one.
    """
    defaults = f"_original=None, _with={function.holder}"
    original = "_original, " if patch.entry.passes_original else ""
    call = f"_once({function.callee}, ...)" if redispatch else f"{function.callee}({original}...)"
    call = conditional.in_a_call(patch, call, "_original(...)")
    if redispatch:
        defaults += f", _once={quoted(redispatch)}"
    elif mirrored:
        defaults += f", _mirror=({quoted(call)}, {quoted(mirrored)})"
    body = call.replace("...", "*args, **kwargs")
    return f"def {template_name(patch)}(*args, {defaults}, **kwargs):\n    return {body}"


def template_name(patch: Patch) -> str:
    return identifier(patch, "call")
