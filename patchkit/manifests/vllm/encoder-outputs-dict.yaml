# From vLLM 0.27.0 an encoder's graph outputs arrive as a dict keyed by encoder path, and no longer as one tensor.
patchkit: 1
patches:
  encoder-outputs-dict:
    signature: vllm.model_executor.models.interfaces:SupportsEncoderCudaGraph.postprocess_encoder_output
    old: (self, output, indices, per_item_out_tokens, dest, clone=False, batch_mm_kwargs=None, local_output=None)
    to_old:
      output: outputs["default"] if "default" in outputs else outputs["global"]
      local_output: outputs.get("local")
    to_new:
      outputs: |
        {"default": output} if local_output is None else {"global": output, "local": local_output}
    old_call_if: not isinstance(output, dict)
    callers: [vllm.v1.worker.encoder_cudagraph]
    when: vllm>=0.22
    why: Models written for the single tensor fail with "'dict' object has no attribute 'device'".
