"""Models that expect one tensor from the encoder graph, where vLLM 0.27.0 began to pass a dict."""

import shutil

from tools.stacks import release

MANIFESTS = ["builtin:encoder-outputs-dict"]
PATCHED_FILES = ["vllm/model_executor/models/interfaces.py", "vllm/v1/worker/encoder_cudagraph.py"]
OLD_MODELS = ["Overrides", "CallsSuper", "FromMixin", "InheritsNothing"]
RIGHT = "SUM 16.0"
BROKEN = "AttributeError: 'dict' object has no attribute 'device'"
ALL_RIGHT = dict.fromkeys([*OLD_MODELS, "NoOverride"], RIGHT)


def test_old_models_work_on_the_release_that_broke_them(on_cpu, assert_untouched):
    vllm = release("vllm", "0.27.1")
    python = on_cpu(vllm)

    assert python.report("old_encoder_models.py", manifests=MANIFESTS) == ALL_RIGHT
    assert python.report("old_encoder_models.py") == ALL_RIGHT | dict.fromkeys(OLD_MODELS, BROKEN)
    assert_untouched(vllm, "vllm", *PATCHED_FILES)


def test_old_models_still_work_on_the_release_they_were_written_for(on_cpu, assert_untouched):
    vllm = release("vllm", "0.26.0")
    python = on_cpu(vllm)

    assert python.report("old_encoder_models.py", manifests=MANIFESTS) == ALL_RIGHT
    assert python.report("old_encoder_models.py") == ALL_RIGHT
    assert_untouched(vllm, "vllm", *PATCHED_FILES)


def test_ernies_override_works_with_its_old_first_parameter(on_cpu, tmp_path):
    # The lagging override was fixed before any release shipped it, so the fix is undone in a copy.
    vllm = shutil.copytree(release("vllm", "0.28.0"), tmp_path / "vllm-0.28.0")
    ernie = vllm / "vllm" / "model_executor" / "models" / "ernie45_vl.py"
    source = ernie.read_text("utf-8")
    for fixed, old in [
        ("        outputs: dict[str, torch.Tensor],\n", "        output: torch.Tensor,\n"),
        ('        output = outputs["default"]\n', ""),
    ]:
        assert source.count(fixed) == 1
        source = source.replace(fixed, old)
    ernie.write_text(source, "utf-8")
    python = on_cpu(vllm)

    assert python.report("ernie.py", manifests=MANIFESTS) == RIGHT
    assert python.report("ernie.py") == BROKEN
    assert ernie.read_text("utf-8") == source
