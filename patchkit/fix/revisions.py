"""What `fix` can decide about a place in the plugin: a revision of it, or to leave it.

A revision is plain data about a node of the plugin's `ast`: a change of `patchkit.syntax`, or one
of those below, which `writing` turns into such changes. Revisions are made from the inside
outwards, so the revision of a call may use an argument that is revised too.
"""

from __future__ import annotations

import ast
from collections.abc import Mapping
from dataclasses import dataclass, field
from inspect import _ParameterKind

from patchkit.syntax.changes import InsertBefore, SourceChange
from patchkit.syntax.nodes import Function

Argument = ast.expr | ast.keyword
AnyImport = ast.Import | ast.ImportFrom


class Unsafe(Exception):
    """Raised for a place that must be left to the user. Its argument says why."""


@dataclass(frozen=True)
class NewName:
    """Another name for a variable, an attribute, a keyword or a definition.

    An attribute's may be a path: `model.size` with `config.size` gives `model.config.size`.
    """

    node: ast.Name | ast.Attribute | ast.keyword | Function | ast.ClassDef
    name: str


@dataclass(frozen=True)
class NewString:
    """Other text for a string literal, in the same quotes."""

    node: ast.Constant
    text: str


@dataclass(frozen=True)
class Template:
    """An expression from the manifest, and the expression that stands for each of its inputs."""

    code: str
    inputs: Mapping[str, ast.expr] = field(default_factory=dict)


@dataclass(frozen=True)
class NewArgument:
    """One argument of a revised call."""

    origin: Argument | None  # the written argument whose comments it takes
    keyword: str | None  # None if it is passed by position
    template: Template | None  # None if it has the value of `origin`


@dataclass(frozen=True)
class NewArguments:
    """All the arguments of a call, in their new order."""

    node: ast.Call
    arguments: list[NewArgument]


@dataclass(frozen=True)
class NewParameter:
    """One parameter of a revised function."""

    name: str
    kind: _ParameterKind
    origin: str | None  # whose comments it takes; if that is `name`, its annotation and default too
    default: ast.expr | None = None  # a default that it gains


@dataclass(frozen=True)
class NewParameters:
    """A function's parameters, and the assignments with which its body now begins."""

    node: Function
    parameters: list[NewParameter]
    assignments: list[dict[str, Template]]  # each is one statement, as in `a, b = x, y`


@dataclass(frozen=True)
class Clause:
    """One imported name: `from MODULE import NAME as ALIAS`, or `import NAME as ALIAS`."""

    module: str | None
    name: str
    alias: str | None = None

    def __str__(self) -> str:
        code = f"import {self.name} as {self.alias}" if self.alias else f"import {self.name}"
        return f"from {self.module} {code}" if self.module else code


@dataclass(frozen=True)
class NewImports:
    """What an import statement becomes: a statement for each module that its names now have."""

    node: AnyImport
    module: str | None  # the absolute name of what a `from` statement imports from now
    clauses: dict[ast.alias, Clause]  # a name that is not here is no longer imported
    before: list[Clause]
    after: list[Clause]


def import_before(statement: ast.stmt, clause: Clause) -> InsertBefore:
    """Return the revision that puts a new import right in front of a statement."""
    return InsertBefore(statement, str(clause), joins_line=True, shared=True)


Revision = NewName | NewString | NewArguments | NewParameters | NewImports | SourceChange
