"""Finding room in upstream's module for what a patch's `code` brings besides its target."""

from __future__ import annotations

import ast
from collections.abc import Hashable

from patchkit.patches.patch import Patch
from patchkit.rewrites.shared.changes import Broken, InPlace
from patchkit.rewrites.shared.context import statement_with
from patchkit.rewrites.shared.snippets import block
from patchkit.surface.module import Module
from patchkit.surface.scope import Binding, read_scope
from patchkit.syntax import parsing
from patchkit.syntax.changes import InsertBefore, ReplaceStatements
from patchkit.syntax.rewriting import apply_changes
from patchkit.syntax.text import Text


def helper_claims(module: Module, code: str, target_name: str = "") -> dict[str, Hashable]:
    """Claims to the other names that top-level code binds, so that no other patch takes them.

    Raises Broken if upstream has one of those names, unless both import the same thing by it.
    """
    claims: dict[str, Hashable] = {}
    for name, history in read_scope(parsing.parse(code).body, module.package).history.items():
        if name == target_name:
            continue
        own = history[-1]
        upstreams = module.scope.names.get(name)
        if upstreams and not any(is_same_import(own, theirs) for theirs in upstreams.bindings):
            cause = f"`code` would also rebind {module.name}:{name}."
            raise Broken(cause, f"rename `{name}` in the patch's code")
        claims[f"{module.name}:{name}"] = own.origin if _is_import(own) else ast.dump(own.node)
    return claims


def is_same_import(own: Binding, other: Binding) -> bool:
    return _is_import(own) and own.origin == other.origin


def _is_import(binding: Binding) -> bool:
    return binding.kind in ("module", "import")


def split_imports(code: str) -> tuple[str, str]:
    """A member's leading imports, and the rest. In a class's body, methods could not see them."""
    body = parsing.parse(code).body
    is_import = [isinstance(node, (ast.Import, ast.ImportFrom)) for node in body]
    if all(is_import) or not is_import[0]:
        return "", code
    last_import = body[is_import.index(False) - 1]
    text = Text(code)
    if not text.stands_last(last_import):
        return "", code
    cut = text.after(last_import)
    return code[:cut].rstrip(), code[cut:].strip("\n")


def without_annotations(code: str) -> str:
    """Turn `x: int = 1` into `x = 1`.

    From Python 3.14, an annotation in code that is compiled apart would discard the module's own.
    """
    tree, text = parsing.parse(code), Text(code)
    changes = []
    for node in tree.body:
        if isinstance(node, ast.AnnAssign) and node.value:
            plain = f"{text.segment(node.target)} = {ast.unparse(node.value)}"
            changes.append(ReplaceStatements((node,), plain, joins_line=True))
    return apply_changes(text, tree, changes).source


def put_before(patch: Patch, module: Module, node: ast.stmt, code: str) -> list[InPlace]:
    """Put code, if there is any, in front of the top-level statement that holds a node."""
    if not code:
        return []
    statement = statement_with(module.syntax.body, node)
    return [InPlace(module.name, InsertBefore(statement, block(patch, code, gap="") + "\n\n"))]
