"""`misordered-version`: versions are compared as text, by which "0.10" comes before "0.9"."""

from __future__ import annotations

import ast
import itertools
import re
from collections.abc import Iterator

from patchkit.check.rule import PlacedProblem, Problem, Rule
from patchkit.check.sites import FileSite
from patchkit.plugin.operands import is_misordered
from patchkit.plugin.release import PatchedRelease
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import string_value

# A pattern that starts with a literal is searched for much faster than any other.
_ORDERINGS_OF_A_NUMBER = [
    *(re.compile(rf"""{sign}=?\s*["']\d""") for sign in "<>"),
    *(re.compile(rf"{quote}(?<=\d{quote})\s*[<>]") for quote in "\"'"),
]


def _at_file(site: FileSite) -> Iterator[PlacedProblem]:
    file = site.file
    may_order = any(pattern.search(file.text) for pattern in _ORDERINGS_OF_A_NUMBER)
    for node in file.scopes.nodes if may_order else ():
        if isinstance(node, ast.Compare):
            pairs = itertools.pairwise([node.left, *node.comparators])
            for operation, (left, right) in zip(node.ops, pairs, strict=True):
                if problem := _of_comparison(site, operation, left, right):
                    yield PlacedProblem(node, problem)


def _of_comparison(
    site: FileSite, operation: ast.cmpop, left: ast.expr, right: ast.expr
) -> Problem | None:
    if (string_value(left) is None) == (string_value(right) is None):
        return None
    first, first_before = site.run.values_of(site.file, left)
    second, second_before = site.run.values_of(site.file, right)
    was_misordered = is_misordered(operation, first_before, second_before)
    if was_misordered or not is_misordered(operation, first, second):
        return None
    message = f'this compares "{first}" and "{second}" as text, which gives the wrong order.'
    target = _version_in(site.run.new.release, str(second if string_value(left) else first))
    return Problem(target, message, "wrap both in `packaging.version.Version`")


def _version_in(release: PatchedRelease, text: str) -> Target | None:
    """Return the variable of the package whose version a text is, or is the start of."""
    for package in sorted(release.packages):
        if str(release.world.version(package)).startswith(text):
            return Target(package, ("__version__",))
    return None


RULE = Rule("misordered-version", at_file=_at_file)
