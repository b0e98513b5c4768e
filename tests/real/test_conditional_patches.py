"""`only_if`, inherited methods and replaced kernels, under Dynamo, Triton and Triton's cache."""

from pathlib import Path

import pytest

from tests.real.conftest import Interpreter
from tools import stacks

PROGRAMS = Path(__file__).parent / "programs"
MANIFESTS = [PROGRAMS / "conditional.yaml"]
# Of a tensor that holds 1: on an old chip, and on a new one.
VALUES = {
    "replace": (11, 2),
    "replace, inline": (11, 2),
    "replace an import": (11, 2),
    "replace forward, inline": (11, 2),
    "wrap": (20, 2),
    "wrap inherited forward": (20, 2),
    "replace inherited, inline": (11, 2),
    "wrap inherited class method": (20, 20),
    "wrap inherited static method": (20, 20),
    "wrap inherited property": (11, 11),
    "add": (11, 11),
}


@pytest.fixture(scope="module")
def python(cpu_stack, tmp_path_factory):
    folder = tmp_path_factory.mktemp("conditional")
    interpreter = Interpreter(cpu_stack, [PROGRAMS, stacks.extra_packages("triton==3.7.1")], folder)
    interpreter.env["TRITON_CACHE_DIR"] = str(folder / "triton")
    return interpreter


@pytest.mark.parametrize(("chip", "column", "stored"), [("old", 0, 11), ("new", 1, 1)])
def test_dynamo_takes_each_in_one_graph_and_a_launch_reaches_the_right_kernel(python, chip, column, stored):
    report = python.report("conditional.py", manifests=MANIFESTS, env={"CHIP": chip, "TRITON_INTERPRET": "1"})
    assert report["dynamo"] == {case: [values[column], 1] for case, values in VALUES.items()}
    assert report["launch"] == stored


def test_a_cache_serves_only_what_was_compiled_under_the_same_answer(python):
    chips = ["small", "new", "small"]
    reports = [python.report("conditional_cache.py", manifests=MANIFESTS, env={"CHIP": chip}) for chip in chips]
    assert reports == [[10, False], [1, False], [10, True]]
