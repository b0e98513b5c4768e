# Options of pipeline(), and the audio and image helpers that tutorials for transformers 4 use.
patchkit: 1
when: transformers>=5
patches:
  framework:
    wrap: transformers.pipelines:pipeline
    code: |
      def for_torch_alone(original, *args, framework=None, **kwargs):
          if framework not in (None, "pt"):
              raise TypeError(f"transformers 5 runs only on torch, and not on framework={framework!r}")
          return original(*args, **kwargs)
  grouped-entities:
    wrap: transformers.pipelines.token_classification:TokenClassificationPipeline._sanitize_parameters
    code: |
      def with_strategy(original, self, *args, grouped_entities=None, ignore_subwords=None, **kwargs):
          if grouped_entities is not None or ignore_subwords is not None:
              grouping = "first" if ignore_subwords else "simple"
              kwargs["aggregation_strategy"] = grouping if grouped_entities else "none"
          return original(self, *args, **kwargs)

  image-extractor:
    wrap: transformers.models.auto.feature_extraction_auto:AutoFeatureExtractor.from_pretrained
    code: |
      def or_image_processor(original, cls, *args, **kwargs):
          try:
              return original(cls, *args, **kwargs)
          except ValueError as unrecognized:
              import sys

              from .image_processing_auto import AutoImageProcessor

              caller = sys._getframe(1)
              while "from_pretrained" not in caller.f_code.co_names and caller.f_back:
                  caller = caller.f_back
              if caller.f_globals.get("__name__", "").startswith("transformers."):
                  raise  # upstream tries it, and does without
              try:
                  return AutoImageProcessor.from_pretrained(*args, **kwargs)
              except (OSError, ValueError):
                  raise unrecognized from None
    why: It served vision models too, whose feature extractors were their image processors.

  wav2vec2-freeze:
    moved: transformers.models.wav2vec2.modeling_wav2vec2:Wav2Vec2Model.freeze_feature_extractor
    to: transformers.models.wav2vec2.modeling_wav2vec2:Wav2Vec2Model.freeze_feature_encoder
  wav2vec2-ctc-freeze:
    moved: transformers.models.wav2vec2.modeling_wav2vec2:Wav2Vec2ForCTC.freeze_feature_extractor
    to: transformers.models.wav2vec2.modeling_wav2vec2:Wav2Vec2ForCTC.freeze_feature_encoder
  wav2vec2-classifier-freeze:
    moved: transformers.models.wav2vec2.modeling_wav2vec2:Wav2Vec2ForSequenceClassification.freeze_feature_extractor
    to: transformers.models.wav2vec2.modeling_wav2vec2:Wav2Vec2ForSequenceClassification.freeze_feature_encoder
  as-target-processor:
    add: transformers.models.wav2vec2.processing_wav2vec2:Wav2Vec2Processor.as_target_processor
    code: |
      def as_target_processor(self):
          from contextlib import ExitStack

          restoring = ExitStack()
          restoring.callback(vars(self).pop, "_takes_targets", None)
          self._takes_targets = True
          return restoring
  target-call:
    wrap: transformers.models.wav2vec2.processing_wav2vec2:Wav2Vec2Processor.__call__
    code: |
      def or_the_tokenizer(original, self, *args, **kwargs):
          if "_takes_targets" in vars(self):
              return self.tokenizer(*args, **kwargs)
          return original(self, *args, **kwargs)
  target-padding:
    wrap: transformers.models.wav2vec2.processing_wav2vec2:Wav2Vec2Processor.pad
    code: |
      def or_the_tokenizer(original, self, *args, **kwargs):
          if "_takes_targets" in vars(self):
              return self.tokenizer.pad(*args, **kwargs)
          return original(self, *args, **kwargs)
