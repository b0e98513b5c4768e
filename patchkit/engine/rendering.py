"""Putting all the changes to a tree together, into files."""

from __future__ import annotations
import __future__

import ast
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from patchkit.manifests.loading import Patch
from patchkit.rewrites import gates
from patchkit.rewrites.changes import AliasModule, Append, Change, Hook, Splice, Transform
from patchkit.rewrites.context import Context
from patchkit.rewrites.snippets import IMPORT_RUNTIME, RUNTIME, block, quoted
from patchkit.surface.model import Presence, Surface
from patchkit.surface.module import Module
from patchkit.surface.scope import without_docstring
from patchkit.surface.targets import Target
from patchkit.syntax import parsing
from patchkit.syntax.parsing import encoding_of
from patchkit.syntax.text import Text, split_lines

Authored = list[tuple[Patch, Change]]


@dataclass(frozen=True)
class PatchedFile:
    module: str
    path: str
    original: bytes | None  # None for a new file
    content: bytes
    blocks: list[tuple[int, str]] | None  # the appended statements and their lines; None if it needs an overlay
    flags: int = 0
    patches: list[Patch] = field(default_factory=list)


def by_module(context: Context, authored: Authored) -> dict[str, Authored]:
    """Group the changes, and supply the packages that new modules need above them."""
    surface = context.surface
    grouped: dict[str, Authored] = {}
    for patch, change in authored:
        grouped.setdefault(change.module, []).append((patch, change))
    aliases = {change.module: change.current for _, change in authored if isinstance(change, AliasModule)}
    for name, [(patch, _), *_] in list(grouped.items()):
        if surface.module(name):
            continue
        for child, above in itertools.pairwise(Target(name).enclosing()):
            current = context.moves.current(above)
            existing = surface.module(aliases.get(above.module, current.module if current else above.module))
            if existing:
                for code in _adoption(surface, existing, child):
                    grouped.setdefault(existing.name, []).append((patch, Append(existing.name, block(patch, code))))
            if existing or (above.module not in grouped and (current or context.moves.home(above).module in grouped)):
                break
            if above.module not in grouped:
                grouped[above.module] = [(patch, Append(above.module, block(patch, "").rstrip() + "\n"))]
    return grouped


def _adoption(surface: Surface, parent: Module, child: Target) -> Iterator[str]:
    """What one of upstream's modules needs to have a supplied module under it."""
    if not parent.is_package:
        yield '__path__ = [__file__.removesuffix(".py")]'
    # `from old import child` looks for the child under the parent's own name, and not under the one that was written.
    if parent.name != child.parent.module and parent.is_editable and Target(parent.name).package == child.package:
        is_taken = surface.module(f"{parent.name}.{child.name}")
        if not is_taken and surface.name_in(parent, child.name).presence is Presence.ABSENT:
            yield f"{RUNTIME}.alias_submodule(__name__, {quoted(child.name)}, {quoted(child)})"


def render(context: Context, name: str, authored: Authored, is_package: bool) -> PatchedFile:
    """Raises SyntaxError or UnicodeEncodeError if the result is no valid file."""
    module = context.surface.module(name)
    patches = list(dict.fromkeys(patch for patch, _ in authored))
    exists = module is not None and module.path is not None
    text = context.text(module) if module and exists else Text("")
    splices = [change for _, change in authored if isinstance(change, Splice)]
    transforms = [change for _, change in authored if isinstance(change, Transform)]
    hooks = [(patch, change) for patch, change in authored if isinstance(change, Hook)]
    appended = _appended(authored)
    body = text.text
    if body and not body.endswith(("\n", "\r")) and (appended or any(each.start == len(body) for each in splices)):
        # Room for lines that go after a last line that has no ending.
        whole = [each for each in splices if each.start == len(body) and each.text.endswith("\n")]
        if whole or appended:
            splices.append(Splice(name, len(body), len(body), "\n", rank=-999))
    changed = bool(transforms or hooks) or any(each.text != "\n" or each.start < len(body) for each in splices)
    if module and (transforms or hooks or any(RUNTIME + "." in each.text for each in splices)):
        splices.append(_runtime_import(module, text))
    body = apply_splices(text, splices)
    if module and hooks:
        body = gates.put_in(body, module.package, hooks)
    for transform in transforms:
        body = transform.apply(body)

    if any(RUNTIME + "." in each for each in appended):
        # Behind a whole added module, which may begin with `from __future__`.
        first = next(index for index, each in enumerate(appended) if RUNTIME + "." in each)
        appended.insert(first, "\n" * (1 + bool(body)) + IMPORT_RUNTIME + "\n")
    if appended and not body:
        appended[0] = appended[0].lstrip("\n")
    line, blocks = len(split_lines(body)) + 1, []
    for each in appended:
        blocks.append((line, each))
        line += each.count("\n")
    body += "".join(appended).replace("\n", text.newline)
    content = body.encode(encoding_of(module.source if module and exists else body.encode()))
    parsing.check_compiles(content if changed else "".join(appended))
    path = module.path if module and module.path else name.replace(".", "/") + ("/__init__.py" if is_package else ".py")
    in_memory = not changed and (exists or module is None)
    original = module.source if module and exists else None
    return PatchedFile(name, path, original, content, blocks if in_memory else None, _future_flags(module), patches)


def _appended(authored: Authored) -> list[str]:
    """Each distinct statement once. What defines names comes before what refers to them."""
    texts: dict[str, str] = {}
    for patch, change in sorted(authored, key=lambda each: (each[0].verb != "add", len(each[0].target.path))):
        if isinstance(change, AliasModule):
            change = Append("", block(patch, f"{RUNTIME}.alias_module(__name__, {quoted(change.current)})"))
        if isinstance(change, Append):
            texts.setdefault(re.sub(r"\A\n# patchkit: .*", "", change.text), change.text)
    return list(texts.values())


def apply_splices(text: Text, splices: list[Splice]) -> str:
    unique, shared = [], set()
    for splice in splices:
        if splice not in shared:
            unique.append(splice)
        if splice.shared:
            shared.add(splice)
    pieces, position = [], 0
    for splice in sorted(unique, key=lambda each: (each.start, each.end > each.start, each.rank)):
        if splice.start >= position:  # else it is a label or a line break inside code that is going anyway
            pieces += [text.text[position : splice.start], splice.text.replace("\n", text.newline)]
            position = splice.end
    return "".join([*pieces, text.text[position:]])


def _futures(module: Module) -> list[ast.ImportFrom]:
    return [each for each in module.syntax.body if isinstance(each, ast.ImportFrom) and each.module == "__future__"]


def _future_flags(module: Module | None) -> int:
    names = {alias.name for node in (_futures(module) if module else ()) for alias in node.names}
    return __future__.annotations.compiler_flag if "annotations" in names else 0


def _runtime_import(module: Module, text: Text) -> Splice:
    body = module.syntax.body
    preamble = _futures(module) or body[: len(body) - len(without_docstring(body))]
    place = text.after(preamble[-1]) if preamble else text.before(text.start(body[0]))
    return Splice(module.name, place, place, IMPORT_RUNTIME + "\n", rank=0.9)
