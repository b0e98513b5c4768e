# How `check` knows vLLM's server in a script. The patterns are regular expressions.

# Matched against the end of a command's words so far, joined by spaces. What follows are the server's arguments.
command: >-
  (^|[ /@])(vllm(\.entrypoints\.cli\.main)?\ serve
  |\$\{?\w*(?i:vllm)\w*\}?\ serve
  |vllm[./]entrypoints[./]openai[./]api_server(\.py)?)
# A Python file that has none of these words starts no server.
program_words: [serve, api_server]
# An image whose entry point is the server.
image: (docker://)?(\w[\w.:-]*/)+vllm-(openai|cpu-release-repo)[\w-]*([:@].*)?
# Another image with `vllm` in its name is taken for the server's if it is given this flag.
model_flag: --model
# A variable, or a key of a YAML file, that holds arguments for the server although no command in sight uses it.
arguments: (?i:(.*\.)?vllm(config)?[_.-]?((serve|server|engine|extra)[_-]?)*(args|flags))
# The flag that names a YAML file of further flags.
config_flag: --config
variable_prefix: VLLM_
# A fork, or a release newer than the catalogue, still has a setting whose name is quoted in one of these files.
declared_in: [vllm/engine/arg_utils.py, vllm/entrypoints/openai/cli_args.py, vllm/envs.py]
