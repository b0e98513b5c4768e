"""From launch files to findings."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from packaging.version import Version

from patchkit.catalogue import settings
from patchkit.check import suppressions
from patchkit.check.launch import documents, files, mentions, programs, scripts, verdicts
from patchkit.check.launch.files import FileKind, LaunchFile
from patchkit.check.launch.mentions import Server, SettingMention
from patchkit.check.launch.verdicts import LOST_FLAG, LOST_VARIABLE, Judge, Verdict
from patchkit.errors import InputError
from patchkit.output.findings import BlamedFinding, Finding
from patchkit.plugin.files import Plugin
from patchkit.surface import versions
from patchkit.surface.world import World


@dataclass
class LaunchCheck:
    """One run over the launch files. `files` grows by the config files that they name."""

    files: list[LaunchFile]
    plugin: Plugin
    compat: Mapping[str, Version]
    blames: bool = False

    def findings(self, new: World, old: World | None) -> list[Finding]:
        found: set[Finding] = set()
        for server in mentions.servers():
            concerned = [file for file in self.files if file.is_named or file.concerns(server)]
            judge = Judge.of(server, new, old) if concerned else None
            if judge:
                found.update(self._of_files(concerned, judge))
            elif named := [file for file in concerned if file.is_named]:
                cause = f"there is no {server.package} of a known version to check it against"
                raise InputError(cause, f"add --against {server.package}@latest", named[0].path)
        return sorted(found, key=lambda item: (item.file, item.line, item.target, item.message))

    def _of_files(self, concerned: list[LaunchFile], judge: Judge) -> Iterator[Finding]:
        server = judge.server
        for file in concerned:
            try:
                mentioned = file.mentions(server)
            except documents.NotYaml as error:
                yield from self._of_bad_yaml(file, error)
                mentioned = scripts.in_shell(file.text, server)
            yield from self._of_mentions(file, mentioned, judge)
            for mention in mentioned:
                if config := self._config_named(mention, file, server):
                    yield from self._of_config(config, mention, judge)

    def _of_config(
        self, config: LaunchFile, naming: SettingMention, judge: Judge
    ) -> Iterator[Finding]:
        try:
            mentioned = [
                mention._replace(compat=naming.compat)
                for mention in documents.in_config(config.text)
            ]
        except documents.NotYaml as error:
            yield from self._of_bad_yaml(config, error, is_needed=True)
        else:
            yield from self._of_mentions(config, mentioned, judge)

    def _config_named(
        self, mention: SettingMention, file: LaunchFile, server: Server
    ) -> LaunchFile | None:
        """Return the file after --config: from the script's folder, or else by its name alone."""
        if mention.name != server.config_flag or not mention.value:
            return None
        beside = os.path.join(os.path.dirname(file.path), mention.value)
        for known in self.files:
            if os.path.realpath(known.path) == os.path.realpath(beside):
                return known
        config = None if os.path.isabs(mention.value) else files.read(beside, is_named=False)
        if config and config.kind is FileKind.YAML:
            self.files.append(config)
            return config
        # In a container it has another folder.
        name = os.path.basename(mention.value)
        namesakes = [known for known in self.files if os.path.basename(known.path) == name]
        fitting = [known for known in namesakes if documents.is_config(known.text, server, True)]
        return fitting[0] if len(fitting) == 1 else None

    def _of_mentions(
        self, file: LaunchFile, mentioned: Sequence[SettingMention], judge: Judge
    ) -> Iterator[Finding]:
        for mention in mentioned:
            if mention.is_flag:
                verdict = judge.of_flag(mention)
            elif judge.lost_variable(mention.name):
                verdict = judge.of_variable(mention, self._is_read(mention.name), file.text)
            else:
                continue
            if not verdict or self._is_mended(verdict, mention, judge.server):
                continue
            if not suppressions.is_suppressed_in(file.content, verdict.code, _lines(file, mention)):
                told = (verdict.message, verdict.suggestion)
                place = (verdict.target, file.path, mention.line)
                finding = Finding(verdict.code, verdict.severity, *place, *told)
                yield self._blamed(finding, f"{judge.server.package}=={verdict.since}")

    def _is_read(self, variable: str) -> bool:
        """Whether the project has a use of its own for a variable, beyond showing or passing it."""
        python = (file for file in self.plugin.given if variable.encode() in file.content)
        if any(variable in programs.variables_read(file.text) for file in python):
            return True
        texts = (file.text for file in self.files if variable.encode() in file.content)
        lines = (line for text in texts for line in text.split("\n") if variable in line)
        uses = (line for line in lines if re.search(rf"\$[{{(]?{variable}\b", line))
        return any(not re.search(rf"(?<![$\w{{]){variable}\s*[=:]|\becho\b", use) for use in uses)

    def _is_mended(self, verdict: Verdict, mention: SettingMention, server: Server) -> bool:
        own = re.findall(rf"{server.package}==(\S+)", mention.compat)
        releases = filter(None, [self.compat.get(server.package), *map(versions.parse, own)])
        return verdict.is_served and any(release < verdict.since for release in releases)

    def _of_bad_yaml(
        self, file: LaunchFile, error: documents.NotYaml, is_needed: bool = False
    ) -> Iterator[Finding]:
        """A file that was only found in a folder may be a template of any kind."""
        is_silenced = suppressions.is_suppressed_in(file.content, "syntax-error", [error.line])
        if (file.is_named or is_needed) and not is_silenced:
            message = f"this file was not checked as YAML: {error.cause}."
            place = ("", file.path, error.line)
            yield self._blamed(
                Finding("syntax-error", "error", *place, message, "correct it"), None
            )

    def _blamed(self, finding: Finding, since: str | None) -> Finding:
        if not self.blames:
            return finding
        note = "" if since else "no release caused it"
        return BlamedFinding(**vars(finding), since=since, since_note=note)


def _lines(file: LaunchFile, mention: SettingMention) -> set[int]:
    """Return where a suppression may stand. A continued line can hold no comment."""
    lines = {mention.line, *mention.command_lines}
    text = file.text.split("\n")
    above = (line - 1 for line in lines if 1 < line <= len(text))
    return lines | {line for line in above if text[line - 1].lstrip().startswith("#")}


def unmended(findings: list[Finding], compat: Mapping[str, Version], new: World) -> list[Finding]:
    """Return the findings of Python files, less those of the settings that --compat serves."""

    def is_mended(finding: Finding) -> bool:
        for package, since in compat.items():
            setting, release = settings.of(package).get(finding.target), new.version(package)
            if setting and release:
                loss = setting.loss(release)
                if not loss or (
                    since < loss.release and verdicts.is_served(setting, release, None)
                ):
                    return True
        return False

    codes = (LOST_FLAG, LOST_VARIABLE)
    return [finding for finding in findings if finding.code not in codes or not is_mended(finding)]
