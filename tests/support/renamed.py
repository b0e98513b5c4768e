"""The manifest for the small library of `tests/fix/conftest.py`."""

MANIFEST = """
port: {moved: "lib.utils:port", to: "lib.mid:port"}
port-again: {moved: "lib.mid:port", to: "lib.net:port"}
size: {moved: "lib.utils:size", to: "lib.net:length"}
package: {moved: lib.attn, to: lib.v1.attention}
method: {moved: "lib.model:Model.embed", to: "lib.model:Model.embed_ids"}
field: {moved: "lib.model:Config.n", to: "lib.model:Config.count"}
path: {moved: "lib.model:Model.n", to: "lib.model:Model.config.count"}
scale:
  signature: lib.ops:scale
  old: (x, quiet=False, legacy=None, times=1)
  to_new: {loud: not quiet, factor: times * UNIT}
  drop: legacy
post:
  signature: lib.model:Model.post
  old: (self, output, n=0)
  to_old:
    output: outputs["default"]
  to_new:
    outputs: |
      {"default": output}
  old_call_if: not isinstance(output, dict)
"""
