"""Code whose breaks are not worth mending one by one, since it cannot be loaded anyway."""

from __future__ import annotations

import ast

from patchkit.check.sites import CheckRun
from patchkit.check.uses.absences import has_lost_a_base, is_certainly_absent
from patchkit.plugin.definitions import PluginClass
from patchkit.plugin.files import PluginFile
from patchkit.plugin.lexical import LexicalScope
from patchkit.plugin.uses import UseKind, uses_in

_IS_LEFT_OVER = "Its file cannot be imported on either release, and no file that can imports it."
_HAS_NO_BASE = "Its class inherits from one that is gone, and that nothing took the place of."


def remark(run: CheckRun, file: PluginFile, scope: LexicalScope | None) -> str:
    """Return why a scope's code is abandoned, or "" if it is not. This takes a baseline."""
    if run.old is None:
        return ""
    if _is_left_over(run, file, set()):
        return _IS_LEFT_OVER
    while scope:
        if isinstance(scope.node, ast.ClassDef) and _is_orphaned(
            run, PluginClass(file, scope.node)
        ):
            return _HAS_NO_BASE
        scope = scope.parent
    return ""


def _is_orphaned(run: CheckRun, cls: PluginClass) -> bool:
    for base in run.new.inheritance.bases(cls) if has_lost_a_base(run, cls) else ():
        successor = run.successor(base.target) if base and base.absence else None
        if successor and not successor.target and not successor.candidates:
            return True
    return False


def _is_left_over(run: CheckRun, file: PluginFile, seen: set[PluginFile]) -> bool:
    """A file that others import may be for a fork of upstream's, which has the name."""
    if file in seen:
        return True
    seen.add(file)
    importers = (
        other
        for stem in sorted(file.stems)
        for other in run.search(stem)
        if file.path in run.fact(_imports, other)
    )
    return _never_loads(run, file) and all(_is_left_over(run, other, seen) for other in importers)


def _imports(run: CheckRun, file: PluginFile) -> set[str]:
    return set(run.reachability.imports_of(file))


def _never_loads(run: CheckRun, file: PluginFile) -> bool:
    """Whether it starts by importing something of upstream's that neither release has."""
    for use in uses_in(file):
        if use.kind is UseKind.IMPORT and use.around.scope is file.scopes.top and not use.guards:
            now = run.new.reach(use.reference)
            if run.old and now and is_certainly_absent(run, now):
                before = run.old.reach(use.reference)
                if before and before.absence:
                    return True
    return False
