# Calls that give something else now. Each old result goes only to a caller that has no use for the current one.
patchkit: 1
when: transformers>=5
patches:
  chat-tokens:
    wrap: transformers.tokenization_utils_base:PreTrainedTokenizerBase.apply_chat_template
    code: |
      def tokens_for_old_callers(original, self, *args, **kwargs):
          encoding = original(self, *args, **kwargs)
          if "return_dict" in kwargs or not isinstance(encoding, BatchEncoding):
              return encoding
          from patchkit.runtime.result_uses import wants_old_result

          signs = [
              *["model.generate()", "tokenizer.decode()", "tokenizer.batch_decode()", "len()"],
              *["torch.tensor()", "torch.LongTensor()", "np.array()", "input_ids=", "prompt_token_ids="],
              *["[slice]", "arithmetic", "== [one]", "== [many]"],
          ]
          tokens = encoding["input_ids"]
          is_old = wants_old_result("apply_chat_template", tokens, encoding, signs, (".to",))
          return tokens if is_old else encoding
    why: It gave the tokens alone, unless return_dict was set.
  token-by-token:
    wrap: transformers.tokenization_utils_base:PreTrainedTokenizerBase.batch_decode
    code: |
      def each_for_old_callers(original, self, sequences, *args, **kwargs):
          texts = original(self, sequences, *args, **kwargs)
          if len(texts) != 1 or not hasattr(sequences, "__len__") or len(sequences) < 2:
              return texts
          from patchkit.runtime.result_uses import wants_old_result

          each = original(self, [[token] for token in to_py_obj(sequences)], *args, **kwargs)
          signs = ["iteration", "enumerate()", "zip()", "len()", "[slice]", "== [many]"]
          return each if wants_old_result("batch_decode", each, texts, signs) else texts
    why: Given one sequence, it decoded each token by itself. It now gives a list of one text.

  clip-text:
    wrap: transformers.models.clip.modeling_clip:CLIPModel.get_text_features
    code: &features |
      def tensor_for_old_callers(original, self, *args, **kwargs):
          output = original(self, *args, **kwargs)
          if "return_dict" in kwargs or isinstance(output, tuple) or torch.compiler.is_compiling():
              return output
          from patchkit.runtime.result_uses import wants_old_result

          signs = [
              *["F.normalize()", "functional.normalize()", "torch.norm()", "torch.matmul()", "arithmetic"],
              *["F.cosine_similarity()", "functional.cosine_similarity()", "torch.cosine_similarity()"],
          ]
          features = output.pooler_output
          return features if wants_old_result(original.__name__, features, output, signs) else output
    why: &pooled It gave the tensor that is now the output's pooler_output.
  clip-image: {wrap: "transformers.models.clip.modeling_clip:CLIPModel.get_image_features", code: *features, why: *pooled}
  siglip-text: {wrap: "transformers.models.siglip.modeling_siglip:SiglipModel.get_text_features", code: *features, why: *pooled}
  siglip-image: {wrap: "transformers.models.siglip.modeling_siglip:SiglipModel.get_image_features", code: *features, why: *pooled}

  attention-weights:
    wrap: transformers.integrations.sdpa_attention:sdpa_attention_forward
    when: has transformers.utils.output_capturing:_active_collector
    code: |
      def with_weights(original, module, query, key, value, attention_mask, dropout=0.0, *args, **kwargs):
          is_asked = kwargs.pop("output_attentions", False)
          if not is_asked and not torch.compiler.is_compiling():
              from transformers.utils.output_capturing import _active_collector

              is_asked = "attentions" in (_active_collector.get() or ())  # GPT-2 keeps the keyword back
          output, weights = original(module, query, key, value, attention_mask, dropout, *args, **kwargs)
          if is_asked:
              # Attention over the rows of the identity gives its own weights, under any mask.
              identity = torch.eye(key.shape[2], dtype=value.dtype, device=value.device)
              identity = identity.expand(*value.shape[:2], -1, -1)
              weights, _ = original(module, query, key, identity, attention_mask, 0.0, *args, **kwargs)
              weights = weights.transpose(1, 2)
          return output, weights
    why: With output_attentions, a model fell back on eager attention. Now its attentions are empty.
