patchkit: 1
patches:
  is-openvino:
    edit: vllm.platforms.interface:Platform
    when: lacks vllm.platforms.interface:Platform.is_openvino
    append: |
      def is_openvino(self):
          return False
    why: vLLM has no such platform of its own any more. One that a plugin brings answered False then too.
