"""The clauses of `when`: how each is written, and whether it holds for a release."""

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

_ENV = re.compile(r"\s*(?P<name>[A-Za-z_]\w*)\s*=(?!=)\s*(?P<value>.*)")
_VERSION = re.compile(
    r"(?P<name>[A-Za-z_][\w.-]*)\s*"
    r"(?:\+(?P<local>[\w.*?\[\]!-]+?))?\s*"
    r"(?P<comparisons>(?:[<>~]|[=!]=).*)?",
    re.ASCII,
)

# Clauses cannot be joined or negated. The rest of these patterns recognise attempts to.
_CONNECTIVE = re.compile(r"(?<![^\s(),])(?:or|and|not)(?![^\s(),])|\|\|?|&&|^!(?!=)", re.IGNORECASE)
_KEYWORD_CLAUSE = r"env\s+\w+\s*=|(?:has|lacks)\s+\w+[.:]\w"
_ANY_CLAUSE = rf"{_KEYWORD_CLAUSE}|[A-Z_][A-Z0-9_]*\s*=|[\w.-]+\s*[<>!~=]=?\s*\d|\w+\+\w"
_FLAG = r"(?:\d+|true|false|yes|no|on|off)"
# Where a variable's value goes on as another condition. Each has the giveaway as its one group.
_CONTINUATIONS = (
    # `1 or env B=1`
    re.compile(rf"(\s(?i:or|and)\s|\|\||&&)[\s(]*(?:not\s+)?(?:{_ANY_CLAUSE})"),
    # `1 or 2`
    re.compile(rf"^{_FLAG}(?:\s+|(?=[|&]{{2}}))(or\b|and\b|\|\||&&)", re.IGNORECASE),
    # `on has torch.xpu`, and `1, torch>=2`
    re.compile(rf"[\s,;]({_KEYWORD_CLAUSE}|(?<=^\d[\s,;])\s*(?:{_ANY_CLAUSE}))"),
)


class Undecidable(Exception):
    """A clause asks what cannot be known. To guess would be to patch, or not, in silence."""

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(cause)
        self.remedy = remedy


@dataclass(frozen=True)
class VersionClause:
    """`torch`, `torch>=2.9,<2.10` or `torch+hpu*`: a package is installed, in such a version."""

    text: str
    name: str
    specifiers: tuple[Specifier, ...]
    local: str  # a glob for the version's label after `+`
    doubt: str = ""  # for `lint`: how it is read, where its author may have meant something else

    def holds(self, surface: Surface) -> bool:
        world = surface.world
        if world.assumes(self.name):
            return True
        if not world.has(self.name):
            return False
        if not self.specifiers and not self.local:
            return True
        version = world.version(self.name)
        if version is None:
            reason = versions.why_unknown(world.tree(self.name.replace("-", "_")))
            raise Undecidable(f"`{self.text}` cannot be decided: {reason.cause}.", reason.remedy)
        return self._accepts(version)

    def _accepts(self, version: Version) -> bool:
        if self.local and not (version.local and fnmatchcase(version.local, self.local)):
            return False
        # The release number alone: under PEP 440, 2.10.0.dev1 is neither <2.10 nor >=2.10.
        release = Version(version.base_version)
        return all(release in specifier for specifier in self.specifiers)


@dataclass(frozen=True)
class PresenceClause:
    """`has TARGET` or `lacks TARGET`, as the unpatched source shows it."""

    text: str
    target: Target
    wanted: bool
    doubt: str = ""

    def holds(self, surface: Surface) -> bool:
        if surface.world.assumes(self.target.package):
            return True
        answer = surface.find(self.target)
        has_source = bool(answer.definition and answer.definition.module)
        return (answer.exists or has_source) == self.wanted


@dataclass(frozen=True)
class EnvClause:
    """`env NAME=value`. A variable that is not set counts as empty."""

    text: str
    name: str
    value: str
    doubt: str = ""

    def holds(self, surface: Surface) -> bool:
        return surface.world.assumes("") or (surface.world.env(self.name) or "") == self.value


Clause = VersionClause | PresenceClause | EnvClause


def parse_clause(text: str) -> Clause:
    """The clause that a text stands for. Raises ValueError with the cause."""
    text = text.strip()
    word, _, rest = text.partition(" ")
    if word == "env" and (assignment := _ENV.fullmatch(rest)):
        return _env_clause(text, assignment["name"], assignment["value"])
    if connective := _CONNECTIVE.search(text):
        raise _cannot_join(text, connective[0].strip())
    if word == "env":
        operator = re.search(r"[=!<>~]=|[<>]", rest)
        detail = f"; `{operator[0]}` is not understood" if operator else ""
        raise ValueError(f"`{text}` is not of the form `env NAME=value`{detail}")
    if word not in ("has", "lacks"):
        return _version_clause(text)
    try:
        return PresenceClause(text, Target.parse(rest), wanted=word == "has")
    except ValueError:
        form = f"{word} package.module:name"
        raise ValueError(f"`{text}` is not of the form `{form}`, with one target") from None


def _cannot_join(text: str, connective: str) -> ValueError:
    if connective.lower() in ("not", "!"):
        return ValueError(f"`{text}` has `{connective}`, and a condition cannot be negated")
    if connective.lower() in ("or", "||", "|"):
        return ValueError(
            f"`{text}` has `{connective}`, and a condition has no alternatives: "
            "write the patch once for each"
        )
    return ValueError(
        f"`{text}` is two conditions in one, at `{connective}`: "
        "give them as a list, which must all hold"
    )


def _env_clause(text: str, name: str, value: str) -> EnvClause:
    """A value may hold spaces and any word, unless it plainly goes on as another condition."""
    for pattern in _CONTINUATIONS:
        if continuation := pattern.search(value):
            raise _cannot_join(text, continuation[1].strip())
    doubt = ""
    if _CONNECTIVE.search(value) or re.fullmatch(r"""(["']).*\1""", value):
        doubt = f"`{text}` holds only if {name} is exactly `{value}`."
    return EnvClause(text, name, value, doubt)


def _version_clause(text: str) -> VersionClause:
    if text.startswith(tuple("<>=!~")):
        raise ValueError(
            f"`{text}` names no package; "
            "inside [...] YAML splits a clause at its comma, so quote it"
        )
    match = _VERSION.fullmatch(text)
    if not match:
        raise ValueError(f"`{text}` is not a condition")
    name, comparisons = match["name"], match["comparisons"]
    written = [part.strip() for part in comparisons.split(",")] if comparisons else []
    specifiers = tuple(map(_specifier, written))
    local = re.sub("[-_]", ".", (match["local"] or "").lower())  # as PEP 440 normalises it

    doubt = ""
    for comparison, specifier in zip(written, specifiers, strict=True):
        if specifier.operator in ("<", ">", "!=") and specifier != Specifier(comparison):
            doubt = (
                f"`{comparison}` counts as `{specifier}`, since only release numbers are compared."
            )
    if not written and re.search(r"\d\.\d", name):
        doubt = (
            f"`{text}` holds only if a package of that very name is installed; "
            "a version needs `==`."
        )
    return VersionClause(text, name, specifiers, local, doubt)


def _specifier(text: str) -> Specifier:
    """A comparison such as `>=2.10rc1`, with its version cut down to the release number."""
    try:
        specifier = Specifier(text)
        version = Version(specifier.version.removesuffix(".*"))
    except ValueError:  # also from a number with too many digits
        raise ValueError(f"`{text}` is not a comparison with a version, such as `>=2.10`") from None
    if version.local:
        own_clause = f"NAME+{version.local}"
        raise ValueError(
            f"`{text}` has a local label, which needs a clause of its own: `{own_clause}`"
        )
    if version.is_prerelease or version.is_postrelease:
        return Specifier(specifier.operator + version.base_version)
    return specifier
