"""Whether a release has room for a file at a path, and whether Python would import it there."""

from __future__ import annotations

from patchkit.patches.patch import with_verb
from patchkit.rewrites.file.entry import File
from patchkit.rewrites.shared.changes import Broken
from patchkit.rewrites.shared.context import Context
from patchkit.surface.model import Surface
from patchkit.surface.module_names import is_module_file
from patchkit.surface.targets import Target
from patchkit.surface.tree import Tree

_OTHER_PATH = "choose another path, or bound this patch with `when`"


def above(path: str) -> list[str]:
    """For "a/b/c.json", return "a" and "a/b"."""
    names = path.split("/")
    return ["/".join(names[:depth]) for depth in range(1, len(names))]


def require_room(path: str, tree: Tree, release: str) -> None:
    """Raise `Broken` if upstream has a folder at the path, or a file on the way to it."""
    if not tree.has_folder(tree.package):
        raise Broken(f"{release} is a single module, with no folder.", "use `edit` or `add` on it")
    if tree.has_folder(path):
        raise Broken(f"{path} is a folder in {release}.", _OTHER_PATH)
    for folder in above(path):
        if tree.has(folder):
            raise Broken(f"{folder} is a file in {release}, and so can hold none.", _OTHER_PATH)


def require_importable(target: Target, context: Context) -> None:
    """Raise `Broken` if Python would pass a module's file by, or no longer find upstream's."""
    surface = context.once(_with_every_module)
    release = context.label(target.package)
    for name in reversed(target.enclosing()[1:]):
        holder = surface.module(name.module)
        if holder and not holder.is_package:
            remedy = f"make it one, with a `file` of {name.module.replace('.', '/')}/__init__.py"
            raise Broken(f"{name} is a module, and not a package.", remedy)

    upstreams = context.surface.module(target.module)
    if upstreams is None or upstreams.path == target.file or target.file.endswith("/__init__.py"):
        return
    if upstreams.is_package and any(upstreams.tree.files(target.file.removesuffix(".py"))):
        remedy = f"carry it as {target.file.removesuffix('.py')}/__init__.py"
        raise Broken(f"{target.module} is a package in {release}.", remedy)
    imported = surface.module(target.module)
    if imported and imported.is_compiled:
        cause = f"{target.module} is compiled in {release}, so Python would not import this file."
        raise Broken(cause, _OTHER_PATH)


def _with_every_module(context: Context) -> Surface:
    """The release with all carried modules in place, since one may be the package of another."""
    patches = with_verb(context.patches, File)
    modules = [patch for patch in patches if is_module_file(patch.target.file)]
    return context.surface.with_files({patch.target.file: patch.content for patch in modules})
