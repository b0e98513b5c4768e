"""Out-of-tree models written for vLLM 0.26.0, where an encoder's output was one tensor."""

import json

from encoder_graph import WIDTH, encode
from vllm.model_executor.models.interfaces import SupportsEncoderCudaGraph
from vllm.model_executor.models.utils import scatter_output_slices
from vllm.v1.worker.encoder_cudagraph_defs import EncoderCudaGraphConfig, EncoderCudaGraphReplayBuffers, EncoderItemSpec


def without_padding(output, batch_mm_kwargs):
    grids = batch_mm_kwargs["image_grid_thw"].to(output.device)
    return output[: int(grids.prod(-1).sum())]


class Encoder:
    """The part of the protocol that did not change."""

    def get_encoder_cudagraph_config(self):
        return EncoderCudaGraphConfig(modalities=["image"], buffer_keys=["pixel_values"], out_hidden_size=WIDTH)

    def get_encoder_cudagraph_item_specs(self, mm_kwargs):
        return [EncoderItemSpec(patches, patches) for patches in mm_kwargs["image_grid_thw"].prod(-1).tolist()]

    def select_encoder_cudagraph_items(self, mm_kwargs, indices):
        return mm_kwargs

    def prepare_encoder_cudagraph_replay_buffers(self, mm_kwargs, *args, **kwargs):
        return EncoderCudaGraphReplayBuffers(values={"pixel_values": mm_kwargs["pixel_values"]})


class Overrides(Encoder, SupportsEncoderCudaGraph):
    def postprocess_encoder_output(self, output, indices, per_item_out_tokens, dest, clone=False, batch_mm_kwargs=None):
        scatter_output_slices(without_padding(output, batch_mm_kwargs), indices, per_item_out_tokens, dest, clone)


class CallsSuper(Encoder, SupportsEncoderCudaGraph):
    def postprocess_encoder_output(self, output, indices, per_item_out_tokens, dest, clone=False, batch_mm_kwargs=None):
        valid = without_padding(output, batch_mm_kwargs)
        super().postprocess_encoder_output(valid, indices, per_item_out_tokens, dest, clone, batch_mm_kwargs)


class Mixin:
    def postprocess_encoder_output(self, output, indices, per_item_out_tokens, dest, clone=False, batch_mm_kwargs=None):
        scatter_output_slices(without_padding(output, batch_mm_kwargs), indices, per_item_out_tokens, dest, clone)


class FromMixin(Mixin, Encoder, SupportsEncoderCudaGraph):
    pass


class InheritsNothing(Encoder):
    """Meets the protocol by its shape alone, with no class of vLLM's among its bases."""

    def postprocess_encoder_output(self, output, indices, per_item_out_tokens, dest, clone=False, batch_mm_kwargs=None):
        scatter_output_slices(without_padding(output, batch_mm_kwargs), indices, per_item_out_tokens, dest, clone)


class NoOverride(Encoder, SupportsEncoderCudaGraph):
    """Works on every release, and the patch must leave it so."""


models = [Overrides, CallsSuper, FromMixin, InheritsNothing, NoOverride]
print("REPORT", json.dumps({model.__name__: encode(model()) for model in models}))
