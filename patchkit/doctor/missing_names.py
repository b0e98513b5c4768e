"""The name that an error says is missing, and the code that asked for it."""

from __future__ import annotations

import enum
import re
from typing import NamedTuple

from patchkit.catalogue.names import top_package
from patchkit.doctor import lifetimes
from patchkit.doctor.frames import LoggedFrame
from patchkit.doctor.lifetimes import Lifetime
from patchkit.doctor.logs import LoggedError
from patchkit.manifests import compat


class Missing(enum.Enum):
    MODULE = enum.auto()
    NAME = enum.auto()  # of a module
    MEMBER = enum.auto()  # of a class, whose module the message does not give
    KEYWORD = enum.auto()  # of a function, whose module the message does not give


_MODULE = r"'?(?P<owner>\w+(?:\.\w+)*)'?"
_NAME = r"'?(?P<name>\w+)'?"
# The first that fits counts.
_MESSAGES = {
    rf"[Cc]annot import name {_NAME} from (?!partially ){_MODULE}": Missing.NAME,
    rf"(?<!initialized )\bmodule {_MODULE} has no attribute {_NAME}": Missing.NAME,
    rf"Can't get attribute {_NAME} on <module (?!'__){_MODULE}": Missing.NAME,
    r"No module named '?(?P<name>\w+(?:\.\w+)*)": Missing.MODULE,
    rf"(?:^|object |: )'?(?P<owner>\w+)'?(?: object)? has no attribute {_NAME}": Missing.MEMBER,
    rf"(?:(?P<owner>[\w.]+)\(\) got an u|U)nexpected keyword argument '{_NAME}": Missing.KEYWORD,
}
# As a program quotes one of them in a message of its own.
QUOTED_ERROR = re.compile(
    r"[Cc]annot import name '|No module named '|' (?:object )?has no attribute '"
    r"|\(\) got an unexpected keyword argument '|\(\) missing \d+ required "
)
_DATACLASSES = ("Args", "Arguments", "Config", "Params")
# Functions that only pass on a request for a name.
_GO_BETWEENS = ("__getattr__", "__getattribute__", "_get_module", "import_module")


class NameInError(NamedTuple):
    kind: Missing
    owner: str  # the module, class or function that lacks it, as the message spells that
    name: str
    asker: LoggedFrame | None  # the innermost frame that wanted it
    is_imported_from: bool  # as in `from owner import name`

    @property
    def target(self) -> str:
        """As a manifest spells it, as far as the message goes."""
        if self.kind is Missing.NAME:
            return f"{self.owner}:{self.name}"
        return f"{self.owner}.{self.name}" if self.kind is Missing.MEMBER else self.name

    @property
    def package(self) -> str | None:
        """The package that lacks it, if the message shows that."""
        return top_package(self.target) if self.kind in (Missing.MODULE, Missing.NAME) else None

    @property
    def lifetime(self) -> Lifetime | None:
        """The releases that have a module, a name or a member, if they are on record."""
        if self.kind is Missing.MEMBER:
            return lifetimes.of_member(self.owner, self.name)
        return lifetimes.of_name(self.target) if self.package else None

    @property
    def is_catalogued(self) -> bool:
        return self.package in compat.packages()

    @property
    def is_whole_package(self) -> bool:
        return self.kind is Missing.MODULE and "." not in self.name

    @property
    def is_computed(self) -> bool:
        """Whether the asker took the name from data, such as a setting or a pickle."""
        if self.is_imported_from or not self.asker or not self.asker.source:
            return False
        is_import = self.asker.source.startswith(("import ", "from "))
        is_cut_short = self.asker.source.endswith(("(", ",")) and "getattr" not in self.asker.source
        return not (is_import or is_cut_short or self.asker.spells(self.name))

    def is_call_of(self, function: str) -> bool:
        """Whether a keyword was refused by a function, a class, or what is named after it."""
        function = function.removesuffix(".__init__")
        callee = self.owner.removesuffix("__init__").removesuffix(".")
        if callee:
            # Before Python 3.10, a message gave a method without its class.
            is_bare_method = "." not in self.owner and function.endswith(f".{callee}")
            # A message names the class that defines __init__, and each dataclass has its own.
            is_subclass = function.endswith(_DATACLASSES) and callee.endswith(function)
            return callee == function or is_subclass or (is_bare_method and self._calls(callee))
        # msgspec names no class, but the line that made the call may.
        source = self.asker.source if self.asker else ""
        classes = re.findall(r"\b([A-Z]\w+)(?:\.\w+)?\(", source)
        if classes or self.owner:
            return any(cls.endswith(function) for cls in classes if function)
        return function[:1].isupper() and "." not in function

    def _calls(self, method: str) -> bool:
        return bool(self.asker and f".{method}(" in self.asker.source)


def asker_of(error: LoggedError) -> LoggedFrame | None:
    """Return the innermost frame that does more than pass on a request."""
    return next((frame for frame in error.frames[::-1] if frame.function not in _GO_BETWEENS), None)


def is_distinctive(name: str) -> bool:
    """Whether it has several words, and so is unlikely to match by chance."""
    return bool(re.search(r"[a-z\d][A-Z_]\w|[A-Z]_\w", name))


def missing_name(error: LoggedError) -> NameInError | None:
    """Return the module, name, member or keyword whose absence an error reports, if it does."""
    for pattern, kind in _MESSAGES.items():
        if match := re.search(pattern, error.message):
            owner = match.groupdict().get("owner") or ""
            if kind is Missing.KEYWORD:  # Markdown takes the underscores for emphasis
                owner = re.sub(r"(?<=\.)init$", "__init__", owner)
            is_imported_from = match[0].lower().startswith("cannot import")
            return NameInError(kind, owner, match["name"], asker_of(error), is_imported_from)
    return None
