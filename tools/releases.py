"""Published releases as folders for PYTHONPATH, without their compiled code.

A vLLM wheel is some 400 MB and nearly all of it is GPU code. patchkit's own reader fetches only
the wanted files, from the index that pip is set to use.
"""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from packaging.specifiers import SpecifierSet

from patchkit.releases import index_settings, layout, published, selection, tars, zips
from patchkit.releases.archives import Archive
from patchkit.releases.index import IndexProject
from patchkit.releases.store import ReleaseStore
from patchkit.releases.wheels import installed_path
from patchkit.surface.tree import FolderTree
from tools.store import cached

NATIVE = (".so", ".a", ".h", ".hpp", ".inl", ".cpp", ".cu", ".cuh", ".cubin")
LARGEST_DATA_FILE = 1 << 20


@contextmanager
def published_archive(project: str, version: str, suffix: str = ".whl") -> Iterator[Archive]:
    """A release's best file with this suffix. Nothing of it enters the user's own cache."""
    with tempfile.TemporaryDirectory() as scratch:
        listed = IndexProject(project, index_settings.load(offline=False), ReleaseStore(scratch))
        links = [link for link in listed.links(cached=False) if link.filename.endswith(suffix)]
        chosen = selection.choose(links, SpecifierSet(f"=={version}"))
        if not chosen:
            raise LookupError(f"the index has no {suffix} file of {project} {version}")
        yield published.open_archive(chosen[0], listed)


def is_wanted(path: str, size: int) -> bool:
    if path.endswith((".py", ".pyi")) or ".dist-info/" in path:
        return True
    return size <= LARGEST_DATA_FILE and not path.endswith(NATIVE)


def write_file(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def release(project: str, version: str) -> Path:
    """A folder with the release's Python files, small data files and metadata.

    Of a project that has no wheel, it is the Python files. It is shared: copy it to edit it.
    """

    def build(folder: Path) -> None:
        try:
            _unpack_wheel(project, version, folder)
        except LookupError:
            unpack_sdist(project, version, folder, lambda path: path.endswith((".py", ".pyi")))

    return cached(f"{project}-{version}", [*NATIVE, str(LARGEST_DATA_FILE)], build)


def _unpack_wheel(project: str, version: str, folder: Path) -> None:
    with published_archive(project, version) as wheel:
        wanted = {
            installed_path(path): member
            for path, member in zips.members(wheel).items()
            if layout.is_plain(path) and is_wanted(path, member.size)
        }
        zips.read_many(wheel, wanted, lambda path, content: write_file(folder / path, content))


def unpack_sdist(project: str, version: str, folder: Path, takes: Callable[[str], bool]) -> None:
    """Write the chosen files, by their paths below the sdist's top folder."""
    with published_archive(project, version, ".tar.gz") as sdist:
        for entry in tars.entries(sdist.whole(), sdist.name):
            path = entry.name.partition("/")[2]
            if entry.read and layout.is_plain(path) and takes(path):
                write_file(folder / path, entry.read())


def release_tree(project: str, version: str) -> FolderTree:
    """The tree of a release whose package is named as its project is."""
    return FolderTree(project, str(release(project, version) / project))
