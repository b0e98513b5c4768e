"""Conditions that cannot hold together, whatever the machine. In doubt, they can."""

from __future__ import annotations

import functools
from collections.abc import Sequence

from packaging.version import Version

from patchkit.patches.conditions import (
    AnyClause,
    Clause,
    EnvClause,
    NotClause,
    PlainClause,
    PresenceClause,
    VersionClause,
)


def exclude_each_other(first: Sequence[Clause], second: Sequence[Clause]) -> bool:
    """Whether two values of `when` never both hold."""
    for clauses, others in ((first, second), (second, first)):
        for clause in clauses:
            if isinstance(clause, AnyClause) and _excludes_each(clause, others):
                return True
    return any(_contradict(one, other) for one in first for other in second)


def _excludes_each(clause: AnyClause, others: Sequence[Clause]) -> bool:
    """Whether no alternative holds together with the others."""
    return all(_exclude_each_other(clauses, tuple(others)) for clauses in clause.alternatives)


# Two nested `any`s meet the same pair by many ways.
_exclude_each_other = functools.lru_cache(maxsize=1 << 14)(exclude_each_other)


def _contradict(one: Clause, other: Clause) -> bool:
    match one, other:
        case (AnyClause(), _) | (_, AnyClause()) | (NotClause(), NotClause()):
            return False
        case (NotClause(_, denied), rest) | (rest, NotClause(_, denied)):
            return _implies(rest, denied)
        case EnvClause() as one, EnvClause() as other:
            return one.name == other.name and one.value != other.value
        case PresenceClause() as one, PresenceClause() as other:
            return one.target == other.target and one.wanted != other.wanted
        case VersionClause() as one, VersionClause() as other:
            return one.name == other.name and not _share_a_release(one, other)
    return False


def _implies(clause: Clause, other: PlainClause) -> bool:
    """`torch+hpu*` implies `torch`. Otherwise only the same words count."""
    if isinstance(clause, VersionClause) and other.text == clause.name:
        return True
    return clause.text.replace(" ", "") == other.text.replace(" ", "")


def _share_a_release(one: VersionClause, other: VersionClause) -> bool:
    """If any release fits both, one does that is at a bound, just above one, or just past `X.*`."""
    specifiers = (*one.specifiers, *other.specifiers)
    candidates = [Version("0")]
    for specifier in specifiers:
        *major, last = Version(specifier.version.removesuffix(".*")).release
        for numbers in ((*major, last), (*major, last, 0, 0, 0, 1), (*major, last + 1)):
            candidates.append(Version(".".join(map(str, numbers))))
    return any(all(release in specifier for specifier in specifiers) for release in candidates)
