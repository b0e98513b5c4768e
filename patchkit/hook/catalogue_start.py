"""Where each catalogue begins, and the warning for a `--compat` that asks for more.

`patchkit run` and `patchkit.install` come here at every start, so this spares `packaging`.
"""

import os

from patchkit.hook import PATCHKIT_FOLDER, warn


def warn_if_earlier(release: str) -> None:
    """Warn about a release such as `vllm==0.4`. A malformed one is left to the planner's error."""
    package, _, number = release.replace(" ", "").lower().partition("==")
    asked = _numbers(number)
    first = first_release(package) if asked and package.isidentifier() else None
    if first and asked < _numbers(first):
        warn(
            f"the catalogue of {package} begins at {first}, so names that went between {number} "
            f"and {first} may still fail.\n  next: patchkit infer {package}=={number} "
            f"{package}=={first} writes a manifest of those that moved"
        )


def first_release(package: str) -> "str | None":
    """Return the oldest release that a catalogue was generated from, as its first file says."""
    folder = os.path.join(PATCHKIT_FOLDER, "manifests", package, "generated")
    try:
        names = [name for name in os.listdir(folder) if name.endswith(".yaml") and _numbers(name)]
        with open(os.path.join(folder, min(names, key=_numbers)), "rb") as file:
            heading = file.readline().decode()
    except (OSError, ValueError):
        return None
    return heading.partition(f" from {package} ")[2].partition(" ")[0] or None


def _numbers(version: str) -> "list[int]":
    """Return `[1, 12, 0, 0]` for `1.12`, `v1.12.0rc1` or `1.12.yaml`; nothing for no version."""
    text = version.removeprefix("v")
    digits_and_dots = text[: len(text) - len(text.lstrip("0123456789."))]
    numbers = [int(part) for part in digits_and_dots.split(".") if part]
    return numbers and numbers + [0] * (4 - len(numbers))
