"""What the static model says of a name."""

from __future__ import annotations

import ast
import enum
from typing import Literal

import msgspec

from patchkit.surface.module import Module
from patchkit.surface.retired import is_retired
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import Function


class Presence(enum.Enum):
    """Whether a name exists once its module is imported."""

    PRESENT = "present"
    CONDITIONAL = "conditional"  # bound on some paths, such as one branch of an `if`
    UNKNOWN = "unknown"  # the source cannot say
    ABSENT = "absent"


class Definition(msgspec.Struct, frozen=True):
    """What a name comes to, after every import and alias.

    An "external" one lies in a package whose source is not at hand, and has no module or node.
    """

    target: Target
    kind: Literal["module", "class", "function", "value", "external"]
    module: Module | None = None
    node: ast.stmt | None = None

    @property
    def only_raises(self) -> bool:
        """Whether it is a top-level function that is kept only to say that it is gone."""
        if not isinstance(self.node, Function) or len(self.target.path) != 1 or not self.module:
            return False
        return is_retired(self.node, self.module)


class Found(msgspec.Struct, frozen=True):
    """The answer to a look-up. A name can exist with no known definition, and the reverse."""

    presence: Presence
    definition: Definition | None = None
    doubt_is_remote: bool = False  # unknown only because a class may inherit or compute it

    @property
    def exists(self) -> bool:
        """Whether at least some imports bind the name."""
        return self.presence in (Presence.PRESENT, Presence.CONDITIONAL)

    @property
    def is_unseen(self) -> bool:
        """Whether it may well exist though no source shows it, as a compiled name does."""
        return self.presence is Presence.UNKNOWN and not self.doubt_is_remote


OBJECT = Definition(Target("builtins", ("object",)), "external")
# Answers that come with no definition.
PRESENT = Found(Presence.PRESENT)
UNKNOWN = Found(Presence.UNKNOWN)
IN_DOUBT = Found(Presence.UNKNOWN, doubt_is_remote=True)
ABSENT = Found(Presence.ABSENT)
