# Model-labelled, from the plugin's two releases and vLLM's, before any tool was run on them.
# Imports are left out: tools.bench.check really tries them.
# The metadata gives only a lower bound, so most releases of vLLM are inferred from the code.
project: vllm-tgis-adapter
package: vllm_tgis_adapter
upgrades:
  - before: "0.9.2"
    after: "0.10.0"
    from: "0.11.0"
    onto: "0.11.2"
    breaks:
      - kind: member
        upstream: "vllm.engine.protocol:EngineClient.get_model_config"
        places:
          - vllm_tgis_adapter/grpc/grpc_server.py:196
          - vllm_tgis_adapter/http.py:53
        what: It is gone, and so is get_vllm_config, whose absence leads to the second call.
      - kind: call
        upstream: "vllm.entrypoints.openai.api_server:init_app_state"
        places:
          - vllm_tgis_adapter/http.py:51
          - vllm_tgis_adapter/http.py:54
        what: It lost vllm_config.
      - kind: meaning
        upstream: "vllm.entrypoints.openai.api_server:build_app"
        places:
          - vllm_tgis_adapter/http.py:32-35
        what: It now bootstraps the app for SageMaker, after which no middleware can be added.
    verdicts:
      - run: before
        code: missing-member
        target: "vllm.engine.protocol:EngineClient.get_model_config"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.entrypoints.openai.api_server:init_app_state"
        real: true
        why: It is a labelled break.
  # The port also leaves guided_decoding, which is deprecated but still works.
  - before: "0.9.0.post1"
    after: "0.9.1"
    from: "0.10.1.1"
    onto: "0.11.0"
    breaks:
      - kind: call
        upstream: "vllm.engine.protocol:EngineClient.get_tokenizer"
        places:
          - vllm_tgis_adapter/grpc/grpc_server.py:634-636
        what: It lost lora_request.
    verdicts:
      - run: before
        code: bad-call
        target: "vllm.engine.protocol:EngineClient.get_tokenizer"
        real: true
        why: It is a labelled break.
  # The port follows only the removal of a module.
  - before: "0.8.1"
    after: "0.9.0.post1"
    from: "0.10.0"
    onto: "0.10.1.1"
    breaks: []
    verdicts:
      - run: before
        code: missing-member
        target: "vllm.entrypoints.openai.protocol:ErrorResponse.message"
        real: true
        why: It moved to error.message, so a failed load of an adapter raises AttributeError.
      - run: after
        code: missing-member
        target: "vllm.entrypoints.openai.protocol:ErrorResponse.message"
        real: true
        why: It moved to error.message, so a failed load of an adapter raises AttributeError.
  # 0.8.0 began this port and 0.8.1 finished it.
  - before: "0.7.1"
    after: "0.8.1"
    from: "0.8.5"
    onto: "0.10.0"
    breaks:
      - kind: type
        upstream: "vllm.entrypoints.openai.serving_models:OpenAIServingModels.lora_requests"
        places:
          - vllm_tgis_adapter/grpc/adapters.py:97-99
          - vllm_tgis_adapter/grpc/adapters.py:173-175
        what: The list became a dict, so the loops get names in place of requests.
      - kind: call
        upstream: "vllm.engine.protocol:EngineClient.generate"
        places:
          - vllm_tgis_adapter/grpc/grpc_server.py:212-215
          - vllm_tgis_adapter/grpc/adapters.py:149
          - vllm_tgis_adapter/tgis_utils/logs.py:66
        what: It lost prompt_adapter_request, which arrives in a dict of keywords.
    verdicts:
      - run: before
        code: missing-member
        target: "vllm.model_executor.guided_decoding.outlines_decoding:GuidedDecodingMode.GRAMMAR"
        real: true
        why: A request with a grammar reads it, and it is gone.
      - run: after
        code: missing-member
        target: "vllm.model_executor.guided_decoding.outlines_decoding:GuidedDecodingMode.GRAMMAR"
        real: true
        why: A request with a grammar reads it, and it is gone.
      - run: before
        code: missing-name
        target: "vllm.model_executor.guided_decoding.outlines_decoding:JSON_GRAMMAR"
        real: true
        why: A request for the JSON format reads it, and it is gone.
      - run: after
        code: missing-name
        target: "vllm.model_executor.guided_decoding.outlines_decoding:JSON_GRAMMAR"
        real: true
        why: A request for the JSON format reads it, and it is gone.
      - run: before
        code: missing-member
        target: "vllm.prompt_adapter.request:PromptAdapterRequest.prompt_adapter_id"
        real: false
        why: The class is gone and no caller can pass one, so the guarded read is never reached.
      - run: before
        code: changed-type
        target: "vllm.entrypoints.openai.serving_models:OpenAIServingModels.lora_requests"
        real: true
        why: It is a labelled break.
  - before: "0.7.0"
    after: "0.7.1"
    from: "0.8.2"
    onto: "0.8.5"
    breaks:
      - kind: type
        upstream: "vllm.entrypoints.openai.api_server:init_app_state"
        places:
          - vllm_tgis_adapter/http.py:49-50
        what: Its second argument is now a VllmConfig, not a ModelConfig.
  # The port is to the V1 engine, the default from 0.8.
  - before: "0.6.3"
    after: "0.7.0"
    from: "0.7.3"
    onto: "0.8.2"
    breaks:
      - kind: call
        upstream: "vllm.engine.protocol:EngineClient.generate"
        places:
          - vllm_tgis_adapter/grpc/grpc_server.py:260-265
          - vllm_tgis_adapter/grpc/grpc_server.py:354-362
        what: The default engine is now AsyncLLM, which does not take the deprecated keyword inputs.
      - kind: meaning
        upstream: "vllm.sampling_params:SamplingParams.stop"
        places:
          - vllm_tgis_adapter/grpc/grpc_server.py:613-628
        what: It is no longer copied into a list, so a protobuf sequence fails an assertion.
    verdicts:
      - run: before
        code: bad-call
        target: "vllm.model_executor.guided_decoding.outlines_decoding:_get_logits_processor"
        real: true
        why: A request with guided decoding reaches the call, which lacks the new required argument reasoner.
      - run: after
        code: bad-call
        target: "vllm.model_executor.guided_decoding.outlines_decoding:_get_logits_processor"
        real: true
        why: A request with guided decoding reaches the call, which lacks the new required argument reasoner.
  - before: "0.6.2"
    after: "0.6.3"
    from: "0.7.2"
    onto: "0.7.3"
    breaks:
      - kind: call
        upstream: "vllm.entrypoints.launcher:serve_http"
        places:
          - vllm_tgis_adapter/http.py:66
        what: It now requires sock.
  - before: "0.6.0"
    after: "0.6.1"
    from: "0.6.6.post1"
    onto: "0.7.0"
    breaks:
      - kind: type
        upstream: "vllm.entrypoints.openai.api_server:init_app_state"
        places:
          - vllm_tgis_adapter/http.py:49
        what: It became a coroutine function, so without await the state is never set.
    verdicts:
      - run: before
        code: changed-type
        target: "vllm.entrypoints.openai.api_server:init_app_state"
        real: true
        why: It is a labelled break.
  - before: "0.5.3"
    after: "0.6.0"
    from: "0.6.2"
    onto: "0.6.6.post1"
    breaks:
      - kind: call
        upstream: "vllm.entrypoints.openai.serving_completion:merge_async_iterators"
        places:
          - vllm_tgis_adapter/grpc/grpc_server.py:279
        what: It lost is_cancelled.
    verdicts:
      - run: before
        code: bad-call
        target: "vllm.entrypoints.openai.serving_completion:merge_async_iterators"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.engine.protocol:EngineClient.generate"
        real: true
        why: The default client still takes inputs, but AsyncLLMEngine, used without frontend multiprocessing, does not.
      - run: after
        code: bad-call
        target: "vllm.engine.protocol:EngineClient.generate"
        real: true
        why: The default client still takes inputs, but AsyncLLMEngine, used without frontend multiprocessing, does not.
  # 0.4.1 asks for 0.5.5 or later. 0.5.0 began this port and 0.5.1 finished it.
  - before: "0.4.1"
    after: "0.5.1"
    from: "0.6.0"
    onto: "0.6.2"
    breaks:
      - kind: member
        upstream: "vllm:__commit__"
        places:
          - vllm_tgis_adapter/__main__.py:69-70
        what: It is gone.
    verdicts:
      - run: before
        code: missing-name
        target: "vllm:__commit__"
        real: true
        why: It is a labelled break.
