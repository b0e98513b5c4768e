"""Finding out which packages the manifests patch, without parsing them.

Start-up watches only the packages that `enable` or `run` wrote down. That leaves out those of a
plugin's manifest, of an environment below this one, and of a patch that was added to a manifest
afterwards. So the first import from outside the standard library comes here. A name too many is
harmless: its plan turns out empty.
"""

import os
import sys
from _thread import get_ident

from patchkit import PatchError, _watched_by, _watcher
from patchkit.hook import switched_on, warn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from importlib.machinery import ModuleSpec
    from types import ModuleType

    from patchkit.hook.upstream import SearchPath

# The keys of a patch whose value begins with a package that it may change.
KEYS = ("add", "callers", "edit", "file", "moved", "replace", "signature", "to", "wrap")
_NAME_ENDS_TO_SPACES = bytes.maketrans(b".:/\"',}", b"       ")
_BYTES_AROUND_A_KEY = 400  # that are looked at
_DEEPEST_FOLDER = 8
_surveying_threads: "set[int]" = set()


def find_spec(name: str, path: "SearchPath", target: "ModuleType | None") -> "ModuleSpec | None":
    """Survey the manifests, and hand the import to the finder if they may concern it."""
    if get_ident() in _surveying_threads:
        return None
    try:
        watch_all()
        is_watched = name.partition(".")[0] in _watcher.packages
    except PatchError:
        is_watched = True  # any package may be patched; the finder meets the error too, and refuses
    if not is_watched:
        return None
    from patchkit import finder

    return finder.find_spec(name, path, target)


def watch_all() -> None:
    """Watch every package that a manifest may patch. Raises PatchError if they cannot be known."""
    _surveying_threads.add(get_ident())
    try:
        new_packages = _patched_packages() - _watcher.packages
        imported = new_packages.intersection(sys.modules)
        _watcher.packages.update(new_packages)
        _watcher.knows_packages = True
        for package in imported:
            from patchkit.hook.activation import late

            late.catch_up_or_warn(package)
    finally:
        _surveying_threads.discard(get_ident())


def _patched_packages() -> "set[str]":
    packages = set()
    for prefix in switched_on.enabled_environments():
        packages.update(_watched_by(switched_on.record_content(prefix)))
    try:
        sources = switched_on.sources()
    except PatchError:
        return packages  # another patchkit's record; the import of one of its packages says so
    for source in sources:
        if source.origin == "compat":
            packages.add(source.reference.partition("=")[0])
            continue
        for manifest in _manifests_of(source):
            named = packages_in(manifest)
            if named is None:
                return packages | _ask_planner()
            packages |= named
    return packages


def _ask_planner() -> "set[str]":
    from patchkit.hook import plans

    try:
        index = plans.find(plans.INDEX)
    except PatchError as error:
        warn(str(error))
        return set()
    return set(index["packages"]) if index else set()


def _manifests_of(source: switched_on.ManifestSource) -> "Iterator[bytes]":
    """Yield the content of each manifest of a source, as far as they can be read."""
    path = source.reference
    if source.origin == "entry-point":
        path = switched_on.entry_point_path(path, _probe) or ""
    if not path or path.startswith("builtin:"):  # shipped manifests patch what is always watched
        return
    try:
        yield from _read_manifests(path, _DEEPEST_FOLDER)
    except OSError as error:
        # If a manifest is gone, the import of its packages says so, where they were written down.
        is_written_down = source.origin != "environment" or "PATCHKIT_WATCH" in os.environ
        if isinstance(error, PermissionError) or not is_written_down:
            warn(
                f"{error.filename}: {error.strerror}, so its patches may not be applied.\n"
                "  next: make it readable"
            )


def _probe(probe: str, argument: str) -> object:
    """Answer `entry_point_path` without loading `file_facts`, whose digests would be wasted."""
    from patchkit.hook import upstream

    return upstream.locate(argument) if probe == "locate" else os.path.exists(argument)


def _read_manifests(path: str, depth: int) -> "Iterator[bytes]":
    """Yield a file's content, or that of each YAML file under a folder."""
    if os.path.isfile(path):
        with open(path, "rb", buffering=0) as file:
            yield file.read()
        return
    with os.scandir(path) as scan:
        entries = list(scan)
    for entry in entries:
        if entry.name.startswith((".", "__pycache__", "lost+found")):
            continue
        if entry.is_dir():
            if depth > 0:
                yield from _read_manifests(entry.path, depth - 1)
        elif entry.name.lower().endswith(switched_on.SUFFIXES):
            yield from _read_manifests(entry.path, depth)


def packages_in(manifest: bytes) -> "set[str] | None":
    """Return the first name after each of KEYS: `torch`, for `edit: torch.nn:Linear`.

    None if it takes a YAML parser to tell, as with an alias or a list.
    """
    text = manifest.replace(b"\0", b"")  # which is enough to read UTF-16
    packages = set()
    for key in KEYS:
        for value in _values_of(key.encode(), text):
            words = value.translate(_NAME_ENDS_TO_SPACES).split(maxsplit=1)
            name = words[0].decode(errors="replace") if words else ""
            if not name.isidentifier():
                return None
            packages.add(name)
    return packages


def _values_of(key: bytes, text: bytes) -> "Iterator[bytes]":
    """Yield what follows `key:`, wherever a key may stand. `re` would cost more than the survey."""
    start = text.find(key)
    while start != -1:
        end = start + len(key)
        after = text[end : end + _BYTES_AROUND_A_KEY].lstrip(b"\"' \t\r\n")
        if after.startswith(b":"):
            before = text[max(start - _BYTES_AROUND_A_KEY, 0) : start].rstrip(b"\"' \t")
            if before.endswith((b"\n", b"\r", b"{", b",", b"?")):
                yield after[1:]
        start = text.find(key, end)
