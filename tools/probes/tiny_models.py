"""Generates with tiny models of random weights, for tools/verify/harmless.py.

python tiny_models.py ANSWERS QUESTIONS

It runs in the CPU stack, plain and under --compat. vLLM is imported once, and each model gets a
fork of the process.
"""

import gc
import importlib
import json
import os
import sys
import tempfile
import traceback
import zlib
from pathlib import Path
from typing import Any

import torch  # type: ignore[import-not-found]
import vllm.v1.worker.cpu_worker  # type: ignore[import-not-found]
from vllm.model_executor.model_loader import dummy_loader  # type: ignore[import-not-found]

CONFIGS = json.loads((Path(__file__).parents[1] / "data" / "tiny-models.json").read_text("utf-8"))
PROMPTS = [[5, 17, 99, 3, 250], [200, 7, 31], [11, 12, 13, 14, 15, 16, 17]]
TOKENS = 8
# What every fork would import for itself.
SHARED = [
    "entrypoints.llm",
    "v1.engine.core",
    "v1.core.sched.scheduler",
    "v1.worker.cpu_model_runner",
]


def draw_weights(layer: Any, *_: object) -> None:
    """vLLM's dummy weights are too small for a layer to affect the tokens.

    With these, each layer does.
    """
    for name, weight in layer.state_dict().items():
        if weight.is_floating_point() and weight.dim() > 0:
            generator = torch.Generator().manual_seed(zlib.crc32(name.encode()))
            noise = torch.randn(weight.shape, generator=generator)
            if weight.dim() > 1:
                weight.copy_(noise * 2 / weight.shape[-1] ** 0.5)
            else:
                weight.copy_(noise / 10 + (0 if name.endswith("bias") else 1))


def silence_experts(model: Any) -> int:
    """Zero the routed experts, and return how many tensors that was."""
    weights = [weight for name, weight in model.named_parameters() if name.endswith("w2_weight")]
    for weight in weights:
        weight.data.zero_()
    return len(weights)


def generate(model_type: str, folder: Path) -> dict[str, object]:
    config = CONFIGS["common"] | CONFIGS["models"][model_type] | {"model_type": model_type}
    (folder / "config.json").write_text(json.dumps(config), "utf-8")
    llm = vllm.LLM(
        str(folder),
        load_format="dummy",
        skip_tokenizer_init=True,
        dtype="float32",
        enforce_eager=True,
        enable_prefix_caching=False,
        max_model_len=64,
        max_num_batched_tokens=64,
        max_num_seqs=4,
        kv_cache_memory_bytes=16 << 20,
    )

    def tokens() -> list[list[int]]:
        options = vllm.SamplingParams(
            temperature=0, max_tokens=TOKENS, ignore_eos=True, detokenize=False
        )
        results = llm.generate(
            [{"prompt_token_ids": ids} for ids in PROMPTS], options, use_tqdm=False
        )
        return [list(result.outputs[0].token_ids) for result in results]

    answer: dict[str, object] = {"tokens": tokens()}
    if llm.apply_model(silence_experts) != [0]:
        answer["tokens without experts"] = tokens()
    return answer


def in_a_fork(model_type: str) -> Any:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "answer.json")
        if (child := os.fork()) == 0:
            try:
                answer = generate(model_type, Path(folder))
            except BaseException as error:
                traceback.print_exc()
                answer = {"error": repr(error)}
            file.write_text(json.dumps(answer), "utf-8")
            os._exit(0)
        _, status = os.waitpid(child, 0)
        return (
            json.loads(file.read_text("utf-8"))
            if file.exists()
            else {"error": f"wait status {status}"}
        )


def inspect_in_this_process(function: Any) -> Any:
    """vLLM would start an interpreter to ask each model's class what it supports."""
    return function()


def main(answers: str, questions: str) -> None:
    model_types = json.loads(Path(questions).read_text("utf-8"))
    for module in SHARED:
        importlib.import_module(f"vllm.{module}")
    gc.freeze()  # or each fork's collections would walk, and so copy, all of that
    dummy_loader.initialize_dummy_weights = draw_weights
    vllm.model_executor.models.registry._run_in_subprocess = inspect_in_this_process
    Path(answers).write_text(json.dumps({name: in_a_fork(name) for name in model_types}), "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
