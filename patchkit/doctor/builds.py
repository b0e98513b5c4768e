"""Builds that do not fit each other, or the machine."""

from __future__ import annotations

import os
import re
import shlex
from collections.abc import Iterator

from packaging.utils import canonicalize_name
from packaging.version import Version

from patchkit.doctor.site import CORE, Site, pip
from patchkit.hook.file_facts import read
from patchkit.output.findings import Finding
from patchkit.output.reports import Severity

_HARDWARE = {
    "cuda": "an NVIDIA GPU",
    "rocm": "an AMD GPU",
    "hpu": "a Gaudi",
    "xpu": "an Intel GPU",
    "npu": "an Ascend NPU",
}
_LABELS = {"cu": "cuda", "rocm": "rocm", "hpu": "hpu", "gaudi": "hpu", "xpu": "xpu", "cpu": "cpu"}
# These take a CPU build of torch, and bring the device in a package of their own.
_BRIDGES = {"hpu": "habana-torch-plugin", "npu": "torch-npu"}


def _by_label(version: Version | None) -> str | None:
    return next((kind for label, kind in _LABELS.items() if version and (version.local or "").startswith(label)), None)


def torch_build(site: Site) -> tuple[str | None, str]:
    """Its kind, and the version of CUDA or ROCm, from torch/version.py."""
    text = (read(os.path.join(site.location("torch") or "/", "version.py")) or b"").decode(errors="replace")
    for variable, kind in (("hip", "rocm"), ("cuda", "cuda"), ("xpu", "xpu")):
        if found := re.search(rf"(?m)^{variable}\b[^=\n]*= *[\"']([^\"']+)", text):
            return kind, found[1]
    return _by_label(site.code_version("torch")) or ("cpu" if "cuda" in text else None), ""


def _vllm_build(site: Site) -> str | None:
    vllm = site.first.get("vllm")
    if vllm is None:
        return None
    needs_cuda = any(each.name.lower().startswith(("nvidia-", "flashinfer", "xformers")) for each in vllm.requirements)
    has_kernels = any(path.startswith("vllm/vllm_flash_attn/") and path.endswith(".so") for path in vllm.record)
    return _by_label(vllm.version) or ("cuda" if needs_cuda or has_kernels else None)


def diagnose(site: Site) -> Iterator[Finding]:
    yield from _pins(site)
    (torch, toolkit), vllm = torch_build(site), _vllm_build(site)
    # Most laptops have an Intel GPU that nobody means to use.
    devices = {kind: file for kind, file in site.devices.items() if kind != "xpu" or "xpu" in (torch, vllm)}
    for package, build in (("torch", torch), ("vllm", vllm)):
        if build is None or build in devices or (build == "cpu" and not devices):
            continue
        what = f"{package} {site.code_version(package) or ''} is a {build.upper()} build"
        file = site.location(package) or ""
        if not devices:
            remedy = f"pass the device to the container, or install a CPU build of {package}"
            yield Finding("wrong-build", "warning", package, file, 0, f"{what}, and no such device is visible.", remedy)
            continue
        kind, evidence = next(iter(devices.items()))
        if kind in _BRIDGES and (package == "vllm" or (build == "cpu" and _BRIDGES[kind] in site.first)):
            continue
        remedy = f"{pip('uninstall -y', package)}, then install the vendor's {kind.upper()} build by its full version"
        remedy += "; check that it has a wheel for this Python, or pip falls back on the CUDA one"
        message = f"{what}, but this machine has {_HARDWARE[kind]} ({evidence})."
        yield Finding(
            "wrong-build", "warning" if build == vllm == "cpu" else "error", package, file, 0, message, remedy
        )
    if torch and vllm and torch != vllm and not devices.keys() & _BRIDGES.keys():
        message = f"vllm is a {vllm.upper()} build, and torch a {torch.upper()} build."
        remedy = "install builds of both for the same hardware"
        yield Finding("build-mismatch", "warning" if vllm == "cpu" else "error", "vllm", "", 0, message, remedy)
    elif torch == vllm == "cuda" and (label := re.match(r"cu(\d+)(\d)", _local(site, "vllm"))):
        if not toolkit.startswith(f"{label[1]}.{label[2]}"):
            message = (
                f"vllm was built for CUDA {label[1]}.{label[2]}, and torch for CUDA {toolkit}. A pin ignores that."
            )
            severity: Severity = "warning" if toolkit.startswith(f"{label[1]}.") else "error"
            yield Finding("build-mismatch", severity, "torch", "", 0, message, f"install torch's +{label[0]} build")
    pynvml = site.first.get("pynvml")
    if pynvml and pynvml.version and pynvml.version.major < 12 and vllm in ("cuda", None) and "vllm" in site.first:
        message = f"{pynvml} takes the place of nvidia-ml-py's module of that name, and vLLM may then find no GPU."
        severity = "error" if "nvidia-ml-py" in site.first else "warning"
        yield Finding("unmet-pin", severity, "pynvml", str(pynvml.folder), 0, message, pip("install 'pynvml>=12'"))


def _local(site: Site, name: str) -> str:
    version = site.first[name].version
    return (version and version.local) or ""


def _pins(site: Site) -> Iterator[Finding]:
    for distribution in site.family:
        for requirement in distribution.requirements:
            name = canonicalize_name(requirement.name)
            other = site.first.get(name)
            version = (site.code_version(name) if name in CORE else None) or (other.version if other else None)
            concerns = name in CORE or distribution.name == "vllm"
            if not concerns or version is None or requirement.specifier.contains(Version(version.base_version), True):
                continue
            if requirement.specifier.contains(version, True):
                continue
            is_central = name in CORE and distribution.name.startswith(CORE)
            message = (
                f"{distribution} requires {name}{requirement.specifier}, but {name} {version} is what is imported."
            )
            message += " Compiled code fits only the torch that it was built for." * (name == "torch" and is_central)
            remedy = pip("install", shlex.quote(f"{name}{requirement.specifier}"))
            if distribution.name != "vllm":
                remedy = (
                    f"install a release of {distribution.name} that is made for {name} {version.public}, or {remedy}"
                )
            severity: Severity = "error" if is_central else "warning"
            yield Finding("unmet-pin", severity, name, str(distribution.folder), 0, message, remedy)
