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
