"""Carrying revisions out, as changes to libcst nodes. Nothing is decided or refused here.

The package imports libcst, which is slow, so it is imported only once there is something to write.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator
from functools import partial

import libcst as cst

from patchkit.fix.revisions import (
    NewArguments,
    NewImports,
    NewName,
    NewParameters,
    NewString,
    Revision,
)
from patchkit.fix.writing import calls, functions, imports
from patchkit.syntax.changes import ChangeNode, InsertBefore, SourceChange
from patchkit.syntax.rewriting import RewrittenSource, apply_changes
from patchkit.syntax.text import Text


def write(text: Text, tree: ast.Module, revisions: list[Revision]) -> RewrittenSource:
    """Return a file's text with the revisions made. Raises `Unwritable` if libcst cannot do it."""
    # New imports in front of one statement go in alphabetical order.
    new_imports = [revision for revision in revisions if isinstance(revision, InsertBefore)]
    new_imports.sort(key=lambda insertion: insertion.code)
    changes: list[SourceChange] = list(new_imports)
    # A node may be reached twice, as a call in an override within an override is.
    by_node = {(type(revision), revision.node): revision for revision in revisions}
    for revision in by_node.values():
        if not isinstance(revision, InsertBefore):
            changes += _as_changes(text, revision)
    return apply_changes(text, tree, changes)


def _as_changes(text: Text, revision: Revision) -> Iterator[SourceChange]:
    match revision:
        case NewName(node, name):
            yield ChangeNode(node, partial(_renamed, name))
        case NewString(node, new_text):
            yield ChangeNode(node, partial(_retyped, str(node.value), new_text))
        case NewArguments(node):
            yield ChangeNode(node, partial(calls.with_arguments, text, revision))
        case NewParameters(node):
            yield ChangeNode(node, partial(functions.with_parameters, text, revision))
            yield from functions.first_statements(revision)
        case NewImports():
            yield imports.replacement(text, revision)
        case _:
            yield revision


def _renamed(name: str, node: cst.CSTNode) -> cst.CSTNode:
    match node:
        case cst.Attribute():
            first, *rest = name.split(".")
            chain = node.with_changes(attr=cst.Name(first))
            for part in rest:
                chain = cst.Attribute(chain, cst.Name(part))
            return chain
        case cst.Arg():
            return node.with_changes(keyword=cst.Name(name))
        case cst.FunctionDef() | cst.ClassDef():
            return node.with_changes(name=cst.Name(name))
    return cst.Name(name)


def _retyped(old: str, new: str, node: cst.BaseString) -> cst.SimpleString:
    """A string keeps its quotes, unless it was written with escapes or in several parts."""
    if isinstance(node, cst.SimpleString) and node.raw_value == old:
        opening, _, closing = node.value.rpartition(old)
        return node.with_changes(value=opening + new + closing)
    return cst.SimpleString(repr(new))
