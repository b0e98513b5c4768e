"""The caches of Inductor and Triton follow the patches, and the shipped rules fit published releases."""

import pytest

from tools.stacks import extra_packages, release
from tools.verify import caches, compiler_caches


def test_inductor_and_triton_follow_a_patch_of_another_package_and_its_hook(on_cpu, tmp_path):
    python = on_cpu(extra_packages("triton==3.7.1"))

    def run(manifests):
        env = compiler_caches.variables(tmp_path)
        return python.report_of(python.run("program.py", "cpu", manifests=manifests, env=env))

    reports = compiler_caches.runs(tmp_path, run)

    for compiler in ("inductor", "triton"):
        assert {case: report[compiler] for case, report in reports.items()} == compiler_caches.EXPECTED


def test_compat_alone_enters_every_key_and_folder(on_cpu, tmp_path):
    named = ["VLLM_FLASHINFER_AUTOTUNE_CACHE_DIR", "VLLM_MEDIA_CACHE", "TORCHINDUCTOR_CACHE_DIR"]
    env = {name: str(tmp_path / name) for name in named}

    report = on_cpu(release("vllm", "0.27.1")).report("cache_rules.py", compat=["vllm==0.24"], env=env)

    assert report["tag"].startswith("patchkit-")
    assert [name for name, value in report["found"].items() if report["tag"] not in value] == []


@pytest.mark.parametrize("version", ["0.24.0", "0.27.1", "0.32.0", "0.35.0"])
def test_the_rules_fit_a_sample_of_releases(version):
    assert list(caches.misfits("vllm", version)) == []
