"""torch or vLLM was built for other hardware than this machine's."""

from __future__ import annotations

from collections.abc import Iterator

from patchkit.doctor.builds import BRIDGES
from patchkit.doctor.codes import DoctorCode, error_if
from patchkit.doctor.environment import Environment
from patchkit.doctor.remedies import uninstall
from patchkit.output.findings import Finding

WRONG_BUILD = DoctorCode("wrong-build")

_HARDWARE = {
    "cuda": "an NVIDIA GPU",
    "rocm": "an AMD GPU",
    "hpu": "a Gaudi",
    "xpu": "an Intel GPU",
    "npu": "an Ascend NPU",
}


def examine(environment: Environment) -> Iterator[Finding]:
    builds = {"torch": environment.torch_build.kind, "vllm": environment.vllm_build}
    devices = dict(environment.devices)
    if "xpu" not in builds.values():
        devices.pop("xpu", None)  # most laptops have an Intel GPU that nobody means to use
    for package, build in builds.items():
        if build is None or build in devices:
            continue
        if devices:
            yield from _for_other_device(environment, package, build, next(iter(devices)))
        elif build != "cpu":
            message = f"{_describe(environment, package, build)}, and no such device is visible."
            remedy = f"pass the device to the container, or install a CPU build of {package}"
            file = environment.location(package) or ""
            yield WRONG_BUILD.finding("warning", message, remedy, target=package, file=file)


def _for_other_device(
    environment: Environment, package: str, build: str, device: str
) -> Iterator[Finding]:
    if device in BRIDGES:
        # There, any vLLM will do, and so will a CPU build of torch with the bridge.
        if package == "vllm" or (build == "cpu" and BRIDGES[device] in environment.installed):
            return
    hardware = f"{_HARDWARE[device]} ({environment.devices[device]})"
    message = f"{_describe(environment, package, build)}, but this machine has {hardware}."
    remedy = (
        f"{uninstall(package)}, then install the vendor's {device.upper()} build by its full "
        "version; check that it has a wheel for this Python, or pip falls back on the CUDA one"
    )
    is_all_for_cpu = build == environment.vllm_build == "cpu"
    file = environment.location(package) or ""
    yield WRONG_BUILD.finding(
        error_if(not is_all_for_cpu), message, remedy, target=package, file=file
    )


def _describe(environment: Environment, package: str, build: str) -> str:
    return f"{package} {environment.code_version(package) or ''} is a {build.upper()} build"
