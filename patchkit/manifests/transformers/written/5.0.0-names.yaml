# Names that old code imports.
patchkit: 1
patches:
  vision2seq:
    moved: transformers:AutoModelForVision2Seq
    to: transformers:AutoModelForImageTextToText
  vision2seq-in-auto:
    moved: transformers.models.auto:AutoModelForVision2Seq
    to: transformers:AutoModelForImageTextToText
  vision2seq-in-modeling-auto:
    moved: transformers.models.auto.modeling_auto:AutoModelForVision2Seq
    to: transformers:AutoModelForImageTextToText
  vision2seq-names:
    moved: transformers.models.auto.modeling_auto:MODEL_FOR_VISION_2_SEQ_MAPPING_NAMES
    to: transformers.models.auto.modeling_auto:MODEL_FOR_IMAGE_TEXT_TO_TEXT_MAPPING_NAMES

  # Each of these only warned, and was otherwise its image processor.
  Beit:
    moved: transformers:BeitFeatureExtractor
    to: transformers:BeitImageProcessor
  ConvNext:
    moved: transformers:ConvNextFeatureExtractor
    to: transformers:ConvNextImageProcessor
  DeiT:
    moved: transformers:DeiTFeatureExtractor
    to: transformers:DeiTImageProcessor
  Detr:
    moved: transformers:DetrFeatureExtractor
    to: transformers:DetrImageProcessor
  Donut:
    moved: transformers:DonutFeatureExtractor
    to: transformers:DonutImageProcessor
  DPT:
    moved: transformers:DPTFeatureExtractor
    to: transformers:DPTImageProcessor
  LayoutLMv3:
    moved: transformers:LayoutLMv3FeatureExtractor
    to: transformers:LayoutLMv3ImageProcessor
  Segformer:
    moved: transformers:SegformerFeatureExtractor
    to: transformers:SegformerImageProcessor
  VideoMAE:
    moved: transformers:VideoMAEFeatureExtractor
    to: transformers:VideoMAEImageProcessor
  ViT:
    moved: transformers:ViTFeatureExtractor
    to: transformers:ViTImageProcessor
  Yolos:
    moved: transformers:YolosFeatureExtractor
    to: transformers:YolosImageProcessor

  # What transformers 5 always or never has.
  torch-sdpa:
    add: transformers.utils.import_utils:is_torch_sdpa_available
    code: |
      def is_torch_sdpa_available():
          return is_torch_available()
  torch-sdpa-in-utils:
    add: transformers.utils:is_torch_sdpa_available
    code: |
      def is_torch_sdpa_available():
          return is_torch_available()
  safetensors:
    add: transformers.utils.import_utils:is_safetensors_available
    code: |
      def is_safetensors_available():
          return True
  safetensors-in-utils:
    add: transformers.utils:is_safetensors_available
    code: |
      def is_safetensors_available():
          return True
  safetensors-in-top:
    add: transformers:is_safetensors_available
    code: |
      def is_safetensors_available():
          return True
  tf:
    add: transformers.utils.import_utils:is_tf_available
    code: |
      def is_tf_available():
          return False
  tf-in-utils:
    add: transformers.utils:is_tf_available
    code: |
      def is_tf_available():
          return False
  tf-in-top:
    add: transformers:is_tf_available
    code: |
      def is_tf_available():
          return False
  tf-in-file-utils:
    add: transformers.file_utils:is_tf_available
    code: |
      def is_tf_available():
          return False
  flax:
    add: transformers.utils.import_utils:is_flax_available
    code: |
      def is_flax_available():
          return False
  flax-in-utils:
    add: transformers.utils:is_flax_available
    code: |
      def is_flax_available():
          return False
  flax-in-top:
    add: transformers:is_flax_available
    code: |
      def is_flax_available():
          return False
  flax-in-file-utils:
    add: transformers.file_utils:is_flax_available
    code: |
      def is_flax_available():
          return False

  # The folder of downloads, which only huggingface_hub's settings choose now.
  cache-in-top:
    moved: transformers:TRANSFORMERS_CACHE
    to: huggingface_hub.constants:HF_HUB_CACHE
  cache-in-utils:
    moved: transformers.utils:TRANSFORMERS_CACHE
    to: huggingface_hub.constants:HF_HUB_CACHE
  cache-in-hub:
    moved: transformers.utils.hub:TRANSFORMERS_CACHE
    to: huggingface_hub.constants:HF_HUB_CACHE
  cache-in-file-utils:
    moved: transformers.file_utils:TRANSFORMERS_CACHE
    to: huggingface_hub.constants:HF_HUB_CACHE
  default-cache-path:
    moved: transformers.file_utils:default_cache_path
    to: huggingface_hub.constants:default_cache_path
  tf-weights: {add: "transformers.utils:TF_WEIGHTS_NAME", code: '"model.ckpt"'}
  tf2-weights: {add: "transformers.utils:TF2_WEIGHTS_NAME", code: '"tf_model.h5"'}
  flax-weights: {add: "transformers.utils:FLAX_WEIGHTS_NAME", code: '"flax_model.msgpack"'}
  remote-url:
    add: transformers.utils:is_remote_url
    code: |
      def is_remote_url(url_or_filename):
          from urllib.parse import urlparse

          return urlparse(url_or_filename).scheme in ("http", "https")

  lm-head:
    add: transformers:AutoModelWithLMHead
    code: |
      class AutoModelWithLMHead:
          """Chooses among the three classes that took its place."""

          @staticmethod
          def _class_for(config):
              import transformers

              if type(config) in transformers.MODEL_FOR_SEQ_TO_SEQ_CAUSAL_LM_MAPPING:
                  return transformers.AutoModelForSeq2SeqLM
              is_masked = type(config) in transformers.MODEL_FOR_MASKED_LM_MAPPING
              if is_masked and config.model_type != "reformer":
                  return transformers.AutoModelForMaskedLM
              return transformers.AutoModelForCausalLM

          @classmethod
          def from_config(cls, config, **kwargs):
              return cls._class_for(config).from_config(config, **kwargs)

          @classmethod
          def from_pretrained(cls, pretrained_model_name_or_path, *args, **kwargs):
              from transformers import AutoConfig

              name = pretrained_model_name_or_path
              config = kwargs.get("config") or AutoConfig.from_pretrained(name, **kwargs)
              return cls._class_for(config).from_pretrained(name, *args, **kwargs)

  # The outputs of generate(), which had a name for each kind of search.
  GreedySearchOutput:
    moved: transformers.generation.utils:GreedySearchOutput
    to: transformers.generation.utils:GenerateNonBeamOutput
  SampleOutput:
    moved: transformers.generation.utils:SampleOutput
    to: transformers.generation.utils:GenerateNonBeamOutput
  BeamSearchOutput:
    moved: transformers.generation.utils:BeamSearchOutput
    to: transformers.generation.utils:GenerateBeamOutput

  # Copies of generate() import these for the kinds of search that they seldom use.
  BeamSearchScorer:
    add: transformers:BeamSearchScorer
    code: |
      class BeamSearchScorer:
          def __new__(cls, *args, **kwargs):
              raise NotImplementedError("BeamSearchScorer is gone. Call generate(), or install transformers<4.57")
  ConstrainedBeamSearchScorer:
    add: transformers:ConstrainedBeamSearchScorer
    code: |
      class ConstrainedBeamSearchScorer:
          def __new__(cls, *args, **kwargs):
              raise NotImplementedError("ConstrainedBeamSearchScorer is gone. Call generate(), or install transformers<4.57")
  DisjunctiveConstraint:
    add: transformers:DisjunctiveConstraint
    code: |
      class DisjunctiveConstraint:
          def __new__(cls, *args, **kwargs):
              raise NotImplementedError("DisjunctiveConstraint is gone. Call generate(), or install transformers<4.57")
  PhrasalConstraint:
    add: transformers:PhrasalConstraint
    code: |
      class PhrasalConstraint:
          def __new__(cls, *args, **kwargs):
              raise NotImplementedError("PhrasalConstraint is gone. Call generate(), or install transformers<4.57")

  onnx:
    add: transformers.onnx
    code: |
      class OnnxConfig:
          """A base for the classes that old config files define and never use."""

          def __new__(cls, *args, **kwargs):
              raise NotImplementedError("transformers.onnx was removed in 5.0; export with optimum")


      class OnnxConfigWithPast(OnnxConfig): ...


      class OnnxSeq2SeqConfigWithPast(OnnxConfigWithPast): ...


      class PatchingSpec(OnnxConfig): ...
  onnx-utils:
    add: transformers.onnx.utils
    code: |
      def compute_effective_axis_dimension(dimension, fixed_dimension, num_token_to_add=0):
          return (dimension if dimension > 0 else fixed_dimension) - num_token_to_add

  trainer-tokenizer:
    signature: transformers.trainer:Trainer
    old: (..., tokenizer=None)
    to_new: {processing_class: tokenizer}
  seq2seq-trainer-tokenizer:
    signature: transformers.trainer_seq2seq:Seq2SeqTrainer
    old: (..., tokenizer=None)
    to_new: {processing_class: tokenizer}
  training-arguments:
    signature: transformers.training_args:TrainingArguments
    old: >
      (..., overwrite_output_dir=False, no_cuda=False, save_safetensors=True, group_by_length=False,
      include_inputs_for_metrics=False, include_tokens_per_second=False, jit_mode_eval=False,
      adafactor=False, fp16_opt_level="O1", fp16_backend="auto", half_precision_backend="auto",
      past_index=-1, use_legacy_prediction_loop=False, use_mps_device=False, torchdynamo=None)
    to_new:
      use_cpu: no_cuda
      include_for_metrics: |
        ["inputs"] if include_inputs_for_metrics else []
      train_sampling_strategy: |
        "group_by_length" if group_by_length else "random"
    drop: [overwrite_output_dir]
    why: Trainer itself never read overwrite_output_dir.
