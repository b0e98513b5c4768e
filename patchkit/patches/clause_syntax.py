"""How a clause of `when` is written: from its text to one of the classes in `conditions`."""

from __future__ import annotations

import re

from packaging.specifiers import Specifier
from packaging.version import Version

from patchkit.patches.conditions import (
    Clause,
    EnvClause,
    NotClause,
    PathClause,
    PlainClause,
    PresenceClause,
    VersionClause,
)
from patchkit.surface.targets import Target

FORMS = (
    "`torch>=2.9,<2.10`, `torch+hpu*`, `has TARGET`, `lacks TARGET`, `env NAME=value`, "
    "`path GLOB`, `not CLAUSE` or `any: [CLAUSE, CLAUSE]`"
)

_ENV = re.compile(r"\s*(?P<name>[A-Za-z_]\w*)\s*=(?!=)\s*(?P<value>.*)")
_VERSION = re.compile(
    r"(?P<name>[A-Za-z_][\w.-]*)\s*"
    r"(?:\+(?P<local>[\w.*?\[\]!-]+?))?\s*"
    r"(?P<comparisons>(?:[<>~]|[=!]=).*)?",
    re.ASCII,
)

# Lists and `any` join clauses, and words do not. These patterns recognise attempts with words.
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
# The same for a glob, which may hold spaces too: `/dev/a or /dev/b`, `/dev/a, path /dev/b`.
_PATH_CONTINUATIONS = (
    *_CONTINUATIONS,
    re.compile(r"(\s(?i:or|and)\s|\|\||&&)[\s(]*(?:not\s|path\s|~?/|\w+$)"),
    re.compile(r"[\s,;]((?:path\s+)?~?/\S*)"),
)


def parse_clause(text: str) -> Clause:
    """The clause that a text stands for. Raises ValueError with the cause."""
    text = text.strip()
    word, _, rest = text.partition(" ")
    if word == "not" and rest:
        return NotClause(text, _plain_clause(rest.strip()))
    return _plain_clause(text)


def _plain_clause(text: str) -> PlainClause:
    word, _, rest = text.partition(" ")
    # `path` alone and `path >=16` are about the package of that name.
    if word == "path" and (rest.strip().startswith("~/") or not _VERSION.fullmatch(text)):
        return _path_clause(text, rest.strip())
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
        return ValueError(
            f"`{text}` has `{connective}`: to negate a condition, put one `not` before all of it"
        )
    if connective.lower() in ("or", "||", "|"):
        return ValueError(
            f"`{text}` has `{connective}`: give alternatives as `any: [first, second]`"
        )
    return ValueError(
        f"`{text}` is two conditions in one, at `{connective}`: "
        "give them as a list, which must all hold, or as `any: [first, second]`"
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


def _path_clause(text: str, pattern: str) -> PathClause:
    for continuation in _PATH_CONTINUATIONS:
        if giveaway := continuation.search(pattern):
            raise _cannot_join(text, giveaway[1].strip())
    if not pattern.startswith(("/", "~/")) or "\0" in pattern:
        raise ValueError(
            f"`{text}` needs a glob that starts with `/` or `~/`, "
            "since each process has a current folder of its own"
        )
    if "**" in pattern:
        raise ValueError(f"`{text}` would search whole folders at each start: use one `*` a level")
    doubt = ""
    if literal := re.search(r"\$\{?\w+\}?|\{.*,.*\}", pattern):
        doubt = f"`{text}` takes `{literal[0]}` as it is written; only `*`, `?` and `[...]` match."
    return PathClause(text, pattern, doubt)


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
