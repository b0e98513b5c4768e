"""A target: `package.module` or `package.module:Qualified.name`."""

from __future__ import annotations

import keyword
from dataclasses import dataclass


@dataclass(frozen=True, order=True)
class Target:
    module: str
    path: tuple[str, ...] = ()

    @classmethod
    def parse(cls, text: str) -> Target:
        module, colon, qualified = text.strip().partition(":")
        path = tuple(qualified.split(".")) if colon else ()
        if not all(part.isidentifier() for part in (*module.split("."), *path)) or any(map(keyword.iskeyword, path)):
            raise ValueError(f"`{text.strip()}` is not a dotted name")
        return cls(module, path)

    def __str__(self) -> str:
        return f"{self.module}:{'.'.join(self.path)}" if self.path else self.module

    @property
    def package(self) -> str:
        return self.module.partition(".")[0]

    @property
    def name(self) -> str:
        return self.path[-1] if self.path else self.module.rpartition(".")[2]

    @property
    def parent(self) -> Target:
        """The class or module that holds a name, or the package that holds a module."""
        return Target(self.module, self.path[:-1]) if self.path else Target(self.module.rpartition(".")[0])

    def child(self, name: str) -> Target:
        return Target(self.module, (*self.path, name))

    def rebased(self, old: Target, new: Target) -> Target | None:
        """Where this target is once `old`, which is it or holds it, has become `new`."""
        if self.module == old.module and self.path[: len(old.path)] == old.path:
            return Target(new.module, new.path + self.path[len(old.path) :])
        if not old.path and not new.path and self.module.startswith(old.module + "."):
            return Target(new.module + self.module[len(old.module) :], self.path)
        return None

    def enclosing(self) -> list[Target]:
        """This target and everything that holds it, innermost first."""
        return [self, *(self.parent.enclosing() if self.path or "." in self.module else ())]
