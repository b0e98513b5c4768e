"""Adding a name to a module."""

import sys

# What `publish` was given, under names to which an alias can refer.
PUBLISHED = type(sys)("published")


def has(module: str, name: str) -> bool:
    """Whether a module turns out to have a name that its source does not show."""
    return hasattr(sys.modules.get(module), name)


def publish(module: str, name: str, value: object) -> None:
    """Make an added name reach those who never see the module's own namespace.

    They are the users of a module that puts a stand-in in `sys.modules`, and star imports that go
    by `__all__`.
    """
    from patchkit.runtime.moved.module_members import alias

    key = f"{module}.{name}".replace(".", "/")
    setattr(PUBLISHED, key, value)
    alias(module, name, f"{__name__}:PUBLISHED.{key}", unless_present=True)
