"""compile_tiny.py ACTIVATION SCALE: a one-layer GPT-2's tokens, compiled by vLLM and from transformers.

The arguments say what the patches are meant to do. Only transformers is told.
"""

import json
import os
import sys

import torch
from transformers import GPT2Config, GPT2LMHeadModel
from vllm import LLM, SamplingParams

PROMPT = [5, 17, 40, 3]
TOKENS = 8


def make_model():
    torch.manual_seed(0)
    shape = {"n_layer": 1, "n_embd": 64, "n_head": 1, "n_positions": 64, "vocab_size": 128}
    config = GPT2Config(**shape, initializer_range=0.5, bos_token_id=0, eos_token_id=0)
    model = GPT2LMHeadModel(config).eval()
    if not os.path.exists("tiny"):
        model.save_pretrained("tiny")
    return model


def from_transformers(model, activation, scale):
    mlp = model.transformer.h[0].mlp
    if activation != "plain":
        mlp.act = getattr(torch.nn, activation)()
    mlp.register_forward_hook(lambda module, arguments, output: output * scale)
    tokens = list(PROMPT)
    for _ in range(TOKENS):
        tokens.append(int(model(torch.tensor([tokens])).logits[0, -1].argmax()))
    return tokens[len(PROMPT) :]


def from_vllm():
    llm = LLM(
        "tiny",
        dtype="float32",
        skip_tokenizer_init=True,
        max_model_len=64,
        max_num_batched_tokens=64,
        max_num_seqs=2,
        kv_cache_memory_bytes=32 << 20,
        compilation_config={"cache_dir": os.environ.get("NAMED_CACHE", "")},
    )
    parameters = SamplingParams(temperature=0, max_tokens=TOKENS, ignore_eos=True, detokenize=False)
    [result] = llm.generate({"prompt_token_ids": PROMPT}, parameters)
    return list(result.outputs[0].token_ids)


if __name__ == "__main__":
    expected = from_transformers(make_model(), sys.argv[1], float(sys.argv[2]))
    print("REPORT", json.dumps({"vllm": from_vllm(), "transformers": expected}))
