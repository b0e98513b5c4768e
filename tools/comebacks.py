"""Names that one release removed and a later one has again, which no single pair can show."""

from collections.abc import Callable, Iterator

from packaging.version import Version

from patchkit.catalogue.history import Step
from patchkit.catalogue.names import last_part
from patchkit.infer import headers
from patchkit.infer.caution import LIKENESS_ALONE
from patchkit.infer.changed_results import change_of_result
from patchkit.infer.comparison import Comparison
from patchkit.infer.likeness import similarity
from patchkit.infer.outline import Excerpt
from patchkit.infer.outlined import OutlinedRelease
from patchkit.surface.targets import Target


def find(
    comparison: Comparison,
    earlier: list[Step],
    release_before: Callable[[Version], OutlinedRelease],
) -> Iterator[tuple[Target, Target]]:
    """Yield each name that is still gone and that the new release defines again, with the place."""
    for name, removal in _still_gone(earlier).items():
        target = Target.parse(name)
        # A namesake that only moved in this release was there all along.
        if len(target.path) != 1 or comparison.left_from(target.name):
            continue
        places = comparison.arrivals(target.name)
        if target in places:
            places = [target]
        if len(places) != 1:
            continue
        [place] = places
        new = comparison.new.file(place.module).excerpts[place.name]
        # If it left namesakes behind, as one for each platform, a further one is no better.
        had_namesakes = target.name in map(last_part, removal.removed[name].split())
        may_be_elsewhere = new.is_substantial and not had_namesakes
        if place == target or (may_be_elsewhere and comparison.new.lacks(target)):
            old = release_before(removal.release).excerpt(target)
            if old and _is_the_same(old, new) and comparison.new.has(place):
                yield target, place


def _still_gone(steps: list[Step]) -> dict[str, Step]:
    """Return the names that were removed and did not come back, each with its step."""
    gone: dict[str, Step] = {}
    for step in steps:
        for name in step.returned:
            gone.pop(name, None)
        for name in step.removed:
            gone.setdefault(name, step)
    return gone


def _is_the_same(old: Excerpt, new: Excerpt) -> bool:
    if old.kind == "def" and not headers.takes_old_calls(old, new):
        return False
    needed = 1 if old.kind == "value" else LIKENESS_ALONE
    return similarity(old, new) >= needed and not change_of_result(old, new)
