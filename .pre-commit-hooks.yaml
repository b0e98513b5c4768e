# pre-commit's environment has no vLLM, so list `manifests` and `against` under [tool.patchkit].
- id: patchkit-lint
  name: patchkit lint
  description: Check that every patch still fits the releases that the project supports
  entry: patchkit lint
  language: python
  files: (\.ya?ml|\.py|patchkit\.lock|pyproject\.toml)$
  pass_filenames: false
