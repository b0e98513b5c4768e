# What became of vLLM's flags, variables, config fields and request fields. `where`, `doctor` and `check` quote this
# file, and `--compat` acts on it. A lost setting that has no entry is refused, except at its old default.
#
# A key is a flag, a choice (--flag=choice), a variable, Class.field, or a bare field for every class that lost it.
# A flag's entry also explains the keyword of EngineArgs, which an entry in the release's own manifest serves.
#
#   to           what to write today. Without `sets`, it is one flag, field or variable, which gets the old value
#   value        the value for `to`, if it differs
#   sets         the fields to set, as `field` or `field.key`, each with its value; None sets nothing. For a flag or a
#                variable they are those of EngineArgs. A value that raises is refused
#   extends      `sets` builds on the field's value. Otherwise a field that the user has set too is left alone
#   dropped      why it may be accepted with a warning: it changed only the speed, or nothing
#   refused      why it cannot be honoured, and what to do
#   harmless_if  when nothing need be set or refused
#   note         more advice
#
# `value`, `sets` and `harmless_if` are Python expressions of `value`, and of `given`, the settings that came with it.
# A word of a command line or of the environment is read as JSON if it can be.

# The files of the pydantic classes: a pattern for each folder.
validated:
  vllm/config: "*"
  vllm/entrypoints: "*/protocol.py"

# Ways to write a value that a flag no longer takes. `value` is an expression of `text`.
forms:
  --enable-chunked-prefill: {release: 0.8.5, pattern: "(?i)true|false", value: text.lower() == "true"}
  --compilation-config:
    release: 0.9.2
    pattern: "[0-3]"
    value: dict(level=int(text))
  --limit-mm-per-prompt:
    release: 0.10.0
    pattern: '\w+ *= *\d+( *, *\w+ *= *\d+)*'
    value: |
      {kind.strip().lower(): int(count) for kind, count in (pair.split("=") for pair in text.split(","))}

settings:
  # The task
  --task: &task
    to: --runner and --convert
    note: For embed, that is --runner pooling --convert embed.
    sets:
      runner: |
        dict(auto=None, generate="generate", transcription="generate", draft="draft", embed="pooling",
             embedding="pooling", classify="pooling", score="pooling", reward="pooling")[value]
      convert: dict(embed="embed", embedding="embed", classify="classify", reward="embed").get(value)
  ModelConfig.task: {<<: *task, to: runner and convert, note: 'For embed, that is runner="pooling", convert="embed".'}
  --convert=reward: {to: --convert embed, sets: {convert: '"embed"'}}
  --convert=mm_encoder_only: {to: --mm-encoder-only, sets: {convert: '"none"', mm_encoder_only: "True"}}

  # Pooling
  --override-pooler-config: {to: --pooler-config}
  ModelConfig.override_pooler_config: {to: pooler_config}
  normalize: {to: use_activation}
  softmax: {to: use_activation}
  activation: {to: use_activation}
  PoolerConfig.logit_bias: {to: logit_mean}
  PoolerConfig.logit_scale: {to: logit_sigma, value: 1 / value, note: It is the reciprocal.}
  IOProcessorRequest.softmax: {refused: The IO processor plugin chooses the activation.}
  additional_data: {dropped: No model of vLLM's read it.}
  --use-gpu-for-pooling-score: {dropped: It only chose where scores were computed.}

  # Logging and the front end
  --disable-log-requests:
    to: --no-enable-log-requests
    sets: {enable_log_requests: not value}
    note: That is the default, so the flag can simply be deleted.
  --log-config-file: {to: --logging-config.pylogging_config_file}
  --disable-frontend-multiprocessing: {dropped: The V1 engine always had a process of its own.}
  --enable-reasoning: {dropped: --reasoning-parser alone turns reasoning on.}
  --expand-tools-even-if-tool-choice-none: {dropped: It is what the server does by default.}
  --device:
    dropped: The platform chooses the device.
    harmless_if: str(value)[:1].isalpha()  # anything else may be short for --device-ids
  --worker-use-ray:
    to: --distributed-executor-backend ray
    sets: &ray {distributed_executor_backend: '"ray" if value else None'}
  ParallelConfig.worker_use_ray: {to: distributed_executor_backend="ray", sets: *ray}

  # Structured outputs
  guided_json: {to: structured_outputs.json, harmless_if: &constrained-otherwise
    'given.get("structured_outputs") or "json" in str(given.get("response_format"))'}
  guided_regex: {to: structured_outputs.regex, harmless_if: *constrained-otherwise}
  guided_choice: {to: structured_outputs.choice, harmless_if: *constrained-otherwise}
  guided_grammar: {to: structured_outputs.grammar, harmless_if: *constrained-otherwise}
  structural_tag: {to: structured_outputs.structural_tag, harmless_if: *constrained-otherwise}
  guided_whitespace_pattern:
    to: structured_outputs.whitespace_pattern
    harmless_if: |
      given.get("guided_json") is None or given.get("structured_outputs")
      or "json" in str(given.get("response_format"))
  guided_decoding_backend: {dropped: "The server chooses the backend, by --structured-outputs-config.backend."}
  --guided-decoding-backend:
    to: --structured-outputs-config.backend
    sets:  # 0.8 had options after a colon
      structured_outputs_config.backend: value.partition(":")[0]
      structured_outputs_config.disable_any_whitespace: '"disable-any-whitespace" in value or None'
      structured_outputs_config.disable_additional_properties: '"no-additional-properties" in value or None'
  --guided-decoding-disable-any-whitespace: {to: --structured-outputs-config.disable_any_whitespace}
  --guided-decoding-disable-additional-properties: {to: --structured-outputs-config.disable_additional_properties}
  --guided-decoding-disable-fallback: {dropped: &fallback The engine falls back only if the backend is "auto".}
  disable_fallback: {dropped: *fallback}

  # Sampling
  SamplingParams.guided_decoding: {to: structured_outputs}
  best_of:
    refused: Ask for that many with n, and choose among them by their logprobs.
    harmless_if: value <= (given.get("n") or 1)
  logits_processors: &processors
    refused: A request cannot name a logits processor. Start the server with --logits-processors.
  --logits-processor-pattern: *processors
  logits_processor_pattern: *processors

  # The model's configuration
  --rope-scaling:
    to: --hf-overrides
    note: &rope With transformers 5, override rope_parameters, and keep rope_theta inside it.
    extends: true
    sets:
      hf_overrides: functools.partial(EngineArgs._override_rope, given["hf_overrides"], value, None) if value else None
  --rope-theta:
    to: --hf-overrides
    note: *rope
    extends: true
    sets:
      hf_overrides: functools.partial(EngineArgs._override_rope, given["hf_overrides"], None, float(value))
  ModelConfig.rope_scaling: {refused: Use hf_overrides., note: *rope}
  ModelConfig.rope_theta: {refused: Use hf_overrides., note: *rope}
  --quantization-param-path: {refused: The scales of the KV cache are read from the checkpoint.}
  --calculate-kv-scales: &scales
    refused: The scales of the KV cache are no longer calculated at run time. Use a checkpoint that has them.
  calculate_kv_scales: *scales
  --override-neuron-config: &neuron {refused: The Neuron backend left vLLM. Its plugin has options of its own.}
  override_neuron_config: *neuron
  --override-attention-dtype: &attention-dtype {refused: Attention runs in the model's dtype. Leave this unset.}
  override_attention_dtype: *attention-dtype
  ModelConfig.quantization_param_path: {refused: The scales of the KV cache are read from the checkpoint.}
  VllmConfig.decoding_config: {to: structured_outputs_config}

  # The caches
  --prefix-caching-hash-algo=builtin: {dropped: The default hash finds the same prefixes.}
  --prefix-caching-hash-algo=sha256_cbor_64bit:
    refused: The nearest is sha256_cbor, whose hashes are longer, so change whatever reads the cache's events too.
  CacheConfig.hash_block_size: {to: prefix_match_unit}
  --enable-mamba-fine-grained-prefix-cache: {to: --enable-mamba-shared-prefix-checkpoint}
  CacheConfig.enable_mamba_fine_grained_prefix_cache: {to: enable_mamba_shared_prefix_checkpoint}
  KVTransferConfig.kv_rank: &unread {dropped: None of vLLM's connectors read it any more.}
  KVTransferConfig.kv_parallel_size: *unread
  KVTransferConfig.kv_buffer_size: *unread
  KVTransferConfig.kv_ip: *unread
  CacheConfig.cpu_offload_gb: {refused: "Pass it to EngineArgs, or set offload_config.uva.cpu_offload_gb."}
  CacheConfig.cpu_offload_params:
    refused: Pass it to EngineArgs, or set offload_config.uva.cpu_offload_params.
    harmless_if: not value
  VLLM_MORIIO_CONNECTOR_READ_MODE: {refused: Set read_mode in kv_connector_extra_config.}
  VLLM_MORIIO_QP_PER_TRANSFER: {dropped: It changed only the speed. See qp_per_transfer in kv_connector_extra_config.}
  VLLM_MORIIO_POST_BATCH_SIZE: {dropped: It changed only the speed. See post_batch_size in kv_connector_extra_config.}
  VLLM_MORIIO_NUM_WORKERS: {dropped: It changed only the speed. See num_workers in kv_connector_extra_config.}
  VLLM_NIXL_ABORT_REQUEST_TIMEOUT:
    dropped: Blocks are now held by a lease. See kv_lease_duration in kv_connector_extra_config.

  # Multimodal inputs
  --disable-mm-preprocessor-cache:
    to: --mm-processor-cache-gb 0
    sets: &no-cache {mm_processor_cache_gb: 0 if value else None}
  disable_mm_preprocessor_cache: {to: mm_processor_cache_gb=0, sets: *no-cache}
  --enable-multimodal-encoder-data-parallel:
    to: --mm-encoder-tp-mode data
    sets: {mm_encoder_tp_mode: '"data" if value else None'}
  VLLM_MM_INPUT_CACHE_GIB: {to: --mm-processor-cache-gb}
  VLLM_MM_INPUT_CACHE_SIZE: {dropped: It counted items. --mm-processor-cache-gb sizes that cache now.}
  VLLM_MM_HASHER_ALGORITHM: {to: --mm-hasher-algorithm}

  # Adapters
  --enable-prompt-adapter: &prompt-adapters
    refused: Prompt adapters are gone. Put the adapter's embeddings before the prompt's, and send them as prompt_embeds.
  --prompt-adapters: *prompt-adapters
  prompt_adapter_config: *prompt-adapters
  --max-prompt-adapters: &adapter-size {dropped: It was read only with --enable-prompt-adapter.}
  --max-prompt-adapter-token: *adapter-size
  --enable-lora-bias: &lora-bias {refused: An adapter can no longer have a bias. Merge such a one into the model.}
  LoRAConfig.bias_enabled: *lora-bias
  --lora-extra-vocab-size: &lora-vocabulary
    refused: An adapter can no longer add tokens. Merge such a one into the model, or else leave this unset.
    harmless_if: value in (0, 256)
  lora_extra_vocab_size: *lora-vocabulary
  --long-lora-scaling-factors: &long-lora {refused: LongLoRA is gone. Merge such an adapter into the model.}
  long_lora_scaling_factors: *long-lora
  --qlora-adapter-name-or-path: {refused: "Serve the adapter with --enable-lora and --lora-modules."}

  # Speculative decoding
  --speculative-model: {to: --speculative-config.model}
  --num-speculative-tokens: {to: --speculative-config.num_speculative_tokens}
  --speculative-model-quantization: {to: --speculative-config.quantization}
  --speculative-max-model-len: {to: --speculative-config.max_model_len}
  --speculative-draft-tensor-parallel-size: {to: --speculative-config.draft_tensor_parallel_size}
  --ngram-prompt-lookup-max: {to: --speculative-config.prompt_lookup_max}
  --ngram-prompt-lookup-min: {to: --speculative-config.prompt_lookup_min}
  SpeculativeConfig.ngram_prompt_lookup_max: {to: prompt_lookup_max}
  SpeculativeConfig.ngram_prompt_lookup_min: {to: prompt_lookup_min}
  --speculative-disable-mqa-scorer: &speculation-speed {dropped: It changed only the speed of speculative decoding.}
  --speculative-disable-by-batch-size: *speculation-speed
  --disable-logprobs-during-spec-decoding: *speculation-speed
  SpeculativeConfig.disable_mqa_scorer: *speculation-speed
  SpeculativeConfig.disable_by_batch_size: *speculation-speed
  SpeculativeConfig.disable_logprobs: *speculation-speed
  SpeculativeConfig.disable_padded_drafter_batch: *speculation-speed
  SpeculativeConfig.speculative_disable_mqa_scorer: *speculation-speed
  SpeculativeConfig.speculative_disable_by_batch_size: *speculation-speed
  SpeculativeConfig.speculative_token_tree: *speculation-speed
  SpeculativeConfig.enable_chunked_prefill: &copied {dropped: It only repeated an option of the engine's.}
  SpeculativeConfig.disable_log_stats: *copied
  --spec-decoding-acceptance-method: &typical {refused: Typical acceptance went with the V0 engine. Leave it unset.}
  --typical-acceptance-sampler-posterior-threshold: *typical
  --typical-acceptance-sampler-posterior-alpha: *typical
  SpeculativeConfig.acceptance_method: *typical
  SpeculativeConfig.posterior_threshold: *typical
  SpeculativeConfig.posterior_alpha: *typical
  --num-lookahead-slots: &slots {dropped: The scheduler counts its own slots.}
  num_lookahead_slots: *slots

  # Experts
  --num-redundant-experts: {to: --eplb-config.num_redundant_experts}
  --eplb-window-size: {to: --eplb-config.window_size}
  --eplb-step-interval: {to: --eplb-config.step_interval}
  --eplb-log-balancedness: {to: --eplb-config.log_balancedness}
  ParallelConfig.num_redundant_experts: {to: eplb_config.num_redundant_experts}
  ParallelConfig.eplb_window_size: {to: eplb_config.window_size}
  ParallelConfig.eplb_step_interval: {to: eplb_config.step_interval}
  ParallelConfig.eplb_log_balancedness: {to: eplb_config.log_balancedness}
  VLLM_ALL2ALL_BACKEND: {to: --all2all-backend}
  VLLM_DISABLE_NCCL_FOR_DP_SYNCHRONIZATION: {to: --disable-nccl-for-dp-synchronization, value: bool(value)}

  # The V0 engine
  VLLM_USE_V1:
    refused: V1 is the only engine. Unset the variable, or install vllm<0.11 for V0.
    harmless_if: value == 1
  --swap-space: &swap {dropped: "The V1 engine never swapped, so it can simply be deleted."}
  swap_space: *swap
  --use-v2-block-manager: &v0 {dropped: "It tuned the speed of the V0 engine, so it can simply be deleted."}
  --num-scheduler-steps: *v0
  --multi-step-stream-outputs: *v0
  --max-seq-len-to-capture: *v0
  --preemption-mode: *v0
  --scheduler-delay-factor: *v0
  --disable-async-output-proc: *v0
  --max-num-partial-prefills: *v0
  --max-long-partial-prefills: *v0
  --tokenizer-pool-size: *v0
  --tokenizer-pool-type: *v0
  --tokenizer-pool-extra-config: *v0
  num_scheduler_steps: *v0
  multi_step_stream_outputs: *v0
  max_seq_len_to_capture: *v0
  preemption_mode: *v0
  delay_factor: *v0
  send_delta_data: *v0
  use_async_output_proc: *v0
  max_num_partial_prefills: *v0
  max_long_partial_prefills: *v0
  tokenizer_pool_config: *v0
  VLLM_USE_RAY_SPMD_WORKER: *v0
  VLLM_USE_RAY_COMPILED_DAG: *v0
  VLLM_LOGITS_PROCESSOR_THREADS: *v0
  VLLM_V0_USE_OUTLINES_CACHE: *v0
  VLLM_USE_TRITON_FLASH_ATTN: *v0
  VLLM_FLASHINFER_FORCE_TENSOR_CORES: *v0
  VLLM_RPC_TIMEOUT: &timeout {dropped: "It was a time limit of the V0 engine, so it can simply be deleted."}
  VLLM_ENGINE_ITERATION_TIMEOUT_S: *timeout

  # Compilation
  CompilationConfig.level: {to: mode}
  CompilationConfig.use_inductor: {to: backend="inductor" or "eager", sets: {backend: None if value else "eager"}}
  CompilationConfig.use_cudagraph: {to: cudagraph_mode, value: None if value else "NONE"}
  CompilationConfig.full_cuda_graph: {to: cudagraph_mode, value: '"FULL" if value else None'}
  CompilationConfig.candidate_compile_sizes: {to: compile_sizes}
  CompilationConfig.compile_ranges_split_points: {to: compile_ranges_endpoints}
  CompilationConfig.encoder_cudagraph_max_images_per_batch: {to: encoder_cudagraph_max_vision_items_per_batch}
  --cuda-graph-sizes:
    to: --cudagraph-capture-sizes, or --max-cudagraph-capture-size for a single size
    sets:
      cudagraph_capture_sizes: value if len(value) > 1 else None
      max_cudagraph_capture_size: value[0] if len(value) == 1 else None
  SchedulerConfig.cuda_graph_sizes: {dropped: "It changed only the speed. CompilationConfig has the sizes now."}
  PassConfig.enable_fusion:
    to: fuse_norm_quant and fuse_act_quant
    sets: {fuse_norm_quant: value, fuse_act_quant: value}
  PassConfig.enable_attn_fusion: {to: fuse_attn_quant}
  PassConfig.enable_noop: {to: eliminate_noops}
  PassConfig.enable_reshape: {to: enable_noop}
  PassConfig.enable_sequence_parallelism: {to: enable_sp}
  PassConfig.enable_async_tp: {to: fuse_gemm_comms}
  PassConfig.enable_fi_allreduce_fusion: {to: fuse_allreduce_rms}
  PassConfig.fi_allreduce_fusion_max_token_num: &speed {dropped: "It changed only the speed, so it can be deleted."}
  PassConfig.fuse_minimax_qk_norm: *speed
  PassConfig.enable_sp: *speed
  PassConfig.fuse_gemm_comms: *speed
  PassConfig.sp_min_token_num: *speed
  PassConfig.dump_graph_stages: &dump {refused: Use debug_dump_path of CompilationConfig.}
  PassConfig.dump_graph_dir: *dump

  # Attention
  VLLM_ATTENTION_BACKEND:
    to: --attention-backend
    sets: {attention_config.backend: value.removesuffix("_VLLM_V1")}
    harmless_if: |
      given.get("attention_backend") is not None or value.removesuffix("_VLLM_V1") in
      ("XFORMERS", "TORCH_SDPA", "ROCM_FLASH", "PALLAS", "IPEX", "HPU_ATTN")
  VLLM_FLASH_ATTN_VERSION: {to: --attention-config.flash_attn_version}
  VLLM_FLASH_ATTN_MAX_NUM_SPLITS_FOR_CUDA_GRAPH: {to: --attention-config.flash_attn_max_num_splits_for_cuda_graph}
  VLLM_V1_USE_PREFILL_DECODE_ATTENTION: {to: --attention-config.use_prefill_decode_attention}
  VLLM_USE_TRTLLM_ATTENTION: {to: --attention-config.use_trtllm_attention}
  VLLM_USE_TRTLLM_DECODE_ATTENTION: {dropped: It chose a kernel. The nearest is --attention-config.use_trtllm_attention.}
  VLLM_FLASHINFER_DISABLE_Q_QUANTIZATION: {to: --attention-config.disable_flashinfer_q_quantization}
  VLLM_USE_CUDNN_PREFILL: {to: --attention-config.use_cudnn_prefill}
  VLLM_USE_TRTLLM_RAGGED_DEEPSEEK_PREFILL: {to: --attention-config.use_trtllm_ragged_deepseek_prefill}
  VLLM_DISABLE_FLASHINFER_PREFILL: {to: --attention-config.disable_flashinfer_prefill}
  AttentionConfig.use_trtllm_ragged_deepseek_prefill:
    to: mla_prefill_backend="TRTLLM_RAGGED"
    sets: {mla_prefill_backend: '"TRTLLM_RAGGED" if value else None'}
  AttentionConfig.disable_flashinfer_prefill:
    to: mla_prefill_backend="FLASH_ATTN"
    sets: {mla_prefill_backend: '"FLASH_ATTN" if value else None'}
  AttentionConfig.use_fp4_indexer_cache:
    to: indexer_kv_dtype="mxfp4"
    sets: {indexer_kv_dtype: '"mxfp4" if value else None'}
  AttentionConfig.use_cudnn_prefill: &kernel {dropped: "It chose or tuned a kernel, which vLLM now does by itself."}
  AttentionConfig.use_prefill_decode_attention: *kernel
  --disable-cascade-attn: *speed
  disable_cascade_attn: *speed
  --mamba-cache-mode: &mamba {dropped: Mamba's cache follows --enable-prefix-caching.}
  mamba_cache_mode: *mamba
  VLLM_PREFIX_CACHE_RETENTION_INTERVAL: {to: --prefix-cache-retention-interval}
  VLLM_TRITON_ATTN_USE_TD: {to: VLLM_TRITON_USE_TD}
  VLLM_USE_AITER_UNIFIED_ATTENTION: {to: VLLM_ROCM_USE_AITER_UNIFIED_ATTENTION}

  # Profiling
  VLLM_TORCH_PROFILER_DIR:
    to: --profiler-config.profiler torch --profiler-config.torch_profiler_dir DIR
    sets: {profiler_config.profiler: '"torch"', profiler_config.torch_profiler_dir: str(value)}
    harmless_if: given.get("VLLM_TORCH_CUDA_PROFILE") or getattr(given["profiler_config"], "profiler", None) == "cuda"
  VLLM_TORCH_CUDA_PROFILE:
    to: --profiler-config.profiler cuda
    sets: {profiler_config.profiler: '"cuda" if value else None'}
  VLLM_TORCH_PROFILER_RECORD_SHAPES: {to: --profiler-config.torch_profiler_record_shapes}
  VLLM_TORCH_PROFILER_WITH_PROFILE_MEMORY: {to: --profiler-config.torch_profiler_with_memory}
  VLLM_TORCH_PROFILER_WITH_STACK: {to: --profiler-config.torch_profiler_with_stack}
  VLLM_TORCH_PROFILER_WITH_FLOPS: {to: --profiler-config.torch_profiler_with_flops}
  VLLM_TORCH_PROFILER_USE_GZIP: {to: --profiler-config.torch_profiler_use_gzip}
  VLLM_TORCH_PROFILER_DUMP_CUDA_TIME_TOTAL: {to: --profiler-config.torch_profiler_dump_cuda_time_total}
  VLLM_TORCH_PROFILER_DISABLE_ASYNC_LLM: {to: --profiler-config.ignore_frontend}
  VLLM_PROFILER_DELAY_ITERS: {to: --profiler-config.delay_iterations}
  VLLM_PROFILER_MAX_ITERS: {to: --profiler-config.max_iterations}

  # Kernels. --moe-backend and --linear-backend hold for every layer, where these held for one format of weights.
  VLLM_USE_FLASHINFER_MOE_FP16: &moe-kernel
    dropped: It chose the experts' kernel, which vLLM now does by itself. To choose one, use --moe-backend.
  VLLM_USE_FLASHINFER_MOE_FP8: *moe-kernel
  VLLM_USE_FLASHINFER_MOE_FP4: *moe-kernel
  VLLM_USE_FLASHINFER_MOE_MXFP4_BF16: *moe-kernel
  VLLM_FLASHINFER_MOE_BACKEND: *moe-kernel
  VLLM_MXFP4_USE_MARLIN: *moe-kernel
  VLLM_USE_FLASHINFER_MOE_MXFP4_MXFP8:
    refused: It quantized the activations. Use --moe-backend flashinfer_trtllm --quantization-config.moe.activation mxfp8.
  VLLM_USE_FLASHINFER_MOE_MXFP4_MXFP8_CUTLASS:
    refused: It quantized the activations. Use --moe-backend flashinfer_cutlass --quantization-config.moe.activation mxfp8.
  VLLM_NVFP4_GEMM_BACKEND: &linear-kernel
    dropped: It chose a kernel for linear layers, which vLLM now does by itself. To choose one, use --linear-backend.
  VLLM_USE_FBGEMM: *linear-kernel
  VLLM_USE_TRTLLM_FP4_GEMM: *linear-kernel
  VLLM_USE_NVFP4_CT_EMULATIONS: *linear-kernel
  VLLM_TEST_FORCE_FP8_MARLIN: *linear-kernel
  VLLM_SKIP_DEEP_GEMM_WARMUP: {to: VLLM_DEEP_GEMM_WARMUP, value: '"skip" if value else None', note: Set it to skip.}
  VLLM_ROCM_USE_TRITON_ROPE: {to: VLLM_ROCM_USE_AITER_TRITON_ROPE}
  VLLM_CPU_MOE_PREPACK: *kernel
  VLLM_CPU_SGL_KERNEL: *kernel
  VLLM_ENABLE_MOE_ALIGN_BLOCK_SIZE_TRITON: *kernel
  VLLM_ROCM_CUSTOM_PAGED_ATTN: *kernel
  VLLM_ROCM_USE_AITER_PAGED_ATTN: *kernel
  VLLM_ROCM_USE_AITER_FP4_ASM_GEMM: *kernel
  VLLM_ROCM_USE_AITER_FP8_BLOCK_SCALED_MOE: *kernel
  VLLM_ROCM_AITER_MEGA_MOE_FUSE_SHARED_EXPERTS: *kernel
  VLLM_ROCM_AITER_MLA_DCP_VERIFY: *kernel
  VLLM_ROCM_MONO_DECODE: *kernel
  VLLM_KIMI_K3_GEMM_RS: *kernel
  VLLM_CUSTOM_ALLREDUCE_ALGO: *kernel
  VLLM_CUDA_MEM_ALIGN_KV_CACHE: *kernel
  VLLM_MLA_PERFORM_MATRIX_ABSORPTION: *kernel
  VLLM_XPU_FORCE_N_CONTIG_WEIGHT: *kernel
  VLLM_FLASHINFER_ALLREDUCE_FUSION_THRESHOLDS_MB: *kernel
  VLLM_FUSED_MOE_CHUNK_SIZE: &chunks {dropped: "Experts no longer run in chunks; --max-num-batched-tokens bounds them."}
  VLLM_ENABLE_FUSED_MOE_ACTIVATION_CHUNKING: *chunks
  VLLM_MOE_DP_CHUNK_SIZE: *chunks
  VLLM_ENABLE_MOE_DP_CHUNK: *chunks
  VLLM_DISABLE_PAD_FOR_CUDAGRAPH: *speed
  VLLM_ENABLE_PREGRAD_PASSES: *speed
  VLLM_QUARK_EMU_MEM_OPT: *speed
  VLLM_SLEEP_WHEN_IDLE: *speed
  VLLM_FLAT_LOGPROBS: {dropped: It changed only the speed. SamplingParams has flat_logprobs now.}
  VLLM_USE_V2_MODEL_RUNNER: {dropped: vLLM chooses the model runner.}
  VLLM_XPU_ENABLE_XPU_GRAPH: *speed
  VLLM_USE_RAY_COMPILED_DAG_NCCL_CHANNEL: &transport {dropped: It only chose how Ray's workers are reached.}
  VLLM_USE_RAY_COMPILED_DAG_CHANNEL_TYPE: *transport
  VLLM_USE_RAY_COMPILED_DAG_OVERLAP_COMM: *transport
  VLLM_USE_RAY_WRAPPED_PP_COMM: *transport
  VLLM_USE_RAY_V2_EXECUTOR_BACKEND: *transport

  # Variables that no engine depends on
  VLLM_NO_DEPRECATION_WARNING: {dropped: It only hid warnings.}
  VLLM_CI_USE_S3: &own-use {dropped: It served vLLM's own builds and tests.}
  VLLM_TEST_DYNAMO_FULLGRAPH_CAPTURE: *own-use
  VLLM_TEST_USE_PRECOMPILED_NIGHTLY_WHEEL: *own-use
  VLLM_TEST_ENABLE_ARTIFICIAL_PREEMPT: *own-use
  VLLM_TEST_STANDALONE_COMPILE: *own-use
  VLLM_FUN_AUDIOCHAT_DEBUG: *own-use
  VLLM_FUN_AUDIOCHAT_DUMP_PATH: *own-use
  VLLM_OPENVINO_DEVICE: &other-hardware {dropped: "It was for a backend that left vLLM. That backend's plugin may read it."}
  VLLM_OPENVINO_KVCACHE_SPACE: *other-hardware
  VLLM_OPENVINO_CPU_KV_CACHE_PRECISION: *other-hardware
  VLLM_OPENVINO_ENABLE_QUANTIZED_WEIGHTS: *other-hardware
  VLLM_NEURON_FRAMEWORK: *other-hardware
  VLLM_CONTIGUOUS_PA: *other-hardware
  VLLM_DELAYED_SAMPLING: *other-hardware
  VLLM_GC_THR_MULTIPLIER: *other-hardware
  VLLM_GRAPH_DECODE_STRATEGY: *other-hardware
  VLLM_GRAPH_PROMPT_RATIO: *other-hardware
  VLLM_GRAPH_PROMPT_STRATEGY: *other-hardware
  VLLM_GRAPH_RESERVED_MEM: *other-hardware
  VLLM_HPU_LOG_STEP_CPU_FALLBACKS: *other-hardware
  VLLM_HPU_LOG_STEP_CPU_FALLBACKS_ALL: *other-hardware
  VLLM_HPU_LOG_STEP_GRAPH_COMPILATION: *other-hardware
  VLLM_HPU_LOG_STEP_GRAPH_COMPILATION_ALL: *other-hardware
  VLLM_HPU_USE_DELAYED_SAMPLING: *other-hardware
  VLLM_PROMPT_USE_FUSEDSDPA: *other-hardware
  VLLM_PT_PROFILE: *other-hardware
  VLLM_REGIONAL_COMPILATION: *other-hardware
  VLLM_SKIP_WARMUP: *other-hardware
  VLLM_USE_FAKE_HPU: *other-hardware
  VLLM_USE_HPU_CONTIGUOUS_CACHE_FETCH: *other-hardware
  VLLM_TPU_DISABLE_TOPK_TOPP_OPTIMIZATION: *other-hardware
  VLLM_TPU_BUCKET_PADDING_GAP: *other-hardware
  VLLM_TPU_MOST_MODEL_LEN: *other-hardware
