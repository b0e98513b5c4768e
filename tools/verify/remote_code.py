"""Check that model files of old transformers releases, as remote code, keep their numbers.

python -m tools.verify.remote_code [--plain] [RELEASE:MODEL ...]

Each model is saved and run by a real transformers 4, whose results are kept. It is then loaded by
the CPU stack's transformers 5, under --compat.
"""

import argparse
import json
import math
import re
import sys
import tempfile
from pathlib import Path
from typing import Any

from packaging.version import Version

from patchkit.releases import open_source
from tools import stacks, store
from tools.verify.verdicts import OLDEST, Verdict, report

PROBE = store.PROBES / "remote_models.py"
TRIALS = store.DATA / "remote-models.json"
FAULTS = {"fails on transformers 4", "fails", "different numbers"}
# The releases that give the right numbers, each for the files that are no newer than itself.
REFERENCES = {
    "4.45.2": ("huggingface_hub==0.36.0", "tokenizers==0.20.3"),
    "4.57.1": ("huggingface_hub==0.36.0", "tokenizers==0.22.1"),
}


def transformers_4(release: str) -> Path:
    """A folder for the CPU stack's PYTHONPATH."""
    return stacks.extra_packages(f"transformers=={release}", *REFERENCES[release])


def as_remote_code(release: str, model: str, file: str) -> str:
    """A file of one of upstream's models, with the imports that a copy on a hub would have."""
    tree = open_source(f"transformers=={release}", ["transformers"])[0]
    source = tree.read(f"transformers/models/{model}/{file}").decode()
    source = re.sub(r"from \.\.\.(?=\w)", "from transformers.", source)
    source = source.replace("from ... ", "from transformers ")
    source = re.sub(r"from \.\.(?=\w)", "from transformers.models.", source)
    return source.replace('model_type = "', 'model_type = "remote_')


def write_model(folder: Path, trial: str) -> None:
    release, model = trial.split(":")
    trials = json.loads(TRIALS.read_text("utf-8"))
    settings = trials["common"] | trials["models"][model]
    auto, cls = settings.pop("auto", "AutoModelForCausalLM"), settings.pop("class")
    folder.mkdir(parents=True)
    sources = {}
    for kind in ("configuration", "modeling"):
        sources[kind] = as_remote_code(release, model, f"{kind}_{model}.py")
        (folder / f"{kind}_{model}.py").write_text(sources[kind], "utf-8")
    config = re.findall(r"class (\w+)\(PretrainedConfig\)", sources["configuration"])[-1]
    settings["auto_map"] = {
        "AutoConfig": f"configuration_{model}.{config}",
        auto: f"modeling_{model}.{cls}",
    }
    settings["model_type"] = f"remote_{model}"
    (folder / "config.json").write_text(json.dumps(settings), "utf-8")


def probe(mode: str, folders: list[Path], *path: Path, compat: bool = False) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        answers = scratch / "answers.json"
        command: stacks.Command = [stacks.cpu_stack(), PROBE, answers, mode, *folders]
        if compat:
            option = f"--compat=transformers=={OLDEST['transformers']}"
            command = stacks.under_patchkit(command, option)
        env = stacks.environment(scratch, *path) | {"HF_HOME": str(scratch / "hub")}
        stacks.run_probe(command, env, scratch)
        return dict(json.loads(answers.read_text("utf-8")))


def _folder_name(trial: str) -> str:
    return "v" + re.sub(r"\W", "_", trial)


def saved(trials: list[str]) -> Path:
    """A folder with each model as transformers 4 saved it, and that release's answers."""

    def build(folder: Path) -> None:
        by_reference: dict[str, list[Path]] = {}
        for trial in trials:
            written_for = Version(trial.partition(":")[0])
            reference = next(known for known in REFERENCES if written_for <= Version(known))
            by_reference.setdefault(reference, []).append(folder / _folder_name(trial))
            write_model(folder / _folder_name(trial), trial)
        answers: dict[str, Any] = {}
        for reference, models in by_reference.items():
            answers |= probe("save", models, transformers_4(reference))
        (folder / "answers.json").write_text(json.dumps(answers), "utf-8")

    sources = [file.read_text("utf-8") for file in (PROBE, TRIALS)]
    return store.cached("remote-models", [*trials, *sources, str(REFERENCES)], build)


def check(trials: list[str], compat: bool = True) -> list[Verdict]:
    folder = saved(trials)
    right = json.loads((folder / "answers.json").read_text("utf-8"))
    names = {trial: _folder_name(trial) for trial in trials}
    found = probe("load", [folder / name for name in names.values()], compat=compat)
    return [judge(trial, right[name], found[name]) for trial, name in names.items()]


def judge(trial: str, right: dict[str, Any], found: dict[str, Any]) -> Verdict:
    if "error" in right:
        return Verdict("fails on transformers 4", trial, right["error"])
    if "error" in found:
        return Verdict("fails", trial, found["error"])
    different = [name for name in right if not _are_close(right[name], found.get(name, []))]
    if different:
        return Verdict("different numbers", trial, ", ".join(different))
    return Verdict("same numbers", trial)


def _are_close(right: list[float], found: list[float]) -> bool:
    return len(right) == len(found) and all(
        math.isclose(one, other, rel_tol=1e-4, abs_tol=1e-4)
        for one, other in zip(right, found, strict=True)
    )


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    known = json.loads(TRIALS.read_text("utf-8"))
    parser.add_argument("trials", nargs="*", metavar="RELEASE:MODEL", help="default: all")
    parser.add_argument("--plain", action="store_true", help="load without --compat")
    options = parser.parse_args()
    if any(trial.partition(":")[2] not in known["models"] for trial in options.trials):
        parser.error(f"write it like 4.45.2:llama; the models are {', '.join(known['models'])}")
    rows = check(options.trials or known["trials"], compat=not options.plain)
    return int(not report("remote code", rows, FAULTS))


if __name__ == "__main__":
    sys.exit(main())
