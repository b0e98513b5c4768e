"""What the verifications of the catalogue have in common."""

from collections import Counter
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from tools import stacks

OLDEST = {"vllm": "0.6.6", "torch": "1.12", "transformers": "4.45"}


class Verdict(NamedTuple):
    kind: str
    what: str
    detail: str = ""


def under_compat(command: stacks.Command, *options: str | Path) -> stacks.Command:
    """A command that runs another under all whole catalogues."""
    catalogues = [f"--compat={name}=={version}" for name, version in OLDEST.items()]
    return stacks.under_patchkit(command, *catalogues, *options)


def report(heading: str, verdicts: list[Verdict], fault_kinds: Collection[str]) -> bool:
    """Print each fault, and how many verdicts there are of each kind. True if none is a fault."""
    faults = [verdict for verdict in verdicts if verdict.kind in fault_kinds]
    for fault in faults:
        print(*fault, sep="\t")
    counts = Counter(verdict.kind for verdict in verdicts).most_common()
    print(f"{heading}:", "; ".join(f"{kind}: {count}" for kind, count in counts), flush=True)
    return not faults
