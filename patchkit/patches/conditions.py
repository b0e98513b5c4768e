"""The clauses of `when`, and whether each holds for a release. `clause_syntax` reads them.

A clause is true, false or `Undecidable`. One about something that the world knows nothing of counts
as true, and so does its negation: `lint --against` then checks the patches for every machine.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase

from packaging.specifiers import Specifier
from packaging.version import Version

from patchkit.surface import versions
from patchkit.surface.model import Surface
from patchkit.surface.targets import Target

_MACHINE = ""  # what `World.assumes` is asked of variables and paths


class Undecidable(Exception):
    """A clause asks what cannot be known. To guess would be to patch, or not, in silence."""

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(cause)
        self.remedy = remedy


@dataclass(frozen=True)
class VersionClause:
    """`torch`, `torch>=2.9,<2.10` or `torch+hpu*`: a package is installed, in such a version."""

    text: str
    name: str
    specifiers: tuple[Specifier, ...]
    local: str  # a glob for the version's label after `+`
    doubt: str = ""  # for `lint`: how it is read, where its author may have meant something else

    @property
    def subject(self) -> str:
        """The package that the clause is about."""
        return self.name

    def holds(self, surface: Surface) -> bool:
        world = surface.world
        if world.assumes(self.name):
            return True
        if not world.has(self.name):
            return False
        if not self.specifiers and not self.local:
            return True
        version = world.version(self.name)
        if version is None:
            reason = versions.why_unknown(world.tree(self.name.replace("-", "_")))
            raise Undecidable(f"`{self.text}` cannot be decided: {reason.cause}.", reason.remedy)
        return self._accepts(version)

    def _accepts(self, version: Version) -> bool:
        if self.local and not (version.local and fnmatchcase(version.local, self.local)):
            return False
        # The release number alone: under PEP 440, 2.10.0.dev1 is neither <2.10 nor >=2.10.
        release = Version(version.base_version)
        return all(release in specifier for specifier in self.specifiers)


@dataclass(frozen=True)
class PresenceClause:
    """`has TARGET` or `lacks TARGET`, as the unpatched source shows it."""

    text: str
    target: Target
    wanted: bool
    doubt: str = ""

    @property
    def subject(self) -> str:
        return self.target.package

    def holds(self, surface: Surface) -> bool:
        if surface.world.assumes(self.subject):
            return True
        answer = surface.find(self.target)
        has_source = bool(answer.definition and answer.definition.module)
        return (answer.exists or has_source) == self.wanted


@dataclass(frozen=True)
class EnvClause:
    """`env NAME=value`. A variable that is not set counts as empty."""

    text: str
    name: str
    value: str
    doubt: str = ""
    subject = _MACHINE

    def holds(self, surface: Surface) -> bool:
        world = surface.world
        return world.assumes(self.subject) or (world.env(self.name) or "") == self.value


@dataclass(frozen=True)
class PathClause:
    """`path /dev/accel*`: a file or a folder matches the glob."""

    text: str
    pattern: str
    doubt: str = ""
    subject = _MACHINE

    def holds(self, surface: Surface) -> bool:
        return surface.world.assumes(self.subject) or surface.world.has_path(self.pattern)


PlainClause = VersionClause | PresenceClause | EnvClause | PathClause


@dataclass(frozen=True)
class NotClause:
    """`not CLAUSE`. What cannot be decided cannot be denied either."""

    text: str
    denied: PlainClause

    @property
    def doubt(self) -> str:
        return self.denied.doubt

    def holds(self, surface: Surface) -> bool:
        return surface.world.assumes(self.denied.subject) or not self.denied.holds(surface)


@dataclass(frozen=True)
class AnyClause:
    """`any: [a, [b, c]]`: a, or both b and c. A true alternative beats an undecidable one."""

    alternatives: tuple[tuple[Clause, ...], ...]

    @property
    def text(self) -> str:
        return f"any: [{', '.join(map(_spelled, self.alternatives))}]"

    @property
    def doubt(self) -> str:
        return "\n".join(clause.doubt for clause in _plain_clauses([self]) if clause.doubt)

    def holds(self, surface: Surface) -> bool:
        undecided = None
        for alternative in self.alternatives:
            try:
                if not first_false(alternative, surface):
                    return True
            except Undecidable as error:
                undecided = error
        if undecided:
            raise undecided
        return False


Clause = PlainClause | NotClause | AnyClause


def _spelled(alternative: tuple[Clause, ...]) -> str:
    texts = ", ".join(clause.text for clause in alternative)
    return texts if len(alternative) == 1 else f"[{texts}]"


def first_false(clauses: Iterable[Clause], surface: Surface) -> Clause | None:
    """None if all hold. A false clause beats an undecidable one, wherever it stands."""
    undecided = None
    for clause in clauses:
        try:
            if not clause.holds(surface):
                return clause
        except Undecidable as error:
            undecided = error
    if undecided:
        raise undecided
    return None


def variables(clauses: Iterable[Clause]) -> set[str]:
    """The environment variables that some clauses may read."""
    return {clause.name for clause in _plain_clauses(clauses) if isinstance(clause, EnvClause)}


def _plain_clauses(clauses: Iterable[Clause]) -> Iterator[PlainClause]:
    for clause in clauses:
        if isinstance(clause, AnyClause):
            for alternative in clause.alternatives:
                yield from _plain_clauses(alternative)
        else:
            yield clause.denied if isinstance(clause, NotClause) else clause
