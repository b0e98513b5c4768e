"""The words of a plugin's text that `CheckRun.search` can go by. Each may find too many."""

from __future__ import annotations

import re

from patchkit.check import text_search

_BLANK = r"[\s\\]*"
_ASSIGNED = re.compile(rf"\.{_BLANK}(\w+)[\s\\)]*(?::|=(?!=))")
_QUOTED = re.compile(r"""["'](\w+)["']""")
_DEFINED = re.compile(r"(?:def|class|import|as)[ \t]+(\w+)|[\n:;,=][ \t]*(\w+)(?=[ \t]*[:=,])")
_READ = re.compile(r"\.(?<!super\(\)\.)(\w+)")


def assigned_attributes(text: str) -> set[str]:
    """Return `x` for `a.x = 1`, and for `setattr(a, "x", 1)`."""
    return {*_ASSIGNED.findall(text), *(_QUOTED.findall(text) if "setattr" in text else ())}


def defined_names(text: str) -> set[str]:
    """Return what a `def`, a `class`, an import or an assignment may bind."""
    return {defined or assigned for defined, assigned in _DEFINED.findall(text)}


def attributes(text: str) -> set[str]:
    """Return the attributes of anything but `super()`."""
    return set(_READ.findall(text))


def operators(text: str) -> set[str]:
    """Return the operators that are registered under a literal name."""
    return {name.decode() for name in text_search.operators_in(text.encode(errors="replace"))}
