"""A Ray worker's side: taking on the driver's manifests, and comparing the result with its."""

import os
import sys

from patchkit import PatchError, _disabled, install
from patchkit.hook import cache, disk, path_clauses, plans
from patchkit.hook.digests import digest_of
from patchkit.hook.ray import bundle
from patchkit.hook.switched_on import BUNDLE, ManifestSource

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patchkit.hook.plans.format import Plan
    from patchkit.hook.ray.bundle import DriversPackage

is_set_up = False  # whether this process is a worker in which Ray has run patchkit's hook


def set_up() -> None:
    """Give this process the driver's variables, and install the hook."""
    global is_set_up
    is_set_up = True
    if _disabled() and BUNDLE in os.environ:
        packages = bundle.received()["packages"]
        patched = {name for name, driver in packages.items() if driver is None or driver["digest"]}
        sys.meta_path.insert(0, _DisabledNodeFinder(patched))
    # vLLM gives a worker each of the driver's variables that it lacks. These name files there.
    for name in ("PATCHKIT_MANIFESTS", "PATCHKIT_CACHE_DIR", "PATCHKIT_REPORT"):
        os.environ.setdefault(name, "")
    os.environ.setdefault("PATCHKIT_PYTHON", sys.executable)
    if BUNDLE in os.environ:
        for name, value in bundle.received().get("variables", {}).items():
            if value is None:
                os.environ.pop(name, None)
            else:
                os.environ[name] = value
    install()


class _DisabledNodeFinder:
    """Stops the import of a package that the driver patches, on a node that would not.

    Ray passes on an error from there. Of one in the set-up hook it says only that a worker died.
    """

    def __init__(self, packages: set[str]) -> None:
        self._packages = packages

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name in self._packages:
            raise PatchError(
                f"the driver patches {name}, but PATCHKIT_DISABLE is set on this node.\n"
                "  next: unset it"
            )


def drivers_manifests() -> list[ManifestSource]:
    """Return the bundle's manifests. Those that came as text are first written to the cache."""
    sources = []
    for manifest in bundle.received()["manifests"]:
        if "path" in manifest:
            reference = _on_this_node(manifest["path"])
        elif "builtin" in manifest:
            reference = manifest["builtin"]
        else:
            reference = _write_to_cache(manifest["files"], manifest.get("carried"))
        sources.append(ManifestSource("driver", manifest["owner"], reference))
    return sources


def _on_this_node(manifest: str) -> str:
    if not os.path.isfile(manifest):
        raise PatchError(
            f"{manifest} and its files are too large to travel with Ray, and this node "
            f"({os.uname().nodename}) does not have them.\n  next: put them at that path on "
            "each node, or enable them there and set PATCHKIT_RAY=0 on the driver"
        )
    return manifest


def _write_to_cache(files: dict[str, str], carried: "dict[str, str] | None" = None) -> str:
    """Write a manifest with its lock and its carried files into one folder. Return its path."""
    files = {os.path.basename(name): text for name, text in files.items()}
    for name, text in sorted((carried or {}).items()):
        if os.path.isabs(name) or ".." in name.split("/"):
            raise PatchError(
                f"{BUNDLE} has a file outside its manifest's folder: {name!a}.\n"
                "  next: let patchkit alone set the variable"
            )
        files.setdefault(name, text)
    failure = "it is not private"
    for cache_folder in filter(cache.trusted, cache.folders()):
        folder = os.path.join(cache_folder, "sources", digest_of(files))
        contents = {
            os.path.join(folder, name): text.encode("latin-1") for name, text in files.items()
        }
        try:
            for path, content in contents.items():
                if disk.read(path) != content:
                    cache.make_folder(os.path.dirname(path))
                    cache.write(path, content)
            return next(iter(contents))
        except OSError as error:
            failure = error.strerror or str(error)
    raise PatchError(
        f"no cache folder takes the driver's manifests: {failure}.\n  next: set PATCHKIT_CACHE_DIR"
    )


def summary_of(plan: "Plan | None") -> "DriversPackage":
    """Return what a driver and a worker compare of a package."""
    if plan is None:
        return {"digest": "", "patches": [], "paths": {}}
    ids = sorted(patch["id"] for patch in plans.applied_patches(plan))
    return {"digest": plan["digest"], "patches": ids, "paths": path_clauses.answers_of(plan)}


def compare_with_driver(package: str, plan: "Plan | None") -> None:
    """Raise PatchError if this plan would run other code than the driver's."""
    received = bundle.received()
    if received.get("job"):
        return
    drivers = received["packages"].get(package, summary_of(None))
    own = summary_of(plan)
    if drivers is None or drivers["digest"] == own["digest"]:
        return
    # A `path` clause is each node's own matter, so compare what this one would run with the
    # driver's paths. An older driver sends none.
    if (paths := drivers.get("paths", {})) != own["paths"]:
        own = summary_of(path_clauses.plan_with(paths, package))
        if drivers["digest"] == own["digest"]:
            return
    details = []
    if missing := set(drivers["patches"]).difference(own["patches"]):
        details.append(f"only on the driver: {', '.join(sorted(missing))}")
    if extra := set(own["patches"]).difference(drivers["patches"]):
        details.append(f"only on the worker: {', '.join(sorted(extra))}")
    if not details:
        details.append("the same patches give other code, so the releases differ")
    headline = (
        f"this worker's patches of {package} differ from its driver's (on {os.uname().nodename})."
    )
    remedy = (
        f"next: install the driver's {package} and patchkit on this node, and enable no other "
        "manifest there; if the nodes are meant to differ, set PATCHKIT_RAY=0 on the driver"
    )
    raise PatchError("\n  ".join([headline, *details, remedy]))
