"""Which renames are trusted when nobody reviews them."""

import pytest

from patchkit.infer import Inference
from patchkit.infer.caution import cautious
from patchkit.surface.tree import FolderTree

SETTINGS = "FIRST: int = 1\n{0}: bool = False\nLAST: int = 2\nREAD = [FIRST, LAST, {0}, FIRST, LAST]\n"
FIELD = "class A:\n    first: str\n    {0}: int\n    last: str\n\n    def f(self):\n        return self.{0} + self.b\n"
WRAPPER = "def {0}(source, target, table):\n    ops.cache.{0}(source, target, table)\n\n\nX = [1, 2, {0}, 3, 4]\n"
HOOK = "class A:\n    def native(self, x):\n        return x + 1\n"
METHOD = "class A:\n    def {0}(self, x):\n        return x + 1\n\n    def f(self):\n        return self.{0}(self.b)\n"
LAYER = "def {0}(size, {1}bias=False):\n" + "".join(f"    part{i} = build{i}(size, bias)\n" for i in range(40))
LAYER += "X = [1, 2, {0}, 3, 4, 5, {0}, 6, 7, 8, {0}, 9, 10]\n"


def moves(tmp_path, old, new):
    """What infer is certain of, and what stays so."""
    trees = []
    for age, text in (("old", old), ("new", new)):
        folder = tmp_path / age / "lib"
        folder.mkdir(parents=True)
        (folder / "__init__.py").write_text(text)
        trees.append(FolderTree("lib", str(folder)))
    inference = Inference(*trees, with_signatures=False)
    entries = list(inference.everything())
    return [
        [difference.keys["to"] for difference in found if difference.certain]
        for found in (entries, cautious(entries, inference.comparison))
    ]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (FIELD.format("cu_tokens_across"), FIELD.format("num_tokens_across")),
        (WRAPPER.format("gather_cache"), WRAPPER.format("cp_gather_cache")),
        (HOOK + "\n    def on_device(self, x):\n        return self.native(x)\n", HOOK),
        (LAYER.format("mixer", ""), LAYER.format("mixer_factory", "beta=1, ")),
    ],
    ids=["field", "wrapper", "hook", "parameters"],
)
def test_a_rename_that_needs_a_reader_is_demoted(tmp_path, old, new):
    inferred, kept = moves(tmp_path, old, new)

    assert (len(inferred), kept) == (1, [])


@pytest.mark.parametrize(
    ("text", "old", "new"), [(FIELD, "view_seperator", "view_separator"), (METHOD, "get_embeddings", "embed_ids")]
)
def test_a_corrected_spelling_or_an_equal_body_is_kept(tmp_path, text, old, new):
    assert moves(tmp_path, text.format(old), text.format(new))[1] == [f"lib:A.{new}"]


def test_a_new_setting_on_the_line_of_a_removed_one_is_no_rename(tmp_path):
    assert moves(tmp_path, SETTINGS.format("FLAT_LOGPROBS"), SETTINGS.format("USE_RUNNER")) == [[], []]
