"""vLLM's C++ operators for the CPU, in plain torch.

vLLM passes arguments by position, and later releases append more. A cache is [block, head, offset,
head size].
"""

from itertools import pairwise

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention


def compute_slot_mapping(
    starts: Tensor, positions: Tensor, block_table: Tensor, slots: Tensor, block_size: int
) -> None:
    for request, (start, end) in enumerate(pairwise(starts.tolist())):
        own = positions[start:end]
        slots[start:end] = (
            block_table[request, own // block_size].long() * block_size + own % block_size
        )


def write_cache(
    key: Tensor, value: Tensor, key_cache: Tensor, value_cache: Tensor, slots: Tensor, *_: object
) -> None:
    tokens = (slots >= 0).nonzero()[:, 0]  # padding has a negative slot
    block_size = key_cache.shape[2]
    blocks, offsets = slots[tokens] // block_size, slots[tokens] % block_size
    key_cache[blocks, :, offsets] = key[tokens]
    value_cache[blocks, :, offsets] = value[tokens]


def read_cache(cache: Tensor, blocks: Tensor, length: int) -> Tensor:
    """One request's first `length` entries, as [head, position, head size]."""
    used = blocks[: -(-length // cache.shape[2])].long()
    return cache[used].transpose(0, 1).flatten(1, 2)[:, :length]


def attend(
    query: Tensor,
    key_cache: Tensor,
    value_cache: Tensor,
    output: Tensor,
    starts: Tensor,
    lengths: Tensor,
    scale: float,
    causal: bool,
    alibi_slopes: Tensor | None,
    sliding_window: int | None,
    block_table: Tensor,
    soft_cap: float,
    *_: object,
) -> None:
    if not causal or alibi_slopes is not None or soft_cap or sliding_window not in (-1, None):
        raise NotImplementedError(
            "this plugin has only causal attention, without ALiBi, a soft cap or a window"
        )
    bounds = starts.tolist()
    for request, length in enumerate(lengths.tolist()):
        start, end = bounds[request], bounds[request + 1]
        # The queries are the last positions of the sequence, whereas `is_causal` would take them
        # for the first.
        visible = torch.ones(end - start, length, dtype=torch.bool).tril(length - (end - start))
        output[start:end] = scaled_dot_product_attention(
            query[start:end].transpose(0, 1),
            read_cache(key_cache, block_table[request], length),
            read_cache(value_cache, block_table[request], length),
            visible,
            scale=scale,
            enable_gqa=True,
        ).transpose(0, 1)


def greedy_argmax(logits: Tensor) -> Tensor:
    return logits.argmax(-1)


def no_preparation(*_: object) -> None:
    """These operators need neither pinned memory nor a schedule of work for threads."""
