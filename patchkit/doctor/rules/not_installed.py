"""This interpreter cannot import a package, though another nearby may."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from patchkit.doctor.codes import DoctorCode
from patchkit.doctor.environment import CORE, Environment
from patchkit.doctor.remedies import pip
from patchkit.hook.disk import read
from patchkit.output.findings import Finding

NOT_INSTALLED = DoctorCode("not-installed")
WRONG_INTERPRETER = DoctorCode("wrong-interpreter")


def examine(environment: Environment, package: str) -> Iterator[Finding]:
    if package in CORE and not environment.locations[package].is_importable:
        yield _in_another_interpreter(package) or _nowhere(environment, package)


def _in_another_interpreter(package: str) -> Finding | None:
    this = sys.executable
    for prefix in _likely_prefixes():
        for file in prefix.glob(f"lib/python3*/*-packages/{package}/__init__.py"):
            other = prefix / "bin" / file.parents[2].name
            message = f"{this} has no {package}, but another interpreter does, in {file.parent}."
            remedy = f"run your program with {other}, or {this} -m pip install {package}"
            return WRONG_INTERPRETER.finding("error", message, remedy, target=package, file=this)
    return None


def _likely_prefixes() -> Iterator[Path]:
    """Yield the environments that the user may have taken for this one."""
    for folder in filter(None, os.get_exec_path()):
        yield Path(folder).parent
    for name in (".venv", "venv", "env"):
        yield Path.cwd() / name
    for variable in ("VIRTUAL_ENV", "CONDA_PREFIX"):
        if prefix := os.environ.get(variable):
            yield Path(prefix)
    for script in filter(None, map(shutil.which, ("vllm", "pip"))):
        shebang = (read(script) or b"").partition(b"\n")[0]
        if shebang.startswith(b"#!/"):
            yield Path(os.fsdecode(shebang.removeprefix(b"#!").strip())).parent.parent


def _nowhere(environment: Environment, package: str) -> Finding:
    message = f"{sys.executable} cannot import {package}."
    remedy = pip(f"install {package}")
    if distribution := environment.installed.get(package):
        message += f" Only its metadata is left, in {distribution.folder}."
        remedy = pip(f"install --force-reinstall {package}")
    return NOT_INSTALLED.finding("error", message, remedy, target=package, file=sys.executable)
