# Model-labelled, from the plugin's two releases and vLLM's, before any tool was run on them.
# Imports are left out.
# Each release of vLLM is the newest that TRL's vllm extra allows.
project: trl
package: trl
upgrades:
  - before: "0.26.2"
    after: "0.27.0"
    from: "0.11.2"
    onto: "0.12.0"
    breaks:
      - kind: call
        upstream: "vllm.sampling_params:SamplingParams.guided_decoding"
        places:
          - trl/scripts/vllm_serve.py:582-586
          - trl/scripts/vllm_serve.py:715-719
          - trl/trainer/grpo_trainer.py:1363-1368
          - trl/trainer/rloo_trainer.py:1091-1095
          - trl/experimental/openenv/utils.py:46-63
          - trl/experimental/gold/gold_trainer.py:1694-1703
          - trl/experimental/online_dpo/online_dpo_trainer.py:523-524
        what: SamplingParams lost it in favour of structured_outputs.
    verdicts:
      - run: before
        code: dead-monkeypatch
        target: "vllm.transformers_utils.tokenizer:get_cached_tokenizer"
        real: false
        why: The patch is idle, but vLLM 0.12.0 has the same fix, so nothing misbehaves.
      - run: before
        code: bad-call
        target: "vllm:SamplingParams"
        real: true
        why: It is a labelled break.
      - run: after
        code: dead-monkeypatch
        target: "vllm.transformers_utils.tokenizer:get_cached_tokenizer"
        real: false
        why: The patch is applied only below vLLM 0.12.0.
  - before: "1.12.0"
    after: "1.13.0"
    from: "0.27.1"
    onto: "0.28.0"
    within:
      - trl/generation
      - trl/scripts/vllm_serve.py
    breaks:
      - kind: member
        upstream: "vllm.distributed.weight_transfer.nccl_engine:NCCLWeightTransferEngine.trainer_init"
        places:
          - trl/generation/vllm_client.py:725
        what: It is gone.
      - kind: member
        upstream: "vllm.distributed.weight_transfer.nccl_engine:NCCLWeightTransferEngine.trainer_send_weights"
        places:
          - trl/generation/vllm_client.py:800-803
        what: It is gone.
      - kind: meaning
        upstream: "vllm.distributed.weight_transfer.nccl_engine:NCCLWeightTransferUpdateInfo.packed"
        places:
          - trl/generation/vllm_client.py:701-706
          - trl/generation/vllm_client.py:792
        what: It moved to the init info, and the client still posts it with each update.
    verdicts:
      - run: before
        code: missing-member
        target: "vllm.distributed.weight_transfer.nccl_engine:NCCLWeightTransferEngine.trainer_init"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.distributed.weight_transfer.nccl_engine:NCCLWeightTransferEngine.trainer_send_weights"
        real: true
        why: It is a labelled break.
      - run: after
        code: missing-member
        target: "vllm.distributed.weight_transfer.nccl_engine:NCCLWeightTransferEngine.trainer_init"
        real: false
        why: The call is in the branch for vLLM below 0.28.0.
      - run: after
        code: missing-member
        target: "vllm.distributed.weight_transfer.nccl_engine:NCCLWeightTransferEngine.trainer_send_weights"
        real: false
        why: The call is in the branch for vLLM below 0.28.0.
  - before: "1.13.0"
    after: "1.14.0"
    from: "0.28.0"
    onto: "0.30.0"
    within:
      - trl/generation
      - trl/scripts/vllm_serve.py
    breaks:
      - kind: meaning
        upstream: "vllm.entrypoints.scale_out.factories:register_scale_out_api_routers"
        places:
          - trl/scripts/vllm_serve.py:262-269
          - trl/generation/vllm_client.py:334
          - trl/generation/vllm_client.py:454
        what: The render and generate routes now exist only under --enable-scale-out.
  - before: "1.16.0"
    after: "1.17.1"
    from: "0.31.0"
    onto: "0.32.0"
    within:
      - trl/generation
      - trl/scripts/vllm_serve.py
    breaks:
      - kind: type
        upstream: "vllm.entrypoints.scale_out.token_in_token_out.protocol:GenerateResponseChoice.logprobs"
        places:
          - trl/generation/vllm_client.py:118
          - trl/generation/vllm_client.py:496
        what: The reply's entries have an integer token_id in place of the token string.
  - before: "1.17.1"
    after: "1.21.0"
    from: "0.32.0"
    onto: "0.35.0"
    within:
      - trl/generation
      - trl/scripts/vllm_serve.py
    breaks:
      - kind: meaning
        upstream: "vllm.entrypoints.llm:LLM.__init__"
        places:
          - trl/generation/vllm_generation.py:356-375
        what: The extensible KV cache is on by default and caps the allocator that the trainer shares.
      - kind: meaning
        upstream: "vllm.config.model:ModelConfig.max_logprobs"
        places:
          - trl/scripts/vllm_serve.py:273-274
        what: Warm-up now measures prompt logprobs, so -1 reserves memory for the whole vocabulary.
      - kind: meaning
        upstream: "vllm.v1.worker.gpu_worker:Worker.finish_weight_update"
        places:
          - trl/generation/vllm_generation.py:446-490
        what: An update must now resend all that was first loaded, and persistent buffers are left out.
