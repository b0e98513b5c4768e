"""Check each entry of patchkit/doctor/known_changes.yaml against published sources.

An entry names a file, and a text that its release gained or lost there. That is compared with the
release before. Only those files are fetched, and nothing is imported.
"""

import functools
import sys

from packaging.specifiers import SpecifierSet
from packaging.version import Version

from patchkit.doctor.log_rules import known_change
from patchkit.doctor.log_rules.known_change import KnownChange
from patchkit.releases import EVERY_PACKAGE, index_settings, open_source, selection
from patchkit.releases.index import IndexProject
from patchkit.releases.store import ReleaseStore
from patchkit.surface.tree import Tree


@functools.cache
def release_before(project: str, release: Version) -> Version:
    links = IndexProject(project, index_settings.load(False), ReleaseStore()).links(cached=False)
    return Version(selection.choose(links, SpecifierSet(f"<{release}"))[-1].version.public)


@functools.cache
def _tree(project: str, release: Version, package: str) -> Tree | None:
    """A release may have dropped a whole package, as setuptools did."""
    trees = open_source(f"{project}=={release}", EVERY_PACKAGE)
    return next((tree for tree in trees if tree.package == package), None)


def source(project: str, release: Version, file: str) -> str:
    """Return a file's text, which is empty if the release lacks it."""
    tree = _tree(project, release, file.partition("/")[0])
    return tree.read(file).decode() if tree and tree.has(file) else ""


def misfit(known: KnownChange) -> str | None:
    """Say how the sources contradict an entry, if they do."""
    before = release_before(known.package, known.version)
    text = known.gained or known.lost
    having = [
        release
        for release in (before, known.version)
        if text in source(known.package, release, known.file)
    ]
    if having == [known.version if known.gained else before]:
        return None
    where = " and ".join(map(str, having)) or f"neither that nor {before}"
    return f"{known.release}: {known.file} has `{text}` in {where}"


def main() -> int:
    misfits = list(filter(None, map(misfit, known_change.changes())))
    print(*misfits, f"{len(misfits)} of {len(known_change.changes())} entries are wrong", sep="\n")
    return 1 if misfits else 0


if __name__ == "__main__":
    sys.exit(main())
