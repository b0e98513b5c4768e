"""Which files may launch the server or configure it, and the reader for each kind."""

from __future__ import annotations

import enum
import os
import re
from dataclasses import dataclass
from pathlib import Path

from patchkit.check.launch import documents, mentions, scripts
from patchkit.check.launch.mentions import Server, SettingMention
from patchkit.errors import InputError
from patchkit.manifests import document
from patchkit.plugin.files import walk


class FileKind(enum.Enum):
    """Each value matches the names of such files. The first that matches counts."""

    YAML = r".*\.ya?ml(\.(j2|jinja2?|tpl|template))?"
    UNIT = r".*\.service(\.(j2|in|template))?|override\.conf"
    SHELL = r".*\.(sh|bash|zsh|ksh|slurm|sbatch|pbs|env)(\.(j2|in|template))?|\.env(rc|\..*)?"
    DOCKERFILE = r"(?i:(.*\.)?(docker|container)file([._-].*)?)"


_SHELL_MARK = re.compile(rb"#![^\n]*\b(ba|da|k|z)?sh\b|#SBATCH")
_NEVER_LAUNCHES = (".py", ".pyc", ".md", ".rst", ".dockerignore")


@dataclass(frozen=True)
class LaunchFile:
    path: str
    kind: FileKind
    content: bytes
    is_named: bool  # as a PATH, and not found in a folder

    @property
    def text(self) -> str:
        text = self.content.decode(document.encoding_of(self.content), errors="replace")
        return text.removeprefix("\ufeff").replace("\r\n", "\n")

    def is_config(self, server: Server) -> bool:
        return self.kind is FileKind.YAML and documents.is_config(self.text, server, self.is_named)

    def concerns(self, server: Server) -> bool:
        return server.package in self.text.lower() or self.is_config(server)

    def mentions(self, server: Server) -> list[SettingMention]:
        """Raises NotYaml."""
        if self.is_config(server):
            return list(documents.in_config(self.text))
        if self.kind is FileKind.YAML:
            return list(documents.in_deployment(self.text, server))
        if self.kind is FileKind.DOCKERFILE:
            return scripts.in_dockerfile(self.text, server)
        if self.kind is FileKind.UNIT:
            return scripts.in_unit(self.text, server)
        return scripts.in_shell(self.text, server)


def at(paths: list[str]) -> tuple[list[LaunchFile], list[str]]:
    """Return the launch files at some paths, and the paths that are left to be read as Python."""
    by_real_path: dict[str, LaunchFile] = {}
    python_paths = []
    for path in paths:
        if os.path.isdir(path):
            found, has_python = _under(path)
            if has_python or not any(map(_concerns_a_server, found)):
                python_paths.append(path)
        elif file := read(path, is_named=True):
            found = [file]
        else:
            found = []
            python_paths.append(path)
        for file in found:
            if file.is_named or os.path.realpath(file.path) not in by_real_path:
                by_real_path[os.path.realpath(file.path)] = file
    return list(by_real_path.values()), python_paths


def _concerns_a_server(file: LaunchFile) -> bool:
    return any(map(file.concerns, mentions.servers()))


def _under(root: str) -> tuple[list[LaunchFile], bool]:
    paths = [os.path.join(folder, name) for folder, _, names in walk(root) for name in names]
    found = [file for path in paths if (file := read(path, is_named=False))]
    return found, any(path.endswith(".py") for path in paths)


def read(path: str, is_named: bool) -> LaunchFile | None:
    """Return None for a file of another kind. Raises InputError if a named one cannot be read."""
    name = os.path.basename(path)
    kind = next((kind for kind in FileKind if re.fullmatch(kind.value, name)), None)
    may_be_a_script = is_named or "." not in name
    if name.endswith(_NEVER_LAUNCHES) or not (kind or may_be_a_script) or not os.path.isfile(path):
        return None
    try:
        with open(path, "rb") as file:
            if kind is None and not _SHELL_MARK.match(file.readline(200)):
                return None
        if os.path.getsize(path) > document.MAX_BYTES:
            raise OSError(0, document.TOO_LARGE)
        content = Path(path).read_bytes()
    except OSError as error:
        if is_named and kind:
            raise InputError(f"it cannot be read: {error.strerror}", "leave it out", path) from None
        return None
    return LaunchFile(os.path.normpath(path), kind or FileKind.SHELL, content, is_named)
