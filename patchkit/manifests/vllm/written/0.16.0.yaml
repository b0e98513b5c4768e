patchkit: 1
patches:
  score-truncation:
    signature: vllm.entrypoints.llm:LLM.score
    old: (..., truncate_prompt_tokens=None)
    to_new: &truncation
      tokenization_kwargs: |
        (tokenization_kwargs if truncate_prompt_tokens is None
         else {**(tokenization_kwargs or {}), "truncate_prompt_tokens": truncate_prompt_tokens})
    why: Truncation became an option of tokenization.
  async-encode-truncation:
    signature: vllm.v1.engine.async_llm:AsyncLLM.encode
    old: (..., truncate_prompt_tokens=None)
    to_new: *truncation
    why: Truncation became an option of tokenization.
  pooling-activation:
    signature: vllm.pooling_params:PoolingParams
    old: (..., normalize=None, softmax=None, activation=None)
    to_new:
      use_activation: |
        next((each for each in (normalize, softmax, activation) if each is not None), use_activation)
    why: Each kind of model took one of the three, for its last step. They became one switch.
  seed-everything:
    # What `add` supplies is read only after the platform's __getattr__, which logs that it lacks the name.
    edit: vllm.platforms.interface:Platform
    when: lacks vllm.platforms.interface:Platform.seed_everything
    append: |
      @classmethod
      def seed_everything(cls, seed=None):
          import random

          import numpy

          if seed is not None:
              for set_seed in (random.seed, numpy.random.seed, torch.manual_seed):
                  set_seed(seed)
    why: It gave way to set_random_seed, which also needs a method that an old platform lacks.
  accelerator-view:
    moved: vllm.utils.torch_utils:get_cuda_view_from_cpu_tensor
    to: vllm.utils.torch_utils:get_accelerator_view_from_cpu_tensor
    why: Renamed when it came to serve other devices too.
  all-reduce-fusion:
    moved: vllm.compilation.collective_fusion:AllReduceFusionPass
    to: vllm.compilation.passes.fusion.allreduce_rms_fusion:AllReduceFusionPass
    why: The module was split.
  is-embeds-prompt:
    add: vllm.inputs.data:is_embeds_prompt
    code: |
      def is_embeds_prompt(prompt):
          return isinstance(prompt, dict) and prompt.keys() & {"prompt_embeds", "prompt_token_ids"} == {"prompt_embeds"}
    why: &prompts The renderers now tell the kinds of prompt apart. The prompts are the same dictionaries.
  is-tokens-prompt:
    add: vllm.inputs.data:is_tokens_prompt
    code: |
      def is_tokens_prompt(prompt):
          return isinstance(prompt, dict) and "prompt_token_ids" in prompt and "prompt_embeds" not in prompt
    why: *prompts
  is-encoder-decoder-prompt:
    add: vllm.inputs.parse:is_explicit_encoder_decoder_prompt
    code: |
      def is_explicit_encoder_decoder_prompt(prompt):
          return isinstance(prompt, dict) and "encoder_prompt" in prompt
    why: *prompts
  build-encoder-decoder-prompt:
    add: vllm.inputs:build_explicit_enc_dec_prompt
    code: |
      def build_explicit_enc_dec_prompt(encoder_prompt, decoder_prompt, mm_processor_kwargs=None):
          options = mm_processor_kwargs or {}
          return dict(encoder_prompt=encoder_prompt, decoder_prompt=decoder_prompt, mm_processor_kwargs=options)
    why: &pairs The helper went, and the prompts are the same dictionaries.
  zip-encoder-decoder-prompts:
    add: vllm.inputs:zip_enc_dec_prompts
    code: |
      def zip_enc_dec_prompts(enc_prompts, dec_prompts, mm_processor_kwargs=None):
          import itertools

          is_shared = mm_processor_kwargs is None or isinstance(mm_processor_kwargs, dict)
          all_options = itertools.repeat(mm_processor_kwargs) if is_shared else mm_processor_kwargs
          return [
              dict(encoder_prompt=encoder, decoder_prompt=decoder, mm_processor_kwargs=options or {})
              for encoder, decoder, options in zip(enc_prompts, dec_prompts, all_options)
          ]
    why: *pairs
  unzip-encoder-decoder-prompts:
    add: vllm.inputs:to_enc_dec_tuple_list
    code: |
      def to_enc_dec_tuple_list(enc_dec_prompts):
          return [(pair["encoder_prompt"], pair["decoder_prompt"]) for pair in enc_dec_prompts]
    why: *pairs
  scatter-placeholders:
    add: vllm.v1.worker.utils:scatter_mm_placeholders
    code: |
      def scatter_mm_placeholders(embeds, is_embed):
          if is_embed is None:
              return embeds
          gaps = embeds.new_full((len(is_embed), embeds.shape[-1]), float("nan"))
          return gaps.index_put_((is_embed,), embeds)
    why: &placeholders vLLM's own runner now caches only the embeddings. Those of plugins use this pair.
  gather-placeholders:
    add: vllm.v1.worker.utils:gather_mm_placeholders
    code: |
      def gather_mm_placeholders(placeholders, is_embed):
          return placeholders if is_embed is None else placeholders[is_embed]
    why: *placeholders
