"""Packing this process's patches into the variables of a Ray `runtime_env`, which `workers` unpacks."""

import binascii
import json
import os
import zlib
from typing import TYPE_CHECKING, Any, NamedTuple

from patchkit import PatchError, _disabled, workers
from patchkit.hook import activation, switched_on
from patchkit.hook.file_facts import read
from patchkit.hook.switched_on import BUNDLE

if TYPE_CHECKING:
    from patchkit.hook.plan import Plan

START = "patchkit.workers.start"
MAX_BYTES = 100_000  # Ray hands a worker its environment as one argument, which Linux caps at 128 KiB


class Packed(NamedTuple):
    variables: dict[str, str]
    digests: dict[str, str]  # by package, of those that are installed here
    is_needed: bool  # false if the manifests change nothing here, and patch no package that only workers have


def runtime_env(base: dict[str, Any]) -> dict[str, Any]:
    """What `patchkit.ray_runtime_env` returns."""
    from patchkit.hook import ray, ray_envs

    given = dict(base.get("env_vars") or {})
    if _disabled():
        return {**base, "env_vars": {**given, "PATCHKIT_DISABLE": "1"}}
    packed = pack(given)
    ray_envs.expect(packed)
    ray.adapt_imported()
    return {"worker_process_setup_hook": START, **base, "env_vars": given | packed.variables}


def pack(given: dict[str, str], *, for_job: bool = False) -> Packed:
    """The variables to add to the `given` ones.

    A job is a program of its own, which need not run this process's releases, and may add manifests.
    """
    index = activation.plan_for("")
    if index and index["error"]:
        raise PatchError(index["error"])
    plans = {package: _plan(package) for package in (index["packages"] if index else ())}
    names = set(index["switches"] if index else ())
    for plan in filter(None, plans.values()):  # the catalogue's are known only to a package's own plan
        names.update(name for probe, name in plan["facts"] if probe == "env")
    switches = {name: os.environ.get(name) for name in sorted(names - given.keys())}
    # What `env_vars` cannot say is left to `start`: Ray expands `$`, and has no way to unset. An empty value is no
    # substitute, since vLLM parses many of its variables as numbers.
    variables = {name: value for name, value in switches.items() if value is not None and not for_job}
    verbatim = {name: value for name, value in switches.items() if name not in variables or "$" in variables[name]}
    expected = {
        package: {"digest": plan["digest"], "patches": workers.applied(plan)} if plan and not for_job else None
        for package, plan in plans.items()
    }
    manifests = [_by_value(*manifest) for manifest in (index["manifests"] if index else ())]
    variables[BUNDLE] = _encode(
        {"format": 1, "manifests": manifests, "packages": expected, "variables": verbatim, "job": for_job}
    )
    variables["PATCHKIT_WATCH"] = " ".join(sorted({"torch", "vllm", *plans}))
    if compat := [name for origin, _, name in switched_on.sources() if origin == "compat"]:
        variables["PATCHKIT_COMPAT"] = " ".join(dict.fromkeys(compat))
    digests = {package: plan["digest"] for package, plan in plans.items() if plan}
    is_needed = any(plan is None or plan["modules"] or plan["aliases"] for plan in plans.values())
    return Packed(variables, digests, bool(plans) if for_job else is_needed)


def _plan(package: str) -> "Plan | None":
    """It is not settled here, since the program may yet set a switch before it imports the package."""
    if package in activation.plans:
        return activation.plans[package]
    plan = activation.plan_for(package)
    if plan and plan["error"]:
        raise PatchError(plan["error"])
    if plan:
        workers.verify(package, plan)
    return plan


def _by_value(owner: str, file: str, builtin: str) -> dict[str, object]:
    if builtin:
        return {"owner": owner, "builtin": builtin}
    paths = (file, os.path.join(os.path.dirname(file), "patchkit.lock"))
    files = {os.path.basename(path): data.decode("latin-1") for path in paths if (data := read(path))}
    return {"owner": owner, "files": files}


def _encode(bundle: dict[str, object]) -> str:
    text = binascii.b2a_base64(zlib.compress(json.dumps(bundle).encode(), 9), newline=False).decode()
    if len(text) > MAX_BYTES:
        raise PatchError(
            f"the manifests take more than {MAX_BYTES:,} bytes when packed for Ray.\n"
            "  next: remove those that the workers do not need, or enable them on each node and set PATCHKIT_RAY=0"
        )
    return text
