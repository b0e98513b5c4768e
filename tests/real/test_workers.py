"""Workers of torchrun and Ray. Both listen on every address, so they run in a network that has only loopback."""

from pathlib import Path

import pytest

from tools.verify import ray

PROGRAMS = Path(__file__).parent / "programs"
ISOLATE = f"import os, sys; os.execvp('unshare', {ray.ISOLATE} + sys.argv[1:])"


@pytest.fixture
def cluster(on_cpu, tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/lib.py").write_text("def f(): return 1")
    (tmp_path / "patches.yaml").write_text(ray.MANIFEST)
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


# tools/verify/ray.py has all the scenarios, on more releases of Ray.
SAMPLES = {
    "2.54.0": ["the second recipe, handed to a second init", "install after init", "uv run"],
    "2.61.0": ["no manifest", "run", "a node without patchkit", "a node with another release", "Ray Client"],
}


@pytest.mark.parametrize("release", SAMPLES)
def test_workers_of_a_running_cluster_get_the_drivers_patches_or_stop(release):
    assert ray.failures(release, SAMPLES[release]) == {}


def test_vllm_serve_patches_its_worker_on_a_running_cluster():
    assert ray.failures("2.61.0", ["vllm serve"]) == {}
