"""Over every file of vLLM and torch, patches leave all other bytes as they were.

python -m tools.identity

In each file, a name is added, which may only change the file's end. One statement, drawn by the
file's path, is replaced by itself, which may change nothing. Then it is followed by `pass`, which
may only change its own lines. Each node of a statement of any kind is passed through libcst, and
must come back as it was. A display gains an item, and must keep its others and all comments. Last,
a function's parameters and body are carried through runs, and must stay the same code.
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
from patchkit.syntax import items, lexer, nodes, parsing, patterns
from patchkit.syntax.changes import ChangeNode, ReplaceItems, Unwritable
from patchkit.syntax.comparing import same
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
    for fault in (trial.addition(), trial.edits(), trial.round_trip(), trial.item(), trial.runs()):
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

    def item(self) -> str | None:
        region = Region(self._module.syntax.body, self._module.syntax.body, self._text)
        places = (place for place in region.expressions if not place.string and not place.in_case)
        displays = [place.node for place in places if is_plain_display(place.node)]
        if not displays:
            return None
        display = self._dice.choice(displays)
        assert isinstance(display, items.Display)
        index = self._dice.randint(0, len(items.of(display)))
        code = "_probe: _probe" if isinstance(display, ast.Dict) else "_probe"
        change = ReplaceItems(display, index, index, self._dice.choice([code, f"{code}  # probe"]))
        source = apply_changes(self._text, self._module.syntax, [change]).source

        syntax = parsing.parse(source)
        [grown] = [node for node in ast.walk(syntax) if probe_index(node) is not None]
        is_in_place = probe_index(grown) == index
        for name in items.FIELDS[type(grown)]:
            del getattr(grown, name)[index]
        keeps_comments = comments(source) == comments(self._text.text)
        is_intact = is_in_place and keeps_comments and same(syntax, self._module.syntax)
        return None if is_intact else f"an item at line {display.lineno}"

    def runs(self) -> str | None:
        body = self._module.syntax.body
        functions = [node for node in body if self._is_plain_function(node)]
        if not functions:
            return None
        function = self._dice.choice(functions)
        assert isinstance(function, ast.FunctionDef)
        edit: dict[str, object] = {"edit": f"{self._module.name}:{function.name}"}
        header = f"def {function.name}($$$ALL"
        longer = self._patched(edit | {"find": f"{header}):", "with": f"{header}, **_probe):"})
        enclosed = self._patched(edit | {"find": "$$$ALL", "with": "with _probe:\n    $$$ALL"})
        if not longer or not enclosed:
            return f"runs in {function.name} are refused"

        position = body.index(function)
        one, other = (parsing.parse(source).body[position] for source in (longer, enclosed))
        assert isinstance(one, ast.FunctionDef) and isinstance(other, ast.FunctionDef)
        one.args.kwarg = None
        other.body[-1:] = nodes.blocks_of(other.body[-1])[0]
        return None if same([one, other], [function] * 2) else f"runs in {function.name}"

    def _is_plain_function(self, node: ast.stmt) -> bool:
        """Whether it has a body, lacks `**kwargs`, and is all that ever has its name."""
        if not isinstance(node, ast.FunctionDef) or node.args.kwarg:
            return False
        scope = self._module.scope
        is_bound_once = node.name in scope.names and len(scope.history[node.name]) == 1
        namesakes = sum(getattr(other, "name", "") == node.name for other in self._statements)
        return is_bound_once and namesakes == 1 and bool(nodes.without_docstring(node.body))

    def _patched(self, entry: dict[str, object]) -> bytes:
        """Return the module under one patch, or nothing if that does not apply."""
        manifest = json.dumps({"patchkit": 1, "patches": {"p": entry}}, ensure_ascii=False)
        [patch] = load(manifest.encode(), "m.yaml", "m")
        applied = engine.run([patch], self._surface)  # which compiles what it changes
        if not applied.outcomes[patch].fits:
            return b""
        return applied.files[0].content if applied.files else self._module.source


def is_plain_display(node: ast.expr) -> bool:
    """Whether it is a display that is read, and not an index with a slice."""
    has_slice = any(isinstance(element, ast.Slice) for element in getattr(node, "elts", ()))
    is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
    return isinstance(node, items.Display) and is_read and not has_slice


def probe_index(node: ast.AST) -> int | None:
    values = node.values if isinstance(node, ast.Dict) else getattr(node, "elts", [])
    names = list(map(nodes.dotted, values))
    return names.index("_probe") if "_probe" in names else None


def comments(source: str) -> list[str]:
    found = lexer.STRING_OR_COMMENT.findall(source)
    return [text for text in found if text.startswith("#") and text != "# probe"]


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
