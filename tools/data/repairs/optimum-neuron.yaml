# Model-labelled, from the plugin's two releases and vLLM's, before any tool was run on them.
# Imports are left out: tools.bench.check really tries them.
# Each release is paired with the vLLM that it pins.
project: optimum-neuron
package: optimum
upgrades:
  - before: "0.4.1"
    after: "0.4.2"
    from: "0.10.2"
    onto: "0.11.0"
    breaks:
      - kind: requirement
        upstream: "vllm.worker.worker_base:WorkerBase.get_kv_cache_spec"
        places:
          - optimum/neuron/vllm/worker.py:32
        what: The V0 engine is gone, and V1 asks every worker for its cache layout.
      - kind: requirement
        upstream: "vllm.worker.worker_base:WorkerBase.initialize_from_config"
        places:
          - optimum/neuron/vllm/worker.py:32
        what: The V0 engine is gone, and V1 hands every worker its cache configuration through this method.
      - kind: requirement
        upstream: "vllm.worker.worker_base:WorkerBase.compile_or_warm_up_model"
        places:
          - optimum/neuron/vllm/worker.py:32
        what: The V0 engine is gone, and V1 calls this on every worker at start.
      - kind: requirement
        upstream: "vllm.worker.worker_base:WorkerBase.get_supported_tasks"
        places:
          - optimum/neuron/vllm/worker.py:32
        what: The V0 engine is gone, and V1 asks the worker for the tasks instead of the model configuration.
      - kind: type
        upstream: "vllm.worker.worker_base:WorkerBase.execute_model"
        places:
          - optimum/neuron/vllm/worker.py:32
          - optimum/neuron/vllm/worker.py:106-110
          - optimum/neuron/vllm/runner.py:139
        what: It now gets a SchedulerOutput and must return a ModelRunnerOutput, where V0 had a request and sampler outputs.
      - kind: meaning
        upstream: "vllm.worker.worker_base:WorkerBase.initialize_cache"
        places:
          - optimum/neuron/vllm/worker.py:71-93
        what: The block count no longer comes from determine_num_available_blocks, so the assertion on it fails.
      - kind: meaning
        upstream: "vllm.config.cache:CacheConfig.enable_prefix_caching"
        places:
          - optimum/neuron/vllm/platform.py:71-73
        what: With no fallback to V0 it defaults to true, and the platform, which cannot cache prefixes, leaves it on.
      - kind: call
        upstream: "vllm.model_executor.layers.logits_processor:LogitsProcessor.forward"
        places:
          - optimum/neuron/vllm/model_loader.py:77
        what: It lost sampling_metadata, so that argument lands in embedding_bias; the port dropped the code.
    verdicts:
      - run: before
        code: bad-call
        target: "vllm.model_executor.layers.logits_processor:LogitsProcessor.forward"
        real: true
        why: It is a labelled break.
      - run: before
        code: missing-member
        target: "vllm.sequence:ExecuteModelRequest.seq_group_metadata_list"
        real: false
        why: Only the V0 engine's worker base class called the method that holds the read, and that
          class is gone.
  - before: "0.3.0"
    after: "0.4.0"
    from: "0.9.2"
    onto: "0.10.2"
    breaks:
      - kind: member
        upstream: "vllm.platforms.interface:PlatformEnum.NEURON"
        places:
          - optimum/neuron/vllm/platform.py:23
        what: It is gone.
      - kind: meaning
        upstream: "vllm.config:DeviceConfig.__post_init__"
        places:
          - optimum/neuron/vllm/platform.py:25
          - optimum/neuron/vllm/runner.py:82-83
        what: It no longer maps the device type neuron to the CPU, and passes that name to torch.device.
    verdicts:
      - run: before
        code: missing-member
        target: "vllm.platforms.interface:PlatformEnum.NEURON"
        real: true
        why: It is a labelled break.
