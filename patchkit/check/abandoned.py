"""Code whose breaks are not worth mending one by one, since it cannot be loaded anyway."""

from __future__ import annotations

import ast

from patchkit.check.sites import CheckRun
from patchkit.check.uses.absences import has_lost_a_base, is_certainly_absent
from patchkit.plugin.definitions import PluginClass
from patchkit.plugin.files import PluginFile
from patchkit.plugin.lexical import LexicalScope
from patchkit.plugin.references import Reference
from patchkit.plugin.uses import UseKind, uses_in

_IS_LEFT_OVER = "Its file cannot be imported on either release, and nothing else names it."
_HAS_NO_BASE = "Its class inherits from one that is gone, and that nothing took the place of."


def remark(run: CheckRun, file: PluginFile, scope: LexicalScope | None) -> str:
    """Return why a scope's code is abandoned, or "" if it is not. This takes a baseline."""
    if run.old is None:
        return ""
    if _is_left_over(run, file):
        return _IS_LEFT_OVER
    while scope:
        cls = PluginClass(file, scope.node) if isinstance(scope.node, ast.ClassDef) else None
        if cls and _is_orphaned(run, cls):
            return _HAS_NO_BASE
        scope = scope.parent
    return ""


def _is_orphaned(run: CheckRun, cls: PluginClass) -> bool:
    for base in run.new.inheritance.bases(cls) if has_lost_a_base(run, cls) else ():
        successor = run.successor(base.target) if base and base.absence else None
        if successor and not successor.target and not successor.candidates:
            return True
    return False


def _is_left_over(run: CheckRun, file: PluginFile) -> bool:
    """A file that others name may be for a fork of upstream's, which has what it imports."""
    plugin, folder = file.plugin, file.import_path.parent
    if len(folder.parts) > 1 and not plugin.spells_outside(folder.name, file.package):
        return _never_loads(run, file, set())
    if file.is_top_level or any(plugin.spells_outside(stem, file.module) for stem in file.stems):
        return False
    return any(_is_in_neither_release(run, imported) for imported in _first_imports(file))


def _never_loads(run: CheckRun, file: PluginFile, seen: set[PluginFile]) -> bool:
    """Whether it imports what neither release has, itself or through the plugin's other files."""
    seen.add(file)
    imports = _first_imports(file)
    others = filter(None, (file.plugin.modules.get(str(imported.root)) for imported in imports))
    if any(_is_in_neither_release(run, imported) for imported in imports):
        return True
    return any(_never_loads(run, other, seen) for other in others if other not in seen)


def _first_imports(file: PluginFile) -> list[Reference]:
    """Return what a file is sure to import as it is loaded."""
    imports = (use for use in uses_in(file) if use.kind is UseKind.IMPORT)
    return [use.reference for use in imports if not use.around.scope.parent and not use.guards]


def _is_in_neither_release(run: CheckRun, imported: Reference) -> bool:
    now = run.new.reach(imported) if imported.package in run.new.release.packages else None
    before = run.old.reach(imported) if run.old and now and is_certainly_absent(run, now) else None
    return before is not None and before.absence is not None
