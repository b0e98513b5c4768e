"""Patched code under the tools of torch and Triton that read source or bytecode."""

from pathlib import Path

import pytest

from tests.real.conftest import Interpreter
from tools import stacks

PROGRAMS = Path(__file__).parent / "programs"
TRITON = "triton==3.7.1"

# Of a tensor that holds 1. Unpatched, a case gives 2, or fails if it uses an old name or signature.
VALUES = {
    "edit": 11,
    "replace": 11,
    "replace, inline": 11,
    "wrap": 20,
    "wrap, as the entry": 20,
    "wrap, inline": 20,
    "wrap, twice": 200,
    "wrap an import": 20,
    "edit a method": 11,
    "replace a method": 11,
    "wrap a method": 20,
    "wrap a static method": 20,
    "wrap a class method": 20,
    "wrap a property": 11,
    "edit forward": 11,
    "replace forward": 11,
    "wrap forward": 20,
    "wrap forward, inline": 20,
    "submodules": 30,
    "old call": 2,
    "old keyword": 2,
    "current call": 2,
    "old call of a method": 2,
    "old override": 2,
    "listed caller, current model": 2,
    "listed caller, old override": 2,
    "listed caller, unrelated module": 2,
    "listed caller, unrelated object": 2,
    "listed caller, two models in one graph": 6,
    "old name": 2,
    "old module": 2,
    "old method": 2,
    "old method of a module": 2,
    "override of an old method": 7,
    "old field": 2,
}


@pytest.fixture(scope="module")
def with_triton(cpu_stack, tmp_path_factory):
    return Interpreter(cpu_stack, [PROGRAMS, stacks.extra_packages(TRITON)], tmp_path_factory.mktemp("compilers"))


@pytest.fixture(scope="module")
def plain(with_triton):
    return with_triton.report("compilers.py")


@pytest.fixture(scope="module")
def patched(with_triton):
    return with_triton.report("compilers.py", "dynamo", manifests=[PROGRAMS / "traced.yaml"])


@pytest.mark.parametrize("case", VALUES)
def test_dynamo_takes_it_in_one_graph_and_compiles_once(patched, case):
    assert patched["dynamo"][case] == {"values": [VALUES[case]], "compilations": 1}


def test_a_compiled_caller_does_not_keep_one_models_adapter_for_another(patched):
    assert patched["models in turn"] == [3, 4, 2]


def test_super_under_a_methods_other_name_breaks_the_graph_but_is_right(patched):
    assert "super()" in patched["old super"]
    assert patched["old super, with breaks"] == 7


def test_a_listed_caller_stays_adapted_across_a_graph_break(patched):
    assert patched["caller with a break"] == 2


def test_a_hook_is_first_imported_under_the_compiler(patched):
    assert not patched["hooks imported early"]


@pytest.mark.parametrize("case", ["edit", "edit forward", "replace, inline"])
def test_torchscript_compiles_changed_source(plain, patched, case):
    assert (plain["script"][case], patched["script"][case]) == (2, 11)


@pytest.mark.parametrize("case", ["replace", "replace forward", "wrap", "wrap forward", "wrap an import"])
def test_torchscript_fails_on_a_hook_and_never_compiles_the_original(plain, patched, case):
    assert plain["script"][case] == 2
    assert str(patched["script"][case]).startswith(("NotSupportedError", "OSError"))


def test_triton_captures_an_edit_and_its_callers_get_new_keys(plain, patched):
    assert "return x + 1\n" in plain["triton"]["source"]
    assert "return x + 10" in patched["triton"]["source"]
    assert plain["triton"]["caller's key"] != patched["triton"]["caller's key"]


def test_triton_never_captures_the_original_of_a_wrapped_function(plain, patched):
    assert "x + 1" in plain["triton"]["compiled later"]
    assert "_with.tenfold(" in patched["triton"]["compiled later"]


@pytest.mark.parametrize("verb", ["replace", "wrap"])
def test_a_hook_on_a_triton_kernel_is_refused_by_name(with_triton, tmp_path, verb):
    manifest = tmp_path / "kernel.yaml"
    manifest.write_text(
        f"patchkit: 1\npatches:\n  hook:\n    {verb}: traced.kernels:shift\n    with: traced_hooks:tenfold"
    )

    done = with_triton.run("-c", "import traced.kernels", manifests=[manifest])

    assert done.returncode != 0
    assert "traced.kernels:shift is compiled from its source by @triton.jit" in done.stderr


@pytest.fixture(scope="module")
def torch_runs(cpu_stack, tmp_path_factory):
    """Plain, patched and plain again, with one folder for Inductor's cache."""
    folder = tmp_path_factory.mktemp("torch")
    python = Interpreter(cpu_stack, [PROGRAMS], folder)
    env = {"TORCHINDUCTOR_CACHE_DIR": str(folder / "inductor"), "TORCHINDUCTOR_VEC_ISA_OK": "1"}
    runs = ([], [PROGRAMS / "torch_itself.yaml"], [])
    return [python.report("torch_itself.py", manifests=manifests, env=env) for manifests in runs]


def test_torch_and_its_extension_load_from_the_overlay(torch_runs):
    plain, patched, _ = torch_runs

    assert patched["root"] != plain["root"]
    assert Path(patched["extension"]).parent == Path(patched["root"])
    assert Path(patched["extension"]).samefile(plain["extension"])


def test_dynamo_skips_the_same_files_of_torch(torch_runs):
    plain, patched, _ = torch_runs

    assert len(plain["skipped"]) > 2000 and set(plain["skipped"].values()) == {True, False}
    assert patched["skipped"] == plain["skipped"]


def test_inductors_cache_keeps_patched_and_plain_graphs_apart(torch_runs):
    plain, patched, again = torch_runs

    assert plain["key"] == again["key"] != patched["key"]
    assert plain["product"] == again["product"] == [[2, 1], [4, 3]]
    assert patched["product"] == [[3, 4], [1, 2]]
    assert [run["cache hits"] for run in torch_runs] == [0, 0, 1]


@pytest.mark.parametrize("view", ["traceback", "source"])
def test_the_patched_line_of_torch_is_shown(torch_runs, view):
    shown = ['raise ValueError("no such probability")' in run[view] for run in torch_runs]

    assert shown == [False, True, False]


@pytest.mark.parametrize("way", ["unpickled", "traced"])
def test_torchs_own_functions_stay_wrapped_and_replaced(torch_runs, way):
    assert [run[way] for run in torch_runs] == [[0.5, 0.5], [110, 11], [0.5, 0.5]]


def test_hook_runs_once_on_a_function_that_torch_dispatches_again(on_cpu, tmp_path):
    patch = "{wrap: 'torch.nn.functional:softsign', code: 'def hook(original, x): return original(x) * 10'}"
    (tmp_path / "once.yaml").write_text(f"patchkit: 1\npatches: {{hook: {patch}}}")
    program = """
import torch
def f(x): return torch.nn.functional.softsign(x)
one = torch.ones(1)
print(f(one).item(), torch.compile(f, fullgraph=True, backend="aot_eager")(one).item())
with torch.device("cpu"):
    print(f(one).item(), torch.compile(f, fullgraph=True, backend="aot_eager")(one).item())
"""
    done = on_cpu().run("-c", program, manifests=["once.yaml"])
    assert done.stdout.split() == ["5.0"] * 4, done.stderr
