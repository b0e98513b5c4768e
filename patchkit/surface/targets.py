"""A target: `package.module` or `package.module:Qualified.name`."""

from __future__ import annotations

import keyword

import msgspec


# A struct is made, hashed and compared far quicker than a dataclass, and there are very many.
class Target(msgspec.Struct, frozen=True, order=True, cache_hash=True):
    """A module, and the names that lead from it to something inside.

    The target of a `file` patch has a `file`. If that is no module, `module` is its package.
    """

    module: str
    path: tuple[str, ...] = ()
    file: str = ""  # as in a tree: "package/folder/name.json"

    @classmethod
    def parse(cls, text: str) -> Target:
        """Read a target as manifests write it. Raises ValueError."""
        module, colon, qualified = text.strip().partition(":")
        path = tuple(qualified.split(".")) if colon else ()
        are_names = all(part.isidentifier() for part in (*module.split("."), *path))
        if not are_names or any(map(keyword.iskeyword, path)):
            raise ValueError(f"`{text.strip()}` is not a dotted name")
        return cls(module, path)

    def __str__(self) -> str:
        if self.file:
            return self.file
        return f"{self.module}:{'.'.join(self.path)}" if self.path else self.module

    @property
    def package(self) -> str:
        """The top-level package."""
        return self.module.partition(".")[0]

    @property
    def name(self) -> str:
        """The last name: c of `a.b:C.c`, and b of `a.b`."""
        return self.path[-1] if self.path else self.module.rpartition(".")[2]

    @property
    def parent(self) -> Target:
        """The class or module that holds a name, or the package that holds a module."""
        if self.path:
            return Target(self.module, self.path[:-1])
        return Target(self.module.rpartition(".")[0])

    def child(self, name: str) -> Target:
        """Return the target of an attribute of this one. It is never a submodule."""
        return Target(self.module, (*self.path, name))

    def rebased(self, old: Target, new: Target) -> Target | None:
        """Return where this target is once `old` has moved to `new`; None if it is not in `old`."""
        if self.module == old.module and self.path[: len(old.path)] == old.path:
            return Target(new.module, new.path + self.path[len(old.path) :])
        if not old.path and not new.path and self.module.startswith(old.module + "."):
            return Target(new.module + self.module[len(old.module) :], self.path)
        return None

    def enclosing(self) -> list[Target]:
        """Return this target and everything that holds it, innermost first."""
        if not self.path and "." not in self.module:
            return [self]
        return [self, *self.parent.enclosing()]
