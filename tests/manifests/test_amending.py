"""Changing the patches of a manifest's text, whose other bytes stay."""

import random

import pytest

from patchkit.errors import InputError
from patchkit.manifests import document, writing
from patchkit.manifests.amending import AmendedManifest

MANIFEST = """\
# Our patches.
patchkit: 1
patches:
    # About a.
    a:  # behind a
        edit: lib:f
        # About find.
        find: x  # behind find
        with: |  # behind with
            y  # code
        why: because
            # under why

    # About b.
    b:
        wrap: lib:g
        with: mine:g
        after: [a, other/c]
        when:
        - lib>=1  # the first

    c: {add: "lib:Z", code: "1", after: p/a}  # behind c
# The end.
"""
NEW = {"add": "lib:Y", "code": "2"}
NEW_LINES = "    n:\n      add: lib:Y\n      code: 2\n"
A_AND_GAP = MANIFEST[MANIFEST.index("    # About a.") : MANIFEST.index("    # About b.")]
C = '    c: {add: "lib:Z", code: "1", after: p/a}  # behind c\n'
C_WRITTEN_OUT = "    c:  # behind c\n      add: lib:Z\n      code: 1\n"


def amended(text, change, encoding="utf-8"):
    manifest = AmendedManifest(text.encode(encoding), "p.yaml")
    change(manifest)
    return manifest.render().decode(encoding)


def values(text):
    return document.parse(text, "p.yaml").value["patches"]


CASES = {
    "nothing": (lambda m: m.set("a", {"with": "y  # code", "count": None}), {}),
    "a line becomes a block": (
        lambda m: m.set("a", {"find": "x\nz"}),
        {"x  # behind find\n": "|  # behind find\n          x\n          z\n"},
    ),
    "a block becomes a line": (
        lambda m: m.set("a", {"with": "z"}),
        {"|  # behind with\n            y  # code\n": "z  # behind with\n"},
    ),
    "a block would swallow the comment under it": (
        lambda m: m.set("a", {"why": "one\ntwo"}),
        {"why: because\n            # under why\n": "# under why\n        why: |\n          one\n          two\n"},
    ),
    "a key goes": (lambda m: m.set("a", {"why": None}), {"why: because\n            # under": "# under"}),
    "a clause joins a list": (
        lambda m: m.add_clause("b", "lib<2"),
        {"# the first\n": "# the first\n        - lib<2\n"},
    ),
    "a first clause": (lambda m: m.add_clause("a", "lib<2"), {"# under why\n": "# under why\n        when: lib<2\n"}),
    "a condition for the file": (lambda m: m.set_when(["lib<2", "x"]), {"patches:\n": "when: [lib<2, x]\npatches:\n"}),
    "after": (lambda m: m.insert({"n": NEW}, after="a"), {"# under why\n": "# under why\n\n" + NEW_LINES}),
    "before": (lambda m: m.insert({"n": NEW}, before="b"), {"    # About b.": NEW_LINES + "\n    # About b."}),
    "last": (lambda m: m.insert({"n": NEW}), {"# The end.": "\n" + NEW_LINES + "# The end."}),
    "a patch goes": (lambda m: m.remove("a"), {A_AND_GAP: "", "[a, other/c]": "other/c", C: C_WRITTEN_OUT}),
    "a patch splits": (
        lambda m: m.rewrite("a", {"a": {"edit": "lib:f", "find": "x", "with": "y  # code", "count": 2}, "n": NEW}),
        {
            "# code\n": "# code\n        count: 2\n",
            "# under why\n": "# under why\n\n" + NEW_LINES + "      why: because\n",
            "[a, other/c]": "[a, n, other/c]",
            C: C_WRITTEN_OUT + "      after: [p/a, p/n]\n",
        },
    ),
    "another verb": (
        lambda m: m.rewrite("b", {"b": {"edit": "lib:g", "find": "x", "with": "y"}}),
        {"wrap: lib:g\n        with: mine:g": "edit: lib:g\n        find: x\n        with: y"},
    ),
}


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("encoding, newline", [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r")])
def test_only_what_changes_is_written(case, encoding, newline):
    change, differences = CASES[case]
    expected = MANIFEST
    for old, new in differences.items():
        assert expected.count(old) == 1
        expected = expected.replace(old, new)
    assert amended(MANIFEST.replace("\n", newline), change, encoding) == expected.replace("\n", newline)


@pytest.mark.parametrize(
    "text", ["", "patchkit: 1\npatches:", "patches: {}  # none\npatchkit: 1\n", "---\npatchkit: 1\npatches:\n...\n"]
)
def test_a_manifest_without_patches_gets_its_first(text):
    assert values(amended(text, lambda m: m.insert({"n": NEW}))) == {"n": NEW}


ANCHORS = """\
patchkit: 1
patches:
  a: &base
    edit: &target lib:f
    find: x
    with: y
    count: 2
    when: &old
      - lib<2
  b:
    <<: *base
    find: z
    count: 3
  c:
    edit: *target
    find: u
    with: |
      "é\u2028      v"
    when: *old
  d: *base"""


def test_any_changes_leave_the_values_that_aliases_had():
    dice = random.Random(0)
    for _ in range(150):
        manifest, expected = AmendedManifest(ANCHORS.encode(), "p.yaml"), values(ANCHORS)
        for name in dice.sample("abcd", dice.randint(1, 3)):
            keys = expected[name] = dict(expected[name])
            match dice.randrange(5):
                case 0:
                    manifest.remove(name)
                    del expected[name]
                case 1:
                    manifest.add_clause(name, "torch")
                    keys["when"] = ["lib<2", "torch"]
                case 2:
                    manifest.set(name, {"count": None})
                    keys.pop("count", None)
                case 3:
                    manifest.set(name, {"edit": "lib:g"})
                    keys["edit"] = "lib:g"
                case 4:
                    manifest.insert({f"{name}-2": NEW}, after=name)
                    expected[f"{name}-2"] = NEW
        assert values(manifest.render().decode()) == expected


@pytest.mark.parametrize(
    "text, cause",
    [
        ('{"patchkit": 1, "patches": {}}', "as JSON does"),
        ("patchkit: 1\npatches: {a: {add: 'lib:Z', code: '1'}}", "`patches` stands in braces"),
        ("patchkit: 1\npatches:\n  <<: {a: {add: 'lib:Z', code: '1'}}", "merge key"),
    ],
)
def test_a_layout_without_lines_is_refused_by_name(text, cause):
    assert amended(text, lambda m: None) == text
    with pytest.raises(InputError, match=cause):
        amended(text, lambda m: m.insert({"n": NEW}))


def test_short_code_and_lists_take_one_line():
    keys = {"find": "def f($$$):", "append": '"a": 1', "when": ["lib<2", {"any": ["env A=1", "has lib:f"]}]}
    text = writing.render({"a": keys})
    assert '    find: "def f($$$):"\n    append: \'"a": 1\'\n' in text
    assert values(text) == {"a": keys}
