"""What a patch's `when` says of the two releases, and what it is to say after the rebase.

A version in the `when` of a whole file, or one that a patch pins with `==` or `~=`, names the
release that the patches were written for, and moves along with them. Any other clause that the new
release fails says that the patch is not for that release.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from packaging.version import Version

from patchkit.errors import InputError
from patchkit.manifests.amending import AmendedManifest
from patchkit.manifests.writing import Value
from patchkit.patches.conditions import AnyClause, Clause, Undecidable, VersionClause
from patchkit.patches.patch import Patch
from patchkit.surface.model import Surface

_PINNING = {"==", "===", "~="}


class WrittenClause(NamedTuple):
    value: Value  # as the manifest has it
    clause: Clause
    holds: bool  # in the new release


@dataclass(frozen=True)
class Bounds:
    """One patch's conditions, judged by the new release."""

    shared: list[WrittenClause]  # those of the whole file
    own: list[WrittenClause]
    new: Surface

    @classmethod
    def of(cls, patch: Patch, manifest: AmendedManifest, new: Surface) -> Bounds:
        shared = list(_flattened(manifest.when))
        values = [*shared, *_flattened(manifest.keys(patch.name).get("when") or [])]
        try:
            written = [
                WrittenClause(value, clause, clause.holds(new))
                for value, clause in zip(values, patch.when, strict=True)
            ]
        except Undecidable as error:
            raise InputError(str(error).rstrip("."), error.remedy, patch.file, patch.line) from None
        return cls(written[: len(shared)], written[len(shared) :], new)

    @property
    def is_pinned(self) -> bool:
        """Whether the patch's own conditions leave out the new release."""
        return not all(written.holds for written in self.own)

    @property
    def obstacle(self) -> Clause | None:
        """The first clause that keeps the patch from being carried."""
        for written in self.shared:
            if not written.holds and not _versions_in(written.clause):
                return written.clause
        for written in self.own:
            versions = _versions_in(written.clause)
            if not written.holds and not (versions and all(map(_is_pin, versions))):
                return written.clause
        return None

    def lifted(self, patch: Patch) -> Patch:
        """Return a copy of the patch that is active in the new release."""
        when = tuple(written.clause for written in (*self.shared, *self.own) if written.holds)
        return dataclasses.replace(patch, when=when)

    def moved(self, clauses: Sequence[WrittenClause], keep: bool) -> list[Value]:
        """Return the clauses with the new release in the old one's place, or with `keep` beside."""
        return [
            written.value if written.holds else self._moved(written, keep) for written in clauses
        ]

    def _moved(self, written: WrittenClause, keep: bool) -> Value:
        versions = _versions_in(written.clause)
        last = versions[-1]
        version = self.new.world.version(last.name)
        assert version
        is_exact = all(
            specifier.operator in ("==", "===") and "*" not in specifier.version
            for specifier in last.specifiers
        )
        release = version.base_version if is_exact else f"{version.major}.{version.minor}.*"
        pin = f"{last.name}=={release}"
        return {"any": [*(clause.text for clause in versions), pin]} if keep else pin


@dataclass(frozen=True)
class Watershed:
    """The version at which `--keep` lets the new patches take over from the old."""

    package: str
    old: Version
    new: Version

    @classmethod
    def between(cls, package: str, old: Surface, new: Surface) -> Watershed:
        versions = [surface.world.version(package) for surface in (old, new)]
        releases = [Version(version.base_version) for version in versions if version]
        if len(set(releases)) < 2:
            lack = "have the same version" if len(releases) == 2 else "do not both tell a version"
            cause = f"--keep bounds patches by version, and the two releases of {package} {lack}"
            raise InputError(cause, "name two numbered releases, or leave out --keep")
        return cls(package, *releases)

    @property
    def old_side(self) -> str:
        return f"{self.package}{'<' if self.old < self.new else '>='}{max(self.old, self.new)}"

    @property
    def new_side(self) -> str:
        return f"{self.package}{'>=' if self.old < self.new else '<'}{max(self.old, self.new)}"

    def implies(self, clause: Clause) -> bool:
        """Whether a clause that both releases meet says no more than `new_side` does."""
        if not isinstance(clause, VersionClause) or clause.name != self.package or clause.local:
            return False
        open_ended = (">", ">=") if self.old < self.new else ("<", "<=")
        return all(specifier.operator in open_ended for specifier in clause.specifiers)


def _flattened(value: Value) -> Iterator[Value]:
    if isinstance(value, (list, tuple)):
        for item in value:
            yield from _flattened(item)
    else:
        yield value


def _versions_in(clause: Clause) -> list[VersionClause]:
    """Return a clause, or its alternatives, if that is only about release numbers."""
    alternatives = clause.alternatives if isinstance(clause, AnyClause) else ((clause,),)
    versions = [
        first
        for first, *more in alternatives
        if isinstance(first, VersionClause) and first.specifiers and not first.local and not more
    ]
    return versions if len(versions) == len(alternatives) else []


def _is_pin(clause: VersionClause) -> bool:
    return all(specifier.operator in _PINNING for specifier in clause.specifiers)
