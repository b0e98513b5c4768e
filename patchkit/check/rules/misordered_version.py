"""`misordered-version`: versions are compared as text, by which "0.10" comes before "0.9"."""

from __future__ import annotations

import ast
import itertools
from collections.abc import Iterator

from patchkit.check.rule import PlacedProblem, Problem, Rule
from patchkit.check.sites import FileSite
from patchkit.plugin.operands import ORDERINGS, is_misordered
from patchkit.plugin.release import PatchedRelease
from patchkit.surface.targets import Target
from patchkit.syntax.nodes import string_value


def _at_file(site: FileSite) -> Iterator[PlacedProblem]:
    for node in site.file.scopes.comparisons:
        pairs = itertools.pairwise([node.left, *node.comparators])
        for operation, (left, right) in zip(node.ops, pairs, strict=True):
            if isinstance(operation, ORDERINGS) and _has_one_number_as_text(left, right):
                if problem := _of_comparison(site, operation, left, right):
                    yield PlacedProblem(node, problem)


def _has_one_number_as_text(left: ast.expr, right: ast.expr) -> bool:
    texts = [text for text in map(string_value, (left, right)) if text is not None]
    return len(texts) == 1 and any(map(str.isdigit, texts[0]))


def _of_comparison(
    site: FileSite, operation: ast.cmpop, left: ast.expr, right: ast.expr
) -> Problem | None:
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
