"""Run vLLM's FixFunctionalizationPass on an empty graph, and report what patchkit says of this process."""

import json

import torch
from vllm.compilation.passes.utility.fix_functionalization import FixFunctionalizationPass
from vllm.config import VllmConfig

FixFunctionalizationPass(VllmConfig())(torch.fx.Graph())

import patchkit  # noqa: E402  (last, so that an interpreter without patchkit gets as far as the pass)

print("REPORT", json.dumps(patchkit.status()))
