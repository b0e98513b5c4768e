# vLLM 0.20.0 to 0.34.0 import GraphCaptureOutput when torch calls itself 2.10 or 2.11. Some vendor builds carry
# that number on the code of 2.9, whose CaptureOutput is another class, so an alias would not do.
patchkit: 1
patches:
  graph-capture-output:
    add: torch._dynamo.convert_frame:GraphCaptureOutput
    code: |
      class GraphCaptureOutput:
          """Stands in for the class of torch 2.10, whose one method vLLM wraps as it is imported."""

          def get_runtime_env(self):
              raise NotImplementedError("this torch build cannot capture graphs ahead of time")
    when: torch>=2.10,<2.12
    why: vLLM reads this method at import, and some vendor builds of torch lack the class.
