"""Packing this process's patches into variables for a Ray `runtime_env`."""

import os
from typing import TYPE_CHECKING, NamedTuple

from patchkit import workers
from patchkit.hook import activation, disk, path_clauses, plans, switched_on
from patchkit.hook.ray import bundle, worker
from patchkit.hook.switched_on import BUNDLE

if TYPE_CHECKING:
    from patchkit.hook.plans.format import Plan
    from patchkit.hook.ray.bundle import Bundle, BundledManifest

_WORTH_PACKING = 40 * bundle.MAX_BYTES  # of carried files. More would not compress to fit


class PackedPatches(NamedTuple):
    """This process's patches, ready for its workers."""

    variables: dict[str, str]
    digests: dict[str, str]  # of the plans, for the packages that are installed here
    is_needed: bool  # whether they change anything here, or patch a package that only workers have


class _DriverState(NamedTuple):
    """What decides how this process is patched."""

    manifests: "list[BundledManifest]"
    plans: "dict[str, Plan | None]"  # of each patched package; None if it is not installed here
    switches: dict[str, str | None]  # the variables that `env` clauses read, with their values


def pack_for_workers(given: dict[str, str]) -> PackedPatches:
    """Return what to add to the `given` variables, for workers that must run the same code."""
    state = _driver_state(given)
    plain = {}
    # Ray expands `$` in a variable, and cannot unset one, so the worker sets those itself. An empty
    # value would not do for an unset one, since vLLM parses many of its variables as numbers.
    left_to_worker = {}
    for name, value in state.switches.items():
        if value is not None:
            plain[name] = value
        if value is None or "$" in value:
            left_to_worker[name] = value
    installed = {package: plan for package, plan in state.plans.items() if plan}
    summaries = {package: worker.summary_of(plan) for package, plan in installed.items()}
    contents: Bundle = {
        "format": bundle.FORMAT,
        "manifests": state.manifests,
        "packages": {package: summaries.get(package) for package in state.plans},
        "variables": left_to_worker,
        "job": False,
    }
    return PackedPatches(
        variables=plain | _variables_for(contents),
        digests={package: plan["digest"] for package, plan in installed.items()},
        is_needed=any(map(_may_change_a_worker, state.plans.values())),
    )


def _may_change_a_worker(plan: "Plan | None") -> bool:
    """A worker may have a package, or the device of a `path` clause, that the driver lacks."""
    if plan is None:
        return True
    return plans.changes_files(plan) or bool(plan["aliases"] or path_clauses.answers_of(plan))


def pack_for_job(given: dict[str, str]) -> dict[str, str]:
    """Return what to add to the `given` variables of a submitted job, which may be nothing.

    A job is a program of its own. It need not run this process's releases, and may add manifests.
    """
    state = _driver_state(given)
    if not state.plans:
        return {}
    contents: Bundle = {
        "format": bundle.FORMAT,
        "manifests": state.manifests,
        "packages": dict.fromkeys(state.plans),
        "variables": state.switches,
        "job": True,
    }
    return _variables_for(contents)


def _variables_for(contents: "Bundle") -> dict[str, str]:
    variables = {
        BUNDLE: bundle.encode(contents),
        "PATCHKIT_WATCH": " ".join(sorted({"torch", "vllm", *contents["packages"]})),
    }
    sources = switched_on.sources()
    if releases := [source.reference for source in sources if source.origin == "compat"]:
        variables["PATCHKIT_COMPAT"] = " ".join(dict.fromkeys(releases))
    return variables


def _driver_state(given: dict[str, str]) -> _DriverState:
    """A switch that the program has `given` a value for its workers is left out."""
    index = plans.require(plans.INDEX)
    if index is None:
        return _DriverState(manifests=[], plans={}, switches={})
    package_plans = {package: _current_plan(package) for package in index["packages"]}
    switches = set(index["switches"])
    # The catalogue's switches are known only to a package's own plan.
    for plan in filter(None, package_plans.values()):
        switches.update(name for probe, name in plan["facts"] if probe == "env")
    return _DriverState(
        manifests=_bundled_manifests(index),
        plans=package_plans,
        switches={name: os.environ.get(name) for name in sorted(switches - given.keys())},
    )


def _current_plan(package: str) -> "Plan | None":
    """Return a plan without settling it, since the program may yet set a switch."""
    if package in activation.settled:
        return activation.settled[package]
    plan = plans.require(package)
    if plan:
        workers.verify(package, plan)
    return plan


def _bundled_manifests(index: "Plan") -> "list[BundledManifest]":
    """If the carried files are too large, their manifests are only named, and read on each node.

    A worker compares the result with the driver's in any case.
    """
    carried = index["carried"]
    paths = [_beside(file, name) for file, names in carried.items() for name in names]
    may_fit = sum(stamp[2] for stamp in map(disk.stamp, paths) if stamp) <= _WORTH_PACKING
    if may_fit:
        whole = [_bundled(*manifest, carried) for manifest in index["manifests"]]
        if not carried or bundle.fits(whole):
            return whole
    return [
        {"owner": owner, "path": os.path.abspath(file)}
        if file in carried
        else _bundled(owner, file, builtin, {})
        for owner, file, builtin in index["manifests"]
    ]


def _bundled(
    owner: str, file: str, builtin: str, carried: dict[str, list[str]]
) -> "BundledManifest":
    if builtin:
        return {"owner": owner, "builtin": builtin}
    files = {}
    for path in (file, _beside(file, "patchkit.lock")):
        if content := disk.read(path):
            files[os.path.basename(path)] = content.decode("latin-1")
    if file not in carried:
        return {"owner": owner, "files": files}
    contents = {name: disk.read(_beside(file, name)) or b"" for name in carried[file]}
    texts = {name: content.decode("latin-1") for name, content in contents.items()}
    return {"owner": owner, "files": files, "carried": texts}


def _beside(manifest: str, path: str) -> str:
    return os.path.join(os.path.dirname(manifest), path)
