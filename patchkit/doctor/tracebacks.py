"""Reading a pasted log: is it drift between releases, or a broken installation?"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from patchkit.doctor import drift
from patchkit.output.findings import Finding

_COLOUR = re.compile(r"(?:\x1b|\\x1b|\\033|\^\[|\ufffd)\[[0-9;]{0,20}[A-Za-z]")
_PROCESS = re.compile(
    r"(?:\d{4}-\d\d-\d\dT[\d:.]{8,20}Z ?)?((?:\([^()\n]{0,80}pid=\d+[^()\n]{0,60}\) ?|\[rank\d+\]: ?){0,3})"
)
_LOGGER = re.compile(r"(?:DEBUG|INFO|WARNING|ERROR|CRITICAL) [\d :.,-]{5,30}(?:\[[^\]\n]{1,120}\]|\S{1,80}:\d+\]) ?")
_FRAME = re.compile(r'\s*File "([^"]+)", line (\d{1,9})')
_ERROR = re.compile(r"\b((?:[A-Z]\w{0,60})?(?:Error|Exception))(?:: |\([\"']|$)(.*)")
# What vLLM's parent process says of any failure in a child.
_ECHOES = ("Engine core initialization failed", "initialization failed due to an exception", "Engine process failed")

_RULES = [
    (r"undefined symbol: \S*?(?:2at|3c10|5torch)\S*(?:RKSs|ESs)", "undefined-symbol", "The extension was probably compiled against another build of torch, one with the string ABI from before C++11.", "install the very build of torch, by its local label too, that it was compiled against"),
    (r"undefined symbol: \S*?(?:2at|3c10|5torch)|operator torch\w+::\w+ does not exist", "undefined-symbol", "The extension was probably compiled against another torch than the one installed.", "install the torch that the package pins"),
    (r"undefined symbol|version `\w+_[\d.]+' not found", "undefined-symbol", "A shared library is probably not the version that this code was built for.", "check LD_LIBRARY_PATH, and reinstall the package"),
    (r"cannot open shared object file", "missing-library", "The loader did not find a library. If it is CUDA's or ROCm's, the package may be built for another version of that, or for other hardware.", "install that library, or builds of vLLM, torch and their extensions for one CUDA or ROCm version"),
    (r"No module named '(?:vllm|torch)\.(?:\w+\.)?_\w*C\w*'|name 'vllm_ops' is not defined|'_OpNamespace' '_\w*C\w*' object has no", "shadowed", "The compiled part, or an operator of it, is missing. An unbuilt checkout in the current folder may hide the installed package, or the build may be for other hardware.", "run from another folder, or build the checkout with pip install -e ."),
    (r"Only one platform plugin can be activated", "two-platforms", "The probes of several platforms succeed. If these are vLLM's own, one vendor's libraries, or their emulation, may be present on another's machine.", "uninstall one plugin or choose with VLLM_PLUGINS; else remove the other vendor's packages"),
    (r"No package metadata was found for (?:vllm|torch)|PackageNotFoundError: (?:vllm|torch)|The vLLM package was not found", "no-metadata", "No distribution has that name here: it may be in another environment, or installed under another name.", "install it into the environment that runs the command"),
    (r"No module named '(?:vllm|torch)'", "not-installed", "This interpreter does not have the package.", "install it into the environment that runs the command"),
    (r"Failed to infer device type|Device string must not be empty|No platform detected", "no-platform", "vLLM found no platform. The build may not fit the hardware, the device may be hidden, or a plugin may have been dropped.", "install the build or the plugin for this hardware"),
    (r"partially initialized module '(?:vllm|torch)'|'(?:vllm|torch)' is not a package|from '(?:vllm|torch)' \(unknown location", "shadowed", "A file or a folder of that name may hide the package. If there is none, the package's import has come round in a cycle.", "rename it, or run from another folder"),
    (r"Torch not compiled with|no kernel image is available|driver on your system is too old", "wrong-build", "This build of torch does not fit the device or its driver.", "install the build for this hardware"),
]  # fmt: skip


@dataclass(frozen=True)
class Error:
    kind: str
    message: str
    file: str  # of the innermost frame
    line: int
    at: int  # its line in the log


def errors(log: str) -> list[Error]:
    frames: dict[str, tuple[str, int]] = {}  # by process, since their lines interleave
    found = []
    for number, raw in enumerate(log.splitlines(), 1):
        line = _COLOUR.sub("", raw[:2000]).lstrip("> ").rstrip()
        prefix = _PROCESS.match(line)
        assert prefix
        process, line = prefix[1].strip(), line[prefix.end() :]
        line = line[logged.end() :] if (logged := _LOGGER.match(line)) else line
        if frame := _FRAME.match(line):
            if not frame[1].startswith("<") and "/patchkit/" not in frame[1] and "/importlib/" not in frame[1]:
                frames[process] = frame[1], int(frame[2])
        elif (error := _ERROR.search(line)) and not line.lstrip().startswith(("raise ", "except ")):
            found.append(Error(error[1], error[2], *frames.pop(process, ("", 0)), number))
        elif any(re.search(rule[0], line) for rule in _RULES):
            found.append(Error("", line.strip(), "", 0, number))
    return found


def diagnose(log: str, name: str, preface: str = "") -> Iterator[Finding]:
    """`name` is the log's own, for errors that have no frame."""
    every = list({(each.kind, each.message): each for each in reversed(errors(log))}.values())[::-1][-200:]
    explained = False
    for error in every:
        said = preface + f"{error.kind}: {error.message}".lstrip(": ")
        place = (error.file, error.line) if error.file or not name else (name, error.at)
        rule = next((rule for rule in _RULES if re.search(rule[0], f"{error.kind}: {error.message}")), None)
        if rule:
            message = f"{said}\nThis points to the installation, and not to drift. {rule[2]}"
            more = "; patchkit doctor, run in that environment, gives the evidence" * bool(name)
            yield Finding(rule[1], "error", "", *place, message, rule[3] + more)
        elif verdict := drift.explain(error.message, error.file):
            yield Finding(verdict.code, "error", verdict.target, *place, f"{said}\n{verdict.cause}", verdict.remedy)
        else:
            continue
        explained = True
    causes = [each for each in every if not any(echo in each.message for echo in _ECHOES)] or every
    if causes and not explained:
        error = causes[-1]
        message = f"{preface}{error.kind}: {error.message}\ndoctor knows no cause of this error."
        remedy = (
            "run patchkit doctor in that environment" if name else "mend the other findings first, or reinstall vLLM"
        )
        yield Finding(
            "unexplained", "error", "", error.file or name, error.line or error.at * bool(name), message, remedy
        )
