"""The static tools: beside griffe and ty, and as their input grows."""

import ast
import dataclasses
import random
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ty import find_ty_bin

from patchkit.manifests.writing import Entries, render
from tools import stacks
from tools.bench.speed.imports import manifest
from tools.bench.speed.measuring import (
    Cost,
    Ratio,
    cost,
    environment,
    installed_copy,
    megabytes_with_children,
    peers,
)

GRIFFE = """
import griffe, sys
def load(folder): return griffe.load("vllm", search_paths=[folder], allow_inspection=False)
old, new = map(load, sys.argv[1:])
print(len(list(griffe.find_breaking_changes(old, new))))
"""


ROUNDS = 3
EDITS = 9
# Of each package: a small upgrade, an ordinary one, and the one in which it was reorganised.
VLLM_UPGRADES = [("0.26.0", "0.27.1"), ("0.23.0", "0.27.1"), ("0.11.0", "0.13.0")]
TRANSFORMERS_UPGRADES = [("5.26.0", "5.27.0"), ("4.56.2", "4.57.1"), ("4.57.1", "5.0.0")]
_ABOUT_THE_SAME = 1.5


def _fastest(costs: Iterable[Cost]) -> Cost:
    return min(costs, key=lambda measured: measured.seconds)


def _patchkit(folder: Path, *arguments: str | Path, cold: bool = True) -> Cost:
    env = environment(folder, installed_copy(folder))
    cost([sys.executable, "-m", "patchkit", arguments[0], "--help"], env)  # for its own bytecode
    if cold:
        shutil.rmtree(env["PATCHKIT_CACHE_DIR"], ignore_errors=True)
    return cost([sys.executable, "-m", "patchkit", *arguments], env, (0, 1))


def _rows(
    work: str, ours: Cost, peer: Cost, time_limit: float, memory_limit: float = 0
) -> Iterator[Ratio]:
    cpu_ratio = ours.cpu_seconds / peer.cpu_seconds
    detail = f"{ours.seconds:.1f} s against {peer.seconds:.1f} s; CPU {cpu_ratio:.3f}"
    yield Ratio(f"{work}: time", ours.seconds / peer.seconds, time_limit, detail)
    if memory_limit:
        detail = f"{ours.megabytes:.0f} MB against {peer.megabytes:.0f} MB"
        yield Ratio(f"{work}: memory", ours.megabytes / peer.megabytes, memory_limit, detail)


def against_griffe(folder: Path) -> Iterator[Ratio]:
    old, new = stacks.release("vllm", "0.23.0"), stacks.release("vllm", "0.27.1")
    check = (
        "check",
        stacks.release("vllm-ascend", "0.23.0") / "vllm_ascend",
        "--from",
        old,
        "--against",
        new,
    )
    rounds = [
        (
            cost(
                [sys.executable, "-c", GRIFFE, old, new],
                environment(folder, peers("griffelib==2.4.1")),
            ),
            _patchkit(folder, *check),
            _patchkit(folder, *check, cold=False),
            _patchkit(folder, "infer", old, new),
        )
        for _ in range(ROUNDS)
    ]
    griffe, cold, again, infer = map(_fastest, zip(*rounds, strict=True))
    yield from _rows("check, cold, over griffe", cold, griffe, 1 / 6)
    yield from _rows("check, again, over griffe", again, griffe, 1 / 25)
    yield from _rows("infer, cold, over griffe", infer, griffe, 1 / 3, 1 / 2)


def infer_by_file(folder: Path) -> Iterator[Ratio]:
    """`infer` on transformers, beside `infer` on vLLM: for each file, in CPU time."""
    on_vllm = [_work_of_infer(folder, "vllm", *versions) for versions in VLLM_UPGRADES]
    on_transformers = [
        _work_of_infer(folder, "transformers", *versions) for versions in TRANSFORMERS_UPGRADES
    ]
    for summary, of in (("all upgrades", _overall), ("the slowest upgrade", _slowest)):
        detail = f"{_listed(on_transformers)} against {_listed(on_vllm)}"
        ratio = of(on_transformers) / of(on_vllm)
        yield Ratio(f"infer, a file of transformers, {summary}", ratio, _ABOUT_THE_SAME, detail)


class _Work(NamedTuple):
    seconds: float
    files: int  # in either release


def _work_of_infer(folder: Path, package: str, *versions: str) -> _Work:
    roots = [stacks.release(package, version) for version in versions]
    paths = {file.relative_to(root) for root in roots for file in root.glob(f"{package}/**/*.py")}
    seconds = min(_patchkit(folder, "infer", *roots).cpu_seconds for _ in range(2))
    return _Work(seconds, len(paths))


def _overall(upgrades: list[_Work]) -> float:
    return sum(work.seconds for work in upgrades) / sum(work.files for work in upgrades)


def _slowest(upgrades: list[_Work]) -> float:
    return max(work.seconds / work.files for work in upgrades)


def _listed(upgrades: list[_Work]) -> str:
    return ", ".join(f"{1000 * work.seconds / work.files:.1f}" for work in upgrades) + " ms"


def against_ty(folder: Path) -> Iterator[Ratio]:
    """The peer is what a maintainer would do without `check`: run ty on each release."""
    old, new = stacks.release("vllm", "0.23.0"), stacks.release("vllm", "0.27.1")
    plugin = folder / "project/vllm_ascend"
    shutil.copytree(stacks.release("vllm-ascend", "0.23.0") / "vllm_ascend", plugin)
    check = ("check", plugin, "--from", old, "--against", new)
    ty = [find_ty_bin(), "check", "--project", str(plugin.parent), "--python", sys.executable]
    rounds = []
    for _ in range(ROUNDS):
        first, second = (
            cost([*ty, "--extra-search-path", release], environment(folder), (0, 1))
            for release in (old, new)
        )
        both = dataclasses.replace(
            first,
            seconds=first.seconds + second.seconds,
            cpu_seconds=first.cpu_seconds + second.cpu_seconds,
        )
        rounds.append((both, _patchkit(folder, *check)))
    twice, cold = map(_fastest, zip(*rounds, strict=True))
    yield from _rows("check, cold, over two runs of ty", cold, twice, 2.5)
    env = environment(folder, installed_copy(folder))
    shutil.rmtree(env["PATCHKIT_CACHE_DIR"])
    megabytes = megabytes_with_children([sys.executable, "-m", "patchkit", *check], env)
    detail = f"all its processes; the largest takes {cold.megabytes / 1024:.2f}"
    yield Ratio("check, cold: memory in GB", megabytes / 1024, 1, detail)

    def after(edit: Callable[[Path], None], file: Path) -> Cost:
        edit(file)
        return _patchkit(folder, *check, cold=False)

    # A file's chance to be edited goes by its size.
    files = sorted(plugin.rglob("*.py"))
    edited = random.Random(0).choices(files, [file.stat().st_size for file in files], k=EDITS)
    for what, edit in (("a function", _edit_a_function), ("an import", _edit_an_import)):
        costs = sorted((after(edit, file) for file in edited), key=lambda cost: cost.seconds)
        yield from _rows(f"check, after editing {what}, median", costs[EDITS // 2], twice, 0.5)
        yield from _rows(f"check, after editing {what}, slowest", costs[-1], twice, 0.5)


def _edit_a_function(file: Path) -> None:
    """Put a statement before the last one of the longest function."""
    functions = (
        n for n in ast.walk(ast.parse(file.read_bytes())) if isinstance(n, ast.FunctionDef)
    )
    last = max(functions, key=lambda node: (node.end_lineno or 0) - node.lineno).body[-1]
    lines = file.read_text().split("\n")
    lines.insert(last.lineno - 1, " " * last.col_offset + "print('edited')")
    file.write_text("\n".join(lines))


def _edit_an_import(file: Path) -> None:
    """Take the first name that comes from vLLM from a module that does not exist."""
    file.write_text(file.read_text().replace("\nfrom vllm.", "\nfrom vllm.elsewhere.", 1))


def _one_edit(size: int) -> Entries:
    edit = {"edit": "lib.m", "find": "g($$$ALL)", "with": "h($$$ALL, sync=True)"}
    return {"all": {**edit, "count": size}}


def _insertions(size: int) -> Entries:
    """Half go between functions, and half between the entries of one dict."""
    beside = [
        (f"def f{n}($$$):", f"def new{n}(): pass") if n % 2 else (f"'f{n}': $F", f"'new{n}': None")
        for n in range(size)
    ]
    return {
        f"p{n}": {"edit": "lib.m", "find": find, "append": code}
        for n, (find, code) in enumerate(beside)
    }


def _lint_of_one_module(folder: Path, size: int, patches: Entries) -> Cost:
    """The module has `size` functions, and a dict of them."""
    functions = "".join(f"def f{n}(a):\n    return g(a, {n})\n" for n in range(size))
    table = "".join(f"    'f{n}': f{n},\n" for n in range(size))
    package = folder / f"module{size}/lib"
    package.mkdir(parents=True, exist_ok=True)
    (package / "__init__.py").touch()
    (package / "m.py").write_text(f"g = h = print\n{functions}TABLE = {{\n{table}}}\n")
    (folder / "scale.yaml").write_text(render(patches))
    return _patchkit(folder, "lint", folder / "scale.yaml", "--against", package)


def scale(folder: Path) -> Iterator[Ratio]:
    vllm = stacks.release("vllm", "0.27.1")
    few, many = (
        _patchkit(folder, "lint", manifest(folder, vllm / "vllm", n), "--against", vllm)
        for n in (50, 500)
    )
    yield from _rows("ten times the patches", many, few, 12, 12)
    for name, patches in (("matches", _one_edit), ("insertions", _insertions)):
        few, many = (_lint_of_one_module(folder, size, patches(size)) for size in (200, 2000))
        yield from _rows(f"ten times the {name}, in one module", many, few, 12, 12)
    plugin = stacks.release("vllm-ascend", "0.23.0") / "vllm_ascend/attention"
    for index in range(10):
        shutil.copytree(plugin, folder / f"plugins/copy{index}")
    few, many = (
        _patchkit(folder, "check", folder / path, "--against", vllm)
        for path in ("plugins/copy0", "plugins")
    )
    yield from _rows("ten times the plugin", many, few, 12, 12)
