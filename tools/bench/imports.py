"""What the hook adds to importing real torch and vLLM."""

import ast
import json
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tools import stacks
from tools.bench.measuring import Row, cost, environment, installed_copy, instructions


def _warm(folder: Path, package: str, work: str, limit: float, memory: bool, **switches: str) -> Iterator[Row]:
    python = stacks.cpu_stack()
    path = (installed_copy(folder), stacks.release("vllm", "0.27.1"), stacks.cpu_plugin())
    env = environment(folder, *path, PATCHKIT_PYTHON=sys.executable, **switches)
    # Without the exit, which would add the same teardown to both sides.
    plain = [str(python), "-c", f"import os, {package}; os._exit(0)"]
    hooked = [str(python), "-c", f"import os, patchkit; patchkit._start(); import {package}; os._exit(0)"]
    for command in (hooked, plain, hooked):
        cost(command, env)
        time.sleep(2)  # until a new file's timestamps can be trusted
    with ThreadPoolExecutor() as pool:
        without, with_hook = pool.map(instructions, (plain, hooked), (env, env))
    yield Row(f"{work}: instructions", with_hook / without, limit, f"{with_hook:,} against {without:,}")
    if memory:
        more = min(cost(hooked, env).megabytes for _ in range(3)) - min(cost(plain, env).megabytes for _ in range(3))
        yield Row(f"{work}: more MB, over 2", more / 2, 1, f"{more:.1f} MB")


def manifest(folder: Path, package: Path, count: int, wraps: bool = True) -> str:
    """Patches of as many modules, in path order: wraps, aliases and additions in turn. Wraps need an overlay."""
    patches: dict[str, dict[str, str]] = {}
    files = sorted(package.rglob("*.py"))
    for file in files[:: max(1, len(files) // (count * 3))]:
        name = ".".join(file.relative_to(package.parent).with_suffix("").parts).removesuffix(".__init__")
        body = ast.parse(file.read_bytes()).body if all(map(str.isidentifier, name.split("."))) else []
        plain = [each for each in body if isinstance(each, ast.FunctionDef) and not each.decorator_list]
        functions = [each.name for each in plain if not isinstance(each.body[-1], ast.Raise)]
        if functions and not functions[0].startswith("__") and len(patches) < count:
            patches[f"p{len(patches)}"] = [
                {"wrap": f"{name}:{functions[0]}", "code": "def hook(original, *a, **k): return original(*a, **k)"},
                {"moved": f"{name}:old_name", "to": f"{name}:{functions[0]}"},
                {"add": f"{name}:added_name", "code": "1"},
            ][len(patches) % 3 or not wraps]
    assert len(patches) == count
    (folder / f"{count}.yaml").write_text(json.dumps({"patchkit": 1, "patches": patches}))
    return str(folder / f"{count}.yaml")


def _torch_folder() -> Path:
    return next(stacks.cpu_stack().parent.parent.glob("lib/*/site-packages/torch"))


def torch(folder: Path) -> Iterator[Row]:
    file = manifest(folder, _torch_folder(), 50)
    yield from _warm(folder, "torch", "warm import torch, 50 patches", 1.01, True, PATCHKIT_MANIFESTS=file)
    file = manifest(folder, _torch_folder(), 50, wraps=False)
    yield from _warm(folder, "torch", "the same, none needing an overlay", 1.01, False, PATCHKIT_MANIFESTS=file)


def vllm(folder: Path) -> Iterator[Row]:
    file = manifest(folder, stacks.release("vllm", "0.27.1") / "vllm", 50)
    yield from _warm(folder, "vllm", "warm import vllm, 50 patches", 1.01, True, PATCHKIT_MANIFESTS=file)


def cold(folder: Path) -> Iterator[Row]:
    python, file = stacks.cpu_stack(), manifest(folder, _torch_folder(), 50)
    env = environment(folder, installed_copy(folder), PATCHKIT_PYTHON=sys.executable, PATCHKIT_MANIFESTS=file)
    build = "import importlib.util, patchkit; patchkit._start(); importlib.util.find_spec('torch')"
    built = min(cost([python, "-c", build], env | {"PATCHKIT_CACHE_DIR": f"{folder}/{n}"}).seconds for n in range(3))
    plain = min(cost([python, "-c", "import torch"], env).seconds for _ in range(3))
    yield Row("cold build of 50 patches, over import torch", built / plain, 1, f"{built:.2f} s against {plain:.2f} s")


def catalogue(folder: Path) -> Iterator[Row]:
    work = "warm import vllm, whole catalogue"
    yield from _warm(folder, "vllm", work, 1.05, False, PATCHKIT_COMPAT="vllm==0.6.6 torch==1.12")
