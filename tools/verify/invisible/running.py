"""Running the workload and vLLM's own tests, plain or under a folder of manifests."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from tools import stacks
from tools.releases import unpack_sdist
from tools.store import ROOT, cached

VLLM = "0.27.1"
INSIDE = Path(__file__).parent / "inside"
FOR_VLLMS_TESTS = ("tblib", "pytest-asyncio", "pytest-timeout")


def vllms_tests() -> Path:
    """A folder with the `tests` of vLLM's sdist."""

    def build(folder: Path) -> None:
        unpack_sdist("vllm", VLLM, folder, lambda path: path.startswith("tests/"))

    return cached(f"vllm-tests-{VLLM}", [], build)


class Runner:
    def __init__(self, folder: Path, manifests: Path | None = None) -> None:
        self.folder = folder
        self.manifests = manifests
        path = [stacks.release("vllm", VLLM), stacks.cpu_plugin()]
        path += [stacks.extra_packages(*FOR_VLLMS_TESTS), INSIDE]
        self.environment = stacks.environment(folder, *path)
        self.environment |= {"PYTHONHASHSEED": "0", "VLLM_ENABLE_V1_MULTIPROCESSING": "0"}

    def workload(self, calls_file: Path | None = None) -> Any:
        return self._report([INSIDE / "workload.py", stacks.distilgpt2()], calls_file)

    def outcomes(self) -> list[dict[str, str]]:
        """Those that `lint` gives, read from the plan so that the engine runs only once."""
        program = "import json, patchkit, torch, vllm\n"
        program += "print('REPORT', json.dumps(patchkit.status()['patches']))"
        return self._report(["-c", program])  # type: ignore[no-any-return]

    def endings(self, tests: list[str], calls_file: Path | None = None) -> dict[str, str]:
        """How each of vLLM's tests in these files ends."""
        with tempfile.TemporaryDirectory() as scratch:
            endings = Path(scratch, "endings.json")
            options = [
                "-q",
                "--tb=no",
                "-p",
                "recording",
                "-p",
                "no:cacheprovider",
                "--continue-on-collection-errors",
            ]
            arguments = [
                "-m",
                "pytest",
                *options,
                "--timeout=300",
                f"--basetemp={scratch}/tests",
                *tests,
            ]
            output = self._run(arguments, calls_file, vllms_tests(), {"ENDINGS_FILE": str(endings)})
            if not endings.exists():
                raise RuntimeError(f"vLLM's tests did not run:\n{output}")
            return json.loads(endings.read_text(encoding="utf-8"))  # type: ignore[no-any-return]

    def _report(self, arguments: list[Any], calls_file: Path | None = None) -> Any:
        output = self._run(arguments, calls_file, self.folder, {})
        for line in output.splitlines():
            if line.startswith("REPORT "):
                return json.loads(line.removeprefix("REPORT "))
        raise RuntimeError(f"the program failed:\n{output[-6000:]}")

    def _run(
        self, arguments: list[Any], calls_file: Path | None, cwd: Path, variables: dict[str, str]
    ) -> str:
        command = [stacks.cpu_stack(), *arguments]
        if self.manifests:
            launch = f"import sys; sys.path.insert(0, {str(ROOT)!r})\n"
            launch += "from patchkit.cli import main; sys.exit(main())"
            command = [
                sys.executable,
                "-I",
                "-c",
                launch,
                "run",
                "-m",
                self.manifests,
                "--",
                *command,
            ]
        if calls_file:
            variables = variables | {"CALLS_FILE": str(calls_file)}
        # vLLM's tests are not ours, so they get no network but loopback.
        loopback = [
            "unshare",
            "--net",
            "--map-root-user",
            sys.executable,
            "-I",
            ROOT / "tests/real/programs/loopback.py",
        ]
        spawn = ["-I", "-c", "import os, sys; os.execv(sys.argv[1], sys.argv[1:])"]
        done = subprocess.run(
            list(map(str, [*loopback, *spawn, *command])),
            env=self.environment | variables,
            cwd=cwd,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            check=False,
        )
        (self.folder / "last-output.txt").write_text(done.stdout, encoding="utf-8")
        return done.stdout
