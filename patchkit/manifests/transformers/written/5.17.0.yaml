patchkit: 1
patches:
  inverted-mask:
    add: transformers.modeling_utils:ModuleUtilsMixin.invert_attention_mask
    code: |
      def invert_attention_mask(self, encoder_attention_mask):
          mask = encoder_attention_mask
          mask = mask[:, None] if mask.dim() == 3 else mask[:, None, None]
          return (1.0 - mask.to(self.dtype)) * torch.finfo(self.dtype).min
  extended-mask:
    add: transformers.modeling_utils:ModuleUtilsMixin.get_extended_attention_mask
    code: |
      def get_extended_attention_mask(self, attention_mask, input_shape, device=None, dtype=None):
          if attention_mask.dim() not in (2, 3):
              raise ValueError(f"attention_mask has the wrong shape {attention_mask.shape}")
          dtype = dtype or self.dtype
          mask = attention_mask.to(dtype)
          if mask.dim() == 2:
              mask = mask[:, None]
              if getattr(self.config, "is_decoder", False):
                  new, total = input_shape[1], mask.shape[-1]
                  mask = mask * mask.new_ones(new, total).tril(total - new)
          return (1.0 - mask[:, None]) * torch.finfo(dtype).min
