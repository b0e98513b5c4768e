"""Making other packages' disk caches follow the patches, by the rules of manifests/caches.yaml.

Every patched process loads this module, so it only decides when a rule is due. `cache_hooks`
applies one, and `cache_tag` computes the digest that goes into the caches' keys and folders.
"""

import os
import sys

from patchkit import _watcher
from patchkit.hook import file_facts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patchkit.hook.plan import CacheRule, Plan

modules: "dict[str, list[CacheRule]]" = {}  # the modules that have rules
owners: set[str] = set()  # their packages
patched_packages: list[str] = []
unimported_plans: "dict[str, Plan | None]" = {}  # read only for the sake of the tag


def follow(plan: "Plan") -> None:
    """Watch the modules that have rules, and catch up with those that are already imported."""
    if not plan["packages"]:
        return
    patched_packages[:] = plan["packages"]
    unimported_plans.clear()
    modules.update(plan["cache_rules"])
    owners.update(name.partition(".")[0] for name in modules)
    _watcher.packages.update(owners)
    for package in owners.intersection(_watcher.concerns):
        _watcher.concerns[package][0].update(modules)
    for package in owners.intersection(sys.modules):
        before_import(package)
    for name in [name for name in modules if name in sys.modules]:
        before_import(name)
        if not getattr(getattr(sys.modules[name], "__spec__", None), "_initializing", False):
            after_import(name)


def before_import(name: str) -> None:
    """Set the variables of the rules that have no function to wrap."""
    due = [rule for rule in modules.get(name, ()) if not rule["attribute"]]
    if name in owners:
        due += _rules_of_absent_modules(name)
    if due and is_active():
        from patchkit.hook.other_caches import rules as cache_hooks

        for rule in due:
            cache_hooks.set_variables(rule)


def _rules_of_absent_modules(package: str) -> "list[CacheRule]":
    location = file_facts.locate(package) or ""
    found = []
    for name, rules in modules.items():
        top, *inside = name.split(".")
        fallbacks = [rule for rule in rules if top == package and rule["attribute"] and rule["variables"]]
        if fallbacks and not os.path.exists(os.path.join(location, *inside) + ".py"):
            found += fallbacks
    return found


def after_import(name: str) -> None:
    """Wrap the functions that give a cache's key or folder."""
    if name in modules and name in sys.modules and is_active():
        from patchkit.hook.other_caches import rules as cache_hooks

        for rule in modules[name]:
            if rule["attribute"]:
                cache_hooks.wrap(name, rule)


def plan_of(package: str) -> "Plan | None":
    """The plan that this process runs for a package or, if that is not imported yet, would run."""
    from patchkit import PatchError
    from patchkit.hook import activation

    if package in activation.plans:
        return activation.plans[package]
    if package not in unimported_plans:
        try:
            unimported_plans[package] = activation.plan_for(package)
        except PatchError:
            unimported_plans[package] = None  # its import will raise, so it cannot shape a cache
    return unimported_plans[package]


def is_active() -> bool:
    """Whether any patch changes a package that is installed."""
    from patchkit.hook import activation

    settled_first = sorted(patched_packages, key=lambda package: package not in activation.plans)
    return any(plan and plan["modules"] for plan in map(plan_of, settled_first))


def tag() -> str:
    """The digest of the active patches as "patchkit-HEX", or "" if there are none."""
    from patchkit.hook import activation
    from patchkit.hook.other_caches import cache_tag

    plans = {package: plan_of(package) for package in {*patched_packages, *activation.plans}}
    active = {package: plan for package, plan in plans.items() if plan and plan["modules"]}
    return cache_tag.of_plans(active) if active else ""
