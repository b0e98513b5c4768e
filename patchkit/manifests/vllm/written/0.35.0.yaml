patchkit: 1
patches:
  engine-arguments:
    signature: vllm.engine.arg_utils:EngineArgs
    old: (..., disable_cascade_attn=None, log_config_file=None, mamba_cache_mode=None)
    to_new:
      logging_config: |
        (logging_config if log_config_file is None else dataclasses.replace(
            logging_config if dataclasses.is_dataclass(logging_config)
            else LoggingConfig(**logging_config if isinstance(logging_config, dict) else {}),
            pylogging_config_file=log_config_file))
    drop: [disable_cascade_attn, mamba_cache_mode]
    why: The file became part of logging_config. Cascade attention changed only the speed, and the mode had no effect.
