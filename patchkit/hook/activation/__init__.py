"""The patches in force in this process. A package's plan is settled at its first import.

Beside that usual course, `installing` takes the manifests that `patchkit.install()` is given,
`late` patches a package that is imported already, `scripts` serves a module that is run by its
path, and `status` describes it all.
"""

import sys

from patchkit import PatchError, _watcher, workers
from patchkit.hook import other_caches, plans, upstream, warn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patchkit.hook.plans.format import Plan

settled: "dict[str, Plan | None]" = {}  # by package; None if no manifest patches it
# By module: the digest of the patched file, and the text of each appended block, that have run.
has_run: "dict[str, set[str]]" = {}
_patched_packages: "set[str] | None" = None  # None until a plan has named them


def settle(package: str) -> "Plan | None":
    """Return the plan that this process runs for a package, which the first call decides.

    Raises PatchError if the package must not be imported.
    """
    if package in settled:
        return settled[package]
    may_be_patched = _patched_packages is None or package in _patched_packages
    plan = plans.require(package) if may_be_patched else None
    if plan is None and upstream.locate(package) is None:
        return None  # not installed, but it may be on sys.path by the next attempt
    workers.verify(package, plan)
    put_in_force(package, plan)
    if plan:
        try:
            watch_packages_of(plan)
            for other in plan["packages"]:
                if other in sys.modules and other not in settled:
                    from patchkit.hook.activation import late

                    late.catch_up(other)
        except PatchError:
            del settled[package]  # so that a second attempt fails as the first did
            raise
    return plan


def put_in_force(package: str, plan: "Plan | None") -> None:
    """Make a plan the one that this process runs for a package, and tell all that need to know."""
    settled[package] = plan
    modules = {package, *other_caches.rules}
    if plan:
        modules.update(plan["modules"], plan["removed"])
    _watcher.old_names[package] = tuple(plan["aliases"]) if plan else ()
    _watcher.planned_modules[package] = modules  # last, since another thread may be importing
    if plan is None:
        return

    if plan["removed"]:
        from patchkit.hook import removed_names

        removed_names.explain_uncaught_errors(plan)
    if plans.has_patches(plan):
        workers.announce(plan)
    for warning in plan["warnings"]:
        warn(warning)
    # Ray needs these. The rest are thousands of tuples for the garbage collector to walk.
    kept = ("env", "path")
    plan["facts"] = {key: fact for key, fact in plan["facts"].items() if key[0] in kept}
    if plan["overlay"]:
        upstream.overlaid_packages.add(package)
    if runtime_envs := sys.modules.get("patchkit.hook.ray.runtime_envs"):
        runtime_envs.package_settled(package, plan["digest"])


def watch_packages_of(plan: "Plan") -> None:
    """Learn from any plan which packages the manifests patch, and watch for their imports."""
    global _patched_packages
    _patched_packages = set(plan["packages"])
    _watcher.packages.update(_patched_packages)
    _watcher.knows_packages = True
    other_caches.follow(plan)


def forget_unimported() -> None:
    """Drop what other manifests would make untrue. An imported package keeps its plan."""
    global _patched_packages
    _patched_packages = None
    for package in settled.keys() - sys.modules.keys():
        del settled[package]
