"""Fresh interpreters with published torch and vLLM. tools/stacks.py builds each environment on first use."""

import base64
import hashlib
import json
import marshal
import os
import subprocess
import sys
from importlib.metadata import distributions
from importlib.util import cache_from_source
from pathlib import Path

import pytest

from tools import stacks
from tools.store import ROOT

HERE = Path(__file__).parent


@pytest.hookimpl(tryfirst=True)  # before `-m` selects
def pytest_collection_modifyitems(items):
    for item in items:
        if HERE in item.path.parents:
            item.add_marker(pytest.mark.real)


class Interpreter:
    """A Python that lacks patchkit, and the folders on its PYTHONPATH."""

    def __init__(self, python, path, folder):
        self.python = python
        self.folder = folder
        self.env = stacks.environment(folder, *path)

    def run(self, *arguments, manifests=(), compat=(), patchkit=False, env=None):
        """`python ARGUMENTS`, under `patchkit run` if there are manifests or `compat` releases.

        With `patchkit=True` and no manifest, only those that installed plugins ship apply.
        """
        command = [self.python, *arguments]
        if manifests or compat or patchkit:
            options = [word for manifest in manifests for word in ("-m", manifest)]
            options += [word for release in compat for word in ("--compat", release)]
            command = stacks.under_patchkit(command, *options)
        return subprocess.run(
            list(map(str, command)),
            env=self.env | (env or {}),
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=600,
        )

    def cli(self, *arguments, env=None):
        """`patchkit ARGUMENTS`, in the tests' own Python but with this one's PYTHONPATH folders."""
        path = os.pathsep.join([str(ROOT), self.env["PYTHONPATH"]])
        return subprocess.run(
            [sys.executable, "-m", "patchkit", *map(str, arguments)],
            env=self.env | {"PYTHONPATH": path} | (env or {}),
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=600,
        )

    def report(self, program, *arguments, **options):
        """What a file of programs/ prints as JSON after `REPORT`, among vLLM's logs. It must succeed."""
        return self.report_of(self.run(HERE / "programs" / program, *arguments, **options))

    @staticmethod
    def report_of(done):
        """The same from a finished run, for a test that also reads its logs."""
        assert done.returncode == 0, done.stdout + done.stderr
        [line] = [line for line in done.stdout.splitlines() if line.startswith("REPORT ")]
        return json.loads(line.removeprefix("REPORT "))


@pytest.fixture(scope="session")
def cpu_stack():
    return stacks.cpu_stack()


@pytest.fixture(scope="session")
def vendor_torch():
    return stacks.vendor_torch()


@pytest.fixture(scope="session")
def distilgpt2():
    return stacks.distilgpt2()


@pytest.fixture
def on_cpu(cpu_stack, tmp_path):
    """`on_cpu(*folders)`: the CPU stack with the example plugin, and these releases or extra packages."""
    return lambda *folders: Interpreter(cpu_stack, [*folders, stacks.cpu_plugin()], tmp_path)


@pytest.fixture
def on_vendor_torch(vendor_torch, tmp_path):
    """`on_vendor_torch(*folders)`: the mislabelled torch, and these releases."""
    return lambda *folders: Interpreter(vendor_torch, folders, tmp_path)


@pytest.fixture(scope="session")
def assert_untouched():
    """`assert_untouched(folder, project, *patched_files)`, for a folder that holds a project and its metadata."""

    def check(folder, project, *patched_files):
        [distribution] = distributions(name=project, path=[str(folder)])
        published = {str(file): file.hash.value for file in distribution.files if file.hash}
        sources = {str(file.relative_to(folder)) for file in (folder / project).rglob("*.py")}
        assert sources and sources <= published.keys()
        assert [name for name in sorted(sources) if digest(folder / name) != published[name]] == []
        for name in patched_files:
            assert_plain_bytecode(folder / name)

    return check


def digest(file):
    return base64.urlsafe_b64encode(hashlib.sha256(file.read_bytes()).digest()).rstrip(b"=").decode()


def assert_plain_bytecode(source):
    """A run without patchkit has cached this file, and what stands in the cache is upstream's own code."""
    bytecode = source.parent / "__pycache__" / Path(cache_from_source(source)).name
    cached = marshal.loads(bytecode.read_bytes()[16:])
    assert cached == compile(source.read_bytes(), source, "exec", dont_inherit=True), source
