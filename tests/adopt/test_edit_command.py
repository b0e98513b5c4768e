"""`patchkit edit`, with a script for an editor."""

import json
import shlex
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

import pytest

SOURCE = 'class A:\n    def f(self):\n        """One.\n\n        Two."""\n        return 1\n'
EDITOR = "import sys, pathlib; a, b, f = sys.argv[1:]; f = pathlib.Path(f); f.write_text(f.read_text().replace(a, b))"


def edit(upstream, target, old, new, *arguments):
    upstream.write("lib/m.py", SOURCE)
    return upstream.cli(
        "edit", target, *arguments, env={"VISUAL": shlex.join([sys.executable, "-c", EDITOR, old, new])}
    )


@pytest.mark.parametrize("target", ["lib.m", "lib.m:A.f"])
def test_the_change_becomes_a_patch_of_the_innermost_definition(upstream, target):
    done = edit(upstream, target, "return 1", "return 2")
    patches = done.stdout.partition("patches:\n")[2]
    assert patches == "  a-f:\n    edit: lib.m:A.f\n    find: return 1\n    with: return 2\n", done.stderr
    assert upstream.output("import lib.m; print(lib.m.A().f())", patches) == "2"


def test_no_change_writes_nothing(upstream):
    done = edit(upstream, "lib.m:A.f", "class A", "class B", "-o", "p.yaml")
    assert done.returncode == 0 and "Nothing was changed" in done.stderr
    assert not (upstream.folder / "p.yaml").exists()


def test_work_that_does_not_parse_is_kept(upstream):
    done = edit(upstream, "lib.m:A.f", "return 1", "return (")
    assert done.returncode == 2 and "does not parse" in done.stderr
    assert "return (" in Path(done.stderr.splitlines()[0].partition("kept in ")[2]).read_text()


POOL = """\
import os


def size():
    return 1


def limit():
    return 10


class Pool:
    def take(self, count):
        count += 1
        return count
"""
MANIFEST = """\
# Ours.
patchkit: 1
patches:
  # Twice as large.
  larger:
    edit: lib.m:size
    find: return 1
    with: return 2
    why: It was too small.
  higher: {edit: 'lib.m:limit', find: return $N, with: return $N * 2}  # by hand
"""


@pytest.fixture
def amend(upstream, command, monkeypatch):
    """Edits p.yaml with a function for an editor. Returns the status, the code that was shown, and the messages."""
    upstream.write("lib/m.py", POOL)
    monkeypatch.syspath_prepend(upstream.site)
    monkeypatch.chdir(upstream.folder)
    monkeypatch.setattr(tempfile, "tempdir", str(upstream.folder / "tmp"))
    Path("p.yaml").write_text(MANIFEST)

    def run(target, old, new, meanwhile=lambda: None):
        shown = []

        def editor(arguments, stdout):
            shown.append(Path(arguments[-1]).read_text())
            Path(arguments[-1]).write_text(shown[0].replace(old, new))
            meanwhile()

        monkeypatch.setattr(subprocess, "call", editor)
        status, _, errors = command("edit", target, "-o", "p.yaml")
        return status, "".join(shown), errors

    return run


def value(upstream, expression):
    program = f"import lib.m as m; print({expression})"
    done = upstream.cli("run", "-m", "p.yaml", "--", sys.executable, "-c", program)
    assert done.stderr == ""
    return done.stdout.strip()


def locked():
    return json.loads(Path("patchkit.lock").read_text())["manifests"]["p.yaml"]


def add_patches(text):
    Path("p.yaml").write_text(MANIFEST + textwrap.indent(textwrap.dedent(text).lstrip("\n"), "  "))


def kept_work(errors):
    return Path(errors.partition("kept in ")[2].splitlines()[0]).read_text()


def test_a_patch_is_amended_under_its_id_and_nothing_else_changes(upstream, amend, command):
    command("lint", "p.yaml", "--accept")
    before = locked()
    status, shown, errors = amend("lib.m:size", "return 2", "return 3")
    assert (status, shown) == (0, "def size():\n    return 2\n") and "amended larger" in errors
    assert Path("p.yaml").read_text() == MANIFEST.replace("return 2", "return 3")
    assert value(upstream, "m.size(), m.limit()") == "3 20"
    after = locked()
    assert after["higher"] == before["higher"] and after["larger"] != before["larger"]
    assert command("lint", "p.yaml", "--accept")[0] == 0 and locked() == after


def test_a_change_that_is_undone_removes_its_patch_and_its_lock(upstream, amend, command):
    command("lint", "p.yaml", "--accept")
    assert amend("lib.m", "return 2", "return 1")[0] == 0
    assert "larg" not in Path("p.yaml").read_text() and list(locked()) == ["higher"]
    assert value(upstream, "m.size(), m.limit()") == "1 20"


def test_what_an_edit_inserted_can_be_the_target(upstream, amend):
    method = "        return count\n\n    def give(self):\n        return 5\n"
    assert amend("lib.m:Pool", "        return count\n", method)[0] == 0
    assert Path("p.yaml").read_text().startswith(MANIFEST)
    names = list(locked())
    assert amend("lib.m:Pool.give", "5", "6")[:2] == (0, "def give(self):\n    return 5\n")
    assert value(upstream, "m.Pool().give(), m.Pool().take(1)") == "6 2" and list(locked()) == names


def test_a_carried_module_is_changed_in_place_to_the_byte(upstream, amend):
    add_patches("own: {file: lib/own.py, from: own.py}")
    before = Path("p.yaml").read_text()
    Path("own.py").write_bytes(b"# Ours.\r\nclass K:\r\n    def f(self):\r\n        return 1\r\n")
    assert amend("lib.own:K.f", "    return 1", "    # Two.\n    return 2")[0] == 0
    changed = b"# Ours.\r\nclass K:\r\n    def f(self):\r\n        # Two.\r\n        return 2\r\n"
    assert Path("own.py").read_bytes() == changed and Path("p.yaml").read_text() == before
    assert value(upstream, "__import__('lib.own').own.K().f()") == "2"


def test_a_carried_module_that_is_upstreams_again_loses_its_patch(upstream, amend):
    upstream.write("lib/n.py", "N = 1\n")
    add_patches("own: {file: lib/n.py, from: n.py}")
    Path("n.py").write_text("N = 2\n")
    assert amend("lib.n", "2", "1")[0] == 0 and Path("p.yaml").read_text() == MANIFEST


@pytest.mark.parametrize(
    ("patch", "target", "expression"),
    [
        ("add: lib.m:Pool.give\ncode: |\n  def give(self):\n      return 5\n", "lib.m:Pool.give", "m.Pool().give()"),
        ("add: lib.n\ncode: |\n  def f():\n      return 5\n", "lib.n:f", "__import__('lib.n').n.f()"),
        (
            "replace: lib.m:Pool.take\ncode: |\n  def take(self):\n      return 5\n",
            "lib.m:Pool.take",
            "m.Pool().take()",
        ),
    ],
)
def test_inline_code_is_changed_where_it_stands(upstream, amend, patch, target, expression):
    add_patches("mine:\n" + textwrap.indent(patch, "  "))
    before = Path("p.yaml").read_text()
    assert amend(target, "5", "6")[0] == 0
    assert Path("p.yaml").read_text() == before.replace("5", "6") and value(upstream, expression) == "6"


def test_other_patches_of_the_code_are_named_and_stay(upstream, amend):
    add_patches("""
        doubled:
          wrap: lib.m:size
          code: |
            def twice(original):
                return 2 * original()
        stale: {edit: 'lib.m:size', find: gone(), with: return 9, required: false, when: env OLD=1}
    """)
    before = Path("p.yaml").read_text()
    status, _, errors = amend("lib.m:size", "return 2", "return 4")
    assert status == 0 and "doubled (`wrap`)" in errors and "stale (inactive)" in errors
    assert Path("p.yaml").read_text() == before.replace("with: return 2", "with: return 4")
    assert value(upstream, "m.size()") == "8"


def test_code_that_never_runs_is_not_opened(upstream, amend):
    upstream.write("plugin.py", "def take(self, count): return 0")
    add_patches("mine: {replace: 'lib.m:Pool.take', with: 'plugin:take'}")
    status, shown, errors = amend("lib.m:Pool.take", "1", "2")
    assert (status, shown) == (2, "") and "puts plugin:take in the place" in errors


def test_work_is_kept_if_another_patch_would_break(amend):
    add_patches("own: {file: lib/own.py, from: own.py}\nuser: {wrap: 'lib.own:f', code: 'def h(original): pass'}")
    Path("own.py").write_text("def f():\n    return 1\n")
    status, _, errors = amend("lib.own", "def f", "def g")
    assert status == 2 and "`user` would no longer fit" in errors and "def g" in kept_work(errors)
    assert "def f" in Path("own.py").read_text()


def test_work_is_kept_if_the_manifest_changes_meanwhile(amend):
    status, _, errors = amend("lib.m:size", "2", "3", lambda: add_patches("late: {add: 'lib.m:X', code: '1'}"))
    assert status == 2 and "has changed since" in errors and "return 3" in kept_work(errors)
    assert "late:" in Path("p.yaml").read_text()


def test_a_change_of_comments_alone_is_kept_though_no_patch_takes_it(amend):
    status, _, errors = amend("lib.m:size", "2", "2  # two")
    assert status == 0 and "# two" in kept_work(errors) and Path("p.yaml").read_text() == MANIFEST


def test_no_change_comes_under_another_patchs_condition(upstream, amend):
    add_patches("""
        more: {edit: 'lib.m:Pool.take', find: count += 1, with: count += 200, when: not env PLAIN=1}
        negated: {edit: 'lib.m:Pool.take', find: return count, with: return -count}
    """)
    status, _, errors = amend("lib.m:Pool.take", "count += 200\n    return -count", "return -count + 200")
    if status:
        assert "`when` differs" in errors and "return -count + 200" in kept_work(errors)
    else:
        upstream.env["PLAIN"] = "1"
        assert value(upstream, "m.Pool().take(1)") == "-2"
