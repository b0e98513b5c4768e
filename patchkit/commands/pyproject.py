"""`[tool.patchkit]`, from the nearest pyproject.toml at or above the current folder."""

from __future__ import annotations

import os
import re
import sys
from pathlib import Path
from typing import Any

import msgspec

from patchkit.errors import InputError, did_you_mean

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib


class ProjectDefaults(msgspec.Struct, forbid_unknown_fields=True):
    manifests: list[str] = []
    against: list[str] = []
    offline: bool = False


_KEYS = ProjectDefaults.__struct_fields__


def load() -> ProjectDefaults:
    """What the table says, with its paths counted from the current folder."""
    candidates = (folder / "pyproject.toml" for folder in (Path.cwd(), *Path.cwd().parents))
    file = next(filter(Path.is_file, candidates), None)
    text = file.read_bytes().decode("utf-8-sig", "replace") if file else ""
    if file is None or "patchkit" not in text:  # another tool's faults are not for us to report
        return ProjectDefaults()
    defaults = _parse(text, os.path.relpath(file))
    defaults.manifests = [_anchored(value, file.parent) for value in defaults.manifests]
    defaults.against = [_anchored(value, file.parent) for value in defaults.against]
    return defaults


def _parse(text: str, file: str) -> ProjectDefaults:
    table = _table(text, file)
    for key in table if isinstance(table, dict) else ():
        if key not in _KEYS:
            cause = f"unknown setting `{key}`{did_you_mean(key, _KEYS)}"
            remedy = f"[tool.patchkit] takes {', '.join(_KEYS)}"
            raise InputError(cause, remedy, file, _line_of(key, text))
        if key != "offline" and isinstance(table[key], str):
            table[key] = [table[key]]
    try:
        return msgspec.convert(table, ProjectDefaults)
    except msgspec.ValidationError as error:
        faulty = next((key for key in _KEYS if f"$.{key}" in str(error)), "")
        remedy = "`manifests` and `against` are lists of strings, and `offline` is true or false"
        raise InputError(
            f"[tool.patchkit]: {error}", remedy, file, _line_of(faulty, text)
        ) from None


def _table(text: str, file: str) -> Any:
    try:
        tool = tomllib.loads(text).get("tool")
    except tomllib.TOMLDecodeError as error:
        stated = re.search(r"at line (\d+)", str(error))
        line = int(stated[1]) if stated else 1
        raise InputError(f"not valid TOML: {error}", "correct it", file, line) from None
    return tool.get("patchkit", {}) if isinstance(tool, dict) else {}


def _line_of(key: str, text: str) -> int:
    """The line of a key of the table or, failing that, of the table's header."""
    header = max(text.find("[tool.patchkit]"), 0)
    assignment = re.compile(rf"(?m)^[ \t]*{re.escape(key)}\b").search(text, header)
    return text.count("\n", 0, assignment.start() if assignment else header) + 1


def _anchored(value: str, folder: Path) -> str:
    """A path in the file counts from the file's folder. What is no path stays as it is."""
    prefix = "git+" if value.startswith("git+") else ""
    path = os.path.join(folder, value.removeprefix(prefix))
    return prefix + os.path.relpath(path) if prefix or os.path.exists(path) else value
