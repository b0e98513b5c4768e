"""python -m tools.verify.invisible [wrap] [replace] [--share SHARE] [--keep FOLDER]"""

import argparse
import collections
import gc
import re
import sys
import tempfile
from pathlib import Path

from tools.verify.invisible import manifests, trial

# Those of vLLM's tests that need neither a GPU nor a model.
TESTS = """
    config/test_config_utils.py config/test_multimodal_config.py entrypoints/openai/parser ir
    multimodal/test_cache.py multimodal/test_hasher.py multimodal/test_inputs.py
    parser/engine/test_engine.py parser/engine/test_parser_engine.py parser/engine/test_qwen3.py
    test_envs.py test_logger.py test_logprobs.py test_outputs.py test_sampling_params.py
    test_scalartype.py tool_parsers/test_utils.py tool_use/test_tool_choice_required.py
    utils_/test_argparse_utils.py utils_/test_async_utils.py utils_/test_cache.py
    utils_/test_collection_utils.py utils_/test_func_utils.py utils_/test_import_utils.py
    utils_/test_jsontree.py utils_/test_serial_utils.py utils_/test_torch_utils.py
    v1/core/test_encoder_cache_manager.py v1/core/test_kv_sharing.py v1/core/test_prefix_caching.py
    v1/core/test_repetition_detection.py v1/core/test_single_type_kv_cache_manager.py
    v1/kv_connector/unit/test_output_aggregator.py v1/metrics/test_metrics_reader.py
    v1/structured_output/test_utils.py v1/test_serial_utils.py
"""
SHARES = {"wrap": 1.0, "replace": 0.25}


def main() -> int:
    parser = argparse.ArgumentParser(description=sys.modules[__package__].__doc__)
    parser.add_argument("verbs", nargs="*", metavar="wrap|replace", default=list(SHARES))
    parser.add_argument(
        "--share",
        type=float,
        help="of the modules to patch (default: all for wrap, 0.25 for replace)",
    )
    parser.add_argument(
        "--keep", type=Path, help="a new folder in which to leave the manifests, overlays and logs"
    )
    options = parser.parse_args()
    gc.disable()  # it would only walk syntax trees that live until the end
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(exist_ok=True)
        plain = trial.plain(folder / "plain", [f"tests/{name}" for name in TESTS.split()])
        print(
            f"plain: vLLM's tests end {dict(collections.Counter(plain.endings.values()))}",
            flush=True,
        )
        subjects, faults = trial.subjects(), 0
        for verb in options.verbs:
            chosen = manifests.sample(subjects, options.share or SHARES[verb])
            wrapped, replaced = (chosen, []) if verb == "wrap" else ([], chosen)
            result = trial.run(wrapped, replaced, plain, folder / verb)
            show(verb, result)
            faults += len(result.faults)
    return 1 if faults else 0


def show(verb: str, result: trial.Trial) -> None:
    print(
        f"{verb}: {result.patches} patches, {len(result.refused)} refused "
        f"({len(result.refused) / result.patches:.2%})"
    )
    causes = collections.Counter(
        re.sub(r"\b(vllm|torch)\.[\w.:]+", "...", cause) for cause in result.refused.values()
    )
    for cause, count in causes.most_common():
        print(f"  {count:5} {cause}")
    if result.called:
        print(f"  {len(result.called)} patched functions were called")
    print(f"  {result.same_endings} tests pass as they do plain; {len(result.faults)} faults")
    print(*(f"  {fault}" for fault in result.faults), sep="\n", flush=True)


if __name__ == "__main__":
    sys.exit(main())
