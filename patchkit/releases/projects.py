"""What a source tells of a package besides its files: its links, and what git would ignore."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Collection, Mapping
from pathlib import Path

from patchkit.surface.repositories import GitError, Repository

_RULES = ".gitignore"


class InProject:
    """A tree from a source. The answers here are those of a wheel, which has no project."""

    package: str
    root = ""  # the project's folder that holds the package, such as `src/`

    def project_file(self, path: str) -> bytes | None:
        """Return a file's content, by its path from the project's top."""
        return None

    def links(self) -> dict[str, str]:
        """Return what is in the package and is no plain file or folder, each with what it names."""
        return {}

    def untracked(self) -> set[str]:
        """Return the files of a git checkout that are not under version control."""
        return set()

    def in_package(self, by_path: Mapping[str, str]) -> dict[str, str]:
        """Of a table by path from the project's top, return the package's part, by its paths."""
        inside = [path for path in by_path if path.startswith(f"{self.root}{self.package}/")]
        return {path.removeprefix(self.root): by_path[path] for path in inside}

    def ignored(self, paths: Collection[str]) -> set[str]:
        """Return those of the package's paths that the project's `.gitignore` files match.

        git itself judges, in a repository that holds only those files. Without git, none matches.
        """
        from_top = [self.root + path for path in paths]
        places = {str(folder / _RULES) for path in from_top for folder in Path(path).parents}
        rules = {place: text for place in places if (text := self.project_file(place))}
        if not rules:
            return set()
        with tempfile.TemporaryDirectory(prefix="patchkit-") as folder:
            for place, text in rules.items():
                Path(folder, place).parent.mkdir(parents=True, exist_ok=True)
                Path(folder, place).write_bytes(text)
            matched = _check_ignore(Repository(folder), from_top)
        return {path.removeprefix(self.root) for path in matched}


def _check_ignore(repository: Repository, paths: list[str]) -> list[str]:
    without_own_rules = ("-c", f"core.excludesFile={os.devnull}")
    given = os.fsencode("\0".join(paths))
    try:
        repository.run("init", "--quiet", "--template=")
        matched = repository.run(*without_own_rules, "check-ignore", "-z", "--stdin", given=given)
    except GitError:  # also if nothing matches
        return []
    return os.fsdecode(matched).split("\0")[:-1]
