"""Reading and changing a finished class, and meeting its subclasses as they are made."""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable
from types import MethodType

from patchkit import PatchError
from patchkit.runtime import MISSING
from patchkit.runtime.catalogued import optional

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from patchkit.runtime.shapes import Function

# What a patch does to each subclass of its target. It must bear being repeated.
Visit = Callable[[type], None]

_visits: list[tuple[type, Visit]] = []  # with the base whose subclasses get it


def lookup(cls: type, name: str) -> Any:
    """A class's own or inherited member as it is stored, with no descriptor run; or MISSING."""
    for ancestor in cls.__mro__:
        members = vars(ancestor)
        if name in members:
            return members[name]
    return MISSING


def read_member(member: Any, instance: object, owner: type) -> Any:
    """What a stored member gives when it is read from an instance, or with None from the class."""
    return member.__get__(instance, owner) if hasattr(type(member), "__get__") else member


def bind(function: Function, receiver: object) -> Function:
    """A bound method, or under torch.compile a partial.

    The compiler cannot trace MethodType. And after a graph break it fetches a bound method again
    by its name, which on this receiver may mean another function.
    """
    is_compiling = getattr(sys.modules.get("torch.compiler"), "is_dynamo_compiling", None)
    if is_compiling is not None and is_compiling():
        return functools.partial(function, receiver)
    return MethodType(function, receiver)


def put(cls: type, name: str, value: object) -> None:
    """Set a member, past any metaclass that guards its classes against assignment."""
    try:
        type.__setattr__(cls, name, value)
    except TypeError:
        setattr(cls, name, value)


def holder_of_new_members(cls: type) -> type:
    """Where a new member of `cls` goes: in `cls`, unless that is a protocol.

    There it would be one more thing that `isinstance` demands, so a protocol gets a base for it.
    """
    if not vars(cls).get("_is_protocol"):
        return cls
    if "_patchkit_annex" not in vars(cls.__bases__[-1]):
        # `typing` collects a protocol's members from every base but those of this name.
        annex = type("Protocol", (), {"__slots__": (), "_patchkit_annex": True})
        cls.__bases__ += (annex,)
    return cls.__bases__[-1]


def is_class(target: object, purpose: str) -> bool:
    """Whether a patch's target is a class. Raises PatchError unless it is that or None.

    Upstream puts None in the place of a class that needs a missing library.
    """
    if target is None:
        return False
    if not isinstance(target, type):
        kind = type(target).__name__
        raise PatchError(
            f"{purpose} needs a class, and its target turned out to be a {kind}.\n"
            "  next: target the class of that object, or bound the patch with `when`"
        )
    return True


def is_struct(cls: type) -> bool:
    """Whether it is a msgspec struct that was given `constructors.struct_metaclass`."""
    return hasattr(type(cls), "patchkit_construct")


def is_inside(cls: type, module: str) -> bool:
    """Whether a class belongs to the same top-level package as a module."""
    return str(cls.__module__).partition(".")[0] == module.partition(".")[0]


def descendants(base: type) -> list[type]:
    """Every subclass, each after its parents."""
    seen: dict[type, None] = {}
    pending = [base]
    while pending:
        children: list[type] = type.__subclasses__(pending.pop())
        unseen = [child for child in children if child not in seen]
        seen.update(dict.fromkeys(unseen))
        pending += unseen
    return sorted(seen, key=lambda cls: len(cls.__mro__))


def on_subclasses(
    base: type,
    visit: Visit,
    may_fail: bool = False,
    after_new: Callable[[type, Visit], None] | None = None,
) -> None:
    """Visit every subclass, those that exist and those to come.

    With `may_fail`, a visit that raises leaves its subclass as it is, so that its module still
    imports. `after_new(subclass, visit)` follows the visit of each subclass to come.
    """
    if may_fail:
        visit = functools.partial(_visit_if_possible, visit)
    _visits.append((base, visit))
    for cls in descendants(base):
        visit(cls)
    if is_struct(base):
        # In __init_subclass__ a struct is half made, and reading its fields crashes the
        # interpreter. Its metaclass makes the visits instead.
        put(base, "_patchkit_visits", (*vars(base).get("_patchkit_visits", ()), visit))
        return
    own = vars(base).get("__init_subclass__")

    def __init_subclass__(cls: Any, /, **keywords: object) -> None:
        if own:
            own.__get__(None, cls)(**keywords)
        else:
            super(base, cls).__init_subclass__(**keywords)  # type: ignore[arg-type]
        visit(cls)
        if after_new:
            after_new(cls, visit)

    put(base, "__init_subclass__", classmethod(__init_subclass__))


def _visit_if_possible(visit: Visit, cls: type) -> None:
    with optional(f"an entry for {cls.__qualname__}"):
        visit(cls)


def revisit(cls: type) -> None:
    """Repeat the visits of a class whose members have changed."""
    for base, visit in list(_visits):
        if base in cls.__mro__:
            visit(cls)
