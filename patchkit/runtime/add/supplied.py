"""Adding the class or the value that a `with` names, whose module may import the patched one."""

from __future__ import annotations

import sys

from patchkit.runtime import MISSING
from patchkit.runtime.classes import lookup
from patchkit.runtime.names import holder_of, resolve
from patchkit.runtime.wrap_replace.import_cycles import ClassSwap
from patchkit.runtime.wrap_replace.suppliers import load_error

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn


def supplied(reference: str, patch: str, as_member: bool = False) -> Any:
    """What the calling module is to bind. That is a placeholder, if the supplier must wait.

    With `as_member`, a member of the user's class comes as it is stored there, with its binder.
    """

    def refuse(*_: object, **__: object) -> NoReturn:
        raise load_error(reference, patch, "it is used before its module has run", is_cycle=True)

    class Refusing(type):
        __call__ = __bool__ = __instancecheck__ = refuse

    caller = sys._getframe(1)
    name = reference.rpartition(":")[2]
    placeholder = Refusing(name, (), {"__module__": caller.f_globals["__name__"]})
    swap = ClassSwap(placeholder, reference, patch, load=_as_stored if as_member else resolve)
    return swap.now_or_later(caller, is_bound=False)


def _as_stored(reference: str) -> Any:
    holder, name = holder_of(reference)
    member = lookup(holder, name) if isinstance(holder, type) else MISSING
    return resolve(reference) if member is MISSING else member
