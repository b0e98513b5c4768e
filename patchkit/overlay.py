"""Building an overlay: a mirror of a package in the cache, of symbolic links and, where patched, real files."""

import marshal
import os
import sys
from importlib.machinery import BYTECODE_SUFFIXES
from importlib.util import MAGIC_NUMBER, cache_from_source, source_hash

from patchkit import PatchError, cache
from patchkit.witness import Witness, digest, digest_of, listing, read

# Relative path -> what to put there: a link's destination, a file's content, or None for a folder.
Layout = dict[str, str | bytes | None]


def build(folder: str, package: str, location: str, files: dict[str, bytes], witness: Witness) -> str:
    """Make sure that the overlay exists and is whole, and return the folder that holds its package."""
    if not os.path.exists(location):
        raise PatchError(
            f"the patches change {package}'s code, which cannot be done inside an archive ({location}).\n"
            f"  next: install {package} unpacked"
        )
    layout: Layout = {}
    if os.path.isdir(location):
        _mirror(location, package, files, layout, witness, ())
    # Shared libraries reach their neighbours through $ORIGIN/.., and packages their data through __file__.
    for name in witness("subfolders", os.path.dirname(location)):
        if not name.endswith("-info"):
            layout.setdefault(name, os.path.join(os.path.dirname(location), name))
    for path, content in files.items():
        parts = path.split("/")
        layout.update(dict.fromkeys("/".join(parts[:depth]) for depth in range(1, len(parts))))
        layout[path] = content
    key = digest_of(
        [(path, digest(each) if isinstance(each, bytes) else each) for path, each in sorted(layout.items())]
    )
    root = os.path.join(folder, "overlays", f"{package}-{key}")

    if not os.path.isdir(root):
        staging = f"{root}.{os.urandom(6).hex()}.tmp"
        try:
            _lay_out(staging, layout)
            _share_bytecode(staging, location, layout)
            os.rename(staging, root)
        except OSError:
            if not os.path.isdir(root):
                raise
        finally:
            if os.path.exists(staging):
                import shutil

                shutil.rmtree(staging, ignore_errors=True)
    else:
        _lay_out(root, layout)  # mended in place, since a running process may be reading from it

    witness("listing", root)
    for path, each in layout.items():
        if each is None:
            witness("listing", os.path.join(root, path))
        elif isinstance(each, bytes):
            witness("read", os.path.join(root, path))
            _compile(os.path.join(root, path), each, witness)
    return root


def _mirror(
    source: str, path: str, files: dict[str, bytes], layout: Layout, witness: Witness, ancestors: tuple[str, ...]
) -> None:
    """Folders of code are real, so that walking them finds everything. Folders of data are one link each."""
    layout[path] = None
    for entry in witness("listing", source):
        name = entry.rstrip("/")
        inner_source, inner_path = os.path.join(source, name), f"{path}/{name}"
        if name != entry and (
            any(file.startswith(inner_path + "/") for file in files)
            or (os.path.realpath(inner_source) not in ancestors and _holds_code(inner_source))
        ):
            _mirror(inner_source, inner_path, files, layout, witness, (*ancestors, os.path.realpath(source)))
        else:
            layout[inner_path] = inner_source


def _holds_code(folder: str, depth: int = 2) -> bool:
    entries = listing(folder)
    return any(entry.endswith(".py") for entry in entries) or (
        depth > 0 and any(_holds_code(os.path.join(folder, each), depth - 1) for each in entries if each.endswith("/"))
    )


def _lay_out(root: str, layout: Layout) -> None:
    cache.make_folder(root)
    for relative, each in sorted(layout.items()):
        path = os.path.join(root, relative)
        if each is None:
            cache.make_folder(path)
        elif isinstance(each, bytes):
            if read(path) != each:
                cache.write(path, each)
        else:
            try:
                os.symlink(each, path)
            except FileExistsError:
                if not os.path.islink(path) or os.readlink(path) != each:
                    os.unlink(path)
                    os.symlink(each, path)


def _share_bytecode(root: str, location: str, layout: Layout) -> None:
    """Let unpatched modules use upstream's bytecode. A folder with a patched file has a __pycache__ of its own."""
    patched = {path for path, each in layout.items() if isinstance(each, bytes)}
    with_patches = {os.path.dirname(path) for path in patched}
    for folder in [path for path, each in layout.items() if each is None]:
        theirs = os.path.join(location, folder.partition("/")[2], "__pycache__")
        ours = os.path.join(root, folder, "__pycache__")
        if folder not in with_patches and os.path.isdir(theirs):
            os.symlink(theirs, ours)
            continue
        cache.make_folder(ours)
        for name in listing(theirs):
            if name.endswith(tuple(BYTECODE_SUFFIXES)) and f"{folder}/{name.partition('.')[0]}.py" not in patched:
                os.symlink(os.path.join(theirs, name), os.path.join(ours, name))


def _compile(path: str, content: bytes, witness: Witness) -> None:
    """Write a patched file's bytecode. The plan's facts vouch for it, so Python need not check it (PEP 552)."""
    bytecode = cache_from_source(path)
    if sys.pycache_prefix:
        return
    if not sys.dont_write_bytecode or os.path.exists(bytecode):
        unchecked = (0b01).to_bytes(4, "little")
        code = compile(content, path, "exec", dont_inherit=True)
        cache.make_folder(os.path.dirname(bytecode))
        cache.write(bytecode, MAGIC_NUMBER + unchecked + source_hash(content) + marshal.dumps(code))
    witness("read", bytecode)
