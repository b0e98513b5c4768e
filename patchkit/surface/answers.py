"""What the static model says of a name."""

from __future__ import annotations

import ast
import enum
from dataclasses import dataclass
from typing import Literal

from patchkit.surface.module import Module
from patchkit.surface.scope import (
    Function,
    without_docstring,
)
from patchkit.surface.skimming import never_says
from patchkit.targets import Target

_MESSAGES = (ast.Constant, ast.JoinedStr)


class Presence(enum.Enum):
    PRESENT = "present"
    CONDITIONAL = "conditional"  # bound on some paths, such as one branch of an `if`
    UNKNOWN = "unknown"
    ABSENT = "absent"


@dataclass(frozen=True)
class Definition:
    """What a name comes to in the end. An external one lies in a package whose source is not at hand."""

    target: Target
    kind: Literal["module", "class", "function", "value", "external"]
    module: Module | None = None
    node: ast.stmt | None = None

    @property
    def only_raises(self) -> bool:
        """A function that survives just to say that it is gone."""
        if not isinstance(self.node, Function) or len(self.target.path) != 1 or self.node.decorator_list:
            return False
        body = [] if never_says(self.node, "raise") else without_docstring(self.node.body)
        body = [each for each in body if not (isinstance(each, ast.Assign) and isinstance(each.value, _MESSAGES))]
        return len(body) == 1 and isinstance(body[0], ast.Raise) and "NotImplemented" not in ast.unparse(body[0])


@dataclass(frozen=True)
class Found:
    presence: Presence
    definition: Definition | None = None
    doubt_is_remote: bool = False  # unknown only because a class may inherit or compute it

    @property
    def exists(self) -> bool:
        return self.presence in (Presence.PRESENT, Presence.CONDITIONAL)

    @property
    def is_unseen(self) -> bool:
        """It may well exist though no source shows it, as a compiled or a computed name does."""
        return self.presence is Presence.UNKNOWN and not self.doubt_is_remote


ABSENT = Found(Presence.ABSENT)
UNKNOWN = Found(Presence.UNKNOWN)
