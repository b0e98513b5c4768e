"""A worker lacks what the program registered or defined in its own process."""

from __future__ import annotations

import re
from collections.abc import Iterator

from patchkit.doctor.codes import DoctorCode
from patchkit.doctor.explanations import Explanation
from patchkit.doctor.log_rules.version_skew import UNKNOWN_NAME
from patchkit.doctor.logs import LoggedError
from patchkit.doctor.origins import LogOrigin

MISSED_WORKERS = DoctorCode("missed-workers")

WORKER = re.compile(r"\((?:EngineCore|Worker|VllmWorker|RayWorker)[^()\n]{0,40} pid=")
PLUGIN_REMEDY = "a plugin with an entry point in vllm.general_plugins, which every process loads"

# A registry's message for a name that it lacks -> what it holds.
_REGISTRIES = {
    r"Model architectures \['(\w+)'[^\]]*\] are not supported for now": "model",
    r"(\w+) has no vLLM implementation": "model",
    r"(?:Invalid|Unknown) quantization method: ([\w-]+)": "quantization method",
    r"Load format `([\w-]+)` is not supported": "load format",
    r"Unsupported connector type: (\w+)": "KV connector",
    r"Backend (CUSTOM) must be registered": "attention backend",
}
_OF_MAIN = re.compile(r"Can't get attribute '(\w+)' on <module '(?:__mp_main__|__main__)'")
_REMOTE_CODE = "No module named 'transformers_modules'"
_VALIDATES = ("create_engine_config", "create_model_config")


def explain(error: LoggedError, origin: LogOrigin) -> Iterator[Explanation]:
    if defined := _OF_MAIN.search(error.message):
        if _is_in_worker(error) or any("/multiprocessing/" in frame.file for frame in error.frames):
            cause = (
                f"The program's script defines {defined[1]}, but not in the worker, which starts "
                "afresh and does not run the script's main part."
            )
            remedy = "define it in a module that the workers can import"
            yield Explanation(MISSED_WORKERS, cause, remedy, defined[1])
    if _REMOTE_CODE in error.message:
        cause = (
            "transformers_modules is where transformers keeps a model's own code. It can be "
            "imported only in a process that has loaded such a model, and this one, probably a "
            "worker that unpickles an object, has not."
        )
        remedy = "call transformers.dynamic_module_utils.init_hf_modules() there first"
        yield Explanation(MISSED_WORKERS, cause, remedy, "transformers_modules")
    for pattern, kind in _REGISTRIES.items():
        if unknown := re.search(pattern, error.message):
            yield _not_registered(kind, unknown[1], error, origin)


def _not_registered(kind: str, name: str, error: LoggedError, origin: LogOrigin) -> Explanation:
    if _is_in_worker(error):
        cause = (
            f"The {kind} {name} passed the main process's checks, and a worker does not know it. "
            "So it was probably registered in the main process only: a spawned or Ray worker "
            "starts afresh."
        )
        return Explanation(MISSED_WORKERS, cause, f"register it in {PLUGIN_REMEDY}", name)
    cause = (
        f"There is no {kind} {name} in {origin.named('vllm')}. It may need another release or a "
        "plugin. If the program registers it, that had not happened in this process."
    )
    remedy = f"install a release of vllm that has it, or register it in {PLUGIN_REMEDY}"
    return Explanation(UNKNOWN_NAME, cause, remedy, name)


def _is_in_worker(error: LoggedError) -> bool:
    """Whether it was raised in a process that is given settings which another has checked."""
    if any(frame.function in _VALIDATES for frame in error.frames):
        return False
    entries = ("run_engine_core", "worker_main", "execute_method", "_run_worker_process")
    return bool(WORKER.search(error.process)) or any(f.function in entries for f in error.frames)
