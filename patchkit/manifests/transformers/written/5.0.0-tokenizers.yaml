patchkit: 1
patches:
  own-lookup:
    wrap: transformers.tokenization_utils_base:PreTrainedTokenizerBase.__getattr__
    when: transformers>=5
    code: |
      def without_aliases(original, self, key):
          value = original(self, key)
          if type(value).__module__.startswith("patchkit."):
              raise AttributeError(f"{type(self).__name__} has no attribute {key}")
          return value
    why: It falls back on whatever a class holds under the name, and would hand out a hidden alias.
  additional-special-tokens:
    add: transformers.tokenization_utils_base:PreTrainedTokenizerBase.additional_special_tokens
    when: transformers>=5
    code: |
      @property
      def additional_special_tokens(self):
          return self.extra_special_tokens

      @additional_special_tokens.setter
      def additional_special_tokens(self, tokens):
          self.extra_special_tokens = tokens
  additional-special-tokens-ids:
    add: transformers.tokenization_utils_base:PreTrainedTokenizerBase.additional_special_tokens_ids
    when: transformers>=5
    code: |
      @property
      def additional_special_tokens_ids(self):
          return self.extra_special_tokens_ids
  special-tokens-map-extended:
    add: transformers.tokenization_utils_base:PreTrainedTokenizerBase.special_tokens_map_extended
    when: transformers>=5
    code: |
      @property
      def special_tokens_map_extended(self):
          tokens = {role: token for role, token in self._special_tokens_map.items() if token}
          if self._extra_special_tokens:
              tokens["additional_special_tokens"] = list(self._extra_special_tokens)
          return tokens
  all-special-tokens-extended:
    add: transformers.tokenization_utils_base:PreTrainedTokenizerBase.all_special_tokens_extended
    when: transformers>=5
    code: |
      @property
      def all_special_tokens_extended(self):
          tokens, by_text = [*self._special_tokens_map.values(), *self._extra_special_tokens], {}
          for token in filter(None, tokens):
              by_text.setdefault(str(token), token)
          return list(by_text.values())
  replace-additional:
    signature: transformers.tokenization_utils_base:PreTrainedTokenizerBase.add_special_tokens
    old: (self, special_tokens_dict, replace_additional_special_tokens=True)
    to_new: {replace_extra_special_tokens: replace_additional_special_tokens}
  encode-plus:
    add: transformers.tokenization_utils_base:PreTrainedTokenizerBase.encode_plus
    when: transformers>=5
    code: |
      def encode_plus(self, text, text_pair=None, add_special_tokens=True, **kwargs):
          if not isinstance(text, (list, tuple)) or kwargs.get("is_split_into_words"):
              return self(text, text_pair, add_special_tokens=add_special_tokens, **kwargs)
          if len(text) == 2 and text_pair is None and isinstance(text[0], str):
              raise TypeError(
                  "a slow tokenizer took two strings for tokens, and a fast one for a pair of texts. "
                  "Pass convert_tokens_to_ids(tokens), or the two texts apart"
              )

          def as_ids(given):
              """A slow tokenizer took a list for tokens, where a call now takes it for a batch."""
              tokens = self.tokenize(given) if isinstance(given, str) else given
              return [self.convert_tokens_to_ids(one) if isinstance(one, str) else one for one in tokens]

          pair = None if text_pair is None else as_ids(text_pair)
          options = {"add_special_tokens": add_special_tokens, "prepend_batch_axis": True}
          return _prepared(self, as_ids(text), pair, **options, **kwargs)
  pad-to-max-length:
    wrap: transformers.tokenization_utils_base:PreTrainedTokenizerBase._get_padding_truncation_strategies
    when: transformers>=5
    code: |
      def with_old_padding(original, self, padding=False, truncation=None, max_length=None, *args, **kwargs):
          if kwargs.pop("pad_to_max_length", False) and padding is False:
              padding = "longest" if max_length is None else "max_length"
              if truncation is None and max_length is not None:
                  truncation = "longest_first"
          return original(self, padding, truncation, max_length, *args, **kwargs)
    why: pad_to_max_length is now ignored.
  batch-encode-plus:
    add: transformers.tokenization_utils_base:PreTrainedTokenizerBase.batch_encode_plus
    when: transformers>=5
    code: |
      def batch_encode_plus(self, batch_text_or_text_pairs, add_special_tokens=True, **kwargs):
          texts, pairs = list(batch_text_or_text_pairs), None
          if texts and isinstance(texts[0], (list, tuple)):
              if not kwargs.get("is_split_into_words") or isinstance(texts[0][0], (list, tuple)):
                  texts, pairs = map(list, zip(*texts, strict=True))
          return self(texts, pairs, add_special_tokens=add_special_tokens, **kwargs)
  as-target-tokenizer:
    add: transformers.tokenization_utils_base:PreTrainedTokenizerBase.as_target_tokenizer
    when: transformers>=5
    code: |
      def as_target_tokenizer(self):
          from contextlib import ExitStack

          getattr(self, "_switch_to_target_mode", lambda: None)()
          self._in_target_context_manager = True
          restoring = ExitStack()
          restoring.callback(getattr(self, "_switch_to_input_mode", lambda: None))
          restoring.callback(setattr, self, "_in_target_context_manager", False)
          return restoring

  # Inputs that are put together from tokens. Only the tokenizers that are written in Python still do that.
  pattern-of-special-tokens:
    add: transformers.tokenization_utils_base:_framed
    when: transformers>=5
    code: |
      def _framed(tokenizer, first, second):
          """Each token of one input or a pair, with its type, among the special tokens."""
          from tokenizers import Tokenizer, models

          modules = [cls.__module__ for cls in type(tokenizer).__mro__]
          if not any(name.startswith("transformers.models.") for name in modules):  # it added none
              return [(token, 0) for token in first] + [(token, 1) for token in second or ()]
          # The post-processor takes only encodings, so it is shown one token for each input.
          sampler = Tokenizer(models.WordLevel({"a": 0}, "a"))
          if processor := tokenizer.backend_tokenizer.post_processor:
              sampler.post_processor = processor
          sample = sampler.encode("a", None if second is None else "a")
          inputs, framed = [first, second], []
          for token, kind, is_special in zip(sample.ids, sample.type_ids, sample.special_tokens_mask):
              framed += [(each, kind) for each in ([token] if is_special else inputs.pop(0))]
          return framed
  build-inputs:
    add: transformers.tokenization_utils_base:PreTrainedTokenizerBase.build_inputs_with_special_tokens
    when: transformers>=5
    code: |
      def build_inputs_with_special_tokens(self, token_ids_0, token_ids_1=None):
          return [token for token, _ in _framed(self, token_ids_0, token_ids_1)]
  token-types:
    add: transformers.tokenization_utils_base:PreTrainedTokenizerBase.create_token_type_ids_from_sequences
    when: transformers>=5
    code: |
      def create_token_type_ids_from_sequences(self, token_ids_0, token_ids_1=None):
          return [kind for _, kind in _framed(self, token_ids_0, token_ids_1)]
  truncate-sequences:
    add: transformers.tokenization_utils_base:PreTrainedTokenizerBase.truncate_sequences
    when: transformers>=5
    code: |
      def truncate_sequences(self, *args, **kwargs):
          from .tokenization_python import PythonBackend

          return PythonBackend.truncate_sequences(self, *args, **kwargs)
  prepare-for-model:
    add: transformers.tokenization_utils_base:PreTrainedTokenizerBase.prepare_for_model
    when: transformers>=5
    code: |
      def prepare_for_model(self, ids, pair_ids=None, *args, **kwargs):
          return _prepared(self, ids, pair_ids, *args, **kwargs)
  prepared:
    add: transformers.tokenization_utils_base:_prepared
    when: transformers>=5
    code: |
      def _prepared(self, ids, pair_ids, *args, **kwargs):
          from .tokenization_python import PythonBackend

          steps = {
              "build_inputs_with_special_tokens": lambda *ids: [pair[0] for pair in _framed(self, *ids)],
              "create_token_type_ids_from_sequences": lambda *ids: [pair[1] for pair in _framed(self, *ids)],
              "truncate_sequences": PythonBackend.truncate_sequences.__get__(self),
          }

          class WithSteps:
              """The tokenizer for upstream's code, from which the three entries above are hidden."""

              def __getattr__(_, name):
                  return getattr(self, name, steps[name]) if name in steps else getattr(self, name)

          if len(args) < 3:
              kwargs.setdefault("truncation", None)  # a max_length alone truncated
          return PythonBackend.prepare_for_model(WithSteps(), ids, pair_ids, *args, **kwargs)
  vocabulary-files:
    wrap: transformers.tokenization_utils_tokenizers:TokenizersBackend
    when: transformers>=5
    code: |
      def with_vocabulary_files(backend):
          import functools

          def adapt_constructor(cls, **options):
              super(backend, cls).__init_subclass__(**options)
              construct = vars(cls).get("__init__")
              if not construct or not cls.__module__.startswith("transformers."):
                  return

              @functools.wraps(construct)
              def __init__(self, *args, **kwargs):
                  files = [name for name in ("vocab_file", "tokenizer_file") if kwargs.get(name)]
                  is_read = args or not {"vocab", "tokenizer_object", "name_or_path"}.isdisjoint(kwargs)
                  if files and not is_read:
                      kwargs = cls.convert_to_native_format(**kwargs)
                  construct(self, *args, **kwargs)

              cls.__init__ = __init__

          backend.__init_subclass__ = classmethod(adapt_constructor)
          return backend
    why: >
      Only from_pretrained still reads these files. A constructor that is given them makes a tokenizer
      with an empty vocabulary, and raises nothing.

  names-of-tokenization-utils:
    edit: transformers.tokenization_utils_sentencepiece
    append: |
      from .tokenization_python import Trie, _is_control, _is_punctuation, _is_whitespace
      from .tokenization_utils_base import (
          TOKENIZER_CONFIG_FILE,
          BatchEncoding,
          EncodedInput,
          PaddingStrategy,
          PreTokenizedInput,
          PreTrainedTokenizerBase,
          TextInput,
          TruncationStrategy,
      )
    why: Upstream serves this module's names as transformers.tokenization_utils, which had these.

  # A model has one tokenizer now, which is the fast one.
  bert-fast:
    moved: transformers.models.bert.tokenization_bert_fast:BertTokenizerFast
    to: transformers.models.bert.tokenization_bert:BertTokenizer
  clip-fast:
    moved: transformers.models.clip.tokenization_clip_fast:CLIPTokenizerFast
    to: transformers.models.clip.tokenization_clip:CLIPTokenizer
  gpt2-fast:
    moved: transformers.models.gpt2.tokenization_gpt2_fast:GPT2TokenizerFast
    to: transformers.models.gpt2.tokenization_gpt2:GPT2Tokenizer
  llama-fast:
    moved: transformers.models.llama.tokenization_llama_fast:LlamaTokenizerFast
    to: transformers.models.llama.tokenization_llama:LlamaTokenizer
  qwen2-fast:
    moved: transformers.models.qwen2.tokenization_qwen2_fast:Qwen2TokenizerFast
    to: transformers.models.qwen2.tokenization_qwen2:Qwen2Tokenizer
  t5-fast:
    moved: transformers.models.t5.tokenization_t5_fast:T5TokenizerFast
    to: transformers.models.t5.tokenization_t5:T5Tokenizer
  whisper-fast:
    moved: transformers.models.whisper.tokenization_whisper_fast:WhisperTokenizerFast
    to: transformers.models.whisper.tokenization_whisper:WhisperTokenizer
  clip-bytes:
    moved: transformers.models.clip.tokenization_clip:bytes_to_unicode
    to: transformers.convert_slow_tokenizer:bytes_to_unicode
  gpt2-bytes:
    moved: transformers.models.gpt2.tokenization_gpt2:bytes_to_unicode
    to: transformers.convert_slow_tokenizer:bytes_to_unicode
  qwen2-bytes:
    moved: transformers.models.qwen2.tokenization_qwen2:bytes_to_unicode
    to: transformers.convert_slow_tokenizer:bytes_to_unicode
  whisper-bytes:
    moved: transformers.models.whisper.tokenization_whisper:bytes_to_unicode
    to: transformers.convert_slow_tokenizer:bytes_to_unicode

  # The other way round: transformers 4, and a tokenizer that transformers 5 saved.
  tokenizers-backend:
    wrap: transformers.models.auto.tokenization_auto:tokenizer_class_from_name
    when: transformers<5
    code: |
      def by_either_name(original, class_name):
          is_renamed = class_name in ("TokenizersBackend", "TokenizersBackendFast")
          return original("PreTrainedTokenizerFast" if is_renamed else class_name)
  listed-extra-tokens:
    wrap: transformers.tokenization_utils_base:PreTrainedTokenizerBase.__init__
    when: transformers<5
    code: |
      def with_either_name(original, self, **kwargs):
          if isinstance(kwargs.get("extra_special_tokens"), list):
              known = kwargs.get("additional_special_tokens") or []
              extra = [token for token in kwargs.pop("extra_special_tokens") if token not in known]
              kwargs["additional_special_tokens"] = [*known, *extra]
          return original(self, **kwargs)
