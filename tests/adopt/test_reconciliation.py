"""Which of a module's patches stay, change, go or are new, once it is to have other source."""

import pytest

from patchkit.adopt.drafts import ChangedModule, Omitted
from patchkit.adopt.reconciliation import patched_source, reconcile
from patchkit.manifests import writing
from patchkit.manifests.amending import AmendedManifest
from patchkit.rewrites.shared.context import Context
from tests.support.engine_runs import surface_of, value_of

SOURCE = """\
def share(price, people):
    first = int(price / people)  # rounds down
    rest = int(price - first)
    return first, rest


def tax(price):
    return price // 5


def label(name):
    note = "# patchkit: rounded"
    return name.title() + note
"""
MANIFEST = """\
patchkit: 1
patches:
  # Nobody may pay too little.
  rounded:
    edit: lib:share
    find: int($AMOUNT)
    with: round($AMOUNT)
    count: 2
  no-tax:
    replace: lib:tax
    code: |
      def tax(price):
          return 0
  # For the shop window.
  loud:
    edit: lib:label
    find: name.title()
    with: name.upper()
    when: env LOUD=1
    why: It sells.
"""


@pytest.fixture
def context(tmp_path):
    return Context(surface_of(tmp_path, SOURCE), [])


def source_with(manifest, context):
    return patched_source("lib", writing.patches_in(manifest.encode(), "m.yaml"), context)


def amended(context, *replacements):
    """The manifest, and the source that it gives, after some replacements in the patched source."""
    source = source_with(MANIFEST, context)
    for old, new in replacements:
        assert old in source
        source = source.replace(old, new)
    manifest = AmendedManifest(MANIFEST.encode(), "m.yaml")
    reconcile(ChangedModule("lib.py", "lib", source), manifest.patches, context, ()).amend(manifest)
    text = manifest.render().decode()
    return text, source_with(text, context)


def test_the_source_has_no_labels_but_keeps_comments_and_strings(context):
    expected = SOURCE.replace("int(", "round(").replace("price // 5", "0").replace("title", "upper")
    assert source_with(MANIFEST, context) == expected


def test_layout_and_comments_change_no_patch(context):
    assert amended(context, ("return 0", "return (0)  # free"))[0] == MANIFEST


def test_a_further_change_is_a_new_patch_and_written_ones_stay(context):
    text, source = amended(context, ("return first, rest", "return [first, rest]"))
    assert text.startswith(MANIFEST) and text.count("edit:") == 3
    assert value_of(source, "share(20, 3)") == [7, 13]


def test_a_changed_patch_keeps_its_id_conditions_and_comments(context):
    text, source = amended(context, ("name.upper()", "name.upper().strip()"))
    assert text.startswith(MANIFEST.partition("    find: name.title()")[0])
    assert "when: env LOUD=1\n    why: It sells.\n" in text and text.count("edit:") == 2
    assert value_of(source, "label(' tea')").startswith("TEA")


def test_a_changed_replacement_stays_a_replacement(context):
    assert amended(context, ("return 0", "return 1"))[0] == MANIFEST.replace("return 0", "return 1")


def test_an_undone_change_loses_its_patch(context):
    assert amended(context, ("name.upper()", "name.title()"))[0] == MANIFEST.partition("  # For the shop")[0]


def test_a_patch_that_is_undone_at_one_of_its_matches_is_rewritten(context):
    text, source = amended(context, ("round(price - first)", "int(price - first)"))
    assert "  # Nobody may pay too little.\n  rounded:\n" in text and "count" not in text
    assert value_of(source, "share(20.9, 3)") == (7, 13)


def test_source_that_does_not_parse_is_refused(context):
    with pytest.raises(Omitted) as raised:
        amended(context, ("return 0", "return ("))
    assert "does not parse" in raised.value.omission.reason
