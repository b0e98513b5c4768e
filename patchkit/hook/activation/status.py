"""What `patchkit.status()` and `patchkit status` show."""

import os
import sys

from patchkit import PatchError, _disabled, _watcher
from patchkit.hook import activation, other_caches, plans, survey, switched_on

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patchkit.hook.plans.format import Plan


def describe() -> "dict[str, object]":
    """Return what is switched on, and the outcome of each patch of the settled packages."""
    is_installed = _watcher in sys.meta_path
    sources = switched_on.sources() if is_installed else []
    packages = {}
    patches = {}  # by id, since one patch may be in the plans of several packages
    for package, plan in activation.settled.copy().items():
        if plan and plans.has_patches(plan):
            packages[package] = _describe_package(package, plan)
            patches.update({patch["id"]: dict(patch) for patch in plan["rows"]})
    return {
        "installed": is_installed,
        "disabled": _disabled(),
        "watching": sorted(_watcher.packages) if is_installed else [],
        "manifests": [
            {"manifest": source.reference, "origin": source.origin, "owner": source.owner or None}
            for source in sources
            if source.origin != "compat"
        ],
        "compat": [source.reference for source in sources if source.origin == "compat"],
        "packages": packages,
        "cache_tag": other_caches.tag(),
        "patches": list(patches.values()),
    }


def _describe_package(package: str, plan: "Plan") -> "dict[str, object]":
    return {
        "location": plan["location"],
        "overlay": os.path.join(plan["overlay"], package) if plan["overlay"] else None,
        "digest": plan["digest"],
    }


def preview() -> "dict[str, object]":
    """Like `describe` once every patched package is imported, with the errors that would be met.

    Nothing is imported. The process is of no use afterwards, so this is for a fresh interpreter.
    """
    try:
        errors = [] if _disabled() else _plan_every_package()
        return describe() | {"errors": errors}
    except PatchError as error:
        return {"installed": True, "errors": [str(error)]}


def _plan_every_package() -> "list[str]":
    """Enter each patched package's plan as settled, and return the errors."""
    # The import of a standard module starts no survey.
    unwatched = sys.stdlib_module_names - _watcher.packages
    survey.watch_all()
    index = plans.find(plans.INDEX)
    if index is None:
        return []
    if index["error"]:
        return [index["error"]]
    errors = []
    for package in index["packages"]:
        plan = activation.settled[package] = plans.find(package)
        if plan and plan["error"]:
            errors.append(plan["error"])
        if plan and package in unwatched:
            errors.append(
                f"{package} is patched only once a module from outside the standard library "
                "has been imported.\n  next: patchkit enable"
            )
    return errors
