"""Imports run one way: tools, then the engine, then what lives in the user's process."""

import ast
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parent.parent / "patchkit"
HOT = "__init__ activation boot building cache delegation driver explaining finder hook late overlay plan runtime settings witness workers"
COLD = "catalogue conflicts engine errors manifests parsing planner rewrites surface targets"
STANDARD = {*sys.stdlib_module_names, "annotationlib"}  # from Python 3.14


def layer(name):
    return 0 if name in HOT.split() else 1 if name in COLD.split() else 2


def imported(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize(
    "part", sorted(each.stem for each in PACKAGE.iterdir() if each.suffix == ".py" or any(each.glob("*.py")))
)
def test_no_import_goes_up_and_the_hot_path_needs_no_library(part):
    for file in [*PACKAGE.glob(f"{part}.py"), *PACKAGE.glob(f"{part}/*.py")]:
        for name in imported(file):
            top, inner, *_ = [*name.split("."), ""]
            assert top not in ("torch", "vllm"), file
            if top != "patchkit":
                assert layer(part) or top in STANDARD, (file, name)
            elif inner and ((PACKAGE / inner).is_dir() or (PACKAGE / f"{inner}.py").exists()):
                assert layer(inner) <= layer(part), (file, name)
