"""A table of the messages that come from a broken installation, whatever the releases."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from patchkit.doctor.codes import DoctorCode
from patchkit.doctor.explanations import Explanation
from patchkit.doctor.frames import package_by_path
from patchkit.doctor.logs import LoggedError
from patchkit.doctor.origins import LogOrigin
from patchkit.doctor.pins import TORCH_OPERATOR, TORCH_SYMBOL
from patchkit.doctor.rules.build_mismatch import BUILD_MISMATCH
from patchkit.doctor.rules.extensions import MISSING_LIBRARY, UNDEFINED_SYMBOL
from patchkit.doctor.rules.no_platform import NO_PLATFORM
from patchkit.doctor.rules.shadowed import SHADOWED
from patchkit.doctor.rules.wrong_build import WRONG_BUILD
from patchkit.doctor.rules.wrong_metadata import NO_METADATA

TWO_PLATFORMS = DoctorCode("two-platforms")


class Symptom(NamedTuple):
    code: DoctorCode
    patterns: list[str]  # any one of them, anywhere in `Kind: message`
    cause: str
    remedy: str
    raised_in: str = ""  # a pattern that the file of some frame must have


_NOT_COMPILED = [
    r"No module named '(?:vllm|torch)\.(?:\w+\.)?_\w*C\w*'",
    "name 'vllm_ops' is not defined",
    r"'_OpNamespace' '_\w*C\w*' object has no",
]
# The first that fits counts.
_SYMPTOMS = [
    Symptom(
        UNDEFINED_SYMBOL,
        [TORCH_SYMBOL + r"\S*(?:RKSs|ESs)"],
        cause="The extension was probably compiled against another build of torch, one with the "
        "string ABI from before C++11.",
        remedy="install the very build of torch, by its local label too, that it was compiled "
        "against",
    ),
    Symptom(
        UNDEFINED_SYMBOL,
        [TORCH_SYMBOL, TORCH_OPERATOR, "module 'torchvision' has no attribute 'extension'"],
        cause="The extension was probably compiled against another torch than the one installed.",
        remedy="install the torch that the package pins",
    ),
    Symptom(
        UNDEFINED_SYMBOL,
        ["undefined symbol", r"version `\w+_[\d.]+' not found"],
        cause="A shared library is probably not the version that this code was built for.",
        remedy="check LD_LIBRARY_PATH, and reinstall the package",
    ),
    Symptom(
        BUILD_MISMATCH,
        [
            "A module that was compiled using NumPy 1",
            r"numpy\.\w+ size changed, may indicate binary incompatibility. Expected 96",
            r"numpy\.core\.multiarray failed to import",
            "_ARRAY_API not found",
        ],
        cause="The extension was compiled for another major version of numpy, probably numpy 1.",
        remedy="upgrade the package that has the extension, or install 'numpy<2'",
    ),
    Symptom(
        MISSING_LIBRARY,
        ["cannot open shared object file"],
        cause="The loader did not find a library. If it is CUDA's or ROCm's, the package may be "
        "built for another version of that, or for other hardware.",
        remedy="install that library, or builds of vLLM, torch and their extensions for one CUDA "
        "or ROCm version",
    ),
    Symptom(
        WRONG_BUILD,
        _NOT_COMPILED,
        cause="The installed package lacks its compiled part, or an operator of it. The build is "
        "probably for other hardware, or that part failed to load earlier in the log.",
        remedy="install the build for this hardware",
        raised_in=r"-packages/(?:vllm/|torch/__init__)",
    ),
    Symptom(
        SHADOWED,
        _NOT_COMPILED,
        cause="The compiled part, or an operator of it, is missing. An unbuilt checkout in the "
        "current folder may hide the installed package, or the build may be for other hardware.",
        remedy="run from another folder, or build the checkout with pip install -e .",
    ),
    Symptom(
        WRONG_BUILD,
        [
            r"No module named 'torch\._C\._distributed_",
            r"'torch\.distributed' has no attribute '(?:is_initialized|init_process_group)'",
        ],
        cause="This torch was probably built without distributed support.",
        remedy="install a build in which torch.distributed.is_available() is true",
    ),
    Symptom(
        TWO_PLATFORMS,
        ["Only one platform plugin can be activated"],
        cause="The probes of several platforms succeed. If these are vLLM's own, one vendor's "
        "libraries, or their emulation, may be present on another's machine.",
        remedy="uninstall one plugin or choose with VLLM_PLUGINS; else remove the other vendor's "
        "packages",
    ),
    Symptom(
        NO_METADATA,
        [
            "No package metadata was found for (?:vllm|torch)",
            "PackageNotFoundError: (?:vllm|torch)",
            "The vLLM package was not found",
        ],
        cause="No distribution has that name here: it may be in another environment, or installed "
        "under another name.",
        remedy="install it into the environment that runs the command",
    ),
    Symptom(
        NO_PLATFORM,
        ["Failed to infer device type", "Device string must not be empty", "No platform detected"],
        cause="vLLM found no platform. The build may not fit the hardware, the device may be "
        "hidden, or a plugin may have been dropped.",
        remedy="install the build or the plugin for this hardware",
    ),
    Symptom(
        WRONG_BUILD,
        [
            "Torch not compiled with",
            r"'torch\._C' has no attribute '_cuda_(?:[sg]etDevice|init)'",
            "no kernel image is available",
            "driver on your system is too old",
        ],
        cause="This build of torch does not fit the device or its driver.",
        remedy="install the build for this hardware",
    ),
]
_ABOUT_EXTENSIONS = (UNDEFINED_SYMBOL, MISSING_LIBRARY, BUILD_MISMATCH)
ANY_SYMPTOM = re.compile("|".join(pattern for symptom in _SYMPTOMS for pattern in symptom.patterns))


def explain(error: LoggedError, origin: LogOrigin) -> Iterator[Explanation]:
    files = "\n".join(frame.file for frame in error.frames)
    for symptom in _SYMPTOMS:
        has_message = any(re.search(pattern, str(error)) for pattern in symptom.patterns)
        if has_message and re.search(symptom.raised_in, files):
            cause = f"This points to the installation, and not to drift. {symptom.cause}"
            package = _owner_of_extension(error) if symptom.code in _ABOUT_EXTENSIONS else ""
            if package:
                cause += f" What fails to load is part of {package}."
            yield Explanation(symptom.code, cause, symptom.remedy, package, can_be_examined=True)
            return


def _owner_of_extension(error: LoggedError) -> str:
    """Return the package that imported it, or else the one whose folder the message names."""
    if error.kind == "ImportError" and error.packages:
        return error.packages[0]
    if library := re.search(r"\S*/(\w+)\.[\w.-]*so\b", error.message):
        return package_by_path(library[0]) or library[1]
    importing = (frame for frame in error.frames[::-1] if frame.function == "<module>")
    return next((frame.package or "" for frame in importing), "")
