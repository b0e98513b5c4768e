# Changes that neither the catalogue nor the files in releases/ connect with an error, or for which
# there is better advice than theirs.
#
#   error      a pattern in `Kind: message`
#   near       a pattern in the last frames' files, functions or source, if the error is a common one
#   release    the package, and the release that made the change
#   too_old    the error comes from a release before that one, and not from it or a later one
#   change     what that release did
#   instead    what the code can do
#   restored   a name in the catalogue, whose written patch would undo the change
#   file       a file of that release, with the text that it `gained` or `lost` since the release
#              before. python -m tools.verify.known_changes holds each entry to that

changes:
  # transformers
  - error: "KeyError: 'default'"
    near: ROPE_INIT_FUNCTIONS
    release: transformers 5.0.0
    change: took the key "default" out of ROPE_INIT_FUNCTIONS
    instead: compute the default frequencies in the model's own code
    restored: ROPE_INIT_FUNCTIONS
    file: transformers/modeling_rope_utils.py
    lost: '"default": _compute_default_rope_parameters'
  - error: has no attribute 'all_tied_weights_keys'
    release: transformers 5.0.0
    change: requires a model's __init__ to call post_init(), which sets all_tied_weights_keys
    instead: end the model's __init__ with self.post_init()
    restored: transformers.modeling_utils:PreTrainedModel
    file: transformers/modeling_utils.py
    gained: self.all_tied_weights_keys =
  - error: "'list' object has no attribute '(keys|items|values)'"
    near: tied_(weights_)?(keys|mapping)
    release: transformers 5.0.0
    change: made _tied_weights_keys a dict, where it was a list
    instead: map each tied weight to its source
    restored: PreTrainedModel.get_expanded_tied_weights_keys
    file: transformers/models/llama/modeling_llama.py
    gained: _tied_weights_keys = {
  - error: "KeyError: '(type|factor)'|Unknown RoPE scaling type default"
    near: rope_scaling|_init_rope
    release: transformers 5.0.0
    change: made rope_scaling another name for rope_parameters, which is set without scaling too
    instead: read rope_parameters["rope_type"], and take "default" for no scaling
    restored: PreTrainedConfig.rope_scaling
    file: transformers/configuration_utils.py
    gained: def rope_scaling(self)
  - error: Config' object has no attribute 'rope_theta'
    release: transformers 5.0.0
    change: moved a config's rope_theta into rope_parameters
    instead: read config.rope_parameters["rope_theta"]
    restored: PreTrainedConfig.__getattr__
    file: transformers/models/llama/configuration_llama.py
    lost: self.rope_theta =
  - error: "object has no attribute '((pad|bos|eos|sep|forced_bos|forced_eos|decoder_start)_token_id\
      |is_decoder|add_cross_attention|cross_attention_hidden_size|tie_encoder_decoder|tie_word_embeddings\
      |pruned_heads|torchscript|task_specific_params|finetuning_task|tokenizer_class|use_bfloat16\
      |num_beams|num_beam_groups|do_sample|early_stopping|(length|repetition|diversity)_penalty\
      |(encoder_)?no_repeat_ngram_size|(begin_)?suppress_tokens|bad_words_ids)'"
    near: Config' object|transformers/configuration_utils\.py __getattribute__
    release: transformers 5.0.0
    change: stopped giving every config the defaults for tokens, decoders, tying and generation
    instead: set the attribute in the config's own class
    restored: PreTrainedConfig.__getattr__
    file: transformers/configuration_utils.py
    lost: self.pad_token_id =
  - error: cannot be called on meta tensors
    near: transformers_modules/.* __init__
    release: transformers 5.0.0
    change: always builds a model on the meta device, where a tensor has no values
    instead: give device="cpu" to the tensors that __init__ reads
    restored: PreTrainedModel.get_init_context
    file: transformers/modeling_utils.py
    gained: init_contexts.append(torch.device("meta"))
  - error: "'(Dynamic|EncoderDecoder)Cache' object is not subscriptable"
    release: transformers 5.0.0
    change: stopped letting a cache be indexed as a tuple
    instead: read cache.layers[i].keys and .values
    restored: Cache.__getitem__
    file: transformers/cache_utils.py
    lost: def __getitem__
  - error: "'(tuple|list)' object has no attribute 'get_seq_length'"
    near: transformers/
    release: transformers 5.0.0
    change: stopped taking a cache as tuples
    instead: pass DynamicCache(past_key_values)
    restored: transformers.utils.deprecation:deprecate_kwarg
    file: transformers/cache_utils.py
    lost: def from_legacy_cache
  - error: "ValueError: (Contrastive|Group Beam|Constrained Beam) Search requires `trust_remote_code=True`"
    release: transformers 4.57.0
    change: has contrastive, group and constrained search only as code on the model hub
    instead: pass trust_remote_code=True to generate()
    file: transformers/generation/utils.py
    gained: transformers-community/constrained-beam-search
  - error: "ValueError: Unrecognized feature extractor"
    release: transformers 5.0.0
    change: stopped serving vision models through AutoFeatureExtractor
    instead: use AutoImageProcessor for those
    restored: AutoFeatureExtractor.from_pretrained
    file: transformers/models/auto/feature_extraction_auto.py
    lost: ViTFeatureExtractor
  - error: _sanitize_parameters\(\) got an unexpected keyword argument '(grouped_entities|ignore_subwords)'
    release: transformers 5.0.0
    change: removed grouped_entities and ignore_subwords
    instead: pass aggregation_strategy="simple", or "first" to ignore subwords
    restored: TokenClassificationPipeline._sanitize_parameters
    file: transformers/pipelines/token_classification.py
    lost: "ignore_subwords: "
  - error: _sanitize_parameters\(\) got an unexpected keyword argument 'framework'
    release: transformers 5.0.0
    change: removed the framework of a pipeline
    instead: leave it out
    restored: transformers.pipelines:pipeline
    file: transformers/pipelines/__init__.py
    lost: "framework: "
  - error: "'NoneType' object has no attribute '(shape|size)'"
    near: past_key_values\[0\]\[0\]
    release: transformers 4.54.0
    change: gave an empty cache layers that hold None, and generate() passes one from the first step
    instead: ask the cache for get_seq_length()
    restored: GenerationMixin._prepare_cache_for_generation
    file: transformers/cache_utils.py
    gained: self.keys, self.values = None, None
  - error: object has no attribute 'generate'
    near: transformers_modules/
    release: transformers 4.52.0
    change: took generate() from models that do not inherit from GenerationMixin
    instead: add GenerationMixin to the model's bases
    restored: PreTrainedModel.__init_subclass__
    file: transformers/modeling_utils.py
    lost: ModuleUtilsMixin, GenerationMixin
  - error: __init__\(\) got an unexpected keyword argument '(load_in_[48]bit|use_auth_token)'
    near: /transformers/.* from_pretrained
    release: transformers 5.0.0
    change: removed load_in_4bit, load_in_8bit and use_auth_token from from_pretrained
    instead: pass quantization_config=BitsAndBytesConfig(...), or token
    restored: PreTrainedModel.from_pretrained
    file: transformers/modeling_utils.py
    lost: kwargs.pop("load_in_4bit"
  - error: got an unexpected keyword argument 'evaluation_strategy'
    release: transformers 4.51.0
    change: removed TrainingArguments' evaluation_strategy
    instead: pass eval_strategy
    restored: evaluation_strategy
    file: transformers/training_args.py
    lost: "evaluation_strategy: Union"
  - error: compute_loss\(\) got an unexpected keyword argument 'num_items_in_batch'
    release: transformers 4.46.0
    change: began to pass num_items_in_batch to Trainer.compute_loss
    instead: add num_items_in_batch=None to the override
    file: transformers/trainer.py
    gained: inputs, num_items_in_batch=num_items_in_batch
  - error: ^AttributeError:?\s*$
    near: \.(shape|size|dim|tolist|cuda|device|dtype|ne)\b.*\n.*tokenization_utils_base\.py __getattr__
    release: transformers 5.0.0
    change: made apply_chat_template give a BatchEncoding, where it gave the tokens, and the code takes one for a tensor
    instead: read ["input_ids"] of it, as of the result of calling a tokenizer, which always was one
    restored: PreTrainedTokenizerBase.apply_chat_template
    file: transformers/tokenization_utils_base.py
    gained: "return_dict: bool = True"
  - error: "'BaseModelOutputWithPooling' object has no attribute '(norm|cpu|detach|to|float|numpy|shape|size|squeeze|unsqueeze|dtype|device)'"
    release: transformers 5.0.0
    change: made get_text_features, get_image_features and the like give an output, where they gave a tensor
    instead: read the result's pooler_output
    restored: CLIPModel.get_text_features
    file: transformers/models/clip/modeling_clip.py
    gained: text_outputs.pooler_output = self.text_projection
  - error: Tokenizer\w* has no attribute (build_inputs_with_special_tokens|create_token_type_ids_from_sequences)
    release: transformers 5.0.0
    change: took the methods that put inputs together from tokens out of all fast tokenizers
    instead: call the tokenizer on the texts
    restored: PreTrainedTokenizerBase.build_inputs_with_special_tokens
    file: transformers/tokenization_utils_base.py
    lost: def build_inputs_with_special_tokens(
  - error: cannot import name 'BeamSearchScorer' from 'transformers'
    release: transformers 4.57.1
    change: stopped exporting BeamSearchScorer, and 5.0.0 removed it
    instead: call generate() with num_beams. --compat lets the class be imported, but not used
    file: transformers/__init__.py
    lost: '"BeamSearchScorer"'
  - error: You have modified the pretrained model configuration to control generation|Some generation parameters are set in the model config
    release: transformers 5.0.0
    change: stopped taking options of generation from a model's config
    instead: set them on model.generation_config
    restored: PreTrainedModel.save_pretrained
    file: transformers/generation/utils.py
    gained: is not supported anymore. Please use and modify
  - error: not used by the HfArgumentParser.*\bevaluation_strategy\b
    release: transformers 4.51.0
    change: removed TrainingArguments' evaluation_strategy
    instead: pass eval_strategy
    restored: evaluation_strategy
    file: transformers/training_args.py
    lost: "evaluation_strategy: Union"
  - error: not used by the HfArgumentParser.*\b(overwrite_output_dir|no_cuda|save_safetensors)\b
    release: transformers 5.0.0
    change: removed TrainingArguments' overwrite_output_dir, no_cuda and save_safetensors
    instead: leave them out, with use_cpu for no_cuda
    restored: overwrite_output_dir
    file: transformers/training_args.py
    lost: "overwrite_output_dir: bool"
  - error: not used by the HfArgumentParser.*\b(warmup_ratio|logging_dir)\b
    release: transformers 5.15.0
    change: removed TrainingArguments' warmup_ratio and logging_dir
    instead: give the share as warmup_steps, and the folder in TENSORBOARD_LOGGING_DIR
    restored: warmup_ratio
    file: transformers/training_args.py
    lost: "warmup_ratio: float"
  - error: "'aimv2' is already used by a Transformers config"
    release: transformers 4.54.0
    change: added its own aimv2, a name that vLLM before 0.10.0 registers too
    instead: upgrade vllm
    restored: AutoConfig.register
    file: transformers/models/auto/configuration_auto.py
    gained: Aimv2Config
  - error: Tokenizer class TokenizersBackend does not exist
    release: transformers 5.0.0
    too_old: true
    change: began to save tokenizers with the class TokenizersBackend
    instead: set tokenizer_class to PreTrainedTokenizerFast in tokenizer_config.json
    restored: tokenizer_class_from_name
    file: transformers/tokenization_utils_tokenizers.py
    gained: class TokenizersBackend
  - error: "'list' object has no attribute 'keys'"
    near: _set_model_specific_special_tokens|SPECIAL_TOKENS_ATTRIBUTES
    release: transformers 5.0.0
    too_old: true
    change: began to save a tokenizer's extra_special_tokens as a list
    instead: rename that key to additional_special_tokens in tokenizer_config.json
    restored: PreTrainedTokenizerBase.__init__
    file: transformers/tokenization_utils_base.py
    gained: self._extra_special_tokens = list(value)
  - error: "`rope_scaling` must be a dictionary with (with )?two fields.*llama3"
    release: transformers 4.43.0
    too_old: true
    change: added Llama 3.1's kind of rope_scaling
    file: transformers/modeling_rope_utils.py
    gained: _compute_llama3_parameters

  # vLLM
  - error: Unexpected keyword argument '(use_beam_search|early_stopping|length_penalty)'
    release: vllm 0.6.3
    change: took beam search out of SamplingParams, with use_beam_search, early_stopping and length_penalty
    instead: leave the keyword out, and call LLM.beam_search for a beam search
    restored: use_beam_search
    file: vllm/sampling_params.py
    lost: "use_beam_search: bool"

  # torch and its companions
  - error: "'Tensor' (object )?has no attribute '(align_as|align_to|refine_names|rename_?|names|has_names)'|has no overload name '\\w*([dD]imname|names)\\w*'"
    release: torch 2.13.0
    change: removed named tensors, with their methods and their operators' overloads
    instead: drop what mentions them
    restored: Tensor.align_as
    file: torch/_C/__init__.pyi
    lost: def align_as(
  - error: This function was deprecated since version 1\.9 and is now removed
    near: _linalg_utils\.py _symeig
    release: torch 2.0.0
    change: removed torch.symeig
    instead: use torch.linalg.eigh
    restored: torch:symeig
    file: torch/_linalg_utils.py
    gained: def _symeig(
  - error: This function was deprecated since version 1\.9 and is now removed
    near: _linalg_utils\.py (eig|lstsq|matrix_rank)
    release: torch 1.13.0
    change: removed torch.eig, torch.lstsq and torch.matrix_rank
    instead: use those of torch.linalg, whose arguments and results differ
    restored: torch:lstsq
    file: torch/_linalg_utils.py
    gained: def lstsq(
  - error: object\.__init__\(\) takes exactly one argument
    near: (?i)sampler|__init__\((data_source|dataset)\b
    release: torch 2.10.0
    change: removed the constructor of Sampler, which took a data_source and ignored it
    instead: call super().__init__() without it
    restored: torch.utils.data.sampler:Sampler
    file: torch/utils/data/sampler.py
    lost: "`data_source` argument is not used"
  - error: No module named 'torch\.tensor'
    release: torch 1.9.0
    change: renamed the module torch.tensor to torch._tensor
    instead: use torch.Tensor or the function torch.tensor
    restored: torch.tensor
    file: torch/tensor.py
    lost: class Tensor(
  - error: No module named 'torchvision\.transforms\.functional_(tensor|pil)'
    release: torchvision 0.17.0
    change: removed transforms.functional_tensor and functional_pil
    instead: import from torchvision.transforms.functional
    file: torchvision/transforms/functional_tensor.py
    lost: _functional_tensor import
  - error: No module named 'torchvision\.models\.utils'
    release: torchvision 0.11.0
    change: removed models.utils
    instead: import load_state_dict_from_url from torch.hub
    file: torchvision/models/utils.py
    lost: load_state_dict_from_url
  - error: "'torchaudio' has no attribute '(list_audio_backends|[sg]et_audio_backend|AudioMetaData|info)'"
    release: torchaudio 2.9.0
    change: removed its backends for reading and writing, in favour of torchcodec
    file: torchaudio/__init__.py
    lost: list_audio_backends
  - error: cannot import name 'triton_key' from 'triton\.compiler\.compiler'
    release: triton 3.5.0
    change: moved triton_key, which an older torch imports
    instead: install the triton that torch pins
    file: triton/compiler/compiler.py
    lost: triton_key

  # Their neighbours
  - error: (cannot import name|has no attribute) '(cached_download|url_to_filename|filename_to_url)'
    near: huggingface_hub
    release: huggingface_hub 0.26.0
    change: removed cached_download, url_to_filename and filename_to_url
    instead: use hf_hub_download
    file: huggingface_hub/file_download.py
    lost: def cached_download(
  - error: cannot import name '(HfFolder|Repository|InferenceApi)' from 'huggingface_hub
    release: huggingface_hub 1.0.0
    change: removed HfFolder, Repository and InferenceApi
    instead: use get_token, HfApi or InferenceClient
    file: huggingface_hub/__init__.py
    lost: HfFolder
  - error: (hf_hub_download|snapshot_download|HfApi\.\w+)\(\) got an unexpected keyword argument 'use_auth_token'
    release: huggingface_hub 1.0.0
    change: removed use_auth_token
    instead: pass token
    file: huggingface_hub/utils/_validators.py
    lost: use_auth_token
  - error: cannot import name 'prepare_model_for_int8_training' from 'peft
    release: peft 0.10.0
    change: removed prepare_model_for_int8_training
    instead: use prepare_model_for_kbit_training
    file: peft/__init__.py
    lost: prepare_model_for_int8_training
  - error: No module named 'numpy\.lib\.(function_base|arraysetops|arraypad|histograms|index_tricks|nanfunctions|polynomial|shape_base|twodim_base|type_check|ufunclike|utils)'
    release: numpy 2.0.0
    change: made most modules of numpy.lib private
    instead: import a public name from numpy itself
    file: numpy/lib/function_base.py
    lost: def average(
  - error: was removed in the NumPy 2\.0 release
    release: numpy 2.0.0
    change: removed this name
    instead: use the one that the message gives
    file: numpy/__init__.py
    gained: was removed in the NumPy 2.0 release
  - error: module 'numpy' has no attribute '(float|int|bool|object|str|complex)'
    release: numpy 1.24.0
    change: removed its aliases of Python's own types
    instead: use the built-in type
    file: numpy/__init__.py
    lost: getattr(_builtins, n)
  - error: Router\.__init__\(\) got an unexpected keyword argument 'on_startup'
    release: starlette 1.0.0
    change: removed on_startup, which an older fastapi passes
    instead: upgrade fastapi
    file: starlette/routing.py
    lost: on_startup
  - error: No module named 'pkg_resources'
    release: setuptools 82.0.0
    change: removed pkg_resources. Without any setuptools, the error is the same
    instead: use importlib.metadata or importlib.resources
    file: pkg_resources/__init__.py
    lost: def get_distribution(
