"""Getting between a class and the arguments that it is called with, whatever made its constructor.

Three kinds of class have no `__init__` to adapt when a patch first meets them:

- A msgspec struct is constructed in C. `struct_metaclass` sends its calls through Python.
- A pydantic model's `__init__` takes any keyword. `expose_constructor` writes one with its fields.
- A dataclass's `__init__` is written by a decorator, after `__init_subclass__`. `at_first_use`
  comes back for it.
"""

from __future__ import annotations

import functools
import inspect
import sys
from collections.abc import Mapping
from typing import Any, ClassVar

from patchkit.runtime.classes import Visit, is_struct, lookup, put
from patchkit.runtime.shapes import Function, signature_of


@functools.cache
def struct_metaclass(*bases: Any) -> type:
    """The metaclass for a msgspec struct of these bases whose constructor a patch will change."""
    metaclasses = [type(getattr(base, "__origin__", base)) for base in bases]
    most_derived: Any = max(metaclasses, key=lambda metaclass: len(metaclass.__mro__))
    return _adaptable_metaclass(most_derived)


@functools.cache
def _adaptable_metaclass(parent: Any) -> type:
    if hasattr(parent, "patchkit_construct"):
        return parent  # type: ignore[no-any-return]

    class StructMeta(parent):  # type: ignore[misc]
        def __new__(
            meta, name: str, bases: tuple[type, ...], namespace: dict[str, Any], **options: object
        ) -> Any:
            namespace = _with_current_fields(namespace, bases)
            return super().__new__(meta, name, bases, namespace, **options)

        def __init__(cls, /, *args: object, **kwargs: object) -> None:
            super().__init__(*args, **kwargs)
            for base in reversed(cls.__mro__[1:]):
                for visit in vars(base).get("_patchkit_visits", ()):
                    visit(cls)

        def patchkit_construct(cls, /, *args: object, **kwargs: object) -> object:
            return super().__call__(*args, **kwargs)

        def __call__(cls, /, *args: object, **kwargs: object) -> object:
            construct = vars(cls).get("_patchkit_construct", StructMeta.patchkit_construct)
            return construct(cls, *args, **kwargs)

    return StructMeta


def rename_in_substructs(struct: type, old: str, current: str, exempt_package: str | None) -> None:
    """From now on, a subclass that declares the field `old` declares `current`.

    A struct's fields are fixed once it is made, so its metaclass must know beforehand.
    """
    renamed = getattr(struct, "_patchkit_renamed", {})
    put(struct, "_patchkit_renamed", {**renamed, old: (current, exempt_package)})


def _with_current_fields(namespace: dict[str, Any], bases: tuple[type, ...]) -> dict[str, Any]:
    package = str(namespace.get("__module__")).partition(".")[0]
    for base in bases:
        for old, (current, exempt_package) in getattr(base, "_patchkit_renamed", {}).items():
            if package != exempt_package and (entries := rename_field(namespace, old, current)):
                body = {current if key == old else key: value for key, value in namespace.items()}
                namespace = body | entries
    return namespace


def rename_field(
    namespace: Mapping[str, Any], old: str, current: str, keep: bool = False
) -> dict[str, Any]:
    """The entries that make a class's body annotate `current` where it annotated `old`, if it did.

    With `keep`, the old name stays as a class variable.
    """

    def renamed(annotations: Mapping[str, object]) -> dict[str, object]:
        annotations = {current if key == old else key: value for key, value in annotations.items()}
        return annotations | {old: ClassVar} if keep else annotations

    def has_only_old(annotations: Mapping[str, object]) -> bool:
        return old in annotations and current not in annotations

    written = namespace.get("__annotations__")
    if isinstance(written, dict):
        return {"__annotations__": renamed(written)} if has_only_old(written) else {}
    if sys.version_info >= (3, 14):
        from annotationlib import Format, call_annotate_function, get_annotate_from_class_namespace

        annotate = get_annotate_from_class_namespace(namespace)

        def annotate_renamed(format: int) -> dict[str, object]:
            return renamed(call_annotate_function(annotate, Format(format)))

        if annotate and has_only_old(call_annotate_function(annotate, Format.STRING)):
            return {"__annotate_func__": annotate_renamed}
    return {}


def constructor_name(cls: type) -> str:
    """The name of the member that receives a call of the class."""
    if is_struct(cls):
        return "_patchkit_construct"
    if lookup(cls, "__init__") is object.__init__ and issubclass(cls, tuple):
        return "__new__"
    return "__init__"


def expose_constructor(cls: Any) -> None:
    """Give a struct or a pydantic model a constructor of its own, whose parameters are its fields.

    That has the real constructor in its attribute `patchkit_exposed`.
    """
    if not is_struct(cls) and "__pydantic_fields__" not in vars(cls):
        return
    name = constructor_name(cls)
    if hasattr(vars(cls).get(name), "patchkit_exposed"):
        return
    inherited = type(cls).patchkit_construct if is_struct(cls) else lookup(cls, name)
    real = getattr(inherited, "patchkit_exposed", inherited)

    @functools.wraps(real)
    def construct(self: object, /, *args: object, **kwargs: object) -> object:
        return real(self, *args, **kwargs)

    receiver = inspect.Parameter("_self", inspect.Parameter.POSITIONAL_ONLY)
    signature = inspect.Signature([receiver, *signature_of(cls).parameters.values()])
    construct.__qualname__ = f"{cls.__qualname__}.__init__"  # as errors name it
    vars(construct).update(__signature__=signature, patchkit_exposed=real)
    put(cls, name, construct)


def at_first_use(cls: type, visit: Visit) -> None:
    """Visit a dataclass's new subclass once more, just before it is first called."""
    if not hasattr(cls, "__dataclass_fields__") or "__init__" in vars(cls):
        return
    own_new = vars(cls).get("__new__")
    if own_new is None:
        put(cls, "__new__", _FirstUse([visit]))
    elif isinstance(own_new, _FirstUse) and visit not in own_new.visits:
        own_new.visits.append(visit)


class _FirstUse:
    """A `__new__` that makes visits.

    CPython cannot have a `__new__` taken away again, so then a plain one takes its place.
    """

    def __init__(self, visits: list[Visit]) -> None:
        self.visits = visits

    def __get__(self, instance: object, cls: Any) -> Function:
        @functools.wraps(cls.__init__)  # `inspect.signature` of a class prefers __new__
        def first(subclass: type, /, *args: object, **kwargs: object) -> object:
            for visit in self.visits:
                visit(subclass)
            if vars(subclass).get("__new__") is self:
                put(subclass, "__new__", staticmethod(_plain_new(subclass)))
            return _plain_new(subclass)(subclass, *args, **kwargs)

        return first


def _plain_new(cls: Any) -> Function:
    """A `__new__` that does what the class would have done without `_FirstUse`."""
    inherited = _inherited_new(cls)
    takes_arguments = inherited is not object.__new__

    @functools.wraps(cls.__init__)
    def __new__(subclass: type, /, *args: object, **kwargs: object) -> object:
        return inherited(subclass, *args, **kwargs) if takes_arguments else inherited(subclass)

    vars(__new__)["patchkit_new"] = True
    return __new__


def _inherited_new(cls: type) -> Any:
    """The nearest `__new__` that this module did not put there."""
    for ancestor in cls.__mro__:
        if "__new__" in vars(ancestor):
            stored = vars(ancestor)["__new__"]
            function = getattr(stored, "__func__", stored)
            if not isinstance(stored, _FirstUse) and not hasattr(function, "patchkit_new"):
                return function
    return object.__new__
