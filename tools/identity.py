"""python -m tools.identity: over every file of two releases, patches leave all other bytes as they were.

One statement of each file, drawn by its path, is replaced by itself. Then, apart, a name is added and that statement
is followed by `pass`, which must change the statement's own lines and the file's end, and nothing else.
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
from patchkit.surface.module_names import module_name
from patchkit.surface.tree import FolderTree
from patchkit.surface.world import GivenWorld
from patchkit.syntax import fragments
from patchkit.syntax.text import Text
from tools import stacks


def faults(tree: FolderTree, path: str) -> Iterator[str]:
    name = module_name(path)
    surface = Surface(GivenWorld(tree))
    module = surface.module(name) if all(map(str.isidentifier, name.split("."))) else None
    if module is None or module.path != path or module.problem:
        return  # this Python could not import it either

    def patched(entry: dict[str, object]) -> bytes | None:
        patches = load(
            json.dumps({"patchkit": 1, "patches": {"p": entry}}, ensure_ascii=False).encode(),
            "m.yaml",
            "m",
        )
        result = engine.run(patches, surface)  # which compiles what it changes
        return (
            (result.files[0].content if result.files else module.source)
            if result.outcomes[patches[0]].fits
            else None
        )

    added = patched({"add": f"{name}:_identity_probe", "code": "1"})
    if added is None or not added.startswith(module.source) or b"_identity_probe = 1" not in added:
        yield f"{path}: add"
    text = Text(module.source.decode(module.encoding))
    simple = (
        ast.Assign,
        ast.AnnAssign,
        ast.AugAssign,
        ast.Return,
        ast.Raise,
        ast.Assert,
        ast.Import,
    )
    statements = [
        node
        for node in ast.walk(module.syntax)
        if isinstance(node, simple) and text.begins_line(text.start(node))
    ]
    if not statements:
        return
    code = text.segment(random.Random(path).choice(statements)).replace(text.newline, "\n")
    found = Region(module.syntax.body, module.syntax.body, text).find_statements(
        fragments.pattern(code).nodes
    )
    edit = {"edit": name, "find": code, "with": code, "count": len(found)}
    if patched(edit) != module.source:
        yield f"{path}: an edit by itself"
    changed = patched(edit | {"with": f"{code}\npass"})
    before = text.text[: text.line_start(text.start(found[0].nodes[0]))]
    after = text.text[text.offset((found[-1].nodes[-1].end_lineno or 0) + 1) :]
    result = (changed or b"").decode(module.encoding)
    if not (result.startswith(before) and result.endswith(after) and "# patchkit: p" in result):
        yield f"{path}: an edit"


def files(share: float = 1.0) -> list[tuple[FolderTree, str]]:
    torch = next(Path(stacks.cpu_stack()).parent.parent.glob("lib/*/site-packages/torch"))
    trees = [
        FolderTree("vllm", str(stacks.release("vllm", "0.35.0") / "vllm")),
        FolderTree("torch", str(torch)),
    ]
    every = [(tree, path) for tree in trees for path in tree.files() if path.endswith(".py")]
    return random.Random(0).sample(every, round(len(every) * share))


if __name__ == "__main__":
    chosen = files()
    found = [fault for tree, path in chosen for fault in faults(tree, path)]
    print(*found, f"{len(chosen)} files, {len(found)} faults", sep="\n")
    sys.exit(bool(found))
