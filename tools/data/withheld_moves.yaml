# Moves that pass the generator's rules and are wrong, by a model's reading or by a real import.
# `python -m tools.verify.catalogue audit` prints those to read. tools/catalogue.py lists each of these as a
# removal in that release, with its destination as a candidate.
torch 1.13.0:
  torch.ao.quantization.fx.qconfig_utils:is_qconfig_supported_by_dtype_configs: it expects another type of bias
  torch.ao.quantization.fx.qconfig_utils:update_qconfig_for_fusion: it returned its argument, and returns nothing
  torch.ao.sparsity:BasePruner: it keeps its groups in another form
  torch.distributed.fsdp.shard_utils:_gather_state_dict: it may move the tensors to the CPU
  torch.onnx.onnx_supported_ops:_symbolic_argument_count: it takes the other parameters for the optional ones
  torch.utils.cpp_extension:BuildExtension._check_cuda_version: the class is now made on demand, and cannot hold it
torch 2.0.0:
  torch._refs.nn.functional:_make_elementwise_binary_reference: it returned the reference, and returns a decorator
  torch.ao.quantization.fx.backend_config_utils:get_pattern_to_quantize_handlers:
    its handlers no longer overwrite observers
  torch.ao.quantization.fx.match_utils:find_matches: it flattens the nodes of a pattern
  torch.ao.quantization.fx.match_utils:is_match: a node matches itself as a pattern
  torch.ao.quantization.fx.qconfig_mapping_utils:is_qconfig_supported_by_dtype_configs:
    it compares other types for a dynamic configuration
  torch.ao.quantization.quantize:add_observer_: two branches changed their order
  torch.ao.quantization:add_observer_: two branches changed their order
  torch.ao.quantization:is_activation_post_process: it is true for scripted observers too
  torch.autograd.profiler:kineto_step: it no longer steps the profiler
  torch.distributed.fsdp.fully_sharded_data_parallel:FullyShardedDataParallel._get_ignored_modules:
    it ignores more modules
  torch.nn.utils._stateless:reparametrize_module: it writes the module's changes back into its argument
  torch.onnx._internal.diagnostics.infra._infra:Diagnostic: its message and level have another form
  torch.onnx._internal.diagnostics.infra._infra:DiagnosticContext: its report lists other rules
  torch.quantization.fx.match_utils:find_matches: it flattens the nodes of a pattern
  torch.quantization.fx.match_utils:is_match: a node matches itself as a pattern
  torch.quantization.quantize:add_observer_: two branches changed their order
  torch.quantization.quantize:is_activation_post_process: it is true for scripted observers too
  torch.quantization:add_observer_: two branches changed their order
  torch.quantization:is_activation_post_process: it is true for scripted observers too
torch 2.1.0:
  torch._dynamo.variables.misc:CUDAStreamContextVariable: it has another function's name
  torch._dynamo.variables.misc:ContextWrappingVariable: reconstruct gives other instructions
  torch._inductor.codegen.cpp:OptimizationContext: its type is None by default
  torch._inductor.codegen.triton:config_of: it reports other alignments
  torch._inductor.decomposition:bernoulli_: it gives NotImplemented on a CPU
  torch._inductor.decomposition:bernoulli_p: it gives NotImplemented on a CPU
  torch._inductor.decomposition:extra_random_decomps: it holds other operators
  torch._inductor.decomposition:should_pad_bench: it declines more products
  torch._inductor.overrides:fuse_fx: it no longer fuses for mkldnn
  torch._inductor.overrides:sink_cat_after_pointwise: it makes a new node where it changed the old one
  torch._inductor.pattern_matcher:reorder_for_locality: it leaves the last mutations in place
  torch._inductor.triton_ops.autotune:grid: it takes the sizes in reverse order
  torch._inductor.triton_ops.autotune:load_cached_autotuning: it compares more of a configuration
  torch._inductor.triton_ops.autotune:persistent_reduction: it leaves the block's size out of its configurations
  torch._inductor.triton_ops.autotune:pointwise: it tries other configurations
  torch._inductor.triton_ops.autotune:reduction: it tries other configurations
  torch._inductor.triton_ops.autotune:triton_config: it reverses the sizes, and limits the blocks
  torch._inductor.triton_ops.autotune:triton_config_reduction: the default number of stages changed
  torch._inductor.triton_ops.autotune:triton_config_tiled_reduction: the default number of stages changed
  torch._inductor.triton_ops.autotune:unique_configs: it tells more configurations apart
  torch.distributed._tensor.ops.pointwise_ops:_register_non_deterministic_op:
    it accepts a replicated tensor that it refused
  torch.distributed._tensor.ops.tensor_ops:prop_slice_scatter: it suggests other placements
  torch.distributed._tensor.ops:prop_slice_scatter: it suggests other placements
  torch.onnx._internal.fx.exporter:save_model_with_external_data: it keeps the dots in the names of files
torch 2.2.0:
  torch._dynamo.variables.tensor:TensorWithTFOverrideVariable: it dispatches by another method
  torch._functorch.aot_autograd:MutationType: it has other members
  torch._functorch.aot_autograd:ViewAndMutationMeta: it counts other inputs as mutated
  torch._functorch.aot_autograd:aot_dispatch_autograd: it counts other inputs as mutated
  torch._functorch.aot_autograd:aot_dispatch_autograd_graph: it returned a graph, and returns a triple
  torch._functorch.aot_autograd:aot_dispatch_base_graph: it returned a graph, and returns a triple
  torch._functorch.aot_autograd:create_runtime_wrapper: it counts other inputs as mutated
  torch._functorch.aot_autograd:create_synthetic_base_metadata: it counts other inputs as mutated
  torch._functorch.aot_autograd:fn_input_mutations_to_outputs: it counts other inputs as mutated
  torch._functorch.aot_autograd:fn_prepped_for_autograd: it counts other inputs as mutated
  torch._functorch.aot_autograd:from_fun: it unwraps another kind of tensor
  torch._functorch.aot_autograd:gen_alias_from_base: it views the result as another type
  torch._functorch.aot_autograd:run_functionalized_fw_and_collect_metadata: it collects other metadata
  torch._functorch.aot_autograd:to_fun: it makes another kind of tensor
  torch._inductor.config:triton.assert_indirect_indexing: a proxy takes the class's place, and hides the alias
  torch._inductor.decomposition:baddbmm: it truncates the factors of integer tensors
  torch._inductor.freezing:ConstantFolder: it folds other nodes
  torch.ao.quantization.pt2e.utils:_replace_dropout_for_eval: it replaces dropout in place too
torch 2.3.0:
  torch._dynamo.side_effects:SideEffects.track_dict: it changes its argument where it made a copy
  torch._dynamo.side_effects:SideEffects.track_list: it changes its argument where it made a copy
  torch._dynamo.skipfiles:THIRDPARTY_SKIPLIST: functorch left it
  torch._dynamo.skipfiles:check_verbose: it follows other rules
  torch._export:_convert_input_to_fake: it gives other values for a call without arguments
  torch._export:_export: it gives another program for the same module
  torch._export:_export_to_torch_ir: it restores the parameters' original names by default
  torch._export:_replace_param_buffer_names: it renames fewer targets
  torch._inductor.codecache:extract_tensor_metadata: it gives None where it gave False
  torch._inductor.fx_passes.post_grad:reinplace_inplaceable_ops: it was rewritten, and changes other nodes
  torch._subclasses.fake_tensor:masked_select: it bounds the size in fewer cases
  torch.fx.experimental.symbolic_shapes:ShapeEnv.refine_ranges: it no longer records the guards
  torch.multiprocessing.spawn:ProcessContext.error_queues: queues became paths of files
torch 2.4.0:
  torch._dynamo.utils:cprofile_wrapper: it writes its profile elsewhere
  torch._dynamo.variables.iter:IteratorVariable.next_variables: it returned a pair, and returns one item
  torch._export:_process_dynamic_shapes: it makes constraints for static sizes too
  torch._functorch._aot_autograd.runtime_wrappers:create_runtime_wrapper:
    its wrapper takes one list where it took the items
  torch._functorch.aot_autograd:aot_dispatch_autograd_graph: it returned a graph for an export, and returns a triple
  torch._functorch.aot_autograd:create_runtime_wrapper: its wrapper takes one list where it took the items
  torch._functorch.aot_autograd:merge_view_inputs: it leaves inputs that are not mutated as they are
  torch._inductor.codegen.cpp:CppPrinter: it prints powers otherwise
  torch._inductor.codegen.cpp:DTYPE_TO_CPP: it names other C++ types
  torch._inductor.compile_fx:flatten_graph_inputs: it passes the inputs as one list, and empties those that it may steal
  torch._inductor.ir:UserDefinedTritonKernel.get_alias_names: it names fewer inputs
  torch._inductor.utils:cache_dir: it now sets TORCHINDUCTOR_CACHE_DIR
  torch.autograd.profiler_util:MemRecordsAcc._start_uses: microseconds became nanoseconds
  torch.export._trace:_gather_constant_attrs: it maps a constant to a list of names where it had one
torch 2.5.0:
  torch._export:_create_stateful_graph_module: it turns lifted constants from buffers into attributes
  torch._export:core_aten_decompositions: it decomposes other operators
  torch._export:make_constraints: it skips sizes that are plain numbers
  torch._inductor.codecache:VecAVX2: it compiles with another flag
  torch._inductor.codecache:valid_vec_isa_list: it reports other instruction sets
  torch._inductor.codecache:x86_isa_checker: it reports another instruction set too
  torch._inductor.codegen.cpp:CppCSEVariable: it deduces other types
  torch._inductor.compile_fx:remove_unaligned_input_idxs: it looks inputs up by index, where it paired them in order
  torch._inductor.ir:ConvolutionBinary: it generates another call
  torch._inductor.ir:ConvolutionBinaryInplace: it generates another call
  torch._inductor.ir:ConvolutionTransposeUnary: it generates another call
  torch._inductor.ir:ConvolutionUnary: it generates another call
  torch._inductor.ir:LinearBinary: it generates another call
  torch._inductor.ir:LinearUnary: it generates another call
  torch._inductor.ir:MKLPackedLinear: it generates another call
  torch._inductor.ir:QConvPointWiseBinaryPT2E: its constants are in another order
  torch._inductor.ir:QConvPointWisePT2E: its constants are in another order
  torch._inductor.ir:QLinearPointwiseBinaryPT2E: the parameters of create are in another order
  torch._inductor.ir:QLinearPointwisePT2E: it generates another call
  torch._inductor.utils:aoti_compile_with_persistent_cache: it describes the inputs otherwise
  torch._inductor.utils:load_aoti_eager_cache: it gives an empty list where it raised
  torch.distributed._cuda_p2p:lib: it is the library of another namespace
  torch.distributed._spmd.data_parallel:_partition_val: its shards are contiguous
  torch.distributed._tensor.debug:DTensor: from_local no longer checks and broadcasts by default
  torch.distributed._tensor.experimental.attention:_scaled_dot_product_ring_efficient_attention:
    its parameters are in another order
  torch.distributed._tensor.experimental.attention:_templated_ring_attention:
    it merges in float32, and sends to the other neighbour
  torch.distributed._tensor.experimental:DTensor: from_local no longer checks and broadcasts by default
  torch.distributed._tensor.ops:MaskBuffer: a mask is released only by its last user
  torch.distributed._tensor.ops:layer_norm_bwd_strategy: it gives other strategies
  torch.distributed._tensor.ops:scaled_dot_product_efficient_attention_backward_strategy: it gives other strategies
  torch.distributed._tensor.ops:scaled_dot_product_efficient_attention_strategy:
    it gives specifications for other outputs
  torch.distributed._tensor.ops:scaled_dot_product_flash_attention_strategy: it gives specifications for other outputs
  torch.distributed._tensor.ops:stack_strategy: the inputs get the placements before the shift
  torch.distributed._tensor.ops:view_groups: it keeps dimensions of size 1
  torch.fx.experimental._sym_dispatch_mode:handle_sym_dispatch: it dispatches to another mode
torch 2.6.0:
  torch._dynamo.output_graph:SubgraphTracer.export_root: a flag for the root tracer became one for every tracer
  torch._dynamo.variables.user_defined:WeakRefVariable: it takes the referent where it took the reference
  torch._higher_order_ops.flex_attention:TransformGetItemToIndex: it indexes by another function
  torch._inductor.codegen.common:ExprPrinter: it prints other parentheses
  torch.onnx._internal.exporter:ONNXRegistry: it registers other functions
  torch.onnx._internal.exporter:export: it tries the strategies in another order
  torch.onnx._internal.exporter:export_compat: it exports to another opset by default
torch 2.7.0:
  torch._dynamo.variables.user_defined:UserDefinedObjectVariable.call_hasattr: it answers where it broke the graph
  torch._inductor.codegen.triton:signature_of: it gives constexpr for more arguments
torch 2.8.0:
  torch._dynamo.trace_rules:is_fbcode: a truth value became a function, which is always true
  torch._higher_order_ops.while_loop:check_meta_consistency: it compares contiguity too
  torch._inductor.fx_passes.decompose_mem_bound_mm:is_node_meta_valid: it is true for more nodes
  torch._inductor.kernel.mm_scaled:check_supported_striding: it looks at the last dimensions, and no longer the first
  torch._inductor.lowering:get_layout_constraint_tag: it gives None where it gave the default
  torch.onnx.utils:is_in_onnx_export: it is true for the other exporter too
torch 2.9.0:
  torch._functorch._aot_autograd.runtime_wrappers:CompilerWrapper: pre_compile gives four items where it gave three
  torch._higher_order_ops.invoke_subgraph:OutputMetadata.indexes_with_none: it marks other outputs
  torch._inductor.kernel.flex_attention:_use_flex_decoding: it declines more inputs
  torch._inductor.kernel.flex_attention:flex_attention_backward_grid: its grid has other dimensions
  torch._inductor.kernel.flex_attention:flex_attention_grid: its grid has other dimensions
  torch._inductor.kernel.flex_attention:get_float32_precision: it follows another setting first
  torch._inductor.kernel.mm_common:is_batch_stride_largest: it accepts a stride of 0
  torch._inductor.template_heuristics:BaseConfigHeuristic: it prunes more configurations
  torch._inductor.template_heuristics:CUDAConfigHeuristic: it gives other configurations for new devices
  torch._inductor.utils:set_kernel_post_grad_provenance_tracing: it records under other names
torch 2.10.0:
  torch._dynamo.aot_compile:BundledAOTAutogradSerializableCallable: it serializes in another form
  torch._dynamo.package:EagerCacheArtifact: it no longer unpickles its content
  torch._dynamo.variables.ctx_manager:EventVariable: it traces other calls
  torch._dynamo.variables.ctx_manager:StreamContextVariable: it traces other calls
  torch.distributed.tensor._ops._embedding_ops:_MaskPartial: its text has another form
  torch.distributed.tensor.experimental._attention:_SDPAMerger: it squeezes only what it had expanded
torch 2.11.0:
  torch._inductor.codecache:_nvcc_arch_as_compile_option: it names other architectures
  torch._inductor.codegen.cuda.cuda_kernel:CUDATemplateCaller: it has another call name
  torch.distributed._tensor.placement_types:MaskPartial: it is equal to fewer objects
  torch.distributed.tensor._ops._embedding_ops:MaskPartial: it is equal to fewer objects
  torch.distributed.tensor._ops:MaskPartial: it is equal to fewer objects
  torch.distributed.tensor.placement_types:MaskPartial: it is equal to fewer objects
torch 2.13.0:
  torch._inductor.codegen.cpp:simplify_index_in_vec_range: it leaves relations as they are
  torch._inductor.tiling_utils:analyze_memory_coalescing: it scores other variables
torch 2.14.0:
  torch._dynamo.variables.dicts:SetVariable: a frozen set answers for its own type
  torch._inductor.kernel.flex_gemm.runtime:_infer_epilogue_arg_kind: it gives another kind for one element
  torch.distributed.tensor._ops:expand_to_full_mesh_op_strategy: it gives other strategies
torch 2.15.0:
  torch._dynamo.variables.misc:ExceptionVariable: it prints a KeyError otherwise
  torch._inductor.kernel.flex_gemm.fx_cutedsl_codegen:FlexGemmLocalReduceAnalysis: it makes other plans
  torch._inductor.kernel.flex_gemm.quack_reductions:_cute_arg: it gives other values
  torch._inductor.kernel.flex_gemm.quack_reductions:_cute_op_name: it drops the name's qualifier
  torch._inductor.kernel.gemm_epilogue_analysis:_syntactic_grouped_tensor_layout: it accepts other shapes
  torch._inductor.lowering:_strict_sum_layout_eligible: it is true for products too
  torch._native.ops.topk.cutedsl_impl:_kernel_for: its parameters changed their order and meaning
torch 2.16.0:
  torch._dynamo.variables.functions:BoundBuiltinMethodVariable: it reconstructs by another call
  torch._higher_order_ops.triton_kernel_wrap:KernelSideTable: equal arguments share an index
transformers 4.48.0:
  transformers.models.llama.modeling_llama:LlamaDynamicNTKScalingRotaryEmbedding:
    it forced dynamic scaling, and its base follows the config
  transformers.models.llama.modeling_llama:LlamaLinearScalingRotaryEmbedding:
    it forced linear scaling, and its base follows the config
transformers 4.52.1:
  transformers.image_utils:load_video: it decodes with another backend by default
  transformers.image_utils:make_batched_videos: it gives arrays where it gave lists of frames
transformers 4.56.0:
  transformers.generation.continuous_batching:ContinuousBatchProcessor: it slices its inputs
  transformers.generation.continuous_batching:FIFOScheduler: it holds requests back when blocks are few
transformers 5.0.0:
  transformers.integrations.mxfp4:should_convert_module:
    it takes a name where it took its parts, and matches its end too
  transformers.modeling_utils:_get_device_map: it no longer keeps special types apart
  transformers.modeling_utils:expand_device_map: a parameter that no key names goes to the CPU
  transformers.pipelines.image_text_to_text:Chat: it no longer adds images to the messages
  transformers.utils.bitsandbytes:replace_with_bnb_linear: it no longer spares lm_head by default
transformers 5.1.0:
  transformers.utils.backbone_utils:load_backbone: it ignores the options for timm and pretrained backbones
transformers 5.3.0:
  transformers.generation.continuous_batching.input_ouputs:ContinuousBatchingIOs.reset_static_tensors:
    it fills with 0 where it filled with -1
transformers 5.15.0:
  transformers.convert_slow_tokenizer:MistralConverter: it adds the tokens as special ones
transformers 5.18.0:
  transformers.generation.continuous_batching.cache_manager:FullAttentionCacheAllocator:
    its block table holds other numbers
  transformers.integrations.executorch:get_head_shapes: it treats None otherwise
  transformers.integrations.ggml:GGUF_TOKENIZER_MAPPING: it lost the keys of the tokenizer's configuration
  transformers.integrations:GGUF_TOKENIZER_MAPPING: it lost the keys of the tokenizer's configuration
transformers 5.20.0:
  transformers.distributed.utils:load_optimizer_distributed: it reads a flattened state
  transformers.distributed.utils:save_optimizer_distributed: it writes a flattened state
transformers 5.23.0:
  transformers.exporters.exporter_onnx:patch_model_outputs: it gives three items where it gave two
vllm 0.7.0:
  vllm.model_executor.models.utils:get_vit_attn_backend: platforms other than CUDA get another backend
vllm 0.8.5:
  vllm.distributed.parallel_state:ensure_kv_transfer_initialized: it makes another kind of connector under V1
  vllm.distributed:ensure_kv_transfer_initialized: it makes another kind of connector under V1
  vllm.v1.structured_output.utils:has_xgrammar_unsupported_json_features:
    it accepts patterns and ranges that it reported
vllm 0.9.0:
  vllm.v1.core.specialized_manager:SlidingWindowManager: remove_skipped_blocks frees the blocks that it returned
vllm 0.9.2:
  vllm.model_executor.layers.fused_moe.deep_gemm_moe:has_deep_gemm:
    a truth value became a function, which is always true
  vllm.model_executor.layers.fused_moe.layer:has_pplx: a truth value became a function, which is always true
  vllm.model_executor.layers.quantization.fp8:has_deep_gemm: a truth value became a function, which is always true
vllm 0.10.0:
  vllm.transformers_utils.config:get_classification_activation_function:
    it no longer chooses between sigmoid and softmax
  vllm.transformers_utils.config:get_cross_encoder_activation_function:
    it returns a pooler's activation, with another default
vllm 0.10.1:
  vllm.model_executor.models.jamba:JambaMLP: a mixture of one expert became a plain layer, with other weights
vllm 0.10.2:
  vllm.compilation.fusion:QuantKey: its second and third fields mean something else
vllm 0.11.0:
  vllm.model_executor.layers.fused_moe.fused_moe:flashinfer_fused_moe_per_tensor_scale_fp8_fake:
    it returned nothing, and returns a tensor
  vllm.model_executor.models.nano_nemotron_vl:NemotronH_Nano_VL: it loads the vision model's weights under other names
  vllm.transformers_utils.tokenizer_group:init_tokenizer_from_configs:
    it returned a group of tokenizers, and returns one tokenizer
vllm 0.11.1:
  vllm.entrypoints.openai.tool_parsers:Qwen3XMLToolParser: its stream ends with other messages
  vllm.executor.uniproc_executor:UniProcExecutorAsync:
    collective_rpc gave a list of futures, and gives a future of a list
  vllm.reasoning:Glm4MoeModelReasoningParser: is_reasoning_end looks only at the last turn
  vllm.reasoning:GptOssReasoningParser: is_reasoning_end allows tokens inside the marker
vllm 0.12.0:
  vllm.model_executor.models.qwen2_vl:apply_rotary_emb_torch: its last parameter means the opposite
vllm 0.13.0:
  vllm.entrypoints.openai.tool_parsers.openai_tool_parser:OpenAIToolParser: commentary becomes the content
  vllm.transformers_utils.utils:is_remote_gguf: it rejects names that it accepted
vllm 0.14.0:
  vllm.model_executor.layers.pooler:EmbeddingPoolerHead: it no longer normalizes or projects by default
  vllm.model_executor.layers.quantization.fp8:Fp8MoeBackend: two members swapped their values
vllm 0.15.0:
  vllm.multimodal.processing:MultiModalProcessorTimingStats: to_dict has another key for the total
  vllm.multimodal.processing:get_timing_stats_from_engine_client: it merges the encoder's times in, under other keys
vllm 0.16.0:
  vllm.model_executor.layers.fused_moe.flashinfer_cutlass_prepare_finalize:flashinfer_alltoall_dispatch:
    block scales are exchanged in another way
  vllm.model_executor.model_loader.online_quantization:support_quantized_model_reload_from_hp_weights:
    it reloads by another method, layer by layer
  vllm.model_executor.models.kimi_k25:get_spec_layer_idx_from_weight_name: it matches more names
  vllm.tracing:get_span_exporter: gRPC is no longer encrypted
vllm 0.18.0:
  vllm.entrypoints.openai.chat_completion.api_router:render_chat_completion: it answers with another body
  vllm.entrypoints.openai.completion.api_router:render_completion: it answers with another body
vllm 0.19.0:
  vllm.model_executor.models.nano_nemotron_vl:NanoNemotronVLProcessor:
    a newline now separates the frames of a video's prompt
  vllm.model_executor.models.step3_vl:ImagePatcher: it gives an empty list where it gave None
vllm 0.20.0:
  vllm.v1.worker.gpu.spec_decode.rejection_sampler:probabilistic_rejection_sample: it samples by another method
  vllm.vllm_flash_attn.cute.flash_bwd_sm100:FlashAttentionBackwardSm100.epi_warp_id:
    another role took that warp's number
vllm 0.22.0:
  vllm.lora.layers.base_linear:_get_lora_aux_cuda_stream: it gives no stream unless a variable is set
vllm 0.24.0:
  vllm.model_executor.layers.quantization.inc:get_ark_state: it gives the library's module where it gave an instance
vllm 0.26.0:
  vllm.model_executor.models.glm4_moe_lite:get_spec_layer_idx_from_weight_name: it matches fewer names
  vllm.model_executor.models.hy_v3:get_spec_layer_idx_from_weight_name: it matches more names
  vllm.model_executor.models.kimi_linear:get_spec_layer_idx_from_weight_name: it matches more names
vllm 0.28.0:
  vllm.model_executor.layers.fused_moe.cpu_fused_moe:select_experts: it casts a custom router's results
vllm 0.29.0:
  vllm.multimodal.video:OpenCVVideoBackendMixin: it counts fewer frames in some videos
vllm 0.30.0:
  vllm.config.model:ModelConfig.uses_xdrope_dim:
    it counted the sections of one kind of rope, and counts those of others too
  vllm.model_executor.layers.fused_moe.experts.aiter_mxfp4_w4a8_moe:AiterW4A16ExpertsMonolithic:
    it no longer removes the padding
  vllm.model_executor.layers.fused_moe.experts.aiter_mxfp4_w4a8_moe:_aiter_w4a16_silu_via_a8w4:
    it reorders the gate's columns
  vllm.model_executor.layers.fused_moe.experts.aiter_mxfp4_w4a8_moe:aiter_triton_kernel_w4a16_moe_forward:
    it clamps to another limit by default
  vllm.v1.attention.backend:CommonAttentionMetadata.dcp_local_seq_lens_cpu: lengths became bounds
vllm 0.31.0:
  vllm.model_executor.layers.quantization.utils.humming_utils:_convert_sublayer_to_humming:
    it converts weights that it returned as they were
  vllm.model_executor.layers.quantization.utils.humming_utils:_prepare_and_transform_sublayer:
    it adds input scales to the tensors
  vllm.model_executor.layers.quantization.utils.humming_utils:_process_single_sublayer:
    it may fall back to another input schema
  vllm.model_executor.layers.quantization.utils.humming_utils:apply_humming_linear:
    it applies input scales and a rotation
  vllm.model_executor.layers.quantization.utils.humming_utils:convert_to_humming_moe_kernel_format:
    it resolves the input schema by the layer's name
  vllm.model_executor.layers.quantization.utils.humming_utils:get_humming_moe_quant_config: it may choose another type
  vllm.model_executor.layers.quantization.utils.humming_utils:prepare_humming_linear_layer_config:
    it may fall back to another input schema
  vllm.model_executor.models.transformers:Base: embedding_modules went from a list to a dict
vllm 0.32.0:
  vllm.models.deepseek_v41.nvidia.engram:can_share_engram_tables: it asks for free space, on one rank for all
  vllm.transformers_utils.config:_iter_rope_parameters: it skips empty parameters
vllm 0.33.0:
  vllm.model_executor.layers.fused_moe:AiterExperts: workspace_shapes may give twice the width
  vllm.model_executor.models.cohere2_moe:RMSNorm: it no longer loads a shard of its weight
  vllm.v1.core.kv_cache_utils:_get_packed_kv_cache_groups: it no longer marks the draft model's groups
  vllm.v1.core.kv_cache_utils:_project_kv_cache_groups_to_worker: an empty group keeps its mark
  vllm.v1.core.kv_cache_utils:get_kv_cache_groups: it no longer marks the draft model's groups
vllm 0.34.0:
  vllm.distributed.kv_transfer.kv_connector.v1.mooncake.store.data:RankLocalStoreLayout:
    it gives other addresses and sizes
  vllm.models.qwen4_exp.common.qsa_cache:_QSAStateCache: it names another backend
vllm 0.35.0:
  vllm.models.deepseek_v4.common.eplb_util:dspark_draft_supports_eplb:
    it answers otherwise on ROCm and for another model
  vllm.v1.attention.ops.segmented_attention:_long_extend_splits: it gives another number for wide heads
  vllm.v1.attention.ops.segmented_attention:select_segmented_config: it chooses other tiles
vllm 0.36.0:
  vllm.model_executor.models.zaya:ZayaRouter: it packs the experts' numbers as bits, and no longer as floats
  vllm.model_executor.models.zaya:_precomputed_routing: it reads the experts' numbers as bits, and no longer as floats
