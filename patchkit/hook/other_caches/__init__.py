"""Making other packages' disk caches follow the patches, by the rules of manifests/caches.yaml.

Every patched process loads this module, so it only decides when a rule is due. `applying` applies
one, and `cache_tag` computes the digest that goes into the caches' keys and folders.
"""

import os
import sys

from patchkit import PatchError, _is_running, _watcher
from patchkit.hook import plans, upstream

TYPE_CHECKING = False
if TYPE_CHECKING:
    from patchkit.hook.plans.format import CacheRule, Plan

rules: "dict[str, list[CacheRule]]" = {}  # by the module that they are for
owners: "set[str]" = set()  # the packages of those modules
_patched_packages: "list[str]" = []
_catalogues: "dict[str, str]" = {}  # these packages' plans need not be read for the tag
_unsettled_plans: "dict[str, Plan | None]" = {}  # read only for the sake of the tag


def follow(plan: "Plan") -> None:
    """Watch the modules that have rules, and catch up with those that are already imported."""
    if not plan["packages"]:
        return
    _catalogues.clear()
    _catalogues.update(item for item in plan["catalogues"].items() if upstream.locate(item[0]))
    _patched_packages[:] = [name for name in plan["packages"] if name not in _catalogues]
    _unsettled_plans.clear()
    rules.update(plan["cache_rules"])
    owners.update(name.partition(".")[0] for name in rules)
    _watcher.packages.update(owners)
    for package in owners.intersection(_watcher.planned_modules):
        _watcher.planned_modules[package].update(rules)
    for package in owners.intersection(sys.modules):
        before_import(package)
    for name in [name for name in rules if name in sys.modules]:
        before_import(name)
        if not _is_running(name):
            after_import(name)


def before_import(name: str) -> None:
    """Set the variables of the rules that have no function to wrap."""
    due = [rule for rule in rules.get(name, ()) if not rule["attribute"]]
    if name in owners:
        due += _fallbacks_for_absent_modules(name)
    if due and _is_any_patch_active():
        from patchkit.hook.other_caches import applying

        for rule in due:
            applying.set_variables(rule)


def _fallbacks_for_absent_modules(package: str) -> "list[CacheRule]":
    """Return the rules with variables whose function's module this release does not have."""
    location = upstream.locate(package) or ""
    due = []
    for name, module_rules in rules.items():
        owner, *inside = name.split(".")
        if owner != package:
            continue
        fallbacks = [rule for rule in module_rules if rule["attribute"] and rule["variables"]]
        if fallbacks and not os.path.exists(os.path.join(location, *inside) + ".py"):
            due += fallbacks
    return due


def after_import(name: str) -> None:
    """Wrap the functions of a module that give a cache's key or folder."""
    if name in rules and name in sys.modules and _is_any_patch_active():
        from patchkit.hook.other_caches import applying

        for rule in rules[name]:
            if rule["attribute"]:
                applying.wrap(name, rule)


def tag() -> str:
    """Return the digest of the active patches as "patchkit-HEX", or "" if there are none."""
    from patchkit.hook.other_caches import cache_tag

    active, catalogues = _active_plans(), sorted(_catalogues.items())
    return cache_tag.of_plans(active, catalogues) if active or catalogues else ""


def tag_with_answers(may_ask: bool = True) -> str:
    """Return the tag that enters the caches: `tag()`, mixed with what each `only_if` says."""
    active = _active_plans()
    references = sorted({name for plan in active.values() for name in plan["predicates"]})
    if not references:
        return tag()
    from patchkit.hook import predicates
    from patchkit.hook.digests import digest_of

    answers = predicates.for_cache_key(references, {*active, *owners}, may_ask)
    return "patchkit-" + digest_of((tag(), answers))


def _active_plans() -> "dict[str, Plan]":
    from patchkit.hook import activation

    packages = {*_patched_packages, *activation.settled} - _catalogues.keys()
    return {package: plan for package in packages if (plan := _active_plan(package))}


def _is_any_patch_active() -> bool:
    from patchkit.hook import activation

    # The plans that are at hand go first, since another may have to be read or even built.
    packages = sorted(_patched_packages, key=lambda package: package not in activation.settled)
    return bool(_catalogues) or any(map(_active_plan, packages))


def _active_plan(package: str) -> "Plan | None":
    """Return the plan that this process runs or would run for a package, if it changes anything."""
    from patchkit.hook import activation

    if package in activation.settled:
        plan = activation.settled[package]
    elif package in _unsettled_plans:
        plan = _unsettled_plans[package]
    else:
        try:
            plan = plans.find(package)
        except PatchError:
            plan = None  # its import will raise, so it cannot shape a cache
        _unsettled_plans[package] = plan
    return plan if plan and plans.changes_files(plan) else None
