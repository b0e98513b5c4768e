patchkit: 1
patches:
  fused-add-rms-norm:
    add: vllm.model_executor.layers.layernorm:fused_add_rms_norm
    when: has vllm.ir.ops:fused_add_rms_norm
    code: |
      def fused_add_rms_norm(x, residual, weight, variance_epsilon):
          import vllm.ir

          normed, total = vllm.ir.ops.fused_add_rms_norm(x, residual, weight, variance_epsilon)
          return x.copy_(normed), residual.copy_(total)
    why: It became an operator of vllm.ir, which leaves its arguments alone where this overwrote them.
  required-tool-call-streaming:
    add: vllm.entrypoints.openai.chat_completion.serving:OpenAIServingChat.extract_tool_call_required_streaming
    when: has vllm.entrypoints.chat_utils:get_tool_call_id_type
    code: |
      def extract_tool_call_required_streaming(self, previous_text, current_text, delta_text, function_name_returned,
                                               tool_call_idx=None):
          from vllm.entrypoints.chat_utils import get_tool_call_id_type
          from vllm.tool_parsers.streaming import extract_required_tool_call_streaming

          return extract_required_tool_call_streaming(
              previous_text=previous_text, current_text=current_text, delta_text=delta_text,
              function_name_returned=function_name_returned, tool_call_idx=tool_call_idx,
              tool_call_id_type=get_tool_call_id_type(self.model_config))
    why: It became a function of the tool parsers.
