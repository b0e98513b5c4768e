"""Generate the history of vLLM's settings from its releases: python -m tools.settings

definitions   the classes and type aliases of a release, without importing it
flags, variables, fields   what one release declares
timeline      from all releases to `manifests/vllm/generated/settings.jsonl`
"""
