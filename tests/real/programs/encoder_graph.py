"""Encode one image through vLLM's real encoder graph manager. The CUDA graph is a stand-in that doubles its input."""

from types import SimpleNamespace

import torch
from vllm.v1.worker.encoder_cudagraph import BudgetGraphMetadata, EncoderCudaGraphManager

BUDGET = 8
WIDTH = 2

# The few settings that the manager reads. A whole VllmConfig would need a multimodal checkpoint.
CONFIG = SimpleNamespace(
    compilation_config=SimpleNamespace(
        encoder_cudagraph_token_budgets=[BUDGET],
        encoder_cudagraph_max_vision_items_per_batch=1,
        encoder_cudagraph_max_frames_per_batch=None,
    ),
    model_config=SimpleNamespace(
        multimodal_config=SimpleNamespace(get_limit_per_prompt=lambda modality: 0, mm_encoder_tp_mode="weights")
    ),
    parallel_config=SimpleNamespace(tensor_parallel_size=1),
)


def encode(model):
    """The sum of the embedding of four patches of ones, which is 4 * WIDTH * 2, or the error that prevented it."""
    manager = EncoderCudaGraphManager(CONFIG, torch.device("cpu"), torch.float32, model)
    pixels, output = torch.zeros(BUDGET, WIDTH), torch.zeros(BUDGET, WIDTH)
    graph = SimpleNamespace(replay=lambda: output.copy_(pixels * 2))
    manager.budget_graphs["default"] = {
        BUDGET: BudgetGraphMetadata(BUDGET, 1, 0, graph, {"pixel_values": pixels}, output)
    }
    image = {"pixel_values": torch.ones(4, WIDTH), "image_grid_thw": torch.tensor([[1, 2, 2]])}
    try:
        [embedding] = manager.execute(image)
    except Exception as error:
        return f"{type(error).__name__}: {error}"
    return f"SUM {embedding.sum().item()}"
