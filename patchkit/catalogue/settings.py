"""The history of what operators set: flags, variables, config fields and request fields.

`generated/settings.jsonl` says when each came and went, and `written/settings.yaml` what to write
instead. `where`, `doctor`, `check` and `--compat` all read these two files.

    --swap-space, -tp, --no-enforce-eager    a flag, and other forms of one
    --task=embed                             a flag's choice
    VLLM_USE_V1                              a variable
    CompilationConfig.level                  a config field, set by --compilation-config.level
    CompletionRequest.guided_regex           a request field
"""

from __future__ import annotations

import enum
import functools
import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from packaging.version import Version

from patchkit.manifests import compat, document

ANY_KEY = "KEY"  # as in `-O.KEY`, for a flag whose dotted form has a history of its own
_MOST_CANDIDATES = 3


class Kind(enum.Enum):
    FLAG = "flag"
    VARIABLE = "variable"
    CONFIG = "config field"
    REQUEST = "request field"


class State(enum.Enum):
    PRESENT = "present"
    DEPRECATED = "deprecated"
    IGNORED = "ignored"  # still accepted, and without effect
    UNLISTED = "unlisted"  # a choice of a flag whose choices the source no longer lists
    ABSENT = "absent"


class Change(NamedTuple):
    """A setting's state from one release on."""

    release: Version
    state: State
    candidates: tuple[str, ...] = ()  # settings of that release that may have taken its place

    @property
    def is_loss(self) -> bool:
        return self.state in (State.IGNORED, State.ABSENT)


@dataclass(frozen=True)
class Setting:
    package: str
    kind: Kind
    name: str
    changes: tuple[Change, ...]  # oldest first. Before the first, it is absent
    of: str | None = None  # the flag of which it is another form, or a choice
    takes: str | None = None  # of a flag: "nothing", "one", "optional" or "several"
    default: str | None = None  # the last one, as Python source, if that was a literal
    holds: str | None = None  # the config class whose fields are the keys of its value

    @property
    def owner(self) -> str:
        """A field's class."""
        return self.name.partition(".")[0] if self.is_field else ""

    @property
    def field(self) -> str:
        """A field's name without its class."""
        return self.name.partition(".")[2] if self.is_field else ""

    @property
    def is_field(self) -> bool:
        return self.kind in (Kind.CONFIG, Kind.REQUEST)

    @property
    def is_choice(self) -> bool:
        return "=" in self.name

    @property
    def is_dotted_form(self) -> bool:
        return self.name.endswith(f".{ANY_KEY}")

    def change_before(self, release: Version) -> Change | None:
        """Return the change that holds in a release, or None if the setting is yet to come."""
        return max((change for change in self.changes if change.release <= release), default=None)

    def state_in(self, release: Version) -> State:
        change = self.change_before(release)
        return change.state if change else State.ABSENT

    def loss(self, release: Version) -> Change | None:
        """Return the change by which the setting is gone or without effect in a release."""
        change = self.change_before(release)
        return change if change and change.is_loss else None

    @property
    def entry(self) -> dict[str, Any]:
        """What `written/settings.yaml` says of it, under its own name or a wider one."""
        names = [self.name]
        if self.owner.endswith("EngineArgs"):
            names.append(f"--{self.field.replace('_', '-')}")
        names += [self.field, self.of or ""]
        entries = written(self.package)
        return next((entries[name] for name in names if name in entries), {})

    def advice(self, release: Version) -> str:
        """Return what to do about a setting that a release has lost or has deprecated."""
        entry = self.entry
        sentences = []
        if self.is_dotted_form:
            return f"Use {self.of}.{ANY_KEY}."
        if "to" in entry and self.of and self.name.startswith("--no-"):
            return f"It negated {self.of}, in place of which there is {entry['to']}."
        if "to" in entry:
            sentences.append(f"Use {entry['to']}")
        sentences += [entry[key] for key in ("dropped", "refused", "note") if key in entry]
        if successor := self._lost_successor(release):
            sentences.append(successor.explain(release))
        if sentences:
            return " ".join(map(_as_sentence, sentences))
        change = self.change_before(release) or self.changes[0]
        if nearest := self._candidates(release):
            return f"It has no faithful successor on record; the nearest is {' or '.join(nearest)}."
        if change.state is not State.ABSENT:
            return "No successor is recorded."
        older = f"{self.package}<{change.release}"
        return f"No successor is recorded: look for one in the release notes, or install {older}."

    def _lost_successor(self, release: Version) -> Setting | None:
        """Return its written successor, if the release has lost that too."""
        name = self.entry.get("to", "")
        named = along(self.package, name) if name.startswith("-") else []
        for spelling in (name, f"{self.owner}.{name}"):
            named += filter(None, [of(self.package).get(spelling)])
        return next((new for new in named if new is not self and new.loss(release)), None)

    def _candidates(self, release: Version) -> list[str]:
        """Return those that its changes so far name, and that still work."""
        known = of(self.package)
        main = known.get(self.of or "")
        if main and not main.loss(release):
            return [] if self.is_choice or self.name.startswith("--no-") else [main.name]
        changes = [change for change in (main or self).changes if change.release <= release]
        names = dict.fromkeys(name for change in changes for name in change.candidates)
        return [name for name in names if not known[name].loss(release)][:_MOST_CANDIDATES]

    def fact(self, release: Version) -> str:
        """Return a sentence on the setting's state in a release."""
        change = self.change_before(release)
        what = f"the {'choice' if self.is_choice else self.kind.value} {self.name}"
        if change is None:
            return f"{self.package} has {what} only from {self.changes[0].release} on."
        return {
            State.ABSENT: f"{self.package} {change.release} removed {what}.",
            State.IGNORED: f"Since {self.package} {change.release}, {what} has no effect.",
            State.DEPRECATED: f"{self.package} {change.release} deprecated {what}.",
        }.get(change.state, f"{self.package} {release} has {what}.")

    def explain(self, release: Version) -> str:
        """Return its state in a release, and what to do if it is lost or deprecated."""
        if self.loss(release) or self.state_in(release) is State.DEPRECATED:
            return f"{self.fact(release)} {self.advice(release)}"
        return self.fact(release)


def _as_sentence(text: str) -> str:
    text = " ".join(text.split())
    first_word = text.partition(" ")[0]
    if first_word.isalpha() and first_word.islower() and first_word not in packages():
        text = text[0].upper() + text[1:]
    return text if text.endswith(".") else f"{text}."


def file_of(package: str) -> str:
    return os.path.join(compat.FOLDER, package, "generated", "settings.jsonl")


def files_of(package: str) -> list[str]:
    """Return the generated file and the written one, which may be absent."""
    return [file_of(package), os.path.join(compat.FOLDER, package, "written", "settings.yaml")]


@functools.cache
def packages() -> list[str]:
    """Return the packages whose settings are recorded."""
    return [package for package in compat.packages() if os.path.exists(file_of(package))]


@functools.cache
def releases(package: str) -> list[Version]:
    """Return the releases that were read, oldest first."""
    with open(file_of(package), encoding="utf-8") as file:
        return list(map(Version, json.loads(file.readline())["releases"]))


@functools.cache
def of(package: str) -> dict[str, Setting]:
    """Return every setting that a package has had, by name."""
    if package not in packages():
        return {}
    with open(file_of(package), encoding="utf-8") as file:
        _, *records = json.loads(f"[{','.join(file)}]")
    versions = {str(release): release for release in releases(package)}
    known = {}
    for record in records:
        record["kind"] = Kind(record["kind"])
        record["changes"] = tuple(
            Change(versions[release], State(state), tuple(candidates))
            for release, state, *candidates in record["changes"]
        )
        known[record["name"]] = Setting(package, **record)
    return known


def written(package: str) -> dict[str, dict[str, Any]]:
    """Return the written successors and refusals, by name."""
    return _written_file(package).get("settings", {})


def lost_forms(package: str) -> dict[str, dict[str, Any]]:
    """Return, by flag, a way to write its value that it no longer takes."""
    return _written_file(package).get("forms", {})


@functools.cache
def _written_file(package: str) -> dict[str, dict[str, Any]]:
    _, path = files_of(package)
    if not os.path.exists(path):
        return {}
    with open(path, encoding="utf-8") as file:
        return dict(document.parse(file.read(), path).value)


def lost(package: str, since: Version, release: Version) -> list[Setting]:
    """Return what a release has lost of all that was accepted from an older one onward."""
    losses = ((setting, setting.loss(release)) for setting in of(package).values())
    return [setting for setting, loss in losses if loss and loss.release > since]


def find(query: str) -> list[Setting]:
    """Return the settings that a query may mean.

    A flag may have underscores, a value after `=`, and dotted keys. A field may lack its class.
    """
    return [setting for package in packages() for setting in _matches(package, query.strip())]


def _matches(package: str, query: str) -> Iterator[Setting]:
    known = of(package)
    if query.startswith("-"):
        yield from _flag_matches(package, query)
        return
    name = query.partition("=")[0].removeprefix("$").replace(":", ".")
    parts = name.split(".")
    if parts[-1] in known and known[parts[-1]].kind is Kind.VARIABLE:
        yield known[parts[-1]]  # also as `envs.VLLM_X`
    elif ".".join(parts[-2:]) in known and (len(parts) == 2 or parts[0] == package):
        yield known[".".join(parts[-2:])]
    elif len(parts) == 1:
        yield from along(package, f"--{name}")
        yield from (setting for setting in known.values() if setting.field == name)


def _flag_matches(package: str, argument: str) -> list[Setting]:
    """Return what an argument ends with, after any part before it that has been lost."""
    named = along(package, argument) or along(package, re.sub(r"^(-\w)\d$", r"\1", argument))
    if not named:
        return []
    *before, last = named
    has_unknown_key = last.holds and argument.partition("=")[0].count(".") > len(before)
    if has_unknown_key and not last.is_dotted_form:
        return []
    return [*(part for part in before if part.changes[-1].is_loss and not last.is_choice), last]


def for_name(name: str) -> Setting | None:
    """Return the setting that a target of the catalogue is, as `vllm.envs:VLLM_USE_V1` is."""
    module, _, inner = name.partition(":")
    return of(module.partition(".")[0]).get(inner)


def along(package: str, argument: str) -> list[Setting]:
    """Return a flag, and then the choice or each field that an argument goes on to name.

    `-cc.pass_config.enable_noop=1` gives `-cc`, `CompilationConfig.pass_config` and
    `PassConfig.enable_noop`. The list ends before the first part that was never known.
    """
    known = of(package)
    key, has_value, value = argument.partition("=")
    spelling, *keys = key.removesuffix("+").split(".")
    flag = known.get(spelling.replace("_", "-"))
    if keys:
        flag = known.get(f"{spelling}.{ANY_KEY}", flag)
    if flag is None or flag.kind is not Kind.FLAG:
        return []
    found = [flag]
    for name in keys:
        field = known.get(f"{found[-1].holds}.{name}")
        if field is None:
            return found
        found.append(field)
    if has_value and not keys and (choice := known.get(f"{flag.of or flag.name}={value}")):
        found.append(choice)
    return found
