"""That `check`, after an edit, says what it would say with nothing remembered of the plugin.

    python -m tools.verify.edits [--steps N] [--seed N] [PROJECT ...]

A published plugin is ported one edit at a time, in a seeded order. An edit gives a file the text of
the plugin's next release, or drops one of its statements.
"""

import argparse
import ast
import os
import random
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from patchkit.check import checking
from patchkit.check.cache.run_cache import remembered
from patchkit.output.findings import Finding
from patchkit.releases import open_source
from patchkit.surface.world import GivenWorld
from tools.bench.repairs import labels
from tools.releases import release
from tools.verify.verdicts import Verdict, report

DIFFERS = "differs"


def _findings(plugin_folder: Path, old: GivenWorld, new: GivenWorld, afresh: bool) -> set[Finding]:
    plugin = checking.plugin_at([str(plugin_folder)], new, old, ())
    with remembered(plugin, new, old, ()) as (memory, answers):
        used = None if afresh else memory
        return set(checking.check_and_explain(plugin, new, old, (), None, used, answers))


def _without_a_statement(source: str, chance: random.Random) -> str:
    """Replace one by `pass`. Those near the margin, which other files can see, are preferred."""
    lines = source.split("\n")
    statements = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.stmt)]
    if statements:
        [node] = chance.choices(statements, [1 / (1 + node.col_offset) for node in statements])
        first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
        lines[first - 1 : node.end_lineno] = [" " * node.col_offset + "pass"]
    return "\n".join(lines)


def verdicts(project: str, steps: int, seed: int, scratch: Path) -> Iterator[Verdict]:
    labelled, chance = labels.load(project), random.Random(seed)
    upgrade = chance.choice(labelled.upgrades)
    old, new = (
        GivenWorld(*open_source(str(release(labelled.upstream, version)), ["vllm"]))
        for version in (upgrade.old, upgrade.new)
    )
    folder = scratch / project / labelled.package
    shutil.copytree(release(project, upgrade.before) / labelled.package, folder)
    ported = release(project, upgrade.after) / labelled.package
    files = sorted(folder.rglob("*.py"))
    before = _findings(folder, old, new, afresh=False)
    for file in chance.choices(files, [file.stat().st_size for file in files], k=steps):
        source, later = file.read_text(), ported / file.relative_to(folder)
        can_be_ported = later.exists() and later.read_text() != source
        file.write_text(
            later.read_text() if can_be_ported else _without_a_statement(source, chance)
        )
        now = _findings(folder, old, new, afresh=False)
        if wrong := now ^ _findings(folder, old, new, afresh=True):
            yield Verdict(DIFFERS, str(file.relative_to(folder)), repr(wrong))
        elif any(finding.file != str(file) for finding in now ^ before):
            yield Verdict("the same, and other files' findings changed", file.name)
        else:
            yield Verdict("the same", file.name)
        before = now


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", nargs="*", metavar="PROJECT")
    parser.add_argument("--steps", type=int, default=30)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["PATCHKIT_CACHE_DIR"] = os.path.join(scratch, "cache")
        passed = [
            report(
                name, list(verdicts(name, options.steps, options.seed, Path(scratch))), [DIFFERS]
            )
            for name in options.projects or labels.projects()
        ]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
