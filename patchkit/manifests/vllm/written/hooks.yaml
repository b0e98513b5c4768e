# Where vLLM takes its flags and variables. A name in capitals that is assigned in `code` stands for a table, which
# catalogue/setting_hooks.py makes from settings.yaml. A hook whose tables are empty is left out.
patchkit: 1
patches:
  lost-flags:
    wrap: vllm.engine.arg_utils:EngineArgs.add_cli_args
    code: |
      def _with_lost_flags(original, parser, *args, **kwargs):
          from patchkit.runtime.settings import flags
          from patchkit.runtime.settings.fates import SettingFate
          from patchkit.runtime.settings.flags import Form

          fates = FLAGS
          forms = FORMS
          flags.serve(parser, fates, forms)
          return original(parser, *args, **kwargs)
    why: Every command that starts an engine gets its flags here.
  short-flags-with-keys:
    wrap: vllm.utils.argparse_utils:FlexibleArgumentParser.parse_args
    code: |
      def _with_long_flags(original, self, args=None, namespace=None):
          from patchkit.runtime.settings import flags

          long_flags = FLAGS_WITHOUT_KEYS
          return original(self, flags.spelled_out(self, args, long_flags), namespace)
    why: -O is the optimization level now, so -O.level=3 and -O '{...}' must be respelled before they are read.
  lost-variables:
    wrap: vllm.engine.arg_utils:EngineArgs.create_engine_config
    code: |
      def _with_lost_variables(original, self, *args, **kwargs):
          from patchkit.runtime.settings import variables
          from patchkit.runtime.settings.fates import SettingFate

          renamed = RENAMED_VARIABLES
          fates = VARIABLES
          variables.rename("vllm", renamed)
          variables.apply("vllm", self, fates)
          return original(self, *args, **kwargs)
    why: The configuration that is made here is what the engine's and the workers' processes are given.
  profiler-variables:
    wrap: vllm.engine.arg_utils:EngineArgs.from_cli_args
    when: vllm>=0.13
    code: |
      def _with_profiler_variables(original, cls, args):
          from patchkit.runtime.settings import variables
          from patchkit.runtime.settings.fates import SettingFate

          fates = TRANSLATED_VARIABLES
          if hasattr(args, "profiler_config"):
              variables.apply("vllm", args, {name: fates[name] for name in fates if "_PROFILE" in name})
          return original(cls, args)
    why: The server decides from its command line's namespace, and not from the engine, whether it has /start_profile.
  renamed-variables:
    add: vllm.envs:_rename_variables
    code: |
      def _rename_variables():
          names = RENAMED_VARIABLE_NAMES
          if any(map(os.environ.get, names)):
              from patchkit.runtime.settings import variables
              from patchkit.runtime.settings.fates import SettingFate

              renamed = RENAMED_VARIABLES
              variables.rename("vllm", renamed)

      _rename_variables()
    why: Some of their successors are read as a module is imported, before any engine is configured.
  lost-keys:
    wrap: vllm.entrypoints.llm:is_init_field
    when: vllm>=0.9
    code: |
      def _or_lost_field(original, cls, name):
          lost = CONFIG_FIELD_NAMES
          return (name in lost and name not in cls.__dataclass_fields__) or original(cls, name)
    why: LLM looks each key of a dictionary up before the config class can translate it.
