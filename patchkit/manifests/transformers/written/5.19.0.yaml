patchkit: 1
patches:
  rotary-device:
    wrap: transformers.models.llama.modeling_llama:LlamaRotaryEmbedding.__init__
    when: transformers>=5.19
    code: |
      def on_device(original, self, config, device=None):
          original(self, config)
          if device is not None:
              self.to(device)
