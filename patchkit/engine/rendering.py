"""Putting all the changes to a tree together, into files.

A module is written in three steps: its `InPlace` changes, then the passes that must see their
result (`LaterPass`), then the statements that are appended to it.
"""

from __future__ import annotations
import __future__

import ast
import itertools
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from patchkit.patches.patch import Patch
from patchkit.rewrites.shared import module_aliases
from patchkit.rewrites.shared.changes import (
    AliasModule,
    Append,
    Change,
    InPlace,
    LaterPass,
    Order,
)
from patchkit.rewrites.shared.context import Context
from patchkit.rewrites.shared.snippets import IMPORT_RUNTIME, RUNTIME, block, quoted
from patchkit.surface.model import Presence, Surface
from patchkit.surface.module import Module
from patchkit.surface.targets import Target
from patchkit.surface.tree import Tree
from patchkit.syntax import parsing
from patchkit.syntax.changes import ChangeNode, InsertAfter, InsertBefore, SourceChange
from patchkit.syntax.nodes import without_docstring
from patchkit.syntax.rewriting import apply_changes
from patchkit.syntax.text import Text, split_lines

Authored = list[tuple[Patch, Change]]  # changes, each with the patch that asks for it


@dataclass(frozen=True)
class PatchedFile:
    """One file with all its patches applied."""

    module: str  # empty for a carried file that is no module
    path: str
    upstream: Tree | None  # the tree that has the original; None for a new file
    content: bytes
    # The appended statements, each with its line. None if the file needs an overlay.
    blocks: list[tuple[int, str]] | None
    flags: int = 0  # for compiling those statements as the module's own are
    patches: list[Patch] = field(default_factory=list)

    @property
    def original(self) -> bytes | None:
        """Upstream's content, which may have to be fetched. None for a new file."""
        return self.upstream.read(self.path) if self.upstream else None


def by_module(context: Context, authored: Authored) -> dict[str, Authored]:
    """Group the changes, and supply the packages that new modules need above them."""
    grouped: dict[str, Authored] = {}
    for patch, change in authored:
        grouped.setdefault(change.module, []).append((patch, change))
    aliases = module_aliases.by_old_name(authored)
    for name in list(grouped):
        if not context.surface.module(name):
            _supply_packages(context, name, grouped, aliases)
    return grouped


def _supply_packages(
    context: Context, name: str, grouped: dict[str, Authored], aliases: dict[str, str]
) -> None:
    """Add what a new module needs to `grouped`: empty packages, up to one that exists."""
    patch, _ = grouped[name][0]
    for child, above in itertools.pairwise(Target(name).enclosing()):
        current = context.moves.current(above)
        real_name = aliases.get(above.module, (current or above).module)
        if existing := context.surface.module(real_name):
            for code in _code_for_parent(context.surface, existing, child):
                change = Append(existing.name, block(patch, code))
                grouped.setdefault(existing.name, []).append((patch, change))
            return
        if above.module not in grouped:
            if current or context.moves.home(above).module in grouped:
                return
            only_a_label = block(patch, "").rstrip() + "\n"
            grouped[above.module] = [(patch, Append(above.module, only_a_label))]


def _code_for_parent(surface: Surface, parent: Module, child: Target) -> Iterator[str]:
    """Yield what one of upstream's modules needs to have a supplied module under it."""
    if not parent.is_package:
        yield '__path__ = [__file__.removesuffix(".py")]'
    # `from old import child` looks under the parent's real name, not under the one written.
    has_moved = parent.name != child.parent.module
    if has_moved and parent.is_editable and Target(parent.name).package == child.package:
        is_taken = surface.module(f"{parent.name}.{child.name}")
        if not is_taken and surface.name_in(parent, child.name).presence is Presence.ABSENT:
            yield f"{RUNTIME}.alias_submodule(__name__, {quoted(child.name)}, {quoted(child)})"


def render(context: Context, name: str, authored: Authored, is_package: bool) -> PatchedFile:
    """Write one module. Raises SyntaxError or UnicodeEncodeError if the result is no valid file."""
    module = context.surface.module(name)
    if module and module.path is not None:
        path, original, text = module.path, module.source, context.text(module)
    else:
        path = name.replace(".", "/") + ("/__init__.py" if is_package else ".py")
        original, text = None, Text("")

    changes_lines = not all(isinstance(change, (Append, AliasModule)) for _, change in authored)
    source = changed_source(module, text, authored) if module and changes_lines else text.text
    appended = _appended(authored, is_first=not source)
    if appended and source and not source.endswith(("\n", "\r")):
        source += text.newline
    blocks = list(_numbered(appended, len(split_lines(source)) + 1))
    source += "".join(appended).replace("\n", text.newline)

    content = source.encode(parsing.encoding_of(source.encode() if original is None else original))
    parsing.check_compiles(content if changes_lines else "".join(appended))
    is_namespace_package = module is not None and original is None
    return PatchedFile(
        module=name,
        path=path,
        upstream=module.tree if module and module.path else None,
        content=content,
        blocks=None if changes_lines or is_namespace_package else blocks,
        flags=_future_flags(module) if module else 0,
        patches=list(dict.fromkeys(patch for patch, _ in authored)),
    )


def changed_source(module: Module, text: Text, authored: Authored) -> str:
    """Return the module's own lines with every change to them made."""
    in_place = [change for _, change in authored if isinstance(change, InPlace)]
    later = [change for _, change in authored if isinstance(change, LaterPass)]
    if later or any(_uses_runtime(placed.change) for placed in in_place):
        in_place.append(InPlace(module.name, _runtime_import(module), Order.RUNTIME_IMPORT))
    in_place.sort(key=lambda placed: placed.order)
    source = apply_changes(text, module.syntax, [placed.change for placed in in_place]).source
    return _after_later_passes(source, later)


def _after_later_passes(source: str, changes: list[LaterPass[Any]]) -> str:
    """Run each pass once, with all the requests to it."""
    requests: dict[Callable[[str, list[Any]], str], list[Any]] = {}
    for change in sorted(changes, key=lambda change: change.stage):
        requests.setdefault(change.apply, []).append(change.request)
    for apply, its_requests in requests.items():
        source = apply(source, its_requests)
    return source


def _uses_runtime(change: SourceChange) -> bool:
    """Whether a change's code does. What a `ChangeNode` writes is not known, and so it may."""
    return isinstance(change, ChangeNode) or f"{RUNTIME}." in getattr(change, "code", "")


def _runtime_import(module: Module) -> SourceChange:
    """Import the runtime as early as can be: below the docstring and `from __future__`."""
    body = module.syntax.body
    docstring = body[: len(body) - len(without_docstring(body))]
    if preamble := _future_imports(module) or docstring:
        return InsertAfter(preamble[-1], IMPORT_RUNTIME)
    return InsertBefore(body[0], IMPORT_RUNTIME)


def _appended(authored: Authored, is_first: bool) -> list[str]:
    """Return the statements for a module's end. `is_first` says that no code comes before them."""
    by_code: dict[str, str] = {}  # several patches may need the same statement
    for patch, change in sorted(authored, key=lambda pair: _definitions_first(pair[0])):
        if isinstance(change, AliasModule):
            text = block(patch, f"{RUNTIME}.alias_module(__name__, {quoted(change.current)})")
        elif isinstance(change, Append):
            text = change.text
        else:
            continue
        by_code.setdefault(re.sub(r"\A\n# patchkit: .*", "", text), text)

    texts = list(by_code.values())
    # The import goes no higher than it must: an added module may begin with `from __future__`.
    for index, text in enumerate(texts):
        if f"{RUNTIME}." in text:
            gap = "\n" if is_first else "\n\n"
            texts.insert(index, f"{gap}{IMPORT_RUNTIME}\n")
            break
    if texts and is_first:
        texts[0] = texts[0].lstrip("\n")
    return texts


def _definitions_first(patch: Patch) -> tuple[bool, int]:
    """Sorts what defines a name before what refers to one, and a class before its members."""
    return not patch.entry.defines_target, len(patch.target.path)


def _numbered(texts: list[str], line: int) -> Iterator[tuple[int, str]]:
    for text in texts:
        yield line, text
        line += text.count("\n")


def _future_imports(module: Module) -> list[ast.ImportFrom]:
    imports = [node for node in module.syntax.body if isinstance(node, ast.ImportFrom)]
    return [node for node in imports if node.module == "__future__"]


def _future_flags(module: Module) -> int:
    names = {alias.name for node in _future_imports(module) for alias in node.names}
    return __future__.annotations.compiler_flag if "annotations" in names else 0
