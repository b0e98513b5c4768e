# Model-labelled, from the plugin's two releases and vLLM's, before any tool was run on them.
# Imports are left out: tools.bench.check really tries them.
# Each release is paired with the newest vLLM that its README names. 0.2.1 shares its vLLM with
# 0.2.0. A release refuses a vLLM beyond its range, and that refusal is not counted as a break.
project: vllm-plugin-meralion2
package: vllm_plugin_meralion2
upgrades:
  - before: "0.1.5"
    after: "0.2.0"
    from: "0.8.5.post1"
    onto: "0.10.0"
    breaks:
      - kind: monkeypatch
        upstream: "vllm.entrypoints.chat_utils:BaseMultiModalItemTracker._placeholder_str"
        places:
          - vllm_plugin_meralion2/__init__.py:8-10
          - vllm_plugin_meralion2/__init__.py:78-82
        what: The patched method is gone, so saving the original raises AttributeError on import.
      - kind: override
        upstream: "vllm.multimodal.processing:BaseMultiModalProcessor._call_hf_processor"
        places:
          - vllm_plugin_meralion2/vllm085.py:123-128
          - vllm_plugin_meralion2/vllm085.py:145-149
        what: It requires tok_kwargs, which the override neither takes nor hands on.
    verdicts:
      - run: before
        code: dead-monkeypatch
        target: "vllm.entrypoints.chat_utils:BaseMultiModalItemTracker._placeholder_str"
        real: true
        why: It is a labelled break.
  - before: "0.2.1"
    after: "0.3.0"
    from: "0.10.0"
    onto: "0.16.0"
    breaks:
      - kind: override
        upstream: "vllm.multimodal.profiling:BaseDummyInputsBuilder.get_dummy_mm_data"
        places:
          - vllm_plugin_meralion2/vllm085.py:104-108
        what: vLLM now passes mm_options, which the override does not take.
      - kind: override
        upstream: "vllm.multimodal.processing:BaseMultiModalProcessor._get_data_parser"
        places:
          - vllm_plugin_meralion2/vllm085.py:125-127
        what: It moved to the processing info, and a processor that still defines it raises ValueError.
      - kind: override
        upstream: "vllm.model_executor.models.interfaces:SupportsMultiModal.get_multimodal_embeddings"
        places:
          - vllm_plugin_meralion2/vllm085.py:390-392
        what: It was renamed embed_multimodal, so the runner never reaches the audio encoder.
      - kind: override
        upstream: "vllm.model_executor.models.interfaces_base:VllmModelForTextGeneration.compute_logits"
        places:
          - vllm_plugin_meralion2/vllm085.py:452-458
        what: It lost sampling_metadata, which the model still requires and hands to its decoder.
      - kind: meaning
        upstream: "vllm.sampling_params:SamplingParams.logits_processors"
        places:
          - vllm_plugin_meralion2/transformers_utils/no_repeat_logits_processor.py:79-146
        what: The V0 engine that ran per-request callables is gone, so a request with the n-gram processor is refused.
