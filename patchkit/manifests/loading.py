"""From a manifest's bytes to checked patches. Whatever can be refused without seeing upstream is refused here."""

from __future__ import annotations

import functools
import re
from dataclasses import dataclass
from typing import Any

import msgspec

from patchkit.errors import did_you_mean
from patchkit.hook.file_facts import digest
from patchkit.manifests import document, misreadings, schema
from patchkit.manifests.checks import check_entry, listed
from patchkit.manifests.conditions import FORMS, Clause, parse_clause
from patchkit.manifests.document import BLOCK_HINT, Document, Path
from patchkit.surface.targets import Target

_TRUTH = {"yes": "true", "on": "true", "no": "false", "off": "false"}


@dataclass(frozen=True, eq=False)
class Patch:
    owner: str
    name: str
    verb: str
    target: Target
    entry: Any  # the verb's struct from `schema`
    when: tuple[Clause, ...]
    file: str
    line: int
    is_catalogued: bool = False  # then it serves only the old name, and is skipped in silence where it does not fit

    @property
    def id(self) -> str:
        return f"{self.owner}/{self.name}"

    @property
    def after(self) -> list[str]:
        return [each if "/" in each else f"{self.owner}/{each}" for each in listed(self.entry.after)]

    @functools.cached_property
    def to(self) -> Target:
        return Target.parse(self.entry.to)

    @property
    def packages(self) -> set[str]:
        """The packages whose code this patch may change."""
        if self.verb == "moved":
            return {self.target.package, self.to.package}
        callers = listed(self.entry.callers) if self.verb == "signature" else []
        return {self.target.package, *(each.partition(".")[0] for each in callers)}

    @functools.cached_property
    def essence(self) -> bytes:
        """Equal for patches that do the same thing."""
        keys = msgspec.to_builtins(self.entry).items()
        common = (*schema.Common.__struct_fields__, "novel")
        return msgspec.json.encode({key: value for key, value in keys if value and key not in common}, order="sorted")

    @property
    def digest(self) -> str:
        return digest(self.essence)[:16]


def load(data: bytes, file: str, owner: str) -> list[Patch]:
    source = document.parse(document.decode(data, file), file)
    top = source.value
    start = "start the file with `patchkit: 1`, and list the patches under `patches:`"
    if not isinstance(top, dict):
        raise source.error((), "the file is empty" if not top else "the file is not a mapping", start)
    version = top.get("patchkit")
    if version is not None and version != str(schema.FORMAT):
        if isinstance(version, str) and re.fullmatch(r"[0-9]{1,9}", version) and int(version) > schema.FORMAT:
            cause = f"format {version} is newer than this patchkit, which reads format {schema.FORMAT}"
            raise source.error(("patchkit",), cause, "upgrade patchkit")
        raise source.error(("patchkit",), "`patchkit` is not a format version", f"write `patchkit: {schema.FORMAT}`")
    _check_keys(source, (), top, schema.Manifest)
    entries = top["patches"] or {}
    if not isinstance(entries, dict):
        raise source.error(("patches",), "`patches` is not a mapping", "give each patch as `ID:` with its keys below")
    shared = _clauses(source, ("when",), top.get("when", []))
    patches = [_patch(source, owner, name, value, shared) for name, value in entries.items()]
    _refuse_cycles(source, patches)
    return patches


def _patch(source: Document, owner: str, name: str, value: object, shared: tuple[Clause, ...]) -> Patch:
    path = ("patches", name)
    if not re.fullmatch(r"\w[\w.+-]*", name):
        raise source.error(path, f"`{name}` cannot be an id", "use letters, digits, `-`, `_` and `.`")
    choices = ", ".join(schema.VERBS)
    if not isinstance(value, dict):
        raise source.error(path, f"patch `{name}` has no keys", f"indent one of {choices} under it")
    verbs = [key for key in value if key in schema.VERBS]
    if len(verbs) > 1:
        cause = f"patch `{name}` has two verbs, `{verbs[0]}` and `{verbs[1]}`"
        raise source.error((*path, verbs[1]), cause, "make one patch of each")
    if not verbs:
        known = {key for struct in schema.VERBS.values() for key in _keys(struct)}
        for key in value:
            if key not in known:
                cause = f"unknown key `{key}`{did_you_mean(key, [*schema.VERBS, *known])}"
                raise source.error((*path, key), cause, f"a patch needs one of {choices}")
        raise source.error(path, f"patch `{name}` has no verb", f"add one of {choices}")
    struct = schema.VERBS[verbs[0]]
    _check_keys(source, path, value, struct)
    misreadings.refuse(source, path, value)
    for key in ("required", "novel"):
        if isinstance(word := value.get(key), str):
            value = value | {key: _TRUTH.get(word.lower(), word)}
    try:
        entry = msgspec.convert(value, struct, strict=False)
    except msgspec.ValidationError as error:
        raise _wrong_type(source, path, value, str(error)) from None
    target = check_entry(source, path, verbs[0], entry)
    when = shared + _clauses(source, (*path, "when"), entry.when)
    return Patch(owner, name, verbs[0], target, entry, when, source.file, source.line(path))


@functools.cache
def _keys(struct: type[msgspec.Struct]) -> dict[str, bool]:
    return {each.encode_name: each.required for each in msgspec.structs.fields(struct)}


def _check_keys(source: Document, path: Path, value: dict[str, object], struct: type[msgspec.Struct]) -> None:
    keys = _keys(struct)
    for key in value:
        if key not in keys:
            cause = f"unknown key `{key}`{did_you_mean(key, keys)}"
            raise source.error((*path, key), cause, f"the keys allowed here are {', '.join(keys)}")
    for key, required in keys.items():
        if required and key not in value:
            raise source.error(path, f"the key `{key}` is missing", f"add `{key}:{' 1' * (key == 'patchkit')}`")


def _wrong_type(source: Document, path: Path, value: dict[str, object], message: str) -> Exception:
    found = re.search(r"`\$\.(\w+)", message)
    key = found[1] if found else next(iter(value))
    wanted, remedy = {
        "count": ("a whole number from 1 up", "give the exact number of matches"),
        "required": ("true or false", "write `required: false`, or leave it out"),
        "novel": ("true or false", "write `novel: true`, or leave it out"),
        "to_new": ("a mapping of parameter names to expressions", f"for code with a colon or a bracket, {BLOCK_HINT}"),
        "to_old": ("a mapping of parameter names to expressions", f"for code with a colon or a bracket, {BLOCK_HINT}"),
        **dict.fromkeys(("when", "after", "drop", "callers"), ("text, or a list of texts", "quote each item")),
    }.get(key, ("text", f"YAML read it as a list or a mapping; {BLOCK_HINT}"))
    return source.error((*path, key), f"`{key}` must be {wanted}", remedy)


def _clauses(source: Document, path: Path, value: Any) -> tuple[Clause, ...]:
    clauses = []
    for index, text in enumerate(value if isinstance(value, list) else [value]):
        try:
            if not isinstance(text, str):
                raise ValueError("a condition must be text")
            if text.strip().lower() in ("true", "yes", "on", "null"):
                raise ValueError(f"`{text.strip()}` would be taken for a package that is not installed")
            clauses.append(parse_clause(text))
        except ValueError as error:
            raise source.error((*path, index), str(error), f"write one of {FORMS}") from None
    return tuple(clauses)


def _refuse_cycles(source: Document, patches: list[Patch]) -> None:
    """A name may go and come back, but then under different conditions."""
    moves = {(patch.target, patch.when): patch for patch in patches if patch.verb == "moved"}
    cleared: set[Patch] = set()
    for first in moves.values():
        trail: dict[Patch, None] = {}
        patch: Patch | None = first
        while patch and patch not in cleared:
            if patch in trail:
                cycle = list(trail)[list(trail).index(patch) :]
                names = " -> ".join(str(each.target) for each in (*cycle, patch))
                remedy = "remove one of them: a move already works in both directions"
                raise source.error(("patches", cycle[-1].name), f"the moves form a cycle: {names}", remedy)
            trail[patch] = None
            patch = moves.get((patch.to, patch.when))
        cleared.update(trail)
