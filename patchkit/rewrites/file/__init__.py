"""`file`: a file of any kind in the package, new or in place of upstream's.

The loader reads the content (`manifests.carried`). The engine tries these patches first, and the
others on the tree that they leave (`engine.carrying`).
"""

from __future__ import annotations

import ast
from collections.abc import Hashable

from patchkit.hook.digests import digest
from patchkit.patches.fingerprints import tokens
from patchkit.patches.patch import Patch
from patchkit.rewrites.file import places
from patchkit.rewrites.file.entry import File
from patchkit.rewrites.shared.changes import Broken, Obsolete, Rewrite
from patchkit.rewrites.shared.context import Context
from patchkit.rewrites.shared.verb import Verb
from patchkit.surface.module import Module
from patchkit.surface.module_names import is_module_file
from patchkit.surface.targets import Target
from patchkit.surface.tree import Tree, recorded_digest
from patchkit.syntax import parsing

__all__ = ["VERB", "File"]


def rewrite(patch: Patch[File], context: Context) -> Rewrite:
    target = patch.target
    tree = context.surface.world.tree(target.package)
    if tree is None:
        raise context.gone(Target(target.package))
    release = context.label(target.package)
    places.require_room(target.file, tree, release)
    upstreams = _upstreams_digest(target.file, tree)
    if upstreams == recorded_digest(patch.content):
        raise Obsolete(f"{release} has this very file.")

    rewrite = Rewrite(claims=_claims(patch))
    if upstreams:
        rewrite.rests_on = [ast.Constant(upstreams)]
        rewrite.drift = f"{release} has a {target.file} that patchkit.lock does not know."
    else:
        rewrite.drift = f"{release} no longer has the {target.file} that this patch replaced."
    if is_module_file(target.file):
        _require_valid_python(patch)
        places.require_importable(target, context)
        if (module := context.surface.module(target.module)) and module.is_editable:
            _compare_code(patch, module, release, rewrite)
    return rewrite


VERB = Verb(File, rewrite)


def _upstreams_digest(path: str, tree: Tree) -> str | None:
    """None if upstream has no such file. A wheel's RECORD spares fetching it."""
    if not tree.has(path):
        return None
    try:
        return tree.digest(path) or recorded_digest(tree.read(path))
    except OSError as error:
        raise Broken(f"{error}.", "make it readable, or install the package again") from None


def _claims(patch: Patch[File]) -> dict[str, Hashable]:
    """Besides the content, the patch decides that each path above it is a folder."""
    path = patch.target.file
    claims: dict[str, Hashable] = {f"what {above} is": "a folder" for above in places.above(path)}
    claims[f"what {path} is"] = digest(patch.content)
    if is_module_file(path):
        claims[patch.target.module] = path  # `add` claims a module by this name too
    return claims


def _require_valid_python(patch: Patch[File]) -> None:
    try:
        parsing.check_compiles(patch.content)
    except SyntaxError as error:
        cause = f"{patch.entry.carried_path}:{error.lineno or 1} does not compile: {error.msg}."
        raise Broken(cause, "correct that file") from None


def _compare_code(patch: Patch[File], module: Module, release: str, rewrite: Rewrite) -> None:
    """A module is judged by its syntax tree, so upstream's layout and comments do not count.

    It may be at another path, where the patch makes a package of it.
    """
    if module.problem:
        return
    own = parsing.parse(patch.content)
    if module.path == patch.target.file and _words(own) == _words(module.syntax):
        raise Obsolete(f"{release} has this very code in {module.path}.")
    rewrite.rests_on = [module.syntax]
    rewrite.drift = f"{module.path} in {release} is code that patchkit.lock does not know."


def _words(syntax: ast.Module) -> list[str]:
    return list(tokens(syntax, docstrings=True))
