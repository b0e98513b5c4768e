"""vLLM's own CPU platform, given the operators that the official wheel lacks."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

import torch
from vllm.platforms.cpu import CpuPlatform

from vllm_cpu_plugin import operators

if TYPE_CHECKING:  # vllm.config asks for the current platform as it is imported
    from vllm.config import CompilationConfig, VllmConfig


class PlainTorchCpuPlatform(CpuPlatform):
    @classmethod
    def import_kernels(cls) -> None:
        native = torch.ops._C
        native.init_cpu_memory_env = operators.no_preparation
        native.get_scheduler_metadata = operators.no_preparation
        native.compute_slot_mapping_kernel_impl = operators.compute_slot_mapping
        native.cpu_attn_reshape_and_cache = operators.write_cache
        native.cpu_attention_with_kv_cache = operators.attend
        native.greedy_argmax = operators.greedy_argmax
        # Layers look these up as they are constructed, but with custom operators off they never
        # call them.
        native.silu_and_mul = native.gelu_new = None

    @classmethod
    def check_and_update_config(cls, vllm_config: VllmConfig) -> None:
        vllm_config.compilation_config.custom_ops = ["none"]
        super().check_and_update_config(vllm_config)
        if os.environ.get("CPU_PLUGIN_GPU_COMPILE") == "1":
            compile_as_on_gpu(vllm_config.compilation_config)


def compile_as_on_gpu(config: CompilationConfig) -> None:
    """Undo the CPU platform's choice of mode, so that compiled graphs are written to disk and
    loaded again.

    That mode also needs the patch in patches.yaml.
    """
    from vllm.config import CompilationMode

    if config.mode == CompilationMode.DYNAMO_TRACE_ONCE:
        config.mode = CompilationMode.VLLM_COMPILE
        config.compile_sizes = []
