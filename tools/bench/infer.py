"""How often `patchkit infer` sends a moved name where a plugin's maintainers sent it.

python -m tools.bench.infer
"""

import json
import sys
from collections import Counter
from collections.abc import Iterator

from patchkit.infer import Inference
from patchkit.surface.targets import Target
from tools.releases import release_tree
from tools.store import DATA

CASES = DATA / "moved-imports.json"
GOAL = 0.95


def verdicts() -> Iterator[tuple[str, str]]:
    """For each name: right, missed, wrong, avoided or trapped, and a line about it."""
    for case in json.loads(CASES.read_text("utf-8")):
        old, new = release_tree("vllm", case["old"]), release_tree("vllm", case["new"])
        inference = Inference(old, new)
        before, after = inference.comparison.old, inference.comparison.new
        for name, place in (case["moved"] | case["traps"]).items():
            target, there = Target.parse(name), Target.parse(place)
            if not (before.has(target) and after.has(there)):
                raise LookupError(f"{name} or {place} is not in its release")
            found = inference.successor(target)
            same = found.target is not None and after.home(found.target) == after.home(there)
            if name in case["traps"]:
                verdict = "trapped" if same else "avoided"
            else:
                verdict = "right" if same else "wrong" if found.target else "missed"
            yield verdict, f"{name} -> {found.target} ({found.evidence})"


def main() -> int:
    counts: Counter[str] = Counter()
    for verdict, line in verdicts():
        counts[verdict] += 1
        if verdict != "right":
            print(f"{verdict}: {line}")
    moved = counts["right"] + counts["missed"] + counts["wrong"]
    print(
        f"{counts['right']} of {moved} moved names right, {counts['wrong']} wrong, "
        f"{counts['trapped']} traps sprung"
    )
    return int(counts["right"] < GOAL * moved or counts["wrong"] + counts["trapped"] > 0)


if __name__ == "__main__":
    sys.exit(main())
