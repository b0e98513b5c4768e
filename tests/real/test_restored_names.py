"""The names that the catalogue's written entries bring back, on published packages, judged by their values."""

from tools.stacks import release

PROGRAM = "restored_names.py"
NAMES_ARE_GONE = "needs named tensors, which torch 2.13 removed"
VISIT = ["visit", {"city": "Rome"}]

# Each case: what the error says without patchkit, and the value that the same program gives on vLLM 0.11.0.
AS_ON_THE_OLD_RELEASE = {
    "compilation_level": ("'CompilationLevel'", [0, 1, 2, 3]),
    "fp8_linear": ("'Fp8LinearOp'", [[33.009, -16.327, -30.059, 15.244], [31.304, -15.024]]),
    "chat_templates": ("'apply_hf_chat_template'", ["<{{ messages[0].content }}>", "<Hello>"]),
    "chat_messages": (
        "'parse_chat_messages_futures'",
        [
            [[{"role": "user", "content": "Hello"}], None],
            [{"role": "user", "content": [{"type": "text", "text": "Hello"}]}],
        ],
    ),
    "token_helpers": ("'vllm.transformers_utils.tokenizer'", [[464, 3139], "The capital"]),
    "tool_parsers": ("'vllm.entrypoints.openai.protocol'", [VISIT, VISIT, VISIT]),
    "prompts": (
        "'zip_enc_dec_prompts'",
        [
            [[["a", False]], [[[1, 2], True]], [[[1], True], [[2], True]]],
            [["a", None, {"fps": 1}], ["b", "c", {}]],
            [True, False],
        ],
    ),
    "multimodal_batch": ("'MultiModalKwargs'", [[[1, 1], [0, 0]], [[1], [1, 1]], [3, 4]]),
    "multimodal_profiler": ("'vllm.multimodal.profiling'", [{"image": 2}, [[7, 8, 0, 0], "pixels"]]),
    "placeholders": ("'gather_mm_placeholders'", [[[1], [-1], [2]], [[1], [2]]]),
    "multi_head_attention": ("'vllm.attention'", [[1, 2, 4], [0.66, 0.478, 0.392, -0.159, 0.394, -0.154, 0.66, 0.479]]),
    "poly_norm": ("'PolyNorm'", [1.146, 1.34, 0.077, -0.31]),
    "experts": ("moe_torch_iterative'", [[-6.218, -0.519, -0.408, 0.94], [0, 3, 1, 4, 2, 5]]),
    "rebalanced_experts": (
        "rebalance_algo'",
        [[[2, 0, 1, 0, 0, 3]], [[1, 3, 4], [-1, -1, 2], [-1, -1, 0], [-1, -1, 5]], [[3, 1, 1, 1]]],
    ),
    "batch_slices": ("'_query_start_loc_to", [[[0, 2, 0, 5], [1, 3, 5, 8]], [[0, 0, 1, 2], [0, 5, 0, 0]]]),
    "bound_caches": ("'bind_kv_cache'", [["second"], ["first"], ["second"]]),
    "cached_prefix": ("'sha256'", 8),
    "request_ends": ("'eos_token_id'", [True, False]),
    "small_utilities": (
        "'_Backend'",
        ["VLLM_ATTENTION_BACKEND", "FLASH_ATTN", 0, False, [{"old": 1}, {"new": 1}], 1, [0, 44]],
    ),
}
# These values follow from the definitions, since the old releases need a GPU for them or do not run here.
BY_DEFINITION = {
    "level_of_a_configuration": ("'CompilationLevel'", [3, 0]),
    "earlier_spellings": ("'string_classes'", [[0, 0, 1], "The capital", True, "resample_audio", 2]),
    "lost_platforms": ("'NoneType' object is not callable", [False, False]),
    "reasoning_content": ("'reasoning_content'", ["so", "hm", {"reasoning": "hm", "reasoning_content": "hm"}, {}]),
    "dead_engine": ("'AsyncEngineDeadError'", True),
    "argument_types": ("'nullable_kvs'", [[True, False], {"image": 4, "video": 1}]),
    "rms_norms": ("'fused_add_rms_norm'", [[0.2, 2.8], [1.4, 0.4], [7, 1]]),
    "tensor_module": ("'torch.tensor'", [3, True, 4]),
    "optimizer_parameters_type": ("'params_t'", True),
    "early_torch_helpers": ("'zero_gradients'", [[[0, 0]], [0]]),
    "real_transforms": ("'rfft'", [[10, 0, -2, 2, -2, 0], [5, 0, -1, 1, -1, 0, -1, -1], [1, 2, 3, 4], [1, 2, 3, 4], 5]),
    "private_torch_helpers": ("'_get_socket_with_port'", ["api", True, [True, False, False, True], [3, [2, 4]]]),
    "unnamed_tensors": ("'align_as'", [3, [None, None], False, [[1, 1]]]),
    "named_overloads": ("'dim_Dimname'", [1, 2, 3]),
}
# Each case: what its error says under --compat.
REFUSED = {
    "naming_a_dimension": f"Tensor.refine_names {NAMES_ARE_GONE}",
    "calling_a_named_overload": f"aten.prod.dim_Dimname {NAMES_ARE_GONE}",
    "overload_that_never_was": "'aten.relu' has no overload name 'dim_Dimname'",
    "modular_experts": "FusedMoEKernel took its place, but is no torch module",
}
PROBES = "probing_for_names"


def test_restored_names_give_their_old_values(on_cpu, distilgpt2, subtests):
    python = on_cpu(release("vllm", "0.27.1"))
    restored = AS_ON_THE_OLD_RELEASE | BY_DEFINITION
    cases = [*restored, *REFUSED, PROBES]

    without = python.report(PROGRAM, distilgpt2, *cases)
    patched = python.report(PROGRAM, distilgpt2, *cases, compat=["vllm==0.9.2", "torch==1.7"])

    for name, (error, value) in restored.items():
        with subtests.test(name):
            assert error in without[name]["error"].splitlines()[-1]
            assert patched[name] == {"value": value}
    for name, error in REFUSED.items():
        with subtests.test(name):
            assert error in patched[name]["error"]
    assert without[PROBES] == patched[PROBES] == {"value": [False, False, False, "mine"]}
