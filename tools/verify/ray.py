"""Check that patches reach the workers of a running Ray cluster, however a program connects.

    python -m tools.verify.ray [--ray VERSION]... [SCENARIO]...

The scenarios are in tools/data/ray-scenarios.yaml. The cluster has two nodes that know of no
manifest: one with patchkit, and one without. Ray listens on every address, so all of it runs in a
network that has only loopback.
"""

from __future__ import annotations

import argparse
import json
import os
import secrets
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Sequence
from pathlib import Path

import msgspec
from packaging.version import Version
from uv import find_uv_bin

from tools import stacks
from tools.store import ROOT, neutral_environment

RELEASES = ["2.40.0", "2.54.0", "2.61.0"]
PROGRAMS = ROOT / "tests/real/programs"
PRELUDE = PROGRAMS / "ray_prelude.py"
# The new PID namespace ends every process of the cluster with it.
ISOLATE = ["unshare", "--map-root-user", "--net", "--pid", "--kill-child", "--mount-proc"]
# What the dashboard and the job server need beyond the CPU stack.
FOR_JOBS = [
    "aiohttp-cors",
    "colorful",
    "google-api-core",
    "google-auth",
    "opencensus",
    "opencensus-context",
    "opentelemetry-exporter-prometheus",
    "six",
    "smart-open",
]
MANIFEST = """patchkit: 1
patches:
  a: {edit: 'lib:f', find: return $X, with: return $X + 100, when: env MODE=on}
"""
VLLM_MANIFEST = """\
patchkit: 1
patches:
  always-token-42:
    edit: vllm.model_executor.models.gpt2:GPT2LMHeadModel.compute_logits
    find: return logits
    with: return logits.index_fill(-1, torch.tensor([42]), 1000)
  a-cpu-for-a-gpu:
    replace: vllm.platforms.interface:Platform.ray_device_key
    code: "'GPU'"
    why: vLLM uses Ray only on accelerators. The node claims to have one.
"""
HOOKS = """\
import os
def mark(): os.environ["MARK"] = "named"
def replace_runtime_env(runtime_env): return {"env_vars": {"MARK": "replaced"}}
"""
_PATCHKIT = ["installed/bin/python", "-m", "patchkit"]
_RUN = [*_PATCHKIT, "run", "-m", "patches.yaml", "--"]
LAUNCHERS = {
    "bare": ["bare/bin/python"],
    "installed": ["installed/bin/python"],
    "enabled": ["enabled/bin/python"],
    "plugin": ["env", "PYTHONPATH=plugin", "installed/bin/python"],
    "run": [*_RUN, "installed/bin/python"],
    "run vllm": [*_PATCHKIT, "run", "-m", "private/vllm.yaml", "--", "installed/bin/python"],
    "run bare": [*_RUN, "bare/bin/python"],
    "uv run": [
        *_RUN,
        "{uv}",
        "run",
        "--directory={folder}/project",
        "--no-project",
        "--python={node}",
        "python",
    ],
}


class Scenario(msgspec.Struct, forbid_unknown_fields=True):
    start: str
    program: str
    prints: str = ""
    contains: str = ""
    env: dict[str, str] = {}
    since: str = "0"
    vllm: bool = False

    @property
    def cluster(self) -> str:
        """The job server slows every start, and the CPU plugin puts a manifest on every node."""
        if self.vllm:
            return "vllm"
        return "jobs" if "job(" in self.program else "plain"


def scenarios() -> dict[str, Scenario]:
    return msgspec.yaml.decode(
        (ROOT / "tools/data/ray-scenarios.yaml").read_bytes(), type=dict[str, Scenario]
    )


def failures(release: str, names: Sequence[str] = ()) -> dict[str, str]:
    """The output of each scenario that ends otherwise than it should.

    Without names, all are tried.
    """
    chosen = [
        name
        for name in names or scenarios()
        if Version(scenarios()[name].since) <= Version(release)
    ]
    found: dict[str, str] = {}
    for cluster in ("plain", "jobs", "vllm"):
        group = [name for name in chosen if scenarios()[name].cluster == cluster]
        if not group:
            continue
        with tempfile.TemporaryDirectory(
            prefix="ray"
        ) as temporary:  # short, since it holds Ray's sockets
            folder = Path(temporary)
            _prepare(folder, release, cluster)
            inside = [
                sys.executable,
                PROGRAMS / "loopback.py",
                "-m",
                "tools.verify.ray",
                "--inside",
                folder,
                *group,
            ]
            subprocess.run([*ISOLATE, *map(str, inside)], cwd=ROOT, check=True)
            found |= json.loads((folder / "failures.json").read_text())
    return found


def _make_environment(prefix: Path, path: Sequence[Path], *, with_patchkit: bool) -> Path:
    """An interpreter with these folders, the CPU stack's packages, and perhaps patchkit."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", prefix], check=True)
    [site] = prefix.glob("lib/python*/site-packages")
    [stack] = stacks.cpu_stack().parent.parent.glob("lib/python*/site-packages")
    folders = [*path, stack, sysconfig.get_path("purelib")]
    (site / "libraries.pth").write_text("".join(f"{folder}\n" for folder in folders))
    if with_patchkit:
        shutil.copytree(ROOT / "patchkit", site / "patchkit")
        shutil.copy(ROOT / "startup/patchkit.pth", site)
    return prefix / "bin/python"


def _prepare(folder: Path, release: str, cluster: str) -> None:
    files = {
        "patches.yaml": MANIFEST,
        "private/vllm.yaml": VLLM_MANIFEST,
        "site/lib.py": "def f(): return 1",
        "site/hooks.py": HOOKS,
        "other/lib.py": "def f(): return 2",
        "plugin/my_plugin/__init__.py": "",
        "plugin/my_plugin/patches.yaml": MANIFEST,
        "plugin/my_plugin-1.dist-info/entry_points.txt": (
            "[patchkit.manifests]\nmine = my_plugin:patches.yaml\n"
        ),
        "project/README": "Under uv run, Ray uploads the current folder.",
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    path = [folder / "site", stacks.extra_packages(f"ray=={release}")]
    if cluster == "jobs":
        path.append(stacks.extra_packages(*FOR_JOBS))
    if cluster == "vllm":
        path += [stacks.release("vllm", "0.27.1"), stacks.cpu_plugin()]
        (folder / "model").symlink_to(stacks.distilgpt2())
    for name in ("bare", "installed", "enabled", "node"):
        _make_environment(folder / name, path, with_patchkit=name != "bare")
    enable = ["enabled/bin/python", "-m", "patchkit", "enable", "patches.yaml"]
    subprocess.run(enable, cwd=folder, env=neutral_environment(), check=True, capture_output=True)


def _try_inside(folder: Path, names: Sequence[str]) -> None:
    chosen = {name: scenarios()[name] for name in names}
    env = neutral_environment() | stacks.VLLM_SETTINGS
    env |= {
        "RAY_AUTH_MODE": "token",
        "RAY_AUTH_TOKEN": secrets.token_hex(32),
        "RAY_TMPDIR": str(folder),
    }
    env |= {
        "NODE_PYTHON": f"{folder}/node/bin/python",
        "NODE_FOLDER": f"{folder}/node",
        "PROGRAMS": str(PROGRAMS),
    }
    env |= {"RAY_memory_monitor_refresh_ms": "0", "UV_OFFLINE": "1", "UV_CACHE_DIR": f"{folder}/uv"}
    env |= {
        "RAY_DASHBOARD_SUBPROCESS_MODULE_WAIT_READY_TIMEOUT": "240",
        "RAY_DASHBOARD_STARTUP_TIMEOUT_S": "300",
    }
    # Ray Client's proxy forks a server for each client. With gRPC's fork handlers on, that child
    # now and then aborts before it can exec, and the client cannot connect.
    env["GRPC_ENABLE_FORK_SUPPORT"] = "0"
    env |= {"VLLM_CACHE_ROOT": f"{folder}/vllm", "VLLM_CONFIG_ROOT": f"{folder}/vllm"}
    _start_cluster(folder, env, "".join(scenario.program for scenario in chosen.values()))
    found = {}
    for name, scenario in chosen.items():
        places = {"uv": find_uv_bin(), "folder": folder, "node": env["NODE_PYTHON"]}
        command = [word.format(**places) for word in LAUNCHERS[scenario.start]]
        script = folder / "project/program.py"
        script.write_text(PRELUDE.read_text() + scenario.program)
        variables = env | {"MODE": "on", "PATCHKIT_CACHE_DIR": f"{folder}/cache"} | scenario.env
        limited = ["timeout", "900" if scenario.vllm else "300", *command, str(script)]
        done = subprocess.run(limited, cwd=folder, env=variables, capture_output=True, text=True)
        output = done.stdout + done.stderr
        if scenario.contains:
            is_right = scenario.contains in output and "Error" in done.stdout
        else:
            is_right = scenario.prints in done.stdout.splitlines()
        print(f"{'ok' if is_right else 'FAILED':7}{name}", flush=True)
        if not is_right:
            found[name] = output
            print(output[-3000:], flush=True)
    (folder / "failures.json").write_text(json.dumps(found))


def _start_cluster(folder: Path, env: dict[str, str], programs: str) -> None:
    """Each part costs seconds, so only those that the programs use are started."""
    head = [
        "--head",
        "--num-gpus=1",
        f"--include-dashboard={'job(' in programs}",
        '--resources={"head": 1}',
    ]
    nodes = {"node": [*head, "--ray-client-server-port=10001"] if "CLIENT" in programs else head}
    if "BARE_NODE" in programs:
        nodes["bare"] = [
            "--address=127.0.0.1:6379",
            '--resources={"bare": 1}',
            "--dashboard-agent-listen-port=0",
        ]
    for name, options in nodes.items():
        start = [
            f"{folder}/{name}/bin/python",
            "-m",
            "ray.scripts.scripts",
            "start",
            "--node-ip-address=127.0.0.1",
        ]
        start += ["--num-cpus=1", "--object-store-memory=80000000", *options]
        # As on another machine, the driver's private files are not there.
        apart = [
            "unshare",
            "--mount",
            "sh",
            "-c",
            'mount -t tmpfs none ../private && exec "$@"',
            "sh",
        ]
        variables = env | {"PATCHKIT_CACHE_DIR": f"{folder}/{name}/cache"}
        with open(folder / "start.log", "w") as log:
            started = subprocess.run(
                [*apart, *start], cwd=folder / name, env=variables, stdout=log, stderr=log
            )
        if started.returncode:
            sys.exit((folder / "start.log").read_text())


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO")
    parser.add_argument(
        "--ray", action="append", metavar="VERSION", help=f"default: {', '.join(RELEASES)}"
    )
    parser.add_argument("--inside", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.inside:
        if os.getpid() != 1:
            parser.error("--inside is for the namespace that this tool makes")
        _try_inside(options.inside, options.scenarios)
        return 0
    if unknown := set(options.scenarios) - scenarios().keys():
        parser.error(f"no such scenario: {', '.join(sorted(unknown))}")
    status = 0
    for release in options.ray or RELEASES:
        print(f"== Ray {release}", flush=True)
        if failures(release, options.scenarios):
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
