"""Getting between a class and the arguments that it is called with, whatever made its constructor."""

from __future__ import annotations

import functools
import inspect
import sys
from collections.abc import Callable, Mapping
from types import FunctionType
from typing import Any, ClassVar

from patchkit.runtime.classes import is_struct, lookup, put
from patchkit.runtime.shapes import signature_of

Function = Callable[..., Any]


@functools.cache
def struct_metaclass(*bases: Any) -> type:
    """A metaclass for msgspec structs, which are constructed in C and have no `__init__` to wrap."""
    metaclasses = [type(getattr(base, "__origin__", base)) for base in bases]
    parent: Any = max(metaclasses, key=lambda each: len(each.__mro__))
    return _adaptable(parent)


@functools.cache
def _adaptable(parent: Any) -> type:
    if hasattr(parent, "patchkit_construct"):
        return parent  # type: ignore[no-any-return]

    class StructMeta(parent):  # type: ignore[misc]
        def __new__(meta, name: str, bases: tuple[type, ...], namespace: dict[str, Any], **options: object) -> Any:
            # A struct's fields are fixed once it is made, so one that a subclass redeclares is renamed here.
            package = str(namespace.get("__module__")).partition(".")[0]
            for base in bases:
                for old, (current, exempt) in getattr(base, "_patchkit_renamed", {}).items():
                    if package != exempt and (renamed := rename_field(namespace, old, current)):
                        namespace = {current if key == old else key: value for key, value in namespace.items()}
                        namespace |= renamed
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


def rename_field(namespace: Mapping[str, Any], old: str, current: str, keep: bool = False) -> dict[str, Any]:
    """The entries that make a class's body annotate `current` where it annotated `old`, if it did.

    With `keep`, the old name stays as a class variable.
    """

    def renamed(annotations: Mapping[str, object]) -> dict[str, object]:
        result = {current if name == old else name: value for name, value in annotations.items()}
        return result | {old: ClassVar} if keep else result

    written = namespace.get("__annotations__")
    if isinstance(written, dict):
        return {"__annotations__": renamed(written)} if old in written and current not in written else {}
    if sys.version_info >= (3, 14):
        from annotationlib import Format, call_annotate_function, get_annotate_from_class_namespace

        if annotate := get_annotate_from_class_namespace(namespace):
            names = call_annotate_function(annotate, Format.STRING)
            if old in names and current not in names:
                return {"__annotate_func__": lambda format: renamed(call_annotate_function(annotate, Format(format)))}
    return {}


def constructor_name(cls: type) -> str:
    """The member that receives a call of the class."""
    if is_struct(cls):
        return "_patchkit_construct"
    return "__new__" if lookup(cls, "__init__") is object.__init__ and issubclass(cls, tuple) else "__init__"


def expose_constructor(cls: Any) -> None:
    """Give a struct or a pydantic model, whose fields are its parameters, a constructor of its own that says so."""
    name = constructor_name(cls)
    if is_struct(cls) or "__pydantic_fields__" in vars(cls):
        if hasattr(vars(cls).get(name), "patchkit_exposed"):
            return
        inner = type(cls).patchkit_construct if is_struct(cls) else lookup(cls, name)
        inner = getattr(inner, "patchkit_exposed", inner)

        @functools.wraps(inner)
        def construct(self: object, /, *args: object, **kwargs: object) -> object:
            return inner(self, *args, **kwargs)

        receiver = inspect.Parameter("_self", inspect.Parameter.POSITIONAL_ONLY)
        signature = inspect.Signature([receiver, *signature_of(cls).parameters.values()])
        construct.__qualname__ = f"{cls.__qualname__}.__init__"  # as errors name it
        vars(construct).update(__signature__=signature, patchkit_exposed=inner)
        put(cls, name, construct)


def at_first_use(visit: Callable[[type], None]) -> Callable[[type], None]:
    """Visit a new subclass once more before it is first called: a decorator may yet write its `__init__`."""

    def arrange(cls: type) -> None:
        if not hasattr(cls, "__dataclass_fields__") or "__init__" in vars(cls):
            return
        pending = vars(cls).get("__new__")
        if pending is None:
            put(cls, "__new__", _FirstUse([visit]))
        elif isinstance(pending, _FirstUse) and visit not in pending.visits:
            pending.visits.append(visit)

    return arrange


class _FirstUse:
    """A `__new__`. CPython cannot have one taken away again, so after the first call a plain one takes its place."""

    def __init__(self, visits: list[Callable[[type], None]]) -> None:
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
    candidates = (vars(each)["__new__"] for each in cls.__mro__ if "__new__" in vars(each))
    stored = next(
        each
        for each in candidates
        if not isinstance(each, _FirstUse) and not hasattr(getattr(each, "__func__", None), "patchkit_new")
    )
    inherited = getattr(stored, "__func__", stored)
    takes_arguments = isinstance(inherited, FunctionType) or inherited is not object.__new__

    @functools.wraps(cls.__init__)
    def __new__(subclass: type, /, *args: object, **kwargs: object) -> object:
        return inherited(subclass, *args, **kwargs) if takes_arguments else inherited(subclass)

    vars(__new__)["patchkit_new"] = True
    return __new__
