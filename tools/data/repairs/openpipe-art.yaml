# Model-labelled, from the plugin's two releases and vLLM's, before any tool was run on them.
# Imports are left out: tools.bench.check really tries them.
# Each release is paired with the newest vLLM that its metadata allows.
project: openpipe-art
package: art
upgrades:
  - before: "0.5.9"
    after: "0.5.11"
    from: "0.13.0"
    onto: "0.15.1"
    breaks:
      - kind: call
        upstream: "vllm.lora.request:LoRARequest"
        places:
          - art/vllm/server.py:77-83
        what: It lost long_lora_max_len.
    verdicts:
      - run: before
        code: missing-module
        target: "vllm.entrypoints.openai.protocol:ChatCompletionRequest"
        real: true
        why: The module is gone, and the function that uses it runs whenever the server starts.
      - run: before
        code: missing-module
        target: "vllm.entrypoints.openai.protocol"
        real: true
        why: The module is gone, and the function that uses it runs whenever the server starts.
      - run: before
        code: bad-call
        target: "vllm.lora.request:LoRARequest"
        real: true
        why: It is a labelled break.
  - before: "0.5.4"
    after: "0.5.7"
    from: "0.10.0"
    onto: "0.13.0"
    breaks:
      - kind: call
        upstream: "vllm.engine.arg_utils:AsyncEngineArgs"
        places:
          - art/dev/get_model_config.py:38
          - art/unsloth/decoupled_service.py:324-326
          - art/unsloth/state.py:75
          - art/torchtune/service.py:155
        what: It lost disable_log_requests, which the default engine arguments hold.
      - kind: member
        upstream: "vllm.engine.arg_utils:EngineArgs.num_scheduler_steps"
        places:
          - art/dev/openai_server.py:32
          - art/vllm/server.py:132
        what: It is gone with its flag, so the server's parser rejects the command line built from it.
      - kind: meaning
        upstream: "vllm.logger:_FORMAT"
        places:
          - art/vllm/server.py:181
        what: It now names fileinfo, a field that only vLLM's own formatter adds to a record.
      - kind: meaning
        upstream: "vllm.envs:VLLM_USE_V1"
        places:
          - art/unsloth/state.py:53
        what: The variable is gone, so setting it to 0 no longer gives the V0 engine; the port dropped the code.
      - kind: member
        upstream: "vllm.engine.async_llm_engine:AsyncLLMEngine.engine_step"
        places:
          - art/vllm/engine.py:68
          - art/vllm/engine.py:78
        what: The class is now an alias of AsyncLLM, which lacks it; the port dropped the code.
      - kind: member
        upstream: "vllm.engine.async_llm_engine:AsyncLLMEngine.engine"
        places:
          - art/vllm/engine.py:82
          - art/unsloth/state.py:146
          - art/unsloth/state.py:162
          - art/unsloth/service.py:237-238
        what: The class is now an alias of AsyncLLM, which has no inner engine; the port dropped the code.
    verdicts:
      - run: before
        code: missing-member
        target: "vllm.engine.async_llm_engine:AsyncLLMEngine.engine"
        real: true
        why: It is a labelled break.
      - run: before
        code: dead-monkeypatch
        target: "vllm.engine.async_llm_engine:ENGINE_ITERATION_TIMEOUT_S"
        real: false
        why: The assignment only lifts a timeout of the V0 engine, and the V1 engine has none to
          lift.
      - run: before
        code: lost-variable
        target: "VLLM_USE_V1"
        real: true
        why: It is a labelled break.
      - run: before
        code: dead-monkeypatch
        target: "vllm.envs:VLLM_USE_V1"
        real: false
        why: The assignment only asks for the V1 engine, which is now the only one.
      - run: before
        code: missing-member
        target: "vllm.engine.async_llm_engine:AsyncLLMEngine.engine_step"
        real: true
        why: It is a labelled break.
      - run: before
        code: dead-monkeypatch
        target: "vllm.transformers_utils.tokenizer:get_lora_tokenizer_async"
        real: false
        why: The patch only stops vLLM from loading an adapter's tokenizer, which this vLLM never
          does.
      - run: before
        code: missing-module
        target: "vllm.transformers_utils.tokenizer_group"
        real: true
        why: The module is gone, and the function that patches it runs whenever the vLLM state is
          built.
      - run: before
        code: missing-module
        target: "vllm.transformers_utils.tokenizer_group:TokenizerGroup"
        real: true
        why: The module is gone, and the function that patches it runs whenever the vLLM state is
          built.
      - run: after
        code: dead-monkeypatch
        target: "vllm.sampling_params:GuidedDecodingParams"
        real: false
        why: The assignment restores the removed name on purpose, so that trl can import it.
