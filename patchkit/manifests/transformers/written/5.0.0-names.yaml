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
      (..., overwrite_output_dir=False, no_cuda=False, save_safetensors=True, group_by_length=False)
    to_new:
      use_cpu: no_cuda
      train_sampling_strategy: |
        "group_by_length" if group_by_length else "random"
    drop: [overwrite_output_dir]
    why: Trainer itself never read overwrite_output_dir.
