# How a model class that was written for transformers 4 is built, tied and loaded.
patchkit: 1
when: transformers>=5
patches:
  # Building
  construction:
    wrap: transformers.modeling_utils:PreTrainedModel.get_init_context
    code: |
      def with_real_buffers(original, cls, *args, **kwargs):
          contexts = original(cls, *args, **kwargs)
          if not _has_old_constructor(cls):
              return contexts
          return [
              _only_parameters_on_meta() if isinstance(context, torch.device) else context
              for context in contexts
          ]
    why: >
      from_pretrained now runs the whole constructor on the meta device. An old one computes its
      buffers there, such as inv_freq, and its _init_weights never computes them again.
  old-constructor:
    add: transformers.modeling_utils:_has_old_constructor
    code: |
      def _has_old_constructor(cls):
          import sys

          for ancestor in cls.__mro__:
              is_foreign = not ancestor.__module__.startswith("transformers.")
              is_model = issubclass(ancestor, PreTrainedModel)
              if is_foreign and is_model and "__init__" in vars(ancestor):
                  names = getattr(sys.modules.get(ancestor.__module__), "__dict__", {})
                  # Only code that was written for transformers 5 can import this module.
                  return not any(value is init for value in names.values())
          return False
  parameters-on-meta:
    add: transformers.modeling_utils:_only_parameters_on_meta
    code: |
      @contextmanager
      def _only_parameters_on_meta():
          import threading

          builder = threading.get_ident()

          def move_to_meta(module, name, parameter):
              if threading.get_ident() != builder or parameter.is_meta:
                  return
              if type(parameter) is nn.Parameter:
                  empty = nn.Parameter(parameter.detach().to("meta"), parameter.requires_grad)
                  vars(empty).update(vars(parameter))
                  try:
                      torch.utils.swap_tensors(parameter, empty)  # other holders keep sharing it
                  except RuntimeError:
                      pass  # something else refers to its data, which loading will replace

          hook = nn.modules.module.register_module_parameter_registration_hook(move_to_meta)
          # On the meta device a constructor draws no random numbers.
          with hook, torch.random.fork_rng(devices=[]), init.no_init_weights():
              yield
  computed-buffers:
    wrap: transformers.modeling_utils:PreTrainedModel._move_missing_keys_from_meta_to_device
    code: |
      def keep_buffers(original, self, *args, **kwargs):
          buffers = self.named_buffers(remove_duplicate=False)
          computed = {name: buffer for name, buffer in buffers if not buffer.is_meta}
          original(self, *args, **kwargs)
          for name, buffer in computed.items():
              empty = self.get_buffer(name)
              if empty is not buffer:
                  empty.detach().copy_(buffer)
    why: Every buffer that the checkpoint lacks is replaced by uninitialised memory.
  loaded-weights:
    wrap: transformers.modeling_utils:PreTrainedModel._initialize_missing_keys
    code: |
      def spare_loaded_weights(original, self, *args, **kwargs):
          import inspect

          def writes_to_data(model):
              initialise = inspect.unwrap(type(model)._init_weights)
              is_foreign = not initialise.__module__.startswith("transformers.")
              return is_foreign and "data" in initialise.__code__.co_names

          models = (module for module in self.modules() if isinstance(module, PreTrainedModel))
          if not any(map(writes_to_data, models)):
              return original(self, *args, **kwargs)
          loaded = [
              (module._parameters, name, parameter)
              for module in self.modules()
              for name, parameter in module._parameters.items()
              if getattr(parameter, "_is_hf_initialized", False)
          ]
          for holder, name, parameter in loaded:
              holder[name] = nn.Parameter(torch.empty(parameter.shape, device="meta"))
              holder[name]._is_hf_initialized = True
          try:
              return original(self, *args, **kwargs)
          finally:
              for holder, name, parameter in loaded:
                  holder[name] = parameter
    why: >
      _init_weights now runs on modules whose weights are loaded, and an old one overwrites them
      with weight.data.normal_().
  rotary-embedding:
    wrap: transformers.modeling_utils:PreTrainedModel._init_weights
    code: |
      def skip_old_rotary_embedding(original, self, module):
          is_rotary = "RotaryEmbedding" in type(module).__name__
          if is_rotary and getattr(module, "rope_type", None) == "default":
              has_function = hasattr(module, "compute_default_rope_parameters")
              if hasattr(module, "original_inv_freq") and not has_function:
                  return None
          return original(self, module)
    why: It asks the module for a method that old ones lack. Their constructors do the work.
  post-init:
    wrap: transformers.modeling_utils:PreTrainedModel
    code: |
      def with_late_post_init(cls):
          class LatePostInit:
              """Stands in for what post_init() sets, until that has run."""

              def __get__(self, model, owner=None):
                  if model is None:
                      raise AttributeError("all_tied_weights_keys")
                  vars(model)["init_weights"] = lambda: None
                  try:
                      cls.post_init(model)
                  finally:
                      del vars(model)["init_weights"]
                  return vars(model)["all_tied_weights_keys"]

          cls.all_tied_weights_keys = LatePostInit()
          return cls
    why: A constructor did not have to call post_init().

  # Tied weights
  tied-weights:
    wrap: transformers.modeling_utils:PreTrainedModel.get_expanded_tied_weights_keys
    code: |
      def expand_list(original, self, all_submodels=False):
          import re

          patterns = self._tied_weights_keys
          if all_submodels or not isinstance(patterns, (list, tuple, set)):
              return original(self, all_submodels)
          sharers = {}
          for name, parameter in self.named_parameters(remove_duplicate=False):
              sharers.setdefault(id(parameter), []).append(name)
          sources = {}
          for names in sharers.values():
              listed = [name for name in names if any(re.search(key, name) for key in patterns)]
              source = next((name for name in names if name not in listed), names[0])
              sources |= {name: source for name in listed if name != source}
          for head, embedding in _head_and_embedding(self).items():
              sources[head] = sources.get(embedding, embedding)
          return {name: source for name, source in sources.items() if name != source}
    why: _tied_weights_keys was a list of the copies. It now maps each to its source.
  head-and-embedding:
    add: transformers.modeling_utils:_head_and_embedding
    code: |
      def _head_and_embedding(model):
          """The tie that transformers 4 made by itself, as a mapping of one name or of none."""
          config = model.config.get_text_config(decoder=True)
          head = model.get_output_embeddings()
          if not getattr(config, "tie_word_embeddings", True) or not hasattr(head, "weight"):
              return {}
          names = {module: f"{name}.weight" for name, module in model.named_modules()}
          embedding = model.get_input_embeddings()
          return {names[head]: names[embedding]} if head in names and embedding in names else {}
  unlisted-head:
    wrap: transformers.modeling_utils:PreTrainedModel.mark_tied_weights_as_initialized
    when: transformers>=5.3
    code: |
      def tie_missing_head(original, self, loading_info):
          missing = loading_info.missing_keys
          if missing and self._tied_weights_keys is None and _has_old_constructor(type(self)):
              for head, embedding in _head_and_embedding(self).items():
                  if head in missing and embedding not in missing:
                      self.all_tied_weights_keys[head] = embedding
                      self._tied_weights_keys = [head]
          return original(self, loading_info)
    why: The head was tied even if no list named it, and would now be random.
  saving-tied-weights:
    wrap: transformers.modeling_utils:_get_tied_weight_keys
    code: |
      def take_lists(original, module):
          declared = {
              prefix: getattr(part, "_tied_weights_keys", None) or {}
              for prefix, part in module.named_modules()
          }
          if all(isinstance(keys, dict) for keys in declared.values()):
              return original(module)
          return [
              f"{prefix}.{key}" if prefix else key
              for prefix, keys in declared.items()
              for key in keys
          ]
  tie-weights-override:
    wrap: transformers.modeling_utils:PreTrainedModel.__init_subclass__
    code: |
      def adapt_tie_weights(original, cls, **kwargs):
          import functools
          import inspect

          original(cls, **kwargs)
          override = vars(cls).get("tie_weights")
          if not inspect.isfunction(override) or len(inspect.signature(override).parameters) > 1:
              return

          @functools.wraps(override)
          def tie_weights(self, missing_keys=None, recompute_mapping=True):
              override(self)
              for name in self.all_tied_weights_keys if missing_keys else ():
                  if not self.get_parameter_or_buffer(name).is_meta:
                      missing_keys.discard(name)

          cls.tie_weights = tie_weights
    why: tie_weights took no arguments.
  tie-or-clone:
    add: transformers.modeling_utils:PreTrainedModel._tie_or_clone_weights
    code: |
      def _tie_or_clone_weights(self, output_embeddings, input_embeddings):
          weight = input_embeddings.weight
          if getattr(self.config, "torchscript", False):
              weight = nn.Parameter(weight.clone())
          output_embeddings.weight = weight
          self._adjust_bias(output_embeddings, input_embeddings)

  # Arguments and helpers
  loading-arguments:
    wrap: transformers.modeling_utils:PreTrainedModel.from_pretrained
    code: |
      def with_old_arguments(original, cls, *args, **kwargs):
          kwargs.pop("resume_download", None)  # downloads always resume
          if (token := kwargs.pop("use_auth_token", None)) is not None:
              kwargs.setdefault("token", token)
          if kwargs.pop("use_flash_attention_2", False):
              kwargs["attn_implementation"] = "flash_attention_2"
          bits = {name: kwargs.pop(name, False) for name in ("load_in_4bit", "load_in_8bit")}
          if any(bits.values()):
              from transformers import BitsAndBytesConfig

              if kwargs.get("quantization_config") is not None:
                  raise ValueError("give load_in_4bit or load_in_8bit, or quantization_config")
              options = [name for name in kwargs if name.startswith(("bnb_4bit_", "llm_int8_"))]
              bits |= {name: kwargs.pop(name) for name in options}
              kwargs["quantization_config"] = BitsAndBytesConfig(**bits)
          return original(cls, *args, **kwargs)
  head-mask:
    add: transformers.modeling_utils:ModuleUtilsMixin.get_head_mask
    code: |
      def get_head_mask(self, head_mask, num_hidden_layers, is_attention_chunked=False):
          if head_mask is None:
              return [None] * num_hidden_layers
          if head_mask.dim() == 1:
              head_mask = head_mask.expand(num_hidden_layers, -1)
          if head_mask.dim() == 2:
              head_mask = head_mask[:, None, :, None, None]
          head_mask = head_mask.to(self.dtype)
          return head_mask[..., None] if is_attention_chunked is True else head_mask
  parameter-device:
    add: transformers.modeling_utils:get_parameter_device
    code: |
      def get_parameter_device(parameter):
          return next(parameter.parameters()).device
  parameter-dtype:
    add: transformers.modeling_utils:get_parameter_dtype
    code: |
      def get_parameter_dtype(parameter):
          dtypes = [tensor.dtype for tensor in parameter.parameters()]
          return next((dtype for dtype in dtypes if dtype.is_floating_point), dtypes[-1])
  no-init-weights:
    moved: transformers.modeling_utils:no_init_weights
    to: transformers.initialization:no_init_weights
  output-in-modeling-utils:
    moved: transformers.modeling_utils:ModelOutput
    to: transformers.utils.generic:ModelOutput
  pruneable-heads:
    add: transformers.pytorch_utils:find_pruneable_heads_and_indices
    code: |
      def find_pruneable_heads_and_indices(heads, n_heads, head_size, already_pruned_heads):
          heads = set(heads) - already_pruned_heads
          # Heads are numbered as they were before any was pruned.
          rows = {head - sum(gone < head for gone in already_pruned_heads) for head in heads}
          kept = [row for row in range(n_heads) if row not in rows]
          return heads, torch.arange(n_heads * head_size).view(n_heads, head_size)[kept].flatten()
  prune-conv1d:
    add: transformers.pytorch_utils:prune_conv1d_layer
    code: |
      def prune_conv1d_layer(layer, index, dim=1):
          index = index.to(layer.weight.device)
          weight = layer.weight.detach().index_select(dim, index)
          bias = layer.bias.detach() if dim == 0 else layer.bias.detach()[index]
          pruned = Conv1D(weight.size(1), weight.size(0)).to(layer.weight.device)
          with torch.no_grad():
              pruned.weight.copy_(weight)
              pruned.bias.copy_(bias)
          return pruned
  device-maps:
    add: transformers.utils.model_parallel_utils
    code: |
      def get_device_map(n_layers, devices):
          share = -(-n_layers // len(devices))
          layers = list(range(n_layers))
          shares = [layers[first : first + share] for first in range(0, n_layers, share)]
          return dict(zip(devices, shares))


      def assert_device_map(device_map, num_blocks):
          placed = sorted(block for blocks in device_map.values() for block in blocks)
          if placed != list(range(num_blocks)):
              raise ValueError(f"device_map must place each of {num_blocks} blocks once: {placed}")

  # Arguments that forward() now passes on unread
  head-mask-refused:
    edit: transformers.utils.output_capturing:capture_outputs
    when: has transformers.utils.output_capturing:capture_outputs
    find: capturable_flags = $FLAGS
    prepend: |
      if kwargs.get("head_mask") is not None and type(self).__module__.startswith("transformers."):
          raise TypeError("transformers 5 would ignore head_mask. Masking heads needs transformers<5")
  number-of-logits:
    edit: transformers.utils.generic:can_return_tuple
    find: output = func(self, *args, **kwargs)
    prepend: |
      if kwargs.get("num_logits_to_keep") and type(self).__module__.startswith("transformers."):
          kwargs.setdefault("logits_to_keep", kwargs.pop("num_logits_to_keep"))

  # Options of generation that were set on the model's config
  generating-by-config:
    wrap: transformers.generation.utils:GenerationMixin.generate
    code: |
      def with_options_of_config(original, self, *args, **kwargs):
          is_chosen = len(args) > 1 or kwargs.get("generation_config") is not None
          options = None if is_chosen else getattr(self.config, "_get_generation_parameters", dict)()
          if options:
              # They counted only while the model had no generation_config of its own.
              own = self.generation_config
              is_untouched = getattr(own, "_original_object_hash", None) == hash(own)
              counts = own._from_model_config and is_untouched
              kwargs["generation_config"] = GenerationConfig(**options if counts else {})
          return original(self, *args, **kwargs)
  saving-generation-options:
    wrap: transformers.modeling_utils:PreTrainedModel.save_pretrained
    code: |
      def move_options_first(original, self, *args, **kwargs):
          if self.can_generate():
              for name, value in self.config._get_generation_parameters().items():
                  setattr(self.generation_config, name, value)
                  setattr(self.config, name, None)
          return original(self, *args, **kwargs)
  warnings-issued:
    add: transformers.modeling_utils:PreTrainedModel.warnings_issued
    code: |
      @_patchkit.unless_probed
      @property
      def warnings_issued(self):
          return vars(self).setdefault("warnings_issued", {})
    why: The trainers of trl write to it.
