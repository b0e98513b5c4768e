"""What `fix` rewrites for a `moved` patch, by the way in which the plugin spells the old name.

| The plugin has                                  | Module       |
|-------------------------------------------------|--------------|
| `from lib.utils import port`                    | `imports`    |
| `utils.port`, `getattr(utils, "port")`          | `attributes` |
| `model.embed`, `def embed(self)`                | `members`    |
| `Config(n=1)`                                   | `fields`     |
| `mock.patch("lib.utils.port")`                  | `strings`    |
| `for module in [utils]: module.port`, and so on | `indirect`   |

`spelling` finds the words and the imports for a new place, and `successors` a member's new name.
`probes` and `monkeypatches` know the tests and assignments whose meaning a rewrite would change.
"""

from __future__ import annotations

import ast

from patchkit.fix.moves import attributes, fields, imports, members, probes, strings
from patchkit.fix.moves.accesses import access_of
from patchkit.fix.moves.monkeypatches import Monkeypatches
from patchkit.fix.moves.spelling import Speller
from patchkit.fix.revisions import Unsafe
from patchkit.fix.workspace import WorkingCopy, Workspace
from patchkit.plugin.definitions import PluginClass


def revise(workspace: Workspace, files: list[WorkingCopy]) -> None:
    """Give every name in these files that has moved its new place, or list it."""
    for node in (node for file in files for node in file.scopes.nodes):
        if isinstance(node, ast.Import):
            workspace.destinations.note_modules(alias.name for alias in node.names)
    monkeypatches = Monkeypatches(workspace)
    for file in files:
        with file.guarding_depth():
            _revise_file(file, monkeypatches)


def _revise_file(file: WorkingCopy, monkeypatches: Monkeypatches) -> None:
    speller = Speller(file)
    for node in file.scopes.nodes:
        if isinstance(node, (ast.expr, ast.ClassDef)) and file.is_live(node):
            try:
                _revise_node(speller, monkeypatches, node)
            except Unsafe as cause:
                file.leave(node, cause)
    probes.list_other_fallbacks(file)
    # The imports come last, since they depend on what the new spellings need and have left unused.
    imports.revise(speller)


def _revise_node(speller: Speller, monkeypatches: Monkeypatches, node: ast.AST) -> None:
    file = speller.file
    if isinstance(node, ast.ClassDef):
        members.revise_definitions(file, PluginClass(file.model, node))
    elif isinstance(node, ast.Constant):
        strings.revise(file, monkeypatches, node)
    elif isinstance(node, ast.Call):
        fields.revise(file, node)
    if access := access_of(node):
        if module := file.module_of(access.holder):
            attributes.revise(speller, monkeypatches, access, module)
        else:
            members.revise_use(speller, access)
