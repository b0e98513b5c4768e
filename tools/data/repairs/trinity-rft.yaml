# Model-labelled, from the plugin's two releases and vLLM's, before any tool was run on them.
# Imports are left out: tools.bench.check really tries them.
# Each release is paired with the newest vLLM that its metadata allows; these are the last four
# upgrades. 0.4.1 shares its vLLM with 0.3.2, although it has early code for 0.12, and 0.5.1 with 0.5.0.
project: trinity-rft
package: trinity
upgrades:
  - before: "0.5.2"
    after: "0.6.0"
    from: "0.19.0"
    onto: "0.23.0"
    breaks:
      - kind: member
        upstream: "vllm.v1.worker.gpu_input_batch:InputBatch.in_progress_prompt_logprobs_cpu"
        places:
          - trinity/common/models/vllm_patch/worker_patch.py:164
        what: The dictionary gave way to a field on each request's cached state.
      - kind: monkeypatch
        upstream: "vllm.v1.worker.gpu_model_runner:GPUModelRunner._get_prompt_logprobs_dict"
        places:
          - trinity/common/models/vllm_patch/worker_patch.py:273-275
          - trinity/common/models/vllm_worker.py:19
        what: Dense Llama, Mistral and Qwen3 models now default to the V2 runner, which never calls the replacement.
  - before: "0.5.1"
    after: "0.5.2"
    from: "0.15.1"
    onto: "0.19.0"
    breaks:
      - kind: call
        upstream: "vllm.sampling_params:SamplingParams"
        places:
          - trinity/common/models/vllm_model.py:66-81
        what: It lost truncate_prompt_tokens.
      - kind: type
        upstream: "vllm.v1.outputs:LogprobsTensors"
        places:
          - trinity/common/models/vllm_patch/worker_patch.py:240-242
        what: The named tuple gained a fourth field, so the result of gather_logprobs no longer unpacks into three names.
    verdicts:
      - run: before
        code: bad-call
        target: "vllm:SamplingParams"
        real: true
        why: It is a labelled break.
  - before: "0.4.1"
    after: "0.5.0"
    from: "0.11.0"
    onto: "0.15.1"
    breaks:
      - kind: call
        upstream: "vllm.engine.arg_utils:AsyncEngineArgs"
        places:
          - trinity/common/models/vllm_model.py:104-130
        what: It lost task.
      - kind: type
        upstream: "vllm.v1.engine.async_llm:AsyncLLM.get_tokenizer"
        places:
          - trinity/common/models/vllm_model.py:155
        what: It is no longer a coroutine function, so its result cannot be awaited.
      - kind: meaning
        upstream: "vllm.sampling_params:SamplingParams.prompt_logprobs"
        places:
          - trinity/common/models/vllm_model.py:393-400
          - trinity/common/models/vllm_model.py:467
          - trinity/common/models/vllm_model.py:605-608
        what: Setting it after construction no longer bypasses the prefix cache, which skip_reading_prefix_cache now decides.
      - kind: meaning
        upstream: "vllm.engine.arg_utils:EngineArgs.async_scheduling"
        places:
          - trinity/common/models/vllm_model.py:104-130
          - trinity/common/models/vllm_model.py:138
        what: Asynchronous scheduling became the default, and the port turns it off again.
    verdicts:
      - run: before
        code: bad-call
        target: "vllm:AsyncEngineArgs"
        real: true
        why: It is a labelled break.
      - run: before
        code: changed-type
        target: "vllm.v1.engine.async_llm:AsyncLLM.get_tokenizer"
        real: true
        why: It is a labelled break.
  - before: "0.3.1"
    after: "0.3.2"
    from: "0.10.2"
    onto: "0.11.0"
    breaks:
      - kind: call
        upstream: "vllm.v1.engine.async_llm:AsyncLLM.get_tokenizer"
        places:
          - trinity/common/models/vllm_model.py:110-112
        what: It lost lora_request.
      - kind: meaning
        upstream: "vllm.entrypoints.openai.api_server:init_app_state"
        places:
          - trinity/common/models/api/vllm_patch.py:286
          - trinity/common/models/api/vllm_patch.py:371-373
        what: It now takes the reasoning parser from args.structured_outputs_config, which parsing --reasoning-parser does not fill.
      - kind: meaning
        upstream: "vllm.envs:VLLM_ALLREDUCE_USE_SYMM_MEM"
        places:
          - trinity/common/models/vllm_model.py:94
        what: All-reduce through symmetric memory became the default, and the port turns it off again.
    verdicts:
      - run: before
        code: bad-call
        target: "vllm.v1.engine.async_llm:AsyncLLM.get_tokenizer"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.engine.async_llm_engine:AsyncLLMEngine.engine"
        real: false
        why: The read is in the branch for use_v1 turned off, and this vLLM refuses to build a V0
          engine.
      - run: after
        code: missing-member
        target: "vllm.engine.async_llm_engine:AsyncLLMEngine.engine"
        real: false
        why: The read is in the branch for use_v1 turned off, and this vLLM refuses to build a V0
          engine.
