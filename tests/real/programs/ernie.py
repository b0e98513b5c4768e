"""Ernie 4.5 VL's own encoder methods. Its two networks are stand-ins, since the real ones need a large checkpoint."""

import json
from types import SimpleNamespace

import torch
from encoder_graph import WIDTH, encode
from vllm.model_executor.models.ernie45_vl import Ernie4_5_VLMoeForConditionalGeneration as Ernie

model = Ernie.__new__(Ernie)
torch.nn.Module.__init__(model)
model.config = SimpleNamespace(hidden_size=WIDTH)
model.vision_model = SimpleNamespace(spatial_merge_size=2, prepare_encoder_metadata=lambda grids, max_batch_size: {})
model.resampler_model = lambda patches, grids: patches.view(-1, 4, WIDTH).sum(1)  # merges 2 by 2, as the real one does

print("REPORT", json.dumps(encode(model)))
