"""Which manifests are switched on, by three means that `sources` puts together.

- `patchkit enable` writes a record, patchkit.cfg, into the environment.
- `patchkit run`, `patchkit.install()` and a Ray driver set variables, which children inherit.
  `activation.installing` has the functions that set them.
- An installed plugin has an entry point.

The three share a module because nearly every program of an enabled environment loads them all.
"""

import os
import stat
import sys

from patchkit import PatchError
from patchkit.hook import PATCHKIT_FOLDER, disk, warn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

GROUP = "patchkit.manifests"  # of the entry points
SUFFIXES = (".yaml", ".yml")
RECORD_FORMAT = "1"
BOOT = f"{PATCHKIT_FOLDER}/boot"  # on PYTHONPATH, this folder starts patchkit in any interpreter
BUNDLE = "PATCHKIT_DRIVER"  # the variable in which a Ray driver's manifests arrive

_RECORD_KEYS = ("format", "manifest", "compat", "watch", "sitecustomize")
_scans: "dict[object, dict[str, list[str]]]" = {}  # of the folders on sys.path, by their stamps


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
        """What its patches' ids begin with, such as a plugin's name. Empty for the file's name."""
        return self[1]

    @property
    def reference(self) -> str:
        """A path, `builtin:NAME`, an entry point's value or, for "compat", `PKG==VERSION`."""
        return self[2]


def sources() -> "list[ManifestSource]":
    """Return all that is switched on. Raises PatchError if a record or bundle cannot be read."""
    manifests = []
    releases = []
    for prefix in enabled_environments():
        record = read_record(prefix)
        manifests += [ManifestSource("enable", "", path) for path in record["manifest"]]
        releases += record["compat"]
    manifests += [ManifestSource("environment", "", path) for path in exported_manifests()]
    releases += os.environ.get("PATCHKIT_COMPAT", "").split()
    manifests += [ManifestSource("compat", "", release) for release in releases]
    if BUNDLE in os.environ:
        from patchkit.hook.ray.worker import drivers_manifests

        manifests += drivers_manifests()
    return manifests + entry_points()


def absolute(reference: str) -> str:
    """Return a manifest's reference in a form that survives a change of folder."""
    return reference if reference.startswith("builtin:") else os.path.abspath(reference)


# The record of `patchkit enable`


def record_path(prefix: str) -> str:
    return os.path.join(prefix, "patchkit.cfg")


def enabled_environments() -> "list[str]":
    """Return the prefixes that have a record: this interpreter's, and those that it imports from.

    `uv run --with` and `venv --system-site-packages` put one environment on top of another.
    """
    candidates = [sys.prefix, *getattr(sys.modules.get("site"), "PREFIXES", ())]
    candidates += filter(None, map(_prefix_of, sys.path))
    prefixes: list[str] = []
    for prefix in dict.fromkeys(candidates):
        if os.path.lexists(record_path(prefix)) and not _is_planted(prefix):
            if not any(os.path.samefile(prefix, other) for other in prefixes):
                prefixes.append(prefix)
    return prefixes


def _prefix_of(entry: object) -> "str | None":
    """Return PREFIX for an entry of sys.path such as PREFIX/lib/python3.12/site-packages."""
    if not isinstance(entry, str):
        return None
    if not entry.rstrip("/").endswith(("/site-packages", "/dist-packages")):
        return None
    library, python = os.path.split(os.path.dirname(os.path.abspath(entry)))
    prefix, name = os.path.split(library)
    return prefix if python.startswith("python") and name in ("lib", "lib64") else None


def _is_planted(prefix: str) -> bool:
    """Whether a stranger put the record there, as anyone can after `pip install --prefix /tmp`."""
    if prefix == sys.prefix:
        return False
    path = record_path(prefix)
    try:
        folder = os.stat(prefix)
        owner = os.lstat(path).st_uid
    except OSError:
        return False
    if not folder.st_mode & stat.S_IWOTH or owner in (0, os.geteuid(), folder.st_uid):
        return False
    warn(f"not using {path}: it belongs to another user.\n  next: remove it, or chmod o-w {prefix}")
    return True


def record_content(prefix: str) -> bytes:
    """Return a record's bytes, or none if it is absent. Raises PatchError if it is unreadable."""
    path = record_path(prefix)
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read()
    except OSError as error:
        if not os.path.lexists(path):
            return b""
        raise PatchError(
            f"{path}: {error.strerror}, so it is not known which packages are patched.\n"
            "  next: make it readable, or run patchkit disable; "
            "PATCHKIT_DISABLE=1 runs one program unpatched"
        ) from None


def read_record(prefix: str) -> "dict[str, list[str]]":
    """Return the values of each key in a record's `key = value` lines, with paths made absolute.

    A file inside the environment is recorded relative to it, so that the two can move together.
    """
    record: dict[str, list[str]] = {key: [] for key in _RECORD_KEYS}
    lines = record_content(prefix).removeprefix("\ufeff".encode()).splitlines()
    for number, raw_line in enumerate(lines, 1):
        line = raw_line.decode(errors="surrogateescape")
        if not line.strip() or line.startswith("#"):
            continue
        key, _, value = line.partition(" = ")
        if key not in record or (key == "format" and value != RECORD_FORMAT):
            raise PatchError(
                f"{record_path(prefix)}:{number}: this patchkit does not understand {line!r}.\n"
                "  next: upgrade patchkit, or run patchkit disable and enable the manifests again"
            )
        if key in ("manifest", "sitecustomize") and not value.startswith("builtin:"):
            value = os.path.join(prefix, value)
        record[key].append(value)
    return record


# Variables


def exported_manifests() -> "list[str]":
    r"""Return the references in PATCHKIT_MANIFESTS, made absolute.

    Colons join them, so `builtin:a:b\:c.yaml` stands for `builtin:a` and the file `b:c.yaml`.
    """
    references = []
    parts = iter(os.environ.get("PATCHKIT_MANIFESTS", "").replace("\\:", "\0").split(":"))
    for part in parts:
        if part == "builtin":
            references.append(f"builtin:{next(parts, '')}")
        elif part:
            references.append(absolute(part.replace("\0", ":")))
    return references


# Entry points


def entry_points() -> "list[ManifestSource]":
    """Return the entry points of GROUP. Importing importlib.metadata for that would take 80 ms."""
    scans = [_scan(entry) for entry in sys.path]
    if not any(any(scan.values()) for scan in scans):
        return []  # the usual case, which needs no distribution's name
    values_by_owner: dict[str, list[str]] = {}
    for scan in scans:
        for folder, values in scan.items():
            # Of two distributions with one name, the first on the path counts.
            values_by_owner.setdefault(_distribution_name(folder), values)
    return sorted(
        ManifestSource("entry-point", owner, value)
        for owner, values in values_by_owner.items()
        for value in values
    )


def _scan(entry: str) -> "dict[str, list[str]]":
    """Return the values of GROUP's entry points, by metadata folder in an entry of sys.path."""
    place = entry or "."
    stamp = disk.settled_stamp(place)
    if stamp and stamp in _scans:
        return _scans[stamp]
    scan = {}
    for folder in disk.metadata_folders(entry):
        file = f"{place}/{folder}/entry_points.txt"
        # Most have no such file, and asking is quicker than a failed attempt to read.
        scan[folder] = _entry_point_values(file) if os.access(file, os.F_OK) else []
    _scans[stamp] = scan
    return scan


def _distribution_name(folder: str) -> str:
    """Return "my-plugin" for "My_Plugin-1.0.dist-info"."""
    name = folder.rpartition(".")[0].partition("-")[0]
    return name.lower().replace("_", "-").replace(".", "-")


def _entry_point_values(path: str) -> "list[str]":
    """Return the value of each `name = value [extras]` in GROUP's section of a file."""
    _, _, section = (disk.read(path) or b"").partition(f"[{GROUP}]".encode())
    values = []
    for line in map(str.strip, section.decode(errors="replace").splitlines()):
        if line.startswith("["):
            break
        _, equals, value = line.partition("=")
        if equals and not line.startswith(("#", ";")):
            values.append(value.partition("[")[0].replace(" ", ""))
    return values


def entry_point_path(value: str, probe: "Callable[[str, str], Any]") -> "str | None":
    """Return the manifest or folder that an entry point leads to, without importing anything.

    The value is `package:patches.yaml`, `package.patches`, or a package of manifests.
    `probe` answers "locate" and "exists" as `FileFacts.probe` does.
    """
    module, _, name = value.partition(":")
    package, *parts = module.split(".")
    location = probe("locate", package) if package.isidentifier() else None
    if not location:
        return None
    base = location if os.path.isdir(location) else os.path.splitext(location)[0]
    stem = os.path.join(base, *parts)
    if name:
        # The file lies in the package that is named, or beside the module that is.
        folder = stem if os.path.isdir(stem) else os.path.dirname(stem)
        stem = os.path.join(folder, name)
    candidates = [stem, *(stem + suffix for suffix in SUFFIXES)]
    if parts:
        # In `package.patches.yaml`, the last part is a suffix.
        candidates.append(f"{os.path.join(base, *parts[:-1])}.{parts[-1]}")
    return next((path for path in candidates if probe("exists", path)), None)
