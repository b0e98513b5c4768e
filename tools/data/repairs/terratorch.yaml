# Model-labelled, from the plugin's two releases and vLLM's, before any tool was run on them.
# Imports are left out: tools.bench.check really tries them.
# The metadata is open, so the code decides: 1.2.4 guards for no vLLM after 0.16, 1.2.5 and 1.2.6 import
# a module that 0.19 lost, and 1.2.7 lacks the workaround that 0.22 needs.
project: terratorch
package: terratorch
upgrades:
  - before: "1.2.6"
    after: "1.2.7"
    from: "0.18.1"
    onto: "0.21.0"
    within:
      - terratorch/vllm
    breaks:
      - kind: meaning
        upstream: "vllm.plugins.io_processors.interface:IOProcessor.pre_process"
        places:
          - terratorch/vllm/plugins/segmentation/segmentation_io_processor.py:353-362
          - terratorch/vllm/plugins/segmentation/terramind_segmentation_io_processor.py:165-174
        what: The server now calls it in a pool thread instead of awaiting pre_process_async, and get_event_loop raises there.
  - before: "1.2.4"
    after: "1.2.5"
    from: "0.16.0"
    onto: "0.18.1"
    within:
      - terratorch/vllm
    breaks:
      - kind: override
        upstream: "vllm.plugins.io_processors.interface:IOProcessor.__init__"
        places:
          - terratorch/vllm/plugins/segmentation/segmentation_io_processor.py:67-69
          - terratorch/vllm/plugins/segmentation/terramind_segmentation_io_processor.py:52-54
        what: It now requires renderer, which the overrides neither accept nor pass on.
    verdicts:
      - run: before
        code: stale-override
        target: "vllm.plugins.io_processors.interface:IOProcessor.__init__"
        real: true
        why: It is a labelled break.
      - run: before
        code: bad-call
        target: "vllm.plugins.io_processors.interface:IOProcessor.__init__"
        real: true
        why: It is a labelled break.
