"""Check that both whole catalogues leave real vLLM and torch as they are, with optional packages and without.

python -m tools.verify_harmless [imports] [models] [--stack full|bare] [--vllm VERSION] [--sample N] [--seed N]

`imports` imports every module, and `models` generates with tiny models of random weights. Each runs plain and under
--compat, in a network namespace that has only loopback. The plain results are kept.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tools import stacks, store
from tools.record_names import SCRIPTS
from tools.verify_catalogue import Row, under_compat

HERE = Path(__file__).parent
MODELS = HERE / "data" / "tiny-models.json"
ISOLATED = ["unshare", "--map-root-user", "--net", sys.executable, store.ROOT / "tests/real/programs/loopback.py"]
# What the CPU stack has although vLLM does not require it.
OPTIONAL = re.compile(r"(ray|gguf|diskcache|msgpack|coverage|_?pytest|wrapt|a1_coverage)\b")
FAULTS = {"fails under --compat", "imports only under --compat", "different tokens", "fails plain", "says nothing"}
FAULTS |= {"alias answered upstream"}


@dataclass(frozen=True)
class Setting:
    python: Path
    vllm: Path

    def modules(self) -> list[str]:
        """Those of torch and vLLM, less the programs that do their work when imported."""
        names = []
        for root, package in ((site_packages(self.python), "torch"), (self.vllm, "vllm")):
            for file in sorted((root / package).rglob("*.py")):
                parts = file.relative_to(root).with_suffix("").parts
                name = ".".join(parts).removesuffix(".__init__")
                if not SCRIPTS.search(name) and all(part.isidentifier() for part in parts):
                    names.append(name)
        return names


def site_packages(python: Path) -> Path:
    [folder] = python.parent.parent.glob("lib/python*/site-packages")
    return folder


def bare_stack() -> Path:
    """The interpreter of an environment that links to the CPU stack's packages, less the optional ones."""
    full = stacks.cpu_stack()

    def build(folder: Path) -> None:
        store.call(sys.executable, "-m", "venv", "--without-pip", folder)
        for entry in site_packages(full).iterdir():
            if not OPTIONAL.match(entry.name):
                (site_packages(folder / "bin" / "python") / entry.name).symlink_to(entry)

    return store.cached("bare-stack", [str(full), OPTIONAL.pattern], build) / "bin" / "python"


STACKS = {"full": stacks.cpu_stack, "bare": bare_stack}


def probe(setting: Setting, script: str, questions: list[str], compat: bool) -> tuple[dict[str, Any], list[Row]]:
    """A probe's answer to each question, and a fault for each old name that was used, since no probe uses any."""
    with tempfile.TemporaryDirectory() as scratch:
        asked, answers, report = (Path(scratch, name) for name in ("asked.json", "answers.json", "used.tsv"))
        asked.write_text(json.dumps(questions), "utf-8")
        report.touch()
        env = store.neutral_environment() | stacks.VLLM_SETTINGS | {"VLLM_ENABLE_V1_MULTIPROCESSING": "0"}
        env |= dict.fromkeys(("VLLM_CACHE_ROOT", "VLLM_CONFIG_ROOT", "PATCHKIT_CACHE_DIR"), scratch)
        env["PYTHONPATH"] = os.pathsep.join(map(str, (setting.vllm, stacks.cpu_plugin())))
        command: list[Any] = [setting.python, HERE / script, answers, asked]
        if compat:
            command = under_compat(command, "--report", report)
        # The loopback helper runs Python, which is only to start the command.
        start = [*ISOLATED, "-I", "-c", "import os, sys; os.execv(sys.argv[1], sys.argv[1:])", *command]
        subprocess.run(list(map(str, start)), env=env, cwd=scratch, check=True, stdin=subprocess.DEVNULL, stdout=2)
        used = [Row("alias answered upstream", *line.split("\t")) for line in report.read_text("utf-8").splitlines()]
        return json.loads(answers.read_text("utf-8")), used


def plain(setting: Setting, script: str, questions: list[str]) -> dict[str, Any]:
    def build(folder: Path) -> None:
        answers, _ = probe(setting, script, questions, compat=False)
        folder.mkdir()
        (folder / "answers.json").write_text(json.dumps(answers), "utf-8")

    sources = [file.read_text("utf-8") for file in (HERE / script, MODELS)]
    recipe = [str(setting), str(stacks.cpu_plugin()), *sources, *questions]
    answers: dict[str, Any] = json.loads((store.cached("plain", recipe, build) / "answers.json").read_text("utf-8"))
    return answers


def check_imports(setting: Setting, modules: list[str]) -> list[Row]:
    before = plain(setting, "probe_imports.py", modules)
    after, rows = probe(setting, "probe_imports.py", modules, compat=True)
    for module in modules:
        if before[module]:
            verdict = "fails either way" if after[module] else "imports only under --compat"
        else:
            verdict = "fails under --compat" if after[module] else "imports"
        rows.append(Row(verdict, module, after[module] or before[module]))
    return rows


def check_models(setting: Setting, models: list[str]) -> list[Row]:
    before = plain(setting, "probe_models.py", models)
    after, rows = probe(setting, "probe_models.py", models, compat=True)
    return rows + [judge_model(model, before[model], after[model]) for model in models]


def judge_model(model: str, before: dict[str, Any], after: dict[str, Any]) -> Row:
    if "error" in before:
        return Row("fails plain", model, before["error"])
    if "error" in after:
        return Row("fails under --compat", model, after["error"])
    if before != after:
        return Row("different tokens", model, f"{before} and {after}")
    # Equal tokens prove something only if they vary, and depend on the experts where there are any.
    tokens = [token for output in before["tokens"] for token in output]
    if len(set(tokens)) < len(tokens) / 2 or before["tokens"] == before.get("tokens without experts"):
        return Row("says nothing", model, str(before))
    return Row("same tokens, with experts" if "tokens without experts" in before else "same tokens", model)


def model_types() -> list[str]:
    return list(json.loads(MODELS.read_text("utf-8"))["models"])


def sample(names: list[str], size: int | None, seed: int) -> list[str]:
    """In their own order, which for modules is that of a walk."""
    chosen = set(names if size is None else random.Random(seed).sample(names, min(size, len(names))))
    return [name for name in names if name in chosen]


def faults(rows: list[Row]) -> list[Row]:
    return [row for row in rows if row.verdict in FAULTS]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("checks", nargs="*", metavar="imports|models")
    parser.add_argument("--stack", choices=STACKS, help="with the optional packages or without; both by default")
    parser.add_argument("--vllm", default="0.27.1", metavar="VERSION")
    parser.add_argument("--sample", type=int, metavar="N", help="so many modules or models, in place of all")
    parser.add_argument("--seed", type=int, default=0, metavar="N")
    options = parser.parse_args()
    if not {"imports", "models"}.issuperset(options.checks):
        parser.error("the checks are imports and models")
    failed = False
    for stack in [options.stack] if options.stack else STACKS:
        setting = Setting(STACKS[stack](), stacks.release("vllm", options.vllm))
        for check in options.checks or ["imports", "models"]:
            if check == "imports":
                rows = check_imports(setting, sample(setting.modules(), options.sample, options.seed))
            else:
                rows = check_models(setting, sample(model_types(), options.sample, options.seed))
            for row in faults(rows):
                failed = True
                print(*row, sep="\t")
            counts = Counter(row.verdict for row in rows).most_common()
            print(f"{check}, {stack}:", "; ".join(f"{verdict}: {count}" for verdict, count in counts), flush=True)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
