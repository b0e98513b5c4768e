patchkit: 1
patches:
  llama-flash-attention:
    add: transformers.models.llama.modeling_llama:LlamaFlashAttention2
    code: |
      class LlamaFlashAttention2(LlamaAttention):
          def __init__(self, *args, **kwargs):
              raise NotImplementedError("LlamaFlashAttention2 went in 4.48; use LlamaAttention")
    why: &why Old models import it for a table of attention classes, whether they use it or not.
  llama-sdpa-attention:
    add: transformers.models.llama.modeling_llama:LlamaSdpaAttention
    code: |
      class LlamaSdpaAttention(LlamaAttention):
          def __init__(self, *args, **kwargs):
              raise NotImplementedError("LlamaSdpaAttention went in 4.48; use LlamaAttention")
    why: *why
