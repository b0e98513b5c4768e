"""The patches in force in this process: settled once per package, when it is first imported."""

import os
import sys

from patchkit import PatchError, _disabled, _is_starting, _watcher, workers
from patchkit.hook import cache, file_facts, other_caches, switched_on

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patchkit.hook.plan import Plan

plans: "dict[str, Plan | None]" = {}  # None: no manifest patches this package
ran: dict[str, set[str]] = {}  # module -> the digest of its patched file, and the appended statements, that have run
_patched_packages: set[str] | None = None  # unknown until the manifests have been read once
_sources: list[switched_on.ManifestSource] | None = None


def plan_for(package: str, folders: list[str] | None = None) -> "Plan | None":
    """The stored or newly built plan for a package. With no package named, it only says which ones are patched."""
    sources = switched_on.sources()
    location = file_facts.locate(package) if package else ""
    if not sources or location is None:
        return None
    interpreter = (sys.implementation.cache_tag, sys.flags.optimize, __file__)
    key = f"{package}-{file_facts.digest_of((interpreter, location, sorted({each[1:] for each in sources})))}"
    folders = folders or cache.folders()
    for folder in folders:
        if plan := cache.load(folder, key):
            return plan
    from patchkit.hook.cold_build import build

    return build(key, package, location, sources, folders)


def settle(package: str) -> "Plan | None":
    """The plan that this process runs for a package. Raises PatchError if the package must not be imported."""
    if package in plans:
        return plans[package]
    plan = plan_for(package) if _patched_packages is None or package in _patched_packages else None
    if plan and plan["error"]:
        raise PatchError(plan["error"])
    if plan is None and file_facts.locate(package) is None:
        return None  # not installed, but it may be on sys.path by the next attempt
    workers.verify(package, plan)
    _adopt(package, plan)
    if plan:
        try:
            _watch(plan)
        except PatchError:
            del plans[package]  # so that a second attempt fails as the first did
            raise
    return plan


def extend(references: list[str], compat: list[str]) -> None:
    """Take more manifests on board, and catch up with packages that are already imported."""
    if not _watcher.reaches_children:
        switched_on.export_boot()
        workers.retire_fork_server()
    switched_on.export(references, set())
    switched_on.export_compat(compat)
    sources = _sources
    if references or compat or not _watcher.packages.isdisjoint(sys.modules):
        sources = switched_on.sources()
    has_new_manifests = bool(references or compat) and sources != _sources
    if has_new_manifests:
        workers.retire_fork_server()
    if "ray" in sys.modules:
        from patchkit.hook import ray

        ray.catch_up(has_new_manifests=has_new_manifests)
    if sources is not None and sources != _sources:
        _take_up(sources)


def _take_up(sources: list[switched_on.ManifestSource]) -> None:
    global _patched_packages, _sources
    _patched_packages = None
    for package in [package for package in plans if package not in sys.modules]:
        del plans[package]
    index = plan_for("")
    if index:
        switched_on.export([], set(index["packages"]))
        # The error normally waits for the import that it concerns. It cannot if that has happened, or is unknown.
        is_unplaced = not index["packages"] and not _is_starting()
        if index["error"] and (is_unplaced or not _watcher.packages.isdisjoint(sys.modules)):
            raise PatchError(index["error"])
        if not index["error"]:
            _watch(index, again=True)
    _sources = sources


def catch_up_or_warn(packages: list[str]) -> None:
    """For packages that start-up did not watch. The program that imported them may have nothing to do with patches."""
    for package in packages:
        try:
            _catch_up(package)
        except PatchError as error:
            plans.pop(package, None)  # so that the import of a watched package raises it
            cache.warn(str(error))


def _watch(plan: "Plan", again: bool = False) -> None:
    global _patched_packages
    _patched_packages = set(plan["packages"])
    _watcher.packages.update(_patched_packages)
    _watcher.knows_packages = True
    other_caches.follow(plan)
    for package in plan["packages"]:
        if package in sys.modules and (again or package not in plans):
            _catch_up(package)


def _catch_up(package: str) -> None:
    from patchkit.hook.late import catch_up

    late = plan_for(package)
    if late and late["error"]:
        raise PatchError(late["error"])
    workers.verify(package, late)
    if late:
        too_late = catch_up(package, late, ran)
        _adopt(package, late)
        if too_late:
            raise PatchError(too_late)


def _adopt(package: str, plan: "Plan | None") -> None:
    plans[package] = plan
    named = (*plan["modules"], *plan["removed"]) if plan else ()
    _watcher.concerns[package] = {package, *named, *other_caches.modules}, tuple(plan["aliases"]) if plan else ()
    if plan:
        if plan["removed"]:
            from patchkit.hook.explaining import at_exit

            at_exit(plan)
        if plan["rows"] or plan["modules"]:
            workers.announce(plan)
        for warning in plan["warnings"]:
            cache.warn(warning)
        # Thousands of tuples that the garbage collector would walk for the life of the process.
        plan["facts"] = {key: value for key, value in plan["facts"].items() if key[0] == "env"}
        if plan["overlay"]:
            file_facts.redirected.add(package)
        if ray_envs := sys.modules.get("patchkit.hook.ray_envs"):
            ray_envs.package_settled(package, plan["digest"])


def describe() -> dict[str, object]:
    active = {package: plan for package, plan in plans.copy().items() if plan and (plan["rows"] or plan["modules"])}
    installed = _watcher in sys.meta_path
    sources = switched_on.sources() if installed else []
    return {
        "installed": installed,
        "disabled": _disabled(),
        "watching": sorted(_watcher.packages) if installed else [],
        "manifests": [
            {"manifest": name, "origin": origin, "owner": owner or None}
            for origin, owner, name in sources
            if origin != "compat"
        ],
        "compat": [name for origin, _, name in sources if origin == "compat"],
        "packages": {
            package: {
                "location": plan["location"],
                "overlay": os.path.join(plan["overlay"], package) if plan["overlay"] else None,
                "digest": plan["digest"],
            }
            for package, plan in active.items()
        },
        "cache_tag": other_caches.tag(),
        "patches": list({row["id"]: dict(row) for plan in active.values() for row in plan["rows"]}.values()),
    }


def preview() -> dict[str, object]:
    """`describe` as it would be once every patched package had been imported. None of them is."""
    from patchkit.hook import survey

    errors = []
    unwatched = sys.stdlib_module_names - _watcher.packages
    try:
        if not _disabled():
            survey.watch_all()
        index = None if _disabled() else plan_for("")
        for package in ["", *(index["packages"] if index and not index["error"] else ())]:
            plan = plans[package] = plan_for(package) if package else index
            errors += [plan["error"]] if plan and plan["error"] else []
            if plan and package in unwatched:
                errors.append(
                    f"{package} is patched only once a module from outside the standard library has been imported.\n"
                    "  next: patchkit enable"
                )
        return describe() | {"errors": errors}
    except PatchError as error:
        return {
            "installed": True,
            "disabled": False,
            "watching": [],
            "cache_tag": "",
            "manifests": [],
            "packages": {},
            "patches": [],
        } | {"errors": [str(error)]}
