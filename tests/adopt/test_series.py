"""`patchkit adopt DIFF... -o FILE`: a series, the files that it carries, and the lock."""

import difflib
import json
import random
import subprocess
import sys

import pytest

from patchkit import user_files
from patchkit.adopt import unified
from patchkit.errors import InputError

NOISE = random.Random(0).randbytes(5000)
UPSTREAM = {"lib/__init__.py": b"", "lib/m.py": b"def f():\n    return 1\n", "lib/t.json": b"[1]\n", "lib/w.bin": NOISE}
SHOW = "import lib, sys, pathlib; print((pathlib.Path(lib.__file__).parent / sys.argv[1]).read_bytes().hex())"


class Branch:
    """A git repository that starts as the installed `lib`."""

    def __init__(self, upstream):
        self.upstream = upstream
        self.folder = upstream.folder / "fork"
        self.folder.mkdir()
        self.git("init", "-q")
        self.commit(UPSTREAM)
        self.git("tag", "base")
        for path, content in UPSTREAM.items():
            upstream.write(path, content)

    def git(self, *arguments):
        identity = ["-c", "user.name=a", "-c", "user.email=a@example.invalid", "-c", "core.autocrlf=false"]
        return subprocess.run(["git", *identity, *arguments], cwd=self.folder, check=True, capture_output=True).stdout

    def commit(self, files):
        for path, content in files.items():
            (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / path).unlink() if content is None else (self.folder / path).write_bytes(content)
        self.git("add", "-A")
        self.git("commit", "-qm", "A change")

    def series(self):
        return self.git("format-patch", "--cover-letter", "-o", self.upstream.folder / "mail", "base").decode().split()

    def patched(self, program, *arguments):
        done = self.upstream.cli("run", "-m", "p.yaml", "--", sys.executable, "-c", program, *arguments)
        assert done.stderr == ""
        return done.stdout.strip()


@pytest.fixture
def branch(upstream, monkeypatch):
    made = Branch(upstream)
    monkeypatch.syspath_prepend(upstream.site)
    monkeypatch.chdir(upstream.folder)
    return made


def saved(folder):
    files = [*folder.glob("p*"), *folder.glob("files*/**/*")]
    return {str(path.relative_to(folder)): path.read_bytes() for path in files if path.is_file()}


def test_a_series_gives_its_last_state_with_modules_data_and_a_lock(upstream, branch, command):
    weights = NOISE[:2000] + b"\0tuned" + NOISE[2000:]
    branch.commit({"lib/m.py": b"def f():\n    return 2\n", "lib/gone.py": b"X = 1\n", "lib/new/n.py": b"N = 3\n"})
    branch.commit({"lib/m.py": b"def f():\n    from lib.new.n import N\n    return N\n", "lib/gone.py": None})
    branch.commit({"lib/new/n.py": b"# Four.\nN = 4\n", "lib/w.bin": weights, "lib/t.json": b"[1,\r\n2]"})
    status, _, errors = command("adopt", *branch.series(), "-o", "p.yaml")
    assert status == 0, errors

    files = saved(upstream.folder)
    assert set(files) == {"p.yaml", "patchkit.lock", "files/lib/new/n.py", "files/lib/t.json", "files/lib/w.bin"}
    assert files["files/lib/new/n.py"] == b"# Four.\nN = 4\n" and files["files/lib/t.json"] == b"[1,\r\n2]"
    assert branch.patched("import lib.m; print(lib.m.f())") == "4"
    assert branch.patched(SHOW, "w.bin") == weights.hex()
    assert command("lint", "p.yaml", "--accept")[0] == 0 and saved(upstream.folder) == files

    assert "holds this change already" in command("adopt", *branch.series(), "-o", "p.yaml")[2]
    assert saved(upstream.folder) == files


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"lib/t.json": None}, "lib/t.json: not carried over: no verb deletes a file"),
        ({"lib/t.json": None, "lib/u.json": b"[1]\n"}, "lib/t.json: not carried over: no verb deletes a file"),
        ({"lib/bad.py": b"def\n"}, "lib/bad.py: not carried over: lib/bad.py:1 does not compile"),
        ({"lib/m.py": b"def\n"}, "lib/m.py: not carried over: the changed code does not parse"),
        ({"lib/a\\b.json": b"1"}, "has a backslash"),
    ],
)
def test_a_loss_has_status_1_and_the_rest_is_saved(upstream, branch, command, change, words):
    branch.commit(change | {"lib/fine.txt": b"fine"})
    status, _, errors = command("adopt", *branch.series(), "-o", "p.yaml")
    assert status == 1 and words in errors
    assert saved(upstream.folder)["files/lib/fine.txt"] == b"fine" and command("lint", "p.yaml")[0] == 0


def test_a_printed_manifest_adds_a_module_and_reports_data_as_lost(upstream, branch, command):
    branch.commit({"lib/n.py": b"N = 3\n", "lib/t.json": b"[2]\n"})
    status, manifest, errors = command("adopt", *branch.series())
    assert status == 1 and "lib/t.json: not carried over" in errors and "give -o FILE" in errors
    assert upstream.output("import lib.n; print(lib.n.N)", manifest.partition("patches:\n")[2]) == "3"


def test_a_module_may_become_a_package(branch, command):
    branch.commit({"lib/m.py": None, "lib/m/__init__.py": UPSTREAM["lib/m.py"], "lib/m/part.py": b"P = 5\n"})
    assert command("adopt", *branch.series(), "-o", "p.yaml")[0] == 0
    assert branch.patched("import lib.m.part; print(lib.m.f(), lib.m.part.P)") == "1 5"


def test_a_renamed_package_keeps_its_code_beside_its_carried_data(upstream, branch, command):
    package = {"lib/a/__init__.py": b"A = 1\n", "lib/a/part.py": b"P = 2\n", "lib/a/t.txt": b"three"}
    branch.commit(package)
    branch.git("tag", "-f", "base")
    for path, content in package.items():
        upstream.write(path, content)
    branch.git("mv", "lib/a", "lib/b")
    branch.commit({})
    status, _, errors = command("adopt", *branch.series(), "-o", "p.yaml")
    assert status == 1 and "lib/a/t.txt: not carried over: no verb deletes" in errors
    program = "import lib.b.part, pkgutil; print(lib.b.A, lib.b.part.P, pkgutil.get_data('lib.b', 't.txt'))"
    assert branch.patched(program) == "1 2 b'three'"


def test_a_module_that_no_edit_gives_is_carried_whole(branch, command):
    branch.commit({"lib/__init__.py": b"for step in range(3):\n    pass\n"})
    assert command("adopt", *branch.series(), "-o", "p.yaml")[0] == 0
    assert branch.patched("import lib; print(lib.step)") == "2"


def test_a_rejected_hunk_names_its_diff_and_a_binary_patch_needs_its_own_file(upstream, branch, command):
    branch.commit({"lib/w.bin": NOISE + b"\0"})
    branch.commit({"lib/t.json": b"[2]\n"})
    upstream.write("lib/w.bin", b"\0other")
    upstream.write("lib/t.json", b"[3]\n")
    status, _, errors = command("adopt", *branch.series(), "-o", "p.yaml")
    assert status == 1 and saved(upstream.folder) == {}
    assert "0001-A-change.patch is for another version" in errors and "0002-A-change.patch does not apply" in errors


@pytest.mark.parametrize("obstacle", ["a file", "a link"])
def test_nothing_of_the_users_is_overwritten(upstream, branch, command, obstacle):
    branch.commit({"lib/n.json": b"[2]\n"})
    (upstream.folder / "files").mkdir()
    if obstacle == "a link":
        (upstream.folder / "files/lib").symlink_to(upstream.site / "lib")
    else:
        (upstream.folder / "files/lib").mkdir()
        (upstream.folder / "files/lib/n.json").write_bytes(b"mine")
    assert command("adopt", *branch.series(), "-o", "p.yaml")[0] == 0
    files = saved(upstream.folder)
    assert files["files-2/lib/n.json"] == b"[2]\n" and files.get("files/lib/n.json", b"mine") == b"mine"
    assert not (upstream.site / "lib/n.json").exists()


def test_a_series_that_has_grown_makes_no_change_twice_and_keeps_the_users(upstream, branch, command):
    upstream.manifest("mine: {edit: 'lib.m:f', find: return 1, with: return 7}  # by hand", "p.yaml")
    for lines in (b"    print('a')\n", b"    print('a')\n    print('b')\n"):
        branch.commit({"lib/m.py": b"def f():\n" + lines + b"    return 1\n"})
        status, _, errors = command("adopt", *branch.series(), "-o", "p.yaml")
        assert status == 0, errors
    assert branch.patched("import lib.m; print(lib.m.f())") == "a\nb\n7"
    assert b"with: return 7}  # by hand" in saved(upstream.folder)["p.yaml"]


def test_a_manifest_that_has_the_change_in_other_words_stays_as_it_is(upstream, branch, command):
    patches = """
        said: {edit: 'lib.m:f', find: return 1, with: "print('a')\\nreturn 1"}
        added: {add: lib.n, code: N = 3}
    """
    upstream.manifest(patches, "p.yaml")
    before = saved(upstream.folder)
    branch.commit({"lib/m.py": b"def f():\n    print('a')\n    return 1\n", "lib/n.py": b"N = 3\n"})
    assert "holds this change already" in command("adopt", *branch.series(), "-o", "p.yaml")[2]
    assert saved(upstream.folder) == before


def test_another_content_for_a_carried_path_is_refused(upstream, branch, command):
    branch.commit({"lib/t.json": b"[2]\n"})
    command("adopt", *branch.series(), "-o", "p.yaml")
    before = saved(upstream.folder)
    branch.commit({"lib/t.json": b"[3]\n"})
    status, _, errors = command("adopt", *branch.series(), "-o", "p.yaml")
    assert status == 2 and "nothing was saved" in errors and saved(upstream.folder) == before


def test_if_the_lock_cannot_be_written_nothing_is(upstream, branch, command, monkeypatch):
    branch.commit({"lib/t.json": b"[2]\n"})
    replace = user_files.os.replace

    def full_at_the_lock(source, destination):
        if str(destination).endswith("patchkit.lock"):
            raise OSError(28, "No space left on device")
        replace(source, destination)

    monkeypatch.setattr(user_files.os, "replace", full_at_the_lock)
    status, _, errors = command("adopt", *branch.series(), "-o", "p.yaml")
    assert status == 2 and "patchkit.lock: error" in errors
    assert saved(upstream.folder) == {} and not (upstream.folder / "files").exists()


def test_the_lock_accepts_no_drift_of_older_patches(upstream, branch, command):
    upstream.manifest("old: {edit: 'lib.m:f', find: return 1, with: return 7}", "p.yaml")
    command("lint", "p.yaml", "--accept")
    upstream.write("lib/m.py", "def f():\n    print()\n    return 1\n")
    branch.commit({"lib/t.json": b"[2]\n"})
    assert command("adopt", *branch.series(), "-o", "p.yaml")[0] == 0
    upstream.write("lib/t.json", b"[9]\n")
    rows = json.loads(command("lint", "p.yaml", "--json")[1])["patches"]
    assert [row["state"] for row in rows] == ["drifted", "drifted"]


@pytest.mark.parametrize("travel", [lambda diff: diff, lambda diff: diff.replace(b"\n", b"\r\n")])
def test_any_text_comes_out_to_the_byte(travel):
    dice = random.Random(0)
    for _ in range(300):
        old, new = (b"".join(dice.choices([b"a", b"b", b"\n", b"\r\n"], k=dice.randrange(12))) for _ in range(2))
        lines = difflib.diff_bytes(difflib.unified_diff, old.splitlines(True), new.splitlines(True), b"a/t", b"b/t")
        diff = b"".join(line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n" for line in lines)
        if diff:
            [file] = unified.parse(travel(diff), "d")
            assert unified.apply(file.hunks, old) == (new, [])


def test_a_damaged_binary_patch_is_refused(branch):
    new = NOISE[:900] + b"\0" + NOISE[1000:]
    branch.commit({"lib/w.bin": new})
    diff = branch.git("diff", "--binary", "base")
    dice, refused = random.Random(0), 0
    for _ in range(300):
        at = dice.randrange(diff.index(b"delta"), len(diff))
        try:
            [file] = unified.parse(diff[:at] + dice.randbytes(1) + diff[at + 1 :], "d")
            assert file.binary_patch.applied_to(NOISE) == new
        except InputError:
            refused += 1
    assert refused > 50


def test_gits_prefix_is_not_taken_for_a_module_of_that_name(upstream, branch, command):
    upstream.write("b.py", "")
    branch.commit({"lib/new/n.py": b"N = 3\n", "README.md": b"Ours.\n"})
    status, _, errors = command("adopt", *branch.series(), "-o", "p.yaml")
    assert status == 0 and "README.md: left out" in errors
    assert branch.patched("from lib.new.n import N; print(N)") == "3"
