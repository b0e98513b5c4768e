"""What keeps the catalogue's entries from harming a program that does not need them."""

import sys

from patchkit.runtime import probes, usage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class optional:
    """A `with` block for an entry. If it does not fit what the module really holds, the old name stays lost."""

    def __init__(self, patch: str) -> None:
        self.patch = patch

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: "BaseException | None", traceback: object) -> bool:
        if isinstance(error, Exception) and usage.FILE:
            usage.record(f"{self.patch} was skipped: {error!r}")
        return isinstance(error, Exception)


def conceal(owner: "Any", name: str) -> None:
    """Hide a name that an `add` entry has just supplied, in a class or in the module so named, from upstream."""
    if isinstance(owner, type):
        from patchkit.runtime.members import conceal_member

        conceal_member(owner, name)
    elif name in getattr(sys.modules.get(owner), "__dict__", ()):
        from patchkit.runtime.names import own_type

        module = sys.modules[owner]
        setattr(own_type(module), name, _Supplied(name, vars(module).pop(name)))


class _Supplied:
    """It answers upstream's plain reads, since other entries' code runs under upstream's name."""

    def __init__(self, name: str, value: object) -> None:
        self.name, self.value = name, value

    def __get__(self, module: "Any", owner: object = None) -> object:
        if module is None:
            return self
        if probes.is_hidden(module.__name__, self.name, True) and not probes.is_bare_read(self.name):
            raise AttributeError(self.name)
        return self.value
