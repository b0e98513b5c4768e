"""`replace` with `code`: the code is merged with upstream's changes to what it replaces."""

from __future__ import annotations

import ast
import os
import re

from patchkit.merging import merge_python
from patchkit.patches import keys
from patchkit.patches.patch import Patch
from patchkit.rebase.conflict_files import ThreeVersions, Unresolved
from patchkit.rebase.fates import Fate
from patchkit.rebase.merges import MergeSetting
from patchkit.rebase.successors import own_site
from patchkit.rewrites.shared.bindings import builds_on
from patchkit.rewrites.shared.context import Context
from patchkit.rewrites.shared.functions import named_decorators
from patchkit.surface.scope import read_scope
from patchkit.surface.targets import Target
from patchkit.syntax import excerpts, fragments, lexer, parsing
from patchkit.syntax.comparing import same
from patchkit.syntax.nodes import DefinitionNode, decorator_names, is_docstring
from patchkit.syntax.text import Text


def merged_code(patch: Patch, target: Target, setting: MergeSetting) -> Fate | None:
    """Return the fate of a patch's code, for its target's name in the new release.

    None if there is nothing to merge it with: if it builds on upstream's definition, or if the name
    does not have one definition in each release.
    """
    releases, package = setting.releases, target.package
    was = releases.old.moves.current(patch.target) or patch.target
    written = fragments.definition_of(patch.target.name, patch.entry.new_code)
    body = parsing.parse(written).body
    own = read_scope(body, "").history[patch.target.name][-1].node
    if any(builds_on(statement, patch.target.name) for statement in body):
        return None
    base, theirs = _definition(releases.old, was, own), _definition(releases.new, target, own)
    if base is None or theirs is None:
        return None

    base = renamed(base, was.name, target.name)
    ours = renamed(written, patch.target.name, target.name) + "\n"
    if is_same_code(base, theirs):
        return _with_code(ours, written, "")
    path = "/".join([*target.module.split("."), ".".join(target.path)]) + ".py"
    versions = ThreeVersions(path, base, ours, theirs)
    merged = merge_python(base, ours, theirs, setting.labels(package, os.path.basename(patch.file)))
    try:
        resolution = setting.files.resolved(versions, merged)
        if not resolution.text.strip() or is_same_code(resolution.text, theirs):
            return setting.needless(package, resolution)
        try:
            keys.require_definition(target.name, resolution.text)
        except keys.BadKey as bad:
            raise setting.files.refusal(versions, resolution.text, bad.cause) from None
    except Unresolved as unresolved:
        return unresolved.fate(merged.conflicts)
    if resolution.is_mended:
        return _with_code(resolution.text, written, "its code is the mended file's.")
    return _with_code(resolution.text, written, "upstream's changes are merged into its code.")


def _with_code(code: str, written: str, message: str) -> Fate:
    if is_same_code(code, written):
        return Fate("kept")
    return Fate("rewritten", message, keys={"code": code.strip("\n") + "\n"})


def is_same_code(first: str | bytes, second: str | bytes) -> bool:
    return same(parsing.parse(first).body, parsing.parse(second).body)


def renamed(code: str, old: str, new: str) -> str:
    """Give another name to what some code defines at its left margin."""
    if old == new:
        return code
    name = re.escape(old)
    header = rf"(?m:^)(?:(?:async +)?def +{name}\b|class +{name}\b|{name}(?= *[:=]))"

    def with_new_name(match: re.Match[str]) -> str:
        return match[0].removesuffix(old) + new if match["code"] else match[0]

    return lexer.in_code(header).sub(with_new_name, code)


def _definition(context: Context, target: Target, own: ast.stmt) -> str | None:
    """Return upstream's definition, without what the replacement leaves unsaid.

    The engine passes on the decorators that it lacks, and the annotation of a value.
    """
    site = own_site(context, target)
    if site is None or len(site.nodes) != 1:
        return None
    [node] = site.nodes
    text = context.text(site.module)
    if isinstance(node, ast.AnnAssign) and isinstance(own, ast.Assign) and node.value:
        return f"{target.name} = {ast.unparse(node.value)}\n"
    code = excerpts.of_nodes(text, node, node) + "\n"
    if not isinstance(node, DefinitionNode) or not isinstance(own, DefinitionNode):
        return code

    [node] = (found for found in parsing.parse(code).body if isinstance(found, DefinitionNode))
    text = Text(code)
    unsaid: list[ast.stmt | ast.expr] = [
        decorator for name, decorator in named_decorators(node) if name not in decorator_names(own)
    ]
    first = node.body[0]
    if is_docstring(first) and not is_docstring(own.body[0]) and len(node.body) > 1:
        unsaid += (
            [first] if text.stands_first(text.start(first)) and text.stands_last(first) else []
        )
    left_out = {line for part in unsaid for line in range(part.lineno, (part.end_lineno or 0) + 1)}
    return "".join(line for number, line in enumerate(text.lines, 1) if number not in left_out)
