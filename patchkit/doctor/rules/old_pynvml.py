"""pynvml before 12 installs a module of the same name as nvidia-ml-py's, which vLLM needs."""

from __future__ import annotations

from collections.abc import Iterator

from patchkit.doctor.codes import error_if
from patchkit.doctor.environment import Environment
from patchkit.doctor.remedies import pip
from patchkit.doctor.rules.unmet_pin import UNMET_PIN
from patchkit.output.findings import Finding


def examine(environment: Environment) -> Iterator[Finding]:
    installed = environment.installed
    if "vllm" not in installed or environment.vllm_build not in ("cuda", None):
        return
    pynvml = installed.get("pynvml")
    if pynvml and pynvml.version and pynvml.version.major < 12:
        message = (
            f"{pynvml} takes the place of nvidia-ml-py's module of that name, and vLLM may then "
            "find no GPU."
        )
        remedy = pip("install 'pynvml>=12'")
        severity = error_if("nvidia-ml-py" in installed)
        yield UNMET_PIN.finding(severity, message, remedy, target="pynvml", file=pynvml.folder)
