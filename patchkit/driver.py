"""Packing this process's patches into a Ray `runtime_env`, which `workers` unpacks."""

import binascii
import json
import os
import zlib
from typing import Any

from patchkit import PatchError, _disabled, _watcher, activation, settings
from patchkit.witness import read
from patchkit.workers import BUNDLE, applied

_MAX_BUNDLE = 100_000  # Ray hands a worker its environment as one argument, which Linux caps at 128 KiB


def runtime_env(base: dict[str, Any]) -> dict[str, Any]:
    variables = dict(base.get("env_vars") or {})
    if _disabled():
        return {**base, "env_vars": {**variables, "PATCHKIT_DISABLE": "1"}}
    index = activation.plan_for("")
    if index and index["error"]:
        raise PatchError(index["error"])
    manifests, packages = [], {}
    # What `env_vars` cannot say, for `start` to see to: Ray expands `$`, and has no way to unset. An empty value is
    # no substitute, since vLLM parses many of its variables as numbers.
    verbatim: dict[str, str | None] = {}
    for owner, file, builtin in index["manifests"] if index else ():
        if builtin:
            manifests.append({"owner": owner, "builtin": builtin})
            continue
        paths = (file, os.path.join(os.path.dirname(file), "patchkit.lock"))
        files = {os.path.basename(path): data.decode("latin-1") for path in paths if (data := read(path))}
        manifests.append({"owner": owner, "files": files})  # type: ignore[dict-item]
    for package in index["packages"] if index else ():
        plan = activation.settle(package)
        packages[package] = plan and {"digest": plan["digest"], "patches": applied(plan)}
        for probe, name in plan["facts"] if plan else ():
            if probe == "env" and name not in variables:
                value = os.environ.get(name)
                if value is not None:
                    variables[name] = value
                if value is None or "$" in value:
                    verbatim[name] = value
    if compat := [name for origin, _, name in settings.sources() if origin == "compat"]:
        variables["PATCHKIT_COMPAT"] = " ".join(compat)
    document = json.dumps({"format": 1, "manifests": manifests, "packages": packages, "variables": verbatim})
    variables[BUNDLE] = binascii.b2a_base64(zlib.compress(document.encode(), 9), newline=False).decode()
    if len(variables[BUNDLE]) > _MAX_BUNDLE:
        remedy = "remove those that the workers do not need"
        raise PatchError(f"the manifests take more than {_MAX_BUNDLE:,} bytes when packed for Ray.\n  next: {remedy}")
    variables["PATCHKIT_WATCH"] = " ".join(sorted(_watcher.packages.union(packages)))
    return {"worker_process_setup_hook": "patchkit.workers.start", **base, "env_vars": variables}
