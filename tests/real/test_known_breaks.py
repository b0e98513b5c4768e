"""Breaks that people reported, on published packages, without patchkit and with the whole catalogue."""

from patchkit.releases import open_source
from tools.stacks import release

PROGRAM = "known_breaks.py"
EVERYTHING = ["vllm==0.6.6", "torch==1.12"]

# Each case: what the error says without patchkit, and the value with it.
RESTORED = {
    "vllm-guided-decoding-params": ("cannot import name 'GuidedDecodingParams'", "a+"),
    "vllm-get-open-port": ("cannot import name 'get_open_port'", True),
    "vllm-disable-log-requests": ("argument 'disable_log_requests'", [False, True]),
    "vllm-engine-args-task": ("argument 'task'", [["pooling", "embed"], ["generate", "auto"]]),
    "vllm-swap-space": ("argument 'swap_space'", True),
    "vllm-worker-use-ray": ("argument 'worker_use_ray'", ["ray", None]),
    "vllm-guided-decoding-backend": ("argument 'guided_decoding_backend'", ["outlines", "auto"]),
    "vllm-best-of": ("argument 'best_of'", [2, 2, "best_of is supported only where it equals n"]),
    "vllm-get-tokenizer": ("vllm.transformers_utils.tokenizer", [464, 3139, 286, 4881, 318]),
    "vllm-attention-registry": ("No module named 'vllm.attention'", True),
    "vllm-multimodal-data-dict": ("cannot import name 'MultiModalDataDict'", True),
    "vllm-get-input-embeddings": ("no attribute 'get_input_embeddings'", [[[2.0]], [2]]),
    "vllm-get-rope-rotary-dim": (
        "argument 'rotary_dim'",
        [
            [64, 4096, 10000, True],
            [58, 512, 10000, True],
            [32, 256, 500, False],
            [16, 256, 500, True],
            [64, 256, 10000, False],
        ],
    ),
    "vllm-engine-scheduler-config": ("no attribute 'scheduler_config'", 4),
    "vllm-init-app-state": ("'State' object has no attribute", [True, "old"]),
    "vllm-attn-backend-num-heads": ("argument 'num_heads'", ["backend", "config"]),
    "vllm-fused-moe-class-to-function": ("cannot import name 'FusedMoE'", [6, True, True]),
    "vllm-speculative-options": ("argument 'speculative_model'", ["ngram", 3, 4, None]),
    "vllm-rope-options": ("argument 'rope_scaling'", [["dynamic", 4, 500, 10], ["linear", 2, 900, 20], {}]),
    "vllm-options-of-configs": ("argument 'guided_decoding_disable_any", [["guidance", True], [2, 7], [0, "data"]]),
    "vllm-unset-options": ("argument 'enable_prompt_adapter'", True),
    "vllm-log-requests-attribute": ("no attribute 'disable_log_requests'", [False, True]),
    "vllm-from-optional": ("no attribute 'from_optional'", [["city"], None]),
    "vllm-pooling-normalize": ("argument 'normalize'", [False, True, None]),
    "vllm-config-getters": (
        "no attribute 'get_model_config'",
        ["model_config", "parallel_config", "scheduler_config", "lora_config", "vllm_config"],
    ),
    "vllm-no-prompt-adapter": ("argument 'prompt_adapter_request'", [1, 0]),
    "vllm-async-generate-by-position": ("argument 'prompt_adapter_request'", [["a", "adapter", 3]]),
    "vllm-serving-models-config": ("takes 3 positional arguments but 4", "old"),
    "vllm-reward": ("no attribute 'reward'", ["text", {"pooling_task": "token_classify", "use_tqdm": False}]),
    "vllm-use-v1": ("no attribute 'VLLM_USE_V1'", True),
    "torch-six": ("No module named 'torch._six'", ["inf", True]),
    "torch-plateau-verbose": ("argument 'verbose'", [0.5]),
    "torch-scheduler-verbose": ("positional arguments but 6 were given", [0.5, 0.25]),
    "torch-accumulate": ("cannot import name '_accumulate'", [[1, 3, 7], [1, 2, 8]]),
    "torch-pg-options": ("argument 'pg_options'", [1, "old"]),
    "torch-sampler-data-source": ("takes exactly one argument", [6, 5]),
    "torch-dataloader-next": ("no attribute 'next'", [5, 6]),
    "torch-symeig": ("torch.linalg.eigh", [[1, 3], [2, 2], [1, 3], 4, 0]),
    "torch-solve": ("torch.linalg.solve", [[[1], [2]], [[2, 2], [0.5, 1]], [2, 2, 2]]),
    "torch-typing-names": ("No module named 'torch._six'", [True] * 4),
    "torch-profiler-cuda-names": ("no attribute 'cuda_time_total'", [3, 5, 0]),
    # From here on, the values are those that torch 1.12.1 gives.
    "torch-lstsq": ("torch.linalg.lstsq", [[[2], [1.414]], [[-1.414], [0.414]], [[2], [2]], [[-1.414, 0.414]]]),
    "torch-eig": ("torch.linalg.eig", [[[0, 1], [0, -1]], [[0.707, 0], [0, -0.707]], 0]),
    "torch-matrix-rank": ("torch.linalg.matrix_rank", [2, 2, 1]),
    "torch-stft": ("requires the return_complex parameter", [[[6, 0], [-2, 2], [-2, 0]], [3, 1, 2]]),
    "torch-optimizer-wrapper": ("no attribute '_optimizer_state_dict_pre_hooks'", 0.5),
    "torch-print-lr": ("no attribute 'print_lr'", "Adjusting learning rate of group 0 to 5.0000e-01.\n"),
}
# Each case: the error that stays, and the release and the advice in its note.
EXPLAINED = {
    "vllm-sampling-metadata": ("ImportError", "0.11.0", "is a different one"),
    "vllm-field-elem-modality": ("TypeError", "0.16.0", "Pass only data and field"),
    "vllm-engine-model-executor": ("AttributeError", "0.8.0", "LLM.collective_rpc"),
    "vllm-lora-extra-vocab-size": ("AttributeError", "0.12.0", "can no longer add tokens"),
    "vllm-serving-chat-render": ("TypeError", "0.18.0", "init_app_state"),
    "vllm-truncate-prompt-tokens": ("TypeError", "0.17.0", "tokenization_kwargs"),
    "vllm-prompt-adapter": ("TypeError", "0.10.0", "prompt_embeds"),
    "vllm-guided-options-request": ("TypeError", "0.10.1", "StructuredOutputsParams"),
    "vllm-async-inner-engine": ("AttributeError", "0.11.0", "collective_rpc"),
    "vllm-await-tokenizer": ("TypeError", "0.15.0", "Remove the await"),
    "torch-istft": ("RuntimeError", "2.0.0", "view_as_complex"),
    "torch-load-weights-only": ("UnpicklingError", "2.6.0", "does not bring that back"),
}
UNCHANGED = [
    "current-generate",
    "current-subclasses",
    "current-stft",
    "current-request-backend",
    "vllm-generation-config-default",
]
TOKEN_IDS = "vllm-generate-prompt-token-ids"
ABORT = "vllm-abort-one-request"


def test_old_uses_work_or_are_explained_and_current_ones_are_unchanged(on_cpu, distilgpt2, subtests):
    python = on_cpu(release("vllm", "0.27.1"))
    cases = [*UNCHANGED, TOKEN_IDS, ABORT, *RESTORED, *EXPLAINED]

    without = python.report(PROGRAM, distilgpt2, *cases)
    patched = python.report(PROGRAM, distilgpt2, *cases, compat=EVERYTHING)

    for name in UNCHANGED:
        with subtests.test(name):
            assert patched[name] == {"value": without[name]["value"]}
    [tokens] = without["current-generate"]["value"]
    assert len(tokens) == 8
    with subtests.test(ABORT):  # of the requests "1", "2" and "12", which are left when "12" is aborted
        assert (without[ABORT], patched[ABORT]) == ({"value": ["12"]}, {"value": ["1", "2"]})
    for name, (error, value) in (RESTORED | {TOKEN_IDS: ("argument 'prompt_token_ids'", [tokens, tokens])}).items():
        with subtests.test(name):
            assert error in without[name]["error"].rpartition("Error: ")[2]
            assert patched[name] == {"value": value}
    for name, (kind, version, advice) in EXPLAINED.items():
        with subtests.test(name):
            error, _, note = patched[name]["error"].rpartition("\npatchkit: ")
            assert f"{kind}: " in without[name]["error"]
            assert f"{kind}: " in error, note
            assert version in note
            assert advice in note


def test_a_default_that_changed_silently_is_explained_on_request(on_cpu):
    told = on_cpu().cli("where", "generation_config").stdout

    assert "0.8.0" in told
    assert 'Pass generation_config="vllm"' in told


def test_a_method_that_one_torch_release_lacked(on_cpu, cpu_stack, tmp_path):
    # PyPI's 2.11.0 needs CUDA to import, so its torch.optim stands among the CPU stack's other files.
    [installed] = cpu_stack.parent.parent.glob("lib/*/site-packages/torch")
    [published] = open_source("torch==2.11.0", ["torch"])
    files = list(published.files("torch/optim"))
    published.prefetch(files)
    for path in files:
        (tmp_path / "old" / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "old" / path).write_bytes(published.read(path))
    for each in installed.iterdir():
        if each.name not in ("optim", "__pycache__"):
            (tmp_path / "old" / "torch" / each.name).symlink_to(each)
    python, name = on_cpu(tmp_path / "old"), "torch-graph-health-check"

    assert "no attribute '_cuda_graph_capture_health_check'" in python.report(PROGRAM, "", name)[name]["error"]
    assert python.report(PROGRAM, "", name, compat=EVERYTHING[1:])[name] == {"value": "stepped"}


def test_a_manifest_gives_an_older_vllm_a_newer_name(on_cpu, tmp_path):
    python, name = on_cpu(release("vllm", "0.13.0")), "vllm-attention-layer-backport"
    manifest = tmp_path / "backport.yaml"
    manifest.write_text(
        "patchkit: 1\npatches:\n  attention:\n"
        "    moved: vllm.attention.layer:Attention\n"
        "    to: vllm.model_executor.layers.attention:Attention\n"
    )

    assert "vllm.model_executor.layers.attention" in python.report(PROGRAM, "", name)[name]["error"].splitlines()[-1]
    assert python.report(PROGRAM, "", name, manifests=[manifest])[name] == {"value": "vllm.attention.layer:Attention"}
