"""Finding out which packages the manifests patch, without parsing them.

Start-up watches only the packages that `enable` or `run` wrote down. That leaves out those of a plugin's manifest,
of an environment below this one, and of a patch that was added to a manifest afterwards. So the first import from
outside the standard library comes here. A name too many is harmless: its plan turns out empty.
"""

import os
import sys
from _thread import get_ident

from patchkit import PatchError, _watcher
from patchkit.hook import switched_on
from patchkit.hook.file_facts import PROBES, read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from importlib.machinery import ModuleSpec
    from types import ModuleType

# The keys of a patch whose value begins with a package that it may change.
KEYS = ("add", "callers", "edit", "moved", "replace", "signature", "to", "wrap")
_NAME_ENDS = bytes.maketrans(b".:/\"',}", b" " * 7)
_REACH = 400  # bytes around a key that are looked at
_surveying: set[int] = set()  # threads


def find_spec(name: str, path: "Sequence[str] | None", target: "ModuleType | None") -> "ModuleSpec | None":
    package = name.partition(".")[0]
    if get_ident() in _surveying:
        return None
    try:
        watch_all()
    except PatchError:
        # Any package may be patched. The finder meets the same error, and stops the import with it.
        pass
    else:
        if package not in _watcher.packages:
            return None
    from patchkit import finder

    return finder.find_spec(name, path, target)


def watch_all() -> None:
    """Watch every package that a manifest may patch. Raises PatchError if not even a list of them can be had."""
    _surveying.add(get_ident())
    try:
        packages = _packages()
        too_early = [package for package in packages - _watcher.packages if package in sys.modules]
        _watcher.packages.update(packages)
        _watcher.knows_packages = True
        if too_early:
            from patchkit.hook.activation import catch_up_or_warn

            catch_up_or_warn(too_early)
    finally:
        _surveying.discard(get_ident())


def _packages() -> set[str]:
    packages = set()
    for prefix in switched_on.enabled_environments():
        packages |= _recorded_packages(prefix)
    try:
        sources = switched_on.sources()
    except PatchError:
        return packages  # a record of another patchkit's; the import of one of its packages will say so
    for origin, _, reference in sources:
        if origin == "compat":
            packages.add(reference.partition("=")[0])
            continue
        for text in _texts(origin, reference):
            named = packages_in(text)
            if named is None:
                return packages | _planned_packages()
            packages |= named
    return packages


def _recorded_packages(prefix: str) -> set[str]:
    text = read(switched_on.record_path(prefix))
    if text is None:
        switched_on.read_record(prefix)  # raises, with the cause
    lines = (text or b"").decode(errors="replace").splitlines()
    return {package for line in lines if line.startswith("watch = ") for package in line.split()[2:]}


def _texts(origin: str, reference: str) -> "Iterator[bytes]":
    path = reference
    if origin == "entry-point":
        path = switched_on.entry_point_path(reference, lambda probe, argument: PROBES[probe](argument)) or ""
    if not path or path.startswith("builtin:"):  # shipped manifests patch what is always watched
        return
    try:
        yield from _read_all(path, depth=8)
    except OSError as error:
        # If a manifest is gone, the import of its packages says so, provided that they were written down.
        is_written_down = origin != "environment" or "PATCHKIT_WATCH" in os.environ
        if isinstance(error, PermissionError) or not is_written_down:
            from patchkit.hook.cache import warn

            warn(f"{error.filename}: {error.strerror}, so its patches may not be applied.\n  next: make it readable")


def _read_all(path: str, depth: int) -> "Iterator[bytes]":
    """A manifest's content, or that of each YAML file in a folder."""
    if os.path.isfile(path):
        with open(path, "rb", buffering=0) as file:
            yield file.read()
        return
    with os.scandir(path) as scan:
        entries = [entry for entry in scan if not entry.name.startswith((".", "__pycache__", "lost+found"))]
    for entry in entries:
        is_wanted = depth > 0 if entry.is_dir() else entry.name.lower().endswith(switched_on.SUFFIXES)
        if is_wanted:
            yield from _read_all(entry.path, depth - 1)


def packages_in(manifest: bytes) -> set[str] | None:
    """The first name after each of KEYS. None if it takes a YAML parser to tell, as with an alias or a list."""
    text = manifest.replace(b"\0", b"")  # which is enough to read UTF-16
    packages = set()
    for key in KEYS:
        for value in _values(text, key.encode()):
            words = value.translate(_NAME_ENDS).split(maxsplit=1)
            name = words[0].decode(errors="replace") if words else ""
            if not name.isidentifier():
                return None
            packages.add(name)
    return packages


def _values(text: bytes, key: bytes) -> "Iterator[bytes]":
    """What follows `key:`, wherever a key may stand. The `re` module would cost more than all the rest."""
    start = text.find(key)
    while start != -1:
        end = start + len(key)
        after = text[end : end + _REACH].lstrip(b"\"' \t\r\n")
        if after.startswith(b":"):
            before = text[max(start - _REACH, 0) : start].rstrip(b"\"' \t")
            if before.endswith((b"\n", b"\r", b"{", b",", b"?")):
                yield after[1:]
        start = text.find(key, end)


def _planned_packages() -> set[str]:
    from patchkit.hook import activation, cache

    try:
        index = activation.plan_for("")
    except PatchError as error:
        cache.warn(str(error))
        return set()
    return set(index["packages"]) if index else set()
