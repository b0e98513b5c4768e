"""Lost variables in the environment.

A variable is not lost while anything reads it. So one that an installed plugin names is left alone,
and one that upstream's own source still looks up, as a fork may, is never refused.
"""

from __future__ import annotations

import functools
import importlib.util
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from patchkit.runtime.settings.fates import (
    LostSettingError,
    SettingFate,
    changes,
    read_value,
    successors,
)

_AS_STRING = r"""["']{}["']"""
_LOOKED_UP = rf"(getenv\(|environ\.get\(|environ\[)\s*{_AS_STRING}"


def rename(package: str, fates: Mapping[str, SettingFate]) -> None:
    """Set the variables that took the place of old ones. Child processes inherit them."""
    for name, value in _set_and_unread(package, fates).items():
        for successor, result in successors(name, value, fates[name], os.environ).items():
            os.environ.setdefault(successor, str(result))


def apply(package: str, options: object, fates: Mapping[str, SettingFate]) -> None:
    """Set the fields of `options` that took the place of variables, and judge the other ones."""
    old = _set_and_unread(package, fates)
    for name, value in list(old.items()):
        if not fates[name].sets:
            del old[name]
            try:
                successors(name, value, fates[name], os.environ)
            except LostSettingError:
                if not _is_in_source(package, name, _LOOKED_UP):
                    raise
    defaults = {field: getattr(type(options), field, None) for field in vars(options)}
    for field, value in changes(old, fates, vars(options), defaults).items():
        setattr(options, field, value)


def _set_and_unread(package: str, fates: Mapping[str, SettingFate]) -> dict[str, object]:
    """Return the value of each lost variable that is set, unless a plugin may read it."""
    return {
        name: read_value(os.environ[name])
        for name in fates
        if os.environ.get(name)
        and not any(_is_in_source(plugin, name, _AS_STRING) for plugin in _plugins(package))
    }


@functools.cache
def _plugins(package: str) -> set[str]:
    """Return the top-level modules behind the entry points of the groups `PACKAGE.*`."""
    from importlib.metadata import distributions

    entries = (entry for distribution in distributions() for entry in distribution.entry_points)
    modules = (entry.module for entry in entries if entry.group.startswith(f"{package}."))
    return {module.partition(".")[0] for module in modules} - {package}


@functools.cache
def _is_in_source(module: str, variable: str, pattern: str) -> bool:
    """Whether the source of a top-level module has a pattern, with the variable's name in it."""
    name, wanted = variable.encode(), re.compile(pattern.format(variable).encode())
    return any(name in source and wanted.search(source) for source in _sources(module))


def _sources(module: str) -> Iterator[bytes]:
    spec = importlib.util.find_spec(module)
    if spec is None:
        return
    folders = spec.submodule_search_locations or ()
    files = [file for folder in folders for file in Path(folder).rglob("*.py")]
    for file in files or [Path(spec.origin or "")]:
        try:
            yield file.read_bytes()
        except OSError:
            continue
