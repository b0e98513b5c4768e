"""From differences to a manifest, in which only what the engine accepts is active."""

from __future__ import annotations

from collections.abc import Iterator

from patchkit import engine
from patchkit.errors import InputError, printable
from patchkit.infer.results import Difference, DifferenceKind
from patchkit.manifests import loading, writing
from patchkit.patches.patch import Patch
from patchkit.surface.model import Surface


def patches(differences: list[Difference]) -> list[Patch]:
    """Return one patch for each difference, in order."""
    keys = {name: difference.keys for name, difference in _by_id(differences).items()}
    return loading.load(writing.render(keys).encode(), "inferred.yaml", "inferred")


def _by_id(differences: list[Difference]) -> dict[str, Difference]:
    by_id: dict[str, Difference] = {}
    for difference in differences:
        target = difference.target
        name = "-".join(target.path or target.module.split(".")[1:])
        if difference.kind is DifferenceKind.SIGNATURE:
            name += "-signature"
        by_id[writing.fresh_id(name, by_id)] = difference
    return by_id


def verified(differences: list[Difference], old: Surface, new: Surface) -> list[Difference]:
    """Return the differences, doubting each that fails on the new release or harms the old.

    A patch may have fitted only with the help of another, so this repeats until all that remain do.
    """
    differences = list(differences)
    while faults := _faults(differences, old, new):
        for index, reason in faults.items():
            differences[index] = differences[index].doubted(reason)
    return differences


def _faults(differences: list[Difference], old: Surface, new: Surface) -> dict[int, str]:
    """Return what is wrong with the certain differences, by their index."""
    active = [index for index, difference in enumerate(differences) if difference.certain]
    if not active:
        return {}
    try:
        loaded = patches([differences[index] for index in active])
    except InputError:
        unloadable = [index for index in active if not is_loadable(differences[index])]
        if not unloadable:
            raise
        return dict.fromkeys(unloadable, "a manifest cannot express it")
    index_of = dict(zip(loaded, active, strict=True))
    faults: dict[int, str] = {}
    for age, surface, fine in (("new", new, {"applies"}), ("old", old, {"applies", "obsolete"})):
        for patch, outcome in engine.run(loaded, surface).outcomes.items():
            if outcome.state not in fine:
                cause = outcome.message.removesuffix(".")
                reason = f"the patch is {outcome.state} in the {age} release: {cause}"
                faults.setdefault(index_of[patch], reason)
    return faults


def is_loadable(difference: Difference) -> bool:
    try:
        patches([difference])
    except InputError:
        return False
    return True


def render(differences: list[Difference], heading: str) -> str:
    """Return a manifest of the certain differences, with the others as comments at its end."""
    active = _by_id([difference for difference in differences if difference.certain])
    keys = {name: difference.keys for name, difference in active.items()}
    comments = {name: difference.evidence for name, difference in active.items()}
    text = writing.render(keys, comments, heading)
    review = [difference for difference in differences if not difference.certain]
    if review:
        text += "\n# For review. Nothing below is active.\n#\n"
        text += "".join(map(_as_comment, _review_lines(review)))
    return text


def _review_lines(differences: list[Difference]) -> Iterator[str]:
    for difference in differences:
        yield f"{difference.target} ({difference.kind.value})"
        yield f"  {difference.evidence}"
        for candidate in difference.candidates:
            yield f"  candidate: {candidate}"
        if "old" in difference.keys:
            yield f"  old: {difference.keys['old']}"


def _as_comment(line: str) -> str:
    return f"# {printable(' '.join(line.splitlines()))}\n"
