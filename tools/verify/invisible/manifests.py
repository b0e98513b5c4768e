"""The two manifests: a pass-through `wrap` of each function, and a `replace` by its own text."""

import ast
import copy
import json
import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from patchkit.syntax import parsing
from patchkit.syntax.nodes import Function, is_accessor, is_overload, statements

HOOKS = "counting_hooks"


@dataclass(frozen=True)
class Subject:
    target: str
    node: Function


def subjects(root: Path, folder: str) -> list[Subject]:
    """Every function and method that a target can name, in the package folder `root/folder`."""
    found: dict[str, Subject] = {}
    for file in sorted((root / folder).rglob("*.py")):
        parts = file.relative_to(root).with_suffix("").parts
        module = ".".join(parts).removesuffix(".__init__")
        if all(map(str.isidentifier, parts)):
            for path, node in definitions(parsing.parse(file.read_bytes()).body):
                found[f"{module}:{path}"] = Subject(f"{module}:{path}", node)
    return list(found.values())


def definitions(body: list[ast.stmt], prefix: str = "") -> Iterator[tuple[str, Function]]:
    for node in statements(body):
        if isinstance(node, ast.ClassDef):
            yield from definitions(node.body, f"{prefix}{node.name}.")
        elif isinstance(node, Function) and not is_overload(node) and not is_accessor(node):
            yield prefix + node.name, node


def sample(every: list[Subject], share: float) -> list[Subject]:
    """Whole modules, since the cost of a patch is mostly that of reading its module."""
    modules = sorted({subject.target.partition(":")[0] for subject in every})
    chosen = set(random.Random(0).sample(modules, round(len(modules) * share)))
    return [subject for subject in every if subject.target.partition(":")[0] in chosen]


def wraps(chosen: list[Subject]) -> list[dict[str, str]]:
    """Alternately a hook that plainly passes calls on, and one that cannot be read.

    They get different forwarders.
    """
    entries = []
    for index, subject in enumerate(chosen):
        code = f"from {HOOKS} import count\n"
        code += f"def hook(original, /, *args, **kwargs):\n    count({index})\n"
        plain = {"code": code + "    return original(*args, **kwargs)"}
        entries.append(
            {"wrap": subject.target} | ({"with": f"{HOOKS}:hook_{index}"} if index % 2 else plain)
        )
    return entries


def replacements(chosen: list[Subject]) -> list[dict[str, str]]:
    return [{"replace": subject.target, "code": _own_text(subject.node)} for subject in chosen]


def _own_text(node: Function) -> str:
    """With a final `pass`, or the patch would be obsolete and test nothing."""
    longer = copy.copy(node)
    longer.body = [*node.body, ast.Pass()]
    return ast.unparse(longer)


def write(entries: list[dict[str, str]], folder: Path) -> Path:
    """A folder of manifests, each well within the size that one may have."""
    folder.mkdir()
    size = 2_000
    for first in range(0, len(entries), size):
        batch = enumerate(entries[first : first + size], first)
        patches = {f"p{index}": {**entry, "required": False} for index, entry in batch}
        document = json.dumps({"patchkit": 1, "patches": patches}, indent=0, ensure_ascii=False)
        (folder / f"from{first}.yaml").write_text(document, encoding="utf-8")
    return folder
