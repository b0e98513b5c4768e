"""The digest of everything that the active patches make a process run.

It covers the patched files, the whole package of each `with` (a provider), and patchkit's own
runtime. It also follows imports into loose code, which no installer put in place, such as a file
beside a hook, because people edit that between two runs.
"""

import os
import re
import sys

from patchkit.hook import PATCHKIT_FOLDER, disk, upstream
from patchkit.hook.digests import digest, digest_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from patchkit.hook.plans.format import Plan

_RUNTIME = os.path.join(PATCHKIT_FOLDER, "runtime")
_IMPORT = (
    r"\bfrom[ \t]+(\w+)[\w.]*[ \t]+import\b"  # from a.b import
    r"|\bimport[ \t]+([\w., \t]+)"  # import a.b as c, d
    r"|import_module\(\s*[\"'](\w+)"  # import_module("a.b")
)

# A process goes on running the code that it has loaded, so each package is found and read once.
_code_by_location: "dict[str, _CodeOnDisk]" = {}
_loose_locations: "dict[str, list[str]]" = {}
_provider_locations: "dict[str, list[str]]" = {}


def of_plans(active: "dict[str, Plan]", catalogues: "list[tuple[str, str]]") -> str:
    """Return the tag for these plans, given by package, and these digests of catalogues."""
    patched: list[object] = [
        (package, plan["digest"], _broken_patches(plan)) for package, plan in sorted(active.items())
    ]
    patched += catalogues
    return "patchkit-" + digest_of((patched, _digests_of_used_code(list(active.values()))))


def _broken_patches(plan: "Plan") -> "list[str]":
    """A patch that came too late for its module is in the plan's digest, but does not run."""
    return sorted(patch["id"] for patch in plan["rows"] if patch["state"] == "broken")


def _digests_of_used_code(active: "list[Plan]") -> "list[tuple[str, list[str]]]":
    """Return each package that the patches call or import, with a digest for each of its places."""
    cache_owners: set[str] = set()
    providers = set()
    pending = []
    for plan in active:
        cache_owners.update(module.partition(".")[0] for module in plan["cache_rules"])
        providers.update(plan["providers"])
        pending += plan["providers"] + plan["imports"]
    digests = {"patchkit": [_code_at(_RUNTIME).digest]}
    while pending:
        name = pending.pop()
        # The packages that keep the caches answer for their own unpatched code.
        if name in digests or (name in cache_owners and name not in providers):
            continue
        digests[name] = []
        for location in _locate_provider(name) if name in providers else _locate_loose(name):
            code = _code_at(location)
            digests[name].append(code.digest)
            pending += code.imports
    return sorted((name, places) for name, places in digests.items() if places)


def imported_names(source: str) -> "set[str]":
    """Return the top-level names that source text seems to import, but for standard modules."""
    names: set[str] = set()
    for origin, listed, quoted in re.findall(_IMPORT, source):
        modules = [part.split()[0] for part in listed.split(",") if part.strip()]
        names.update(module.partition(".")[0] for module in (origin, quoted, *modules))
    return {name for name in names if name.isidentifier()} - sys.stdlib_module_names


def _locate_provider(name: str) -> "list[str]":
    if not _provider_locations.get(name):  # it may be put on sys.path later
        _provider_locations[name] = upstream.portions(name)
    return _provider_locations[name]


def _locate_loose(name: str) -> "list[str]":
    """Return the place of a loose module or regular package, and none for any other."""
    if name not in _loose_locations:
        location = upstream.locate(name)
        if location and _is_module_or_package(location) and _is_loose(location):
            _loose_locations[name] = [location]
        else:
            _loose_locations[name] = []
    return _loose_locations[name]


def _is_module_or_package(location: str) -> bool:
    return os.path.isfile(location) or os.path.isfile(os.path.join(location, "__init__.py"))


def _is_loose(location: str) -> bool:
    beside = disk.metadata_folders(os.path.dirname(location))
    return not any(name.endswith(".dist-info") for name in beside)


def _code_at(location: str) -> "_CodeOnDisk":
    if location not in _code_by_location:
        _code_by_location[location] = _CodeOnDisk(location)
    return _code_by_location[location]


class _CodeOnDisk:
    """The digest of a package or module and, if it is loose, the names that it imports."""

    def __init__(self, location: str) -> None:
        self.imports: set[str] = set()
        is_loose = location != _RUNTIME and _is_loose(location)
        path = _archive_around(location) or location
        files = _code_files(path, set()) if os.path.isdir(path) else [path]
        digests = []
        for file in files:
            if file.endswith(".so"):
                # The size tells builds apart, without reading hundreds of megabytes.
                content = b"%d" % os.path.getsize(file)
            else:
                content = disk.read(file) or b""
            digests.append((file.removeprefix(path), digest(content)))
            if is_loose and file.endswith(".py"):
                self.imports |= imported_names(content.decode(errors="replace"))
        self.digest = digest_of(digests)


def _archive_around(location: str) -> "str | None":
    """Return "a.zip" for "a.zip/lib", and None for a path that is in no archive."""
    path = location
    while not os.path.exists(path):
        path = os.path.dirname(path)
    return path if path != location and os.path.isfile(path) else None


def _code_files(folder: str, visited: "set[str]") -> "Iterator[str]":
    real = os.path.realpath(folder)
    if real in visited:
        return  # links may form a loop
    visited.add(real)
    for entry in disk.listing(folder):
        name = entry.rstrip("/")
        path = os.path.join(folder, name)
        if entry.endswith("/") and name.isidentifier():
            yield from _code_files(path, visited)
        elif entry.endswith((".py", ".pyc", ".so")) and os.path.isfile(path):
            yield path
