"""Runs vLLM's tests and imports vLLM's names, for tools/bench/old_tests.

    python answering.py QUESTIONS ANSWERS

QUESTIONS holds {"tests": {FILE: [ID, ...] or null}, "names": [...], "is_old_release": BOOL}, where
null stands for all of a file's tests. ANSWERS gets {"tests": {ID: ERROR}, "names": {NAME: ERROR}},
where an empty error is a success. vLLM is imported once, and each file is run in a fork.
"""

import contextlib
import gc
import importlib
import json
import os
import signal
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

SECONDS_A_TEST = 60
SECONDS_A_FILE = 300
IMPORTED_ONCE = (
    "pytest_asyncio.plugin",
    "vllm.entrypoints.llm",
    "vllm.entrypoints.openai.api_server",
    "vllm.v1.core.sched.scheduler",
    "vllm.v1.worker.gpu_model_runner",
    "vllm.model_executor.models.llama",
)
# The sdist's conftest.py imports most of vLLM, so one lost name there would fail every test.
PYTEST_OPTIONS = (
    *("--noconftest", "--assert=plain", "--tb=line", "--no-summary", "-qq"),
    *("--disable-plugin-autoload", "-p", "pytest_asyncio.plugin", "-p", "pytest_timeout"),
    *("-p", "no:cacheprovider", "-W", "ignore", f"--timeout={SECONDS_A_TEST}"),
)


class Recorder:
    """A pytest plugin that runs only the wanted tests, and writes down how each ends."""

    def __init__(self, wanted: list[str] | None, record: Callable[[str, str], None]) -> None:
        self.wanted = wanted
        self.record = record

    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        if self.wanted is not None:
            items[:] = [item for item in items if item.nodeid in self.wanted]

    def pytest_collectreport(self, report: Any) -> None:
        if not report.passed:
            lines = report.longreprtext.splitlines()
            error = next((line[1:].strip() for line in lines if line.startswith("E ")), "skipped")
            for test in self.wanted or [report.nodeid]:
                self.record(test, error)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, item: Any, call: Any) -> Any:
        """Stand in for pytest's own report, whose traceback costs more than most tests do."""
        if call.excinfo:
            self.record(item.nodeid, describe(call.excinfo.value))
        elif call.when == "call":
            self.record(item.nodeid, "")
        outcome: Any = "failed" if call.excinfo else "passed"
        return pytest.TestReport(item.nodeid, item.location, {}, outcome, None, call.when)


def describe(error: BaseException) -> str:
    return f"{type(error).__name__}: {' '.join(str(error).split())[:300]}"


def in_fork(work: Callable[[Callable[[str, str], None]], object]) -> dict[str, str]:
    """What `work` records in a child, until it ends, crashes or runs out of time."""
    with tempfile.TemporaryFile("w+", encoding="utf-8") as log:
        child = os.fork()
        if child == 0:
            try:
                os.setpgid(0, 0)
                work(lambda key, error: print(json.dumps([key, error]), file=log, flush=True))
            finally:
                os._exit(0)  # some tests leave threads and exit handlers behind
        deadline = time.monotonic() + SECONDS_A_FILE
        has_ended = os.WEXITED | os.WNOHANG | os.WNOWAIT
        while not os.waitid(os.P_PID, child, has_ended) and time.monotonic() < deadline:
            time.sleep(0.02)
        with contextlib.suppress(ProcessLookupError):
            os.killpg(child, signal.SIGKILL)
        os.waitpid(child, 0)
        log.seek(0)
        return dict(json.loads(line) for line in log)


def run_file(file: str, wanted: list[str] | None) -> dict[str, str]:
    started = time.monotonic()
    errors = in_fork(
        lambda record: pytest.main([*PYTEST_OPTIONS, file], [Recorder(wanted, record)])
    )
    print(f"\n{file} took {time.monotonic() - started:.1f} s", flush=True)
    return dict.fromkeys(wanted or [], "did not run") | errors


def import_each(names: list[str], record: Callable[[str, str], None]) -> None:
    for name in names:
        module, _, symbol = name.partition(":")
        try:
            exec(f"from {module} import {symbol}" if symbol else f"import {module}", {})
            record(name, "")
        except Exception as error:
            record(name, describe(error))


def prepare_old_release() -> None:
    # The stack's `kernels` needs a newer huggingface_hub, and transformers 4 can do without it.
    sys.modules["kernels"] = None  # type: ignore[assignment]
    # A published wheel is for CUDA, and looks for no CPU.
    plugins = importlib.import_module("vllm.platforms").builtin_platform_plugins
    plugins["cpu"] = lambda: "vllm.platforms.cpu.CpuPlatform"


def main(questions_file: str, answers_file: str) -> None:
    questions = json.loads(Path(questions_file).read_text("utf-8"))
    sys.argv[1:] = []
    sys.path[:0] = [os.getcwd(), os.path.abspath("tests/vllm_test_utils")]
    if questions["is_old_release"]:
        prepare_old_release()
    gc.disable()
    for module in IMPORTED_ONCE:
        importlib.import_module(module)
    gc.freeze()
    gc.enable()

    names = dict.fromkeys(questions["names"], "did not run")
    names |= in_fork(lambda record: import_each(questions["names"], record))
    tests: dict[str, str] = {}
    for file, wanted in questions["tests"].items():
        tests |= run_file(file, wanted)
    Path(answers_file).write_text(json.dumps({"tests": tests, "names": names}), "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
