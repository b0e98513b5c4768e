"""Comparing how often each hook ran with how often its function's body did."""

import ast
import collections
import functools
import json
from dataclasses import dataclass, field
from pathlib import Path

from patchkit.syntax import parsing
from patchkit.syntax.nodes import Function, yields
from tools.verify.invisible.manifests import definitions


@dataclass
class Comparison:
    called: set[str] = field(default_factory=set)
    faults: list[str] = field(default_factory=list)


def compare(calls_file: Path, hook_of: dict[str, int]) -> Comparison:
    """`hook_of` has the number of each target's hook, for the patches that apply."""
    counts = json.loads(calls_file.read_text(encoding="utf-8"))
    bodies: collections.Counter[str] = collections.Counter()
    nodes: dict[str, Function] = {}
    for file, line, name, count in counts["bodies"]:
        target, node = _functions_in(file).get((line, name), ("", None))
        if node and target in hook_of:
            bodies[target] += count
            nodes[target] = node

    comparison = Comparison(called=set(bodies))
    for target, body_calls in bodies.items():
        hook_calls = counts["hooks"].get(str(hook_of[target]), 0)
        if not hook_calls or (hook_calls != body_calls and _runs_once_a_call(nodes[target])):
            comparison.faults.append(
                f"{target}: its body ran {body_calls} times, and its hook {hook_calls}"
            )
    return comparison


def _runs_once_a_call(node: Function) -> bool:
    """A generator or coroutine is entered again at each step, a cache skips the body, and a
    dispatcher repeats it.
    """
    if isinstance(node, ast.AsyncFunctionDef) or yields(node):
        return False
    decorators = " ".join(map(ast.unparse, node.decorator_list))
    return "cache" not in decorators and "handle_torch_function" not in ast.unparse(node)


@functools.cache
def _functions_in(file: str) -> dict[tuple[int, str], tuple[str, Function]]:
    """For a file in an overlay: the first line and name of each function, and its target."""
    _, found, inside = file.partition("/overlays/")
    if not found or not file.endswith(".py"):
        return {}
    module = (
        inside.partition("/")[2].removesuffix(".py").replace("/", ".").removesuffix(".__init__")
    )
    return {
        (min(part.lineno for part in (node, *node.decorator_list)), node.name): (
            f"{module}:{path}",
            node,
        )
        for path, node in definitions(parsing.parse(Path(file).read_bytes()).body)
    }
