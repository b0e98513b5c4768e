"""What one file does with the names that it imports. This is the same for every release."""

from __future__ import annotations

import ast
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from patchkit.surface.module import Module
from patchkit.surface.scope import Function, dotted

CALL, DECLARED = "()", ":"  # steps to an instance: by calling, and by trusting an annotation


class Reference(NamedTuple):
    """A way to an object: from a module or from a method's own class, through attributes and calls."""

    root: str | Class
    steps: tuple[str, ...] = ()
    imported: int = 0  # how many of the steps an import took, which is where their failure is reported
    via: Literal["module", "self", "cls", "super"] = "module"

    def then(self, *steps: str) -> Reference:
        return Reference(self.root, (*self.steps, *steps), self.imported, self.via)

    def settled(self) -> Reference:
        """The same, held in a variable."""
        return Reference(self.root, self.steps, len(self.steps) + 1, self.via)


@dataclass(frozen=True, eq=False)
class Test:
    expression: ast.expr
    holds: bool
    names: Names


@dataclass(frozen=True, eq=False)
class Attempt:
    """The body of a `try`, with the exceptions that it survives."""

    caught: frozenset[str]
    only_passes: bool = False  # its handlers provide nothing in place of what failed
    uses: list[Use] = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class Outcome:
    """A `try`'s handler, or its `else`."""

    attempt: Attempt
    failed: bool


Guards = tuple[Test | Attempt | Outcome, ...]


@dataclass(eq=False, slots=True)
class Meaning:
    """One of the things that a name may be."""

    guards: Guards
    reference: Reference | None = None
    node: ast.AST | None = None  # the expression or the `def` that it was bound to


@dataclass(eq=False)
class Names:
    module: Module
    parent: Names | None = None
    bound: dict[str, list[Meaning]] = field(default_factory=dict)
    stars: list[str] = field(default_factory=list)

    def holder(self, name: str) -> Names | None:
        return self if name in self.bound else self.parent.holder(name) if self.parent else None

    def meanings(self, name: str) -> list[Meaning]:
        holder = self.holder(name)
        return holder.bound[name] if holder else []

    def bind(self, name: str, *meanings: Meaning, guards: Guards) -> None:
        # What was bound on this branch, or deeper, is replaced. What was bound elsewhere may still be.
        kept = [each for each in self.bound.get(name, ()) if each.guards[: len(guards)] != guards]
        self.bound[name] = [*kept, *(meanings or [Meaning(guards)])][-8:]

    def references(self, node: ast.expr | None) -> list[tuple[Reference, Guards]]:
        if isinstance(node, ast.Name):
            return [(each.reference, each.guards) for each in self.meanings(node.id) if each.reference]
        if isinstance(node, ast.Attribute):
            return [(each.then(node.attr), guards) for each, guards in self.references(node.value)]
        if isinstance(node, ast.Await):
            return self.references(node.value)
        if not isinstance(node, ast.Call):
            return []
        if dotted(node.func) == "super":
            return [(each.reference, ()) for each in self.meanings("__class__") if each.reference]
        if (dotted(node.func) or "").endswith("import_module") and (name := text_of(node.args[:1])):
            return [(Reference(name, imported=1), ())] if all(map(str.isidentifier, name.split("."))) else []
        return [(each.then(CALL), guards) for each, guards in self.references(node.func) if len(each.steps) < 12]


def text_of(nodes: list[ast.expr]) -> str | None:
    first = nodes[0] if nodes else None
    return first.value if isinstance(first, ast.Constant) and isinstance(first.value, str) else None


@dataclass(eq=False, slots=True)
class Use:
    kind: Literal["import", "read", "call", "assign", "string", "mention"]  # a mention is a string of unknown purpose
    reference: Reference
    line: int
    guards: Guards
    call: ast.Call | None = None
    value: Function | None = None  # the function that a monkeypatch assigns
    first_line: int = 0  # of the statement
    is_mocked: bool = False  # a read or a string that mock or pytest is about to patch


@dataclass(eq=False)
class Class:
    node: ast.ClassDef
    module: Module
    bases: list[list[tuple[Reference, Guards]]]  # what each base may be
    guards: Guards
    methods: list[tuple[Function, Guards]] = field(default_factory=list)


@dataclass
class Usage:
    names: Names
    uses: list[Use] = field(default_factory=list)
    classes: list[Class] = field(default_factory=list)
    statements: list[tuple[ast.stmt, Guards]] = field(default_factory=list)  # those under a guard
