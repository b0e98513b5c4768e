"""Whether a merge lost or doubled a change, judged without any of patchkit's code.

Three checks, on syntax trees:
- each name, constant, operator and kind of statement occurs as often as the two diffs predict;
- no scope has a statement, a definition or a dict's key more often than either side has it;
- a function that only one side changed is that side's, unless it has taken in another's code.
"""

import ast
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_DEFINITIONS = (*_FUNCTIONS, ast.ClassDef)
_IMPORTS = (ast.Import, ast.ImportFrom)
_EXITS = (ast.Return, ast.Raise, ast.Continue, ast.Break, ast.Pass)  # two never both take effect


def audit(base: bytes, ours: bytes, theirs: bytes, merged: bytes) -> list[str]:
    """Return what is wrong with a merge that claims to be clean."""
    trees = list(map(ast.parse, (base, ours, theirs, merged)))
    return [*_miscounted(*trees), *_doubled(*trees[1:]), *_misplaced(*trees)]


def _atoms(node: ast.AST, deep: bool = True) -> Iterator[str]:
    """A tree's words in order. An import is its names, however they are grouped in statements."""
    if isinstance(node, _IMPORTS):
        module = getattr(node, "module", "")
        yield from (f"import {module} {alias.name} {alias.asname}" for alias in node.names)
    elif isinstance(node, ast.Constant):
        yield from map(ascii, str(node.value).split() or [repr(node.value)])
    elif not isinstance(node, ast.expr_context):
        yield type(node).__name__
        for name, value in ast.iter_fields(node):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST) and (deep or not isinstance(child, ast.stmt)):
                    yield from _atoms(child, deep)
                elif isinstance(child, str):
                    yield f"{name}={child}"


def _statements(tree: ast.AST) -> Counter[tuple[str, ...]]:
    """Each statement's scope, followed by its atoms without those of its blocks."""
    return Counter(
        (scope, *_atoms(node, deep=False))
        for scope, node in _scoped(tree)
        if isinstance(node, ast.stmt)
    )


def _atoms_of(statements: Counter[tuple[str, ...]]) -> Counter[str]:
    return Counter(atom for _, *atoms in statements.elements() for atom in atoms)


def _difference(old: list[str], new: list[str]) -> tuple[Counter[str], Counter[str]]:
    """The atoms that `diff` finds removed, and added."""
    with tempfile.TemporaryDirectory() as folder:
        files = Path(folder, "old"), Path(folder, "new")
        for file, atoms in zip(files, (old, new), strict=True):
            file.write_text("".join(atom + "\n" for atom in atoms), "utf-8")
        lines = subprocess.run(["diff", *files], capture_output=True, text=True).stdout.splitlines()
    removed, added = (Counter(line[2:] for line in lines if line[0] == sign) for sign in "<>")
    return removed, added


def _miscounted(*trees: ast.AST) -> Iterator[str]:
    """What both sides removed, or both added, may be one change: that is the only slack."""
    base, ours, theirs, merged = (list(_atoms(tree)) for tree in trees)
    (we_removed, we_added), (they_removed, they_added) = (
        _difference(base, side) for side in (ours, theirs)
    )
    both_removed, both_added = we_removed & they_removed, we_added & they_added
    # `diff` may pair a word of a removed statement with one of an unrelated new statement.
    old_lines, our_lines, their_lines = map(_statements, trees[:3])
    both_removed |= _atoms_of((old_lines - our_lines) & (old_lines - their_lines))
    both_added |= _atoms_of((our_lines - old_lines) & (their_lines - old_lines))
    old, our_counts, their_counts, counts = map(Counter, (base, ours, theirs, merged))
    for atom in sorted({*ours, *theirs, *merged}):
        expected = our_counts[atom] + their_counts[atom] - old[atom]
        least, most = expected - both_added[atom], expected + both_removed[atom]
        if not least <= counts[atom] <= most:
            yield f"{atom} occurs {counts[atom]} times, and should {least} to {most} times"


def _scoped(node: ast.AST, scope: str = "") -> Iterator[tuple[str, ast.AST]]:
    for child in ast.iter_child_nodes(node):
        yield scope, child
        inner = f"{scope}.{child.name}" if isinstance(child, _DEFINITIONS) else scope
        yield from _scoped(child, inner)


def _contents(tree: ast.AST) -> Counter[str]:
    contents: Counter[str] = Counter()
    for scope, node in _scoped(tree):
        if isinstance(node, _DEFINITIONS):
            contents[f"the definition {scope}.{node.name}"] += 1
        elif isinstance(node, ast.stmt) and not isinstance(node, _EXITS):
            contents[f"{ast.unparse(node)} in {scope}"] += 1
        elif isinstance(node, ast.Dict):
            keys = Counter(ast.unparse(key) for key in node.keys if key)
            contents.update({f"the key {key}": count for key, count in keys.items() if count > 1})
    return contents


def _doubled(ours: ast.AST, theirs: ast.AST, merged: ast.AST) -> Iterator[str]:
    most = _contents(ours) | _contents(theirs)
    for what, count in _contents(merged).items():
        if count > max(most[what], 1):
            yield f"doubled: {what}"


def _is_in(dump: str, function: ast.FunctionDef | ast.AsyncFunctionDef) -> bool:
    """Whether most of a function's statements are in another, and so its edits belong there."""
    return 2 * sum(ast.dump(node) in dump for node in function.body) > len(function.body)


def _misplaced(*trees: ast.AST) -> Iterator[str]:
    versions: list[dict[str, str]] = [{} for _ in trees]
    for functions, tree in zip(versions, trees, strict=True):
        for scope, node in _scoped(tree):
            if isinstance(node, _FUNCTIONS):
                name = f"{scope}.{node.name}"
                functions[name] = functions.get(name, "") + ast.dump(node)
    base, ours, theirs, merged = versions
    old_nodes = {
        f"{scope}.{node.name}": node
        for scope, node in _scoped(trees[0])
        if isinstance(node, _FUNCTIONS)
    }
    for name in sorted(base.keys() & ours.keys() & theirs.keys()):
        if base[name] in (ours[name], theirs[name]):
            side = theirs if ours[name] == base[name] else ours
            gone = [node for other, node in old_nodes.items() if other not in side]
            if merged.get(name) != side[name] and not any(
                _is_in(side[name], node) for node in gone
            ):
                yield f"{name} is not as the only side that changed it has it"
