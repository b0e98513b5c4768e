"""Over every file of vLLM and torch, patches leave all other bytes as they were.

python -m tools.identity

In each file, a name is added, which may only change the file's end. One statement, drawn by the
file's path, is replaced by itself, which may change nothing. Then it is followed by `pass`, which
may only change its own lines. Last, each node of a statement of any kind is passed through
libcst, and must come back as it was.
"""

import ast
import json
import random
import sys
from collections.abc import Iterator
from pathlib import Path

from patchkit import engine
from patchkit.manifests.loading import load
from patchkit.rewrites.edit.region import Region
from patchkit.surface.model import Surface
from patchkit.surface.module import Module
from patchkit.surface.module_names import module_name
from patchkit.surface.tree import FolderTree
from patchkit.surface.world import GivenWorld
from patchkit.syntax import nodes, patterns
from patchkit.syntax.changes import ChangeNode, Unwritable
from patchkit.syntax.rewriting import apply_changes
from patchkit.syntax.text import Located, Text
from tools import stacks

SIMPLE = (ast.Assign, ast.AnnAssign, ast.AugAssign, ast.Return, ast.Raise, ast.Assert, ast.Import)


def faults(tree: FolderTree, path: str) -> Iterator[str]:
    """Yield a line for each of the trials that one file fails."""
    name = module_name(path)
    surface = Surface(GivenWorld(tree))
    module = surface.module(name) if all(map(str.isidentifier, name.split("."))) else None
    if module is None or module.path != path or module.problem:
        return  # this Python could not import it either
    trial = FileTrial(module, surface)
    for fault in (trial.addition(), trial.edits(), trial.round_trip()):
        if fault:
            yield f"{path}: {fault}"


class FileTrial:
    """The trials of one module. Each returns what went wrong, or None."""

    def __init__(self, module: Module, surface: Surface) -> None:
        self._module = module
        self._surface = surface
        self._text = Text(module.source.decode(module.encoding))
        self._statements = list(nodes.statements(module.syntax.body, deep=True))
        self._dice = random.Random(module.path)

    def addition(self) -> str | None:
        added = self._patched({"add": f"{self._module.name}:_identity_probe", "code": "1"})
        is_appended = added.startswith(self._module.source) and b"_identity_probe = 1" in added
        return None if is_appended else "add"

    def edits(self) -> str | None:
        text, body = self._text, self._module.syntax.body
        simple = [node for node in self._statements if isinstance(node, SIMPLE)]
        candidates = [node for node in simple if text.begins_line(text.start(node))]
        if not candidates:
            return None
        code = text.segment(self._dice.choice(candidates)).replace(text.newline, "\n")
        matches = Region(body, body, text).find_statements(patterns.pattern(code).nodes)
        edit = {"edit": self._module.name, "find": code, "with": code, "count": len(matches)}
        if self._patched(edit) != self._module.source:
            return "an edit by itself"

        edited = self._patched(edit | {"with": f"{code}\npass"}).decode(self._module.encoding)
        above = text.text[: text.line_start(text.start(matches[0].nodes[0]))]
        below = text.text[text.offset((matches[-1].nodes[-1].end_lineno or 0) + 1) :]
        is_intact = edited.startswith(above) and edited.endswith(below)
        return None if is_intact and "# patchkit: p" in edited else "an edit"

    def round_trip(self) -> str | None:
        parts = own_parts(self._dice.choice(self._statements)) if self._statements else ()
        changes = [ChangeNode(part, lambda node: node) for part in parts]
        try:
            source = apply_changes(self._text, self._module.syntax, changes).source
        except Unwritable as error:
            return error.msg
        return None if source == self._text.text else "a round trip through libcst"

    def _patched(self, entry: dict[str, object]) -> bytes:
        """Return the module under one patch, or nothing if that does not apply."""
        manifest = json.dumps({"patchkit": 1, "patches": {"p": entry}}, ensure_ascii=False)
        [patch] = load(manifest.encode(), "m.yaml", "m")
        applied = engine.run([patch], self._surface)  # which compiles what it changes
        if not applied.outcomes[patch].fits:
            return b""
        return applied.files[0].content if applied.files else self._module.source


def own_parts(statement: ast.stmt) -> Iterator[Located]:
    """Yield a statement and the nodes in it, but not those of its blocks or of f-strings."""
    pending: list[ast.AST] = [statement]
    while pending:
        node = pending.pop()
        if isinstance(node, Located) and not isinstance(node, ast.Slice):
            yield node
        if not isinstance(node, ast.JoinedStr):
            children = ast.iter_child_nodes(node)
            pending += [child for child in children if not isinstance(child, ast.stmt)]


def files(share: float = 1.0) -> list[tuple[FolderTree, str]]:
    """Return a seeded sample of the two releases' Python files."""
    torch = next(Path(stacks.cpu_stack()).parent.parent.glob("lib/*/site-packages/torch"))
    vllm = stacks.release("vllm", "0.35.0") / "vllm"
    trees = [FolderTree("vllm", str(vllm)), FolderTree("torch", str(torch))]
    every = [(tree, path) for tree in trees for path in tree.files() if path.endswith(".py")]
    return random.Random(0).sample(every, round(len(every) * share))


def main() -> int:
    chosen = files()
    failed = [fault for tree, path in chosen for fault in faults(tree, path)]
    print(*failed, f"{len(chosen)} files, {len(failed)} faults", sep="\n")
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
