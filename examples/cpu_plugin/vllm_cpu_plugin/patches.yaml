# This plugin's changes to vLLM. patchkit finds the file through the entry point in pyproject.toml.
patchkit: 1
patches:
  skip-fix-functionalization:
    replace: vllm.compilation.passes.utility.fix_functionalization:FixFunctionalizationPass.__call__
    code: |
      def __call__(self, graph):
          return None
    when: env CPU_PLUGIN_GPU_COMPILE=1
    why: The pass only saves copies, and it names CUDA operators that are absent on a CPU.
