patchkit: 1
patches:
  engine-task:
    signature: vllm.engine.arg_utils:EngineArgs
    old: (..., task=None)
    to_new:
      runner: |
        {None: runner, "auto": runner, "generate": "generate", "transcription": "generate", "draft": "draft",
         "embed": "pooling", "embedding": "pooling", "classify": "pooling", "score": "pooling",
         "reward": "pooling"}[task]
      convert: |
        {"embed": "embed", "embedding": "embed", "classify": "classify", "reward": "embed"}.get(task, convert)
    why: The task was split into runner and convert. LLM passes it on.
  rope-rotary-dim:
    signature: vllm.model_executor.layers.rotary_embedding:get_rope
    when: vllm>=0.13
    old: |
      (head_size, rotary_dim, max_position, is_neox_style=True, *, rope_parameters=None, dtype=None,
       partial_rotary_factor=1.0, dual_chunk_attention_config=None)
    old_call_if: max_position not in (None, False, True) and isinstance(is_neox_style, bool)
    to_new:
      # The half keeps upstream's int(head_size * factor) from rounding down.
      rope_parameters: |
        {**(rope_parameters or {}),
         "partial_rotary_factor": min(1.0, (int(rotary_dim * partial_rotary_factor) + 0.5) / head_size)}
    why: The rotary dimension is given as a share of the head, in rope_parameters.
  engine-arguments:
    signature: vllm.engine.arg_utils:EngineArgs
    old: |
      (..., disable_mm_preprocessor_cache=False, enable_multimodal_encoder_data_parallel=False, cuda_graph_sizes=None)
    to_new:
      mm_processor_cache_gb: 0 if disable_mm_preprocessor_cache else mm_processor_cache_gb
      mm_encoder_tp_mode: |
        "data" if enable_multimodal_encoder_data_parallel else mm_encoder_tp_mode
    drop: [cuda_graph_sizes]
    why: Two switches became values of wider options. The sizes of the graphs changed only the speed.
  backend-enum:
    moved: vllm.attention.backends.registry:_Backend
    to: vllm.attention.backends.registry:AttentionBackendEnum
    why: The old name stopped forwarding.
  task-option:
    add: vllm.config.model:TaskOption
    code: &tasks |
      __import__("typing").Literal[
          "auto", "generate", "embedding", "embed", "classify", "score", "reward", "transcription", "draft"]
    why: &task-option It annotated the option task, which is still taken.
  task-option-export: {add: "vllm.config:TaskOption", when: vllm>=0.13, code: *tasks, why: *task-option}
  shared-storage-connector:
    moved: vllm.distributed.kv_transfer.kv_connector.v1.shared_storage_connector:SharedStorageConnector
    to: vllm.distributed.kv_transfer.kv_connector.v1.example_connector:ExampleConnector
    why: Renamed.
  shared-storage-metadata:
    moved: vllm.distributed.kv_transfer.kv_connector.v1.shared_storage_connector:SharedStorageConnectorMetadata
    to: vllm.distributed.kv_transfer.kv_connector.v1.example_connector:ExampleConnectorMetadata
    why: Renamed.
  chat-messages-tokenizer:
    signature: vllm.entrypoints.chat_utils:parse_chat_messages
    when: vllm>=0.13
    old: (messages, model_config, tokenizer, content_format)
    old_call_if: isinstance(content_format, str)
    drop: [tokenizer]
    why: Parsing no longer needs the tokenizer.
  rebalance-experts:
    add: vllm.distributed.eplb.rebalance_algo
    code: |
      import torch

      from vllm.distributed.eplb.policy.default import DefaultEplbPolicy


      def rebalance_experts(weight, num_replicas, num_groups, num_nodes, num_gpus):
          plan = DefaultEplbPolicy.rebalance_experts(weight, num_replicas, num_groups, num_nodes, num_gpus)
          if isinstance(plan, tuple):
              return plan
          layers, experts = weight.shape
          slots = torch.full((layers, experts, num_replicas - experts + 1), -1)
          counts = torch.zeros((layers, experts), dtype=torch.int64)
          for layer, residents in enumerate(plan.tolist()):
              for slot, expert in enumerate(residents):
                  slots[layer, expert, counts[layer, expert]] = slot
                  counts[layer, expert] += 1
          return plan, slots, counts
    why: >
      The algorithm became a policy, which later came to give only the first of the three tables. The other two follow
      from it. An expert's replicas are listed in the order of their slots.
  two-microbatches:
    add: vllm.v1.worker.ubatch_utils:create_ubatch_slices
    when: has vllm.v1.worker.ubatch_utils:maybe_create_ubatch_slices
    code: &two-microbatches |
      def create_ubatch_slices(num_scheduled_tokens, split_point):
          from vllm.v1.worker.ubatch_utils import maybe_create_ubatch_slices

          tokens, requests = int(sum(num_scheduled_tokens)), len(num_scheduled_tokens)
          unpadded, _ = maybe_create_ubatch_slices(True, num_scheduled_tokens, tokens, requests, 2, split_point)
          return unpadded
    why: &microbatches Its successor makes any number of microbatches, and gives them padded as well.
  two-microbatches-first-place:
    add: vllm.v1.worker.ubatch_splitting:create_ubatch_slices
    when: vllm>=0.13
    code: *two-microbatches
    why: *microbatches
