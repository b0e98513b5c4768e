"""What upstream changed, between two releases, in the code that the patches rest on."""

from __future__ import annotations

import ast
import re
from dataclasses import dataclass

from patchkit.manifests.loading import Patch
from patchkit.output import diffs
from patchkit.rewrites.changes import Broken
from patchkit.rewrites.context import Context
from patchkit.surface.model import Surface
from patchkit.surface.world import World


@dataclass(frozen=True, order=True)
class _Excerpt:
    path: str
    first: int
    last: int
    source: bytes

    def holds(self, other: _Excerpt | None) -> bool:
        return other is not None and self.path == other.path and self.first <= other.first and other.last <= self.last


def changes(patches: list[Patch], old: World, new: World) -> bytes:
    contexts = [Context(Surface(world), patches) for world in (old, new)]
    pairs: dict[tuple[_Excerpt | None, _Excerpt | None], list[str]] = {}
    for patch in patches:
        if patch.verb != "moved" and not old.assumes(patch.target.package):
            pairs.setdefault((_excerpt(patch, contexts[0]), _excerpt(patch, contexts[1])), []).append(patch.name)
    output, heading = [], b""
    for (before, after), names in sorted(pairs.items(), key=lambda item: item[0][0] or item[0][1] or _NOTHING):
        if any(a and b and a != before and a.holds(before) and (not after or b.holds(after)) for a, b in pairs):
            continue  # a wider target shows it
        diff = diffs.unified("", before.source if before else b"", after.source if after else b"")
        if diff:
            paths = [(side or before or after or _NOTHING).path.encode() for side in (before, after)]
            if heading != (header := b"--- a/%s\n+++ b/%s\n" % tuple(paths)):
                output.append(heading := header)
            output.append(_renumbered(diff.split(b"\n", 2)[2], before, after, names))
    return b"".join(output)


_NOTHING = _Excerpt("", 0, 0, b"")


def _excerpt(patch: Patch, context: Context) -> _Excerpt | None:
    try:
        if patch.verb == "signature":
            definition = context.definition(patch, patch.target)
            if definition.kind == "class":
                own = context.surface.member(definition, "__init__").definition
                definition = own if own and own.module else definition
            module, nodes = definition.module, [definition.node] if definition.node else []
        else:
            site = context.site(patch, follow_imports=patch.verb in ("edit", "add"))
            module, nodes = site.module, site.nodes
    except Broken:
        return None
    if module is None or module.path is None or not nodes:
        return None
    first, last = min(map(_first_line, nodes)), max(node.end_lineno or 0 for node in nodes)
    lines = context.text(module).lines[first - 1 : last]
    return _Excerpt(module.path, first, last, "".join(line.rstrip("\r\n") + "\n" for line in lines).encode())


def _first_line(node: ast.stmt) -> int:
    return min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))


def _renumbered(hunks: bytes, before: _Excerpt | None, after: _Excerpt | None, names: list[str]) -> bytes:
    def header(found: re.Match[bytes]) -> bytes:
        old, new = (int(found[n]) + (side.first - 1 if side else 0) for n, side in ((1, before), (3, after)))
        return b"@@ -%d%s +%d%s @@ %s" % (old, found[2], new, found[4], ", ".join(names).encode())

    return re.sub(rb"(?m)^@@ -(\d+)(\S*) \+(\d+)(\S*) @@", header, hunks)
