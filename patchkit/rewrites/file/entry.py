"""The keys of `file`, and the rules that keep its two paths inside their folders."""

from __future__ import annotations

import posixpath
from typing import Annotated

from msgspec import Meta, field

from patchkit.patches import keys
from patchkit.patches.entry import PatchEntry
from patchkit.patches.keys import BadKey
from patchkit.surface.module_names import is_module_file, module_name
from patchkit.surface.targets import Target

# File systems take 255, and the names of bytecode and of temporary files are longer than this one.
_MAX_NAME_BYTES = 220
_INSIDE_PACKAGE = "write the path from the package's own folder on, as in package/folder/name.json"
_BESIDE_MANIFEST = "put the file in or below the manifest's folder, and write its path from there"

_Destination = Annotated[str, Meta(description="Where the file goes: package/folder/name.ext")]
_Origin = Annotated[str, Meta(description="Where it lies, counted from the manifest's folder")]


class File(PatchEntry, kw_only=True):
    """Put a file of any kind into the package, as a new one or in place of upstream's."""

    file: _Destination
    from_: _Origin = field(name="from")

    verb = "file"
    takes_modules = True
    overwrites_code = True

    def check(self) -> Target:
        path = self.file.strip()
        _check_destination(path)
        _check_relative("from", self.from_.strip(), _BESIDE_MANIFEST)
        package = keys.target(self.verb, path.partition("/")[0]).module
        return Target(module_name(path) if is_module_file(path) else package, file=path)

    @property
    def carried_path(self) -> str:
        """The path in `from`, without a needless `./` or `//`."""
        return posixpath.normpath(self.from_.strip())


def _check_destination(path: str) -> None:
    _check_relative("file", path, _INSIDE_PACKAGE)
    package, *inside = path.split("/")
    if not package.isidentifier() or not inside:
        raise BadKey("file", f"`{path}` does not begin with a package's folder", _INSIDE_PACKAGE)
    if not inside[-1]:
        raise BadKey("file", f"`{path}` is a folder", "give each file a patch of its own")
    if "" in inside or "." in inside:
        raise BadKey("file", f"`{path}` is not plain", f"write `{posixpath.normpath(path)}`")
    if "__pycache__" in inside:
        cause = f"`{path}` is in `__pycache__`, whose files Python makes itself"
        raise BadKey("file", cause, "carry the module's source instead")
    if any(len(name.encode()) > _MAX_NAME_BYTES for name in inside):
        raise BadKey("file", f"a name in `file` has over {_MAX_NAME_BYTES} bytes", "shorten it")


def _check_relative(key: str, path: str, remedy: str) -> None:
    """Refuse a path that could lead out of the folder that it starts from, on any system."""
    if not path:
        raise BadKey(key, f"`{key}` is empty", remedy)
    if not path.isprintable():
        raise BadKey(key, f"`{key}` has a character that cannot be printed: {path!a}", "remove it")
    if "\\" in path:
        raise BadKey(key, f"`{path}` has a backslash", "separate folders with `/`")
    if path.startswith("/"):
        raise BadKey(key, f"`{path}` is an absolute path", remedy)
    if ".." in path.split("/"):
        raise BadKey(key, f"`{path}` has `..`, which could lead outside", remedy)
