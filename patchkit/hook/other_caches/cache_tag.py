"""The digest of everything that the active patches make a process run.

It covers the patched files, the whole package of each `with`, and patchkit's own runtime. It also
follows imports into code that no installer put in place, such as a file beside a hook, because
people edit that between two runs.
"""

import os
import re
import sys

from patchkit.hook import file_facts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from patchkit.hook.plan import Plan

_RUNTIME = os.path.join(os.path.dirname(os.path.dirname(os.path.dirname(__file__))), "runtime")
_IMPORT = r"\bfrom[ \t]+(\w+)[\w.]*[ \t]+import\b|\bimport[ \t]+([\w., \t]+)|import_module\(\s*[\"'](\w+)"

# A process goes on running the code that it has loaded, so each package is read once.
_digests: dict[str, tuple[str, set[str]]] = {}
_loose_locations: dict[str, list[str]] = {}
_provider_locations: dict[str, list[str]] = {}


def of_plans(plans: "dict[str, Plan]") -> str:
    # The packages that keep the caches answer for their own unpatched code.
    owners = {module.partition(".")[0] for plan in plans.values() for module in plan["cache_rules"]}
    patched = [(package, plan["digest"], _broken(plan)) for package, plan in sorted(plans.items())]
    providers = {name for plan in plans.values() for name in plan["providers"]}
    pending = [*providers, *(name for plan in plans.values() for name in plan["imports"])]
    code = {"patchkit": [_read(_RUNTIME)[0]]}
    while pending:
        name = pending.pop()
        if name in code or (name in owners and name not in providers):
            continue
        code[name] = []
        for location in _locate_provider(name) if name in providers else _locate_loose(name):
            digest, imports = _read(location)
            code[name].append(digest)
            pending += imports
    found = sorted((name, digests) for name, digests in code.items() if digests)
    return "patchkit-" + file_facts.digest_of((patched, found))


def _broken(plan: "Plan") -> list[str]:
    """A patch that came too late for its module is in the plan's digest, but does not run."""
    return sorted(row["id"] for row in plan["rows"] if row["state"] == "broken")


def imported_names(source: str) -> set[str]:
    """The top-level names that source text seems to import, other than the standard library's."""
    names: set[str] = set()
    for origin, listed, quoted in re.findall(_IMPORT, source):
        modules = [part.split()[0] for part in listed.split(",") if part.strip()]
        names.update(module.partition(".")[0] for module in (origin, quoted, *modules))
    return {name for name in names if name.isidentifier()} - sys.stdlib_module_names


def _locate_provider(name: str) -> list[str]:
    if not _provider_locations.get(name):  # it may be put on sys.path later
        _provider_locations[name] = file_facts.portions(name)
    return _provider_locations[name]


def _locate_loose(name: str) -> list[str]:
    if name not in _loose_locations:
        location = file_facts.locate(name) or ""
        is_code = os.path.isfile(location) or os.path.isfile(os.path.join(location, "__init__.py"))
        _loose_locations[name] = [location] if location and is_code and _is_loose(location) else []
    return _loose_locations[name]


def _is_loose(location: str) -> bool:
    beside = file_facts.metadata_folders(os.path.dirname(location))
    return not any(name.endswith(".dist-info") for name in beside)


def _read(location: str) -> tuple[str, set[str]]:
    """The digest of a package or module and, if it is loose, the names that it imports."""
    if location not in _digests:
        path = _archive_around(location) or location
        is_loose = location != _RUNTIME and _is_loose(location)
        files, imports = [], set()
        for file in _code_files(path, set()) if os.path.isdir(path) else [path]:
            # The size tells builds of an extension apart, without reading hundreds of megabytes.
            content = b"%d" % os.path.getsize(file) if file.endswith(".so") else file_facts.read(file) or b""
            files.append((file.removeprefix(path), file_facts.digest(content)))
            if is_loose and file.endswith(".py"):
                imports |= imported_names(content.decode(errors="replace"))
        _digests[location] = file_facts.digest_of(files), imports
    return _digests[location]


def _archive_around(location: str) -> str | None:
    path = location
    while not os.path.exists(path):
        path = os.path.dirname(path)
    return path if path != location and os.path.isfile(path) else None


def _code_files(folder: str, seen: set[str]) -> "Iterator[str]":
    real = os.path.realpath(folder)
    if real in seen:
        return
    seen.add(real)
    for entry in file_facts.listing(folder):
        path = os.path.join(folder, entry.rstrip("/"))
        if entry.endswith("/") and entry[:-1].isidentifier():
            yield from _code_files(path, seen)
        elif entry.endswith((".py", ".pyc", ".so")) and os.path.isfile(path):
            yield path
