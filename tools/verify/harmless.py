"""Check that the whole catalogues leave real vLLM, torch and transformers as they are.

python -m tools.verify.harmless [imports] [models] [--stack full|bare] [OPTIONS]

`imports` imports every module, and `models` generates with tiny models of random weights. Each runs
plain and under --compat, in a network namespace that has only loopback. The plain results are kept.
"""

import argparse
import json
import random
import re
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tools import stacks, store
from tools.probes.record_names import SCRIPTS
from tools.stacks import site_packages
from tools.verify.verdicts import Verdict, report, under_compat

MODELS = store.DATA / "tiny-models.json"
LOOPBACK = store.ROOT / "tests/real/programs/loopback.py"
ISOLATED: stacks.Command = ["unshare", "--map-root-user", "--net", sys.executable, LOOPBACK]
# What the CPU stack has although vLLM does not require it.
OPTIONAL = re.compile(r"(ray|gguf|diskcache|msgpack|coverage|_?pytest|wrapt|a1_coverage)\b")
FAULTS = {
    "fails under --compat",
    "imports only under --compat",
    "different tokens",
    "fails plain",
    "says nothing",
    "alias answered upstream",
}


@dataclass(frozen=True)
class Setting:
    python: Path
    vllm: Path

    def modules(self) -> list[str]:
        """Those of the three packages, less the programs that do their work when imported."""
        names = []
        site = site_packages(self.python)
        for package, root in {"torch": site, "transformers": site, "vllm": self.vllm}.items():
            for file in sorted((root / package).rglob("*.py")):
                parts = file.relative_to(root).with_suffix("").parts
                name = ".".join(parts).removesuffix(".__init__")
                if not SCRIPTS.search(name) and all(part.isidentifier() for part in parts):
                    names.append(name)
        return names


def bare_stack() -> Path:
    """An interpreter that has links to the CPU stack's packages, less the optional ones."""
    full = stacks.cpu_stack()

    def build(folder: Path) -> None:
        store.call(sys.executable, "-m", "venv", "--without-pip", folder)
        for entry in site_packages(full).iterdir():
            if not OPTIONAL.match(entry.name):
                (site_packages(folder / "bin" / "python") / entry.name).symlink_to(entry)

    return store.cached("bare-stack", [str(full), OPTIONAL.pattern], build) / "bin" / "python"


STACKS = {"full": stacks.cpu_stack, "bare": bare_stack}


def probe(
    setting: Setting, script: str, questions: list[str], compat: bool
) -> tuple[dict[str, Any], list[Verdict]]:
    """A probe's answer to each question, and a fault for each old name that was used.

    No probe uses one itself.
    """
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        asked, answers, used = (
            scratch / "asked.json",
            scratch / "answers.json",
            scratch / "used.tsv",
        )
        asked.write_text(json.dumps(questions), "utf-8")
        used.touch()
        env = stacks.environment(scratch, setting.vllm, stacks.cpu_plugin())
        env["VLLM_ENABLE_V1_MULTIPROCESSING"] = "0"
        command: stacks.Command = [setting.python, store.PROBES / script, answers, asked]
        if compat:
            command = under_compat(command, "--report", used)
        # The loopback helper runs Python, which is only to start the command.
        start = "import os, sys; os.execv(sys.argv[1], sys.argv[1:])"
        stacks.run_probe([*ISOLATED, "-I", "-c", start, *command], env, scratch)
        lines = used.read_text("utf-8").splitlines()
        faults = [Verdict("alias answered upstream", *line.split("\t")) for line in lines]
        return json.loads(answers.read_text("utf-8")), faults


def plain(setting: Setting, script: str, questions: list[str]) -> dict[str, Any]:
    def build(folder: Path) -> None:
        answers, _ = probe(setting, script, questions, compat=False)
        folder.mkdir()
        (folder / "answers.json").write_text(json.dumps(answers), "utf-8")

    sources = [file.read_text("utf-8") for file in (store.PROBES / script, MODELS)]
    recipe = [str(setting), str(stacks.cpu_plugin()), *sources, *questions]
    answers: dict[str, Any] = json.loads(
        (store.cached("plain", recipe, build) / "answers.json").read_text("utf-8")
    )
    return answers


def check_imports(setting: Setting, modules: list[str]) -> list[Verdict]:
    before = plain(setting, "failing_imports.py", modules)
    after, rows = probe(setting, "failing_imports.py", modules, compat=True)
    for module in modules:
        if before[module]:
            verdict = "fails either way" if after[module] else "imports only under --compat"
        else:
            verdict = "fails under --compat" if after[module] else "imports"
        rows.append(Verdict(verdict, module, after[module] or before[module]))
    return rows


def check_models(setting: Setting, models: list[str]) -> list[Verdict]:
    before = plain(setting, "tiny_models.py", models)
    after, rows = probe(setting, "tiny_models.py", models, compat=True)
    return rows + [judge_model(model, before[model], after[model]) for model in models]


def judge_model(model: str, before: dict[str, Any], after: dict[str, Any]) -> Verdict:
    if "error" in before:
        return Verdict("fails plain", model, before["error"])
    if "error" in after:
        return Verdict("fails under --compat", model, after["error"])
    if before != after:
        return Verdict("different tokens", model, f"{before} and {after}")
    # Equal tokens prove something only if they vary, and depend on the experts where there are any.
    tokens = [token for output in before["tokens"] for token in output]
    if len(set(tokens)) < len(tokens) / 2 or before["tokens"] == before.get(
        "tokens without experts"
    ):
        return Verdict("says nothing", model, str(before))
    return Verdict(
        "same tokens, with experts" if "tokens without experts" in before else "same tokens", model
    )


def model_types() -> list[str]:
    return list(json.loads(MODELS.read_text("utf-8"))["models"])


def sample(names: list[str], size: int | None, seed: int) -> list[str]:
    """In their own order, which for modules is that of a walk."""
    chosen = set(
        names if size is None else random.Random(seed).sample(names, min(size, len(names)))
    )
    return [name for name in names if name in chosen]


def faults(rows: list[Verdict]) -> list[Verdict]:
    return [row for row in rows if row.kind in FAULTS]


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("checks", nargs="*", metavar="imports|models")
    parser.add_argument(
        "--stack", choices=STACKS, help="with the optional packages or without; both by default"
    )
    parser.add_argument("--vllm", default="0.27.1", metavar="VERSION")
    parser.add_argument(
        "--sample", type=int, metavar="N", help="so many modules or models, in place of all"
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N")
    options = parser.parse_args()
    if not {"imports", "models"}.issuperset(options.checks):
        parser.error("the checks are imports and models")
    failed = False
    for stack in [options.stack] if options.stack else STACKS:
        setting = Setting(STACKS[stack](), stacks.release("vllm", options.vllm))
        for check in options.checks or ["imports", "models"]:
            if check == "imports":
                rows = check_imports(
                    setting, sample(setting.modules(), options.sample, options.seed)
                )
            else:
                rows = check_models(setting, sample(model_types(), options.sample, options.seed))
            failed |= not report(f"{check}, {stack}", rows, FAULTS)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
