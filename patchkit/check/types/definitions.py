"""Upstream's classes and functions, by their bare names."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from patchkit.check import text_search
from patchkit.surface.module_names import module_name
from patchkit.surface.skimming import never_says, skim
from patchkit.surface.targets import Target
from patchkit.surface.tree import Tree
from patchkit.syntax.nodes import Function

_CLASS = re.compile(rb"\nclass (\w+)")
_MOST_FILES = 40  # a name that is defined in more says too little


def classes_named(tree: Tree, name: str) -> list[Target]:
    """Return the top-level classes of a name."""
    return [Target(module, (name,)) for module in tree.derived(_class_index).get(name.encode(), ())]


def _class_index(tree: Tree) -> dict[bytes, list[str]]:
    modules: dict[bytes, list[str]] = {}
    for path, source in text_search.sources(tree).items():
        for name in set(_CLASS.findall(b"\n" + source)):
            modules.setdefault(name, []).append(module_name(path))
    return modules


def results_of(tree: Tree, name: str) -> dict[Target, str]:
    """Return the return annotation of each function and method of a name that has one."""
    header = f"def {name}("
    sources = text_search.sources_with(tree, header)
    results = {}
    for path, source in sources.items() if len(sources) <= _MOST_FILES else ():
        try:
            body = skim(source, path).body
            for target, function in _functions(Target(module_name(path)), body, header):
                if function.name == name and function.returns:
                    results[target] = ast.unparse(function.returns)
        except (SyntaxError, RecursionError):
            continue
    return results


def _functions(
    holder: Target, body: list[ast.stmt], header: str
) -> Iterator[tuple[Target, Function]]:
    for node in body:
        if isinstance(node, Function):
            yield holder.child(node.name), node
        elif isinstance(node, ast.ClassDef) and not never_says(node, header):
            yield from _functions(holder.child(node.name), node.body, header)
