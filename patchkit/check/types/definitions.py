"""Upstream's classes and functions, by their bare names."""

from __future__ import annotations

import ast
import contextlib
import re
from collections import defaultdict
from collections.abc import Iterator

from patchkit.check.searching import text_search
from patchkit.check.sites import CheckRun
from patchkit.surface.module_names import module_name
from patchkit.surface.skimming import never_says, skim
from patchkit.surface.targets import Target
from patchkit.surface.tree import Tree
from patchkit.syntax.nodes import Function

_CLASS = re.compile(rb"\nclass (\w+)")
_TOP_LEVEL = re.compile(rb"\n(class|def|async def) (\w+)")
_MOST_FILES = 40  # a name that is defined in more says too little


def classes_named(run: CheckRun, package: str, name: str) -> list[Target]:
    """Return the checked release's top-level classes of a name."""
    return [cls for cls in classes_spelled(run, package, name) if cls.name == name]


def nested_classes(tree: Tree, name: str) -> list[Target]:
    """Return the classes of a name that stand in the body of a top-level one."""
    header = re.compile(rb"\n[ \t]+class %b\b" % re.escape(name.encode()))
    found = []
    for path, source in text_search.sources_with(tree, name).items():
        for inner in header.finditer(source):
            outer = _TOP_LEVEL.findall(b"\n" + source[: inner.start()])
            if outer and outer[-1][0] == b"class":
                found.append(Target(module_name(path), (outer[-1][1].decode(), name)))
    return found


def classes_spelled(run: CheckRun, package: str, name: str) -> list[Target]:
    """Return those of a name, apart from capitals and underscores: `KVCache` for `kv_cache`."""
    return (run.ask(classes, package) or {}).get(_spelling(name), [])


def classes(tree: Tree) -> dict[str, list[Target]]:
    by_spelling: dict[str, list[Target]] = defaultdict(list)
    for path, source in text_search.sources(tree).items():
        for name in sorted({name.decode() for name in _CLASS.findall(b"\n" + source)}):
            by_spelling[_spelling(name)].append(Target(module_name(path), (name,)))
    return by_spelling


def _spelling(name: str) -> str:
    return name.replace("_", "").lower()


def tuple_fields(tree: Tree, name: str) -> list[str]:
    """Return the fields of the named tuple of a name, if there is just one."""
    header = re.compile(rb"class %b\((?:typing\.)?NamedTuple\)" % re.escape(name.encode()))
    holders = list(filter(header.search, text_search.sources_with(tree, name).values()))
    with contextlib.suppress(SyntaxError, RecursionError):
        for cls in skim(holders[0], name).body if len(holders) == 1 else ():
            if isinstance(cls, ast.ClassDef) and cls.name == name:
                return [ast.unparse(n.target) for n in cls.body if isinstance(n, ast.AnnAssign)]
    return []


def results_of(tree: Tree, name: str) -> dict[Target, str]:
    """Return the return annotation of each function and method of a name that has one."""
    header = f"def {name}("
    holders = text_search.sources_with(tree, name).items()
    sources = {path: source for path, source in holders if header.encode() in source}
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
