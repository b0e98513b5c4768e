# A model's reasoning was the field reasoning_content of an answer, and from 0.11.1 to 0.15 had both names.
# `moved` would refuse a call that gives both, which works today. Only one is stored, since the server clears that one.
patchkit: 1
when: vllm>=0.25
patches:
  reasoning-of-a-chunk:
    edit: vllm.entrypoints.openai.engine.protocol:DeltaMessage
    needs: [chunk-for-old-clients]
    append: &old-name |
      def model_post_init(self, context):
          old = (self.model_extra or {}).get("reasoning_content")
          if old is not None and self.reasoning in (None, old):
              self.reasoning = self.model_extra.pop("reasoning_content")

      def __getattr__(self, name):
          if name == "reasoning_content" and name not in (self.model_extra or ()):
              return self.reasoning
          return super().__getattr__(name)
    why: &parsers An old reasoning parser passes it, and the server would take it for an unknown field.
  reasoning-of-a-message:
    edit: vllm.entrypoints.openai.chat_completion.protocol:ChatMessage
    needs: [message-for-old-clients]
    append: *old-name
    why: *parsers
  chunk-for-old-clients:
    wrap: vllm.entrypoints.openai.engine.protocol:DeltaMessage._serialize
    code: &both |
      def under_both_names(original, self, handler):
          data = original(self, handler)
          if data.get("reasoning") is not None:
              data.setdefault("reasoning_content", data["reasoning"])
          return data
    why: &clients An old client reads only the old name, and would lose the reasoning without an error.
  message-for-old-clients:
    wrap: vllm.entrypoints.openai.chat_completion.protocol:ChatMessage._serialize
    code: *both
    why: *clients
