"""The value of `--compat`, such as `vllm==0.9`, and which packages have a catalogue."""

from __future__ import annotations

import os

from packaging.version import Version

from patchkit.errors import InputError, did_you_mean
from patchkit.surface import versions

# A package's catalogue is in the folders `generated` and `written` under FOLDER/PACKAGE.
FOLDER = os.path.dirname(__file__)


def packages() -> list[str]:
    """Return the packages that have a catalogue."""
    names = sorted(os.listdir(FOLDER))
    return [name for name in names if os.path.isdir(os.path.join(FOLDER, name, "generated"))]


def parse(text: str) -> tuple[str, Version]:
    """Return the package, and the release of it whose names must work."""
    name, _, number = text.replace(" ", "").partition("==")
    version = versions.parse(number)
    if version is None:
        cause = f"`{text}` is not a package and a version"
        raise InputError(cause, "write it like --compat vllm==0.9")
    known = packages()
    if name.lower() not in known:
        cause = f"there is no catalogue of `{name}`{did_you_mean(name, known)}"
        remedy = f"choose {' or '.join(known)}; patchkit infer writes a manifest for others"
        raise InputError(cause, remedy)
    return name.lower(), Version(version.base_version)
