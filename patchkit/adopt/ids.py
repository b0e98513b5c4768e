"""Ids for drafted patches: where the change is, and what it is about.

    edit: lib.layers:FusedMoE.forward, which gains `sync=True`    fused-moe-forward-sync
    edit: lib.envs, which gains `import os`                       envs-import-os

An id follows from its own patch, so it stays the same when the fork gains others.
"""

from __future__ import annotations

import keyword
import posixpath
import re
from collections.abc import Collection, Iterator, Mapping

from patchkit.manifests import writing
from patchkit.surface.targets import Target
from patchkit.syntax import fragments, lexer

_LONGEST_ID = 44  # in characters. Words are left out to keep to it
_LONGEST_TOPIC = 32
_TOPICS_TRIED = 4

_WORD = re.compile(r"[A-Z]+(?![a-z])(?:\d+[a-z]*)?|[A-Z]?[^\W\dA-Z_]+(?:\d+[a-z]*)*|\d+[a-z]*")
# Two words to the eye of `_WORD`, but one to a reader: MoE, LoRA, W8A8, Conv3D.
_ONE_WORD = re.compile(
    r"(?!As|By|Do|In|Is|No|Of|On|To|Up)[A-Z][a-z] [A-Z]{1,2}|([A-Z]\d+)+ [A-Z]\d+|\w+\d [A-Z]"
)
_VAGUE_NAMES = {"base", "common", "config", "core", "interface", "layer", "main", "model", "utils"}

_NAME = r"[^\W\d]\w*"
_DEFINED = re.compile(rf"^\s*(?:async\s+def|def|class)\s+({_NAME})", re.MULTILINE)
_IMPORT = re.compile(r"(?:from\s+\S+\s+)?import\s")
_TOKEN = re.compile(rf"{lexer.STRING}|{lexer.COMMENT}|\$*\w+")
_KEY = re.compile(r"""["']([\w.-]+)["']""")
_HASH = re.compile(r"(?=.*\d)[\da-fA-F-]{7,}")
_DOCSTRING = re.compile(rf"[rRuU]?(?:{lexer.LONG_STRING})")


def entry_id(entry: Mapping[str, writing.Value], taken: Collection[str]) -> str:
    """Return an id, not among `taken`, for a patch whose first key is its verb."""
    verb = next(iter(entry))
    target = Target.parse(str(entry[verb]))
    topics = list(dict.fromkeys(_topics(entry) if verb == "edit" else ()))[:_TOPICS_TRIED]
    places = _places(target)
    wanted = [_joined(place, topic) for place in places for topic in topics or [""]]
    return _first_free(wanted, taken)


def file_id(path: str, taken: Collection[str]) -> str:
    """Return an id, not among `taken`, for a patch that carries the file `package/path`."""
    parts = posixpath.splitext(path)[0].removesuffix("/__init__").split("/")
    shortest = 2 if parts[-1] in _VAGUE_NAMES else 1
    wanted = [hyphenated("-".join(parts[-length:])) for length in range(shortest, 4)]
    return _first_free(wanted, taken)


def hyphenated(name: str) -> str:
    """Return a name's words as an id has them: `FusedMoEConfig` gives `fused-moe-config`."""
    words: list[str] = []
    for part in re.split(r"[\W_]+", name):
        own: list[str] = []
        for word in _WORD.findall(part):
            if own and _ONE_WORD.fullmatch(f"{own[-1]} {word}"):
                own[-1] += word
            else:
                own.append(word)
        words += own
    return "-".join(words).lower()


def _first_free(wanted: list[str], taken: Collection[str]) -> str:
    free = (name for name in wanted if name not in taken)
    return writing.fresh_id(next(free, wanted[0]), taken)


def _places(target: Target) -> list[list[str]]:
    """Return ways to say where a target is, each as names of which the last matters most."""
    modules = target.module.split(".")
    if target.path and target.path != ("__all__",):
        return [list(target.path[-2:]), [*modules[-1:], *target.path[-1:]]]
    own = ["-".join(modules[-2:])] if modules[-1] in _VAGUE_NAMES else modules[-1:]
    return [own, ["-".join(modules[-3:])]]


def _joined(place: list[str], topic: str) -> str:
    """Join a place and a topic, without the words that repeat or that there is no room for."""
    *outer, inner = (hyphenated(name).split("-") for name in place)
    topic_words = _cut(topic.split("-"), _LONGEST_TOPIC)
    if set(topic_words) <= set(inner):
        topic_words = []
    room = _LONGEST_ID - len("-".join(topic_words))
    words = _cut(inner, room)
    room -= len("-".join(words))
    if outer and (len(outer[0][0]) < room or place[-1].startswith("__")):
        words = _cut(outer[0], room) + words
    return "-".join(word for word in [*words, *topic_words] if word)


def _cut(words: list[str], length: int) -> list[str]:
    """Return the first words that fit in a length, and at least one."""
    kept = words[:1]
    for word in words[1:]:
        if len("-".join([*kept, word])) > length:
            break
        kept.append(word)
    return kept


def _topics(entry: Mapping[str, writing.Value]) -> Iterator[str]:
    """Yield what an edit may be said to be about, the most telling first."""
    old = str(entry.get("find", "")) if "with" in entry else ""
    code = next(str(entry[key]) for key in ("with", "prepend", "append") if key in entry)
    new = lexer.without_comments(code).strip()
    if _DOCSTRING.fullmatch(new or old):
        yield "docstring"
    added, removed = _names_beyond(new, old), _names_beyond(old, new)
    if _IMPORT.match(new) and added:
        imported = _names_beyond(_imported(new), old)
        yield from (f"import-{hyphenated(name)}" for name in imported)
    yield from map(hyphenated, added)
    if _IMPORT.match(old):
        removed = _names_beyond(_imported(old), new) or removed
    yield from (f"drop-{hyphenated(name)}" for name in removed)
    yield from map(hyphenated, _names_beyond(new, ""))


def _imported(code: str) -> str:
    return re.split(r"\bimport\b", code, maxsplit=1)[-1]


def _names_beyond(code: str, other: str) -> list[str]:
    """Return the names and keys that only `code` has: first what it defines, last short words."""
    known = set(_names(other))
    defined = _DEFINED.findall(code)[:1] if _DEFINED.match(code) or code[:1] == "@" else []
    names = [name for name in dict.fromkeys(_names(code)) if name not in known]
    return sorted(names, key=lambda name: (name not in defined, len(name) < 6 and name.islower()))


def _names(code: str) -> Iterator[str]:
    for token in _TOKEN.findall(code):
        if key := _KEY.fullmatch(token):
            if not _HASH.fullmatch(key[1]):
                yield key[1]
        elif token.isidentifier() and len(token.strip("_")) > 1 and not _is_common(token):
            yield token


def _is_common(name: str) -> bool:
    is_builtin = fragments.is_builtin(name) and not name.startswith("__")
    return name in ("self", "cls") or keyword.iskeyword(name) or is_builtin
