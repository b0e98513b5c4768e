"""What the hook adds to importing real torch and vLLM."""

import ast
import json
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tools import stacks
from tools.bench.speed.measuring import Ratio, cost, environment, installed_copy, instructions
from tools.verify.verdicts import OLDEST

_CATALOGUES = " ".join(f"{package}=={version}" for package, version in OLDEST.items())
PASS_THROUGH = "def hook(original, *a, **k): return original(*a, **k)"


def _warm(
    folder: Path, package: str, work: str, limit: float, memory: bool, **switches: str
) -> Iterator[Ratio]:
    python = stacks.cpu_stack()
    path = (installed_copy(folder), stacks.release("vllm", "0.27.1"), stacks.cpu_plugin())
    env = environment(folder, *path, PATCHKIT_PYTHON=sys.executable, **switches)
    # Without the exit, which would add the same teardown to both sides.
    plain = [str(python), "-c", f"import os, {package}; os._exit(0)"]
    hooked = [
        str(python),
        "-c",
        f"import os, patchkit; patchkit._start(); import {package}; os._exit(0)",
    ]
    for command in (hooked, plain, hooked):
        cost(command, env)
        time.sleep(2)  # until a new file's timestamps can be trusted
    with ThreadPoolExecutor() as pool:
        without, with_hook = pool.map(instructions, (plain, hooked), (env, env))
    yield Ratio(
        f"{work}: instructions", with_hook / without, limit, f"{with_hook:,} against {without:,}"
    )
    if memory:
        more = min(cost(hooked, env).megabytes for _ in range(3)) - min(
            cost(plain, env).megabytes for _ in range(3)
        )
        yield Ratio(f"{work}: more MB, over 2", more / 2, 1, f"{more:.1f} MB")


def manifest(folder: Path, package: Path, count: int, wraps: bool = True) -> str:
    """Write patches of `count` modules, in path order: wraps, aliases and additions in turn.

    Without `wraps`, which need an overlay, aliases take their places.
    """
    patches: dict[str, dict[str, str]] = {}
    files = sorted(package.rglob("*.py"))
    for file in files[:: max(1, len(files) // (count * 3))]:
        parts = file.relative_to(package.parent).with_suffix("").parts
        function = _first_function(file) if all(map(str.isidentifier, parts)) else None
        if not function or function.startswith("__") or len(patches) == count:
            continue
        module = ".".join(parts).removesuffix(".__init__")
        wrap = {"wrap": f"{module}:{function}", "code": PASS_THROUGH}
        alias = {"moved": f"{module}:old_name", "to": f"{module}:{function}"}
        addition = {"add": f"{module}:added_name", "code": "1"}
        in_turn = [wrap if wraps else alias, alias, addition]
        patches[f"p{len(patches)}"] = in_turn[len(patches) % 3]
    assert len(patches) == count
    (folder / f"{count}.yaml").write_text(json.dumps({"patchkit": 1, "patches": patches}))
    return str(folder / f"{count}.yaml")


def _first_function(file: Path) -> str | None:
    """The name of the first that has no decorator and does not end by raising."""
    for node in ast.parse(file.read_bytes()).body:
        if isinstance(node, ast.FunctionDef) and not node.decorator_list:
            if not isinstance(node.body[-1], ast.Raise):
                return node.name
    return None


def _torch_folder() -> Path:
    return stacks.site_packages(stacks.cpu_stack()) / "torch"


def torch(folder: Path) -> Iterator[Ratio]:
    file = manifest(folder, _torch_folder(), 50)
    yield from _warm(
        folder, "torch", "warm import torch, 50 patches", 1.01, True, PATCHKIT_MANIFESTS=file
    )
    file = manifest(folder, _torch_folder(), 50, wraps=False)
    yield from _warm(
        folder, "torch", "the same, none needing an overlay", 1.01, False, PATCHKIT_MANIFESTS=file
    )


def vllm(folder: Path) -> Iterator[Ratio]:
    file = manifest(folder, stacks.release("vllm", "0.27.1") / "vllm", 50)
    yield from _warm(
        folder, "vllm", "warm import vllm, 50 patches", 1.01, True, PATCHKIT_MANIFESTS=file
    )


def cold(folder: Path) -> Iterator[Ratio]:
    python, file = stacks.cpu_stack(), manifest(folder, _torch_folder(), 50)
    env = environment(
        folder, installed_copy(folder), PATCHKIT_PYTHON=sys.executable, PATCHKIT_MANIFESTS=file
    )
    build = "import importlib.util, patchkit; patchkit._start(); importlib.util.find_spec('torch')"
    built = min(
        cost([python, "-c", build], env | {"PATCHKIT_CACHE_DIR": f"{folder}/{n}"}).seconds
        for n in range(3)
    )
    plain = min(cost([python, "-c", "import torch"], env).seconds for _ in range(3))
    yield Ratio(
        "cold build of 50 patches, over import torch",
        built / plain,
        1,
        f"{built:.2f} s against {plain:.2f} s",
    )


def catalogue(folder: Path) -> Iterator[Ratio]:
    work = "warm import vllm, whole catalogue"
    yield from _warm(folder, "vllm", work, 1.05, False, PATCHKIT_COMPAT=_CATALOGUES)


def first_start(folder: Path) -> Iterator[Ratio]:
    python = stacks.cpu_stack()
    path = (installed_copy(folder), stacks.release("vllm", "0.27.1"), stacks.cpu_plugin())
    env = environment(folder, *path, PATCHKIT_PYTHON=sys.executable, PATCHKIT_COMPAT=_CATALOGUES)
    build = "import importlib.util, patchkit; patchkit._start()\n"
    build += f"for package in {list(OLDEST)}: importlib.util.find_spec(package)"
    rounds = [
        (
            cost([python, "-c", build], env | {"PATCHKIT_CACHE_DIR": f"{folder}/first{number}"}),
            cost([python, "-c", "from vllm import LLM"], env),
        )
        for number in range(3)
    ]
    built, plain = (min(costs, key=lambda one: one.seconds) for costs in zip(*rounds, strict=True))
    detail = f"{built.seconds:.1f} s against {plain.seconds:.1f} s"
    detail += f"; CPU {built.cpu_seconds / plain.cpu_seconds:.2f}"
    work = "building all catalogues, over from vllm import LLM"
    yield Ratio(work, built.seconds / plain.seconds, 1, detail)
