"""vLLM and torch were built for different hardware, or for different versions of CUDA."""

from __future__ import annotations

import re
from collections.abc import Iterator

from patchkit.doctor.builds import BRIDGES, local_label
from patchkit.doctor.codes import DoctorCode, error_if
from patchkit.doctor.environment import Environment
from patchkit.output.findings import Finding

BUILD_MISMATCH = DoctorCode("build-mismatch")


def examine(environment: Environment) -> Iterator[Finding]:
    torch, vllm = environment.torch_build.kind, environment.vllm_build
    if torch == vllm == "cuda":
        yield from _of_cuda_versions(environment)
    elif torch and vllm and torch != vllm and environment.devices.keys().isdisjoint(BRIDGES):
        message = f"vllm is a {vllm.upper()} build, and torch a {torch.upper()} build."
        remedy = "install builds of both for the same hardware"
        yield BUILD_MISMATCH.finding(error_if(vllm != "cpu"), message, remedy, target="vllm")


def _of_cuda_versions(environment: Environment) -> Iterator[Finding]:
    label = re.match(r"cu(\d+)(\d)", local_label(environment.installed["vllm"].version))
    if not label:
        return
    major, minor = label.groups()
    toolkit = environment.torch_build.toolkit
    if not toolkit.startswith(f"{major}.{minor}"):
        message = (
            f"vllm was built for CUDA {major}.{minor}, and torch for CUDA {toolkit}. "
            "A pin ignores that."
        )
        remedy = f"install torch's +{label[0]} build"
        severity = error_if(not toolkit.startswith(f"{major}."))
        yield BUILD_MISMATCH.finding(severity, message, remedy, target="torch")
