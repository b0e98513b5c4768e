"""old_lm_eval.py MODEL: a continuation's log-likelihood from lm_eval on vLLM, and from transformers for comparison."""

import json
import sys

import torch
from lm_eval.api.instance import Instance
from lm_eval.models.vllm_causallms import VLLM
from transformers import AutoModelForCausalLM, AutoTokenizer

CONTEXT, CONTINUATION = "The capital of France is", " Paris"


def from_lm_eval(model):
    limits = {"max_model_len": 256, "max_num_batched_tokens": 256, "max_num_seqs": 4}
    scorer = VLLM(model, dtype="float32", enforce_eager=True, kv_cache_memory_bytes=256 << 20, **limits)
    [(score, _)] = scorer.loglikelihood([Instance("loglikelihood", {}, (CONTEXT, CONTINUATION), 0)])
    return score


def from_transformers(model):
    ids = AutoTokenizer.from_pretrained(model)(CONTEXT + CONTINUATION, return_tensors="pt").input_ids
    with torch.no_grad():
        logits = AutoModelForCausalLM.from_pretrained(model)(ids).logits
    return logits[0, -2].log_softmax(-1)[ids[0, -1]].item()


if __name__ == "__main__":  # vLLM's spawned processes import this file again
    print("REPORT", json.dumps({"lm_eval": from_lm_eval(sys.argv[1]), "transformers": from_transformers(sys.argv[1])}))
