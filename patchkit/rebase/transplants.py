"""The three versions of a module, for edits whose definitions went to another module or class.

The new module stands for all three. In the base, each such definition is put back as it was, and
in our version as the edits left it. So the merge is about those definitions alone.
"""

from __future__ import annotations

import ast
import importlib.util
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from patchkit.adopt.reconciliation.trials import without_labels
from patchkit.engine import rendering
from patchkit.patches.patch import Patch
from patchkit.rebase.replacements import renamed
from patchkit.rebase.successors import ReleasePair, own_site
from patchkit.rewrites.shared.changes import Rewrite
from patchkit.rewrites.shared.context import Context
from patchkit.surface.module import Module
from patchkit.surface.module_names import import_origin
from patchkit.surface.scope import read_scope
from patchkit.surface.targets import Target
from patchkit.syntax import lexer, parsing
from patchkit.syntax.nodes import is_docstring
from patchkit.syntax.text import Text, split_lines

_RELATIVE_IMPORT = lexer.in_code(r"\bfrom +\.+[\w.]* +import\b[^\n]*")


@dataclass(frozen=True)
class Transplant:
    """One definition that moved, at the left margin and under its new name."""

    lines: range  # that it has in the new module, from 0
    base: str
    ours: str
    patches: Sequence[Patch]


def source_of(module: Module) -> str:
    return importlib.util.decode_source(module.source)


def cut_out(
    old: Target, new: Target, rewrites: Mapping[Patch, Rewrite], releases: ReleasePair
) -> Transplant | None:
    """None if it is not one run of lines in each release, or if the edits reach beyond it."""
    lines, new_lines = _lines_of(old, releases.old), _lines_of(new, releases.new)
    module = releases.old.surface.module(old.module)
    if lines is None or new_lines is None or module is None:
        return None
    text = releases.old.text(module)
    start, end = text.offset(lines.start + 1), text.offset(lines.stop + 1)
    changes = [(patch, change) for patch in rewrites for change in rewrites[patch].changes]
    patched = rendering.changed_source(module, text, changes)
    above, below = text.text[:start], text.text[end:]
    if not patched.startswith(above) or not patched[start:].endswith(below):
        return None

    def at_margin(code: str) -> str:
        plain = without_labels(re.sub(r"\r\n?", "\n", code), rewrites).rstrip("\n") + "\n"
        dedented = lexer.dedented("\n" + plain, len(text.indent_at(start)))[1:]
        return renamed(dedented, old.name, new.name)

    before, after = text.text[start:end], patched[start : len(patched) - len(below)]
    return Transplant(new_lines, at_margin(before), at_margin(after), list(rewrites))


def _lines_of(target: Target, context: Context) -> range | None:
    """Return the lines of a definition, from 0. A property's accessors may follow each other."""
    site = own_site(context, target)
    if site is None:
        return None
    text, first, last = context.text(site.module), site.nodes[0], site.nodes[-1]
    if first is not last:
        between = [node for node in site.body if first.lineno <= node.lineno <= last.lineno]
        if between != site.nodes:
            return None
    if not text.stands_first(text.start(first)) or not text.stands_last(last):
        return None
    return range(text.line_number(text.start(first)) - 1, last.end_lineno or 0)


def _margin(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]


def grafted(theirs: str, transplants: Sequence[Transplant]) -> tuple[str, str]:
    """Return the base and our version of the new module. The transplants must not overlap."""
    base, ours = split_lines(theirs), split_lines(theirs)
    for transplant in sorted(transplants, key=lambda transplant: -transplant.lines.start):
        start, stop = transplant.lines.start, transplant.lines.stop
        margin = _margin(base[start])
        base[start:stop] = [lexer.indented(transplant.base, margin)]
        ours[start:stop] = [lexer.indented(transplant.ours, margin)]
    return "".join(base), "".join(ours)


def with_imports(
    ours: str, transplants: Sequence[Transplant], origin: str, package: str, module: Module
) -> str:
    """Add the imports of the old module, whose source is `origin`, that the edits' code needs."""
    wanted: set[str] = set()
    for transplant in transplants:
        wanted |= _names_in(transplant.ours) - _names_in(transplant.base)
    wanted -= module.scope.names.keys()
    statements = "".join(f"{code}\n" for code in _imports_of(wanted, origin, package))
    if not statements:
        return ours
    text, body = Text(ours), parsing.parse(ours).body
    preamble = []
    for node in body:
        if not isinstance(node, (ast.Import, ast.ImportFrom)) and not is_docstring(node):
            break
        preamble.append(node)
    place = text.after(preamble[-1]) if preamble else text.before(text.start(body[0]))
    return ours[:place] + statements + ours[place:]


def _names_in(code: str) -> set[str]:
    return {node.id for node in ast.walk(parsing.parse(code)) if isinstance(node, ast.Name)}


def _imports_of(names: set[str], source: str, package: str) -> Iterator[str]:
    """Yield one statement for each of the names that a module always imports."""
    body = parsing.parse(source).body
    bound = read_scope(body, package).names
    for name in sorted(names & bound.keys()):
        node = bound[name].bindings[-1].node
        if node in body and isinstance(node, (ast.Import, ast.ImportFrom)):
            own = [a for a in node.names if (a.asname or a.name.partition(".")[0]) == name]
            if isinstance(node, ast.Import):
                yield ast.unparse(ast.Import(own))
            else:
                yield ast.unparse(ast.ImportFrom(import_origin(node, package), own, 0))


def with_absolute_imports(ours: str, base: str, package: str) -> str:
    """Spell out the relative imports that only our version has, for a file in another folder."""

    def spelled_out(match: re.Match[str]) -> str:
        if not match["code"]:
            return match[0]
        _, written, rest = match[0].split(None, 2)
        if re.search(rf"\bfrom +{re.escape(written)} +import\b", base):
            return match[0]  # upstream has seen to it
        name = written.lstrip(".")
        origin = import_origin(ast.ImportFrom(name, [], len(written) - len(name)), package)
        return f"from {origin} {rest}"

    return _RELATIVE_IMPORT.sub(spelled_out, ours)
