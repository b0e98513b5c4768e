"""What patched code imports from its own package, and the release does not have."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass

from patchkit import engine
from patchkit.engine.rendering import PatchedFile
from patchkit.errors import InputError
from patchkit.lint.uses import ModuleUses
from patchkit.patches.patch import Patch
from patchkit.rewrites.shared.context import Context
from patchkit.rewrites.shared.moves import Moves
from patchkit.surface.model import Presence
from patchkit.surface.module import Module
from patchkit.surface.module_names import import_origin
from patchkit.surface.targets import Target


@dataclass(frozen=True)
class MissingImport:
    """An import that would fail, and one of the patches that bring it."""

    patch: Patch
    target: Target
    breaks_upstream: bool  # whether it runs as one of upstream's modules is imported


def missing_imports(result: engine.Result) -> Iterator[MissingImport]:
    """Yield the imports that patches bring, that are not tried with care, and that would fail."""
    patched = result.upstream.with_files({file.path: file.content for file in result.files})
    # Once patched, a moved module exists under both names, which hides the move of its members.
    all_moves = [Context(patched, result.rewrites).moves, result.context.moves]
    for file in result.files:
        after = patched.module(file.module) if file.module else None
        if after is None or all(patch.entry.is_alias for patch in file.patches):
            continue
        before = result.upstream.module(after.name)
        known = {target for _, target in _imports(before)} if before else set()
        uses = ModuleUses(after)
        for statement, target in _imports(after):
            if target in known or not (patches := _bringing(target.name, file)):
                continue
            try:
                is_absent = all(_is_absent(target, moves) for moves in all_moves)
                fails = is_absent and uses.must_import(statement)
            except (InputError, OSError, RecursionError):
                continue  # as under --offline, where the other module may not be at hand
            if fails:
                breaks_upstream = before is not None and uses.runs_at_import(statement)
                yield from (MissingImport(patch, target, breaks_upstream) for patch in patches)


def _imports(module: Module) -> Iterator[tuple[ast.stmt, Target]]:
    """Yield each module or name that a module imports from its own package."""
    for node in ast.walk(module.syntax):
        if isinstance(node, ast.Import):
            targets = [Target(alias.name) for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            origin = Target(import_origin(node, module.package))
            targets = [origin if n.name == "*" else origin.child(n.name) for n in node.names]
        else:
            continue
        yield from ((node, name) for name in targets if name.package == Target(module.name).package)


def _is_absent(target: Target, moves: Moves) -> bool:
    module = moves.surface.module(target.module)
    if module and target.path:
        # To spare parsing, a module that defines something of that name is believed.
        headers = (f"\n{word} {target.name}(".encode() for word in ("def", "class"))
        if any(header in module.source for header in headers):
            return False
    submodule = Target(".".join([target.module, *target.path]))
    if (module is None or module.is_package) and _may_be_built(submodule, module):
        return False
    return all(
        moves.surface.find(name).presence is Presence.ABSENT and not moves.current(name)
        for name in (target, submodule)
    )


def _may_be_built(name: Target, holder: Module | None) -> bool:
    """Whether it is named as extensions are, which a clone or an sdist does not hold yet."""
    parts = name.module.split(".")
    return any(part.startswith("_") for part in (parts[-1:] if holder else parts[-2:]))


def _bringing(name: str, file: PatchedFile) -> list[Patch]:
    """Return the patches whose code imports a name; else those that mention it."""
    word = rf"\b{re.escape(name.rpartition('.')[2])}\b"
    importing = re.compile(rf"\bimport\b(\s*\([^)]*|.*){word}|{word}\s+import\b")
    code = {
        patch: patch.entry.new_code or patch.content.decode(errors="replace")
        for patch in file.patches
        if not patch.entry.is_alias
    }
    mentioning = [patch for patch in code if re.search(word, code[patch])]
    return [patch for patch in mentioning if importing.search(code[patch])] or mentioning
