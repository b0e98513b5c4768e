"""What hardware torch and vLLM were built for: "cuda", "rocm", "hpu", "xpu" or "cpu"."""

from __future__ import annotations

import os
import re
from typing import NamedTuple

from packaging.version import Version

from patchkit.doctor.distributions import DistributionFolder
from patchkit.hook.disk import read

# These devices take a CPU build of torch, and a package of their own that drives them.
BRIDGES = {"hpu": "habana-torch-plugin", "npu": "torch-npu"}

_KIND_BY_LABEL = {
    "cu": "cuda",
    "rocm": "rocm",
    "hpu": "hpu",
    "gaudi": "hpu",
    "xpu": "xpu",
    "cpu": "cpu",
}
_KIND_BY_VARIABLE = {"hip": "rocm", "cuda": "cuda", "xpu": "xpu"}  # of torch/version.py
_NEED_CUDA = ("nvidia-", "flashinfer", "xformers")


class TorchBuild(NamedTuple):
    kind: str | None
    toolkit: str = ""  # the version of CUDA or ROCm


def of_torch(location: str | None, version: Version | None) -> TorchBuild:
    """Return the build that torch/version.py, or else the version's local label, shows."""
    data = read(os.path.join(location, "version.py")) if location else None
    text = (data or b"").decode(errors="replace")
    for variable, kind in _KIND_BY_VARIABLE.items():
        if match := re.search(rf"(?m)^{variable}\b[^=\n]*= *[\"']([^\"']+)", text):
            return TorchBuild(kind, toolkit=match[1])
    # What is left of a CUDA build's variable in a CPU build is `cuda = None`.
    return TorchBuild(_by_label(version) or ("cpu" if "cuda" in text else None))


def of_vllm(vllm: DistributionFolder) -> str | None:
    """Return the kind of build. One from PyPI has no local label, but shows its need of CUDA."""
    if kind := _by_label(vllm.version):
        return kind
    needs_cuda = any(needed.name.lower().startswith(_NEED_CUDA) for needed in vllm.requirements)
    has_cuda_kernels = any(
        path.startswith("vllm/vllm_flash_attn/") and path.endswith(".so") for path in vllm.record
    )
    return "cuda" if needs_cuda or has_cuda_kernels else None


def local_label(version: Version | None) -> str:
    """Return `cu126` for 2.7.0+cu126."""
    return (version and version.local) or ""


def _by_label(version: Version | None) -> str | None:
    label = local_label(version)
    return next((kind for start, kind in _KIND_BY_LABEL.items() if label.startswith(start)), None)
