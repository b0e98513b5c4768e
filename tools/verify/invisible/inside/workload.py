"""workload.py MODEL: print vLLM's tokens and validated settings, and torch's results."""

import importlib
import json
import sys
from collections.abc import Callable
from typing import Any

from counting_hooks import count_bodies  # type: ignore[import-not-found]


def tokens(model: str) -> list[list[int]]:
    vllm = importlib.import_module("vllm")
    limits = {"max_model_len": 256, "max_num_batched_tokens": 256, "max_num_seqs": 4}
    llm = vllm.LLM(
        model, dtype="float32", enforce_eager=True, kv_cache_memory_bytes=256 << 20, **limits
    )
    results = llm.generate(
        ["The capital of France is", "def main("], vllm.SamplingParams(temperature=0, max_tokens=8)
    )
    return [list(result.outputs[0].token_ids) for result in results]


def settings() -> list[object]:
    config = importlib.import_module("vllm.config")
    try:
        config.ParallelConfig(data_parallel_size=1, data_parallel_size_local=2)
    except ValueError:
        return [config.CacheConfig().block_size, "refused"]
    return [config.CacheConfig().block_size, "accepted"]


def training(torch: Any) -> list[float]:
    losses = []
    for name in ("SGD", "Adam", "AdamW", "RMSprop", "Adagrad", "NAdam"):
        torch.manual_seed(0)
        layer = torch.nn.TransformerEncoderLayer(8, 2, 16, batch_first=True)
        model = torch.nn.Sequential(
            torch.nn.Conv1d(4, 4, 1), torch.nn.BatchNorm1d(4), layer, torch.nn.Linear(8, 1)
        )
        optimizer = getattr(torch.optim, name)(model.parameters(), lr=0.01)
        schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, 3)
        for _ in range(3):
            optimizer.zero_grad()
            loss = torch.nn.functional.mse_loss(model(torch.randn(2, 4, 8)), torch.ones(2, 4, 1))
            loss.backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
            optimizer.step()
            schedule.step()
        optimizer.load_state_dict(optimizer.state_dict())
        losses.append(loss.item())
    return losses


def probabilities(torch: Any) -> list[float]:
    """Lazy properties, and the registries of divergences and of constraints."""
    distributions, values = torch.distributions, []
    weights = torch.tensor([0.2, 0.8])
    makers: list[Callable[[int], Any]] = [
        lambda shift: distributions.Normal(weights + shift, weights),
        lambda shift: distributions.Categorical(probs=weights + shift),
        lambda shift: distributions.Bernoulli(logits=weights + shift),
        lambda shift: distributions.Gamma(weights + shift, weights),
        lambda shift: distributions.MultivariateNormal(weights + shift, torch.eye(2)),
    ]
    for make in makers:
        first, second = make(0), make(1)
        results = [
            first.log_prob(first.sample()),
            first.entropy(),
            distributions.kl_divergence(first, second),
        ]
        values += [result.sum().item() for result in results]
    return [
        *values,
        distributions.biject_to(distributions.constraints.positive)(weights).sum().item(),
    ]


if __name__ == "__main__":
    count_bodies()
    torch = importlib.import_module("torch")
    report = {"training": training(torch), "probabilities": probabilities(torch)}
    print("REPORT", json.dumps(report | {"settings": settings(), "tokens": tokens(sys.argv[1])}))
