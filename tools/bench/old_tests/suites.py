"""The tests and examples in an old release's sdist: which files count, and what they import."""

import ast
import re
from collections import Counter
from pathlib import Path

from tools.releases import unpack_sdist
from tools.store import cached

# A folder anywhere under tests/ that is for an accelerator, for several processes or for whole
# models, or that tests no part of the package.
OTHER_FOLDERS = {
    *("compile", "cuda", "cudagraph", "kernels", "neuron", "quantization", "tpu"),
    *("distributed", "kv_transfer", "mq_llm_engine", "shutdown"),
    *("benchmarks", "e2e", "evals", "models", "plugins", "plugins_tests", "tools"),
}
# These test the V0 engine's own parts, which went as a whole. Their V1 twins, in tests/v1, count.
V0_FOLDERS = {"async_engine", "core", "multi_step", "samplers", "spec_decode", "worker"}
NEEDS_A_GPU = re.compile(r"""f["']cuda:|\.cuda\(\)|(?m:^DEVICES = )""")
STARTS_AN_ENGINE = re.compile(
    r"\bLLM\(|vllm_runner|hf_runner|VllmRunner|RemoteOpenAIServer|from_engine_args\("
    r"|from_vllm_config\(|make_client\(|EngineCore\(|build_async_engine_client\(|\bray\.init\("
    r"|client: openai|subprocess\.(run|Popen)|compare_two_settings|lm_eval|openai\.OpenAI\("
)
NEEDS_A_HOST = re.compile(
    r"""["'](https?|s3|gs)://(?!localhost|127\.0\.0\.1)|vllm\.assets|harmony"""
)


def sources(version: str) -> Path:
    """A folder with the `tests` and the `examples` of vLLM's sdist."""

    def build(folder: Path) -> None:
        unpack_sdist("vllm", version, folder, lambda path: path.startswith(("tests/", "examples/")))

    return cached(f"vllm-tests-and-examples-{version}", [], build)


def unit_test_files(folder: Path) -> list[str]:
    """The test files that, by their place and their text, need one process and one CPU."""
    chosen = []
    for file in sorted(folder.glob("tests/**/test_*.py")):
        path = file.relative_to(folder)
        text = file.read_text("utf-8")
        is_elsewhere = path.parts[1] in V0_FOLDERS or not OTHER_FOLDERS.isdisjoint(path.parts)
        needs_more = any(
            sign.search(text) for sign in (NEEDS_A_GPU, STARTS_AN_ENGINE, NEEDS_A_HOST)
        )
        if not is_elsewhere and not needs_more:
            chosen.append(path.as_posix())
    return chosen


def imported_names(folder: Path) -> Counter[str]:
    """How many files import each name of vLLM's, spelled `module` or `module:name`."""
    importers: Counter[str] = Counter()
    for file in folder.rglob("*.py"):
        importers.update(_imports(ast.parse(file.read_bytes())))
    return importers


def _imports(tree: ast.Module) -> set[str]:
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and not node.level:
            names |= {f"{node.module}:{alias.name}" for alias in node.names if alias.name != "*"}
    return {name for name in names if re.match(r"vllm\b", name)}
