"""Which manifests are switched on: by `enable`, by `run` or `install()`, and by installed plugins."""

import os
import sys

from patchkit import PatchError, _watcher
from patchkit.hook.file_facts import metadata_folders, read, settled_stamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

GROUP = "patchkit.manifests"
BOOT = os.path.join(os.path.dirname(os.path.dirname(__file__)), "boot")
SUFFIXES = (".yaml", ".yml")
RECORD_FORMAT = "1"
BUNDLE = "PATCHKIT_DRIVER"  # the variable in which a Ray driver's manifests arrive

_scanned: dict[object, dict[str, list[str]]] = {}  # by the stamp of a folder on sys.path


class ManifestSource(tuple[str, str, str]):
    """Where some patches come from. A named tuple by hand, as `collections` is dear to import."""

    __slots__ = ()

    def __new__(cls, origin: str, owner: str, reference: str) -> "ManifestSource":
        return super().__new__(cls, (origin, owner, reference))

    @property
    def origin(self) -> str:
        """One of "enable", "environment", "compat", "driver", "entry-point" and "argument"."""
        return self[0]

    @property
    def owner(self) -> str:
        """The plugin that brings it, which its patches' ids begin with. Empty if there is none."""
        return self[1]

    @property
    def reference(self) -> str:
        """A path, `builtin:NAME`, an entry point's value or, for "compat", `PKG==VERSION`."""
        return self[2]


Source = tuple[str, str, str]


def absolute(reference: str) -> str:
    """A manifest's reference in a form that survives a change of folder."""
    return reference if reference.startswith("builtin:") else os.path.abspath(reference)


def sources() -> list[ManifestSource]:
    prefixes = enabled_environments()
    manifests = [reference for prefix in prefixes for reference in recorded_manifests(prefix)]
    compat = [release for prefix in prefixes for release in recorded(prefix, "compat")]
    found = [("enable", "", reference) for reference in manifests]
    found += [("environment", "", absolute(reference)) for reference in environment_manifests()]
    found += [("compat", "", release) for release in (*compat, *os.environ.get("PATCHKIT_COMPAT", "").split())]
    if BUNDLE in os.environ:
        from patchkit.workers import drivers_manifests

        found += [("driver", owner, reference) for owner, reference in drivers_manifests()]
    return [ManifestSource(*source) for source in found] + entry_points()


def record_path(prefix: str) -> str:
    return os.path.join(prefix, "patchkit.cfg")


def enabled_environments() -> list[str]:
    """The prefixes in which `enable` was run: this interpreter's, and any whose packages it imports.

    `uv run --with` and `venv --system-site-packages` put one environment on top of another.
    """
    candidates = [sys.prefix, *getattr(sys.modules.get("site"), "PREFIXES", ())]
    candidates += filter(None, map(_prefix_of, sys.path))
    prefixes: dict[str, str] = {}
    for prefix in dict.fromkeys(candidates):
        if os.path.lexists(record_path(prefix)) and not _is_planted(prefix):
            prefixes.setdefault(os.path.realpath(prefix), prefix)
    return list(prefixes.values())


def _prefix_of(entry: object) -> str | None:
    """PREFIX, for a folder such as PREFIX/lib/python3.12/site-packages."""
    if not isinstance(entry, str) or not entry.rstrip("/").endswith(("/site-packages", "/dist-packages")):
        return None
    library, python = os.path.split(os.path.dirname(os.path.abspath(entry)))
    prefix, name = os.path.split(library)
    return prefix if python.startswith("python") and name in ("lib", "lib64") else None


def _is_planted(prefix: str) -> bool:
    """Whether a stranger put the record there, as anyone can after `pip install --prefix /tmp`."""
    try:
        if prefix == sys.prefix or not os.stat(prefix).st_mode & 0o002:
            return False
        owner = os.lstat(record_path(prefix)).st_uid
        if owner in (0, os.geteuid(), os.stat(prefix).st_uid):
            return False
    except OSError:
        return False
    from patchkit.hook.cache import warn

    warn(f"not using {record_path(prefix)}: it belongs to another user.\n  next: remove it, or chmod o-w {prefix}")
    return True


def read_record(prefix: str) -> list[tuple[str, str]]:
    """The `key = value` lines that `patchkit enable` wrote."""
    path = record_path(prefix)
    try:
        with open(path, encoding="utf-8", errors="surrogateescape") as file:
            lines = file.read().removeprefix("\ufeff").split("\n")
    except OSError as error:
        if not os.path.lexists(path):
            return []
        raise PatchError(
            f"{path}: {error.strerror}, so it is not known which packages are patched.\n"
            "  next: make it readable, or run patchkit disable; PATCHKIT_DISABLE=1 runs one program unpatched"
        ) from None
    entries = []
    for number, line in enumerate(lines, 1):
        if line.strip() and not line.startswith("#"):
            key, _, value = line.partition(" = ")
            if key not in ("format", "manifest", "compat", "watch", "sitecustomize") or (
                key == "format" and value != RECORD_FORMAT
            ):
                raise PatchError(
                    f"{path}:{number}: this patchkit does not understand {line!r}.\n"
                    "  next: upgrade patchkit, or run patchkit disable and enable the manifests again"
                )
            entries.append((key, value))
    return entries


def recorded(prefix: str, wanted: str) -> list[str]:
    """The values of one key in an environment's record."""
    return [value for key, value in read_record(prefix) if key == wanted]


def recorded_manifests(prefix: str) -> list[str]:
    # A manifest inside the environment is recorded relative to it, so that the two move together.
    values = recorded(prefix, "manifest")
    return [value if value.startswith("builtin:") else os.path.join(prefix, value) for value in values]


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


def entry_points() -> list[ManifestSource]:
    """The entry points of GROUP, read without importlib.metadata, whose import alone takes 80 ms."""
    scans = [_scan(entry) for entry in reversed(sys.path)]
    if not any(any(scan.values()) for scan in scans):
        return []
    # Of two distributions with one name, the first on the path counts.
    owners = {_owner(folder): values for scan in scans for folder, values in reversed(scan.items())}
    return sorted(ManifestSource("entry-point", owner, value) for owner, values in owners.items() for value in values)


def _scan(entry: str) -> dict[str, list[str]]:
    """The values of GROUP's entry points, for each metadata folder in an entry of sys.path."""
    place = entry or "."
    stamp = settled_stamp(place)
    found = _scanned.get(stamp) if stamp else None
    if found is None:
        found = {}
        for folder in metadata_folders(entry):
            file = f"{place}/{folder}/entry_points.txt"
            found[folder] = _entry_point_values(file) if os.access(file, os.F_OK) else []
        _scanned[stamp] = found
    return found


def entry_point_path(value: str, probe: "Callable[[str, str], Any]") -> str | None:
    """Where an entry point leads: `package:patches.yaml`, `package.patches`, or a package of manifests.

    Nothing is imported. `probe` answers as `FileFacts.probe` does.
    """
    module, _, name = value.partition(":")
    top, *parts = module.split(".")
    location = probe("locate", top) if top.isidentifier() else None
    if not location:
        return None
    base = location if os.path.isdir(location) else os.path.splitext(location)[0]
    folder = os.path.join(base, *parts)
    if name and not os.path.isdir(folder):
        folder = os.path.dirname(folder)  # beside a module
    stem = os.path.join(folder, name) if name else folder
    candidates = [stem, *(stem + suffix for suffix in SUFFIXES)]
    if parts:
        candidates.append(f"{os.path.join(base, *parts[:-1])}.{parts[-1]}")
    return next((path for path in candidates if probe("exists", path)), None)


def _owner(folder: str) -> str:
    return folder.rpartition(".")[0].partition("-")[0].lower().replace("_", "-").replace(".", "-")


def _entry_point_values(path: str) -> list[str]:
    section = (read(path) or b"").partition(f"[{GROUP}]".encode())[2]
    if not section:
        return []
    values = []
    for line in map(str.strip, section.decode(errors="replace").splitlines()):
        if line.startswith("["):
            break
        if "=" in line and not line.startswith(("#", ";")):
            values.append(line.partition("=")[2].partition("[")[0].replace(" ", ""))
    return values
