"""What the static model says of a name."""

from __future__ import annotations

import ast
import enum
import re
from dataclasses import dataclass
from typing import Literal

from patchkit.surface.module import Module
from patchkit.surface.skimming import never_says
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import Function, without_docstring

_MESSAGES = (ast.Constant, ast.JoinedStr)
_GONE = re.compile(r"moved|deprecat|no longer|any ?more|renamed|replaced|superseded|obsolete|\bgone\b|instead", re.I)
_RAISER = re.compile(r"(^|_)(raise|throw|fail|error|abort|die|reject|refuse|unsupported|unimplemented)(_|$)", re.I)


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
        """A function that survives just to say that it is gone, unlike a helper whose job is to raise."""
        if not isinstance(self.node, Function) or len(self.target.path) != 1 or self.node.decorator_list:
            return False
        body = [] if never_says(self.node, "raise") else without_docstring(self.node.body)
        body = [each for each in body if not (isinstance(each, ast.Assign) and isinstance(each.value, _MESSAGES))]
        if len(body) != 1 or not isinstance(body[0], ast.Raise) or not self.module:
            return False
        return _says_it_is_gone(self.node, self.module) and not _is_helper(self.node, self.module)


def _names_in(function: Function) -> set[str]:
    return {node.id for statement in function.body for node in ast.walk(statement) if isinstance(node, ast.Name)}


def _says_it_is_gone(function: Function, module: Module) -> bool:
    """In its docstring, its error's class or its message, which may be one of the module's constants."""
    constants = [binding.value for name in _names_in(function) for binding in module.scope.history.get(name, ())]
    parts = [*function.body, *(value for value in constants if isinstance(value, _MESSAGES))]
    return any(_GONE.search(ast.unparse(part)) for part in parts)


def _is_helper(function: Function, module: Module) -> bool:
    """Whether it raises for others: it is named so, it reports its arguments, or its own module calls it."""
    parameters = {node.arg for node in ast.walk(function.args) if isinstance(node, ast.arg)}
    if _RAISER.search(function.name) or parameters & _names_in(function):
        return True
    call = rb"^(?![ \t]*(?:#|def |async def ))[^\n\"'#]*(?<![\w.])%b\(" % re.escape(function.name.encode())
    return re.search(call, module.source, re.MULTILINE) is not None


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


OBJECT = Definition(Target("builtins", ("object",)), "external")
ABSENT = Found(Presence.ABSENT)
UNKNOWN = Found(Presence.UNKNOWN)
