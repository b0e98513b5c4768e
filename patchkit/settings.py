"""Which manifests are switched on: by `enable`, by `run` or `install()`, and by installed plugins."""

import os
import sys

from patchkit import _RECORD, PatchError, _watcher, workers
from patchkit.witness import metadata_folders, read, settled_stamp

GROUP = "patchkit.manifests"
BOOT = os.path.join(os.path.dirname(__file__), "boot")
RECORD_FORMAT = "1"

# (origin, owner, reference). The origin is "enable", "environment", "entry-point" or "driver";
# or it is "compat", and the reference is PKG==VERSION.
Source = tuple[str, str, str]

_scanned: dict[object, dict[str, list[str]]] = {}  # a folder's stamp -> owner -> its entry points


def absolute(reference: str) -> str:
    """A manifest's reference in a form that survives a change of folder."""
    return reference if reference.startswith("builtin:") else os.path.abspath(reference)


def sources() -> list[Source]:
    found = [("enable", "", reference) for reference in recorded_manifests()]
    found += [("environment", "", absolute(reference)) for reference in environment_manifests()]
    found += [("compat", "", each) for each in (*recorded_compat(), *os.environ.get("PATCHKIT_COMPAT", "").split())]
    if workers.BUNDLE in os.environ:
        found += [("driver", owner, reference) for owner, reference in workers.drivers_manifests()]
    return found + entry_points()


def read_record() -> list[tuple[str, str]]:
    """The `key = value` lines that `patchkit enable` wrote."""
    try:
        with open(_RECORD, encoding="utf-8-sig", errors="surrogateescape") as file:
            lines = file.read().split("\n")
    except FileNotFoundError:
        return []
    except OSError as error:
        raise PatchError(f"{_RECORD}: {error.strerror}.\n  next: make it readable, or run patchkit disable") from None
    entries = []
    for number, line in enumerate(lines, 1):
        if line.strip() and not line.startswith("#"):
            key, _, value = line.partition(" = ")
            if key not in ("format", "manifest", "compat", "watch", "sitecustomize") or (
                key == "format" and value != RECORD_FORMAT
            ):
                raise PatchError(
                    f"{_RECORD}:{number}: this patchkit does not understand {line!r}.\n"
                    "  next: upgrade patchkit, or run patchkit disable and enable the manifests again"
                )
            entries.append((key, value))
    return entries


def recorded_manifests() -> list[str]:
    # A manifest inside the environment is recorded relative to it, so that the two move together.
    return [
        value if value.startswith("builtin:") else os.path.join(sys.prefix, value)
        for key, value in read_record()
        if key == "manifest"
    ]


def recorded_compat() -> list[str]:
    return [value for key, value in read_record() if key == "compat"]


def environment_manifests() -> list[str]:
    """PATCHKIT_MANIFESTS: references joined by colons. `builtin:NAME` is one, and `\\:` a colon in a path."""
    parts = iter(os.environ.get("PATCHKIT_MANIFESTS", "").replace("\\:", "\0").split(":"))
    return [f"builtin:{next(parts, '')}" if part == "builtin" else part.replace("\0", ":") for part in parts if part]


def export(references: list[str], packages: set[str]) -> None:
    """Add manifests and watched packages to the environment, where child processes will find them."""
    if references:
        merged = dict.fromkeys(map(absolute, environment_manifests() + references))
        os.environ["PATCHKIT_MANIFESTS"] = ":".join(
            each if each.startswith("builtin:") else each.replace(":", "\\:") for each in merged
        )
    if packages:
        os.environ["PATCHKIT_WATCH"] = " ".join(sorted(packages.union(os.environ.get("PATCHKIT_WATCH", "").split())))
        _watcher.packages.update(packages)


def export_compat(releases: list[str]) -> None:
    if releases:
        every = [*os.environ.get("PATCHKIT_COMPAT", "").split(), *(each.replace(" ", "") for each in releases)]
        os.environ["PATCHKIT_COMPAT"] = " ".join(dict.fromkeys(every))


def export_boot() -> None:
    """Hook child interpreters through PYTHONPATH, and let them plan with this one, which has the libraries."""
    path = os.environ.get("PYTHONPATH", "")
    if BOOT not in path.split(os.pathsep):
        os.environ["PYTHONPATH"] = BOOT + os.pathsep + path if path else BOOT
    os.environ.setdefault("PATCHKIT_PYTHON", sys.executable)
    _watcher.reaches_children = True


def entry_points() -> list[Source]:
    """The entry points of GROUP, read without importlib.metadata, whose import alone takes 80 ms."""
    owners: dict[str, list[str]] = {}
    for entry in reversed(sys.path):
        stamp = settled_stamp(entry or ".")
        found = _scanned.get(stamp) if stamp else None
        if found is None:
            found = _scanned[stamp] = {
                _owner(folder): _entry_point_values(f"{entry or '.'}/{folder}/entry_points.txt")
                for folder in reversed(metadata_folders(entry))
            }
        owners |= found
    return sorted(("entry-point", owner, value) for owner, values in owners.items() for value in values)


def _owner(folder: str) -> str:
    return folder.rpartition(".")[0].partition("-")[0].lower().replace("_", "-").replace(".", "-")


def _entry_point_values(path: str) -> list[str]:
    section = os.access(path, os.F_OK) and (read(path) or b"").partition(f"[{GROUP}]".encode())[2]
    if not section:
        return []
    values = []
    for line in map(str.strip, section.decode(errors="replace").splitlines()):
        if line.startswith("["):
            break
        if "=" in line and not line.startswith(("#", ";")):
            values.append(line.partition("=")[2].partition("[")[0].replace(" ", ""))
    return values
