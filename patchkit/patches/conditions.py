"""The clauses of `when`."""

from __future__ import annotations

import re
from dataclasses import dataclass
from fnmatch import fnmatchcase

from packaging.specifiers import Specifier
from packaging.version import Version

from patchkit.surface import versions
from patchkit.surface.model import Surface
from patchkit.surface.targets import Target

FORMS = "`torch>=2.9,<2.10`, `torch+hpu*`, `has TARGET`, `lacks TARGET` or `env NAME=value`"

_CONNECTIVE = re.compile(r"(?<![^\s(),])(?:or|and|not)(?![^\s(),])|\|\|?|&&|^!(?!=)", re.IGNORECASE)
_KEYWORD_CLAUSE = r"env\s+\w+\s*=|(?:has|lacks)\s+\w+[.:]\w"
_ANY_CLAUSE = rf"{_KEYWORD_CLAUSE}|[A-Z_][A-Z0-9_]*\s*=|[\w.-]+\s*[<>!~=]=?\s*\d|\w+\+\w"
# What shows that a variable's value goes on as a condition, as in `1 or env B=1`, `1 or 2` and `on, torch>=2`.
_JOINED_CLAUSE = re.compile(rf"(\s(?i:or|and)\s|\|\||&&)[\s(]*(?:not\s+)?(?:{_ANY_CLAUSE})")
_AFTER_A_FLAG = re.compile(r"(?:\d+|true|false|yes|no|on|off)(?:\s+|(?=[|&]{2}))(or\b|and\b|\|\||&&)", re.IGNORECASE)
_NEXT_CLAUSE = re.compile(rf"[\s,;]({_KEYWORD_CLAUSE}|(?<=^\d[\s,;])\s*(?:{_ANY_CLAUSE}))")


class Undecidable(Exception):
    """A clause asks something that cannot be known. To guess would be to patch, or not, in silence."""

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(cause)
        self.remedy = remedy


@dataclass(frozen=True)
class Release:
    text: str
    name: str
    specifiers: tuple[Specifier, ...]
    local: str
    doubt: str = ""  # for `lint`: how it is read, where its author may have meant something else

    def holds(self, surface: Surface) -> bool:
        if surface.world.assumes(self.name):
            return True
        if not surface.world.has(self.name):
            return False
        if not self.specifiers and not self.local:
            return True
        version = surface.world.version(self.name)
        if version is None:
            reason = versions.why_unknown(surface.world.tree(self.name.replace("-", "_")))
            raise Undecidable(f"`{self.text}` cannot be decided: {reason.cause}.", reason.remedy)
        # The release number alone: under PEP 440, 2.10.0.dev1 is neither <2.10 nor >=2.10.
        release = Version(version.base_version)
        return all(release in each for each in self.specifiers) and (
            not self.local or (version.local is not None and fnmatchcase(version.local, self.local))
        )


@dataclass(frozen=True)
class Probe:
    text: str
    target: Target
    wanted: bool
    doubt: str = ""

    def holds(self, surface: Surface) -> bool:
        if surface.world.assumes(self.target.package):
            return True
        found = surface.find(self.target)
        return (found.exists or bool(found.definition and found.definition.module)) == self.wanted


@dataclass(frozen=True)
class Switch:
    text: str
    name: str
    value: str
    doubt: str = ""

    def holds(self, surface: Surface) -> bool:
        return surface.world.assumes("") or (surface.world.env(self.name) or "") == self.value


Clause = Release | Probe | Switch


def parse_clause(text: str) -> Clause:
    """Raises ValueError with the cause."""
    text = text.strip()
    word, _, rest = text.partition(" ")
    if word == "env" and (match := re.fullmatch(r"\s*([A-Za-z_]\w*)\s*=(?!=)\s*(.*)", rest)):
        return _switch(text, match[1], match[2])
    if connective := _CONNECTIVE.search(text):
        raise ValueError(_cannot_join(text, connective[0].strip()))
    if word in ("has", "lacks"):
        try:
            return Probe(text, Target.parse(rest), word == "has")
        except ValueError:
            raise ValueError(f"`{text}` is not of the form `{word} package.module:name`, with one target") from None
    if word == "env":
        operator = re.search(r"[=!<>~]=|[<>]", rest)
        detail = f"; `{operator[0]}` is not understood" if operator else ""
        raise ValueError(f"`{text}` is not of the form `env NAME=value`{detail}")
    return _release(text)


def _cannot_join(text: str, connective: str) -> str:
    if connective.lower() in ("not", "!"):
        return f"`{text}` has `{connective}`, and a condition cannot be negated"
    if connective.lower() in ("or", "||", "|"):
        return f"`{text}` has `{connective}`, and a condition has no alternatives: write the patch once for each"
    return f"`{text}` is two conditions in one, at `{connective}`: give them as a list, which must all hold"


def _switch(text: str, name: str, value: str) -> Switch:
    """A value may hold spaces, and any word. It is refused only where it plainly goes on as another condition."""
    if following := _JOINED_CLAUSE.search(value) or _AFTER_A_FLAG.match(value) or _NEXT_CLAUSE.search(value):
        raise ValueError(_cannot_join(text, following[1].strip()))
    if _CONNECTIVE.search(value) or re.fullmatch(r"""(["']).*\1""", value):
        return Switch(text, name, value, f"`{text}` holds only if {name} is exactly `{value}`.")
    return Switch(text, name, value)


def _release(text: str) -> Release:
    if text[:1] in tuple("<>=!~"):
        raise ValueError(f"`{text}` names no package; inside [...] YAML splits a clause at its comma, so quote it")
    match = re.fullmatch(r"([A-Za-z_][\w.-]*)\s*(?:\+([\w.*?\[\]!-]+?))?\s*((?:[<>~]|[=!]=).*)?", text, re.ASCII)
    if not match:
        raise ValueError(f"`{text}` is not a condition")
    name, written = match[1], match[3].split(",") if match[3] else []
    specifiers = tuple(map(_specifier, written))
    doubt = ""
    for part, specifier in zip(written, specifiers, strict=True):
        if specifier.operator in ("<", ">", "!=") and specifier != Specifier(part.strip()):
            doubt = f"`{part.strip()}` counts as `{specifier}`, since only release numbers are compared."
    if not written and re.search(r"\d\.\d", name):
        doubt = f"`{text}` holds only if a package of that very name is installed; a version needs `==`."
    return Release(text, name, specifiers, re.sub("[-_]", ".", (match[2] or "").lower()), doubt)


def _specifier(text: str) -> Specifier:
    try:
        specifier = Specifier(text.strip())
        version = Version(specifier.version.removesuffix(".*"))
    except ValueError:  # also from a number with too many digits
        raise ValueError(f"`{text.strip()}` is not a comparison with a version, such as `>=2.10`") from None
    if version.local:
        raise ValueError(f"`{text.strip()}` has a local label, which needs a clause of its own: `NAME+{version.local}`")
    if version.is_prerelease or version.is_postrelease:
        return Specifier(specifier.operator + version.base_version)
    return specifier
