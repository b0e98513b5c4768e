"""Plans, and their place in the cache.

A plan is all that a process needs in order to import one package patched; `format` lists it. This
module finds a stored plan whose facts hold. If there is none, `building` makes one from the draft
of the `planner`.

A file in the cache holds several variants of a plan, such as those for the values of an `env`
switch. Each is marshalled by itself, so that only those that are tried are decoded.
"""

import marshal
import os
import sys
import time

from patchkit import PatchError
from patchkit.hook import PATCHKIT_FOLDER, cache, disk, switched_on, upstream
from patchkit.hook.digests import digest_of
from patchkit.hook.file_facts import FactCheck, files_hold

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType

    from patchkit.hook.plans.format import PatchStatus, Plan, PlannedModule

# In place of a package's name, this asks for the index: a plan that patches nothing, and only
# tells which manifests there are and which packages they patch.
INDEX = ""
_MOST_VARIANTS = 6


def find(package: str, folders: "list[str] | None" = None) -> "Plan | None":
    """Return a package's stored plan, or else a new one, which may hold an error.

    None if no manifest is switched on, or the package is not installed.
    """
    sources = switched_on.sources()
    location = "" if package == INDEX else upstream.locate(package)
    if not sources or location is None:
        return None
    key = key_of(package, location, sources)
    folders = folders or cache.folders()
    for folder in folders:
        if plan := load(folder, key):
            return plan
    from patchkit.hook.plans.building import PlanBuilder

    return PlanBuilder(package, location, sources).build(folders)


def key_of(package: str, location: str, sources: "list[switched_on.ManifestSource]") -> str:
    interpreter = (sys.implementation.cache_tag, sys.flags.optimize, PATCHKIT_FOLDER)
    # Without the origins, so that what `patchkit build -m FILE` made serves `enable FILE` too.
    manifests = sorted({(source.owner, source.reference) for source in sources})
    return f"{package}-{digest_of((interpreter, location, manifests))}"


def require(package: str, folders: "list[str] | None" = None) -> "Plan | None":
    """Like `find`, but raise the plan's error as a PatchError."""
    plan = find(package, folders)
    if plan and plan["error"]:
        raise PatchError(plan["error"])
    return plan


def load(folder: str, key: str) -> "Plan | None":
    """Return the plan in one cache folder whose facts hold, and whose overlay is whole."""
    path = path_of(folder, key)
    if not os.path.exists(path) or not cache.trusted(folder):
        return None
    for variant in variants(path):
        plan = decode(variant)
        check = FactCheck()
        if not _is_valid(plan, check):
            continue
        if check.has_new_stamps and os.access(path, os.W_OK):
            try:
                store(path, plan, replacing=variant)
            except OSError:
                pass  # the next start is a little slower, no more
        return plan
    return None


def _is_valid(plan: "Plan", check: FactCheck) -> bool:
    mirror = plan.get("mirror")  # another patchkit's plan may lack it, and fails its facts
    if not mirror:
        return check.passes(plan["facts"])
    from patchkit.hook import overlay

    return overlay.hold_if(
        mirror["root"], lambda: check.passes(plan["facts"]) and overlay.is_whole(mirror, check)
    )


def path_of(folder: str, key: str) -> str:
    return os.path.join(folder, "plans", key)


def variants(path: str) -> "list[bytes]":
    """Return the marshalled plans in a file, newest first; none if it is missing or damaged."""
    return cache.unseal(disk.read(path)) or []


def decode(variant: bytes) -> "Plan":
    """Return a stored plan whose facts are about to be checked."""
    plan: Plan = marshal.loads(variant)
    plan["checked_ns"] = time.time_ns()
    return plan


def store(path: str, plan: "Plan", replacing: bytes = b"") -> None:
    """Write a plan in front of those of its file that may still serve some process."""
    kept = [marshal.dumps(plan)]  # type: ignore[arg-type]
    for variant in variants(path):
        if variant != replacing and files_hold(decode(variant)["facts"]):
            kept.append(variant)
    cache.write(path, cache.seal(kept[:_MOST_VARIANTS]))


def has_patches(plan: "Plan") -> bool:
    """Whether any patch is meant for the package, even one that does not apply."""
    return bool(plan["rows"] or plan["modules"])


def changes_files(plan: "Plan") -> bool:
    """Whether the package differs from upstream's under this plan."""
    return bool(plan["modules"] or plan["data"])


def paths_in_overlay(plan: "Plan") -> "list[str]":
    """Return the patched and the carried files that the overlay has, as the plan names them."""
    modules = [module["path"] for module in plan["modules"].values() if module["on_disk"]]
    return [*modules, *plan["data"]]


def applied_patches(plan: "Plan") -> "list[PatchStatus]":
    return [patch for patch in plan["rows"] if patch["state"] in ("applies", "drifted")]


def appended_blocks(module: "PlannedModule") -> "list[tuple[str, CodeType]]":
    """Return the text and code of what is appended to a module; none if existing lines changed."""
    return marshal.loads(module["blocks"]) if module["blocks"] else []
