# Options that TrainingArguments lost up to this release: passing them, reading them, and giving them to a script.
patchkit: 1
patches:
  warmup-ratio:
    signature: transformers.training_args:TrainingArguments
    old: (..., warmup_ratio=0.0, logging_dir=None)
    to_new:
      warmup_steps: warmup_steps or min(warmup_ratio or 0, 1 - 1e-12)
    drop: [logging_dir]
    why: A number of steps below 1 is a share, and 1 is one step. logging_dir reaches its reader by the entries below.
  lost-options:
    add: transformers.training_args:_LOST_OPTIONS
    when: &five transformers>=5
    code: |
      _LOST_OPTIONS = {
          "evaluation_strategy": str,
          "logging_dir": str,
          "warmup_ratio": float,
          **dict.fromkeys(["group_by_length", "include_inputs_for_metrics", "no_cuda"], bool),
          **dict.fromkeys(["overwrite_output_dir", "save_safetensors"], bool),
      }
  remembered-options:
    wrap: transformers.training_args:TrainingArguments
    when: *five
    code: |
      def with_remembered_options(arguments):
          def __new__(cls, *args, **kwargs):
              self = object.__new__(cls)
              lost = (kwargs.keys() & _LOST_OPTIONS.keys()) - cls.__dataclass_fields__.keys()
              vars(self).update({name: kwargs[name] for name in lost})
              return self

          __new__.__wrapped__ = arguments.__init__  # for inspect.signature of the class
          arguments.__new__ = staticmethod(__new__)
          return arguments
    why: Scripts read back what they passed. Each subclass has a constructor of its own, and inherits this.
  overwrite-output-dir:
    add: transformers.training_args:TrainingArguments.overwrite_output_dir
    code: "False"
  logging-dir:
    wrap: transformers.integrations.integration_utils:TensorBoardCallback._init_summary_writer
    when: transformers>=5.15
    code: |
      def in_logging_dir(original, self, args):
          folder = vars(args).get("logging_dir")
          if folder and "logging_dir" not in args.__dataclass_fields__:
              self.logging_dir = os.path.expanduser(folder)
          return original(self, args)
  lost-options-of-a-class:
    add: transformers.hf_argparser:_lost_options
    when: *five
    code: |
      def _lost_options(parser, dtype):
          """The types of the options that one of a parser's classes has lost, and none declares."""
          module = sys.modules.get("transformers.training_args")
          if not module or not issubclass(dtype, module.TrainingArguments):
              return {}
          declared = {name for cls in parser.dataclass_types for name in cls.__dataclass_fields__}
          return {name: kind for name, kind in module._LOST_OPTIONS.items() if name not in declared}
  lost-flags-of-a-class:
    add: transformers.hf_argparser:_take_lost_flags
    when: *five
    code: |
      def _take_lost_flags(parser, dtype, inputs, words):
          """Add the lost options among the unused words to a class's inputs, and give the rest."""
          import argparse

          flags = ArgumentParser(add_help=False, allow_abbrev=False, argument_default=argparse.SUPPRESS)
          for name, kind in _lost_options(parser, dtype).items():
              switch = {"type": string_to_bool, "nargs": "?", "const": True}
              spellings = f"--{name}", f"--{name.replace('_', '-')}"
              flags.add_argument(*spellings, **(switch if kind is bool else {"type": kind}))
          given, rest = flags.parse_known_args(words)
          if not vars(given):
              return inputs, words
          # A successor's default must not count as given, beside the old option.
          successors = ("use_cpu", "train_sampling_strategy", "include_for_metrics")
          unset = [name for name in successors if inputs.get(name) == parser.get_default(name)]
          return {name: inputs[name] for name in inputs if name not in unset} | vars(given), rest
  lost-flags:
    edit: transformers.hf_argparser:HfArgumentParser.parse_args_into_dataclasses
    when: *five
    needs: [lost-flags-of-a-class]
    find: obj = dtype(**inputs)
    prepend: inputs, remaining_args = _take_lost_flags(self, dtype, inputs, remaining_args)
  lost-keys:
    edit: transformers.hf_argparser:HfArgumentParser.parse_dict
    when: *five
    needs: [lost-options-of-a-class]
    find: keys = $KEYS
    append: keys |= _lost_options(self, dtype).keys()
