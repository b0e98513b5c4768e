patchkit: 1
patches:
  padding-side:
    signature: transformers.tokenization_utils_base:PreTrainedTokenizerBase._pad
    old: >
      (self, encoded_inputs, max_length=None, padding_strategy=PaddingStrategy.DO_NOT_PAD,
      pad_to_multiple_of=None, return_attention_mask=None)
    why: It gained padding_side in 4.45, the catalogue's first release. Older overrides lack that.
