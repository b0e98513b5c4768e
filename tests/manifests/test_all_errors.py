"""A bad manifest reports all its errors at once."""

import re

import pytest

from patchkit.errors import InputError
from patchkit.manifests.loading import load

BAD = """\
patchkit: 1
whn: lib
patches:
  typo:
    edit: lib:f
    fnd: return 1
    with: return 2
  three:
    edit: lib:f:g
    find: return (
    with: return 2
    when:
      - lib
      - any:
          - env A
          - lib or other
  fine:
    add: lib:x
    code: "1"
    needs: [typo, fin]
  no-verb:
    why: nothing
  counted:
    edit: lib:f
    find: a
    with: b
    count: none
    required: perhaps
  fine: {add: "lib:y", code: "2"}
  carried: {file: lib/a.json, from: absent.json}
"""
EXPECTED = [
    (2, "unknown key `whn`"),
    (6, "unknown key `fnd`"),
    (9, "lib:f:g"),
    (10, "`find` does not parse"),
    (15, "`env A`"),
    (16, "has `or`"),
    (17, "`needs` names `bad/fin`"),
    (21, "has no verb"),
    (27, "`count` must be"),
    (28, "`required` must be"),
    (29, "duplicate id `fine`"),
    (30, "cannot read"),
]


@pytest.fixture
def manifests(upstream, monkeypatch):
    monkeypatch.chdir(upstream.folder)
    (upstream.folder / "bad.yaml").write_text(BAD)
    (upstream.folder / "torn.yaml").write_text("patchkit: 1\npatches:\n\ta: 1\n")
    return "bad.yaml", "torn.yaml", "absent.yaml"


def test_each_error_of_each_manifest_has_its_place_cause_and_remedy(manifests, command):
    status, _, text = command("lint", *manifests)
    errors = re.findall(r"(?m)^(\w+\.yaml):?(\d*): error: (.*)\n  next: .", text)
    assert status == 2 and text.count(": error: ") == len(errors)
    assert {file for file, _, _ in errors} == set(manifests)
    own = [(int(line), cause) for file, line, cause in errors if file == "bad.yaml"]
    assert [line for line, _ in own] == [line for line, _ in EXPECTED]
    assert all(words in cause for (_, cause), (_, words) in zip(own, EXPECTED, strict=True))


def test_the_import_fails_with_all_of_them(upstream):
    upstream.write("lib/__init__.py")
    errors = upstream.failure("import lib", "a: {add: 'lib:x', cod: '1'}\nb: {add: 'lib:y', code: '('}")
    assert "patches.yaml:3: error: unknown key" in errors and "patches.yaml:4: error: `code` does not parse" in errors


@pytest.mark.parametrize(
    "keys",
    [
        "edit: 'lib:f', find: a, wiht: b",
        "edit: 'lib:f', find: [a], with: $X",
        "edit: 'lib:f', find: 'g($X', with: $X",
        "edit: 'lib f', find: 'g($X)', with: $X",
        "add: 'lib f', code: 'def f(): pass'",
        "replace: 'lib f', code: 'def f(): pass'",
        "moved: 'lib f', to: 'lib:K.g'",
        "moved: 'lib f', to: lib.other",
        "signature: 'lib:f', old: '(a', to_new: {b: a}, drop: [a]",
        "file: /a.json, from: absent.json",
    ],
)
def test_one_fault_is_one_error(keys):
    with pytest.raises(InputError) as refusal:
        load(f"patchkit: 1\npatches: {{a: {{{keys}}}}}".encode(), "m.yaml", "m")
    assert len(refusal.value.errors) == 1, refusal.value
