"""Workers of torchrun and Ray. Both listen on every address, so they run in a network that has only loopback."""

import json
import secrets
import shutil
import sys
from pathlib import Path

import pytest

from tools.store import ROOT

PROGRAMS = Path(__file__).parent / "programs"
MANIFEST = "patchkit: 1\npatches:\n  a: {edit: 'lib:f', find: return $X, with: return $X + 100, when: env MODE=on}"
# The new PID namespace ends every process of the test with it.
ISOLATE = "import os, sys; os.execvp('unshare', 'unshare --map-root-user --net --pid --kill-child --mount-proc'.split() + sys.argv[1:])"


@pytest.fixture
def cluster(on_cpu, tmp_path):
    for name, value in (("site", 1), ("other", 2)):
        (tmp_path / name).mkdir()
        (tmp_path / name / "lib.py").write_text(f"def f(): return {value}")
    (tmp_path / "patches.yaml").write_text(MANIFEST)
    stack = on_cpu(tmp_path / "site")
    stack.isolated = lambda *words, **options: stack.run(
        "-c", ISOLATE, stack.python, PROGRAMS / "loopback.py", *words, **options
    )
    return stack


def test_torchrun_workers_are_patched(cluster, tmp_path):
    (tmp_path / "work.py").write_text("import lib; print(f'VALUE {lib.f()}')")
    command = [
        "-m",
        "torch.distributed.run",
        "--nproc-per-node=2",
        "--master-addr=127.0.0.1",
        "--master-port=29500",
        "work.py",
    ]
    assert cluster.isolated(*command).stdout.count("VALUE 1\n") == 2
    assert cluster.isolated(*command, manifests=["patches.yaml"], env={"MODE": "on"}).stdout.count("VALUE 101") == 2


def test_ray_workers_get_the_drivers_patches_or_stop(cluster, tmp_path):
    shutil.copytree(ROOT / "patchkit", tmp_path / "site/patchkit")
    # The stack has none of the engine's libraries.
    done = cluster.isolated(
        PROGRAMS / "ray_cluster.py",
        "patches.yaml",
        tmp_path / "other",
        env={"PATCHKIT_PYTHON": sys.executable, "RAY_AUTH_MODE": "token", "RAY_AUTH_TOKEN": secrets.token_hex(32)},
    )
    assert "REPORT " in done.stdout, done.stdout + done.stderr
    report = json.loads(done.stdout.partition("REPORT ")[2].splitlines()[0])
    assert (report["plain"], report["patched"]) == (1, 101)
    assert "patches of lib differ from its driver's" in report["other release"]
    assert "PATCHKIT_DISABLE is set on this node" in report["disabled"]
