"""The name that an error says is missing, for the rules that ask the catalogue about it."""

from __future__ import annotations

import re
from typing import NamedTuple

from patchkit.catalogue.names import top_package
from patchkit.doctor.logs import LoggedError
from patchkit.manifests import compat

_MODULE = r"(?P<module>(?:vllm|torch)(?:\.\w+)*)"
# A message, and how to spell the name in it. The first that fits counts.
_SPELLINGS = {
    rf"cannot import name '(?P<name>\w+)' from '{_MODULE}'": "{module}:{name}",
    rf"module '{_MODULE}' has no attribute '(?P<name>\w+)'": "{module}:{name}",
    rf"No module named '{_MODULE}'": "{module}",
    r"'(?P<cls>\w+)'(?: object)? has no attribute '(?P<name>\w+)'": "{cls}.{name}",
    r"[Uu]nexpected keyword argument '(?P<name>\w+)'": "{name}",
}


class NameInError(NamedTuple):
    name: str  # a target, or only `Class.member`, or only a keyword
    package: str | None  # if the message shows it, and it has a catalogue

    @property
    def is_keyword(self) -> bool:
        return self.package is None and "." not in self.name


def missing_name(error: LoggedError) -> NameInError | None:
    """Return the module, name, member or keyword whose absence an error reports, if it does."""
    for pattern, spelling in _SPELLINGS.items():
        if match := re.search(pattern, error.message):
            name = spelling.format_map(match.groupdict())
            package = top_package(name)
            return NameInError(name, package if package in compat.packages() else None)
    return None
