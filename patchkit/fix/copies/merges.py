"""`fix --from`: merging upstream's change into each stale copy of one of its functions."""

from __future__ import annotations

import ast
import functools
from collections.abc import Iterator, Sequence

from patchkit.check.copies import StaleCopy, is_stale, stale_copies
from patchkit.check.rules.stale_copy import RULE
from patchkit.check.suppressions import is_suppressed
from patchkit.fix.copies.fitting import require_fit
from patchkit.fix.copies.names import NeededImports, leading_imports, needed_imports
from patchkit.fix.copies.versions import CopyVersions, ParsedFunction
from patchkit.fix.importing import sharing
from patchkit.fix.revisions import Clause, NewImports, Unsafe
from patchkit.fix.workspace import LineChange, WorkingCopy, Workspace
from patchkit.merging import MarkerLabels, merge_python
from patchkit.plugin.definitions import PluginFunction
from patchkit.plugin.lexical import bound_name
from patchkit.surface.model import Presence
from patchkit.surface.tree import Tree
from patchkit.syntax import lexer, nodes
from patchkit.syntax.text import Text

_LABELS = MarkerLabels("the copy", "the original", "upstream")
_merge_texts = functools.lru_cache(maxsize=1024)(merge_python)  # each pass tries those left again
TreePair = tuple[Tree, Tree]  # the old and the new release of a package


def merge_all(workspace: Workspace, pairs: Sequence[TreePair]) -> bool:
    """Merge the changes that can be merged. Return whether any file changed."""
    has_changed = False
    for old, new in pairs:
        for file in workspace.given:
            with file.guarding_depth():
                if _merge_in(file, old, new):
                    workspace.refresh()
                    has_changed = True
    return has_changed


def list_unmerged(workspace: Workspace, pairs: Sequence[TreePair]) -> None:
    """Leave to the user each copy that is still stale."""
    for old, new in pairs:
        for file in workspace.given:
            for copy in _stale_in(file, old, new):
                try:
                    _merged(file, copy, old, new)
                    cause = "the merged file would not compile"
                except Unsafe as refusal:
                    cause = str(refusal)
                subject = f"`{_title(file, copy)}` is a stale copy of {copy.change.old.target}"
                file.leave(copy.node, f"{subject}, and {cause}")


def _title(file: WorkingCopy, copy: StaleCopy) -> str:
    owner = PluginFunction(file.model, copy.node).owner
    return f"{owner.node.name}.{copy.node.name}" if owner else copy.node.name


def _stale_in(file: WorkingCopy, old: Tree, new: Tree) -> Iterator[StaleCopy]:
    for copy in stale_copies(file.model, old, new):
        if file.is_live(copy.node) and not is_suppressed(file.model, RULE.code, [copy.node.lineno]):
            yield copy


def _merge_in(file: WorkingCopy, old: Tree, new: Tree) -> bool:
    changes: list[LineChange] = []
    at_top: dict[str, Clause] = {}
    notes = []
    for copy in _stale_in(file, old, new):
        try:
            code, imports = _merged(file, copy, old, new)
        except Unsafe:
            continue
        if any(at_top.get(name, clause) != clause for name, clause in imports.at_top.items()):
            continue  # two copies want one name for two things; the next pass says so
        at_top |= imports.at_top
        changes.append(LineChange(copy.lines, lexer.indented(code, copy.margin)))
        line = file.original_line(copy.node.lineno)
        notes.append((line, _title(file, copy), copy.change.new.target))
    if not changes:
        return False
    if at_top:
        line = _line_for_imports(file)
        statements = "".join(sorted(f"{clause}\n" for clause in at_top.values()))
        changes.insert(0, LineChange(range(line, line), statements))
    read_before = set(file.scopes.names)
    try:
        file.change_lines(changes)
    except (SyntaxError, UnicodeError):
        return False
    file.merged += notes
    file.unread |= read_before - file.scopes.names.keys()
    return True


def _merged(file: WorkingCopy, copy: StaleCopy, old: Tree, new: Tree) -> tuple[str, NeededImports]:
    """Return a copy's new code, at the left margin, and its new imports. Raises Unsafe."""
    change, name = copy.change, copy.node.name
    if change.rival:
        raise Unsafe(f"it may as well be one of {change.rival.target}, which did not change so")
    if change.is_loose:
        raise Unsafe("the likeness may be by chance, since your file never names the original")
    base, theirs = (_named(function.code, name) for function in (change.old, change.new))
    merged = _merge_texts(base, copy.code, theirs, _LABELS)
    if merged.conflicts:
        reason = merged.conflicts[0].reason.replace("the fork", "the copy")
        raise Unsafe(f"upstream's change conflicts with yours: {reason}")
    try:
        versions = CopyVersions(*map(ParsedFunction, (base, copy.code, theirs, merged.text)))
    except SyntaxError as error:
        raise Unsafe(f"the merged code would not compile: {error.msg}") from None
    require_fit(file, copy, versions)
    imports = needed_imports(file, copy, versions)
    code = _with_imports(versions.merged, list(imports.inside.values()))
    if is_stale(code, name, file.model, old, new):  # a second run would merge again
        raise Unsafe("merging would not give it all of upstream's change")
    return code, imports


def _named(code: str, name: str) -> str:
    """Give a function at the left margin another name."""
    matches = lexer.in_code(r"(?m:^)(?:async +)?def +\w+").finditer(code)
    header = next(match for match in matches if match["code"])
    keywords = header[0].rpartition(" ")[0]
    return f"{code[: header.start()]}{keywords} {name}{code[header.end() :]}"


def _with_imports(function: ParsedFunction, clauses: list[Clause]) -> str:
    """Return a function's code with some imports after its docstring."""
    if not clauses:
        return function.code
    text, body = Text(function.code), function.node.body
    start = text.start((nodes.without_docstring(body) or body)[0])
    if not text.stands_first(start):
        raise Unsafe("it has no line for the imports that the change needs")
    place = text.before_comments(text.line_start(start))
    statements = "".join(sorted(f"{text.indent_at(start)}{clause}\n" for clause in clauses))
    return function.code[:place] + statements + function.code[place:]


def _line_for_imports(file: WorkingCopy) -> int:
    """Return the number of lines before new imports: those of the file's first ones."""
    text, body = file.text, file.scopes.tree.body
    leading = leading_imports(body)
    if leading and text.stands_last(leading[-1]):
        return leading[-1].end_lineno or 0
    return text.line_number(text.before_comments(text.line_start(text.start(body[0])))) - 1


def drop_lost_imports(workspace: Workspace, files: list[WorkingCopy]) -> None:
    """Remove the imports that only merged copies had used, of names that the release lacks."""
    for file in files:
        for statement in file.scopes.tree.body if file.unread else ():
            if not isinstance(statement, ast.ImportFrom):
                continue
            module = statement.module
            kept = {
                alias: Clause(module, alias.name, alias.asname)
                for alias in statement.names
                if not _is_lost(file, alias)
            }
            if len(kept) < len(statement.names) and not statement.level:
                file.revise(NewImports(statement, module, kept, [], []))


def _is_lost(file: WorkingCopy, alias: ast.alias) -> bool:
    name = bound_name(alias)
    if name not in file.unread or name in file.scopes.names:
        return False
    target, surface = file.imported(alias), file.destinations.surface
    if not surface.world.tree(target.package):
        return False
    return surface.find(target).presence is Presence.ABSENT and not sharing.is_exposed(file, alias)
