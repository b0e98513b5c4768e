"""Making a name that a patch binds visible, where the source alone does not decide that."""

import sys

from patchkit.runtime.names import alias

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

VALUES = type(sys)("values")  # what `publish` was given, under names that an alias can refer to


def publish(module: str, name: str, value: object) -> None:
    """Make an added name reach those who never see the module's own namespace.

    They are the users of a module that puts a stand-in in `sys.modules`, and star imports that go by `__all__`.
    """
    key = f"{module}.{name}".replace(".", "/")
    setattr(VALUES, key, value)
    alias(module, name, f"{__name__}:VALUES.{key}", unless_present=True)


def show_on_stand_in(namespace: "dict[str, Any]", name: str) -> None:
    """Make a module's stand-in serve what a patch bound, unless it does so already or has a member of that name."""
    stand_in = sys.modules.get(namespace["__name__"])
    if name in namespace and not hasattr(type(stand_in), name):
        if getattr(stand_in, name, namespace[name]) is not namespace[name]:
            setattr(stand_in, name, namespace[name])


def lacks(name: str, body: "dict[str, Any]", *bases: "Any") -> bool:
    """Whether a class that is being made has no such member so far, of its own or from a base other than `object`."""
    classes = [getattr(base, "__origin__", base) for base in bases]
    ancestors = [ancestor for cls in classes for ancestor in getattr(cls, "__mro__", ()) if ancestor is not object]
    return name not in body and not any(name in vars(ancestor) for ancestor in ancestors)
