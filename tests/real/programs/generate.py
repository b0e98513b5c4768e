"""generate.py MODEL [--compile]: greedy tokens for one prompt from vLLM, and from transformers for comparison."""

import json
import sys

from transformers import AutoModelForCausalLM, AutoTokenizer
from vllm import LLM, SamplingParams

PROMPT = "The capital of France is"
TOKENS = 8


def from_vllm(model):
    llm = LLM(
        model,
        dtype="float32",
        enforce_eager="--compile" not in sys.argv,
        max_model_len=256,
        max_num_batched_tokens=256,
        max_num_seqs=4,
        kv_cache_memory_bytes=256 << 20,
    )
    [result] = llm.generate(PROMPT, SamplingParams(temperature=0, max_tokens=TOKENS))
    return list(result.outputs[0].token_ids)


def from_transformers(model):
    prompt = AutoTokenizer.from_pretrained(model)(PROMPT, return_tensors="pt")
    [tokens] = AutoModelForCausalLM.from_pretrained(model).generate(**prompt, do_sample=False, max_new_tokens=TOKENS)
    return tokens[prompt.input_ids.shape[1] :].tolist()


if __name__ == "__main__":  # vLLM's spawned processes import this file again
    print("REPORT", json.dumps({"vllm": from_vllm(sys.argv[1]), "transformers": from_transformers(sys.argv[1])}))
