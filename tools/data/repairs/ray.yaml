# Model-labelled, from the plugin's two releases and vLLM's, before any tool was run on them.
# Imports are left out: tools.bench.check really tries them.
# From 2.56 each release is paired with the vLLM that its llm extra pins. Earlier ones have only a
# lower bound, which Ray raises with each port, and are paired with that. The exception is 2.47.1,
# which still asks for 0.8.5 but has code for 0.9.0.
project: ray
package: ray/llm
upgrades:
  - before: "2.60.1"
    after: "2.61.0"
    from: "0.29.0"
    onto: "0.34.0"
    breaks:
      - kind: meaning
        upstream: "vllm.renderers.online_renderer:OnlineRenderer.__init__"
        places:
          - ray/llm/_internal/serve/routing_policies/kv_aware/vllm/tokenizer.py:100-115
        what: Without the new optional trust_request_mm_kwargs the router's renderer rejects a
          request's multimodal kwargs, even where the deployment trusts them.
  - before: "2.58.2"
    after: "2.59.0"
    from: "0.26.0"
    onto: "0.27.0"
    breaks:
      - kind: type
        upstream: "vllm.exceptions:VLLMValidationError"
        places:
          - ray/llm/_internal/serve/engines/vllm/vllm_engine.py:679
          - ray/llm/_internal/serve/engines/vllm/vllm_engine.py:714
          - ray/llm/_internal/serve/engines/vllm/vllm_engine.py:751
          - ray/llm/_internal/serve/engines/vllm/vllm_engine.py:781
          - ray/llm/_internal/serve/engines/vllm/vllm_engine.py:819
          - ray/llm/_internal/serve/engines/vllm/vllm_engine.py:844
          - ray/llm/_internal/serve/engines/vllm/vllm_engine.py:873
          - ray/llm/_internal/serve/routing_policies/kv_aware/tokenizer.py:148
          - ray/llm/_internal/serve/routing_policies/kv_aware/vllm/tokenizer.py:143
          - ray/llm/_internal/serve/utils/server_utils.py:164-177
        what: It is no longer a ValueError, so the handlers and pydantic let it through and a bad
          request gets status 500.
      - kind: meaning
        upstream: "vllm.v1.engine.async_llm:AsyncLLM.generate"
        places:
          - ray/llm/_internal/serve/engines/vllm/vllm_engine.py:349-353
          - ray/llm/_internal/serve/engines/vllm/vllm_engine.py:675-679
          - ray/llm/_internal/serve/engines/vllm/vllm_engine.py:710-714
          - ray/llm/_internal/serve/engines/vllm/vllm_engine.py:747-751
          - ray/llm/_internal/serve/engines/vllm/vllm_engine.py:776-781
          - ray/llm/_internal/serve/engines/vllm/vllm_engine.py:814-819
        what: Like encode, it now wraps a plain ValueError in EngineGenerateError, so a bad request
          is reported as an engine failure.
  - before: "2.55.1"
    after: "2.56.1"
    from: "0.18.0"
    onto: "0.22.0"
    breaks:
      - kind: member
        upstream: "vllm.entrypoints.pooling.score.serving:ServingScores.create_score"
        places:
          - ray/llm/_internal/serve/engines/vllm/vllm_engine.py:671-674
          - ray/llm/_internal/serve/engines/vllm/vllm_engine.py:679-682
        what: It is gone, and the object is now called directly and returns an HTTP response.
      - kind: type
        upstream: "vllm.engine.arg_utils:EngineArgs.quantization_config"
        places:
          - ray/llm/_internal/serve/engines/vllm/vllm_engine.py:81
        what: The new field's annotation names a class that is imported only for type checking, so
          get_type_hints raises NameError.
    verdicts:
      - run: before
        code: missing-module
        target: "vllm.inputs.data:TokensPrompt"
        real: true
        why: The module is gone, and the batch stage builds its prompts through it.
      - run: before
        code: missing-module
        target: "vllm.inputs.data:TextPrompt"
        real: true
        why: The module is gone, and the batch stage builds its prompts through it.
      - run: before
        code: missing-member
        target: "vllm.entrypoints.pooling.score.serving:ServingScores.create_score"
        real: true
        why: It is a labelled break.
  - before: "2.54.1"
    after: "2.55.1"
    from: "0.15.0"
    onto: "0.18.0"
    breaks:
      - kind: meaning
        upstream: "vllm.entrypoints.openai.api_server:init_app_state"
        places:
          - ray/llm/_internal/serve/engines/vllm/vllm_engine.py:319-323
          - ray/llm/_internal/serve/engines/vllm/vllm_engine.py:326-330
        what: It sets only the serving objects of the new optional supported_tasks, by default
          generation alone, so reading the others raises AttributeError.
      - kind: member
        upstream: "vllm.entrypoints.pooling:init_pooling_state.openai_serving_embedding"
        places:
          - ray/llm/_internal/serve/engines/vllm/vllm_engine.py:328
          - ray/llm/_internal/serve/engines/vllm/vllm_engine.py:330
        what: The state's openai_serving_embedding and openai_serving_scores are now
          serving_embedding and serving_scores.
      - kind: member
        upstream: "vllm.entrypoints.pooling.embed.serving:OpenAIServingEmbedding.create_embedding"
        places:
          - ray/llm/_internal/serve/engines/vllm/vllm_engine.py:360-362
          - ray/llm/_internal/serve/engines/vllm/vllm_engine.py:552-562
        what: It is gone, and the object is now called directly and returns an HTTP response.
      - kind: meaning
        upstream: "vllm.entrypoints.openai.chat_completion.serving:OpenAIServingChat.create_chat_completion"
        places:
          - ray/llm/_internal/serve/engines/vllm/vllm_engine.py:494-497
          - ray/llm/_internal/serve/engines/vllm/vllm_engine.py:522-525
          - ray/llm/_internal/serve/engines/vllm/vllm_engine.py:577-581
          - ray/llm/_internal/serve/engines/vllm/vllm_engine.py:608-611
          - ray/llm/_internal/serve/engines/vllm/vllm_engine.py:628-631
        what: Like the other serving methods, it now raises ValueError for a bad request instead of
          returning an ErrorResponse.
      - kind: call
        upstream: "vllm.v1.engine.async_llm:AsyncLLM.encode"
        places:
          - ray/llm/_internal/batch/stages/vllm_engine_stage.py:516-524
        what: It lost truncate_prompt_tokens in favour of tokenization_kwargs.
      - kind: member
        upstream: "vllm.pooling_params:PoolingParams.truncate_prompt_tokens"
        places:
          - ray/llm/_internal/batch/stages/vllm_engine_stage.py:427-430
          - ray/llm/_internal/batch/stages/vllm_engine_stage.py:523
        what: The field is gone, so it can be neither read nor passed on from a row's
          pooling_params.
    verdicts:
      - run: before
        code: bad-call
        target: "vllm.v1.engine.async_llm:AsyncLLM.encode"
        real: true
        why: It is a labelled break.
  - before: "2.53.0"
    after: "2.54.1"
    from: "0.12.0"
    onto: "0.15.0"
    breaks:
      - kind: call
        upstream: "vllm.engine.arg_utils:AsyncEngineArgs"
        places:
          - ray/llm/_internal/batch/stages/vllm_engine_stage.py:247
          - ray/llm/_internal/batch/stages/vllm_engine_stage.py:264-266
          - ray/llm/_internal/batch/stages/vllm_engine_stage.py:620
        what: It lost task, which the batch stage always puts in the keyword arguments.
      - kind: type
        upstream: "vllm.entrypoints.pooling.score.protocol:ScoreRequest"
        places:
          - ray/llm/_internal/serve/core/configs/openai_api_models.py:105
        what: The class became a union of three classes, which cannot be subclassed.
    verdicts:
      - run: before
        code: bad-call
        target: "vllm:AsyncEngineArgs"
        real: true
        why: It is a labelled break.
      - run: before
        code: changed-type
        target: "vllm.entrypoints.pooling.score.protocol:ScoreRequest"
        real: true
        why: It is a labelled break.
  - before: "2.52.1"
    after: "2.53.0"
    from: "0.11.0"
    onto: "0.12.0"
    breaks:
      - kind: call
        upstream: "vllm.entrypoints.openai.api_server:init_app_state"
        places:
          - ray/llm/_internal/serve/engines/vllm/vllm_engine.py:203-209
        what: It lost vllm_config.
      - kind: call
        upstream: "vllm.sampling_params:SamplingParams"
        places:
          - ray/llm/_internal/batch/stages/vllm_engine_stage.py:286-289
        what: It lost guided_decoding in favour of structured_outputs.
      - kind: member
        upstream: "vllm.envs:VLLM_USE_V1"
        places:
          - ray/llm/_internal/serve/engines/vllm/vllm_engine.py:138
        what: The setting is gone, so reading it from the module raises AttributeError.
      - kind: call
        upstream: "vllm.entrypoints.openai.cli_args:FrontendArgs.tokens_only"
        places:
          - ray/llm/_internal/serve/engines/vllm/vllm_engine.py:198-201
        what: Both the frontend's and the engine's arguments have this new field, so unpacking both
          into one Namespace raises TypeError.
      - kind: meaning
        upstream: "vllm.v1.engine.async_llm:AsyncLLM.generate"
        places:
          - ray/llm/_internal/batch/stages/vllm_engine_stage.py:353-357
        what: It now asserts that each output is a RequestOutput, so embedding requests must go
          through encode.
    verdicts:
      - run: before
        code: missing-name
        target: "vllm.sampling_params:GuidedDecodingParams"
        real: true
        why: The class is gone, and a row that asks for guided decoding reaches it.
      - run: before
        code: bad-call
        target: "vllm:SamplingParams"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-name
        target: "vllm.utils:get_ip"
        real: true
        why: The function moved with no alias, and the NIXL connector calls it unless the host is
          already set.
      - run: before
        code: missing-name
        target: "vllm.envs:VLLM_USE_V1"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.entrypoints.openai.api_server:init_app_state"
        real: true
        why: It is a labelled break.
  - before: "2.49.2"
    after: "2.50.1"
    from: "0.10.0"
    onto: "0.10.2"
    breaks:
      - kind: member
        upstream: "vllm.entrypoints.openai.protocol:ErrorResponse.message"
        places:
          - ray/llm/_internal/serve/deployments/llm/vllm/vllm_engine.py:353
          - ray/llm/_internal/serve/deployments/routers/router.py:424-426
          - ray/llm/_internal/serve/deployments/routers/router.py:473-475
          - ray/llm/_internal/serve/deployments/routers/middleware.py:73
          - ray/llm/_internal/serve/deployments/routers/middleware.py:118
          - ray/llm/_internal/serve/deployments/utils/server_utils.py:113-117
        what: The fields message, type and code moved into a nested ErrorInfo, held by the required
          field error.
      - kind: call
        upstream: "vllm.engine.arg_utils:AsyncEngineArgs"
        places:
          - ray/llm/_internal/batch/stages/vllm_engine_stage.py:173-175
          - ray/llm/_internal/batch/stages/vllm_engine_stage.py:478
        what: It lost disable_log_requests in favour of enable_log_requests, and the batch stage
          still passes it.
    verdicts:
      - run: before
        code: bad-call
        target: "vllm.entrypoints.openai.protocol:ErrorResponse"
        real: true
        why: The middleware builds its heir for every error, without the new required field.
      - run: before
        code: missing-member
        target: "vllm.entrypoints.openai.protocol:ErrorResponse.message"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.entrypoints.openai.protocol:ErrorResponse.code"
        real: true
        why: It is a labelled break, since the field moved into the nested error.
      - run: before
        code: missing-member
        target: "vllm.entrypoints.openai.protocol:ErrorResponse.type"
        real: true
        why: It is a labelled break, since the field moved into the nested error.
      - run: after
        code: missing-member
        target: "vllm.entrypoints.openai.protocol:ErrorResponse.message"
        real: true
        why: The port missed the score route, which still reads the field from the response instead
          of its nested error.
      - run: after
        code: missing-member
        target: "vllm.entrypoints.openai.protocol:ErrorResponse.code"
        real: true
        why: The port missed the score route, which still reads the field from the response instead
          of its nested error.
      - run: after
        code: missing-member
        target: "vllm.entrypoints.openai.protocol:ErrorResponse.type"
        real: true
        why: The port missed the score route, which still reads the field from the response instead
          of its nested error.
  - before: "2.46.0"
    after: "2.47.1"
    from: "0.8.5"
    onto: "0.9.0.1"
    breaks:
      - kind: call
        upstream: "vllm.entrypoints.chat_utils:resolve_chat_template_content_format"
        places:
          - ray/llm/_internal/serve/deployments/llm/vllm/vllm_engine.py:237-247
        what: It now requires model_config.
      - kind: call
        upstream: "vllm.entrypoints.chat_utils:apply_hf_chat_template"
        places:
          - ray/llm/_internal/serve/deployments/llm/vllm/vllm_engine.py:495-505
        what: It now requires model_config.
    verdicts:
      - run: before
        code: bad-call
        target: "vllm.entrypoints.chat_utils:resolve_chat_template_content_format"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.entrypoints.chat_utils:apply_hf_chat_template"
        real: true
        why: It is a labelled break.
      - run: after
        code: new-abstract-method
        target: "vllm.v1.metrics.loggers:StatLoggerBase.log_engine_initialized"
        real: true
        why: With log_engine_metrics on, the V1 engine instantiates this logger, which lacks the new
          abstract method.
