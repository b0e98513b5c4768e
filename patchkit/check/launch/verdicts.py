"""Whether a flag or a variable that a file mentions is lost in a release, and how grave that is."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass
from typing import NamedTuple

from packaging.version import Version

from patchkit.catalogue import settings
from patchkit.catalogue.settings import Kind, Setting, State
from patchkit.check.launch.mentions import Server, SettingMention
from patchkit.output.reports import Severity
from patchkit.surface.tree import Tree
from patchkit.surface.world import World
from patchkit.syntax.text import words_of

LOST_FLAG = "lost-flag"
LOST_VARIABLE = "lost-variable"
_SETTING_NAME = re.compile(r"(?:--|\.|^)(\w[\w-]*)")  # `c` is the last in `--a-b.c VALUE`


class Verdict(NamedTuple):
    code: str
    target: str
    since: Version
    severity: Severity
    message: str
    suggestion: str
    is_served: bool  # by --compat of a release before `since`


@dataclass(frozen=True)
class Judge:
    """The release that is checked, and that of --from."""

    server: Server
    tree: Tree
    release: Version
    old_release: Version | None

    @classmethod
    def of(cls, server: Server, new: World, old: World | None) -> Judge | None:
        """Return None if the package is not there, or its version cannot be told."""
        tree = new.tree(server.package)
        old_tree = old.tree(server.package) if old else None
        if tree is None or tree.version is None:
            return None
        return cls(server, tree, tree.version, old_tree.version if old_tree else None)

    def of_flag(self, mention: SettingMention) -> Verdict | None:
        argument = mention.name if mention.value is None else f"{mention.name}={mention.value}"
        named = settings.along(self.server.package, argument)
        lost = next((setting for setting in named if setting.loss(self.release)), None)
        if lost is None:
            return self._of_form(named[0], mention) if len(named) == 1 else None
        if lost.state_in(self.release) is State.IGNORED:
            return self._verdict(LOST_FLAG, lost, mention, "warning")
        return self._verdict(LOST_FLAG, lost, mention, "error")

    def of_variable(
        self, mention: SettingMention, is_read_by_project: bool, file_text: str
    ) -> Verdict | None:
        """Setting it is an error only if the catalogue knows that it asked for something."""
        lost = self.lost_variable(mention.name)
        if lost is None:
            return None
        entry = lost.entry
        has_mattered = "to" in entry or "refused" in entry
        if is_read_by_project:
            if not _steered_upstream(lost):
                return None
            remark = "Only this project's own code still reads it."
            return self._verdict(LOST_VARIABLE, lost, mention, "warning", remark)
        if _has_the_successor(file_text, lost):
            remark = "Setting it does nothing, but this file also names its successor."
            return self._verdict(LOST_VARIABLE, lost, mention, "warning", remark)
        if has_mattered and _is_harmless(lost, mention.value) is False:
            return self._verdict(LOST_VARIABLE, lost, mention, "error", "Setting it does nothing.")
        remark = "Unless a plugin reads it, setting it does nothing."
        return self._verdict(LOST_VARIABLE, lost, mention, "warning", remark)

    def of_reading(self, mention: SettingMention) -> Verdict | None:
        lost = self.lost_variable(mention.name)
        if lost is None or not _steered_upstream(lost):
            return None
        remark = f"Its value no longer tells what {self.server.package} does."
        return self._verdict(LOST_VARIABLE, lost, mention, "warning", remark)

    def lost_variable(self, name: str) -> Setting | None:
        setting = settings.of(self.server.package).get(name)
        is_lost = setting and setting.kind is Kind.VARIABLE and setting.loss(self.release)
        return setting if is_lost else None

    def _verdict(
        self,
        code: str,
        lost: Setting,
        mention: SettingMention,
        severity: Severity,
        remark: str = "",
    ) -> Verdict | None:
        loss = lost.loss(self.release)
        if loss is None or (loss.state is State.ABSENT and self._is_declared_anyway(lost)):
            return None
        if self.old_release and lost.state_in(self.old_release) is loss.state:
            if lost.loss(self.old_release):
                return None
        message = f"{lost.fact(self.release)} {remark}".strip()
        served = is_served(lost, self.release, mention.value)
        return Verdict(
            code, lost.name, loss.release, severity, message, lost.advice(self.release), served
        )

    def _is_declared_anyway(self, setting: Setting) -> bool:
        """Whether the tree is a fork, or a release unknown to the catalogue, that has the name."""
        if self.release in settings.releases(self.server.package):
            return False
        quoted = f'"{setting.name}"'.encode()
        paths = filter(self.tree.has, self.server.declared_in)
        return any(quoted in self.tree.read(path) for path in paths)

    def _of_form(self, flag: Setting, mention: SettingMention) -> Verdict | None:
        """Judge a way to write a value that a flag no longer takes."""
        name = flag.of or flag.name
        form = settings.lost_forms(self.server.package).get(name)
        if (
            not form
            or "." in mention.name
            or not re.fullmatch(form["pattern"], mention.value or "")
        ):
            return None
        since = Version(form["release"])
        if self.release < since or (self.old_release and self.old_release >= since):
            return None
        value = eval(form["value"], {"text": mention.value})  # the catalogue's own expression
        current = f"{name} '{json.dumps(value)}'"
        if isinstance(value, bool):
            current = name if value else f"--no-{name.removeprefix('--')}"
        message = f"Since {self.server.package} {since}, {name} does not take `{mention.value}`."
        return Verdict(LOST_FLAG, name, since, "error", message, f"Use {current}.", is_served=True)


def _has_the_successor(text: str, variable: Setting) -> bool:
    """Whether a text has the flag, key or variable in its place, and so may serve both releases."""
    names = _SETTING_NAME.findall(variable.entry.get("to", ""))
    successor = names[-1].replace("-", "_") if names else ""
    return "_" in successor and successor in words_of(text.replace("--", " ").replace("-", "_"))


def _steered_upstream(variable: Setting) -> bool:
    """Whether what it chose is still upstream's to choose. Others may have moved to a plugin."""
    return "to" in variable.entry or "harmless_if" in variable.entry


def is_served(setting: Setting, release: Version, value: str | None) -> bool:
    """Whether --compat translates or drops a lost setting, and does not refuse it."""
    if "to" in setting.entry or "dropped" in setting.entry or setting.is_dotted_form:
        return True
    return setting.state_in(release) is State.IGNORED or bool(_is_harmless(setting, value))


def _is_harmless(setting: Setting, text: str | None) -> bool | None:
    """Whether a value asks for nothing that was lost. None if that takes a value not known here."""
    condition = setting.entry.get("harmless_if")
    if text is None:
        return None if condition and "refused" in setting.entry else False
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        value = text
    if condition is None:
        return "refused" in setting.entry and setting.default in (repr(value), repr(bool(value)))
    try:
        return bool(eval(" ".join(condition.split()), {"value": value, "given": {}}))
    except (AttributeError, LookupError, TypeError, ValueError):
        return False
