"""A vLLM platform plugin that runs the official wheel on a CPU."""


def register() -> str:
    # A name and not the class: vLLM calls this while it is still importing the modules that the
    # class needs.
    return "vllm_cpu_plugin.platform.PlainTorchCpuPlatform"
