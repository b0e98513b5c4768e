"""A table of the messages that come from a broken installation, whatever the releases."""

from __future__ import annotations

import re
from typing import NamedTuple

from patchkit.doctor.codes import DoctorCode
from patchkit.doctor.logs import Explanation, LoggedError
from patchkit.doctor.rules.extensions import MISSING_LIBRARY, UNDEFINED_SYMBOL
from patchkit.doctor.rules.no_platform import NO_PLATFORM
from patchkit.doctor.rules.not_installed import NOT_INSTALLED
from patchkit.doctor.rules.shadowed import SHADOWED
from patchkit.doctor.rules.wrong_build import WRONG_BUILD
from patchkit.doctor.rules.wrong_metadata import NO_METADATA

TWO_PLATFORMS = DoctorCode("two-platforms")


class Symptom(NamedTuple):
    code: DoctorCode
    patterns: list[str]  # any one of them, anywhere in `Kind: message`
    cause: str
    remedy: str


_UNDEFINED_TORCH_SYMBOL = r"undefined symbol: \S*?(?:2at|3c10|5torch)"
# The first that fits counts.
_SYMPTOMS = [
    Symptom(
        UNDEFINED_SYMBOL,
        [_UNDEFINED_TORCH_SYMBOL + r"\S*(?:RKSs|ESs)"],
        cause="The extension was probably compiled against another build of torch, one with the "
        "string ABI from before C++11.",
        remedy="install the very build of torch, by its local label too, that it was compiled "
        "against",
    ),
    Symptom(
        UNDEFINED_SYMBOL,
        [_UNDEFINED_TORCH_SYMBOL, r"operator torch\w+::\w+ does not exist"],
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
        MISSING_LIBRARY,
        ["cannot open shared object file"],
        cause="The loader did not find a library. If it is CUDA's or ROCm's, the package may be "
        "built for another version of that, or for other hardware.",
        remedy="install that library, or builds of vLLM, torch and their extensions for one CUDA "
        "or ROCm version",
    ),
    Symptom(
        SHADOWED,
        [
            r"No module named '(?:vllm|torch)\.(?:\w+\.)?_\w*C\w*'",
            "name 'vllm_ops' is not defined",
            r"'_OpNamespace' '_\w*C\w*' object has no",
        ],
        cause="The compiled part, or an operator of it, is missing. An unbuilt checkout in the "
        "current folder may hide the installed package, or the build may be for other hardware.",
        remedy="run from another folder, or build the checkout with pip install -e .",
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
        NOT_INSTALLED,
        ["No module named '(?:vllm|torch)'"],
        cause="This interpreter does not have the package.",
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
        SHADOWED,
        [
            "partially initialized module '(?:vllm|torch)'",
            "'(?:vllm|torch)' is not a package",
            r"from '(?:vllm|torch)' \(unknown location",
        ],
        cause="A file or a folder of that name may hide the package. If there is none, the "
        "package's import has come round in a cycle.",
        remedy="rename it, or run from another folder",
    ),
    Symptom(
        WRONG_BUILD,
        [
            "Torch not compiled with",
            "no kernel image is available",
            "driver on your system is too old",
        ],
        cause="This build of torch does not fit the device or its driver.",
        remedy="install the build for this hardware",
    ),
]
ANY_SYMPTOM = re.compile("|".join(pattern for symptom in _SYMPTOMS for pattern in symptom.patterns))


def explain(error: LoggedError) -> Explanation | None:
    for symptom in _SYMPTOMS:
        if any(re.search(pattern, str(error)) for pattern in symptom.patterns):
            cause = f"This points to the installation, and not to drift. {symptom.cause}"
            return Explanation(symptom.code, cause, symptom.remedy, can_be_examined=True)
    return None
