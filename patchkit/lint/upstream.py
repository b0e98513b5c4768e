"""What upstream changed, between two releases, in the code that the patches rest on."""

from __future__ import annotations

import ast
import re
from dataclasses import dataclass
from typing import NamedTuple

from patchkit.output import diffs
from patchkit.patches.patch import Patch
from patchkit.rewrites import registry
from patchkit.rewrites.shared.changes import Broken
from patchkit.rewrites.shared.context import Context
from patchkit.surface.model import Surface
from patchkit.surface.world import World

_HUNK_HEADER = re.compile(rb"^@@ -(\d+)(\S*) \+(\d+)(\S*) @@", re.MULTILINE)


@dataclass(frozen=True, order=True)
class _Passage:
    """Some whole lines of a file."""

    path: str
    first: int
    last: int
    source: bytes

    def holds(self, other: _Passage) -> bool:
        return self.path == other.path and self.first <= other.first and other.last <= self.last


_NO_PASSAGE = _Passage("", 1, 0, b"")  # where a release lacks the target


class _PassagePair(NamedTuple):
    """One target's code in the old release and in the new."""

    old: _Passage
    new: _Passage

    def shows(self, other: _PassagePair) -> bool:
        """Whether this is a wider target, such as a method's class, whose diff has the other's."""
        if _NO_PASSAGE in self or self.old == other.old or not self.old.holds(other.old):
            return False
        return other.new == _NO_PASSAGE or self.new.holds(other.new)

    def position(self) -> _Passage:
        """Return what the pairs are sorted by."""
        return self.new if self.old == _NO_PASSAGE else self.old


def changes(patches: list[Patch], old: World, new: World) -> bytes:
    """Return a unified diff of the patches' targets, whose hunks name the patches concerned."""
    before, after = Context(Surface(old), patches), Context(Surface(new), patches)
    patch_names: dict[_PassagePair, list[str]] = {}
    for patch in patches:
        if not patch.entry.is_alias and not old.assumes(patch.target.package):
            pair = _PassagePair(_passage(patch, before), _passage(patch, after))
            patch_names.setdefault(pair, []).append(patch.name)
    output = []
    last_heading = b""
    for pair in sorted(patch_names, key=_PassagePair.position):
        if pair.old.source == pair.new.source or any(other.shows(pair) for other in patch_names):
            continue
        if (heading := _heading(pair)) != last_heading:
            output.append(heading)
            last_heading = heading
        output.append(_hunks(pair, patch_names[pair]))
    return b"".join(output)


def _passage(patch: Patch, context: Context) -> _Passage:
    if path := patch.target.file:
        tree = context.surface.world.tree(patch.target.package)
        content = tree.read(path) if tree and tree.has(path) else b""
        return _Passage(path, 1, content.count(b"\n") + 1, content) if content else _NO_PASSAGE
    try:
        module, nodes = registry.verb_of(patch).upstream_code(patch, context)
    except Broken:
        return _NO_PASSAGE
    if module is None or module.path is None or not nodes:
        return _NO_PASSAGE
    first = min(map(_first_line, nodes))
    last = max(node.end_lineno or 0 for node in nodes)
    lines = context.text(module).lines[first - 1 : last]
    source = "".join(line.rstrip("\r\n") + "\n" for line in lines)
    return _Passage(module.path, first, last, source.encode())


def _first_line(statement: ast.stmt) -> int:
    return min(node.lineno for node in (statement, *getattr(statement, "decorator_list", ())))


def _heading(pair: _PassagePair) -> bytes:
    old_path, new_path = pair.old.path or pair.new.path, pair.new.path or pair.old.path
    return f"--- a/{old_path}\n+++ b/{new_path}\n".encode()


def _hunks(pair: _PassagePair, patch_names: list[str]) -> bytes:
    """Return a pair's diff without its heading, with the lines numbered as in the whole files."""

    def renumbered(header: re.Match[bytes]) -> bytes:
        old_start, old_length, new_start, new_length = header.groups()
        old = b"%d%b" % (int(old_start) + pair.old.first - 1, old_length)
        new = b"%d%b" % (int(new_start) + pair.new.first - 1, new_length)
        return b"@@ -%b +%b @@ %b" % (old, new, ", ".join(patch_names).encode())

    _, _, hunks = diffs.unified("", pair.old.source, pair.new.source).split(b"\n", 2)
    return _HUNK_HEADER.sub(renumbered, hunks)
