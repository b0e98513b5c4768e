"""Every option that vLLM 0.27.1 has lost: assigning it does what passing it does, or raises."""

import ast
import json

from packaging.version import Version

from patchkit.catalogue import history
from patchkit.patches.entry import listed
from patchkit.patches.patch import has_verb
from patchkit.rewrites.signature import Signature
from patchkit.syntax import fragments
from tools.stacks import release

SAMPLES = {"task": "embed", "rope_scaling": {"rope_type": "linear"}, "guided_decoding_backend": "outlines"}


def lost_options():
    """Those that carry meaning, each with a value that is not its default."""
    for step in history.steps("vllm"):
        for patch in step.others if step.release <= Version("0.27.1") else ():
            is_class = len(patch.target.path) == 1 and patch.target.name[0].isupper()
            if has_verb(patch, Signature) and is_class and patch.entry.old.startswith("(..."):
                arguments = fragments.old_parameters(patch.entry.old).arguments
                for parameter, default in zip(arguments.args, arguments.defaults, strict=True):
                    if parameter.arg not in listed(patch.entry.drop):
                        value = 3 if ast.literal_eval(default) else 1
                        yield str(patch.target), parameter.arg, SAMPLES.get(parameter.arg, value)


def test_no_assignment_of_a_lost_option_is_ignored(on_cpu, distilgpt2):
    python, options = on_cpu(release("vllm", "0.27.1")), list(lost_options())

    report = python.report("lost_options.py", distilgpt2, json.dumps(options), compat=["vllm==0.6.2"])

    assert len(report) > 40
    assert "argument 'logits_processors'" in report["vllm.sampling_params:SamplingParams.logits_processors"][1]
    ignored = [
        name
        for name, (passed, assigned) in report.items()
        if not (assigned == passed or assigned.startswith("TypeError"))
    ]
    assert ignored == []


REQUEST = "vllm.entrypoints.openai.completion.protocol:CompletionRequest", {"prompt": "a", "request_id": "b"}
FIELDS = [
    ("vllm.config:CompilationConfig", {}, "use_cudagraph", False),
    ("vllm.config:PassConfig", {}, "enable_reshape", False),
    ("vllm.config:PoolerConfig", {}, "logit_scale", 4.0),
    ("vllm.config:ParallelConfig", {}, "eplb_window_size", 7),
    ("vllm.config:LoRAConfig", {}, "bias_enabled", True),
    ("vllm.config:CacheConfig", {}, "swap_space", 8),
    (*REQUEST, "guided_regex", "[0-9]+"),
    (*REQUEST, "best_of", 3),
]


def test_assigning_a_lost_field_does_what_passing_it_does(on_cpu):
    python = on_cpu(release("vllm", "0.27.1"))

    report = python.report("lost_fields.py", json.dumps(FIELDS), compat=["vllm==0.7"])

    assert {name: pair for name, pair in report.items() if pair[0] != pair[1]} == {}
    assigned = {name: pair[1] for name, pair in report.items()}
    assert assigned["use_cudagraph"] == {"cudagraph_mode": "<CUDAGraphMode.NONE: 0>"}
    assert assigned["logit_scale"] == {"logit_sigma": "0.25"}
    assert "regex='[0-9]+'" in assigned["guided_regex"]["structured_outputs"]
    assert (assigned["bias_enabled"], assigned["best_of"], assigned["swap_space"]) == ("refused", "refused", {})
