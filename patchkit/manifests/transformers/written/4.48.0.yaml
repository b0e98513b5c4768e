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

  # Sizes that an attention module copied from its config.
  llama-heads:
    add: transformers.models.llama.modeling_llama:LlamaAttention.num_heads
    code: &heads |
      _patchkit.unless_probed(property(lambda self: self.config.num_attention_heads))
  llama-key-value-heads:
    add: transformers.models.llama.modeling_llama:LlamaAttention.num_key_value_heads
    code: &key-value-heads |
      _patchkit.unless_probed(property(lambda self: self.config.num_key_value_heads))
  llama-hidden-size:
    add: transformers.models.llama.modeling_llama:LlamaAttention.hidden_size
    code: &hidden-size |
      _patchkit.unless_probed(property(lambda self: self.config.hidden_size))
  mistral-heads:
    add: transformers.models.mistral.modeling_mistral:MistralAttention.num_heads
    code: *heads
  mistral-key-value-heads:
    add: transformers.models.mistral.modeling_mistral:MistralAttention.num_key_value_heads
    code: *key-value-heads
  mistral-hidden-size:
    add: transformers.models.mistral.modeling_mistral:MistralAttention.hidden_size
    code: *hidden-size
  qwen2-heads:
    add: transformers.models.qwen2.modeling_qwen2:Qwen2Attention.num_heads
    code: *heads
  qwen2-key-value-heads:
    add: transformers.models.qwen2.modeling_qwen2:Qwen2Attention.num_key_value_heads
    code: *key-value-heads
  qwen2-hidden-size:
    add: transformers.models.qwen2.modeling_qwen2:Qwen2Attention.hidden_size
    code: *hidden-size
