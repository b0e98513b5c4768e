"""`[tool.patchkit]`, from the nearest pyproject.toml at or above the current folder."""

from __future__ import annotations

import os
import re
import sys
from pathlib import Path

import msgspec

from patchkit.errors import InputError, did_you_mean

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib


class Configuration(msgspec.Struct, forbid_unknown_fields=True):
    manifests: list[str] = []
    against: list[str] = []
    offline: bool = False


def load() -> Configuration:
    folders = [Path.cwd(), *Path.cwd().parents]
    file = next((each / "pyproject.toml" for each in folders if (each / "pyproject.toml").is_file()), None)
    text = file.read_bytes().decode("utf-8-sig", "replace") if file else ""
    if file is None or "patchkit" not in text:
        return Configuration()
    name = os.path.relpath(file)

    def line_of(key: str) -> int:
        start = max(text.find("[tool.patchkit]"), 0)
        found = re.compile(rf"(?m)^[ \t]*{re.escape(key)}\b").search(text, start)
        return text.count("\n", 0, found.start() if found else start) + 1

    try:
        tool = tomllib.loads(text).get("tool")
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"at line (\d+)", str(error))
        raise InputError(f"not valid TOML: {error}", "correct it", name, int(line[1]) if line else 1) from None
    table = tool.get("patchkit", {}) if isinstance(tool, dict) else {}
    keys = Configuration.__struct_fields__
    for key in table if isinstance(table, dict) else ():
        if key not in keys:
            cause = f"unknown setting `{key}`{did_you_mean(key, keys)}"
            raise InputError(cause, f"[tool.patchkit] takes {', '.join(keys)}", name, line_of(key))
        if key != "offline" and isinstance(table[key], str):
            table[key] = [table[key]]
    try:
        found = msgspec.convert(table, Configuration)
    except msgspec.ValidationError as error:
        key = next((each for each in keys if f"$.{each}" in str(error)), "")
        remedy = "`manifests` and `against` are lists of strings, and `offline` is true or false"
        raise InputError(f"[tool.patchkit]: {error}", remedy, name, line_of(key)) from None

    def anchored(value: str) -> str:
        """Paths count from the file's folder."""
        prefix = "git+" if value.startswith("git+") else ""
        path = os.path.join(file.parent, value.removeprefix(prefix))
        return prefix + os.path.relpath(path) if prefix or os.path.exists(path) else value

    return Configuration([*map(anchored, found.manifests)], [*map(anchored, found.against)], found.offline)
