# Model-labelled, from the plugin's two releases and vLLM's, before any tool was run on them.
# Imports are left out: tools.bench.check really tries them.
# The metadata names no vLLM and the README's advice lags, so the code decides: 3.9.0, 3.12.0, 4.3.0
# and 4.6.0 have code for 0.11, 0.13, 0.21 and 0.31. 3.6.0 is paired with 0.9.1, which still takes
# every engine argument that it passes.
project: ms-swift
package: swift
upgrades:
  - before: "4.3.0"
    after: "4.6.0"
    from: "0.21.0"
    onto: "0.31.0"
    breaks:
      - kind: meaning
        upstream: "vllm.model_executor.models.utils:WeightsMapper"
        places:
          - swift/rlhf_trainers/utils.py:1167
          - swift/rlhf_trainers/utils.py:1174
        what: A model's mapper now also fuses q_proj and its kin into stacked names, so the replaced adapter loader must drop those rules first.
      - kind: meaning
        upstream: "vllm.lora.layers.base:BaseLayerWithLoRA.load_weights"
        places:
          - swift/rlhf_trainers/utils.py:1244-1259
          - swift/rlhf_trainers/rollout_mixin.py:562
          - swift/megatron/trainers/rollout_mixin.py:433
          - swift/ray/megatron/rollout/adapter.py:72
        what: The new method forwards weights to the wrapped layer, so synced names must no longer hold base_layer.
      - kind: meaning
        upstream: "vllm.v1.engine.llm_engine:LLMEngine.sleep"
        places:
          - swift/rlhf_trainers/rollout_mixin.py:259
          - swift/rlhf_trainers/rollout_mixin.py:979
          - swift/megatron/trainers/rollout_mixin.py:248
          - swift/megatron/trainers/rollout_mixin.py:557
          - swift/megatron/trainers/grpo_trainer.py:576
          - swift/ray/megatron/rollout/ray_vllm_engine.py:143
        what: When routed experts are returned, sleeping raises unless mode is keep, on AsyncLLM too.
    verdicts:
      - run: before
        code: missing-member
        target: "vllm.tokenizers.qwen_vl:QwenVLTokenizer.image_start_tag"
        real: false
        why: The object is the Janus model's own processor, not a tokenizer of vLLM's.
      - run: after
        code: missing-member
        target: "vllm.tokenizers.qwen_vl:QwenVLTokenizer.image_start_tag"
        real: false
        why: The object is the Janus model's own processor, not a tokenizer of vLLM's.
  - before: "3.12.0"
    after: "4.3.0"
    from: "0.13.0"
    onto: "0.21.0"
    breaks:
      - kind: call
        upstream: "vllm.distributed.utils:StatelessProcessGroup"
        places:
          - swift/trainers/rlhf_trainer/utils.py:172-178
        what: It lost the socket field, which the IPv6 path passes.
      - kind: monkeypatch
        upstream: "vllm.distributed.utils:StatelessProcessGroup.create"
        places:
          - swift/trainers/rlhf_trainer/utils.py:126-134
          - swift/trainers/rlhf_trainer/utils.py:181
        what: vLLM now passes listen_socket, which the replacement does not take.
      - kind: meaning
        upstream: "vllm.transformers_utils.config:HFConfigParser.parse"
        places:
          - swift/llm/infer/infer_engine/vllm_engine.py:158
          - swift/llm/infer/infer_engine/patch.py:24-31
        what: It now loads vLLM's own config classes through AutoConfig.from_pretrained, whose replacement returns a config of another class.
      - kind: meaning
        upstream: "vllm.v1.engine.coordinator:DPCoordinator.__init__"
        places:
          - swift/llm/infer/infer_engine/vllm_engine.py:160
          - swift/llm/infer/rollout.py:400-401
        what: It now waits only 30 seconds for the coordinator process, which a spawned start can exceed.
    verdicts:
      - run: before
        code: bad-call
        target: "vllm.distributed.utils:StatelessProcessGroup"
        real: true
        why: It is a labelled break.
      - run: before
        code: stale-override
        target: "vllm.distributed.utils:StatelessProcessGroup.create"
        real: true
        why: It is a labelled break.
      - run: after
        code: bad-call
        target: "vllm.distributed.utils:StatelessProcessGroup"
        real: true
        why: The HCCL checkpoint engine reaches the call, and the socket field is gone.
  - before: "3.9.0"
    after: "3.12.0"
    from: "0.11.0"
    onto: "0.13.0"
    breaks:
      - kind: call
        upstream: "vllm.sampling_params:SamplingParams"
        places:
          - swift/llm/infer/infer_engine/vllm_engine.py:403-406
        what: It lost best_of, which a loop puts into the keyword arguments.
    verdicts:
      - run: before
        code: bad-call
        target: "vllm:SamplingParams"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.reasoning.abs_reasoning_parsers:ReasoningParser.extract_reasoning_content_streaming"
        real: true
        why: Streaming with a reasoning parser calls the method by its old name, though the check of the parser's name now fails first for built-in parsers.
      - run: after
        code: missing-member
        target: "vllm.reasoning.abs_reasoning_parsers:ReasoningParser.extract_reasoning_content_streaming"
        real: true
        why: Streaming with a reasoning parser calls the method by its old name, though the check of the parser's name now fails first for built-in parsers.
  - before: "3.6.0"
    after: "3.9.0"
    from: "0.9.1"
    onto: "0.11.0"
    breaks:
      - kind: call
        upstream: "vllm.engine.arg_utils:EngineArgs"
        places:
          - swift/llm/infer/infer_engine/vllm_engine.py:107
          - swift/llm/infer/infer_engine/vllm_engine.py:166-182
        what: It lost device, which is passed and, on an NPU, read back.
      - kind: call
        upstream: "vllm.engine.arg_utils:AsyncEngineArgs"
        places:
          - swift/llm/infer/infer_engine/vllm_engine.py:143
          - swift/llm/infer/infer_engine/vllm_engine.py:166-182
        what: The field disable_log_requests became a property, so the constructor rejects it.
      - kind: monkeypatch
        upstream: "vllm.engine.async_llm_engine:_log_task_completion"
        places:
          - swift/llm/infer/infer_engine/vllm_engine.py:529
          - swift/llm/infer/infer_engine/vllm_engine.py:539
        what: The function is gone, so saving the original raises AttributeError.
    verdicts:
      - run: before
        code: bad-call
        target: "vllm:AsyncEngineArgs"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.engine.arg_utils:AsyncEngineArgs.device"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm:EngineArgs"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-name
        target: "vllm.engine.async_llm_engine:_log_task_completion"
        real: true
        why: It is a labelled break.
      - run: before
        code: dead-monkeypatch
        target: "vllm.engine.async_llm_engine:_log_task_completion"
        real: true
        why: It is a labelled break.
