"""The words of a plugin's text that `CheckRun.search` can go by. Each may find too many."""

from __future__ import annotations

import re

from patchkit.check.searching import text_search
from patchkit.syntax.text import words_of

_BLANK = r"[\s\\]*"
_ASSIGNED = re.compile(rf"\.{_BLANK}(\w+)[\s\\)]*(?::|=(?!=))")
_ASSIGNED_ON_OTHERS = re.compile(_ASSIGNED.pattern.replace(r"\.", r"\.(?<![^\w.]self\.)", 1))
_CLASS = re.compile(r"class[ \t]+(\w+)[ \t]*[(:\[]")
_BASES = re.compile(r"class[ \t]+\w+\(([^)]*)")
_PROSE = re.compile(r'""".*?"""|#[^\n]*', re.DOTALL)
_FUNCTION = re.compile(r"def[ \t]+(\w+)")
_CALLED = re.compile(r"\b(?<!class )(\w+)(?:\(|\.__init__)")
_QUOTED = re.compile(r"""["'](\w+)["']""")
_READ = re.compile(r"\.(?<!super\(\)\.)(\w+)")


def assigned_attributes(text: str) -> set[str]:
    """Return `x` for `a.x = 1`, and for `setattr(a, "x", 1)`."""
    return {*_ASSIGNED.findall(text), *_set_by_name(text)}


def assigned_on_others(text: str) -> set[str]:
    """Return those of `assigned_attributes` that may be on anything but `self`."""
    return {*_ASSIGNED_ON_OTHERS.findall(text), *_set_by_name(text)}


def _set_by_name(text: str) -> list[str]:
    return _QUOTED.findall(text) if "setattr" in text else []


def class_names(text: str) -> set[str]:
    return set(_CLASS.findall(text))


def base_names(text: str) -> set[str]:
    return set(words_of(" ".join(_BASES.findall(text))))


def words_of_code(text: str) -> set[str]:
    """Return the words outside docstrings and comments."""
    return set(words_of(_PROSE.sub(" ", text)))


def function_names(text: str) -> set[str]:
    return set(_FUNCTION.findall(text))


def callees(text: str) -> set[str]:
    """Return `A` for `A(x)` and for `A.__init__`, but not for `class A(Base)`."""
    return set(_CALLED.findall(text))


def defined_names(text: str) -> set[str]:
    """Return what a statement may bind: the words that stand after no dot."""
    return words_of(text.replace(".", " _"))


def attributes(text: str) -> set[str]:
    """Return the attributes of anything but `super()`."""
    return set(_READ.findall(text))


def operators(text: str) -> set[str]:
    """Return the operators that are registered under a literal name."""
    return {name.decode() for name in text_search.operators_in(text.encode(errors="replace"))}
