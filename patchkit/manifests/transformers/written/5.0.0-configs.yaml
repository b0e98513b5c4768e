# What a config had in transformers 4, and the rotary embeddings that read it.
patchkit: 1
when: transformers>=5
patches:
  lost-attributes:
    add: transformers.configuration_utils:PreTrainedConfig.__getattr__
    code: |
      def __getattr__(self, name):
          value = NotImplemented
          if name in _ROPE_ATTRIBUTES or name in _LOST_DEFAULTS:
              from patchkit.runtime import probes

              if name in _ROPE_ATTRIBUTES:
                  # Old code says getattr(config, "rope_theta", 10000), and would get the 10000.
                  if not probes.is_hidden(__name__, name, True):
                      value = (vars(self).get("rope_parameters") or {}).get(name, value)
              elif probes.is_bare_read(name):
                  # A probe gets nothing, since current code relies on the default that it gives.
                  default = copy.copy(_LOST_DEFAULTS[name])
                  value = vars(self).get("_generation_options", {}).get(name, default)
          if value is not NotImplemented:
              return value
          import sys

          compiler = getattr(sys.modules.get("torch"), "compiler", None)
          if compiler and compiler.is_dynamo_compiling():  # it would come back here without end
              raise AttributeError(name)
          return type(self).__getattribute__(self, name)  # raises the usual error
  rope-attributes:
    add: transformers.configuration_utils:_ROPE_ATTRIBUTES
    code: ("rope_theta", "partial_rotary_factor")
  lost-defaults:
    add: transformers.configuration_utils:_LOST_DEFAULTS
    code: |
      _LOST_DEFAULTS = {
          **dict.fromkeys(["bos_token_id", "eos_token_id", "pad_token_id", "sep_token_id"]),
          **dict.fromkeys(["decoder_start_token_id", "cross_attention_hidden_size", "prefix"]),
          **dict.fromkeys(["finetuning_task", "task_specific_params", "tokenizer_class"]),
          **dict.fromkeys(["forced_bos_token_id", "forced_eos_token_id"]),
          **dict.fromkeys(["is_decoder", "add_cross_attention", "tie_encoder_decoder"], False),
          **dict.fromkeys(["torchscript", "use_bfloat16", "do_sample"], False),
          **dict.fromkeys(["temperature", "top_p", "repetition_penalty", "length_penalty"], 1.0),
          "tie_word_embeddings": True,
          "pruned_heads": {},
          "max_length": 20,
          "min_length": 0,
          "num_beams": 1,
          "top_k": 50,
          "use_cache": NotImplemented,  # a config had it only if it was given
      }
  generation-options:
    wrap: transformers.configuration_utils:PreTrainedConfig.__post_init__
    code: |
      def remember_options(original, self, **kwargs):
          original(self, **kwargs)
          if not type(self).__module__.startswith("transformers."):
              discarded = (kwargs.keys() & _LOST_DEFAULTS.keys()) - vars(self).keys()
              if discarded:
                  vars(self)["_generation_options"] = {name: kwargs[name] for name in discarded}
    why: A config now discards use_cache, max_length and the like, which old models read from it.
  unsaved-options:
    wrap: transformers.configuration_utils:PreTrainedConfig._remove_keys_not_serialized
    code: |
      def without_options(original, self, d):
          d.pop("_generation_options", None)
          return original(self, d)
  token-in-kwargs:
    add: transformers.configuration_utils:PreTrainedConfig._set_token_in_kwargs
    code: |
      @staticmethod
      def _set_token_in_kwargs(kwargs, token=None):
          given = [token, kwargs.pop("token", None), kwargs.pop("use_auth_token", None)]
          if tokens := [token for token in given if token is not None]:
              kwargs["token"] = tokens[0]
    why: The configs of vision towers call it in a from_pretrained of their own.
  rope-scaling:
    wrap: transformers.configuration_utils:PreTrainedConfig.rope_scaling
    code: |
      def rope_scaling(original, self):
          parameters = original(self)
          is_unscaled = isinstance(parameters, dict) and (
              parameters.get("rope_type") == "default"
              and parameters.keys() <= {"rope_type", *_ROPE_ATTRIBUTES}
          )
          return None if is_unscaled and _is_read_by_old_model(self) else parameters
    why: It was None without scaling. Old models take anything else to have a type and a factor.
  read-by-old-model:
    add: transformers.configuration_utils:_is_read_by_old_model
    code: |
      def _is_read_by_old_model(config):
          """Whether the reader of rope_scaling is remote code, or lies beside the config's class."""
          import sys

          frame = sys._getframe(1)
          while frame and "rope_scaling" not in (*frame.f_code.co_names, *frame.f_code.co_consts):
              frame = frame.f_back
          reader = frame.f_globals.get("__name__", "") if frame else "transformers."
          if reader.startswith("transformers.") or "rope_parameters" in frame.f_code.co_names:
              return False
          is_beside = reader.rpartition(".")[0] == type(config).__module__.rpartition(".")[0]
          return is_beside or reader.startswith("transformers_modules.")
  default-rope:
    wrap: transformers.modeling_rope_utils:ROPE_INIT_FUNCTIONS
    code: |
      def with_default(functions):
          class RopeFunctions(dict):
              def __missing__(self, rope_type):
                  if rope_type == "default":
                      return _compute_default_rope_parameters
                  raise KeyError(rope_type)

              def __reduce__(self):
                  return dict, (dict(self),)

          return RopeFunctions(functions)
    why: >
      The key cannot simply come back. Upstream lays this table over each model's own default, so
      a current model would get other frequencies.
  default-rope-function:
    add: transformers.modeling_rope_utils:_compute_default_rope_parameters
    code: |
      def _compute_default_rope_parameters(config=None, device=None, seq_len=None, **options):
          import torch

          if config is None:
              base, size = options["base"], options["dim"]
          else:
              given = {**(getattr(config, "rope_parameters", None) or {}), **vars(config)}
              head = getattr(config, "head_dim", None)
              head = head or config.hidden_size // config.num_attention_heads
              base = given.get("rope_theta") or config.rope_theta
              size = int(head * given.get("partial_rotary_factor", 1.0))
          return 1.0 / base ** (torch.arange(0, size, 2, device=device).float() / size), 1.0
  llama-position-ids:
    signature: transformers.models.llama.modeling_llama:apply_rotary_pos_emb
    old: (q, k, cos, sin, position_ids=None, unsqueeze_dim=1)
    old_call_if: not isinstance(position_ids, int)
    drop: [position_ids]
    why: It was unused.
