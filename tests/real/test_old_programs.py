"""Published programs, unmodified, on releases of vLLM and torch that broke them."""

from pathlib import Path

import pytest

from tools.stacks import extra_packages, release

PROGRAMS = Path(__file__).parent / "programs"
LM_EVAL = """
    lm_eval==0.4.9 accelerate==1.16.0 colorama==0.4.6 datasets==5.2.0 evaluate==0.4.6 lxml==6.2.1
    more_itertools==11.2.1 multiprocess==0.70.19 pandas==3.1.2 peft==0.22.0 portalocker==4.5.0 pyarrow==27.0.0
    python-dateutil==4.0.0 sacrebleu==2.6.0 six==1.17.0 sqlitedict==2.1.0 tabulate==0.10.0 xxhash==4.1.0
"""
OUTLINES = "outlines==1.2.3 genson==1.4.0 jsonpath_ng==1.18.0 airportsdata==20260905 iso3166==3.0.0"


def test_lm_eval_scores_as_transformers_does(on_cpu, distilgpt2):
    python = on_cpu(release("vllm", "0.27.1"), extra_packages(*LM_EVAL.split()))

    without = python.run(PROGRAMS / "old_lm_eval.py", distilgpt2, compat=["transformers==4.45"])
    assert without.returncode != 0
    assert "unexpected keyword argument 'swap_space'" in without.stderr

    scores = python.report("old_lm_eval.py", distilgpt2, compat=["vllm==0.9", "transformers==4.45"])
    assert scores["lm_eval"] == pytest.approx(scores["transformers"], abs=1e-4)


def test_outlines_holds_vllm_to_a_pattern(on_cpu, distilgpt2):
    python = on_cpu(release("vllm", "0.27.1"), extra_packages(*OUTLINES.split()))

    without = python.run(PROGRAMS / "old_outlines.py", distilgpt2)
    assert "cannot import name 'GuidedDecodingParams'" in without.stderr

    held, free = python.report("old_outlines.py", distilgpt2, compat=["vllm==0.10"])
    assert held in (" Paris", " Lima", " Oslo")
    assert not free.startswith(held)


def test_ignite_trains_a_model(on_cpu):
    python = on_cpu(extra_packages("pytorch-ignite==0.2.1"))

    assert "No module named 'torch._six'" in python.run(PROGRAMS / "old_ignite.py").stderr
    assert python.report("old_ignite.py", compat=["torch==1.12"]) == pytest.approx([3, 1], abs=1e-4)
