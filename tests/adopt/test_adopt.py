"""`patchkit adopt`, and the diff parser and the manifest writer under it."""

import difflib
import random
import sys

import pytest

from patchkit.adopt import unified
from patchkit.errors import InputError
from patchkit.manifests import document, writing

OLD = "import os\n\n\nclass A:\n    def f(self, x):\n        x += 1\n        x *= 2\n        x += 1\n        return x\n"
FIXED = OLD.replace("x *= 2", "# Thrice.\n        x *= 3")
LINK = "diff --git a/lib/n.py b/lib/n.py\nnew file mode 120000\n--- /dev/null\n+++ b/lib/n.py\n@@ -0,0 +1 @@\n+m.py\n"
PROGRAM = "import lib.m; print(lib.m.A().f(1))"


def diff(old, new, path="lib/m.py"):
    return "".join(difflib.unified_diff(old.splitlines(True), new.splitlines(True), f"a/{path}", f"b/{path}"))


@pytest.fixture
def adopt(upstream, command, monkeypatch):
    upstream.write("lib/m.py", OLD)
    monkeypatch.syspath_prepend(upstream.site)
    monkeypatch.chdir(upstream.folder)

    def run(text, *arguments):
        (upstream.folder / "change.diff").write_bytes(text.encode())
        return command("adopt", "change.diff", *arguments)

    return run


def patches(manifest):
    return manifest.partition("patches:\n")[2]


@pytest.mark.parametrize(
    ("new", "value", "words"),
    [
        (FIXED, "7", "edit: lib.m:A.f\n    find: x *= 2\n    with: |\n      # Thrice.\n"),
        (OLD.replace("x += 1", "x += 2"), "8", "count: 2"),
        (OLD.replace("x += 1", "x += 2", 1), "7", "find: |\n      x += 1\n      x *= 2"),
        (OLD.replace("        x *= 2\n", ""), "3", "find: x *= 2"),
        (OLD.replace("return x", "return '''$X: #\n \n  y'''"), "$X: #\n \n  y", "find: return x"),
    ],
)
def test_the_smallest_patch_runs_as_the_changed_code(upstream, adopt, new, value, words):
    status, manifest, _ = adopt(diff(OLD, new))
    assert status == 0 and words in manifest
    (upstream.folder / "p.yaml").write_text(manifest)
    assert upstream.cli("run", "-m", "p.yaml", "--", sys.executable, "-c", PROGRAM).stdout == value + "\n"


def test_a_mail_with_crlf_at_an_offset_with_a_new_file_and_a_rename(upstream, adopt):
    mail = "Subject: [PATCH] Fix\n\n---\n" + diff("\n" * 9 + OLD, "\n" * 9 + FIXED) + diff("a\n", "b\n", "tests/t.py")
    mail += "--- /dev/null\n+++ b/lib/new.py\n@@ -0,0 +1 @@\n+N = 4\n"
    mail += "diff --git a/lib/m.py b/lib/n.py\nrename from lib/m.py\nrename to lib/n.py\n-- \n2.43.0\n"
    status, manifest, errors = adopt(mail.replace("\n", "\r\n"))
    assert status == 0 and "tests/t.py: left out" in errors
    assert upstream.output("import lib.n, lib.new; print(lib.n.A().f(lib.new.N))", patches(manifest)) == "16"


@pytest.mark.parametrize(
    ("text", "status", "words"),
    [
        (diff(OLD.replace("*= 2", "*= 9"), FIXED), 1, "does not apply"),
        (diff(FIXED, OLD), 1, "applied already"),
        ("--- a/lib/m.py\n+++ b/lib/m.py\n@@ -1 +1 @@\n-        x += 1\n+        x += 2\n", 1, "lines 6, 8 alike"),
        ("diff --git a/lib/m.py b/lib/m.py\ndeleted file mode 100644\n", 1, "no verb deletes"),
        (diff(OLD, OLD + "def\n"), 1, "does not parse"),
        (diff("{}\n", "[]\n", "lib/table.json"), 1, "lib/table.json: not carried over"),
        ("Binary files a/lib/fast.so and b/lib/fast.so differ\n", 1, "lib/fast.so: not carried over"),
        ("Only in b/lib: new.py\n", 1, "lib/new.py: not carried over: the diff only names it"),
        (LINK, 1, "symbolic link"),
        ("diff --git a/lib/m.py b/lib/m.py\nold mode 100644\nnew mode 100755\n", 0, "does not change"),
        (diff(OLD, OLD + "# note\n"), 0, "only comments"),
        (diff(OLD, FIXED)[:-20], 2, "change.diff:3: error"),
        ("<html>", 2, "not a unified diff"),
    ],
)
def test_what_is_not_carried_over_is_said(adopt, text, status, words):
    result = adopt(text)
    assert result[:2] == (status, "") and words in result[2]


@pytest.mark.parametrize("ending", [" ", "  2026-01-02 03:04:05.0 +0000", " Fri Jan  2 03:04:05 2026", "\t(edited)"])
def test_header_lines_may_end_in_spaces_or_a_date(upstream, adopt, ending):
    status, manifest, _ = adopt(diff(OLD, FIXED).replace("m.py\n", f"m.py{ending}\n"))
    assert status == 0 and upstream.output(PROGRAM, patches(manifest)) == "7"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_appending_keeps_the_bytes_and_refuses_a_collision(upstream, adopt, encoding):
    before = "# é\r\npatchkit: 1\r\npatches:\r\n    a-f: {add: 'lib.m:Z', code: '1'}".encode(encoding)
    file = upstream.folder / "p.yaml"
    file.write_bytes(before)
    assert adopt(diff(OLD, FIXED), "-o", file)[0] == 0
    after = file.read_bytes()
    assert after.startswith(before) and [each.name for each in writing.patches_in(after, "p")] == ["a-f", "m-f"]
    assert adopt(diff(OLD, OLD.replace("*= 2", "*= 5")), "-o", file)[0] == 2
    assert file.read_bytes() == after


def test_any_text_survives_yaml():
    dice = random.Random(0)
    for _ in range(2000):
        text = "".join(dice.choices("ab :#\n\t'\"|-é\x1b\x85\u2028\r$\\", k=dice.randrange(7)))
        read = document.parse(writing.render({"a": {"why": text}}, {"a": text}), "p").value["patches"]["a"]["why"]
        assert read in (text, text + "\n")


def test_a_damaged_diff_is_read_or_refused_clearly():
    dice, refused = random.Random(0), 0
    for _ in range(2000):
        data = bytearray(b'diff --git a/lib/m.py "b/lib/\\303.py"\n' + diff(OLD, FIXED).encode())
        for _ in range(3):
            at = dice.randrange(len(data))
            data[at : at + dice.randrange(4)] = dice.choices(b'@+- \n\\"09,\xff', k=dice.randrange(3))
        try:
            for file in unified.parse(bytes(data), "d"):
                unified.apply(file.hunks, OLD.encode())
        except InputError:
            refused += 1
    assert 0 < refused < 2000


def test_adopting_twice_saves_once_unless_the_first_is_for_other_releases(upstream, adopt):
    file = upstream.folder / "p.yaml"
    adopt(diff(OLD, FIXED), "-o", file)
    once = file.read_text()
    status, _, errors = adopt(diff(OLD, FIXED), "-o", file)
    assert status == 0 and "holds this change already" in errors and file.read_text() == once

    file.write_text(once + "    when: python<3\n")
    assert "1 patch saved" in adopt(diff(OLD, FIXED), "-o", file)[2]
