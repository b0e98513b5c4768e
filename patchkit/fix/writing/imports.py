"""Writing an import statement anew, as one statement for each module that its names now have."""

from __future__ import annotations

import ast
import re
from collections import defaultdict

import libcst as cst

from patchkit.fix.revisions import Clause, NewImports
from patchkit.fix.writing.lists import BLANK, NO_SPACE, Gap, layout_in
from patchkit.syntax import parsing
from patchkit.syntax.changes import DeleteStatement, ReplaceStatements, SourceChange, Unwritable
from patchkit.syntax.concrete import templates
from patchkit.syntax.concrete.parentheses import code_of
from patchkit.syntax.text import Text, split_lines

_DIRECTIVE = re.compile(r"[ \t]*#\s*(?:noqa|type:|pyright:|pylint:|isort:)[^\r\n]*")


def replacement(text: Text, revision: NewImports) -> SourceChange:
    """Return the change that puts the new statements in the place of the old one."""
    statement = revision.node
    by_module: dict[str | None, dict[int, Clause]] = defaultdict(dict)
    for alias, clause in revision.clauses.items():
        by_module[clause.module][statement.names.index(alias)] = clause

    old = _WrittenImport(text, revision)
    codes = [str(clause) for clause in revision.before]
    for module, clauses in by_module.items():
        if (module is None) == (revision.module is None):
            codes.append(old.narrowed(module, clauses))
        else:  # `from a import b` has become `import c as b`, or the reverse
            codes += map(str, clauses.values())
    codes += map(str, revision.after)

    rest_of_line = text.text[text.end(statement) : text.after(statement)]
    if not codes and text.begins_line(text.start(statement)) and not rest_of_line.strip():
        return DeleteStatement(statement)
    # A linter's directive speaks of every name that the line imported.
    directive = _DIRECTIVE.match(rest_of_line)
    separator = f"{directive[0]}\n" if directive else "\n"
    return ReplaceStatements((statement,), separator.join(codes) or "pass", joins_line=True)


class _WrittenImport:
    """An import statement as a libcst node of its own, without its block's indentation."""

    def __init__(self, text: Text, revision: NewImports) -> None:
        self.module = revision.module
        self.drops_names = len(revision.clauses) < len(revision.node.names)
        indent = text.block_indent(text.start(revision.node))
        lines = split_lines(text.segment(revision.node))
        self.text = Text("\n".join(line.removeprefix(indent).rstrip("\r\n") for line in lines))
        try:
            [line] = templates.lines(self.text.text, "\n")
        except templates.UnreadableCode as error:
            number = revision.node.lineno
            cause = f"libcst cannot read the code around line {number} ({error})"
            raise Unwritable.at(number, cause) from None
        node = cst.ensure_type(line, cst.SimpleStatementLine).body[0]
        assert isinstance(node, (cst.Import, cst.ImportFrom))
        self.node = node

    def narrowed(self, module: str | None, clauses: dict[int, Clause]) -> str:
        """Return the statement's code for some of its names, by index, from some module."""
        node = self.node
        if not isinstance(node.names, cst.ImportStar):
            node = self._with_names(list(node.names), clauses)
        if isinstance(node, cst.ImportFrom) and module and module != self.module:
            node = _with_module(node, module)
        return code_of(node)

    def _with_names(
        self, written: list[cst.ImportAlias], clauses: dict[int, Clause]
    ) -> cst.Import | cst.ImportFrom:
        node = self.node
        lpar, rpar = getattr(node, "lpar", None), getattr(node, "rpar", None)
        gaps = [Gap(alias.comma) for alias in written]
        if rpar:
            gaps[-1] = Gap(written[-1].comma, rpar.whitespace_before)
        aliases = list(ast.iter_child_nodes(parsing.parse(self.text.text).body[0]))
        layout = layout_in(self.text, aliases, lpar.whitespace_after if lpar else NO_SPACE, gaps)
        # The comments of the other names go with those, unless some name is dropped.
        gaps = layout.rearranged(list(clauses), keep_orphans=self.drops_names).gaps
        names = [
            _alias(written[index], clause).with_changes(comma=gap.comma)
            for (index, clause), gap in zip(clauses.items(), gaps, strict=True)
        ]
        node = node.with_changes(names=names)
        if isinstance(node, cst.ImportFrom) and rpar:
            return _without_idle_brackets(node.with_changes(rpar=cst.RightParen(gaps[-1].space)))
        return node


def _alias(written: cst.ImportAlias, clause: Clause) -> cst.ImportAlias:
    if (written.evaluated_name, written.evaluated_alias) == (clause.name, clause.alias):
        return written
    asname = cst.AsName(cst.Name(clause.alias)) if clause.alias else None
    return cst.ImportAlias(_dotted(clause.name), asname)


def _dotted(name: str) -> cst.Name | cst.Attribute:
    holder, _, last = name.rpartition(".")
    return cst.Attribute(_dotted(holder), cst.Name(last)) if holder else cst.Name(last)


def _without_idle_brackets(node: cst.ImportFrom) -> cst.ImportFrom:
    """Return `from a import b` for `from a import (b)`."""
    assert node.lpar and node.rpar and not isinstance(node.names, cst.ImportStar)
    is_tight = node.lpar.whitespace_after.empty and node.rpar.whitespace_before.empty
    if len(node.names) > 1 or isinstance(node.names[0].comma, cst.Comma) or not is_tight:
        return node
    return node.with_changes(lpar=None, rpar=None, whitespace_after_import=BLANK)


def _with_module(node: cst.ImportFrom, module: str) -> cst.ImportFrom:
    """Return an import from another module. Names that were aligned with its bracket stay so."""
    moved = node.with_changes(
        relative=(),
        module=_dotted(module),
        whitespace_after_from=BLANK,
        whitespace_before_import=BLANK,
    )
    if not node.lpar or not node.lpar.whitespace_after.empty:
        return moved
    old_margin, new_margin = (" " * (code_of(side).index("(") + 1) for side in (node, moved))
    return cst.ensure_type(moved.visit(_Realigner(old_margin, new_margin)), cst.ImportFrom)


class _Realigner(cst.CSTTransformer):
    """Gives another margin to the lines that begin with a certain one."""

    def __init__(self, old: str, new: str) -> None:
        self.old = old
        self.new = new

    def leave_SimpleWhitespace(
        self, original: cst.SimpleWhitespace, updated: cst.SimpleWhitespace
    ) -> cst.SimpleWhitespace:
        if not updated.value.startswith(self.old):
            return updated
        return cst.SimpleWhitespace(self.new + updated.value.removeprefix(self.old))
