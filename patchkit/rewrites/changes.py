"""What a verb hands back to the engine."""

from __future__ import annotations

import ast
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

# Of insertions at one place, the more deeply indented come first: their rank is minus their indentation.
RANK_REPLACE, RANK_WRAP, RANK_SIGNATURE, RANK_BEFORE = 0.1, 0.2, 0.3, 1.0


class Broken(Exception):
    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(cause, remedy)
        self.cause, self.remedy = cause, remedy


class Obsolete(Exception):
    """Its argument says why upstream needs the patch no more."""


@dataclass(frozen=True)
class Splice:
    """Text in place of a stretch of the unpatched source. Insertions at one place go in by rank, then in order."""

    module: str
    start: int
    end: int
    text: str
    rank: float = 0
    shared: bool = False  # needed once, however many patches ask for it


@dataclass(frozen=True)
class Append:
    """Statements that run after the module's own. A module that does not exist is made of them."""

    module: str
    text: str


@dataclass(frozen=True)
class AliasModule:
    module: str
    current: str


@dataclass(frozen=True)
class Transform:
    """A pass over the spliced source, which so reaches code that other patches brought in."""

    module: str
    apply: Callable[[str], str]


@dataclass(frozen=True)
class Hook:
    """A `wrap` of a function. It goes in after the splices, and so around whatever other patches made of that."""

    module: str
    path: tuple[str, ...]
    holder: str  # an expression for the hook, or for a stand-in of its module
    callee: str  # an expression for the hook, in which `_with` is the holder
    mirrored: str  # the parameters that its forwarder may have, as `call_shapes` gives them
    stars: frozenset[str]  # the modules whose star import may bind the name again
    is_set_by_reflection: bool  # `global` or `globals()` may bind it too


Change = Splice | Append | AliasModule | Transform | Hook


@dataclass
class Rewrite:
    changes: list[Change] = field(default_factory=list)
    claims: dict[str, Hashable] = field(default_factory=dict)  # two patches may share a claim only with equal values
    spans: list[tuple[str, int, int]] = field(default_factory=list)  # source that no other patch may change
    rests_on: list[ast.AST] = field(default_factory=list)  # what the lock file fingerprints
    warnings: list[str] = field(default_factory=list)  # for `lint`
    doubt: str = ""  # why it is `drifted`, unless the lock file knows this code
