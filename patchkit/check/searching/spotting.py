"""The words of a plugin's text that `CheckRun.search` can go by. Each may find too many."""

from __future__ import annotations

import re
from collections import Counter

from patchkit.check.searching import text_search
from patchkit.check.searching.functions import functions_in
from patchkit.plugin.inheritance import BASES
from patchkit.surface.skimming import without_long_strings
from patchkit.syntax.text import words_of

_BLANK = r"[\s\\]*"
_ANNOTATED = r":(?![ \t]*[\]#\r\n])"  # which the colon of `if a.x:` or of `b[a.x :]` is not
_ASSIGNED = re.compile(rf"\.{_BLANK}(\w+)[\s\\)]*(?:{_ANNOTATED}|=(?!=))")
_ASSIGNED_ON_OTHERS = re.compile(_ASSIGNED.pattern.replace(r"\.", r"\.(?<![^\w.]self\.)", 1))
_CLASS = re.compile(r"class[ \t]+(\w+)[ \t]*[(:\[]")
_PROSE = re.compile(r'""".*?"""|#[^\n]*', re.DOTALL)
_FUNCTION = re.compile(r"def[ \t]+(\w+)")
_CALL_OF_A_BASE = re.compile(r"\n[ \t]+(?:return |\w+ = )?super\(\)\.(\w+)\(")
_CALLED = re.compile(r"\b(?<!class )(\w+)(?:\(|\.__init__)")
_REGISTERED = re.compile(r"""(?:["']: |\w=)([A-Z]\w*)\s*[,)}]""")
_CHOSEN = re.compile(r"\n[ \t]+(\w+) = ([A-Z]\w*)(?=\r?\n| if )")
_TAKEN_OUT = re.compile(r"""(?:\.pop\(\s*|del [\w.]+\[)["'](\w+)["']""")
_QUOTED = re.compile(r"""["'](\w+)["']""")
_MODULE = r"""\s*["'][\w.]*\.(\w+)["']"""
_SUPPLIED = re.compile(rf"modules(?:\[{_MODULE}\s*\] = |\.setdefault\({_MODULE})")
_READ_OR_QUOTED = re.compile(r"""\.(\w+)\b(?! *=[^=])|["'](\w+)["']""")
_READ = re.compile(r"\.(?<!super\(\)\.)(\w+)\b(?![\w.]* import )")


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
    return set(words_of(" ".join(BASES.findall(text))))


def words_of_code(text: str) -> set[str]:
    """Return the words outside docstrings and comments."""
    return set(words_of(_PROSE.sub(" ", text)))


def callees(text: str) -> set[str]:
    """Return `A` for `A(x)`, `A.__init__` and `cls = A; cls(x)`, but not for `class A(Base)`."""
    called = set(_CALLED.findall(text))
    return called.union(cls for variable, cls in _CHOSEN.findall(text) if variable in called)


def constructed(text: str) -> set[str]:
    """Return `A` for `A(x)` alone."""
    return callees(text.replace(".__init__", " "))


def registered(text: str) -> set[str]:
    """Return `A` for `{"name": A}` and for `register(cls=A)`."""
    return set(_REGISTERED.findall(text))


def member_names(text: str) -> set[str]:
    """Return what the body of a class may bind."""
    if "class" not in text:
        return set()
    plain = _without_long_strings(text)
    outside, copied = [], 0  # of the functions' bodies
    for function in functions_in("", plain):
        if not _CLASS.search(plain, function.start, function.limit):
            outside.append(plain[copied : function.name_end])
            copied = function.end
    return words_of(" ".join([*outside, plain[copied:]]))


def replacing_methods(text: str) -> set[str]:
    """Return the names of functions, but not of a method that plainly calls its base's."""
    plain = _without_long_strings(text)
    defined = Counter(_FUNCTION.findall(plain))
    for function in functions_in("", plain) if "super()." in plain else ():
        name = function.target.name
        if plain.find(f"super().{name}(", function.start, function.limit) >= 0:
            defined[name] -= name in _CALL_OF_A_BASE.findall(plain, function.start, function.end)
    return {name for name, count in defined.items() if count}


def _without_long_strings(text: str) -> str:
    source = text.replace("\r\n", "\n").encode(errors="replace")
    return "\n" + without_long_strings(source).decode(errors="replace")


def attributes(text: str) -> set[str]:
    """Return the attributes of anything but `super()`. A module's name after `from` is none."""
    return set(_READ.findall(text))


def read_attributes(text: str) -> set[str]:
    """Return `x` for `a.x` and for "x", but not for `a.x = 1`."""
    return {attribute or quoted for attribute, quoted in _READ_OR_QUOTED.findall(text)}


def keys_taken_out(text: str) -> set[str]:
    """Return `x` for `a.pop("x")` and for `del a["x"]`."""
    return set(_TAKEN_OUT.findall(text))


def supplied_modules(text: str) -> set[str]:
    """Return `b` for `sys.modules["a.b"] = ...`, and for `setdefault`."""
    return set(map("".join, _SUPPLIED.findall(text)))


def operators(text: str) -> set[str]:
    """Return the operators that are registered under a literal name."""
    return {name.decode() for name in text_search.operators_in(text.encode(errors="replace"))}
