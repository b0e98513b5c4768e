"""How alike two definitions must be for one to count as the other, renamed. Each bar is tried from both sides."""

import textwrap

import pytest

from patchkit.infer import Inference
from patchkit.infer.caution import cautious
from patchkit.surface.tree import FolderTree

STEPS = 100


def source(name, is_method, callers, rewritten):
    """A function of a hundred steps, of which some are rewritten, and calls of it."""
    steps = [f"{'fresh' if index < rewritten else 'step'}{index}()" for index in range(STEPS)]
    receiver = "self." if is_method else ""
    text = f"def {name}(self):\n" + textwrap.indent("\n".join(steps), "    ") + "\n"
    for index in range(callers):
        text += f"def caller{index}(self):\n    return before{index}({receiver}{name}(self), after{index})\n"
    return "class A:\n" + textwrap.indent(text, "    ") if is_method else text


def is_rename(folder, is_method, callers, new_name, rewritten, unreviewed=False):
    trees = []
    for name, changed in (("load_weights", 0), (new_name, rewritten)):
        package = folder / f"{name}-{rewritten}" / "lib"
        package.mkdir(parents=True)
        (package / "__init__.py").write_text(source(name, is_method, callers, changed))
        trees.append(FolderTree("lib", str(package)))
    inference = Inference(*trees, with_signatures=False)
    entries = list(inference.everything())
    if unreviewed:
        entries = cautious(entries, inference.comparison)
    return any(entry.certain for entry in entries)


@pytest.mark.parametrize("is_method", [False, True], ids=["function", "method"])
@pytest.mark.parametrize(
    ("callers", "new_name", "percent"),
    [(0, "restore", 85), (3, "restore", 80), (3, "load_all_weights", 70)],
    ids=["no callers", "callers followed", "kindred name"],
)
def test_the_bar_of_a_rename(tmp_path, is_method, callers, new_name, percent):
    assert is_rename(tmp_path, is_method, callers, new_name, rewritten=STEPS - percent - 2)
    assert not is_rename(tmp_path, is_method, callers, new_name, rewritten=STEPS - percent + 1)


@pytest.mark.parametrize(("callers", "percent"), [(0, 97), (3, 90)], ids=["no callers", "callers followed"])
def test_the_bar_of_a_rename_that_nobody_reviews(tmp_path, callers, percent):
    assert is_rename(tmp_path, False, callers, "restore", rewritten=STEPS - percent - 2, unreviewed=True)
    assert not is_rename(tmp_path, False, callers, "restore", rewritten=STEPS - percent + 1, unreviewed=True)
