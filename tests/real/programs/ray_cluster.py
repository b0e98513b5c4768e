"""Start a Ray node that knows nothing of any manifest, then drive it. Arguments: the manifest, and another `lib`.

Run it as the first process of a PID namespace, so that the node ends with it.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import ray

import patchkit


def ask():
    import lib

    return lib.f()


def attempt(**options):
    try:
        return ray.get(ray.remote(ask).options(max_retries=0, **options).remote(), timeout=90)
    except ray.exceptions.RayError as error:
        return str(error)


def connect(runtime_env):
    ray.init("127.0.0.1:6379", runtime_env=runtime_env, log_to_driver=False)


manifest, other_release = sys.argv[1:]
with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
    start = [sys.executable, "-m", "ray.scripts.scripts", "start", "--head", "--node-ip-address=127.0.0.1"]
    start += ["--num-cpus=1", "--include-dashboard=false", f"--temp-dir={folder}", "--object-store-memory=80000000"]
    subprocess.run(start, env=os.environ | {"PATCHKIT_CACHE_DIR": f"{folder}/cache"}, check=True)
    connect(None)
    report = {"plain": attempt()}
    ray.shutdown()

    os.environ["MODE"] = "on"
    patchkit.install(manifest)
    runtime_env = patchkit.ray_runtime_env({"env_vars": {"MINE": "1"}})
    Path(manifest).unlink()
    connect(runtime_env)
    report["patched"] = attempt()
    path = os.pathsep.join([other_release, os.environ["PYTHONPATH"]])
    report["other release"] = attempt(runtime_env={"env_vars": {"PYTHONPATH": path}})
    report["disabled"] = attempt(runtime_env={"env_vars": {"PATCHKIT_DISABLE": "1"}})
    ray.shutdown()
print("REPORT", json.dumps(report))
