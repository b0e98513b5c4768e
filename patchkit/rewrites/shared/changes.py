"""What a verb hands back to the engine: the changes that one patch makes, or why it makes none."""

from __future__ import annotations

import ast
import enum
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from patchkit.syntax.changes import SourceChange

_Request = TypeVar("_Request")


class Broken(Exception):
    """The patch does not fit this release."""

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(cause, remedy)
        self.cause = cause
        self.remedy = remedy


class Obsolete(Exception):
    """Upstream needs the patch no more. The argument says why."""


class Order(enum.IntEnum):
    """Which lines come first, where several patches insert theirs on the same side of a statement.

    Lines of the same order go in the order of their patches.
    """

    FUTURE_IMPORT = enum.auto()  # which Python wants before all else
    OVERRIDE = enum.auto()  # the replacement of an inherited method, which its wraps go around
    MEMBER = enum.auto()  # a new member of a class, or a name that is set back to its replacement
    REPLACEMENT = enum.auto()  # binds a name to its replacement
    WRAPPER = enum.auto()  # wraps what the name means by then
    ADAPTER = enum.auto()  # adapts the calls of that
    RUNTIME_IMPORT = enum.auto()  # ends the module's preamble
    BODY_START = enum.auto()  # what is to come first in a body
    LAST = enum.auto()  # what the statement below needs


@dataclass(frozen=True)
class InPlace:
    """A change among a module's own lines. Its nodes are those of the unpatched module."""

    module: str
    change: SourceChange
    order: Order = Order.LAST
    gist: Hashable = None  # of the changes with one gist, only the first owner's are made


@dataclass(frozen=True)
class Append:
    """Statements that run after the module's own. A module that does not exist is made of them."""

    module: str
    text: str


@dataclass(frozen=True)
class AliasModule:
    """A module that does not exist, and is to be another name for the module `current`."""

    module: str
    current: str


class Stage(enum.IntEnum):
    """The order of the passes over a module that follow its `InPlace` changes."""

    DEFINITIONS = enum.auto()  # adds to definitions, whichever patch wrote them
    USES = enum.auto()  # changes uses of a name, so also those in all the code added so far


@dataclass(frozen=True)
class LaterPass(Generic[_Request]):
    """A request to a pass over the changed source, which so reaches other patches' code too.

    `apply` gets a module's source and all the requests to it at once, and returns the new source.
    """

    module: str
    stage: Stage
    apply: Callable[[str, list[_Request]], str]
    request: _Request


Change = InPlace | Append | AliasModule | LaterPass[Any]


class SourceSpan(NamedTuple):
    """A stretch of a module's unpatched text, by offsets."""

    module: str
    start: int
    end: int


@dataclass
class Rewrite:
    """All that one patch does to a tree, and what the engine needs to judge it."""

    changes: list[Change] = field(default_factory=list)
    # What the patch decides, by subject. Two patches collide if they decide one thing differently.
    claims: dict[str, Hashable] = field(default_factory=dict)
    spans: list[SourceSpan] = field(default_factory=list)  # no other patch may change these
    rests_on: list[ast.AST] = field(default_factory=list)  # what the lock file fingerprints
    warnings: list[str] = field(default_factory=list)  # for `lint`
    doubt: str = ""  # why it is `drifted`, unless the lock file knows this code
    drift: str = ""  # what to say if the lock file knows other code, in place of the usual words
