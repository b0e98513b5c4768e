patchkit: 1
patches:
  v0-engine-arguments:
    signature: vllm.engine.arg_utils:EngineArgs
    old: |
      (..., max_seq_len_to_capture=8192, preemption_mode=None, scheduler_delay_factor=0.0,
       disable_async_output_proc=False)
    drop: [max_seq_len_to_capture, preemption_mode, scheduler_delay_factor, disable_async_output_proc]
    why: They tuned the speed of the V0 engine, which is gone.
  engine-scheduler-config:
    moved: vllm.v1.engine.llm_engine:LLMEngine.scheduler_config
    to: vllm.v1.engine.llm_engine:LLMEngine.vllm_config.scheduler_config
    why: The V1 engine keeps it in vllm_config.
  engine-parallel-config:
    moved: vllm.v1.engine.llm_engine:LLMEngine.parallel_config
    to: vllm.v1.engine.llm_engine:LLMEngine.vllm_config.parallel_config
    why: The V1 engine keeps it in vllm_config.
  engine-lora-config:
    moved: vllm.v1.engine.llm_engine:LLMEngine.lora_config
    to: vllm.v1.engine.llm_engine:LLMEngine.vllm_config.lora_config
    why: The V1 engine keeps it in vllm_config.
  engine-device-config:
    moved: vllm.v1.engine.llm_engine:LLMEngine.device_config
    to: vllm.v1.engine.llm_engine:LLMEngine.vllm_config.device_config
    why: The V1 engine keeps it in vllm_config.
  engine-load-config:
    moved: vllm.v1.engine.llm_engine:LLMEngine.load_config
    to: vllm.v1.engine.llm_engine:LLMEngine.vllm_config.load_config
    why: The V1 engine keeps it in vllm_config.
  engine-speculative-config:
    moved: vllm.v1.engine.llm_engine:LLMEngine.speculative_config
    to: vllm.v1.engine.llm_engine:LLMEngine.vllm_config.speculative_config
    why: The V1 engine keeps it in vllm_config.
  parallel-config-getter:
    add: vllm.v1.engine.llm_engine:LLMEngine.get_parallel_config
    code: |
      def get_parallel_config(self):
          return self.vllm_config.parallel_config
    why: The V1 engine keeps it in vllm_config.
  async-parallel-config-getter:
    add: vllm.v1.engine.async_llm:AsyncLLM.get_parallel_config
    code: |
      async def get_parallel_config(self):
          return self.vllm_config.parallel_config
    why: The V1 engine keeps it in vllm_config.
  scheduler-config-getter:
    add: vllm.v1.engine.llm_engine:LLMEngine.get_scheduler_config
    code: |
      def get_scheduler_config(self):
          return self.vllm_config.scheduler_config
    why: The V1 engine keeps it in vllm_config.
  async-scheduler-config-getter:
    add: vllm.v1.engine.async_llm:AsyncLLM.get_scheduler_config
    code: |
      async def get_scheduler_config(self):
          return self.vllm_config.scheduler_config
    why: The V1 engine keeps it in vllm_config.
  lora-config-getter:
    add: vllm.v1.engine.llm_engine:LLMEngine.get_lora_config
    code: |
      def get_lora_config(self):
          return self.vllm_config.lora_config
    why: The V1 engine keeps it in vllm_config.
  async-lora-config-getter:
    add: vllm.v1.engine.async_llm:AsyncLLM.get_lora_config
    code: |
      async def get_lora_config(self):
          return self.vllm_config.lora_config
    why: The V1 engine keeps it in vllm_config.
  abort-one-request:
    signature: vllm.v1.engine.llm_engine:LLMEngine.abort_request
    when: vllm>=0.11
    old: (self, request_id)
    old_call_if: isinstance(request_id, str)
    to_new:
      request_ids: |
        [request_id] if isinstance(request_id, str) else list(request_id)
    why: >
      V0 took one id or several. V1 declares a list, and would take each character of a string for an id: it leaves
      the request running, and aborts others. So no working program is changed: one character means the same to both.
  guided-decoding-from-optional:
    add: vllm.sampling_params:StructuredOutputsParams.from_optional
    when: vllm>=0.11
    code: |
      @classmethod
      def from_optional(cls, json=None, regex=None, choice=None, grammar=None, json_object=None, backend=None,
                        whitespace_pattern=None, structural_tag=None):
          if hasattr(json, "model_json_schema"):
              json = json.model_json_schema()
          constraints = dict(json=json, regex=regex, choice=choice, grammar=grammar, json_object=json_object,
                             structural_tag=structural_tag)
          if all(each is None for each in constraints.values()):
              return None
          return cls(**constraints, whitespace_pattern=whitespace_pattern)
    why: It gave None where nothing was constrained, and took a pydantic model for a schema.
  attention-spec-use-mla:
    signature: vllm.v1.kv_cache_interface:FullAttentionSpec
    old: (..., use_mla=False)
    why: MLA has a class of its own, MLAAttentionSpec, so the switch may only be off.
  window-spec-use-mla:
    signature: vllm.v1.kv_cache_interface:SlidingWindowSpec
    old: (..., use_mla=False)
    why: A sliding window never went with MLA, so the switch may only be off.
  guided-json-from-tool:
    add: vllm.entrypoints.openai.protocol:ChatCompletionRequest._get_guided_json_from_tool
    when: has vllm.tool_parsers.utils:get_json_schema_from_tools
    code: |
      def _get_guided_json_from_tool(self):
          from vllm.tool_parsers.utils import get_json_schema_from_tools

          return get_json_schema_from_tools(self.tool_choice, self.tools)
    why: The method was renamed, and then became a function of the tool parsers.
  dead-engine-error:
    moved: vllm.engine.async_llm_engine:AsyncEngineDeadError
    to: vllm.v1.engine.exceptions:EngineDeadError
    why: Programs catch it to learn that the engine has died, for which V1 raises this one.
