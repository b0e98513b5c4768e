"""old_outlines.py MODEL: text that outlines makes vLLM generate, with a pattern to follow and without."""

import json
import sys

import outlines
from outlines.types import Regex
from vllm import LLM, SamplingParams

if __name__ == "__main__":  # vLLM's spawned processes import this file again
    limits = {"max_model_len": 256, "max_num_batched_tokens": 256, "max_num_seqs": 4}
    llm = LLM(sys.argv[1], dtype="float32", enforce_eager=True, kv_cache_memory_bytes=256 << 20, **limits)
    model = outlines.from_vllm_offline(llm)
    texts = [
        model("The capital of France is", pattern, sampling_params=SamplingParams(temperature=0, max_tokens=8))
        for pattern in (Regex(" (Paris|Lima|Oslo)"), None)
    ]
    print("REPORT", json.dumps(texts))
