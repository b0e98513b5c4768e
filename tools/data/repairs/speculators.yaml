# Model-labelled, from the plugin's two releases and vLLM's, before any tool was run on them.
# Imports are left out: tools.bench.check really tries them.
# Each release is paired with the newest vLLM that its datagen extra allows. No release before 0.3.0
# or after 0.4.0.1 imports vLLM.
project: speculators
package: speculators
upgrades:
  - before: "0.3.0"
    after: "0.4.0"
    from: "0.11.0"
    onto: "0.16.0"
    breaks:
      - kind: call
        upstream: "vllm.v1.core.kv_cache_utils:get_kv_cache_config_from_groups"
        places:
          - speculators/data_generation/vllm_hidden_states_generator.py:136-141
        what: The parameter kv_cache_specs is gone.
      - kind: call
        upstream: "vllm.v1.core.sched.scheduler:Scheduler.__init__"
        places:
          - speculators/data_generation/vllm_hidden_states_generator.py:148-152
        what: The scheduler now requires block_size.
      - kind: call
        upstream: "vllm.config.scheduler:SchedulerConfig"
        places:
          - speculators/data_generation/vllm_hidden_states_generator.py:194-198
        what: The dataclass now requires is_encoder_decoder.
      - kind: meaning
        upstream: "vllm.config.cache:CacheConfig.enable_prefix_caching"
        places:
          - speculators/data_generation/vllm_hidden_states_generator.py:166-169
          - speculators/data_generation/vllm_hidden_states_generator.py:234-243
        what: The default went from None to True, so requests made without a block hasher fail an assertion in the block pool.
      - kind: meaning
        upstream: "vllm.v1.executor.multiproc_executor:MultiprocExecutor.execute_model"
        places:
          - speculators/data_generation/vllm_hidden_states_generator.py:261
        what: It no longer samples, and the next step raises unless sample_tokens was called in between.
      - kind: type
        upstream: "vllm.v1.executor.multiproc_executor:MultiprocExecutor.collective_rpc"
        places:
          - speculators/data_generation/vllm_hidden_states_generator.py:267-271
        what: With unique_reply_rank it returns the reply itself instead of a list of one, so index 0 picks the first layer.
      - kind: member
        upstream: "vllm.model_executor.models.llama:LlamaModel.get_input_embeddings"
        places:
          - speculators/data_generation/custom_worker.py:30
        what: Every model renamed the method to embed_input_ids, and the replacement forward calls the old name.
    verdicts:
      - run: before
        code: missing-member
        target: "vllm.model_executor.models.interfaces:SupportsMultiModal.get_input_embeddings"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.core.kv_cache_utils:get_kv_cache_config_from_groups"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.v1.core.sched.scheduler:Scheduler"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.config:SchedulerConfig"
        real: true
        why: It is a labelled break.
