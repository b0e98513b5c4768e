# vLLM 0.19.0 gathered the types of prompts and inputs in vllm.inputs, and split vllm.inputs.data in two.
patchkit: 1
when: vllm>=0.18
patches:
  multimodal-data-dict:
    moved: vllm.multimodal.inputs:MultiModalDataDict
    to: vllm.inputs:MultiModalDataDict
  modality-data:
    moved: vllm.multimodal.inputs:ModalityData
    to: vllm.inputs:ModalityData
  multimodal-data-builtins:
    moved: vllm.multimodal.inputs:MultiModalDataBuiltins
    to: vllm.inputs:MultiModalDataBuiltins
  multimodal-uuid-dict:
    moved: vllm.multimodal.inputs:MultiModalUUIDDict
    to: vllm.inputs:MultiModalUUIDDict
  multimodal-hashes:
    moved: vllm.multimodal.inputs:MultiModalHashes
    to: vllm.inputs:MultiModalHashes
  data-prompt:
    moved: vllm.inputs.data:DataPrompt
    to: vllm.inputs.llm:DataPrompt
  decoder-only-prompt:
    moved: vllm.inputs.data:DecoderOnlyPrompt
    to: vllm.inputs.llm:DecoderOnlyPrompt
  decoder-prompt:
    moved: vllm.inputs.data:DecoderPrompt
    to: vllm.inputs.llm:DecoderPrompt
  embeds-prompt:
    moved: vllm.inputs.data:EmbedsPrompt
    to: vllm.inputs.llm:EmbedsPrompt
  encoder-decoder-prompt:
    moved: vllm.inputs.data:EncoderDecoderPrompt
    to: vllm.inputs.llm:EncoderDecoderPrompt
  encoder-prompt:
    moved: vllm.inputs.data:EncoderPrompt
    to: vllm.inputs.llm:EncoderPrompt
  explicit-encoder-decoder-prompt:
    moved: vllm.inputs.data:ExplicitEncoderDecoderPrompt
    to: vllm.inputs.llm:ExplicitEncoderDecoderPrompt
  prompt-type:
    moved: vllm.inputs.data:PromptType
    to: vllm.inputs.llm:PromptType
  singleton-prompt:
    moved: vllm.inputs.data:SingletonPrompt
    to: vllm.inputs.llm:SingletonPrompt
  text-prompt:
    moved: vllm.inputs.data:TextPrompt
    to: vllm.inputs.llm:TextPrompt
  tokens-prompt:
    moved: vllm.inputs.data:TokensPrompt
    to: vllm.inputs.llm:TokensPrompt
  token-inputs:
    moved: vllm.inputs.data:TokenInputs
    to: vllm.inputs.engine:TokensInput
  token-inputs-function:
    moved: vllm.inputs.data:token_inputs
    to: vllm.inputs.engine:tokens_input
  embeds-inputs:
    moved: vllm.inputs.data:EmbedsInputs
    to: vllm.inputs.engine:EmbedsInput
  embeds-inputs-function:
    moved: vllm.inputs.data:embeds_inputs
    to: vllm.inputs.engine:embeds_input
  decoder-only-inputs:
    moved: vllm.inputs.data:DecoderOnlyInputs
    to: vllm.inputs.engine:DecoderOnlyEngineInput
  encoder-decoder-inputs:
    moved: vllm.inputs.data:EncoderDecoderInputs
    to: vllm.inputs.engine:EncoderDecoderInput
  singleton-inputs:
    moved: vllm.inputs.data:SingletonInputs
    to: vllm.inputs.engine:SingletonInput
  processor-inputs:
    moved: vllm.inputs.data:ProcessorInputs
    to: vllm.inputs.engine:EngineInput
  split-enc-dec-inputs:
    moved: vllm.inputs.parse:split_enc_dec_inputs
    to: vllm.inputs.engine:split_enc_dec_input
