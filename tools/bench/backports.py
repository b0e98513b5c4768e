"""Whether real backports step aside once upstream has them, and only then. No lock file is used.

python -m tools.bench.backports [vllm] [torch]

The diff between two patch releases is adopted. It must apply on the older, with no name missing,
and be wholly obsolete on the newer. On later releases no patch may add a line that its target has
already, and on earlier ones none may be obsolete while its target lacks the patch's new lines.
These two checks compare lines of text, and so share nothing with the engine's reasoning.
"""

import argparse
import ast
import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from patchkit import engine
from patchkit.lint import names
from patchkit.patches.patch import Patch, has_verb
from patchkit.rewrites.edit import Edit
from patchkit.rewrites.edit.entry import new_pattern
from patchkit.surface.model import Surface
from patchkit.surface.world import GivenWorld
from patchkit.syntax import items, patterns
from patchkit.syntax.nodes import is_docstring
from patchkit.syntax.placeholders import PLACEHOLDER
from tools.bench.adopt import adopt, unified_diff
from tools.releases import release, release_tree

_PLACEHOLDER_OR_BREAK = re.compile(rf"\*{{0,2}}{PLACEHOLDER}\w+(?:={PLACEHOLDER}\w+)?|\n")


@dataclass(frozen=True)
class Pair:
    project: str
    old: str
    new: str
    earlier: tuple[str, ...] = ()
    later: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.project} {self.old} to {self.new}"


PAIRS = [
    Pair("vllm", "0.20.0", "0.20.1", ("0.18.0", "0.19.0"), ("0.21.0", "0.22.0", "0.27.1")),
    Pair("vllm", "0.20.1", "0.20.2", ("0.19.0", "0.20.0"), ("0.21.0", "0.22.0", "0.27.1")),
    Pair("vllm", "0.22.0", "0.22.1", ("0.20.0", "0.21.0"), ("0.23.0", "0.25.0", "0.31.0")),
    Pair("vllm", "0.25.0", "0.25.1", ("0.23.0", "0.24.0"), ("0.26.0", "0.28.0", "0.35.0")),
    Pair("vllm", "0.27.0", "0.27.1", ("0.25.0", "0.26.0"), ("0.28.0", "0.31.0", "0.35.0")),
    Pair("torch", "2.7.0", "2.7.1", (), ("2.9.0", "2.12.0")),
    Pair("torch", "2.9.0", "2.9.1", ("2.7.0",), ("2.12.0", "2.14.0")),
    Pair("torch", "2.12.0", "2.12.1", ("2.9.0",), ("2.14.0",)),
    Pair("torch", "2.14.0", "2.14.1", ("2.12.0",), ()),
]


def changed_files(pair: Pair) -> list[str]:
    """The Python files that the newer release changes or adds."""
    old, new = (release(pair.project, version) for version in (pair.old, pair.new))
    paths = sorted(file.relative_to(new).as_posix() for file in (new / pair.project).rglob("*.py"))
    return [
        path
        for path in paths
        if not (old / path).exists() or (old / path).read_bytes() != (new / path).read_bytes()
    ]


def adopted(pair: Pair, paths: list[str]) -> list[Patch]:
    old, new = (release(pair.project, version) for version in (pair.old, pair.new))
    status, messages, _, patches = adopt(
        b"".join(unified_diff(old, new, path) for path in paths), old
    )
    if status:
        raise RuntimeError(messages)
    return patches


def judged(patches: list[Patch], project: str, version: str) -> engine.Result:
    return engine.run(patches, Surface(GivenWorld(release_tree(project, version))))


def lines_of(nodes: list[ast.stmt]) -> list[str]:
    return [line.strip() for node in nodes for line in text_of(node).splitlines() if line.strip()]


def text_of(node: ast.stmt) -> str:
    """An entry is its key and its value, and a docstring is its own lines."""
    if isinstance(node, items.Item):
        return ": ".join(map(ast.unparse, ast.iter_child_nodes(node)))
    return ast.unparse(ast.Module([node], []) if is_docstring(node) else node).strip('"')


def new_lines_present(patch: Patch, before: engine.Result, other: engine.Result) -> list[bool]:
    """For each line of `with` that is new to the older release, whether another has it."""
    old, present = (
        "\n".join(lines_of(result.context.site_of(patch.target).nodes))
        for result in (before, other)
    )
    find = patterns.pattern(patch.entry.old_code) if patch.entry.old_code else None
    code = "\n".join(lines_of(new_pattern(patch.entry.new_code, find).nodes))
    lines = [piece.strip(" ,(){}[]") for piece in _PLACEHOLDER_OR_BREAK.split(code)]
    return [line in present for line in lines if line not in old and line != "pass"]


def faults(pair: Pair, patches: list[Patch], tallies: dict[str, Counter[str]]) -> Iterator[str]:
    before = judged(patches, pair.project, pair.old)
    for missing in names.missing_names(before):
        yield f"{pair}: {missing.patch.id}: {missing.cause}"
    for version in (*pair.earlier, pair.old, pair.new, *pair.later):
        result = before if version == pair.old else judged(patches, pair.project, version)
        role = {pair.old: "older", pair.new: "newer"}.get(
            version, "later" if version in pair.later else "earlier"
        )
        for patch, outcome in result.outcomes.items():
            tallies.setdefault(role, Counter())[outcome.state] += 1
            is_edit = has_verb(patch, Edit)
            is_wrong = outcome.state != {"older": "applies", "newer": "obsolete"}.get(
                role, outcome.state
            )
            if is_edit and role == "later" and outcome.fits:
                is_wrong = any(new_lines_present(patch, before, result))
            if is_edit and role == "earlier" and outcome.state == "obsolete":
                is_wrong = not all(new_lines_present(patch, before, result))
            if is_wrong:
                yield f"{pair}, on {version}: {patch.target}\n{outcome}"


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("projects", nargs="*", default=["vllm", "torch"])
    found: list[str] = []
    for project in parser.parse_args().projects:
        tallies: dict[str, Counter[str]] = {}
        for pair in (pair for pair in PAIRS if pair.project == project):
            patches = adopted(pair, changed_files(pair))
            print(f"{pair}: {len(patches)} patches", flush=True)
            found += faults(pair, patches, tallies)
        for role, states in tallies.items():
            print(
                f"{project}, {role} releases: "
                + ", ".join(f"{count} {state}" for state, count in states.items())
            )
    print(*found, f"{len(found)} faults", sep="\n")
    return int(bool(found))


if __name__ == "__main__":
    sys.exit(main())
